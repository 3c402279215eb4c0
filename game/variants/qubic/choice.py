"""Chooses a 4x4x4 move where the proof offers none. Every function takes the mover's marks first.

Alpha-beta ranks the moves. The provers then look for a win, and try to beat each move in turn. A
mover in trouble takes the move that is hardest to beat. One who is lost plays on as the network
likes, which outlasts fallible opponents better. Cells are always given in order of preference.
"""

from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from math import prod
from typing import NamedTuple

from game.ai import Budget, OutOfBudgetError, lines_of_run, novice_misses, winning_cells
from game.rules import cells_of, distinct_moves
from game.variants.qubic.endgame import Endgame
from game.variants.qubic.forcing import BOARD, shortest_forcing_win
from game.variants.qubic.lines import threat_cells
from game.variants.qubic.prover import HOPELESS, Prover
from game.variants.qubic.search import ANY_LENGTH, LOST, WON, QuietSearch, Scout

_FULL_WIDTH_DEPTH = 3
_WIDTH = 8
_LATE_MARKS = 22
_PARTS = 64
"""The prover's nodes are handed out in so many."""
_TROUBLE = -200
"""A score under which the mover may well be lost."""
_EARLIEST_TROUBLE = 3
"""With fewer marks, no good move can be beaten in the time."""
_NODES_FOR_WORK = 10
_DOUBLING_NOISE = 30
"""This much noise makes a move seem twice as hard to beat."""
_NOISE_WHEN_LOST = 3
"""Noise then counts so many times, since variety costs least."""
_PLAIN_WIN_MOVES = 3
"""A forcing win this short will be seen, so the defender may as well spend its threats first."""


class Nodes(NamedTuple):
    """What one choice may spend."""

    search: int
    """On alpha-beta."""
    safety: int = 0
    """On showing that the move leaves no forcing win, and as many on the endgame."""
    proof: int = 0
    """On the prover."""
    trouble: int = 0
    """On the prover instead, for a mover who may well be lost."""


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


def choose(mine: int, theirs: int, nodes: Nodes, noise: Mapping[int, int]) -> SearchResult:
    """The move for `mine` in an open game.

    `noise` is added to cells' scores, to vary the play.
    """
    if wins := winning_cells(BOARD, mine, theirs):
        return SearchResult(tuple(cells_of(wins)), WON, safe=True)
    equals = sensible_moves(mine, theirs)
    choice = _Choice(mine, theirs, list(equals), noise)
    choice.prove(min(nodes.proof, nodes.search) // 4)  # Most wins are quick to prove.
    choice.look_ahead(nodes.search)
    marks = (mine | theirs).bit_count()
    if marks >= _LATE_MARKS:
        choice.solve_endgame(nodes.safety)
    if choice.score < _TROUBLE and marks >= _EARLIEST_TROUBLE:
        choice.resist(nodes.trouble)
    else:
        choice.prove(nodes.proof)
    if choice.score == WON or choice.drawn:
        group = next(group for group in equals.values() if choice.alive[0] in group)
        return SearchResult(group, choice.score, safe=True, drawn=choice.drawn)
    cells = list(dict.fromkeys(choice.alive + choice.ranked))
    cell, safe = first_safe(mine, theirs, cells, nodes.safety)
    if cell is None:
        cell = longest_defence(mine, theirs, choice.ranked, nodes.safety)
    return SearchResult(equals[cell], choice.score if cell in choice.alive else LOST, safe)


def sensible_moves(mine: int, theirs: int) -> dict[int, tuple[int, ...]]:
    """One cell of each set of equals, with its set. Even a block that loses beats no block."""
    if due := winning_cells(BOARD, theirs, mine):
        return {cell: (cell,) for cell in cells_of(due)}
    return {group[0]: tuple(group) for group in distinct_moves(BOARD, mine, theirs)}


class _Choice:
    """What is known of a position's moves. Each step adds to it, unless the result is proven."""

    def __init__(self, mine: int, theirs: int, cells: list[int], noise: Mapping[int, int]) -> None:
        self._mine, self._theirs, self._noise = mine, theirs, noise
        self._scout = Scout()
        self._prover = Prover(self._scout)
        self._spent_on = Counter[int]()
        threats = threat_cells(mine, theirs)
        scores = {cell: self._scout.score(mine, theirs, cell) for cell in cells}
        appeal = {cell: scores[cell] + _NOISE_WHEN_LOST * noise.get(cell, 0) for cell in cells}
        self.ranked = sorted(cells, key=lambda cell: (threats >> cell & 1, -appeal[cell]))
        self.alive = self.ranked.copy()
        """The moves not known to lose, the best first."""
        self.score = scores[self.alive[0]]
        self.drawn = False

    def look_ahead(self, nodes: int) -> None:
        self._scout.left, search = nodes, QuietSearch(self._scout)
        with suppress(OutOfBudgetError):
            for depth in range(1, BOARD.cell_count - (self._mine | self._theirs).bit_count() + 1):
                if self._is_open():
                    self._compare(search, depth)

    def solve_endgame(self, nodes: int) -> None:
        if not self._is_open():
            return
        endgame = Endgame(Budget(nodes))
        with suppress(OutOfBudgetError):
            if wins := endgame.wins(self._mine, self._theirs):
                self._prefer(wins[0], WON)
            while self._is_open():
                if endgame.wins(self._theirs, self._mine | 1 << self.alive[0]):
                    del self.alive[0]
                else:
                    self.score, self.drawn = 0, True

    def prove(self, nodes: int) -> None:
        """Work on a win, or on beating the best move, whichever looks the easier."""
        self._scout.left, part = nodes, nodes // _PARTS + 1
        win = 0
        while self._is_open() and self._scout.left > 0:
            if not (loss := self._beat(self.alive[0], 0)):
                continue
            if win < loss:
                if not (win := self._prover.work(self._mine, self._theirs, part)):
                    self._prefer(self._prover.cell, WON)
            elif loss == HOPELESS:
                return
            else:
                self._beat(self.alive[0], part)

    def resist(self, nodes: int) -> None:
        """Try to beat every move, then the harder half of them for longer, and so on."""

        def hardness(cell: int) -> int:
            whole_proof = self._spent_on[cell] + _NODES_FOR_WORK * work[cell]
            return whole_proof * (_DOUBLING_NOISE + self._noise.get(cell, 0))

        self._scout.left, width = nodes, len(self.alive)
        work: dict[int, int] = {}
        while self._is_open() and self._scout.left > 0 and work.get(self.alive[0]) != HOPELESS:
            cells = self.alive[:width]
            work |= {cell: self._beat(cell, nodes // (8 * len(cells)) + 1) for cell in cells}
            self.alive.sort(key=hardness, reverse=True)
            width = max(width // 2, 3)

    def _compare(self, search: QuietSearch, depth: int) -> None:
        best, survivors = LOST, 0
        for cell in self.alive.copy():
            bonus = self._noise.get(cell, 0)
            alpha = best - bonus if survivors else LOST
            score = search.move_score(self._mine, self._theirs, cell, depth, alpha, WON)
            if score == LOST:
                self.alive.remove(cell)
                continue
            survivors += 1
            if score > alpha:
                best = score + bonus
                self._prefer(cell, score)
            if score == WON or (depth > _FULL_WIDTH_DEPTH and survivors == _WIDTH):
                return

    def _beat(self, cell: int, nodes: int) -> int:
        """Work on proving that a move loses. Gives the work that is left."""
        before = self._scout.left
        work = self._prover.work(self._theirs, self._mine | 1 << cell, nodes)
        self._spent_on[cell] += before - self._scout.left
        if not work:
            self.alive.remove(cell)
        return work

    def _prefer(self, cell: int, score: int) -> None:
        self.alive, self.score = [cell, *(other for other in self.alive if other != cell)], score

    def _is_open(self) -> bool:
        return bool(self.alive) and self.score != WON and not self.drawn


def first_safe(mine: int, theirs: int, cells: list[int], nodes: int) -> tuple[int | None, bool]:
    """The first cell proven to leave no forcing win, and True.

    Failing that, False with the first that the nodes left in doubt, or with None if all lose.
    """
    scout, doubtful = Scout(), []
    search = QuietSearch(scout, ANY_LENGTH)
    for cell in cells:
        # One stubborn case must leave something for the rest.
        scout.left, nodes = nodes * 2 // 3, nodes // 3
        try:
            if search.survives(mine, theirs, cell):
                return cell, True
        except OutOfBudgetError:
            doubtful.append(cell)
        nodes += scout.left
    return next(iter(doubtful), None), False


def longest_defence(mine: int, theirs: int, cells: list[int], nodes: int) -> int:
    """Of cells that all allow a forcing win, one that leaves the longest and least visible."""
    scout = Scout(nodes)
    with suppress(OutOfBudgetError):
        for moves in range(2, ANY_LENGTH):
            search = QuietSearch(scout, moves)
            lasting = [cell for cell in cells if search.survives(mine, theirs, cell)]
            if not lasting:
                return _least_visible(mine, theirs, cells, moves, Budget(nodes))
            cells = lasting
    return cells[0]


def _least_visible(mine: int, theirs: int, cells: list[int], moves: int, budget: Budget) -> int:
    threats = [cell for cell in cells if threat_cells(mine, theirs) >> cell & 1]
    lines = {
        cell: lines_of_run(BOARD, theirs, mine | 1 << cell, run)
        for cell in cells
        if (run := shortest_forcing_win(theirs, mine | 1 << cell, budget, moves))
    }
    if threats and (moves <= _PLAIN_WIN_MOVES or not lines):
        return threats[0]
    return min(lines, key=lambda cell: _visibility(lines[cell]), default=cells[0])


def _visibility(lines: list[int]) -> float:
    """The chance that a novice notices every one of `lines`."""
    return prod(1 - novice_misses(BOARD)[line] for line in lines)
