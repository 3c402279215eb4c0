"""The measured rating of every strength of opponent. `tools/rate_levels.py` writes the table."""

import json
from bisect import bisect
from functools import cache
from pathlib import Path

from game.players.strategies import LEVEL_NAMES
from game.rules.board import VARIANTS, Board
from game.words import PhraseInContext

TABLE = Path(__file__).with_name("levels.json")
"""For each board, the ratings from strength 0 upwards. They rise strictly."""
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
    level = "master" if level == "perfect" and not is_solved(board) else level
    return str(_TITLES.get(level, level.capitalize()))


def is_solved(board: Board) -> bool:
    return board.engine == "exact"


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
    """Rules whose levels have not been measured borrow the classic ratings of their size."""
    return _table().get(board) or _table()[VARIANTS[board].size]


@cache
def _table() -> dict[str, list[int]]:
    return dict(json.loads(TABLE.read_bytes()))
