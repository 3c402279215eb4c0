"""What a player can see at a glance, on any board. Marks, lines and cells are bitboards."""

from collections.abc import Iterable

from game.rules.board import Board


def open_lines(board: Board, mine: int, theirs: int, missing: int) -> list[int]:
    """The lines that hold none of `theirs` and are exactly `missing` marks short for `mine`."""
    held = board.side - missing
    return [
        line for line in board.line_masks if not line & theirs and (line & mine).bit_count() == held
    ]


def threat_lines(board: Board, mine: int, theirs: int) -> list[int]:
    """The lines that `mine` would complete with one more mark."""
    return open_lines(board, mine, theirs, missing=1)


def winning_cells(board: Board, mine: int, theirs: int) -> int:
    """The empty cells that complete a line for `mine`."""
    covered, _ = crossings(threat_lines(board, mine, theirs))
    return covered & ~mine


def fork_cells(board: Board, mine: int, theirs: int) -> int:
    """The empty cells that give `mine` two new threats at once."""
    _, crossed = crossings(open_lines(board, mine, theirs, missing=2))
    return crossed & ~mine


def crossings(lines: Iterable[int]) -> tuple[int, int]:
    """The cells on at least one of `lines`, and those on at least two."""
    once = twice = 0
    for line in lines:
        twice |= once & line
        once |= line
    return once, twice
