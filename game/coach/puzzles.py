"""The puzzles that ship, the choice of one, and those made from a player's mistakes."""

from collections.abc import Collection, Container, Iterable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from importlib.resources import files
from zlib import crc32

from game.ai import REVIEW_EFFORT, Budget, OutOfBudgetError, quick_assessment
from game.coach.exercises import Attempt, Course, Idea, PuzzleSet
from game.coach.goals import BLOCK, JUDGING_NODES, SAVE, WIN, Goal, Improve
from game.coach.judgement import JudgedMove, analysis_of
from game.coach.review import Review, findings
from game.coach.threats import due
from game.rules import (
    VARIANTS,
    Board,
    GameRecord,
    LineKind,
    Player,
    Position,
    cell_name,
    mask_of,
    read_cell,
)
from game.words import sentence

FILE_NAME = "puzzles.txt"
SET_SIZE = 5
"""How many of a set's puzzles must be solved for it to be done."""
_SPREAD = 200
"""How far luck may move the choice of a puzzle, in points of rating."""
_LINES = {kind.name.lower(): kind for kind in LineKind}
_read_cell = cache(read_cell)
_LONGEST_WIN = 4
"""Of a longer win that was missed, a puzzle asks only for the first move."""


@dataclass(frozen=True)
class Puzzle:
    """A position with a task. It is written as its board, kind and depth, and the moves.

    One that ships has tags before that: its idea, its kind of line or "-", its rating and a colon.
    """

    board: Board
    kind: str
    depth: int
    """The moves that the win takes: the player's own, or the opponent's that is to be stopped.

    Where the game is played to the last cell, the moves that the player has left, or 1 to score a
    line. If it is 0, the task is to find any move that the coach does not blame.
    """
    moves: tuple[int, ...]
    played: JudgedMove | None = field(default=None, compare=False, repr=False)
    """The slip that it was made from."""
    sequel: tuple[int, ...] = field(default=(), compare=False, repr=False)
    """The rest of that game, from which another copy of the coach finds `played` again."""
    idea: Idea | None = field(default=None, compare=False)
    line: LineKind | None = field(default=None, compare=False)
    """The kind of line that its first move is about."""
    rating: int = field(default=0, compare=False)
    """An estimate of its difficulty, or 0 if it has none."""

    @classmethod
    def read(cls, text: str) -> "Puzzle":
        tags, _, task = text.rpartition(":")
        name, kind, depth, *cells = task.split()
        board = VARIANTS[name]
        task_fields = board, kind, int(depth), tuple([_read_cell(board, cell) for cell in cells])
        if not tags:
            return cls(*task_fields)
        idea, line, rating = tags.split()
        return cls(*task_fields, idea=Idea(idea), line=_LINES.get(line), rating=int(rating))

    def __str__(self) -> str:
        """The text that `read` reads."""
        moves = " ".join(cell_name(self.board, cell) for cell in self.moves)
        line = self.line.name.lower() if self.line else "-"
        tags = f"{self.idea.value} {line} {self.rating}: " if self.idea else ""
        return f"{tags}{self.board.name} {self.kind} {self.depth} {moves}"

    @cached_property
    def key(self) -> str:
        """Names the position, so that progress outlives any change to the collection."""
        return f"{self.board.name}:{mask_of(self.moves[::2]):x}:{mask_of(self.moves[1::2]):x}"

    @property
    def course(self) -> Course:
        return self.board.course() or Course()

    @property
    def goal(self) -> Goal:
        """The goal of its kind, as the board's variant understands it."""
        if not self.depth:
            return Improve(self.kind == WIN, self.played)
        return self.course.goal(self.kind, self.depth)

    def attempt(self) -> Attempt:
        return Attempt(self.board, self.moves, self.goal)


def puzzle_sets(board: Board) -> tuple[PuzzleSet, ...]:
    """A board's sets of puzzles, in the order in which to take them."""
    course = board.course()
    return course.sets if course and course.package else ()


@cache
def puzzles_on(board: Board) -> tuple[Puzzle, ...]:
    """The puzzles that ship for a board. Its file is read when they are first wanted."""
    course = board.course()
    if not (course and course.package):
        return ()
    lines = files(course.package).joinpath(FILE_NAME).read_text("utf-8").splitlines()
    return tuple(Puzzle.read(line) for line in lines if f": {board.name} " in line)


def all_puzzles() -> list[Puzzle]:
    return [puzzle for board in VARIANTS.values() for puzzle in puzzles_on(board)]


def puzzles_in(board: Board, puzzle_set: PuzzleSet) -> list[Puzzle]:
    return [each for each in puzzles_on(board) if each.idea in puzzle_set.ideas]


def solved_in(board: Board, puzzle_set: PuzzleSet, done: Collection[str]) -> int:
    """How far a player is through a set, from 0 to `SET_SIZE`, at which it is done."""
    if not any(key.startswith(f"{board.name}:") for key in done):  # Spares reading the file.
        return 0
    return min(SET_SIZE, sum(each.key in done for each in puzzles_in(board, puzzle_set)))


def suited(pool: Iterable[Puzzle], rating: float, met: Container[str], salt: str) -> Puzzle:
    """A puzzle near a rating, and not yet `met` unless all are. The salt shuffles those near."""
    factor = crc32(salt.encode()) | 1

    def unfitness(puzzle: Puzzle) -> tuple[bool, float]:
        luck = crc32(puzzle.key.encode()) * factor % 2**32 / 2**32
        return puzzle.key in met, abs(puzzle.rating - rating) + _SPREAD * luck

    return min(pool, key=unfitness)


def puzzle_from_loss(record: GameRecord, side: Player) -> Puzzle | str:
    """The move that a review opens on, if it is a slip of `side`'s. Or else why there is none."""
    review = Review(record)
    for finding in findings(record):
        review.add(finding)
        if review.key_move():
            break
    move = review.judged.get(review.key_move() or 0)
    if move and move.slip and move.position.to_move is side:
        return _puzzle_from_slip(record, move)
    end = review.assessments.get(len(record.moves))
    if not end or end.winner is not side.opponent:
        return sentence("It ended before the coach could see a loss.")
    if all(known.winner is side.opponent for known in review.assessments.values()):
        return sentence("Your opponent had a win from the start, and never let it go.")
    return sentence("The coach finds no move of yours to blame.")


def checked_puzzle(puzzle: Puzzle) -> Puzzle | None:
    """A stranger's puzzle, if it ships with the game. Otherwise the coach's own for its position.

    There is none if the win or the block is not there, or if no move goes wrong.
    """
    if puzzle.sequel:
        record = GameRecord(puzzle.board, puzzle.moves + puzzle.sequel, given=len(puzzle.moves))
        *_, move = findings(record)
        return _puzzle_from_slip(record, move) if move.slip else None
    if puzzle in puzzles_on(puzzle.board):
        return puzzle
    position, coach = Position.after(puzzle.board, puzzle.moves), puzzle.board.coach()
    if position.is_over or (puzzle.kind == BLOCK and not due(position)):
        return None
    found, known = _puzzle_after(puzzle.board, puzzle.moves), analysis_of(position)
    if puzzle.kind == WIN:
        return found if found.kind == WIN else None
    glances = (
        coach.judged(position, cell, known, quick_assessment(position.play(cell), REVIEW_EFFORT))
        for cell in position.legal_moves()
    )
    return found if any(move.slip for move in glances) else None


def _puzzle_from_slip(record: GameRecord, move: JudgedMove) -> Puzzle:
    count = move.position.move_count
    puzzle = _puzzle_after(record.board, record.moves[:count])
    return replace(puzzle, played=move, sequel=record.moves[count:])


def _puzzle_after(board: Board, moves: tuple[int, ...]) -> Puzzle:
    """A short win is played out, if a hint would start it. Any other puzzle is of one move."""
    position = Position.after(board, moves)
    known = analysis_of(position)
    if known.winner is not position.to_move:
        if puzzle_sets(board) and due(position) == 1 << known.best_moves[0]:
            return Puzzle(board, BLOCK, 1, moves)
        return Puzzle(board, SAVE, 0, moves)
    if puzzle_sets(board) and not position.points:
        with suppress(OutOfBudgetError):
            depth = board.engine().win_length(position, Budget(JUDGING_NODES), _LONGEST_WIN)
            short = Puzzle(board, WIN, depth or 0, moves)
            if known.best_move in short.goal.solutions(position):
                return short
    return Puzzle(board, WIN, 0, moves)
