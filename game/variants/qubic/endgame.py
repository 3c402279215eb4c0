"""Solves late 4x4x4 positions exactly."""

from game.ai import Budget, OutOfBudgetError, crossings
from game.rules import cells_of
from game.variants.qubic.forcing import BOARD

Needs = frozenset[int]

_NONE: Needs = frozenset()
_MOST_KNOWN = 40_000
_SURE = 16
_WEIGHTS = (_SURE, 8, 4, 2, 1)
"""A need's Erdős-Selfridge potential, by its size. Less than `_SURE` in all can be blocked."""


def _needs(mine: int, theirs: int) -> Needs:
    return frozenset(line & ~mine for line in BOARD.line_masks if not line & theirs)


class Endgame:
    """Solves late positions exactly, draws included. Positions a move apart share the work.

    All that matters by then is each player's *needs*: for each line that they can still complete,
    the bitboard of its empty cells. Only a cell where two needs cross is worth playing.
    """

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._known: dict[tuple[Needs, Needs], int] = {}

    def wins(self, mine: int, theirs: int) -> list[int]:
        """A cell that wins for the mover, or none if best play gives no more than a draw.

        Raises `OutOfBudgetError`.
        """
        try:
            return cells_of(self._win(_needs(mine, theirs), _needs(theirs, mine)))
        except OutOfBudgetError:
            self._budget.left = 0  # Later questions are answered only from what is known.
            raise

    def _win(self, attack: Needs, defence: Needs) -> int:
        """The bit of a winning cell for the attacker, who is to move, or else 0."""
        if not defence:
            attack = self._unpaired(attack)
        if (attack, defence) not in self._known:
            if len(self._known) >= _MOST_KNOWN:
                self._known.clear()
            self._known[attack, defence] = self._search(attack, defence)
        return self._known[attack, defence]

    def _search(self, attack: Needs, defence: Needs) -> int:
        self._charge(attack, defence)
        pairs = forks = potential = 0
        for need in attack:
            size = need.bit_count()
            if size == 1:
                return need
            if size == 2:
                forks |= pairs & need
                pairs |= need
            potential += _WEIGHTS[size]
        if due := [need for need in defence if not need & need - 1]:
            return (
                due[0] if len(due) == 1 and not self._holds(*_take(due[0], attack, defence)) else 0
            )
        if forks:
            return forks & -forks
        # Most attacks would fail even against a defender who had no lines, which is quick to show.
        if 2 * potential < _SURE or (defence and not self._win(attack, _NONE)):
            return 0
        for cell in self._choices(attack, defence):
            if not self._holds(*_take(cell, attack, defence)):
                return cell
        return 0

    def _holds(self, attack: Needs, defence: Needs) -> bool:
        """Whether the defender, who is to move and has no line to complete, avoids a loss."""
        self._charge(attack, defence)
        due = [need for need in attack if not need & need - 1]
        if len(due) > 1:
            return False
        if not due and sum([_WEIGHTS[need.bit_count()] for need in attack]) < _SURE:
            return True
        cells = due or self._choices(attack, defence)
        return not cells or any(
            not self._win(*_take(cell, defence, attack)[::-1]) for cell in cells
        )

    def _choices(self, attack: Needs, defence: Needs) -> list[int]:
        """The bits of the cells where needs cross, the heaviest first."""
        self._charge(attack, defence)
        _, crossed = crossings((*attack, *defence))
        weights: dict[int, int] = {}
        for needs, share in ((attack, 2), (defence, 1)):
            for need in needs:
                weight, cells = share * _WEIGHTS[need.bit_count()], need & crossed
                while cells:
                    cell = cells & -cells
                    cells ^= cell
                    weights[cell] = weights.get(cell, 0) + weight
        return sorted(sorted(weights), key=weights.__getitem__, reverse=True)

    def _unpaired(self, attack: Needs) -> Needs:
        """Without the needs that have two cells to themselves: one answers the other."""
        while True:
            self._charge(attack, _NONE)
            alone = ~crossings(attack)[1]
            rest = [need for need in attack if (need & alone).bit_count() < 2]
            if len(rest) == len(attack):
                return attack
            attack = frozenset(rest)

    def _charge(self, attack: Needs, defence: Needs) -> None:
        """Pay for one look at the needs, in nodes of the forcing search that take as long."""
        self._budget.spend(1 + (len(attack) + len(defence)) // 6)


def _take(cell: int, mine: Needs, theirs: Needs) -> tuple[Needs, Needs]:
    rest = ~cell
    unblocked = [need for need in theirs if not need & cell]
    return frozenset([need & rest for need in mine]), frozenset(unblocked)
