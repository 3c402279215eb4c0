from random import Random

import pytest

from game.match import Picture
from game.records import VIEW_NAMES
from game.rules import VARIANTS, Player, Position
from game.ui.board import MoveAnimation, ViewState, overlays
from game.ui.toolkit import THEMES, Point
from tests.support.playing import pixels, playing

BOARD, THEME = VARIANTS["3x3x3-most-lines"], THEMES["dark"]
TWO_LINES = [0, 9, 1, 10, 2, 11]
FULL = Position.after(BOARD, Random(3).sample(range(27), 27))


def after(count):
    return Position.after(BOARD, TWO_LINES[:count])


def test_a_line_flares_on_through_a_quick_reply_and_then_goes_out():
    animation = MoveAnimation(landing_seconds=0.15)
    animation.follow(after(4), after(5), now=0)
    animation.follow(after(5), after(6), now=0.3)
    ages = animation.flares(0.5)
    assert ages[0, 1, 2] > ages[9, 10, 11] > 0
    assert animation.flares(5) == {}


@pytest.mark.parametrize(("start", "end", "count"), [(6, 5, 0), (0, 6, 0), (4, 6, 2)])
def test_redo_flares_but_undo_and_a_jump_do_not(start, end, count):
    animation = MoveAnimation(landing_seconds=0.15)
    animation.follow(after(5), after(6), now=0)
    animation.follow(after(start), after(end), now=0)
    assert len(animation.flares(0.1)) == count


def test_only_the_last_moves_lines_stand_out():
    traces = overlays.traces(Picture(after(6), last_move=11), ViewState(), THEME)
    assert {(trace.line, trace.colour, trace.settled) for trace in traces} == {
        ((0, 1, 2), THEME.x, True),
        ((9, 10, 11), THEME.o, False),
    }


def test_a_win_on_points_dims_nothing_and_lights_no_line():
    picture = Picture(FULL)
    assert FULL.winner
    assert all(trace.settled for trace in overlays.traces(picture, ViewState(), THEME))
    assert {mark.opacity for mark in overlays.marks(picture, ViewState()).values()} == {1}


@pytest.mark.parametrize("player", Player)
def test_a_spotlight_shows_one_line_of_either_side_alone(player):
    line = FULL.lines_of(player)[0]
    picture = Picture(FULL, spotlight=line)
    (trace,) = overlays.traces(picture, ViewState(), THEME)
    assert (trace.line, trace.colour) == (line, THEME.colour_of(player))
    marks = overlays.marks(picture, ViewState())
    assert {cell for cell, mark in marks.items() if mark.size == 1} == set(line)


@pytest.mark.parametrize("view", VIEW_NAMES)
def test_a_flare_ends_and_undo_and_redo_restore_the_picture(home, view):
    driver = playing(home, BOARD.name, view=view, size=(360, 640))
    driver.play(*TWO_LINES[:5])
    driver.step(seconds=0.8)
    assert driver.context.canvas.moving
    driver.press("u")
    without = pixels(driver)
    driver.press("r")
    scored = pixels(driver)
    driver.press("u")
    assert pixels(driver) == without != scored


@pytest.mark.parametrize(("size", "touch"), [((1120, 720), False), ((360, 640), True)])
@pytest.mark.parametrize("seed", range(2))
def test_the_last_free_cells_can_be_hit_in_a_crowded_cube(home, size, touch, seed):
    driver, cells = playing(home, BOARD.name, size=size), Random(seed).sample(range(27), 27)
    driver.context.change_settings(reduced_motion=True)
    for cell in cells[:18]:
        driver.scene.runner.play(cell)
    for cell in cells[18:]:
        driver.step()
        at = driver.centre_of_cell(cell)
        driver.click_at(at + Point(4, -4), touch)
        if touch:
            driver.click_at(driver.centre_of_cell(cell), touch, after=2)
        assert driver.scene.game.last_move == cell
