"""The renderer, which draws figures on a pygame surface.

Art goes by way of pygame's SVG loader, since pygame's own shapes are jagged.
"""

from functools import lru_cache
from io import BytesIO
from itertools import pairwise
from math import ceil, hypot
from operator import attrgetter
from weakref import WeakKeyDictionary

import pygame

from game.ui.toolkit.geometry import Box, Point
from game.ui.toolkit.shapes import (
    Art,
    Drawing,
    Faded,
    Figure,
    Group,
    Image,
    Polyline,
    Resized,
    upright_sprite,
)
from game.ui.toolkit.theme import Colour

_ink = lru_cache(256)(pygame.Color)
"""A colour as pygame holds it, since reading one from text is slow."""
_rendered: WeakKeyDictionary[Art, tuple[pygame.Surface, Point]] = WeakKeyDictionary()


def draw(surface: pygame.Surface, figure: Figure) -> None:
    """Draw one figure."""
    if isinstance(figure, Image):
        _, art, (x, y) = figure
        image, (left, top) = pixels_of(art)
        surface.blit(image, (round(x + left), round(y + top)))
    elif isinstance(figure, Polyline):
        _draw_line(surface, figure)
    else:
        pygame.draw.polygon(surface, _ink(figure.colour), figure.points)


def pixels_of(art: Art) -> tuple[pygame.Surface, Point]:
    """The image of a piece of art, and where its corner lies from the art's origin."""
    return _rendered.get(art) or _rendered.setdefault(art, _render(art))


def sprite_image(name: str, colour: Colour, size: int) -> pygame.Surface:
    elements = upright_sprite(name, colour, Point(size / 2, size / 2), size)
    return _rasterise(elements, Box(0, 0, size, size))


def _render(art: Art) -> tuple[pygame.Surface, Point]:
    match art:
        case Drawing(elements, bounds):
            return _rasterise(elements, bounds.whole()), bounds.whole().corner
        case Group():
            return _flatten(art), art.bounds.corner
        case Resized(original, width, height):
            image = pygame.transform.smoothscale(pixels_of(original)[0], (width, height))
            return image, Point(width, height) * -0.5
        case Faded(original, alpha):
            image, corner = pixels_of(original)
            faded = pygame.Surface(image.get_size(), pygame.SRCALPHA)
            faded.fill((255, 255, 255, alpha))
            faded.blit(image, (0, 0), special_flags=pygame.BLEND_RGBA_MULT)
            return faded, corner


def _rasterise(elements: str, bounds: Box) -> pygame.Surface:
    document = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{bounds.width}" height="{bounds.height}">'
        f'<g transform="translate({-bounds.x} {-bounds.y})">{elements}</g></svg>'
    )
    return pygame.image.load(BytesIO(document.encode()), "shapes.svg").convert_alpha()


def _flatten(group: Group) -> pygame.Surface:
    image = pygame.Surface((int(group.bounds.width), int(group.bounds.height)))
    image.fill(group.ground)
    for figure in sorted(group.figures, key=attrgetter("depth"), reverse=True):
        draw(image, figure)
    return image


def _draw_line(surface: pygame.Surface, line: Polyline) -> None:
    """pygame's smooth lines are a pixel wide, so a wider one is a polygon between two."""
    ink, count = _ink(line.colour), ceil(line.width)
    if not line.smooth:
        pygame.draw.lines(surface, ink, False, line.points, count)
    elif count == 1 and len(line.points) == 2:
        # Given only two points, pygame-ce's aalines reads a third from what follows them in memory.
        pygame.draw.aaline(surface, ink, line.points[0], line.points[1])
    elif count == 1:
        pygame.draw.aalines(surface, ink, False, line.points)
    else:
        for (x0, y0), (x1, y1) in pairwise(line.points):
            reach = (line.width - 1) / 2 / (hypot(x1 - x0, y1 - y0) or 1)
            x, y = (y0 - y1) * reach, (x1 - x0) * reach
            left = (x0 + x, y0 + y), (x1 + x, y1 + y)
            right = (x1 - x, y1 - y), (x0 - x, y0 - y)
            if count > 2:
                pygame.draw.polygon(surface, ink, [(round(x), round(y)) for x, y in left + right])
            pygame.draw.aaline(surface, ink, *left)
            pygame.draw.aaline(surface, ink, *right)
