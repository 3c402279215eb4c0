"""A puzzle's idea, its kind of line, and its rating, which is an estimate from what it asks."""

from dataclasses import replace

from game.ai import winning_cells
from game.coach import WIN, Idea, Puzzle, due, wins_now
from game.rules import LineKind, Position, cells_of, kind_of

_BY_CELLS = {9: 300, 27: 450, 64: 550}
"""The rating of the plainest puzzle, by the size of its board."""
_BY_LINE = {
    None: 200,
    LineKind.STRAIGHT: 0,
    LineKind.FLAT_DIAGONAL: 50,
    LineKind.VERTICAL: 100,
    LineKind.SPACE_DIAGONAL: 190,
    LineKind.DIAGONAL_ACROSS_LAYERS: 200,
}
"""The kinds are in the order in which Beginner overlooks them. With no line there is no clue."""
_A_MARK = 10
_AN_EARLY_MOVE, _EARLY_MOVES, _A_LATER_MOVE = 250, 3, 100
_A_BLOCK, _A_DEEPER_DEFENCE = 50, 150
_ROUNDING = 50


def tagged(puzzle: Puzzle) -> Puzzle:
    position = Position.after(puzzle.board, puzzle.moves)
    cell = puzzle.goal.solutions(position)[0]
    idea = _idea(puzzle, position, cell)
    line = _line(position, cell, idea)
    return replace(puzzle, idea=idea, line=line, rating=_rating(puzzle, line))


def _idea(puzzle: Puzzle, position: Position, cell: int) -> Idea:
    after, (mine, theirs) = position.play(cell), position.sides
    if position.points:
        if puzzle.depth == 1:
            return Idea.SCORE
        spoils = winning_cells(puzzle.board, theirs, mine) >> cell & 1
        return Idea.SPOIL if spoils and after.points == position.points else Idea.COUNT
    if puzzle.kind != WIN:
        return {1: Idea.BLOCK, 2: Idea.STOP_FORK}.get(puzzle.depth, Idea.STOP_RUN)
    if puzzle.depth == 1:
        return Idea.FINISH
    if not (threats := cells_of(due(after))):
        return Idea.QUIET
    if puzzle.depth > 2:
        return Idea.RUN
    return Idea.STACK if len(threats) == 1 and wins_now(after.play(*threats)) else Idea.FORK


def _line(position: Position, cell: int, idea: Idea) -> LineKind | None:
    """The hardest to see of the lines that the move completes, threatens or stops."""
    if idea in (Idea.QUIET, Idea.COUNT):
        return None
    board, (mine, theirs) = position.board, position.sides
    if idea in (Idea.BLOCK, Idea.STOP_FORK, Idea.STOP_RUN, Idea.SPOIL):
        mine, theirs = theirs, mine
    held = board.side - (1 if idea in (Idea.FINISH, Idea.BLOCK, Idea.SCORE, Idea.SPOIL) else 2)
    kinds = [
        kind_of(board, tuple(cells_of(line)))
        for line in board.masks_through[cell]
        if not line & theirs and (line & mine).bit_count() == held
    ]
    return max(kinds, key=_BY_LINE.__getitem__, default=None)


def _rating(puzzle: Puzzle, line: LineKind | None) -> int:
    early = min(puzzle.depth - 1, _EARLY_MOVES)
    rating = _BY_CELLS[puzzle.board.cell_count] + _BY_LINE[line] + _A_MARK * len(puzzle.moves)
    rating += _AN_EARLY_MOVE * early + _A_LATER_MOVE * (puzzle.depth - 1 - early)
    if puzzle.kind != WIN:
        rating += _A_DEEPER_DEFENCE if early else _A_BLOCK
    return rating // _ROUNDING * _ROUNDING
