from itertools import product

import pygame
import pytest

from game.records import TEXT_SIZES
from game.ui.toolkit import TOUCH, Point
from tests.support.playing import moves, playing
from tools.harness.tour import driver_at

PHONES = [(360, 640), (640, 360)]
VIEWS = ["stacked", "turning"]


def in_view(driver, view, **choices):
    driver.context.change_settings(view=view, **choices)
    driver.resize(driver.window.surface.get_size())
    driver.settle()
    return driver


def phone(home, board="4x4x4", view="turning", size=PHONES[0], **choices):
    return in_view(playing(home, board, size=size), view, **choices)


def tap(driver, at):
    driver.click_at(at, touch=True)
    driver.settle()


def assert_fits_a_finger(driver):
    view = driver.widget("board")
    pad, side = view.keypad.layout, view.layout.board.side
    assert driver.context.canvas.scale == 1
    first = view.keypad.layer * side**2
    reach = (TOUCH - 1) / 2
    for cell, corner in product(range(first, first + side**2), product((-reach, reach), repeat=2)):
        at = pad.centre_of(cell) + Point(*corner)
        assert (view.keypad.cell_at(at), at in view.box) == (cell, True)
    assert view.keypad.header.corner in view.box
    cube = [at for layer in view.layout.layers for at in view.layout.corners_of(layer)]
    assert all(at in view.box and at.x < pad.point_at(pad.layers[0], 0, 0).x for at in cube)


@pytest.mark.parametrize(
    ("board", "view", "size"), list(product(["3x3x3", "4x4x4"], VIEWS, PHONES))
)
def test_a_finger_has_44_pixels_for_each_layer_and_then_for_each_cell(home, board, view, size):
    driver = phone(home, board, view, size, reduced_motion=True)
    board_view = driver.scene.view
    for layer, slip in product(board_view.layout.layers, (-TOUCH / 2, TOUCH / 2)):
        planes = board_view.layout.planes
        assert board_view.layout.layer_near(planes[layer].middle + Point(slip, slip)) == layer
    for text_size in TEXT_SIZES:
        driver.context.change_settings(text_size=text_size)
        tap(driver, driver.centre_of_cell(0))
        assert_fits_a_finger(driver)
        tap(driver, driver.scene.view.keypad.header.centre)
        assert not driver.scene.view.keypad
    assert moves(driver) == ()


@pytest.mark.parametrize(
    ("screen", "size"), list(product(["lesson", "puzzle-most-lines", "hint"], PHONES))
)
def test_the_keypad_fits_beside_other_panels(home, screen, size):
    driver = driver_at(screen, home, size)
    tap(driver, driver.centre_of_cell(0))
    assert_fits_a_finger(driver)


@pytest.mark.parametrize("view", VIEWS)
def test_a_tap_lifts_a_layer_and_a_tap_on_the_keypad_plays_and_puts_it_back(home, view):
    driver = phone(home, view=view)
    whole = driver.scene.view.layout
    for turn, (touched, meant) in enumerate([(21, 31), (63, 48)]):
        tap(driver, driver.centre_of_cell(touched))
        assert len(moves(driver)) == turn
        tap(driver, driver.centre_of_cell(meant))
        assert (moves(driver)[-1], driver.scene.view.layout) == (meant, whole)


@pytest.mark.parametrize("nudges", [0, 11, 22, 33])
def test_the_keypad_faces_the_way_that_the_cube_does(home, nudges):
    driver = phone(home)
    driver.press(*["LEFT"] * nudges, modifiers=pygame.KMOD_LSHIFT)
    tap(driver, driver.centre_of_cell(21))
    cube, pad = driver.scene.view.layout, driver.scene.view.keypad.layout
    assert min(cube.across.dot(pad.across), cube.down.dot(pad.down)) > 0
    assert_fits_a_finger(driver)


@pytest.mark.parametrize(("view", "size"), list(product(VIEWS, PHONES)))
def test_a_tap_on_the_small_cube_changes_the_layer_and_plays_nothing(home, view, size):
    driver = phone(home, view=view, size=size)
    tap(driver, driver.centre_of_cell(21))
    for layer in (0, 2, 3, 1):
        tap(driver, driver.scene.view.layout.planes[layer].middle)
        assert (driver.scene.view.keypad.layer, moves(driver)) == (layer, ())


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_double_tap_does_not_play_whatever_the_keypad_puts_under_it(home, reduced_motion):
    driver = phone(home, reduced_motion=reduced_motion)
    at = driver.centre_of_cell(27)
    driver.click_at(at, touch=True)
    assert driver.scene.view.keypad.layout.cell_at(at) is not None
    driver.click_at(at, touch=True, after=0.25)
    assert moves(driver) == ()


def test_a_taken_cell_leaves_the_keypad_up_and_a_key_puts_it_back(home):
    driver = phone(home)
    driver.play(21)
    for _ in range(2):
        tap(driver, driver.centre_of_cell(21))
    assert driver.scene.view.keypad
    driver.press("LEFT")
    assert (driver.scene.view.keypad, moves(driver)) == (None, (21,))


@pytest.mark.parametrize(("view", "touch"), list(product(VIEWS, [False, True])))
def test_once_a_line_is_made_a_cell_still_lights_those_above_and_below_it(home, view, touch):
    driver = phone(home, "3x3x3", view)
    driver.play(0, 1, 9, 2, 18)
    driver.settle()

    def colours():
        spots = [driver.scene.view.layout.point_at(layer, 1.5, 1.5) for layer in (0, 2)]
        return [driver.window.surface.get_at((int(at.x), int(at.y))) for at in spots]

    before = colours()
    if touch:
        tap(driver, driver.centre_of_cell(13))
    else:
        driver.point(pygame.MOUSEMOTION, driver.centre_of_cell(13))
    assert all(now != then for now, then in zip(colours(), before, strict=True))


@pytest.mark.parametrize(("view", "size"), list(product(VIEWS, PHONES)))
def test_tapping_one_spot_twice_plays_that_cell_or_none(home, view, size):
    for cell in range(0, 64, 9):
        driver = phone(home / str(cell), view=view, size=size)
        at = driver.centre_of_cell(cell)
        driver.click_at(at, touch=True)
        driver.wait(0.6)
        driver.click_at(at, touch=True, after=0.1)
        assert moves(driver) in ((), (cell,))
