import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bootstrap.environment import CHECKOUT
from game import MoveError
from game.match import Change, MatchRunner
from game.records import Series
from game.seats import Seat
from tests.support.learners import store_in
from tests.support.matches import (
    DRAWN,
    O_WINS,
    X_WINS,
    continuing,
    counts,
    finished,
    play,
    records_in,
    running,
    unfinished,
)

WITH_NO_SCREEN = """
import sys
from tests.support.matches import running, records_in
from game.storage.folder import data_path
runner = running(records_in(data_path()), x="hard", o="menace")
runner.listeners.append(lambda change: print(change.name))
while request := runner.move_request():
    runner.play(request())
assert "pygame" not in sys.modules and not any(name.startswith("game.ui") for name in sys.modules)
"""


def taught(home):
    return store_in(home).state.learner.games


def test_a_whole_game_is_played_stored_and_learnt_from_with_no_screen(home):
    command = [sys.executable, "-c", WITH_NO_SCREEN]
    heard = subprocess.check_output(command, cwd=CHECKOUT, text=True).split()
    [game] = records_in(home).games
    assert heard == ["MOVED"] * len(game.moves)
    assert taught(home) == 1


def test_each_change_is_announced_once_and_a_refusal_is_not():
    runner, heard = running(), []
    runner.listeners.append(heard.append)
    runner.undo()
    runner.redo()
    runner.play("a1")
    with pytest.raises(MoveError):
        runner.play("a1")
    runner.undo()
    runner.redo()
    runner.next_game()
    assert heard == [Change.MOVED, Change.UNDONE, Change.REDONE, Change.NEW_GAME]


def test_a_rematch_swaps_sides_and_wins_follow_the_player():
    runner = running(moves=X_WINS, o="easy")
    runner.next_game()
    assert (runner.game.pairing.x, runner.score) == (Seat("easy"), (1, 0, 0))
    play(runner, X_WINS).next_game()
    play(runner, DRAWN)
    assert (runner.game.pairing.x, runner.score) == (Seat(player="me"), (1, 1, 1))


def test_starting_an_unfinished_game_again_keeps_the_sides():
    runner = running(moves="a1", o="easy")
    runner.next_game()
    assert (runner.game.pairing.o, runner.game.moves, runner.score) == (Seat("easy"), (), (0, 0, 0))


def test_undo_and_redo_cannot_count_a_win_twice():
    runner = running(moves=X_WINS)
    runner.undo()
    assert runner.score == (0, 0, 0)
    runner.redo()
    assert runner.score == (1, 0, 0)


def test_the_ais_opening_move_cannot_be_undone():
    runner = running(moves="a1 a2 b1", x="easy")
    runner.undo()
    runner.undo()
    assert (runner.game.moves, runner.can_undo) == ((0,), False)


@given(
    st.sampled_from(["x", "o"]),
    st.sampled_from([X_WINS, DRAWN]),
    st.lists(st.sampled_from([MatchRunner.undo, MatchRunner.redo])),
)
def test_against_the_ai_undo_and_redo_stop_on_the_players_turn(side, moves, steps):
    runner = running(moves=moves, **{side: "easy"})
    for step in steps:
        step(runner)
        assert runner.game.awaits_person or runner.game.is_over


def test_undo_does_not_reroll_the_ai_but_a_new_game_does():
    runner = running(moves="a1", o="easy")
    first = runner.move_request()
    runner.undo()
    assert play(runner, "a1").move_request() == first
    runner.next_game()
    assert play(runner, "a1").move_request() != first


@given(st.integers(1, 3), st.booleans())
def test_undo_takes_back_new_however_often_it_was_pressed(presses, ai_opens):
    runner = running(moves="a1 b2 c3", **{"x" if ai_opens else "o": "easy"})
    for _ in range(presses):
        runner.next_game()
        play(runner, "b1" if ai_opens else "")
    runner.undo()
    assert runner.game.moves == (0, 4, 8)


def test_undo_after_new_brings_back_the_game_that_was_left_last():
    runner = running(moves="a1 b1")
    runner.next_game()
    play(runner, "c3").undo()
    runner.next_game()
    runner.undo()
    assert (runner.game.moves, runner.game.undone) == ((), (8,))


def test_undo_does_not_take_back_a_rematch_or_a_game_that_was_played_in():
    runner = running(moves=X_WINS)
    runner.next_game()
    assert not runner.can_undo
    play(runner, "a1").next_game()
    play(runner, "b2").undo()
    assert (runner.game.moves, runner.can_undo) == ((), False)


def test_a_game_that_is_ended_again_after_new_and_undo_is_taught_and_counted_once(home):
    runner = running(records := records_in(home), X_WINS, o="menace")
    runner.undo()
    runner.next_game()
    runner.undo()
    play(runner, "c3 c2")
    assert (taught(home), counts(records, "menace")) == (1, (0, 0, 1))


def test_an_old_game_does_not_teach_a_learner_that_was_reset_since(home):
    running(records_in(home), O_WINS, o="menace")
    store_in(home).reset()
    runner = continuing(records_in(home))
    runner.undo()
    runner.redo()
    assert (runner.game.is_over, taught(home)) == (True, 0)


def test_undo_and_redo_leave_a_finished_game_as_it_was(home):
    runner = running(records := records_in(home), X_WINS, o="easy", rated=True)
    ended = runner.game
    for _ in range(3):
        runner.undo()
        runner.redo()
    assert [runner.game] == list(records.games) == [ended]


def test_an_ending_that_is_undone_is_listed_until_the_game_ends_again(home):
    runner = running(records := records_in(home), O_WINS, o="easy")
    runner.undo()
    assert (len(finished(records)), unfinished(records)) == (1, [(0, 3, 1, 4)])
    runner.play("c1")
    assert ([game.winner for game in finished(records)], unfinished(records)) == (["X"], [])


def test_a_waiting_rematch_keeps_its_score_whoever_plays_meanwhile(home):
    runner = running(records := records_in(home), X_WINS, o="easy")
    runner.next_game()
    bob = records.profiles[records.profiles.add("Bob")].seat
    running(records, "b2", x=bob, o="hard")
    assert continuing(records_in(home)).score == (1, 0, 0)
    running(records, O_WINS, o="hard")
    [rematch] = records_in(home).unfinished(runner.game.pairing.o.player)
    assert MatchRunner(rematch, records_in(home)).score == (1, 0, 0)


def test_new_in_a_game_with_no_move_leaves_nothing_behind(home):
    runner = running(records := records_in(home), X_WINS)
    for _ in range(3):
        runner.next_game()
    assert (unfinished(records), runner.score) == ([()], (1, 0, 0))


def test_a_game_played_on_in_two_copies_is_kept_both_ways_and_counted_once(home):
    one = running(records_in(home), "a1 a2", o="easy", rated=True)
    other = continuing(records_in(home))
    play(one, "b1")
    play(other, "c3")
    assert unfinished(records_in(home)) == [(0, 3, 8), (0, 3, 1)]
    play(one, "b2 c1")
    play(other, "b2 b1 c2")
    assert (len(finished(records_in(home))), counts(records_in(home))) == (2, (1, 0, 0))


def test_a_blank_game_is_not_listed_beside_one_that_carries_its_match(home):
    runner = running(records := records_in(home), X_WINS)
    runner.undo()
    runner.next_game()
    assert (len(finished(records)), unfinished(records)) == (1, [(0, 3, 1, 4)])


def test_of_a_matchs_blank_games_only_the_latest_is_listed_and_only_for_its_score(home):
    runner = running(records := records_in(home), "b2 a1", o="beginner")
    runner.resign()
    runner.undo()
    runner.undo()
    assert unfinished(records) == []
    runner.next_game()
    runner.next_game()
    assert (unfinished(records), continuing(records).score) == ([()], (0, 1, 0))


def test_a_series_is_listed_even_with_no_move(home):
    game = replace(running(records := records_in(home)).game, series=Series.CUP)
    play(MatchRunner(game, records), "b2").undo()
    assert unfinished(records) == [()]
