"""Solves late 4x4x4 positions exactly: it finds a win, or shows that there is none.

A position is held as each player's *room*: the cells that are theirs or empty. A line is *live*
for a player if it lies in their room, and its *need* is its empty cells. Cells on no live line are
left out of both rooms, so positions that differ only in those are searched once.

A win comes with its *zone*: the needs of the attacker's lines that it uses. It beats every other
reply too that is neither in the zone nor on a live line of the defender's.
"""

from game.ai import Budget, OutOfBudgetError, bits
from game.variants.qubic import lines
from game.variants.qubic.threats import ThreatSearch

_TABLE_BITS = 17
_ALL_CELLS = 0xFFFFFFFFFFFFFFFF
_RUN_NODES = 30
_POSITION_NODES = 6
"""What a position costs, in nodes of the forcing search that take as long."""

_SURE = 16
"""The Erdős-Selfridge potential of a whole line. Each cell that a line needs halves it."""
# What a line adds to the appeal of its cells, by the size of its need.
_ATTACK_WEIGHTS = [0, 0, 14, 4, 2]
_DEFENCE_WEIGHTS = [0, 0, 5, 4, 2]


class Endgame:
    """Depth-first search with a table, which later questions share."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        self._threats = ThreatSearch()
        self._positions = 0
        self._start = _Ply()
        for line in range(76):
            self._start.live[line] = lines.MASKS[line]
        self._start.count = 76
        if not bits.IN_C:
            self._attacks = bits.zeros(1 << _TABLE_BITS)
            self._defences = bits.zeros(1 << _TABLE_BITS)
            self._zones = bits.zeros(1 << _TABLE_BITS)

    def wins(self, mine: int, theirs: int) -> list[int]:
        """A cell that wins an open game for the mover, or none if best play gives at most a draw.

        Raises `OutOfBudgetError`.
        """
        self._left = self._budget.left
        try:
            won = self._win(self._start, _ALL_CELLS ^ theirs, _ALL_CELLS ^ mine)
        finally:
            self._budget.left = max(self._left, 0)
        return [self._winning_cell] if won else []

    def _win(self, parent: "_Ply", attack: int, defence: int) -> int:
        """The zone of a win for the attacker, who is to move, or else 0."""
        ply = self._enter(parent, attack, defence)
        if ply.gaps:
            self._winning_cell = bits.lowest(ply.gaps)
            return bits.bit(self._winning_cell)
        if 2 * ply.my_potential < _SURE:
            return 0
        attack, defence = ply.mine, ply.theirs
        slot = bits.slot(attack, defence, _TABLE_BITS)
        known = self._attacks[slot] == attack and self._defences[slot] == defence
        if not known or parent is self._start:  # The table has no cells to play.
            self._zones[slot] = self._attack(ply, attack, defence)
            self._attacks[slot], self._defences[slot] = attack, defence
        return self._zones[slot]

    def _attack(self, ply: "_Ply", attack: int, defence: int) -> int:
        choices, empty = ply.choices, attack & defence
        if choices & choices - 1:
            if zone := self._forcing_win(attack, defence):
                return zone
            # Most attacks would fail even if the defender's marks only blocked.
            if defence != empty and not self._win(ply, attack, empty):
                return 0
            ply.weigh(attack, defence)
        while choices:
            cell = bits.highest(choices, ply.weights)
            choices ^= bits.bit(cell)
            if zone := self._loss(ply, attack, defence ^ bits.bit(cell)):
                self._winning_cell = cell
                return zone | bits.bit(cell)
        return 0

    def _loss(self, parent: "_Ply", attack: int, defence: int) -> int:
        """The zone of a win for the attacker when the defender is to move, or else 0."""
        ply = self._enter(parent, defence, attack)
        if ply.gaps or ply.their_potential < _SURE:
            return 0
        attack, defence, choices, zones = ply.theirs, ply.mine, ply.choices, ply.due
        if choices & choices - 1:
            ply.weigh(attack, defence)
        while choices:
            cell = bits.highest(choices, ply.weights)
            zone = self._win(ply, attack ^ bits.bit(cell), defence)
            if not zone:
                return 0
            zones |= zone
            choices &= (zone | ply.my_lines) & ~bits.bit(cell)
        return zones

    def _forcing_win(self, attack: int, defence: int) -> int:
        """The zone of a forcing win that is quick to find, or else 0."""
        threats, zone = self._threats, 0
        if threats.find(_ALL_CELLS ^ defence, _ALL_CELLS ^ attack, _RUN_NODES):
            self._winning_cell = threats.cells[0]
            for index in range(threats.length):
                zone |= bits.bit(threats.cells[index])
        self._left -= threats.nodes
        return zone

    def _enter(self, parent: "_Ply", mine: int, theirs: int) -> "_Ply":
        self._left -= _POSITION_NODES
        if self._left < 0:
            raise OutOfBudgetError
        self._positions += 1
        if not self._positions & 4095:
            bits.allow_interruption()
        if parent.child is None:
            parent.child = _Ply()
        parent.child.keep_live_lines(parent, mine, theirs)
        parent.child.survey(mine, theirs)
        return parent.child


class _Ply:
    """The position at one depth of the search, as the player to move sees it."""

    def __init__(self) -> None:
        self.child: _Ply | None = None
        self.count = 0
        if not bits.IN_C:
            self.live = bits.zeros(76)
            self.weights = bits.zeros(64)

    def keep_live_lines(self, parent: "_Ply", mine: int, theirs: int) -> None:
        """A line that has two empty cells to itself is as good as dead: one answers the other."""
        source, alone = parent, 0
        while True:
            total, count = source.count, 0
            once = twice = 0
            for index in range(total):
                mask = source.live[index]
                own = mask & alone
                if not (mask & ~mine and mask & ~theirs) and not own & own - 1:
                    self.live[count] = mask
                    count += 1
                    twice |= once & mask
                    once |= mask
            self.count = count
            if source is self and count == total:
                break
            source, alone = self, mine & theirs & once & ~twice
        self._empty, self._crossings = mine & theirs & once, mine & theirs & twice

    def survey(self, mine: int, theirs: int) -> None:
        """Find the rooms, the threats, the potentials, and the `choices` that are worth playing."""
        my_lines = their_lines = pairs = forks = free_threats = 0
        self.gaps = self.due = self.my_potential = self.their_potential = 0
        for index in range(self.count):
            mask = self.live[index]
            need = mask & self._empty
            size = bits.count(need)
            if not mask & ~mine:
                my_lines |= mask
                self.my_potential += _SURE >> size
                if size == 1:
                    self.gaps |= need
                elif size == 2:
                    forks |= pairs & need
                    pairs |= need
                    if need & ~self._crossings:  # Its block will be on no other line.
                        free_threats |= need & self._crossings
            if not mask & ~theirs:
                their_lines |= mask
                self.their_potential += _SURE >> size
                if size == 1:
                    self.due |= need
        self.my_lines = my_lines
        self.mine, self.theirs = my_lines | self._empty, their_lines | self._empty
        # A cell on one line is never better than a cell where another line crosses that one.
        best = self.due or forks or free_threats
        self.choices = bits.bit(bits.lowest(best)) if best else self._crossings

    def weigh(self, attack: int, defence: int) -> None:
        for cell in range(64):
            self.weights[cell] = 0
        for index in range(self.count):
            mask = self.live[index]
            need = mask & self._empty
            weight = 0 if mask & ~attack else _ATTACK_WEIGHTS[bits.count(need)]
            weight += 0 if mask & ~defence else _DEFENCE_WEIGHTS[bits.count(need)]
            while need:
                self.weights[bits.lowest(need)] += weight
                need &= need - 1
