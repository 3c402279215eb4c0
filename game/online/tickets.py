"""Where a live room is, and the ticket that is stored for it so that a player gets their seat back.

A room's address comes as a link, or as a server's address and a code that people type.
"""

import re
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property
from typing import Annotated, NamedTuple
from urllib.parse import urljoin, urlsplit

from game.online.protocol import (
    DEFAULT_PORT,
    ROOM_ID,
    ROOM_LENGTH,
    SOCKET_PATH,
    RoomAction,
    new_token,
    read_request,
    room_of,
)
from game.records import LONGEST_NAME
from game.rules import VARIANTS
from game.storage import DataFolder, Fields, Format, from_json, to_json
from game.words import sentence

LONGEST_ADDRESS = 200
_LINK = re.compile(
    rf"(?:^|(?<=[\s<(\"'*]))([^\s<(\"'*]{{1,{LONGEST_ADDRESS}}})#room=([0-9a-z]*)", re.IGNORECASE
)
_SERVER = re.compile(
    r"https?://(?:[a-z0-9_-]{1,63}(?:\.[a-z0-9_-]{1,63})*|\[[0-9a-f:]+\])"
    r"(?::[0-9]{1,5})?(?:/[A-Za-z0-9._~%-]+)*/"
)
_LOOKALIKES = str.maketrans("ilo", "110", " -")


class RoomAddress(NamedTuple):
    """A room, and the server that it is on."""

    server: str
    """As `read_server` gives it."""
    room: str

    @property
    def link(self) -> str:
        return f"{self.server}#room={self.room}"

    @property
    def socket_url(self) -> str:
        return f"ws{self.server.removeprefix('http')}{SOCKET_PATH}?room={self.room}"


def find_link(text: str) -> RoomAddress | None:
    """The first room's link in some text. Raises ValueError, for the player, if it is damaged."""
    found = _LINK.search(text)
    return found and RoomAddress(read_server(found[1]), read_code(found[2]))


def read_server(text: str) -> str:
    """The address of a server's site, ending in a slash. Raises ValueError, for the player."""
    text = text.strip()
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        scheme = {"ws": "http", "wss": "https", "": "http"}.get(parts.scheme, parts.scheme)
        # Reading the port checks it.
        port = f":{DEFAULT_PORT}" if parts.port is None and not parts.scheme else ""
        path = parts.path if parts.path.endswith((".html", "/")) else f"{parts.path}/"
        server = urljoin(f"{scheme}://{parts.netloc.lower()}{port}{path}", ".")
    except ValueError:
        server = ""
    if len(server) > LONGEST_ADDRESS or not _SERVER.fullmatch(server):
        raise ValueError(sentence("That is not an address. One looks like 192.168.1.20:8765."))
    return server


def read_code(text: str) -> str:
    """A room's id, however it is spaced or capitalised. Raises ValueError, for the player."""
    room = text.strip().lower().translate(_LOOKALIKES)
    if not re.fullmatch(ROOM_ID, room):
        raise ValueError(
            sentence("A room's code has {count} letters and digits.", count=ROOM_LENGTH)
        )
    return room


def spoken_code(room: str) -> str:
    return f"{room[:5]}-{room[5:]}".upper()


def spoken_server(server: str) -> str:
    """The shortest form of a server's address that `read_server` reads back."""
    short = server.removeprefix("http://").removesuffix("/")
    return short if read_server(short) == server else server.removesuffix("/")


def local_server(host: str, port: int) -> str:
    return f"http://{host}:{port}/"


TICKETS_FILE = "live/tickets.json"
MOST_TICKETS = 50


@dataclass(frozen=True)
class Ticket:
    """What is stored of a room that a player has entered."""

    server: Annotated[str, lambda server: read_server(server) == server]
    """The only one that is ever sent the token."""
    room: Annotated[str, re.compile(ROOM_ID).fullmatch]
    token: Annotated[str, re.compile("[0-9a-f]{32}").fullmatch]
    player: str
    """The id of the profile whose seat it is."""
    hosted: bool = False
    """Whether this copy of the game runs the server."""
    board: Annotated[str, ("", *VARIANTS)] = ""
    """Empty until it is known."""
    met: bool = False
    """Whether the other seat has been taken."""
    playing: bool = False
    """Whether a game, or a request for one, waits in the room."""
    recorded: str = ""
    """The server's id of the last game that was stored."""
    pending: str = ""
    """The message of a move, or another act, that the server has yet to acknowledge."""
    used: datetime | None = None
    """When it was last saved."""
    friend: Annotated[str, lambda name: len(name) <= LONGEST_NAME and name.isprintable()] = ""
    """The name in the other seat."""
    kept: bool = False
    """Whether the room is offered even when nothing waits in it, as for a rematch."""

    @cached_property
    def action(self) -> RoomAction | None:
        """Raises ValueError if `pending` is no message."""
        request = read_request(self.pending) if self.pending else None
        return request if isinstance(request, RoomAction) else None

    @property
    def address(self) -> RoomAddress:
        return RoomAddress(self.server, self.room)

    @property
    def awaits_guest(self) -> bool:
        """Whether the room is this player's own, and nobody has come to it yet."""
        return bool(self.board) and not self.met and self.room == room_of(self.token)


class _Stored(NamedTuple):
    tickets: list[Ticket]


def _decode(fields: Fields) -> list[Ticket]:
    tickets = from_json(_Stored, fields).tickets
    if any(
        ((each.playing or each.kept) and not each.board) or (each.pending and not each.action)
        for each in tickets
    ):
        raise ValueError(sentence("a seat in it is impossible"))
    return tickets


TICKETS_FORMAT = Format("tickets", 3, lambda tickets: to_json(_Stored(tickets)), _decode)


class Tickets:
    """One player's stored tickets, the latest first."""

    def __init__(self, folder: DataFolder, player: str) -> None:
        self._folder, self._player = folder, player

    def all(self) -> list[Ticket]:
        stored = self._folder.load(TICKETS_FILE, TICKETS_FORMAT) or []
        return [ticket for ticket in stored if ticket.player == self._player]

    def playing(self) -> list[Ticket]:
        return [ticket for ticket in self.all() if ticket.playing]

    def to_rejoin(self) -> list[Ticket]:
        """The rooms where something waits, and the latest other one."""
        return self.playing() + [each for each in self.all() if each.kept and not each.playing][:1]

    def to_join(self, address: RoomAddress) -> Ticket:
        """A host's own link leads to their seat, once a second window cannot take the other."""
        stored = self.all()
        known = [each for each in stored if each.address == address and not each.hosted]
        known += [each for each in stored if each.room == address.room and each.hosted and each.met]
        return known[0] if known else Ticket(*address, new_token(), self._player)

    def to_host(self, server: str, board: str, hosted: bool) -> Ticket:
        token = new_token()
        return Ticket(server, room_of(token), token, self._player, hosted, board)

    def forget(self, ticket: Ticket) -> None:
        """It is no longer offered, but the room's link still leads to its seat."""
        self.save(replace(ticket, playing=False, kept=False, pending=""))

    def save(self, ticket: Ticket) -> None:
        ticket = replace(ticket, used=datetime.now().astimezone())

        def with_ticket(stored: list[Ticket] | None) -> list[Ticket]:
            others = [each for each in stored or [] if each.token != ticket.token]
            if len(others) >= MOST_TICKETS:
                others.remove(min(reversed(others), key=lambda each: each.playing))
            return [ticket, *others]

        self._folder.update(TICKETS_FILE, TICKETS_FORMAT, with_ticket)
