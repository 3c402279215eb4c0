"""Puzzles and lessons."""

from game.ui.scenes.training.exercise import ExerciseScene, progress_of
from game.ui.scenes.training.lessons import LessonScene, open_lesson
from game.ui.scenes.training.mistakes import open_mistakes
from game.ui.scenes.training.puzzles import (
    PuzzleScene,
    SetScene,
    daily_status,
    open_daily_puzzle,
    open_practice,
    open_puzzle_set,
    puzzle_rating,
)
from game.ui.scenes.training.run import RunScene, best_run, open_run

__all__ = [
    "ExerciseScene",
    "LessonScene",
    "PuzzleScene",
    "RunScene",
    "SetScene",
    "best_run",
    "daily_status",
    "open_daily_puzzle",
    "open_lesson",
    "open_mistakes",
    "open_practice",
    "open_puzzle_set",
    "open_run",
    "progress_of",
    "puzzle_rating",
]
