"""The pictures of a player's page: a shelf of crowns, a calendar, and a line to look out for."""

from collections.abc import Collection, Container
from dataclasses import dataclass
from datetime import date, timedelta

from game.match import player_title
from game.records import CROWN_LEVELS, daily_key
from game.rules import Board
from game.ui.toolkit import (
    DECORATION,
    GAP,
    HEADING,
    IDLE,
    SMALL,
    SMALL_BOLD,
    STRONG,
    Box,
    Canvas,
    Description,
    Point,
    Widget,
    WidgetState,
    listed,
    mix,
)
from game.words import date_text, plural, sentence

_WEEKS = 4
_PLANK, _PLANK_EDGE, _ON_PLANK = "#eec48c", "#c08a4e", "#3a2410"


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
