"""The engine for Gravity: exact about short wins and late endgames, and strong otherwise."""

from math import tanh
from random import Random

from game.ai import (
    FULL_EFFORT,
    Assessment,
    Budget,
    Engine,
    Verdict,
    is_compiled,
    pick,
    proven_assessment,
    require_board,
)
from game.ai.network import SCORE_SCALE, read_weights
from game.rules import Position, cells_of, mask_of, symmetries
from game.variants.gravity.search import WON, Search
from game.variants.gravity.tactics import BOARD
from game.variants.gravity.wins import WinSearch

SURE_LENGTH = 4
"""A win of this many of the winner's moves is always seen, whatever the budget."""
ENDGAME_CELLS = 14
"""With so few cells left, every win is seen."""
_EFFORT_OF_A_MOVE = FULL_EFFORT * 5 // 4
"""So a hint, whose check takes a quarter as much again as its search, spends what a move does."""
_SUREST_GUESS = 0.95


class GravityEngine(Engine):
    """The engine for Gravity, to which a win is any forced win, and not only a run of threats.

    `win_length` and `winning_moves` are exact to the length asked. `defences` and
    `Assessment.defends` speak of wins within a horizon: four of the winner's moves, or any number
    once 14 cells or fewer are empty. So a defence may put off a longer win.
    """

    exact = False
    nodes = 800_000 if is_compiled() else 1800
    """What it spends on a move."""

    def choose_move(self, position: Position, rng: Random) -> int:
        require_board(position, BOARD)
        # The network is not quite symmetrical, so turning the board varies near-equal choices.
        turn = pick(rng, symmetries(BOARD))
        x, o = (mask_of(turn[cell] for cell in cells_of(side)) for side in (position.x, position.o))
        position, wins = Position(BOARD, x, o), WinSearch()
        if length := wins.length(position, _horizon(position)):
            cells = wins.winning_moves(position, length)
        elif len(cells := wins.safe_moves(position)) > 1:
            cells = [_checked_choice(position, self.nodes, wins)[0]]
        return turn.index(pick(rng, cells or wins.plain_moves(position)))

    def quick_assessment(self, position: Position, effort: int) -> Assessment:
        require_board(position, BOARD)
        if position.is_over:
            return proven_assessment(position, position.winner, (), ())
        wins, mover, most = WinSearch(), position.to_move, _horizon(position)
        won = wins.length(position, most)
        holds = won or any(_holds(position, cell, wins) for cell in wins.safe_moves(position))
        if won or not holds or position.empty.bit_count() <= ENDGAME_CELLS:
            winner = mover if won else None if holds else mover.opponent
            best = tuple(sorted(_exact_moves(position, most, wins)))
            return proven_assessment(position, winner, best, _exact_line(position, most, wins))
        cell, score = _checked_choice(position, self.nodes * effort // _EFFORT_OF_A_MOVE, wins)
        cells, for_x = (cell,), mover.sign * score
        if abs(score) < WON:
            estimate = _SUREST_GUESS * tanh(for_x / SCORE_SCALE / 2)
            return Assessment(Verdict.UNKNOWN, estimate, cells, cells, defends=True)
        length = (position.empty.bit_count() - (abs(score) - WON)) // 2 + 1
        verdict, estimate = (Verdict.X, 1.0) if for_x > 0 else (Verdict.O, -1.0)
        return Assessment(verdict, estimate, cells, cells, length, defends=score > 0)

    def win_length(self, position: Position, budget: Budget, most: int) -> int | None:
        return WinSearch(budget).length(position, most)

    def winning_moves(self, position: Position, length: int, budget: Budget) -> list[int]:
        return sorted(WinSearch(budget).winning_moves(position, length))

    def defences(self, position: Position, budget: Budget) -> list[int]:
        return sorted(WinSearch(budget).defences(position, _horizon(position)))


def _horizon(position: Position) -> int:
    """The length of the longest win that is sure to be seen."""
    return ENDGAME_CELLS // 2 if position.empty.bit_count() <= ENDGAME_CELLS else SURE_LENGTH


def _holds(position: Position, cell: int, wins: WinSearch) -> bool:
    return not wins.length(position.play(cell), _horizon(position))


def _checked_choice(position: Position, nodes: int, wins: WinSearch) -> tuple[int, int]:
    """The search's move and its score. No other move puts off a loss within the horizon longer."""
    search = Search(read_weights("game.variants.gravity"), nodes)
    cell, score = search.best_move(*position.sides, wins.safe_moves(position))
    if _holds(position, cell, wins):
        return cell, score
    return search.best_move(*position.sides, wins.longest_defences(position, _horizon(position)))


def _exact_moves(position: Position, most: int, wins: WinSearch) -> list[int]:
    """The quickest wins within `most`, or else the longest defences."""
    length = wins.length(position, most)
    return wins.winning_moves(position, length) if length else wins.longest_defences(position, most)


def _exact_line(position: Position, most: int, wins: WinSearch) -> tuple[int, ...]:
    """Best play to the end of a game whose result lies within `most`."""
    line = []
    while not position.is_over:
        line.append(min(_exact_moves(position, most, wins)))
        position = position.play(line[-1])
    return tuple(line)
