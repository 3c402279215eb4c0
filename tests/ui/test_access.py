"""The tree, the announcements and the questions, with no browser."""

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.coach import describe_board, describe_last, describe_layer, describe_threats, puzzles_on
from game.rules import NAME_IN_TEXT, VARIANTS, cell_name
from game.ui.scenes.game import start_match
from game.ui.scenes.training import RunScene
from tools.harness.driver import Driver
from tools.harness.listener import Listener
from tools.harness.tour import driver_at, scratch_home

SHIFT = pygame.KMOD_SHIFT
SMALL = 360, 640


def playing(home, board="3x3", o="human"):
    driver = Driver(home, SMALL)
    start_match(driver.context, board, "human", o)
    return Listener(driver)


def at(screen, home):
    return Listener(driver_at(screen, home, SMALL))


def names(listener, role):
    return [node["name"] for node in listener.nodes(role)]


def type_move(listener, text):
    listener.key("g")
    listener.driver.step(pygame.event.Event(pygame.TEXTINPUT, text=text))
    return listener.key("RETURN")


@pytest.mark.parametrize("expert", [False, True])
def test_each_move_and_the_result_are_announced_once(home, expert):
    listener = playing(home, o="perfect")
    listener.driver.context.change_settings(expert=expert)
    heard = []
    for cell in ("a1", "b1", "a2"):
        heard += listener.press("gridcell", cell) + listener.wait(3)
    game = listener.driver.scene.game
    moves = [cell_name(game.board, cell) for cell in game.moves]
    assert [text[-3:-1] for text in heard if " plays " in text or " played " in text] == moves
    assert heard.count("Perfect wins") == 1
    assert listener.wait(1) == []


def test_a_move_and_its_reply_between_two_looks_are_both_announced(home):
    listener = playing(home)
    listener.wait(0)
    listener.driver.play("b2", "a1")
    assert listener.key("F2")[:2] == ["X plays b2.", "O plays a1."]
    assert listener.key("u")[0] == "Taken back: a1."


def test_a_hint_and_a_notice_are_announced_once(home):
    listener = playing(home)
    for cell in ("a1", "a2", "b1", "b2"):
        listener.press("gridcell", cell)
    heard = listener.press("button", "Hint") + listener.wait(1)
    assert heard.count("c1 wins: it completes a row.") == 1
    assert "c1, empty, highlighted" in names(listener, "gridcell")
    listener.driver.context.notify("The disk is full.")
    assert listener.wait(2) == ["The disk is full."]


def test_a_hint_in_steps_names_the_cell_of_each_new_number(home):
    listener = playing(home)
    for cell in ("a1", "b1"):
        listener.press("gridcell", cell)
    for button, numbers in (("Hint", "12"), ("Next", "3")):
        heard = listener.press("button", button) + listener.wait(1)
        drawn = {name[-1]: name[:2] for name in names(listener, "gridcell") if "foreseen" in name}
        wanted = [f"Move {number} is {drawn[number]}." for number in numbers]
        assert [text for text in heard if " is " in text and text.startswith("Move")] == wanted


def test_nothing_is_sent_while_nothing_changes(home):
    listener = playing(home)
    listener.wait(1)
    sent = len(listener.trees)
    listener.driver.context.needs_drawing = True
    listener.wait(1)
    assert len(listener.trees) == sent


def test_a_disabled_button_cannot_be_pressed(home):
    listener = playing(home)
    assert [n["states"] for n in listener.nodes("button") if n["name"] == "Undo"] == [
        {"disabled": True}
    ]
    assert listener.press("button", "Undo") == []


def test_a_radio_button_makes_its_choice(home):
    listener = at("settings", home)
    listener.press("radio", "Light")
    assert listener.driver.context.settings.theme == "light"


def test_a_cell_of_the_analysis_board_says_its_outcome(home):
    assert "c1, empty, highlighted, Win in 3" in names(at("analysis", home), "gridcell")


@pytest.mark.parametrize("board", ["3x3", "3x3x3", "4x4x4-gravity"])
@settings(max_examples=3, deadline=None, derandomize=True)
@given(st.lists(st.integers(0, 63), min_size=1, max_size=4))
def test_pressing_a_cell_plays_the_one_that_it_names(board, picks):
    with scratch_home() as home:
        listener = playing(home, board)
        for pick in picks:
            free = [name for name in names(listener, "gridcell") if "empty" in name]
            name = free[pick % len(free)].split(",")[0]
            listener.press("gridcell", name)
            game = listener.driver.scene.game
            assert cell_name(game.board, game.last_move).startswith(name)


def test_a_cell_lies_over_what_it_names(home):
    listener = playing(home, "3x3x3")
    assert names(listener, "grid") == ["Layer 1", "Layer 2", "Layer 3"]
    path = [listener.nodes(role)[at] for role, at in [("group", 0), ("grid", 2), ("row", 8)]]
    cell = listener.nodes("gridcell")[26]
    left, top = (sum(node["box"][axis] for node in [*path, cell]) for axis in (0, 1))
    centre = listener.driver.centre_of_cell("c3.3")
    assert cell["name"] == "c3.3, empty"
    assert left + cell["box"][2] / 2 == pytest.approx(centre.x, abs=3)
    assert top + cell["box"][3] / 2 == pytest.approx(centre.y, abs=3)


def test_questions_are_answered_each_time_and_the_answer_goes_at_the_next_key(home):
    listener = playing(home, "3x3x3")
    for cell in ("a1.1", "b2.2", "b1.1"):
        listener.press("gridcell", cell)
    game = listener.driver.scene.game
    assert listener.key("d") == listener.key("d") == [describe_layer(game.position, 0)]
    assert listener.key("l", SHIFT) == [describe_last(game.position, game.last_move)]
    assert listener.key("t", SHIFT) == [describe_threats(game.position)]
    assert listener.press("button", "Read the board") == [" ".join(describe_board(game.position))]
    listener.key("ESCAPE")
    assert not listener.driver.context.answer
    assert len(listener.driver.context.scenes) == 2


def test_help_has_the_questions_for_a_finger(home):
    listener = playing(home)
    answer = describe_threats(listener.driver.scene.game.position)
    listener.key("F1")
    assert answer in listener.press("button", "Say the threats")
    assert len(listener.driver.context.scenes) == 2


@pytest.mark.parametrize("screen", ["live", "puzzle", "lesson"])
def test_threats_are_not_told_where_they_cannot_be_shown(home, screen):
    listener = at(screen, home)
    (answer,) = listener.key("t", SHIFT)
    assert answer != describe_threats(listener.driver.widget("board").picture.position)
    assert not NAME_IN_TEXT.search(answer)


@pytest.mark.parametrize(
    ("board", "typed", "cell"),
    [("3x3", " B2 ", 4), ("3x3x3", "c3.3", 26), ("4x4x4-gravity", "A1", 48)],
)
def test_a_move_can_be_typed(home, board, typed, cell):
    listener = playing(home, board)
    type_move(listener, typed)
    assert list(listener.driver.scene.game.moves) == [cell]


@pytest.mark.parametrize("typed", ["b2", "z9", "", "b2.2"])
def test_a_typed_move_that_cannot_be_played_is_explained(home, typed):
    listener = playing(home)
    listener.press("gridcell", "b2")
    (why,) = type_move(listener, typed)
    assert typed in why
    listener.key("ESCAPE")
    assert list(listener.driver.scene.game.moves) == [4]


def test_a_puzzle_on_another_board_is_announced_with_its_board(home):
    listener = at("menu", home)
    listener.driver.context.open(RunScene(listener.driver.context))
    listener.wait(0.1)
    scene = listener.driver.scene
    for name in ("3x3x3", "4x4x4", "4x4x4", "3x3"):
        before, board = scene.attempt.position.board, VARIANTS[name]
        scene.begin(puzzles_on(board)[0].attempt())
        assert (f"New board: {board.title()}." in listener.wait(1)) == (board is not before)
