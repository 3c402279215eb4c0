"""Projections: where each cell is on the screen, and which cell is at a point. All in pixels.

Every view is a plane for each layer, so a step between two views is a blend of their planes.
No view has perspective, which would crowd the far cells together.
"""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from math import cos, floor, radians, sin
from typing import ClassVar, NamedTuple

from game.rules import Board
from game.ui.toolkit import ORIGIN, Box, Pair, Point

HOME_YAW, HOME_PITCH = 25.0, 22.0
"""In degrees. At this yaw, either side of square on, each row shows between those in front."""
MARK_SIZE, MARK_LIFT = 0.46, 0.1
"""Of a mark that stands in the cube, in cells: its height, and that of its centre."""
_FLAT_MARK_SIZE = 0.6
_COORDINATE_ROOM = 20
_LEAST_GAP = 10
_CAPTION_WIDTH, _SHORT_CAPTION_WIDTH = 56, 14
_LEAST_RISE, _MOST_RISE = 0.28, 0.46
"""How deep a cell of the cube is on the screen, as a share of its width."""
_PLATE_THICKNESS, _HEADROOM, _AIR = 0.09, 0.25, 0.46
"""In cells. The air between two plates holds the marks of one and the edge of the other."""


@dataclass(frozen=True)
class Plane:
    """A layer on the screen. A place on it is so many columns and rows from its middle."""

    middle: Point
    across: Point
    """The step from one column to the next."""
    down: Point
    """The step from one row to the next."""
    cell_size: float

    def project(self, column: float, row: float) -> Point:
        (x, y), (across_x, across_y), (down_x, down_y) = self.middle, self.across, self.down
        return Point(x + across_x * column + down_x * row, y + across_y * column + down_y * row)

    def path(self, places: Iterable[Pair]) -> list[Pair]:
        """Many places at once, as plain pairs, which are several times as quick to make."""
        (x, y), (across_x, across_y), (down_x, down_y) = self.middle, self.across, self.down
        return [
            (x + across_x * column + down_x * row, y + across_y * column + down_y * row)
            for column, row in places
        ]

    def unproject(self, point: Point) -> Point | None:
        """The column and row at a point, unless the plane is too small to have any."""
        offset, across, down = point - self.middle, self.across, self.down
        area = across.cross(down)
        return Point(offset.cross(down), across.cross(offset)) * (1 / area) if area > 1 else None

    def zoomed(self, zoom: float, old_centre: Point, new_centre: Point) -> "Plane":
        middle, size = new_centre + (self.middle - old_centre) * zoom, self.cell_size * zoom
        return Plane(middle, self.across * zoom, self.down * zoom, size)

    def toward(self, other: "Plane", share: float) -> "Plane":
        return Plane(
            self.middle.toward(other.middle, share),
            self.across.toward(other.across, share),
            self.down.toward(other.down, share),
            self.cell_size + (other.cell_size - self.cell_size) * share,
        )


class CellSpot(NamedTuple):
    """Where a mark stands, or would."""

    layer: int
    distance: float
    """How far up the screen it is from its layer's middle, in cells."""
    foot: Point
    centre: Point


@dataclass(frozen=True)
class Layout:
    """A board as one view places it."""

    board: Board
    planes: tuple[Plane, ...]
    captions: tuple[Point, ...]
    """The left end of each layer's name."""
    thickness: float
    """Of a plate, down the screen."""
    solidity: float = 0
    """How far from planes apart, with each mark inside its cell (0), to a cube (1)."""
    only_layer: int | None = None
    short_captions: bool = False
    """Whether there is room only for a layer's number."""
    side_by_side: bool = False
    _LIFTS: ClassVar[Pair] = 0, MARK_LIFT
    """How far a mark's foot and its centre are above its plane, in cells."""

    @property
    def layers(self) -> list[int]:
        """The layers that are shown."""
        return list(range(self.board.layers)) if self.only_layer is None else [self.only_layer]

    def shows(self, cell: int) -> bool:
        return self.only_layer is None or self.only_layer == self.spots[cell].layer

    @property
    def across(self) -> Point:
        return self.planes[0].across

    @property
    def down(self) -> Point:
        return self.planes[0].down

    @property
    def cell_size(self) -> float:
        return self.planes[0].cell_size

    @property
    def mark_size(self) -> float:
        depth = self.across.cross(self.down) / (self.cell_size or 1)
        inside = min(self.cell_size * _FLAT_MARK_SIZE, depth)
        return inside + (self.cell_size * MARK_SIZE - inside) * self.solidity

    def point_at(self, layer: int, row: float, column: float) -> Point:
        half = self.board.side / 2
        return self.planes[layer].project(column - half, row - half)

    @cached_property
    def spots(self) -> list[CellSpot]:
        """Each cell's spot. It is worked out once, since each frame and pick asks for most."""
        steps = [index + (1 - self.board.side) / 2 for index in range(self.board.side)]
        places, size = [(column, row) for row in steps for column in steps], self.cell_size
        foot, centre = (size * lift * self.solidity for lift in self._LIFTS)
        return [
            CellSpot(
                layer, (plane.middle.y - y) / (size or 1), Point(x, y - foot), Point(x, y - centre)
            )
            for layer, plane in enumerate(self.planes)
            for x, y in plane.path(places)
        ]

    def centre_of(self, cell: int) -> Point:
        return self.spots[cell].foot

    def corners_of(self, layer: int) -> list[Point]:
        """A layer's corners, clockwise on the screen."""
        side = self.board.side
        return [self.point_at(layer, *end) for end in ((0, 0), (0, side), (side, side), (side, 0))]

    def cell_at(self, point: Point, standing: Iterable[int] = ()) -> int | None:
        """The cell of the nearest mark at a point, of those `standing`, or else the cell there."""
        reach = {cell: abs(self.spots[cell].centre - point) for cell in standing if self.solidity}
        if reach and min(reach.values()) < self.mark_size / 2:
            return min(reach, key=reach.__getitem__)
        side = self.board.side
        for layer in self.layers:
            if place := self.planes[layer].unproject(point):
                row, column = floor(place.y + side / 2), floor(place.x + side / 2)
                if 0 <= row < side and 0 <= column < side:
                    return self.board.cell_at(layer, row, column)
        return None

    def layer_near(self, point: Point) -> int:
        return min(self.layers, key=lambda layer: abs(self.planes[layer].middle - point))

    def neighbour(self, cell: int, direction: Point) -> int:
        """The next cell in a direction on the screen, stepping off one layer on to another."""
        side = self.board.side
        layer, row, column = self.board.place_of(cell)
        columns_lie_flatter = abs(self.across.x * self.down.y) >= abs(self.down.x * self.across.y)
        if bool(direction.x) == columns_lie_flatter:
            column += 1 if self.across.dot(direction) > 0 else -1
        else:
            row += 1 if self.down.dot(direction) > 0 else -1
        if not (0 <= row < side and 0 <= column < side):
            offsets = [plane.middle - self.planes[layer].middle for plane in self.planes]
            ahead = [offset for offset in offsets if offset.dot(direction) > 0.8 * abs(offset)]
            if not ahead:
                return cell
            layer = offsets.index(min(ahead, key=abs))
        return self.board.cell_at(layer, row % side, column % side)

    def toward(self, other: "Layout", share: float) -> "Layout":
        if share in (0, 1):
            return other if share else self
        return type(self if self.solidity > other.solidity else other)(
            self.board,
            tuple(a.toward(b, share) for a, b in zip(self.planes, other.planes, strict=True)),
            tuple(a.toward(b, share) for a, b in zip(self.captions, other.captions, strict=True)),
            self.thickness + (other.thickness - self.thickness) * share,
            self.solidity + (other.solidity - self.solidity) * share,
            other.only_layer,
            self.short_captions or other.short_captions,
        )


@lru_cache(2)
def stacked(board: Board, box: Box, label_scale: float) -> Layout:
    """Planes one above another, clear of each other. `label_scale` is 0 to leave out labels."""
    side, skew, gap = board.side, 0.8, 0.8  # The last two are in row heights.
    left, right = _COORDINATE_ROOM * label_scale, _CAPTION_WIDTH * label_scale / 2
    room = Box(box.x + left, box.y, box.width - left - right, box.height - left)
    rows_high = board.layers * (side + gap) - gap + 0.6
    # Cells may be from 1.7 to 2.5 times as wide as they are deep, to fill the room they have.
    depth = min(room.height / rows_high, room.width / (side * (1.7 + skew)))
    width = min(2.5 * depth, room.width / side - skew * depth)
    across, down = Point(width, 0), Point(-skew * depth, depth)
    centre, spacing = room.centre - Point(0, 0.1 * depth), (side + gap) * depth
    steps = (layer - (board.layers - 1) / 2 for layer in range(board.layers))
    middles = [centre + Point(0, step * spacing) for step in steps]
    caption = Point(side * width / 2 + 14 * label_scale, depth / 2)
    return _layout(board, across, down, middles, caption, depth * 0.2)


@lru_cache(2)
def cube(board: Board, box: Box, label_scale: float, yaw: float, pitch: float) -> Layout:
    """Plates that are clear of each other, turned by `yaw` degrees and as large as fits."""
    margin = min(box.width, box.height) * 0.02
    room = box.inset(max(margin, (_SHORT_CAPTION_WIDTH + 1) * label_scale), margin)
    side, gaps, trim = board.side, board.layers - 1, _HEADROOM + _PLATE_THICKNESS
    # All in cells. An upright line crosses a plate in `chord`, which is less than its `span`.
    chord, span = side / cos(radians(HOME_YAW)), _span(side, HOME_YAW)
    spare = span * room.height / max(1, room.width) - gaps * _AIR - trim
    rise = min(_MOST_RISE, max(_LEAST_RISE, spare / (gaps * chord + span))) * pitch / HOME_PITCH
    spacing, span = chord * rise + _AIR, max(span, _span(side, yaw))
    size = min(room.width / span, room.height / (gaps * spacing + span * rise + trim))
    plane = _turned(yaw, rise).zoomed(size, Point(0, _PLATE_THICKNESS - trim / 2), room.centre)
    planes = tuple(_raised(plane, (gaps / 2 - layer) * spacing * size) for layer in range(gaps + 1))
    ends = list(product((-side / 2, side / 2), repeat=2))
    tips = [max(plane.project(*end) for end in ends) for plane in planes]
    short = tips[0].x + _CAPTION_WIDTH * label_scale > box.right
    gap, width = (4, _SHORT_CAPTION_WIDTH) if short else (12, _CAPTION_WIDTH - 6)
    left = min(tips[0].x + gap * label_scale, box.right - width * label_scale)
    captions = tuple(Point(left, tip.y) for tip in tips)
    thickness = size * _PLATE_THICKNESS
    return Layout(board, planes, captions, thickness, solidity=1, short_captions=short)


def _span(side: int, yaw: float) -> float:
    return side * (abs(cos(radians(yaw))) + abs(sin(radians(yaw))))


def _turned(yaw: float, rise: float) -> Plane:
    """A plane of unit cells about the origin, which are `rise` deep on the screen."""
    x, y = cos(radians(yaw)), sin(radians(yaw))
    return Plane(ORIGIN, Point(x, y * rise), Point(-y, x * rise), 1)


def _raised(plane: Plane, height: float) -> Plane:
    return Plane(plane.middle - Point(0, height), plane.across, plane.down, plane.cell_size)


@lru_cache(2)
def one_layer(board: Board, box: Box, layer: int, yaw: float = 0) -> Layout:
    """A layer alone, filling a square, with the same edge in front as a cube has at `yaw`."""
    cell, angle = box.width / board.side, radians(90 * round(yaw / 90))
    across = Point(cos(angle), sin(angle)).rounded() * cell
    middles = [box.centre] * board.layers
    square = _layout(board, across, Point(-across.y, across.x), middles, ORIGIN, cell * 0.05)
    return replace(square, only_layer=layer)


@lru_cache(2)
def flat(board: Board, box: Box, label_scale: float, numbered: bool) -> Layout:
    """The layers side by side, in as many columns as makes their cells largest.

    Unless their rows are `numbered`, they close up where the room is narrow.
    """
    margin = _COORDINATE_ROOM * label_scale + min(box.width, box.height) * 0.015
    gap = 1.5 * margin if numbered or not board.is_cube else _LEAST_GAP * label_scale

    def plane_size(columns: int) -> float:
        rows = -(-board.layers // columns)
        return min(box.width / columns - gap, box.height / rows - 2 * margin)

    columns = max(range(1, board.layers + 1), key=plane_size)
    rows = -(-board.layers // columns)
    cell = max(1, floor(plane_size(columns) * (1 if board.is_cube else 0.94) / board.side))
    size = cell * board.side
    width = min(box.width, columns * (size + 1.5 * margin))
    places = Box.at(box.centre, width, rows * (size + 2 * margin))
    middles = [place.centre for place in places.grid(columns, rows)[: board.layers]]
    caption = Point(-size / 2, -size / 2 - 11 * label_scale)
    layout = _layout(board, Point(cell, 0), Point(0, cell), middles, caption, cell**0.5 * 0.6)
    return replace(layout, side_by_side=board.is_cube)


def _layout(
    board: Board,
    across: Point,
    down: Point,
    middles: list[Point],
    caption: Point,
    thickness: float,
) -> Layout:
    # Whole pixels, so that a flat grid is sharp.
    half = (across + down) * (board.side / 2)
    planes = [Plane((at - half).rounded() + half, across, down, abs(across)) for at in middles]
    return Layout(board, tuple(planes), tuple(middle + caption for middle in middles), thickness)


BEAD_SIZE, PEG_HEIGHT, BASE_THICKNESS = 0.41, 1.68, 0.24
"""In cells, as they measure on the screen."""
_BEAD_STEP, _LOWEST_BEAD = 0.375, 0.15
_LESS_YAW, _EXTRA_PITCH = 11, 15
"""Against the glass cube's camera at rest. From there, no two pegs are in a line with the eye."""
_MOST_SPREAD = 2.2
_REACH = 0.5


class PegLayout(Layout):
    """A toy with pegs. The last plane is the top of its base. A cell is at its bead's centre."""

    _LIFTS = _LOWEST_BEAD, _LOWEST_BEAD

    def depth(self, layer: int, distance: float) -> float:
        """From the back forward, and up each peg."""
        return round(distance, 6) + layer * 1e-8

    def ends_of(self, cell: int) -> tuple[Point, Point]:
        """The foot and the tip of a cell's peg."""
        centre, size = self.centre_of(self.board.peg_of(cell)[-1]), self.cell_size
        foot = centre + Point(0, size * _LOWEST_BEAD * self.solidity)
        return foot, foot - Point(0, size * PEG_HEIGHT * self.solidity)

    def cell_at(self, point: Point, standing: Iterable[int] = ()) -> int | None:
        """The foremost bead at a point, or else the lowest cell of the nearest peg in reach."""
        spots, board = self.spots, self.board
        hit = [
            (spots[cell].distance, cell)
            for cell in standing
            if abs(spots[cell].centre - point) < self.cell_size * BEAD_SIZE / 2
        ]
        if hit:
            return min(hit)[1]

        def distance(cell: int) -> float:
            foot, tip = self.ends_of(cell)
            nearest = Point(foot.x, min(foot.y, max(tip.y, point.y)))
            # Of two pegs in a line with the eye, the one in front wins.
            return abs(nearest - point) / self.cell_size + spots[cell].distance / 100

        cell = min(range(board.cell_count - board.side**2, board.cell_count), key=distance)
        return cell if distance(cell) < _REACH else None


@lru_cache(2)
def toy_from_front(board: Board, box: Box, label_scale: float) -> Layout:
    """The toy from the front, with its rows staggered so that no peg hides another."""
    stagger = 0.46 / _spread(box).x
    return _fitted(board, box, Plane(Point(0, 0), Point(1, 0), Point(-stagger, 0.93), 1))


@lru_cache(2)
def toy(board: Board, box: Box, label_scale: float, yaw: float, pitch: float) -> Layout:
    """The toy turned by `yaw` degrees, as large as fits."""
    yaw -= _LESS_YAW * sin(radians(4 * yaw))
    return _fitted(board, box, _turned(yaw, sin(radians(pitch + _EXTRA_PITCH))))


def _spread(box: Box) -> Point:
    """In a low room the base is broader and seen from lower, so that the beads stay large."""
    spread = min(_MOST_SPREAD, max(1, box.width / max(1, box.height) / 1.15))
    return Point(spread**0.6, spread**-0.7)


def _fitted(board: Board, box: Box, base: Plane) -> Layout:
    by = _spread(box)
    across, down = (Point(to.x * by.x, to.y * by.y) for to in (base.across, base.down))
    base = replace(base, across=across, down=down)
    half, size = board.side / 2, base.cell_size
    corners = [base.project(*end) for end in product((-half, half), repeat=2)]
    tips = [
        base.project(*end) - Point(0, (PEG_HEIGHT + 0.1) * size)
        for end in product((0.5 - half, half - 0.5), repeat=2)
    ]
    below = [corner + Point(0, (BASE_THICKNESS + 0.1) * size) for corner in corners]
    bounds, room = Box.around(below + tips), box.inset(min(box.width, box.height) * 0.015)
    zoom = max(1e-3, min(room.width / bounds.width, room.height / bounds.height))
    base = base.zoomed(zoom, bounds.centre, room.centre)
    heights = [layer * _BEAD_STEP * base.cell_size for layer in reversed(range(board.layers))]
    planes = tuple(_raised(base, height) for height in heights)
    last = max(product((0.5 - half, half - 0.5), repeat=2), key=lambda end: base.project(*end).x)
    aside = Point(0.31, -_LOWEST_BEAD) * base.cell_size
    captions = tuple(plane.project(*last) + aside for plane in planes)
    return PegLayout(board, planes, captions, BASE_THICKNESS * base.cell_size, solidity=1)
