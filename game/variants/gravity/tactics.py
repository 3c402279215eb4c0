"""Threats under Gravity, and the moves that they allow, on bitboards.

A *threat* is a cell that would complete a line. It *waits* while the cell below it is empty. A
bitboard of threats may include cells that have since been filled. `>> 16` lifts one by a layer.
"""

from collections.abc import Container

from game.ai import bits
from game.rules import board_named

BOARD = board_named("4x4x4", "gravity")
PLANE = 16

_LINES = BOARD.line_masks
_FLOOR = 0xFFFF << 48
_THIRD_FROM_FLOOR = 0xFFFF << 16
_PEG = 0x0001_0001_0001_0001
_PEGS = (0, 3, 12, 15, 5, 6, 9, 10, 1, 2, 4, 7, 8, 11, 13, 14)
"""The corner and centre pegs come first, because more lines cross their ends or their middles."""


def playable(filled: int) -> int:
    return (filled >> 16 | _FLOOR) & ~filled


def safe_cells(filled: int, dangers: int) -> int:
    """The moves after which the opponent, whose threats are `dangers`, cannot win at once."""
    cells = playable(filled)
    due = cells & dangers
    if due:
        cells = 0 if due & due - 1 else due
    return cells & ~(dangers << 16)


def forcing_cells(mine: int, theirs: int, threats: int) -> int:
    """The moves after which the mover, who has no playable threat yet, has one."""
    cells = playable(mine | theirs)
    forcing = threats << 16 | mine >> 16 & mine >> 32 & _THIRD_FROM_FLOOR
    within_reach = mine | cells
    for line in _LINES:
        if line & within_reach == line and bits.count(line & cells) == 2:
            forcing |= line
    return forcing & cells


def in_order(cells: int) -> list[int]:
    """Some playable cells, in the order of their pegs."""
    return [bits.lowest(cells & _PEG << peg) for peg in _PEGS if cells & _PEG << peg]


class Lines:
    """The lines that make threats: all but those in `unseen`."""

    def __init__(self, unseen: Container[int] = ()) -> None:
        # No player can hold all but one of every cell, so that stands for no line.
        seen = [[line for line in lines if line not in unseen] for lines in BOARD.masks_through]
        self._through = [lines + [BOARD.all_cells] * (7 - len(lines)) for lines in seen]

    def threats_through(self, marks: int, cell: int) -> int:
        """The threats of `marks` on the lines through one cell."""
        threats, others = 0, ~marks
        for index in range(7):
            gaps = self._through[cell][index] & others
            if not gaps & gaps - 1:
                threats |= gaps
        return threats

    def threats(self, marks: int) -> int:
        threats, rest = 0, marks
        while rest:
            threats |= self.threats_through(marks, bits.lowest(rest))
            rest &= rest - 1
        return threats
