"""The searches and their tactics, against the rules and against brute force."""

from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai.network import read_weights
from game.rules import Position, cells_of, mask_of
from game.variants.gravity import tactics
from game.variants.gravity.search import WON, Search
from game.variants.gravity.tactics import BOARD, Lines
from game.variants.gravity.wins import WinSearch
from tests.support.gravity_search import gaps, landings, move_wins, quiet_position, wins

WEIGHTS = read_weights("game.variants.gravity")


def quiet_positions(least, most):
    return st.builds(quiet_position, st.integers(least, most), st.integers(0, 10**6))


@settings(max_examples=40)
@given(quiet_positions(0, 60))
def test_the_tactics_see_a_position_as_brute_force_does(position):
    (mine, theirs), filled = position.sides, position.x | position.o
    threats, dangers = Lines().threats(mine), Lines().threats(theirs)
    cells = landings(filled)
    assert (threats, dangers) == (mask_of(gaps(mine)), mask_of(gaps(theirs)))
    assert sorted(tactics.in_order(tactics.playable(filled))) == cells
    safe = [cell for cell in cells if not wins(theirs, mine | 1 << cell, 1)]
    assert cells_of(tactics.safe_cells(filled, dangers)) == safe
    forcing = [cell for cell in cells if wins(mine | 1 << cell, theirs, 1)]
    assert cells_of(tactics.forcing_cells(mine, theirs, threats)) == forcing


@settings(max_examples=25)
@given(quiet_positions(48, 60), st.sampled_from([30, 300, 3000]))
def test_a_score_that_claims_a_win_or_a_loss_is_true_to_its_length(position, nodes):
    if cells := WinSearch().safe_moves(position):
        cell, score = Search(WEIGHTS, nodes).best_move(*position.sides, cells)
        length = (position.empty.bit_count() - (abs(score) - WON)) // 2 + 1
        assert cell in cells
        if score >= WON:
            assert move_wins(*position.sides, cell, length)
        elif score <= -WON:
            assert all(wins(*position.play(each).sides, length) for each in cells)


def test_a_search_keeps_to_its_nodes():
    search = Search(WEIGHTS, 500)
    search.best_move(0, 0, landings(0))
    assert 500 <= search.nodes <= 500 + 17  # It may first glance at every move.


def test_a_line_that_is_not_seen_makes_no_threat():
    position = Position.after(BOARD, [48, 60, 49, 57, 50, 55])
    assert WinSearch().winning_moves(position, 1) == [51]
    assert WinSearch(unseen={mask_of(range(48, 52))}).winning_moves(position, 1) == []


def test_the_network_alone_beats_moves_that_are_merely_safe():
    def network_wins(seed):
        rng, position = Random(seed), Position(BOARD)
        while cells := WinSearch().safe_moves(position):
            if position.move_count % 2 == seed % 2:
                position = position.play(Search(WEIGHTS, 0).best_move(*position.sides, cells)[0])
            else:
                position = position.play(rng.choice(cells))
        return not position.is_over and position.move_count % 2 != seed % 2

    assert sum(map(network_wins, range(10))) >= 9
