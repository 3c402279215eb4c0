from collections import Counter
from dataclasses import replace
from functools import reduce
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.records import Game, overlooked_by
from game.rules import VARIANTS, LineKind, Player, kind_of
from game.seats import Pairing, Seat

AS_O = Pairing(Seat("easy"), Seat(player="me"))
ROW, ACROSS = "a1.1 a2.1 b1.1 b2.1 c1.1", "a1.1 b1.1 a2.2 c1.1 a3.3"


def lost(*games, board="3x3x3"):
    return [reduce(Game.after, moves.split(), Game(VARIANTS[board], AS_O)) for moves in games]


def test_most_of_the_last_eight_losses_on_one_kind_are_a_pattern():
    found = overlooked_by("me", lost(*[ROW] * 3, *[ACROSS] * 5, *[ROW] * 9))
    assert (found.kind, found.times, found.losses) == (LineKind.DIAGONAL_ACROSS_LAYERS, 5, 8)


@pytest.mark.parametrize("games", [[], [ACROSS] * 2, [ACROSS, ROW] * 4])
def test_too_few_are_not(games):
    assert not overlooked_by("me", lost(*games))


def test_rows_are_no_pattern_where_most_lines_are_rows():
    assert not overlooked_by("me", lost(*["a1 a2 b1 b2 c1"] * 8, board="3x3"))


def test_a_resignation_is_a_loss_on_no_line_and_a_game_counts_once():
    games = lost(*[ACROSS] * 4)
    resigned = lost("a1.1 b1.1 a2.2")[0].lost_by(Player.O)
    found = overlooked_by("me", [resigned, *games, replace(games[0], rated=True)])
    assert (found.times, found.losses) == (4, 5)


def test_anothers_losses_and_deleted_ones_say_nothing():
    games = lost(*[ACROSS] * 8)
    assert not overlooked_by("you", games)
    assert not overlooked_by("me", [replace(game, hidden_from={"me"}) for game in games])


def random_loss(board, rng):
    while True:
        game = Game(board, AS_O)
        while not game.is_over:
            game = game.after(rng.choice(game.position.legal_moves()))
        if game.winner is Player.X:
            return game


@pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
@settings(max_examples=10, derandomize=True, deadline=None)
@given(seed=st.integers(0, 999))
def test_what_is_said_is_true_of_the_games_in_every_variant(board, seed):
    rng = Random(seed)
    repeated, *others = (random_loss(board, rng) for _ in range(3))
    games = [*others, *(replace(repeated, id=str(number)) for number in range(6))]

    def leads(end):
        x, o = (Counter(kind_of(board, line) for line in end.lines_of(side)) for side in Player)
        return x - o

    if found := overlooked_by("me", games):
        each = [leads(game.position) for game in games]
        least = [max(lead.values()) if repeated.position.points else 1 for lead in each]
        times = sum(lead[found.kind] >= bar for lead, bar in zip(each, least, strict=True))
        assert (found.times, found.losses) == (times, 8)
        assert any(found.line in game.position.winning_lines for game in games)
    else:  # Six of eight can be chance only on the commonest kind.
        assert leads(repeated.position).most_common(1)[0][0] is LineKind.STRAIGHT
