"""The lab's screen, where a player trains a learner and watches its results change."""

from functools import lru_cache, partial

from game.ai import Tally
from game.ai.learning.learner import Learner
from game.ai.learning.store import Evaluation
from game.match import player_title
from game.records import LAB_SPEEDS
from game.rules import Board
from game.seats import HUMAN
from game.ui.board import BoardView
from game.ui.scenes.common import speed_button
from game.ui.scenes.game import start_match
from game.ui.scenes.lab.chart import Chart
from game.ui.scenes.lab.experiment import ExperimentScene, learner_choices, note
from game.ui.scenes.lab.practice import ABOUT, findings, narrate, practice_board
from game.ui.scenes.lab.trainer import FASTEST_WATCHED, Trainer, after_other_jobs
from game.ui.shell import BoardPage, Context, Scene, is_roomy
from game.ui.toolkit import (
    GAP,
    MARGIN,
    Action,
    Box,
    Builder,
    Button,
    Column,
    Element,
    GridLayout,
    Row,
    Status,
)
from game.words import in_context, plural, sentence

_STRIP_HEIGHT, _WIDTH_FOR_STRIP = 152, 1048
"""The height of the charts under a game, and the least width of a window that has them."""


class LabScene(Scene):
    """A learner's practice game or its charts, with the buttons that train it."""

    help = "lab"
    focus = "start"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.trainer = Trainer(context)
        self._charts = Chart(), Chart()
        self._view_of = lru_cache(1)(self._new_view)
        self._charted = context.settings.lab_speed > FASTEST_WATCHED
        """Whether the charts are shown in place of the game."""
        self._found: tuple[Learner | None, list[tuple[str, list[str]]]] = None, []

    def show(self) -> None:
        self.trainer.reload()

    def hide(self) -> None:
        super().hide()
        self.trainer.interrupt()

    def update(self) -> None:
        self._charted |= self.trainer.running and self.context.settings.lab_speed > FASTEST_WATCHED
        self.trainer.update(self._charted)

    def layout(self) -> Element:
        canvas = self.context.canvas
        roomy = is_roomy(canvas.area)
        stage = self._stage(roomy)
        body: Element = Status(self._headline(), self._detail(roomy))
        if roomy:
            stage = Column(body.sized(height=72 * canvas.text_zoom), stage.sized(grow=1), gap=0)
            notes = Builder(self._notes).sized(grow=1)
            body = Column(learner_choices(self.context, self.trainer), notes, gap=MARGIN)
        buttons, tools = self._buttons(), self._tools()
        return BoardPage(self.context, stage, body, buttons, tools, sentence("Home"), least_body=88)

    def _new_view(self, board: Board) -> BoardView:
        view = BoardView(self.context, board, lambda _cell: None)
        view.key, view.enabled = "practice", False  # "board" is the choice beside it.
        return view

    def _stage(self, roomy: bool) -> Element:
        """The charts, or the game, with the charts under it if there is room."""
        trainer = self.trainer
        if self._charted:
            return GridLayout(self._results(), columns=1, gap=MARGIN if roomy else GAP)
        game = practice_board(self._view_of(trainer.board), trainer.step, trainer.state.learner)
        wide = roomy and self.context.canvas.area.width >= _WIDTH_FOR_STRIP
        strip = Row(self._results()).sized(height=_STRIP_HEIGHT) if wide else None
        return Column(game.sized(grow=1), strip)

    def _headline(self) -> str:
        trainer, games = self.trainer, self.trainer.state.learner.games
        name = player_title(trainer.name, trainer.board)
        if trainer.is_unreadable:
            return name
        if trainer.step and not self._charted:
            return sentence("{name}: practice game {count:,}", name=name, count=games)
        return plural(
            "{name}: {count:,} game of training",
            "{name}: {count:,} games of training",
            games,
            name=name,
        )

    def _detail(self, roomy: bool) -> str:
        trainer, learner, said = self.trainer, self.trainer.state.learner, []
        if trainer.is_unreadable:
            return sentence("Its file cannot be read just now.")
        if not (trainer.is_saved or trainer.running):
            return sentence("Its training cannot be saved just now.")
        if trainer.step and not self._charted:
            said.append(narrate(trainer.step, learner))
        if run := trainer.evaluation:
            number, count = run.played + 1, len(run.rivals)
            said.append(sentence("Testing: game {number} of {count}.", number=number, count=count))
        if said:
            return " ".join(said)
        if trainer.running:
            return sentence(
                "Practising. Each point on the charts is a test against a fixed opponent."
            )
        if self._charted and _loses_more_to_random(trainer.state.evaluations):
            return sentence(
                "Saved. It loses more to Random, whose odd moves lead where it has not practised."
            )
        if learner.games:
            return sentence("Saved. Train it further, or play it yourself.")
        if roomy:
            return sentence("It knows nothing yet. Press Start or Step to watch it learn.")
        return sentence("A learner gets better by playing. Press Start to watch this one.")

    def _notes(self, room: Box) -> Element:
        """As many notes on the learner as fit. The Experiment page has them all."""
        learner = self.trainer.state.learner
        if self._found[0] is not learner:
            self._found = learner, findings(learner)
        about = [note(sentence("What it is"), str(ABOUT[self.trainer.name]))]
        found = [note(heading, *lines) for heading, lines in self._found[1]]
        notes = Column(found + about if learner.games else about + found, gap=12)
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
        if self._charted:
            return [flip(sentence("Game"), self._flip, Action.WATCH, icon="flat")]
        charts = flip(sentence("Charts"), self._flip, Action.WATCH, icon="chart")
        return [*self._view_of(self.trainer.board).tools(), charts]

    def _buttons(self) -> list[Button]:
        context, trainer = self.context, self.trainer
        start = sentence("Pause") if trainer.running else sentence("Start")
        sprite = "icons/pause" if trainer.running else "icons/play"
        step, game = partial(self._advance, to_end=False), partial(self._advance, to_end=True)
        skip, can_skip = in_context("a learner's test", "Skip"), bool(trainer.evaluation)
        onward = partial(Button, shortcut=Action.NEW, meaning=sentence("One game, or skip a test"))
        return [
            Button("start", start, trainer.toggle, Action.PAUSE, primary=True, sprite=sprite),
            Button("step", sentence("Step"), step, Action.STEP, repeatable=True),
            onward("skip", skip, trainer.skip_evaluation, enabled=can_skip)
            if self._charted
            else onward("game", sentence("Game"), game, repeatable=True),
            speed_button(context.settings.lab_speed, LAB_SPEEDS, self._set_speed),
            Button("play-it", sentence("Play it"), self._stop_and_play),
            Button(
                "experiment",
                sentence("More"),
                lambda: context.open(ExperimentScene(context, trainer)),
            ),
        ]

    def _flip(self) -> None:
        self._charted = not self._charted
        if not self._charted and self.context.settings.lab_speed > FASTEST_WATCHED:
            self.context.change_settings(lab_speed=FASTEST_WATCHED)

    def _advance(self, to_end: bool) -> None:
        self._charted = False
        self.trainer.advance(to_end)

    def _set_speed(self, speed: int) -> None:
        self.context.change_settings(lab_speed=speed)
        self._charted = speed > FASTEST_WATCHED

    def _stop_and_play(self) -> None:
        self.trainer.stop()
        if self.trainer.in_round:
            after_other_jobs(self, self._play)
        else:
            self._play()

    def _play(self) -> None:
        start_match(self.context, self.trainer.board.name, HUMAN, self.trainer.name)


def _against(rival: str, evaluations: dict[int, Evaluation]) -> dict[int, Tally]:
    return {
        games: evaluation[rival] for games, evaluation in evaluations.items() if rival in evaluation
    }


def _loses_more_to_random(evaluations: dict[int, Evaluation]) -> bool:
    """Whether it lost more often to Random than to Perfect in the latest evaluation."""
    latest = evaluations[max(evaluations)] if evaluations else {}
    lost = {rival: tally.losses / tally.games for rival, tally in latest.items()}
    return lost.get("random", 0) > lost.get("perfect", 1)
