"""What a live game needs of a platform. Only types, so that nothing need import it to run."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol


class Socket(Protocol):
    """One WebSocket connection, for text. No call blocks or raises, even for a bad address."""

    @property
    def closed(self) -> bool:
        """Whether it has ended, or failed to open. `receive` still gives what came before."""

    def send(self, text: str) -> None:
        """Text waits until the connection opens, and is dropped once it has ended."""

    def receive(self) -> list[str]:
        """The messages since the last call. A binary one, or a flood, ends the connection."""

    def close(self) -> None:
        """End it, after what was sent. It may be called again."""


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
"""Takes the data folder, and the port to prefer. Raises OSError."""
