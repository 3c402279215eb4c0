"""The browser version's files: where they are, which one an address means, and sending it."""

import os
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from game.online.protocol import SOCKET_PATH
from game.online.server.clients import VisitorConnection
from game.words import sentence

_PIECE = 64 * 1024
_INDEX = "index.html"
# Not `mimetypes`, whose answers on Windows come from the registry, and are often wrong for scripts.
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".txt": "text/plain; charset=utf-8",
    ".json": "application/json",
    ".wasm": "application/wasm",
    ".svg": "image/svg+xml",
    ".png": "image/png",
}


def bundled_site() -> Path | None:
    """The site that an executable carries, or that a checkout has built."""
    package = Path(__file__).resolve().parents[2]
    places = (package / "site", package.parent / "dist" / "browser")
    return next((place for place in places if (place / _INDEX).is_file()), None)


def file_at(site: Path, path: str) -> Path | None:
    """The file for an address. None for one that is missing, hidden, or outside, even by a link."""
    names = unquote(path + _INDEX if path.endswith("/") else path).split("/")
    # On Windows, merely looking at a name with a drive or a share can reach another machine.
    if any(name.startswith(".") and name != ".well-known" for name in names) or any(
        mark in name for name in names for mark in "\\:"
    ):
        return None
    try:
        folder = site.resolve()
        file = folder.joinpath(*names).resolve()
        is_served = file.is_relative_to(folder) and file.is_file() and os.access(file, os.R_OK)
        return file if is_served else None
    except (OSError, ValueError, RuntimeError):  # Too long, a null byte, a loop of links.
        return None


async def answer_request(
    site: Path | None, patience: float, connection: VisitorConnection, request: Request
) -> Response | None:
    """Answer a request for a file, or return None to let a room's socket open."""
    path = request.path.partition("?")[0]
    if path == f"/{SOCKET_PATH}":
        return None
    if not site:
        text = sentence("This server has no site. In the game, choose Join and give this link.")
        return connection.respond(404, text)
    if file := file_at(site, path):
        await _send_file(connection, request, file, patience)
    # After a file the connection is closed, and this goes nowhere.
    return connection.respond(404, sentence("There is no such page."))


async def _send_file(
    connection: VisitorConnection, request: Request, file: Path, patience: float
) -> None:
    """Send a file and close, or cut off a client that takes nothing for `patience` seconds.

    A response of the library's would hold all of the file for each slow reader.
    """
    transport = connection.transport
    with suppress(OSError), file.open("rb") as source:
        status = os.fstat(source.fileno())
        tag = f'"{status.st_mtime_ns:x}-{status.st_size:x}"'
        headers = Headers(
            {
                "Content-Type": _TYPES.get(file.suffix.lower(), "application/octet-stream"),
                "Content-Length": str(status.st_size),
                "X-Content-Type-Options": "nosniff",
                "Cache-Control": "no-cache",
                "ETag": tag,
                "Connection": "close",
            }
        )
        is_cached = tag in request.headers.get_all("If-None-Match")
        head = Response(304, "Not Modified", headers) if is_cached else Response(200, "OK", headers)
        transport.write(head.serialize())
        # Older versions of the library let only GET through, and do not name it.
        if not is_cached and getattr(request, "method", "GET") != "HEAD":
            while not transport.is_closing() and (piece := source.read(_PIECE)):
                connection.drop_in(patience)
                transport.write(piece)
                await connection.drain()
    transport.close()
    await connection.wait_closed()
