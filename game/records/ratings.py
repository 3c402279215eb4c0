"""Ratings: Glicko-2, the levels' measured ratings, and Rival's strength."""

import json
from bisect import bisect
from collections.abc import Collection, Sequence
from functools import cache
from math import exp, log, pi, sqrt
from pathlib import Path
from typing import NamedTuple

from game.ai.learning.strategies import LEVEL_NAMES, TOP_STRENGTH
from game.records.game import Game
from game.rules import VARIANTS, Board
from game.seats import RIVAL
from game.words import PhraseInContext, sentence

_SCALE = 173.7178
_TAU = 0.5
"""How freely the volatility may change."""
_TOLERANCE = 1e-6
_MOST_VOLATILITY = 0.1
"""A long run of upsets would otherwise raise it without end, and the rating with it."""


class Rating(NamedTuple):
    """A Glicko-2 rating, updated as in Mark Glickman's "Example of the Glicko-2 system"."""

    value: float
    deviation: float = 350
    """How uncertain the value is. The default is a newcomer's."""
    volatility: float = 0.06

    def after(self, games: Sequence[tuple["Rating", float]]) -> "Rating":
        """After a rating period of at least one game. Each is an opponent and a score."""
        information = surprise = 0.0
        for opponent, score in games:
            weight = 1 / sqrt(1 + 3 * (opponent.deviation / _SCALE / pi) ** 2)
            lead = weight * (self.value - opponent.value) / _SCALE
            expected = 1 / (1 + exp(-lead))
            information += weight**2 * expected / (1 + exp(lead))
            surprise += weight * (score - expected)
        variance = (self.deviation / _SCALE) ** 2
        volatility = self._new_volatility(variance + 1 / information, surprise / information)
        volatility = min(volatility, _MOST_VOLATILITY)
        variance = 1 / (1 / (variance + volatility**2) + information)
        value = self.value + _SCALE * variance * surprise
        # A long run of foregone results must not leave it less sure than a newcomer's.
        deviation = min(_SCALE * sqrt(variance), Rating(0).deviation)
        return Rating(max(value, _LEAST_RATING), deviation, volatility)

    def _new_volatility(self, variance: float, improvement: float) -> float:
        """The paper's step 5, which finds the root of `f` by the Illinois method."""
        start, excess = log(self.volatility**2), improvement**2 - variance

        def f(x: float) -> float:
            return exp(x) * (excess - exp(x)) / 2 / (variance + exp(x)) ** 2 - (x - start) / _TAU**2

        a, b = start, log(excess) if excess > 0 else start - _TAU
        while excess <= 0 and f(b) < 0:
            b -= _TAU
        f_a, f_b = f(a), f(b)
        while abs(b - a) > _TOLERANCE:
            c = a + (a - b) * f_a / (f_b - f_a)
            f_c = f(c)
            a, f_a = (b, f_b) if f_c * f_b <= 0 else (a, f_a / 2)
            b, f_b = c, f_c
        return exp(a / 2)


TABLE = Path(__file__).with_name("levels.json")
"""For each board, the rising ratings from strength 0 up. `tools/rate_levels.py` writes it."""
STEP = 0.5
"""The strength between one entry and the next."""
_TITLES = {
    "random": PhraseInContext("level", "Random"),
    "beginner": PhraseInContext("level", "Beginner"),
    "easy": PhraseInContext("level", "Easy"),
    "medium": PhraseInContext("level", "Medium"),
    "hard": PhraseInContext("level", "Hard"),
    "perfect": PhraseInContext("level", "Perfect"),
    "master": PhraseInContext("level", "Master"),
}


def level_title(level: str, board: Board) -> str:
    """The top level is called Perfect only where every move of it is proved best."""
    level = "master" if level == "perfect" and not board.is_solved else level
    return str(_TITLES.get(level, level.capitalize()))


def level_rating(board: str, level: str) -> float:
    return rating_at(board, LEVEL_NAMES.index(level))


def rating_at(board: str, strength: float) -> float:
    ratings = _ratings(board)
    place = min(strength / STEP, len(ratings) - 1)
    below = min(int(place), len(ratings) - 2)
    return ratings[below] + (place - below) * (ratings[below + 1] - ratings[below])


def strength_at(board: str, rating: float) -> float:
    """The strength that has this rating, or else the nearest one."""
    ratings = _ratings(board)
    rating = min(max(rating, ratings[0]), ratings[-1])
    below = min(bisect(ratings, rating), len(ratings) - 1) - 1
    return STEP * (below + (rating - ratings[below]) / (ratings[below + 1] - ratings[below]))


def _ratings(board: str) -> list[int]:
    """An unmeasured board borrows the classic ratings of its size, or else those of 3x3."""
    return _table().get(board) or _table().get(VARIANTS[board].size) or _table()["3x3"]


@cache
def _table() -> dict[str, list[int]]:
    return dict(json.loads(TABLE.read_bytes()))


_LEAST_RATING = 100
_OPPONENTS_DEVIATION = 50
"""The levels never change, but their ratings were measured, and not against people."""


class RatedGame(NamedTuple):
    """A game against a level or Rival, with the rating that it led to."""

    game: Game
    after: Rating
    change: int

    @classmethod
    def of(cls, game: Game, earlier: Sequence["RatedGame"]) -> "RatedGame":
        """`earlier` are the player's on that board. Each game is one rating period."""
        board, ai = game.board.name, game.pairing.ai
        before = earlier[-1].after if earlier else Rating(level_rating(board, "beginner"))
        strength = ai.strength if ai.kind == RIVAL else LEVEL_NAMES.index(ai.kind)
        opponent = Rating(rating_at(board, strength), _OPPONENTS_DEVIATION)
        after = before.after([(opponent, game.score)])
        return cls(game, after, round(after.value) - round(before.value))

    @property
    def rating(self) -> int:
        return round(self.after.value)


_FIRST_STEP = 0.6
_SHRINKING = 0.9
_LEAST_STEP = 0.12
"""Steps start long, to find the player, and stay long enough to follow one who improves."""


def rival_strength(results: Collection[Game]) -> float:
    """A step up for each win of the player's, and down for each loss. Practice counts too.

    `results` are one player's, on one board.
    """
    met = [game for game in results if game.pairing.ai.kind == RIVAL]
    if not met:
        rated: list[RatedGame] = []
        for game in results:
            rated += [] if game.helped else [RatedGame.of(game, rated)]
        if not rated:
            return float(LEVEL_NAMES.index("beginner"))
        return strength_at(rated[-1].game.board.name, rated[-1].rating)
    strength, step = met[0].pairing.ai.strength, _FIRST_STEP
    for game in met:
        strength = min(max(strength + step * (2 * game.score - 1), 0.0), float(TOP_STRENGTH))
        step = max(step * _SHRINKING, _LEAST_STEP)
    return strength


def after_game(rated: Sequence[RatedGame], game_id: str) -> str:
    """The new rating and its change, if the game was rated."""
    game = next((each for each in reversed(rated) if each.game.id == game_id), None)
    if not game:
        return ""
    rating, change = game.rating, game.change
    if game is rated[0]:
        return sentence("Your first rating is {rating}.", rating=rating)
    if change > 0:
        return sentence("Your rating is {rating}, up {change}.", rating=rating, change=change)
    if change < 0:
        return sentence("Your rating is {rating}, down {change}.", rating=rating, change=-change)
    return sentence("Your rating stays at {rating}.", rating=rating)
