"""The pictures of a player's page: their own, a shelf of crowns, and a calendar."""

from collections.abc import Collection, Container
from dataclasses import dataclass, replace
from datetime import date, timedelta

from game.match import player_title
from game.records import CROWN_LEVELS, daily_key
from game.rules import Board
from game.seats import Seat
from game.ui.toolkit import (
    DECORATION,
    GAP,
    HEADING,
    IDLE,
    MARGIN,
    SMALL,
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
    Point,
    Type,
    Widget,
    WidgetState,
    draw_face,
    listed,
    mix,
)
from game.words import date_text, number_text, plural, sentence

_WEEKS = 4
_PLANK, _PLANK_EDGE, _ON_PLANK = "#eec48c", "#c08a4e", "#3a2410"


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


@dataclass
class Shelf(Widget):
    """A game's opponents on a plank. Each is a shadow until its crown is won."""

    board: Board
    held: Collection[str]

    def describe(self) -> Description:
        count = plural("{count} crown", "{count} crowns", len(self.held))
        levels = (player_title(level, self.board) for level in self.held)
        return Description("img", listed(self.board.title(), count, *levels))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, wide = canvas.theme, self.box.width >= 480
        plank, above = self.box.inset(4).cut_bottom(canvas.line_height(SMALL) + 4 if wide else 8)
        canvas.rounded(plank, _PLANK_EDGE, radius=4)
        canvas.rounded(plank.cut_bottom(3)[1], _PLANK, radius=4)
        title, row = above.cut_left(above.width * 0.27)
        canvas.text(
            self.board.title(), title.inset(GAP if wide else 2, 0), HEADING if wide else STRONG
        )
        for level, place in zip(CROWN_LEVELS, row.grid(len(CROWN_LEVELS)), strict=True):
            size = min(place.width, place.height - 2)
            stand = Box.at(place.cut_bottom(size)[0].centre, size, size)
            if level in self.held:
                canvas.sprite(f"faces/{level}#glad", stand.centre, size, theme.text)
                crown = stand.centre + Point(0.42, -0.3) * size
                canvas.sprite("icons/crown", crown, size * 0.48, theme.gold)
            else:
                shade = mix(theme.panel, theme.grid, 0.25)
                canvas.sprite(f"faces/{level}#silhouette", stand.centre, size, shade)
            if wide:
                name = Box(place.x, plank.y, place.width, plank.height - 3)
                canvas.text(player_title(level, self.board), name, SMALL, _ON_PLANK, "centre")


@dataclass
class Calendar(Widget):
    """The last few weeks, with a tick on each day whose puzzle was solved."""

    today: date
    done: Container[str]

    @property
    def days(self) -> list[date]:
        """Whole weeks, each from its Monday."""
        first = self.today - timedelta(self.today.weekday() + 7 * (_WEEKS - 1))
        return [first + timedelta(days) for days in range(7 * _WEEKS)]

    def describe(self) -> Description:
        days = listed(*(date_text(day, "MMMd") for day in self.days if daily_key(day) in self.done))
        name = sentence("Daily puzzles solved: {days}", days=days)
        return Description("img", name) if days else DECORATION

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, (top, rest) = canvas.theme, self.box.cut_top(canvas.line_height(SMALL), 4)
        # Translators: the first letter of each day, from Monday to Sunday.
        for letter, box in zip(sentence("M T W T F S S").split(), top.grid(7, 1, 4), strict=True):
            canvas.text(letter, box, SMALL_BOLD, theme.quiet_text, "centre")
        for day, box in zip(self.days, rest.grid(7, _WEEKS, 4), strict=True):
            solved = daily_key(day) in self.done
            ground = theme.right if solved else theme.control if day <= self.today else theme.panel
            canvas.rounded(box, ground, theme.accent if day == self.today else None, 3)
            if solved:
                canvas.sprite("icons/tick", box.centre, 18, theme.on_accent)
            else:
                canvas.text(str(day.day), box, SMALL, theme.quiet_text, "centre")
