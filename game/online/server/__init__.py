"""The server of live games. docs/server.md describes it."""

from game.online.server.clients import Limits, Lobby
from game.online.server.database import FILE, FORMAT
from game.online.server.room import RefusedError, Room, RoomRecord, SeatedPlayer, Visitor, key_of
from game.online.server.server import ServerThread, listen, serving
from game.online.server.site import bundled_site

__all__ = [
    "FILE",
    "FORMAT",
    "Limits",
    "Lobby",
    "RefusedError",
    "Room",
    "RoomRecord",
    "SeatedPlayer",
    "ServerThread",
    "Visitor",
    "bundled_site",
    "key_of",
    "listen",
    "serving",
]
