"""Wherever a cube comes to rest, a full board can be read."""

from itertools import combinations, permutations

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.match import Picture
from game.rules import BOARDS, VARIANTS, Position
from game.ui.board import (
    BEAD_SIZE,
    MARK_SIZE,
    SHALLOWEST,
    STEEPEST,
    VIEWS,
    Pose,
    ViewState,
    board_shapes,
)
from game.ui.toolkit import THEMES, Box, Plate, Point
from tests.ui.board.test_cube import colour, cube, flick, painted
from tests.ui.board.test_projection import CUBES, corners, depth_inside
from tools.benchmarks.full_cube import full_cube
from tools.harness.tour import scratch_home

resting = st.builds(Pose, st.floats(-360, 360), st.floats(SHALLOWEST, STEEPEST), st.just(1)).map(
    Pose.settled
)
boxes = st.builds(Box, st.just(8), st.just(60), st.integers(120, 3000), st.integers(120, 2000))


def hidden_centres(layout, size):
    """Pairs in which one's centre is within the square round the other, if that is in front."""
    return [
        (back, front)
        for back, front in permutations(layout.spots, 2)
        if abs(back.centre.x - front.centre.x) < layout.cell_size * size / 2
        and abs(back.centre.y - front.centre.y) < layout.cell_size * size / 2
        and front.distance <= back.distance
    ]


@settings(max_examples=40)
@given(st.sampled_from(CUBES), resting, boxes)
def test_no_mark_hides_anothers_centre_and_each_is_on_its_own_plate(board, pose, box):
    layout = pose.layout(board, box, 1)
    assert hidden_centres(layout, MARK_SIZE) == []
    plates = [layout.corners_of(layer) for layer in layout.layers]
    for cell, spot in enumerate(layout.spots):
        assert depth_inside(corners(layout, cell), spot.centre) > 0
        clear = layout.cell_size * MARK_SIZE / 2 + layout.thickness
        others = (plate for plate in plates if plate is not plates[spot.layer])
        assert all(depth_inside(plate, spot.centre) < -clear for plate in others)
    for upper, lower in combinations(plates, 2):
        assert all(depth_inside(lower, corner) < -layout.thickness for corner in upper)


@settings(max_examples=40)
@given(resting | st.just(VIEWS["stacked"]), boxes)
def test_no_bead_hides_anothers_centre(pose, box):
    assert hidden_centres(pose.layout(VARIANTS["4x4x4-gravity"], box, 1), BEAD_SIZE) == []


@settings(max_examples=6)
@given(st.builds(Point, st.integers(-400, 400), st.integers(-90, 90)), st.booleans(), st.booleans())
def test_every_turn_ends_at_a_resting_view(turn, reduced_motion, by_key):
    with scratch_home() as home:
        driver = cube(home, size=(360, 640), reduced_motion=reduced_motion)
        flick(driver, turn)
        if by_key:
            driver.press("LEFT", "UP", modifiers=pygame.KMOD_SHIFT)
        driver.settle()
        assert hidden_centres(driver.scene.view.layout, MARK_SIZE) == []


def test_eight_presses_of_a_key_turn_the_cube_right_round(home):
    driver, seen = cube(home, size=(360, 640), reduced_motion=True), []
    for _ in range(9):
        seen.append(driver.scene.view.layout.centre_of(0).rounded())
        driver.press("RIGHT", modifiers=pygame.KMOD_SHIFT)
    assert len(set(seen)) == 8
    assert seen[0] == seen[8]


@pytest.mark.parametrize("view", ["turning", "stacked"])
def test_a_winning_line_is_gold_all_the_way_between_its_marks(home, view):
    canvas, position = cube(home).context.canvas, Position.after(BOARDS["4x4x4"], full_cube())
    canvas.theme = THEMES["light"]
    layout = VIEWS[view].layout(position.board, Box(0, 0, 700, 700), 1)
    surface = painted(canvas, layout, Picture(position), labelled=False)
    stops = [layout.spots[cell].centre for cell in position.deciding_lines[0]]
    shares = [step / 20 for step in range(7, 14)]
    between = [stops[n].toward(stops[n + 1], share) for n in range(3) for share in shares]
    assert {colour(surface, at) for at in between} == {pygame.Color(canvas.theme.gold)[:3]}


def test_the_view_button_names_the_view_that_it_gives(home):
    driver, given_by = cube(home, size=(360, 640), reduced_motion=True), {}
    for _ in VIEWS:
        label = driver.widget("view").label
        driver.click("view")
        given_by[label] = driver.context.settings.view
    assert given_by == {"Flat": "flat", "Stack": "stacked", "3D": "turning"}


@pytest.mark.parametrize(
    ("board", "names"),
    [
        ("3x3x3", ["Layer 1: top", "Layer 2", "Layer 3: bottom"]),
        ("4x4x4-gravity", ["Height 4: top", "Height 3", "Height 2", "Height 1: bottom"]),
    ],
)
def test_a_flat_view_names_its_top_and_bottom_for_everyone(home, board, names):
    canvas, position = cube(home).context.canvas, Position(VARIANTS[board])
    layout = VIEWS["flat"].layout(position.board, Box(0, 0, 700, 700), 1)
    shapes = board_shapes(canvas, layout, Picture(position), ViewState(labelled=False))
    assert [shape.text for shape in shapes if isinstance(shape, Plate)] == names
