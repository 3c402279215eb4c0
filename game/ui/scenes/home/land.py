"""The picture behind a path: a sky, hills and a winding road, in each game's own colour."""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from game.ui.toolkit import (
    THEMES,
    Box,
    Canvas,
    Colour,
    Drawing,
    Group,
    Image,
    Point,
    Theme,
    mix,
    rounded_rect,
    upright_sprite,
)

_BY_DAY = "#8fdc8a", "#86d3f0", "#c0b0ff", "#ffb5a6", "#f5cf78"
_BY_NIGHT = "#12806a", "#1a68b0", "#5a3fc4", "#962f74", "#96572a"
_CORNER = 20
_SKY = (0.03, 0.1), (0.22, 0.05), (0.41, 0.08), (0.68, 0.05), (0.96, 0.09)
_TREES = (0.03, 0.45, "pine"), (0.06, 0.48, "tree"), (0.04, 0.9, "tree"), (0.96, 0.89, "pine")
"""Places are shares of the width and the height."""


class Road(NamedTuple):
    places: tuple[Point, ...]
    """Of its stops, from the land's corner."""
    width: float
    swing: float
    """How far it may be pulled outward where it turns."""


def draw_land(canvas: Canvas, box: Box, land: int, road: Road, walked: int) -> None:
    """The road is gold as far as the stop numbered `walked`."""
    rect = canvas.pixels(box)
    art = _picture(Box(0, 0, *rect.size), canvas.scale, canvas.theme, land % len(_BY_DAY), road)
    gold = _gold(road._replace(places=road.places[: walked + 1]), canvas.scale, canvas.theme.gold)
    canvas.draw(Image(0, each, Point(*rect.topleft)) for each in (art, gold))


@lru_cache(1)
def _gold(road: Road, scale: float, colour: Colour) -> Drawing:
    """It is kept apart, so that the land is not drawn again when the crowns become known."""
    bounds = Box.around(road.places).inset(-road.swing - road.width, -road.width)
    return _scaled(_stroke(road, colour, road.width), scale, bounds.scaled(scale))


def _scaled(elements: str, scale: float, pixels: Box) -> Drawing:
    return Drawing(f'<g transform="scale({scale})">{elements}</g>', pixels)


@lru_cache(1)
def _picture(pixels: Box, scale: float, theme: Theme, land: int, road: Road) -> Group:
    colour, width = (_BY_NIGHT if theme.is_dark else _BY_DAY)[land], road.width
    plain = theme == THEMES["contrast"]
    elements = [
        "" if plain else _scenery(pixels.scaled(1 / scale), theme, colour),
        _stroke(road, theme.border if plain else mix(colour, theme.text, 0.08), width + 6),
        _stroke(road, theme.panel, width),
        _stroke(road, theme.grid, width / 6, f'stroke-dasharray="0.1 {width * 0.6}"'),
    ]
    drawing = _scaled("".join(elements), scale, pixels)
    return Group([Image(0, drawing)], pixels, theme.background)


def _scenery(box: Box, theme: Theme, colour: Colour) -> str:
    w, h, r = box.width, box.height, _CORNER
    sky = mix(theme.panel, "#4aa8ff", 0.08 if theme.is_dark else 0.2)
    above, size = ("star", h / 28) if theme.is_dark else ("scenery/cloud", min(w / 8, h / 5))
    parts = [rounded_rect(box, r, sky)]
    parts += [upright_sprite(above, "#ffffff", Point(w * x, h * y), size) for x, y in _SKY]
    for share, y, rise in ((0.5, 0.26 * h, 0.14 * h), (0.75, 0.6 * h, -0.14 * h)):
        crest = f"M0 {y}Q{w / 4} {y - rise} {w / 2} {y}T{w} {y}"
        foot = f"V{h - r}q0 {r} {-r} {r}H{r}q{-r} 0 {-r} {-r}Z"
        parts.append(f'<path fill="{mix(theme.panel, colour, share)}" d="{crest}{foot}"/>')
    leaves, size = mix(colour, theme.text, 0.12), min(w / 20, h / 7)
    parts += [
        upright_sprite(f"scenery/{kind}", leaves, Point(w * x, h * y), size)
        for x, y, kind in _TREES
    ]
    return "".join(parts)


def _stroke(road: Road, colour: Colour, width: float, style: str = "") -> str:
    """The road is level at each stop, and swings outward to turn from one row to the next."""
    path, heading = "M{} {}".format(*road.places[0]), 1
    for start, end in pairwise(road.places):
        across, down = end - start
        turns = down > abs(across)
        reach = min(0.8 * down, road.swing) if turns else abs(across) / 2
        leaving, heading = heading, -heading if turns else heading
        pulls = f"{start.x + leaving * reach} {start.y} {end.x - heading * reach} {end.y}"
        path += f"C{pulls} {end.x} {end.y}"
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-linecap="round" {style}/>'
    )
