from dataclasses import replace

import pygame
import pytest

from game.ui.scenes.common import TextEntryScene
from game.ui.scenes.game import Scoreboard, start_match
from game.ui.scenes.profile import GameRow, PlayersScene
from game.ui.toolkit import Sprite
from tests.support.matches import X_WINS, counts, finished, player_id, records_in, running
from tools.harness.driver import Driver
from tools.harness.tour import choose, driver_at, follow


def at_players(home, **options):
    driver = Driver(home)
    driver.context.open(PlayersScene(driver.context, **options))
    return driver


def type_(driver, text):
    driver.step(pygame.event.Event(pygame.TEXTINPUT, text=text))


def named(driver, key, name):
    driver.click(key)
    type_(driver, name)
    driver.press("RETURN")


def renamed(home, name):
    driver = at_players(home)
    named(driver, f"rename-{driver.context.player.player}", name)


@pytest.mark.parametrize("name", ["Zoë", "Ζωή", "Саша", "Nguyễn"])
def test_a_name_in_any_script_of_the_font_is_kept(home, name):
    renamed(home, name)
    assert Driver(home).context.player.name == name


def test_letters_and_space_are_text_not_shortcuts_and_backspace_erases(home):
    driver = at_players(home)
    driver.click("add")
    for key, text in (("m", "m"), ("SPACE", " "), ("n", "n"), ("u", "u")):
        driver.press(key)
        type_(driver, text)
    driver.clipboard.text = "!\nsecond line"
    driver.press("BACKSPACE")
    driver.press("v", modifiers=pygame.KMOD_CTRL)
    driver.press("RETURN")
    assert (driver.context.player.name, driver.context.settings.muted) == ("m n!", False)
    driver.press("m")
    assert driver.context.settings.muted


@pytest.mark.parametrize("name", ["", "小明", "Ann\N{GAME DIE}"])
def test_a_name_that_cannot_be_shown_is_refused_and_can_be_abandoned(home, name):
    driver = at_players(home)
    named(driver, "add", name)
    assert isinstance(driver.scene, TextEntryScene)
    driver.press("ESCAPE")
    assert [each.name for each in driver.context.records.profiles] == [""]


def test_a_platforms_own_box_asks_again_with_the_reason(home):
    driver, answers, problems = at_players(home), ["", "Ann"], []

    def ask(title, text, problem, skip, receive):
        problems.append(bool(problem))
        receive(answers.pop(0))

    driver.context.host = replace(driver.context.host, ask_text=ask)
    driver.click("add")
    assert (problems, driver.context.player.name) == ([False, True], "Ann")


@pytest.mark.parametrize("friend", [False, True])
def test_enter_after_adding_a_player_keeps_the_new_one(home, friend):
    driver = at_players(home, friend=friend)
    driver.press("n")
    type_(driver, "Bob")
    driver.press("RETURN")
    driver.press("RETURN")
    assert (driver.context.friend if friend else driver.context.player).name == "Bob"


def test_two_named_players_are_named_in_the_game(home):
    renamed(home, "Ann")
    driver = at_players(home, friend=True)
    named(driver, "add", "Bob")
    start_match(driver.context, "3x3", "human", "human")
    driver.play(*X_WINS.split())
    [board] = (widget for widget in driver.scene.widgets() if isinstance(widget, Scoreboard))
    assert "Bob" in repr(board)
    assert "Ann" in driver.scene.status()[0]


def test_a_new_player_meets_beginner_and_none_of_anothers_games(home):
    running(records_in(home), X_WINS, o="hard")
    running(records_in(home), "a1 b2", o="hard")
    driver = at_players(home)
    named(driver, "add", "Ben")
    driver.press("ESCAPE")
    assert "continue" not in [widget.key for widget in driver.scene.widgets()]
    assert driver.widget("play").label == "Play Beginner"
    driver.click("player")
    driver.click("games")
    assert not any(isinstance(widget, GameRow) for widget in driver.scene.widgets())
    at_players(home).click(f"player-{player_id(records_in(home))}")
    driver = Driver(home)
    assert driver.widget("continue").label == "Continue with Hard"


def test_a_new_name_reaches_a_game_in_progress(home):
    running(records_in(home), "a1 b2", o="hard")
    renamed(home, "Anna")
    driver = Driver(home)
    driver.click("continue")
    assert driver.scene.game.pairing.x.name == "Anna"


def test_deleting_a_player_asks_first_and_the_other_keeps_their_shared_games(home):
    renamed(home, "Ann")
    records = records_in(home)
    ann, bob = player_id(records), records.profiles.add("Bob")
    running(records, X_WINS, o="easy")
    running(records, X_WINS, o=records.profiles[bob].seat)
    driver = at_players(home)
    driver.click(f"delete-{ann}")
    driver.press("RETURN")
    assert len(finished(records_in(home), "Ann")) == 2
    driver.click(f"delete-{ann}")
    driver.click("agree")
    records = records_in(home)
    assert [each.name for each in records.profiles] == [driver.context.player.name] == ["Bob"]
    [shared] = records.games
    assert (finished(records, "Bob"), counts(records, None, name="Bob")) == ([shared], (1, 0, 0))
    assert (shared.pairing.x.name, driver.scene.focus) == ("Ann", f"player-{bob}")


def test_deleting_the_last_player_leaves_a_blank_one(home):
    renamed(home, "Ann")
    records = records_in(home)
    records.profiles.choose(ann := player_id(records), rated=True)
    running(records, "a1 b2", o="easy")
    driver = at_players(home)
    driver.click(f"delete-{ann}")
    driver.click("agree")
    [blank] = records_in(home).profiles
    assert (blank.name, blank.rated, list(records_in(home).games)) == ("", False, [])
    assert driver.context.player.player == blank.id != ann
    driver.press("ESCAPE")
    driver.settle()
    assert "continue" not in [widget.key for widget in driver.scene.widgets()]


def test_rated_games_are_each_players_own_choice(home):
    def is_rated():
        driver = Driver(home)
        driver.click("play")
        return driver.scene.game.rated

    follow(Driver(home), [choose("settings", "rated")])
    assert is_rated()
    named(at_players(home), "add", "Ben")
    assert not is_rated()
    at_players(home).click(f"player-{player_id(records_in(home))}")
    assert is_rated()
    follow(Driver(home), [choose("settings", "rated")])
    assert not is_rated()


@pytest.mark.parametrize("another_sits_down", [False, True])
def test_a_friend_who_becomes_the_player_changes_places_with_them(home, another_sits_down):
    driver = at_players(home, friend=True)
    context = driver.context
    named(driver, "add", "Bo")
    bo = context.friend
    context.back_to_menu()
    follow(driver, [choose("friend", "series", "series", "play")]).play(*X_WINS.split())
    context.back_to_menu()
    if another_sits_down:
        context.change_settings(player=context.records.profiles.add("Cy"))
    seated = context.player
    context.open(PlayersScene(context))
    follow(driver, [choose(f"player-{bo.player}", "friend")])
    assert (context.player, context.friend) == (bo, seated)
    assert driver.widget("play").label == ("Play here" if another_sits_down else "Continue")


@pytest.mark.parametrize(("size", "pictured"), [((1120, 720), True), ((640, 360), False)])
def test_a_name_is_asked_for_under_a_picture_where_there_is_room(home, size, pictured):
    widgets = driver_at("name", home, size).scene.widgets()
    assert any(isinstance(each, Sprite) for each in widgets) is pictured
