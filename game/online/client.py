"""The client of a live room, with no screen: its seat, its requests, and its news in words."""

from collections.abc import Callable
from dataclasses import replace
from enum import Enum
from hashlib import sha256
from itertools import islice

from game.match import player_title
from game.online import protocol
from game.online.connection import SECONDS_TO_ANSWER, Connect, ReconnectingSocket
from game.online.protocol import (
    Code,
    Move,
    Refusal,
    Request,
    Resign,
    RoomAction,
    RoomState,
)
from game.online.tickets import Ticket, Tickets, spoken_server
from game.records import LONGEST_NAME, Clock, Game, Outcome, Records, Venue
from game.rules import VARIANTS, Player
from game.seats import HUMAN, REMOTE, Pairing, Seat
from game.words import Phrase, sentence


class StopReason(Enum):
    """Why a client has stopped trying. Each value is a headline and a sentence that say so."""

    NEWER_SERVER = (
        Phrase("Another version"),
        Phrase("The host has a newer version of the game. Update yours, or reload this page."),
    )
    OLDER_SERVER = (
        Phrase("Another version"),
        Phrase("The host has an older version of the game. Ask them to update it."),
    )
    NONSENSE = (
        Phrase("The server is at fault"),
        Phrase("It sent something that cannot be right, so the game has disconnected."),
    )
    NO_ROOM = (
        Phrase("No such room"),
        Phrase("The code is mistyped, or the room has closed. Ask for a new link."),
    )
    SERVER_FULL = (
        Phrase("The server is full"),
        Phrase("It has no room just now. Try again later."),
    )
    ROOM_FULL = (
        Phrase("The room is full"),
        Phrase("It has as many connections as it allows."),
    )
    IDLE = (
        Phrase("Resting"),
        Phrase("Nothing happened for a long while. The game is kept."),
    )


_LATEST_GAMES = 100
"""How far to look for a game that a second window has stored already."""
_FINAL = {
    Code.VERSION: StopReason.NONSENSE,  # Another version's refusal does not read as ours.
    Code.MALFORMED: StopReason.NONSENSE,
    Code.NO_ROOM: StopReason.NO_ROOM,
    Code.SERVER_FULL: StopReason.SERVER_FULL,
    Code.ROOM_FULL: StopReason.ROOM_FULL,
    Code.IDLE: StopReason.IDLE,
}


class RoomClient:
    """A player's seat in a room, the room's state, and what they have asked for.

    Nothing connects until `poll`, which never waits.
    """

    def __init__(
        self,
        ticket: Ticket,
        me: Seat,
        records: Records,
        connect: Connect,
        clock: Clock | None = None,
    ) -> None:
        """`clock` is the one to ask for, if this client opens the room."""
        self.ticket, self.me, self._clock = ticket, me, clock
        self.state: RoomState | None = None
        self.heard_at = 0.0
        """When the state came."""
        self.refused: Code | None = None
        """Why the last request came to nothing, until the room next changes."""
        self.stop_reason: StopReason | None = None
        self.on_state: Callable[[RoomState], object] = lambda state: None
        self._records, self._tickets = records, Tickets(records.folder, ticket.player)
        self.socket = ReconnectingSocket(lambda: connect(ticket.address.socket_url), self._greeting)
        self._now = self._asked_at = 0.0
        self._tickets.save(ticket)

    @property
    def pending(self) -> RoomAction | None:
        """Asked for and not yet acknowledged. It is stored, and sent on each new connection."""
        return self.ticket.action

    @property
    def is_connected(self) -> bool:
        return self.socket.is_up

    @property
    def side(self) -> Player | None:
        """The player's side, or None for a watcher."""
        return self.state.you if self.state else None

    @property
    def can_act(self) -> bool:
        is_full = self.state and self.state.x and self.state.o
        return bool(is_full and self.side and not (self.pending or self.stop_reason))

    @property
    def can_move(self) -> bool:
        state = self.state
        return bool(
            state and self.can_act and not state.result and state.position.to_move is state.you
        )

    def poll(self, now: float) -> None:
        self._now = now
        for text in self.socket.poll(now):
            self._read(text)
        if self.pending and self.is_connected and now - self._asked_at > SECONDS_TO_ANSWER:
            self.socket.drop()

    def play(self, cell: int) -> None:
        """Send a move. Raises `MoveError`, and then sends nothing."""
        if self.state and self.can_move:
            self.state.position.play(cell)
            self.ask(Move(self.state.game, len(self.state.moves), cell))

    def resign(self) -> None:
        if self.state and not self.state.result:
            self.ask(Resign(self.state.game))

    def ask(self, action: RoomAction) -> None:
        """Send an action if the player can act, and keep it until the server acknowledges it."""
        if self.state and self.can_act:
            playing = self.ticket.playing or isinstance(action, Move | Resign | protocol.Rematch)
            self._update_ticket(
                pending=protocol.write(action), playing=playing, board=self.state.board
            )
            self.refused = None
            self._send_pending()

    def rename(self, name: str) -> None:
        """A name travels in the greeting, so a new one takes a new connection."""
        self.me = replace(self.me, name=name)
        self.socket.close()
        self.retry()

    def retry(self) -> None:
        self.stop_reason = None
        self.socket.retry_now()

    def close(self) -> None:
        """Disconnect. The seat is kept."""
        self.socket.close()

    def _greeting(self) -> Request:
        ticket = self.ticket
        name = "".join(filter(str.isprintable, self.me.name))[:LONGEST_NAME]
        if ticket.awaits_guest:
            return protocol.Create(ticket.board, name, ticket.token, clock=self._clock)
        return protocol.Join(ticket.room, name, ticket.token)

    def _send_pending(self) -> None:
        if self.pending and self.is_connected:
            self._asked_at = self._now
            self.socket.send(self.pending)

    def _read(self, text: str) -> None:
        try:
            match protocol.read_reply(text):
                case Refusal(code):
                    self._take_refusal(code)
                case RoomState() as state if self._is_believable(state):
                    self._take_state(state)
                case RoomState():
                    self._stop(StopReason.NONSENSE)
        except protocol.VersionError as error:
            newer = error.theirs > protocol.VERSION
            self._stop(StopReason.NEWER_SERVER if newer else StopReason.OLDER_SERVER)
        except protocol.ProtocolError:
            self._stop(StopReason.NONSENSE)

    def _take_refusal(self, code: Code) -> None:
        crowded = code is Code.SERVER_FULL and self.side  # A player keeps trying.
        if code in _FINAL and not crowded:
            self._stop(_FINAL[code])
        elif crowded or code is Code.TOO_FAST or not self.is_connected:
            self.socket.drop()
        elif self.pending or not (self.state and self.state.result):  # Else the end overtook it.
            self._update_ticket(pending="")
            self.refused = code

    def _stop(self, reason: StopReason) -> None:
        self.stop_reason = reason
        self.socket.close()
        if reason is StopReason.NO_ROOM:
            self._update_ticket(playing=False, kept=False, pending="")

    def _is_believable(self, state: RoomState) -> bool:
        """Whether it can follow the last. A restored server may go back, on a new connection."""
        last = self.state or state
        same_game = state.game == last.game
        if state.room != self.ticket.room or (same_game and state.board != last.board):
            return False
        must_stand = state.revision == last.revision or (same_game and last.result)
        stands = same_game and (state.moves, state.result) == (last.moves, last.result)
        follows = state.revision >= last.revision and (stands or not must_stand)
        return follows or not self.is_connected

    def _take_state(self, state: RoomState) -> None:
        last, self.state, self.heard_at = self.state, state, self._now
        if last and last.revision != state.revision:
            self.refused = None
        if self.pending and not (state.you and _still_waits(self.pending, state)):
            self._update_ticket(pending="")
        if not self.is_connected:
            self.socket.welcome()
            self._send_pending()
        if state.you:
            self._save_progress(state, state.you, arriving=not last)
        else:
            self._update_ticket(playing=False, kept=False)
        self.on_state(state)

    def _save_progress(self, state: RoomState, you: Player, arriving: bool) -> None:
        """Bring the ticket up to date, and store a finished game.

        Each game stored takes an act of the player's, so a server cannot fill the disk.
        """
        recorded, other = self.ticket.recorded, state.seat(you.opponent)
        playing = self.ticket.playing or (arriving and state.game != recorded)
        if state.result and state.game != recorded and playing and self._store_game(state):
            recorded = state.game
        if state.result and state.game == recorded:
            # The other player can learn the result only while the host keeps the room open.
            untold = self.ticket.hosted and not all(s and s.connected for s in (state.x, state.o))
            playing = playing and bool(self.pending or state.rematch_offer is state.you or untold)
        self._update_ticket(
            board=self.ticket.board or state.board,
            met=self.ticket.met or bool(other),
            playing=playing,
            recorded=recorded,
            friend=other.name.strip() if other else "",
            kept=not state.seconds_to_move,
        )

    def _store_game(self, state: RoomState) -> bool:
        """Store the game. Its ids are hashes, so the server cannot pick one for it to outweigh."""
        token = self.ticket.token
        game_id, match = (
            sha256(each.encode()).hexdigest()[:32] for each in (f"{token} {state.game}", token)
        )
        if state.seconds_to_move:  # At an installation, each game may have another opponent.
            match = game_id
        if all(game.id != game_id for game in islice(self._records.games, _LATEST_GAMES)):
            self._records.save(replace(game_of(state, self.me), id=game_id, match=match))
        return self._records.games.change()

    def _update_ticket(self, **changes: str | bool) -> None:
        changed = replace(self.ticket, **changes)  # type: ignore[arg-type]
        if changed != self.ticket:
            self.ticket = changed
            self._tickets.save(changed)


def _still_waits(action: RoomAction, state: RoomState) -> bool:
    """Whether an action is yet to be done, and still can be."""
    if isinstance(action, protocol.Undo | protocol.Decline):
        return action.revision == state.revision
    if action.game != state.game:
        return False
    if isinstance(action, protocol.Rematch):
        return state.rematch_offer is not state.you
    return not state.result and (isinstance(action, Resign) or action.ply == len(state.moves))


_BRIEF_FAILURES = 3
"""As many as a server's restart causes."""
_FAULTS = {
    "certificate": (
        Phrase("Certificate not trusted"),
        Phrase("Check this device's date, or tell the host: {cause}."),
    ),
    "encryption": (
        Phrase("No secure connection"),
        Phrase("The server may not offer https: {cause}."),
    ),
    "proxy": (
        Phrase("No way through the proxy"),
        Phrase("Check this device's proxy settings: {cause}."),
    ),
    "status": (
        Phrase("Connection refused"),
        Phrase("The server, or a proxy in front of it, answered {cause}."),
    ),
}


def connection_news(client: RoomClient) -> tuple[str, str] | None:
    """A headline and a sentence about the connection, or None while all is well."""
    if client.stop_reason:
        headline, detail = client.stop_reason.value
        return str(headline), str(detail)
    if client.is_connected:
        return None
    socket = client.socket
    if socket.fault and (not client.state or socket.failures > _BRIEF_FAILURES):
        headline, detail = _FAULTS[socket.fault.kind]
        return str(headline), detail.fill(cause=socket.fault.cause)
    if client.state:
        return sentence("Reconnecting"), sentence(
            "The host may have left, or the network is down. The game is kept."
        )
    server = spoken_server(client.ticket.server)
    if not socket.failures:
        return sentence("Connecting"), sentence("Calling {server}.", server=server)
    return sentence("No answer yet"), sentence(
        "Still calling {server}. Check the address, that the host has the game open, and that "
        "you are on the same network.",
        server=server,
    )


def game_of(state: RoomState, me: Seat, first: Player = Player.X) -> Game:
    """A room's game, with `me` in the client's seat.

    A server's AI is one more remote seat: nothing here plays for it, or is rated against it.
    """

    def seat(side: Player) -> Seat:
        occupant = state.seat(side)
        if side is state.you:
            return me
        if occupant and occupant.kind != HUMAN:
            return Seat(name=player_title(occupant.kind, VARIANTS[state.board]), player=REMOTE)
        return Seat(name=occupant.name.strip() if occupant else "", player=REMOTE)

    pairing = Pairing(seat(Player.X), seat(Player.O), first)
    outcome = Outcome.of(state.position, state.resigned, state.on_time)
    board = VARIANTS[state.board]
    return Game(board, pairing, state.moves, outcome=outcome, venue=Venue.LIVE, clock=state.clock)
