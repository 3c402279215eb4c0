"""A WebSocket connection on a thread of its own, so that the window never waits for it."""

import asyncio
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException

_LARGEST_MESSAGE = 16_384
_MOST_UNREAD = 1000
_SECONDS_TO_CLOSE = 0.5


class _ConnectWithoutRedirects(connect):
    """As in a browser: a server cannot send the game to an address that the player did not give."""

    def process_redirect(self, exc: Exception) -> Exception:
        return exc


class ThreadSocket:
    def __init__(self, url: str) -> None:
        self._received: SimpleQueue[str] = SimpleQueue()
        self._unsent: asyncio.Queue[str | None] = asyncio.Queue()
        self._loop = asyncio.new_event_loop()
        self._opened = False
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
        try:
            with suppress(OSError, ValueError, WebSocketException, asyncio.CancelledError):
                self._loop.run_until_complete(self._task)
        finally:
            self._loop.close()

    async def _converse(self, url: str) -> None:
        # The session keeps the time, as it must in a browser. A proxy cannot reach a home network.
        async with _ConnectWithoutRedirects(
            url,
            proxy=True if url.startswith("wss:") else None,
            compression=None,
            open_timeout=None,
            ping_interval=None,
            close_timeout=_SECONDS_TO_CLOSE,
            max_size=_LARGEST_MESSAGE,
        ) as connection:
            self._opened = True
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
