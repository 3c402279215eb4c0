"""The engine for the boards of side 3, which are small enough to solve afresh for every move.

A score is for the player to move: 0 for a draw, `WIN - n` if they win with the nth mark from
here (counting both players' marks), and `n - WIN` if they lose to it. Higher is better.
"""

from functools import lru_cache
from random import Random

from game.ai import (
    Assessment,
    Engine,
    crossings,
    pick,
    proven_assessment,
    require_open,
    winning_cells,
)
from game.rules import Board, Position, UnsupportedBoardError, cells_of, distinct_moves

WIN = 100

_REMEMBERED_POSITIONS = 5000  # Room for all of 3x3, which learners play by the thousand.


def require_side_3(board: Board) -> None:
    if board.side != 3:
        raise UnsupportedBoardError(f"the exact engine plays only side 3, not {board.name}")


def moves_to_win(score: int) -> int:
    """How many more marks the winner places, given a score that is not a draw."""
    return (WIN - abs(score) + 1) // 2


@lru_cache(maxsize=_REMEMBERED_POSITIONS)
def best_moves(position: Position) -> tuple[int, ...]:
    """The fastest wins, or the draws, or the slowest losses: of those, the hardest to answer."""
    require_side_3(position.board)
    require_open(position)
    board, (mine, theirs) = position.board, position.sides
    if wins := winning_cells(board, mine, theirs):
        return tuple(cells_of(wins))
    solver = Solver(board)
    best = solver.score(mine, theirs)
    # Against a fork every move loses at once, but anything except a block looks like sulking.
    sensible = winning_cells(board, theirs, mine) or position.empty
    groups = [
        group
        for group in distinct_moves(board, mine, theirs)
        if sensible >> group[0] & 1 and solver.keeps(mine, theirs, 1 << group[0], best)
    ]
    if len(groups) == 1:
        return tuple(groups[0])
    reply_score = _one_mark_later(best)
    errors = [solver.errors(theirs, mine | 1 << group[0], reply_score) for group in groups]
    most = max(errors)
    hardest = (group for group, count in zip(groups, errors, strict=True) if count == most)
    return tuple(sorted(cell for group in hardest for cell in group))


def _one_mark_later(score: int) -> int:
    """The opponent's score after a move that scores `score`."""
    return -score - _sign(score)


def _sign(score: int) -> int:
    return (score > 0) - (score < 0)


class Solver:
    """Iterative deepening on "can I win in k moves?".

    Its tables last for one question, so they stay small.
    Every method takes the marks of the player to move first, in a game that nobody has yet won.
    """

    def __init__(self, board: Board) -> None:
        require_side_3(board)
        self._all_cells = board.all_cells
        self._gaps = _Gaps(board)
        busiest_first = sorted(
            range(board.cell_count), key=lambda cell: -len(board.masks_through[cell])
        )
        self._cells = [1 << cell for cell in busiest_first]
        self._wins: dict[tuple[int, int, int], bool] = {}

    def score(self, mine: int, theirs: int) -> int:
        for marks in range(1, (self._all_cells ^ mine ^ theirs).bit_count() + 1):
            if marks % 2:
                if self._wins_in(mine, theirs, (marks + 1) // 2):
                    return WIN - marks
            elif self._loses_in(mine, theirs, marks // 2):
                return marks - WIN
        return 0

    def move_score(self, mine: int, theirs: int, cell: int) -> int:
        if self._gaps[mine][0] & cell:
            return WIN - 1
        reply = self.score(theirs, mine | cell)
        return _sign(reply) - reply

    def keeps(self, mine: int, theirs: int, cell: int, best: int) -> bool:
        """Whether `cell` scores `best`, the position's score. Far cheaper than `move_score`."""
        if self._gaps[mine][0] & cell:
            return True
        if best > 0:
            return self._loses_in(theirs, mine | cell, moves_to_win(best) - 1)
        moves_left = (self._all_cells ^ mine ^ theirs).bit_count() // 2
        too_soon = moves_to_win(best) - 1 if best else moves_left
        return not self._wins_in(theirs, mine | cell, too_soon)

    def errors(self, mine: int, theirs: int, best: int) -> tuple[int, int]:
        """How many moves spoil the result, and how many score less than `best` at all."""
        empty = self._all_cells ^ mine ^ theirs
        worse = [c for c in self._cells if c & empty and not self.keeps(mine, theirs, c, best)]
        if best > 0:
            return sum(self.move_score(mine, theirs, cell) <= 0 for cell in worse), len(worse)
        return 0 if best else len(worse), len(worse)

    def _wins_in(self, mine: int, theirs: int, moves: int) -> bool:
        """Whether the mover can force a win with at most `moves` more marks."""
        empty = self._all_cells ^ mine ^ theirs
        singles, pairs = self._gaps[mine]
        if singles & empty:
            return moves > 0
        threats = self._gaps[theirs][0] & empty
        if moves < 2 or threats & (threats - 1):
            return False
        allowed = threats or empty
        threatening, forks = crossings([pair for pair in pairs if not pair & theirs])
        if forks & allowed:
            return True
        if moves == 2:
            return False
        known = self._wins.get((mine, theirs, moves))
        if known is None:
            # Threats come first: each leaves the opponent one reply.
            known = self._wins[mine, theirs, moves] = any(
                self._loses_in(theirs, mine | cell, moves - 1)
                for group in (allowed & threatening, allowed & ~threatening)
                for cell in self._cells
                if cell & group
            )
        return known

    def _loses_in(self, mine: int, theirs: int, moves: int) -> bool:
        """Whether the opponent can force a win with at most `moves` more marks."""
        empty = self._all_cells ^ mine ^ theirs
        if not empty or self._gaps[mine][0] & empty:
            return False
        if threats := self._gaps[theirs][0] & empty:
            return self._wins_in(theirs, mine | threats & -threats, moves)
        return moves > 1 and all(
            self._wins_in(theirs, mine | cell, moves) for cell in self._cells if cell & empty
        )


class _Gaps(dict[int, tuple[int, list[int]]]):
    """For one side's marks: the cells that would complete a line, and the pairs that would.

    The other side is left out, so that one entry serves many positions.
    """

    def __init__(self, board: Board) -> None:
        super().__init__({0: (0, [])})
        self._lines_through = board.masks_through

    def __missing__(self, marks: int) -> tuple[int, list[int]]:
        cell = marks.bit_length() - 1
        mark = 1 << cell
        singles, pairs = self[marks ^ mark]
        pairs = [pair for pair in pairs if not pair & mark]
        for line in self._lines_through[cell]:
            gap = line & ~marks
            if gap & (gap - 1):
                pairs.append(gap)
            else:
                singles |= gap
        self[marks] = singles, pairs
        return singles, pairs


class ExactEngine(Engine):
    """The engine for 3x3 and 3x3x3. It solves every position, so it needs no budget."""

    exact = True

    def choose_move(self, position: Position, rng: Random) -> int:
        return pick(rng, best_moves(position))

    def quick_assessment(self, position: Position, effort: int) -> Assessment:
        require_side_3(position.board)
        line, end = [], position
        while not end.is_over:
            line.append(best_moves(end)[0])
            end = end.play(line[-1])
        best = best_moves(position) if line else ()
        return proven_assessment(position, end.winner, best, tuple(line))
