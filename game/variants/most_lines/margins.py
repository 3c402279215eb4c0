"""What a position of Most Lines is worth: exactly, by the book and the search, or at a guess.

A margin is the mover's final score less the opponent's, with best play.
"""

from collections.abc import Iterable, Iterator

from game.ai import Budget, require_board
from game.rules import Position, cells_of
from game.variants.most_lines.book import book_margin
from game.variants.most_lines.search import (
    BOARD,
    MarginSearch,
    earned,
    lines_holding,
    unanswered,
    weight_of,
)

_BLOCKED = 0.3
"""What a line with one mark loses, on average, because the opponent can answer the second."""


class Margins:
    """Answers questions with one table and one budget. Each may raise `OutOfBudgetError`."""

    def __init__(self, budget: Budget) -> None:
        self._search = MarginSearch(budget)

    def of(self, position: Position) -> int:
        require_board(position, BOARD)
        known = book_margin(position)
        return searched_margin(self._search, position) if known is None else known

    def reaches(self, position: Position, margin: int) -> bool:
        require_board(position, BOARD)
        known = book_margin(position)
        return self._search.reaches(*position.sides, margin) if known is None else known >= margin

    def moves_reaching(
        self, position: Position, margin: int, cells: Iterable[int]
    ) -> Iterator[int]:
        """Those of `cells` after which the mover still finishes at least `margin` ahead."""
        return (cell for cell in cells if not self.reaches(position.play(cell), 1 - margin))


def searched_margin(search: MarginSearch, position: Position) -> int:
    """The margin, found without the book."""
    margin = guess = round(estimate(position))
    while not search.reaches(*position.sides, margin):
        margin -= 1
    while margin >= guess and search.reaches(*position.sides, margin + 1):
        margin += 1
    return margin


def move_margins(position: Position, budget: Budget) -> dict[int, int]:
    """For each legal cell, the mover's margin after taking it."""
    margins = Margins(budget)
    return {cell: -margins.of(position.play(cell)) for cell in position.legal_moves()}


def opposite(cell: int) -> int:
    return BOARD.cell_count - 1 - cell


def mirror_moves(position: Position) -> list[int]:
    """The cells after which the mover is sure of a draw by the mirror."""
    due = unanswered(*position.sides)
    if not due:
        return position.legal_moves()
    return cells_of(due) if due.bit_count() == 1 and due & position.empty else []


def cell_weights(position: Position) -> dict[int, int]:
    require_board(position, BOARD)
    return {cell: weight_of(cell, *position.sides) for cell in cells_of(position.empty)}


def estimate(position: Position) -> float:
    """A guess at the margin: each side in turn takes the heaviest cell as it is now."""
    (mine, theirs), weights = position.sides, sorted(cell_weights(position).values(), reverse=True)
    begun = lines_holding(1, mine, theirs).bit_count() - lines_holding(1, theirs, mine).bit_count()
    guess = (earned(mine, theirs) + sum(weights[::2]) - sum(weights[1::2]) - _BLOCKED * begun) / 4
    # It is never against a player whom the mirror saves.
    saved = mirror_moves(position) if guess < 0 else not unanswered(theirs, mine)
    return 0.0 if saved else guess
