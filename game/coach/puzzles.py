"""The puzzles that ship with the game, the daily one, and those made from a player's mistakes."""

from collections.abc import Collection, Container
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cache, cached_property
from importlib.resources import files
from zlib import crc32

from game.ai import REVIEW_EFFORT, Budget, OutOfBudgetError, quick_assessment
from game.coach.exercises import Course, Grade, Idea, PuzzleSet, all_courses
from game.coach.goals import BLOCK, JUDGING_NODES, KINDS, SAVE, WIN, Goal, Improve
from game.coach.judgement import JudgedMove, analysis_of
from game.coach.review import Review, findings
from game.coach.threats import due
from game.rules import (
    CLASSIC,
    VARIANTS,
    Board,
    GameRecord,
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
_LONGEST_WIN = 4
"""Of a longer win that was missed, a puzzle asks only for the first move."""


def has_puzzles(board: Board) -> bool:
    """Whether a `Puzzle` on this board has a goal."""
    course = board.course()
    return bool(course and course.grades)


@dataclass(frozen=True)
class Puzzle:
    """A position with a task. In a file it is one line: board, kind, depth, and the moves."""

    board: Board
    kind: str
    depth: int
    """The moves that the win takes: the player's own, or the opponent's that is to be stopped.

    Where the game is played to the last cell, the moves that the player has left. If it is 0, the
    task is to find any move that the coach does not blame.
    """
    moves: tuple[int, ...]
    played: JudgedMove | None = field(default=None, compare=False, repr=False)
    """The slip that it was made from."""
    sequel: tuple[int, ...] = field(default=(), compare=False, repr=False)
    """The rest of that game, from which another copy of the coach finds `played` again."""

    @classmethod
    def read(cls, line: str) -> "Puzzle":
        name, kind, depth, *moves = line.split()
        if kind not in KINDS:
            raise ValueError(f'"{kind}" is no kind of puzzle')
        if name not in VARIANTS:
            raise ValueError(f'"{name}" is no board')
        board = VARIANTS[name]
        return cls(board, kind, int(depth), tuple(read_cell(board, move) for move in moves))

    def __str__(self) -> str:
        """The line that `read` reads."""
        moves = " ".join(cell_name(self.board, cell) for cell in self.moves)
        return f"{self.board.name} {self.kind} {self.depth} {moves}"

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

    @property
    def idea(self) -> Idea:
        if self.board.points(0, 0):
            return (Idea.SCORE, Idea.SPOIL, Idea.QUIET)[min(self.depth, 4) - 2]
        wins, defences = (
            (Idea.FINISH, Idea.FORK, Idea.RUN),
            (Idea.BLOCK, Idea.STOP_FORK, Idea.STOP_RUN),
        )
        return (wins if self.kind == WIN else defences)[min(self.depth, 3) - 1]

    @property
    def grade(self) -> Grade:
        # Beyond a plain block, a defence means finding the opponent's win and then its flaw.
        depth = self.depth + self.course.defence_steps * (self.kind != WIN and self.depth > 1)
        return next(grade for grade in self.course.grades if depth <= grade.deepest)


@cache
def all_puzzles() -> tuple[Puzzle, ...]:
    """Every puzzle that ships: each rule set's in turn, from the easiest grade to the hardest."""
    courses = [course for course in all_courses() if course.package]
    grades = [grade for course in courses for grade in course.grades]
    texts = (files(course.package).joinpath(FILE_NAME).read_text("utf-8") for course in courses)
    puzzles = (Puzzle.read(line) for text in texts for line in text.splitlines())
    return tuple(sorted(puzzles, key=lambda puzzle: grades.index(puzzle.grade)))


def puzzle_sets(board: Board) -> tuple[PuzzleSet, ...]:
    """A board's sets of puzzles, in the order in which to take them."""
    course = board.course()
    return course.sets if course and course.package else ()


def puzzles_in(board: Board, puzzle_set: PuzzleSet) -> list[Puzzle]:
    return [each for each in all_puzzles() if each.board is board and each.idea in puzzle_set.ideas]


def solved_in(board: Board, puzzle_set: PuzzleSet, done: Collection[str]) -> int:
    """How far a player is through a set, from 0 to `SET_SIZE`, at which it is done."""
    if not any(key.startswith(f"{board.name}:") for key in done):  # Spares reading the file.
        return 0
    return min(SET_SIZE, sum(each.key in done for each in puzzles_in(board, puzzle_set)))


@cache
def grades_by_rules() -> dict[str, tuple[Grade, ...]]:
    """The grades of each rule set that ships puzzles, by its name."""
    return {puzzle.board.rules.name: puzzle.course.grades for puzzle in all_puzzles()}


@cache
def puzzles_under(rules: str) -> tuple[Puzzle, ...]:
    return tuple(puzzle for puzzle in all_puzzles() if puzzle.board.rules.name == rules)


@cache
def puzzles_of(grade: Grade) -> tuple[Puzzle, ...]:
    return tuple(puzzle for puzzle in all_puzzles() if puzzle.grade is grade)


@cache
def daily_puzzle(day: date) -> Puzzle:
    """The day's puzzle, from a fixed shuffle of the middle classic grades, with no early repeat."""
    pool = [
        puzzle for grade in grades_by_rules()[CLASSIC.name][1:4] for puzzle in puzzles_of(grade)
    ]
    pool.sort(key=lambda puzzle: crc32(puzzle.key.encode()))
    return pool[day.toordinal() % len(pool)]


def first_unsolved(start: Puzzle, solved: Container[str]) -> Puzzle:
    """The first unsolved puzzle of its rules from `start` on, going round; or else `start`."""
    puzzles = puzzles_under(start.board.rules.name)
    place = puzzles.index(start)
    in_turn = puzzles[place:] + puzzles[:place]
    return next((puzzle for puzzle in in_turn if puzzle.key not in solved), start)


def following(puzzle: Puzzle, solved: Container[str]) -> Puzzle:
    puzzles = puzzles_under(puzzle.board.rules.name)
    return first_unsolved(puzzles[(puzzles.index(puzzle) + 1) % len(puzzles)], solved)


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
    if puzzle in all_puzzles():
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
        if has_puzzles(board) and due(position) == 1 << known.best_moves[0]:
            return Puzzle(board, BLOCK, 1, moves)
        return Puzzle(board, SAVE, 0, moves)
    if has_puzzles(board) and not position.points:
        with suppress(OutOfBudgetError):
            depth = board.engine().win_length(position, Budget(JUDGING_NODES), _LONGEST_WIN)
            short = Puzzle(board, WIN, depth or 0, moves)
            if known.best_move in short.goal.solutions(position):
                return short
    return Puzzle(board, WIN, 0, moves)
