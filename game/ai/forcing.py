"""Forcing wins on 4x4x4: runs of threats, each answered by its only block, that end in a fork.

A block can itself be a threat. The run then goes on only if the answer to it is a threat too.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import NamedTuple

from game.ai.budget import Budget, OutOfBudgetError
from game.rules.board import BOARDS, cells_of, mask_of

BOARD = BOARDS["4x4x4"]

WIN_SEARCH_NODES = 100_000
"""What the player spends on looking for a forcing win of its own."""

Run = tuple[int, ...]
"""The attacker's and the defender's cells in turn, ending with the attacker's winning cell."""

# The search holds a position as one number, `marks`: the defender's cells above the attacker's.
_DEFENDER = BOARD.cell_count
_UNLIMITED = 1000
_QUICK_ALLOWANCES = (1, 2, 3)


def find_forcing_win(attacker: int, defender: int, budget: Budget) -> Run | None:
    """A forcing win for the attacker, who is to move, or None if there is none of any length.

    Raises `OutOfBudgetError`. A larger budget never changes an answer.
    """
    # In most wins nearly every threat builds on the one before, so those come free at first.
    search = _Search(budget, follow_up_cost=0)
    return search.deepen(attacker, defender, (*_QUICK_ALLOWANCES, _UNLIMITED))


def shortest_forcing_win(
    attacker: int, defender: int, budget: Budget, most_moves: int = BOARD.cell_count
) -> Run | None:
    """The shortest forcing win, or None if none takes at most `most_moves` of the attacker's.

    The winning move counts, so a fork is a win in 2. Raises `OutOfBudgetError`.
    """
    search = _Search(budget, follow_up_cost=1)
    run = search.deepen(attacker, defender, range(max(most_moves - 1, 1)))
    return run if run and len(run) < 2 * most_moves else None


def replay_run(attacker: int, defender: int, run: Run) -> bool:
    """Whether a run from another position is, cell for cell, a forcing win in this one too."""
    marks = attacker | defender << _DEFENDER
    if (attacker | defender) & mask_of(run):
        return False
    tables = _tables()
    due = _gaps(marks, tables.lines, tables.defender_gaps)
    wins = _gaps(marks, tables.lines, tables.attacker_gaps)
    for cell, block in zip(run[::2], run[1::2], strict=False):
        if due & ~(1 << cell):
            return False
        marks |= 1 << cell
        wins |= _gaps(marks, tables.through[cell], tables.attacker_gaps)
        if not wins >> block & 1:
            return False
        wins ^= 1 << block
        marks |= 1 << block + _DEFENDER
        due = _gaps(marks, tables.through[block], tables.defender_gaps)
    return bool(wins >> run[-1] & 1)


class _Threat(NamedTuple):
    cell: int
    block: int
    added_marks: int
    lines_of_cell: tuple[int, ...]
    lines_of_block: tuple[int, ...]


class _Tables(NamedTuple):
    """Lines cover both halves of `marks`, so `marks & line` is all that stands on one.

    An opening is the two empty cells of a line whose other two are the attacker's, and a gap the
    empty cell of a line whose other three are one player's. Both are bitboards.
    """

    lines: tuple[int, ...]
    through: tuple[tuple[int, ...], ...]
    openings: dict[int, int]
    attacker_gaps: dict[int, int]
    defender_gaps: dict[int, int]
    threats: dict[int, tuple[_Threat, ...]]


@cache
def _tables() -> _Tables:
    def doubled(lines: Iterable[int]) -> tuple[int, ...]:
        return tuple(line | line << _DEFENDER for line in lines)

    def remainders(held: int) -> dict[int, int]:
        return {
            mask_of(cells): mask_of(line) ^ mask_of(cells)
            for line in BOARD.lines
            for cells in combinations(line, held)
        }

    def threats_in(opening: int) -> tuple[_Threat, ...]:
        cells = sorted(cells_of(opening), key=lambda cell: -len(through[cell]))
        return tuple(
            _Threat(cell, block, 1 << cell | 1 << block + _DEFENDER, through[cell], through[block])
            for cell, block in (cells, cells[::-1])
        )

    through = tuple(map(doubled, BOARD.masks_through))
    openings, gaps = remainders(2), remainders(3)
    return _Tables(
        lines=doubled(BOARD.line_masks),
        through=through,
        openings=openings,
        attacker_gaps=gaps,
        defender_gaps={three << _DEFENDER: gap for three, gap in gaps.items()},
        threats={opening: threats_in(opening) for opening in openings.values()},
    )


def _gaps(marks: int, lines: tuple[int, ...], gaps: dict[int, int]) -> int:
    found = 0
    for line in lines:
        if marks & line in gaps:
            found |= gaps[marks & line]
    return found


class _Search:
    """Depth-first search within an allowance of threats. A node is a position, attacker to move.

    A follow-up is a threat that uses the cell of the last one, or that the defender forced.
    It costs `follow_up_cost`, and any other threat costs 1.
    """

    def __init__(self, budget: Budget, follow_up_cost: int) -> None:
        self._budget = budget
        self._follow_up_cost = follow_up_cost
        tables = _tables()
        self._lines, self._openings, self._threats = tables.lines, tables.openings, tables.threats
        self._attacker_gaps, self._defender_gaps = tables.attacker_gaps, tables.defender_gaps
        self._failed_within: dict[int, int] = {}
        self._cuts = 0  # How often the allowance has left something unsearched.

    def deepen(self, attacker: int, defender: int, allowances: Iterable[int]) -> Run | None:
        marks = attacker | defender << _DEFENDER
        lines = self._lines
        if wins := _gaps(marks, lines, self._attacker_gaps):
            return (cells_of(wins)[0],)
        held = [self._openings[marks & line] for line in lines if marks & line in self._openings]
        for allowance in allowances:
            cuts = self._cuts
            run = self._visit(marks, held, (), lines, allowance)
            if run or cuts == self._cuts:
                return run
        return None

    def _visit(
        self,
        marks: int,
        openings: list[int],
        lines_of_cell: tuple[int, ...],
        lines_of_block: tuple[int, ...],
        allowance: int,
    ) -> Run | None:
        """Search on from a threat and its block. Calls are dear here, so little is delegated."""
        if self._budget.left <= 0:
            raise OutOfBudgetError
        self._budget.left -= 1

        fresh = 0
        for line in lines_of_cell:
            if marks & line in self._openings:
                openings.insert(0, self._openings[marks & line])
                fresh += 1
        choices = openings
        if due := _gaps(marks, lines_of_block, self._defender_gaps):
            choices = [opening for opening in openings if opening & due == due]
            fresh = len(choices)
            if due & due - 1:
                return None
        # Openings that share a cell make the sum carry, and a carry loses a bit.
        if sum(choices).bit_count() < 2 * len(choices):
            return _fork(choices)

        failed_within = self._failed_within
        for opening in choices:
            left = allowance - (self._follow_up_cost if fresh > 0 else 1)
            fresh -= 1
            if left < 0:
                self._cuts += 1
                break
            for cell, block, added_marks, cell_lines, block_lines in self._threats[opening]:
                if due and due != 1 << cell:
                    continue
                after = marks | added_marks
                tried = failed_within.get(after, -1)
                if tried >= left:
                    if tried != _UNLIMITED:
                        self._cuts += 1
                    continue
                cuts = self._cuts
                kept = [other for other in openings if not other & opening]
                if rest := self._visit(after, kept, cell_lines, block_lines, left):
                    return (cell, block, *rest)
                failed_within[after] = _UNLIMITED if cuts == self._cuts else left
        return None


def _fork(openings: list[int]) -> Run:
    first, second = next(pair for pair in combinations(openings, 2) if pair[0] & pair[1])
    return tuple(
        cells.bit_length() - 1 for cells in (first & second, first & ~second, second & ~first)
    )
