"""Cell names: column letter, row digit and, on a cube, a dot and the layer, as in b2.2."""

import re
import reprlib
from numbers import Integral
from string import ascii_lowercase

from game.rules.errors import OutOfBoundsError, UnreadableMoveError
from game.rules.grid import Grid
from game.words import sentence

_NAME = re.compile(r"([a-z])([0-9]{1,9})(?:\.([0-9]{1,9}))?")
NAME_IN_TEXT = re.compile(r"\b([a-z][1-9](?:\.[1-9])?)\b")
"""A name as `cell_name` writes it."""
_NUMBER = re.compile(r"-?[0-9]{1,99}")
_LARGEST_QUOTED = 10**9  # Python refuses to print a number of thousands of digits.


def cell_name(board: Grid, cell: int) -> str:
    layer, row, column = board.place_of(cell)
    in_plane = f"{ascii_lowercase[column]}{row + 1}"
    return f"{in_plane}.{layer + 1}" if board.is_cube else in_plane


def read_cell(board: Grid, move: object) -> int:
    """The cell that `move` means: a number, or a name or number as text, in either case."""
    if isinstance(move, Integral) and not isinstance(move, bool):
        return _numbered(board, int(move))
    text = move.strip().lower() if isinstance(move, str) else ""
    if _NUMBER.fullmatch(text):
        return _numbered(board, int(text))
    if name := _NAME.fullmatch(text):
        return _named(board, name)
    why = sentence("{move} is not a cell", move=reprlib.repr(move))
    raise UnreadableMoveError(_with_range(board, why))


def _numbered(board: Grid, number: int) -> int:
    if abs(number) >= _LARGEST_QUOTED:
        raise OutOfBoundsError(_with_range(board, sentence("that number is off the board")))
    if not 0 <= number < board.cell_count:
        raise OutOfBoundsError(_with_range(board, sentence("{cell} is off the board", cell=number)))
    return number


def _named(board: Grid, name: re.Match[str]) -> int:
    cell, letter, row, layer = name[0], *name.groups()
    if layer and not board.is_cube:
        why = sentence("{cell} names a layer, and {board} has none", cell=cell, board=board.size)
        raise OutOfBoundsError(why)
    place = int(layer or 1) - 1, int(row) - 1, ascii_lowercase.index(letter)
    if not all(0 <= coordinate < board.side for coordinate in place):
        raise OutOfBoundsError(_with_range(board, sentence("{cell} is off the board", cell=cell)))
    if board.is_cube and not layer:
        why = sentence("{cell} needs a layer on {cube}, as in {cell}.1", cell=cell, cube=board.size)
        raise UnreadableMoveError(why)
    return board.cell_at(*place)


def _with_range(board: Grid, why: str) -> str:
    last = board.cell_count - 1
    blanks = {"board": board.size, "first": cell_name(board, 0), "last": cell_name(board, last)}
    return sentence("{why}; {board} has {first} to {last}, or 0 to {n}", why=why, n=last, **blanks)
