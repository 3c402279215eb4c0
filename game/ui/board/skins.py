"""Skins, which turn a picture of a board into one list of shapes.

A board asks for glass or wood. Either is drawn flat in the views where no mark stands up.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import pairwise
from math import inf, pi, sin
from typing import Literal

from game.match import Picture
from game.rules import Board
from game.ui.board import artwork, overlays, projection
from game.ui.board.overlays import Trace, ViewState
from game.ui.board.projection import BEAD_SIZE, MARK_LIFT, MARK_SIZE, Layout, PegLayout
from game.ui.toolkit import (
    Art,
    Box,
    Canvas,
    Colour,
    Drawing,
    Figure,
    Image,
    Point,
    Polygon,
    Polyline,
    Shape,
    disc,
    mix,
    polyline,
)

_PLATES, _FLOOR, _LINES, _WIN, _LIT = 400, 200, 100, -100, -200
"""Depths. Marks stand at about 0, so that nothing but its own marks is in front of a win."""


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
        *(overlays.headings(canvas, layout) if layout.side_by_side else ()),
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
            depth = _LIT if mark.lit else layer
            if mark.lit:
                yield Image(layer + 0.6, artwork.cell_outline(flat, theme.gold), centre, mark.lit)
            yield Image(depth, artwork.shrunk(piece, mark.size), centre - lift, mark.opacity)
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
    """All the lines as one drawing, in front of the pieces that are not lit."""
    unit = min(max(canvas.scale * 0.9, abs(layout.across) / 90), canvas.scale * 1.6)
    elements, reached = "", []
    for trace in traces:
        stops = [layout.centre_of(cell) for cell in trace.line if layout.shows(cell)]
        reached += stops
        width = trace.width * unit
        if len(stops) == len(trace.line):
            path = _start_of(stops, trace.drawn)
            if trace.opacity == 1:
                elements += polyline(path, _rim_of(canvas, trace), width + 3 * unit)
            elements += polyline(path, trace.colour, width, trace.opacity)
        for cell in filter(layout.shows, trace.dots):
            elements += disc(layout.centre_of(cell), 1.5 * width, trace.colour, trace.opacity**0.5)
    if elements:
        yield Image(-1, _drawing(elements, Box.around(reached).inset(-8 * unit)))


def _start_of(stops: list[Point], share: float) -> list[Point]:
    """The first `share` of a path. With the layers side by side, a line bends at its cells."""
    passed, beyond = divmod(share * (len(stops) - 1), 1)
    last, *ahead = stops[int(passed) :]
    return stops[: int(passed) + 1] + [last.toward(stop, beyond) for stop in ahead[:1]]


# What glass and wood share.


def _rim_of(canvas: Canvas, trace: Trace) -> Colour:
    """What parts a bold line from all that it crosses."""
    theme = canvas.theme
    return theme.background if theme.is_dark else mix(trace.colour, artwork.WOOD_SHADOW, 0.35)


def _line_unit(canvas: Canvas, layout: Layout) -> float:
    """The width of a thin line, in pixels."""
    return max(1, min(layout.planes[0].cell_size / 80, 1.5 * canvas.scale))


def _rod(canvas: Canvas, layout: Layout, trace: Trace, depth: float) -> Iterator[Figure]:
    """A line through standing marks, at `depth` unless it is a win."""
    colour = mix(canvas.theme.slab, trace.colour, trace.opacity)
    unit = min(_line_unit(canvas, layout), 0.2 + layout.planes[0].cell_size / 80)
    # A win runs through the middles of its marks, but advice lies where the cells are picked.
    spots = layout.spots[trace.line[0]], layout.spots[trace.line[-1]]
    first, last = (spot.foot if trace.dots else spot.centre for spot in spots)
    ends, width = (first, first.toward(last, trace.drawn)), trace.width * unit
    if trace.opacity == 1:
        depth = _WIN
        yield Polyline(depth, ends, _rim_of(canvas, trace), width + 3 * unit)
    yield Polyline(depth, ends, colour, width)
    for cell in trace.dots:
        yield Image(depth, artwork.dot(colour, round(1.5 * width)), layout.centre_of(cell))


# Glass: a tower of frosted plates, with marks of lit tubes.

_RING_INSET, _PLATE_RADIUS = 0.07, 0.14
_FINE_SCREEN = 2.5
"""From this many pixels to a point, steps in a hairline are too small to be worth smoothing."""


def _glass(canvas: Canvas, layout: Layout, picture: Picture, state: ViewState) -> Iterator[Figure]:
    theme, unit = canvas.theme, _line_unit(canvas, layout)
    glass = artwork.glass_colours(theme)

    def square(cell: int, inset: float) -> list[Point]:
        layer, row, column = layout.board.place_of(cell)
        near, far = inset, 1 - inset
        steps = (near, near), (near, far), (far, far), (far, near), (near, near)
        return [layout.point_at(layer, row + down, column + on) for down, on in steps]

    yield from _plates(canvas, layout)
    for cell, tint in overlays.tints(picture, state).items():
        colour = mix(glass.top, theme.colour_of(tint.player), min(1, 1.4 * tint.strength))
        yield Polygon(_PLATES + layout.spots[cell].layer, square(cell, 0), colour)
    for cell, ring in overlays.rings(picture, state, theme).items():
        colour = mix(glass.top, ring.colour, ring.opacity**0.5)
        yield Polyline(_FLOOR, square(cell, _RING_INSET), colour, 2 * unit)
    yield from _tubes(canvas, layout, overlays.marks(picture, state))
    for trace in overlays.traces(picture, state, theme):
        yield from _rod(canvas, layout, trace, _LINES)


def _tubes(canvas: Canvas, layout: Layout, marks: dict[int, overlays.Mark]) -> Iterator[Figure]:
    theme, room = canvas.theme, layout.planes[0].cell_size
    upright = 0.5 + 0.5 * layout.solidity  # On the way from another view, marks rise from lying.

    @cache  # Most marks are alike.
    def look_of(mark: overlays.Mark) -> tuple[Art, float]:
        """Its art, and how far that is above its spot."""
        size = room * MARK_SIZE * mark.size * (1 + 0.05 * mark.lit + 0.3 * sin(pi * mark.lit))
        art = artwork.tube(mark.player, theme.colour_of(mark.player), size, upright, mark.opacity)
        return art, room * (mark.height / 2 - (1 - mark.size) * MARK_LIFT)

    spots = layout.spots
    for cell, mark in marks.items():
        (_, depth, _, centre, _), (art, lift) = spots[cell], look_of(mark)
        centre = Point(centre.x, centre.y - lift) if lift else centre
        if mark.lit:
            depth += _LIT
            yield Image(depth, artwork.medal(theme, room * 0.7 * mark.lit), centre)
        yield Image(depth, art, centre)


def _plates(canvas: Canvas, layout: Layout) -> Iterator[Figure]:
    """Each layer with its edge and its grid, and the posts that hold up the one above."""
    theme, half = canvas.theme, layout.board.side / 2
    glass = artwork.glass_colours(theme)
    unit, smooth = _line_unit(canvas, layout), canvas.scale < _FINE_SCREEN and canvas.detail == 1
    rim = list(artwork.rounded_square(-half, half, _PLATE_RADIUS, 2))
    steps = [index - half for index in range(1, layout.board.side)]
    grid = [((step, -half), (step, half)) for step in steps]
    grid += [((-half, step), (half, step)) for step in steps]
    drop, hair = Point(0, layout.thickness), 1 if canvas.scale < _FINE_SCREEN else 2
    for layer, plane in enumerate(layout.planes):
        at, depth = plane.project, _PLATES + layer
        outline = [at(*place) for place in rim]
        front = artwork.lower_half(outline)
        below = [point + drop for point in front]
        yield Polygon(depth + 0.5, front + below[::-1], glass.side)
        if smooth:
            yield Polyline(depth + 0.5, [front[0], *below, front[-1]], glass.side)
        yield Polygon(depth + 0.5, outline, glass.top)
        for ends in grid:
            yield Polyline(depth - 0.2, [at(*end) for end in ends], theme.grid, hair, smooth)
        yield Polyline(depth - 0.2, [*outline, outline[0]], glass.edge, hair, smooth)
        if layer:  # They grow as the cube forms. The nearest is left out, as it would cross cells.
            up = (layout.planes[layer - 1].middle - plane.middle) * layout.solidity**3
            for foot in sorted(outline[1::3], key=lambda corner: corner.y)[:3]:
                yield Polyline(depth + 0.6, (foot, foot + up), glass.side, round(3 * unit), False)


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
    for cell, (player, opacity, height, lit, size) in overlays.marks(picture, state).items():
        layer, distance, _, centre, room = layout.spots[cell]
        centre = centre.toward(layout.ends_of(cell)[1], height) if height else centre
        size *= room * BEAD_SIZE * (1 + 0.08 * lit + 0.3 * sin(pi * lit))
        if lit:
            distance += _LIT
            yield Image(_WIN, artwork.haze(theme.gold, room, 1, 0.9 * lit), centre)
        # What is faint needs more body on wood than on glass.
        bead = artwork.bead(player, theme.colour_of(player), size, opacity**0.7)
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
        yield from _rod(canvas, layout, trace, _LINES)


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
