from dataclasses import replace
from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai.learning.strategies import LEVEL_NAMES, TOP_STRENGTH
from game.records import (
    STEP,
    Game,
    Outcome,
    RatedGame,
    Rating,
    Reason,
    after_game,
    level_rating,
    rating_at,
    rival_strength,
    strength_at,
)
from game.rules import BOARDS, Player
from game.seats import Pairing, Seat
from tests.support.matches import X_WINS, ratings, records_in, running


def against(opponent, scores, board="4x4x4", rated=True, strength=0.0):
    game = Game(BOARDS[board], Pairing(Seat(), Seat(opponent, strength=strength)), rated=rated)
    winners = {1: Player.X, 0.5: None, 0: Player.O}
    return [
        replace(game, id=f"{opponent}{n}", outcome=Outcome(winners[score], Reason.LINE))
        for n, score in enumerate(scores)
    ]


def rated_games(results):
    rated = []
    for game in results:
        rated.append(RatedGame.of(game, rated))
    return rated


def told(results, game_id):
    return after_game(rated_games(results), game_id)


def test_glickmans_worked_example():
    games = [(Rating(1400, 30), 1), (Rating(1550, 100), 0), (Rating(1700, 300), 0)]
    value, deviation, volatility = Rating(1500, 200, 0.06).after(games)
    # The paper rounds as it goes.
    assert (value, deviation) == pytest.approx((1464.06, 151.52), abs=0.01)
    assert volatility == pytest.approx(0.059996, abs=1e-6)


@pytest.mark.parametrize("board", BOARDS)
def test_the_table_rises_to_the_top_strength_and_reads_both_ways(board):
    strengths = [n * STEP / 2 for n in range(round(2 * TOP_STRENGTH / STEP) + 1)]
    ratings = [rating_at(board, strength) for strength in strengths]
    assert all(low < high for low, high in pairwise(ratings))
    assert [strength_at(board, rating) for rating in ratings] == pytest.approx(strengths)
    assert (strength_at(board, 0), strength_at(board, 9000)) == (0, TOP_STRENGTH)


@pytest.mark.parametrize("level", LEVEL_NAMES[:-1])
def test_even_results_settle_at_the_levels_rating(level):
    games = rated_games(against(level, [1, 0] * 150))
    assert games[0].after.deviation > 110 > games[-1].after.deviation
    assert games[-1].rating == pytest.approx(level_rating("4x4x4", level), abs=40)


@given(
    st.sampled_from(list(BOARDS)),
    st.lists(st.tuples(st.sampled_from([*LEVEL_NAMES, "rival"]), st.sampled_from([0, 0.5, 1]))),
    st.floats(0, 98),
)
def test_a_win_never_costs_and_a_loss_never_pays(board, games, strength):
    results = [against(who, [score], board, strength=strength)[0] for who, score in games]
    assert all(game.change * (game.game.score - 0.5) >= 0 for game in rated_games(results))
    assert 0 <= rival_strength(results) <= TOP_STRENGTH


@pytest.mark.parametrize(("level", "score"), [("random", 1), ("perfect", 0)])
def test_an_upset_after_thousands_of_foregone_results_moves_the_rating_sanely(level, score):
    upset = rated_games(against(level, [score] * 3000 + [1 - score]))[-1]
    assert 0 < abs(upset.change) < 800


def test_practice_and_unknown_opponents_are_not_rated(home):
    records = records_in(home)
    practice = running(records, X_WINS, o="easy", rated=False)
    running(records, X_WINS, o="menace", rated=True)
    assert (ratings(records), practice.news_of(practice.game)) == ([], "")


def test_a_game_is_told_as_it_stood_then():
    results = against("easy", [1, 0, 1])
    game = rated_games(results)[1]
    assert told(results, "easy1") == f"Your rating is {game.rating}, down {-game.change}."
    assert told(results, "other") == ""


def test_rival_starts_from_the_rating_or_else_as_beginner():
    assert rival_strength([]) == LEVEL_NAMES.index("beginner")
    results = against("medium", [1, 0] * 20)
    assert rating_at("4x4x4", rival_strength(results)) == pytest.approx(
        rated_games(results)[-1].rating
    )


def test_rival_follows_practice_games_too_and_comes_back_from_either_end():
    def after(*scores):
        return rival_strength(against("rival", scores, rated=False, strength=2.0))

    assert after(0) < after(0.5) == 2 < after(1)
    assert 0 == after(*[0] * 50) < after(*[0] * 50, 1)
    assert TOP_STRENGTH == after(*[1] * 50) > after(*[1] * 50, 0)
