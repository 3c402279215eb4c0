"""Sets of lines, for the searches that are not compiled."""

from functools import lru_cache
from typing import NamedTuple

from game.ai import Run
from game.rules import mask_of
from game.variants.qubic.forcing import BOARD

_MASKS = BOARD.line_masks

LINES_THROUGH = [
    mask_of(number for number, line in enumerate(BOARD.lines) if cell in line)
    for cell in range(BOARD.cell_count)
]


class LinesHeld(NamedTuple):
    """The lines on which a player has at least so many marks."""

    one: int
    two: int
    three: int


@lru_cache(maxsize=256)
def lines_held(marks: int) -> LinesHeld:
    one = two = three = 0
    while marks:
        cell = marks.bit_length() - 1
        marks ^= 1 << cell
        lines = LINES_THROUGH[cell]
        three |= two & lines
        two |= one & lines
        one |= lines
    return LinesHeld(one, two, three)


def cells_on(lines: int) -> int:
    """The bitboard of every cell on these lines."""
    cells = 0
    while lines:
        number = lines.bit_length() - 1
        lines ^= 1 << number
        cells |= _MASKS[number]
    return cells


def replay_run(attacker: int, defender: int, run: Run) -> bool:
    """Whether a run from another position is, cell for cell, a forcing win in this one too."""
    if (attacker | defender) & mask_of(run):
        return False
    mine, theirs = lines_held(attacker), lines_held(defender)
    touched, paired, blocked, guarded = mine.one, mine.two, theirs.one, theirs.two
    wins = cells_on(mine.three & ~blocked)
    due = theirs.three & ~touched
    for cell, block in zip(run[::2], run[1::2], strict=False):
        lines = LINES_THROUGH[cell]
        wins |= cells_on(paired & lines & ~blocked)
        if due & ~lines or not wins >> block & 1:
            return False
        paired |= touched & lines
        touched |= lines
        lines = LINES_THROUGH[block]
        due = guarded & lines & ~touched
        guarded |= blocked & lines
        blocked |= lines
    return bool(wins >> run[-1] & 1)


def cells_against(run: Run, attacker: int, defender: int) -> int:
    """Where one more mark of the defender's could spoil `run`. Anywhere else it still wins.

    That is on the run, or on a line where the mark makes a threat with the help of the blocks.
    """
    theirs = lines_held(defender)
    touched, blocked, guarded = lines_held(attacker).one, theirs.one, theirs.two
    dangers = guarded & ~touched
    # The last block is of a fork, and a threat made with it comes too late.
    for cell, block in zip(run[:-3:2], run[1::2], strict=False):
        touched |= LINES_THROUGH[cell]
        dangers |= blocked & LINES_THROUGH[block] & ~touched
        blocked |= LINES_THROUGH[block]
    return mask_of(run) | cells_on(dangers)
