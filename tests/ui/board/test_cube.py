from dataclasses import replace
from math import hypot

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.match import Picture, Stroke, Tint
from game.records import THEME_NAMES
from game.rules import BOARDS, Player, Position
from game.ui.board import VIEWS, ViewState, board_shapes, one_layer
from game.ui.toolkit import THEMES, Box, Point
from tests.support.playing import moves, pixels, playing
from tools.harness.tour import scratch_home

BOARD = BOARDS["3x3x3"]
BOX = Box(0, 0, 600, 600)
LAYOUTS = {name: pose.layout(BOARD, BOX, 1) for name, pose in VIEWS.items()}
LAYOUTS["pad"] = one_layer(BOARD, BOX, 0)
PLAIN = Picture(Position.after(BOARD, [0, 13]))


def cube(home, board="4x4x4", size=(1120, 720), **choices):
    driver = playing(home, board, size=size)
    driver.context.change_settings(view="turning", **choices)
    driver.resize(size)
    driver.settle()
    return driver


def flick(driver, by):
    start = driver.centre_of("board")
    driver.point(pygame.MOUSEBUTTONDOWN, start, seconds=0.5)
    for share in (0.4, 0.6, 0.8, 1):
        driver.point(pygame.MOUSEMOTION, start + by * share)
    driver.point(pygame.MOUSEBUTTONUP, start + by)


def painted(canvas, layout, picture, **state):
    canvas.surface.fill(canvas.theme.background)
    canvas.draw(board_shapes(canvas, layout, picture, ViewState(**state)))
    return canvas.surface.copy()


def same(first, second):
    return first.get_buffer().raw == second.get_buffer().raw


def colour(surface, at):
    return surface.get_at((round(at.x), round(at.y)))[:3]


@settings(max_examples=15)
@given(
    st.sampled_from(["3x3x3", "4x4x4"]),
    st.sampled_from([(640, 480), (480, 800)]),
    st.builds(Point, st.integers(110, 900), st.integers(-90, 90)),
    st.randoms(),
)
def test_a_click_plays_the_cell_that_lit_up_under_the_pointer(board, size, turn, rng):
    with scratch_home() as home:
        driver = cube(home, board, size, reduced_motion=True)
        flick(driver, turn)
        layout = driver.scene.view.layout
        side = layout.board.side
        at = layout.point_at(rng.randrange(side), *(rng.uniform(0.2, side - 0.2) for _ in "rc"))
        driver.point(pygame.MOUSEMOTION, at)
        pointed_at = driver.window.surface.subsurface(
            driver.context.canvas.pixels(driver.scene.view.box)
        ).copy()
        picture = driver.scene.picture()
        driver.click_at(at)
        (played,) = moves(driver)
        lit = painted(driver.context.canvas, layout, picture, cursor=played, labelled=False)
        assert same(
            pointed_at, lit.subsurface(driver.context.canvas.pixels(driver.scene.view.box)).copy()
        )


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_flicked_cube_coasts_to_rest_unless_motion_is_reduced(home, reduced_motion):
    driver = cube(home, reduced_motion=reduced_motion)
    flick(driver, Point(200, 0))
    let_go = driver.scene.view.layout
    driver.wait(3)
    assert (driver.scene.view.layout == let_go) is reduced_motion
    assert not driver.step()


def test_a_click_on_a_coasting_cube_only_stops_it(home):
    driver = cube(home)
    flick(driver, Point(200, 0))
    driver.wait(0.4)
    at, caught = driver.centre_of_cell(21), driver.scene.view.layout
    driver.point(pygame.MOUSEBUTTONDOWN, at)
    driver.wait(0.5)
    assert driver.scene.view.layout == caught
    driver.point(pygame.MOUSEBUTTONUP, at)
    driver.wait(1)
    assert moves(driver) == ()
    driver.play(21)
    assert moves(driver) == (21,)


def test_a_click_between_two_views_plays_nothing(home):
    driver = cube(home)
    driver.press("b")
    driver.click_at(driver.centre_of_cell(21), after=0.1)
    assert moves(driver) == ()


def test_skipping_a_win_jumps_to_where_it_would_have_ended(home):
    driver = cube(home, "3x3x3")
    driver.play(0, 1, 13, 2, 26)
    driver.scene.view.skip()
    skipped = driver.scene.view.layout
    driver.settle()
    assert (
        driver.scene.view.layout
        == skipped
        != VIEWS["turning"].layout(BOARD, driver.scene.view.box, 1)
    )


@pytest.mark.parametrize("view", LAYOUTS)
@pytest.mark.parametrize("theme", THEME_NAMES)
def test_every_part_of_a_picture_shows(home, view, theme):
    canvas = playing(home).context.canvas
    canvas.theme = THEMES[theme]
    plain = painted(canvas, LAYOUTS[view], PLAIN)
    parts = {
        "last_move": 0,
        "tints": {4: Tint(None)},
        "rings": {4: Player.O},
        "strokes": (Stroke((4, 13, 22), Player.O),),
        "labels": {4: "7"},
        "ghosts": (4,),
    }
    pictures = {name: replace(PLAIN, **{name: part}) for name, part in parts.items()}
    assert [
        name for name in parts if same(plain, painted(canvas, LAYOUTS[view], pictures[name]))
    ] == []


def test_a_line_passes_behind_a_mark_in_front_of_it(home):
    canvas, layout = (
        playing(home).context.canvas,
        VIEWS["turning"].turned_by(-25, 0).layout(BOARD, BOX, 1),
    )
    marked = Picture(Position.after(BOARD, [16]))
    lined = replace(marked, strokes=(Stroke((4, 13, 22), Player.O),))
    size = layout.planes[1].cell_size
    on_the_mark, above_it = (layout.spots[16].centre - Point(0, size * up) for up in (0, 0.7))
    without, with_line = painted(canvas, layout, marked), painted(canvas, layout, lined)
    assert colour(with_line, on_the_mark) == pytest.approx(colour(without, on_the_mark), abs=4)
    assert colour(with_line, above_it) != colour(without, above_it)


def test_a_win_lights_its_cells_in_turn_and_dims_the_rest(home):
    canvas, layout = playing(home).context.canvas, LAYOUTS["stacked"]
    picture = Picture(Position.after(BOARD, [0, 7, 13, 2, 26]))
    frames = [painted(canvas, layout, picture, win_drawn=share / 3) for share in range(4)]
    floors = [layout.point_at(step, step + 0.5, step + 0.12) for step in range(3)]
    lit = [[colour(frame, at) != colour(frames[0], at) for at in floors] for frame in frames]
    assert [sum(cells) for cells in lit] == [0, 1, 2, 3]
    loser = layout.centre_of(7) - Point(0.4 * layout.mark_size, 0)
    assert hypot(*colour(frames[-1], loser)) < 0.7 * hypot(*colour(frames[0], loser))


@pytest.mark.parametrize("view", VIEWS)
def test_coordinates_are_for_experts(home, view):
    driver = playing(home, "3x3x3")
    board, canvas = driver.scene.view, driver.context.canvas

    def drawn(expert):
        driver.context.change_settings(expert=expert, view=view, reduced_motion=True)
        canvas.surface.fill("black")
        board.showing(PLAIN).place(canvas, BOX)
        board.draw(canvas)
        return canvas.surface.copy()

    assert same(drawn(False), drawn(False))
    assert not same(drawn(False), drawn(True))


def test_only_an_expert_sees_the_open_lines(home):
    driver, seen = cube(home, "3x3x3"), {False: set(), True: set()}
    for expert in seen:
        for wanted in (False, True):
            driver.context.change_settings(expert=expert, show_open_lines=wanted)
            driver.point(pygame.MOUSEMOTION, driver.centre_of_cell(13))
            seen[expert].add(pixels(driver))
    assert (len(seen[False]), len(seen[True])) == (1, 2)


@pytest.mark.parametrize("board", ["3x3x3", "4x4x4"])
def test_the_body_of_a_mark_or_of_the_cursors_ghost_picks_its_own_cell(home, board):
    driver = playing(home, board)
    driver.context.change_settings(view="turning")
    driver.settle()
    view, count = driver.widget("board"), BOARDS[board].cell_count
    layout = view.layout
    for cell in range(count):
        assert layout.cell_at(layout.spots[cell].centre, range(count)) == cell
        assert layout.cell_at(layout.centre_of(cell), range(count)) == cell
    driver.point(pygame.MOUSEMOTION, layout.centre_of(13))
    for _ in range(2):
        driver.click_at(layout.spots[13].centre)
        assert moves(driver) == (13,)
