"""Skins, which turn a picture of a board into one list of shapes.

A board asks for glass or wood. Either is drawn flat in the views where no mark stands up.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise, product
from math import ceil, inf, pi, sin
from typing import Literal

from game.match import Picture, Tint
from game.rules import Board
from game.ui.board import artwork, overlays, projection
from game.ui.board.overlays import Trace, ViewState
from game.ui.board.projection import BEAD_SIZE, MARK_SIZE, Layout, PegLayout
from game.ui.toolkit import (
    Box,
    Canvas,
    Colour,
    Drawing,
    Figure,
    Image,
    Pane,
    Point,
    Polygon,
    Polyline,
    Shape,
    disc,
    mix,
    polyline,
)


@dataclass(frozen=True)
class Skin:
    """How a kind of board looks, sounds and is played on."""

    standing: Callable[[Canvas, Layout, Picture, ViewState], Iterator[Figure]]
    """Its figures, in the views where marks stand up."""
    stacked: Callable[[Board, Box, float], Layout]
    turned: Callable[[Board, Box, float, float, float], Layout]
    picks: Literal["cells", "pegs"] = "cells"
    """What a player points at, and so which keys and gestures Help lists."""
    landing_seconds: float = 0.15
    knock: str = ""
    """The sound of a mark landing, if it makes one."""


def skin_of(board: Board) -> Skin:
    return _SKINS[board.skin]


def board_shapes(canvas: Canvas, layout: Layout, picture: Picture, state: ViewState) -> list[Shape]:
    """Everything that shows a board in one frame. The canvas only gives colours and measures."""
    return [
        *figures(canvas, layout, picture, state),
        *(overlays.coordinates(canvas, layout) if state.labelled else ()),
        *overlays.cell_labels(canvas, layout, picture),
        *overlays.cell_tags(canvas, layout, picture, state.cursor),
        *overlays.pointers(canvas, layout, picture, state),
    ]


def figures(canvas: Canvas, layout: Layout, picture: Picture, state: ViewState) -> Iterator[Figure]:
    """The shapes of a board, but for its writing."""
    draw = skin_of(layout.board).standing if layout.solidity else _flat
    return draw(canvas, layout, picture, state)


# Flat: slabs, with pieces lying on them.

_drawing = lru_cache(3)(Drawing)


def _flat(canvas: Canvas, layout: Layout, picture: Picture, state: ViewState) -> Iterator[Figure]:
    theme, board, centre_of = canvas.theme, layout.board, layout.centre_of
    line_width = max(1, min(abs(layout.across) / 70, 2 * canvas.scale))
    flat = artwork.FlatCell(layout.across, layout.down, layout.thickness, line_width)
    slab = artwork.slab(flat, board.side, state.ground or theme.background, theme)
    yield from (Image(inf, slab, layout.point_at(layer, 0, 0)) for layer in layout.layers)
    traces = list(overlays.traces(picture, state, theme))
    yield from _threads(canvas, layout, [trace for trace in traces if trace.settled])
    if skin_of(board).picks == "pegs":  # A peg's tip shows in each cell where a bead would land.
        radius = max(2, round(abs(layout.across) * 0.08))
        tip = artwork.dot(artwork.wood_colours(theme).peg, radius)
        yield from (Image(inf, tip, centre_of(cell)) for cell in picture.position.legal_moves())
    tints, rings = overlays.tints(picture, state), overlays.rings(picture, state, theme)
    marks = overlays.marks(picture, state)
    for cell in filter(layout.shows, sorted({*tints, *rings, *marks})):
        layer, centre = layout.spots[cell].layer, centre_of(cell)
        if tint := tints.get(cell):
            fill = artwork.cell_fill(flat, theme.colour_of(tint.player))
            yield Image(layer + 0.5, fill, centre, tint.strength)
        if ring := rings.get(cell):
            yield Image(layer + 0.5, artwork.cell_outline(flat, ring.colour), centre, ring.opacity)
        if mark := marks.get(cell):
            hop = 4 * mark.lit * (1 - mark.lit)
            lift = Point(0, (4 * mark.height + 2 * hop) * flat.thickness)
            piece = artwork.piece(flat, mark.player, theme.colour_of(mark.player))
            yield Image(layer, piece, centre - lift, mark.opacity)
    yield from _flat_lines(canvas, layout, [trace for trace in traces if not trace.settled])


def _threads(canvas: Canvas, layout: Layout, traces: list[Trace]) -> Iterator[Figure]:
    """The settled lines that are straight. With the layers side by side, others would tangle."""
    for trace in traces:
        first, second, *_, last = map(layout.centre_of, trace.line)
        bend = abs((second - first).cross(last - first)) / max(1, abs(last - first))
        if bend < 2 and all(map(layout.shows, trace.line)):
            colour = mix(canvas.theme.slab, trace.colour, trace.opacity)
            yield Polyline(inf, (first, last), colour, trace.width * canvas.scale)


def _flat_lines(canvas: Canvas, layout: Layout, traces: list[Trace]) -> Iterator[Figure]:
    """All the lines as one drawing, in front of the pieces."""
    unit = min(max(canvas.scale * 0.9, abs(layout.across) / 90), canvas.scale * 1.6)
    elements, reached = "", []
    for trace in traces:
        stops = [layout.centre_of(cell) for cell in trace.line if layout.shows(cell)]
        reached += stops
        width = trace.width * unit
        if len(stops) == len(trace.line):
            path = _start_of(stops, trace.drawn)
            if trace.opacity == 1:
                elements += polyline(path, canvas.theme.background, width + 4 * unit, 0.7)
            elements += polyline(path, trace.colour, width, trace.opacity)
        for cell in filter(layout.shows, trace.dots):
            elements += disc(layout.centre_of(cell), 1.5 * width, trace.colour, trace.opacity**0.5)
    if elements:
        yield Image(-1, _drawing(elements, Box.around(reached).inset(-6 * unit)))


def _start_of(stops: list[Point], share: float) -> list[Point]:
    """The first `share` of a path. With the layers side by side, a line bends at its cells."""
    passed, beyond = divmod(share * (len(stops) - 1), 1)
    last, *ahead = stops[int(passed) :]
    return stops[: int(passed) + 1] + [last.toward(stop, beyond) for stop in ahead[:1]]


# What glass and wood share.

_PIECES_PER_STEP = 3
"""A line is cut this often between cells, so that each piece can take its own place in depth."""
_BEHIND_A_MARK = 0.008


def _line_unit(canvas: Canvas, layout: Layout) -> float:
    """The width of a thin line, in pixels."""
    return max(1, min(layout.planes[0].cell_size / 80, 1.5 * canvas.scale))


def _line_in_depth(canvas: Canvas, layout: Layout, trace: Trace) -> Iterator[Figure]:
    colour = mix(canvas.theme.slab, trace.colour, trace.opacity)
    width = trace.width * _line_unit(canvas, layout)
    # A win runs through the middles of its marks, but advice lies where the cells are picked.
    spots = [layout.spots[cell] for cell in trace.line]
    points = [spot.foot if trace.dots else spot.centre for spot in spots]
    pieces, length = _PIECES_PER_STEP if trace.width > 2 else 1, trace.drawn * (len(spots) - 1)
    for index in range(ceil(length * pieces)):
        step, piece = divmod(index, pieces)
        first, second = spots[step : step + 2]
        start, end = piece / pieces, min(1, (piece + 1) / pieces, length - step)
        ends = [points[step].toward(points[step + 1], share) for share in (start, end)]
        distance = first.distance + (second.distance - first.distance) * (start + end) / 2
        depth = layout.depth(max(first.layer, second.layer), distance + _BEHIND_A_MARK)
        if pieces == 1:
            yield Polyline(depth, ends, colour, width)
        else:
            yield Image(depth, artwork.thick_line(colour, width, *ends))
    for layer, distance, foot, *_ in (layout.spots[cell] for cell in trace.dots):
        yield Image(layout.depth(layer, distance), artwork.dot(colour, round(1.5 * width)), foot)


# Glass: a cube of panes, with marks of lit tubes.

_RING_INSET, _DOT_RADIUS = 0.07, 0.05
_FAINTEST_WITH_A_SHADOW = 0.35
_FLOOR = 100
"""A distance beyond any other, for what lies on a pane."""
_FINE_SCREEN = 2.5
"""From this many pixels to a point, steps in a hairline are too small to be worth smoothing."""


def _glass(canvas: Canvas, layout: Layout, picture: Picture, state: ViewState) -> Iterator[Figure]:
    theme, unit, tints = canvas.theme, _line_unit(canvas, layout), overlays.tints(picture, state)
    for layer in layout.layers:
        yield from _pane(canvas, layout, layer, tints)
    yield from _uprights(canvas, layout)
    near, far = _RING_INSET, 1 - _RING_INSET
    steps = (near, near), (near, far), (far, far), (far, near), (near, near)
    for cell, ring in overlays.rings(picture, state, theme).items():
        layer, row, column = layout.board.place_of(cell)
        corners = [layout.point_at(layer, row + down, column + on) for down, on in steps]
        colour = mix(theme.slab, ring.colour, ring.opacity**0.5)
        yield Image(layout.depth(layer, _FLOOR), artwork.thick_line(colour, 2 * unit, *corners))
    yield from _tubes(canvas, layout, overlays.marks(picture, state))
    for trace in overlays.traces(picture, state, theme):
        yield from _line_in_depth(canvas, layout, trace)
    for cell in overlays.dotted_cells(picture) if layout.solidity == 1 else ():
        # A dot is in front of everything, with a rim that parts it from any mark behind.
        foot, radius = layout.centre_of(cell), max(2, round(layout.spots[cell].size * _DOT_RADIUS))
        yield Image(0, artwork.dot(theme.background, radius + round(2 * unit)), foot)
        yield Image(0, artwork.dot(theme.text, radius), foot)


def _tubes(canvas: Canvas, layout: Layout, marks: dict[int, overlays.Mark]) -> Iterator[Figure]:
    glass = artwork.glass_colours(canvas.theme)
    upright = 0.5 + 0.5 * layout.solidity  # On the way from another view, marks rise from lying.
    for cell, (player, opacity, height, lit) in marks.items():
        layer, distance, foot, centre, room = layout.spots[cell]
        colour, size = canvas.theme.colour_of(player), room * MARK_SIZE
        depth = layout.depth(layer, distance)
        centre = centre - Point(0, height * room / 2) if height else centre
        if opacity > _FAINTEST_WITH_A_SHADOW:
            darkness = glass.shadow_opacity * opacity * layout.solidity
            shadow = artwork.haze(glass.shadow, room * 0.75, 3.4, darkness)
            under = Point(foot.x + room * 0.03, foot.y + room * 0.04)
            yield Image(layout.depth(layer, _FLOOR), shadow, under)
        if lit:
            size *= 1 + 0.15 * lit + 0.3 * sin(pi * lit)
            yield Image(depth, artwork.haze(colour, room * 1.4, 1, 0.55 * lit), centre)
        yield Image(depth, artwork.tube(player, colour, size, upright, opacity), centre)


def _pane(canvas: Canvas, layout: Layout, layer: int, tints: dict[int, Tint]) -> Iterator[Figure]:
    """One layer: a pane of glass with its grid and its edges."""
    theme, board, depth = canvas.theme, layout.board, layout.depth(layer, _FLOOR + 1)
    glass, corners = artwork.glass_colours(theme), layout.corners_of(layer)
    project, steps = (
        layout.planes[layer].project,
        [n - board.side / 2 for n in range(board.side + 1)],
    )
    smooth = canvas.scale < _FINE_SCREEN

    def hairline(start: Point, end: Point, colour: Colour) -> Polyline:
        return Polyline(depth, (start, end), colour, 1 if smooth else 2, smooth)

    mesh = [[project(column, row) for column in steps] for row in steps]
    bounds, tiles = Box.around(corners).inset(-1), []
    for row, column in product(range(board.side), repeat=2):
        tile = mesh[row][column : column + 2] + mesh[row + 1][column : column + 2][::-1]
        x, y = (tile[0].x + tile[2].x) / 2 - bounds.x, (tile[0].y + tile[2].y) / 2 - bounds.y
        light = 1 - 0.6 * x / bounds.width - 0.4 * y / bounds.height
        ink = glass.sheens[round(light * (len(glass.sheens) - 1))]
        if tint := tints.get(board.cell_at(layer, row, column)):
            ink = mix(ink, f"{theme.colour_of(tint.player)}ff", min(1, 1.4 * tint.strength))
        tiles.append((tile, ink))
    yield Pane(depth, corners, tiles)
    for index in range(1, board.side):
        yield hairline(mesh[index][0], mesh[index][-1], theme.grid)
        yield hairline(mesh[0][index], mesh[-1][index], theme.grid)
    drop = Point(0, layout.thickness)
    for start, end in pairwise([*corners, corners[0]]):
        if end.x < start.x:  # A near edge shows the thickness of the glass, and catches the light.
            face = [at.rounded() for at in (start, end, end + drop, start + drop)]
            yield Polygon(depth, face, glass.side)
            yield hairline(face[2], face[3], glass.side)
            yield Polyline(depth, (start, end), glass.edge, 2)
        else:
            yield hairline(start, end, glass.far_edge)


def _uprights(canvas: Canvas, layout: Layout) -> Iterator[Figure]:
    glass, unit = artwork.glass_colours(canvas.theme), _line_unit(canvas, layout)
    for layer, end in product(layout.layers[1:], product((0, layout.board.side), repeat=2)):
        foot, distance = layout.point_at(layer, *end), layout.distance_at(layer, *end)
        # They grow out of the layers as the cube forms.
        top = foot.toward(layout.point_at(layer - 1, *end), layout.solidity**3)
        colour = glass.edge if distance < 1.06 else glass.side
        width = 2 if unit < 1.5 or distance > 1.06 else 3
        yield Polyline(layout.depth(layer, distance), (foot, top), colour, width)


# Wood: a toy of pegs on a base, with beads.

_STEP = 1e-4
"""A difference in distance that orders the things on one peg."""
_BASE_RADIUS = 0.3
_GRAIN = 0.13, 0.31, 0.8, 1.02, 1.17, 1.74, 1.93, 2.24, 2.79, 2.95, 3.2, 3.72, 3.86
"""Where its lines run, in quarters of the base."""


def _wood(canvas: Canvas, layout: Layout, picture: Picture, state: ViewState) -> Iterator[Figure]:
    assert isinstance(layout, PegLayout)
    theme, unit = canvas.theme, _line_unit(canvas, layout)
    yield from _base(canvas, layout)
    yield from _pegs(canvas, layout, picture, state)
    for cell, (player, opacity, height, lit) in overlays.marks(picture, state).items():
        layer, distance, _, centre, room = layout.spots[cell]
        colour, size = theme.colour_of(player), room * BEAD_SIZE
        centre = centre.toward(layout.ends_of(cell)[1], height) if height else centre
        if lit:
            size *= 1 + 0.08 * lit + 0.3 * sin(pi * lit)
            glow = artwork.haze(colour, room, 1, 0.7 * lit)
            yield Image(layout.depth(layer, distance + _STEP), glow, centre)
        # What is faint needs more body on wood than on glass.
        bead = artwork.bead(player, colour, size, opacity**0.7)
        yield Image(layout.depth(layer, distance), bead, centre)
    for cell, tint in picture.tints.items():
        layer, distance, _, centre, room = layout.spots[cell]
        dot = artwork.dot(theme.colour_of(tint.player), round(room * BEAD_SIZE * 0.64))
        wash = artwork.faded(dot, 1.5 * tint.strength)
        yield Image(layout.depth(layer, distance + _STEP), wash, centre)
    for cell, ring in overlays.rings(picture, state, theme).items():
        if cell != state.cursor or cell in picture.rings:
            layer, distance, _, centre, room = layout.spots[cell]
            hoop = artwork.hoop(ring.colour, room * BEAD_SIZE * 1.32, 1, 2.2 * unit)
            hoop = artwork.faded(hoop, ring.opacity**0.5)
            yield Image(layout.depth(layer, distance - _STEP), hoop, centre)
    for trace in overlays.traces(picture, state, theme):
        yield from _line_in_depth(canvas, layout, trace)


def _base(canvas: Canvas, layout: Layout) -> Iterator[Figure]:
    """Plain polygons and lines, since it is large, and is redrawn for every frame of a turn."""
    wood, side, plane = artwork.wood_colours(canvas.theme), layout.board.side, layout.planes[-1]
    at, half, drop = plane.project, side / 2, Point(0, layout.thickness)
    outline = [at(*place) for place in artwork.rounded_square(-half, half, _BASE_RADIUS, 5)]
    outline.append(outline[0])
    for start, end in pairwise(outline):
        if end.x < start.x:  # A near edge shows the side, darker as it turns from the light.
            turned = max(0, end.y - start.y) / abs(end - start)
            shade = mix(wood.side, artwork.WOOD_SHADOW, 0.3 * turned)
            yield Polygon(inf, (start, end, end + drop, start + drop), shade)
            yield Polyline(inf, (end + drop, start + drop), shade, 3)
    yield Polygon(inf, outline, wood.top)
    grain, reach = mix(wood.top, wood.side, 0.3), half - _BASE_RADIUS + 0.1
    for index, place in enumerate(_GRAIN):
        row = place * side / 4 - half
        wave = [at(reach * n / 4, row + 0.035 * sin(n * 0.8 + index * 2)) for n in range(-4, 5)]
        yield Polyline(inf, wave, grain)
    last, is_large = half - 0.5, plane.cell_size > 80
    for line in (index - last for index in range(side)):
        yield Polyline(inf, (at(-last, line), at(last, line)), wood.groove, 1 + is_large)
        yield Polyline(inf, (at(line, -last), at(line, last)), wood.groove, 1 + is_large)
    yield Polyline(inf, outline, wood.edge, 2 + is_large)


def _pegs(
    canvas: Canvas, layout: PegLayout, picture: Picture, state: ViewState
) -> Iterator[Figure]:
    """Each peg, and what lies on the base at its foot, under everything that stands."""
    theme, board = canvas.theme, layout.board
    opacity, plain = overlays.dimming(picture, state), artwork.wood_colours(theme).peg
    for cells in map(board.peg_of, range(board.side**2)):
        (foot, tip), chosen = layout.ends_of(cells[0]), state.cursor in cells
        layer, distance, *_, room = layout.spots[cells[-1]]
        if chosen:
            width = 2.5 * _line_unit(canvas, layout)
            yield Image(inf, artwork.hoop(theme.accent, room * 0.66, 1.6, width), foot)
        breadth = 0.8 if picture.position.mark_at(cells[-1]) else 0.3
        shadow = artwork.haze(artwork.WOOD_SHADOW, room * breadth, 1.7, 0.55 * opacity)
        yield Image(inf, shadow, foot + Point(room * 0.03, 0))
        peg = artwork.peg(
            theme.accent if chosen else plain, foot.y - tip.y, 1 if chosen else opacity
        )
        yield Image(layout.depth(layer, distance + 2 * _STEP), peg, foot)


_SKINS = {
    "glass": Skin(_glass, projection.stacked, projection.cube),
    "wood": Skin(_wood, projection.toy_from_front, projection.toy, "pegs", 0.42, "bead"),
}
