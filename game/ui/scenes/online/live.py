"""The sessions of a live game: with a friend or as a watcher, and at an installation."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.match import Change, MatchRunner, Picture, Tint
from game.online.client import RoomClient, connection_news, game_of
from game.online.protocol import Decline, Move, Rematch, RoomAction, RoomState, Undo
from game.records import Clock
from game.rules import Player
from game.ui.board import BOARD_KEY
from game.ui.scenes.game import Session
from game.ui.shell import Scene
from game.ui.toolkit import Action, Button
from game.words import plural, sentence

_MOST_SHOWN = 999
_SECONDS_TO_NOTICE = 0.4
"""A press that comes sooner after an offer was meant for the button that stood there before."""


class LiveSession(Session):
    """A game that a server keeps. Commands are sent to it, and the runner follows its state."""

    help = "live"
    gives_advice = False

    def __init__(
        self, scene: Scene, client: RoomClient, state: RoomState, invite: Callable[[], object]
    ) -> None:
        super().__init__(scene, MatchRunner(game_of(state, client.me)))
        self.client, self.state, self._invite = client, state, invite
        self._remark = ""
        """What became of this player's last offer."""
        self._call = ""
        """The notice that last called the player back from another screen."""
        self._withdrawing = False
        self._offered_at = float("-inf")
        client.on_state = self._follow

    def show(self) -> None:
        self.context.withdraw(self._call)  # The panel says the same.

    def update(self) -> None:
        self.focus_after_ending("new" if self.own_side else BOARD_KEY)

    @property
    def own_side(self) -> Player | None:
        return self.state.you

    @property
    def can_move(self) -> bool:
        return self.client.can_move

    def play(self, cell: int) -> None:
        self.client.play(cell)

    def picture(self) -> Picture:
        """A move shows as a mark only once the server has it."""
        picture, side = super().picture(), self.own_side
        if isinstance(move := self.client.pending, Move):
            return replace(picture, tints={move.cell: Tint(side)}, rings={move.cell: side})
        return picture

    def remark_on(self, side: Player) -> str:
        # Translators: under the name of a player whose connection has dropped.
        return sentence("Away") if self._is_away(side) else ""

    def wins(self, side: Player) -> int:
        occupant = self.state.seat(side)
        return min(occupant.wins, _MOST_SHOWN) if occupant else 0

    def draws(self) -> int:
        return min(self.state.draws, _MOST_SHOWN)

    def tally(self) -> str:
        if not (self.client.is_connected or self._connection_news()):
            return sentence("The host may have left")
        count = min(self.state.watchers, _MOST_SHOWN)
        watchers = plural("{count} watcher", "{count} watchers", count) if count else ""
        parts = super().tally(), watchers if self.own_side else sentence("You are watching")
        return " \N{MIDDLE DOT} ".join(filter(None, parts))

    def status(self) -> tuple[str, str]:
        state, side = self.state, self.game.position.to_move
        if news := self._connection_news() or self._offer():
            return news
        headline, detail = super().status()
        if not (state.result or side is state.you) and self._is_away(side):
            return headline, sentence(
                "They have lost their connection, or left. Their seat is kept."
            )
        if not (state.result or state.moves):
            detail = detail or self.game.board.summary()
        return headline, self._last_answer() or detail

    def emblem(self) -> tuple[Player | None, str]:
        if not self.client.is_connected:
            return None, "icons/globe"
        if self._asker:
            return self._asker, "icons/help"
        return self.game.winner if self.state.result else self.game.position.to_move, ""

    @property
    def shows_result(self) -> bool:
        news = self._connection_news() or self._offer() or self._last_answer()
        return self.game.is_over and not news

    def clock(self) -> tuple[Clock | None, bool]:
        """It is counted down from the server's last word, but only the server ends the game."""
        state = self.state
        since = (self.context.now - self.client.heard_at) * state.ticking
        return state.clock and state.clock.after(since, len(state.moves)), state.ticking

    def buttons(self) -> list[Button]:
        """Each keeps its place, and an answer to an offer has no key that was meant otherwise."""
        client, you, over, able = self.client, self.own_side, self.game.is_over, self.client.can_act
        answer = self._retry_button() or Button("invite", sentence("Invite"), self._invite)
        if not you:
            return [answer, self.review_button()]
        mine, theirs = self._asker is you, self._asker is you.opponent
        if self._asker and not client.stop_reason:
            label = sentence("Cancel") if mine else sentence("Decline")
            decline = partial(self._answer_offer, Decline(self.state.revision))
            answer = Button("decline", label, decline, enabled=able)
        can_undo = able and not (over or mine) and len(self.game.moves) > (you is Player.O)
        ask = partial(client.ask, Undo(self.state.revision))
        undo = Button("undo", sentence("Undo"), ask, Action.UNDO, enabled=can_undo)
        if theirs and not over:
            allow = partial(self._answer_offer, Undo(self.state.revision))
            undo = Button(
                "allow", sentence("Allow"), allow, primary=True, sprite="icons/tick", enabled=able
            )
        label = sentence("Accept") if theirs and over else sentence("Rematch")
        enabled = able and over and not mine and client.is_connected
        rematch = partial(client.ask, Rematch(self.state.game))
        new = Button(
            "new", label, rematch, Action.NEW, primary=over, sprite="icons/again", enabled=enabled
        )
        return [undo, answer, self.review_button() if over else self._resign_button(), new]

    def back_label(self) -> str:
        return sentence("Leave")

    def _retry_button(self) -> Button | None:
        """A button to connect again, if the client has stopped trying."""
        retry = Button(
            "retry", sentence("Retry"), self.client.retry, primary=True, sprite="icons/again"
        )
        return retry if self.client.stop_reason else None

    def _resign_button(self) -> Button:
        enabled = self.client.can_act and not self.game.is_over
        winner = self.name_of((self.own_side or Player.X).opponent)
        cost = sentence("{name} wins this game.", name=winner)
        return self.resign_button(cost, self.client.resign, enabled)

    def _is_away(self, side: Player) -> bool:
        occupant = self.state.seat(side)
        return occupant is not None and not occupant.connected

    @property
    def _asker(self) -> Player | None:
        """Whose offer of an undo or a rematch is open."""
        return self.state.rematch_offer if self.state.result else self.state.undo_offer

    def _connection_news(self) -> tuple[str, str] | None:
        """A result stays in sight if the host just leaves."""
        client = self.client
        settled = self.state.result and not (client.pending or client.stop_reason or self._asker)
        return None if settled else connection_news(client)

    def _last_answer(self) -> str:
        """The server's refusal of this player's last request, or the friend's."""
        return (
            sentence("That did not go through. Try again.") if self.client.refused else self._remark
        )

    def _offer(self) -> tuple[str, str] | None:
        asker, you, over = self._asker, self.own_side, self.state.result
        if not (asker and you):
            return None
        name = self.name_of(you.opponent)
        if asker is you:
            waiting = sentence("Waiting for {name} to agree.", name=name)
            return sentence("Rematch asked for") if over else sentence("Undo asked for"), waiting
        if over:
            return sentence("Play again?"), sentence("{name} asks for a rematch.", name=name)
        request = sentence("{name} asks to take back their last move.", name=name)
        return sentence("Allow an undo?"), request

    def _follow(self, state: RoomState) -> None:
        last, asker = self.state, self._asker
        if state.board != last.board:
            return  # The connection opens a screen for that board.
        change, first = _change_between(last, state), self.game.pairing.first or Player.X
        first = first.opponent if change is Change.NEW_GAME else first
        self.state = state
        self.runner.follow(game_of(state, self.client.me, first), change)
        is_asked = bool(state.you and self._asker is state.you.opponent)
        if is_asked and self._asker is not asker:
            self._offered_at = self.context.now
            self.context.play_sound("click")
        if state.revision == last.revision:
            return
        self._remark, withdrawn, self._withdrawing = "", self._withdrawing, False
        if asker and asker is state.you and not (change or self._asker or withdrawn):
            self._remark = sentence("{name} said no.", name=self.name_of(asker.opponent))
        if asker and self.scene.focus in ("allow", "decline", "undo"):
            self.scene.focus = BOARD_KEY
        # A player who is in Help or a review is told that they are waited for.
        covered = self.context.scenes[-1] is not self.scene
        if covered and is_asked and (offer := self._offer()):
            self._call_back(offer[1])
        elif covered and self.can_move:
            self._call_back(sentence("It is your move in the live game."))

    def _call_back(self, notice: str) -> None:
        self.context.withdraw(self._call)
        self._call = notice
        self.context.notify(notice)

    def _answer_offer(self, answer: RoomAction) -> None:
        if self.context.now - self._offered_at >= _SECONDS_TO_NOTICE:
            self._withdrawing |= isinstance(answer, Decline)
            self.client.ask(answer)


def _change_between(last: RoomState, state: RoomState) -> Change | None:
    if state.game != last.game:
        return Change.NEW_GAME
    if state.moves != last.moves:
        return Change.UNDONE if len(state.moves) < len(last.moves) else Change.MOVED
    return Change.RESIGNED if state.resigned and not last.resigned else None


class InstallationSession(LiveSession):
    """A visitor's game at a cube of lights, where seats are given in turn."""

    @property
    def first_side(self) -> Player:
        """On the lamps, X always has the same colour."""
        return Player.X

    def tally(self) -> str:
        return self._place() if self.state.place and self.state.result else super().tally()

    def status(self) -> tuple[str, str]:
        state, (headline, detail) = self.state, super().status()
        if not self.client.is_connected or self.client.refused or state.result:
            return headline, detail
        if not state.you:
            return headline, self._place() if state.place else sentence(
                "Choose Play to take a seat."
            )
        if self.game.position.to_move is state.you:
            seconds = state.seconds_to_move
            limit = sentence("Move within {n} seconds to keep your seat.", n=seconds)
            return headline, ". ".join(filter(None, (self.new_mark(), limit)))
        away = self._is_away(state.you.opponent)
        return headline, sentence("If they stay away, the computer takes over.") if away else ""

    def buttons(self) -> list[Button]:
        """Here `Rematch` joins the line for a seat, and `Decline` leaves it."""
        client, you = self.client, self.own_side
        label = sentence("Play again") if you else sentence("Play")
        enabled = client.is_connected and (self.game.is_over or not you)
        join = partial(client.socket.send, Rematch(self.state.game))
        line = Button(
            "new", label, join, Action.NEW, primary=enabled, sprite="icons/play", enabled=enabled
        )
        if self.state.place:
            leave = partial(client.socket.send, Decline(self.state.revision))
            line = Button("watch", sentence("Just watch"), leave, enabled=client.is_connected)
        return [self._resign_button(), self._retry_button() or line]

    def _place(self) -> str:
        ahead = min(self.state.place - 1, _MOST_SHOWN)
        wait = plural("{count} visitor is before you.", "{count} visitors are before you.", ahead)
        return wait if ahead else sentence("You play next.")

    def _follow(self, state: RoomState) -> None:
        last = self.state
        super()._follow(state)
        if last.you and not (state.you or last.result):
            self.context.notify(sentence("You were away too long, so your seat was freed."))
