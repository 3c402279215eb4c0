"""Setting up a position, by placing marks in any order."""

from collections.abc import Callable
from functools import partial

from game.match import Picture
from game.rules import Player, Position
from game.rules.set_up import SetUpError, position_of
from game.ui.board import BOARD_KEY, BoardView
from game.ui.scenes.common import ask_for_paste
from game.ui.shell import BoardPage, Context, Scene, is_roomy
from game.ui.toolkit import (
    GAP,
    Action,
    Button,
    Column,
    Command,
    Element,
    Option,
    PicturedChoice,
    Status,
)
from game.words import sentence

_TOOLS = "X", "O", "erase"


class SetUpScene(Scene):
    """An editor of marks. It hands `on_done` only a position that some game could reach."""

    help = "set-up"
    focus = BOARD_KEY

    def __init__(
        self, context: Context, position: Position, on_done: Callable[[Position], object]
    ) -> None:
        super().__init__(context)
        self.board, self._on_done, self._tool = position.board, on_done, str(position.to_move)
        self._place(position.x, position.o)
        self._view = BoardView(context, self.board, self._choose)

    def _place(self, x: int, o: int) -> None:
        """Set the marks, which may make an illegal position."""
        self.marks = Position(self.board, x, o)

    def commands(self) -> list[Command]:
        following = _TOOLS[(_TOOLS.index(self._tool) + 1) % len(_TOOLS)]
        change = sentence("Change between X, O and Erase")
        return [Command("change-tool", change, partial(self._take, following), Action.THREATS)]

    def status(self) -> tuple[str, str]:
        if isinstance(position := self._checked(), SetUpError):
            return sentence("Not possible yet"), sentence("No game gets here: {why}.", why=position)
        how = sentence("Place marks in any order, or paste a position.")
        turn = sentence("{player} to move", player=position.to_move)
        return sentence("The game is over") if position.is_over else turn, how

    def layout(self) -> Element:
        canvas, erasing = self.context.canvas, self._tool == "erase"
        options = {
            "X": Option(sentence("Place X"), "x", canvas.theme.x),
            "O": Option(sentence("Place O"), "o", canvas.theme.o),
            "erase": Option(sentence("Erase"), "icons/delete", canvas.theme.accent),
        }
        tool = PicturedChoice("tool", options, self._tool, self._take)
        placing = Player.X if erasing else Player(self._tool)
        return BoardPage(
            self.context,
            self._view.showing(Picture(self.marks, playable=not erasing, placing=placing)),
            Column(
                tool.titled(sentence("What to place")),
                Status(*self.status()).sized(grow=1),
                gap=2 * GAP if is_roomy(canvas.area) else 4,
            ),
            self._buttons(),
            self._view.tools(),
            back_label=sentence("Cancel"),
            least_body=116,
        )

    def _buttons(self) -> list[Button]:
        return [
            Button("clear", sentence("Clear"), partial(self._place, 0, 0), Action.NEW),
            Button("paste", sentence("Paste"), partial(ask_for_paste, self.context), Action.PASTE),
            Button(
                "done",
                sentence("Analyse"),
                self._finish,
                Action.ANALYSE,
                enabled=isinstance(self._checked(), Position),
                primary=True,
            ),
        ]

    def _checked(self) -> Position | SetUpError:
        """The position that the marks make, or the reason that they make none."""
        try:
            return position_of(self.board, self.marks.x, self.marks.o)
        except SetUpError as error:
            return error

    def _take(self, tool: str) -> None:
        self._tool = tool

    def _choose(self, cell: int) -> None:
        """Placing a mark on its like lifts it. The eraser lifts a peg's top bead."""
        marks = self.marks
        if self._tool == "erase" and self._view.skin.picks == "pegs":
            cell = next(filter(marks.mark_at, self.board.peg_of(cell)), cell)
        bit = 1 << cell
        x = marks.x ^ bit if self._tool == "X" else marks.x & ~bit
        o = marks.o ^ bit if self._tool == "O" else marks.o & ~bit
        self._place(x, o)
        self.context.play_sound("click")

    def _finish(self) -> None:
        self.context.back()
        self._on_done(position_of(self.board, self.marks.x, self.marks.o))
