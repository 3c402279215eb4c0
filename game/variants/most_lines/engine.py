"""The engine for Most Lines. Compiled, it is exact from every position.

Uncompiled, the same search has a budget, and the engine estimates what that cannot prove.
"""

import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from math import tanh
from random import Random

from game.ai import (
    FULL_EFFORT,
    Assessment,
    Budget,
    Engine,
    OutOfBudgetError,
    Verdict,
    is_compiled,
)
from game.rules import Position
from game.variants.most_lines.levels import choose_move as level_move
from game.variants.most_lines.margins import Margins, cell_weights, estimate, mirror_moves

_REPLIES = 6
"""How often Hard is asked for its reply to a move, to see how likely a slip is."""
_TRAP_NODES = 300_000
"""For comparing equally good moves."""
_LINE_NODES = 200_000
"""For best play after the first move. From the earliest positions that is not all of it."""
_PLAIN_NODE_COST = 5
"""Uncompiled, the effort that one node takes."""
_PLAIN_MOST_CELLS = 20
"""Uncompiled, a search of more cells than this would only use up its budget."""


class MostLinesEngine(Engine):
    """The engine for Most Lines. A win comes only on the full cube, and takes all the moves."""

    exact = True
    """It sees every win or runs out of budget. Uncompiled, an assessment may be unproven."""

    def choose_move(self, position: Position, rng: Random) -> int:
        """A move with the best margin. Unless that wins, the one most likely to draw a slip."""
        appeal = {cell: weight * rng.random() for cell, weight in cell_weights(position).items()}
        cells = sorted(appeal, key=appeal.__getitem__, reverse=True)
        margins = Margins(budget := _budget(position, FULL_EFFORT))
        try:
            margin = margins.of(position)
            equals = margins.moves_reaching(position, margin, cells)
            first = next(equals)
        except OutOfBudgetError:
            return _likeliest_move(position, cells)
        if margin > 0 or len(cells) <= 2:
            return first
        budget.left = min(budget.left, _TRAP_NODES)
        slips = {first: 0}
        with suppress(OutOfBudgetError):
            for cell in chain([first], equals):
                after = position.play(cell)
                replies = [level_move(after, "hard", rng) for _ in range(_REPLIES)]
                slips[cell] = sum(margins.reaches(after.play(it), margin + 1) for it in replies)
        return max(slips, key=slips.__getitem__)

    def quick_assessment(self, position: Position, effort: int) -> Assessment:
        """A proven one has one best move, and as many others as `effort` proves."""
        margins = Margins(budget := _budget(position, effort))
        try:
            margin = margins.of(position)
        except OutOfBudgetError:
            return _estimated(position)
        best_play = _best_line(margins, position, margin)
        line = _within_budget(islice(best_play, 1))
        if not line and not position.is_over:
            return _estimated(position)
        budget.left = min(budget.left, max(effort, _LINE_NODES))
        line += _within_budget(best_play)
        budget.left = min(budget.left, effort)
        best = _within_budget(_moves_reaching(margins, position, margin)) or line[:1]
        lead = position.to_move.sign * margin
        return Assessment(
            verdict=Verdict.X if lead > 0 else Verdict.O if lead else Verdict.DRAW,
            estimate=float((lead > 0) - (lead < 0)),
            best_moves=best,
            line=line,
            moves_to_win=(position.empty.bit_count() + (margin > 0)) // 2 if margin else None,
            defends=bool(best) and margin >= 0,
            margin=lead,
        )


def _budget(position: Position, effort: int) -> Budget:
    if is_compiled():
        return Budget(sys.maxsize)
    hopeless = effort <= FULL_EFFORT and position.empty.bit_count() > _PLAIN_MOST_CELLS
    return Budget(0 if hopeless else effort // _PLAIN_NODE_COST)


def _estimated(position: Position) -> Assessment:
    lean = 0.95 * tanh(estimate(position) / 2) * position.to_move.sign
    move = (_likeliest_move(position, position.legal_moves()),)
    return Assessment(Verdict.UNKNOWN, lean, move, move, defends=bool(mirror_moves(position)))


def _likeliest_move(position: Position, cells: list[int]) -> int:
    """The first of `cells` that leaves the opponent the lowest estimate. It keeps to the mirror."""
    safe = mirror_moves(position)
    return min(cells, key=lambda cell: (cell not in safe, estimate(position.play(cell))))


def _moves_reaching(margins: Margins, position: Position, margin: int) -> Iterator[int]:
    """The heaviest first, after any that the mirror proves for nothing."""
    weights, free = cell_weights(position), mirror_moves(position) if margin <= 0 else []
    cells = sorted(weights, key=lambda cell: (cell not in free, -weights[cell], -cell))
    return margins.moves_reaching(position, margin, cells)


def _best_line(margins: Margins, position: Position, margin: int) -> Iterator[int]:
    while not position.is_over:
        cell = next(_moves_reaching(margins, position, margin))
        yield cell
        position, margin = position.play(cell), -margin


def _within_budget(cells: Iterator[int]) -> tuple[int, ...]:
    """The cells that come before the budget runs out."""
    found = []
    with suppress(OutOfBudgetError):
        for cell in cells:
            found.append(cell)
    return tuple(found)
