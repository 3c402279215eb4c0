"""A player's puzzles and lessons: what is stored of them, and the streak and rating that follow."""

from collections.abc import Callable, Container, Iterable, Mapping
from datetime import date, datetime, timedelta
from itertools import count
from typing import Annotated, NamedTuple, TypeVar

from game.records.profiles import own_file
from game.records.ratings import Rating
from game.storage import Count, DataFolder, Format

T = TypeVar("T")

PROGRESS_FILE = "progress.json"
NEWCOMERS_RATING = 450
_PUZZLES_DEVIATION = 100
"""A puzzle's rating is an estimate."""
_SECONDS_REMEMBERED = 24 * 60 * 60
"""For how long a solution that was shown earns no tick."""


class FirstTry(NamedTuple):
    """How a player first fared at a puzzle. Only that is rated."""

    at: Count
    """In seconds. It never goes back."""
    rating: Annotated[int, range(5000).__contains__]
    """The puzzle's, at the time."""
    right: bool = False


class StoredProgress(NamedTuple):
    done: frozenset[str]
    steps: dict[str, Count] = {}  # noqa: RUF012 (these are never changed)
    """The step at which each lesson resumes, counted from 0."""
    tries: dict[str, FirstTry] = {}  # noqa: RUF012
    shown: dict[str, Count] = {}  # noqa: RUF012
    """When each puzzle's solution was last shown, in seconds."""
    daily: dict[str, str] = {}  # noqa: RUF012
    """The puzzle that was set on each day."""
    best_run: Count = 0

    def merged(self, other: "StoredProgress") -> "StoredProgress":
        """All that either has achieved. The order of merging makes no difference."""
        return StoredProgress(
            self.done | other.done,
            _united(self.steps, other.steps, max),
            _united(self.tries, other.tries, min),
            _united(self.shown, other.shown, max),
            _united(self.daily, other.daily, min),
            max(self.best_run, other.best_run),
        )


def _united(
    ours: Mapping[str, T], theirs: Mapping[str, T], choose: Callable[[T, T], T]
) -> dict[str, T]:
    return {**ours, **{key: choose(each, ours.get(key, each)) for key, each in theirs.items()}}


PROGRESS_FORMAT = Format.of("progress", 3, StoredProgress)
_NOTHING = StoredProgress(frozenset())


class Progress:
    """The player's progress, merged with the file so that copies of the game keep each other's."""

    def __init__(self, folder: DataFolder, player: str) -> None:
        self._folder, self._file = folder, own_file(player, PROGRESS_FILE)
        self._unsaved_steps: dict[str, int] = {}
        self.stored = _NOTHING

    @property
    def done(self) -> frozenset[str]:
        return self.stored.done

    @property
    def steps(self) -> dict[str, int]:
        return self.stored.steps

    def refresh(self) -> None:
        self._merge(self._folder.load(self._file, PROGRESS_FORMAT))

    def record(self, key: str) -> None:
        """Mark a puzzle or a lesson as done. A finished lesson opens at its first step again."""
        if key in self.steps:
            self._unsaved_steps[key] = 0
        self._add(_NOTHING._replace(done=frozenset([key])))

    def record_step(self, key: str, step: int) -> None:
        self._unsaved_steps[key] = step
        self._add(_NOTHING)

    def record_try(self, key: str, rating: int, right: bool, now: datetime) -> None:
        """Note how a puzzle went, unless it has been tried or solved before."""
        if key not in self.stored.tries and key not in self.done:
            at = max(
                [0, int(now.timestamp()), *(each.at + 1 for each in self.stored.tries.values())]
            )
            self._add(_NOTHING._replace(tries={key: FirstTry(at, rating, right)}))

    def record_shown(self, key: str, now: datetime) -> None:
        self._add(_NOTHING._replace(shown={key: max(0, int(now.timestamp()))}))

    def record_daily(self, day: date, key: str) -> None:
        self._add(_NOTHING._replace(daily={day.isoformat(): key}))

    def record_run(self, score: int) -> None:
        self._add(_NOTHING._replace(best_run=score))

    def lately_shown(self, now: datetime) -> set[str]:
        """The puzzles that can earn no tick just now."""
        seconds, shown = now.timestamp(), self.stored.shown
        return {key for key in shown if abs(seconds - shown[key]) < _SECONDS_REMEMBERED}

    def _add(self, news: StoredProgress) -> None:
        self._merge(news)
        if self._folder.update(self._file, PROGRESS_FORMAT, self._merge):
            self._unsaved_steps.clear()

    def _merge(self, other: StoredProgress | None) -> StoredProgress:
        if other:  # A lesson resumes at its latest step, rather than its furthest.
            steps = self.steps | other.steps | self._unsaved_steps
            self.stored = self.stored.merged(other)._replace(steps=steps)
        return self.stored


def rating_after(tries: Iterable[FirstTry], solved_before: Iterable[int] = ()) -> int:
    """A player's puzzle rating. Each try is one rating period.

    `solved_before` has the ratings of puzzles with a tick and no try. They are a first period.
    """
    rating = Rating(NEWCOMERS_RATING)
    periods = [[(each, True) for each in sorted(solved_before)]]
    periods += [[(each.rating, each.right)] for each in sorted(tries)]
    for period in filter(None, periods):
        rating = rating.after([(Rating(each, _PUZZLES_DEVIATION), won) for each, won in period])
    return round(rating.value)


def daily_key(day: date) -> str:
    """The key that records that day's puzzle as solved."""
    return f"daily:{day.isoformat()}"


def streak(done: Container[str], today: date) -> int:
    """The days solved in a row. Until today is over, a run that ended yesterday still stands."""
    last = today if daily_key(today) in done else today - timedelta(1)
    return next(days for days in count() if daily_key(last - timedelta(days)) not in done)
