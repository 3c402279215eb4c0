"""One standard way to hold each 4x4x4 position, found fast enough for a proof's million moves."""

from collections.abc import Sequence
from functools import cache, lru_cache
from struct import Struct

from game.ai.forcing import BOARD
from game.rules.board import cells_of, mask_of
from game.rules.symmetry import Symmetry, symmetries

Sides = tuple[int, int]
"""The bitboards of the player to move and of the opponent."""


@lru_cache(maxsize=16)  # The verifier asks, and then the player that it checks.
def orient(first: int, second: int) -> tuple[Sides, Sequence[Symmetry]]:
    """What `symmetry.canonical` gives on 4x4x4, many times faster."""
    least_first, turns = _least_image(first)
    cells = cells_of(second)
    seconds = [mask_of(map(turn.__getitem__, cells)) for turn in turns]
    least_second = min(seconds)
    return (least_first, least_second), [
        turn for turn, image in zip(turns, seconds, strict=True) if image == least_second
    ]


def turned_back(cell: int, turns: Sequence[Symmetry]) -> list[int]:
    """The cells of the position as it was given that stand for `cell` of the oriented one."""
    return sorted({turn.index(cell) for turn in turns})


@lru_cache(maxsize=1024)  # The same marks come back after each of the opponent's replies.
def _least_image(marks: int) -> tuple[int, Sequence[Symmetry]]:
    layout, images_of_cell = _packed_images()
    packed = sum(images_of_cell[cell] for cell in cells_of(marks))
    images = layout.unpack(packed.to_bytes(layout.size, "little"))
    least = min(images)
    return least, [
        turn for turn, image in zip(symmetries(BOARD), images, strict=True) if image == least
    ]


@cache
def _packed_images() -> tuple[Struct, list[int]]:
    """For each cell, its image under every symmetry: bitboards laid end to end in one number."""
    turns = symmetries(BOARD)
    layout = Struct(f"<{len(turns)}Q")
    return layout, [
        int.from_bytes(layout.pack(*(1 << turn[cell] for turn in turns)), "little")
        for cell in range(BOARD.cell_count)
    ]
