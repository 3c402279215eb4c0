"""A server on a thread of its own, for a program that has another main loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager
from pathlib import Path
from threading import Thread

from game.live.server.limits import Limits
from game.live.server.server import Server, serving


class ServerThread:
    """Takes what `serving` does, and is listening once made. It prints nothing.

    Raises ServerError.
    """

    def __init__(
        self,
        folder: Path,
        host: str,
        port: int,
        site: Path | None = None,
        limits: Limits = Limits(),  # noqa: B008
        report: Callable[[str], None] = lambda _: None,
    ) -> None:
        self._stopping = Future[None]()
        started = Future[int]()
        run = self._run(serving(folder, host, port, site, limits, report), started)
        self._thread = Thread(target=asyncio.run, args=(run,), name="server", daemon=True)
        self._thread.start()
        self.port = started.result()

    def stop(self) -> None:
        """Returns when the port and the folder are free. It may be called again."""
        if not self._stopping.done():
            self._stopping.set_result(None)
        self._thread.join()

    async def _run(self, server: AbstractAsyncContextManager[Server], started: Future[int]) -> None:
        try:
            async with server as running:
                started.set_result(running.port)
                await asyncio.wrap_future(self._stopping)
        except Exception as error:
            if started.done():
                raise
            started.set_exception(error)
