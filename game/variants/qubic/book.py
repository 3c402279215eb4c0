"""X's opening book for 4x4x4, and `proven_moves`, the step of play that the proof is about.

The book holds the moves of the proof that the forcing search does not supply. Its file is a header
and then the entries, sorted. An entry is X's and O's bitboards in the standard orientation,
little-endian, and then X's cell. `tools/prove.py` writes it.
"""

from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from struct import Struct
from types import MappingProxyType

from game.ai import Budget, OutOfBudgetError, require_board
from game.rules import Position, Symmetry
from game.variants.qubic.forcing import BOARD, WIN_SEARCH_NODES, find_forcing_win
from game.variants.qubic.orientation import Sides, orient, turned_back

Book = Mapping[Sides, int]
"""X's move in each position, both in the standard orientation."""

FILE_NAME = "book.bin"
HEADER = b"4x4x4 book, version 1\n"
ENTRY = Struct("<QQB")


def book_moves(position: Position) -> list[int]:
    """The book's move and every cell that symmetry makes its equal; none if out of the book."""
    require_board(position, BOARD)
    sides, turns = orient(*position.sides)
    move = shipped_book().get(sides)
    return [] if move is None else turned_back(move, turns)


@cache
def shipped_book() -> Book:
    return MappingProxyType(decode_book((files("game.variants.qubic") / FILE_NAME).read_bytes()))


def decode_book(data: bytes) -> dict[Sides, int]:
    if not data.startswith(HEADER) or (len(data) - len(HEADER)) % ENTRY.size:
        raise ValueError("the 4x4x4 book is damaged, or comes from another version of the game")
    return {(x, o): move for x, o, move in ENTRY.iter_unpack(data[len(HEADER) :])}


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
