"""A player's own picture, and what the parts of their page share."""

from dataclasses import dataclass, replace

from game.seats import Seat
from game.ui.toolkit import (
    GAP,
    HEADING,
    IDLE,
    MARGIN,
    SMALL_BOLD,
    STRONG,
    THEMES,
    TITLE,
    Box,
    Button,
    Canvas,
    Description,
    Element,
    Layers,
    Panel,
    Type,
    WidgetState,
    draw_face,
    listed,
)
from game.words import number_text, plural


def _draw_picture(canvas: Canvas, box: Box, seat: Seat) -> None:
    """A disc with their initial, or with a smile until they have a name."""
    bright = THEMES["dark"]  # The light theme's orange is brown over so large an area.
    canvas.rounded(box, bright.x, radius=box.height // 2 - 1)
    if seat.name:
        initial = Type(box.height / 2 / canvas.text_zoom, bold=True)
        canvas.text(seat.name[0].upper(), box, initial, bright.on_accent, "centre")
    else:
        canvas.sprite("smile", box.centre, box.height, bright.on_accent)


@dataclass(kw_only=True)
class PlayerButton(Button):
    """A player's picture, as high as the button, beside their name and their count of crowns."""

    seat: Seat
    crowns: int = 0

    def describe(self) -> Description:
        crowns = plural("{count} crown", "{count} crowns", self.crowns)
        return replace(super().describe(), name=listed(self.label, crowns, self.caption))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, large = canvas.theme, self.box.height >= 72
        if state != IDLE:
            draw_face(canvas, self.box, theme.background, state)
        picture, words = self.box.inset(2).cut_left(self.box.height - 4, GAP * (1 + large))
        _draw_picture(canvas, picture, self.seat)
        name, below = words.cut_top(words.height * 0.56)
        canvas.text(self.label, name, TITLE if large else STRONG)
        crown, count = below.cut_left(28 if large else 18, 4)
        canvas.sprite("icons/crown", crown.centre, crown.width, theme.gold)
        canvas.text(number_text(self.crowns), count, HEADING if large else STRONG)
        if self.caption:
            arrow, caption = count.cut_left(40)[1].cut_right(20)
            canvas.text(self.caption, caption, SMALL_BOLD, theme.accent, "right")
            canvas.sprite("icons/right", arrow.centre, 12, theme.accent)


def panel(inside: Element, inset: tuple[int, int] = (MARGIN, MARGIN)) -> Element:
    return Layers(Panel(), inside, inset=inset)
