"""First to three and the cup: the race for the trophy, and its champion."""

from dataclasses import dataclass
from functools import partial

from game.match import Change, Ink, Picture, score_text
from game.records import (
    WINS_NEEDED,
    Game,
    Series,
    Standing,
    cup_boards,
    winner_in_series,
)
from game.rules import Player, Position
from game.ui.board import StillBoard
from game.ui.scenes.common import Ending
from game.ui.scenes.game.play import MatchSession
from game.ui.scenes.game.screen import GameScene
from game.ui.shell import BoardPage, Context, Scene, is_roomy
from game.ui.toolkit import (
    GAP,
    IDLE,
    SMALL,
    SMALL_BOLD,
    STRONG,
    Action,
    Box,
    Button,
    Canvas,
    Card,
    Column,
    Description,
    Element,
    Point,
    Widget,
    WidgetState,
    listed,
    mix,
)
from game.words import Phrase, sentence

SERIES_TITLES = {Series.THREE: Phrase("First to 3"), Series.CUP: Phrase("The cup")}


def open_series(context: Context, game: Game) -> "SeriesScene":
    context.open(scene := SeriesScene(context, game))
    return scene


@dataclass
class Race(Widget):
    """Each player's stars, won and still to win, on the way to the trophy between them."""

    standing: Standing
    first_side: Player

    def describe(self) -> Description:
        title, wins = SERIES_TITLES[self.standing.series], map(self.standing.wins, Player)
        return Description("note", listed(str(title), score_text(*wins)))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, box, standing = canvas.theme, self.box, self.standing
        canvas.rounded(Box.at(box.centre, box.height, box.height), theme.gold, radius=box.height)
        canvas.sprite("trophy", box.centre, box.height * 0.72, theme.gold)
        wins = [standing.wins(side) for side in Player]
        in_cup = standing.series is Series.CUP
        counts = [won + standing.games_left if in_cup else max(won, WINS_NEEDED) for won in wins]
        step = min(box.height, (box.width - box.height - GAP) / 2 / max(1, *counts))
        sides = self.first_side, self.first_side.opponent
        for side, won, places, outward in zip(sides, wins, counts, (-1, 1), strict=True):
            for place in range(places):
                at = box.centre + Point(outward * (box.width / 2 - step * (place + 0.5)), 0)
                if place < won:
                    canvas.sprite("icons/star", at, step * 0.95, theme.colour_of(side))
                else:
                    canvas.sprite("icons/star", at, step * 0.6, mix(theme.panel, theme.grid, 0.6))


@dataclass
class _Result(Widget):
    """A game of a finished series: how its board ended, if there is room, and who won it."""

    game: Game
    name: str
    winner: Player | None
    swapped: bool
    """Whether the players had each other's marks, and so the marks each other's colours."""

    def describe(self) -> Description:
        return Description("note", listed(self.game.board.title(), self.name))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, box, large = canvas.theme, self.box, self.box.height >= 56
        star, words = box.cut_right(min(32, box.height), GAP)
        if large:
            picture, words = words.cut_left(min(box.height, 112), 2 * GAP)
            canvas.theme = theme.exchanged() if self.swapped else theme
            StillBoard(Picture(self.game.position), theme.panel, box=picture).draw(canvas)
            canvas.theme = theme
        title, name = Box.at(words.centre, words.width, 44).grid(1, 2) if large else words.grid(2)
        canvas.text(self.game.board.title(), title, SMALL, theme.quiet_text)
        canvas.text(self.name, name, STRONG if large else SMALL_BOLD)
        if self.winner:
            canvas.sprite("icons/star", star.centre, star.width * 0.8, theme.colour_of(self.winner))


class SeriesSession(MatchSession):
    """One game of a series. It cannot be started afresh, and its ending cannot be undone."""

    def __init__(self, scene: Scene, game: Game) -> None:
        super().__init__(scene, game)
        self.standing = Standing.of(self.game, self.context.records.games)

    def changed(self, change: Change) -> None:
        super().changed(change)
        if self.game.is_over:
            self.standing = Standing.of(self.game, self.context.records.games)

    def wins(self, side: Player) -> int:
        return self.standing.wins(Player.X if side is self.first_side else Player.O)

    def draws(self) -> int:
        return self.standing.wins(None)

    def match_tally(self) -> str:
        number, total = self.game.number + 1, len(cup_boards())
        if self.standing.series is not Series.CUP:
            return str(SERIES_TITLES[self.standing.series])
        if number > total:
            return sentence("Tie-break")
        return sentence("Game {number} of {total}", number=number, total=total)

    def status(self) -> tuple[str, str]:
        """The first game on each board opens with its rules."""
        game = self.game
        if game.has_begun or any(each.board is game.board for each in self.standing.played):
            return super().status()
        return self.turn(), ". ".join(filter(None, (self.new_mark(), self._rules())))

    def result_note(self) -> str:
        standing, due = self.standing, self.standing.next_game
        if standing.champion:
            return ""
        if standing.owes_a_turn:
            side = Player.X if due.pairing.first is self.first_side else Player.O
            return sentence("Now {name} gets a turn as X.", name=self.name_of(side))
        if standing.has_run_its_course:
            return sentence("All level, so play on!")
        moves_on = due.board is not self.game.board
        return sentence("Next: {name}", name=due.board.title()) if moves_on else ""

    def buttons(self) -> list[Button]:
        due = self.game.is_over and not self.standing.champion
        onward = Button(
            "new",
            sentence("Next game"),
            self.open_next,
            Action.NEW,
            sprite="icons/play",
            enabled=due,
            primary=due,
        )
        return [onward if each.key == "new" else each for each in super().buttons()]

    def open_next(self) -> None:
        game = self.context.records.profiles.with_present_names(self.standing.next_game)
        self.context.play_sound("swap")
        self.context.back()
        session = open_series(self.context, game).session
        session.has_new_marks = session.first_side is not self.first_side


class SeriesScene(GameScene[SeriesSession]):
    """The game screen, with the race over its panel. At the end the champion takes the stage."""

    win_emblem = "three-stars#one"
    extra_height = 40

    def __init__(self, context: Context, game: Game) -> None:
        super().__init__(context, partial(SeriesSession, game=game))
        self._celebrating = False

    def update(self) -> None:
        """The last game's own ending is seen first."""
        super().update()
        due = self.session.standing.champion and not self.end_animation.ending
        if due and not self._celebrating:
            self._celebrating, self.focus, self.context.needs_drawing = True, "again", True
            self.end_animation.begin(Ending.CROWN)

    def layout(self) -> Element:
        page = super().layout()
        if not self._celebrating:
            return page
        canvas, session, standing = self.context.canvas, self.session, self.session.standing
        page.place(canvas, canvas.area)  # The confetti flies where the board was.
        side = session.first_side if standing.champion is Player.X else session.first_side.opponent
        card = Card(
            sentence("{name} is the champion!", name=session.name_of(side)),
            score_text(*map(standing.wins, Player)),
            owner=Ink.GOLD,
            emblem="trophy",
            filled=True,
            rays=True,
        )
        again = Button(
            "again", sentence("Rematch"), session.open_next, primary=True, sprite="icons/again"
        )
        return BoardPage(
            self.context,
            self.end_animation.staged(card, Picture(Position(self.game.board))),
            self._summary(),
            [session.review_button(), again],
            back_label=session.back_label(),
            least_body=168,
        )

    def _summary(self) -> Element:
        session, canvas = self.session, self.context.canvas
        sides = {Player.X: session.first_side, Player.O: session.first_side.opponent}
        rows = []
        for game in session.standing.played[-len(cup_boards()) :]:
            winner = sides[first] if (first := winner_in_series(game)) else None
            name = session.name_of(winner) if winner else sentence("A draw")
            swapped = game.pairing.first is not session.first_side
            rows.append(_Result(game, name, winner, swapped).sized(grow=1))
        return Column(self._race(), rows, gap=4 if is_roomy(canvas.area) else 0)

    def _race(self) -> Element:
        height = 48 if is_roomy(self.context.canvas.area) else 24
        return Race(self.session.standing, self.session.first_side).sized(height=height)

    def _panel(self, main: Button | None) -> Element:
        return Column(self._race(), super()._panel(main).sized(grow=1), gap=4)
