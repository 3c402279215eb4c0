"""Puzzles and lessons."""

from game.ui.scenes.training.exercise import (
    LessonScene,
    PuzzleScene,
    daily_status,
    open_daily_puzzle,
    open_lesson,
    progress_of,
)
from game.ui.scenes.training.mistakes import open_mistakes
from game.ui.scenes.training.puzzles import (
    best_run,
    open_practice,
    open_puzzle_set,
    open_run,
    puzzle_rating,
)

__all__ = [
    "LessonScene",
    "PuzzleScene",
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
