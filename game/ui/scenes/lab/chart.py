"""A learner's wins, draws and losses against one opponent, over its training."""

from collections.abc import Mapping
from math import log1p

from game.ai import Tally
from game.ui.toolkit import (
    GAP,
    IDLE,
    SMALL,
    SMALL_BOLD,
    STRONG,
    Box,
    Canvas,
    Colour,
    Description,
    Drawing,
    Panel,
    Point,
    Theme,
    Widget,
    WidgetState,
    disc,
    mix,
    polyline,
)
from game.words import number_text, sentence

_TICKS = {0: "0", 10: "10", 100: "100", 10**3: "1k", 10**4: "10k", 10**5: "100k", 10**6: "1M"}
_ROW = SMALL.line_height
_KEY = 14


class Chart(Widget):
    """A line chart. It lasts as long as its scene, so that it can cache its lines."""

    _lines: Drawing | None = None

    def showing(
        self, title: str, results: Mapping[int, Tally], earlier: Mapping[int, Tally]
    ) -> "Chart":
        """Show `results`, and `earlier` dashed. Both are by games trained, in rising order."""
        self._title, self._results, self._earlier = title, results, earlier
        self._extent = max([100, *results, *earlier])
        return self

    def describe(self) -> Description:
        tests = list(self._results.items())
        said = [
            sentence(
                "Games trained: {trained}. Won {won}, drawn {drawn}, lost {lost}.",
                trained=trained,
                **dict(zip(("won", "drawn", "lost"), tally.counts, strict=True)),
            )
            for trained, tally in tests[:1] + tests[1:][-1:]
        ]
        return Description("img", " ".join([sentence("Chart: {title}.", title=self._title), *said]))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        Panel(box=self.box).draw(canvas)
        header, rest = self.box.inset(12, 12 if self.box.height >= 220 else 6).cut_top(
            STRONG.line_height, GAP
        )
        title = self._draw_legend(canvas, header)
        canvas.text(self._title, title, STRONG if title.width >= 120 else SMALL_BOLD)
        plot = rest.cut_bottom(2 * _ROW)[1].cut_left(40)[1].cut_right(GAP)[1]
        self._draw_axes(canvas, plot)
        self._draw_lines(canvas, plot)
        axis = sentence("Games trained (log scale)")
        if self._earlier:
            axis = sentence("Games trained · dashed: the earlier run")
        elif self._results:
            size = self._results[max(self._results)].games
            axis = sentence("Games trained (log scale) · {count}-game tests", count=size)
        canvas.text(axis, rest.cut_bottom(_ROW)[0], SMALL, canvas.theme.quiet_text, "centre")

    def _draw_legend(self, canvas: Canvas, rest: Box) -> Box:
        """Draw the legend, and return the room that is left for the title."""
        words = sentence("Won"), sentence("Drawn"), sentence("Lost")
        title = canvas.text_width(self._title, SMALL_BOLD)
        for type_ in canvas.shrinking(SMALL):
            widths = [canvas.text_width(each, type_) for each in words]
            if title + sum(_KEY + width + GAP for width in widths) <= rest.width:
                break
        entries = zip(words, widths, _colours(canvas.theme), strict=True)
        for text, width, colour in reversed(list(entries)):
            entry, rest = rest.cut_right(_KEY + width, GAP)
            swatch, label = entry.cut_left(_KEY - 4, 4)
            canvas.rounded(Box.at(swatch.centre, swatch.width, 4), colour, radius=2)
            canvas.text(text, label, type_, canvas.theme.quiet_text)
        return rest

    def _draw_axes(self, canvas: Canvas, plot: Box) -> None:
        theme = canvas.theme
        ink, rule = theme.quiet_text, mix(theme.panel, theme.grid, 0.35)
        steps = 4 if plot.height >= 140 else 2 if plot.height >= 40 else 1
        for share in (step / steps for step in range(steps + 1)):
            level = self._spot(plot, 0, share).y
            canvas.fill(Box(plot.x, level, plot.width, 1), rule)
            label = Box(plot.x - 50, level - _ROW / 2, 44, _ROW)
            canvas.text(number_text(share, ".0%"), label, SMALL, ink, "right")
        last, row = number_text(self._extent), Box(plot.x, plot.bottom + 2, plot.width + 4, _ROW)
        canvas.text(last, row, SMALL, ink, "right")
        for games, tick in _TICKS.items():
            across = self._spot(plot, games, 0).x
            if across < row.right - canvas.text_width(last, SMALL) - 20:
                canvas.fill(Box(across, plot.y, 1, plot.height), rule)
                canvas.text(tick, Box(across - 20, row.y, 40, _ROW), SMALL, ink, "centre")

    def _draw_lines(self, canvas: Canvas, plot: Box) -> None:
        if not (self._results or self._earlier):
            return
        scale, shapes = canvas.scale, ""
        for index, colour in reversed(list(enumerate(_colours(canvas.theme)))):
            if points := self._points(plot, self._earlier, index, scale):
                line = polyline(points, colour, 1.5 * scale)
                shapes += f'<g stroke-dasharray="{4 * scale} {5 * scale}">{line}</g>'
                shapes += disc(points[-1], 2 * scale, colour)
            if points := self._points(plot, self._results, index, scale):
                shapes += polyline(points, colour, 2.5 * scale) + disc(
                    points[-1], 4 * scale, colour
                )
        bounds = plot.inset(-5).scaled(scale)
        # Two charts' new lines are too much for one frame on a phone, so the second waits a frame.
        lines = self._lines
        if not lines or lines.bounds != bounds or (lines.elements != shapes and not canvas.moving):
            lines = self._lines = Drawing(shapes, bounds)
            canvas.moving = True
        canvas.paste(lines, Point(0, 0))

    def _points(
        self, plot: Box, results: Mapping[int, Tally], index: int, scale: float
    ) -> list[Point]:
        return [
            self._spot(plot, games, tally.counts[index] / tally.games) * scale
            for games, tally in results.items()
        ]

    def _spot(self, plot: Box, games: int, share: float) -> Point:
        along = log1p(games / 10) / log1p(self._extent / 10)
        return Point(plot.x + along * plot.width, plot.bottom - share * plot.height)


def _colours(theme: Theme) -> tuple[Colour, Colour, Colour]:
    return theme.o, theme.quiet_text, theme.x
