"""The search for forcing wins on 4x4x4, which every other search calls at its leaves.

It is depth-first, within an allowance of threats. A node is a position with the attacker to move.
An *opening* is a line with two of the attacker's marks and no other. A *follow-up* is a threat
that uses the cell of the last one, or that the defender forced.

The proof of X's win depends on the order of its moves: verify the book after changing that.
"""

from game.ai import Run, bits
from game.variants.qubic import lines

_TABLE_BITS = 17
_UNLIMITED = 1000
_LIMITED_ROUNDS = 3
_ALL_CELLS = 0xFFFFFFFFFFFFFFFF


class ThreatSearch:
    """One object serves any number of searches, in one thread. None affects the next."""

    def __init__(self) -> None:
        self.nodes = 0
        """Of the last search."""
        self.gave_up = False
        """Whether the last search ran out of nodes."""
        self.cells = bits.zeros(64)
        """The run that it found: threats and blocks by turns, and then the winning cell."""
        self.length = 0
        self._openings = [bits.zeros(76) for _ in range(33)]  # At each depth, the highest first.
        self._opening_counts = bits.zeros(33)
        self._cuts = 0  # How often the allowance has left something unsearched.
        self._stamp = 0
        if not bits.IN_C:
            self._stamps = bits.zeros(1 << _TABLE_BITS)
            self._attackers = bits.zeros(1 << _TABLE_BITS)
            self._defenders = bits.zeros(1 << _TABLE_BITS)
            self._failed_within = bits.zeros(1 << _TABLE_BITS)

    def find(self, attacker: int, defender: int, nodes: int) -> bool:
        """Look for a forcing win of any length. More nodes never change one that is found."""
        # In most wins nearly every threat builds on the one before, so those come free.
        self._follow_up_cost = 0
        return self._deepen(attacker, defender, nodes, _LIMITED_ROUNDS + 1)

    def find_shortest(self, attacker: int, defender: int, nodes: int, most_moves: int) -> bool:
        """Look for the shortest forcing win, of at most `most_moves` with the winning one."""
        self._follow_up_cost = 1
        found = self._deepen(attacker, defender, nodes, max(most_moves - 1, 1))
        return found and self.length < 2 * most_moves

    def run(self) -> Run:
        return tuple([self.cells[index] for index in range(self.length)])

    def cells_against(self, attacker: int, defender: int) -> int:
        """Where one more mark of the defender's could spoil the run. Anywhere else it still wins.

        That is on the run, or on a line where the mark makes a threat with the help of the blocks.
        """
        against = lines.threat_cells(defender, attacker)
        for index in range(self.length):
            against |= bits.bit(self.cells[index])
        # The last block is of a fork, and a threat made with it comes too late.
        for index in range(0, self.length - 3, 2):
            attacker |= bits.bit(self.cells[index])
            block = self.cells[index + 1]
            for each in range(lines.DEGREES[block]):
                mask = lines.MASKS[lines.THROUGH[block][each]]
                if mask & defender and not mask & attacker:
                    against |= mask
            defender |= bits.bit(block)
        return against

    def _deepen(self, attacker: int, defender: int, nodes: int, rounds: int) -> bool:
        self.nodes, self.gave_up = 0, False
        wins = due = count = 0
        for line in range(75, -1, -1):
            mask = lines.MASKS[line]
            if not mask & defender:
                missing = mask & ~attacker
                if not missing & missing - 1:
                    wins |= missing
                elif bits.count(missing) == 2:
                    self._openings[0][count] = line
                    count += 1
            elif not mask & attacker:
                missing = mask & ~defender
                if not missing & missing - 1:
                    due |= missing
        if wins:
            self.cells[0], self.length = bits.lowest(wins), 1
            return True
        self._opening_counts[0] = count
        self._begin(nodes)
        for allowance in range(rounds):
            unlimited = allowance == _LIMITED_ROUNDS and not self._follow_up_cost
            cuts = self._cuts
            if self._spend() and self._visit(
                attacker, defender, 0, _ALL_CELLS, due, _UNLIMITED if unlimited else allowance
            ):
                return True
            if self.gave_up or cuts == self._cuts:
                break
        return False

    def _begin(self, nodes: int) -> None:
        """Empty the table. A short search uses only a part, which stays in the cache."""
        self._limit = nodes
        self._stamp += 1
        self._width = 10
        while self._width < _TABLE_BITS and nodes >> self._width - 1:
            self._width += 1
        self._room = 1 << self._width - 1

    def _spend(self) -> bool:
        if self.nodes >= self._limit:
            self.gave_up = True
            return False
        self.nodes += 1
        if not self.nodes & 4095:
            bits.allow_interruption()
        return True

    def _visit(
        self, attacker: int, defender: int, depth: int, recent: int, due: int, allowance: int
    ) -> bool:
        """Lines through the `recent` cells give follow-ups. The defender threatens those `due`."""
        threats = forks = follow_ups = 0
        for index in range(self._opening_counts[depth]):
            mask = lines.MASKS[self._openings[depth][index]]
            pair = mask & ~attacker
            forks |= threats & pair
            threats |= pair
            if mask & recent:
                follow_ups |= pair
        if due:
            follow_ups = threats = 0 if due & due - 1 else threats & due
        if forks & threats:
            self._write_fork(attacker, depth, forks & threats)
            return True
        if allowance < self._follow_up_cost:
            self._cuts += threats != 0
            return False
        left = allowance - self._follow_up_cost
        if follow_ups and self._try(attacker, defender, depth, follow_ups, due != 0, left):
            return True
        if threats == follow_ups or self.gave_up:
            return False
        if not allowance:
            self._cuts += 1
            return False
        return self._try(attacker, defender, depth, threats ^ follow_ups, False, allowance - 1)

    def _try(
        self, attacker: int, defender: int, depth: int, threats: int, forced: bool, allowance: int
    ) -> bool:
        """Whether one of the `threats` wins, with `allowance` for the rest of the run."""
        for index in range(self._opening_counts[depth]):
            pair = lines.MASKS[self._openings[depth][index]] & ~attacker
            untried = pair & threats
            while untried:
                cell = lines.richest(untried)
                untried ^= bits.bit(cell)
                block = bits.lowest(pair ^ bits.bit(cell))
                mine, theirs = attacker | bits.bit(cell), defender | bits.bit(block)
                slot = self._slot(mine, theirs)
                if self._failed_within[slot] >= allowance:
                    self._cuts += self._failed_within[slot] != _UNLIMITED
                    continue
                if not self._spend():
                    return False
                self._open_next(attacker, theirs, depth, cell)
                # A forced move may have left a fork waiting.
                recent = _ALL_CELLS if forced else bits.bit(cell)
                due, cuts = lines.gaps_through(block, theirs, mine), self._cuts
                if self._visit(mine, theirs, depth + 1, recent, due, allowance):
                    self.cells[2 * depth], self.cells[2 * depth + 1] = cell, block
                    return True
                if self.gave_up:
                    return False
                self._attackers[slot], self._defenders[slot] = mine, theirs
                self._failed_within[slot] = _UNLIMITED if cuts == self._cuts else allowance
        return False

    def _open_next(self, attacker: int, defender: int, depth: int, cell: int) -> None:
        """List the openings once the attacker has added `cell`. The defender has blocked it."""
        before, after = self._openings[depth], self._openings[depth + 1]
        count = 0
        for index in range(self._opening_counts[depth]):
            if not lines.MASKS[before[index]] & defender:
                after[count] = before[index]
                count += 1
        for index in range(lines.DEGREES[cell]):
            line = lines.THROUGH[cell][index]
            if lines.MASKS[line] & attacker and not lines.MASKS[line] & defender:
                place = count
                while place and after[place - 1] < line:
                    after[place] = after[place - 1]
                    place -= 1
                after[place] = line
                count += 1
        self._opening_counts[depth + 1] = count

    def _write_fork(self, attacker: int, depth: int, forks: int) -> None:
        self.length = 2 * depth + 1
        for index in range(self._opening_counts[depth]):
            pair = lines.MASKS[self._openings[depth][index]] & ~attacker
            if pair & forks and self.length < 2 * depth + 3:
                self.cells[2 * depth] = lines.richest(pair & forks)
                forks = bits.bit(self.cells[2 * depth])
                self.cells[self.length] = bits.lowest(pair ^ forks)
                self.length += 1

    def _slot(self, attacker: int, defender: int) -> int:
        """The position's place in the table. Once that is half full, it takes another's."""
        slot = home = bits.slot(attacker, defender, self._width)
        while self._stamps[slot] == self._stamp:
            if self._attackers[slot] == attacker and self._defenders[slot] == defender:
                return slot
            slot = slot + 1 & (1 << self._width) - 1
        if self._room:
            self._room -= 1
            self._stamps[slot] = self._stamp
        else:
            slot = home
        self._attackers[slot], self._defenders[slot] = attacker, defender
        self._failed_within[slot] = -1
        return slot
