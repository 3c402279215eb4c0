"""What a game of self-play records, and the targets that the network learns from it."""

from collections.abc import Iterator
from math import exp
from typing import NamedTuple

from game.ai.network import SCORE_SCALE

_TRUST_IN_LATER_PLAY = 0.85  # The lambda of temporal-difference learning.

Inputs = tuple[int, int, int, int]
"""The arguments of `Network.evaluate`."""


class Turn(NamedTuple):
    inputs: Inputs | None
    """None if the search would never ask the network here, as when there is a block to make."""
    score: int
    """The search's, for the mover."""
    by_chance: bool = False
    """Whether the move was random, so that what followed says nothing of this position."""


def samples_of(turns: list[Turn]) -> Iterator[tuple[Inputs, float]]:
    """Positions, each with the mover's expected result: a blend of the scores from there on."""
    target = None
    for inputs, score, by_chance in reversed(turns):
        own = 1 / (1 + exp(-score / SCORE_SCALE))
        later = own if target is None or by_chance else 1 - target
        target = own + _TRUST_IN_LATER_PLAY * (later - own)
        if inputs:
            yield inputs, target
