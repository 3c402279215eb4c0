"""Forcing wins on 4x4x4: runs of threats, each answered by its only block, that end in a fork.

A block can itself be a threat. The run then goes on only if the answer to it is a threat too.
"""

from collections.abc import Iterable
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from game.ai.budget import Budget, OutOfBudgetError
from game.ai.engine import UnsupportedBoardError
from game.ai.tactics import Run
from game.rules.board import BOARDS
from game.rules.grid import cells_of, mask_of
from game.rules.position import Position

BOARD = BOARDS["4x4x4"]

WIN_SEARCH_NODES = 100_000
"""What the player spends on looking for a forcing win of its own."""

# The search holds a position as one number, `marks`: the defender's cells above the attacker's.
# It holds a set of lines as a number too: bit n stands for `BOARD.lines[n]`.
_DEFENDER = BOARD.cell_count
_UNLIMITED = 1000
_QUICK_ALLOWANCES = (0, 1, 2)


def require_qubic(position: Position) -> None:
    """Bitboards do not say which board they are of, so a position is checked on its way in."""
    if position.board is not BOARD:
        raise UnsupportedBoardError(f"the qubic engine plays only 4x4x4, not {position.board.name}")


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
    if (attacker | defender) & mask_of(run):
        return False
    mine, theirs = _lines_held(attacker), _lines_held(defender)
    wins = _gaps(attacker, defender, _masks(mine.three & ~theirs.one))
    due = _gaps(defender, attacker, _masks(theirs.three & ~mine.one))
    for cell, block in zip(run[::2], run[1::2], strict=False):
        attacker |= 1 << cell
        wins |= _gaps(attacker, defender, BOARD.masks_through[cell])
        if due & ~attacker or not wins >> block & 1:
            return False
        defender |= 1 << block
        due = _gaps(defender, attacker, BOARD.masks_through[block])
    return bool(wins >> run[-1] & 1)


class _Search:
    """Depth-first search within an allowance of threats. A node is a position, attacker to move.

    A follow-up is a threat that uses the cell of the last one, or that the defender forced.
    It costs `follow_up_cost`, as does the first threat, and any other costs 1.
    """

    def __init__(self, budget: Budget, follow_up_cost: int) -> None:
        self._budget = budget
        self._follow_up_cost = follow_up_cost
        self._threats_on = _threats_by_line()
        self._failed_within: dict[int, int] = {}
        self._cuts = 0  # How often the allowance has left something unsearched.

    def deepen(self, attacker: int, defender: int, allowances: Iterable[int]) -> Run | None:
        mine, theirs = _lines_held(attacker), _lines_held(defender)
        if wins := _gaps(attacker, defender, _masks(mine.three & ~theirs.one)):
            return (wins.bit_length() - 1,)
        due = _gaps(defender, attacker, _masks(theirs.three & ~mine.one))
        marks, openings = attacker | defender << _DEFENDER, mine.two & ~theirs.one
        for allowance in allowances:
            cuts = self._cuts
            run = self._visit(
                marks, mine.one, theirs.one, theirs.two, openings, openings, due, allowance
            )
            if run or cuts == self._cuts:
                return run
        return None

    def _visit(
        self,
        marks: int,
        touched: int,
        blocked: int,
        guarded: int,
        openings: int,
        fresh: int,
        due: int,
        allowance: int,
    ) -> Run | None:
        """One node. A call costs as much as the rest of it, so hardly anything is delegated.

        The attacker has a mark on the `touched` lines, and two on the unblocked `openings`, of
        which the `fresh` give follow-ups. The defender has a mark on the `blocked` lines and two on
        the `guarded`, and threatens the cells in `due`.
        """
        if self._budget.left <= 0:
            raise OutOfBudgetError
        self._budget.left -= 1

        if due:
            fresh = openings
        threats = self._threats(marks, fresh) if fresh else []
        if due:
            threats = [threat for threat in threats if 1 << threat.cell == due]
        for threat in threats:
            if crossing := threat.other_lines & openings:
                return self._fork(marks, threat, crossing)
        follow_ups = len(threats)
        if allowance < self._follow_up_cost:
            self._cuts += bool(threats) or fresh != openings
            return None
        if fresh != openings:
            if allowance:
                threats += self._threats(marks, openings ^ fresh)
            else:
                self._cuts += 1

        for cell, block, added_marks, other_lines, block_lines in threats:
            left = allowance - (self._follow_up_cost if follow_ups > 0 else 1)
            follow_ups -= 1
            after = marks | added_marks
            tried = self._failed_within.get(after, -1)
            if tried >= left:
                self._cuts += tried != _UNLIMITED
                continue
            cuts = self._cuts
            now_touched, now_blocked = touched | other_lines, blocked | block_lines
            made = other_lines & touched & ~blocked
            now_open = openings & ~block_lines | made
            counter = guarded & block_lines & ~now_touched
            if rest := self._visit(
                after,
                now_touched,
                now_blocked,
                guarded | blocked & block_lines,
                now_open,
                now_open if due else made,  # A forced move may have left a fork waiting.
                counter and _gaps(after >> _DEFENDER, 0, _masks(counter)),
                left,
            ):
                return (cell, block, *rest)
            self._failed_within[after] = _UNLIMITED if cuts == self._cuts else left
        return None

    def _threats(self, marks: int, openings: int) -> list["_Threat"]:
        threats: list[_Threat] = []
        while openings:
            line, mask, by_marks = self._threats_on[openings.bit_length() - 1]
            threats += by_marks[marks & mask]
            openings ^= line
        return threats

    def _fork(self, marks: int, threat: "_Threat", crossing: int) -> Run:
        other = next(other for other in self._threats(marks, crossing) if other.cell == threat.cell)
        return threat.cell, threat.block, other.block


class _Threat(NamedTuple):
    cell: int
    block: int
    added_marks: int
    other_lines: int  # Through the cell, but for the threatened line.
    block_lines: int


class _LinesHeld(NamedTuple):
    """The lines on which a player has at least so many marks."""

    one: int
    two: int
    three: int


@lru_cache(maxsize=256)
def _lines_held(marks: int) -> _LinesHeld:
    through = _lines_through()
    one = two = three = 0
    for cell in cells_of(marks):
        lines = through[cell]
        three |= two & lines
        two |= one & lines
        one |= lines
    return _LinesHeld(one, two, three)


def _masks(lines: int) -> list[int]:
    return [BOARD.line_masks[line] for line in cells_of(lines)] if lines else []


def _gaps(mine: int, theirs: int, masks: Iterable[int]) -> int:
    """The empty cells that complete one of these lines."""
    gaps = 0
    for mask in masks:
        missing = mask & ~mine
        if not missing & (missing - 1 | theirs):
            gaps |= missing
    return gaps


@cache
def _lines_through() -> list[int]:
    return [
        mask_of(number for number, line in enumerate(BOARD.lines) if cell in line)
        for cell in range(BOARD.cell_count)
    ]


@cache
def _threats_by_line() -> list[tuple[int, int, dict[int, list[_Threat]]]]:
    """For each line: its bit, its cells, and the two threats that any two marks on it offer."""
    through = _lines_through()
    table = []
    for number, mask in enumerate(BOARD.line_masks):
        by_marks: dict[int, list[_Threat]] = {}
        richest_first = sorted(cells_of(mask), key=lambda cell: -through[cell].bit_count())
        for cell, block in permutations(richest_first, 2):
            added_marks = 1 << cell | 1 << block + _DEFENDER
            threat = _Threat(cell, block, added_marks, through[cell] ^ 1 << number, through[block])
            by_marks.setdefault(mask ^ mask_of((cell, block)), []).append(threat)
        table.append((1 << number, mask, by_marks))
    return table
