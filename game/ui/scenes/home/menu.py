"""The first screen: a board, an opponent, and Play."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from game.match import (
    chosen_level,
    chosen_pairing,
    describe_level,
    describe_wait,
    latest_level,
    menu_boards,
    person_name,
    player_title,
    seat_name,
    stand_in_notice,
)
from game.records import Game, invitation, level_due
from game.rules import VARIANTS, GameRecord, Player
from game.seats import HUMAN
from game.steps import Steps
from game.ui.board import BoardCard, StillBoard
from game.ui.platform.jobs import Job
from game.ui.scenes.game import level_choice, play_button
from game.ui.scenes.home.cube_intro import start_chosen_match
from game.ui.scenes.home.pairing import PairingScene, seat_players
from game.ui.scenes.lab import LabScene
from game.ui.scenes.online.elsewhere import (
    ElsewhereScene,
    continue_match,
    kept_seats,
    rejoin_button,
)
from game.ui.scenes.profile import PlayerScene, PlayersScene, SettingsScene
from game.ui.scenes.training import (
    LessonListScene,
    PuzzleListScene,
    daily_status,
    open_daily_puzzle,
)
from game.ui.shell import AnalysisRequest, Context, Scene, tool_buttons
from game.ui.toolkit import (
    BODY,
    GAP,
    HEADING,
    MARGIN,
    SMALL,
    SMALL_BOLD,
    TITLE,
    TOUCH,
    Action,
    Box,
    Builder,
    Button,
    Canvas,
    Centred,
    Column,
    Element,
    Label,
    Option,
    Paragraph,
    PicturedButton,
    PicturedChoice,
    Row,
    Space,
    Sprite,
    Widget,
)
from game.words import Phrase, counted, in_context, plural, sentence

if TYPE_CHECKING:
    from game.online.tickets import Ticket

_MOST_COUNTED = 9
_WIDEST, _NARROWEST_CARD = 1040, 136
_LATEST_GAMES = 64
"""How far the first frame looks for a game to continue."""


def _analysis(context: Context) -> AnalysisRequest:
    return AnalysisRequest(GameRecord(VARIANTS[context.settings.board], ()))


_LINKS: dict[str, tuple[Phrase, str, Callable[[Context], Scene | AnalysisRequest]]] = {
    # Translators: these six share one row on a phone, so each is one short word.
    "lessons": (Phrase("Lessons"), "book", LessonListScene),
    "puzzles": (Phrase("Puzzles"), "puzzle", PuzzleListScene),
    "analyse": (Phrase("Analyse"), "branch", _analysis),
    "lab": (Phrase("Lab"), "flask", LabScene),
    "player": (Phrase("Your page"), "person", PlayerScene),
}


class _News(NamedTuple):
    """What takes files to find out, and so waits until the first frame is drawn."""

    daily_solved: bool = False
    streak: int = 0
    more_games: int = 0
    suggested: str | None = None
    live: "Ticket | None" = None


@dataclass(kw_only=True)
class _ContinueButton(PicturedButton):
    short_caption: str
    """What it says where the caption would not fit."""

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        if canvas.text_width(self.caption) > box.width - (72 if box.width >= 200 else 40):
            self.caption = self.short_caption
        return super().place(canvas, box)


class MenuScene(Scene):
    """The menu, all of which is in sight in any window."""

    help = "menu"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._waiting_match: Game | None = None
        self._stills = {name: StillBoard() for name in menu_boards()}
        self._news = _News()
        self._news_for: tuple[str, str | None] | None = None
        self._reading: Job | None = None
        self._drawn = False

    def show(self) -> None:
        self._waiting_match = self.context.records.to_continue(
            self.context.player.player, _LATEST_GAMES
        )
        self._news_for = None
        if self.focus not in (*_LINKS, "settings", "daily"):
            from_seating = self.focus in ("player", "friend", "more", "pair", "elsewhere")
            self.focus = "continue" if self._waiting_match and not from_seating else "play"

    def update(self) -> None:
        settings = self.context.settings
        subject = settings.board, chosen_level(settings)
        if self._drawn and subject != self._news_for:
            self._news_for = subject
            if self._reading:
                self._reading.cancel()
            self._reading = self.context.jobs.interleave(self._read_news(*subject), self._show_news)

    def draw(self) -> None:
        super().draw()
        self._drawn = True

    def layout(self) -> Element:
        area = self.context.canvas.area
        roomy = area.width >= 760 and area.height >= 640
        header, links = self._header(roomy), Builder(self._links)
        cards, daily, resume = Builder(partial(self._cards, roomy)), self._daily(), self._resume()
        opponent, level, about, side = SeatPicker(self.context, roomy).rows(self._news.suggested)
        play = play_button(sentence("Play"), self._play, TITLE if roomy else HEADING)
        if roomy:
            start = Row(daily, play.sized(grow=1 if resume else 2), resume, gap=MARGIN)
            page = Column(
                header.sized(height=TOUCH),
                Space(),
                cards.sized(grow=1),
                Space(),
                Row(opponent, side, gap=3 * MARGIN).sized(height=48),
                level.sized(height=88),
                about.sized(height=28),
                start.sized(height=64),
                links,
            )
            return Centred(page.sized(_WIDEST, 760), inset=(24, MARGIN))
        row = TOUCH if area.height < (724 if area.height >= 600 else 456) else 56
        for each in opponent, side, level, links:
            each.sized(height=row)
        waiting = Row(daily, resume).sized(height=row + 4)
        if area.height >= 600:
            page = Column(
                header,
                cards.sized(grow=1),
                Space(),
                opponent,
                Column(level.sized(height=row + 4), about.sized(height=40), side, gap=2),
                play.sized(height=row + 12),
                Space(),
                waiting,
                links.sized(height=row + 4),
            )
            return Centred(page.sized(640, 840), inset=(12, 12))
        seats = Column(level, about.sized(grow=1), side, gap=2).sized(grow=1)
        halves = Row(
            Column(cards.sized(grow=1), waiting),
            Column(opponent, seats, play.sized(height=row + 4)),
            gap=12,
        )
        page = Column(header, halves.sized(grow=1), links)
        return Centred(page.sized(_WIDEST, 520), inset=(12, GAP))

    def _read_news(self, board: str, level: str | None) -> Steps[_News]:
        """This also reads every game and replays the ratings, so that no later screen waits."""
        records, player = self.context.records, self.context.player.player
        live = next(iter(kept_seats(self.context)), None)
        self._show_news(_News(*daily_status(self.context), live=live))
        unaided = yield from records.ratings(player, board, rated=False)
        yield from records.ratings(player, board)
        yield
        latest = self._waiting_match = records.to_continue(player)
        more_games = sum(game != latest for game in records.unfinished(player))
        suggested = level_due(unaided, level) if level else None
        return self._news._replace(more_games=more_games, suggested=suggested)

    def _show_news(self, news: _News) -> None:
        self.context.needs_drawing |= news != self._news
        self._news = news

    def _header(self, roomy: bool) -> Element:
        context, theme = self.context, self.context.canvas.theme
        width = context.canvas.area.width
        settings = partial(self._open, SettingsScene)
        tools = tool_buttons(
            context, Button("settings", sentence("Settings"), settings, icon="settings")
        )
        if context.host.can_quit:
            leave, wide = partial(context.requests.append, Action.QUIT), width >= 584
            quit_ = Button("quit", sentence("Quit"), leave, icon="" if wide else "quit")
            tools.append(quit_.sized(72 if wide else TOUCH))
        logo = Row(Sprite("x", theme.x), Sprite("o", theme.o), Space().sized(0), gap=4).sized(68)
        title = Label(sentence("Tic Tac Toe"), TITLE if roomy else HEADING)
        has_logo = width - len(tools) * (TOUCH + GAP) >= 304
        return Row(logo if has_logo else None, title, tools).sized(height=TOUCH)

    def _cards(self, roomy: bool, box: Box) -> Element:
        """One row if that leaves each card room for its title, and otherwise two."""
        chosen, gap = self.context.settings.board, 12 if roomy else GAP
        cards = [
            BoardCard(board, name == chosen, partial(self._choose, name), self._stills[name])
            for name, board in menu_boards().items()
        ]
        split = len(cards) if box.width / len(cards) >= _NARROWEST_CARD else (len(cards) + 1) // 2
        rows = (Row(row, gap=gap).sized(grow=1) for row in (cards[:split], cards[split:]) if row)
        return Column(rows, gap=gap)

    def _daily(self) -> Element:
        solved, days = self._news.daily_solved, self._news.streak
        streak = plural("{count}-day streak", "{count:,}-day streak", days)
        return PicturedButton(
            "daily",
            sentence("Today's puzzle"),
            partial(open_daily_puzzle, self.context),
            sprite="icons/tick" if solved else "icons/calendar",
            caption=streak if days else sentence("New each day"),
        )

    def _resume(self) -> Element | None:
        """The live game or the saved one, whichever was played last."""
        game, live = self._waiting_match, self._news.live
        if live and not (game and game.when and live.used and game.when > live.used):
            button = rejoin_button(self.context, "continue", live)
            return replace(button, shortcut=Action.CONTINUE, chosen=True)
        return self._continue(game) if game else None

    def _continue(self, game: Game) -> Element:
        more, short = self._news.more_games, game.board.title()
        x, o = (seat_name(game.pairing, side, game.board) for side in Player)
        caption = sentence("{board}, {x} v {o}", board=short, x=x, o=o)
        if more > _MOST_COUNTED:
            caption = short = sentence("More in Games")
        elif more:
            caption = short = counted("{count} more in Games", more)
        elif game.is_by_message and not game.is_finished:
            caption, short = describe_wait(game), sentence("By message")
        return _ContinueButton(
            "continue",
            sentence("Continue"),
            partial(continue_match, self.context, game),
            Action.CONTINUE,
            sprite="icons/resume",
            caption=caption,
            short_caption=short,
            chosen=game.has_begun and not game.is_finished,
        )

    def _links(self, box: Box) -> Element:
        """On a phone they fit only if a long word gets more room than a short one."""
        canvas, links = self.context.canvas, []
        share = box.width / len(_LINKS)
        for key, (label, icon, scene) in _LINKS.items():
            link = PicturedButton(
                key,
                str(label),
                partial(self._open, scene),
                sprite=f"icons/{icon}",
                bare=True,
                stacked=share < 120 * canvas.text_zoom,
            )
            wanted = canvas.text_width(link.label, SMALL_BOLD) / canvas.text_zoom + GAP
            links.append(link.sized(TOUCH, grow=max(1, wanted - TOUCH) if share < 90 else 1))
        return Row(links, gap=0)

    def _choose(self, board: str) -> None:
        self.context.play_sound("click")
        self.context.change_settings(board=board)

    def _open(self, scene: Callable[[Context], Scene | AnalysisRequest]) -> None:
        if isinstance(wanted := scene(self.context), Scene):
            self.context.open(wanted)
        else:
            self.context.requests.append(wanted)

    def _play(self) -> None:
        self.focus = "play"
        start_chosen_match(self.context)


class SeatPicker:
    """The menu's questions about who plays: Computer or Friend, a level and a side."""

    def __init__(self, context: Context, roomy: bool) -> None:
        settings = context.settings
        self._context, self._roomy, self._theme = context, roomy, context.canvas.theme
        self._board, self._pairing = VARIANTS[settings.board], chosen_pairing(settings)
        self._side = self._pairing.lone_person or Player.X
        self._level = latest_level(settings)
        self._with_friend = settings.x == settings.o == HUMAN

    def rows(self, suggested: str | None) -> tuple[Element, Element, Element, Element]:
        """The kind of opponent, the opponent itself, a line about it, and the player's own row."""
        settings = self._context.settings
        who: Element
        own: Element
        if chosen_level(settings):
            kind, about = "computer", self._about(suggested)
            who = self._levels(suggested)
            own = Row(self._person().sized(grow=2), self._sides().sized(grow=3))
        elif self._with_friend:
            kind, about = "friend", sentence("Take turns here, X first. A rematch swaps sides.")
            who = Row(self._person(), self._person(friend=True))
            own = self._link("elsewhere", sentence("Friend elsewhere"), ElsewhereScene, "globe")
        else:
            advice = sentence("Choose Computer or Friend for an ordinary game.")
            kind, about = "", stand_in_notice(settings) or advice
            who, own = self._pair(), self._person()
        caption = Paragraph(about, BODY if self._roomy else SMALL, quiet=True, align="centre")
        return self._opponents(kind), who, Centred(caption), own

    def _link(
        self, key: str, label: str, scene: Callable[[Context], Scene], icon: str
    ) -> PicturedButton:
        return PicturedButton(
            key, label, lambda: self._context.open(scene(self._context)), sprite=f"icons/{icon}"
        )

    def _opponents(self, chosen: str) -> Element:
        options = {
            "computer": Option(sentence("Computer"), "icons/computer", self._theme.accent),
            # Translators: beside "Computer", in half a narrow row.
            "friend": Option(sentence("Friend"), "icons/friends", self._theme.accent),
        }
        choice = PicturedChoice("opponent", options, chosen, self._choose_opponent)
        more = self._link("more", sentence("More"), PairingScene, "more")
        return Row(
            choice.titled(sentence("Opponent")).sized(grow=0.775),
            replace(more, chosen=not chosen, bare=True).sized(grow=0.225),
        )

    def _levels(self, suggested: str | None) -> Element:
        colour = self._theme.colour_of(self._side.opponent)
        choose = partial(self._seat_against, self._side)
        return level_choice(self._board, colour, self._level, choose, self._roomy, suggested)

    def _sides(self) -> Element:
        options = {
            "X": Option(in_context("who moves first", "First"), "x", self._theme.x),
            "O": Option(in_context("who moves first", "Second"), "o", self._theme.o),
        }
        return PicturedChoice(
            "side",
            options,
            str(self._side),
            lambda side: self._seat_against(Player(side), self._level),
        ).titled(sentence("Side"))

    def _person(self, friend: bool = False) -> Element:
        """With a friend, each name carries its mark."""
        name = person_name(self._context.friend if friend else self._context.player)
        key, side = ("friend", Player.O) if friend else ("players", Player.X)
        button = self._link(key, name, partial(PlayersScene, friend=friend), "person")
        if self._with_friend:
            button.sprite, button.colour = side.lower(), self._theme.colour_of(side)
        return button

    def _pair(self) -> Element:
        x, o = (
            person_name(self._context.player)
            if seat.is_person
            else player_title(seat.kind, self._board)
            for seat in self._pairing.seats
        )
        # Translators: "v" is "versus", between two names.
        label = sentence("{x} (X) v {o} (O)", x=x, o=o)
        return self._link(
            "pair", label, PairingScene, "eye" if self._pairing.is_watched else "computer"
        )

    def _about(self, suggested: str | None) -> str:
        if not suggested:
            return describe_level(self._level, self._board)
        return sentence(
            "You are doing well against {name}. {invitation}",
            name=player_title(self._level, self._board),
            invitation=invitation(suggested, self._board),
        )

    def _choose_opponent(self, kind: str) -> None:
        self._seat_against(self._side, HUMAN if kind == "friend" else self._level)

    def _seat_against(self, side: Player, opponent: str) -> None:
        seat_players(self._context, *((HUMAN, opponent) if side is Player.X else (opponent, HUMAN)))
