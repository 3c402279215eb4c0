import json
from datetime import datetime
from importlib import import_module
from pkgutil import walk_packages

import pytest

from game.match import MENU_LEVELS
from game.records import SETTINGS_FILE, daily_key, invitation
from game.rules import BOARDS, LineKind, kind_of
from game.ui.board import BoardView, ExampleCard, line_examples
from game.ui.scenes import __path__ as scene_folder
from game.ui.scenes.game import GameScene, Session
from game.ui.scenes.home import TOPICS, CubeIntroScene, MenuScene
from game.ui.scenes.profile import PlayersScene
from game.ui.scenes.training import progress_of
from game.ui.shell import Scene
from game.ui.toolkit import Label, Paragraph, Point
from tests.support.playing import moves
from tools.harness.driver import Driver
from tools.harness.proofreading import walk_to
from tools.harness.tour import choose, driver_at, follow, game, press, store_results


def pick(driver, key, option):
    part = next(box for box, each in driver.widget(key).parts if each == option)
    driver.click_at(part.centre * driver.context.canvas.scale)


def seated(driver):
    pairing = driver.scene.game.pairing
    return pairing.x.kind, pairing.o.kind


def shown(driver, kind):
    return [widget for widget in driver.scene.widgets() if isinstance(widget, kind)]


def test_a_newcomer_is_playing_beginner_after_one_click(home):
    driver = Driver(home)
    driver.click("play")
    assert seated(driver) == ("human", "beginner")


@pytest.mark.parametrize("level", MENU_LEVELS)
def test_every_level_can_be_played_second(home, level):
    driver = Driver(home, (360, 640))
    pick(driver, "side", "O")
    pick(driver, "level", level)
    driver.click("play")
    assert seated(driver) == (level, "human")


def test_the_menu_works_by_keys_and_remembers(home):
    driver = Driver(home)
    driver.press("UP", "RIGHT", "RIGHT", "UP", "UP", "RETURN")
    settings = Driver(home).context.settings
    assert (settings.board, settings.x, settings.o) == ("4x4x4", "human", "medium")


@pytest.mark.parametrize("detour", [["opponent"], ["more", "watch", "back"]])
def test_computer_comes_back_to_its_level_even_after_a_restart(home, detour):
    driver = Driver(home)
    pick(driver, "level", "hard")
    follow(driver, [choose(*detour)])
    driver = Driver(home)
    pick(driver, "opponent", "computer")
    driver.click("play")
    assert seated(driver) == ("human", "hard")


@pytest.mark.parametrize(
    "pair", [("hard", "perfect"), ("menace", "human"), ("human", "random"), ("human", "easy")]
)
def test_a_pair_from_version_1_is_what_play_starts(home, pair):
    home.mkdir()
    stored = {"format": "settings", "version": 1, "x": pair[0], "o": pair[1]}
    (home / SETTINGS_FILE).write_text(json.dumps(stored))
    driver = Driver(home)
    driver.click("play")
    assert seated(driver) == pair
    assert driver.context.settings.expert


def test_two_ais_are_one_step_further_in_and_leaving_them_leads_to_the_menu(home):
    driver = follow(Driver(home), [choose("more", "watch")])
    driver.click("play")
    assert driver.scene.game.pairing.is_watched
    driver.press("ESCAPE")
    assert isinstance(driver.scene, MenuScene)


def test_both_names_lead_to_the_players_and_show_who_was_chosen(home):
    driver = Driver(home)
    ids = {
        "player": driver.context.records.profiles.add("A"),
        "friend": driver.context.records.profiles.add("B"),
    }
    pick(driver, "opponent", "friend")
    for key, player in ids.items():
        driver.click(key)
        assert isinstance(driver.scene, PlayersScene)
        driver.click(f"player-{player}")
    assert [driver.widget(key).label for key in ids] == ["A", "B"]


def test_todays_puzzle_opens_and_its_tick_is_the_present_players(home):
    driver = Driver(home)
    driver.context.records.clock = lambda: datetime(2026, 3, 1, 12)
    driver.click("daily")
    assert driver.scene.puzzle.depth == 1
    progress_of(driver.context).record(daily_key(driver.context.records.clock().date()))
    driver.press("ESCAPE")
    assert driver.widget("daily").sprite == "icons/tick"
    follow(
        driver,
        [choose("player", "players", f"player-{driver.context.records.profiles.add('B')}", "back")],
    )
    assert driver.widget("daily").sprite != "icons/tick"


def test_continue_counts_the_other_games_that_wait(home):
    follow(Driver(home), [game("3x3", "b2"), press("ESCAPE")] * 3)
    driver = Driver(home)
    driver.settle()
    assert driver.widget("continue").caption == "2 more in Games"
    driver.press("RETURN")
    assert moves(driver) == (4,)


@pytest.mark.parametrize("rated", [False, True])
def test_the_next_level_is_suggested_on_the_board_where_it_is_due(home, rated):
    driver = Driver(home)
    store_results(driver, "beginner", "1" * 12, rated)
    for board in ("4x4x4", "3x3", "3x3x3"):
        driver.click(board)
        driver.settle()
        invited = any(
            invitation("easy", BOARDS[board]) in label.text for label in shown(driver, Label)
        )
        assert invited == (board == "3x3")


def test_quit_is_on_the_first_screen(home):
    driver = Driver(home)
    driver.click("quit")
    assert not driver.app.running


@pytest.mark.parametrize("name", BOARDS)
def test_the_examples_are_real_lines_of_every_kind(name):
    board = BOARDS[name]
    lines = [example.line for example in line_examples(board)]
    assert {frozenset(line) for line in lines} <= set(map(frozenset, board.lines))
    kinds = {kind_of(board, line) for line in lines}
    flat = {LineKind.STRAIGHT, LineKind.FLAT_DIAGONAL}
    assert kinds == (set(LineKind) - {LineKind.FLAT_DIAGONAL} if board.is_cube else flat)


def at_the_first_look(home, **settings):
    driver = Driver(home)
    driver.context.change_settings(board="3x3x3", **settings)
    driver.click("play")
    assert isinstance(driver.scene, CubeIntroScene)
    return driver


def double_click_a_cell(driver):
    at = driver.centre_of_cell("b2.2")
    driver.click_at(at)
    driver.click_at(at, after=0.05)


@pytest.mark.parametrize(
    "skip", [press("RETURN"), press("ESCAPE"), press("KP_5"), press("u"), double_click_a_cell]
)
def test_any_input_skips_the_first_look_and_plays_nothing(home, skip):
    driver = at_the_first_look(home)
    skip(driver)
    driver.wait(2)
    assert moves(driver) == ()
    driver.press("ESCAPE")
    assert isinstance(driver.scene, MenuScene)


def test_a_double_click_on_play_does_not_skip_the_first_look(home):
    driver = Driver(home)
    driver.click("4x4x4")
    at = driver.centre_of("play")
    driver.click_at(at)
    driver.click_at(at, after=0.05)
    assert isinstance(driver.scene, CubeIntroScene)


def test_the_first_look_comes_once_for_each_player(home):
    at_the_first_look(home).press("SPACE")
    driver = Driver(home)
    driver.click("4x4x4")
    driver.click("play")
    assert isinstance(driver.scene, GameScene)
    at_the_first_look(home, player=driver.context.records.profiles.add("B"))


def test_the_first_look_shows_each_line_in_turn_and_then_rests(home):
    driver, lit = at_the_first_look(home), []
    for _ in range(6):
        driver.step(seconds=1)
        lit += [index for index, card in enumerate(shown(driver, ExampleCard)) if card.lit]
        driver.step(seconds=0.8)
    driver.settle()
    assert lit == [0, 1, 2, 3, 3, 3]
    assert not driver.step()


def test_with_reduced_motion_the_first_look_is_four_still_pictures(home):
    driver = at_the_first_look(home, reduced_motion=True)
    assert (len(shown(driver, ExampleCard)), shown(driver, BoardView)) == (4, [])
    assert not any(driver.step(seconds=0.5) for _ in range(20))


def scenes(base=Scene):
    return [base, *(scene for each in base.__subclasses__() for scene in scenes(each))]


def test_every_topic_of_help_belongs_to_a_screen():
    for module in walk_packages(scene_folder, "game.ui.scenes."):  # Some load only when needed.
        import_module(module.name)
    assert {each.help for each in (*scenes(), *scenes(Session))} == set(TOPICS)


@pytest.mark.parametrize(
    ("screen", "topic", "pictures"),
    [("menu", "menu", 3), ("win", "game", 4), ("review", "review", 3), ("games", "player", 0)],
)
def test_help_is_the_screens_own_by_keys_and_by_touch(home, screen, topic, pictures):
    driver = driver_at(screen, home, (360, 640))
    driver.click("help")
    for touch in (False, True):
        driver.click_at(Point(300, 30), touch)
        words = {label.text for label in shown(driver, Label)}
        rows = TOPICS[topic].gestures if touch else TOPICS[topic].keys
        assert words >= {*map(str, TOPICS[topic].paragraphs), *(str(each) for _, each in rows)}
        assert words.isdisjoint(map(str, TOPICS["lab"].paragraphs))
        assert len(shown(driver, ExampleCard)) == pictures


def test_the_expert_switch_keeps_the_choice_about_open_lines(home):
    driver = follow(Driver(home), [choose("settings", "expert", "show_open_lines")])
    follow(driver, [choose("expert", "expert")])
    settings = Driver(home).context.settings
    assert (settings.expert, settings.show_open_lines) == (True, False)


@pytest.mark.parametrize(
    ("screen", "keys"),
    [
        ("menu-continue", "C Ctrl+V"),
        ("flat-board", "U R N H T Shift+H Ctrl+C E"),
        ("watching", "P S F A"),
        ("menace", "W"),
        ("review", "Left Right Home End Enter A W R L Ctrl+C E"),
        ("thinking", "Left Right Up Down Home End P F"),
        ("analysis-cube", "U R Home End F Del T P S N C Ctrl+C E Ctrl+V O"),
        ("set-up", "T U N Ctrl+C Ctrl+V L"),
        ("puzzle", "H W R N L"),
        ("games", "O Ctrl+V E Del"),
        ("lab-game", "P F S N W"),
        ("players", "N"),
    ],
)
def test_help_lists_the_keys_of_the_screens_commands(home, screen, keys):
    driver = walk_to(screen, home)
    driver.press("TAB")  # After a touch, Help would list gestures.
    driver.scene.focus = "help"
    driver.press("F1")
    assert {label.text for label in shown(driver, Label)} >= set(keys.split())


def test_help_says_what_a_key_does_rather_than_what_its_button_shows(home):
    driver = walk_to("lab-game", home)
    meanings = {command.key: command.meaning for command in driver.scene.shortcuts()}
    driver.press("TAB")
    driver.press("F1")
    texts = {paragraph.text for paragraph in shown(driver, Paragraph)}
    assert texts >= {meanings["speed"], meanings["charts"]}
