from random import Random

import pytest

from game.ai import Budget, LevelStrategy, play_games
from game.rules import Position
from game.variants.classic import engine as exact
from game.variants.qubic.book import proven_moves
from game.variants.qubic.choice import Nodes, choose
from game.variants.qubic.forcing import BOARD, shortest_forcing_win
from game.variants.qubic.search import WON
from tests.support.brute_force import defends, endangered_positions, forces_win, gaps
from tests.support.positions import after

QUIET_WIN = after("4x4x4", "0 1 3 7 12 30")


def move(position, seed=1):
    return LevelStrategy("perfect", Random(seed)).choose_move(position)


@pytest.mark.parametrize("position", [after("3x3", "b2"), after("3x3x3", "b2.2")])
def test_on_the_small_boards_it_varies_among_the_exact_best(position):
    assert {move(position, seed) for seed in range(200)} == set(exact.best_moves(position))


def test_it_plays_what_the_proof_gives():
    start = Position(BOARD)
    assert {move(start, seed) for seed in range(200)} == set(proven_moves(start))


def test_it_defends_whenever_brute_force_can():
    for position in endangered_positions(12):
        sides = position.sides
        if not defends(*sides, move(position)):
            assert not any(defends(*sides, cell) for cell in position.legal_moves())


def test_it_carries_out_a_forcing_win():
    for endangered in endangered_positions(6):
        idle = next(
            cell
            for cell in endangered.legal_moves()
            if cell not in gaps(*endangered.sides, held=2)
            and forces_win(*endangered.play(cell).sides)
        )
        position = endangered.play(idle)
        while not (position := position.play(move(position))).is_over:
            position = position.play(min(gaps(*position.sides[::-1])))
        assert position.winner is endangered.to_move.opponent


def test_it_finds_a_win_that_starts_quietly():
    assert not forces_win(*QUIET_WIN.sides)
    choice = choose(*QUIET_WIN.sides, Nodes(30_000), noise={})
    assert choice.score == WON
    position = QUIET_WIN.play(choice.cells[0])
    assert not any(defends(*position.sides, cell) for cell in position.legal_moves())


def test_it_blocks_even_a_fork():
    position = after("4x4x4", "0 63 1 62 2 46 4 45 8")
    assert move(position) in (3, 12)


def test_with_no_nodes_it_still_moves_and_claims_nothing():
    position = next(endangered_positions(1))
    choice = choose(*position.sides, Nodes(0), noise={})
    assert set(choice.cells) <= set(position.legal_moves())
    assert not choice.safe
    assert abs(choice.score) < WON


def test_it_punishes_loose_play_as_o():
    tally = play_games(
        BOARD, LevelStrategy("random", Random(1)), LevelStrategy("perfect", Random(1)), 2
    )
    assert tally.losses == 2


def test_as_o_it_takes_the_shortest_forcing_win():
    position = after("4x4x4", "8 39 60 4 63 21 17 54 50 11 1")
    shortest = shortest_forcing_win(*position.sides, Budget(100_000))
    start = position.move_count
    while not (position := position.play(move(position))).is_over:
        position = position.play(min(gaps(*position.sides[::-1])))
    assert (position.winner, position.move_count - start) == ("O", len(shortest))


@pytest.mark.parametrize(
    "moves",
    [
        "0 21 3 60",
        "43 47 41 21 29 31 45 13 15 60 16 0 37 33 27 11 48 26 "
        "42 40 20 51 12 36 34 57 54 44 32 38 3 23 50 58 59 8",
    ],
)
def test_it_converts_a_quiet_win_against_itself(moves):
    position = after("4x4x4", moves)
    while not position.is_over:
        position = position.play(move(position))
    assert position.winner == "X"
