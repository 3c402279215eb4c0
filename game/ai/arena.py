"""Results in bulk: games between strategies, ratings fitted to them, and counts of all games."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from math import log, log10, sqrt

from game.ai.strategy import Strategy
from game.rules import Board, Player, Position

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


Matches = Mapping[tuple[int, int], Tally]
"""The first one's results, for pairs of places in a table."""


def fit_ratings(matches: Matches) -> list[float]:
    """The likeliest ratings, as Elo (Bradley-Terry, by Zermelo's iteration). Place 0 is 0."""
    odds = [1.0] * (1 + max(map(max, matches)))
    scored, meetings = [0.0] * len(odds), []
    for (one, other), played in matches.items():
        tally = played + Tally(draws=1)  # Or a clean sweep would be an infinite gap.
        scored[one] += tally.score * tally.games
        scored[other] += (1 - tally.score) * tally.games
        meetings.append((one, other, tally.games))
    for _ in range(2000):
        weight = [0.0] * len(odds)
        for one, other, games in meetings:
            share = games / (odds[one] + odds[other])
            weight[one] += share
            weight[other] += share
        odds = [points / total for points, total in zip(scored, weight, strict=True)]
    return [400 * log10(each / odds[0]) for each in odds]


def rating_margins(matches: Matches, ratings: Sequence[float]) -> list[float]:
    """Half the 95% interval of each one's distance from the mean. Draws make it err wide."""
    count = len(ratings)
    # Fisher's information. It says nothing of the mean, so 1/count is added to make it invertible.
    rows = [[1 / count] * count for _ in ratings]
    for (one, other), played in matches.items():
        expected = 1 / (1 + 10 ** ((ratings[other] - ratings[one]) / 400))
        weight = (played.games + 1) * expected * (1 - expected)
        for a, b in ((one, other), (other, one)):
            rows[a][a] += weight
            rows[a][b] -= weight
    _invert(rows)
    return [Z_95 * 400 / log(10) * sqrt(rows[n][n] - 1 / count) for n in range(count)]


def _invert(rows: list[list[float]]) -> None:
    """Invert a matrix in place, by Gauss-Jordan. A positive definite one needs no pivoting."""
    for n in range(len(rows)):
        pivot, rows[n][n] = rows[n][n], 1
        rows[n] = [value / pivot for value in rows[n]]
        for row in rows[:n] + rows[n + 1 :]:
            factor, row[n] = row[n], 0
            row[:] = [value - factor * other for value, other in zip(row, rows[n], strict=True)]


def census(board: Board) -> tuple[int, Tally]:
    """Count the legal positions, and X's results in every possible game.

    Games are counted through their shared positions. Only 3x3 is small enough for this to finish.
    """

    @cache
    def endings(position: Position) -> tuple[int, ...]:
        if position.is_over:
            return Tally.of(Player.X, [position.winner]).counts
        after = [endings(position.play(cell)) for cell in position.legal_moves()]
        return tuple(map(sum, zip(*after, strict=True)))

    games = Tally(*endings(Position(board)))
    return endings.cache_info().currsize, games
