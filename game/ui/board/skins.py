"""Skins, which turn a picture of a board into one list of shapes.

A board asks for glass or wood. With its layers apart, either is drawn as plates of glass.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, product
from math import cos, pi, sin
from typing import Literal

from game.match import Picture
from game.rules import Board
from game.ui.board import artwork, overlays, projection
from game.ui.board.artwork import Material
from game.ui.board.overlays import Trace, ViewState
from game.ui.board.projection import BEAD_SIZE, MARK_LIFT, Layout, PegLayout, Plane
from game.ui.toolkit import (
    Art,
    Box,
    Canvas,
    Colour,
    Figure,
    Image,
    Pair,
    Point,
    Polygon,
    Polyline,
    Shape,
    mix,
)

_PLATES, _FLOOR, _LINES, _WIN, _LIT = 400, 200, 100, -100, -200
"""Depths. Marks stand at about 0, so that nothing but its own marks is in front of a win."""


@dataclass(frozen=True)
class Skin:
    """How a kind of board looks, sounds and is played on."""

    standing: Callable[[Canvas, Layout, Picture, ViewState], Iterator[Figure]]
    """Its figures, in the views where it is a solid."""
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
    draw = skin_of(layout.board).standing if layout.solidity else _glass
    return draw(canvas, layout, picture, state)


# What glass and wood share.

_FINE_SCREEN = 2.5
"""From this many pixels to a point, steps in a hairline are too small to be worth smoothing."""


def _is_smooth(canvas: Canvas) -> bool:
    return canvas.scale < _FINE_SCREEN and canvas.detail == 1


def _line_unit(canvas: Canvas, layout: Layout) -> float:
    """The width of a thin line, in pixels."""
    return max(1, min(layout.cell_size / 80, 1.5 * canvas.scale))


@cache
def _rounded_square(half: float, radius: float, steps: int) -> list[Point]:
    """A closed outline about the origin, clockwise, with `steps` segments to each corner."""
    outline = []
    for quarter, corner in enumerate((Point(1, 1), Point(-1, 1), Point(-1, -1), Point(1, -1))):
        angles = ((quarter + step / steps) * pi / 2 for step in range(steps + 1))
        outline += [corner * (half - radius) + Point(cos(at), sin(at)) * radius for at in angles]
    return [*outline, outline[0]]


def _slab(
    canvas: Canvas, layout: Layout, layer: int, material: Material, radius: float, reach: float
) -> Iterator[Figure]:
    """A layer's plate, with grooves at whole cells from `reach` either side of its middle.

    It is plain polygons and lines, since it is large, and is redrawn for every frame of a turn.
    """
    path, depth, half = layout.planes[layer].path, _PLATES + layer, layout.board.side / 2
    smooth, drop = _is_smooth(canvas), layout.thickness
    is_large = layout.cell_size > (80 if isinstance(layout, PegLayout) else 180)
    width = 2 if is_large or canvas.scale >= _FINE_SCREEN else 1
    outline = path(_rounded_square(half, radius, 2 if radius * layout.cell_size < 9 else 6))
    # The sides are one polygon, from the leftmost point of the top, round the front, to the right.
    (left, left_y), (right, right_y) = min(outline), max(outline)
    slope = (right_y - left_y) / max(1, right - left)
    front = [(x, y + drop) for x, y in sorted(outline) if y >= left_y + (x - left) * slope - 0.01]
    sides = [(left, left_y), *front, (right, right_y)]
    yield Polygon(depth + 0.5, sides, material.side)
    if smooth:
        yield Polyline(depth + 0.5, sides, material.side)
    yield Polygon(depth + 0.5, outline, material.top)
    for line in (index - reach for index in range(round(2 * reach) + 1)):
        if abs(line) < half:
            for ends in ((line, -reach), (line, reach)), ((-reach, line), (reach, line)):
                yield Polyline(depth - 0.2, path(ends), material.groove, width, smooth)
    yield Polyline(depth - 0.2, outline, material.edge, width, smooth)


def _rod(canvas: Canvas, layout: Layout, trace: Trace) -> Iterator[Figure]:
    """A line through cells. With the layers side by side it bends at each, so old ones tangle."""
    theme, spots = canvas.theme, [layout.spots[cell] for cell in trace.line]
    colour, depth = mix(theme.slab, trace.colour, trace.opacity), _LINES
    unit = min(_line_unit(canvas, layout), 0.2 + layout.cell_size / 80)
    bends = layout.side_by_side and spots[0].layer != spots[-1].layer
    if all(map(layout.shows, trace.line)) and not (bends and trace.settled):
        # A win runs through the middles of its marks, but advice lies where the cells are picked.
        stops = [spot.foot if trace.dots else spot.centre for spot in spots]
        path = _start_of(stops if bends else [stops[0], stops[-1]], trace.drawn)
        if trace.opacity == 1:  # A rim parts a bold line from all that it crosses.
            depth = _WIN
            rim = theme.background if theme.is_dark else mix(colour, artwork.WOOD_SHADOW, 0.35)
            yield Polyline(depth, path, rim, (trace.width + 3) * unit)
        yield Polyline(depth, path, colour, trace.width * unit)
        if depth == _WIN:
            end = artwork.dot(colour, round(trace.width * unit * 0.7))
            yield from (Image(depth, end, at) for at in (path[0], path[-1]))
    for cell in filter(layout.shows, trace.dots):
        dot = artwork.dot(colour, max(2, round(1.5 * trace.width * unit)))
        yield Image(depth, dot, layout.centre_of(cell))


def _start_of(stops: list[Point], share: float) -> list[Point]:
    """The first `share` of a path."""
    passed, beyond = divmod(share * (len(stops) - 1), 1)
    last, *ahead = stops[int(passed) :]
    return stops[: int(passed) + 1] + [last.toward(stop, beyond) for stop in ahead[:1]]


# Glass: frosted plates, with marks of lit tubes.

_PLATE_RADIUS, _TILE_RADIUS, _TILE_INSET = 0.12, 0.08, 0.05


def _glass(canvas: Canvas, layout: Layout, picture: Picture, state: ViewState) -> Iterator[Figure]:
    theme, unit, board = canvas.theme, _line_unit(canvas, layout), layout.board
    glass, smooth = artwork.glass_colours(theme), _is_smooth(canvas)
    square = _rounded_square(0.5 - _TILE_INSET, _TILE_RADIUS, 2 if layout.solidity else 4)

    def tile(cell: int) -> list[Pair]:
        return Plane(layout.centre_of(cell), layout.across, layout.down, 0).path(square)

    for layer in layout.layers:
        yield from _slab(canvas, layout, layer, glass, _PLATE_RADIUS, board.side / 2)
    if layout.solidity:
        yield from _posts(layout, glass.post, round(3 * unit))
    elif skin_of(board).picks == "pegs":  # A peg's tip shows in each cell where a bead would land.
        tip = artwork.dot(artwork.wood_colours(theme).post, max(2, round(layout.cell_size * 0.08)))
        for cell in picture.position.legal_moves():
            yield Image(_FLOOR, tip, layout.centre_of(cell))
    for cell, tint in overlays.tints(picture, state).items():
        if layout.shows(cell):
            strength = min(1, tint.strength * (1 + 0.4 * layout.solidity))
            colour = mix(glass.top, theme.colour_of(tint.player), strength)
            depth, outline = _PLATES + layout.spots[cell].layer, tile(cell)
            yield Polygon(depth, outline, colour)
            yield Polyline(depth, outline, colour, smooth=smooth)
    marks = overlays.marks(picture, state)
    # A lit mark has a medal in the cube. Where it fills its cell, that would hide the line.
    lit = () if layout.solidity else (cell for cell, mark in marks.items() if mark.lit)
    golden = {cell: mix(glass.top, theme.gold, marks[cell].lit) for cell in lit}
    for cell, colour in (golden | overlays.rings(picture, state, theme)).items():
        if layout.shows(cell):
            yield Polyline(_FLOOR, tile(cell), colour, 2 * unit, canvas.detail == 1)
    yield from _tubes(canvas, layout, marks)
    for trace in overlays.traces(picture, state, theme):
        yield from _rod(canvas, layout, trace)


def _tubes(canvas: Canvas, layout: Layout, marks: dict[int, overlays.Mark]) -> Iterator[Figure]:
    theme, full_size, spots = canvas.theme, layout.mark_size, layout.spots

    @cache  # Most marks are alike.
    def look_of(mark: overlays.Mark) -> tuple[Art, float]:
        """Its art, and how far that is above its spot."""
        size = full_size * mark.size * (1 + 0.05 * mark.lit + 0.3 * sin(pi * mark.lit))
        art = artwork.tube(mark.player, theme.colour_of(mark.player), size, mark.opacity)
        sunk = (1 - mark.size) * MARK_LIFT * layout.solidity * layout.cell_size
        return art, mark.height * layout.thickness * 5 - sunk

    for cell in filter(layout.shows, marks):
        (_, depth, _, centre), mark = spots[cell], marks[cell]
        art, lift = look_of(mark)
        centre = Point(centre.x, centre.y - lift) if lift else centre
        if mark.lit:
            depth += _LIT
        if mark.lit and layout.solidity:
            yield Image(depth, artwork.medal(theme, full_size * 1.5 * mark.lit), centre)
        yield Image(depth, art, centre)


def _posts(layout: Layout, colour: Colour, width: int) -> Iterator[Figure]:
    """They grow as the cube forms. The nearest is left out, as it would cross cells."""
    reach = layout.board.side / 2 - 0.3 * _PLATE_RADIUS
    for layer, (above, plane) in enumerate(pairwise(layout.planes), 1):
        up = (above.middle - plane.middle) * layout.solidity**3
        corners = (plane.project(*end) for end in product((-reach, reach), repeat=2))
        for foot in sorted(corners, key=lambda corner: corner.y)[:3]:
            yield Polyline(_PLATES + layer + 0.6, (foot, foot + up), colour, width, smooth=False)


# Wood: a toy of pegs on a base, with beads.

_STEP = 1e-4
"""A difference in distance that orders the things on one peg."""
_BASE_RADIUS = 0.3
_GRAIN = 0.13, 0.31, 0.8, 1.02, 1.17, 1.74, 1.93, 2.24, 2.79, 2.95, 3.2, 3.72, 3.86
"""Where its lines run, in quarters of the base."""


def _wood(canvas: Canvas, layout: Layout, picture: Picture, state: ViewState) -> Iterator[Figure]:
    assert isinstance(layout, PegLayout)
    theme, unit, room = canvas.theme, _line_unit(canvas, layout), layout.cell_size
    yield from _base(canvas, layout)
    yield from _pegs(canvas, layout, picture, state)
    for cell, (player, opacity, height, lit, size) in overlays.marks(picture, state).items():
        layer, distance, _, centre = layout.spots[cell]
        centre = centre.toward(layout.ends_of(cell)[1], height) if height else centre
        size *= room * BEAD_SIZE * (1 + 0.08 * lit + 0.3 * sin(pi * lit))
        if lit:
            distance += _LIT
            yield Image(_WIN, artwork.haze(theme.gold, room, 1, 0.9 * lit), centre)
        # What is faint needs more body on wood than on glass.
        bead = artwork.bead(player, theme.colour_of(player), size, opacity**0.7)
        yield Image(layout.depth(layer, distance), bead, centre)
    for cell, tint in picture.tints.items():
        layer, distance, _, centre = layout.spots[cell]
        dot = artwork.dot(theme.colour_of(tint.player), round(room * BEAD_SIZE * 0.64))
        wash = artwork.faded(dot, 1.5 * tint.strength)
        yield Image(layout.depth(layer, distance + _STEP), wash, centre)
    for cell, colour in overlays.rings(picture, state, theme).items():
        if cell != state.cursor or cell in picture.rings:
            layer, distance, _, centre = layout.spots[cell]
            hoop = artwork.hoop(colour, room * BEAD_SIZE * 1.32, 1, 2.2 * unit)
            yield Image(layout.depth(layer, distance - _STEP), hoop, centre)
    for trace in overlays.traces(picture, state, theme):
        yield from _rod(canvas, layout, trace)


def _base(canvas: Canvas, layout: Layout) -> Iterator[Figure]:
    wood, side, layer = artwork.wood_colours(canvas.theme), layout.board.side, layout.layers[-1]
    at, half = layout.planes[layer].project, side / 2
    yield from _slab(canvas, layout, layer, wood, _BASE_RADIUS, half - 0.5)
    grain, reach = mix(wood.top, wood.side, 0.3), half - _BASE_RADIUS + 0.1
    for index, place in enumerate(_GRAIN):
        row = place * side / 4 - half
        wave = [at(reach * n / 4, row + 0.035 * sin(n * 0.8 + index * 2)) for n in range(-4, 5)]
        yield Polyline(_PLATES + layer, wave, grain)


def _pegs(
    canvas: Canvas, layout: PegLayout, picture: Picture, state: ViewState
) -> Iterator[Figure]:
    """Each peg, and what lies on the base at its foot, under everything that stands."""
    theme, board, room = canvas.theme, layout.board, layout.cell_size
    opacity, plain = overlays.dimming(picture, state), artwork.wood_colours(theme).post
    for cells in map(board.peg_of, range(board.side**2)):
        (foot, tip), chosen = layout.ends_of(cells[0]), state.cursor in cells
        layer, distance, *_ = layout.spots[cells[-1]]
        if chosen:
            width = 2.5 * _line_unit(canvas, layout)
            yield Image(_FLOOR, artwork.hoop(theme.accent, room * 0.66, 1.6, width), foot)
        breadth = 0.8 if picture.position.mark_at(cells[-1]) else 0.3
        shadow = artwork.haze(artwork.WOOD_SHADOW, room * breadth, 1.7, 0.55 * opacity)
        yield Image(_FLOOR, shadow, foot + Point(room * 0.03, 0))
        peg = artwork.peg(
            theme.accent if chosen else plain, foot.y - tip.y, 1 if chosen else opacity
        )
        yield Image(layout.depth(layer, distance + 2 * _STEP), peg, foot)


_SKINS = {
    "glass": Skin(_glass, projection.stacked, projection.cube),
    "wood": Skin(_wood, projection.toy_from_front, projection.toy, "pegs", 0.42, "bead"),
}
