"""What is known of a position on any board: who wins, how, and whether that is proven."""

from dataclasses import dataclass
from enum import Enum
from functools import reduce

from game.rules.position import Player, Position

FULL_EFFORT = 50_000
"""In nodes: as much as Perfect spends on looking ahead."""
REVIEW_EFFORT = FULL_EFFORT // 5
"""Little enough to assess every position of a game in a few seconds."""


class Verdict(str, Enum):
    X = "X"
    O = "O"  # noqa: E741
    DRAW = "draw"
    UNKNOWN = "unknown"

    def __str__(self) -> str:
        return self.value


@dataclass(frozen=True)
class Assessment:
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
