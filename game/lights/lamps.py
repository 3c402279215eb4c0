"""The lamps: what they are told to show, and the sACN stream that carries it to them."""

import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from math import inf
from typing import NamedTuple
from uuid import uuid4

from sacn import DataPacket

from game.lights.colours import DARK, Colour, FlashLimit, LampPicture, cell_colours
from game.lights.wiring import ChannelMap, Wiring
from game.rules import Grid, Position
from game.words import sentence

_SACN_PORT = 5568
_TIMES_TO_END = 3
"""As E1.31 asks, since any packet may be lost."""
_FRAME_SECONDS = 1 / 30
_REPEAT_SECONDS = 0.25
"""A still frame is sent again, to mend a lost packet and keep the controller listening."""
_REOPEN_SECONDS = 3
"""A socket keeps the addresses that both ends had as it opened, and may not fail when they change.
So it is replaced this often, whether or not it has failed."""


class _Painting(NamedTuple):
    """What is to be shown. By default it is darkness."""

    slots: Sequence[int] = ()
    """Each cell's place along the chain."""
    colours: Callable[[float], Sequence[Colour]] = lambda _now: ()
    position: Position | None = None


def _open_socket(host: str, port: int) -> socket.socket:
    link = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    try:
        link.connect((host, port))  # Only a connected socket hears of refusals.
    except OSError:
        link.close()
        raise
    link.setblocking(False)
    return link


class Lamps:
    """The lamps of one controller: tell them what to show, and close them.

    No method waits for the network. One thread finds the controller, and one supplies it.
    The packets are the `sacn` library's. Its sender is not used: that one's thread ends at the
    first network error, and it can send at once only by also multicasting.
    """

    def __init__(
        self, host: str, port: int | None, wiring: Wiring, report: Callable[[str], object]
    ) -> None:
        self.wiring = wiring
        self.troubles: list[str] = []
        """What has been reported, each kind once."""
        self.tried = threading.Event()
        """Set once the controller has been looked for."""
        self._host, self._port, self._report = host, port or _SACN_PORT, report
        self._map = ChannelMap(wiring)
        self._limit = FlashLimit(self._map.cells)
        self._painting = _Painting()
        identity = tuple(uuid4().bytes)
        self._packets = {n: DataPacket(identity, "Tic Tac Toe", n) for n in self._map.universes}
        self._socket: socket.socket | None = None
        self._sent: list[Colour] = []
        self._sent_at = -inf
        self._lock, self._closed = threading.Lock(), threading.Event()
        # Daemons, so that a slow look-up cannot delay the exit.
        threading.Thread(target=self._keep_connected, name="lamps' look-up", daemon=True).start()
        threading.Thread(target=self._keep_sending, name="lamps", daemon=True).start()

    def show(self, shown: LampPicture | None) -> None:
        """Show a position, or with None go dark."""
        if shown:
            position = shown.picture.position
            self.paint(position.board, partial(cell_colours, shown), position)
        else:
            self._painting = _Painting()

    def paint(
        self,
        board: Grid,
        colours: Callable[[float], Sequence[Colour]],
        position: Position | None = None,
    ) -> None:
        """Show any colours, given by cell for each moment."""
        if self.wiring.fits(board):
            self._painting = _Painting(self.wiring.slots(board), colours, position)
            self._send_frame()
        else:
            self.show(None)
            self._report_once(sentence("The lights are too few to show {board}.", board=board.size))

    def close(self) -> None:
        """Send darkness, and then the stream's end, whose own values a receiver ignores."""
        with self._lock:
            self._closed.set()
            if self._socket:
                for ended in [False] * _TIMES_TO_END + [True] * _TIMES_TO_END:
                    with suppress(OSError):
                        self._send(self._socket, [DARK] * self._map.cells, ended)
                self._socket.close()

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            self._connect()
            self.tried.set()
            self._closed.wait(_REOPEN_SECONDS)

    def _keep_sending(self) -> None:
        while not self._closed.wait(_FRAME_SECONDS):
            self._send_frame()

    def _connect(self) -> None:
        """Open a socket in place of the last. Looking the host up can be slow."""
        try:
            spare: socket.socket | None = _open_socket(self._host, self._port)
        except OSError as error:
            if not self._socket:  # Otherwise the last address may still be good.
                self._report_unreachable(error)
            return
        with self._lock:
            if not self._closed.is_set():
                self._socket, spare = spare, self._socket
            if spare:
                spare.close()

    def _send_frame(self) -> None:
        with self._lock:
            if self._closed.is_set() or not self._socket:
                return
            slots, colours, position = self._painting
            now, frame = time.monotonic(), [DARK] * self._map.cells
            for slot, colour in zip(slots, colours(now), strict=True):
                frame[slot] = colour
            frame = self._limit.passed(frame, now, position)
            if frame != self._sent or now >= self._sent_at + _REPEAT_SECONDS:
                try:
                    self._send(self._socket, frame)
                    self._sent, self._sent_at = frame, now
                except OSError as error:
                    self._report_unreachable(error)

    def _send(self, link: socket.socket, frame: list[Colour], ended: bool = False) -> None:
        """Send without waiting. Raises OSError, perhaps for an earlier packet."""
        for universe, values in self._map.channels(frame).items():
            packet = self._packets[universe]
            packet.dmxData, packet.option_StreamTerminated = tuple(values), ended
            packet.sequence_increase()
            link.send(bytes(packet.getBytes()))

    def _report_unreachable(self, error: OSError) -> None:
        self._report_once(
            sentence(
                "The lights at {host} cannot be reached: {why}.",
                host=self._host,
                why=error.strerror,
            )
        )

    def _report_once(self, trouble: str) -> None:
        if trouble not in self.troubles:
            self.troubles.append(trouble)
            self._report(trouble)
