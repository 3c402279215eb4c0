"""The arena's games, spread over the cores in batches that do not depend on how many there are."""

import multiprocessing
import os
import signal
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import ceil
from multiprocessing.connection import Connection, wait
from random import Random
from threading import Thread

from game.ai.arena import Tally, play_games
from game.rules.board import Board
from game.strategies import create_strategy

# Each batch makes its strategies anew, which may read a file; but progress shows only between them.
_USUAL_BATCHES = 200
_LARGEST_BATCH = 500
_SECONDS_WORTH_SHARING = 0.5


@dataclass(frozen=True)
class Contest:
    board: Board
    x: str
    o: str
    games: int
    seed: int

    def results(self, cores: int) -> Iterator[Tally]:
        """X's results, batch by batch. Workers start only if the rest would take long here."""
        batches = range(self._batch_count)
        started = time.monotonic()
        for number in batches:
            yield self._play(number)
            rest = batches[number + 1 :]
            seconds_left = (time.monotonic() - started) / (number + 1) * len(rest)
            workers = min(cores, len(rest))
            if workers > 1 and seconds_left >= _SECONDS_WORTH_SHARING:
                yield from self._share(rest, workers)
                return

    @property
    def _batch_count(self) -> int:
        return max(min(self.games, _USUAL_BATCHES), ceil(self.games / _LARGEST_BATCH))

    def _play(self, number: int) -> Tally:
        dice = Random(f"{self.seed}/{number}")
        x, o = (create_strategy(name, int(dice.random() * 2**53)) for name in (self.x, self.o))
        return play_games(self.board, x, o, len(range(number, self.games, self._batch_count)))

    def _share(self, batches: range, count: int) -> Iterator[Tally]:
        unplayed = set(batches)
        with self._workers([batches[first::count] for first in range(count)]) as pipes:
            while pipes:
                ready = wait(pipes)
                for pipe in [pipe for pipe in pipes if pipe in ready]:
                    try:
                        number, tally = pipe.recv()
                    except EOFError:
                        pipes.remove(pipe)
                    else:
                        unplayed.remove(number)
                        yield tally
        yield from map(self._play, unplayed)  # Left by a worker that died.

    @contextmanager
    def _workers(self, shares: list[range]) -> Iterator[list[Connection]]:
        context = multiprocessing.get_context("spawn")
        workers, pipes = [], []
        try:
            with _ctrl_c_ignored():  # Workers inherit this, so they stay quiet while they load.
                for share in shares:
                    pipe, far_end = context.Pipe(duplex=False)
                    worker = context.Process(target=self._work, args=(share, far_end), daemon=True)
                    with far_end:
                        worker.start()
                    workers.append(worker)
                    pipes.append(pipe)
            yield pipes
        finally:
            for worker in workers:
                worker.terminate()
                worker.join()

    def _work(self, share: range, pipe: Connection) -> None:
        Thread(target=_exit_with_parent, daemon=True).start()
        with _ctrl_c_ignored(), suppress(BrokenPipeError):
            for number in share:
                pipe.send((number, self._play(number)))


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def _ctrl_c_ignored() -> Iterator[None]:
    before = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)


def _exit_with_parent() -> None:
    """A parent that is killed cannot stop its workers, so they watch for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
