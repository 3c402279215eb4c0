"""The players' cards: their names, their wins or points, and whose turn it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from game.rules import Player, Position
from game.ui.toolkit import (
    GAP,
    HEADING,
    IDLE,
    SMALL,
    STRONG,
    TITLE,
    Box,
    Canvas,
    Description,
    Element,
    Label,
    Row,
    Space,
    Widget,
    WidgetState,
    listed,
    mix,
)
from game.words import plural


class ScoreRow(NamedTuple):
    """One player's card."""

    side: Player
    name: str
    points: int
    remark: str = ""
    """A word under the name."""


@dataclass
class Scoreboard(Widget):
    """The two players, with their wins in the match, or the lines that they have scored."""

    rows: Sequence[ScoreRow]
    lit: Player | None
    """The player to move, or the winner."""
    counts_lines: bool

    def describe(self) -> Description:
        said = [listed(row.name, row.side, self._count(row), row.remark) for row in self.rows]
        return Description("note", "\n".join(said))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, large = canvas.theme, self.box.height > 80
        cards = self.box.grid(1, 2, GAP) if large else self.box.grid(2, 1, GAP)
        for row, card in zip(self.rows, cards, strict=True):
            if row.side is self.lit:
                colour = theme.colour_of(row.side)
                canvas.rounded(card, mix(theme.panel, colour, 0.12), colour, thickness=2)
            else:
                canvas.rounded(card, theme.panel, theme.border)
            self._draw_row(canvas, row, card, large)

    def _count(self, row: ScoreRow) -> str:
        if self.counts_lines:
            return plural("{count} line", "{count} lines", row.points)
        return plural("{count} win", "{count} wins", row.points)

    def _draw_row(self, canvas: Canvas, row: ScoreRow, card: Box, large: bool) -> None:
        theme, padding = canvas.theme, 16 if large else 8
        mark, rest = card.inset(padding, 0).cut_left(28 if large else 16, padding * 0.75)
        canvas.sprite(row.side.lower(), mark.centre, mark.width, theme.colour_of(row.side))
        ink = theme.text if row.side is self.lit else theme.quiet_text
        points, figures = str(row.points), TITLE if large else HEADING
        count, name = rest.cut_right(canvas.text_width(points, figures) / canvas.text_zoom, 4)
        canvas.text(points, count, figures, ink, "right")
        remark = row.remark or (self._count(row) if self.counts_lines else "")
        if remark and row.name:
            name, below = name.inset(0, 8 if large else 3).cut_top(26 if large else 18)
            canvas.text(remark, below, SMALL, theme.quiet_text)
        canvas.text(row.name, name, HEADING if large else STRONG, ink)


def rules_banner(position: Position) -> Element:
    """A line to stand over a board: the name of its rules, and any score."""
    title = Label(str(position.rules.title), STRONG, quiet=True, align="centre")
    if not position.points:
        return title
    rows = [ScoreRow(side, "", lines) for side, lines in zip(Player, position.points, strict=True)]
    score = Scoreboard(rows, None, counts_lines=True).sized(144)
    return Row(Space(), title.sized(104), score, Space()).sized(height=32)
