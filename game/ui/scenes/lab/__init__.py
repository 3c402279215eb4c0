"""The lab, and How it thinks."""

from game.ui.scenes.lab.lab import LabScene
from game.ui.scenes.lab.thinking import ThinkingScene
from game.ui.scenes.lab.trainer import after_other_jobs

__all__ = ["LabScene", "ThinkingScene", "after_other_jobs"]
