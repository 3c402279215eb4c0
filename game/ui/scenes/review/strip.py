"""A review's graph of who was winning after each move: X above the middle, O below."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from math import tanh

from game.ai import Assessment
from game.coach import Review, Slip, standing
from game.rules import Player
from game.ui.toolkit import (
    IDLE,
    SMALL_BOLD,
    Box,
    Canvas,
    Description,
    Phase,
    Point,
    Pointer,
    Widget,
    WidgetState,
    draw_face,
    listed,
    mix,
)
from game.words import sentence

STRIP_KEY = "strip"
_BADGE, _SIGN = 16, 12
_PADDING = 6


@dataclass
class Strip(Widget):
    """The graph, which is also a slider of the moves.

    A proven result is a solid bar, an estimate a pin, and one not yet known a faint dot.
    """

    review: Review
    shown: int
    on_choose: Callable[[int], object]
    key: str = STRIP_KEY
    repeatable: bool = True

    def follow(self, pointer: Pointer) -> None:
        if pointer.phase is not Phase.RELEASE:
            place = (pointer.at.x - self._inside.x) // self._column(1).width + 1
            self.on_choose(min(max(1, int(place)), len(self.review.record.moves)))

    def describe(self) -> Description:
        last, slips = len(self.review.record.moves), self.review.slips()
        said = [sentence("Move {number} of {last}.", number=self.shown, last=last)]
        if known := self.review.assessments.get(self.shown):
            said.append(standing(known))
        name = sentence("Who was winning after each move")
        if slips:
            numbers = listed(*map(str, sorted(slips)))
            name = sentence("Who was winning after each move. Slips: {numbers}", numbers=numbers)
        states = {"valuemin": 0, "valuemax": last, "valuenow": self.shown}
        return Description("slider", name, states={**states, "valuetext": " ".join(said)})

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme = canvas.theme
        draw_face(
            canvas, self.box, theme.background, WidgetState(focused=state.focused), theme.border
        )
        if self.shown:
            cursor = self._column(self.shown)
            cursor = Box.at(cursor.centre, max(6, cursor.width), self.box.height - 4)
            canvas.rounded(cursor, mix(theme.background, theme.text, 0.2), theme.text, radius=3)
        plot = self._inside.cut_top(_BADGE - 2)[1]
        # Each side's mark stands by its own half, so that the graph needs no key.
        signs = Box(self.box.x + _PADDING, plot.y, _SIGN, plot.height).grid(1, 2)
        for player, place in zip(Player, signs, strict=True):
            canvas.sprite(player.lower(), place.centre, _SIGN, theme.colour_of(player))
        canvas.fill(Box.at(plot.centre, plot.width, 1), theme.grid)
        for number in range(1, len(self.review.record.positions)):
            column = self._column(number)
            bar = Box(column.x, plot.y, column.width, plot.height)
            _draw_standing(canvas, bar, self._plotted(number))
        self._draw_badges(canvas)

    @property
    def _inside(self) -> Box:
        return self.box.inset(_PADDING + 2, _PADDING - 2).cut_left(_SIGN + 2)[1]

    def _plotted(self, number: int) -> Assessment | None:
        """What to draw for a move. A win on points grows with its margin, which is at least one."""
        known = self.review.assessments.get(number)
        if not (known and known.winner and self.review.record.end.points):
            return known
        return replace(known, estimate=known.estimate * tanh(abs(known.margin or 1) / 3))

    def _column(self, number: int) -> Box:
        inside = self._inside
        width = inside.width / max(1, len(self.review.record.moves))
        return Box(inside.x + (number - 1) * width, inside.y, width, inside.height)

    def _draw_badges(self, canvas: Canvas) -> None:
        theme, key_move, slips = canvas.theme, self.review.key_move(), self.review.slips()
        # The key move's badge and the shown move's are always full size, and on top.
        for number in sorted(slips, key=lambda number: (number == self.shown, number == key_move)):
            column = self._column(number)
            centre = Point(column.centre.x, column.y + _BADGE / 2 - 2)
            if number in (key_move, self.shown) or column.width > _BADGE:
                _draw_badge(canvas, centre, slips[number], filled=number == key_move)
            else:
                canvas.rounded(Box.at(centre, 4, 4), theme.accent)


def _draw_badge(canvas: Canvas, centre: Point, slip: Slip, filled: bool) -> None:
    theme, badge = canvas.theme, Box.at(centre, _BADGE, _BADGE)
    ink = theme.on_accent if filled else theme.text
    canvas.rounded(badge, theme.accent if filled else theme.control, theme.accent, radius=_BADGE)
    if slip is Slip.MISSED_WIN:
        canvas.sprite("icons/missed-win", centre, _BADGE - 4, ink)
    else:
        canvas.text("?", badge, SMALL_BOLD, ink, "centre")


def _draw_standing(canvas: Canvas, column: Box, assessment: Assessment | None) -> None:
    theme, middle = canvas.theme, column.centre
    width = min(24, column.width - min(4, column.width / 4))
    if assessment is None:
        canvas.rounded(Box.at(middle, 2, 3), theme.grid)
        return
    tip = middle - Point(0, assessment.estimate * column.height / 2)
    colour = theme.colour_of(Player.X if assessment.estimate > 0 else Player.O)
    halfway, length = middle.toward(tip, 0.5), abs(tip - middle)
    if assessment.winner:
        canvas.rounded(Box.at(halfway, width, length), colour, radius=2)
    elif assessment.proven:
        canvas.rounded(Box.at(middle, width, 6), theme.quiet_text, radius=2)
    else:
        head = min(6, max(3, width))
        canvas.fill(Box.at(halfway, 1.5, length), colour)
        canvas.rounded(Box.at(tip, head, head), theme.background, colour)
