"""The bot's own process. It is sent pickles, and answers each with one line of JSON.

Before the answer comes a line of JSON for each line that the bot prints.
If it runs out of time or crashes Python, `faulthandler` writes the stack in place of an answer.
"""

import faulthandler
import importlib
import json
import os
import pickle
import random
import reprlib
import signal
import sys
import time
import traceback
from collections.abc import Iterable, Sequence
from inspect import getattr_static
from io import RawIOBase, TextIOBase, TextIOWrapper
from pathlib import Path
from threading import Thread
from types import FrameType, ModuleType
from typing import Any, BinaryIO, NoReturn, cast

from game.rules import MoveError, Position
from game.words import sentence, set_language

MOST_LINES, LONGEST_LINE = 200, 300
"""How much of what a bot prints is shown."""
_LIBRARIES = Path(random.__file__).parent, Path(__file__).parents[2]
"""The folders of Python's library and of the game."""


def is_own(file: str, bot: Path) -> bool:
    """Whether `file` is the bot, a module beside it, or part of a package beside it."""
    if not file.startswith(str(bot.parent)):  # Most are not, and a Path is slow to make.
        return False
    path = Path(file)
    if path.parent == bot.parent:
        return True
    # An environment may lie in the bot's folder too, but "site-packages" is no package's name.
    return (
        path.suffix == ".py"
        and path.is_relative_to(bot.parent)
        and all(map(str.isidentifier, path.relative_to(bot.parent).parent.parts))
        and not any(map(path.is_relative_to, _LIBRARIES))
    )


class _Input(TextIOBase):
    """Stands in for standard input. It stops a bot that reads, and keeps the stack of that call."""

    stack: Sequence[tuple[FrameType, int]] = ()

    def read(self, _size: int | None = -1) -> NoReturn:
        self.stack = self.stack or list(traceback.walk_stack(sys._getframe()))
        raise SystemExit  # It is no Exception, so it passes the bot's own handlers.

    readline = read


class _Output(RawIOBase):
    """Lies under standard output and standard error, and passes their first lines on."""

    def __init__(self, outgoing: BinaryIO) -> None:
        self._outgoing = outgoing
        self._line = b""
        self.lines_sent = 0

    def writable(self) -> bool:
        return True

    def close(self) -> None:
        """Stay open for the next time that the bot is loaded."""

    def write(self, data: Any) -> int:
        if self.lines_sent <= MOST_LINES:  # The one too many tells the game that there were more.
            *lines, rest = (self._line + bytes(data)).split(b"\n")
            self._line = rest[: 4 * LONGEST_LINE]  # A character has up to four bytes.
            for line in lines[: MOST_LINES + 1 - self.lines_sent]:
                self.lines_sent += 1
                _send(self._outgoing, {"printed": line.decode(errors="replace")[:LONGEST_LINE]})
        return len(data)

    def end_line(self) -> None:
        if self._line:
            self.write(b"\n")


class _LoadedBot:
    """Runs the bot's file, and turns whatever it does into an answer."""

    def __init__(self, file: str, outgoing: BinaryIO) -> None:
        self._file, self._path = file, Path(file)
        self._choose: Any = None
        self._frame: FrameType | None = None
        self._output = _Output(outgoing)
        sys.stdin = self._input = _Input()
        sys.stdout = sys.stderr = TextIOWrapper(
            cast(BinaryIO, self._output), "utf-8", "backslashreplace", "\n", write_through=True
        )

    def answer(self, seed: int, position: Position | None) -> dict[str, object]:
        """Give a move or a fault. With no position, read the file afresh."""
        random.seed(seed)
        self._input.stack = ()
        try:
            answer = self._move(position) if position else self._load()
        except BaseException as error:
            answer = self._explain(error)
        self._output.end_line()
        if self._input.stack:
            why = sentence("it asked for input, and nobody can answer")
            return self._place_in(self._input.stack) | {"why": why}
        return answer

    def _load(self) -> dict[str, object]:
        self._choose = self._frame = None
        self._output.lines_sent = 0
        self._forget_helpers()
        module = sys.modules["__bot__"] = ModuleType("__bot__")
        module.__file__ = self._file
        exec(compile(self._path.read_bytes(), self._file, "exec"), vars(module))
        self._choose = getattr(module, "choose_move", None)
        if not callable(self._choose):
            return {"line": 1, "why": sentence("it does not define choose_move(position)")}
        return {"cell": 0}

    def _forget_helpers(self) -> None:
        """Unload the bot's own modules, which may have been mended too.

        A package goes whole, or it would keep its old parts.
        """
        packages = {
            name.partition(".")[0]
            for name, module in list(sys.modules.items())
            # Not by its attribute, which would make a lazy module load.
            if is_own(str(getattr_static(module, "__file__", "")), self._path)
        }
        for name in list(sys.modules):
            if name.partition(".")[0] in packages:
                del sys.modules[name]
        importlib.invalidate_caches()

    def _move(self, position: Position) -> dict[str, object]:
        self._frame = None
        sys.setprofile(self._note_frame)
        try:
            move = self._choose(position)
        finally:
            sys.setprofile(None)
        try:
            position.play(move)
        except MoveError as error:
            why = sentence(
                "it returned {move}, which is no legal move: {why}",
                move=reprlib.repr(move),
                why=error,
            )
            return self._place_in(()) | {"why": why}
        return {"cell": position.cell_for(move)}

    def _note_frame(self, frame: FrameType, _event: str, _argument: object) -> None:
        """Keep the bot's frame, which afterwards still knows from which line it returned."""
        if frame.f_code.co_filename == self._file:
            self._frame = frame
            sys.setprofile(None)

    def _explain(self, error: BaseException) -> dict[str, object]:
        place = self._place_in(reversed(list(traceback.walk_tb(error.__traceback__))))
        if isinstance(error, SyntaxError) and is_own(error.filename or "", self._path):
            place = {"file": error.filename, "line": error.lineno or 1}
            error = type(error)(error.msg)
        if isinstance(error, OSError) and error.filename == self._file:
            return {"line": None, "why": sentence("it cannot be read ({why})", why=error.strerror)}
        if isinstance(error, SystemExit):
            return place | {"why": sentence("it tried to exit")}
        said = traceback.format_exception_only(error)[-1].strip()
        return place | {"why": sentence("it raised {error:.200}", error=said)}

    def _place_in(self, stack: Iterable[tuple[FrameType, int]]) -> dict[str, object]:
        """The author's innermost line; or else where it returned, or where choose_move begins."""
        for frame, line in stack:
            if is_own(frame.f_code.co_filename, self._path):
                return {"file": frame.f_code.co_filename, "line": line}
        code = getattr(self._choose, "__code__", None)
        return {"line": self._frame.f_lineno if self._frame else code.co_firstlineno if code else 1}


def serve() -> None:
    """Answer the game until it ends. The last argument is the bot's file."""
    file = sys.argv[-1]
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):  # So that nothing the bot does can get into the conversation.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    sys.argv, sys.dont_write_bytecode = [file], True
    # After Python's library, which a classmate's math.py would hide, and before what is installed.
    installed = (at for at, folder in enumerate(sys.path) if folder.endswith("-packages"))
    sys.path.insert(next(installed, len(sys.path)), str(Path(file).parent))
    faulthandler.enable(outgoing)
    bot = _LoadedBot(file, outgoing)
    try:
        while True:
            language, seconds, seed, position = pickle.load(incoming)
            set_language(language)
            _set_time_limit(seconds, outgoing)
            answer = bot.answer(seed, position)
            _set_time_limit(0, outgoing)
            _send(outgoing, answer)
    finally:  # The pipes close when the game's process ends, however it ends.
        _end()


def _send(outgoing: BinaryIO, message: dict[str, object]) -> None:
    outgoing.write(json.dumps(message).encode() + b"\n")
    outgoing.flush()


def _set_time_limit(seconds: float, outgoing: BinaryIO) -> None:
    """End the process after `seconds`, even in the midst of one long operation. 0 is no limit."""
    if sys.platform != "win32":  # The other way starts a thread, which is slower than most moves.
        faulthandler.register(signal.SIGALRM, outgoing, all_threads=False, chain=True)
        signal.setitimer(signal.ITIMER_REAL, seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, file=outgoing, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


def _end_with(parent: int) -> None:
    """End if the game is killed while the bot thinks. On Windows the time limit sees to that."""
    while os.getppid() == parent:
        time.sleep(0.25)
    _end()


def _end() -> NoReturn:
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)  # With whatever the bot has started.
    os._exit(0)
