"""The player's rating, and how they have done against each opponent, a board at a time."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from math import ceil

from game.ai import Tally
from game.ai.learning.strategies import LEARNER_NAMES, LEVEL_NAMES
from game.match import describe_rivalry, menu_boards, player_title
from game.records import level_rating
from game.rules import VARIANTS
from game.seats import HUMAN, RIVAL
from game.steps import finish
from game.ui.scenes.common import ConfirmDialog
from game.ui.scenes.game import start_match
from game.ui.scenes.profile.pictures import panel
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
    Centred,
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
from game.words import in_context, number_text, plural, sentence

_MOST_POINTS = 200
_MOST_FRIENDS = 8
_drawing = lru_cache(1)(Drawing)


@dataclass
class RatingChart(Widget):
    """A player's rating from game to game, among the ratings of the levels."""

    ratings: Sequence[float]
    """The earliest first, from before the first game."""
    levels: Mapping[str, float]
    """By title, in rising order."""

    def describe(self) -> Description:
        chart = sentence(
            "Chart of your rating: from {first} to {last}, and {best} at best.",
            first=round(self.ratings[0]),
            last=round(self.ratings[-1]),
            best=round(max(self.ratings)),
        )
        levels = listed(*(f"{title} {rating:.0f}" for title, rating in self.levels.items()))
        scale = sentence("The levels' ratings: {levels}.", levels=levels)
        return Description("img", f"{chart} {scale}")

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, row, present = canvas.theme, canvas.line_height(SMALL), self.ratings[-1]
        widest = max(canvas.text_width(title, SMALL) for title in self.levels)
        titles, rest = self.box.cut_left(widest, GAP)
        plot, (low, high) = rest.inset(GAP, row), self._span()

        def height(rating: float) -> float:
            return plot.bottom - plot.height * (rating - low) / (high - low)

        # Where two levels are too close for both titles, the one nearer the player is drawn.
        drawn: list[float] = []
        for title, rating in sorted(self.levels.items(), key=lambda level: abs(level[1] - present)):
            y = height(rating)
            if low <= rating <= high and all(abs(y - other) >= 0.75 * row for other in drawn):
                drawn.append(y)
                canvas.fill(Box(rest.x, y, rest.width, 1), mix(theme.panel, theme.grid, 0.45))
                canvas.text(title, Box(titles.x, y - row / 2, widest, row), SMALL, theme.quiet_text)
        end = len(self.ratings) - 1
        games = [*range(0, end, ceil(end / _MOST_POINTS)), end]
        points = [Point(plot.x + plot.width * n / end, height(self.ratings[n])) for n in games]
        _draw_line(canvas, plot, points)

    def _span(self) -> tuple[float, float]:
        """The ratings in view, out to the level on either side: there is always one to aim at."""
        levels, low, high = self.levels.values(), min(self.ratings), max(self.ratings)
        below = max((level for level in levels if level < low), default=low)
        return below, min((level for level in levels if level > high), default=high)


def _draw_line(canvas: Canvas, plot: Box, points: list[Point]) -> None:
    scale, colour = canvas.scale, canvas.theme.accent
    # Drawn from the plot's corner, so that scrolling reuses the image.
    spots = [(point - plot.corner) * scale for point in points]
    latest = disc(spots[-1], 11 * scale, colour, 0.25) + disc(spots[-1], 6 * scale, colour)
    bounds = Box(0, 0, round(plot.width), round(plot.height)).inset(-12).scaled(scale)
    canvas.paste(_drawing(polyline(spots, colour, 3 * scale) + latest, bounds), plot.corner)


class Results:
    """The player's rating on one board, beside their results against each opponent."""

    def __init__(self, scene: Scene) -> None:
        self._scene, self._board = scene, VARIANTS[scene.context.settings.board]

    def read(self) -> None:
        context = self._scene.context
        self._career = finish(context.records.career(context.player.player))
        self._tallies = self._career.tallies

    def layout(self) -> Element:
        context, board = self._scene.context, self._board.name
        boards = {name: each.title() for name, each in menu_boards().items()}
        choice = Choice("board", boards, board, self._choose_board).titled(sentence("Board"))
        counted = any(each.games for each in self._tallies.values())
        reset = Button("reset", sentence("Reset"), self._ask_to_reset, enabled=counted)
        friends = listed(*map(describe_rivalry, self._career.friends.rivalries()[:_MOST_FRIENDS]))
        arranged = Row if page_width(context) >= 680 else Column
        return Column(
            Row(choice, reset.sized(88)),
            arranged(panel(self._rating()), panel(self._table()), gap=MARGIN).sized(
                grow=is_roomy(context.canvas.area)
            ),
            Paragraph(sentence("All time: {score}", score=friends), STRONG) if friends else None,
            gap=12,
        ).sized(grow=1)

    def _choose_board(self, name: str) -> None:
        self._scene.context.play_sound("click")
        self._board = VARIANTS[name]

    def _rating(self) -> Element:
        board, title = self._board, Label(sentence("Your rating"), HEADING)
        if not (rated := self._career.ratings[board.name]):
            promise = sentence(
                "No rating on this board yet. Finish a rated game against the computer, and your "
                "rating will be drawn here, game by game."
            )
            label = sentence("Play {level}, rated", level=player_title("beginner", board))
            play = Button("play", label, self._play, primary=True, sprite="icons/play")
            picture = Sprite("icons/chart", self._scene.context.canvas.theme.accent)
            room = Centred(picture.sized(96, 96)).sized(height=96, grow=1)
            return Column(title, room, Paragraph(promise, quiet=True), play)
        levels = {player_title(name, board): level_rating(board.name, name) for name in LEVEL_NAMES}
        ratings = [rated[0].rating - rated[0].change, *(game.rating for game in rated)]
        standing = plural("After {count:,} rated game", "After {count:,} rated games", len(rated))
        return Column(
            Row(title, Label(str(rated[-1].rating), TITLE, align="right").sized(88)),
            Label(standing, SMALL, quiet=True),
            RatingChart(ratings, levels).sized(height=144, grow=1),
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
        return GridLayout(
            _line(Space(), "", titles, SMALL),
            rows,
            _line(Space(), in_context("opponents", "All"), map(number_text, total.counts), STRONG),
            columns=1,
            gap=4,
        )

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
        context.records.profiles.choose(context.player.player, rated=True)
        start_match(context, self._board.name, HUMAN, "beginner")


def _line(face: Element, name: str, counts: Iterable[str], type_: Type) -> Element:
    numbers = (Label(count, type_, align="right").sized(grow=1) for count in counts)
    return Row(face.sized(36, 32), Label(name, type_).sized(68, grow=0.2), numbers, gap=4)
