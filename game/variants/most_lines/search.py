"""The exact search for Most Lines: alpha-beta on the final margin, one null window at a time.

With marks as +1 and -1, a line x, y, z scores (x + y + z + xyz) / 4. So the search counts in
quarters of a line, and a move earns its cell's *weight*: 1 for each line through it, 1 more if
the line's other two marks are alike, and 1 less if they differ. The weights earned sum to four
times the margin. A weight is also the cell's Erdos-Selfridge potential for both sides.

Three arguments keep the search small. A line is *open* while it holds at most one mark.

- A move raises another cell's weight by 1 at most, and only along an open line with no opposing
  mark. So whoever always takes the heaviest cell loses at most 1 a round, and 1 for each such line.
- On the full cube a cell is worth its weight, give or take 1 for each open line through it. A cell
  that at best is worth no more than another at worst need not be tried.
- Whoever answers each move with the opposite cell, the *mirror*, ends with a cube that is its own
  image with the colours exchanged. Every line then has a twin of the other colour. A line through
  the centre is its own image and holds both marks, so the centre may be anybody's.
"""

from game.ai import Budget, OutOfBudgetError, bits
from game.rules import board_named, mask_of

BOARD = board_named("3x3x3", "most-lines")


def _lines_through(cell: int) -> int:
    return mask_of([number for number, line in enumerate(BOARD.lines) if cell in line])


def _reversed_layer(layer: int) -> int:
    return int(f"{layer:09b}"[::-1], 2)


_MASKS = list(BOARD.line_masks)
_THROUGH = list(map(_lines_through, range(27)))
"""For each cell, its lines. A set of lines is a bitboard of their numbers."""
_TURNED = list(map(_reversed_layer, range(512)))
_CENTRE = 1 << 13

# An entry is a position's two bitboards, the highest goal that it reaches and the highest that it
# may reach. Those take 5 bits each, counted in whole lines from a goal that is always reached.
_TABLE_BITS = 18
_LEAST_STORED = 6
"""With fewer cells left, searching is quicker than looking up."""


def _opposite(cells: int) -> int:
    return _TURNED[cells & 511] << 18 | _TURNED[cells >> 9 & 511] << 9 | _TURNED[cells >> 18]


def unanswered(mine: int, theirs: int) -> int:
    """The cells that the owner of `mine` lacks for the mirror. With none, it is sure of a draw.

    It then gets at least one cell of each opposite pair, and a mark to spare does no harm.
    """
    return _opposite(theirs) & ~(mine | _CENTRE)


def _lead_by_mirror(mine: int, theirs: int) -> int:
    """The least margin of a player who has answered every mark: its lines that will have no twin.

    Cells opposite its own marks need no answer, so it can have one of any two that are empty.
    """
    lead = 0
    spare = ~(mine | theirs)
    for line in range(49):
        if not _MASKS[line] & ~mine:
            twin = _opposite(_MASKS[line])
            if twin & mine:
                lead += 1
            elif bits.count(twin & spare) > 1:
                lead += 1
                spare &= ~twin
    return lead


def weight_of(cell: int, mine: int, theirs: int) -> int:
    weight = 0
    lines = _THROUGH[cell]
    while lines:
        mask = _MASKS[bits.lowest(lines)]
        if not (mask & mine and mask & theirs):
            weight += 2 if bits.count(mask & (mine | theirs)) == 2 else 1
        lines &= lines - 1
    return weight


def earned(mine: int, theirs: int) -> int:
    """The weight that the owner of `mine` has earned so far, less the opponent's."""
    total = 0
    for line in range(49):
        own, other = bits.count(_MASKS[line] & mine), bits.count(_MASKS[line] & theirs)
        total += own - other
        if own + other == 3:
            total += 1 if own & 1 else -1
    return total


def lines_holding(count: int, mine: int, theirs: int) -> int:
    """The lines with `count` of `mine` and none of `theirs`."""
    lines = 0
    for line in range(49):
        if not _MASKS[line] & theirs and bits.count(_MASKS[line] & mine) == count:
            lines |= bits.bit(line)
    return lines


def _cells_on(lines: int) -> int:
    cells = 0
    while lines:
        cells |= _MASKS[bits.lowest(lines)]
        lines &= lines - 1
    return cells


class MarginSearch:
    """Searches on one budget, and remembers what it proves from one question to the next."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        if not bits.IN_C:
            self._table = bits.zeros(1 << _TABLE_BITS)
            # Each of these is by the number of cells left.
            self._weighing = [bits.zeros(30) for _ in range(28)]  # The cells of at least a weight.
            self._moves = [bits.zeros(27) for _ in range(28)]

    def reaches(self, mine: int, theirs: int, margin: int) -> bool:
        """Whether the mover, who owns `mine`, can finish at least `margin` lines ahead."""
        left = 27 - bits.count(mine | theirs)
        goal = 4 * margin - earned(mine, theirs)
        if goal - 4 < -(left // 2):
            return True
        if margin > 0 and not unanswered(theirs, mine):
            return False
        heaviest = 0
        for weight in range(30):
            self._weighing[left][weight] = 0
        for cell in range(27):
            if not (mine | theirs) & bits.bit(cell):
                for weight in range(weight_of(cell, mine, theirs) + 1):
                    self._weighing[left][weight] |= bits.bit(cell)
                    heaviest = max(heaviest, weight)
        own, other = lines_holding(1, mine, theirs), lines_holding(1, theirs, mine)
        untouched = lines_holding(0, mine, theirs)
        self._nodes_left = self._budget.left
        try:
            return self._visit(mine, theirs, own, other, untouched, left, heaviest, goal, margin)
        finally:
            self._budget.left = self._nodes_left

    def _visit(
        self,
        mine: int,
        theirs: int,
        own: int,
        other: int,
        untouched: int,
        left: int,
        heaviest: int,
        goal: int,
        margin: int,
    ) -> bool:
        """Whether the mover can earn `goal` more than the opponent, and so reach `margin`.

        `own`, `other` and `untouched` are the open lines: the mover's, the opponent's, nobody's.
        """
        if left <= 1:
            return heaviest >= goal
        slack = min((left - 1) >> 1, bits.count(other | untouched))
        if heaviest + slack < goal:
            return False
        due = unanswered(mine, theirs)
        can_mirror = not (due & theirs or due & due - 1)
        if can_mirror and (margin <= 0 or margin <= _lead_by_mirror(mine | due, theirs)):
            return True
        if self._nodes_left <= 0:
            raise OutOfBudgetError
        self._nodes_left -= 1
        if not self._nodes_left & 4095:
            bits.allow_interruption()
        if left >= _LEAST_STORED:
            known = self._recall(mine, theirs, goal)
            if known:
                return known > 0

        weighing, moves = self._weighing[left], self._moves[left]
        count, assured = 0, -1
        for weight in range(heaviest, max(goal - slack, 0) - 1, -1):
            cells = weighing[weight] & ~weighing[weight + 1]
            while cells:
                cell = bits.lowest(cells)
                cells &= cells - 1
                through = _THROUGH[cell]
                doubt = bits.count((own | other | untouched) & through)
                if weight + doubt <= assured:
                    continue
                assured = max(assured, weight - doubt)
                if weight + bits.count((other | untouched) & ~through) < goal:
                    continue
                if left > _LEAST_STORED:
                    known = self._recall(theirs, mine | bits.bit(cell), weight - goal + 4)
                    if known < 0:
                        return True
                    if known:
                        continue
                # Moves that build on the mover's lines leave the smallest proofs.
                move = (16 * weight + 3 * bits.count(own & through)) << 10 | weight << 5 | cell
                place = count
                while place and moves[place - 1] < move:
                    moves[place] = moves[place - 1]
                    place -= 1
                moves[place] = move
                count += 1

        reached = False
        for place in range(count):
            weight, cell = moves[place] >> 5 & 31, moves[place] & 31
            through = _THROUGH[cell]
            if not self._visit(
                theirs,
                mine | bits.bit(cell),
                other & ~through,
                own & ~through | untouched & through,
                untouched & ~through,
                left - 1,
                self._reweigh(left, heaviest, cell, own & through, other & through),
                weight - goal + 4,  # Totals go in fours, so this is what denies the mover's goal.
                1 - margin,
            ):
                reached = True
                break
        if left >= _LEAST_STORED:
            self._store(mine, theirs, goal, reached)
        return reached

    def _reweigh(self, left: int, heaviest: int, cell: int, built: int, spoilt: int) -> int:
        """Weigh the cells after a move that builds and spoils these lines. Returns the most."""
        before, after = self._weighing[left], self._weighing[left - 1]
        after[0] = empty = before[0] ^ bits.bit(cell)
        raised, kept = _cells_on(built), ~_cells_on(spoilt)
        weight = 0
        while weight <= heaviest:
            cells = before[weight] & raised | before[weight + 1] & kept | before[weight + 2]
            if not cells & empty:
                break
            weight += 1
            after[weight] = cells & empty
        after[weight + 1] = after[weight + 2] = 0
        return weight

    def _recall(self, mine: int, theirs: int, goal: int) -> int:
        """1 if the goal is known to be reached, -1 if it is known not to be, and otherwise 0."""
        entry = self._table[self._slot(mine, theirs)]
        if entry >> 10 != mine << 27 | theirs:
            return 0
        lines, reached, possible = (goal + 48) >> 2, entry >> 5 & 31, entry & 31
        return 1 if lines <= reached else -1 if lines > possible else 0

    def _store(self, mine: int, theirs: int, goal: int, success: bool) -> None:
        slot, key = self._slot(mine, theirs), mine << 27 | theirs
        entry = self._table[slot] if self._table[slot] >> 10 == key else key << 10 | 31
        lines = (goal + 48) >> 2
        if success:
            self._table[slot] = key << 10 | lines << 5 | entry & 31
        else:
            self._table[slot] = entry >> 5 << 5 | lines - 1

    def _slot(self, mine: int, theirs: int) -> int:
        """The position's place in the table, or else the one of two that cost less to fill."""
        slot, key = bits.slot(mine, theirs, _TABLE_BITS), mine << 27 | theirs
        first, second = self._table[slot] >> 10, self._table[slot ^ 1] >> 10
        if first == key or not first:
            return slot
        if second == key or not second or bits.count(second) > bits.count(first):
            return slot ^ 1
        return slot
