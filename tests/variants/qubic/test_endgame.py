from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai import Budget, OutOfBudgetError, is_compiled
from game.variants.qubic.endgame import Endgame
from tools.benchmarks.engine_cases import late_cases

CASES = late_cases()
PLENTY = 10**7


@cache
def result(position):
    """By plain minimax, for the mover."""
    if position.is_over:
        return -bool(position.winner)
    return max(-result(position.play(cell)) for cell in position.legal_moves())


@given(st.sampled_from(CASES), st.integers())
def test_it_agrees_with_minimax_near_the_end(case, seed):
    position, rng = case.position, Random(seed)
    while position.empty.bit_count() > 6:
        options = [position.play(cell) for cell in position.legal_moves()]
        position = rng.choice([option for option in options if not option.is_over])
    cells = Endgame(Budget(PLENTY)).wins(*position.sides)
    assert bool(cells) == (result(position) == 1)
    assert all(result(position.play(cell)) == -1 for cell in cells)


def test_it_agrees_with_the_solved_cases():
    for position, won, keeping in CASES[:: 1 if is_compiled() else 25]:
        endgame = Endgame(Budget(PLENTY))
        cells = endgame.wins(*position.sides)
        assert bool(cells) == won
        assert set(cells) <= set(keeping)
        if not won:
            moves = position.legal_moves()
            assert keeping == [c for c in moves if not endgame.wins(*position.play(c).sides)]


def test_it_stops_within_its_budget():
    with pytest.raises(OutOfBudgetError):
        Endgame(Budget(1000)).wins(0, 0)


def test_a_search_that_ran_out_leaves_nothing_wrong_in_the_table():
    for position, won, keeping in CASES[::100]:
        budget = Budget(0)
        endgame = Endgame(budget)
        for nodes in (30, 100, 300):
            budget.left = nodes
            with suppress(OutOfBudgetError):
                endgame.wins(*position.sides)
        budget.left = PLENTY
        cells = endgame.wins(*position.sides)
        assert bool(cells) == won
        assert set(cells) <= set(keeping)
