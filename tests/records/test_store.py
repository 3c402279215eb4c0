import errno
import os
import shutil
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from itertools import count, islice
from pathlib import Path
from random import Random
from unittest.mock import Mock
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.records import GAME_FORMAT, Game, GameStore, Score
from game.records import store as store_module
from game.seats import Pairing, Seat
from game.storage import DataFolder
from tests.support.matches import X_WINS, counts, records_in, running, unfinished
from tests.support.positions import games, variants
from tests.support.refusals import reads_refused

WON = running(moves=X_WINS, o="easy").game


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    monkeypatch.setattr(store_module, "PAGE_SIZE", 2)


def store_in(home, report=pytest.fail):
    """With a clock that is set back before each game."""
    days = count()
    noon = datetime(2026, 12, 25, 12, tzinfo=timezone.utc)
    return GameStore(DataFolder(home, report), lambda: noon - timedelta(days=next(days)))


def fill(store, numbers):
    return [store.save(replace(WON, id=str(number))) for number in numbers]


def ids(store):
    return [int(game.id) for game in store]


def pages(home):
    return sorted((home / "games").glob("*.jsonl"))


@given(games(variants), st.integers(0, 5), st.text(), st.floats(0, 5))
def test_any_game_comes_back_as_it_was(played, undone, name, strength):
    board, moves = played
    pairing = Pairing(Seat(name=name, player="ann"), Seat("rival", strength=strength), None)
    game = Game(board, pairing, tuple(moves), head_start=Score(1, 2), hidden_from=frozenset("ab"))
    game = game.at_move(max(0, len(moves) - undone))
    assert GAME_FORMAT.parse(GAME_FORMAT.serialise(game)).checked() == game


def test_games_are_in_the_order_of_play_whatever_the_clock_says(home):
    fill(store_in(home), range(10))
    assert ids(store_in(home)) == list(range(10))[::-1]
    assert len(pages(home)) == 5


def test_games_that_arrive_in_any_order_go_where_they_were_played(home):
    arriving = [replace(WON, id=str(number), order=number + 1) for number in range(40)]
    Random(1).shuffle(arriving)
    for start in range(0, 40, 5):
        store_in(home).change(arriving[start : start + 5])
    assert ids(store_in(home)) == list(range(40))[::-1]
    assert max(len(page.read_bytes().splitlines()) for page in pages(home)) < 4


def test_the_latest_games_are_found_without_reading_the_rest(home, monkeypatch):
    fill(store_in(home), range(20))
    read, read_bytes = [], Path.read_bytes
    monkeypatch.setattr(Path, "read_bytes", lambda path: read.append(path) or read_bytes(path))
    assert len(list(islice(store_in(home), 2))) == 2
    assert read == pages(home)[-1:]


def test_a_game_that_is_played_on_moves_to_the_top(home):
    first, *_ = fill(store := store_in(home), range(9))
    store.save(first)
    assert ids(store) == ids(store_in(home)) == [0, 8, 7, 6, 5, 4, 3, 2, 1]


def test_two_copies_lose_nothing_even_at_the_same_instant(home):
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda first: fill(store_in(home), range(first, first + 15)), (0, 100)))
    assert sorted(ids(store_in(home))) == [*range(15), *range(100, 115)]


def test_a_kill_in_the_middle_of_a_split_doubles_no_game(home):
    fill(store_in(home), range(4))
    first, second = pages(home)
    first.write_bytes(first.read_bytes() + second.read_bytes())
    assert ids(store_in(home)) == [3, 2, 1, 0]


@pytest.mark.parametrize(
    "spoil",
    [
        lambda line: line[:40],
        lambda line: b"\xff" + line[::-1],
        lambda line: line.replace(b'"X"', b'"O"'),
    ],
)
def test_a_damaged_game_costs_no_other_and_is_kept_and_reported_once(home, spoil):
    fill(store_in(home), range(3))
    [page] = pages(home)
    first, second, third = page.read_bytes().splitlines()
    page.write_bytes(spoilt := b"\n".join([first, spoil(second), third]))
    notices = []
    assert ids(store_in(home, notices.append)) == ids(store_in(home)) == [2, 0]
    [notice], [kept] = notices, (home / "games").glob("*.kept-1")
    assert (str(page) in notice, kept.name in notice, kept.read_bytes()) == (True, True, spoilt)


def test_a_damaged_page_keeps_its_games_while_the_disk_is_full(home, monkeypatch):
    fill(store_in(home), range(3))
    with pages(home)[0].open("ab") as page:
        page.write(b"junk\n")
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", Mock(side_effect=OSError(28, "No space left")))
        assert ids(store_in(home, [].append)) == [2, 1, 0]
    assert ids(store_in(home, [].append)) == [2, 1, 0]


def test_a_page_whose_line_ends_were_changed_is_whole(home):
    fill(store_in(home), range(3))
    [page] = pages(home)
    page.write_bytes(page.read_bytes().replace(b"\n", b"\r\n"))
    assert ids(store_in(home)) == [2, 1, 0]


def test_a_game_from_a_later_release_is_passed_over_and_kept(home):
    fill(store_in(home), [0])
    text = b'{"format": "game", "version": 99}'
    line = b'["%08x", %s]\n' % (crc32(text), text)
    with pages(home)[0].open("ab") as page:
        page.write(line)
    fill(store := store_in(home), range(1, 6))
    assert (len(ids(store)), store.from_later_release) == (6, 1)
    assert line in pages(home)[0].read_bytes()


def test_a_page_that_cannot_be_read_is_not_written_over(home):
    fill(store_in(home), [0])
    store = store_in(home, [].append)
    with reads_refused(pages(home)[0]):
        fill(store, [1])
        assert ids(store) == [1]
    fill(store, [2])
    assert sorted(ids(store_in(home))) == [0, 1, 2]


def test_strange_files_are_passed_over(home):
    fill(store_in(home), [1])
    for name in ("notes.txt", ".draft.tmp", "Thumbs.db"):
        (home / "games" / name).touch()
    assert ids(store_in(home)) == [1]


def test_pages_copied_in_from_another_folder_lose_nothing(home, tmp_path):
    store_in(home).change(replace(WON, id=str(n), order=n) for n in range(1, 20, 2))
    store_in(tmp_path).change(replace(WON, id=str(n), order=n) for n in range(2, 20, 2))
    for page in pages(tmp_path)[1:]:
        shutil.copy(page, home / "games")
    for _ in range(2):
        found = ids(store_in(home))
    assert found == [*range(19, 4, -1), 3, 1]


def test_a_full_disk_gives_a_notice_and_leaves_no_half_game(home, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    notices = []
    fill(store := store_in(home, notices.append), [1])
    monkeypatch.setattr(os, "fsync", full)
    fill(store, [2, 3])
    assert ["No space left" in notice for notice in notices] == [True]
    assert (ids(store), ids(store_in(home))) == ([3, 2, 1], [1])


def test_games_that_could_not_be_saved_can_be_continued_and_are_saved_when_there_is_room(home):
    home.write_text("a file where the folder should be")
    records = records_in(home, [].append)
    running(records, "a1")
    running(records, X_WINS, o="easy")
    assert unfinished(records) == [(0,)]
    home.unlink()
    running(records, "b2")
    assert (unfinished(records_in(home)), counts(records_in(home))) == ([(4,), (0,)], (1, 0, 0))
