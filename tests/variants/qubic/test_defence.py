from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai import is_compiled
from game.rules import Position
from game.variants.qubic.choice import Nodes, choose, first_safe, longest_defence
from game.variants.qubic.forcing import BOARD
from game.variants.qubic.orientation import orient
from game.variants.qubic.search import LOST, WON
from tests.support.brute_force import defends, endangered_positions
from tools.benchmarks.engine_cases import late_cases

PLENTY = 10**7


def test_the_first_cell_that_defends_is_chosen():
    for position in endangered_positions(8):
        cells = position.legal_moves()
        first = next(cell for cell in cells if defends(*position.sides, cell))
        assert first_safe(*position.sides, cells, PLENTY) == (first, True)


def test_a_cell_that_the_budget_cannot_check_is_not_called_safe():
    position = next(endangered_positions(1))
    cells = position.legal_moves()
    assert first_safe(*position.sides, cells, 0) == (cells[0], False)
    assert longest_defence(*position.sides, cells, 0) == cells[0]


def test_when_all_is_lost_no_move_lasts_longer_than_the_one_chosen():
    position = Position(BOARD, 0x800100200080040, 0x3000002010400)

    def lasts(cell):
        return next(n for n in range(1, 32) if not defends(*position.sides, cell, n))

    cells = position.legal_moves()
    assert first_safe(*position.sides, cells, PLENTY) == (None, False)
    chosen = longest_defence(*position.sides, cells, PLENTY)
    assert lasts(chosen) == max(map(lasts, cells)) > min(map(lasts, cells))


@settings(max_examples=25)
@given(st.sampled_from(late_cases()), st.builds(Nodes, *[st.integers(0, 3000)] * 4))
def test_whatever_the_nodes_it_claims_only_what_an_exact_search_found(case, nodes):
    result = choose(*case.position.sides, nodes, {})
    assert result.score != LOST
    if result.score == WON or result.drawn:
        assert case.won != result.drawn
        assert set(result.cells) <= set(case.keeping)


@pytest.mark.skipif(not is_compiled(), reason="too slow uncompiled")
def test_it_proves_a_loss_and_still_leaves_no_forcing_win():
    position = Position.after(BOARD, [0, 1, 3, 7, 12])
    result = choose(*position.sides, Nodes(10_000, *[PLENTY] * 3), {})
    assert (result.score, result.safe) == (LOST, True)
    assert defends(*position.sides, result.cells[0])


@pytest.mark.skipif(not is_compiled(), reason="too slow uncompiled")
def test_noise_varies_the_defence_beyond_symmetry():
    position, outcomes = Position.after(BOARD, [0, 21, 22]), set()
    for rng in map(Random, range(8)):
        noise = {cell: rng.randrange(30) for cell in position.legal_moves()}
        cell = choose(*position.sides, Nodes(10_000, 10_000, 0, 200_000), noise).cells[0]
        outcomes.add(orient(*position.play(cell).sides)[0])
    assert len(outcomes) > 1
