"""The one board view, shared by every scene that shows a board."""

from game.ui.board.animation import SHALLOWEST, STEEPEST, VIEWS, MoveAnimation, Pose, pose_showing
from game.ui.board.cards import (
    BoardCard,
    ExampleCard,
    LineExample,
    PuzzleCard,
    StillBoard,
    line_examples,
)
from game.ui.board.controls import BOARD_KEY
from game.ui.board.diagrams import BeadPiles, DrawnBeads, GameTree, small_board
from game.ui.board.matchbox import MatchboxWall
from game.ui.board.overlays import (
    Token,
    ViewState,
    cell_labels,
    cell_tags,
    lit_lines,
)
from game.ui.board.projection import BEAD_SIZE, MARK_SIZE, one_layer
from game.ui.board.skins import board_shapes, skin_of
from game.ui.board.view import BoardView

__all__ = [
    "BEAD_SIZE",
    "BOARD_KEY",
    "MARK_SIZE",
    "SHALLOWEST",
    "STEEPEST",
    "VIEWS",
    "BeadPiles",
    "BoardCard",
    "BoardView",
    "DrawnBeads",
    "ExampleCard",
    "GameTree",
    "LineExample",
    "MatchboxWall",
    "MoveAnimation",
    "Pose",
    "PuzzleCard",
    "StillBoard",
    "Token",
    "ViewState",
    "board_shapes",
    "cell_labels",
    "cell_tags",
    "line_examples",
    "lit_lines",
    "one_layer",
    "pose_showing",
    "skin_of",
    "small_board",
]
