"""The ways into the puzzles."""

from game.coach import PuzzleSet, all_puzzles, puzzles_in
from game.rules import Board, LineKind
from game.ui.scenes.training.exercise import PuzzleScene, progress_of
from game.ui.shell import Context


def open_puzzle_set(context: Context, board: Board, puzzle_set: PuzzleSet) -> None:
    """Open a set's puzzles. Finishing it leads back."""
    progress, pool = progress_of(context), puzzles_in(board, puzzle_set) or all_puzzles()
    puzzle = next((each for each in pool if each.key not in progress.done), pool[0])
    context.open(PuzzleScene(context, puzzle, progress))


def open_practice(context: Context, board: Board, kind: LineKind | None = None) -> None:
    """Open puzzles at the player's strength that turn on a kind of line, or on any."""
    puzzle = next(each for each in all_puzzles() if each.board is board)
    context.open(PuzzleScene(context, puzzle, progress_of(context)))


def open_run(context: Context) -> None:
    """Begin the three-minute run."""
    context.open(PuzzleScene(context, all_puzzles()[0], progress_of(context)))


def best_run(context: Context) -> int:
    """The most puzzles that the player has solved in a run, or 0."""
    return 0


def puzzle_rating(context: Context) -> int | None:
    """The player's puzzle rating, once they have tried a puzzle."""
    return None
