from itertools import pairwise

import pytest

from game import create_strategy
from game.ai.learning.strategies import RivalStrategy
from game.match import MatchRunner
from game.records import Game
from game.rules import BOARDS, Player
from game.seats import Pairing, Seat
from tests.support.matches import X_WINS, play, player_id, records_in, running
from tools.harness.matches import play_match


def strength(runner):
    pairing = runner.game.pairing
    return pairing.seat(pairing.lone_person.opponent).strength


def test_a_rematch_follows_the_result_on_that_board_alone(home):
    runner = running(records := records_in(home), X_WINS, o="rival")
    first = strength(runner)
    runner.next_game()
    second = strength(runner)
    play(runner, X_WINS).next_game()  # Now Rival is X.
    assert first < second > strength(runner)
    assert strength(running(records, o="rival")) == strength(runner)
    assert strength(running(records, o="rival", board="4x4x4")) == first


def test_a_continued_game_keeps_its_strength_but_new_does_not(home):
    first = strength(running(records := records_in(home), "b2 a1", o="rival"))
    running(records, X_WINS, o="rival")
    runner = MatchRunner(records.unfinished(player_id(records))[0], records)
    assert strength(runner) == first
    runner.next_game()
    assert strength(runner) > first
    runner.undo()
    assert strength(runner) == first


def test_the_seats_strength_is_the_one_that_plays():
    def replies(strength):
        pairing = Pairing(Seat(), Seat("rival", strength=strength))
        for seed in range(30):
            yield MatchRunner(Game(BOARDS["3x3"], pairing, (0,), seed=seed)).move_request()()

    assert set(replies(5.0)) == {4} < set(replies(0.0))


def test_a_strength_between_two_levels_plays_between_them():
    for weaker, stronger in pairwise([1, 1.5, 2]):
        players = RivalStrategy(stronger, 1), RivalStrategy(weaker, 2)
        assert play_match(BOARDS["3x3x3"], *players, 100).score > 0.6


def test_a_second_try_is_against_the_same_rival_if_its_strength_is_known():
    rival = Seat("rival", strength=2.5)
    assert Pairing(Seat(), rival).stand_in(Player.O) == rival
    assert Pairing.of("human", "rival", first=None).stand_in(Player.O) == Seat("perfect")


def test_rival_is_no_strategy_for_scripts():
    with pytest.raises(ValueError, match="only a person"):
        create_strategy("Rival")
