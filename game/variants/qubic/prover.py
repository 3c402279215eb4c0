"""Proves 4x4x4 wins that need quiet moves, by depth-first proof-number search.

Each position has a proof number, its *work*: a guess at what its proof still needs. That is 0 once
it is proven, and `HOPELESS` once it is given up. With the attacker to move it is the work of the
easiest move. With the defender to move it is the sum over the replies that no forcing win beats.
The guesses only steer: a move is proven when every reply has been beaten.

A position's moves are *unseen* until the search reaches them, and then *open* until they are
settled. The table's key is the two bitboards, with that of the player who is to wait inverted.
"""

from game.ai import bits
from game.variants.qubic import lines
from game.variants.qubic.orientation import orient
from game.variants.qubic.search import Scout

HOPELESS = 1 << 50

_HOPELESS = HOPELESS  # C has its own copy.
_ALL_CELLS = 0xFFFFFFFFFFFFFFFF
_TABLE_BITS = 17
_RUN_NODES = 1000
_DEFENDERS_RUN_NODES = 200
_FEW_MARKS = 10
"""Up to here, looking for symmetry saves more than it costs."""
_SYMMETRY_NODES = 40

# The guesses, tuned on won positions. Each adds to the difficulty of `_work_for`.
_BLOCK = -40
_LATER_MOVE = 12
_IDLE_MOVE = 40


class Prover:
    """Its questions share a table, so one that is asked again goes on where it stopped."""

    def __init__(self, scout: Scout) -> None:
        self.cell = 0
        """The winning move of the last position that was proven."""
        self._scout = scout
        if not bits.IN_C:
            self._firsts = bits.zeros(1 << _TABLE_BITS)
            self._seconds = bits.zeros(1 << _TABLE_BITS)
            self._work = bits.zeros(1 << _TABLE_BITS)
            self._open = bits.zeros(1 << _TABLE_BITS)
            self._unseen = bits.zeros(1 << _TABLE_BITS)
            self._spent = bits.zeros(1 << _TABLE_BITS)  # Nodes, which are 0 in a new entry.

    def work(self, attacker: int, defender: int, nodes: int) -> int:
        """Spend about `nodes` on proving that the attacker, who is to move, wins an open game."""
        self._stop = max(self._scout.left - nodes, 0)
        if self._forces_win(attacker, defender):
            self.cell = self._scout.threats.cells[0]
            return 0
        work = self._attack(attacker, defender, _HOPELESS)
        if not work:
            self.cell = bits.lowest(self._open[self._slot(attacker, _ALL_CELLS ^ defender)])
        return work

    def _attack(self, attacker: int, defender: int, limit: int) -> int:
        """The work with the attacker to move. It searches for as long as that is under `limit`."""
        scout, before = self._scout, self._scout.left
        slot = self._slot(attacker, _ALL_CELLS ^ defender)
        if not self._spent[slot]:
            self._begin_attack(slot, attacker, defender)
        work, moves, unseen = self._work[slot], self._open[slot], self._unseen[slot]
        if not 0 < work < limit:
            return work
        spent, guess = self._spent[slot], self._guess(attacker, defender, unseen)
        while True:
            work, second, easiest, cells = guess, _HOPELESS, 0, moves
            while cells:
                move = bits.bit(bits.lowest(cells))
                cells ^= move
                each = self._defend(attacker | move, defender, 0)
                second = min(second, max(each, work))
                if each < work:
                    work, easiest = each, move
                if each == _HOPELESS:
                    moves ^= move
            scout.spend(1 + bits.count(moves) // 2)
            if not 0 < work < limit or scout.left <= self._stop:
                break
            if easiest:
                # Staying a little longer saves going back and forth.
                self._defend(attacker | easiest, defender, min(limit, second + second // 4 + 1))
            else:
                move = bits.bit(scout.best(attacker, defender, unseen))
                moves, unseen = moves | move, unseen ^ move
                guess = self._guess(attacker, defender, unseen)
        slot = self._slot(attacker, _ALL_CELLS ^ defender)
        self._write(slot, work, moves if work else easiest, unseen, spent + before - scout.left)
        return work

    def _defend(self, attacker: int, defender: int, limit: int) -> int:
        """As `_attack`, with the defender to move. Every reply is seen before any is searched."""
        scout, before = self._scout, self._scout.left
        slot = self._slot(_ALL_CELLS ^ attacker, defender)
        if not self._spent[slot]:
            self._begin_defence(slot, attacker, defender)
        work, replies, unseen = self._work[slot], self._open[slot], self._unseen[slot]
        if not 0 < work < limit:
            return work
        spent = self._spent[slot]
        while True:
            work, most, hardest, cells = 0, 0, 0, replies
            while cells:
                reply = bits.bit(bits.lowest(cells))
                cells ^= reply
                each = self._attack(attacker, defender | reply, 0)
                work = min(work + each, _HOPELESS)
                if each > most:
                    most, hardest = each, reply
                if not each:
                    replies ^= reply
            scout.spend(1 + bits.count(replies) // 2)
            if replies:  # About a third of the unseen replies will need as much as these.
                work = min(work + work * bits.count(unseen) // (3 * bits.count(replies)), _HOPELESS)
            if not replies | unseen or (replies and (work >= limit or scout.left <= self._stop)):
                break
            if not unseen:
                self._attack(attacker, defender | hardest, most + limit - work)
                continue
            reply = bits.bit(lines.richest(unseen))
            unseen ^= reply
            if self._forces_win(attacker, defender | reply):
                # The run beats every other reply that does not touch it.
                unseen &= scout.threats.cells_against(attacker, defender)
            else:
                replies |= reply
        slot = self._slot(_ALL_CELLS ^ attacker, defender)
        self._write(slot, work, replies, unseen, spent + before - scout.left)
        return work

    def _begin_attack(self, slot: int, attacker: int, defender: int) -> None:
        due = lines.gaps(defender, attacker)
        moves = 0 if due & due - 1 else due or self._distinct_cells(attacker, defender)
        self._write(slot, self._guess(attacker, defender, moves), 0, moves, 1)

    def _begin_defence(self, slot: int, attacker: int, defender: int) -> None:
        """A move that threatens a forcing win leaves only the replies that could spoil it."""
        scout, work, replies = self._scout, 1, lines.gaps(attacker, defender)
        if replies:
            replies = bits.bit(bits.lowest(replies))
        elif attacker | defender == _ALL_CELLS or scout.wins(
            defender, attacker, _DEFENDERS_RUN_NODES
        ):
            work = _HOPELESS
        else:
            replies = self._distinct_cells(attacker, defender)
            if scout.wins(attacker, defender, _RUN_NODES):
                replies &= scout.threats.cells_against(attacker, defender)
            else:
                work = _work_for(-scout.evaluate(defender, attacker), _IDLE_MOVE)
        self._write(slot, work, 0, replies, 1)

    def _guess(self, attacker: int, defender: int, unseen: int) -> int:
        """The work of the best of the attacker's unseen moves."""
        if not unseen:
            return _HOPELESS
        scout, empty = self._scout, _ALL_CELLS ^ attacker ^ defender
        scout.spend(4)
        score = scout.score(attacker, defender, scout.best(attacker, defender, unseen))
        if not unseen & unseen - 1 and lines.gaps(defender, attacker):
            return _work_for(score, _BLOCK)
        return _work_for(score, 0 if unseen == empty else _LATER_MOVE)

    def _forces_win(self, attacker: int, defender: int) -> bool:
        """A position is in the table only if this has failed."""
        if self._spent[self._slot(attacker, _ALL_CELLS ^ defender)]:
            return False
        return self._scout.wins(attacker, defender, _RUN_NODES)

    def _distinct_cells(self, attacker: int, defender: int) -> int:
        """The empty cells, or one of each set that symmetry makes equal."""
        cells = _ALL_CELLS ^ attacker ^ defender
        if bits.count(attacker | defender) <= _FEW_MARKS:
            turns = orient(attacker, defender)[1]
            self._scout.spend(_SYMMETRY_NODES * len(turns))
            for turn in turns[1:]:
                for cell in range(64):
                    if turn[cell] < turns[0][cell]:
                        cells &= ~bits.bit(cell)
        return cells

    def _slot(self, first: int, second: int) -> int:
        """A key's place, out of four. A new key takes that on which the least has been spent."""
        slot = home = bits.slot(first, second, _TABLE_BITS)
        for way in range(4):
            if self._firsts[home ^ way] == first and self._seconds[home ^ way] == second:
                return home ^ way
            if self._spent[home ^ way] < self._spent[slot]:
                slot = home ^ way
        self._firsts[slot], self._seconds[slot], self._spent[slot] = first, second, 0
        return slot

    def _write(self, slot: int, work: int, cells: int, unseen: int, spent: int) -> None:
        self._work[slot], self._open[slot], self._unseen[slot] = work, cells, unseen
        self._spent[slot] = min(spent, 1 << 30)


def _work_for(score: int, difficulty: int) -> int:
    """Work doubles with every 16 of difficulty, and halves with every 256 of the attacker's score.

    It is in integers, so that it is the same on any machine.
    """
    sixteenths = max(0, min(160 + difficulty - (score >> 4), 480))
    work = 16 + (sixteenths & 15)
    return work << (sixteenths >> 4)
