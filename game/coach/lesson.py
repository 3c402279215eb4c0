"""What a lesson is made of."""

from typing import NamedTuple

from game.coach.goals import Goal


class Step(NamedTuple):
    title: str
    board: str
    moves: str
    """The game so far."""
    goal: Goal
    text: str
    moral: str
    """Said once the goal is reached."""


class Lesson(NamedTuple):
    key: str
    """Names the lesson in the player's progress, so it never changes."""
    title: str
    blurb: str
    steps: tuple[Step, ...]
