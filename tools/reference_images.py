"""Redraw the reference images in tests/references, after a deliberate change to the look."""

import sys
from itertools import product
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bootstrap.environment import prepare

    prepare()

import pygame

from tools.harness.driver import Driver
from tools.harness.tour import MIDDLE_GAME, SCORING, STACKING, follow, game, scratch_home

FOLDER = Path(__file__).resolve().parents[1] / "tests" / "references"
TOLERANCE = 40
"""The most stray pixels that two pictures of the same screen may have."""

_MOVES = {
    "3x3": "b2 a1 c1 a3",
    "3x3x3": "b2.2 a1.1 a3.1 c1.3 c2.1 a2.3",
    "4x4x4": MIDDLE_GAME,
    "3x3x3-most-lines": SCORING,
    "4x4x4-gravity": STACKING,
}
_ROOMY, _LOW, _TALL = (1120, 720), (720, 480), (360, 640)
_SIZES = {
    "3x3-dark-stacked": _LOW,
    "3x3x3-light-stacked": _TALL,
    "3x3x3-contrast-turning": _ROOMY,
    "3x3x3-dark-flat": _LOW,
    "4x4x4-dark-stacked": _ROOMY,
    "4x4x4-light-turning": _ROOMY,
    "4x4x4-contrast-flat": _ROOMY,
    "3x3x3-most-lines-dark-stacked": _LOW,
    "4x4x4-gravity-dark-turning": _LOW,
    "4x4x4-gravity-light-stacked": _TALL,
}
NAMES = tuple(_SIZES)
"""Each is a board, a theme and a view."""

_SHRINK, _REACH, _SHADES = 2, 2, 56


def draw(name: str) -> pygame.Surface:
    """A game in progress between two people."""
    board, theme, view = name.rsplit("-", 2)
    with scratch_home() as home:
        driver = Driver(home, _SIZES[name])
        driver.context.change_settings(theme=theme, view=view)
        follow(driver, [game(board, _MOVES[board])])
        return driver.window.surface


def stray_pixels(first: pygame.Surface, second: pygame.Surface) -> int:
    """How many pixels of either picture, at half size, have no like colour nearby in the other.

    That forgives what differs between font rasterisers: soft edges, and a shift of a few pixels.
    """
    first, second = _shrunk(first), _shrunk(second)
    return _unmatched(first, second) + _unmatched(second, first)


def _shrunk(picture: pygame.Surface) -> pygame.Surface:
    return pygame.transform.smoothscale_by(picture.convert(32), 1 / _SHRINK)


def _unmatched(picture: pygame.Surface, other: pygame.Surface) -> int:
    unmatched = pygame.Mask(picture.get_size(), fill=True)
    for offset in product(range(-_REACH, _REACH + 1), repeat=2):
        shifted = other.copy()
        shifted.scroll(*offset)
        alike = pygame.mask.from_threshold(picture, (0, 0, 0), (_SHADES,) * 3, shifted)
        unmatched.erase(alike, (0, 0))
    return unmatched.count()


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    for name in NAMES:
        pygame.image.save(draw(name), FOLDER / f"{name}.png")
        print(FOLDER / f"{name}.png")


if __name__ == "__main__":
    main()
