"""Assesses a 4x4x4 position: by the proof where that reaches, and otherwise by search."""

from dataclasses import replace

from game.ai.assessment import FULL_EFFORT, Assessment, Verdict, proven_assessment
from game.ai.budget import Budget
from game.ai.qubic.book import book_moves, shipped_book
from game.ai.qubic.deepening import SearchResult, choose
from game.ai.qubic.defence import first_safe
from game.ai.qubic.evaluation import Evaluation, outlook
from game.ai.qubic.forcing import WIN_SEARCH_NODES, require_qubic
from game.ai.qubic.proof import PROOF_NODES, winning_moves
from game.ai.qubic.runs import clearest_forcing_win
from game.ai.qubic.search import LOST, WON, ranked_moves
from game.ai.tactics import cells_to_block
from game.rules.grid import cells_of
from game.rules.position import Player, Position
from game.rules.symmetry import distinct_moves

_QUICK_SHARE = 5
_SUREST_ESTIMATE = 0.9


def assess(position: Position, effort: int, losing: int | None) -> Assessment:
    """`quick_assessment`, but rejects a move after which the opponent has a proven win.

    If that leaves none, the position is lost. `losing` is a cell already proven to lose.
    """
    first = quick_assessment(position, effort)
    if first.proven:
        return first
    for equals in _candidates(position, first.best_moves[0]):
        cell, safe = first_safe(*position.sides, [equals[0]], Budget(effort // _QUICK_SHARE))
        if cell is None or losing in equals or _is_refuted(position.play(cell), effort):
            continue
        if cell in first.best_moves:
            return first
        return replace(first, best_moves=equals, line=(cell,), defends=safe)
    return _lost(position, SearchResult(first.best_moves, LOST, first.defends), effort)


def quick_assessment(position: Position, effort: int) -> Assessment:
    require_qubic(position)
    if position.is_over:
        return proven_assessment(position, position.winner, (), ())
    return _won_by_proof(position, effort) or _searched(position, effort)


def _candidates(position: Position, favourite: int) -> list[tuple[int, ...]]:
    """Every move with its equals by symmetry, the most promising first."""
    moves = ranked_moves(Evaluation(), *position.sides)
    order = [favourite, *moves.quiet, *moves.threats]
    groups = map(tuple, distinct_moves(position.board, *position.sides))
    return sorted(groups, key=lambda equals: order.index(equals[0]))


def _is_refuted(outcome: Position, effort: int) -> bool:
    """Whether the move that led to `outcome` is seen to lose, at once or after a forced block."""
    for block in cells_to_block(outcome):
        # A loss is far quicker to find from past the block.
        if quick_assessment(outcome.play(block), effort // _QUICK_SHARE).winner is outcome.to_move:
            return True
    return quick_assessment(outcome, effort).winner is outcome.to_move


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


def _searched(position: Position, effort: int) -> Assessment:
    mover = position.to_move
    result = choose(*position.sides, effort, noise={})
    line = result.cells[:1]
    if result.score == WON:
        return proven_assessment(position, mover, result.cells, line)
    if result.score == LOST or _follows_book_move(position):
        return _lost(position, result, effort)
    if position.is_dead:
        return proven_assessment(position, None, result.cells, line)
    estimate = (1 if mover is Player.X else -1) * _SUREST_ESTIMATE * outlook(result.score)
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
