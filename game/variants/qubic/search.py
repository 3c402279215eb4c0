"""The evaluation of quiet 4x4x4 positions, and alpha-beta over the quiet moves.

The evaluation counts the marks on each line and in each plane. Planes matter because a few marks
alone in one are usually enough for a forcing win. A score is the log-odds of winning, in
hundredths, for the player who has just moved.

The search looks for a forcing win at every position. Depth counts quiet moves. A threat and its
block cost none, so they cannot push a loss out of sight. Only a position's few best moves are
searched, but moves that lose do not count towards those few: `LOST` means that every move was
refuted, so it and `WON` are proofs.
"""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import combinations
from math import tanh
from operator import itemgetter
from typing import NamedTuple

from game.ai import Budget, Run
from game.rules import cells_of, mask_of
from game.variants.qubic.forcing import BOARD
from game.variants.qubic.line_sets import cells_against, replay_run
from game.variants.qubic.lines import gaps, threat_cells

RegionWorths = tuple[tuple[int, ...], ...]
"""A region's worth, by the player's marks in it (row) and the opponent's (column).

The last row and column stand for any higher count too.
"""


class Weights(NamedTuple):
    line: RegionWorths
    plane: RegionWorths


# Fitted to the results of self-play by tools/fit_evaluation.py.
WEIGHTS = Weights(
    line=((-6, -36, -135, 0), (23, 0, 0, 0), (125, 0, 0, 0), (0, 0, 0, 0)),
    plane=(
        (12, -45, -129, -229, -229),
        (62, 2, -49, -105, -166),
        (121, 46, 1, -47, -62),
        (267, 117, 68, 10, -31),
        (439, 206, 65, 16, -1),
    ),
)


def expected_result(score: float) -> float:
    """A score as the expected result, from -1 for a loss to 1 for a win."""
    return tanh(score / 200)


@cache
def planes() -> tuple[int, ...]:
    """The bitboards of the 12 flat planes and the 6 that cut the cube diagonally."""
    places = list(enumerate(map(BOARD.place_of, range(BOARD.cell_count))))
    last = BOARD.side - 1
    flat = [
        mask_of(cell for cell, place in places if place[axis] == level)
        for axis in range(BOARD.dimensions)
        for level in range(BOARD.side)
    ]
    diagonal = [
        mask_of(cell for cell, place in places if place[one] == abs(start - place[other]))
        for one, other in combinations(range(BOARD.dimensions), 2)
        for start in (0, last)
    ]
    return (*flat, *diagonal)


class Evaluation:
    """Scores all the moves of a position at once."""

    def __init__(self, weights: Weights = WEIGHTS) -> None:
        line, plane = _with_gains(weights.line), _with_gains(weights.plane)
        self._regions = [(mask, line) for mask in BOARD.line_masks]
        self._regions += [(mask, plane) for mask in planes()]
        self._around = _regions_around()

    def move_scores(self, mine: int, theirs: int) -> dict[int, int]:
        """For each empty cell, the score once `mine` has taken it."""
        worths, gains = zip(
            *[
                table[(mine & region).bit_count()][(theirs & region).bit_count()]
                for region, table in self._regions
            ],
            strict=True,
        )
        score, taken = sum(worths), mine | theirs
        return {
            cell: score + sum(around(gains))
            for cell, around in enumerate(self._around)
            if not taken >> cell & 1
        }


@cache
def _with_gains(table: RegionWorths) -> list[list[tuple[int, int]]]:
    """For any two counts of marks, the region's worth and what one more mark would add."""
    last, counts = len(table) - 1, range(BOARD.side**2 + 1)

    def worth(mine: int, theirs: int) -> int:
        return table[min(mine, last)][min(theirs, last)]

    return [
        [(worth(mine, theirs), worth(mine + 1, theirs) - worth(mine, theirs)) for theirs in counts]
        for mine in counts
    ]


@cache
def _regions_around() -> list[Callable[[Sequence[int]], Sequence[int]]]:
    """For each cell, what picks its own lines and planes out of a list of them all."""
    regions = (*BOARD.line_masks, *planes())
    return [
        itemgetter(*(index for index, region in enumerate(regions) if region >> cell & 1))
        for cell in cells_of(BOARD.all_cells)
    ]


WON = 100_000
LOST = -WON

RunFinder = Callable[[int, int, Budget], Run | None]
"""Gives the attacker's forcing win, as `find_forcing_win` does. It may pass over the long ones."""

_WIDTH = 4

# What the search's own work costs, in nodes of the forcing search that take as long.
_SCAN_NODES = 5
_EVALUATION_NODES = 25


class RankedMoves(NamedTuple):
    quiet: list[int]
    """The most promising first."""
    threats: list[int]
    scores: dict[int, int]
    """What the evaluation makes of each."""


def ranked_moves(evaluation: Evaluation, mine: int, theirs: int) -> RankedMoves:
    scores = evaluation.move_scores(mine, theirs)
    ranked = sorted(scores, key=scores.__getitem__, reverse=True)
    threats = threat_cells(mine, theirs)
    return RankedMoves(
        quiet=[cell for cell in ranked if not threats >> cell & 1],
        threats=[cell for cell in ranked if threats >> cell & 1],
        scores=scores,
    )


class QuietSearch:
    """Alpha-beta over quiet moves. Methods take the mover's marks first, and spend the budget."""

    def __init__(self, budget: Budget, find_run: RunFinder, evaluation: Evaluation) -> None:
        self._budget = budget
        self._find_run = find_run
        self._evaluation = evaluation
        self._runs: dict[tuple[int, int], Run | None] = {}
        self._moves: dict[tuple[int, int], RankedMoves] = {}
        self._bounds: dict[tuple[int, int, int], tuple[int, int]] = {}
        self._decided: dict[tuple[int, int], int] = {}

    def survives(self, mine: int, theirs: int, cell: int) -> bool:
        """Whether `cell` denies the opponent a forcing win, and does not merely put one off."""
        return self.move_score(mine, theirs, cell, 1, LOST, LOST + 1) > LOST

    def move_score(
        self, mine: int, theirs: int, cell: int, depth: int, alpha: int, beta: int
    ) -> int:
        """The score of a move that completes no line. Outside alpha to beta it is a bound."""
        moves, after = self.moves(mine, theirs), mine | 1 << cell
        if cell in moves.threats:
            return -self._score(theirs, after, depth + 1, -beta, -alpha)
        if depth > 1:
            return -self._score(theirs, after, depth - 1, -beta, -alpha)
        score = moves.scores[cell]
        return LOST if score > alpha and self.run(theirs, after) else score

    def moves(self, mine: int, theirs: int) -> RankedMoves:
        if (mine, theirs) not in self._moves:
            self._budget.spend(_EVALUATION_NODES)
            self._moves[mine, theirs] = ranked_moves(self._evaluation, mine, theirs)
        return self._moves[mine, theirs]

    def run(self, mine: int, theirs: int) -> Run | None:
        """The mover's forcing win."""
        if (mine, theirs) not in self._runs:
            self._budget.spend(_SCAN_NODES)
            self._runs[mine, theirs] = self._find_run(mine, theirs, self._budget)
        return self._runs[mine, theirs]

    def _score(self, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
        self._budget.spend(1)
        if (mine, theirs) in self._decided:
            return self._decided[mine, theirs]
        if self.run(mine, theirs):
            return WON
        if mine | theirs == BOARD.all_cells:
            return 0
        least, most = self._bounds.get((mine, theirs, depth), (LOST, WON))
        if least >= beta or least == most:
            return least
        if most <= alpha:
            return most
        self._budget.spend(_SCAN_NODES)
        if due := gaps(theirs, mine):
            score = self._block_score(mine, theirs, due, depth, alpha, beta)
        else:
            score = self._free_score(mine, theirs, depth, alpha, beta)
        if score in (WON, LOST):
            self._decided[mine, theirs] = score
        self._bounds[mine, theirs, depth] = (
            score if score > alpha else least,
            score if score < beta else most,
        )
        return score

    def _block_score(
        self, mine: int, theirs: int, due: int, depth: int, alpha: int, beta: int
    ) -> int:
        if due.bit_count() > 1:
            return LOST
        if depth > 1:
            return -self._score(theirs, mine | due, depth - 1, -beta, -alpha)
        return self.move_score(mine, theirs, due.bit_length() - 1, depth, alpha, beta)

    def _free_score(self, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
        """The best of the first few quiet moves that survive. Threats are a last resort."""
        moves = self.moves(mine, theirs)
        best, best_cell, wanted = LOST, None, _WIDTH if depth > 1 else 1
        hopeful, refutation = BOARD.all_cells, None
        for cell in moves.quiet + moves.threats:
            if not hopeful >> cell & 1:
                continue
            if best > LOST and cell in moves.threats:
                break
            after = mine | 1 << cell
            if refutation and self._replays(theirs, after, refutation):
                continue
            score = self.move_score(mine, theirs, cell, depth, max(alpha, best), beta)
            if run := self._runs.get((theirs, after)):
                refutation = run
                hopeful &= self._cells_against(run, mine, theirs)
            if score > best:
                best, best_cell = score, cell
            wanted -= score > LOST
            if best >= beta or not wanted:
                break
        if depth > 1 and best_cell in moves.quiet:
            moves.quiet.sort(key=lambda cell: cell != best_cell)
        return best

    def _replays(self, attacker: int, defender: int, run: Run) -> bool:
        self._budget.spend(_SCAN_NODES)
        return replay_run(attacker, defender, run)

    def _cells_against(self, run: Run, defender: int, attacker: int) -> int:
        self._budget.spend(_SCAN_NODES)
        return cells_against(run, attacker, defender)
