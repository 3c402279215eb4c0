"""The canvas, which draws in points rather than pixels so that one layout fits any window."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from math import ceil
from operator import attrgetter

import pygame

from game.ui.toolkit import renderer
from game.ui.toolkit.geometry import Box, Point
from game.ui.toolkit.shapes import Align, Art, Drawing, Image, Plate, Shape, disc
from game.ui.toolkit.theme import (
    BODY,
    LEAST_SIZE,
    RADIUS,
    SMALL,
    THEMES,
    Colour,
    Type,
    asset_path,
    legible,
)

# Long side, then short side. Every scene fits the minimum, and is scaled up past the design size.
_MIN_SIZE = 640, 360
_DESIGN_LANDSCAPE = 1120, 720
_DESIGN_PORTRAIT = 880, 480
_MIN_SCALE = 0.4
_LEAST_LEADING = 1.1
"""The height that enlarged text needs, as a multiple of its size."""
_LONGEST_LINE = 1000
"""More characters than any window is wide. Measuring all of a file's line would take minutes."""
_UNBROKEN_SPACES = "\N{NO-BREAK SPACE}\N{NARROW NO-BREAK SPACE}"
_WORD = re.compile(rf"[\S{_UNBROKEN_SPACES}]+")


class Canvas:
    """A surface with a scale and a theme, on which text is measured and everything is drawn."""

    def __init__(self, surface: pygame.Surface) -> None:
        self.theme = THEMES["dark"]
        self.names_keys = True
        """False while the player is using a finger, and has no keys to be told of."""
        self.shows_keys = False
        """Whether the latest press was of a key, so that buttons name their shortcuts."""
        self.moving = False
        """Set by whatever is drawn in mid-animation, to ask for another frame."""
        self._font = lru_cache(48)(_load_font)
        self._text_image = lru_cache(256)(self._render_text)
        # Text is measured again for each input and frame, and the answers hold at any one scale.
        self._widths = lru_cache(2048)(self._measure)
        self._wrapped = lru_cache(512)(self._wrap)
        self.typeset = lru_cache(512)(self._fit_lines)
        self._sprite = lru_cache(64)(renderer.sprite_image)
        self._disc = lru_cache(128)(_render_disc)
        self.detail = 1.0
        """The surface's share of the screen's resolution. It does not change how text is set."""
        self.scale = self.text_zoom = self._text_scale = 1.0
        self.attach(surface, 1)

    def attach(self, surface: pygame.Surface, system_scale: float, zoom: float = 1) -> None:
        """Draw on `surface` from here on, at the scale that suits its size.

        `zoom` enlarges everything as far as the least layout fits, and then the text alone.
        """
        self.surface = surface
        width, height = surface.get_size()
        short, long = sorted(map(float, (width, height)))
        design = _DESIGN_PORTRAIT if height > width else _DESIGN_LANDSCAPE
        wanted = max(system_scale, min(long / design[0], short / design[1]))
        largest = max(_MIN_SCALE, min(long / _MIN_SIZE[0], short / _MIN_SIZE[1]))
        zoomed = min(wanted, largest) * zoom
        scale = min(zoomed, largest)
        self.scale, text = scale, (round(scale / self.detail, 6), round(zoomed / scale, 6))
        if text != (self._text_scale, self.text_zoom):
            self._text_scale, self.text_zoom = text
            for measurements in (self._widths, self._wrapped, self.typeset):
                measurements.cache_clear()
        self.size = Point(width, height) * (1 / self.scale)
        """The window's size. It is less than `area` in one too small for the least layout."""
        long, short = max(_MIN_SIZE[0], long / self.scale), max(_MIN_SIZE[1], short / self.scale)
        self.area = Box(0, 0, short, long) if height > width else Box(0, 0, long, short)

    def pixels(self, box: Box) -> pygame.Rect:
        left, top = round(box.x * self.scale), round(box.y * self.scale)
        right, bottom = round(box.right * self.scale), round(box.bottom * self.scale)
        return pygame.Rect(left, top, right - left, bottom - top)

    @contextmanager
    def clipped(self, box: Box) -> Iterator[None]:
        self.surface.set_clip(self.pixels(box))
        try:
            yield
        finally:
            self.surface.set_clip(None)

    def clear(self) -> None:
        self.surface.fill(self.theme.background)

    def draw(self, shapes: Iterable[Shape]) -> None:
        """Draw a list of shapes, from the deepest to the nearest."""
        for shape in sorted(shapes, key=attrgetter("depth"), reverse=True):
            if not isinstance(shape, Plate):
                renderer.draw(self.surface, shape)
                continue
            if shape.fill:
                self.rounded(shape.box, shape.fill, shape.outline, shape.thickness, shape.radius)
            self.text(shape.text, shape.box, shape.type_, shape.ink, shape.align)

    def paste(self, art: Art, at: Point) -> None:
        """Draw art, which is measured in pixels, with its origin at a point."""
        renderer.draw(self.surface, Image(0, art, at * self.scale))

    def bitmap(self, rows: Sequence[bytes], box: Box) -> None:
        """Draw a square of grey levels as large as fits, with a whole number of pixels to each."""
        image = pygame.image.frombytes(b"".join(rows), (len(rows), len(rows)), "P")
        image.set_palette([(level, level, level) for level in range(256)])
        room = self.pixels(box)
        scaled = pygame.transform.scale_by(image, max(1, min(room.size) // len(rows)))
        self.surface.blit(scaled, scaled.get_rect(center=room.center))

    def fill(self, box: Box, colour: Colour) -> None:
        self._fill(self.pixels(box), colour)

    def rounded(
        self,
        box: Box,
        colour: Colour,
        outline: Colour | None = None,
        thickness: float = 1,
        radius: float = RADIUS,
    ) -> None:
        rect, corner = self.pixels(box), round(radius * self.scale)
        if outline:
            edge = max(1, round(thickness * self.scale))
            self._rounded(rect, outline, corner, rim=edge)
            rect, corner = rect.inflate(-2 * edge, -2 * edge), corner - edge
        self._rounded(rect, colour, corner)

    def sprite(
        self, name: str, centre: Point, size: float, colour: Colour, grown: float = 1
    ) -> None:
        """To animate its size, vary `grown`, since each `size` is drawn afresh and then kept."""
        image = self._sprite(name, colour, max(1, round(size * self.scale)))
        if grown != 1:
            image = pygame.transform.smoothscale_by(image, max(0, grown))
        self.surface.blit(image, image.get_rect(center=self.pixels(Box.at(centre, 0, 0)).topleft))

    def text(
        self,
        text: str,
        box: Box,
        type_: Type = BODY,
        colour: Colour | None = None,
        align: Align = "left",
    ) -> None:
        """Draw a label, centred from top to bottom, and cut short if it cannot be made to fit."""
        if not text or not self.pixels(box).colliderect(self.surface.get_clip()):
            return
        for line, row, fitted in self.typeset(text, box, type_):
            rect, font = self.pixels(row), self._font_for(fitted)
            ink, widest = legible(colour or self.theme.text), ceil(row.width * self._text_scale) + 2
            image = self._text_image(_printable(line), font, ink, widest, self.detail)
            spare = (rect.width - image.get_width()) * {"left": 0, "centre": 0.5, "right": 1}[align]
            top = rect.centery - image.get_height() // 2
            self.surface.blit(image, (rect.x + round(spare), top))

    def _fit_lines(self, text: str, box: Box, type_: Type) -> list[tuple[str, Box, Type]]:
        """A label's lines. It takes two rather than shrink much, if its box is high enough."""
        single = self.fitted(text, box, type_)
        fits = self._fits(text, box, single)
        for each in self.shrinking(type_):
            if fits and each.size <= single.size:
                break
            size = each.size * self.text_zoom
            height = 2 * size * _LEAST_LEADING + 2
            if size <= max(SMALL.size, 0.8 * type_.size) + 0.01 and height <= box.height:
                lines = self.wrap(text, box.width, each)
                if len(lines) == 2 and " ".join(lines) == text:
                    rows = Box.at(box.centre, box.width, height).grid(1, 2)
                    return [(line, row, each) for line, row in zip(lines, rows, strict=True)]
        return [(text, box, single)]

    def text_width(self, text: str, type_: Type = BODY) -> float:
        return self._widths(text, type_)

    def _measure(self, text: str, type_: Type) -> float:
        return self._font_for(type_).size(_printable(text))[0] / self._text_scale

    def missing_from_font(self, text: str) -> int:
        """How many characters would be drawn as the font's box for an unknown one.

        A text that shows nothing at all, such as a lone accent, is missing as a whole.
        """

        def image(character: str) -> bytes:
            return pygame.image.tobytes(_render(character, font, self.theme.text), "RGBA")

        font = self._font(20, False)
        if not font.size(_printable(text))[0]:
            return len(text)
        unknown = image("\uffff")
        return sum(not each.isprintable() or image(each) == unknown for each in text)

    def wrap(self, text: str, width: float, type_: Type = BODY) -> Sequence[str]:
        return self._wrapped(text, width, type_)

    def _wrap(self, text: str, width: float, type_: Type) -> list[str]:
        lines: list[str] = []
        for word in _WORD.findall(text):
            if lines and self.text_width(f"{lines[-1]} {word}", type_) <= width:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            # Only a word wider than the whole line, such as a path, is broken.
            for piece in [word] if self.text_width(word, type_) <= width else word:
                if lines[-1] and self.text_width(lines[-1] + piece, type_) > width:
                    lines.append("")
                lines[-1] += piece
        return lines

    def text_height(self, text: str, width: float, type_: Type = BODY) -> float:
        return len(self.wrap(text, width, type_)) * self.line_height(type_)

    def line_height(self, type_: Type) -> int:
        return round(type_.line_height * self.text_zoom)

    def shrinking(self, type_: Type) -> Iterator[Type]:
        """`type_`, then ever smaller ones: enlarged text loses its gain, and then a little more."""
        size, plain = type_.size, type_.size / self.text_zoom
        while size > plain:
            yield Type(size, type_.bold)
            size -= 1
        yield Type(plain, type_.bold)
        for smaller in range(ceil(type_.size) - 1, LEAST_SIZE - 1, -1):
            yield Type(smaller / self.text_zoom, type_.bold)

    def fitted(self, text: str, box: Box, type_: Type) -> Type:
        """The largest type that holds it in one line. If none does, it is just not enlarged."""
        tallest = max(type_.size, box.height / _LEAST_LEADING) / self.text_zoom
        low_enough = (each for each in self.shrinking(type_) if each.size <= tallest)
        fitting = (each for each in low_enough if self._fits(text, box, each))
        return next(fitting, Type(type_.size / self.text_zoom, type_.bold))

    def _fits(self, text: str, box: Box, type_: Type) -> bool:
        return self.text_width(text, type_) <= box.width + 0.01

    def _font_for(self, type_: Type) -> pygame.font.Font:
        return self._font(round(type_.size * self.text_zoom * self._text_scale), type_.bold)

    @staticmethod
    def _render_text(
        text: str, font: pygame.font.Font, colour: Colour, max_width: int, detail: float
    ) -> pygame.Surface:
        while len(text) > 1 and font.size(text)[0] > max_width:
            text = text[:-2].rstrip() + "…"
        image = _render(text, font, colour)
        return image if detail == 1 else pygame.transform.smoothscale_by(image, detail)

    def _fill(self, rect: pygame.Rect, colour: Colour) -> None:
        # Clipped first: pygame moves a rectangle that starts off the surface instead of cutting it.
        self.surface.fill(colour, rect.clip(self.surface.get_clip()))

    def _rounded(self, rect: pygame.Rect, colour: Colour, radius: int, rim: int = 0) -> None:
        """With a `rim`, the middle is left for what will cover it."""
        if rect.width <= 0 or rect.height <= 0:
            return
        radius = max(0, min(radius, rect.width // 2, rect.height // 2))
        middle = rect.inflate(-2 * radius, 0)
        if 0 < rim <= radius:
            for top in (rect.top, rect.bottom - rim):
                self._fill(pygame.Rect(middle.x, top, middle.width, rim), colour)
        else:
            self._fill(middle, colour)
        corners = self._disc(radius, colour)
        for left, from_x in ((rect.left, 0), (rect.right - radius, radius)):
            self._fill(
                pygame.Rect(left, rect.top + radius, radius, rect.height - 2 * radius), colour
            )
            for top, from_y in ((rect.top, 0), (rect.bottom - radius, radius)):
                quarter = from_x, from_y, radius, radius
                self.surface.blit(corners, (left, top), quarter)


def _printable(text: str) -> str:
    """A line with "?" for each unprintable character, which the font renderer may refuse."""
    text = text[:_LONGEST_LINE]
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c in _UNBROKEN_SPACES else "?" for c in text)


def _render(text: str, font: pygame.font.Font, colour: Colour) -> pygame.Surface:
    """pygame refuses a text that has no width, such as a lone accent or variation selector."""
    return font.render(text, True, colour) if font.size(text)[0] else pygame.Surface((0, 0))


def _load_font(size: int, bold: bool) -> pygame.font.Font:
    path = asset_path("sprites", f"fonts/Inter-{'SemiBold' if bold else 'Regular'}.otf")
    return pygame.font.Font(path, size)


def _render_disc(radius: int, colour: Colour) -> pygame.Surface:
    shape = disc(Point(radius, radius), radius, colour)
    return renderer.pixels_of(Drawing(shape, Box(0, 0, 2 * radius, 2 * radius)))[0]
