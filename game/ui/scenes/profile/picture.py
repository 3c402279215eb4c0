"""A player's own picture, and the picture of a part of their page that is still empty."""

from dataclasses import dataclass, replace

from game.match import person_name
from game.seats import Seat
from game.ui.toolkit import (
    GAP,
    HEADING,
    IDLE,
    MARGIN,
    STRONG,
    TITLE,
    Box,
    Button,
    Canvas,
    Centred,
    Colour,
    Column,
    Description,
    Element,
    Paragraph,
    Type,
    WidgetState,
    draw_face,
    listed,
)
from game.words import number_text, plural


def draw_player(canvas: Canvas, box: Box, seat: Seat, colour: Colour) -> None:
    """A disc with their initial, or with a smile until they have a name. `box` is square."""
    ink = canvas.theme.on_accent
    canvas.rounded(box, colour, radius=box.height // 2 - 1)
    if seat.name:
        initial = Type(box.height / 2 / canvas.text_zoom, bold=True)
        canvas.text(seat.name[0].upper(), box, initial, ink, "centre")
    else:
        canvas.sprite("smile", box.centre, box.height, ink)


@dataclass(kw_only=True)
class PlayerButton(Button):
    """A player's picture, as high as the button, beside their name and their count of crowns."""

    seat: Seat
    crowns: int = 0

    def __post_init__(self) -> None:
        self.label = self.label or person_name(self.seat)

    def describe(self) -> Description:
        crowns = plural("{count} crown", "{count} crowns", self.crowns)
        return replace(super().describe(), name=listed(self.label, crowns, self.caption))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, large = canvas.theme, self.box.height >= 72
        if state != IDLE:
            draw_face(canvas, self.box, theme.background, state)
        picture, words = self.box.inset(2).cut_left(self.box.height - 4, GAP * (1 + large))
        draw_player(canvas, picture, self.seat, theme.x)
        name, below = words.cut_top(words.height * 0.56)
        canvas.text(self.label, name, TITLE if large else STRONG)
        crown, count = below.cut_left(28 if large else 18, 4)
        canvas.sprite("icons/crown", crown.centre, crown.width, theme.gold)
        canvas.text(number_text(self.crowns), count, HEADING if large else STRONG)


def promise_of(words: str, icon: str, way: Button) -> Element:
    """What will appear in an empty place, over the main button that leads to it."""
    button = replace(way, primary=True, sprite="icons/play").sized(height=52)
    return Column(
        Centred(Column(Paragraph(words, align="centre"), button, gap=MARGIN).sized(360)).sized(
            grow=1
        )
    )
