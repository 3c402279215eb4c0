"""Gravity puzzles: wins with one way in, and positions with one defence."""

from game.ai import Budget, assess, winning_cells
from game.rules import Position
from game.variants.gravity.coach import HoldOut, WinIn

_FEW_BEADS = 10


def win_depth(position: Position, depths: list[int], budget: Budget) -> int | None:
    """The length of a win with one first move, which is not a forced block."""
    if _must_block(position) or not _is_apt(position):
        return None
    depth = position.board.engine().win_length(position, budget, max(depths))
    if depth is None or depth not in depths:
        return None
    return depth if len(WinIn(depth).solutions(position)) == 1 else None


def defence_depth(position: Position, depths: list[int], budget: Budget) -> int | None:
    """The least depth within which every move but one loses."""
    engine = position.board.engine()
    if not _is_apt(position) or engine.win_length(position, budget, max(depths)):
        return None
    for depth in range(1, max(depths) + 1):
        if len(safe := HoldOut(depth).solutions(position)) <= 1:
            if not safe or depth not in depths:
                return None
            lost_anyway = assess(position.play(safe[0])).winner is position.to_move.opponent
            return None if lost_anyway else depth
    return None


def _must_block(position: Position) -> bool:
    mine, theirs = position.sides
    return bool(winning_cells(position.board, theirs, mine) & position.playable)


def _is_apt(position: Position) -> bool:
    """Whether it is quick to read, or has a threat that must wait, as no classic puzzle has."""
    board, x, o = position.board, position.x, position.o
    waiting = (winning_cells(board, x, o) | winning_cells(board, o, x)) & ~position.playable
    return bool(waiting) or position.move_count <= _FEW_BEADS
