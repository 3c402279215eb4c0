"""What a lesson is made of."""

from typing import NamedTuple

from game.coach.goals import Goal
from game.words import Phrase


class Step(NamedTuple):
    title: Phrase
    board: str
    moves: str
    """The game so far."""
    goal: Goal
    text: Phrase
    moral: Phrase
    """Said once the goal is reached."""


class Lesson(NamedTuple):
    key: str
    """Names the lesson in the player's progress, so it never changes."""
    title: Phrase
    blurb: Phrase
    steps: tuple[Step, ...]
