"""Widgets that only show something."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass

from game.match import Ink, Owner
from game.rules import Player
from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.geometry import Box
from game.ui.toolkit.shapes import Align
from game.ui.toolkit.theme import BODY, GAP, HEADING, SMALL, STRONG, Colour, Type, mix
from game.ui.toolkit.widget import DECORATION, IDLE, Decoration, Description, Widget, WidgetState


def announced(headline: str, *details: str) -> Description:
    """The description of words that a screen reader announces when they appear."""
    news = [text for text in (headline, *details) if text]
    return Description("note", "\n".join(news), news=news) if news else DECORATION


@dataclass
class Label(Widget):
    """A line of text."""

    text: str
    type_: Type = BODY
    quiet: bool = False
    align: Align = "left"

    def natural_height(self, canvas: Canvas, width: float) -> float:
        return canvas.line_height(self.type_)

    def describe(self) -> Description:
        if not self.text:
            return DECORATION
        return Description("heading" if self.type_.size >= HEADING.size else "paragraph", self.text)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        colour = canvas.theme.quiet_text if self.quiet else canvas.theme.text
        canvas.text(self.text, self.box, self.type_, colour, self.align)


class Paragraph(Label):
    """Text wrapped from the top of its box, and cut short at the bottom."""

    def natural_height(self, canvas: Canvas, width: float) -> float:
        return canvas.text_height(self.text, width, self.type_)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        for label in self.labels(canvas):
            label.draw(canvas)

    def labels(self, canvas: Canvas) -> Iterator[Label]:
        tallest = max(self.box.height + 1, self.type_.line_height)
        for type_ in canvas.shrinking(self.type_):
            lines = canvas.wrap(self.text, self.box.width, type_)
            last = max(1, int(self.box.height / canvas.line_height(type_) + 0.2)) - 1
            if len(lines) <= last + 1 and canvas.line_height(type_) <= tallest:
                break
        rest = self.box
        for line in [*lines[:last], " ".join(lines[last:])]:
            row, rest = rest.cut_top(canvas.line_height(type_))
            yield Label(line, type_, self.quiet, self.align, box=row)


class Panel(Decoration):
    """The rounded ground behind a group of widgets."""

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        canvas.rounded(self.box, canvas.theme.panel, canvas.theme.border, radius=16)


class Backdrop(Panel):
    """The plain ground that hides what scrolls under a header."""

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        canvas.fill(self.box, canvas.theme.background)


@dataclass
class Sprite(Decoration):
    """A small picture in one colour, as large as its box."""

    name: str
    colour: Colour

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        canvas.sprite(self.name, self.box.centre, min(self.box.width, self.box.height), self.colour)


@dataclass
class Status(Widget):
    """A headline and a sentence, in smaller type where the larger would not fit."""

    headline: str
    detail: str = ""

    def describe(self) -> Description:
        return announced(self.headline, self.detail)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        for label in self.labels(canvas):
            label.draw(canvas)

    def labels(self, canvas: Canvas) -> Iterator[Label]:
        needed = 4 + canvas.text_height(self.detail, self.box.width)
        if self.headline:
            needed = max(needed + canvas.line_height(HEADING), 72)
        roomy = self.box.height >= needed
        wide = canvas.text_width(self.headline, HEADING) <= self.box.width
        headline_type = HEADING if roomy and wide else STRONG
        height: float = canvas.line_height(headline_type)
        if not roomy:  # The sentence has more need of the room.
            height = min(height, max(STRONG.line_height, self.box.height / 4))
        top, rest = self.box.cut_top(height if self.headline else 0, 4 if roomy else 0)
        yield Label(self.headline, headline_type, box=top)
        detail = Paragraph(self.detail, BODY if roomy else SMALL, quiet=True, box=rest)
        yield from detail.labels(canvas)


class Caption(Status):
    """A short headline and a sentence, in the middle of their box."""

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        above = min(canvas.line_height(STRONG), max(STRONG.line_height, self.box.height / 3))
        needed = above + canvas.text_height(self.detail, self.box.width, SMALL)
        words = Box.at(self.box.centre, self.box.width, min(needed, self.box.height))
        top, rest = words.cut_top(above)
        canvas.text(self.headline, top, STRONG, align="centre")
        Paragraph(self.detail, SMALL, quiet=True, align="centre", box=rest).draw(canvas)


_HEADLINE_SIZES = 56, 48, 40, 32, 26, 20, 15
_WRITING_ON: dict[Owner, Colour] = {Ink.GOLD: "#2b1c00", Ink.LOSS: "#ffffff"}
_LOW = 160
"""Under this height the emblem stands beside the words."""

_Line = tuple[str, Type]


@dataclass
class Card(Widget):
    """A card that says one thing in large type: whose move it is, or how it all ended."""

    headline: str
    caption: str = ""
    note: str = ""
    _: KW_ONLY
    owner: Owner = None
    """Whose colour it has. For None it is plain, or green if it is `filled`."""
    emblem: str = ""
    """A sprite. Without one it shows its owner's mark, or the sign of a draw."""
    filled: bool = False
    rays: bool = False
    largest: int = _HEADLINE_SIZES[0]
    entered: float = 1
    """How far it has come in, from 0 to 1."""

    def describe(self) -> Description:
        return announced(self.headline, self.caption, self.note)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme = canvas.theme
        ground = mix(theme.panel, theme.colour_of(self.owner) if self.owner else theme.grid, 0.12)
        inks = theme.text, theme.quiet_text
        if self.filled:
            ground = theme.colour_of(self.owner or Ink.RIGHT)
            inks = (_WRITING_ON.get(self.owner, theme.on_accent),) * 2
        canvas.rounded(self.box, ground, radius=16)
        emblem, words, lines = self._laid_out(canvas)
        self._draw_emblem(canvas, emblem, inks[not self.filled])
        for text, type_ in lines:
            row, words = words.cut_top(_line_height(canvas, type_))
            canvas.text(text, row, type_, inks[not type_.bold], "centre")

    def _laid_out(self, canvas: Canvas) -> tuple[Box, Box, list[_Line]]:
        """The emblem's place, the words' place, and the words. The emblem gives way to them."""
        low = self.box.height < _LOW
        inner = self.box.inset(GAP, 4) if low else self.box.inset(12)
        beside = min(inner.width / 4, inner.height * 1.1)
        emblem, words = inner.cut_left(beside, GAP) if low else inner.cut_top(inner.height * 0.4)
        if not (lines := self._fitted(canvas, words)):
            emblem, words = Box.at(inner.centre, 0, 0), inner
            lines = self._fitted(canvas, words) or self._shrunk(canvas, words)
        height = _height(canvas, lines)
        if low or not emblem.width:
            return emblem, Box.at(words.centre, words.width, height), lines
        # Short words count as longer ones, so that the emblem stays put from turn to turn.
        words, emblem = inner.cut_bottom(max(height + GAP, words.height / 2))
        return emblem, words, lines

    def _fitted(self, canvas: Canvas, box: Box) -> list[_Line]:
        """In the largest type that fits with no word of the headline broken, if any does."""
        for size in _HEADLINE_SIZES:
            large = Type(size / canvas.text_zoom if size > 26 else size, bold=True)
            widest = max(canvas.text_width(word, large) for word in self.headline.split())
            if size <= self.largest and widest <= box.width:
                lines = self._lines(canvas, box, large, BODY if size > 20 else SMALL)
                if _height(canvas, lines) <= box.height:
                    return lines
        return []

    def _shrunk(self, canvas: Canvas, box: Box) -> list[_Line]:
        for small in canvas.shrinking(SMALL):
            lines = self._lines(canvas, box, Type(small.size, bold=True), small)
            if _height(canvas, lines) <= box.height:
                break
        return lines

    def _lines(self, canvas: Canvas, box: Box, large: Type, small: Type) -> list[_Line]:
        caption = Type(small.size, bold=self.filled)
        parts = (self.headline, large), (self.caption, caption), (self.note, min(small, SMALL))
        gap = [("", Type(4))]
        return [
            line
            for text, type_ in parts
            if text
            for line in gap + [(each, type_) for each in canvas.wrap(text, box.width, type_)]
        ][1:]

    def _draw_emblem(self, canvas: Canvas, box: Box, ink: Colour) -> None:
        size, at, card = min(box.height, box.width) * 0.85, box.centre, self.box
        if size <= 0:
            return
        if self.rays:
            canvas.sprite("rays", at, 2 * min(at.x - card.x, at.y - card.y), ink)
        name = self.emblem or (self.owner.lower() if isinstance(self.owner, Player) else "draw")
        if self.owner and not self.filled:
            ink, size = canvas.theme.colour_of(self.owner), size * 0.8
        grown = _overshooting(self.entered) if self.filled else self.entered**0.5
        canvas.sprite(name, at, size, ink, grown)


def _overshooting(progress: float) -> float:
    """From 0 to 1, by way of a little more."""
    return 1 + 3.5 * (progress - 1) ** 3 + 2.5 * (progress - 1) ** 2


def _line_height(canvas: Canvas, type_: Type) -> float:
    return type_.size * canvas.text_zoom * 1.15 if type_.size > 20 else canvas.line_height(type_)


def _height(canvas: Canvas, lines: list[_Line]) -> float:
    return sum(_line_height(canvas, type_) for _, type_ in lines)
