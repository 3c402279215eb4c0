"""Home: the games, the chosen one's path, and one large button for the next thing."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from game.match import (
    describe_length,
    describe_rivalry,
    describe_wait,
    menu_boards,
    person_name,
    seat_name,
)
from game.records import Crowns, Game, Rivalry, Standing, Venue
from game.rules import VARIANTS, Board, Player
from game.seats import HUMAN
from game.steps import Steps
from game.ui.board import BoardCard
from game.ui.platform.jobs import Job
from game.ui.scenes.game import SERIES_TITLES
from game.ui.scenes.home.cube_intro import play_as
from game.ui.scenes.home.friend import FriendScene
from game.ui.scenes.home.more import MoreScene
from game.ui.scenes.home.path import Stop, next_stop, path_of
from game.ui.scenes.home.trail import Trail
from game.ui.scenes.online.elsewhere import continue_match, kept_seats, rejoin_button
from game.ui.scenes.profile import PlayerButton, PlayerScene, SettingsScene
from game.ui.scenes.training import daily_status, open_daily_puzzle, progress_of
from game.ui.shell import Context, Scene
from game.ui.toolkit import (
    GAP,
    HEADING,
    LOW_WINDOW,
    MARGIN,
    SMALL_BOLD,
    TOUCH,
    Action,
    Button,
    Caption,
    CaptionedIcon,
    Centred,
    Column,
    Command,
    Element,
    PicturedButton,
    Row,
    Type,
    listed,
)
from game.words import plural, sentence

if TYPE_CHECKING:
    from game.online.tickets import Ticket

_LATEST_GAMES = 64
"""How far the first frame looks for a game to continue."""


class _News(NamedTuple):
    """What takes files to find out, and so waits until the first frame is drawn."""

    player: str = ""
    daily: tuple[bool, int] = False, 0
    done: frozenset[str] = frozenset()
    live: "Ticket | None" = None
    crowns: Crowns = {}  # noqa: RUF012 (it is never changed)
    rivalry: Rivalry | None = None
    """With the friend who was played last."""
    open_series: frozenset[str] = frozenset()
    """Those of the latest games' matches that are a series with no champion yet."""


def _icon(name: str, label: str, on_press: Callable[[], object]) -> Button:
    return Button(name, label, on_press, icon=name).sized(TOUCH)


class MenuScene(Scene):
    """Home, all of which is in sight in any window."""

    help = "menu"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._news = _News()
        self._latest: dict[Board, Game] = {}
        """The player's latest game on each board, the latest first."""
        self._browsing = False
        """Whether a board has been chosen since the latest game was played."""
        self._picked = ""
        """The key of the stop that the player has chosen in place of the next one."""
        self._reading: Job | None = None

    def show(self) -> None:
        before, self._picked, self._reading = self._last_game, "", None
        self._latest = self._latest_games()
        self._browsing &= before == self._last_game
        if self._news.player != self.context.player.player:
            self._news = _News()
        if self.focus not in ("settings", "daily"):
            self.focus = "play"

    def hide(self) -> None:
        super().hide()
        if self._reading:
            self._reading.cancel()

    def update(self) -> None:
        """The news is read once a frame has been drawn."""
        if self.laid_out and not self._reading:
            self._reading = self.context.jobs.interleave(self._read_news(), lambda _: None)

    def commands(self) -> list[Command]:
        """What is waiting, or else the latest game, whose match goes on with a rematch."""
        waiting, game = self._waiting(), self._last_game
        resume = (
            waiting.on_press if waiting else game and partial(continue_match, self.context, game)
        )
        label = sentence("Open your latest game")
        return [Command("latest", label, resume, Action.CONTINUE)] if resume else []

    def layout(self) -> Element:
        area = self.context.canvas.area
        roomy, upright = area.width >= 880 and area.height >= 600, area.width < 640
        gap = MARGIN if roomy else 6
        cards = Row(self._cards(), gap=12 if roomy else 4)
        trail, start = self._path(roomy)
        daily, friend = self._daily(), self._friend()
        if upright:
            page = Column(
                self._header(),
                cards.sized(height=80),
                trail.sized(grow=1),
                start.sized(height=56),
                Row(daily, friend, gap=gap).sized(height=48),
                gap=gap,
            )
            return Centred(page.sized(640, 1000), inset=(GAP, 6))
        page = Column(
            self._header(),
            cards.sized(height=96 if roomy else 48 if area.height < LOW_WINDOW else 64),
            trail.sized(grow=1),
            Row(daily, start.sized(grow=2), friend, gap=gap).sized(height=68 if roomy else 48),
            gap=gap,
        )
        return Centred(page.sized(1200, 800), inset=(32, MARGIN) if roomy else (GAP, 6))

    @property
    def _board(self) -> Board:
        return VARIANTS[self.context.settings.board]

    @property
    def _last_game(self) -> Game | None:
        return next(iter(self._latest.values()), None)

    def _latest_games(self) -> dict[Board, Game]:
        latest: dict[Board, Game] = {}
        for game in self.context.records.games_of(self.context.player.player, _LATEST_GAMES):
            if game.venue is not Venue.LIVE:
                latest.setdefault(game.board, game)
        return latest

    def _read_news(self) -> Steps[None]:
        """Once this has read the career, no later screen waits for it."""
        context, player = self.context, self.context.player.player
        live = next(iter(kept_seats(context)), None)
        self._tell(
            player=player, daily=daily_status(context), done=progress_of(context).done, live=live
        )
        career = yield from context.records.career(player)
        if not self._latest and (game := context.records.to_continue(player)):
            self._latest, context.needs_drawing = {game.board: game}, True
        series = (game for game in self._latest.values() if game.series)
        self._tell(
            crowns=career.crowns,
            rivalry=next(iter(career.friends.rivalries()), None),
            open_series=frozenset(
                game.match
                for game in series
                if not Standing.of(game, context.records.games).champion
            ),
        )

    def _tell(self, **news: Any) -> None:
        before, self._news = self._news, self._news._replace(**news)
        self.context.needs_drawing |= self._news != before

    def _header(self) -> Element:
        context, crowns = self.context, sum(map(len, self._news.crowns.values()))
        player = PlayerButton(
            "player",
            person_name(context.player),
            partial(self._open, PlayerScene),
            seat=context.player,
            crowns=crowns,
        )
        more = CaptionedIcon("more", sentence("More"), partial(self._open, MoreScene), icon="more")
        ask = context.requests.append
        return Row(
            Column(player.sized(200)),
            more.sized(52),
            _icon("settings", sentence("Settings"), partial(self._open, SettingsScene)),
            _icon("help", sentence("Help"), partial(ask, Action.HELP)),
            _icon("quit", sentence("Quit"), partial(ask, Action.QUIT))
            if context.host.can_quit
            else None,
            gap=4,
        )

    def _cards(self) -> list[BoardCard]:
        return [
            BoardCard(
                name,
                board.title(),
                partial(self._choose, name),
                board=board,
                chosen=board is self._board,
                crowns=self._news.crowns.get(name, ()),
            )
            for name, board in menu_boards().items()
        ]

    def _daily(self) -> Element:
        solved, days = self._news.daily
        streak = plural("{count}-day streak", "{count:,}-day streak", days)
        return PicturedButton(
            "daily",
            sentence("Today's puzzle"),
            partial(open_daily_puzzle, self.context),
            sprite="icons/tick" if solved else "icons/calendar",
            colour=self.context.canvas.theme.right if solved else None,
            caption=streak if days else sentence("New each day"),
        )

    def _friend(self) -> Element:
        rivalry = self._news.rivalry
        return PicturedButton(
            "friend",
            sentence("Play a friend"),
            partial(self._open, FriendScene),
            sprite="icons/friends",
            caption=describe_rivalry(rivalry) if rivalry else sentence("Here or far away"),
        )

    def _path(self, roomy: bool) -> tuple[Element, Element]:
        """The path, and the buttons that start what is lit on it, or resume what is waiting."""
        context, board, news = self.context, self._board, self._news
        stops = path_of(board, news.crowns.get(board.name, ()), news.done)
        last = self._latest.get(board)
        side = last.pairing.lone_person if last else None
        opponent = last.pairing.seat(side.opponent).kind if last and side else None
        wanted = self._picked or (opponent if last and not last.is_finished else "")
        picked = (stop for stop in stops if stop.key == wanted)
        lit = next(picked, None) or next_stop(stops, opponent)
        waiting = None if self._picked else self._waiting()
        offer = waiting or Button(
            "play", lit.offer, partial(lit.start, context), sprite="icons/play"
        )
        main = PicturedButton(
            offer.key,
            offer.label,
            offer.on_press,
            primary=True,
            sprite=offer.sprite,
            type_=Type(26, bold=True) if roomy else HEADING,
        )
        if self.focus in ("play", "continue"):
            self.focus = main.key
        second = PicturedButton(
            "second",
            sentence("Go second"),
            partial(play_as, context, lit.key, HUMAN),
            sprite="o",
            colour=context.canvas.theme.x,  # The player's own, whatever their mark.
            type_=SMALL_BOLD,
            stacked=True,
        ).sized(88 if roomy else 76)

        def press(stop: Stop) -> None:
            if stop is lit and not waiting:
                main.on_press()
            else:
                context.play_sound("click")
                self._picked = stop.key

        words = Caption(
            *((sentence("Your game is waiting"), offer.caption) if waiting else lit.about)
        )
        land = list(menu_boards()).index(board.name)
        trail = Trail(stops, lit, land, words, press, self._visit)
        return trail, Row(main, second if lit.is_opponent and not waiting else None, gap=GAP)

    def _waiting(self) -> Button | None:
        """The way back to the live game or the saved one, whichever was played last."""
        game, live = self._last_game, self._news.live
        if self._browsing:
            game = self._latest.get(self._board)
            live = live if live and live.board == self._board.name else None
        if live and not (game and game.when and live.used and game.when > live.used):
            return rejoin_button(self.context, "continue", live)
        if not game or game.pairing.is_watched:
            return None
        if game.is_finished and game.match not in self._news.open_series:
            return None
        side = Player.X if game.pairing.o.player == self.context.player.player else Player.O
        name = seat_name(game.pairing, side, game.board)
        state = describe_wait(game) if game.is_by_message else describe_length(game)
        state = str(SERIES_TITLES[game.series]) if game.series else state
        return Button(
            "continue",
            sentence("Continue with {name}", name=name),
            partial(continue_match, self.context, game),
            sprite="icons/resume",
            caption=listed(game.board.title(), state),
        )

    def _choose(self, board: str) -> None:
        self.context.play_sound("click")
        self.context.change_settings(board=board)
        self._browsing, self._picked = True, ""

    def _visit(self, stop: Stop) -> None:
        self._picked = self.focus = stop.key

    def _open(self, scene: Callable[[Context], Scene]) -> None:
        self.context.open(scene(self.context))
