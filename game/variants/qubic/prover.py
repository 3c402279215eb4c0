"""Proves 4x4x4 wins that need quiet moves, by proof-number search.

Each position and move has a proof number, a guess at the work that its proof still needs: 0 once
it is proven, and infinite once it is given up. A position's is that of its easiest move, and a
move's is the sum over the replies that no forcing win beats. Each step follows the easiest move to
its hardest reply. The guesses only steer: a move is proven when every reply has been beaten.

How a position is searched depends on that position alone, so there is no table and there are no
killer moves. A player with no memory therefore finds the rest of a proof again on its next turn,
within the same budget.
"""

from dataclasses import dataclass, field
from math import exp, inf
from operator import attrgetter

from game.ai import Budget, OutOfBudgetError, Run
from game.rules import cells_of, distinct_moves, mask_of
from game.variants.qubic.book import Sides, orient, shipped_book, turned_back
from game.variants.qubic.forcing import BOARD, find_forcing_win
from game.variants.qubic.line_sets import LINES_THROUGH, cells_against
from game.variants.qubic.lines import gaps, threat_cells
from game.variants.qubic.search import Evaluation

_RUN_NODES = 500
_DEFENDERS_RUN_NODES = 120
_RICH_CELLS = mask_of(cell for cell, lines in enumerate(LINES_THROUGH) if lines.bit_count() > 4)

# The guesses, tuned on won positions. The first two are in the evaluation's units.
_POSITION_SCALE = 350
_MOVE_SCALE = 100
_THREAT_FACTOR = 1.3
_BLOCK_FACTOR = 0.4
_UNSEEN_SHARE = 0.3
_IDLE_REPLIES = 60

# What the prover's own work costs, in nodes of the forcing search that take as long.
_STEP_NODES = 4
_POSITION_NODES = 45

_work = attrgetter("work")


@dataclass(slots=True, eq=False)
class _ProofNode:
    """A position in the standard orientation, with the attacker to move."""

    sides: Sides
    work: float
    scores: dict[int, int] = field(default_factory=dict)
    """What the evaluation makes of each move worth trying."""
    moves: list["_ProofMove"] = field(default_factory=list)


@dataclass(slots=True, eq=False)
class _ProofMove:
    cell: int
    work: float
    unseen: int | None = None
    """The replies that are still to be looked at, or None before the first look at the move."""
    survivors: list[_ProofNode] = field(default_factory=list)


def quiet_win(attacker: int, defender: int, budget: Budget) -> list[int]:
    """Cells, equal by symmetry, that are proven to win for the attacker, who is to move.

    There are none if the budget finds no proof. A win on the spot is the caller's to see.
    """
    prover = _Prover(budget)
    try:
        root = prover.position(attacker, defender)
        while 0 < root.work < inf:
            prover.grow(root)
    except OutOfBudgetError:
        budget.left = 0  # What is left was too little for a step, so no caller may have it back.
        return []
    if root.work:
        return []
    cell = root.moves[0].cell if root.moves else shipped_book()[root.sides]
    return turned_back(cell, orient(attacker, defender)[1])


class _Prover:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._evaluation = Evaluation()

    def position(self, attacker: int, defender: int) -> _ProofNode:
        self._budget.spend(_POSITION_NODES)
        sides, turns = orient(attacker, defender)
        if sides in shipped_book():
            return _ProofNode(sides, 0)
        scores, due = self._evaluation.move_scores(*sides), gaps(*sides[::-1])
        if not scores or due.bit_count() > 1:
            return _ProofNode(sides, inf)
        if due:
            scores = {cell: scores[cell] for cell in cells_of(due)}
        elif len(turns) > 1:
            self._budget.spend(_POSITION_NODES)
            scores = {cell: scores[cell] for cell, *_ in distinct_moves(BOARD, *sides)}
        work = _difficulty(max(scores.values())) * (_BLOCK_FACTOR if due else 1)
        return _ProofNode(sides, work, scores)

    def grow(self, position: _ProofNode) -> None:
        """One step of the search."""
        self._budget.spend(_STEP_NODES)
        moves = position.moves = position.moves or self._moves(position)
        move, (attacker, defender) = moves[0], position.sides
        attacker |= 1 << move.cell
        if move.unseen is None:
            self._first_look(move, attacker, defender, position.scores[move.cell])
        else:
            if move.unseen:
                move.unseen = self._find_survivor(move, attacker, defender, move.unseen)
            else:
                self.grow(max(move.survivors, key=_work))
                move.survivors = list(filter(_work, move.survivors))
            move.work = sum(map(_work, move.survivors))
            if move.unseen:
                move.work *= 1 + _UNSEEN_SHARE * move.unseen.bit_count() / len(move.survivors)
        moves.sort(key=_work)
        position.work = moves[0].work

    def _moves(self, position: _ProofNode) -> list[_ProofMove]:
        self._budget.spend(_POSITION_NODES)
        scores, threats = position.scores, threat_cells(*position.sides)
        best = max(scores.values())
        factors = {
            cell: _THREAT_FACTOR if threats >> cell & 1 else exp((best - score) / _MOVE_SCALE)
            for cell, score in scores.items()
        }
        return sorted(
            (_ProofMove(cell, position.work * factors[cell]) for cell in scores), key=_work
        )

    def _first_look(self, move: _ProofMove, attacker: int, defender: int, score: int) -> None:
        """A move that threatens a forcing win leaves only the replies that could spoil it."""
        empty = BOARD.all_cells ^ attacker ^ defender
        if due := gaps(attacker, defender):
            move.unseen = due & -due
        elif not empty or self._run(defender, attacker, _DEFENDERS_RUN_NODES):
            move.work = inf
        elif run := self._run(attacker, defender, _RUN_NODES):
            move.unseen = cells_against(run, attacker, defender)
        else:
            move.unseen, move.work = empty, _IDLE_REPLIES * _difficulty(score)

    def _find_survivor(self, move: _ProofMove, attacker: int, defender: int, unseen: int) -> int:
        """Look at replies until one needs a proof of its own. Gives those still unseen."""
        while unseen:
            likely = unseen & _RICH_CELLS or unseen
            reply = likely & -likely
            unseen ^= reply
            if run := self._run(attacker, defender | reply, _RUN_NODES):
                # The run beats every other reply that does not touch it.
                unseen &= cells_against(run, attacker, defender)
                continue
            after = self.position(attacker, defender | reply)
            if after.work and all(after.sides != other.sides for other in move.survivors):
                move.survivors.append(after)
                break
        return unseen

    def _run(self, attacker: int, defender: int, nodes: int) -> Run | None:
        share = Budget(nodes)
        try:
            return find_forcing_win(attacker, defender, share)
        except OutOfBudgetError:
            return None
        finally:
            self._budget.spend(_STEP_NODES + nodes - share.left)


def _difficulty(score: int) -> float:
    return exp(-score / _POSITION_SCALE)
