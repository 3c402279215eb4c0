"""Chooses a 4x4x4 move where the proof offers none. Every function takes the mover's marks first.

`choose` searches ever deeper, and then checks that its move leaves no forcing win; if every move
does, it takes the one hardest to punish. `solve` adds the provers, for a mover with no forcing
win: a win if they find one, or else a move that they cannot beat. Candidate cells are always given
in order of preference.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from math import prod

from game.ai import Budget, OutOfBudgetError, lines_of_run, novice_misses, winning_cells
from game.rules import cells_of, distinct_moves
from game.variants.qubic.endgame import Endgame
from game.variants.qubic.forcing import (
    BOARD,
    find_forcing_win,
    quick_forcing_win,
    shortest_forcing_win,
)
from game.variants.qubic.prover import quiet_win
from game.variants.qubic.search import LOST, WON, Evaluation, QuietSearch, ranked_moves

_CHECKING_SHARE = 2  # Checking the choice may take twice the nodes of looking ahead.
_FULL_WIDTH_DEPTH = 3
_WIDTH = 8


@dataclass(frozen=True)
class SearchResult:
    """The move that was chosen, and what is known of it."""

    cells: tuple[int, ...]
    """The move, and its equals by symmetry."""
    score: int
    """`WON` or `LOST` where that is proven, and otherwise the evaluation's estimate."""
    safe: bool
    """Whether the move is proven to leave the opponent no forcing win."""
    drawn: bool = False
    """Whether the game is proven drawn, and the move to keep it so."""


def choose(mine: int, theirs: int, nodes: int, noise: Mapping[int, int]) -> SearchResult:
    """The move for `mine` in an open game. `noise` is added to cells' scores, to vary the play."""
    if wins := winning_cells(BOARD, mine, theirs):
        return SearchResult(tuple(cells_of(wins)), WON, safe=True)
    equals = sensible_moves(mine, theirs)
    root = _RootSearch(mine, theirs, list(equals), nodes, noise)
    with suppress(OutOfBudgetError):
        root.deepen()
    if root.score == WON:
        return SearchResult(equals[root.alive[0]], WON, safe=True)
    budget = Budget(nodes * _CHECKING_SHARE)
    cell, safe = first_safe(mine, theirs, root.alive + root.refuted, budget)
    if cell is None:
        return SearchResult(equals[longest_defence(mine, theirs, root.ranked, budget)], LOST, False)
    return SearchResult(equals[cell], root.score if root.alive else LOST, safe)


def sensible_moves(mine: int, theirs: int) -> dict[int, tuple[int, ...]]:
    """One cell of each set of equals, with its set. Even a block that loses beats no block."""
    if due := winning_cells(BOARD, theirs, mine):
        return {cell: (cell,) for cell in cells_of(due)}
    return {group[0]: tuple(group) for group in distinct_moves(BOARD, mine, theirs)}


class _RootSearch:
    """Iterative deepening over the root's moves, kept in order so that it can stop at any time."""

    def __init__(
        self, mine: int, theirs: int, cells: list[int], nodes: int, noise: Mapping[int, int]
    ) -> None:
        self._sides = mine, theirs
        self._noise = noise
        evaluation = Evaluation()
        self._search = QuietSearch(Budget(nodes), quick_forcing_win, evaluation)
        moves = ranked_moves(evaluation, mine, theirs)
        self.ranked = [cell for cell in moves.quiet + moves.threats if cell in cells]
        self.alive = self.ranked.copy()
        """The moves not known to lose, the best first."""
        self.refuted: list[int] = []
        """The moves that lose, those whose loss lies deepest first."""
        self.score = moves.scores[self.alive[0]]

    def deepen(self) -> None:
        mine, theirs = self._sides
        for depth in range(1, BOARD.cell_count - (mine | theirs).bit_count() + 1):
            self._compare(depth)
            if self.score == WON or not self.alive:
                return

    def _compare(self, depth: int) -> None:
        best, survivors, newly_refuted = LOST, 0, 0
        for cell in self.alive.copy():
            bonus = self._noise.get(cell, 0)
            alpha = best - bonus if survivors else LOST
            score = self._search.move_score(*self._sides, cell, depth, alpha, WON)
            if score == LOST:
                self.alive.remove(cell)
                self.refuted.insert(newly_refuted, cell)
                newly_refuted += 1
                continue
            survivors += 1
            if score > alpha:
                best, self.score = score + bonus, score
                self.alive.remove(cell)
                self.alive.insert(0, cell)
            if score == WON or (depth > _FULL_WIDTH_DEPTH and survivors == _WIDTH):
                return


_LATE_MARKS = 30
_RECHECKING_PART = 5


def is_late(mine: int, theirs: int) -> bool:
    """Whether solving the position exactly is worth a try."""
    return (mine | theirs).bit_count() >= _LATE_MARKS


def solve(
    mine: int,
    theirs: int,
    nodes: int,
    proof_nodes: int,
    noise: Mapping[int, int],
    losing: int | None = None,
) -> SearchResult:
    """`choose`, with `proof_nodes` spent on each side's quiet wins.

    `losing` is a cell already proven to lose.
    """
    wins = _proven_wins(Endgame(Budget(nodes)), mine, theirs, Budget(proof_nodes))
    if wins:
        return SearchResult(tuple(wins), WON, safe=True)
    first = choose(mine, theirs, nodes, noise)
    if first.score in (WON, LOST):
        return first
    endgame, budget = Endgame(Budget(nodes)), Budget(proof_nodes)
    for cells in _candidates(mine, theirs, first.cells[0]):
        if losing in cells:
            continue
        safe = first.safe
        if cells != first.cells:
            cell, safe = first_safe(mine, theirs, [cells[0]], Budget(nodes // _RECHECKING_PART))
            if cell is None:
                continue
        # A move that is hard to refute must leave something for the rest.
        share = Budget(budget.left * 2 // 3)
        budget.left -= share.left
        answers = _proven_wins(endgame, theirs, mine | 1 << cells[0], share)
        budget.left += share.left
        if not answers:
            holds = answers is not None
            return replace(first, cells=cells, safe=safe or holds, drawn=holds and wins is not None)
    return replace(first, score=LOST)


def _candidates(mine: int, theirs: int, favourite: int) -> list[tuple[int, ...]]:
    """Every move with its equals by symmetry, the most promising first."""
    moves, equals = ranked_moves(Evaluation(), mine, theirs), sensible_moves(mine, theirs)
    order = dict.fromkeys([favourite, *moves.quiet, *moves.threats])
    return [equals[cell] for cell in order if cell in equals]


def _proven_wins(endgame: Endgame, mine: int, theirs: int, budget: Budget) -> list[int] | None:
    """Cells that win for the mover. It is empty if none does, and None if that is not known."""
    if is_late(mine, theirs):
        with suppress(OutOfBudgetError):
            return endgame.wins(mine, theirs)
    return quiet_win(mine, theirs, budget) or None


_PLAIN_WIN_MOVES = 3
"""A forcing win this short will be seen, so the defender may as well spend its threats first."""


def first_safe(mine: int, theirs: int, cells: list[int], budget: Budget) -> tuple[int | None, bool]:
    """The first cell proven to leave no forcing win, and True.

    Failing that, False with the first that the budget left in doubt, or with None if all lose.
    """
    share = Budget(0)
    search = QuietSearch(share, find_forcing_win, Evaluation())
    doubtful = []
    for cell in cells:
        # One stubborn case must leave something for the rest.
        share.left = granted = budget.left * 2 // 3
        try:
            if search.survives(mine, theirs, cell):
                return cell, True
        except OutOfBudgetError:
            doubtful.append(cell)
        finally:
            budget.left -= granted - share.left
    return next(iter(doubtful), None), False


def longest_defence(mine: int, theirs: int, cells: list[int], budget: Budget) -> int:
    """Of cells that all allow a forcing win, one that leaves the longest and least visible."""
    with suppress(OutOfBudgetError):
        for moves in range(2, BOARD.cell_count // 2):
            search = QuietSearch(
                budget, partial(shortest_forcing_win, most_moves=moves), Evaluation()
            )
            lasting = [cell for cell in cells if search.survives(mine, theirs, cell)]
            if not lasting:
                return _least_visible(search, mine, theirs, cells, moves)
            cells = lasting
    return cells[0]


def _least_visible(
    search: QuietSearch, mine: int, theirs: int, cells: list[int], moves: int
) -> int:
    threats = [cell for cell in cells if cell in search.moves(mine, theirs).threats]
    runs = {cell: run for cell in cells if (run := search.run(theirs, mine | 1 << cell))}
    if threats and (moves <= _PLAIN_WIN_MOVES or not runs):
        return threats[0]
    lines = {cell: lines_of_run(BOARD, theirs, mine | 1 << cell, run) for cell, run in runs.items()}
    return min(lines, key=lambda cell: _visibility(lines[cell]), default=cells[0])


def _visibility(lines: list[int]) -> float:
    """The chance that a novice notices every one of `lines`."""
    return prod(1 - novice_misses(BOARD)[line] for line in lines)
