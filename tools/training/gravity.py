"""Gravity's self-play."""

from collections.abc import Iterator
from random import Random

from game.ai import pick
from game.ai.network import Weights
from game.variants.gravity.search import WON, Search
from game.variants.gravity.tactics import Lines, in_order, safe_cells
from tools.training.samples import Turn

GAMES = 130_000
_NODES = 1000
_LONGEST_OPENING = 7
_RANDOM_SHARE, _RANDOM_UNTIL = 0.04, 30


def self_play(weights: Weights, rng: Random) -> Iterator[list[Turn]]:
    """Games without end. Each stops once its result is proven."""
    search, lines = Search(weights, _NODES), Lines()
    while True:
        yield list(_turns(search, lines, rng))


def _turns(search: Search, lines: Lines, rng: Random) -> Iterator[Turn]:
    opening = 1 + int(rng.random() * _LONGEST_OPENING)
    mine = theirs = 0
    for marks in range(64):
        filled = mine | theirs
        threats, dangers = lines.threats(mine) & ~filled, lines.threats(theirs) & ~filled
        if not (cells := in_order(safe_cells(filled, dangers))):
            yield Turn(None, -WON)
            return
        cell, score = search.best_move(mine, theirs, cells)
        by_chance = marks < opening or (marks < _RANDOM_UNTIL and rng.random() < _RANDOM_SHARE)
        yield Turn((mine, theirs, threats, dangers) if cells[1:] else None, score, by_chance)
        if abs(score) >= WON:
            return
        mine, theirs = theirs, mine | 1 << (pick(rng, cells) if by_chance else cell)
