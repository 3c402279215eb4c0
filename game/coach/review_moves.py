"""One move, judged by what is known of the positions before and after it."""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING

from game.ai.assessment import Assessment
from game.ai.engine import assess, engine_for
from game.ai.tactics import Run
from game.coach.commentators import commentator_for
from game.rules.position import Position

if TYPE_CHECKING:
    from game.coach.commentary.plain import Commentator

_PLAN_NODES = 2000
"""Few enough to spend between two frames."""


class Slip(IntEnum):
    """In rising order of gravity."""

    COST_LINES = 1
    """Where lines are scored: it worsened the final margin, or is estimated to have."""
    MISSED_BLOCK = 2
    """The game was lost already, but need not have ended at once."""
    ALLOWED_RUN = 3
    """The game was lost in theory, but another move would have left no forcing win."""
    MISSED_WIN = 4
    LOST = 5
    """The opponent is proven to win after the move, and was not before."""


@dataclass(frozen=True)
class JudgedMove:
    position: Position
    """Before the move."""
    cell: int
    before: Assessment
    after: Assessment

    @classmethod
    def of(
        cls, position: Position, cell: int, before: Assessment, after: Assessment
    ) -> "JudgedMove":
        """What `before` proves of the position after the move is added to `after`."""
        if before.winner and not after.proven:
            if before.winner is not position.to_move:
                after = Assessment(before.verdict, before.estimate)  # Won, but by no known move.
            elif cell in before.best_moves:
                after = replace(after, verdict=before.verdict, estimate=before.estimate)
        return cls(position, cell, before, after)

    @cached_property
    def outcome(self) -> Position:
        return self.position.play(self.cell)

    @cached_property
    def commentator(self) -> "Commentator":
        return commentator_for(self.position.board)

    @cached_property
    def due(self) -> list[int]:
        """The cells on which the opponent was threatening to win."""
        return self.commentator.cells_to_block(self.position)

    @property
    def blocks(self) -> bool:
        return self.cell in self.due

    @cached_property
    def slip(self) -> Slip | None:
        return self.commentator.slip(self)

    @cached_property
    def cost(self) -> float:
        return self.commentator.cost(self)

    @property
    def reply(self) -> int | None:
        """The move with which the opponent wins, if the coach knows one."""
        return self.commentator.reply(self)

    @cached_property
    def plan(self) -> Run | None:
        """The forcing win that `reply` prepares, where it neither starts one nor threatens."""
        if self.reply is None or self.after.moves_to_win:
            return None
        engine, prepared = engine_for(self.position.board), self.outcome.play(self.reply)
        run = engine.forcing_win(prepared, self.outcome.to_move, _PLAN_NODES)
        return run if run and len(run) > 1 else None

    @property
    def better(self) -> int | None:
        """What to have played instead of a slip, if the coach knows."""
        differs = self.slip and self.cell not in self.before.best_moves
        return self.before.best_move if differs else None


def judge(position: Position, cell: int, before: Assessment) -> JudgedMove:
    """A new move from a position that has been assessed."""
    return JudgedMove.of(position, cell, before, assess(position.play(cell)))
