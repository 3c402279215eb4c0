"""One standard way to hold each 4x4x4 position, found fast enough for a proof's million moves."""

from functools import cache
from struct import Struct

from game.ai.forcing import BOARD
from game.rules.board import cells_of
from game.rules.symmetry import Symmetry, symmetries

Sides = tuple[int, int]
"""The bitboards of the player to move and of the opponent."""


def orient(first: int, second: int) -> tuple[Sides, list[Symmetry]]:
    """What `symmetry.canonical` gives on 4x4x4, with all 192 images made at once."""
    firsts, seconds = _images(first), _images(second)
    least_first = min(firsts)
    ties = [index for index, image in enumerate(firsts) if image == least_first]
    least_second = min(seconds[index] for index in ties)
    turns = [symmetries(BOARD)[index] for index in ties if seconds[index] == least_second]
    return (least_first, least_second), turns


def turned_back(cell: int, turns: list[Symmetry]) -> list[int]:
    """The cells of the position as it was given that stand for `cell` of the oriented one."""
    return sorted({turn.index(cell) for turn in turns})


def _images(marks: int) -> tuple[int, ...]:
    layout, images_of_cell = _packed_images()
    packed = sum(images_of_cell[cell] for cell in cells_of(marks))
    return layout.unpack(packed.to_bytes(layout.size, "little"))


@cache
def _packed_images() -> tuple[Struct, list[int]]:
    """For each cell, its image under every symmetry: bitboards laid end to end in one number."""
    turns = symmetries(BOARD)
    layout = Struct(f"<{len(turns)}Q")
    return layout, [
        int.from_bytes(layout.pack(*(1 << turn[cell] for turn in turns)), "little")
        for cell in range(BOARD.cell_count)
    ]
