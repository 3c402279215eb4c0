"""The clock and Resign on the game's screen, and what keys and a listener get there."""

import pytest

from game.records import Clock, Reason
from game.rules import Player
from game.ui.scenes.game import GameScene
from tests.support.playing import moves, playing
from tools.harness.driver import Driver
from tools.harness.listener import Listener
from tools.harness.tour import choose


def timed(home, times=(15, 15, 0)):
    driver = Driver(home, (360, 640))
    driver.context.change_settings(friend_clock=times, reduced_motion=True)
    choose("friend", "play")(driver)
    driver.play("b2")
    return driver


def seconds_of_o(driver):
    return round(driver.scene.runner.clock.left(Player.O, 1))


def test_the_friends_clock_is_chosen_kept_and_not_the_computers(home):
    driver = Driver(home)
    choose("friend")(driver)
    for key, presses in ("clock", 2), ("friend-clock", 1), ("increment", 1):
        driver.scene.focus = key
        driver.press(*["RIGHT"] * presses)
    driver = Driver(home)
    choose("friend", "play")(driver)
    assert driver.scene.game.clock == Clock(30, 60, 1)
    driver.press("ESCAPE")
    choose("more", "teach", "play")(driver)
    assert driver.scene.game.clock is None


@pytest.mark.parametrize("start", ["play", "second"])
def test_a_clock_that_is_chosen_under_more_times_no_game_on_the_path(home, start):
    driver = Driver(home)
    choose("more", "clock", "play")(driver)
    assert driver.scene.game.clock == Clock(15, 15, 0)
    driver.press("ESCAPE")
    choose(start)(driver)
    assert driver.scene.game.clock is None


def test_a_time_follows_its_player_through_the_cup(home):
    driver = Driver(home)
    driver.context.change_settings(friend_clock=(15, 60, 0))
    choose("friend")(driver)
    driver.scene.focus = "series"
    driver.press("LEFT")
    driver.click("play")
    for _ in range(3):
        game, runner = driver.scene.game, driver.scene.runner
        mine = game.pairing.side_of(driver.context.player.player)
        assert (game.clock.left(mine, 0), game.clock.left(mine.opponent, 0)) == (15, 60)
        runner.play(game.position.legal_moves()[0])
        runner.tick(60)
        driver.press("n", "n")
        assert driver.scene.game.number == game.number + 1


def test_it_pauses_under_help_and_outlives_leaving_and_a_reload(home):
    driver = timed(home)
    driver.wait(1)
    driver.press("F1")
    driver.wait(20)
    driver.press("F1")
    driver.wait(1)
    driver.press("ESCAPE")
    driver.wait(20)
    driver.press("c")
    assert seconds_of_o(driver) == 13
    driver.wait(3.1)
    reloaded = Driver(home)
    reloaded.press("c")
    assert seconds_of_o(reloaded) == 10


def test_it_draws_once_a_second_and_a_listener_hears_only_the_warning_and_the_end(home):
    driver = timed(home)
    driver.wait(0.5)
    assert sum(driver.step(seconds=0.05) for _ in range(60)) == 3
    listener = Listener(driver)
    listener.wait(0)
    assert listener.wait(11) == ["Player 2 is short of time."]
    assert "Player 2 ran out of time." in listener.wait(3)
    assert driver.scene.game.outcome == (Player.X, Reason.TIME)


def test_resign_asks_first_and_the_player_to_move_loses(home):
    driver = playing(home)
    assert not driver.widget("resign").enabled
    driver.play("b2")
    choose("resign", "keep")(driver)
    assert not driver.scene.game.is_over
    choose("resign", "agree")(driver)
    assert driver.scene.status() == ("Player 1 wins", "Player 2 resigned.")


def test_enter_twice_on_play_plays_nothing(home):
    driver = Driver(home)
    driver.press("RETURN", "RETURN")
    assert isinstance(driver.scene, GameScene)
    assert moves(driver) == ()
    driver.wait(1)
    driver.press("RETURN")
    assert moves(driver) == (4,)


def test_a_listener_hears_menaces_move(home):
    listener = Listener(driver := playing(home, o="menace"))
    listener.press("gridcell", "b2")
    heard = listener.wait(3)
    assert len(moves(driver)) == 2
    assert any(text.startswith("O plays") for text in heard), heard


def test_a_listener_hears_each_time_that_a_cell_is_taken(home):
    listener = Listener(playing(home))
    listener.press("gridcell", "b2")
    assert listener.press("gridcell", "b2") == listener.key("RETURN") == ["That cell is taken."]


def test_a_listener_hears_their_side_at_once_after_each_rematch(home):
    listener = Listener(driver := playing(home, o="easy"))
    for side in "OX":
        driver.scene.runner.resign()
        listener.wait(3)
        assert f"You are {side} now" in listener.key("n")


@pytest.mark.parametrize("ending", ["time", "resignation", "line"])
def test_undo_reopens_every_ending_alike_and_shows_one_score(home, ending):
    driver = timed(home)
    runner = driver.scene.runner
    if ending == "time":
        runner.tick(99)
    elif ending == "resignation":
        runner.resign()
    else:
        driver.play("a1", "b1", "a2", "b3")
    driver.press("u")
    assert (runner.game.is_over, runner.game.attempt, runner.clock.off) == (False, 1, True)
    assert (runner.score, driver.scene.session.tally()) == ((0, 0, 0), "")
