"""Colours, type, spacing and asset files. Sizes are in points, which the canvas makes pixels."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from game.match import Ink, Owner
from game.rules import Player

Colour = str
"""As "#rrggbb", which both pygame and SVG read."""

GAP = 8
MARGIN = 16
RADIUS = 10
LOW_WINDOW = 440
"""Under this height, layouts are those of a phone held sideways."""
TOUCH = 44
"""The least size of anything that takes a click."""


class Type(NamedTuple):
    """A size and a weight of text."""

    size: float
    bold: bool = False

    @property
    def line_height(self) -> int:
        return round(self.size * 1.35)


SMALL = Type(13)
SMALL_BOLD = Type(13, bold=True)
BODY = Type(15)
STRONG = Type(15, bold=True)
HEADING = Type(20, bold=True)
TITLE = Type(32, bold=True)
LEAST_SIZE = 10
"""What text may shrink to, where a longer language would otherwise be cut short."""


@dataclass(frozen=True)
class Theme:
    background: Colour
    panel: Colour
    control: Colour
    border: Colour
    text: Colour
    quiet_text: Colour
    accent: Colour
    on_accent: Colour
    shadow: Colour
    slab: Colour
    grid: Colour
    x: Colour
    o: Colour
    hint: Colour
    right: Colour
    wrong: Colour
    gold: Colour
    """For what is won. It is too pale for text on the light theme."""
    loss: Colour
    """The ground of a lost game's card. It is dark in every theme."""

    @property
    def is_dark(self) -> bool:
        return bytes.fromhex(self.background[1:])[0] < 128

    def colour_of(self, owner: Owner) -> Colour:
        """A player's colour or an ink's, or the accent for what belongs to neither."""
        if isinstance(owner, Ink):
            return str(getattr(self, owner.value))
        return self.accent if owner is None else self.x if owner == Player.X else self.o

    def without_gold(self) -> "Theme":
        """For a game that the player lost: gold is for their own wins, so its line is grey."""
        return replace(self, gold=self.grid)

    def exchanged(self) -> "Theme":
        """With each side in the other's colour."""
        return replace(self, x=self.o, o=self.x)


_ORANGE, _ORANGE_TEXT = "#e25a00", "#b53c00"

THEMES = {
    "dark": Theme(
        background="#17153a",
        panel="#221f4e",
        control="#302c64",
        border="#413c7d",
        text="#f5f3ff",
        quiet_text="#c3bfe8",
        accent="#bfaeff",
        on_accent="#17112e",
        shadow="#08071c",
        slab="#2c295c",
        grid="#8683c4",
        x="#ffa552",
        o="#4fc8f4",
        hint="#ff8ae2",
        right="#4ade8b",
        wrong="#ff8585",
        gold="#ffc83d",
        loss="#52566b",
    ),
    "light": Theme(
        background="#f3efff",
        panel="#ffffff",
        control="#ebe6fd",
        border="#d6cef5",
        text="#1f1a45",
        quiet_text="#514a7d",
        accent="#5f3de0",
        on_accent="#ffffff",
        shadow="#c2b8ea",
        slab="#ffffff",
        grid="#8780b8",
        x=_ORANGE,
        o="#0868b3",
        hint="#bd1390",
        right="#0b7440",
        wrong="#c4202f",
        gold="#f5b301",
        loss="#484c63",
    ),
    "contrast": Theme(
        background="#000000",
        panel="#000000",
        control="#1c1c1c",
        border="#ffffff",
        text="#ffffff",
        quiet_text="#e6e6e6",
        accent="#d3c7ff",
        on_accent="#000000",
        shadow="#000000",
        slab="#0d0d0d",
        grid="#ffffff",
        x="#ffb45e",
        o="#3fe0ff",
        hint="#ffa3ec",
        right="#5dfc9b",
        wrong="#ff9c9c",
        gold="#ffe033",
        loss="#4d4d4d",
    ),
}

BEAD_COLOURS = (
    *("#e5484d", "#3e7bfa", "#d99a00", "#2fa568", "#a55eea"),
    *("#f0702a", "#12a5b8"),
)
"""One for each shape of MENACE's beads, in every theme."""


def legible(colour: Colour) -> Colour:
    """A colour as text, or under it. The light theme's X is bright enough only for a mark."""
    return _ORANGE_TEXT if colour == _ORANGE else colour


def asset_path(folder: str, name: str) -> Path:
    """The path of a sprite, a sound or a font.

    An installed game carries its assets inside the package; a checkout has them beside it.
    """
    package = Path(__file__).resolve().parents[2]
    return (package if (package / folder).is_dir() else package.parent) / folder / name


@lru_cache(1024)
def mix(base: Colour, other: Colour, share: float) -> Colour:
    channels = zip(bytes.fromhex(base[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(start + (end - start) * share) for start, end in channels).hex()
