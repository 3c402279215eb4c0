from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai import Budget, OutOfBudgetError, open_lines
from game.rules import cells_of, mask_of
from game.variants.qubic.forcing import BOARD, find_forcing_win, shortest_forcing_win
from game.variants.qubic.threats import ThreatSearch
from tests.support.brute_force import forces_win, gaps

PLENTY = 10**7
SEARCH = ThreatSearch()


def wins_by_force(attacker, defender, run):
    if len(run) == 1:
        return run[0] in gaps(attacker, defender)
    after = attacker | 1 << run[0]
    return (
        not (attacker | defender) >> run[0] & 1
        and not gaps(defender, after)
        and run[1] in gaps(after, defender)
        and wins_by_force(after, defender | 1 << run[1], run[2:])
    )


def scattered(seed, sizes=(5, 7, 9, 11, 14, 20)):
    """Sparse and crowded positions with no completed line, and few enough threats to exhaust."""
    rng = Random(seed)
    while True:
        size = rng.choice(sizes)
        cells = rng.sample(range(64), 2 * size)
        sides = mask_of(cells[:size]), mask_of(cells[size:])
        completed = any(side & line == line for side in sides for line in BOARD.line_masks)
        if not completed and len(open_lines(BOARD, *sides, missing=2)) <= 5:
            return sides


def test_both_searches_agree_with_the_definition():
    lengths = set()
    for seed in range(300):
        sides = scattered(seed)
        found = find_forcing_win(*sides, Budget(PLENTY))
        shortest = shortest_forcing_win(*sides, Budget(PLENTY))
        if found is None:
            assert shortest is None
            assert not forces_win(*sides)
            continue
        moves = (len(shortest) + 1) // 2
        lengths.add(moves)
        assert wins_by_force(*sides, found)
        assert wins_by_force(*sides, shortest)
        assert moves == 1 or not forces_win(*sides, moves - 1)
        assert shortest_forcing_win(*sides, Budget(PLENTY), moves) == shortest
        assert shortest_forcing_win(*sides, Budget(PLENTY), moves - 1) is None
    assert lengths >= {1, 2, 3, 4, 5, 6}


def test_a_win_comes_before_a_block():
    assert find_forcing_win(mask_of([0, 1, 2]), mask_of([4, 5, 6]), Budget(0)) == (3,)


def test_a_fork_must_wait_for_the_defenders_threat():
    fork = mask_of([1, 2, 4, 8])
    assert find_forcing_win(fork, mask_of([60, 61]), Budget(PLENTY))[0] == 0
    assert find_forcing_win(fork, mask_of([60, 61, 62]), Budget(PLENTY)) is None
    assert find_forcing_win(fork, mask_of([16, 32, 48]), Budget(PLENTY))[0] == 0


@given(st.integers())
def test_the_budget_decides_only_whether_there_is_an_answer(seed):
    sides = scattered(seed)
    budget = Budget(PLENTY)
    answer = find_forcing_win(*sides, budget)
    nodes = PLENTY - budget.left
    assert find_forcing_win(*sides, Budget(nodes)) == answer
    if nodes:
        with pytest.raises(OutOfBudgetError):
            find_forcing_win(*sides, Budget(nodes - 1))


@given(st.integers())
def test_a_run_survives_any_mark_that_is_not_against_it(seed):
    attacker, defender = scattered(seed, sizes=(7, 8))
    if SEARCH.find(attacker, defender, PLENTY):
        spoilers = attacker | defender | SEARCH.cells_against(attacker, defender)
        for cell in cells_of(BOARD.all_cells & ~spoilers):
            assert wins_by_force(attacker, defender | 1 << cell, SEARCH.run())
