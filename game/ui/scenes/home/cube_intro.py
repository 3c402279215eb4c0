"""A player's first look at a cube, or at other rules: the ways that a line can run."""

from collections.abc import Callable
from functools import partial
from math import inf

from game.coach import Lesson, lesson_for
from game.match import Picture, chosen_pairing
from game.rules import VARIANTS, Board, Position
from game.ui.board import BoardView, ExampleCard, line_examples
from game.ui.scenes.game import play_button, start_match
from game.ui.scenes.training import open_lesson, progress_of
from game.ui.shell import Context, Scene
from game.ui.toolkit import (
    ARROWS,
    BODY,
    GAP,
    HEADING,
    MARGIN,
    NOWHERE,
    TITLE,
    TOUCH,
    Action,
    Centred,
    Column,
    Element,
    GridLayout,
    Input,
    Label,
    Paragraph,
    Phase,
    PicturedButton,
    Pointer,
    Row,
    Type,
)
from game.words import sentence

_LESSON_KEY = "lesson"
_EMPTY_SECONDS, _LINE_SECONDS = 0.3, 1.8


def start_chosen_match(context: Context) -> None:
    """Start the game that the menu describes, by way of the first look if it is due."""
    board, pairing = VARIANTS[context.settings.board], chosen_pairing(context.settings)
    start = partial(start_match, context, board.name, pairing.x.kind, pairing.o.kind)
    context.play_sound("click")
    if (key := _seen_key(board)) and key not in progress_of(context).done:
        context.open(CubeIntroScene(context, board, start))
    else:
        start()


def lesson_of_rules(board: Board) -> Lesson | None:
    """The lesson that teaches a board's rules. The classic rules have no one lesson."""
    return lesson_for(board) if board.needs_explaining else None


def _seen_key(board: Board) -> str:
    """The name of the board's first look in the player's progress. Empty if it needs none."""
    if board.needs_explaining:
        return f"{board.rules.name}-intro"
    return "cube-intro" if board.is_cube else ""


class CubeIntroScene(Scene):
    """Shows each kind of line in turn, until any input starts the game.

    It never leaves by itself: a tap that was meant to skip it would then play a move.
    """

    focus = "play"
    help = "game"

    def __init__(self, context: Context, board: Board, start: Callable[[], None]) -> None:
        super().__init__(context)
        self._board, self._start = board, start
        self._examples = line_examples(board)
        self._view = BoardView(context, board, lambda cell: None)
        self._view.key = ""  # It is only looked at.
        self._began, self._lit = context.now + _EMPTY_SECONDS, -1
        self._pressed_here = False
        self._lesson = lesson_of_rules(board)

    def show(self) -> None:
        self.focus, self._pressed_here = "play", False

    def update(self) -> None:
        due = min(int((self.context.now - self._began) // _LINE_SECONDS), len(self._examples) - 1)
        if due != self._lit and not self.context.settings.reduced_motion:
            self._lit, self.context.needs_drawing = due, True

    def handle(self, input_: Input) -> None:
        if input_ in (Action.NEXT, Action.PREVIOUS) or self._is_for_lesson(input_):
            super().handle(input_)
        elif not isinstance(input_, Pointer):
            self._leave()
        elif input_.phase is Phase.PRESS:
            self._pressed_here = not input_.repeated  # Not the rest of a double click on Play.
        elif input_.phase is Phase.MOVE:
            super().handle(input_)
        elif self._pressed_here and input_.at != NOWHERE:
            self._leave()

    def layout(self) -> Element:
        board, area = self._board, self.context.canvas.area
        roomy, upright = min(area.width, area.height) >= 600, area.height > area.width
        gap, still = MARGIN if roomy else GAP, self.context.settings.reduced_motion
        title, rules = sentence("{count} in a line wins, like this", count=board.side), None
        if board.needs_explaining:
            title = board.title()
            rules = Paragraph(board.summary(), Type(20) if roomy else BODY, align="centre")
        heading = Label(title, TITLE if roomy else HEADING, align="centre")
        cards = [
            ExampleCard(example, lit=index == self._lit)
            for index, example in enumerate(self._examples)
        ]
        columns = len(cards) if still and not upright else (len(cards) + 1) // 2
        buttons = Row(self._lesson_button(), play_button(sentence("Play"), self._leave), gap=gap)
        body: Element = Column(
            GridLayout(cards, columns=columns, gap=gap).sized(grow=1),
            buttons.sized(height=64 if roomy else TOUCH),
            gap=gap,
        )
        if not still:
            lit = self._examples[self._lit].picture if self._lit >= 0 else Picture(Position(board))
            stage = self._view.showing(lit).sized(grow=0.87 if upright else 1.2)
            body = (Column if upright else Row)(stage, body.sized(grow=1), gap=gap)
        words = Column(heading.sized(height=56 if roomy else 32), rules, gap=0)
        page = Column(words, body.sized(grow=1), gap=gap)
        return Centred(page.sized(height=inf), inset=(gap, gap))

    def _lesson_button(self) -> Element | None:
        if not self._lesson:
            return None
        study = partial(open_lesson, self.context, self._lesson)
        button = PicturedButton(_LESSON_KEY, sentence("Lesson"), study, sprite="icons/book")
        return button.sized(grow=0.8)

    def _is_for_lesson(self, input_: Input) -> bool:
        """Whether an input presses that button, or is an arrow on the way to it."""
        if not self._lesson:
            return False
        if isinstance(input_, Pointer):
            button = next(each for each in self.widgets() if each.key == _LESSON_KEY)
            return input_.at in button.box
        return input_ in ARROWS or (input_ is Action.CONFIRM and self.focus == _LESSON_KEY)

    def _leave(self) -> None:
        progress_of(self.context).record(_seen_key(self._board))
        self.context.back()
        self._start()
