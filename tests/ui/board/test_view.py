from itertools import pairwise

import pygame
import pytest

from game.ui.board import VIEWS
from game.ui.toolkit import THEMES, Point
from tests.support.playing import moves, pixels, playing


def colour_at(driver, at):
    return "#" + bytes(driver.window.surface.get_at((int(at.x), int(at.y)))[:3]).hex()


def drag(driver, start, by):
    driver.point(pygame.MOUSEBUTTONDOWN, start, seconds=0.5)
    for share in (0.5, 1):
        driver.point(pygame.MOUSEMOTION, start + by * share)
    driver.point(pygame.MOUSEBUTTONUP, start + by)
    driver.settle()


@pytest.mark.parametrize("view", VIEWS)
def test_a_mark_is_drawn_where_it_was_clicked(home, view):
    driver = playing(home, "4x4x4")
    driver.context.change_settings(view=view, reduced_motion=True)
    driver.press("F2")
    driver.play("c2.3", "a1.1")
    assert moves(driver) == (38, 0)
    red, _, blue = bytes.fromhex(colour_at(driver, driver.scene.view.layout.spots[38].centre)[1:])
    assert red > 1.5 * blue


def test_hovering_shows_a_ghost_the_other_layers_and_only_open_lines(home):
    driver = playing(home, "3x3x3", view="stacked")
    driver.context.change_settings(expert=True)
    driver.play("c3.2", "c1.1")
    layout = driver.scene.view.layout
    spots = {
        "ghost": layout.centre_of(0),
        "same cell below": layout.point_at(2, 0.25, 0.75),
        "open line": layout.centre_of(6),
        "blocked line": layout.centre_of(1),
    }
    driver.point(pygame.MOUSEMOTION, Point(1, 1))
    before = {name: colour_at(driver, spot) for name, spot in spots.items()}
    driver.point(pygame.MOUSEMOTION, spots["ghost"])
    changed = {name for name, spot in spots.items() if colour_at(driver, spot) != before[name]}
    assert changed == {"ghost", "same cell below", "open line"}


def test_every_completed_line_is_drawn(home):
    driver = playing(home)
    driver.play("b1", "b2", "c1", "c2", "a2", "b3", "a3", "c3", "a1")
    driver.settle()
    between = [
        driver.centre_of_cell("a1").toward(driver.centre_of_cell(to), 0.5) for to in ("b1", "a2")
    ]
    assert {colour_at(driver, at) for at in between} == {THEMES["dark"].gold}


def test_a_drag_turns_the_cube_and_plays_nothing_and_b_returns(home):
    driver = playing(home, "4x4x4", view="stacked")
    stacked = driver.scene.view.layout
    drag(driver, driver.centre_of_cell(21), Point(150, 20))
    assert (moves(driver), driver.context.settings.view) == ((), "turning")
    assert driver.scene.view.layout != stacked
    driver.press("b")
    driver.settle()
    assert driver.scene.view.layout == stacked


def test_a_slip_while_clicking_still_plays(home):
    driver = playing(home, "4x4x4", view="stacked")
    drag(driver, driver.centre_of_cell(21), Point(8, 3))
    assert (moves(driver), driver.context.settings.view) == ((21,), "stacked")


def test_a_press_cut_short_by_another_screen_does_not_go_on_dragging(home):
    driver = playing(home, "4x4x4", view="stacked")
    driver.point(pygame.MOUSEBUTTONDOWN, driver.centre_of_cell(21))
    driver.press("F1", "F1")
    driver.point(pygame.MOUSEMOTION, driver.centre_of_cell(63))
    assert driver.context.settings.view == "stacked"


def test_keys_turn_the_cube(home):
    driver = playing(home, "3x3x3")
    seen = set()
    for arrow in ("LEFT", "LEFT", "UP"):
        driver.press(arrow, modifiers=pygame.KMOD_LSHIFT)
        driver.settle()
        seen.add(driver.scene.view.layout)
    assert len(seen) == 3


@pytest.mark.parametrize(("reduced_motion", "turns"), [(False, True), (True, False)])
def test_a_win_turns_the_cube_until_it_is_undone(home, reduced_motion, turns):
    driver = playing(home, "3x3x3", view="stacked")
    driver.context.change_settings(reduced_motion=reduced_motion)
    stacked = driver.scene.view.layout
    driver.play(0, 1, 13, 2, 26)
    driver.settle()
    assert (driver.scene.view.layout != stacked) is turns
    driver.press("u")
    driver.settle()
    assert driver.scene.view.layout == stacked


def test_side_by_side_a_first_tap_previews_and_a_second_plays(home):
    driver = playing(home, "4x4x4", view="flat", size=(360, 640))
    driver.click_at(driver.centre_of_cell(5), touch=True)
    previewing = pixels(driver)
    driver.click_at(driver.centre_of_cell(6), touch=True)
    assert moves(driver) == ()
    assert pixels(driver) != previewing
    assert driver.scene.view.prompt == "Tap again to play"
    driver.click_at(driver.centre_of_cell(6), touch=True, after=0.1)
    assert moves(driver) == (6,)
    driver.click_at(driver.centre_of_cell(6), touch=True)
    assert driver.scene.view.prompt == ""


def test_on_the_flat_board_one_tap_plays(home):
    driver = playing(home)
    driver.click_at(driver.centre_of_cell(5), touch=True)
    assert moves(driver) == (5,)


def test_side_by_side_a_winning_line_passes_through_each_of_its_cells(home):
    driver = playing(home, "4x4x4", view="flat")
    driver.play("b1.1", "a1.1", "b2.2", "a2.1", "b3.3", "a3.1", "b4.4")
    driver.settle()
    for start, end in pairwise(map(driver.centre_of_cell, ("b1.1", "b2.2", "b3.3", "b4.4"))):
        assert colour_at(driver, start.toward(end, 0.25)) == THEMES["dark"].gold


def test_a_second_tap_is_not_asked_for_in_a_view_where_it_would_not_play(home):
    driver = playing(home, "3x3x3", view="flat", size=(360, 640))
    driver.click_at(driver.centre_of_cell(5), touch=True)
    assert driver.scene.view.prompt
    driver.click_at(driver.centre_of("view"), touch=True)
    assert not driver.scene.view.prompt
