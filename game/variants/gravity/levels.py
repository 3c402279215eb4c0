"""Beginner, Easy, Medium and Hard under Gravity.

A level reasons soundly, but only about the lines that it has noticed this turn, and only so far
ahead. It may also forget that its bead lets the opponent play on top of it.
"""

from functools import partial
from random import Random

from game.ai import NOVICE_OVERLOOKS, Level, pick
from game.rules import LineKind, Position, kind_of
from game.variants.gravity.tactics import BOARD
from game.variants.gravity.wins import WinSearch

# Beads stacked on one peg are the easiest line of all to see.
_OVERLOOKS = NOVICE_OVERLOOKS | {LineKind.VERTICAL: 0.02}
_NOVICE_MISSES = {
    mask: _OVERLOOKS[kind_of(BOARD, line)]
    for line, mask in zip(BOARD.lines, BOARD.line_masks, strict=True)
}


# Foresight counts the winner's moves, so a fork is 2. Noise is added to the appeal.
_level = partial(Level, builds=(6, 10, 12), spoils=(6, 16))
LEVELS = {
    "beginner": _level(lapses=0.50, overlooks=1.00, guards=0.20, foresight=1, noise=90),
    "easy": _level(lapses=0.05, overlooks=0.90, guards=0.60, foresight=1, noise=50),
    "medium": _level(lapses=0.00, overlooks=0.25, guards=0.90, foresight=2, noise=35),
    "hard": _level(lapses=0.00, overlooks=0.02, guards=1.00, foresight=3, noise=16),
}


def overlooked(level: Level, rng: Random) -> set[int]:
    return {line for line, miss in _NOVICE_MISSES.items() if rng.random() < level.miss_chance(miss)}


def choose_move(position: Position, level_name: str, rng: Random) -> int:
    level = LEVELS[level_name]
    unseen = overlooked(level, rng)
    wins = WinSearch(unseen=unseen)
    if length := wins.length(position, level.foresight):
        return pick(rng, wins.winning_moves(position, length))
    if rng.random() < level.guards:
        cells = wins.longest_defences(position, level.foresight)
    else:
        cells = wins.plain_moves(position)
    x, o = position.x, position.o
    building = [
        line
        for line in BOARD.line_masks
        if line not in unseen and not (line & x and line & o) and (line & (x | o)).bit_count() < 3
    ]
    appeal = dict.fromkeys(position.legal_moves(), 0.0)
    level.add_appeal(appeal, position, building)
    return max(cells, key=lambda cell: appeal[cell] + level.noise * rng.random())
