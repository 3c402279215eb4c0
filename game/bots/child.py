"""The bot's own process. It is sent pickles, and answers each with one line of JSON.

If it runs out of time or crashes Python, `faulthandler` writes the stack in place of an answer.
"""

import builtins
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
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from io import TextIOBase
from pathlib import Path
from threading import Thread
from types import FrameType, ModuleType
from typing import Any, BinaryIO, NoReturn

from game.rules.errors import MoveError
from game.rules.position import Position
from game.words import sentence, set_language


class _Foul(BaseException):
    """Not an Exception, so that it passes a bot's own handlers."""


class _Console(TextIOBase):
    """Stands in for the standard streams."""

    def __init__(self, foul: Callable[[str], NoReturn]) -> None:
        self._foul = foul

    def write(self, text: str) -> NoReturn:
        self._foul(sentence("it printed {text!r:.60}, and a bot may not print", text=text))

    def read(self, _size: int | None = -1) -> NoReturn:
        self._foul(sentence("it asked for input, and nobody can answer"))

    readline = read


class _Host:
    def __init__(self, file: str) -> None:
        self._file = file
        self._choose: Any = None
        self._frame: FrameType | None = None
        self._fault: dict[str, object] | None = None
        sys.stdin = sys.stdout = sys.stderr = console = _Console(self._foul)
        vars(builtins)["input"] = lambda _prompt="": console.read()  # Not blamed for its prompt.

    def answer(self, seed: int, position: Position | None) -> dict[str, object]:
        """Given no position, it reads the file afresh."""
        random.seed(seed)
        self._fault = None
        try:
            cell = self._move(position) if position else self._load()
        except BaseException as error:
            return self._fault or self._explain(error)
        return self._fault or {"cell": cell}

    def _load(self) -> int:
        self._choose = self._frame = None
        for name, helper in list(sys.modules.items()):  # They may have been mended too.
            if self._is_beside(getattr(helper, "__file__", None) or ""):
                del sys.modules[name]
        importlib.invalidate_caches()
        module = sys.modules["__bot__"] = ModuleType("__bot__")
        module.__file__ = self._file
        exec(compile(Path(self._file).read_bytes(), self._file, "exec"), vars(module))
        self._choose = getattr(module, "choose_move", None)
        if not callable(self._choose):
            self._fault = {"line": 1, "why": sentence("it does not define choose_move(position)")}
        return 0

    def _move(self, position: Position) -> int:
        self._frame = None
        sys.setprofile(self._note_frame)
        try:
            move = self._choose(position)
        finally:
            sys.setprofile(None)
        try:
            position.play(move)
        except MoveError as error:
            blanks = {"move": reprlib.repr(move), "why": error}
            why = sentence("it returned {move}, which is no legal move: {why}", **blanks)
            self._fault = self._fault or self._place_in(()) | {"why": why}
            return 0
        return position.cell_for(move)

    def _note_frame(self, frame: FrameType, _event: str, _argument: object) -> None:
        """A frame that is kept still knows, afterwards, from which line it returned."""
        if frame.f_code.co_filename == self._file:
            self._frame = frame
            sys.setprofile(None)

    def _foul(self, why: str) -> NoReturn:
        stack = traceback.walk_stack(sys._getframe())
        self._fault = self._fault or self._place_in(stack) | {"why": why}
        raise _Foul

    def _explain(self, error: BaseException) -> dict[str, object]:
        place = self._place_in(reversed(list(traceback.walk_tb(error.__traceback__))))
        if isinstance(error, SyntaxError) and self._is_beside(error.filename or ""):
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
            if self._is_beside(frame.f_code.co_filename):
                return {"file": frame.f_code.co_filename, "line": line}
        code = getattr(self._choose, "__code__", None)
        return {"line": self._frame.f_lineno if self._frame else code.co_firstlineno if code else 1}

    def _is_beside(self, file: str) -> bool:
        """Whether it is the bot, or a helper in the same folder."""
        return Path(file).parent == Path(self._file).parent


def serve() -> None:
    """The last argument is the bot's file."""
    file = sys.argv[-1]
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for stream in (0, 1):  # So that nothing the bot does can get into the conversation.
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    Thread(target=_end_with, args=(os.getppid(),), daemon=True).start()
    warnings.simplefilter("ignore")  # A warning would count as printing.
    sys.argv, sys.dont_write_bytecode = [file], True
    sys.path.append(str(Path(file).parent))  # Last, or a classmate's math.py would hide Python's.
    faulthandler.enable(outgoing)
    host = _Host(file)
    try:
        while True:
            language, seconds, seed, position = pickle.load(incoming)
            set_language(language)
            with _time_limit(seconds, outgoing):
                answer = host.answer(seed, position)
            outgoing.write(json.dumps(answer).encode() + b"\n")
            outgoing.flush()
    finally:  # The pipes close when the game's process ends, however it ends.
        _end()


@contextmanager
def _time_limit(seconds: float, outgoing: BinaryIO) -> Iterator[None]:
    """Unlike Python code, these also end a bot that is stuck inside one long operation."""
    if sys.platform == "win32":
        faulthandler.dump_traceback_later(seconds, file=outgoing, exit=True)
        yield
        faulthandler.cancel_dump_traceback_later()
    else:  # That starts a thread each time, which takes longer than most moves.
        faulthandler.register(signal.SIGALRM, outgoing, all_threads=False, chain=True)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        yield
        signal.setitimer(signal.ITIMER_REAL, 0)


def _end_with(parent: int) -> None:
    """For a game that is killed while the bot thinks. On Windows the time limit sees to that."""
    while os.getppid() == parent:
        time.sleep(0.25)
    _end()


def _end() -> NoReturn:
    if sys.platform != "win32":
        os.killpg(os.getpid(), signal.SIGKILL)  # With whatever the bot has started.
    os._exit(0)
