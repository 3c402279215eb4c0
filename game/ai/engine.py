"""The engine interface, with the budget that an engine is given and the assessment it returns.

It is all that Perfect, the coach and `solve` ask about a board's positions.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass
from enum import Enum
from functools import reduce
from random import Random
from typing import Any, NamedTuple

from game.ai.compiled import is_compiled
from game.ai.tactics import Run
from game.rules import Board, Player, Position, UnsupportedBoardError


class OutOfBudgetError(Exception):
    """The search stopped before it knew the answer."""


@dataclass(slots=True)
class Budget:
    """A limit on effort, counted in nodes so that results repeat on any machine.

    Searches that share a budget each take their nodes from `left`.
    """

    left: int

    def spend(self, nodes: int) -> None:
        """Take `nodes`, or else raise `OutOfBudgetError`. The hottest loops do this inline."""
        if self.left < nodes:
            raise OutOfBudgetError
        self.left -= nodes


FULL_EFFORT = 50_000
"""In nodes: as much as Perfect spends on looking ahead."""
REVIEW_EFFORT = FULL_EFFORT // (20 if is_compiled() else 5)
"""A glance: little enough to give to every position of a game."""


class Verdict(str, Enum):
    """The result of a position with best play."""

    X = "X"
    O = "O"  # noqa: E741
    DRAW = "draw"
    UNKNOWN = "unknown"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Assessment:
    """What is known of a position: who wins, how, and whether that is proven."""

    verdict: Verdict
    """The result with best play. It is `UNKNOWN` unless proven."""
    estimate: float
    """From -1 (O wins) to 1 (X wins). Only a proven win reaches either end."""
    best_moves: tuple[int, ...] = ()
    """Equally good cells. There are none once the game is over."""
    line: tuple[int, ...] = ()
    """Best play from the first of `best_moves`, as far as it is known."""
    moves_to_win: int | None = None
    """The most marks that the winner needs, against any defence."""
    defends: bool = False
    """Whether the best moves are proven to leave the opponent no forcing win."""
    margin: int | None = None
    """Where lines are scored: X's final score less O's with best play, if that is proven."""

    @property
    def proven(self) -> bool:
        return self.verdict is not Verdict.UNKNOWN

    @property
    def winner(self) -> Player | None:
        """Who is proven to win."""
        return {Verdict.X: Player.X, Verdict.O: Player.O}.get(self.verdict)

    @property
    def best_move(self) -> int | None:
        return next(iter(self.best_moves), None)


def proven_assessment(
    position: Position, winner: Player | None, best_moves: tuple[int, ...], line: tuple[int, ...]
) -> Assessment:
    """The assessment of a position whose result is proven, with `line` as its best play."""
    end = reduce(Position.play, line, position)
    return Assessment(
        verdict=Verdict(winner.value) if winner else Verdict.DRAW,
        estimate={Player.X: 1.0, Player.O: -1.0, None: 0.0}[winner],
        best_moves=best_moves,
        line=line,
        moves_to_win=(end.marks_of(end.winner) & position.empty).bit_count()
        if end.winner
        else None,
        defends=bool(best_moves) and winner is not position.to_move.opponent,
    )


OpenProgressBar = Callable[[int, str], AbstractContextManager[Callable[[int], object]]]
"""Opens a progress bar, given its total and unit."""
Spread = Callable[..., Iterator[Any]]
"""`map`, or its like that uses several cores."""


class ProofSize(NamedTuple):
    """How much of a stored proof was checked."""

    book_positions: int
    replies: int
    forcing_moves: int


class Engine(ABC):
    """A board's strongest search. It raises `UnsupportedBoardError` for a board not its own.

    A win's length counts the winner's moves. Methods with a budget may raise `OutOfBudgetError`.
    Their defaults ask `quick_assessment`, and so suit only an engine that solves every position.
    """

    exact: bool
    """Whether it sees every win. If not, its docstring says which wins it sees."""

    @abstractmethod
    def choose_move(self, position: Position, rng: Random) -> int:
        """Perfect's move."""

    @abstractmethod
    def quick_assessment(self, position: Position, effort: int) -> Assessment:
        """One search of about `effort` nodes. The position may be a finished game."""

    def assess(self, position: Position, effort: int) -> Assessment:
        """`quick_assessment`, with its move double-checked."""
        return self.quick_assessment(position, effort)

    def win_length(self, position: Position, budget: Budget, most: int) -> int | None:
        """The length of the mover's quickest win, if that is at most `most`."""
        known = self.quick_assessment(position, budget.left)
        return known.moves_to_win if _wins_within(known, position.to_move, most) else None

    def winning_moves(self, position: Position, length: int, budget: Budget) -> list[int]:
        """The cells that start a win of `length`, which is at least 2 and the least possible."""
        after = self._after_each_move(position, budget)
        return [cell for cell in after if _wins_within(after[cell], position.to_move, length - 1)]

    def defences(self, position: Position, budget: Budget) -> list[int]:
        """The cells that leave the opponent no win. Putting one off is not enough."""
        after = self._after_each_move(position, budget)
        return [cell for cell in after if after[cell].winner is not position.to_move.opponent]

    def forcing_win(self, position: Position, attacker: Player, nodes: int) -> Run | None:
        """A run of threats that wins if `attacker` moves next, where the engine looks for them."""
        return None

    def verify(self, progress: OpenProgressBar, spread: Spread) -> ProofSize | None:
        """Check the stored proof that the engine relies on, if any. Raises ValueError at a hole."""
        return None

    def _after_each_move(self, position: Position, budget: Budget) -> dict[int, Assessment]:
        cells = position.legal_moves()
        return {cell: self.quick_assessment(position.play(cell), budget.left) for cell in cells}


def _wins_within(known: Assessment, player: Player, moves: int) -> bool:
    return known.winner is player and known.moves_to_win is not None and known.moves_to_win <= moves


def require_board(position: Position, board: Board) -> None:
    """Refuse a position of another board, since bitboards do not say which board they are of."""
    if position.board is not board:
        raise UnsupportedBoardError(f"this engine plays {board.name}, not {position.board.name}")


def assess(position: Position, effort: int = FULL_EFFORT) -> Assessment:
    """Assess a position with its board's engine. The same arguments give the same answer."""
    return position.board.engine().assess(position, effort)


def quick_assessment(position: Position, effort: int) -> Assessment:
    return position.board.engine().quick_assessment(position, effort)
