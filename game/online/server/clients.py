"""The server's clients: the limits on them, the rooms that they enter, and their connections."""

import asyncio
import socket
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from time import monotonic, time
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed
from websockets.protocol import State

from game.online.protocol import (
    Code,
    Create,
    Join,
    Ping,
    Pong,
    ProtocolError,
    Refusal,
    Reply,
    Request,
    RoomAction,
    RoomState,
    VersionError,
    read_request,
    room_of,
    write,
)
from game.online.server.database import Database
from game.online.server.room import RefusedError, Room, RoomRecord, SeatedPlayer, Visitor, key_of
from game.words import sentence

_HOUR = 60 * 60
_DAY = 24 * _HOUR
_SPARE = 200
"""Sockets allowed past the limit, so that their clients can be told that the server is full."""


@dataclass(frozen=True)
class Limits:
    """How much a server gives, with times in seconds.

    Nothing is counted by address, which a proxy's clients all share.
    """

    connections: int = 4000
    rooms: int = 100_000
    watchers: int = 100
    """Of one room."""
    connections_to_a_seat: int = 4
    requests_a_second: float = 10
    requests_at_once: int = 50
    bytes_a_second: float = 4096
    bytes_at_once: int = 32 * 1024
    unread_bytes: int = 32 * 1024
    """How far a client may fall behind, beyond what the system buffers."""
    greeting: float = 10
    """From connecting to entering a room, or to asking for a file."""
    stalled_download: float = 60
    idle: float = _HOUR
    """How long a connection is kept in a room where nothing happens."""
    waiting_room_life: float = _DAY
    """How long a room is stored if no second player comes."""
    room_life: float = 30 * _DAY
    """From a room's last change."""


class TokenBucket:
    """A limit on a rate, which allows a burst of up to `most`."""

    def __init__(self, rate: float, most: float) -> None:
        self._rate, self._most = rate, most
        self._left, self._counted_at = most, monotonic()

    def spend(self, amount: float = 1) -> bool:
        """Take some tokens, and return False if that overdraws the bucket."""
        now = monotonic()
        self._left = min(self._most, self._left + (now - self._counted_at) * self._rate) - amount
        self._counted_at = now
        return self._left >= 0


class Lobby:
    """All of a server's rooms, in memory or in the database."""

    def __init__(self, database: Database, limits: Limits, has_site: bool) -> None:
        self.database, self.limits, self.has_site = database, limits, has_site
        self.connections: set[VisitorConnection] = set()
        self.rooms: dict[str, Room] = {}
        """Those that are permanent, or have someone in them."""
        self._stored = database.count()

    def find(self, room: str) -> Room | None:
        if room in self.rooms:
            return self.rooms[room]
        record = self.database.load(room)
        return Room(record, self.save) if record else None

    def save(self, record: RoomRecord) -> None:
        life = self.limits.room_life if record.is_full else self.limits.waiting_room_life
        self.database.save(record, time() + life)

    def enter(self, request: Create | Join, visitor: Visitor) -> Room:
        """Put a visitor in the room that they ask for. Raises RefusedError."""
        room = (
            self._open(request, visitor) if isinstance(request, Create) else self.find(request.room)
        )
        if not room:
            raise RefusedError(Code.NO_ROOM)
        self._enforce_limits(room, visitor)
        room.enter(visitor)
        self.rooms[room.record.room] = room
        return room

    def leave(self, room: Room, visitor: Visitor) -> None:
        room.leave(visitor)
        if not (room.visitors or room.is_permanent):
            del self.rooms[room.record.room]

    def check_clocks(self) -> None:
        """End the games in which a player has run out of time. Raises RefusedError."""
        for room in self.rooms.values():
            room.check_time()

    def sweep(self) -> None:
        """Send away the idle, and delete the rooms that have expired. Raises RefusedError."""
        long_ago = monotonic() - self.limits.idle
        for room in self.rooms.values():
            for visitor in room.visitors:
                if max(room.changed_at, visitor.entered_at) < long_ago and not room.is_permanent:
                    visitor.dismiss(Code.IDLE)
        self.database.delete_expired(time())
        self._stored = self.database.count()

    def _open(self, request: Create, visitor: Visitor) -> Room:
        """The room of the request's token, which is stored first if it is new."""
        if found := self.find(room_of(request.token)):
            return found
        if self._stored >= self.limits.rooms:
            raise RefusedError(Code.SERVER_FULL)
        clock = request.clock and request.clock.afresh()
        record = RoomRecord(room_of(request.token), request.board, clock=clock)
        record = record.with_seat(request.side, SeatedPlayer(visitor.key, visitor.name))
        self.save(record)
        self._stored += 1
        return Room(record, self.save)

    def _enforce_limits(self, room: Room, visitor: Visitor) -> None:
        """Hold a room to its limits.

        A player always gets in: their oldest connections are probably dead.
        """
        side = room.side_of(visitor)
        alike = [each for each in room.visitors if room.side_of(each) is side]
        if side:
            for oldest in alike[: max(0, len(alike) + 1 - self.limits.connections_to_a_seat)]:
                oldest.dismiss(Code.ROOM_FULL)
        elif len(alike) >= self.limits.watchers and not room.seat_for(visitor):
            raise RefusedError(Code.ROOM_FULL)


class VisitorConnection(ServerConnection):
    """One client's socket, held to the limits on what it may send and leave unread."""

    def __init__(self, *arguments: Any, lobby: Lobby, **settings: Any) -> None:
        super().__init__(*arguments, **settings)
        self._lobby, self._limits, self._log = lobby, lobby.limits, lobby.database.log
        self._bytes = TokenBucket(lobby.limits.bytes_a_second, lobby.limits.bytes_at_once)
        self._requests = TokenBucket(lobby.limits.requests_a_second, lobby.limits.requests_at_once)
        self._place: tuple[Room, Visitor] | None = None
        self._deadline: asyncio.TimerHandle | None = None
        self._is_dismissed = False

    async def serve_requests(self) -> None:
        """Answer the client, from its greeting to its leaving."""
        # Left alone, the system's buffer grows to megabytes for a client that does not read.
        with suppress(OSError):  # It has closed already.
            link = self.transport.get_extra_info("socket")
            link.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, self._limits.unread_bytes)
        if len(self._lobby.connections) > self._limits.connections:
            self.dismiss(Code.SERVER_FULL)
        try:
            with suppress(ConnectionClosed):
                # Reading goes on after a dismissal, or the client's close would not be seen.
                async for text in self:
                    if not self._is_dismissed:
                        self._receive(text)
        except Exception as error:
            self._lobby.database.report(
                sentence("a connection ended in an error: {error!r}", error=error)
            )
            raise
        finally:
            if self._place:
                self._lobby.leave(*self._place)

    def tell(self, reply: Reply) -> None:
        """Send a reply, once the disk has every change that it could tell of."""
        if isinstance(reply, RoomState) and not self._lobby.has_site:
            reply = replace(reply, has_site=False)
        if not self._is_dismissed:
            self._log.after_sync(partial(self._send, reply))

    def dismiss(self, code: Code) -> None:
        """Say why, and close."""
        if not self._is_dismissed:
            self._is_dismissed = True
            self._log.after_sync(partial(self._send_and_close, code))

    def drop_in(self, seconds: float | None) -> None:
        """Replace the time at which the connection is cut. None is never."""
        if self._deadline:
            self._deadline.cancel()
        if seconds is not None:
            self._deadline = self.loop.call_later(seconds, self.transport.abort)

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        super().connection_made(transport)
        self._lobby.connections.add(self)
        is_spare = len(self._lobby.connections) <= self._limits.connections + _SPARE
        self.drop_in(self._limits.greeting if is_spare else 0)

    def connection_lost(self, exc: Exception | None) -> None:
        self._lobby.connections.discard(self)
        self.drop_in(None)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        # Counting requests is not enough: pings, fragments and headers cost something too.
        if self._bytes.spend(len(data)):
            super().data_received(data)
        else:
            self._send(Refusal(Code.TOO_FAST))
            self.transport.abort()

    def pause_writing(self) -> None:
        super().pause_writing()
        if self.state is State.OPEN:  # It can rejoin, and be sent the newest state alone.
            self.drop_in(0)

    def _receive(self, text: str | bytes) -> None:
        try:
            if not self._requests.spend():
                raise RefusedError(Code.TOO_FAST)
            self._answer(read_request(text))
        except ProtocolError as error:
            self.dismiss(Code.VERSION if isinstance(error, VersionError) else Code.MALFORMED)
        except RefusedError as refusal:
            self.dismiss(refusal.code)

    def _answer(self, request: Request) -> None:
        if isinstance(request, Ping):
            self.tell(Pong())
        elif isinstance(request, Create | Join) and not self._place:
            shows_clock = isinstance(request, Create) or request.shows_clock
            visitor = Visitor(
                key_of(request.token), request.name, self.tell, self.dismiss, shows_clock
            )
            self.drop_in(None)
            self._place = self._lobby.enter(request, visitor), visitor
        elif isinstance(request, RoomAction) and self._place:
            room, visitor = self._place
            try:
                room.request(visitor, request)
            except RefusedError as refusal:
                self.tell(Refusal(refusal.code))
        else:
            raise ProtocolError("a connection enters one room, and only then acts")

    def _send(self, reply: Reply) -> None:
        """Send without waiting, so that no client holds up another."""
        if not self.transport.is_closing():
            broadcast([self], write(reply))

    def _send_and_close(self, code: Code) -> None:
        self._send(Refusal(code))
        # A task may be lost unless something refers to it.
        self._closing = asyncio.create_task(self.close(reason=code.value))
