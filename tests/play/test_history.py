import errno
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone
from itertools import islice
from pathlib import Path

import pytest

from game.play import history as history_module
from game.play.history import GAME_FORMAT, History
from game.play.match import Match
from game.play.statistics import Statistics
from game.service import TicTacToeService
from game.storage.files import UnusableFileError
from game.storage.folder import DataFolder

X_WINS, O_WINS, DRAWN = "0 3 1 4 2", "0 3 1 4 8 5", "4 0 2 6 3 5 1 7 8"
NOON = datetime(2026, 12, 25, 12, tzinfo=timezone.utc)


def finished(moves=X_WINS, seats=("human", "easy"), began=0, board="3x3", **options):
    game = TicTacToeService(board)
    for move in moves.split():
        game.make_move(move)
    return Match(game, seats, seed=1, began=began, **options)


@pytest.fixture
def notices():
    return []


@pytest.fixture
def history(home, notices, monkeypatch):
    monkeypatch.setattr(history_module, "GAMES_PER_FOLDER", 4)
    return History(DataFolder(home, notices.append))


def fill(history, count):
    for number in range(count):
        history.add(finished(began=number), NOON + timedelta(minutes=number))


def test_the_sample_opens():
    record, ended = GAME_FORMAT.read(Path(__file__).parents[1] / "samples" / "game-1.json")
    assert (record.moves, record.x, record.o) == ((4, 1, 0, 8, 6, 3, 2), "human", "easy")
    assert ended == NOON + timedelta(hours=4, minutes=50)


def test_games_are_listed_newest_first_across_folders(history):
    fill(history, 10)
    assert [entry.load()[1].minute for entry in history] == list(range(9, -1, -1))
    assert len({entry.folder for entry in history}) == 3


def test_the_newest_games_are_found_without_listing_the_rest(history, monkeypatch):
    fill(history, 20)
    listed, list_folder = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda path: listed.append(path.name) or list_folder(path))
    assert len(list(islice(history, 3))) == 3
    assert listed == ["games", "000005"]


def test_an_ending_is_stored_once_and_another_ending_too(history):
    fill(history, 3)
    for minutes, moves in enumerate([X_WINS, O_WINS, X_WINS, O_WINS], start=10):
        history.add(finished(moves, began=99), NOON + timedelta(minutes=minutes))
    assert [entry.result for entry in history] == ["O", "X", "X", "X", "X"]


def test_the_same_moves_in_a_rematch_or_another_match_are_another_game(history):
    for match in (finished(), finished(game_number=1), finished(began=1)):
        history.add(match, NOON)
    assert len(list(history)) == 3


def test_two_copies_lose_nothing_even_at_the_same_instant(home, history):
    def copy(first):
        own = History(DataFolder(home, pytest.fail))
        for number in range(first, first + 15):
            own.add(finished(began=number), NOON)

    with ThreadPoolExecutor() as pool:
        list(pool.map(copy, (0, 100)))
    assert len({entry.identity for entry in history}) == 30


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda content: content[:40], "is damaged"),
        (lambda content: b"\xff" + content[::-1], "is damaged"),
        (lambda content: content.replace(b" c1", b""), "do not finish the game"),
        (lambda content: content.replace(b"2026-12-25", b"yesterday"), "is damaged"),
        (lambda content: content.replace(b'"version": 1', b'"version": 2'), "newer version"),
    ],
)
def test_an_unusable_file_is_kept_and_costs_no_other_game(history, spoil, problem):
    fill(history, 3)
    newest, middle, oldest = history
    middle.path.write_bytes(spoilt := spoil(middle.path.read_bytes()))
    with pytest.raises(UnusableFileError, match=problem):
        middle.load()
    assert newest.load()[0] == oldest.load()[0]
    assert middle.path.read_bytes() == spoilt


def test_strange_files_are_passed_over(home, history):
    fill(history, 1)
    for name in ("notes.txt", "000001/.draft.tmp", "000001/Thumbs.db"):
        (home / "games" / name).touch()
    history.add(finished(began=5), NOON)
    assert len(list(history)) == 2


def test_a_full_disk_gives_a_notice_and_leaves_no_half_game(history, notices, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    fill(history, 1)
    monkeypatch.setattr(os, "fsync", full)
    history.add(finished(began=5), NOON)
    assert "No space left" in notices[0]
    assert [len(list(entry.folder.iterdir())) for entry in history] == [1]


def test_statistics_take_the_human_side_by_board_and_opponent(history):
    matches = [
        finished(X_WINS),
        finished(O_WINS, swapped=True),
        finished(X_WINS, swapped=True),
        finished(DRAWN, ("self-taught", "human")),
        finished(X_WINS, board="3x3x3"),
        finished(X_WINS, ("human", "human")),
        finished(X_WINS, ("easy", "hard")),
    ]
    for number, match in enumerate(matches):
        match.began = number
        history.add(match, NOON)
    (statistics := Statistics()).count(history)
    assert statistics.against("easy", "3x3").counts == (2, 0, 1)
    assert statistics.against("self-taught", "3x3").counts == (0, 1, 0)
    assert statistics.against("easy", "3x3x3").counts == (1, 0, 0)
    assert statistics.against("hard", "3x3").counts == (0, 0, 0)
    assert (statistics.other_games("3x3"), statistics.other_games("3x3x3")) == (2, 0)
