"""The sockets and the local server that a platform supplies, and a socket that reconnects.

Nothing here has a clock or a thread: `poll` is given the time.
"""

from collections.abc import Callable, Iterable, Sequence
from itertools import takewhile
from pathlib import Path
from random import uniform
from typing import Literal, NamedTuple, Protocol

from game.online.protocol import Ping, Request, write


class Fault(NamedTuple):
    """Why a connection did not open, when it is more than that nobody answered."""

    kind: Literal["certificate", "encryption", "proxy", "status"]
    cause: str
    """In the words of the system or the library."""


class Socket(Protocol):
    """One WebSocket connection, for text. No call blocks or raises, even for a bad address."""

    @property
    def closed(self) -> bool:
        """Whether it has ended, or failed to open. `receive` still gives what came before."""

    @property
    def fault(self) -> Fault | None:
        """Why it has not opened, if the platform tells."""

    def send(self, text: str) -> None:
        """Text waits until the connection opens, and is dropped once it has ended."""

    def receive(self) -> Sequence[str]:
        """The messages since the last call. A binary one, or a flood, ends the connection."""

    def close(self) -> None:
        """End it, after what was sent. It may be called again."""


class ServerError(Exception):
    """A server cannot start or go on. The message is one line for whoever started it."""


class LocalServer(Protocol):
    """A server on this machine, for the local network."""

    @property
    def port(self) -> int: ...

    @property
    def address(self) -> str | None:
        """This machine's, as others on the network reach it. None if there is no network."""

    @property
    def has_site(self) -> bool:
        """Whether it also serves the browser version."""

    def close(self) -> None: ...


Connect = Callable[[str], Socket]
"""Takes a `ws://` or `wss://` address."""
StartServer = Callable[[Path, int | None], LocalServer]
"""Takes the data folder, and the port to prefer. Raises ServerError."""


SECONDS_BETWEEN_PINGS = 10
SECONDS_TO_ANSWER = 6
_FIRST_DELAY, LONGEST_DELAY = 0.4, 8
_STEADY_SECONDS = 5
"""A connection that ends sooner does not reset the back-off."""


class ReconnectingSocket:
    """A connection to a room that notices when it is dead, and opens itself again."""

    def __init__(self, connect: Callable[[], Socket], greeting: Callable[[], Request]) -> None:
        self._connect, self._greeting = connect, greeting
        self._socket: Socket | None = None
        self.is_up = False
        """Whether the present connection has been welcomed into the room."""
        self.failures = 0
        """Connections lost or refused since the last steady one."""
        self.fault: Fault | None = None
        """That of the last connection, until another is welcomed."""
        self._now = self._opened_at = self._sent_at = 0.0
        self._retry_at = float("-inf")
        self._answer_by: float | None = None

    def poll(self, now: float) -> Iterable[str]:
        """The messages that have come. They stop as soon as the reader ends the connection."""
        self._now = now
        if not self._socket:
            if now >= self._retry_at:
                self._socket, self._opened_at = self._connect(), now
                self.send(self._greeting())
            return []
        closed = self._socket.closed  # Read first, so that no last message is missed.
        if messages := self._socket.receive():
            self._answer_by = None if self.is_up else self._answer_by
        elif closed or (self._answer_by is not None and now >= self._answer_by):
            self.drop()
        elif now - self._sent_at >= SECONDS_BETWEEN_PINGS:
            self.send(Ping())
        return takewhile(lambda _: self._socket, messages)

    def welcome(self) -> None:
        self.is_up, self._answer_by, self.fault = True, None, None

    def send(self, request: Request) -> None:
        if self._socket:
            self._socket.send(write(request))
            self._sent_at = self._now
            if self._answer_by is None:
                self._answer_by = self._now + SECONDS_TO_ANSWER

    def drop(self) -> None:
        """Close, and open again later. Jitter spreads out the clients of a restarted server."""
        if self.is_up and self._now - self._opened_at >= _STEADY_SECONDS:
            self.failures = 0
        delay = min(LONGEST_DELAY, _FIRST_DELAY * 2 ** min(self.failures, 10))
        self.fault = self._socket.fault if self._socket else None
        self.close()
        self.failures += 1
        self._retry_at = self._now + delay * uniform(0.7, 1)

    def retry_now(self) -> None:
        self._retry_at, self.failures, self.fault = self._now, 0, None

    def close(self) -> None:
        """Close, and do not reconnect until `retry_now` is called."""
        if self._socket:
            self._socket.close()
        self._socket, self.is_up, self._answer_by = None, False, None
        self._retry_at = float("inf")
