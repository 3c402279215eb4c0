import json
from datetime import datetime
from importlib import import_module
from itertools import product
from pkgutil import walk_packages

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.coach import SET_SIZE, all_lessons, puzzle_sets, puzzles_in
from game.match import MENU_LEVELS
from game.records import CROWN_LEVELS, SETTINGS_FILE, Progress, daily_key
from game.rules import BOARDS, VARIANTS, LineKind, kind_of
from game.storage import DataFolder
from game.ui.board import BoardView, ExampleCard, line_examples
from game.ui.scenes import __path__ as scene_folder
from game.ui.scenes.game import GameScene, Session
from game.ui.scenes.home import TOPICS, CubeIntroScene, MenuScene
from game.ui.scenes.home.path import next_stop, path_of
from game.ui.scenes.home.trail import StopButton
from game.ui.scenes.training import progress_of
from game.ui.shell import Scene
from game.ui.toolkit import Button, Label, Paragraph, Point
from tests.support.matches import X_WINS, player_id, records_in, running
from tests.support.playing import moves
from tools.benchmarks.stored_games import store_games
from tools.harness.driver import Driver
from tools.harness.proofreading import walk_to
from tools.harness.tour import choose, driver_at, follow, press, store_results


def seated(driver):
    pairing = driver.scene.game.pairing
    return pairing.x.kind, pairing.o.kind


def shown(driver, kind):
    return [widget for widget in driver.scene.widgets() if isinstance(widget, kind)]


def test_a_newcomer_is_playing_beginner_after_one_click(home):
    driver = Driver(home)
    driver.click("play")
    assert seated(driver) == ("human", "beginner")


def offer(driver):
    driver.settle()
    (main,) = (each for each in shown(driver, Button) if each.primary)
    return main.label


def ticked(driver):
    driver.settle()
    return [each.key for each in shown(driver, StopButton) if each.stop.done]


@pytest.mark.parametrize("board", VARIANTS)
def test_every_level_is_three_clicks_away_on_either_side_even_with_a_game_waiting(home, board):
    running(records_in(home), "b2 a1", o="easy")
    driver = Driver(home, (360, 640))
    for key in ("cube-intro", "most-lines-intro", "gravity-intro"):
        progress_of(driver.context).record(key)
    for level, button in product(MENU_LEVELS, ("play", "second")):
        driver.click(board)
        if not (button == "second" and driver.widget(level).lit and offer(driver)[:4] == "Play"):
            driver.click(level)
        if isinstance(driver.scene, MenuScene):  # What is lit starts at a click.
            driver.click(button)
        assert (driver.scene.game.board.name, driver.scene.game.moves) == (board, ())
        assert seated(driver) == (("human", level) if button == "play" else (level, "human"))
        driver.press("ESCAPE")


def test_every_lesson_and_every_set_is_on_a_path_between_its_opponents():
    paths = {board: [stop.key for stop in path_of(board, (), ())] for board in VARIANTS.values()}
    lessons = [key for keys in paths.values() for key in keys if key.startswith("lesson:")]
    assert sorted(lessons) == sorted(lesson.key for lesson in all_lessons())
    for board, keys in paths.items():
        assert [key for key in keys if ":" not in key] == list(MENU_LEVELS)
        assert (keys[0], *keys[-2:]) == ("beginner", "perfect", "rival")
        assert sum(key.startswith("puzzles:") for key in keys) == len(puzzle_sets(board))


@given(
    st.sampled_from(list(VARIANTS.values())),
    st.sets(st.sampled_from(CROWN_LEVELS)),
    st.sets(st.sampled_from([lesson.key for lesson in all_lessons()])),
    st.sampled_from([None, "menace", *MENU_LEVELS]),
)
def test_the_next_stop_is_never_one_that_is_done(board, crowns, done, last_played):
    stop = next_stop(path_of(board, crowns, done), last_played)
    assert stop.key not in crowns | done
    assert stop.is_opponent or crowns


def test_the_large_button_follows_the_path(home):
    driver, board = Driver(home), VARIANTS["3x3"]

    def comes_home():
        follow(driver, [choose("settings", "back")])
        return offer(driver)

    store_results(driver, "beginner", "0")
    assert comes_home() == "Play Beginner"
    store_results(driver, "beginner", "1")
    assert (comes_home(), ticked(driver)) == ("Solve puzzles", ["beginner"])
    for puzzle in puzzles_in(board, puzzle_sets(board)[0])[:SET_SIZE]:
        progress_of(driver.context).record(puzzle.key)
    assert comes_home() == "Take the lesson"
    progress_of(driver.context).record("lesson:forks")
    assert (comes_home(), len(ticked(driver))) == ("Play Easy", 3)
    store_results(driver, "hard", "0")
    assert comes_home() == "Play Hard"
    driver.click("4x4x4")
    assert (offer(driver), ticked(driver)) == ("Play Beginner", [])


def test_the_crowns_are_the_present_players(home):
    driver = driver_at("menu-crowns", home, (360, 640))
    assert (ticked(driver), driver.widget("player").crowns) == (["beginner", "easy", "medium"], 4)
    ben = driver.context.records.profiles.add("Ben")
    follow(driver, [choose("friend", "players", f"player-{ben}", "back")])
    assert (ticked(driver), offer(driver)) == ([], "Play Beginner")


def test_the_arrows_go_along_the_path_and_enter_starts(home):
    driver = Driver(home, (360, 640))
    keys, driver.scene.focus = [each.key for each in shown(driver, StopButton)], "beginner"
    for key in [*keys[1:], "rival"]:
        driver.press("RIGHT")
        assert (driver.scene.focus, driver.widget(key).lit) == (key, True)
    driver.press("LEFT", "RETURN")
    assert seated(driver) == ("human", "perfect")


def test_the_first_frame_reads_no_puzzle_and_only_the_latest_games(home, monkeypatch):
    store_games(home, 400)
    Progress(DataFolder(home, print), player_id(records_in(home))).record("3x3:1:2")
    read, load = [], DataFolder.load
    monkeypatch.setattr(DataFolder, "load", lambda *args: read.append(args[1]) or load(*args))
    monkeypatch.setattr(MenuScene, "update", lambda self: None)
    Driver(home)
    assert 0 < sum(name.startswith("games/") for name in read) <= 2
    assert not any(name.endswith("progress.json") for name in read)


@pytest.mark.parametrize(
    "pair", [("hard", "perfect"), ("menace", "human"), ("human", "random"), ("human", "easy")]
)
def test_a_pair_from_version_1_is_what_more_starts(home, pair):
    home.mkdir()
    stored = {"format": "settings", "version": 1, "x": pair[0], "o": pair[1]}
    (home / SETTINGS_FILE).write_text(json.dumps(stored))
    driver = follow(Driver(home), [choose("more")])
    driver.click("play")
    assert seated(driver) == pair
    assert driver.context.settings.expert


def test_two_ais_are_one_step_further_in_and_leaving_them_leads_to_the_menu(home):
    driver = follow(Driver(home), [choose("more", "watch")])
    driver.click("play")
    assert driver.scene.game.pairing.is_watched
    driver.press("ESCAPE")
    assert offer(driver) == "Play Beginner"


def test_two_friends_choose_who_they_are_and_come_back_to_their_match(home):
    driver = Driver(home)
    ids = {key: driver.context.records.profiles.add(key) for key in ("players", "partner")}
    driver.click("friend")
    for key, player in ids.items():
        driver.click(key)
        driver.click(f"player-{player}")
    driver.click("play")
    assert [seat.name for seat in driver.scene.game.pairing.seats] == list(ids)
    driver.play(*X_WINS.split())
    driver.settle()
    follow(driver, [press("ESCAPE", "c")])
    assert driver.scene.runner.score == (1, 0, 0)


def test_todays_puzzle_opens_and_its_tick_is_the_present_players(home):
    driver = Driver(home)
    driver.context.records.clock = lambda: datetime(2026, 3, 1, 12)
    driver.click("daily")
    assert driver.scene.puzzle.depth == 1
    progress_of(driver.context).record(daily_key(driver.context.records.clock().date()))
    follow(driver, [press("ESCAPE")])
    assert driver.widget("daily").sprite == "icons/tick"
    other = driver.context.records.profiles.add("B")
    follow(driver, [choose("friend", "players", f"player-{other}", "back")])
    assert driver.widget("daily").sprite != "icons/tick"


def test_the_large_button_names_the_game_that_waits_on_each_board(home):
    running(records_in(home), "a1.1 b2.2", o="hard", board="4x4x4")
    running(records_in(home), "b2 a1", x="easy", board="3x3").play("c3")
    driver = Driver(home)
    assert offer(driver) == "Continue with Easy"
    for board, label in (("3x3x3", "Play Beginner"), ("4x4x4", "Continue with Hard")):
        driver.click(board)
        assert offer(driver) == label
    driver.press("RETURN")
    assert moves(driver) == (0, 21)


def test_home_has_few_controls_beside_the_games_and_the_path(home):
    others = [each for each in shown(Driver(home), Button) if not isinstance(each, StopButton)]
    keys = " ".join(each.key for each in others if each.key not in VARIANTS)
    assert keys == "player more settings help quit daily play second friend"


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


def test_leaving_the_first_look_leads_home_and_it_is_still_due(home):
    driver = at_the_first_look(home)
    driver.press("ESCAPE")
    assert isinstance(driver.scene, MenuScene)
    driver.click("play")
    assert isinstance(driver.scene, CubeIntroScene)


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
        ("flat-board", "U R N H T Ctrl+C E"),
        ("watching", "P S F A"),
        ("menace", "W"),
        ("review", "Left Right Home End A W R L Ctrl+C E"),
        ("thinking", "Left Right Up Down Home End P F S N"),
        ("analysis-cube", "U R Home End Del T P S N C Ctrl+C E Ctrl+V O"),
        ("set-up", "T N Ctrl+V L"),
        ("puzzle", "H W N"),
        ("games", "O Ctrl+V"),
        ("lab-game", "P F S N W"),
        ("players", "N"),
    ],
)
def test_help_lists_the_keys_of_the_screens_commands(home, screen, keys):
    driver = walk_to(screen, home)
    driver.press("TAB")  # After a touch, Help would list gestures.
    driver.scene.focus = "help"
    driver.press("F1")
    listed = {key for label in shown(driver, Label) for key in label.text.split(", ")}
    assert listed >= set(keys.split())


def test_help_says_what_a_key_does_rather_than_what_its_button_shows(home):
    driver = walk_to("lab-game", home)
    meanings = {command.key: command.meaning for command in driver.scene.shortcuts()}
    driver.press("TAB")
    driver.press("F1")
    texts = {paragraph.text for paragraph in shown(driver, Paragraph)}
    assert texts >= {meanings["speed"], meanings["charts"]}


def test_a_game_still_waits_after_another_player_has_played_a_hundred(home):
    records = records_in(home)
    running(records, "b2 a1", o="medium")
    ben = records.profiles[records.profiles.add("Ben")].seat
    for _ in range(100):
        running(records, "b2", x=ben, o="easy")
    assert offer(Driver(home)) == "Continue with Medium"


@pytest.mark.parametrize("board", list(VARIANTS))
def test_each_stop_on_a_path_has_its_own_picture_and_plain_words(board):
    stops = path_of(VARIANTS[board], (), ())
    assert len({stop.sprite for stop in stops}) == len(stops)
    assert not any("proven" in " ".join(stop.about).lower() for stop in stops)
