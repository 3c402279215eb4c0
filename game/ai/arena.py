"""Games between two strategies, and what their results show."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

from game.ai.strategy import Strategy
from game.rules.board import Board
from game.rules.position import Player, Position

Z_95 = 1.96


@dataclass(frozen=True)
class Tally:
    """One player's results."""

    wins: int = 0
    draws: int = 0
    losses: int = 0

    @classmethod
    def of(cls, player: Player, winners: Iterable[Player | None]) -> "Tally":
        counts = Counter(winners)
        return cls(counts[player], counts[None], counts[player.opponent])

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.wins + other.wins, self.draws + other.draws, self.losses + other.losses)

    @property
    def counts(self) -> tuple[int, int, int]:
        return self.wins, self.draws, self.losses

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses

    @property
    def score(self) -> float:
        """From 0 to 1. A draw is half a win."""
        return (self.wins + self.draws / 2) / self.games

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the score. Draws make it err on the wide side."""
        score, weight = self.score, Z_95**2 / self.games
        middle = (score + weight / 2) / (1 + weight)
        reach = sqrt(weight * (score * (1 - score) + weight / 4)) / (1 + weight)
        # Rounding can leave a score of exactly 0 or 1 just outside.
        return 0.0 if score == 0 else middle - reach, 1.0 if score == 1 else middle + reach


def play_game(board: Board, x: Strategy, o: Strategy) -> Position:
    """The final position of one game."""
    position = Position(board)
    while not position.is_over:
        mover = x if position.to_move is Player.X else o
        position = position.play(mover.choose_move(position))
    return position


def play_games(board: Board, x: Strategy, o: Strategy, games: int) -> Tally:
    """X's results when `x` always moves first."""
    return Tally.of(Player.X, (play_game(board, x, o).winner for _ in range(games)))


def play_match(board: Board, player: Strategy, rival: Strategy, games: int) -> Tally:
    """The results of `player`, who moves first in the first game and then in every other one."""
    tally = Tally()
    for number in range(games):
        side, seats = (Player.O, (rival, player)) if number % 2 else (Player.X, (player, rival))
        tally += Tally.of(side, [play_game(board, *seats).winner])
    return tally
