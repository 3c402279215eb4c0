"""Play a friend: at this screen, or at another. What is online is imported when it is needed."""

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from game.match import describe_rivalry, menu_boards, person_name, score_text, seated_game
from game.records import Game, Rivalry, Series, Standing, cup_boards
from game.rules import VARIANTS, Player
from game.seats import HUMAN, Seat
from game.steps import finish
from game.ui.scenes.common import ConfirmDialog, ask_for_paste
from game.ui.scenes.game import SERIES_TITLES, chosen_clock, clock_choice, open_series, play_button
from game.ui.scenes.home.cube_intro import play_as
from game.ui.scenes.online.elsewhere import continue_match, kept_seats, rejoin_button
from game.ui.scenes.profile import PlayersScene
from game.ui.shell import Page, Scene
from game.ui.toolkit import (
    BODY,
    GAP,
    HEADING,
    MARGIN,
    SMALL,
    STRONG,
    Button,
    Centred,
    Column,
    Element,
    GridLayout,
    Label,
    Option,
    Paragraph,
    PicturedButton,
    PicturedChoice,
    Row,
    Space,
    Type,
    listed,
)
from game.words import counted, sentence

if TYPE_CHECKING:
    from game.online.tickets import Ticket

_MOST_LISTED = 8
_ONE_GAME = "none"


def _all_time(record: Rivalry, large: bool) -> Element:
    """Two friends' wins in all their games, to stand between them."""
    draws = counted("{count} drawn", record.draws) if record.draws else ""
    score = score_text(record.wins, record.losses)
    lines = Column(
        Label(sentence("All time"), SMALL, True, "centre").sized(height=16),
        Label(score, Type(64 if large else 32, bold=True), align="centre").sized(grow=1),
        Label(draws, SMALL, True, "centre").sized(height=16),
        gap=0,
    )
    return Centred(lines.sized(height=104)).sized(160 if large else 88)


class FriendScene(Scene):
    """Two people here, over the ways to a friend elsewhere and the live games not yet over."""

    focus = "play"
    help = "elsewhere"
    _series: Series | None = None
    """What the two are to play for."""

    def show(self) -> None:
        context, player = self.context, self.context.player.player
        self._seats = kept_seats(context, finished=True)[:_MOST_LISTED]
        friends = finish(context.records.career(player)).friends
        self._record = friends.rivalry_with(context.friend)
        rivalries = friends.rivalries()
        self._others = [each for each in rivalries if each.friend != self._record.friend]
        self._last_played_another = bool(rivalries) and rivalries[0] in self._others
        two = {player, context.friend.player}
        latest: dict[Series, Game] = {}
        for game in context.records.games:  # A series outlives the deletion of one of its games.
            if game.series and {seat.player for seat in game.pairing.seats} == two:
                latest.setdefault(game.series, game)
        self._waiting: dict[Series | None, Game] = {
            series: context.records.profiles.with_present_names(game)
            for series, game in latest.items()
            if not Standing.of(game, context.records.games).champion
        }
        """The latest game between these two in each kind of series that has no champion yet."""
        self._series = self._series or next(iter(self._waiting), None)

    def layout(self) -> Element:
        context, area = self.context, self.context.canvas.area
        ways = [
            PicturedButton(
                "host",
                sentence("Host"),
                self._host,
                sprite="icons/house",
                caption=sentence("Invite a friend to play live"),
            ),
            PicturedButton(
                "join",
                sentence("Join"),
                self._join,
                sprite="icons/enter",
                caption=sentence("Use a friend's link or address"),
            ),
            PicturedButton(
                "message",
                sentence("By message"),
                self._by_message,
                sprite="icons/letter",
                caption=sentence("Take turns by sending a code"),
            ),
            PicturedButton(
                "paste",
                sentence("Paste a code"),
                partial(ask_for_paste, context),
                sprite="icons/file",
                caption=sentence("Open what a friend has sent"),
            ),
        ]
        seats = [
            Row(
                rejoin_button(context, f"rejoin-{place}", ticket),
                Button(f"forget-{place}", sentence("Forget"), partial(self._forget, ticket)).sized(
                    88
                ),
            ).sized(height=56)
            for place, ticket in enumerate(self._seats)
        ]
        wide, roomy = area.width >= 880, area.height >= 680
        large = wide and roomy
        high = 68 if roomy else 56
        people = Row(
            self._person("players", Player.X),
            _all_time(self._record, large),
            self._person("partner", Player.O),
        )
        rules = Paragraph(self._rules(), BODY if large else SMALL, align="centre")
        lines = 2 if area.width >= 560 else 3
        here = Column(
            people.sized(height=min(area.width / 4, max(56, area.height - 500), 240)),
            self._kinds().sized(height=128 if large else 56),
            rules.sized(height=lines * context.canvas.line_height(rules.type_)),
            clock_choice(context, for_two=True),
            self._start().sized(height=high),
            gap=MARGIN if large else GAP,
        )
        others, lead = self._others[:_MOST_LISTED], None
        if self._last_played_another and not wide:  # The record that Home shows stays in sight.
            lead, seats = Column(Paragraph(describe_rivalry(others.pop(0)), HEADING), seats), []
        elsewhere = Column(
            Label(sentence("A friend elsewhere"), STRONG),
            GridLayout((way.sized(height=88 if large else high) for way in ways), least_width=280),
            [Space(), Label(sentence("Live games"), STRONG), *seats] if seats else None,
            [Space(), Label(sentence("Your other friends"), STRONG)] if others else None,
            (Label(describe_rivalry(each), quiet=True) for each in others),
        )
        game = VARIANTS[context.settings.board].title()
        return Page(
            context,
            sentence("Play a friend")
            if self._series is Series.CUP
            else sentence("{game} for two", game=game),
            Row(here, elsewhere.sized(320), gap=32)
            if wide
            else Column(lead, here, elsewhere, gap=MARGIN),
            widest=1056 if wide else 720,
        )

    def _kinds(self) -> Element:
        theme = self.context.canvas.theme
        options = {
            _ONE_GAME: Option(sentence("Just play"), "icons/friends", theme.accent),
            Series.THREE.value: Option(str(SERIES_TITLES[Series.THREE]), "three-stars", theme.gold),
            Series.CUP.value: Option(str(SERIES_TITLES[Series.CUP]), "trophy", theme.gold),
        }
        chosen = self._series.value if self._series else _ONE_GAME
        return PicturedChoice("series", options, chosen, self._choose).titled(sentence("Play for"))

    def _choose(self, kind: str) -> None:
        self.context.play_sound("click")
        self._series = None if kind == _ONE_GAME else Series(kind)

    def _rules(self) -> str:
        if self._series is Series.CUP:
            return sentence(
                "All five games: most wins takes the cup. Where X can always win ({boards}), you "
                "each get a turn as X.",
                boards=listed(*(b.title() for b in menu_boards().values() if b.first_player_wins)),
            )
        if not self._series:
            return sentence("Take turns here, X first. A rematch swaps sides.")
        if VARIANTS[self.context.settings.board].first_player_wins:
            return sentence(
                "Win three games to be champion. X can always win this game, so you both get "
                "the same number of turns as X."
            )
        return sentence("Win three games to be champion. A draw counts for nobody.")

    def _start(self) -> Element:
        """A series that waits has the main button."""
        if not (game := self._waiting.get(self._series)):
            return Row(play_button(sentence("Play here"), self._play))
        afresh = Button("afresh", sentence("Start again"), self._play, sprite="icons/again")
        return Row(play_button(sentence("Continue"), partial(self._resume, game)), afresh)

    def _person(self, key: str, side: Player) -> Element:
        """A name and its mark, which lead to the choice of who that is."""
        context, friend = self.context, side is Player.O
        return PicturedButton(
            key,
            person_name(context.friend if friend else context.player),
            lambda: context.open(PlayersScene(context, friend)),
            sprite=side.lower(),
            colour=context.canvas.theme.colour_of(side),
        )

    def _play(self) -> None:
        context, clock = self.context, chosen_clock(self.context, for_two=True)
        context.back()
        if not self._series:
            play_as(context, HUMAN, HUMAN, clock)
            return
        board = cup_boards()[0] if self._series is Series.CUP else VARIANTS[context.settings.board]
        game = seated_game(board, Seat(), Seat(), context.player, context.friend, context.rng)
        open_series(context, replace(game, series=self._series, clock=clock))

    def _resume(self, game: Game) -> None:
        self.context.back()
        continue_match(self.context, game)

    def _forget(self, ticket: "Ticket") -> None:
        from game.online.tickets import Tickets

        context, self.focus = self.context, "host"
        loss = sentence("It will no longer be offered here. Your friend is not told.")
        forget = partial(Tickets(context.folder, ticket.player).forget, ticket)
        context.open(
            ConfirmDialog(context, sentence("Forget it?"), loss, sentence("Forget"), forget)
        )

    def _by_message(self) -> None:
        from game.ui.scenes.online.message import start_message_game

        start_message_game(self.context)

    def _host(self) -> None:
        from game.ui.scenes.online.room import host

        host(self.context)

    def _join(self) -> None:
        from game.ui.scenes.online.room import join

        join(self.context)
