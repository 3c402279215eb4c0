"""What both learners use."""

from collections.abc import Callable, Mapping

from game.rules import Player, Position
from game.words import sentence

Watcher = Callable[[Position, int, Mapping[int, float]], None]
"""A callback for each practice move before it is made, with the learner's ratings, if any."""

_LARGEST_STORED = 2**53


def side_due(games: int) -> Player:
    """The side that a learner practises after so many games, so that it takes each in turn."""
    return Player.O if games % 2 else Player.X


def stored_number(value: object, signed: bool = False) -> int:
    """A whole number from a file, small enough to calculate with."""
    if type(value) is not int or abs(value) > _LARGEST_STORED or (value < 0 and not signed):
        raise ValueError(sentence("a number in it is impossible"))
    return value
