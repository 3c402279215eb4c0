"""The kinds of line, as a player sees them."""

from enum import Enum

from game.rules.board import Board, Line

_COUNTS = {3: "three", 4: "four"}


class LineKind(Enum):
    """Each value says whether the layer changes along the line, and how many of row and column."""

    STRAIGHT = (False, 1)
    FLAT_DIAGONAL = (False, 2)
    VERTICAL = (True, 0)
    DIAGONAL_ACROSS_LAYERS = (True, 1)
    SPACE_DIAGONAL = (True, 2)


def kind_of(board: Board, line: Line) -> LineKind:
    start, end = board.place_of(line[0]), board.place_of(line[-1])
    return LineKind(
        (start.layer != end.layer, (start.row != end.row) + (start.column != end.column))
    )


def describe_line(board: Board, line: Line) -> str:
    """Words to follow "X wins on", such as "a row in layer 2"."""
    start, end = board.place_of(line[0]), board.place_of(line[-1])
    within = f" in layer {start.layer + 1}" if board.is_cube else ""
    across = f"through all {_COUNTS[board.side]} layers"
    return {
        LineKind.STRAIGHT: f"a {'row' if start.row == end.row else 'column'}{within}",
        LineKind.FLAT_DIAGONAL: f"a diagonal{within}",
        LineKind.VERTICAL: f"a vertical {across}",
        LineKind.DIAGONAL_ACROSS_LAYERS: f"a diagonal {across}",
        LineKind.SPACE_DIAGONAL: "a diagonal from corner to corner of the cube",
    }[kind_of(board, line)]
