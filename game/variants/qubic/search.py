"""Alpha-beta over the quiet moves of 4x4x4, and the `Scout` that it shares with the prover.

The search looks for a forcing win at every position. Depth counts quiet moves. A threat and its
block cost none, so they cannot push a loss out of sight. Only a position's few best moves are
searched, but moves that lose do not count towards those few: `LOST` means that every move was
refuted, so it and `WON` are proofs. Methods take the mover's marks first.
"""

from game.ai import OutOfBudgetError, bits
from game.ai.network import Network, Weights, read_weights
from game.variants.qubic import lines
from game.variants.qubic.forcing import threat_search

WON = 30_000
LOST = -WON
ANY_LENGTH = 32
"""No forcing win has more moves."""

_WON, _ANY_LENGTH = WON, ANY_LENGTH  # C has its own copies.
_ALL_CELLS = 0xFFFFFFFFFFFFFFFF
_TABLE_BITS = 16
_WIDTH = 4
_QUICK_NODES = 1500

# What other work costs, in nodes of the forcing search that take as long.
_SCAN_NODES = 6
_EVALUATION_NODES = 3


class Scout:
    """Looks at single positions for a search: for forcing wins, and to score the moves."""

    def __init__(self, nodes: int = 0, weights: Weights | None = None) -> None:
        self.left = nodes
        """It is for the search to stop once these have run out."""
        self.threats = threat_search()
        self._network = Network(weights or read_weights("game.variants.qubic"))
        self._charges = 0
        # For each number of marks: the last position asked about, and its moves' scores so far.
        self._mine, self._theirs = bits.zeros(64), bits.zeros(64)
        self._scored = bits.zeros(64)
        if not bits.IN_C:
            self._scores = [bits.zeros(64) for _ in range(64)]

    def spend(self, nodes: int) -> None:
        self.left -= nodes
        self._charges += 1
        if not self._charges & 255:
            bits.allow_interruption()

    def wins(self, mine: int, theirs: int, nodes: int, most_moves: int = 0) -> bool:
        """Whether `nodes` find a forcing win, within any `most_moves`. `threats` then has it."""
        if 0 < most_moves < _ANY_LENGTH:
            found = self.threats.find_shortest(mine, theirs, nodes, most_moves)
        else:
            found = self.threats.find(mine, theirs, nodes)
        self.spend(_SCAN_NODES + self.threats.nodes)
        return found

    def evaluate(self, mine: int, theirs: int) -> int:
        """The mover's advantage, supposing that they have no forcing win."""
        self.left -= _EVALUATION_NODES
        return self._network.evaluate(mine, theirs, 0, 0)

    def score(self, mine: int, theirs: int, cell: int) -> int:
        """What the network makes of a move. A threat is scored once it has been blocked."""
        return self._scores[self._score_moves(mine, theirs, bits.bit(cell))][cell]

    def best(self, mine: int, theirs: int, cells: int) -> int:
        """Of some empty cells, that with the highest `score`."""
        return bits.highest(cells, self._scores[self._score_moves(mine, theirs, cells)])

    def _score_moves(self, mine: int, theirs: int, cells: int) -> int:
        """Gives the row of `_scores` that now has them."""
        marks = bits.count(mine | theirs)
        if self._mine[marks] != mine or self._theirs[marks] != theirs:
            self._mine[marks], self._theirs[marks], self._scored[marks] = mine, theirs, 0
        cells &= ~self._scored[marks]
        self._scored[marks] |= cells
        while cells:
            cell = bits.lowest(cells)
            cells &= cells - 1
            after = mine | bits.bit(cell)
            if due := lines.gaps_through(cell, after, theirs):
                score = self.evaluate(after, theirs | bits.bit(bits.lowest(due)))
            else:
                score = -self.evaluate(theirs, after)
            self._scores[marks][cell] = score
        return marks


class QuietSearch:
    """It raises `OutOfBudgetError` once its scout has no nodes left.

    It sees every forcing win of up to `most_moves`. With 0 it sees those that are quick to find.
    """

    def __init__(self, scout: Scout, most_moves: int = 0) -> None:
        self._scout, self._most_moves = scout, most_moves
        if not bits.IN_C:
            self._mine = bits.zeros(1 << _TABLE_BITS)
            self._room = bits.zeros(1 << _TABLE_BITS)  # The cells that are not the opponent's.
            self._hopeful = bits.zeros(1 << _TABLE_BITS)  # The moves not known to lose.
            self._checked = bits.zeros(1 << _TABLE_BITS)  # Those that allow no forcing win.
            self._depths = bits.zeros(1 << _TABLE_BITS)
            self._least = bits.zeros(1 << _TABLE_BITS)
            self._most = bits.zeros(1 << _TABLE_BITS)
            self._best_cells = bits.zeros(1 << _TABLE_BITS)

    def survives(self, mine: int, theirs: int, cell: int) -> bool:
        """Whether `cell` denies the opponent a forcing win, and does not merely put one off."""
        return self.move_score(mine, theirs, cell, 1, -_WON, 1 - _WON) > -_WON

    def move_score(
        self, mine: int, theirs: int, cell: int, depth: int, alpha: int, beta: int
    ) -> int:
        """The score of a move that completes no line. Outside alpha to beta it is a bound."""
        if self._wins(theirs, mine | bits.bit(cell)):
            return -_WON
        if not lines.threat_cells(mine, theirs) >> cell & 1:
            depth -= 1
        return self._after(mine, theirs, cell, depth, alpha, beta)

    def best_move(self, mine: int, theirs: int, depth: int) -> tuple[int, int]:
        """The cell and its score, for a mover who has no forcing win."""
        score = self._score(mine, theirs, depth, -_WON, _WON)
        return self._best_cells[bits.slot(mine, theirs, _TABLE_BITS)], score

    def _after(self, mine: int, theirs: int, cell: int, depth: int, alpha: int, beta: int) -> int:
        if depth:
            return -self._score(theirs, mine | bits.bit(cell), depth, -beta, -alpha)
        return self._scout.score(mine, theirs, cell)

    def _wins(self, mine: int, theirs: int) -> bool:
        scout = self._scout
        if scout.left <= 0:
            raise OutOfBudgetError
        if not self._most_moves:
            return not self._knows(mine, theirs) and scout.wins(mine, theirs, _QUICK_NODES)
        found = scout.wins(mine, theirs, scout.left, self._most_moves)
        if scout.threats.gave_up:
            raise OutOfBudgetError
        return found

    def _knows(self, mine: int, theirs: int) -> bool:
        slot = bits.slot(mine, theirs, _TABLE_BITS)
        return self._mine[slot] == mine and self._room[slot] == _ALL_CELLS ^ theirs

    def _score(self, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
        """The score of a position in which the mover has no forcing win that the search sees."""
        scout, slot = self._scout, bits.slot(mine, theirs, _TABLE_BITS)
        if scout.left <= 0:
            raise OutOfBudgetError
        scout.spend(_SCAN_NODES)
        hopeful, checked, first = _ALL_CELLS ^ mine ^ theirs, 0, 0
        if not hopeful:
            return 0
        if self._knows(mine, theirs):
            least, most = self._least[slot], self._most[slot]
            if least == _WON or (self._depths[slot] >= depth and (least >= beta or least == most)):
                return least
            if most == -_WON or (self._depths[slot] >= depth and most <= alpha):
                return most
            hopeful, checked = self._hopeful[slot], self._checked[slot]
            first = bits.bit(self._best_cells[slot]) if self._depths[slot] > 1 < depth else 0
        due = lines.gaps(theirs, mine)
        if due:
            hopeful &= 0 if due & due - 1 else due
        free = due or lines.threat_cells(mine, theirs)  # These moves cost no depth.

        best, best_cell, wanted, untried = -_WON, 0, _WIDTH if depth > 1 else 1, hopeful
        while untried and wanted and best < beta:
            # Threats are a last resort.
            cells = untried & ~free if untried & ~free or best > -_WON else untried
            if not cells:
                break
            cell = bits.lowest(due) if due else scout.best(mine, theirs, cells & first or cells)
            move = bits.bit(cell)
            left = depth if move & free else depth - 1
            # A leaf that would not raise alpha even if it were safe needs no check.
            if (left or scout.score(mine, theirs, cell) > alpha) and not checked & move:
                if self._wins(theirs, mine | move):
                    hopeful &= scout.threats.cells_against(theirs, mine) & ~move
                    untried &= hopeful
                    continue
                checked |= move
            untried ^= move
            score = self._after(mine, theirs, cell, left, max(alpha, best), beta)
            if score == -_WON:
                hopeful ^= move
                continue
            wanted -= 1
            if score > best:
                best, best_cell = score, cell

        self._mine[slot], self._room[slot] = mine, _ALL_CELLS ^ theirs
        self._hopeful[slot], self._checked[slot] = hopeful, checked
        self._depths[slot], self._best_cells[slot] = depth, best_cell
        self._least[slot] = best if best > alpha else -_WON
        self._most[slot] = best if best < beta else _WON
        return best
