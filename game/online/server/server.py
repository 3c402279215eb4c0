"""The server itself: one port for the rooms and the site, on an event loop or a thread."""

import asyncio
import logging
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from concurrent.futures import Future
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Thread
from typing import Any, NamedTuple, cast

from websockets.asyncio.server import serve
from websockets.protocol import State

from game.online.connection import ServerError
from game.online.protocol import LONGEST_REQUEST
from game.online.server.clients import Limits, Lobby, VisitorConnection
from game.online.server.database import open_database
from game.online.server.room import RefusedError
from game.online.server.site import answer_request, file_at
from game.words import sentence

_LOOPBACK, _EVERYWHERE = "127.0.0.1", "0.0.0.0"
_SECONDS_AFTER_A_FAILURE = 0.01
_LONGEST_BETWEEN_SWEEPS = 600
_SECONDS_BETWEEN_CLOCK_CHECKS = 0.1
_CLOSE_TIMEOUT = 1
# The library logs a traceback for every stray connection. This logger has no parent to print it.
_SILENT_LOGGER = logging.Logger(__name__, logging.CRITICAL)


class Server(NamedTuple):
    """A running server, as `serving` yields it. Use it only on its event loop."""

    lobby: Lobby
    port: int
    stopping: asyncio.Event
    """Asks whoever started the server to stop it. The server sets it if the disk fails."""


@asynccontextmanager
async def serving(
    folder: Path,
    host: str,
    port: int,
    site: Path | None = None,
    limits: Limits = Limits(),  # noqa: B008
    report: Callable[[str], None] = lambda _: None,
) -> AsyncIterator[Server]:
    """Serve the rooms stored in `folder`. Port 0 is any that is free. Raises ServerError.

    `report` gets a line for each trouble met later, such as a full disk.
    """
    if site and not file_at(site, "/"):
        raise ServerError(sentence("{folder} is not a site: it has no index.html", folder=site))
    with open_database(folder, report) as database, listen(host, port) as listener:
        lobby = Lobby(database, limits, has_site=bool(site))
        server = Server(lobby, listener.getsockname()[1], asyncio.Event())
        _keep_accepting()
        async with _accepting(listener, lobby, site), _upkeep(server):
            yield server


def _accepting(
    listener: socket.socket, lobby: Lobby, site: Path | None
) -> AbstractAsyncContextManager[object]:
    return serve(
        cast(Any, VisitorConnection.serve_requests),
        sock=listener,
        backlog=1024,
        create_connection=cast(Any, partial(VisitorConnection, lobby=lobby)),
        process_request=cast(Any, partial(answer_request, site, lobby.limits.stalled_download)),
        compression=None,  # It would cost more memory than all the rest of a connection.
        server_header=None,
        open_timeout=None,  # It would cut long downloads. `VisitorConnection` has its own.
        close_timeout=_CLOSE_TIMEOUT,
        max_size=LONGEST_REQUEST,
        write_limit=lobby.limits.unread_bytes,
        logger=_SILENT_LOGGER,
    )


@asynccontextmanager
async def _upkeep(server: Server) -> AsyncIterator[None]:
    """Sync the disk, watch the clocks and sweep the rooms, until the server stops."""
    lobby = server.lobby
    upkeep = asyncio.gather(
        lobby.database.log.run(),
        _repeat(lobby.check_clocks, _SECONDS_BETWEEN_CLOCK_CHECKS, server.stopping),
        _repeat(lobby.sweep, min(lobby.limits.idle / 2, _LONGEST_BETWEEN_SWEEPS), server.stopping),
    )
    upkeep.add_done_callback(lambda _: server.stopping.set())
    try:
        yield
    finally:
        upkeep.cancel()
        for each in lobby.connections:
            if each.state is State.CONNECTING:  # Closing would wait for these.
                each.transport.abort()
        with suppress(asyncio.CancelledError):
            await upkeep


async def _repeat(chore: Callable[[], None], seconds: float, stopping: asyncio.Event) -> None:
    while not stopping.is_set():
        with suppress(RefusedError):  # The database has reported it.
            chore()
        await asyncio.sleep(seconds)


class ServerThread:
    """Runs what `serving` returns on a thread, for a program that has another main loop.

    It is listening once made. Raises ServerError.
    """

    def __init__(self, server: AbstractAsyncContextManager[Server]) -> None:
        self._started = Future[tuple[asyncio.AbstractEventLoop, Server]]()
        run = self._run(server)
        self._thread = Thread(target=asyncio.run, args=(run,), name="server", daemon=True)
        self._thread.start()
        self._loop, self._server = self._started.result()
        self.port = self._server.port

    def close(self) -> None:
        """Stop, and return when the port and the folder are free. It may be called again."""
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._server.stopping.set)
        self._thread.join()

    async def _run(self, server: AbstractAsyncContextManager[Server]) -> None:
        try:
            async with server as running:
                self._started.set_result((asyncio.get_running_loop(), running))
                await running.stopping.wait()
        except Exception as error:
            if self._started.done():
                running.lobby.database.report(str(error))
            else:
                self._started.set_exception(error)


def listen(host: str, port: int) -> socket.socket:
    """Open one socket, which behaves on every system as it does on Linux. Raises ServerError.

    With one socket there is one port. "::" takes IPv4 too.
    """
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    both = host == "::" and socket.has_dualstack_ipv6()
    try:
        address = socket.getaddrinfo(host, port, family, socket.SOCK_STREAM)[0][4]
        if sys.platform != "linux" and (both or family == socket.AF_INET):
            _require_unshared(_EVERYWHERE if both else str(address[0]), port)
        return socket.create_server(address, family=family, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError) as error:
        raise ServerError(sentence("{host!r:.60} is not a known host", host=host)) from error
    except OSError as error:
        # `create_server` adds the address to the system's words.
        why = sentence(
            "port {port} of {host} cannot be used ({cause})",
            host=host,
            port=port,
            cause=str(error.strerror).partition(" (")[0],
        )
        raise ServerError(why) from error


def _require_unshared(address: str, port: int) -> None:
    """Raise OSError if another program has the port at an address that overlaps this one.

    Windows and macOS let one program have 0.0.0.0 and another 127.0.0.1, which then gets the
    connections from this machine. They refuse only the very same address.
    """
    for other in (_EVERYWHERE, _LOOPBACK) if address == _EVERYWHERE else (_EVERYWHERE,):
        with socket.socket() as probe:
            # As in `create_server`: connections that have just closed do not count.
            probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, sys.platform != "win32")
            probe.bind((other, port))


def _keep_accepting() -> None:
    """Stop Windows' running loop from closing a listener when one connection to it is aborted.

    See https://github.com/python/cpython/issues/93821. Windows' other loop is no way out, as it
    fails past 512 sockets.
    """
    loop = asyncio.get_running_loop()
    if proactor := getattr(loop, "_proactor", None):
        accept = proactor.accept
        proactor.accept = lambda listener: loop.create_task(_retried(accept, listener))
        loop.set_exception_handler(_log_unless_of_a_socket)


async def _retried(
    accept: Callable[[socket.socket], Awaitable[object]], listener: socket.socket
) -> object:
    while True:
        try:
            return await accept(listener)
        except OSError:
            if listener.fileno() == -1:
                raise
            await asyncio.sleep(_SECONDS_AFTER_A_FAILURE)


def _log_unless_of_a_socket(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """That loop also prints a traceback for each aborted connection."""
    if not isinstance(context.get("exception"), OSError):
        loop.default_exception_handler(context)
