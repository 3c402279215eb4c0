"""Reads the options: each one's typed text, and the board, players and lamps that they ask for.

A reader of text raises ValueError with the reason. What takes all the options raises UsageError.
"""

import os
import re
import signal
from argparse import ArgumentTypeError, Namespace
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, closing, contextmanager
from math import nan
from typing import TYPE_CHECKING, Any

from game.ai import is_bot_file
from game.ai.learning.strategies import require_plays
from game.cli.output import UsageError, as_usage_error, warn
from game.rules import BOARDS, Board, choose_board
from game.seats import HUMAN, RIVAL
from game.words import sentence

if TYPE_CHECKING:
    from game.lights import Lamps

MAX_GAMES = 10_000_000
MAX_EFFORT = 100
LAST_PORT = 65_535
_STOP_SIGNALS = {"SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"}  # By name: no system has them all.
_CONTROLLER = r"(?a)((?:[\w-]{1,63}\.)*[\w-]{1,63}\.?)(?::([0-9]{1,5}))?"


def keeping_reason(reader: Callable[[str], object], text: str) -> object:
    """Call a reader for argparse, which would drop the words of its ValueError."""
    try:
        return reader(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from error


def whole_number(text: str) -> int:
    try:
        return int(text)
    except ValueError:
        raise ValueError(sentence("{text!r:.30} is not a whole number", text=text)) from None


def _decimal(text: str) -> float:
    """Digits with at most one point. Anything else is NaN, which lies in no range."""
    return float(text) if text.replace(".", "", 1).isdecimal() else nan


def between(least: float, most: float, text: str) -> float:
    """A number in a range. It must be whole if `least` is."""
    number = whole_number(text) if isinstance(least, int) else _decimal(text)
    if not least <= number <= most:
        raise ValueError(
            sentence(
                "must be from {least:,} to {most:,}, not {text:.30}",
                least=least,
                most=most,
                text=text,
            )
        )
    return number


def printable_text(text: str, longest: int) -> str:
    if len(text) > longest or not text.isprintable():
        raise ValueError(sentence("must be at most {most} printable characters", most=longest))
    return text


def one_of(names: Collection[str], text: str) -> str:
    if (name := text.strip().lower()) not in names:
        known = ", ".join(names)
        raise ValueError(sentence("{text!r:.40} is not one of {known}", text=text, known=known))
    return name


def or_bot(reader: Callable[[str], str]) -> Callable[[str], str]:
    """A reader that takes a bot's file, as well as what `reader` does."""

    def read(text: str) -> str:
        file = os.path.expanduser(text)  # noqa: PTH111 (the path stays as it was typed)
        if not is_bot_file(file):
            try:
                return reader(text)
            except ValueError as error:
                if not any(map(os.path.isfile, (file, f"{file}.py"))):
                    # Translators: {reason} ends with a list of the names that are allowed.
                    why = sentence("{reason}, or a bot's .py file", reason=error)
                    raise ValueError(why) from error
            raise ValueError(sentence("a bot's file ends in .py, and {file} does not", file=text))
        if not os.path.isfile(file):  # noqa: PTH113 (`Path.is_file` can raise)
            raise ValueError(sentence("there is no file {file}", file=text))
        return file

    return read


def controller(text: str) -> tuple[str, int | None]:
    """The host of a lighting controller, and its port if one is given."""
    parts = re.fullmatch(_CONTROLLER, text.strip())
    if not parts or not 0 < int(parts[2] or 1) <= LAST_PORT:
        raise ValueError(
            sentence("{text!r:.60} is not a name or an IPv4 address, like wled.local", text=text)
        )
    return parts[1], int(parts[2]) if parts[2] else None


def server_address(text: str) -> str:
    from game.online.tickets import read_server

    return read_server(text)


@as_usage_error(ValueError)
def given_board(options: Namespace) -> Board | None:
    """The board that --board and --rules name, or None if neither is given."""
    return choose_board(options.board, options.rules)


@as_usage_error(ValueError)
def board_for(options: Namespace, *players: str) -> Board:
    """The given board, or else 3x3. Refuses a strategy among `players` that does not play it."""
    board = given_board(options) or BOARDS["3x3"]
    for name in players:
        if not is_bot_file(name):
            require_plays(name, board)
    return board


def given_seats(options: Namespace) -> tuple[Board, str, str]:
    """The board, X and O of a game on screen. What is left out is 3x3, or a human."""
    x, o = options.x or HUMAN, options.o or HUMAN
    # Without a person to follow, Rival is refused as the arena refuses it.
    exempt = (HUMAN, RIVAL) if HUMAN in (x, o) else ()
    return board_for(options, *(who for who in (x, o) if who not in exempt)), x, o


@contextmanager
def opened_lamps(options: Namespace, board: Board | None) -> Iterator["Lamps"]:
    """Open the lamps of --lights and --wiring, which go dark at the end.

    A wiring that has a mistake, or is too small for `board`, is refused. While the lamps are
    open, being told to stop acts as Ctrl-C does.
    """
    from game.lights import Lamps, Wiring, load_wiring

    if not options.lights:
        raise UsageError(sentence("--wiring needs --lights HOST"))
    with as_usage_error(ValueError):
        wiring = load_wiring(options.wiring) if options.wiring else Wiring()
    if board and wiring.cube and not wiring.fits(board):
        raise UsageError(
            sentence(
                "{file} is for {cube}, which cannot show {board}",
                file=options.wiring,
                cube=wiring.cube.size,
                board=board.size,
            )
        )
    host, port = options.lights
    with (
        on_stop_signals(signal.default_int_handler),
        closing(Lamps(host, port, wiring, warn)) as lamps,
    ):
        yield lamps


@contextmanager
def on_stop_signals(handler: Callable[[int, Any], object]) -> Iterator[None]:
    """Handle every signal that asks a program to stop. Those ignored, as by nohup, stay so."""
    with ExitStack() as stack:
        for kind in signal.Signals:
            if kind.name in _STOP_SIGNALS and signal.getsignal(kind) is not signal.SIG_IGN:
                stack.callback(signal.signal, kind, signal.signal(kind, handler))
        yield
