"""Puzzles and lessons."""

from game.ui.scenes.training.exercise import ExerciseScene, progress_of
from game.ui.scenes.training.lessons import LessonScene, open_lesson
from game.ui.scenes.training.mistakes import MistakesScene
from game.ui.scenes.training.puzzles import (
    PuzzleScene,
    SetScene,
    daily_status,
    open_daily_puzzle,
    open_practice,
    open_puzzle_set,
    puzzle_rating,
)
from game.ui.scenes.training.run import RunScene

__all__ = [
    "ExerciseScene",
    "LessonScene",
    "MistakesScene",
    "PuzzleScene",
    "RunScene",
    "SetScene",
    "daily_status",
    "open_daily_puzzle",
    "open_lesson",
    "open_practice",
    "open_puzzle_set",
    "progress_of",
    "puzzle_rating",
]
