"""The desktop's live games: a connection and a hosted server, each on a thread of its own."""

import asyncio
import socket
import ssl
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any

import truststore
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidProxy, InvalidStatus, WebSocketException
from websockets.proxy import get_proxy, parse_proxy
from websockets.uri import parse_uri

from game.online.connection import Fault, ServerError
from game.online.server import ServerThread, bundled_site, serving

_LARGEST_MESSAGE = 16_384
_MOST_UNREAD = 1000
_SECONDS_TO_CLOSE = 0.5


class _ConnectWithoutRedirects(connect):
    """As in a browser: a server cannot send the game to an address that the player did not give."""

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


class ThreadSocket:
    """A WebSocket connection that the window never has to wait for."""

    def __init__(self, url: str) -> None:
        self._received: SimpleQueue[str] = SimpleQueue()
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._opened = False
        self._proxy = ""
        self.fault: Fault | None = None
        self._task = self._loop.create_task(self._converse(url))
        Thread(target=self._run, name="live socket", daemon=True).start()

    @property
    def closed(self) -> bool:
        return self._task.done()

    def send(self, text: str) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._unsent.put_nowait, text)

    def receive(self) -> list[str]:
        return [self._received.get() for _ in range(self._received.qsize())]

    def close(self) -> None:
        with suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._finish)

    def _finish(self) -> None:
        self._unsent.put_nowait(None)
        self._loop.call_later(2 * _SECONDS_TO_CLOSE if self._opened else 0, self._task.cancel)

    def _run(self) -> None:
        with closing(self._loop), suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    async def _converse(self, url: str) -> None:
        try:
            await self._open_and_read(url)
        # The library raises ImportError for a SOCKS proxy.
        except (OSError, ValueError, ImportError, WebSocketException) as error:
            self.fault = None if self._opened else _fault_of(error, self._proxy)

    def _route(self, url: str) -> dict[str, Any]:
        """The settings for TLS and for the system's proxy, which cannot reach a home network."""
        address = parse_uri(url)
        if not address.secure:
            return {"proxy": None}
        trust = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        trust.set_default_verify_paths()  # So that SSL_CERT_FILE counts on every system.
        setting = get_proxy(address)
        route = {"ssl": trust, "proxy": setting}
        if setting:
            proxy = parse_proxy(setting)
            self._proxy = f"{proxy.host}:{proxy.port}"  # Without its password.
            self.fault = Fault("proxy", self._proxy)  # If it stays silent, there is no error.
            if proxy.scheme == "https":
                route["proxy_ssl"] = trust
        return route

    async def _open_and_read(self, url: str) -> None:
        # The session keeps the time, as it must in a browser.
        async with _ConnectWithoutRedirects(
            url,
            **self._route(url),
            compression=None,
            open_timeout=None,
            ping_interval=None,
            close_timeout=_SECONDS_TO_CLOSE,
            max_size=_LARGEST_MESSAGE,
        ) as connection:
            self._opened, self.fault = True, None
            writer = asyncio.create_task(self._write(connection))
            try:
                async for message in connection:
                    if not isinstance(message, str) or self._received.qsize() >= _MOST_UNREAD:
                        break
                    self._received.put(message)
            finally:
                writer.cancel()

    async def _write(self, connection: ClientConnection) -> None:
        with suppress(WebSocketException):
            while (text := await self._unsent.get()) is not None:
                await connection.send(text)
            await connection.close()


def _fault_of(error: Exception, proxy: str) -> Fault | None:
    match error:
        case ssl.SSLCertVerificationError():
            return Fault("certificate", getattr(error, "verify_message", str(error)).rstrip("."))
        case ssl.SSLError():
            return Fault("encryption", str(error.reason).replace("_", " ").lower())
        case InvalidStatus():
            return Fault("status", f"HTTP {error.response.status_code}")
        case InvalidProxy():
            return Fault("proxy", error.msg)
    return Fault("proxy", f"{proxy}, {str(error) or type(error).__name__}") if proxy else None


HOSTED_FOLDER = "live/hosted"
"""Apart from the rooms of `tictactoe serve`, so that both can run."""
_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
_OUTSIDE = "192.0.2.1", 9


class HostedServer(ServerThread):
    """A server for the local network, run from the window."""

    def __init__(self, data_path: Path, port: int | None, address: str | None) -> None:
        """If `port` is taken it uses any other. Raises ServerError."""
        self.address, site = address, bundled_site()
        self.has_site = bool(site)
        folder = data_path / HOSTED_FOLDER
        host = _LOOPBACK if address in (None, _LOOPBACK) else _EVERYWHERE
        try:
            super().__init__(serving(folder, host, port or 0, site))
        except ServerError:
            super().__init__(serving(folder, host, 0, site))


def network_address() -> str | None:
    """The computer's address on its default route. Connecting a datagram socket sends nothing."""
    try:
        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            probe.connect(_OUTSIDE)
            return str(probe.getsockname()[0])
    except OSError:
        return None
