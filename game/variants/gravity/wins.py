"""The exact search for a win within so many moves, quiet moves and zugzwang included.

A length counts the winner's moves. The inner methods take the marks and the threats of the mover,
and then of the opponent, whose threats are the mover's *dangers*.
"""

from collections.abc import Container

from game.ai import Budget, bits, require_board
from game.rules import Position
from game.variants.gravity import tactics
from game.variants.gravity.tactics import Lines


class WinSearch:
    """It remembers its answers. The budget is optional, and lines in `unseen` make no threats."""

    def __init__(self, budget: Budget | None = None, unseen: Container[int] = ()) -> None:
        self.nodes = 0
        self._budget = budget
        self._lines = Lines(unseen)
        self._known: dict[tuple[int, int, int], bool] = {}
        self._refutations = bits.zeros(33)
        """For each length, the reply that last escaped a win within it."""

    def length(self, position: Position, most: int) -> int | None:
        """The length of the mover's quickest win, if that is at most `most`."""
        mine, threats, theirs, dangers = self._sides(position)
        for length in range(1, min(most, _moves_left(mine | theirs)) + 1):
            if self._wins(mine, threats, theirs, dangers, length):
                return length
        return None

    def winning_moves(self, position: Position, length: int) -> list[int]:
        """The cells that win within `length`."""
        mine, threats, theirs, dangers = self._sides(position)
        now = threats & tactics.playable(mine | theirs)
        safe = tactics.safe_cells(mine | theirs, dangers) if length > 1 else 0
        length = min(length, 32)
        return tactics.in_order(now) + [
            cell
            for cell in tactics.in_order(safe & ~now)
            if self._move_wins(mine, threats, theirs, dangers, cell, length)
        ]

    def defences(self, position: Position, length: int) -> list[int]:
        """The cells that leave the opponent no win within `length`."""
        mine, threats, theirs, dangers = self._sides(position)
        now = threats & tactics.playable(mine | theirs)
        return tactics.in_order(now) + [
            cell
            for cell in tactics.in_order(tactics.safe_cells(mine | theirs, dangers) & ~now)
            if self._move_holds(mine, threats, theirs, dangers, cell, length)
        ]

    def longest_defences(self, position: Position, most: int) -> list[int]:
        """The cells that hold out longest against the opponent's wins within `most`."""
        cells = self.plain_moves(position)
        for length in range(1, most + 1):
            if not (better := self.defences(position, length)):
                break
            cells = better
        return cells

    def safe_moves(self, position: Position) -> list[int]:
        """The cells after which the opponent cannot win at once, if the game goes on."""
        mine, _, theirs, dangers = self._sides(position)
        return tactics.in_order(tactics.safe_cells(mine | theirs, dangers))

    def plain_moves(self, position: Position) -> list[int]:
        """The cells that must be blocked, or else all that are playable."""
        dangers = self._lines.threats(position.sides[1])
        return tactics.in_order(position.playable & dangers or position.playable)

    def _sides(self, position: Position) -> tuple[int, int, int, int]:
        require_board(position, tactics.BOARD)
        mine, theirs = position.sides
        return mine, self._lines.threats(mine), theirs, self._lines.threats(theirs)

    def _wins(self, mine: int, threats: int, theirs: int, dangers: int, length: int) -> bool:
        """Whether the mover can force a win within `length`."""
        filled = mine | theirs
        cells = tactics.playable(filled)
        if threats & cells:
            return True
        length = min(length, _moves_left(filled))
        safe = tactics.safe_cells(filled, dangers)
        if length < 2 or not safe:
            return False
        self._count_node()
        if length > 2 and (known := self._known.get((mine, theirs, length))) is not None:
            return known
        forcing = tactics.forcing_cells(mine, theirs, threats) & safe
        quiet = safe ^ forcing
        # A quiet move wins in two only by zugzwang. It can spoil one other peg for the opponent
        # with each line through it, and no cell has more than seven.
        if length == 2 and bits.count(cells & ~(threats << 16)) > 8:
            quiet = 0
        wins = False
        while forcing | quiet and not wins:
            cell = bits.lowest(forcing or quiet)
            forcing, quiet = forcing & ~bits.bit(cell), quiet & ~bits.bit(cell)
            wins = self._move_wins(mine, threats, theirs, dangers, cell, length)
        if length > 2:
            self._known[mine, theirs, length] = wins
        return wins

    def _move_wins(
        self, mine: int, threats: int, theirs: int, dangers: int, cell: int, length: int
    ) -> bool:
        """Whether a safe move, which completes no line, wins within `length`."""
        mine |= bits.bit(cell)
        threats |= self._lines.threats_through(mine, cell)
        replies = tactics.safe_cells(mine | theirs, threats)
        if not replies or length == 2:
            return not replies and bits.count(mine | theirs) < 64
        # The likeliest escapes are the last one, and the cells where the attacker would threaten.
        likely = self._refutations[length]
        while replies:
            if not replies & likely:
                likely = tactics.forcing_cells(mine, theirs, threats) & replies or replies
            reply = bits.lowest(replies & likely)
            if self._move_holds(theirs, dangers, mine, threats, reply, length - 1):
                self._refutations[length] = bits.bit(reply)
                return False
            replies ^= bits.bit(reply)
        return True

    def _move_holds(
        self, mine: int, threats: int, theirs: int, dangers: int, cell: int, length: int
    ) -> bool:
        """Whether a move that completes no line leaves the opponent no win within `length`."""
        mine |= bits.bit(cell)
        threats |= self._lines.threats_through(mine, cell)
        return not self._wins(theirs, dangers, mine, threats, length)

    def _count_node(self) -> None:
        self.nodes += 1
        if self._budget:
            self._budget.spend(1)
        if not self.nodes & 4095:
            bits.allow_interruption()


def _moves_left(filled: int) -> int:
    """The most moves that the mover can yet make."""
    return (65 - bits.count(filled)) // 2
