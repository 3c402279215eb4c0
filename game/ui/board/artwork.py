"""The art that the skins draw with: marks, pegs, shadows and slabs, and the colours of each.

What stands up is drawn once, large, and resized. The caches here are what bound the
renderer's images.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil, cos, pi, sin
from typing import NamedTuple

from game.rules import Player
from game.ui.toolkit import (
    ORIGIN,
    Art,
    Box,
    Colour,
    Drawing,
    Faded,
    Figure,
    Group,
    Image,
    Point,
    Polygon,
    Polyline,
    Resized,
    Silhouette,
    Theme,
    disc,
    mix,
    sprite_shapes,
    transformed,
)

_BLACK, _WHITE = "#000000", "#ffffff"

_resized = lru_cache(320)(Resized)
_faded = lru_cache(128)(Faded)


def faded(art: Art, opacity: float) -> Art:
    """The art at the nearest of twenty opacities, which are few enough to be kept."""
    twentieths = round(opacity * 20)
    return art if twentieths >= 20 else _faded(art, 255 * twentieths // 20)


def _stepped(size: float, fineness: int) -> int:
    """A size near this one, from few enough that their images can be kept."""
    step = 1 << (int(size) // (2 * fineness)).bit_length()
    return round(size / step) * step or 1


def _original_size(size: int) -> int:
    return max(128, 1 << (size - 1).bit_length())


def _vivid(colour: Colour) -> Colour:
    """A mark's colour where the light falls. Its shaded edge is what stands out from the board."""
    channels = bytes.fromhex(colour[1:])
    return "#" + bytes(255 * each // max(channels) for each in channels).hex()


def _shaded(colour: Colour) -> Colour:
    """A pale colour loses more, since a deep orange would turn brown."""
    return mix(colour, "#501030", 0.14 + min(bytes.fromhex(colour[1:])) / 320)


def rounded_square(start: float, end: float, radius: float, steps: int) -> Iterator[Point]:
    """The outline of a square, clockwise, with `steps` segments to each corner."""
    near, far = start + radius, end - radius
    for quarter, (x, y) in enumerate(((far, far), (near, far), (near, near), (far, near))):
        for step in range(steps + 1):
            angle = (quarter + step / steps) * pi / 2
            yield Point(x + radius * cos(angle), y + radius * sin(angle))


@lru_cache(16)
def dot(colour: Colour, radius: int) -> Art:
    return Drawing(disc(ORIGIN, radius, colour), Box.at(ORIGIN, 2 * radius, 2 * radius))


@lru_cache(16)
def _shrunk(art: Group, share: float) -> Art:
    return Resized(art, ceil(art.bounds.width * share), ceil(art.bounds.height * share))


def shrunk(art: Group, share: float) -> Art:
    """A piece at the nearest twentieth of its size."""
    return art if share == 1 else _shrunk(art, round(share * 20) / 20)


def haze(colour: Colour, width: float, flatness: float, opacity: float) -> Art:
    """An ellipse that fades to nothing at its edge, about its centre."""
    width = _stepped(width, 8)
    return faded(_resized(_soft_disc(colour), width, max(1, round(width / flatness))), opacity)


@lru_cache(8)
def _soft_disc(colour: Colour) -> Art:
    stops = "".join(
        f'<stop offset="{out}" stop-color="{colour}" stop-opacity="{(1 - out**2) ** 2:.4f}"/>'
        for out in (step / 16 for step in range(17))
    )
    elements = (
        '<defs><radialGradient id="haze" gradientUnits="userSpaceOnUse" cx="23.5" cy="23.5" '
        f'r="23.5">{stops}</radialGradient></defs><rect width="48" height="48" fill="url(#haze)"/>'
    )
    return Drawing(elements, Box(0, 0, 48, 48))


def hoop(colour: Colour, width: float, flatness: float, thickness: float) -> Art:
    """The outline of an ellipse, about its centre."""
    return _hoop(colour, _stepped(width, 16), flatness, round(thickness, 1))


@lru_cache(32)
def _hoop(colour: Colour, width: int, flatness: float, thickness: float) -> Art:
    ellipse = (
        f'<ellipse rx="{width / 2}" ry="{width / 2 / flatness:.2f}" fill="none" '
        f'stroke="{colour}" stroke-width="{thickness}"/>'
    )
    return Drawing(ellipse, Box.at(ORIGIN, width, width / flatness).inset(-thickness))


# Flat. Each cache has room for a board and for the layer that is lifted out beside it.

_PIECE_SIZE, _SLAB_RADIUS, _SHADOW_BANDS = 0.62, 0.08, 6
_STROKE_OFFSETS = -0.5, 0.5, -1, 1, -1.5, 1.5, -2, 2


class FlatCell(NamedTuple):
    """The cell of a layer in parallel projection: the steps between columns and rows, in pixels."""

    across: Point
    down: Point
    thickness: float
    line_width: float

    def bounds(self, start: float, end: float) -> Box:
        """The box round a square on the layer, which is given in cells from the origin."""
        ends = start, end
        return Box.around([self.across * x + self.down * y for x in ends for y in ends])

    def tile(self, paint: str) -> str:
        square = f'<rect x="-45.5" y="-45.5" width="91" height="91" rx="7" {paint}/>'
        return transformed(square, self.across * 0.01, self.down * 0.01, ORIGIN)


@lru_cache(4)
def piece(cell: FlatCell, player: Player, colour: Colour) -> Group:
    """A solid mark standing on the centre of a cell: its sprite, drawn once for each pixel high."""
    bounds = cell.bounds(-_PIECE_SIZE / 2, _PIECE_SIZE / 2).inset(-2).whole()
    sides = cell.across * _PIECE_SIZE, cell.down * _PIECE_SIZE
    face = Drawing(sprite_shapes(player.lower(), _vivid(colour), *sides), bounds)
    height, shade = max(1, round(cell.thickness)), max(1, round(cell.thickness / 3))
    shadow, wall = Silhouette(face, _BLACK), Silhouette(face, _shaded(colour))
    copies: list[tuple[Art, int, float]] = [
        *((shadow, height + drop, 0.16 / shade) for drop in range(1, shade + 1)),
        *((wall, drop, 1) for drop in range(height, 0, -1)),
        (Silhouette(face, mix(_vivid(colour), _WHITE, 0.4)), 0, 1),
        (face, max(1, height // 6), 1),
    ]
    images = [Image(0, art, Point(0, drop) - bounds.corner, alpha) for art, drop, alpha in copies]
    # Half its height is taken back, or it would seem to stand behind the middle of its cell.
    top = bounds.y - height * 0.6
    return Group(images, Box(bounds.x, top, bounds.width, bounds.height + height + shade))


@lru_cache(8)
def cell_fill(cell: FlatCell, colour: Colour) -> Art:
    """A coloured fill for one cell, about its centre."""
    return Drawing(cell.tile(f'fill="{colour}"'), cell.bounds(-0.5, 0.5))


@lru_cache(8)
def cell_outline(cell: FlatCell, colour: Colour) -> Art:
    """An outline just inside a cell, about its centre."""
    across, down, width = cell.across, cell.down, max(2 * cell.line_width, abs(cell.across) / 60)
    # The loader scales a stroke by the mean of both axes.
    mean = (abs(Point(across.x, down.x)) + abs(Point(across.y, down.y))) / 200
    paint = f'fill="none" stroke="{colour}" stroke-width="{width / max(mean, 0.001):.3f}"'
    return Drawing(cell.tile(paint), cell.bounds(-0.5, 0.5).inset(-width))


@lru_cache(2)
def slab(cell: FlatCell, side: int, ground: Colour, theme: Theme) -> Art:
    """A layer with its grid, its edge and its shadow, from the corner of its first cell.

    It is remade for every frame of a change of view, and is too large for that to go by way of SVG.
    """
    edge, step = max(2, round(cell.thickness)), max(1, round(cell.thickness / 3))
    bounds = cell.bounds(0, side).inset(-cell.line_width - 2)
    origin = (bounds.corner * -1).rounded()
    square = rounded_square(0, side, _SLAB_RADIUS, 3)
    outline = [origin + cell.across * x + cell.down * y for x, y in square]
    front, rim = lower_half(outline), mix(theme.grid, theme.background, 0.55)
    figures: list[Figure] = []
    for band in range(_SHADOW_BANDS, 0, -1):
        shade = mix(ground, theme.shadow, (1 - band / (_SHADOW_BANDS + 1)) ** 2)
        foot = edge + band * step
        figures.append(Polygon(0, _swept(front, foot - step - 1, foot), shade))
    figures += Polygon(0, _swept(front, 0, edge), rim), Polyline(0, _shifted(front, 0, edge), rim)
    figures.append(Polygon(0, outline, theme.slab))
    grid = [
        [origin + apart * index, origin + apart * index + along * side]
        for index in range(1, side)
        for along, apart in ((cell.across, cell.down), (cell.down, cell.across))
    ]
    # A grid line is several hairlines, so that its width can grow by half a pixel at a time.
    offsets = _STROKE_OFFSETS[: round(2 * cell.line_width) - 2]
    shifts = [(0.0, 0.0), *(shift for offset in offsets for shift in ((offset, 0), (0, offset)))]
    for path in [*outline, outline[0]], *grid:
        figures += (Polyline(0, _shifted(path, *shift), theme.grid) for shift in shifts)
    height = int(bounds.height) + edge + _SHADOW_BANDS * step
    return Group(figures, Box(-origin.x, -origin.y, bounds.width, height), ground)


def lower_half(outline: Sequence[Point]) -> list[Point]:
    """The points on the lower half of an outline, from left to right."""
    left, right = min(outline), max(outline)
    slope = (right.y - left.y) / max(1, right.x - left.x)
    return sorted(at for at in outline if at.y >= left.y + (at.x - left.x) * slope - 0.01)


def _swept(path: Sequence[Point], top: float, bottom: float) -> list[Point]:
    return _shifted(path, 0, top) + _shifted(path, 0, bottom)[::-1]


def _shifted(path: Sequence[Point], right: float, down: float) -> list[Point]:
    return [Point(x + right, y + down) for x, y in path]


# Glass

_BLUE, _TUBE_SHADES = "#8f9dff", 14
_TUBE_ROOM = 1.14
"""The size of a mark with its shadow, against that of the mark."""
_TUBES = {
    Player.X: ('<path d="M-33-33L33 33M33-33L-33 33"/>', 30, "M-39-36L-24-21M27-38L14-25"),
    Player.O: ('<circle r="35"/>', 28, "M-36-17A36 36 0 0 1-12-38"),
}
"""The centre line, the width and the glint of each mark, in a square of 100 about the origin."""


class GlassColours(NamedTuple):
    top: Colour
    edge: Colour
    side: Colour


def glass_colours(theme: Theme) -> GlassColours:
    if theme.is_dark:
        edge, side = mix(theme.grid, _WHITE, 0.5), mix(theme.background, _BLUE, 0.55)
        return GlassColours(theme.slab, edge, side)
    return GlassColours(theme.slab, theme.grid, mix(theme.background, _BLUE, 0.7))


def tube(player: Player, colour: Colour, size: float, upright: float, opacity: float) -> Art:
    """A mark of lit tubes on its shadow, about its centre. `upright` is its height by its width."""
    width = _stepped(size * _TUBE_ROOM, 24)
    height = max(1, width * round(upright * 12) // 12)
    return faded(_resized(_tube(player, colour, _original_size(width)), width, height), opacity)


@lru_cache(12)
def _tube(player: Player, colour: Colour, size: int) -> Art:
    """A tube looks round when drawn again and again: narrower, brighter and nearer the light."""
    centre_line, width, glint = _TUBES[player]
    strokes = ""
    for share in (step / _TUBE_SHADES for step in range(_TUBE_SHADES)):
        shade = mix(_shaded(colour), _vivid(colour), sin(min(1, share / 0.5) * pi / 2))
        shade = mix(shade, _WHITE, 0.4 * max(0, share / 0.5 - 1) ** 2)
        narrowed = width * (1 - share) * (1 + 0.25 * share * cos(share))
        shift = (width - narrowed) * -0.2
        strokes += (
            f'<g transform="translate({shift * 0.6:.2f} {shift:.2f})" stroke="{shade}" '
            f'stroke-width="{narrowed:.2f}">{centre_line}</g>'
        )
    elements = (
        f'<g transform="scale({size / 100 / _TUBE_ROOM})" fill="none" stroke-linecap="round">'
        f'<ellipse cx="3" cy="43" rx="50" ry="13" fill="#1a1060" opacity="0.2"/>{strokes}'
        f'<path d="{glint}" stroke="{_WHITE}" stroke-width="4" opacity="0.75"/></g>'
    )
    return Drawing(elements, Box.at(ORIGIN, size, size))


def medal(theme: Theme, size: float) -> Art:
    """The disc with a gold rim on which a mark of a lit line is shown, about its centre."""
    width = _stepped(size, 12)
    return _resized(_medal(theme.gold, theme.slab), width, width)


@lru_cache(3)
def _medal(gold: Colour, face: Colour) -> Art:
    rings = (64, mix(gold, WOOD_SHADOW, 0.35)), (62, gold), (52, face)
    elements = "".join(disc(ORIGIN, radius, colour) for radius, colour in rings)
    return Drawing(elements, Box.at(ORIGIN, 128, 128))


# Wood

WOOD_SHADOW = "#140a05"
_PEG_WIDTH = 0.044
"""As a share of its height."""
_BEADS = {
    Player.X: (
        '<rect x="-46" y="-46" width="92" height="92" rx="17" {}/>',
        '<path d="M-20-18L20 22M20-18L-20 22" {}/>',
    ),
    Player.O: ('<circle r="48.5" {}/>', '<circle cy="2" r="22" {}/>'),
}
"""A block and a ball, each with its sign, in a square of 100 about the origin."""


class WoodColours(NamedTuple):
    top: Colour
    side: Colour
    edge: Colour
    groove: Colour
    peg: Colour


def wood_colours(theme: Theme) -> WoodColours:
    """Wood is dark under light beads, and pale under dark ones."""
    if theme.grid == theme.text:
        return WoodColours("#1f150d", "#0d0905", theme.grid, "#a89888", theme.grid)
    if theme.is_dark:
        return WoodColours("#553a28", "#3a271b", "#94704f", "#7a5a3e", "#d9bd94")
    return WoodColours("#ecd3a6", "#c9a570", "#a8824e", "#bf9b63", "#86623a")


def peg(colour: Colour, height: float, opacity: float = 1) -> Art:
    """An upright dowel, about its foot."""
    return faded(_peg(colour, _stepped(height, 32)), opacity)


@lru_cache(96)
def _peg(colour: Colour, height: int) -> Art:
    width = max(min(2, height / 16), height * _PEG_WIDTH)
    shades = (mix(colour, WOOD_SHADOW, 0.35), 1, 0), (colour, 0.66, -0.13)
    elements = "".join(
        f'<path d="M{shift * width:.2f} 0V{width / 2 - height:.2f}" stroke="{shade}" '
        f'stroke-width="{share * width:.2f}" stroke-linecap="round"/>'
        for shade, share, shift in (*shades, (mix(colour, _WHITE, 0.35), 0.2, -0.2))
    )
    return Drawing(elements, Box(-width, -height - 1, 2 * width, height + width + 1))


def bead(player: Player, colour: Colour, size: float, opacity: float) -> Art:
    """A player's wooden bead, about its centre."""
    width = _stepped(size, 32)
    return faded(_resized(_bead(player, colour, _original_size(width)), width, width), opacity)


@lru_cache(12)
def _bead(player: Player, colour: Colour, size: int) -> Art:
    body, sign = _BEADS[player]
    channels = bytes.fromhex(colour[1:])
    is_pale = max(channels) + min(channels) > 255
    ink = mix(colour, WOOD_SHADOW, 0.72) if is_pale else mix(colour, _WHITE, 0.9)
    rim, vivid = mix(colour, WOOD_SHADOW, 0.4), _vivid(colour)
    stops = (0, mix(vivid, _WHITE, 0.45)), (0.42, vivid), (1, _shaded(colour))
    light = "".join(f'<stop offset="{offset}" stop-color="{shade}"/>' for offset, shade in stops)
    elements = (
        '<defs><radialGradient id="light" gradientUnits="userSpaceOnUse" cx="-18" cy="-26" r="88">'
        f'{light}</radialGradient></defs><g transform="scale({size / 100})">'
        + body.format(f'fill="url(#light)" stroke="{rim}" stroke-width="2.5"')
        + sign.format(f'fill="none" stroke="{ink}" stroke-width="12" stroke-linecap="round"')
        + "</g>"
    )
    return Drawing(elements, Box.at(ORIGIN, size, size))
