"""Self-play for the classic game on 4x4x4."""

from collections.abc import Iterator
from random import Random

from game.ai import pick
from game.ai.network import Weights
from game.rules import cells_of
from game.variants.qubic.forcing import BOARD
from game.variants.qubic.lines import gaps
from game.variants.qubic.search import LOST, WON, QuietSearch, Scout
from tools.training.samples import Turn

GAMES = 160_000
_DEPTH = 2
_RUN_NODES = 3000
_LONGEST_OPENING = 12
_RANDOM_IN_OPENING, _RANDOM_LATER = 0.5, 0.05  # With no random moves, X wins nearly every game.
_RICH_SHARE = 0.5
_DRAWS = 6


def self_play(weights: Weights, rng: Random) -> Iterator[list[Turn]]:
    """Games without end. Each stops once its result is proven."""
    scout = Scout(1 << 60, weights)
    search = QuietSearch(scout)
    while True:
        yield list(_turns(scout, search, rng))


def _turns(scout: Scout, search: QuietSearch, rng: Random) -> Iterator[Turn]:
    opening = 1 + int(rng.random() * _LONGEST_OPENING)
    mine = theirs = 0
    for marks in range(BOARD.cell_count):
        if scout.wins(mine, theirs, _RUN_NODES):
            yield Turn(None, WON)
            return
        cell, score = search.best_move(mine, theirs, _DEPTH)
        by_chance = rng.random() < (_RANDOM_IN_OPENING if marks < opening else _RANDOM_LATER)
        yield Turn((mine, theirs, 0, 0), score, by_chance)
        if score == LOST or (score == WON and not by_chance):
            return
        if by_chance:
            cell = next(_random_safe_cells(scout, mine, theirs, rng), cell)
        mine, theirs = theirs, mine | 1 << cell
    yield Turn(None, 0)


def _random_safe_cells(scout: Scout, mine: int, theirs: int, rng: Random) -> Iterator[int]:
    """Those of a few draws that allow no forcing win. Cells on seven lines are the likeliest."""
    cells = cells_of(gaps(theirs, mine) or BOARD.all_cells ^ mine ^ theirs)
    rich = [cell for cell in cells if len(BOARD.masks_through[cell]) == 7]
    for _ in range(_DRAWS):
        cell = pick(rng, rich if rich and rng.random() < _RICH_SHARE else cells)
        if not scout.wins(theirs, mine | 1 << cell, _RUN_NODES):
            yield cell
