"""Cell names: column letter, row digit and, on a cube, a dot and the layer, as in b2.2."""

import re
import reprlib
from numbers import Integral
from string import ascii_lowercase

from game.rules.board import Board
from game.rules.errors import OutOfBoundsError, UnreadableMoveError

_NAME = re.compile(r"([a-z])([0-9]{1,9})(?:\.([0-9]{1,9}))?")
_NUMBER = re.compile(r"-?[0-9]{1,99}")
_LARGEST_QUOTED = 10**9  # Python refuses to print a number of thousands of digits.


def cell_name(board: Board, cell: int) -> str:
    layer, row, column = board.place_of(cell)
    in_plane = f"{ascii_lowercase[column]}{row + 1}"
    return f"{in_plane}.{layer + 1}" if board.is_cube else in_plane


def read_cell(board: Board, move: object) -> int:
    """The cell that `move` means: a number, or a name or number as text, in either case."""
    if isinstance(move, Integral) and not isinstance(move, bool):
        return _numbered(board, int(move))
    text = move.strip().lower() if isinstance(move, str) else ""
    if _NUMBER.fullmatch(text):
        return _numbered(board, int(text))
    if name := _NAME.fullmatch(text):
        return _named(board, name)
    raise UnreadableMoveError(f"{reprlib.repr(move)} is not a cell; {_extent(board)}")


def _numbered(board: Board, number: int) -> int:
    if not 0 <= number < board.cell_count:
        quoted = number if abs(number) < _LARGEST_QUOTED else "that number"
        raise OutOfBoundsError(f"{quoted} is off the board; {_extent(board)}")
    return number


def _named(board: Board, name: re.Match[str]) -> int:
    text, letter, row_digits, layer_digits = name[0], *name.groups()
    if not board.is_cube and layer_digits is not None:
        raise OutOfBoundsError(f"{text} names a layer, and {board.name} has none")
    place = int(layer_digits or 1) - 1, int(row_digits) - 1, ascii_lowercase.index(letter)
    if not all(0 <= coordinate < board.side for coordinate in place):
        raise OutOfBoundsError(f"{text} is off the board; {_extent(board)}")
    if board.is_cube and layer_digits is None:
        raise UnreadableMoveError(f"{text} needs a layer on {board.name}, as in {text}.1")
    return board.cell_at(*place)


def _extent(board: Board) -> str:
    last = board.cell_count - 1
    return f"{board.name} has {cell_name(board, 0)} to {cell_name(board, last)}, or 0 to {last}"
