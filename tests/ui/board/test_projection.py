from itertools import combinations, islice, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.rules import BOARDS
from game.ui.board import SHALLOWEST, STEEPEST, VIEWS, Pose, pose_showing
from game.ui.toolkit import ARROWS, Box, Point

BOX = Box(16, 16, 752, 688)
CUBES = [BOARDS["3x3x3"], BOARDS["4x4x4"]]

poses = st.builds(
    Pose, st.floats(-360, 360), st.floats(SHALLOWEST, STEEPEST), st.just(1), st.just(0)
)
boxes = st.builds(Box, st.just(8), st.just(60), st.integers(280, 2000), st.integers(240, 2000))


def corners(layout, cell):
    layer, row, column = layout.board.place_of(cell)
    steps = (0, 0), (0, 1), (1, 1), (1, 0)
    return [layout.point_at(layer, row + down, column + across) for down, across in steps]


def depth_inside(polygon, point):
    """Pixels from the nearest edge, negative outside: found without inverting anything."""
    edges = list(zip(polygon, polygon[1:] + polygon[:1], strict=True))
    sense = 1 if (polygon[1] - polygon[0]).cross(polygon[2] - polygon[1]) > 0 else -1
    return min(sense * (b - a).cross(point - a) / abs(b - a) for a, b in edges)


@pytest.mark.parametrize("board", BOARDS.values())
def test_every_pixel_picks_the_cell_that_it_lies_in(board):
    layout = Pose().layout(board, Box(0, 0, 160, 200), 0)
    expected = {}
    for cell in range(board.cell_count):
        polygon = corners(layout, cell)
        around = Box.around(polygon).inset(-2)
        for x, y in product(
            range(int(around.x), int(around.right)), range(int(around.y), int(around.bottom))
        ):
            point = Point(x + 0.5, y + 0.5)
            if depth_inside(polygon, point) > 0:
                expected[point] = cell
            else:
                expected.setdefault(point, None)
    assert {point: layout.cell_at(point) for point in expected} == expected


@given(st.sampled_from(CUBES), poses, boxes, st.randoms())
def test_at_any_angle_a_point_picks_a_cell_that_it_lies_in(board, pose, box, rng):
    layout = pose.layout(board, box, 1)
    polygons = [corners(layout, cell) for cell in range(board.cell_count)]
    for _ in range(5):
        place = rng.randrange(board.layers), rng.uniform(-1, 5), rng.uniform(-1, 5)
        point = layout.point_at(*place)
        depths = [depth_inside(polygon, point) for polygon in polygons]
        if min(map(abs, depths)) > 1e-6:
            under = [cell for cell, depth in enumerate(depths) if depth > 0]
            assert layout.cell_at(point) in (under or [None])


@given(st.sampled_from(CUBES), poses, boxes)
def test_at_any_angle_every_cell_keeps_a_tenth_of_itself_to_be_picked_by(board, pose, box):
    layout = pose.layout(board, box, 1)
    steps = list(product((0.1, 0.3, 0.5, 0.7, 0.9), repeat=2))
    for cell in range(board.cell_count):
        layer, row, column = board.place_of(cell)
        points = (layout.point_at(layer, row + down, column + on).rounded() for down, on in steps)
        assert len(list(islice((at for at in points if layout.cell_at(at) == cell), 3))) == 3


def test_a_board_with_no_room_has_nothing_to_pick():
    layout = Pose(turning=1).layout(CUBES[1], Box(0, 0, 0, 0), 0)
    assert layout.cell_at(layout.centre_of(0)) is None


@given(st.sampled_from(CUBES), st.integers(200, 3000), st.integers(200, 2000), st.booleans())
def test_stacked_and_flat_planes_fit_their_box_and_never_overlap(board, width, height, flat):
    box = Box(0, 0, width, height)
    layout = Pose(flat=flat).layout(board, box, 1)
    ends = list(product((0, board.side), repeat=2))
    planes = [[layout.point_at(layer, *end) for end in ends] for layer in range(board.layers)]
    assert all(point in box for plane in planes for point in plane)
    for a, b in combinations(map(Box.around, planes), 2):
        assert a.bottom < b.y or a.right < b.x


@given(st.sampled_from(CUBES), poses, boxes)
def test_at_any_angle_the_cube_fills_its_box_and_stays_in_it(board, pose, box):
    layout = pose.layout(board, box, 1)
    points = [point for layer in layout.layers for point in layout.corners_of(layer)]
    assert all(point in box for point in points)
    bounds = Box.around(points)
    assert max(bounds.width / box.width, bounds.height / box.height) > 0.65  # Face on, 1 / √2.


@given(st.sampled_from(CUBES), poses, st.floats(0, 1))
def test_no_plane_collapses_on_the_way_into_the_cube(board, pose, share):
    layout = pose._replace(turning=share).layout(board, BOX, 1)
    assert all(plane.across.cross(plane.down) > 800 for plane in layout.planes)


@given(st.sampled_from(list(BOARDS.values())), poses | st.sampled_from(list(VIEWS.values())), boxes)
def test_arrows_alone_reach_every_cell(board, pose, box):
    layout, reached, newest = pose.layout(board, box, 1), {0}, {0}
    while newest:
        newest = {
            layout.neighbour(cell, way) for cell in newest for way in ARROWS.values()
        } - reached
        reached |= newest
    assert len(reached) == board.cell_count


@given(poses, st.sampled_from(list(ARROWS.values())))
def test_arrows_move_the_way_they_point_however_the_cube_is_turned(pose, way):
    layout = pose.layout(CUBES[1], BOX, 1)
    step = layout.centre_of(layout.neighbour(21, way)) - layout.centre_of(21)
    assert step.dot(way) > 0


@pytest.mark.parametrize("board", CUBES)
def test_a_winning_line_is_shown_with_its_cells_well_apart(board):
    for line in board.lines:
        layout = pose_showing(board, line, Pose()).layout(board, BOX, 1)
        assert abs(layout.centre_of(line[0]) - layout.centre_of(line[1])) > 50


@pytest.mark.parametrize("board", CUBES)
@given(boxes)
def test_no_layers_name_lies_on_the_cube_or_outside_its_room(board, box):
    layout = VIEWS["turning"].layout(board, box, 1)
    for layer, caption in enumerate(layout.captions):
        assert max(corner.x for corner in layout.corners_of(layer)) < caption.x
        assert caption.x + (14 if layout.short_captions else 44) <= box.right + 1e-6
