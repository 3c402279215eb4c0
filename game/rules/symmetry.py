"""The rearrangements of a board's cells that take lines to lines."""

from functools import cache
from itertools import permutations, product

from game.rules.board import Board, cells_of

Symmetry = tuple[int, ...]
"""For each cell, the cell that it moves to."""


@cache
def symmetries(board: Board) -> tuple[Symmetry, ...]:
    """All of the board's symmetries, the identity first: 8, 48 or 192."""
    last = board.side - 1
    # Besides turns and reflections, any reordering of the coordinates that keeps opposite ones
    # opposite preserves lines. On side 4 that turns the cube inside out.
    reorderings = [
        order
        for order in permutations(range(board.side))
        if all(order[last - index] == last - order[index] for index in order)
    ]
    places = list(product(range(board.side), repeat=board.dimensions))
    cell_at = {place: cell for cell, place in enumerate(places)}
    found = set()
    for order, flips in product(reorderings, product((False, True), repeat=board.dimensions)):
        moved = list(product(*(order[::-1] if flip else order for flip in flips)))
        for axes in permutations(range(board.dimensions)):
            found.add(tuple(cell_at[tuple(place[axis] for axis in axes)] for place in moved))
    return tuple(sorted(found))


def canonical(board: Board, first: int, second: int) -> tuple[tuple[int, int], list[Symmetry]]:
    """The least image of two bitboards, and every symmetry that gives it."""
    first_cells, second_cells = cells_of(first), cells_of(second)
    images: dict[tuple[int, int], list[Symmetry]] = {}
    for symmetry in symmetries(board):
        image = _image(symmetry, first_cells), _image(symmetry, second_cells)
        images.setdefault(image, []).append(symmetry)
    least = min(images)
    return least, images[least]


def distinct_moves(board: Board, first: int, second: int) -> list[list[int]]:
    """The empty cells, in groups that the position's own symmetries make equivalent."""
    _, to_least = canonical(board, first, second)
    groups: dict[int, list[int]] = {}
    for cell in cells_of(board.all_cells ^ (first | second)):
        groups.setdefault(min(symmetry[cell] for symmetry in to_least), []).append(cell)
    return list(groups.values())


def _image(symmetry: Symmetry, cells: list[int]) -> int:
    image = 0
    for cell in cells:
        image |= 1 << symmetry[cell]
    return image
