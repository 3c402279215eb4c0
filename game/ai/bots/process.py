"""The game's end of a bot: its process, what it prints, and the bot as an opponent."""

import atexit
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import sysconfig
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from random import Random
from threading import Thread
from typing import IO

from game.ai import BOT_SECONDS, draw_seed
from game.ai.bots.child import MOST_LINES, is_own
from game.rules import Position
from game.words import language, sentence

_LOADING_SECONDS = 10
_GRACE_SECONDS = 10
"""A bot's process keeps its own time. This is for starting it, and for one that fails to."""
_WAKING_SECONDS = 0.05
"""A wait cannot be cancelled, nor on Windows hear Ctrl-C, so each is short."""
MOST_KEPT = 32
_START = (
    "import sys; sys.path[0] = sys.argv[1]; from game.ai.bots.child import serve; "
    "sys.path.append(sys.argv[2]); "  # The game's own packages, which the learners need.
    "del sys.path[0]; serve()"  # Or a checkout's tools would hide the bot's own tools.py.
)

PrintListener = Callable[[str, str], object]
"""Takes a bot's file and a line that it printed."""


class Printout:
    """Shows the first lines of each bot, and then says once that it leaves out the rest."""

    def __init__(self) -> None:
        self._lines = Counter[str]()

    def show(self, file: str, line: str) -> None:
        self._lines[file] += 1
        if self._lines[file] <= MOST_LINES:
            _write(f"{file}: {line}")
        elif self._lines[file] == MOST_LINES + 1:
            _write(
                sentence(
                    "{file} has printed {most} lines; the rest are not shown",
                    file=file,
                    most=MOST_LINES,
                )
            )


def _write(line: str) -> None:
    """Write to standard error, above the progress bar if there is one."""
    from tqdm import tqdm  # It is slow to load, and most bots print nothing.

    if sys.stderr:
        with suppress(OSError):
            tqdm.write(line, sys.stderr, nolock=True)


class ForfeitError(Exception):
    """A bot has lost its game by a fault. The message gives its file and line."""


class BotProcess:
    """A bot's file, run in a process of its own so that no fault of it can stop the game."""

    def __init__(self, file: str) -> None:
        self.file = file
        self.is_loaded = False
        self.on_print: PrintListener = Printout().show
        self._path = Path(file).absolute()
        self._process: subprocess.Popen[bytes] | None = None
        self._answers: SimpleQueue[bytes] = SimpleQueue()

    def move(self, position: Position, seed: int, seconds: float = BOT_SECONDS) -> int:
        """Give a legal cell, or raise `ForfeitError`. Unless `is_loaded`, run the file afresh."""
        if not self.is_loaded:
            self._ask(_LOADING_SECONDS, seed, None)
            self.is_loaded = True
        return self._ask(seconds, seed, position)

    def close(self) -> None:
        process, self._process, self.is_loaded = self._process, None, False
        if process:
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()
            process.wait()
            assert process.stdin
            with suppress(OSError):
                process.stdin.close()

    def _ask(self, seconds: float, seed: int, position: Position | None) -> int:
        try:
            pipe = (self._process or self._start()).stdin
            assert pipe
            with suppress(OSError):  # If it has died, the answer says so.
                pipe.write(pickle.dumps((language(), seconds, seed, position)))
                pipe.flush()
            while (text := self._wait(seconds + _GRACE_SECONDS)).startswith(b'{"printed"'):
                self.on_print(self.file, json.loads(text)["printed"])
        except BaseException:  # Its late answer would be taken for that of the next question.
            self.close()
            raise
        if not text.startswith(b"{"):
            self.close()
            raise self._forfeit_from_stack(text.decode(errors="replace"), seconds)
        answer = json.loads(text)
        if "why" in answer:
            raise self._forfeit(answer["line"], answer["why"], answer.get("file"))
        return int(answer["cell"])

    def _start(self) -> "subprocess.Popen[bytes]":
        command = [*_command(), str(self._path)]
        try:
            self._process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=_variables(),
                # Each keeps it off the terminal and its Ctrl-C, on the systems that have it.
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            why = sentence(
                "{program} cannot be started ({why})", program=command[0], why=error.strerror
            )
            raise self._forfeit(None, why, None) from error
        self._answers = SimpleQueue()
        Thread(target=_listen, args=(self._process.stdout, self._answers), daemon=True).start()
        return self._process

    def _wait(self, seconds: float) -> bytes:
        # Counted in waits, so that the time for which a laptop sleeps is left out.
        for _ in range(round(seconds / _WAKING_SECONDS)):
            with suppress(Empty):
                return self._answers.get(timeout=_WAKING_SECONDS)
        return b"Timeout"

    def _forfeit_from_stack(self, stack: str, seconds: float) -> ForfeitError:
        """Word a timeout or a crash, from the stack that `faulthandler` wrote."""
        folder = self._path.parent
        beside = {_escaped(file): str(file) for file in (self._path, *folder.glob("*.py"))}
        places = (
            (beside.get(name) or name.replace(_escaped(folder), str(folder), 1), line)
            for name, line in re.findall(r'File "(.*)", line (\d+)', stack)
        )
        file, line = next((each for each in places if is_own(each[0], self._path)), (None, None))
        if stack.startswith(("Timeout", "Stack")):
            why = sentence("it took longer than the limit of {seconds:g} s", seconds=seconds)
        else:
            why = sentence("its process ended without an answer")
        return self._forfeit(line, why, file)

    def _forfeit(self, line: object, why: str, path: str | None) -> ForfeitError:
        """Word a fault. `path` is the file at fault, which may be a module beside the bot."""
        within = Path(path or self._path).relative_to(self._path.parent)
        file = self.file.removesuffix(self._path.name) + str(within)
        why = "".join(letter if letter.isprintable() else " " for letter in why)
        if not line:
            return ForfeitError(sentence("{file}: {why}", file=file, why=why))
        return ForfeitError(sentence("{file}, line {line}: {why}", file=file, line=line, why=why))


def _command() -> list[str]:
    """What starts a bot's process. TicTacToe.py names the Python that the user ran it with."""
    if getattr(sys, "frozen", False):
        return [sys.executable, "--bot-process"]  # packaging/entry.py answers this.
    python = os.environ.get("TICTACTOE_BOT_PYTHON") or sys.executable
    return [python, "-c", _START, str(Path(__file__).parents[3]), sysconfig.get_path("purelib")]


def _variables() -> dict[str, str]:
    variables = os.environ | {"PYTHONHASHSEED": "0"}  # So that the order of a set repeats.
    if path := os.environ.get("TICTACTOE_BOT_PYTHONPATH"):
        variables["PYTHONPATH"] = path
    return variables


def _escaped(path: Path) -> str:
    """A path as `faulthandler` writes it."""
    return str(path).encode("ascii", "backslashreplace").decode()


def _listen(pipe: IO[bytes], answers: "SimpleQueue[bytes]") -> None:
    with pipe:
        while (line := pipe.readline()).startswith(b"{"):
            answers.put(line)
        answers.put(line + pipe.read())


_processes: dict[tuple[str, int], BotProcess] = {}


def process_for(file: str, seat: int) -> BotProcess:
    """A seat's own process. Starting one takes as long as a hundred games, so the latest are kept.

    `seat` is 0 or 1, and needs to differ only where a file plays itself.
    """
    key = file, seat
    _processes[key] = _processes.pop(key) if key in _processes else BotProcess(file)
    if len(_processes) > MOST_KEPT:
        _processes.pop(next(iter(_processes))).close()
    return _processes[key]


@atexit.register
def close_all() -> None:
    while _processes:
        _processes.popitem()[1].close()


class BotStrategy:
    """A bot as an opponent like any other.

    Each reads the file afresh, so what a bot remembers does not depend on who met it before.
    """

    def __init__(
        self,
        file: str,
        rng: Random,
        seconds: float,
        seat: int = 0,
        on_print: PrintListener | None = None,
    ) -> None:
        self._process, self._rng, self._seconds = process_for(file, seat), rng, seconds
        self._process.on_print = on_print or Printout().show
        self._process.is_loaded = False
        self._fault = ""

    def choose_move(self, position: Position) -> int:
        """Ask the bot. Raises `ForfeitError`: for good, if it did not load, hung or died."""
        if self._fault and not self._process.is_loaded:
            raise ForfeitError(self._fault)
        try:
            return self._process.move(position, draw_seed(self._rng), self._seconds)
        except ForfeitError as fault:
            self._fault = str(fault)
            raise


def move_or_fault(file: str, position: Position, seed: int) -> int | str:
    """Ask a bot for a move in a match on screen, and return the cell or why it forfeits.

    A new game, or a try after a forfeit, sees any changes to the file.
    """
    process = process_for(file, seat=position.move_count % 2)
    process.is_loaded &= position.move_count > 1
    if not process.is_loaded:
        process.on_print = Printout().show
    try:
        return process.move(position, seed)
    except ForfeitError as fault:
        process.close()
        return str(fault)
