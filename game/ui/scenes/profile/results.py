"""The player's rating, and how they have done against each opponent, a board at a time."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import ceil

from game.ai import Tally
from game.ai.learning.strategies import LEARNER_NAMES, LEVEL_NAMES
from game.match import describe_rivalry, menu_boards, player_title
from game.records import RatedGame, level_rating
from game.rules import VARIANTS
from game.seats import HUMAN, RIVAL
from game.steps import finish
from game.ui.scenes.common import ConfirmDialog
from game.ui.scenes.game import start_match
from game.ui.scenes.profile.picture import panel
from game.ui.shell import Scene, is_roomy, page_width
from game.ui.toolkit import (
    BODY,
    GAP,
    HEADING,
    IDLE,
    MARGIN,
    SMALL,
    STRONG,
    TITLE,
    Box,
    Button,
    Canvas,
    Choice,
    Column,
    Description,
    Drawing,
    Element,
    GridLayout,
    Label,
    Paragraph,
    Point,
    Row,
    Space,
    Sprite,
    Type,
    Widget,
    WidgetState,
    disc,
    listed,
    mix,
    polyline,
)
from game.words import DateStyle, date_text, in_context, number_text, plural, sentence

_MOST_POINTS = 200
_MOST_FRIENDS = 8
_MOST_DOTS = 30
_drawing = lru_cache(1)(Drawing)


@dataclass
class RatingChart(Widget):
    """A player's rating from game to game, among the ratings of the levels."""

    ratings: Sequence[float]
    """The earliest first. With none, there are only the levels."""
    levels: Mapping[str, float]
    """By title, in rising order."""
    dates: tuple[str, str] = "", ""
    """Of the first game and the last."""

    def describe(self) -> Description:
        levels = listed(*(f"{title} {rating:.0f}" for title, rating in self.levels.items()))
        said = [sentence("The levels' ratings: {levels}.", levels=levels)]
        if ratings := [round(rating) for rating in self.ratings]:
            chart = sentence(
                "Chart of your rating: from {first} to {last}, and {best} at best.",
                first=ratings[0],
                last=ratings[-1],
                best=max(ratings),
            )
            said.insert(0, chart)
        return Description("img", " ".join(said))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme = canvas.theme
        row, ink = canvas.line_height(SMALL), theme.quiet_text
        widest = max(canvas.text_width(title, SMALL) for title in self.levels)
        titles, rest = self.box.cut_left(widest, GAP)
        below, rest = rest.cut_bottom(row)
        plot, (low, high) = rest.inset(GAP, row / 2), self._span()

        def height(rating: float) -> float:
            return plot.bottom - plot.height * (rating - low) / (high - low)

        # Where two levels are too close for both titles, the one nearer the player is drawn.
        present = self.ratings[-1] if self.ratings else low
        drawn: list[float] = []
        for title, rating in sorted(self.levels.items(), key=lambda level: abs(level[1] - present)):
            y = height(rating)
            if low <= rating <= high and all(abs(y - other) >= 0.75 * row for other in drawn):
                drawn.append(y)
                canvas.fill(Box(rest.x, y, rest.width, 1), mix(theme.panel, theme.grid, 0.45))
                canvas.text(title, Box(titles.x, y - row / 2, widest, row), SMALL, ink)
        if not self.ratings:
            return
        first, last = self.dates
        canvas.text(first if first != last else "", below.grid(2)[0], SMALL, ink)
        canvas.text(last, below.grid(2)[1], SMALL, ink, "right")
        end = len(self.ratings) - 1
        games = [*range(0, end, ceil(end / _MOST_POINTS)), end]
        points = [Point(plot.x + plot.width * n / end, height(self.ratings[n])) for n in games]
        _draw_line(canvas, plot, points)

    def _span(self) -> tuple[float, float]:
        """The ratings in view, out to the level on either side: there is always one to aim at."""
        levels = self.levels.values()
        low, high = min(self.ratings or levels), max(self.ratings or levels)
        below = max((level for level in levels if level < low), default=low)
        return below, min((level for level in levels if level > high), default=high)


def _draw_line(canvas: Canvas, plot: Box, points: list[Point]) -> None:
    scale, colour = canvas.scale, canvas.theme.accent
    # Drawn from the plot's corner, so that scrolling reuses the image.
    corner = Point(plot.x, plot.y)
    spots = [(point - corner) * scale for point in points]
    dots = [disc(spot, 3.5 * scale, colour) for spot in spots if len(spots) <= _MOST_DOTS]
    latest = disc(spots[-1], 11 * scale, colour, 0.25) + disc(spots[-1], 6 * scale, colour)
    shapes = polyline(spots, colour, 3 * scale) + "".join(dots) + latest
    bounds = Box(0, 0, round(plot.width), round(plot.height)).inset(-12).scaled(scale)
    canvas.paste(_drawing(shapes, bounds), corner)


class Results:
    """The player's rating on one board, beside their results against each opponent."""

    def __init__(self, scene: Scene, board: str, choose_board: Callable[[str], None]) -> None:
        self._scene, self._board, self._choose_board = scene, VARIANTS[board], choose_board
        records, self._player = scene.context.records, scene.context.player.player
        career = finish(records.career(self._player))
        self._tallies, self._rated = career.tallies, career.ratings[board]
        self._rivalries = career.friends.rivalries()[:_MOST_FRIENDS]

    def layout(self) -> Element:
        context, board = self._scene.context, self._board.name
        boards = {name: each.title() for name, each in menu_boards().items()}
        choice = Choice("board", boards, board, self._choose_board).titled(sentence("Board"))
        counted = any(each.games for each in self._tallies.values())
        reset = Button("reset", sentence("Reset"), self._ask_to_reset, enabled=counted)
        friends = listed(*map(describe_rivalry, self._rivalries))
        arranged = Row if page_width(context) >= 680 else Column
        return Column(
            Row(choice, reset.sized(88)),
            arranged(panel(self._rating()), panel(self._table()), gap=MARGIN).sized(
                grow=is_roomy(context.canvas.area)
            ),
            Paragraph(sentence("All time: {score}", score=friends), STRONG) if friends else None,
            gap=12,
        ).sized(grow=1)

    def _rating(self) -> Element:
        board, title = self._board, Label(sentence("Your rating"), HEADING)
        levels = {player_title(name, board): level_rating(board.name, name) for name in LEVEL_NAMES}
        if not self._rated:
            promise = sentence(
                "No rating on this board yet. Finish a rated game against the computer, and your "
                "rating will be drawn here, game by game."
            )
            label = sentence("Play {level}, rated", level=player_title("beginner", board))
            play = Button("play", label, self._play, primary=True, sprite="icons/play")
            chart = RatingChart([], levels)
            return Column(
                title, Paragraph(promise, quiet=True), chart.sized(height=128, grow=1), play
            )
        first, latest, count = self._rated[0], self._rated[-1], len(self._rated)
        ratings = [first.rating - first.change, *(game.rating for game in self._rated)]
        standing = plural("After {count:,} rated game", "After {count:,} rated games", count)
        if latest.provisional and self._scene.context.settings.expert:
            standing = plural(
                "Provisional, after {count:,} rated game",
                "Provisional, after {count:,} rated games",
                count,
            )
        return Column(
            Row(title, Label(str(latest.rating), TITLE, align="right").sized(88)),
            Label(standing, SMALL, quiet=True),
            RatingChart(ratings, levels, _dates(first, latest)).sized(height=144, grow=1),
            gap=0,
        )

    def _table(self) -> Element:
        """Each level, each other opponent that has been met, and the total."""
        opponents = *LEVEL_NAMES, RIVAL, *LEARNER_NAMES
        against = {name: self._tallies[self._board.name, name] for name in opponents}
        ink, total = self._scene.context.canvas.theme.text, sum(against.values(), Tally())
        rows = (
            _line(
                Sprite(f"faces/{name}", ink),
                player_title(name, self._board),
                map(number_text, results.counts),
                BODY,
            )
            for name, results in against.items()
            if name in LEVEL_NAMES or results.games
        )
        # Translators: narrow column headings, over numbers of games.
        titles = sentence("Won"), sentence("Drawn"), sentence("Lost")
        last = _line(
            Space(), in_context("opponents", "All"), map(number_text, total.counts), STRONG
        )
        return GridLayout(_line(Space(), "", titles, SMALL), rows, last, columns=1, gap=4)

    def _ask_to_reset(self) -> None:
        context, self._scene.focus = self._scene.context, "board"
        loss = sentence(
            "The counts of wins, draws and losses start again, on every board. "
            "Your ratings stay, and so do your games."
        )
        reset = partial(context.records.reset_statistics, context.player.player)
        context.open(
            ConfirmDialog(context, sentence("Reset the results?"), loss, sentence("Reset"), reset)
        )

    def _play(self) -> None:
        context, self._scene.focus = self._scene.context, "board"
        context.records.profiles.choose(self._player, rated=True)
        start_match(context, self._board.name, HUMAN, "beginner")


def _line(face: Element, name: str, counts: Iterable[str], type_: Type) -> Element:
    numbers = (Label(count, type_, align="right").sized(grow=1) for count in counts)
    return Row(face.sized(36, 32), Label(name, type_).sized(68, grow=0.2), numbers, gap=4)


def _dates(first: RatedGame, last: RatedGame) -> tuple[str, str]:
    start, end = first.game.when, last.game.when
    if not (start and end):
        return "", ""
    style: DateStyle = "MMMd" if start.year == end.year else "yMMM"
    return date_text(start, style), date_text(end, style)
