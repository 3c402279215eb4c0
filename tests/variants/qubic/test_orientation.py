from hypothesis import given
from hypothesis import strategies as st

from game.rules import canonical, distinct_moves, mask_of
from game.variants.qubic.forcing import BOARD
from game.variants.qubic.orientation import orient, turned_back

cells = st.lists(st.integers(0, 63), unique=True, max_size=30)


@given(cells)
def test_a_cell_turned_back_is_all_of_its_equals(moves):
    sides = mask_of(moves[::2]), mask_of(moves[1::2])
    _, turns = orient(*sides)
    for equals in distinct_moves(BOARD, *sides):
        assert turned_back(turns[0][equals[0]], turns) == equals


@given(cells)
def test_it_agrees_with_the_rules_own_orientation(moves):
    sides = mask_of(moves[::2]), mask_of(moves[1::2])
    assert orient(*sides) == canonical(BOARD, *sides)
