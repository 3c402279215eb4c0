"""The one judgement behind hints, reviews, second tries and the puzzles made from mistakes.

`analysis_of` depends on the position alone, and its best move is the hint. Only `judge` blames a
move, and always against that analysis. So a hint is never blamed, and it is the better move.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property, lru_cache

from game.ai import FULL_EFFORT, REVIEW_EFFORT, Assessment, assess, quick_assessment
from game.rules import Position, distinct_moves

_CHECKING_PART = 4
"""The position after a move is given one part in so many of the effort."""
_REMEMBERED = 128


class Slip(IntEnum):
    """A kind of mistake, in rising order of gravity."""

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
    """One move, judged by what is known of the positions before and after it."""

    position: Position
    """Before the move."""
    cell: int
    before: Assessment
    after: Assessment
    slip: Slip | None = None

    @cached_property
    def outcome(self) -> Position:
        return self.position.play(self.cell)

    @property
    def is_losing(self) -> bool:
        """Whether the opponent is proven to win after the move."""
        return self.after.winner is self.position.to_move.opponent

    @property
    def reply(self) -> int | None:
        """The move with which the opponent wins, if known. No one move decides a game of points."""
        return self.after.best_move if self.is_losing and not self.position.points else None

    @property
    def better(self) -> int | None:
        """What to have played instead of a slip: the move that a hint gives."""
        return self.before.best_move if self.slip else None


@lru_cache(_REMEMBERED)
def analysis_of(position: Position, effort: int = FULL_EFFORT) -> Assessment:
    """What is known of a position. Unless that is lost, `judge` cannot refute its best moves."""
    known = assess(position, effort)
    if known.proven:
        return known
    after = _after(position, known.best_moves[0], effort)
    if after.winner is position.to_move.opponent:
        return second_choice(position, known, after, effort)
    # Only the first of its moves has been checked.
    return replace(known, best_moves=known.best_moves[:1])


def second_choice(
    position: Position, known: Assessment, refutation: Assessment, effort: int = FULL_EFFORT
) -> Assessment:
    """An analysis whose best move is refuted, with the best of the others, or else as a loss."""
    mover, first = position.to_move, known.best_moves[0]
    groups = distinct_moves(position.board, *position.sides)
    glances = {
        cells[0]: quick_assessment(position.play(cells[0]), REVIEW_EFFORT // _CHECKING_PART)
        for cells in groups
        if first not in cells
    }
    for cell in sorted(glances, key=lambda cell: -mover.sign * glances[cell].estimate):
        after = glances[cell] if glances[cell].winner else _after(position, cell, effort)
        if after.winner is mover:
            return won_by(cell, after)
        if not after.winner:
            estimate = known.estimate if after.proven else after.estimate
            return replace(known, estimate=estimate, best_moves=(cell,), line=(cell,))
    defends = known.defends and not refutation.moves_to_win
    return replace(as_lost(known, refutation), best_moves=(first,), line=(first,), defends=defends)


def won_by(cell: int, after: Assessment) -> Assessment:
    """What is known of a position in which `cell` wins. Another move may win by more."""
    moves = None if after.moves_to_win is None or after.margin else after.moves_to_win + 1
    return Assessment(after.verdict, after.estimate, (cell,), (cell, *after.line), moves, True)


def as_lost(known: Assessment, proof: Assessment) -> Assessment:
    """An estimate, given a proof from elsewhere that the mover loses. Its advice stands."""
    return replace(known, verdict=proof.verdict, estimate=proof.estimate)


def judge(
    position: Position,
    cell: int,
    played: JudgedMove | None = None,
    later: Assessment | None = None,
) -> JudgedMove:
    """Judge a move. A review may know more than a search: of the move `played` here, or `later`."""
    if played and played.cell == cell:
        return played
    before = analysis_of(position)
    if played and played.before.winner is position.to_move.opponent and not before.proven:
        before = as_lost(before, played.before)
    after = later or _after(position, cell, FULL_EFFORT)
    return position.board.coach().judged(position, cell, before, after)


def forget() -> None:
    """Drop the remembered searches, which save time and change no answer."""
    analysis_of.cache_clear()
    _after.cache_clear()


@lru_cache(_REMEMBERED)
def _after(position: Position, cell: int, effort: int) -> Assessment:
    return assess(position.play(cell), effort // _CHECKING_PART)
