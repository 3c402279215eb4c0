"""Puzzles and lessons on the board: a task is set, and each try is judged."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

from game.ai import draw_seed
from game.coach import Answer, Attempt, Demonstration, Stage, Words, in_exercise
from game.match import Ink, Owner, Picture, Stroke, Tint
from game.records import Progress
from game.rules import GameRecord, MoveError, Player, Position, cell_name
from game.steps import Task
from game.ui.board import BOARD_KEY, BoardView
from game.ui.scenes.common import ConfirmDialog, EndAnimation, Ending, LinkedStatus
from game.ui.scenes.game import rules_banner
from game.ui.shell import AnalysisRequest, BoardPage, Context, Scene, is_roomy, is_tall
from game.ui.toolkit import (
    IDLE,
    MARGIN,
    STRONG,
    Action,
    Box,
    Button,
    Canvas,
    Card,
    Column,
    Decoration,
    Description,
    Element,
    Input,
    Label,
    Layers,
    Row,
    Sprite,
    Widget,
    WidgetState,
    mix,
)
from game.words import counted, sentence

NEXT_KEY, _RETRY_KEY = "next", "retry"
_MOVE_SECONDS = 0.7
_FEW_GAPS = 10
_PIP = 22
_INKS = {Stage.SOLVED: Ink.RIGHT, Stage.WRONG: Ink.WRONG}
_EMBLEMS = {Stage.SOLVED: "icons/tick", Stage.WRONG: "icons/oops", Stage.SHOWN: "icons/eye"}


def progress_of(context: Context) -> Progress:
    """The puzzles and lessons that the player has done."""
    progress = Progress(context.folder, context.player.player)
    progress.refresh()
    return progress


class _Hint(NamedTuple):
    """Help with the move asked for: first a region to look in, and then the cell."""

    words: str = ""
    region: Sequence[int] = ()
    cell: int | None = None


def onward_button(
    label: str, go_on: Callable[[], object], sprite: str = "", enabled: bool = True
) -> Button:
    """The way on from an exercise. With a sprite it is the main button."""
    return Button(
        NEXT_KEY, label, go_on, Action.NEW, primary=bool(sprite), sprite=sprite, enabled=enabled
    )


def _first_hint(position: Position, cell: int, pegs: bool) -> _Hint:
    """The cell's layer, or its row on a flat board or among pegs."""
    board, place = position.board, position.board.place_of(cell)
    cells = position.legal_moves() if pegs else range(board.cell_count)
    if board.is_cube and not pegs:
        layer = [each for each in cells if board.place_of(each).layer == place.layer]
        return _Hint(sentence("Look in layer {number}", number=place.layer + 1), layer)
    row = [each for each in cells if board.place_of(each).row == place.row]
    return _Hint(sentence("Look in row {number}", number=place.row + 1), row)


@dataclass
class _Frame(Decoration):
    """A border round the board in the colour of a verdict, if there is one."""

    ink: Owner

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        if self.ink:
            colour = canvas.theme.colour_of(self.ink)
            ground = mix(canvas.theme.panel, colour, 0.14)
            canvas.rounded(self.box, ground, colour, thickness=4, radius=20)


@dataclass
class _Pips(Widget):
    done: int
    total: int

    def describe(self) -> Description:
        return Description("note", counted("{count} of {total} done", self.done, total=self.total))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, size = canvas.theme, min(self.box.height, self.box.width / self.total) - 4
        for place, box in enumerate(self.box.grid(self.total)):
            disc = Box.at(box.centre, size, size)
            if place < self.done:
                canvas.rounded(disc, theme.right, radius=size / 2)
                canvas.sprite("icons/tick", disc.centre, size * 0.6, theme.panel)
            else:
                rim = theme.accent if place == self.done else None
                canvas.rounded(
                    disc.inset(0 if rim else size / 4),
                    mix(theme.border, theme.grid, 0.3),
                    rim,
                    2,
                    size / 2,
                )


def pips(done: int, total: int) -> Element:
    """A row of discs, of which those that are done have a tick."""
    return _Pips(done, total).sized(total * _PIP)


class ExerciseScene(Scene, ABC):
    """The base of puzzles, lessons and the run. It paces an `Attempt`, and shows it."""

    help = "exercise"
    tells_threats = False
    links_moves = True
    """Whether a move that the words name leads to the analysis board."""
    _hint: _Hint

    def __init__(self, context: Context) -> None:
        """A subclass goes on to `begin` its first attempt."""
        super().__init__(context)
        self._progress, self._linked = progress_of(context), LinkedStatus(context.canvas)

    @abstractmethod
    def caption(self) -> str:
        """What the player is working through."""

    def emblem(self) -> str:
        """The sprite of the task. A large X would look like a wrong answer."""
        return "icons/puzzle"

    def gauge(self) -> Element | None:
        """How far they have got with it."""
        return None

    @abstractmethod
    def onward(self) -> Button:
        """The button that leads on from this exercise. It has `NEXT_KEY`."""

    @abstractmethod
    def solved(self) -> None:
        """Called when the player has reached the goal."""

    def missed(self) -> None:
        """Called at a wrong move, and at a hint."""

    def revealed(self) -> None:
        """Called when the player is shown the solution."""

    def earns_tick(self) -> bool:
        """Whether reaching the goal would be the player's own work."""
        return True

    def ending(self) -> Ending | None:
        """What reaching the goal completes. None for a step on the way."""
        return Ending.PUZZLE

    def tools(self) -> Sequence[Element]:
        return self.view.tools()

    def begin(self, attempt: Attempt) -> None:
        self.attempt, self._player, self.focus = attempt, attempt.position.to_move, BOARD_KEY
        self.view = BoardView(self.context, attempt.position.board, self.try_move)
        self.end_animation = EndAnimation(self.context, self.view)
        self._changed()

    def first_side(self) -> Player:
        return self._player

    def show(self) -> None:
        if self.attempt.stage is Stage.JUDGING:  # Being covered cancelled the work.
            self._judge()

    def hide(self) -> None:
        super().hide()
        self.end_animation.stop()

    def handle(self, input_: Input) -> None:
        if not self.end_animation.handle(input_):
            super().handle(input_)

    def update(self) -> None:
        self.end_animation.update()
        if self.attempt.replies and self.context.now - self._changed_at >= _MOVE_SECONDS:
            self.attempt.advance()
            self._moved()
            self._celebrate()

    def status(self) -> Words:
        return self._hint.words or self.attempt.words[0], self.attempt.words[1]

    def picture(self) -> Picture:
        attempt, ink = self.attempt, _INKS.get(self.attempt.stage)
        left = attempt.position.legal_moves() if attempt.position.points else []
        # The last gaps in a cube that is being filled are hard to find.
        gaps = dict.fromkeys(left if attempt.awaits_move and len(left) <= _FEW_GAPS else ())
        marked = {} if self._hint.cell is None else {self._hint.cell: Ink.HINT}
        if ink:
            marked = {attempt.moves[len(attempt.last_asked)]: ink}
        return Picture(
            attempt.position,
            attempt.moves[-1] if attempt.moves else None,
            attempt.awaits_move,
            tints=dict.fromkeys(self._hint.region, Tint(Ink.HINT, 0.25))
            | {cell: Tint(each) for cell, each in marked.items()},
            rings=gaps | marked,
            strokes=tuple(Stroke(cells, owner) for owner, cells in attempt.lines()),
        )

    def card(self) -> Card:
        """The task or the verdict, as a colour, a picture and a headline."""
        stage, headline = self.attempt.stage, self.status()[0]
        if self._hint.words:
            return Card(headline, owner=Ink.HINT, emblem="icons/bulb")
        if stage is Stage.ASKING and self.attempt.replies:  # It is right so far.
            return Card(headline, owner=Ink.RIGHT, emblem="icons/tick")
        ink = _INKS.get(stage)
        helped = stage is Stage.SOLVED and not self.earns_tick()
        emblem = _EMBLEMS.get(Stage.SHOWN if helped else stage, self.emblem())
        return Card(headline, owner=ink or self._player, emblem=emblem, filled=bool(ink))

    def layout(self) -> Element:
        position, card = self.attempt.position, self.card()
        frame = _Frame(card.owner if card.filled else None)
        return BoardPage(
            self.context,
            Layers(frame, self.view.showing(self.picture()), inset=(4, 4)),
            self._panel(card),
            self.buttons(),
            self.tools(),
            least_body=148,
            banner=rules_banner(position) if position.board.needs_explaining else None,
        )

    def buttons(self) -> list[Button]:
        """Two aids, and then whatever comes next."""
        stage = self.attempt.stage
        aid = partial(Button, enabled=self.attempt.awaits_move or stage is Stage.WRONG)
        hint, show = self._ask_for_hint, self._ask_for_solution
        retry = Button(
            _RETRY_KEY,
            sentence("Try again"),
            self._retry,
            Action.REDO,
            primary=True,
            sprite="icons/again",
        )
        return [
            aid("hint", sentence("Hint"), hint, Action.HINT, sprite="icons/bulb", repeatable=True),
            aid("watch", sentence("Show me"), show, Action.WATCH, sprite="icons/eye"),
            retry if stage in (Stage.WRONG, Stage.SHOWN) else self.onward(),
        ]

    def analyse(self, after: tuple[int, ...], cell: int | None = None) -> None:
        """The analysis board shows the solution, so the player is asked before it costs a tick."""
        context, attempt = self.context, self.attempt
        game = GameRecord(attempt.position.board, (*attempt.moves, *attempt.replies))
        request = AnalysisRequest(game, after, cell)
        if attempt.stage is Stage.SOLVED or not self.earns_tick():
            context.requests.append(request)
            return

        def give_up() -> None:
            self.revealed()
            context.requests.append(request)

        question, loss = sentence("See the answer?"), sentence("Then solving it earns no tick.")
        stay = sentence("Keep trying"), lambda: None
        context.open(ConfirmDialog(context, question, loss, sentence("Show me"), give_up, stay))

    def _panel(self, card: Card) -> Element:
        canvas, prompt, gauge = self.context.canvas, self.view.prompt, self.gauge()
        card = replace(card, largest=32 if is_roomy(canvas.area) else 26)
        sign = self.end_animation.staged(card, self.picture())
        words = self._linked.showing(
            "", self.status()[1], self._follow if self.links_moves else None
        )
        mark = Sprite(self._player.lower(), canvas.theme.colour_of(self._player)).sized(20)
        caption = self.caption() if self.earns_tick() else sentence("With help, so no tick")
        roomy, beside = is_roomy(canvas.area), is_tall(canvas.area) and not prompt
        title = Label(prompt or caption, STRONG)
        heading = Row(mark, title, gauge if beside else None).sized(height=24)
        below = (
            None if is_tall(canvas.area) or not gauge else gauge.sized(height=40 if roomy else 24)
        )
        if roomy:
            return Column(heading, below, sign.sized(grow=1), words.sized(height=104), gap=MARGIN)
        sign.sized(height=52 * canvas.text_zoom)
        return Column(heading, below, sign, words.sized(grow=1), gap=4)

    def _follow(self, index: int) -> None:
        """Analyse a move that the words name."""
        self.analyse(*in_exercise(("", self.status()[1]), self.attempt)[index])

    def try_move(self, cell: int) -> None:
        if not self.attempt.awaits_move:
            return
        try:
            self.attempt.try_move(cell)
        except MoveError:
            self.context.play_sound("refused")
        else:
            self._moved()
            self._judge()

    def _judge(self) -> None:
        self._ask(self.attempt.question(draw_seed(self.context.rng)), self._on_answer)

    def _on_answer(self, answer: Answer) -> None:
        self.attempt.hear(answer)
        if not answer.right:
            self.context.play_sound("refused")
            self.focus = _RETRY_KEY
            self.missed()
            return
        if not answer.goes_on:
            self.focus = NEXT_KEY
            self.solved()
            self._celebrate()
        if not self.end_animation.ending:
            self.context.play_sound("right")

    def _celebrate(self) -> None:
        """Mark the ending, if the goal is reached and the moves that follow it are on the board."""
        reached = self.attempt.stage is Stage.SOLVED and not self.attempt.replies
        if reached and (ending := self.ending()):
            self.end_animation.begin(ending)

    def _moved(self) -> None:
        self.context.play_sound(self.attempt.position.to_move.opponent.lower())
        if self.attempt.has_just_scored:
            self.context.play_sound("line")
        self._changed()

    def _retry(self) -> None:
        self.context.play_sound("undo")
        self.attempt.retry()
        self.focus = BOARD_KEY
        self._changed()

    def _ask_for_hint(self) -> None:
        if self.attempt.stage is Stage.WRONG:
            self._retry()
        self._ask(partial(self.attempt.goal.solutions, self.attempt.position), self._give_hint)

    def _give_hint(self, solutions: list[int]) -> None:
        """The first hint narrows the search, and the second gives the cell."""
        self.context.play_sound("hint")
        self.missed()
        position, cell, self.focus = self.attempt.position, solutions[0], BOARD_KEY
        if self._hint.words:
            words = sentence("Play {cell}", cell=cell_name(position.board, cell))
            words = words if self.context.settings.expert else sentence("Play here")
            self._hint, self.view.cursor = _Hint(words, cell=cell), cell
        else:
            self._hint = _first_hint(position, cell, pegs=self.view.skin.picks == "pegs")

    def _ask_for_solution(self) -> None:
        if self.attempt.stage is Stage.WRONG:
            self._retry()
        attempt, seed = self.attempt, draw_seed(self.context.rng)
        self._ask(partial(attempt.goal.demonstrate, attempt.position, seed), self._watch)

    def _watch(self, solution: Demonstration) -> None:
        self.attempt.watch(solution)
        self.revealed()
        self.focus = _RETRY_KEY
        self._changed()

    def _ask(self, task: Task, on_result: Callable[[Any], None]) -> None:
        self.cancel_jobs()
        self.submit(task, on_result)

    def _changed(self) -> None:
        self.cancel_jobs()
        self.end_animation.stop()
        self._hint, self._changed_at = _Hint(), self.context.now
        self.context.needs_drawing = True
