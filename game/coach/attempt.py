"""A player's way through one puzzle, or one step of a lesson."""

from collections import deque
from collections.abc import Callable, Sequence
from enum import Enum, auto
from functools import partial

from game.ai.tactics import open_lines, threat_lines
from game.coach.answers import Answer, Demonstration, Words
from game.coach.goals import Goal
from game.coach.sayings import OwnedLine
from game.rules.board import Board
from game.rules.grid import cells_of
from game.rules.position import Position


class Stage(Enum):
    ASKING = auto()
    JUDGING = auto()
    WRONG = auto()
    SOLVED = auto()
    SHOWN = auto()


class Attempt:
    """It does no slow work and keeps no time: `question` is run elsewhere, and `advance` paced."""

    stage: Stage
    moves: tuple[int, ...]
    position: Position
    goal: Goal
    words: Words
    replies: deque[int]
    """Moves still to be played out."""

    def __init__(
        self, board: Board, opening: Sequence[int], goal: Goal, words: Words | None = None
    ) -> None:
        """`words` stand in for the goal's own, until the first right move."""
        self._board, self._opening = board, tuple(opening)
        self._start = self._opening, goal, words or goal.task(Position.after(board, opening))
        self._return_to(*self._start)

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
        return self._board.rules.keeps_score and self.position.scores != self._previous.scores

    def try_move(self, cell: int) -> None:
        """Raises `MoveError`, and then changes nothing."""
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
        spoilt = threat_lines(board, theirs, mine)
        made = threat_lines(board, mine | 1 << cell, theirs)
        if (
            board.rules.keeps_score
        ):  # A threat forces nothing there, and scored lines need the room.
            made = []
        elif self.stage in (Stage.SOLVED, Stage.SHOWN) and not spoilt:
            spoilt = open_lines(board, theirs, mine, missing=2)
        mover = self._previous.to_move
        return [
            OwnedLine(owner, tuple(cells_of(line)))
            for owner, lines in ((mover, made), (mover.opponent, spoilt))
            for line in lines
            if line >> cell & 1
        ]

    def _play(self, cell: int) -> None:
        self._previous, self.position = self.position, self.position.play(cell)
        self.moves += (cell,)

    def _return_to(self, moves: tuple[int, ...], goal: Goal, words: Words) -> None:
        self.moves, self.goal, self.words = moves, goal, words
        self.position = Position.after(self._board, moves)
        self._previous = Position.after(self._board, moves[:-1])
        self.stage, self.replies, self._last_asked = Stage.ASKING, deque(), moves
