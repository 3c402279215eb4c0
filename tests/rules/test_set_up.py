from itertools import product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.rules import BOARDS, VARIANTS, Position, mask_of
from game.rules.set_up import SetUpError, moves_to, position_of, read_position, write_position

GRAVITY = VARIANTS["4x4x4-gravity"]


def stacked(stacks):
    """Each peg's beads from the bottom up."""
    beads = {
        48 + peg - 16 * height: bead
        for peg, stack in enumerate(stacks.split())
        for height, bead in enumerate(stack)
    }
    return [mask_of(cell for cell in beads if beads[cell] == own) for own in "xo"]


def reachable(board, cells):
    found = latest = {Position(board)}
    while latest:
        latest = {at.play(cell) for at in latest for cell in at.legal_moves() if cell in cells}
        found = found | latest
    return found


def accepted(board, candidates):
    for x, o in candidates:
        try:
            yield position_of(board, x, o)
        except SetUpError:
            continue


def test_on_3x3_just_the_positions_that_games_reach_are_accepted():
    candidates = ((x, o) for x, o in product(range(512), repeat=2) if not x & o)
    found = list(accepted(BOARDS["3x3"], candidates))
    assert len(found) == 5478
    assert set(found) == reachable(BOARDS["3x3"], range(9))


def test_and_so_on_two_pegs():
    stacks = [".", *("".join(each) for n in range(1, 5) for each in product("xo", repeat=n))]
    candidates = (stacked(f"{a} {b}") for a, b in product(stacks, repeat=2))
    cells = [*GRAVITY.peg_of(0), *GRAVITY.peg_of(1)]
    found = list(accepted(GRAVITY, candidates))
    assert (set(found), len(found)) == (expected := reachable(GRAVITY, cells), len(expected))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.sampled_from(list(VARIANTS.values())), st.integers(0, 999), st.integers(0, 64))
def test_any_position_of_a_game_comes_back_from_its_text(board, seed, length):
    position, rng = Position(board), Random(seed)
    while position.move_count < length and not position.is_over:
        position = position.play(rng.choice(position.legal_moves()))
    assert read_position(write_position(position), board) == position
    assert Position.after(board, moves_to(position)) == position


@pytest.mark.parametrize(
    "text", ["X...O....", " x.. / .o. / ... ", "x..\r\n.o.\r\n...\r\n", '\ufeff"x../.o./\u2026"']
)
def test_text_as_people_paste_it(text):
    assert read_position(text) == Position.after(BOARDS["3x3"], [0, 4])


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "9, 27, 64, not 0"),
        ("x.0......", "not '0'"),
        ("o........", "X has 0 and O has 1"),
        ("xx.......", "X has 2 and O has 0"),
        ("xxx/ooo/...", "both players have a line"),
        ("xxx/oo./o..", "O has moved after X won"),
        ("xxx/oo./... xxx/.../... .../..o/oo.", "no order of turns"),
    ],
)
def test_refusals_give_the_reason(text, why):
    with pytest.raises(SetUpError, match=why):
        read_position(text)


@pytest.mark.parametrize(
    ("stacks", "why"),
    [
        (".x", "a1.3 floats"),
        ("ox", "no order of turns"),
        ("xo xo xo xx o", "no order of turns"),
    ],
)
def test_gravity_refusals(stacks, why):
    with pytest.raises(SetUpError, match=why):
        position_of(GRAVITY, *stacked(stacks))


def test_a_nearly_full_cube_with_a_fault_at_the_top_is_settled():
    stacks = "xxoo xxxo xxxo xoxo xooo xxoo xxoo xooo xoxo xxoo ooxo xxxo xxxo xoxo xoxo xoo"
    assert GRAVITY.order_of_play(Position(GRAVITY, *stacked(stacks))) is None


def test_in_most_lines_both_may_have_lines():
    position = read_position("xxx/ooo/..." + "." * 18, VARIANTS["3x3x3-most-lines"])
    assert (position.scores, position.is_over) == ((1, 1), False)
