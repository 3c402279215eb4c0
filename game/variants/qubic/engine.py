"""The engine for 4x4x4: proven to win as X, and strong but not proven otherwise."""

from dataclasses import replace
from math import tanh
from random import Random

from game.ai import (
    FULL_EFFORT,
    Assessment,
    Budget,
    Engine,
    OpenProgressBar,
    ProofSize,
    Run,
    Spread,
    Verdict,
    after_block,
    cells_to_block,
    is_compiled,
    moves_in,
    pick,
    proven_assessment,
    require_board,
)
from game.rules import Player, Position, cells_of
from game.variants.qubic.book import (
    PROOF_NODES,
    book_moves,
    defence_lots,
    proven_moves,
    shipped_book,
    winning_moves,
)
from game.variants.qubic.choice import Nodes, SearchResult, choose
from game.variants.qubic.forcing import (
    BOARD,
    WIN_SEARCH_NODES,
    clearest_forcing_win,
    find_forcing_win,
    shortest_forcing_win,
    sides_once_answered,
)
from game.variants.qubic.search import LOST, WON
from game.variants.qubic.verifier import verify_book

_MOVE_NODES = (
    Nodes(search=1_000_000, safety=500_000, proof=700_000, trouble=10_000_000)
    if is_compiled()
    else Nodes(search=5000, safety=15_000, proof=2000, trouble=2000)
)
_MOST_NOISE = 30
"""In the evaluation's units: enough to vary the choice among near equals, and no more."""


class QubicEngine(Engine):
    """The engine for 4x4x4. Its methods that take a budget see only forcing wins."""

    exact = False

    def choose_move(self, position: Position, rng: Random) -> int:
        winning = proven_moves(position)
        # X must keep to the moves that were verified. O is free to take the quickest win.
        if winning and position.to_move is Player.O:
            run = self.forcing_win(position, Player.O, FULL_EFFORT)
            return run[0] if run else pick(rng, winning)
        if winning or len(due := cells_to_block(position)) == 1:
            return pick(rng, winning or due)
        if lots := defence_lots(position):
            return pick(rng, pick(rng, lots))
        noise = {cell: int(rng.random() * _MOST_NOISE) for cell in position.legal_moves()}
        return pick(rng, choose(*position.sides, _MOVE_NODES, noise).cells)

    def quick_assessment(self, position: Position, effort: int) -> Assessment:
        return _assess(position, effort, thorough=False)

    def assess(self, position: Position, effort: int) -> Assessment:
        """`quick_assessment`, with a longer look for each side's quiet win, the mover's first."""
        return _assess(position, effort, thorough=True)

    def win_length(self, position: Position, budget: Budget, most: int) -> int | None:
        require_board(position, BOARD)
        run = shortest_forcing_win(*position.sides, budget, most)
        return moves_in(run) if run else None

    def winning_moves(self, position: Position, length: int, budget: Budget) -> list[int]:
        require_board(position, BOARD)
        tries = ((cell, after_block(position.play(cell))) for cell in position.legal_moves())
        return [cell for cell, then in tries if then and self.win_length(then, budget, length - 1)]

    def defences(self, position: Position, budget: Budget) -> list[int]:
        require_board(position, BOARD)
        return [
            cell
            for cell in position.legal_moves()
            if not find_forcing_win(*sides_once_answered(position.play(cell)), budget)
        ]

    def forcing_win(self, position: Position, attacker: Player, nodes: int) -> Run | None:
        require_board(position, BOARD)
        attacking, defending = map(position.marks_of, (attacker, attacker.opponent))
        return clearest_forcing_win(attacking, defending, nodes)

    def verify(self, progress: OpenProgressBar, spread: Spread) -> ProofSize:
        with progress(len(shipped_book()), "positions") as advance:
            return verify_book(shipped_book(), advance, spread)


_SUREST_ESTIMATE = 0.9


def _assess(position: Position, effort: int, thorough: bool) -> Assessment:
    require_board(position, BOARD)
    if position.is_over:
        return proven_assessment(position, position.winner, (), ())
    if won := _won_by_proof(position, effort):
        return won
    result = choose(*position.sides, _nodes_for(effort, thorough), {})
    if _follows_book_move(position):
        return _lost(position, result, effort)
    return _searched(position, result, effort)


def _nodes_for(effort: int, thorough: bool) -> Nodes:
    """Only from the usual effort on is the prover given long."""
    long = thorough and effort >= FULL_EFFORT
    if is_compiled():
        search, safety, proof = 5 * effort, 10 * effort, (80 if long else 10) * effort
    else:
        search, safety, proof = effort // 10, effort // 2, effort // (5 if long else 20)
    return Nodes(search, safety, proof, proof)


def _won_by_proof(position: Position, effort: int) -> Assessment | None:
    nodes = max(PROOF_NODES, WIN_SEARCH_NODES * effort // FULL_EFFORT)
    cells = tuple(winning_moves(position, shipped_book(), nodes))
    if not cells:
        return None
    if run := clearest_forcing_win(*position.sides, effort):
        return proven_assessment(
            position, position.to_move, cells if run[0] == cells[0] else run[:1], run
        )
    return proven_assessment(position, position.to_move, cells, cells[:1])


def _searched(position: Position, result: SearchResult, effort: int) -> Assessment:
    mover = position.to_move
    line = result.cells[:1]
    if result.score == WON:
        return proven_assessment(position, mover, result.cells, line)
    if result.score == LOST:
        return _lost(position, result, effort)
    if result.drawn or position.is_dead:
        return proven_assessment(position, None, result.cells, line)
    estimate = mover.sign * _SUREST_ESTIMATE * tanh(result.score / 512)
    return Assessment(Verdict.UNKNOWN, estimate, result.cells, line, defends=result.safe)


def _lost(position: Position, result: SearchResult, effort: int) -> Assessment:
    cell = result.cells[0]
    run = None if result.safe else clearest_forcing_win(*position.play(cell).sides, effort)
    lost = proven_assessment(
        position, position.to_move.opponent, result.cells, (cell, *(run or ()))
    )
    # Given a free choice, some other defence might last longer than the one in the line.
    moves_to_win = lost.moves_to_win if cells_to_block(position) else None
    return replace(lost, moves_to_win=moves_to_win, defends=result.safe)


def _follows_book_move(position: Position) -> bool:
    return position.to_move is Player.O and any(
        cell in book_moves(replace(position, x=position.x ^ 1 << cell))
        for cell in cells_of(position.x)
    )
