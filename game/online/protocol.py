"""What a client and a server say to each other, as docs/server.md describes it.

Each side distrusts the other: `read_request` and `read_reply` give a sound message, or raise.
"""

import json
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, fields
from enum import Enum
from hashlib import sha256
from os import urandom
from typing import Any, Generic, TypeVar

from game.records import LONGEST_NAME, Clock, new_identity
from game.rules import VARIANTS, Player, Position
from game.seats import HUMAN, SEAT_KINDS
from game.storage import from_json

T = TypeVar("T")

VERSION = 1
DEFAULT_PORT = 8765
SOCKET_PATH = "ws"
"""Relative to the site."""
LONGEST_REQUEST = 512
LONGEST_REPLY = 2048
"""Both are in bytes."""
ROOM_LETTERS = "0123456789abcdefghjkmnpqrstvwxyz"
"""Crockford's base 32, which has no i, l, o or u."""
ROOM_LENGTH = 10
ROOM_ID = f"[{ROOM_LETTERS}]{{{ROOM_LENGTH}}}"
INSTALLATION_ROOM = "11ghtc0be1"
"""The same everywhere, so that a printed code outlives the data folder and the computer."""
DRAW = "draw"


class Code(str, Enum):
    """Why a request was refused. The client words it."""

    VERSION = "version"
    MALFORMED = "malformed"
    TOO_FAST = "too-fast"
    NO_ROOM = "no-room"
    SERVER_FULL = "server-full"
    ROOM_FULL = "room-full"
    IDLE = "idle"
    # The connection stays open after the rest.
    NOT_SEATED = "not-seated"
    NOT_YOUR_TURN = "not-your-turn"
    ILLEGAL = "illegal"
    STALE = "stale"
    NOT_SAVED = "not-saved"


class ProtocolError(ValueError):
    """A message is malformed."""


@dataclass
class VersionError(ProtocolError):
    """A message is of another version of the protocol."""

    theirs: int


@dataclass(frozen=True)
class Create:
    """Open the room `room_of(token)` and sit in it. If it is open already, join it."""

    board: str
    name: str
    token: str
    side: Player = Player.X
    clock: Clock | None = None


@dataclass(frozen=True)
class Join:
    """Take the token's own seat, or else a free one, or else watch."""

    room: str
    name: str
    token: str
    shows_clock: bool = True
    """A room gives up its clock for a player who could not see it."""


@dataclass(frozen=True)
class Move:
    game: str
    ply: int
    """How many moves come before this one."""
    cell: int


@dataclass(frozen=True)
class Resign:
    game: str


@dataclass(frozen=True)
class Undo:
    """Ask to take back one's last move, with any reply to it; or agree, if the other has asked."""

    revision: int


@dataclass(frozen=True)
class Rematch:
    """Ask for another game after `game`, with sides swapped; or agree, if the other has asked."""

    game: str


@dataclass(frozen=True)
class Decline:
    """Turn down the open offer, or withdraw one's own."""

    revision: int


@dataclass(frozen=True)
class Ping:
    """Asks for a `Pong`. A page cannot see WebSocket's own pings."""


@dataclass(frozen=True)
class Pong:
    """The answer to a `Ping`."""


@dataclass(frozen=True)
class Refusal:
    code: Code


@dataclass(frozen=True)
class Occupant:
    """Who is in a seat."""

    name: str
    connected: bool
    wins: int
    """In this room, the present game included."""
    kind: str = HUMAN


@dataclass(frozen=True)
class RoomStanding(Generic[T]):
    """How a room stands. The server stores this and sends it, but keeps more of each seat."""

    room: str
    board: str
    """A key of `VARIANTS`."""
    x: T | None = None
    o: T | None = None
    revision: int = 0
    """Rises with each change but those to `connected`, `watchers` and `place`."""
    game: str = field(default_factory=new_identity)
    moves: tuple[int, ...] = ()
    result: str | None = None
    """Once the game is over, "X", "O" or `DRAW`."""
    resigned: Player | None = None
    on_time: bool = False
    """Whether the side that `resigned` in fact ran out of time."""
    undo_offer: Player | None = None
    """Who is asking."""
    rematch_offer: Player | None = None
    draws: int = 0
    clock: Clock | None = None
    """As it stood when this was stored or sent."""

    @property
    def position(self) -> Position:
        return Position.after(VARIANTS[self.board], self.moves)

    def seat(self, side: Player) -> T | None:
        return self.x if side is Player.X else self.o


@dataclass(frozen=True)
class RoomState(RoomStanding[Occupant]):
    """A whole room, as one client sees it. It acknowledges every move that it holds."""

    you: Player | None = None
    """None for a watcher."""
    watchers: int = 0
    seconds_to_move: int = 0
    """Above 0 only at an installation, where `Rematch` joins a line and `Decline` leaves it."""
    place: int = 0
    """In that line, from 1; or 0 for a visitor who is not in it."""
    ticking: bool = False
    has_site: bool = True
    """Whether the server also serves the browser version, so that a room's link opens it."""


RoomAction = Move | Resign | Undo | Rematch | Decline
"""What a seated player can do."""
Request = Create | Join | Ping | RoomAction
Reply = RoomState | Refusal | Pong


def new_token() -> str:
    """A seat's secret. Make one for each room, and store it before connecting."""
    return urandom(16).hex()


def room_of(token: str) -> str:
    """The id of the room that a token creates, from which the token cannot be worked out."""
    digest = sha256(f"room {token}".encode()).digest()
    return "".join(ROOM_LETTERS[byte % len(ROOM_LETTERS)] for byte in digest[:ROOM_LENGTH])


def result_of(position: Position, resigned: Player | None) -> str | None:
    winner = resigned.opponent if resigned else position.winner
    return winner.value if winner else DRAW if position.is_over else None


def write(message: Request | Reply) -> str:
    """The text of a message's frame."""
    return _ENCODER.encode({"v": VERSION, "type": _TYPE_NAMES[type(message)], **vars(message)})


def read_request(text: str | bytes) -> Request:
    """Raises ProtocolError."""
    request: Request = _read(text, LONGEST_REQUEST, _REQUESTS)
    return request


def read_reply(text: str | bytes) -> Reply:
    """Raises ProtocolError. A state's moves are legal, and its result follows from them."""
    reply: Reply = _read(text, LONGEST_REPLY, _REPLIES)
    if isinstance(reply, RoomState):
        try:
            position = reply.position
        except ValueError as error:
            raise ProtocolError("the moves are not legal") from error
        if reply.result != result_of(position, reply.resigned) or (
            reply.resigned and position.is_over
        ):
            raise ProtocolError("the result does not follow from the moves")
        if reply.you and not reply.seat(reply.you):
            raise ProtocolError("the client's own seat is empty")
    return reply


def _read(text: str | bytes, longest: int, kinds: Mapping[str, type]) -> Any:
    if not isinstance(text, str) or len(text) > longest:
        raise ProtocolError("it is not a short text")
    try:
        values = json.loads(text)
        version = _count(values["v"])
        if version == VERSION:
            return _build(kinds[values["type"]], values)
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise ProtocolError(f"it is not a message: {error!r:.80}") from error
    raise VersionError(version)


def _build(kind: Callable[..., T], values: Any) -> T:
    """Every field but the `_LATER` must be there. Other keys are ignored, so more can be gained."""
    values = _LATER | values
    return kind(**{name: _READERS[name](values[name]) for name in _FIELDS[kind]})


def _checked(kind: type[T], is_sound: Callable[[T], object]) -> Callable[[Any], T]:
    def read(value: Any) -> T:
        if type(value) is not kind or not is_sound(value):
            raise ValueError(value)
        return value

    return read


def _clock(values: Any) -> Clock:
    return from_json(Clock, dict(zip(Clock._fields, _list(values), strict=True)))


def _optional(read: Callable[[Any], T]) -> Callable[[Any], T | None]:
    return lambda value: None if value is None else read(value)


_count = _checked(int, lambda number: 0 <= number < 2**53)
_list = _checked(list, lambda _: True)
_LATER = {"clock": None, "shows_clock": False, "ticking": False, "on_time": False, "has_site": True}
"""What an older release means by leaving these out."""
# A key means the same in every message.
_READERS: dict[str, Callable[[Any], object]] = {
    "board": _checked(str, VARIANTS.__contains__),
    "name": _checked(str, lambda name: len(name) <= LONGEST_NAME and name.isprintable()),
    "token": _checked(str, re.compile("[0-9a-f]{32}").fullmatch),
    "room": _checked(str, re.compile(ROOM_ID).fullmatch),
    "game": _checked(str, re.compile("[0-9a-f]{16}").fullmatch),
    "kind": _checked(str, SEAT_KINDS.__contains__),
    "clock": _optional(_clock),
    **dict.fromkeys(
        ("connected", "shows_clock", "ticking", "on_time", "has_site"),
        _checked(bool, lambda _: True),
    ),
    "result": _optional(_checked(str, ("X", "O", DRAW).__contains__)),
    "moves": lambda cells: tuple(map(_count, _list(cells))),
    "side": Player,
    "code": Code,
    **dict.fromkeys(("ply", "cell", "revision", "wins", "draws", "watchers"), _count),
    **dict.fromkeys(("seconds_to_move", "place"), _count),
    **dict.fromkeys(("you", "resigned", "undo_offer", "rematch_offer"), _optional(Player)),
    **dict.fromkeys("xo", _optional(lambda values: _build(Occupant, values))),
}
_REQUESTS: dict[str, type] = {
    "create": Create,
    "join": Join,
    "ping": Ping,
    "move": Move,
    "resign": Resign,
    "undo": Undo,
    "rematch": Rematch,
    "decline": Decline,
}
_REPLIES: dict[str, type] = {"state": RoomState, "refusal": Refusal, "pong": Pong}
_TYPE_NAMES = {kind: name for name, kind in (_REQUESTS | _REPLIES).items()}
_FIELDS: dict[object, list[str]] = {
    kind: [each.name for each in fields(kind)] for kind in (*_TYPE_NAMES, Occupant)
}
_ENCODER = json.JSONEncoder(separators=(",", ":"), default=vars)
