"""The geometry of a square or a cube: its cells and lines, their bitboards, and their names.

A cell's name is its column's letter, its row and, on a cube, a dot and its layer, as in b2.2.
"""

import re
import reprlib
from collections.abc import Iterable
from enum import Enum
from functools import cached_property
from itertools import product
from numbers import Integral
from string import ascii_lowercase
from typing import NamedTuple

from game.rules.errors import OutOfBoundsError, UnreadableMoveError
from game.words import in_context, sentence

Line = tuple[int, ...]


class Place(NamedTuple):
    """Where a cell is, counted from 0. Layer 0 is the top plane."""

    layer: int
    row: int
    column: int


def mask_of(cells: Iterable[int]) -> int:
    """The bitboard of distinct `cells`: bit n stands for cell n."""
    return sum(1 << cell for cell in cells)


def cells_of(mask: int) -> list[int]:
    """The cells of a bitboard, in rising order."""
    cells = []
    while mask:
        lowest = mask & -mask
        cells.append(lowest.bit_length() - 1)
        mask ^= lowest
    return cells


class Grid:
    """The cells and lines of a square or a cube. Cells are numbered row by row from the top."""

    has_floor = False
    """Whether marks pile up, so that a player counts layers as heights, from the bottom."""

    def __init__(self, side: int, dimensions: int) -> None:
        self.side = side
        self.dimensions = dimensions
        self.size = "x".join([str(side)] * dimensions)
        self.is_cube = dimensions == 3
        self.layers = side if self.is_cube else 1
        self.cell_count = self.layers * side * side
        self.all_cells = (1 << self.cell_count) - 1

    def cell_at(self, layer: int, row: int, column: int) -> int:
        return (layer * self.side + row) * self.side + column

    def place_of(self, cell: int) -> Place:
        return Place(cell // self.side**2, cell // self.side % self.side, cell % self.side)

    def peg_of(self, cell: int) -> range:
        """The cells straight above and below `cell`, and itself, from the top down."""
        return range(cell % self.side**2, self.cell_count, self.side**2)

    def lines_in(self, marks: int) -> tuple[Line, ...]:
        """The lines that `marks` complete."""
        lines = zip(self.lines, self.line_masks, strict=True)
        return tuple(line for line, mask in lines if marks & mask == mask)

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        """Every winning line, as its cells in rising order."""
        rising = tuple(range(self.side))
        # Along a line each coordinate rises, falls or stays put.
        courses = [rising, rising[::-1], *((fixed,) * self.side for fixed in rising)]
        layer_courses = courses if self.is_cube else [(0,) * self.side]
        runs = {
            frozenset(map(self.cell_at, layers, rows, columns))
            for layers, rows, columns in product(layer_courses, courses, courses)
        }
        return tuple(sorted(tuple(sorted(run)) for run in runs if len(run) == self.side))

    @cached_property
    def line_masks(self) -> tuple[int, ...]:
        """The bitboard of each line, in the order of `lines`."""
        return tuple(map(mask_of, self.lines))

    @cached_property
    def masks_through(self) -> tuple[tuple[int, ...], ...]:
        """For each cell, the bitboards of the lines through it."""
        return tuple(
            tuple(mask for mask in self.line_masks if mask >> cell & 1)
            for cell in range(self.cell_count)
        )

    def layer_number(self, layer: int) -> int:
        """What a player calls a layer. A cell's name always counts from the top."""
        return self.layers - layer if self.has_floor else layer + 1

    def layer_name(self, layer: int) -> str:
        number = self.layer_number(layer)
        if self.has_floor:
            return sentence("Height {number}", number=number)
        return sentence("Layer {number}", number=number)


class LineKind(Enum):
    """A kind of line, as a player sees it.

    Each value says whether the layer changes along the line, and how many of row and column do.
    """

    STRAIGHT = (False, 1)
    FLAT_DIAGONAL = (False, 2)
    VERTICAL = (True, 0)
    DIAGONAL_ACROSS_LAYERS = (True, 1)
    SPACE_DIAGONAL = (True, 2)


def kind_of(board: Grid, line: Line) -> LineKind:
    start, end = board.place_of(line[0]), board.place_of(line[-1])
    return LineKind(
        (start.layer != end.layer, (start.row != end.row) + (start.column != end.column))
    )


def describe_win(board: Grid, line: Line, player: str) -> str:
    """The sentence that says on which line a game was won."""
    layer, layers = board.layer_number(board.place_of(line[0]).layer), _layer_count(board)
    return (
        sentence("{player} wins on a row.", player=player),
        sentence("{player} wins on a column.", player=player),
        sentence("{player} wins on a diagonal.", player=player),
        sentence("{player} wins on a row in layer {layer}.", player=player, layer=layer),
        sentence("{player} wins on a column in layer {layer}.", player=player, layer=layer),
        sentence("{player} wins on a diagonal in layer {layer}.", player=player, layer=layer),
        sentence("{player} wins on a vertical through all {n} layers.", player=player, n=layers),
        sentence("{player} wins on a diagonal through all {n} layers.", player=player, n=layers),
        sentence("{player} wins on a diagonal from corner to corner of the cube.", player=player),
        sentence("{player} wins on a row at height {layer}.", player=player, layer=layer),
        sentence("{player} wins on a column at height {layer}.", player=player, layer=layer),
        sentence("{player} wins on a diagonal at height {layer}.", player=player, layer=layer),
    )[_wording(board, line)]


def line_caption(board: Grid, line: Line) -> str:
    """Where a winning line runs, to stand under the winner's name."""
    layer, layers = board.layer_number(board.place_of(line[0]).layer), _layer_count(board)
    return (
        sentence("Right across the board"),
        sentence("From top to bottom"),
        sentence("From corner to corner"),
        sentence("Along a row of layer {layer}", layer=layer),
        sentence("Along a column of layer {layer}", layer=layer),
        sentence("Diagonally across layer {layer}", layer=layer),
        sentence("Straight through all {n} layers", n=layers),
        sentence("Through all {n} layers", n=layers),
        sentence("Corner to corner, through all {n} layers", n=layers),
        sentence("Along a row at height {layer}", layer=layer),
        sentence("Along a column at height {layer}", layer=layer),
        sentence("Diagonally at height {layer}", layer=layer),
    )[_wording(board, line)]


def line_name(board: Grid, line: Line) -> str:
    """A line's name, for the blank in "... completes {line}", as `cell_name` is a cell's.

    Use it only as a direct object, so that one form of it suits every sentence in any language.
    """
    layer, layers = board.layer_number(board.place_of(line[0]).layer), _layer_count(board)
    return (
        in_context("direct object", "a row"),
        in_context("direct object", "a column"),
        in_context("direct object", "a diagonal"),
        in_context("direct object", "a row in layer {layer}", layer=layer),
        in_context("direct object", "a column in layer {layer}", layer=layer),
        in_context("direct object", "a diagonal in layer {layer}", layer=layer),
        in_context("direct object", "a vertical through all {n} layers", n=layers),
        in_context("direct object", "a diagonal through all {n} layers", n=layers),
        in_context("direct object", "a diagonal from corner to corner of the cube"),
        in_context("direct object", "a row at height {layer}", layer=layer),
        in_context("direct object", "a column at height {layer}", layer=layer),
        in_context("direct object", "a diagonal at height {layer}", layer=layer),
    )[_wording(board, line)]


def _wording(board: Grid, line: Line) -> int:
    """The line's place in the lists above."""
    across_layers, slant = kind_of(board, line).value
    if across_layers:
        return 6 + int(slant)
    is_column = board.place_of(line[0]).row != board.place_of(line[-1]).row
    return (9 if board.has_floor else 3 * board.is_cube) + (2 if slant == 2 else is_column)


def _layer_count(board: Grid) -> str:
    return {3: in_context("all {n} layers", "three"), 4: in_context("all {n} layers", "four")}.get(
        board.layers, str(board.layers)
    )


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
