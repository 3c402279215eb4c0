"""The principal-variation search, which deepens until its nodes run out and asks the network.

Late quiet moves are searched less deeply, but none that is safe is ever left out of a proof. So a
score of `WON` or beyond is proven, though a quicker win may exist. The inner methods take the marks
and the threats of the mover, and then of the opponent, whose threats are the mover's *dangers*.
"""

from contextlib import suppress

from game.ai import OutOfBudgetError, bits
from game.ai.network import Network, Weights
from game.variants.gravity import tactics
from game.variants.gravity.tactics import Lines

WON = 10_000
"""A proven win scores this, plus the cells that are empty before its last move."""
_WON = WON  # A C constant, which Python cannot import.
_INFINITY = 2 * WON
_WIDEST_TABLE = 16
_NETWORK_ORDERS_FROM = 4
"""At a lesser depth, moves are ordered by how well they have done elsewhere."""


class Search:
    """Each search may take `most_nodes`. One object's searches share what they have learned."""

    def __init__(self, weights: Weights, most_nodes: int) -> None:
        self.nodes = 0
        self._most_nodes = most_nodes
        self._network = Network(weights)
        self._lines = Lines()
        self._history = [bits.zeros(64), bits.zeros(64)]
        """For each side and cell, how much a move there has lately refuted."""
        self._glances = [bits.zeros(64) for _ in range(65)]
        """By the number of empty cells, the network's opinion of each move."""
        self._width = min(most_nodes.bit_length() + 1, _WIDEST_TABLE)
        if not bits.IN_C:
            size = 1 << self._width
            # The table: a position, bounds on its score, the depth searched, and the best move.
            self._mine, self._theirs = bits.zeros(size), bits.zeros(size)
            self._least, self._most = bits.zeros(size), bits.zeros(size)
            self._depths, self._moves = bits.zeros(size), bits.zeros(size)

    def best_move(self, mine: int, theirs: int, cells: list[int]) -> tuple[int, int]:
        """The best of some safe cells, none of which completes a line, and its score.

        If all lose, it is the one that seems to lose most slowly.
        """
        threats, dangers = self._lines.threats(mine), self._lines.threats(theirs)
        scores = {cell: self._glance(mine, threats, theirs, dangers, cell) for cell in cells}
        order = sorted(cells, key=scores.__getitem__, reverse=True)
        empty = 64 - bits.count(mine | theirs)
        self.nodes = 0
        with suppress(OutOfBudgetError):
            for depth in range(empty):
                # Once a win is proven, only a quicker one matters.
                best = scores[order[0]] if scores[order[0]] >= _WON else -_INFINITY
                if depth > empty - (best - _WON):
                    break
                for cell in tuple(order):
                    score = best + 1
                    if best > -_INFINITY:
                        score = self._try(mine, threats, theirs, dangers, cell, depth, best, score)
                    if score > best:
                        top = _INFINITY
                        score = self._try(mine, threats, theirs, dangers, cell, depth, best, top)
                    if score <= -_WON:
                        scores[cell] = score
                        order.remove(cell)
                    elif score > best:
                        scores[cell] = best = score
                        order.insert(0, order.pop(order.index(cell)))
                if not order:
                    break
        cell = order[0] if order else max(cells, key=scores.__getitem__)
        return cell, scores[cell]

    def _glance(self, mine: int, threats: int, theirs: int, dangers: int, cell: int) -> int:
        """The network's opinion of a move."""
        self.nodes += 1
        mine |= bits.bit(cell)
        threats |= self._lines.threats_through(mine, cell)
        empty = ~(mine | theirs)
        return -self._network.evaluate(theirs, mine, dangers & empty, threats & empty)

    def _try(
        self,
        mine: int,
        threats: int,
        theirs: int,
        dangers: int,
        cell: int,
        depth: int,
        alpha: int,
        beta: int,
    ) -> int:
        """The score of a safe move. Outside `alpha` and `beta` it is only a bound."""
        self.nodes += 1
        if self.nodes > self._most_nodes:
            raise OutOfBudgetError
        if not self.nodes & 4095:
            bits.allow_interruption()
        mine |= bits.bit(cell)
        threats |= self._lines.threats_through(mine, cell)
        return -self._score(theirs, dangers, mine, threats, depth, -beta, -alpha)

    def _score(
        self, mine: int, threats: int, theirs: int, dangers: int, depth: int, alpha: int, beta: int
    ) -> int:
        """For a mover who cannot win at once. A forced move costs no depth."""
        filled = mine | theirs
        empty = 64 - bits.count(filled)
        safe = tactics.safe_cells(filled, dangers)
        if not safe:
            return -(_WON + empty - 1) if empty else 0
        if not safe & safe - 1:
            return self._try(mine, threats, theirs, dangers, bits.lowest(safe), depth, alpha, beta)
        if depth <= 0:
            return self._network.evaluate(mine, theirs, threats & ~filled, dangers & ~filled)
        if alpha >= _WON + empty - 2:
            return alpha

        slot = bits.slot(mine, theirs, self._width)
        first = 0
        if self._mine[slot] == mine and self._theirs[slot] == theirs:
            least, most = self._least[slot], self._most[slot]
            deep = self._depths[slot] >= depth
            if (deep or least >= _WON) and (least >= beta or least == most):
                return least
            if (deep or most <= -_WON) and most <= alpha:
                return most
            first = bits.bit(self._moves[slot])

        forcing = tactics.forcing_cells(mine, theirs, threats) if depth > 1 else 0
        history = self._history[empty & 1]
        ranks = history
        best, best_cell, tried = -_INFINITY, 0, 0
        while safe and best < beta:
            if depth >= _NETWORK_ORDERS_FROM and tried == (1 if first else 0):
                ranks, rest = self._glances[empty], safe
                while rest:
                    cell = bits.lowest(rest)
                    rest &= rest - 1
                    ranks[cell] = self._glance(mine, threats, theirs, dangers, cell)
            cell = bits.highest(safe & first or safe, ranks)
            safe ^= bits.bit(cell)
            # A move gets a full search only once cheaper ones have failed to dismiss it.
            bar, full = max(alpha, best), depth - 1
            less = max(0, full - (tried >= 2) - (tried >= 4) - (tried >= 8))
            score = bar + 1
            if less < full and not forcing >> cell & 1:
                score = self._try(mine, threats, theirs, dangers, cell, less, bar, bar + 1)
            if score > bar and tried and bar + 1 < beta:
                score = self._try(mine, threats, theirs, dangers, cell, full, bar, bar + 1)
            if score > bar:
                score = self._try(mine, threats, theirs, dangers, cell, full, bar, beta)
            if score > best:
                best, best_cell = score, cell
            history[cell] += (32 * depth * depth if score >= beta else 0) - (history[cell] >> 5)
            tried += 1

        self._mine[slot], self._theirs[slot] = mine, theirs
        self._least[slot] = best if best > alpha else -_INFINITY
        self._most[slot] = best if best < beta else _INFINITY
        self._depths[slot], self._moves[slot] = depth, best_cell
        return best
