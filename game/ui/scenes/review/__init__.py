"""The review of a game."""

from game.ui.scenes.review.review import ReviewScene
from game.ui.scenes.review.strip import STRIP_KEY

__all__ = ["STRIP_KEY", "ReviewScene"]
