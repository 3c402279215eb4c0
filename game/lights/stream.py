"""A unicast sACN stream to one controller.

The packets are the `sacn` library's. Its sender is not used: that one's thread ends at the first
network error, and it can send at once only by also multicasting.
"""

import socket
from collections.abc import Iterable, Mapping
from contextlib import suppress
from uuid import uuid4

from sacn import DataPacket

PORT = 5568
_TIMES_TO_END = 3
"""As E1.31 asks, since any packet may be lost."""


class Stream:
    def __init__(self, host: str, port: int, universes: Iterable[int]) -> None:
        """Looks the host up, which can be slow. Raises OSError."""
        identity = tuple(uuid4().bytes)
        self._packets = {n: DataPacket(identity, "Tic Tac Toe", n) for n in universes}
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        try:
            self._socket.connect((host, port))  # Only a connected socket hears of refusals.
        except OSError:
            self._socket.close()
            raise
        self._socket.setblocking(False)

    def send(self, channels: Mapping[int, bytearray]) -> None:
        """Never waits. Raises OSError, perhaps for an earlier packet."""
        for universe, packet in self._packets.items():
            packet.dmxData = tuple(channels[universe])
            packet.sequence_increase()
            self._socket.send(bytes(packet.getBytes()))

    def close(self) -> None:
        """Sends darkness, and then the stream's end, whose own values a receiver ignores."""
        for ended in (False, True):
            for packet in self._packets.values():
                packet.option_StreamTerminated = ended
            for _ in range(_TIMES_TO_END):
                with suppress(OSError):
                    self.send(dict.fromkeys(self._packets, bytearray()))
        self._socket.close()
