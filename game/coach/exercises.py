"""Lessons, the course that holds a variant's lessons and puzzles, and an attempt at either."""

from collections import deque
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from game.ai import open_lines, threat_lines
from game.coach.describing import Words, cells_named
from game.coach.goals import Answer, Demonstration, Goal, Improve, goal_of
from game.coach.review import Mention
from game.coach.threats import OwnedLine, as_lines, lines_that_count, lines_that_win
from game.rules import VARIANTS, Board, Position
from game.words import Phrase


class Step(NamedTuple):
    """One exercise of a lesson. The goal judges it, so the words only explain."""

    title: Phrase
    board: str
    moves: str
    """The game so far."""
    goal: Goal
    text: Phrase
    moral: Phrase
    """Said once the goal is reached."""
    shows: str = ""
    """What the text names, as `figures` reads it."""
    proves: str = ""
    """What the moral names, if that is something else."""


class Lesson(NamedTuple):
    number: int
    """Its place among the lessons of all the variants."""
    key: str
    """Names the lesson in the player's progress, so it never changes."""
    title: Phrase
    blurb: Phrase
    steps: tuple[Step, ...]


class Idea(Enum):
    """What a puzzle teaches. Each value is its tag in a file."""

    FINISH = "finish"
    BLOCK = "block"
    FORK = "fork"
    STACK = "stack"
    """Two threats, of which the block of one makes the other playable."""
    STOP_FORK = "stop-fork"
    RUN = "run"
    STOP_RUN = "stop-run"
    QUIET = "quiet"
    """A first move that makes no threat."""
    SCORE = "score"
    SPOIL = "spoil"
    COUNT = "count"
    """Counting the lines to the last cell."""


class PuzzleSet(NamedTuple):
    """The puzzles on a board that teach some ideas."""

    key: str
    title: Phrase
    sprite: str
    ideas: tuple[Idea, ...]


SPOT_THE_LINE = PuzzleSet("lines", Phrase("Spot the line"), "icons/line", (Idea.FINISH, Idea.BLOCK))
TWO_WAYS = PuzzleSet("forks", Phrase("Two ways to win"), "icons/fork", (Idea.FORK, Idea.STACK))
STOP_THE_TRAP = PuzzleSet(
    "traps", Phrase("Stop the trap"), "icons/shield", (Idea.STOP_FORK, Idea.STOP_RUN)
)
THINK_AHEAD = PuzzleSet(
    "ahead", Phrase("Think ahead"), "icons/steps", (Idea.RUN, Idea.QUIET, Idea.COUNT)
)


class Course(NamedTuple):
    """The lessons and puzzles in one variant's folder."""

    lessons: tuple[Lesson, ...] = ()
    package: str = ""
    """The package that holds its puzzles.txt, if it has one."""
    goal: Callable[[str, int], Goal] = goal_of
    """Gives the goal of a puzzle's kind and depth."""
    sets: tuple[PuzzleSet, ...] = (SPOT_THE_LINE, TWO_WAYS, STOP_THE_TRAP, THINK_AHEAD)
    """The sets of its puzzles, in the order in which to take them."""


def all_lessons() -> list[Lesson]:
    """Every variant's lessons, in the order in which to take them."""
    courses = filter(None, (board.course() for board in VARIANTS.values()))
    lessons = {lesson for course in courses for lesson in course.lessons}  # Boards may share one.
    return sorted(lessons, key=lambda lesson: lesson.number)


class Stage(Enum):
    ASKING = auto()
    JUDGING = auto()
    WRONG = auto()
    SOLVED = auto()
    SHOWN = auto()


class Attempt:
    """A player's way through one puzzle, or one step of a lesson.

    It does no slow work and keeps no time: `question` is run elsewhere, and `advance` paced.
    """

    def __init__(
        self, board: Board, opening: Sequence[int], goal: Goal, words: Words | None = None
    ) -> None:
        """Begin an attempt. `words` stand in for the goal's own, until the first right move."""
        self._board, self._opening = board, tuple(opening)
        self._start = self._opening, goal, words or goal.task(Position.after(board, opening))
        self._return_to(*self._start)

    def _return_to(self, moves: tuple[int, ...], goal: Goal, words: Words) -> None:
        self.moves, self.goal, self.words = moves, goal, words
        self.position = Position.after(self._board, moves)
        self._previous = Position.after(self._board, moves[:-1])
        self.stage, self._last_asked = Stage.ASKING, moves
        self.replies = deque[int]()  # The moves still to be played out.

    @property
    def awaits_move(self) -> bool:
        return self.stage is Stage.ASKING and not self.replies

    @property
    def last_asked(self) -> tuple[int, ...]:
        """The moves up to where the player is to choose, or last was."""
        return self.moves if self.awaits_move else self._last_asked

    @property
    def has_begun(self) -> bool:
        return len(self.moves) > len(self._opening)

    @property
    def has_just_scored(self) -> bool:
        """Whether the latest move earned a point."""
        return self.position.points != self._previous.points

    def try_move(self, cell: int) -> None:
        """Play a try. If it raises `MoveError`, it changes nothing."""
        before = self.moves, self.goal, self.words
        self._play(cell)
        self._before_try, self.stage, self._last_asked = before, Stage.JUDGING, before[0]

    def question(self, seed: int) -> Callable[[], Answer]:
        """The judging of the move just tried, to be passed to `hear`."""
        return partial(self.goal.judge, self._previous, self.moves[-1], seed)

    def hear(self, answer: Answer) -> None:
        self.words, self.replies = answer.words, deque(answer.replies)
        if answer.goes_on:
            self.stage, self.goal = Stage.ASKING, self.goal.remainder
        else:
            self.stage = Stage.SOLVED if answer.right else Stage.WRONG

    def watch(self, solution: Demonstration) -> None:
        self.stage, self.replies, self.words = Stage.SHOWN, deque(solution.moves), solution.words
        self._last_asked = self.moves

    def advance(self) -> None:
        """Play the next of `replies`."""
        self._play(self.replies.popleft())

    def retry(self) -> None:
        """Take back a move that is wrong or not yet judged. Otherwise start again."""
        mistaken = self.stage in (Stage.WRONG, Stage.JUDGING)
        self._return_to(*self._before_try if mistaken else self._start)

    def lines(self) -> list[OwnedLine]:
        """What the latest move did: the threats that it made, and the lines that it spoilt."""
        if not self.has_begun or self.position.winner:
            return []
        board, cell, (mine, theirs) = self._board, self.moves[-1], self._previous.sides
        if isinstance(self.goal, Improve):  # Its verdict tells the move's merit.
            return board.coach().lines_of_merit(self._previous, cell)
        # Where lines score, a threat forces nothing, and the scored lines need the room.
        made = threat_lines(lines_that_win(board), mine | 1 << cell, theirs)
        spoilt = threat_lines(lines_that_count(board), theirs, mine)
        if self.stage in (Stage.SOLVED, Stage.SHOWN) and not spoilt:
            spoilt = open_lines(lines_that_win(board), theirs, mine, missing=2)
        mover = self._previous.to_move
        return [
            OwnedLine(owner, line)
            for owner, lines in ((mover, made), (mover.opponent, spoilt))
            for line in as_lines(lines)
            if cell in line
        ]

    def _play(self, cell: int) -> None:
        self._previous, self.position = self.position, self.position.play(cell)
        self.moves += (cell,)


def in_exercise(words: Words, attempt: Attempt) -> list[Mention]:
    """The moves that an answer names. One that is not in its line replaces the latest try."""
    line = (*attempt.moves, *attempt.replies)
    return [
        Mention(line[: line.index(cell)] if cell in line else attempt.last_asked, cell)
        for cell in cells_named(attempt.position.board, words)
    ]
