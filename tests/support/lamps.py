"""A controller on a loopback port, and the look of what it receives."""

import socket
import time

from sacn import DataPacket


class Controller:
    def __init__(self, port=0):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.bind(("127.0.0.1", port))
        self.socket.settimeout(20)
        self.port = self.socket.getsockname()[1]
        self.address = f"127.0.0.1:{self.port}"

    def close(self):
        self.socket.close()

    def packet(self):
        return DataPacket.make_data_packet(self.socket.recv(1000))

    def until(self, wanted):
        """Reads frames until one has exactly the wanted hues."""
        deadline = time.monotonic() + 20
        while (seen := hues(self.packet().dmxData)) != wanted:
            assert time.monotonic() < deadline, seen

    def rest(self):
        """The packets up to the stream's end."""
        packets = []
        while not (packet := self.packet()).option_StreamTerminated:
            packets.append(packet)
        return packets


def hues(channels):
    """The lit RGB lamps, each as "amber", "blue" or "white"."""
    lamps = enumerate(zip(channels[::3], channels[1::3], channels[2::3], strict=False))
    return {
        n: "amber" if r > b else "blue" if b > r else "white" for n, (r, g, b) in lamps if r + g + b
    }
