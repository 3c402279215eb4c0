"""An earlier release's engine, in a process of its own, so that it stays as the game changes."""

import json
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bootstrap.environment import CHECKOUT
from game.ai import pick
from game.rules import Position
from game.variants.qubic.orientation import orient, turned_back
from tools.harness.cache import cached_folder, remembered

BEFORE_DEFENCE_BOOK = "6d7cd95"
"""The last release with no book for O on 4x4x4."""

_PROGRAM = Path(__file__).with_name("earlier_program.txt").read_text("utf-8")
"""It imports earlier releases' modules, so it is kept where renaming today's will not reach it."""


@dataclass(frozen=True)
class EarlierEngine:
    ask: Callable[..., int]
    """Calls a function of `_PROGRAM`, by its name and arguments."""

    def perfect(self, position: Position, rng: Random) -> int:
        """The move of its top level, on any board that it has."""
        seed = pick(rng, range(2**30))
        return self.ask("perfect", position.board.name, position.x, position.o, seed)

    def tenfold(self, position: Position, rng: Random) -> int:
        """The move of `BEFORE_DEFENCE_BOOK`'s 4x4x4 search, with ten times its budget."""
        sides, turns = orient(*position.sides)
        return pick(rng, turned_back(self.ask("tenfold", *sides), turns))


@contextmanager
def earlier_engine(release: str = BEFORE_DEFENCE_BOOK) -> Iterator[EarlierEngine]:
    """The engine of a commit. Its answers are kept on disk, so a second run goes quickly."""

    def ask(*question: object) -> int:
        assert process.stdout
        print(json.dumps(question), file=process.stdin, flush=True)
        return int(process.stdout.readline())

    def check_out(folder: Path) -> None:
        archive = subprocess.check_output(["git", "archive", release, "game"], cwd=CHECKOUT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)

    folder = cached_folder(CHECKOUT / "build" / "sparring" / release, _PROGRAM, check_out)
    command, pipe = [sys.executable, "-c", _PROGRAM], subprocess.PIPE
    with (
        subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, text=True) as process,
        remembered(ask, folder / "cells.sqlite") as remembering,
    ):
        yield EarlierEngine(remembering)
