"""The table of moves, of a game or of an analysis with its variations."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, pairwise
from typing import NamedTuple

from game.rules import Player
from game.ui.scenes.common.panel import SIDEWAYS, nearest
from game.ui.toolkit import (
    BODY,
    IDLE,
    SLIP,
    SMALL,
    STRONG,
    Action,
    Box,
    Canvas,
    Description,
    Input,
    Phase,
    Point,
    Pointer,
    Scroll,
    Widget,
    WidgetState,
    listed,
    mix,
)
from game.words import sentence

_ROW, _NUMBER, _CELL, _INDENT, _DEEPEST = 28, 32, 64, 12, 6
_STEPS: dict[Input, int] = {Action.UP: -1, Action.DOWN: 1}


class ListedMove(NamedTuple):
    marks_before: int
    name: str
    depth: int = 0
    """How far it is from the main line."""

    @property
    def side(self) -> Player:
        return Player.O if self.marks_before % 2 else Player.X

    @property
    def number(self) -> int:
        """Moves are numbered in pairs, as in an export."""
        return self.marks_before // 2 + 1

    def begins_row_after(self, previous: "ListedMove") -> bool:
        same_pair = (previous.number, previous.depth) == (self.number, self.depth)
        return not (same_pair and previous.side is Player.X and self.side is Player.O)

    def spoken(self) -> str:
        turn = sentence("{side}'s move {number}", side=self.side, number=self.number)
        move = listed(turn, self.name)
        return sentence("Variation: {move}", move=move) if self.depth else move


class MoveList(Widget):
    """A row for each pair of moves. Its scene keeps it, and it scrolls to each new present move.

    With `go_to`, a move can be chosen. Without, those after the present one are undone, and faint.
    """

    repeatable = True

    def __init__(self, go_to: Callable[[int], object] | None = None) -> None:
        self._go_to, self._top = go_to, 0.0
        self._followed: object = None

    def showing(self, moves: Sequence[ListedMove], present: int) -> "MoveList":
        """`present` is an index of `moves`, or -1 at the start."""
        self._moves, self._present = moves, present
        breaks = (move.begins_row_after(previous) for previous, move in pairwise(moves))
        self._row_of = list(accumulate(breaks, initial=0))
        return self

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        self._rows_shown = max(1, int(box.height // _ROW))
        self._rows_hidden = max(0, self._row_of[-1] + 1 - self._rows_shown)
        if self._followed != (subject := (self._present, len(self._moves), box.height)):
            self._followed, row = subject, self._row_of[max(0, self._present)]
            self._top = min(max(self._top, row - self._rows_shown + 1), row)
        self._scroll_to(self._top)
        self.key = "moves" if self._go_to or (self._rows_hidden and self._rows_shown > 1) else ""
        return super().place(canvas, box)

    def places(self) -> dict[int, Box]:
        """The place of each move that is in sight, by its index."""
        places, height = {}, min(_ROW, self.box.height)
        for index, move in enumerate(self._moves):
            if 0 <= (row := self._row_of[index] - round(self._top)) < self._rows_shown:
                left = self._indent(move) + _NUMBER + _CELL * (move.side is Player.O)
                places[index] = Box(left, self.box.y + row * _ROW, _CELL, height)
        return places

    def follow(self, pointer: Pointer) -> None:
        if pointer.phase is Phase.PRESS:
            self._pressed_at, self._top_at_press = pointer.at, self._top
        else:
            self._scroll_to(self._top_at_press + (self._pressed_at.y - pointer.at.y) / _ROW)

    def click(self, at: Point) -> None:
        index = nearest(self.places(), at)
        if self._go_to and index is not None and abs(at - self._pressed_at) <= SLIP:
            self._go_to(index)

    def handle(self, input_: Input) -> bool:
        """Left and Right choose, and Up and Down scroll. At an end they move the focus instead."""
        index, top = self._present + SIDEWAYS.get(input_, 0), self._top
        if self._go_to and input_ in SIDEWAYS and 0 <= index < len(self._moves):
            self._go_to(index)
            return True
        step = input_.notches_down if isinstance(input_, Scroll) else _STEPS.get(input_, 0)
        self._scroll_to(top + step)
        return self._top != top

    def describe(self) -> Description:
        if not self._go_to:
            moves = listed(*(move.name for move in self._moves[: self._present + 1]))
            said = sentence("Moves: {moves}", moves=moves) if moves else sentence("No moves yet")
            return Description("note", said)
        buttons = [
            Description(
                "button",
                self._moves[index].spoken(),
                states={"current": index == self._present},
                press=partial(self._go_to, index),
                key=str(index),
                box=place,
                current=index == self._present,
            )
            for index, place in self.places().items()
        ]
        return Description("group", sentence("Moves"), parts=buttons)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, box, places = canvas.theme, self.box, self.places()
        if not box.height:
            return
        if state.focused:
            canvas.rounded(box.inset(-3), theme.panel, theme.text, thickness=2)
        if not self._moves:
            first_row, _ = box.cut_top(min(_ROW, box.height))
            canvas.text(sentence("No moves yet"), first_row, SMALL, theme.quiet_text)
        pointed = self._go_to and state.pointer and nearest(places, state.pointer)
        for index, place in places.items():
            self._draw_move(canvas, index, place, lit=index in (self._present, pointed))
        if self.key and self._rows_hidden:
            step = box.height / (self._rows_hidden + self._rows_shown)
            thumb = Box(box.right - 4, box.y + self._top * step, 4, max(8, self._rows_shown * step))
            canvas.rounded(thumb, theme.grid)

    def _draw_move(self, canvas: Canvas, index: int, place: Box, lit: bool) -> None:
        theme, move = canvas.theme, self._moves[index]
        if not index or move.begins_row_after(self._moves[index - 1]):
            number = Box(self._indent(move), place.y, _NUMBER - 8, place.height)
            canvas.text(str(move.number), number, SMALL, theme.quiet_text, "right")
            if move.depth:
                canvas.fill(Box(number.x, place.y, 1, _ROW), theme.grid)
        if lit:
            canvas.rounded(place.inset(0, 1), theme.control, radius=6)
        ink = theme.colour_of(move.side)
        if index > self._present and not self._go_to:
            ink = mix(ink, theme.panel, 0.55)
        canvas.text(move.name, place, STRONG if index == self._present else BODY, ink, "centre")

    def _indent(self, move: ListedMove) -> float:
        return self.box.x + min(move.depth, _DEEPEST) * _INDENT

    def _scroll_to(self, top: float) -> None:
        self._top = max(0, min(top, self._rows_hidden))
