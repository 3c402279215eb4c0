"""What the marks on each line and in each plane of 4x4x4 are worth."""

from itertools import combinations

from game.rules import mask_of
from game.variants.qubic.forcing import BOARD

# By the marks of the player who has just moved (row) and the opponent's (column).
LINE_WORTHS = [[-6, -36, -135, 0, 0], [23, 0, 0, 0, 0], [125, 0, 0, 0, 0], [0] * 5, [0] * 5]
PLANE_WORTHS = [
    [12, -45, -129, -229, -229],
    [62, 2, -49, -105, -166],
    [121, 46, 1, -47, -62],
    [267, 117, 68, 10, -31],
    [439, 206, 65, 16, -1],
]


def planes() -> tuple[int, ...]:
    """The bitboards of the 12 flat planes and the 6 that cut the cube diagonally."""
    places = list(enumerate(map(BOARD.place_of, range(BOARD.cell_count))))
    last = BOARD.side - 1
    flat = [
        mask_of(cell for cell, place in places if place[axis] == level)
        for axis in range(BOARD.dimensions)
        for level in range(BOARD.side)
    ]
    diagonal = [
        mask_of(cell for cell, place in places if place[one] == abs(start - place[other]))
        for one, other in combinations(range(BOARD.dimensions), 2)
        for start in (0, last)
    ]
    return (*flat, *diagonal)


REGIONS = [*BOARD.line_masks, *planes()]
