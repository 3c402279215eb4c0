"""A hint: a good move, with true words that say why, and the one idea to draw for it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from game.ai import Assessment, require_open
from game.coach.describing import first_name, joined, names_of
from game.coach.judgement import analysis_of
from game.coach.threats import OwnedLine, due, lines_on, owned, wins_now
from game.rules import Line, Position, line_name
from game.words import counted, sentence


class ThreatStep(NamedTuple):
    """One of the attacker's moves in a forcing win."""

    moves: tuple[int, ...]
    """Both players' moves so far. The words call each by its place here, from 1."""
    lines: tuple[Line, ...]
    """The attacker's one line, or the two of a fork."""
    words: str


@dataclass(frozen=True)
class Hint:
    move: int
    reason: str
    proven: bool
    """Whether all that `reason` says is proven. The verdict has a flag of its own."""
    lines: tuple[OwnedLine, ...]
    steps: tuple[ThreatStep, ...] = ()
    """A forcing win, if the move starts one."""


def hint(position: Position) -> Hint:
    """Find and explain the best move. Raises `GameOverError` if there is no move to make."""
    require_open(position)
    return explain(position, analysis_of(position))


def explain(position: Position, assessment: Assessment) -> Hint:
    """The hint for the best move of an open position that has already been assessed."""
    return position.board.coach().reasons(position, assessment).best()


class Reasons:
    """The things that can be said of a best move under any rules. A variant's subclass adds more.

    `attacks`, `blocks` and `defences` yield the hints that are true, and the first is given. So
    each may assume that those before it are false.
    """

    def __init__(self, position: Position, assessment: Assessment) -> None:
        self.position, self.assessment, self.board = position, assessment, position.board
        self.player, self.rival = position.to_move, position.to_move.opponent
        self.cell, self.coach = assessment.best_moves[0], self.board.coach()
        self.after, self.names = position.play(self.cell), names_of(position, self.cell)
        self.made = self.coach.lines_made(position, self.cell)

    def best(self) -> Hint:
        if self.assessment.winner is self.player:
            found = chain(self.attacks(), self.blocks())
        else:
            found = chain(self.blocks(), self.defences() if self.assessment.defends else ())
        return next(found, None) or self.by_verdict()

    def attacks(self) -> Iterator[Hint]:
        """Yield the reasons for a move that is proven to win."""
        if wins_now(self.position) >> self.cell & 1:
            line = line_name(self.board, self.made[0])
            reason = sentence("{cell} wins: it completes {line}.", line=line, **self.names)
            yield self.hint(reason, self.made)
        if due(self.after).bit_count() > 1:
            reason = sentence(
                "{cell} makes two threats, and {rival} can block only one.", **self.names
            )
            yield self.hint(reason, self.made)

    def blocks(self) -> Iterator[Hint]:
        for blocked in lines_on(self.position, self.rival, 1 << self.cell):
            if left := wins_now(self.after):
                reason = sentence(
                    "{cell} blocks one threat, but {rival} can still win on {other}.",
                    other=first_name(self.board, left),
                    **self.names,
                )
                other = lines_on(self.position, self.rival, left & -left)
                yield self.hint(reason, theirs=(blocked, *other))
            reason = sentence(
                "{cell} blocks {rival}, who threatens to complete {line}.",
                line=line_name(self.board, blocked),
                **self.names,
            )
            yield self.defence(reason, theirs=[blocked])

    def defences(self) -> Iterator[Hint]:
        """Yield the reasons for a move that leaves the opponent no forcing win."""
        # The opponent's mark on this cell, in place of the mover's.
        taken = 1 << self.cell
        instead = Position(self.board, self.after.x ^ taken, self.after.o ^ taken)
        threats = lines_on(instead, self.rival, instead.playable)
        if len(threats) > 1:
            reason = sentence(
                "{cell} takes the cell where {rival} would make two threats.", **self.names
            )
            yield self.defence(reason, theirs=threats[:2])

    def verdict(self) -> str:
        """What the engine's verdict alone says for the move."""
        winner, moves, names = self.assessment.winner, self.assessment.moves_to_win, self.names
        if winner is self.player and moves:
            return counted("{cell} wins in {count} with best play.", moves, **names)
        if winner is self.player:
            return sentence("{cell} wins with best play.", **names)
        if winner and self.is_proven:
            return sentence("{cell} holds out longest, but {rival} wins with best play.", **names)
        if winner:
            return sentence("{cell} looks toughest, but {rival} wins with best play.", **names)
        if self.is_proven:
            return sentence("{cell} is safe.", **names)
        return sentence("{cell} looks best.", **names)

    @property
    def is_proven(self) -> bool:
        """Whether `verdict` is. Only an exact engine knows which move loses most slowly."""
        lost = self.assessment.winner is self.rival
        return self.board.engine().exact if lost else self.assessment.proven

    def by_verdict(self) -> Hint:
        """The hint for a move with no tactical point: the verdict, then the move's merit."""
        reason = joined(self.verdict(), self.coach.merit(self.position, self.cell))
        lines = tuple(self.coach.lines_of_merit(self.position, self.cell))
        return Hint(self.cell, reason, self.is_proven, lines)

    def defence(self, reason: str, mine: Iterable[Line] = (), theirs: Iterable[Line] = ()) -> Hint:
        """A hint with a warning, if the game is lost all the same."""
        if self.assessment.winner is self.rival:
            reason = joined(reason, sentence("With best play, {rival} wins anyway.", **self.names))
        return self.hint(reason, mine, theirs)

    def hint(self, reason: str, mine: Iterable[Line] = (), theirs: Iterable[Line] = ()) -> Hint:
        """A hint whose reason is proven, with the mover's lines and the opponent's."""
        return Hint(
            self.cell, reason, True, (*owned(self.player, mine), *owned(self.rival, theirs))
        )
