"""Long work: in steps that share a thread with the window, or as a task for a worker."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import TypeVar

T = TypeVar("T")

Steps = Generator[None, None, T]
"""A generator that yields after each few milliseconds of work, and returns its result."""


def finish(steps: Steps[T]) -> T:
    """Run the work to its end, with no pause."""
    try:
        while True:
            next(steps)
    except StopIteration as stop:
        result: T = stop.value
        return result


def collect(items: Iterable[T]) -> Steps[list[T]]:
    """The items as a list, with a pause after each."""
    found = []
    for item in items:
        found.append(item)
        yield
    return found


Task = Callable[[], object]
"""A picklable function that needs no pygame. If it returns an iterator, each item is a result."""


@dataclass(frozen=True)
class Finished:
    """A task's last message. `failure` is the traceback, if it raised."""

    failure: str | None = None


def results_of(task: Task) -> Iterator[object]:
    """Run a task, and give each of its results."""
    outcome = task()
    return outcome if isinstance(outcome, Iterator) else iter([outcome])
