"""What the coach adds in Gravity, where a threat waits until the cell below it is filled."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from game.ai import assess
from game.coach import (
    BLOCK,
    WIN,
    Answer,
    Block,
    Coach,
    Goal,
    Hint,
    JudgedMove,
    Reasons,
    Win,
    Words,
    due,
    first_name,
    joined,
    lines_on,
    lost,
    names_of,
    owned,
    quiet_merit,
    solved,
    tactical_merit,
    task_words,
    wanted,
    wins_now,
)
from game.rules import Line, Position, cells_of
from game.variants.gravity.tactics import PLANE
from game.variants.gravity.wins import WinSearch
from game.words import counted, sentence


def poisoned(position: Position) -> int:
    """The playable cells that would let the opponent play above them and win."""
    under = wanted(position, position.to_move.opponent) << PLANE
    return under & position.playable & ~wins_now(position)


def stacked(position: Position) -> int:
    """The cells that must be blocked, and whose block lets the opponent win above it."""
    return due(position) & poisoned(position)


def new_waiting(position: Position, cell: int) -> int:
    """The cells that a move makes the mover want, and that cannot be played yet."""
    after, mover = position.play(cell), position.to_move
    return wanted(after, mover) & ~wanted(position, mover) & ~after.playable


class GravityReasons(Reasons):
    def attacks(self) -> Iterator[Hint]:
        yield from super().attacks()
        if lower := stacked(self.after):
            reason = sentence(
                "{cell} stacks two threats: if {rival} blocks on {lower}, {player} wins above it.",
                lower=first_name(self.board, lower),
                **self.names,
            )
            yield self.hint(reason, self.made)

    def by_verdict(self) -> Hint:
        """A warning is more use than the merit of a quiet move."""
        traps = poisoned(self.position) & ~(1 << self.cell)
        if self.made or not traps:
            return super().by_verdict()
        trap = first_name(self.board, traps)
        warning = sentence(
            "{trap} would let {rival} play above it and win.", trap=trap, **self.names
        )
        theirs = lines_on(self.position, self.rival, (traps & -traps) >> PLANE)
        reason = joined(self.verdict(), warning)
        return Hint(self.cell, reason, self.is_proven, tuple(owned(self.rival, theirs)))


class GravityCoach(Coach):
    reasons = GravityReasons

    def merit(self, position: Position, cell: int) -> str:
        if (after := position.play(cell)).is_over:
            return super().merit(position, cell)
        threats = lines_on(after, position.to_move, due(after))
        if poisoned(position) >> cell & 1:
            return sentence("It lets {rival} play above it and win.", rival=after.to_move)
        if len(threats) > 1:
            return sentence("It leaves {rival} two threats to block at once.", rival=after.to_move)
        if stacked(after):
            lower = first_name(after.board, stacked(after))
            return sentence(
                "It leaves two threats stacked, on {cell} and just above it.", cell=lower
            )
        if merit := tactical_merit(position, cell, threats):
            return merit
        if waiting := new_waiting(position, cell):
            names = names_of(position, cells_of(waiting)[-1])
            return sentence("It sets a trap on {cell}, which waits for a bead below it.", **names)
        return quiet_merit(position, cell)

    def lines_made(self, position: Position, cell: int) -> tuple[Line, ...]:
        """Threats that wait are drawn too: one stacked on a threat, or any if none is playable."""
        if (after := position.play(cell)).is_over:
            return super().lines_made(position, cell)
        cells = due(after) or new_waiting(position, cell)
        if cells.bit_count() == 1:
            cells |= stacked(after) >> PLANE
        return lines_on(after, position.to_move, cells)[:2]

    def punishment(self, move: JudgedMove) -> str:
        if poisoned(move.position) >> move.cell & 1:
            return _lets_win_above(move.position, move.cell)
        return super().punishment(move)


# The goals of its exercises. Every claim comes from a full search of a stated depth.


def goal_of(kind: str, depth: int) -> Goal:
    return {WIN: WinIn(depth), BLOCK: Block()}.get(kind, HoldOut(depth))


class WinIn(Win):
    """Win in `moves`, where a quiet move counts like any other."""

    def _by_threats(self, position: Position) -> bool:
        return False


@dataclass(frozen=True)
class HoldOut(Goal):
    """Find a move that leaves the opponent no win within `moves`. A puzzle has just one."""

    moves: int

    def task(self, position: Position) -> Words:
        moves, rival = self.moves, position.to_move.opponent
        how = counted(
            "Every peg but one lets {rival} win within {count} moves.", moves, rival=rival
        )
        if moves == 1:
            how = sentence("Every peg but one lets {rival} win at once.", rival=rival)
        return task_words(position, sentence("Find the only defence"), how)

    def solutions(self, position: Position) -> list[int]:
        return sorted(WinSearch().defences(position, self.moves))

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        moves, names = self.moves, names_of(position, cell)
        if moves == 1:
            return solved(sentence("After {cell}, {rival} cannot win at once.", **names))
        return solved(
            counted("After {cell}, {rival} has no sure win within {count} moves.", moves, **names)
        )

    def _refute(self, position: Position, cell: int) -> Answer:
        if poisoned(position) >> cell & 1:
            words = sentence("That loses"), _lets_win_above(position, cell)
            return Answer(False, words, (cell - PLANE,))
        return lost(position, cell, assess(position.play(cell)).line)


def _lets_win_above(position: Position, cell: int) -> str:
    return sentence("{cell} lets {rival} play above it and win.", **names_of(position, cell))
