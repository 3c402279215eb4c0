"""The commands that run beyond this screen: `serve`, with any installation, and `lights`."""

import asyncio
import io
import signal
import sys
import time
from argparse import Namespace
from contextlib import nullcontext, suppress
from html import escape
from pathlib import Path

import segno
from segno.helpers import make_wifi_data

from game.cli.commands import INSTALLATION
from game.cli.options import given_board, opened_lamps
from game.cli.output import (
    UsageError,
    as_usage_error,
    report,
    warn,
    write_output,
)
from game.lights import DARK, WHITE, Colour, Lamps
from game.lights.installation import Installation
from game.online.connection import ServerError
from game.online.protocol import DEFAULT_PORT, INSTALLATION_ROOM
from game.online.server import bundled_site, serving
from game.online.tickets import RoomAddress, local_server
from game.rules import BOARDS, Board, cell_name
from game.storage import data_path
from game.ui.platform.sockets import network_address
from game.words import language, sentence

_FILES_WANTED = 10_000
"""Enough for every connection to hold a socket and a file."""
_EVERY_INTERFACE = ("0.0.0.0", "::")
_UNREACHED = 1
_PRIMARY_SECONDS = 0.4
"""The least for each of red, green and blue, or the limit on flashing would skip one."""
_POSTER_STYLE = """
body { margin: 0 auto; max-width: 180mm; font: 18pt sans-serif; overflow-wrap: anywhere; }
h1 { font-size: 44pt; text-align: center; }
li { margin-bottom: 6mm; break-inside: avoid; }
svg { display: block; width: 68mm; margin: auto; }
"""


@as_usage_error(ServerError)
def serve(options: Namespace) -> None:
    allow_many_files()
    flags = (argument.flag for argument in INSTALLATION.arguments)
    given = [flag for flag in flags if vars(options)[flag.removeprefix("--").replace("-", "_")]]
    if given and not options.lights:
        raise UsageError(sentence("{flag} needs --lights HOST", flag=given[0]))
    if options.wifi_password and not options.wifi:
        raise UsageError(sentence("--wifi-password needs --wifi NAME"))
    if options.poster and options.poster.suffix.lower() != ".html":
        raise _unsaved(options.poster, sentence("it is not .html"))
    with opened_lamps(options, given_board(options)) if options.lights else nullcontext() as lamps:
        asyncio.run(_serve(options, lamps))


async def _serve(options: Namespace, lamps: Lamps | None) -> None:
    port = DEFAULT_PORT if options.port is None else options.port
    site = options.site or bundled_site()
    async with serving(data_path(), options.host, port, site, report=warn) as server:
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, server.stopping.set)
        cube = lamps and Installation(
            server.lobby, lamps, _lit_board(options, lamps), options.opponent or "easy"
        )
        _announce(options, server.port, site)
        await (cube.run_until(server.stopping) if cube else server.stopping.wait())


def allow_many_files() -> None:
    """Raise the limit on open files, which at 256 or 1,024 is below that on connections."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _FILES_WANTED if hard == resource.RLIM_INFINITY else min(hard, _FILES_WANTED)
        if 0 <= soft < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def _lit_board(options: Namespace, lamps: Lamps) -> Board:
    """The given board, or else the one that the lamps are built as, or else 3x3."""
    return given_board(options) or BOARDS[lamps.wiring.cube.size if lamps.wiring.cube else "3x3"]


def _announce(options: Namespace, port: int, site: Path | None) -> None:
    host = f"[{options.host}]" if ":" in options.host else options.host
    url = f"http://{host}:{port}/"
    lines = [
        sentence("Serving live games and the browser version at {url} (Ctrl-C stops it)", url=url)
        if site
        else sentence("Serving live games, with no site, at {url} (Ctrl-C stops it)", url=url)
    ]
    fields = {"url": url, "host": options.host, "port": port, "site": site and str(site)}
    if options.lights:
        if options.host in _EVERY_INTERFACE:
            url = local_server(network_address() or "127.0.0.1", port)
        fields["link"] = link = RoomAddress(options.address or url, INSTALLATION_ROOM).link
        _save_for_printing(options, link)
        lines += _invitation(options, link)
        if not site:
            lines += [sentence("A phone needs the browser version: give its folder with --site.")]
    report(options.json, fields, "\n".join(lines))


def _invitation(options: Namespace, link: str) -> list[str]:
    """The lines that show an installation's link, as a QR code and in words."""
    segno.make_qr(link).terminal(code := io.StringIO(), compact=True)
    lines = [code.getvalue(), sentence("Visitors scan this code, or open {link}", link=link)]
    lines += _wifi_steps(options.wifi, options.wifi_password) if options.wifi else ()
    if link.startswith(("http://127.", "http://localhost", "http://[::1]")):
        lines.append(sentence("Phones cannot reach that: see --host and --address."))
    return lines


def _save_for_printing(options: Namespace, link: str) -> None:
    """Save the QR code and the poster, if they are asked for."""
    try:
        if options.qr:
            segno.make_qr(link).save(str(options.qr), scale=16, light="white")
    except (OSError, ValueError, TypeError) as error:
        why = getattr(error, "strerror", None) or sentence("it is not .svg, .png or .pdf")
        raise _unsaved(options.qr, why) from None
    try:
        if options.poster:
            options.poster.write_text(poster(link, options.wifi, options.wifi_password), "utf-8")
    except OSError as error:
        raise _unsaved(options.poster, error.strerror) from None


def _unsaved(file: Path, why: object) -> UsageError:
    return UsageError(sentence("{file} cannot be saved: {why}", file=file, why=why))


def _wifi_steps(wifi: str, password: str | None) -> tuple[str, str]:
    """How to join the network, and how to stay on it: Android leaves one with no internet."""
    join = (
        sentence("Join the Wi-Fi “{wifi}”, with the password “{key}”.", wifi=wifi, key=password)
        if password
        else sentence("Join the Wi-Fi “{wifi}”.", wifi=wifi)
    )
    return join, sentence(
        "If your phone says that it has no internet, stay connected and turn off mobile data."
    )


def poster(link: str, wifi: str | None, password: str | None) -> str:
    """One HTML page for visitors, with a QR code for the network and one for the game."""
    steps = [_step(sentence("To play, scan this code or open {link}", link=link), link)]
    if wifi:
        join, stay = _wifi_steps(wifi, password)
        network = make_wifi_data(wifi, password or None, "WPA" if password else None)
        steps = [_step(join, network), _step(stay), *steps]
    title = escape(sentence("Tic Tac Toe"))
    return (
        f'<!doctype html><html lang="{language()}"><meta charset="utf-8"><title>{title}</title>'
        f"<style>{_POSTER_STYLE}</style><h1>{title}</h1><ol>{''.join(steps)}</ol></html>\n"
    )


def _step(words: str, scanned: str = "") -> str:
    code = segno.make_qr(scanned, encoding="utf-8").svg_inline(omitsize=True) if scanned else ""
    return f"<li>{escape(words)}{code}</li>"


def check_lights(options: Namespace) -> int:
    with opened_lamps(options, given_board(options)) as lamps:
        board, wiring = _lit_board(options, lamps), lamps.wiring
        cells = [
            {"cell": cell_name(board, cell), **wiring.addresses(slot)[0]._asdict()}
            for cell, slot in enumerate(wiring.slots(board))
        ]
        steps = [
            (cell, WHITE, sentence("{cell}: universe {universe}, channel {channel}", **row))
            for cell, row in enumerate(cells)
        ]
        last, name = len(cells) - 1, cells[-1]["cell"]
        steps += [
            (last, (255, 0, 0), sentence("{cell} should now be red", cell=name)),
            (last, (0, 255, 0), sentence("{cell} should now be green", cell=name)),
            (last, (0, 0, 255), sentence("{cell} should now be blue", cell=name)),
        ]
        lamps.tried.wait()
        for cell, colour, words in steps:
            if lamps.troubles:
                return _UNREACHED
            _light(lamps, board, cell, colour)
            if not options.json:
                write_output(f"{words}\n")
            time.sleep(max(options.seconds, 0 if colour == WHITE else _PRIMARY_SECONDS))
    if options.json:
        report(True, {"board": board.size, "cells": cells}, "")
    return 0


def _light(lamps: Lamps, board: Board, cell: int, colour: Colour) -> None:
    colours = [colour if each == cell else DARK for each in range(board.cell_count)]
    lamps.paint(board, lambda _now: colours)
