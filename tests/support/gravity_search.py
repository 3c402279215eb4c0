"""Gravity by brute force on bitboards, which asks nothing of the game's rules or engine."""

from functools import cache
from itertools import product
from random import Random

from game.rules import VARIANTS, Position

_STEPS = [step for step in product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]
_RUNS = [
    [[at + n * by for at, by in zip(start, step, strict=True)] for n in range(4)]
    for start, step in product(product(range(4), repeat=3), _STEPS)
]
_LINES = [
    sum(1 << 16 * layer + 4 * row + column for layer, row, column in run)
    for run in _RUNS
    if all(0 <= at < 4 for at in run[-1])
]


def landings(taken):
    pegs = (
        (cell for cell in range(peg + 48, -1, -16) if not taken >> cell & 1) for peg in range(16)
    )
    return sorted(cell for peg in pegs if (cell := next(peg, None)) is not None)


@cache
def gaps(marks):
    """The cells that would complete a line."""
    missing = (line & ~marks for line in _LINES)
    return frozenset(gap.bit_length() - 1 for gap in missing if gap.bit_count() == 1)


def _open(cells, taken):
    return [c for c in cells if not taken >> c & 1 and (c >= 48 or taken >> c + 16 & 1)]


@cache
def wins(mine, theirs, moves):
    """Whether the mover wins within `moves` against every defence."""
    taken = mine | theirs
    if _open(gaps(mine), taken):
        return True
    tries = _open(gaps(theirs), taken) or landings(taken) if moves > 1 else ()
    return any(move_wins(mine, theirs, cell, moves) for cell in tries)


def move_wins(mine, theirs, cell, moves):
    if cell in gaps(mine):
        return True
    mine |= 1 << cell
    taken = mine | theirs
    if moves == 1 or _open(gaps(theirs), taken):
        return False
    replies = _open(gaps(mine), taken) or landings(taken)
    return bool(replies) and all(wins(mine, theirs | 1 << reply, moves - 1) for reply in replies)


@cache
def quiet_position(marks, seed):
    """Random play in which nobody lets the other complete a line."""
    rng, mine, theirs = Random(seed), 0, 0
    while (mine | theirs).bit_count() < marks:
        cells = sorted(landings(mine | theirs), key=lambda _: rng.random())
        tries = ((theirs, mine | 1 << cell) for cell in cells)
        mine, theirs = next((after for after in tries if not wins(*after, 1)), (0, 0))
    return Position(VARIANTS["4x4x4-gravity"], *((theirs, mine) if marks % 2 else (mine, theirs)))
