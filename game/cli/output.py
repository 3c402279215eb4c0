"""What commands give out: results on standard output, progress and refusals on stderr, files."""

import errno
import json
import os
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from io import TextIOWrapper
from pathlib import Path
from string import ascii_lowercase
from typing import TextIO

from game.rules import Board, Position
from game.words import PhraseInContext, sentence

_MARKER, _EMPTY, _GUTTER = "*", ".", " " * 4
_UNITS = {
    "games": PhraseInContext("per second", "games"),
    "positions": PhraseInContext("per second", "positions"),
}


class UsageError(Exception):
    """Bad input. `main` prints the message as one line, and exits with status 2."""


class OutputError(Exception):
    """A result cannot be written. `main` prints the message, and exits with status 1."""


@contextmanager
def as_usage_error(*kinds: type[Exception]) -> Iterator[None]:
    """Refuse the input in the words of any error of these kinds. It also decorates a function."""
    try:
        yield
    except kinds as error:
        raise UsageError(str(error)) from error


def use_utf8() -> None:
    """Make both outputs UTF-8. On Windows a redirected one would lack most alphabets."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            # A file's name can hold bytes that are no letter at all.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")


def report(as_json: bool, fields: Mapping[str, object], text: str) -> None:
    """Print a command's result, for a program or for a person."""
    if sys.stdout is None:
        raise OutputError(sentence("the result cannot be written: standard output is closed"))
    write_output(f"{json.dumps(fields) if as_json else text}\n")


def board_fields(board: Board) -> dict[str, object]:
    """A board's keys in the output of --json."""
    return {"board": board.size, "rules": board.rules.name}


def write_output(text: str) -> None:
    """Print and flush, so that a failure shows here and not at exit."""
    try:
        print(text, end="", flush=True)
    except OSError as error:
        _discard(sys.stdout)
        if isinstance(error, BrokenPipeError):
            raise
        if sys.platform == "win32" and error.errno == errno.EINVAL:  # Its word for a closed pipe.
            raise BrokenPipeError from error
        why = sentence("the result cannot be written: {why}", why=error.strerror)
        raise OutputError(why) from error


def warn(trouble: str) -> None:
    """Print one line on standard error, if that can take it."""
    try:
        if sys.stderr:  # Given None, `print` would write among the results.
            print("tictactoe:", *trouble.splitlines(), file=sys.stderr)
    except OSError:
        _discard(sys.stderr)


def _discard(stream: TextIO) -> None:
    """Send a stream nowhere, since Python flushes once more as it exits, and would fail again."""
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@contextmanager
def progress(total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """A bar that vanishes when done. Call what it yields with each further number of `unit`s."""
    if not (sys.stderr and sys.stderr.isatty()):
        yield lambda _done: None
        return
    # Imported here because it is slow to load, and the window does not need it.
    from tqdm import tqdm

    word = _UNITS.get(unit, unit)
    with tqdm(total=total, unit=f" {word}", leave=False, dynamic_ncols=True) as bar:
        yield bar.update


def write_new_file(file: str, content: bytes) -> None:
    """Write a file, but never over another. Raises `UsageError`, and leaves no part behind."""
    path, opened = Path(file), False
    try:
        with path.open("xb") as stream:
            opened = True
            stream.write(content)
    except FileExistsError:
        why = sentence("{file} exists, and is left as it is; give another name", file=file)
        raise UsageError(why) from None
    except OSError as error:
        if opened:
            path.unlink()
        why = sentence("{file} cannot be written: {why}", file=file, why=error.strerror)
        raise UsageError(why) from error


def draw(position: Position, marked: int | None = None) -> str:
    """Draw a position in text, with its layers side by side and a star on the cell `marked`."""
    layers = [_layer(position, layer, marked) for layer in range(position.board.layers)]
    width = max(map(len, layers[0]))
    rows = zip(*layers, strict=True)
    return "\n".join(_GUTTER.join(part.ljust(width) for part in row).rstrip() for row in rows)


def _layer(position: Position, layer: int, marked: int | None) -> list[str]:
    board = position.board
    text = ["  " + board.layer_name(layer)] if board.is_cube else []
    text.append(" ".join(" " + ascii_lowercase[: board.side]))
    for row in range(board.side):
        cells = (board.cell_at(layer, row, column) for column in range(board.side))
        marks = (position.mark_at(c) or (_MARKER if c == marked else _EMPTY) for c in cells)
        text.append(" ".join((str(row + 1), *marks)))
    return text
