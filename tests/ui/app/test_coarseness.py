"""A slow device draws a turning cube coarsely, and is sharp again at rest."""

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ui.app.coarseness import Coarseness
from game.ui.toolkit import BODY, Canvas, Point, Turn
from tests.support.playing import pixels, playing
from tools.harness.listener import Listener

SIZE = 390, 844


def details(driver, frame_seconds, act):
    """The detail of each frame from `act` on, where a sharp one takes `frame_seconds`."""
    canvas, coarseness, seen = driver.context.canvas, Coarseness(driver.context), []

    def choose_detail():
        canvas.detail = 0.5 if coarseness.is_wanted() else 1

    driver.app.before_painting = choose_detail
    coarseness.note_frame(frame_seconds)
    act()
    for _ in range(40):
        if driver.step(seconds=0.1):
            coarseness.note_frame(frame_seconds)
            seen.append(canvas.detail)
    return seen


@pytest.mark.parametrize(
    ("frame_seconds", "cell", "is_coarse"), [(0.04, 26, True), (0.004, 26, False), (0.04, 5, False)]
)
def test_only_a_slow_devices_turn_is_coarse_and_it_ends_sharp(home, frame_seconds, cell, is_coarse):
    driver = playing(home, "3x3x3", view="turning", size=SIZE)
    driver.play(0, 1, 13, 2)
    driver.settle()
    seen = details(driver, frame_seconds, lambda: driver.scene.runner.play(cell))
    assert (seen[0] < 1, min(seen) < 1, seen[-1]) == (is_coarse, is_coarse, 1)


def test_leaving_in_the_middle_of_a_turn_is_sharp_at_once(home):
    driver = playing(home, "3x3x3", view="turning", size=SIZE)

    def turn_and_leave():
        driver.press("v")
        assert driver.context.canvas.detail < 1
        driver.context.back()

    assert set(details(driver, 0.04, turn_and_leave)) == {1}


def test_a_frame_of_the_board_alone_is_the_same_as_a_whole_one(home):
    driver = playing(home, "4x4x4", view="turning", size=SIZE)
    driver.play(0, 21, 63)
    before = pixels(driver)
    driver.scene.view.handle_shortcut(Turn(Point(1, 0)))
    driver.scene.view.skip()
    assert driver.scene.redraw_board()
    partly = pygame.image.tobytes(driver.window.surface, "RGB")
    driver.resize(SIZE)
    assert pygame.image.tobytes(driver.window.surface, "RGB") == partly
    assert pixels(driver) != before


def test_a_coarse_win_is_announced_at_once_and_its_tree_waits_for_a_sharp_frame(home):
    driver = playing(home, "3x3x3", view="turning", size=SIZE)
    driver.play(0, 1, 13, 2)
    listener = Listener(driver)
    driver.context.canvas.detail = 0.5
    driver.scene.runner.play(26)
    assert any("c3.3" in text for text in listener.wait(0.4))
    assert len(listener.trees) == 1
    driver.context.canvas.detail = 1
    listener.wait(0.4)
    assert any(cell["name"].startswith("c3.3, X") for cell in listener.nodes("gridcell"))


@settings(max_examples=15)
@given(st.text("Wil m,", max_size=80), st.integers(40, 300))
def test_coarse_text_is_set_as_sharp_text_is(text, width):
    pygame.font.init()
    sharp, coarse = Canvas(pygame.Surface((1, 1))), Canvas(pygame.Surface(SIZE))
    sharp.attach(pygame.Surface((3 * SIZE[0], 3 * SIZE[1]), depth=8), 3)
    coarse.detail = 1 / 3
    coarse.attach(coarse.surface, 1)
    assert coarse.text_width(text, BODY) == sharp.text_width(text, BODY)
    assert coarse.wrap(text, width) == sharp.wrap(text, width)
