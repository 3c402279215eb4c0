"""The queue of background work: submit, poll, cancel. Both ends of the browser's worker are here.

That worker has a Python of its own with no pygame, so this module must not import it.
"""

import gc
import pickle
import time
import traceback
from collections import deque
from collections.abc import Callable, Generator, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, Protocol, TypeVar

from game.steps import Finished, Steps, Task, results_of
from game.words import language, set_language

T = TypeVar("T")

_MAX_MESSAGES_PER_POLL = 64
"""A limit, so that a task with many results cannot delay a frame."""


class TaskError(Exception):
    """A task raised; the message is its traceback."""


class Worker(Protocol):
    """Runs one task at a time, away from the window."""

    def start(self, task: Task) -> None: ...

    def interrupt(self) -> None:
        """End the running task early. It still sends `Finished`."""

    def messages(self) -> Iterator[object]:
        """The results that have arrived, and `Finished` after the last. It never waits."""

    def close(self) -> None: ...


def _in_language(code: str, task: Task) -> object:
    """The worker has a Python of its own, which must be told the window's language."""
    set_language(code)
    return task()


@dataclass(eq=False)
class Job:
    """A handle on submitted work, with the callback that takes its results."""

    on_result: Callable[[Any], None]
    pending: bool = True
    """False once it has finished or been cancelled."""

    def cancel(self) -> None:
        """Drop every further result, even one that is already on its way."""
        self.pending = False


NO_JOB = Job(lambda _: None, pending=False)
"""What to hold until work is first submitted."""


class Jobs:
    """The queue in front of a worker, and the work that is done here between frames."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self._waiting: deque[tuple[Job, Task]] = deque()
        self._running: Job | None = None
        self._interrupted = False
        self._interleaved: deque[tuple[Job, Steps[Any]]] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._running or self._waiting or self._interleaved)

    def submit(self, task: Task, on_result: Callable[[Any], None]) -> Job:
        job = Job(on_result)
        self._waiting.append((job, task))
        return job

    def interleave(self, steps: Steps[T], on_result: Callable[[T], None]) -> Job:
        """Do work on the records in this process, so that it never holds up the worker's AI."""
        job = Job(on_result)
        self._interleaved.append((job, steps))
        return job

    def work(self, seconds: float) -> bool:
        """Spend about so long on the interleaved work, in turns. True if any of it finished."""
        deadline, finished = time.perf_counter() + seconds, False
        while self._interleaved and time.perf_counter() < deadline:
            job, steps = self._interleaved.popleft()
            try:
                if job.pending:
                    next(steps)
                    self._interleaved.append((job, steps))
            except StopIteration as stop:
                job.pending, finished = False, True
                job.on_result(stop.value)
        if self._interleaved:
            gc.freeze()  # As thousands of games pile up, each full collection would drop frames.
        else:
            gc.unfreeze()
        return finished

    @property
    def has_work(self) -> bool:
        return bool(self._interleaved)

    def poll(self) -> bool:
        """Deliver results, and start the next job when it can. True if anything arrived."""
        arrived = self._running is not None and self._receive(self._running)
        if self._running and not self._running.pending and not self._interrupted:
            self._interrupted = True
            self._worker.interrupt()
        while self._waiting and not self._running:
            job, task = self._waiting.popleft()
            if job.pending:
                self._running, self._interrupted = job, False
                self._worker.start(partial(_in_language, language(), task))
        return arrived

    def cancel_all(self) -> None:
        for job in filter(None, (self._running, *(job for job, _ in self._waiting))):
            job.cancel()

    def close(self) -> None:
        self._worker.close()

    def _receive(self, job: Job) -> bool:
        arrived = False
        for message in islice(self._worker.messages(), _MAX_MESSAGES_PER_POLL):
            arrived = True
            if isinstance(message, Finished):
                self._running, job.pending = None, False
                if message.failure:
                    raise TaskError(message.failure)
                break
            if job.pending:
                job.on_result(message)
        return arrived


JsObject = Any
"""An object of web/scripts, whose source says what it offers."""


class WebWorker:
    """The page's end of the Web Worker, which gives pickles, or a text if the worker is lost."""

    def __init__(self, tasks: JsObject) -> None:
        self._tasks = tasks

    def start(self, task: Task) -> None:
        self._tasks.start(pickle.dumps(task))

    def interrupt(self) -> None:
        self._tasks.interrupt()

    def messages(self) -> Iterator[object]:
        while (message := self._tasks.receive()) is not None:
            yield (
                Finished(message) if isinstance(message, str) else pickle.loads(message.to_bytes())
            )

    def close(self) -> None:
        self._tasks.close()


def messages_of(task: JsObject, is_cancelled: Callable[[], bool]) -> Generator[bytes, None, bytes]:
    """The worker's end: yields the task's results and returns `Finished`, all pickled.

    A busy worker receives no messages, so a task can be cancelled only between two results.
    """
    try:
        if not is_cancelled():
            for result in results_of(pickle.loads(task.to_bytes())):
                yield pickle.dumps(result)
                if is_cancelled():
                    break
    except Exception:
        return pickle.dumps(Finished(traceback.format_exc()))
    return pickle.dumps(Finished())
