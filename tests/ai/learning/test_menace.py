from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import create_strategy
from game.ai.learning.menace import BOARD, Menace, box_for, box_labelled, boxes_of
from game.rules import Player, Position, symmetries
from tests.support.learners import practise, trained
from tests.support.positions import after, random_open_position

X_WINS = (4, 1, 0, 8, 6, 2, 3)
DRAWN = (4, 0, 2, 6, 3, 5, 7, 1, 8)
FIRST_BOX = box_for(Position(BOARD))  # Its colours are a corner, an edge and the centre.


def test_there_are_304_boxes_moving_first_and_289_moving_second():
    boxes = boxes_of(Player.X) + boxes_of(Player.O)
    by_move = Counter(box.position.move_count for box in boxes)
    assert [by_move[marks] for marks in (0, 2, 4, 6)] == [1, 12, 108, 183]
    assert sum(by_move[marks] for marks in (1, 3, 5, 7)) == 289
    assert len({box.label for box in boxes}) == 304 + 289


def test_a_new_box_has_4_3_2_or_1_beads_for_each_distinct_move():
    assert FIRST_BOX.colours == ((0, 2, 6, 8), (1, 3, 5, 7), (4,))
    fillings = [set(Menace().beads(box_for(Position.after(BOARD, DRAWN[:n])))) for n in range(8)]
    assert fillings == [{4}, {4}, {3}, {3}, {2}, {2}, {1}, {1}]
    assert box_for(Position.after(BOARD, DRAWN[:8])) is None


@given(st.permutations(DRAWN), st.integers(0, 4), st.sampled_from(symmetries(BOARD)))
def test_a_turned_position_has_the_same_box_with_its_colours_turned(order, length, symmetry):
    box = box_for(Position.after(BOARD, order[:length]))
    turned = box_for(Position.after(BOARD, [symmetry[cell] for cell in order[:length]]))
    assert turned.label == box.label
    assert list(map(set, turned.colours)) == [{symmetry[c] for c in cells} for cells in box.colours]


@pytest.mark.parametrize(
    ("moves", "side", "change"),
    [(X_WINS, Player.X, 3), (X_WINS, Player.O, -1), (DRAWN, Player.X, 1), (DRAWN, Player.O, 1)],
)
def test_a_win_adds_three_beads_a_draw_one_and_a_loss_takes_one(moves, side, change):
    menace = Menace()
    menace.learn(moves, [side])
    for turn, cell in enumerate(moves[:8]):
        position = Position.after(BOARD, moves[:turn])
        box = box_for(position)
        paid = [change * (cell in cells and position.to_move is side) for cells in box.colours]
        assert [
            now - new for now, new in zip(menace.beads(box), Menace().beads(box), strict=True)
        ] == paid
    assert menace.games == 1


def test_moves_are_drawn_in_proportion_to_the_beads():
    menace, rng = Menace(used={FIRST_BOX.label: (1, 0, 3)}), Random(1)
    drawn = Counter(menace.choose_move(Position(BOARD), rng) for _ in range(2000))
    assert set(drawn) == {0, 2, 4, 6, 8}
    assert drawn[4] == pytest.approx(1500, abs=60)


def test_a_box_that_loses_its_last_bead_is_refilled():
    menace = Menace(used={FIRST_BOX.label: (0, 0, 1)})
    menace.learn((4, 0, 3, 1, 8, 2), [Player.X])
    assert menace.beads(FIRST_BOX) == (4, 4, 4)


def test_a_box_stored_empty_plays_as_new():
    menace = Menace()
    menace.restore({"beads": {FIRST_BOX.label: [0, 0, 0]}})
    assert menace.beads(FIRST_BOX) == (4, 4, 4)


def test_it_plays_any_position_and_choosing_changes_nothing():
    menace, rng = trained("menace", "3x3", 500), Random(1)
    before = menace.copy()
    for seed in range(200):
        position = random_open_position(BOARD, seed % 9, seed=seed)
        assert menace.choose_move(position, rng) in position.legal_moves()
    assert menace == before


def test_it_learns_to_draw_against_perfect():
    menace, rng, perfect = Menace(), Random(1), create_strategy("perfect", 1)
    winners = [menace.practise(rng, perfect, Player.X) for _ in range(220)]
    assert winners[:20].count(None) < 15
    assert winners[170:].count(None) >= 45


def test_with_a_partner_it_takes_each_side_in_turn():
    menace = practise(Menace(), 1, partner=create_strategy("random", 1))
    assert {box_labelled(label).position.to_move for label in menace.used} == {Player.X}
    practise(menace, 1, partner=create_strategy("random", 2))
    assert {box_labelled(label).position.to_move for label in menace.used} == set(Player)


def test_two_copies_beads_add_up():
    start = Menace(games=5, used={FIRST_BOX.label: (4, 1, 4)})
    ours = Menace(games=7, used={FIRST_BOX.label: (7, 0, 4)})
    ours.absorb(Menace(games=8, used={FIRST_BOX.label: (5, 0, 10)}), start)
    assert (ours.games, ours.beads(FIRST_BOX)) == (10, (8, 0, 10))


def test_it_refuses_a_cube():
    with pytest.raises(ValueError, match="menace plays only 3x3, not 3x3x3"):
        create_strategy("menace").choose_move(after("3x3x3"))
