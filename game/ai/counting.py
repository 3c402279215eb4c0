"""Counts of positions and games. Games are counted through the positions that they share."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from game.rules.board import Board
from game.rules.position import Player, Position


class Census(NamedTuple):
    positions: int
    games_won_by: Counter[Player | None]
    """Drawn games are under None."""


def sequences_by_length(board: Board) -> Iterator[Counter[Position]]:
    """After 0, 1, 2... moves: every position, and how many orders of moves lead to it."""
    reached = Counter([Position(board)])
    while reached:
        yield reached
        earlier, reached = reached, Counter()
        for position, ways in earlier.items():
            for cell in position.legal_moves():
                reached[position.play(cell)] += ways


def census(board: Board) -> Census:
    """Every legal position and every game. Only 3x3 is small enough for this to finish."""
    positions = 0
    games: Counter[Player | None] = Counter()
    for reached in sequences_by_length(board):
        positions += len(reached)
        for position, ways in reached.items():
            if position.is_over:
                games[position.winner] += ways
    return Census(positions, games)
