"""The arena's games, spread over the cores in batches that do not depend on how many there are."""

import multiprocessing
import os
import signal
import time
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from threading import Thread

from game.ai.arena import Tally, play_games
from game.rules.board import Board
from game.strategies import create_strategy

# Each batch makes its strategies anew, which may read a file, so there are only so many.
_MOST_BATCHES = 200
_SECONDS_WORTH_A_POOL = 0.5


@dataclass(frozen=True)
class Contest:
    board: Board
    x: str
    o: str
    games: int
    seed: int

    def results(self, cores: int, solo_seconds: float = _SECONDS_WORTH_A_POOL) -> Iterator[Tally]:
        """X's results, batch by batch. Workers start only if the rest would take long here."""
        batches = range(self._batch_count)
        started = time.monotonic()
        for number in batches:
            yield self.play_batch(number)
            rest = batches[number + 1 :]
            seconds_each = (time.monotonic() - started) / (number + 1)
            workers = min(cores, len(rest))
            if workers > 1 and seconds_each * len(rest) >= solo_seconds:
                with multiprocessing.get_context("spawn").Pool(workers, _serve_parent) as pool:
                    yield from pool.imap_unordered(self.play_batch, rest)
                return

    def play_batch(self, number: int) -> Tally:
        dice = Random(f"{self.seed}/{number}")
        x, o = (create_strategy(name, int(dice.random() * 2**53)) for name in (self.x, self.o))
        return play_games(self.board, x, o, len(range(number, self.games, self._batch_count)))

    @property
    def _batch_count(self) -> int:
        return min(self.games, _MOST_BATCHES)


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def _serve_parent() -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
