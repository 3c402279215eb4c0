"""The lines of 4x4x4 as tables for the compiled searches, and the threats that lie on them."""

from game.ai import bits
from game.rules import BOARDS, mask_of

_BOARD = BOARDS["4x4x4"]


def _numbers_through(cell: int) -> list[int]:
    numbers = list(map(_BOARD.line_masks.index, _BOARD.masks_through[cell]))
    return numbers + bits.zeros(7 - len(numbers))


def _is_rich(cell: int) -> bool:
    return len(_BOARD.masks_through[cell]) == 7


MASKS = list(_BOARD.line_masks)
DEGREES = list(map(len, _BOARD.masks_through))
"""How many lines pass through each cell."""
THROUGH = list(map(_numbers_through, range(64)))
RICH_CELLS = mask_of(filter(_is_rich, range(64)))
"""The corners and the core."""


def gaps(mine: int, theirs: int) -> int:
    """The empty cells that complete a line for `mine`."""
    cells = 0
    for line in range(76):
        missing = MASKS[line] & ~mine
        if not missing & (theirs | missing - 1):
            cells |= missing
    return cells


def gaps_through(cell: int, mine: int, theirs: int) -> int:
    """The `gaps` on the lines through one cell."""
    cells = 0
    for index in range(DEGREES[cell]):
        missing = MASKS[THROUGH[cell][index]] & ~mine
        if not missing & (theirs | missing - 1):
            cells |= missing
    return cells


def threat_cells(mine: int, theirs: int) -> int:
    """The empty cells that make a threat for `mine`."""
    cells = 0
    for line in range(76):
        missing = MASKS[line] & ~mine
        if not missing & theirs and bits.count(missing) == 2:
            cells |= missing
    return cells


def richest(cells: int) -> int:
    """Of cells on the most lines, the lowest."""
    return bits.lowest(cells & RICH_CELLS or cells)
