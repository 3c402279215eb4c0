"""Every stored game, in pages of about a hundred, in the order of play.

A page is named by the least `order` that belongs in it, so the latest games are found without
reading the rest, and a restored game goes where it was played. Each game is one line with a
checksum: damage costs no other game, and a sound line can be trusted without replaying it.
"""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cached_property, partial
from heapq import merge
from itertools import chain, pairwise
from operator import attrgetter
from typing import NamedTuple, TypeVar
from zlib import crc32

from game.records.game import GAME_FORMAT, Game
from game.steps import Steps
from game.storage import DataFolder, FileFormat, UnusableFileError
from game.words import plural

T = TypeVar("T")

GAMES_FOLDER = "games"
PAGE_SIZE = 64
"""A page is split when it holds twice as many games."""

_PAGE_NAME = re.compile(r"([0-9]{19})\.jsonl")
_TRIAL_FILE = f"{GAMES_FOLDER}/.trial.tmp"
_ORDER = attrgetter("order", "id", "attempt", "moves")
"""Two devices can give two games the same order, and must still sort them alike."""
_NEVER = 10**19


class _Key(NamedTuple):
    """What tells a stored game from every other, whatever its people are called."""

    order: int
    rest: tuple[object, ...]

    @classmethod
    def of(cls, game: Game) -> "_Key":
        rest = game.id, game.attempt, game.moves, game.undone, game.outcome, game.own_side
        return cls(game.order, rest)


class _Row(NamedTuple):
    game: Game
    line: bytes

    @classmethod
    def of(cls, game: Game) -> "_Row":
        return cls(game, _with_checksum(GAME_FORMAT.serialise(game).rstrip()))


_Changes = Mapping[_Key, _Row | None]
"""Rows to write, and None for those to remove."""


@dataclass
class _Page:
    rows: dict[_Key, _Row] = field(default_factory=dict)
    newer: list[bytes] = field(default_factory=list)
    """Sound lines that a later release wrote. They are passed over, and kept."""
    damaged: int = 0

    @cached_property
    def games(self) -> list[Game]:
        """The latest first."""
        return sorted((row.game for row in self.rows.values()), key=_ORDER, reverse=True)


class _PageFormat(FileFormat[_Page]):
    def __init__(self, known: _Page) -> None:
        """`known` is the page as it was last read, whose lines need no second decoding."""
        self._known = {row.line: (key, row) for key, row in known.rows.items()}

    def parse(self, content: bytes) -> _Page:
        page = _Page()
        for line in filter(None, content.splitlines()):
            if line in self._known:
                page.rows.update([self._known[line]])
            elif line != _with_checksum(text := line[13:-1]):
                page.damaged += 1
            else:
                try:
                    game = GAME_FORMAT.parse(text)
                    page.rows[_Key.of(game)] = _Row(game, line)
                except UnusableFileError:
                    page.newer.append(line)
        return page

    def serialise(self, value: _Page) -> bytes:
        lines = [*(row.line for row in value.rows.values()), *value.newer]
        return b"".join(line + b"\n" for line in lines)


class GameStore:
    """The games of a data folder, which other copies of the game may be changing too."""

    def __init__(self, folder: DataFolder, clock: Callable[[], datetime] = datetime.now) -> None:
        self._folder, self._clock = folder, clock
        self._pages: defaultdict[int, _Page] = defaultdict(_Page)
        self._states: dict[int, object] = {}
        """The state of each page's file when it was read."""
        self._unsaved: dict[_Key, _Row | None] = {}
        """Changes that could not be written. They are tried again with each later one."""

    def __iter__(self) -> Iterator[Game]:
        """The latest first. A page is read only when its turn comes."""
        stored = chain.from_iterable(self._read_pages())
        if not self._unsaved:
            return stored
        unsaved = (row.game for row in self._unsaved.values() if row)
        unchanged = (game for game in stored if _Key.of(game) not in self._unsaved)
        return merge(sorted(unsaved, key=_ORDER, reverse=True), unchanged, key=_ORDER, reverse=True)

    def _read_pages(self) -> Iterator[list[Game]]:
        """The games of each page, the latest first."""
        for end, start in pairwise([_NEVER, *reversed(self._starts())]):
            state = self._folder.state_of(_file(start))
            if state != self._states.get(start):
                page = self._read(start)
                if not self._folder.was_unreadable(_file(start)):
                    self._states[start] = state
                if page.damaged or (page.games and page.games[0].order >= end):
                    self._folder.exclusively(GAMES_FOLDER, partial(self._write, start, {}))
            yield self._pages[start].games

    def load(self) -> Steps[list[Game]]:
        """Every game, the latest first, with a pause after each page."""
        for _ in self._read_pages():
            yield
        return list(self)

    def save(self, game: Game, replacing: Iterable[Game] = ()) -> Game:
        """Store a game as the one played last, and return it with its time and order.

        The order is the clock's time in microseconds, but always after every stored game's. So
        games from several devices fall into one order, which a clock set back cannot disturb.
        If another copy of the game has played on from what this replaces, both ways are kept.
        """
        when, latest = self._clock().astimezone(), next(iter(self), None)
        order = max(order_at(when), latest.order + 1 if latest else 1)
        saved = replace(game, when=when, order=order)
        self.change([saved], [game, *replacing])
        return saved

    def change(self, add: Iterable[Game] = (), remove: Iterable[Game] = ()) -> bool:
        """Add and remove games. If that cannot be written, return False and keep it in memory."""
        self._unsaved |= {_Key.of(game): None for game in remove if game.order}
        self._unsaved |= {_Key.of(game): _Row.of(game) for game in add}
        return not self._unsaved or bool(self._folder.exclusively(GAMES_FOLDER, self._flush))

    @property
    def from_later_release(self) -> int:
        """How many games of the pages read so far are passed over."""
        return sum(len(page.newer) for page in self._pages.values())

    def _starts(self) -> list[int]:
        names = filter(None, map(_PAGE_NAME.fullmatch, self._folder.names_in(GAMES_FOLDER)))
        return sorted({0, *(int(name[1]) for name in names)})

    def _read(self, start: int) -> _Page:
        page = self._folder.load(_file(start), _PageFormat(self._pages[start])) or _Page()
        self._pages[start] = page
        return page

    def _flush(self) -> bool:
        """Pages that gain games come first, so that no kill loses a game between two pages."""
        by_page = _by_page(self._unsaved, self._starts())
        for start in sorted(by_page, key=lambda start: (not any(by_page[start].values()), -start)):
            if not self._write(start, by_page[start]):
                return False
            for key in by_page[start]:
                del self._unsaved[key]
        return True

    def _write(self, start: int, changes: _Changes) -> bool:
        """Rewrite a page. Rows that a split takes from it are written to their own page first."""
        page = self._read(start)
        if page.damaged:
            # On a full disk, to set it aside would leave its sound games in no page.
            if not self._folder.save(_TRIAL_FILE, _PageFormat(_Page()), page):
                return False
            self._folder.delete(_TRIAL_FILE)
            loss = plural(
                "{count:,} game in it is damaged. The others are safe.",
                "{count:,} games in it are damaged. The others are safe.",
                page.damaged,
            )
            self._folder.set_aside(_file(start), UnusableFileError(loss))
        rows = {key: row for key, row in {**page.rows, **changes}.items() if row}
        splits = sorted(key.order for key in rows)[PAGE_SIZE : 1 - PAGE_SIZE : PAGE_SIZE]
        later = {each for each in (*self._starts(), *splits) if each > start}
        by_page = _by_page(rows, [0, *sorted(later)])
        kept = _Page(by_page.pop(0, {}), page.newer)
        moved = all(self._write(each, by_page[each]) for each in sorted(by_page, reverse=True))
        if not (moved and self._folder.save(_file(start), _PageFormat(_Page()), kept)):
            return False
        self._pages[start], self._states[start] = kept, self._folder.state_of(_file(start))
        return True


def order_at(when: datetime) -> int:
    return max(1, round(when.timestamp() * 1_000_000))


def _by_page(rows: Mapping[_Key, T], starts: list[int]) -> dict[int, dict[_Key, T]]:
    by_page: defaultdict[int, dict[_Key, T]] = defaultdict(dict)
    for key, row in rows.items():
        by_page[starts[bisect(starts, key.order) - 1]][key] = row
    return by_page


def _with_checksum(text: bytes) -> bytes:
    return b'["%08x", %s]' % (crc32(text), text)


def _file(start: int) -> str:
    return f"{GAMES_FOLDER}/{start:019}.jsonl"
