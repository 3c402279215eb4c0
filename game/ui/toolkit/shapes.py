"""Shapes: plain data that says what to draw, with no pygame in it, so any renderer can replay it.

Sizes are in pixels, except for a `Plate`, which is in points as text is. What has a greater
`depth` is drawn first. Shapes of one depth keep their order.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from game.ui.toolkit.geometry import ORIGIN, Box, Pair, Point
from game.ui.toolkit.theme import RADIUS, SMALL, Colour, Type, asset_path

Align = Literal["left", "centre", "right"]

SPRITE_SIZE = 100
"""Every sprite's viewBox is this wide and high."""


class Polygon(NamedTuple):
    """A filled polygon with hard edges."""

    depth: float
    points: Sequence[Pair]
    colour: Colour


class Polyline(NamedTuple):
    """A line with square ends, which is quick to draw at any length."""

    depth: float
    points: Sequence[Pair]
    colour: Colour
    width: float = 1
    smooth: bool = True


class Image(NamedTuple):
    """A piece of art, with its origin at a point."""

    depth: float
    art: "Art"
    at: Point = ORIGIN


class Plate(NamedTuple):
    """A line of text, a rounded box, or the one on the other."""

    depth: float
    box: Box
    text: str = ""
    type_: Type = SMALL
    ink: Colour | None = None
    fill: Colour | None = None
    outline: Colour | None = None
    thickness: float = 1
    radius: float = RADIUS
    align: Align = "centre"


Figure = Polygon | Polyline | Image
Shape = Figure | Plate

# Art is what is too slow to make in every frame. The renderer keeps the pixels of each piece for
# as long as the piece itself lives, so whoever makes one keeps it, in a cache of bounded size.


@dataclass(eq=False)
class Drawing:
    """The part of some SVG elements that lies within `bounds`, one unit to a pixel."""

    elements: str
    bounds: Box


@dataclass(eq=False)
class Group:
    """Figures drawn as one on a plain ground. They are measured from the corner of `bounds`."""

    figures: Sequence[Figure]
    bounds: Box
    ground: Colour


@dataclass(eq=False)
class Resized:
    """Art at another size, about its centre."""

    original: "Art"
    width: int
    height: int


@dataclass(eq=False)
class Faded:
    """A fainter copy of art."""

    original: "Art"
    alpha: int


Art = Drawing | Group | Resized | Faded

# The SVG elements of a drawing.


def upright_sprite(name: str, colour: Colour, centre: Point, size: float) -> str:
    shapes, (x, y) = _sprite_elements(name).replace("currentColor", colour), centre
    place = f"translate({x - size / 2:.3f} {y - size / 2:.3f}) scale({size / SPRITE_SIZE:.5f})"
    return f'<g transform="{place}">{shapes}</g>'


def polyline(points: Sequence[Point], colour: Colour, width: float) -> str:
    path = " ".join(f"{point.x:.2f},{point.y:.2f}" for point in points)
    return (
        f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width:.2f}" '
        'stroke-linecap="round" stroke-linejoin="round"/>'
    )


def disc(centre: Point, radius: float, colour: Colour, opacity: float = 1) -> str:
    return (
        f'<circle cx="{centre.x:.2f}" cy="{centre.y:.2f}" r="{radius:.2f}" fill="{colour}" '
        f'fill-opacity="{opacity:.2f}"/>'
    )


def rounded_rect(box: Box, radius: float, colour: Colour) -> str:
    return (
        f'<rect x="{box.x}" y="{box.y}" width="{box.width}" height="{box.height}" '
        f'rx="{radius}" fill="{colour}"/>'
    )


@cache
def _sprite_elements(name: str) -> str:
    """A name such as "faces/easy#glad" shows that hidden group in place of the one called rest.

    With "#silhouette", the sprite is all in one colour.
    """
    file, _, group = name.partition("#")
    if group == "silhouette":
        return re.sub(r'"#[0-9a-fA-F]{3,6}"', '"currentColor"', _sprite_elements(file))
    text = asset_path("sprites", f"{file}.svg").read_text(encoding="utf-8")
    text = text.replace('id="rest"', 'id="rest" display="none"')
    text = text.replace(f'id="{group or "rest"}" display="none"', "")
    return re.sub(r"<\?xml.*?>|</?svg\b.*?>", "", text, flags=re.DOTALL)
