"""The clock in a match, with no screen."""

from dataclasses import replace
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st

from game.match import MatchRunner, describe_length, describe_resignation
from game.records import GAME_FORMAT, Clock, Game, Reason
from game.rules import Player
from game.rules.game_text import write_game
from tests.support.matches import continuing, play, records_in, running
from tests.support.positions import read_game

SAMPLE = Path(__file__).parents[1] / "samples" / "game-6.json"


def timed(records=None, clock=Clock(30, 60, 2), **options):  # noqa: B008
    return MatchRunner(replace(running(records, **options).game, clock=clock), records)


def times(runner):
    return [runner.clock.left(side, len(runner.game.moves)) for side in Player]


@given(st.lists(st.integers(0, 4000), min_size=1, max_size=12))
def test_each_side_pays_for_its_own_turns_after_the_first(turns):
    runner, expected = timed(board="4x4x4"), [30_000, 60_000]
    cells = 0, 1, 2, 3, 5, 4, 7, 6, 17, 16, 19, 18
    for ply, thought in enumerate(turns):
        runner.tick(thought / 1000)
        runner.play(cells[ply])
        expected[ply % 2] += 2000 - thought * bool(ply)
    assert [round(1000 * each) for each in times(runner)] == expected


def test_a_loss_on_time_is_stored_and_a_time_follows_its_player(home):
    runner = timed(records_in(home))
    runner.play("b2")
    runner.tick(59.9)
    assert not runner.game.is_over
    runner.tick(0.1)
    runner = continuing(records_in(home))
    assert runner.game.checked().outcome == (Player.X, Reason.TIME)
    runner.next_game()
    assert (runner.clock, runner.wins(Player.O)) == (Clock(60, 30, 2), 1)


def test_undo_switches_the_clock_off_until_the_next_game():
    runner = timed()
    runner.play("b2")
    runner.tick(99)
    runner.undo()
    runner.tick(99)
    assert (runner.game.moves, runner.game.is_over, runner.game.helped) == ((4,), False, True)
    runner.next_game()
    assert runner.clock == Clock(30, 60, 2)


def test_a_hint_gives_no_time_back(home):
    runner = timed(records_in(home), o="easy", rated=True)
    play(runner, "b2 a1")
    runner.tick(1)
    runner.take_hint()
    assert times(runner)[0] == 31


def test_neither_the_computer_nor_a_dead_game_is_timed():
    against, dead = timed(o="easy"), timed()
    against.play("b2")
    play(dead, "a1 b1 c1 b2 a2 c2 b3 a3")
    for runner in (against, dead):
        runner.tick(999)
        assert not runner.game.is_over


def test_a_stored_loss_on_time_is_worded_and_survives_its_text():
    game = GAME_FORMAT.read(SAMPLE).checked()
    assert (game.clock, describe_length(game)) == (
        Clock(30, 60, 2, 32000, 400),
        "2 moves, out of time",
    )
    assert describe_resignation(game).endswith(" ran out of time.")
    assert Game.of(read_game(write_game(game.record))).outcome == (Player.O, Reason.TIME)
