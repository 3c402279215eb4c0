"""The geometry of a square or a cube: its cells, its lines, and bitboards of them."""

from collections.abc import Iterable
from functools import cached_property
from itertools import product
from typing import NamedTuple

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
