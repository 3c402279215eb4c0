"""The book for Most Lines: the margins of the earliest positions, and of some that search slowly.

The file is its header and then its entries, sorted. An entry is 9 bytes: the mover's and the
opponent's bitboards in the standard orientation, little-endian, and the mover's margin.
`tools/make_most_lines_book.py` writes it.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from struct import Struct

from game.rules import Position, canonical

FILE_NAME = "book.bin"
HEADER = b"Most Lines book, version 1\n"
ENTRY = Struct("<IIb")
FULL_MARKS = 4
"""It has every position with at most so many marks."""
MOST_MARKS = 7

Book = Mapping[tuple[int, int], int]


def key_of(position: Position) -> tuple[int, int]:
    return canonical(position.board, *position.sides)[0]


def book_margin(position: Position) -> int | None:
    return shipped_book().get(key_of(position)) if position.move_count <= MOST_MARKS else None


@cache
def shipped_book() -> Book:
    return decode_book((files("game.variants.most_lines") / FILE_NAME).read_bytes())


def decode_book(data: bytes) -> Book:
    entries = data.removeprefix(HEADER)
    if entries == data or len(entries) % ENTRY.size:
        raise ValueError("this is not a Most Lines book of version 1")
    return {(mine, theirs): margin for mine, theirs, margin in ENTRY.iter_unpack(entries)}
