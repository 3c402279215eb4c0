"""Proves 4x4x4 wins that need quiet moves, by depth-first proof-number search.

Each position has a proof number, its *work*: a guess at what its proof still needs. That is 0 once
it is proven, and `HOPELESS` once it is given up. With the attacker to move it is the work of the
easiest move. With the defender to move it is the sum over the replies that no forcing win beats.
The guesses only steer: a move is proven when every reply has been beaten.
"""

from game.ai import bits
from game.rules import Symmetry
from game.variants.qubic import lines
from game.variants.qubic.book import shipped_book
from game.variants.qubic.orientation import orient
from game.variants.qubic.search import Scout

HOPELESS = 1 << 50

_HOPELESS = HOPELESS
_ALL_CELLS = 0xFFFFFFFFFFFFFFFF
_TABLE_BITS = 17
_FEW_MARKS = 10
"""Up to here, symmetry and the book save more than it costs to ask them."""
_SYMMETRY_NODES = 40

P = [500, 120, 17, 58, 6, 21, 94, 5, 0, 4, 0, 0, 0, 0, 0, 0]


def tune(index: int, value: int) -> None:
    P[index] = value


class Prover:
    """Its questions share a table, so asking one again goes on where the last try stopped."""

    def __init__(self, scout: Scout) -> None:
        self._scout = scout
        self._killers = bits.zeros(64)
        if not bits.IN_C:
            self._firsts = bits.zeros(1 << _TABLE_BITS)
            self._seconds = bits.zeros(1 << _TABLE_BITS)
            self._opened = bits.zeros(1 << _TABLE_BITS)
            self._unseen = bits.zeros(1 << _TABLE_BITS)
            self._work = bits.zeros(1 << _TABLE_BITS)
            self._spent = bits.zeros(1 << _TABLE_BITS)

    def work(self, attacker: int, defender: int, nodes: int) -> int:
        """Spend about `nodes` on proving that the attacker, who is to move, wins an open game."""
        self._stop = max(self._scout.left - nodes, 0)
        if not self._knows(attacker, _ALL_CELLS ^ defender) and self._scout.wins(
            attacker, defender, P[0]
        ):
            self.cell = self._scout.threats.cells[0]
            return 0
        work = self._attack(attacker, defender, _HOPELESS)
        if not work:
            self.cell = bits.lowest(self._opened[self._slot(attacker, _ALL_CELLS ^ defender)])
        return work

    def _attack(self, attacker: int, defender: int, limit: int) -> int:
        """The work with the attacker to move, after searching for as long as it is under `limit`."""
        scout, before = self._scout, self._scout.left
        slot = self._slot(attacker, _ALL_CELLS ^ defender)
        if not self._spent[slot]:
            self._open_attack(slot, attacker, defender)
        work, opened, unseen = self._work[slot], self._opened[slot], self._unseen[slot]
        if not 0 < work < limit:
            return work
        spent, marks = self._spent[slot], bits.count(attacker | defender)
        fresh = self._next_move(attacker, defender, unseen)
        guess = self._guess
        while True:
            work, second, best, cells = guess, _HOPELESS, fresh, opened
            while cells:
                move = bits.bit(bits.lowest(cells))
                cells ^= move
                each = self._defend(attacker | move, defender, 0)
                if each < work:
                    work, second, best = each, work, move
                else:
                    second = min(second, each)
                if each == _HOPELESS:
                    opened ^= move
            scout.spend(1 + (bits.count(opened) >> 1))
            if not work or work >= limit or scout.left <= self._stop:
                break
            if best == fresh:
                opened |= fresh
                unseen ^= fresh
                fresh = self._next_move(attacker, defender, unseen)
                guess = self._guess
            else:
                self._defend(
                    attacker | best, defender, min(limit, second + (second * P[9] >> 4) + 1)
                )
        if not work:
            opened = self._killers[marks] = best
        slot = self._slot(attacker, _ALL_CELLS ^ defender)
        self._write(slot, work, opened, unseen, spent + before - scout.left)
        return work

    def _open_attack(self, slot: int, attacker: int, defender: int) -> None:
        moves, due = _ALL_CELLS ^ attacker ^ defender, lines.gaps(defender, attacker)
        if due:
            moves = 0 if due & due - 1 else due
        elif bits.count(attacker | defender) <= _FEW_MARKS:
            sides, turns = orient(attacker, defender)
            if sides in shipped_book():
                cell = turns[0].index(shipped_book()[sides])
                self._write(slot, 0, bits.bit(cell), 0, 1)
                return
            moves = self._distinct(moves, turns)
        self._next_move(attacker, defender, moves)
        self._write(slot, self._guess, 0, moves, 1)

    def _next_move(self, attacker: int, defender: int, unseen: int) -> int:
        """The bit of the likeliest move among those unseen. Its work is left in `_guess`."""
        if not unseen:
            self._guess = _HOPELESS
            return 0
        scout, empty = self._scout, _ALL_CELLS ^ attacker ^ defender
        due = lines.gaps(defender, attacker)
        scout.spend(4)
        cell = scout.best(attacker, defender, due or empty)
        top = scout.score
        if due:
            self._guess = _power(-(top * P[2] >> 8) - P[5])
            return due
        cell = scout.best(attacker, defender, unseen)
        extra = (top - scout.score) * P[3] >> 8
        threats = unseen & lines.threat_cells(attacker, defender)
        if threats:
            other = scout.best(attacker, defender, threats)
            if P[4] + ((top - scout.score) * P[10] >> 8) < extra:
                cell, extra = other, P[4] + ((top - scout.score) * P[10] >> 8)
        killer = unseen & self._killers[bits.count(attacker | defender)]
        if killer and P[8] and unseen != empty:
            cell, extra = bits.lowest(killer), min(extra, 0)
        if unseen != empty:
            extra += P[11]
        self._guess = _power(extra - (top * P[2] >> 8))
        return bits.bit(cell)

    def _defend(self, attacker: int, defender: int, limit: int) -> int:
        """As `_attack`, with the defender to move."""
        scout, before = self._scout, self._scout.left
        slot = self._slot(_ALL_CELLS ^ attacker, defender)
        if not self._spent[slot]:
            self._open_defence(slot, attacker, defender)
        work, opened, unseen = self._work[slot], self._opened[slot], self._unseen[slot]
        if not 0 < work < limit:
            return work
        spent = self._spent[slot]
        while True:
            work, most, hardest, cells = 0, 0, 0, opened
            while cells:
                reply = bits.bit(bits.lowest(cells))
                cells ^= reply
                each = self._attack(attacker, defender | reply, 0)
                work += each
                if each > most:
                    most, hardest = each, reply
                if not each:
                    opened ^= reply
            scout.spend(1 + (bits.count(opened) >> 1))
            work -= (work - most) * P[12] >> 4
            if opened:
                work += work * P[7] * bits.count(unseen) // (16 * bits.count(opened))
                work = min(work, _HOPELESS)
                if work >= limit or scout.left <= self._stop:
                    break
            elif not unseen:
                break
            if not unseen or (opened and P[14] and bits.count(unseen) > P[14]):
                self._attack(
                    attacker,
                    defender | hardest,
                    most + limit - work if not unseen else most + (limit - work) * most // work + 1,
                )
                continue
            reply = bits.bit(
                scout.best(defender, attacker, unseen) if P[13] else lines.richest(unseen)
            )
            unseen ^= reply
            known = self._knows(attacker, _ALL_CELLS ^ defender ^ reply)
            if not known and scout.wins(attacker, defender | reply, P[0]):
                # The run beats every other reply that does not touch it.
                unseen &= scout.threats.cells_against(attacker, defender)
            else:
                opened |= reply
        slot = self._slot(_ALL_CELLS ^ attacker, defender)
        self._write(slot, work, opened, unseen, spent + before - scout.left)
        return work

    def _open_defence(self, slot: int, attacker: int, defender: int) -> None:
        """A move that threatens a forcing win leaves only the replies that could spoil it."""
        scout, work = self._scout, 1
        replies, due = _ALL_CELLS ^ attacker ^ defender, lines.gaps(attacker, defender)
        if due:
            replies = bits.bit(bits.lowest(due))
        elif not replies or scout.wins(defender, attacker, P[1]):
            work = _HOPELESS
        else:
            if bits.count(attacker | defender) <= _FEW_MARKS:
                replies = self._distinct(replies, orient(attacker, defender)[1])
            if scout.wins(attacker, defender, P[0]):
                replies &= scout.threats.cells_against(attacker, defender)
            else:
                work = _power(P[6] + (scout.evaluate(defender, attacker) * P[2] >> 8))
        self._write(slot, work, 0, replies, 1)

    def _distinct(self, cells: int, turns: list[Symmetry]) -> int:
        """One cell of each set that symmetry makes equal, given the `turns` of `orient`."""
        self._scout.spend(_SYMMETRY_NODES * len(turns))
        for turn in turns[1:]:
            for cell in range(64):
                if turn[cell] < turns[0][cell]:
                    cells &= ~bits.bit(cell)
        return cells

    def _knows(self, first: int, second: int) -> bool:
        home = bits.slot(first, second, _TABLE_BITS)
        for way in range(4):
            if self._firsts[home ^ way] == first and self._seconds[home ^ way] == second:
                return self._spent[home ^ way] != 0
        return False

    def _slot(self, first: int, second: int) -> int:
        """A position's place, of four. A new one takes that on which the least has been spent."""
        slot = home = bits.slot(first, second, _TABLE_BITS)
        for way in range(4):
            if self._firsts[home ^ way] == first and self._seconds[home ^ way] == second:
                return home ^ way
            if self._spent[home ^ way] < self._spent[slot]:
                slot = home ^ way
        self._firsts[slot], self._seconds[slot], self._spent[slot] = first, second, 0
        return slot

    def _write(self, slot: int, work: int, opened: int, unseen: int, spent: int) -> None:
        self._work[slot], self._opened[slot], self._unseen[slot] = work, opened, unseen
        self._spent[slot] = min(spent, 1 << 30)


def _power(sixteenths: int) -> int:
    """Work that doubles with every 16, in integers so that it is the same on any machine."""
    sixteenths = max(0, min(sixteenths + 160, 480))
    power = 16 + (sixteenths & 15)
    return power << (sixteenths >> 4)
