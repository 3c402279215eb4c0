"""Forcing wins on 4x4x4 when effort is short, and the lines that they run along."""

from contextlib import suppress

from game.ai.budget import Budget, OutOfBudgetError
from game.ai.forcing import BOARD, Run, find_forcing_win, shortest_forcing_win
from game.rules.board import Line, cells_of

_GLIMPSE_NODES = 300


def glimpse_forcing_win(attacker: int, defender: int, budget: Budget) -> Run | None:
    """A forcing win that is quick to find. Most are: the slow part is showing there is none."""
    allowed = min(_GLIMPSE_NODES, budget.left)
    glimpse = Budget(allowed)
    try:
        return find_forcing_win(attacker, defender, glimpse)
    except OutOfBudgetError:
        if allowed < _GLIMPSE_NODES:
            raise
        return None
    finally:
        budget.left -= allowed - glimpse.left


def clearest_forcing_win(attacker: int, defender: int, nodes: int) -> Run | None:
    """The shortest forcing win if `nodes` find it, or else any that they find."""
    budget, run = Budget(nodes), None
    with suppress(OutOfBudgetError):
        run = find_forcing_win(attacker, defender, budget)
        run = run and shortest_forcing_win(attacker, defender, budget)
    return run


def lines_of_run(attacker: int, run: Run) -> tuple[Line, ...]:
    """The lines on which a forcing win threatens, in order."""
    lines = []
    for cell, block in zip(run[::2], run[1::2], strict=False):
        attacker |= 1 << cell
        gaps = (block, run[-1]) if block == run[-2] else (block,)
        lines += [
            tuple(cells_of(line))
            for gap in gaps
            for line in BOARD.masks_through[gap]
            if line & ~attacker == 1 << gap
        ]
    return tuple(lines)
