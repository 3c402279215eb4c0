"""Clients that speak the protocol to a real server on loopback."""

from contextlib import ExitStack

from websockets.sync.client import connect

from game.online.protocol import (
    Create,
    Join,
    Move,
    Ping,
    Pong,
    RoomState,
    new_token,
    read_reply,
    write,
)
from game.online.server import Limits, ServerThread, serving

PATIENCE = 20


class Client:
    def __init__(self, socket, token=None):
        self.socket, self.token = socket, token or new_token()
        self.state = None

    def hear(self):
        reply = read_reply(self.socket.recv(PATIENCE))
        if isinstance(reply, RoomState):
            self.state = reply
        return reply

    def greet(self, request):
        self.socket.send(write(request))
        return self.hear()

    def ask(self, request):
        """The last reply, once the server has dealt with the request."""
        self.socket.send(write(request))
        return self.catch_up()[-1]

    def catch_up(self):
        self.socket.send(write(Ping()))
        return list(iter(self.hear, Pong()))

    def now(self):
        self.catch_up()
        return self.state

    def move(self, cell):
        state = self.now()
        return self.ask(Move(state.game, len(state.moves), cell))


class Venue(ExitStack):
    """A data folder, its server and its clients, all closed on exit."""

    def __init__(self, folder):
        super().__init__()
        self.folder, self.server, self.reports = folder, None, []

    def start(self, site=None, **limits):
        """Stops the server before, if there is one."""
        if self.server:
            self.server.close()
        limits = Limits(**{"requests_at_once": 1000} | limits)
        self.server = ServerThread(
            serving(self.folder, "127.0.0.1", 0, site, limits, self.reports.append)
        )
        self.callback(self.server.close)
        return self

    def client(self, token=None, **settings):
        address = f"ws://127.0.0.1:{self.server.port}/ws"
        settings = {"proxy": None, "max_queue": None} | settings
        return Client(self.enter_context(connect(address, **settings)), token)

    def create(self, board="3x3", name="Ann"):
        client = self.client()
        client.greet(Create(board, name, client.token))
        return client

    def join(self, other, name="Bo", token=None):
        client = self.client(token)
        client.greet(Join(other.state.room, name, client.token))
        return client

    def pair(self, *moves, board="3x3"):
        x = self.create(board)
        o = self.join(x)
        for ply, cell in enumerate(moves):
            assert (x, o)[ply % 2].move(cell).moves == moves[: ply + 1]
        x.catch_up()
        o.catch_up()
        return x, o
