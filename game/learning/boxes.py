"""MENACE's matchboxes: one for each 3x3 position that offers a choice, up to symmetry."""

from functools import cache
from typing import NamedTuple

from game.rules.board import BOARDS
from game.rules.position import Player, Position
from game.rules.symmetry import canonical, distinct_moves

BOARD = BOARDS["3x3"]

_FIRST_FILLING = (4, 3, 2, 1)


class Box(NamedTuple):
    """A position's box, with the box's colours turned to match that position."""

    label: str
    """The position on the lid, row by row, as in "XO..X...."."""
    colours: tuple[tuple[int, ...], ...]
    """For each colour of bead, the equivalent cells that it stands for."""
    filling: tuple[int, ...]
    """The beads of each colour in a new box."""


@cache
def box_for(position: Position) -> Box | None:
    """None if the game is over, or only one cell is left."""
    if len(position.legal_moves()) < 2:
        return None
    (x, o), (to_lid, *_) = canonical(BOARD, position.x, position.o)
    lid = Position(BOARD, x, o)
    label = "".join(lid.mark_at(cell) or "." for cell in range(BOARD.cell_count))
    colours = tuple(tuple(map(to_lid.index, cells)) for cells in distinct_moves(BOARD, x, o))
    return Box(label, colours, (_FIRST_FILLING[position.move_count // 2],) * len(colours))


def position_on(label: str) -> Position:
    """The position that a lid shows."""
    x, o = (sum(1 << cell for cell, mark in enumerate(label) if mark == side) for side in Player)
    return Position(BOARD, x, o)


@cache
def all_boxes() -> dict[str, Box]:
    """Every box by its label, as its lid shows it, in the order of the moves."""
    boxes: dict[str, Box] = {}
    waiting = [Position(BOARD)]
    for position in waiting:
        found = box_for(position)
        if found and found.label not in boxes:
            lid = position_on(found.label)
            box = boxes[found.label] = box_for(lid) or found
            waiting += (lid.play(cells[0]) for cells in box.colours)
    return boxes
