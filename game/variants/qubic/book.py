"""The opening books for 4x4x4, and `proven_moves`, the step of play that the proof is about.

A book's file is a header and then the entries, sorted. An entry starts with the mover's and the
opponent's bitboards in the standard orientation, little-endian.

X's book holds the moves of the proof that the forcing search does not supply, and its entry ends
with one cell. `tools/prove.py` writes it. O's holds the replies that leave X the longest and
narrowest way to win. Its entry ends with four lots, each a cell, and a better reply is on more.
"""

from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from struct import Struct

from game.ai import Budget, OutOfBudgetError, require_board
from game.rules import Position, Symmetry
from game.variants.qubic.forcing import BOARD, WIN_SEARCH_NODES, find_forcing_win
from game.variants.qubic.orientation import Sides, orient, turned_back

Book = Mapping[Sides, int]
"""X's move in each position, both in the standard orientation."""

FILE_NAME = "book.bin"
HEADER = b"4x4x4 book, version 1\n"
ENTRY = Struct("<QQB")
DEFENCE_HEADER = b"4x4x4 defence, version 1\n"
_DEFENCE_ENTRY = Struct("<QQ4B")


def book_moves(position: Position) -> list[int]:
    """The book's move and every cell that symmetry makes its equal; none if out of the book."""
    require_board(position, BOARD)
    sides, turns = orient(*position.sides)
    move = shipped_book().get(sides)
    return [] if move is None else turned_back(move, turns)


def defence_lots(position: Position) -> list[list[int]]:
    """Each lot's cell with those that symmetry makes its equal; no lots if out of O's book."""
    sides, turns = orient(*position.sides)
    return [turned_back(cell, turns) for cell in shipped_defence().get(sides, ())]


@cache
def shipped_book() -> Book:
    return decode_book((files("game.variants.qubic") / FILE_NAME).read_bytes())


@cache
def shipped_defence() -> Mapping[Sides, tuple[int, ...]]:
    return decode_defence((files("game.variants.qubic") / "defence.bin").read_bytes())


def decode_book(data: bytes) -> dict[Sides, int]:
    return {(x, o): move for x, o, move in _entries(data, HEADER, ENTRY)}


def decode_defence(data: bytes) -> dict[Sides, tuple[int, ...]]:
    return {(o, x): tuple(lots) for o, x, *lots in _entries(data, DEFENCE_HEADER, _DEFENCE_ENTRY)}


def _entries(data: bytes, header: bytes, entry: Struct) -> Iterator[tuple[int, ...]]:
    if not data.startswith(header) or (len(data) - len(header)) % entry.size:
        raise ValueError("the 4x4x4 book is damaged, or comes from another version of the game")
    return entry.iter_unpack(data[len(header) :])


PROOF_NODES = 10_000
"""Enough for every move of the proof: it is all that the verifier allows."""


def proven_moves(position: Position) -> list[int]:
    """Cells, equal by symmetry, that win for whichever side is to move in an open 4x4x4 game.

    They win at once, are the book's, or start a forcing win. There are none if the position is
    out of the book and `WIN_SEARCH_NODES` do not find such a win.

    A player that asks this first on every turn, and plays any one of its cells whenever there are
    some, wins every game as X: `verifier.py` checks it. Nothing may come before it, not even a
    shorter win, since only these moves have been checked to lead to more of them.
    """
    require_board(position, BOARD)
    return winning_moves(position, shipped_book(), WIN_SEARCH_NODES)


def winning_moves(position: Position, book: Book, nodes: int) -> list[int]:
    """`proven_moves` for any book and budget. More nodes never change an answer that has cells."""
    # Deciding in the standard orientation makes what holds for a position hold for all its images.
    return oriented_winning_moves(*orient(*position.sides), book, nodes)


def oriented_winning_moves(
    sides: Sides, turns: list[Symmetry], book: Book, nodes: int
) -> list[int]:
    """`winning_moves`, given what `orient` makes of the position."""
    if sides in book:
        return turned_back(book[sides], turns)
    try:
        run = find_forcing_win(sides[0], sides[1], Budget(nodes))
    except OutOfBudgetError:
        return []
    return turned_back(run[0], turns) if run else []
