"""The rearrangements of a board's cells that take lines to lines."""

from functools import cache, lru_cache
from itertools import permutations, product
from struct import Struct

from game.rules.board import Board
from game.rules.grid import cells_of, mask_of

Symmetry = tuple[int, ...]
"""For each cell, the cell that it moves to."""


@cache
def symmetries(board: Board) -> tuple[Symmetry, ...]:
    """Those that the board's rules allow, the identity first: of 8, 48 or 192."""
    last = board.side - 1
    # Besides rotations and reflections, any reordering of the coordinates that keeps opposite ones
    # opposite preserves lines. On side 4 that turns the cube inside out.
    reorderings = [
        order
        for order in permutations(range(board.side))
        if all(order[last - index] == last - order[index] for index in order)
    ]
    places = list(product(range(board.side), repeat=board.dimensions))
    cell_at = {place: cell for cell, place in enumerate(places)}
    reflections = [
        list(product(*(order[::-1] if flip else order for flip in flips)))
        for order, flips in product(reorderings, product((False, True), repeat=board.dimensions))
    ]
    found = {
        tuple(cell_at[tuple(place[axis] for axis in axes)] for place in reflected)
        for reflected, axes in product(reflections, permutations(range(board.dimensions)))
    }
    return tuple(sorted(each for each in found if board.allows(each)))


def canonical(board: Board, first: int, second: int) -> tuple[tuple[int, int], list[Symmetry]]:
    """The least image of two bitboards, and every symmetry that gives it."""
    least_first, candidates = _least_image(board, first)
    cells = cells_of(second)
    seconds = [mask_of(map(mapping.__getitem__, cells)) for mapping in candidates]
    least_second = min(seconds)
    pairs = zip(candidates, seconds, strict=True)
    return (least_first, least_second), [each for each, image in pairs if image == least_second]


def distinct_moves(board: Board, first: int, second: int) -> list[list[int]]:
    """The playable cells, in groups that the position's own symmetries make equivalent."""
    _, to_least = canonical(board, first, second)
    groups: dict[int, list[int]] = {}
    for cell in cells_of(board.playable(board.all_cells ^ (first | second))):
        groups.setdefault(min(symmetry[cell] for symmetry in to_least), []).append(cell)
    return list(groups.values())


@lru_cache(maxsize=1024)  # The same marks come back after each of the opponent's replies.
def _least_image(board: Board, marks: int) -> tuple[int, list[Symmetry]]:
    layout, images_of_cell = _packed_images(board)
    packed = sum(images_of_cell[cell] for cell in cells_of(marks))
    images = layout.unpack(packed.to_bytes(layout.size, "little"))
    least = min(images)
    pairs = zip(symmetries(board), images, strict=True)
    return least, [mapping for mapping, image in pairs if image == least]


@cache
def _packed_images(board: Board) -> tuple[Struct, list[int]]:
    """For each cell, its image under every symmetry: bitboards laid end to end in one number."""
    group = symmetries(board)
    layout = Struct(f"<{len(group)}Q")
    return layout, [
        int.from_bytes(layout.pack(*(1 << mapping[cell] for mapping in group)), "little")
        for cell in range(board.cell_count)
    ]
