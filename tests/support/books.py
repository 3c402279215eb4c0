"""Small parts of the shipped 4x4x4 book, which are quick to verify and to prove again."""

from functools import cache

from game.rules import Position
from game.variants.qubic.book import shipped_book
from game.variants.qubic.forcing import BOARD
from game.variants.qubic.orientation import orient


def part_from(sides):
    """The entry, and those that follow from it."""
    book = shipped_book()
    part = {sides: book[sides]}
    after = Position(BOARD, *sides).play(book[sides])
    for reply in after.legal_moves():
        child, _ = orient(*after.play(reply).sides)
        if child in book:
            part |= part_from(child)
    return part


@cache
def small_part():
    """A position, and the five entries that win from it."""
    starts = (sides for sides in shipped_book() if sides[0].bit_count() == 4)
    start = next(sides for sides in starts if len(part_from(sides)) == 5)
    return Position(BOARD, *start), part_from(start)
