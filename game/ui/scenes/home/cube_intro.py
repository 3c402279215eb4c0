"""A player's first look at a cube, or at other rules: the ways that a line can run."""

from collections.abc import Callable
from functools import partial
from math import inf

from game.match import Picture, chosen_pairing, latest_level
from game.records import Clock
from game.rules import VARIANTS, Board, Position
from game.ui.board import BoardView, ExampleCard, line_examples
from game.ui.scenes.game import play_button, start_match
from game.ui.scenes.training import progress_of
from game.ui.shell import Context, Scene
from game.ui.toolkit import (
    BODY,
    GAP,
    HEADING,
    MARGIN,
    TITLE,
    TOUCH,
    Action,
    Button,
    Centred,
    Column,
    Element,
    GridLayout,
    Label,
    Paragraph,
    Row,
    Type,
)
from game.words import sentence

_EMPTY_SECONDS, _LINE_SECONDS = 0.3, 1.8


def play_as(context: Context, x: str, o: str, clock: Clock | None = None) -> None:
    """Start the chosen game between two kinds of seat, by way of the first look if it is due."""
    context.change_settings(x=x, o=o, level=latest_level(context.settings))
    board, pairing = VARIANTS[context.settings.board], chosen_pairing(context.settings)
    start = partial(start_match, context, board.name, pairing.x.kind, pairing.o.kind, clock)
    context.play_sound("click")
    if (key := _seen_key(board)) and key not in progress_of(context).done:
        context.open(CubeIntroScene(context, board, start))
    else:
        start()


def _seen_key(board: Board) -> str:
    """The name of the board's first look in the player's progress. Empty if it needs none."""
    if board.needs_explaining:
        return f"{board.rules.name}-intro"
    return "cube-intro" if board.is_cube else ""


class CubeIntroScene(Scene):
    """Shows each kind of line in turn, and waits for Play."""

    focus = "play"
    help = "game"

    def __init__(self, context: Context, board: Board, start: Callable[[], None]) -> None:
        super().__init__(context)
        self._board, self._start = board, start
        self._examples = line_examples(board)
        self._view = BoardView(context, board, lambda cell: None)
        self._view.key = ""  # It is only looked at.
        self._began, self._lit = context.now + _EMPTY_SECONDS, -1

    def update(self) -> None:
        due = min(int((self.context.now - self._began) // _LINE_SECONDS), len(self._examples) - 1)
        if due != self._lit and not self.context.settings.reduced_motion:
            self._lit, self.context.needs_drawing = due, True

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
        back = Button("back", sentence("Back"), self.context.back, Action.BACK)
        buttons = Row(back.sized(88), play_button(sentence("Play"), self._play), gap=gap)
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

    def _play(self) -> None:
        progress_of(self.context).record(_seen_key(self._board))
        self.context.back()
        self._start()
