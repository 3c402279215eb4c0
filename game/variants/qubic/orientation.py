"""The standard orientation of a 4x4x4 position: `rules.canonical`, in a form that compiles."""

from functools import lru_cache

from game.ai import bits
from game.rules import BOARDS, Symmetry, symmetries

Sides = tuple[int, int]
"""The bitboards of the player to move and of the opponent."""

_TURNS = symmetries(BOARDS["4x4x4"])


def _images_of(cell: int) -> list[int]:
    return [bits.bit(turn[cell]) for turn in _TURNS]


_IMAGES = list(map(_images_of, range(64)))


def orient(first: int, second: int) -> tuple[Sides, list[Symmetry]]:
    """The least image of two bitboards, and the symmetries that give it."""
    least_first, numbers = _known_least_image(first)
    least = 0
    turns: list[Symmetry] = []
    for number in numbers:
        image, marks = 0, second
        while marks:
            image |= _IMAGES[bits.lowest(marks)][number]
            marks &= marks - 1
        if image < least or not turns:
            least, turns = image, [_TURNS[number]]
        elif image == least:
            turns.append(_TURNS[number])
    return (least_first, least), turns


def turned_back(cell: int, turns: list[Symmetry]) -> list[int]:
    """The cells of the position as it was given that stand for `cell` of the oriented one."""
    if len(turns) == 1:
        return [turns[0].index(cell)]
    return sorted({turn.index(cell) for turn in turns})


def _least_image(marks: int) -> tuple[int, list[int]]:
    images = bits.zeros(192)
    while marks:
        row = _IMAGES[bits.lowest(marks)]
        for number in range(192):
            images[number] |= row[number]
        marks &= marks - 1
    least = images[0]
    for number in range(192):
        least = min(least, images[number])
    return least, [number for number in range(192) if images[number] == least]


_known_least_image = lru_cache(1024)(_least_image)  # The same marks come back after each reply.
