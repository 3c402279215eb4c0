"""The lab's screen, where a player trains a learner and watches its results change."""

from functools import lru_cache, partial

from game.ai import Tally
from game.ai.learning.menace import Menace
from game.ai.learning.store import Evaluation, LearnerState
from game.ai.learning.training import PracticeStep
from game.match import player_title
from game.records import LAB_SPEEDS
from game.rules import Board
from game.seats import HUMAN
from game.ui.board import BoardView
from game.ui.scenes.common import speed_button
from game.ui.scenes.game import start_match
from game.ui.scenes.lab.chart import Chart
from game.ui.scenes.lab.experiment import (
    ExperimentScene,
    boxes_button,
    learner_choices,
    new_run_button,
    note,
    run_notes,
    thinking_button,
)
from game.ui.scenes.lab.practice import Narration, matchboxes, narrate, practice_board, recipe_words
from game.ui.scenes.lab.trainer import BATCH, FASTEST_WATCHED, Trainer, after_other_jobs
from game.ui.shell import BoardPage, Context, Scene, is_roomy, is_tall
from game.ui.toolkit import (
    GAP,
    MARGIN,
    Action,
    Box,
    Builder,
    Button,
    CaptionedIcon,
    Column,
    Command,
    Element,
    GridLayout,
    PicturedButton,
    Row,
    Space,
)
from game.words import in_context, plural, sentence

_SECONDS_TO_ACT = 0.9
"""For a box to leave the wall and open, or to give its bead."""


class LabScene(Scene):
    """A learner's practice game or its charts, with the buttons that train it."""

    help = "lab"
    focus = "start"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.trainer = Trainer(context)
        self._charts = Chart(), Chart()
        self._view_of = lru_cache(1)(self._new_view)
        self._noted: tuple[LearnerState | None, list[Element]] = None, []

    def show(self) -> None:
        self.trainer.reload()

    def hide(self) -> None:
        super().hide()
        self.trainer.interrupt()

    def update(self) -> None:
        self.trainer.update()

    @property
    def _is_racing(self) -> bool:
        """Whether steps pass too quickly to be acted out, read or heard."""
        return self.trainer.running and self.trainer.speed > 1

    @property
    def _told_step(self) -> PracticeStep | None:
        return None if self.trainer.charted or self._is_racing else self.trainer.step

    def commands(self) -> list[Command]:
        """A small window has this button under More."""
        return [] if is_roomy(self.context.canvas.area) else [thinking_button(self.context)]

    def layout(self) -> Element:
        context, trainer, canvas = self.context, self.trainer, self.context.canvas
        roomy = is_roomy(canvas.area)
        stage = self._stage(roomy)
        body: Element = Narration(self._headline(), self._detail(), self._told_step)
        train = Button(
            "train",
            sentence("Train {count:,} games", count=BATCH),
            trainer.train_batch,
            Action.THREATS,
            primary=True,
            sprite="icons/steps",
        )
        kind = PicturedButton if roomy else Button
        new_run = new_run_button(context, trainer, kind)
        play = kind("play-it", sentence("Play it"), self._stop_and_play, sprite="icons/person")
        if roomy:
            stage = Column(body.sized(height=72 * canvas.text_zoom), stage.sized(grow=1), gap=0)
            doors = boxes_button(context, trainer, kind), thinking_button(context, kind)
            body = Column(
                learner_choices(context, trainer),
                Builder(self._notes).sized(grow=1),
                (Row(pair).sized(height=72) for pair in (doors, (new_run, play))),
            )
            rows = [Row(self._transport(), gap=4), Row(train)]
        elif is_tall(canvas.area):
            play.sprite = new_run.sprite = ""
            rows = [Row(self._transport(), play, gap=4), Row(train.sized(200), new_run, gap=4)]
        else:
            rows = [Row(new_run, play, gap=4), Row(self._transport(), gap=4), Row(train)]
        buttons, tools = [Column(rows, gap=GAP if roomy else 4)], self._tools()
        return BoardPage(context, stage, body, buttons, tools, sentence("Home"), least_body=76)

    def _new_view(self, board: Board) -> BoardView:
        view = BoardView(self.context, board, lambda _cell: None)
        view.is_narrated = True
        return view

    def _stage(self, roomy: bool) -> Element:
        """The charts, or the game and any matchboxes."""
        context, trainer, learner = self.context, self.trainer, self.trainer.learner_on_show
        if trainer.charted:
            return GridLayout(self._results(), columns=1, gap=MARGIN if roomy else GAP)
        game = practice_board(self._view_of(trainer.board), trainer.step, learner)
        if not isinstance(learner, Menace):
            return game
        still = context.settings.reduced_motion or self._is_racing
        progress = 1 if still else (context.now - trainer.shown_at) / _SECONDS_TO_ACT
        wall = matchboxes(trainer.step, learner, progress)
        return Row(wall, game) if roomy else Column(game.sized(grow=2), wall.sized(grow=1), gap=0)

    def _headline(self) -> str:
        trainer = self.trainer
        name = player_title(trainer.name, trainer.board)
        if trainer.is_unreadable:
            return name
        return plural(
            "{name}: {count:,} game of training",
            "{name}: {count:,} games of training",
            (trainer.state.learner if trainer.charted else trainer.learner_on_show).games,
            name=name,
        )

    def _detail(self) -> str:
        trainer, learner = self.trainer, self.trainer.state.learner
        if trainer.is_unreadable:
            return sentence("Its file cannot be read just now.")
        if not (trainer.is_saved or trainer.running):
            return sentence("Its training cannot be saved just now.")
        if trainer.running and trainer.goal:
            return sentence("Training until game {count:,}.", count=trainer.goal)
        if self._is_racing and not trainer.charted:
            return sentence("Practising. Press Step to see each move explained.")
        said = narrate(self._told_step, learner) if self._told_step else ""
        if run := trainer.evaluation:
            number, count = run.played + 1, len(run.rivals)
            said += " " + sentence("Testing: game {number} of {count}.", number=number, count=count)
        if said:
            return said.strip()
        if trainer.running:
            return sentence(
                "Practising. Each point on the charts is a test against a fixed opponent."
            )
        if learner.games:
            return sentence("Saved. Train it further, or play it yourself.")
        return sentence("A learner gets better by playing. Press Start to watch this one.")

    def _notes(self, room: Box) -> Element:
        """As many notes on the run as fit. The Experiment page has them all."""
        if self._noted[0] is not (state := self.trainer.state):
            self._noted = state, list(run_notes(state))
        coming = note(sentence("The next run"), recipe_words(self.trainer.next_recipe))
        notes = Column(Space(), coming if self.trainer.has_new_recipe else None, self._noted[1])
        while (
            notes.children and notes.natural_height(self.context.canvas, room.width) > room.height
        ):
            notes.children.pop()
        return notes

    def _results(self) -> list[Chart]:
        state, board = self.trainer.state, self.trainer.board
        return [
            chart.showing(
                sentence("Against {name}", name=player_title(rival, board)),
                _against(rival, state.evaluations),
                _against(rival, state.earlier.evaluations if state.earlier else {}),
            )
            for chart, rival in zip(self._charts, board.examiners, strict=True)
        ]

    def _tools(self) -> list[Element]:
        flip = partial(Button, "charts", meaning=sentence("The game or the charts"))
        if self.trainer.charted:
            return [flip(sentence("Game"), self._flip, Action.CONTINUE, icon="flat")]
        charts = flip(sentence("Charts"), self._flip, Action.CONTINUE, icon="chart")
        return [*self._view_of(self.trainer.board).tools(), charts]

    def _transport(self) -> list[Button]:
        context, trainer = self.context, self.trainer
        step, game = partial(trainer.advance, to_end=False), partial(trainer.advance, to_end=True)
        skip, can_skip = in_context("a learner's test", "Skip"), bool(trainer.evaluation)
        meaning = sentence("One game, or skip a test")
        onward = partial(CaptionedIcon, shortcut=Action.NEW, icon="right-twice", meaning=meaning)
        return [
            CaptionedIcon(
                "start",
                sentence("Pause") if trainer.running else sentence("Start"),
                trainer.toggle,
                Action.PAUSE,
                icon="pause" if trainer.running else "play",
            ),
            CaptionedIcon(
                "step", sentence("Step"), step, Action.STEP, icon="right", repeatable=True
            ),
            onward("skip", skip, trainer.skip_evaluation, enabled=can_skip)
            if trainer.charted
            else onward("game", sentence("Game"), game, repeatable=True),
            speed_button(context.settings.lab_speed, LAB_SPEEDS, self._set_speed),
            CaptionedIcon(
                "experiment",
                sentence("More"),
                lambda: context.open(ExperimentScene(context, trainer)),
                icon="more",
            ),
        ]

    def _flip(self) -> None:
        self.trainer.charted = not self.trainer.charted
        if self.trainer.goal:  # A batch has no game to show. Start goes on with it.
            self.trainer.running = False
        if not self.trainer.charted and self.context.settings.lab_speed > FASTEST_WATCHED:
            self.context.change_settings(lab_speed=FASTEST_WATCHED)

    def _set_speed(self, speed: int) -> None:
        self.context.change_settings(lab_speed=speed)
        self.trainer.charted = speed > FASTEST_WATCHED

    def _stop_and_play(self) -> None:
        self.trainer.stop()
        after_other_jobs(self, self._play)

    def _play(self) -> None:
        start_match(self.context, self.trainer.board.name, HUMAN, self.trainer.name)


def _against(rival: str, evaluations: dict[int, Evaluation]) -> dict[int, Tally]:
    return {
        games: evaluation[rival] for games, evaluation in evaluations.items() if rival in evaluation
    }
