"""A network in memory, so that no tour or random input opens a socket."""

from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

from game.online import protocol
from game.online.server import RefusedError, Room, RoomRecord, Visitor, key_of

_ADDRESS = "192.168.1.20"


@dataclass
class PaperServer:
    port: int
    address: str | None = _ADDRESS
    has_site: bool = True

    def close(self) -> None:
        pass


class PaperNetwork:
    """The server's own rooms, which answer at once, at loopback and at one other address."""

    def __init__(self) -> None:
        self.rooms: dict[str, Room] = {}
        self.sockets: list[PaperSocket] = []

    def start_server(self, data_path: Path, port: int | None) -> PaperServer:
        return PaperServer(port or protocol.DEFAULT_PORT)

    def connect(self, url: str) -> "PaperSocket":
        socket = PaperSocket(self.rooms)
        socket.closed = urlsplit(url).hostname not in ("127.0.0.1", _ADDRESS)
        self.sockets.append(socket)
        return socket


class PaperSocket:
    fault = None

    def __init__(self, rooms: dict[str, Room]) -> None:
        self.closed = False
        self._rooms = rooms
        self._received: list[str] = []
        self._place: tuple[Room, Visitor] | None = None

    def send(self, text: str) -> None:
        request = protocol.read_request(text)
        try:
            if self.closed:
                return
            if isinstance(request, protocol.Ping):
                self._tell(protocol.Pong())
            elif isinstance(request, protocol.Create | protocol.Join):
                self._enter(request)
            elif self._place:
                self._place[0].request(self._place[1], request)
        except RefusedError as refusal:
            self._tell(protocol.Refusal(refusal.code))

    def receive(self) -> list[str]:
        received, self._received = self._received, []
        return received

    def close(self) -> None:
        place, self._place, self.closed = self._place, None, True
        if place:
            place[0].leave(place[1])

    def _tell(self, reply: protocol.Reply) -> None:
        self._received.append(protocol.write(reply))

    def _enter(self, request: protocol.Create | protocol.Join) -> None:
        if isinstance(request, protocol.Create):
            room_id = protocol.room_of(request.token)
            room = self._rooms.setdefault(
                room_id, Room(RoomRecord(room_id, request.board, clock=request.clock))
            )
        elif request.room in self._rooms:
            room = self._rooms[request.room]
        else:
            raise RefusedError(protocol.Code.NO_ROOM)
        visitor = Visitor(key_of(request.token), request.name, self._tell, lambda _: self.close())
        self._place = room, visitor
        room.enter(visitor)
