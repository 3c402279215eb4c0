"""Play a friend: at this screen, or at another. What is online is imported when it is needed."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from game.match import person_name
from game.rules import VARIANTS, Player
from game.seats import HUMAN
from game.ui.scenes.common import ConfirmDialog, ask_for_paste
from game.ui.scenes.game import play_button
from game.ui.scenes.home.pairing import play_as
from game.ui.scenes.online.elsewhere import continue_match, kept_seats, rejoin_button
from game.ui.scenes.profile import PlayersScene
from game.ui.shell import Page, Scene
from game.ui.toolkit import (
    STRONG,
    Button,
    Element,
    GridLayout,
    Label,
    Paragraph,
    PicturedButton,
    Row,
    Space,
)
from game.words import sentence

if TYPE_CHECKING:
    from game.online.tickets import Ticket

_MOST_LISTED = 8


class FriendScene(Scene):
    """Two people here, over the ways to a friend elsewhere and the live games not yet over."""

    focus = "play"
    help = "elsewhere"

    def show(self) -> None:
        self._seats = kept_seats(self.context)[:_MOST_LISTED]
        self._last_game = self.context.records.to_continue(self.context.player.player)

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
        high = 68 if area.height >= 680 else 56
        people = min(area.width / 3, max(56, area.height - 520), 220)
        heading = Paragraph(sentence("Live games that are not over"), quiet=True)
        return Page(
            context,
            sentence("{game} for two", game=VARIANTS[context.settings.board].title()),
            Row(self._person("players", Player.X), self._person("partner", Player.O)).sized(
                height=people
            ),
            Row(play_button(sentence("Play here"), self._play), self._same_match()).sized(
                height=high
            ),
            Space().sized(height=16) if area.height >= 480 else None,
            Label(sentence("A friend elsewhere"), STRONG),
            GridLayout((way.sized(height=high) for way in ways), least_width=280),
            [Space(), heading, *seats] if seats else None,
        )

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

    def _same_match(self) -> Element | None:
        """The way back into the latest match, with its score, if it was between these two."""
        context, game = self.context, self._last_game
        two = {context.player.player, context.friend.player}
        if not game or {seat.player for seat in game.pairing.seats} != two:
            return None
        resume = partial(self._leave_for, partial(continue_match, context, game))
        return PicturedButton(
            "continue",
            sentence("Continue"),
            resume,
            sprite="icons/resume",
            caption=game.board.title(),
        )

    def _play(self) -> None:
        self._leave_for(partial(play_as, self.context, HUMAN, HUMAN))

    def _leave_for(self, start: Callable[[], object]) -> None:
        self.context.back()
        start()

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

        self.context.back()
        start_message_game(self.context)

    def _host(self) -> None:
        from game.ui.scenes.online.room import host

        host(self.context)

    def _join(self) -> None:
        from game.ui.scenes.online.room import join

        join(self.context)
