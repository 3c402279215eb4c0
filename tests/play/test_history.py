import errno
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime, timedelta, timezone
from itertools import islice
from pathlib import Path

import pytest

from game.play import history as history_module
from game.play.formats import GAME_FORMAT, FinishedGame
from game.play.history import History
from game.play.statistics import reset_statistics
from game.players.seats import Pairing, Seat
from game.rules.position import Player
from game.storage.files import UnusableFileError
from game.storage.folder import DataFolder
from tests.support.matches import DRAWN, O_WINS, X_WINS, counts, play, running, saved_in

SAMPLES = Path(__file__).parents[1] / "samples"
NOON = datetime(2026, 12, 25, 12, tzinfo=timezone.utc)


@pytest.fixture
def notices():
    return []


@pytest.fixture
def history(home, notices, monkeypatch):
    monkeypatch.setattr(history_module, "GAMES_PER_FOLDER", 4)
    return History(DataFolder(home, notices.append))


def fill(history, numbers):
    """With a clock that is set back before each game."""
    match = running(moves=X_WINS, o="easy").match
    for number in numbers:
        ended = NOON - timedelta(minutes=number)
        history.put(str(number), FinishedGame(match.record, match.pairing, ended))


@pytest.mark.parametrize(("version", "first"), [(1, None), (2, Player.O)])
def test_each_version_opens(version, first):
    record, pairing, ended, _ = GAME_FORMAT.read(SAMPLES / f"game-{version}.json")
    assert (record.moves, record.x, record.o) == ((4, 1, 0, 8, 6, 3, 2), "human", "easy")
    assert pairing == Pairing(Seat(), Seat("easy"), first)
    assert ended == NOON + timedelta(hours=4, minutes=50)


def test_games_are_listed_as_played_across_folders(history):
    fill(history, range(10))
    assert "".join(entry.game_id for entry in history) == "9876543210"
    assert len({Path(entry.file).parent for entry in history}) == 3


def test_the_newest_games_are_found_without_listing_the_rest(history, monkeypatch):
    fill(history, range(20))
    listed, list_folder = [], os.listdir
    monkeypatch.setattr(os, "listdir", lambda path: listed.append(path.name) or list_folder(path))
    assert len(list(islice(history, 3))) == 3
    assert listed == ["games", "000005"]


def test_a_game_counts_by_its_last_ending_even_if_it_ended_so_before(home):
    runner = running(saved := saved_in(home), O_WINS, o="easy")
    for moves, expected in ((DRAWN, (0, 1, 0)), (O_WINS, (0, 0, 1))):
        runner.undo_all()
        play(runner, moves)
        assert (counts(saved), len(list(saved.history))) == (expected, 1)


def test_an_ending_replaces_one_from_long_ago(home, history):
    runner = running(saved := saved_in(home), O_WINS, o="hard")
    runner.undo()
    fill(history, range(10))
    runner.play("c1")
    assert (counts(saved, "hard"), len(list(history))) == ((1, 0, 0), 11)


def test_the_same_moves_in_a_rematch_or_another_match_are_another_game(home):
    runner = running(saved := saved_in(home), X_WINS)
    runner.next_game()
    play(runner, X_WINS)
    running(saved, X_WINS)
    assert sum(counts(saved, None)) == 3


@pytest.mark.parametrize("name", ["Alice", "bot2", "a_b/../c", "Łukasz"])
def test_a_game_against_a_player_of_any_name_is_listed(home, name):
    running(saved := saved_in(home), X_WINS, x=name, o="easy")
    [entry] = saved.history
    assert (saved.history.load(entry).pairing.x, counts(saved)) == (Seat(name=name), (1, 0, 0))


def test_a_version_1_game_with_a_name_in_its_file_name_is_listed(home):
    (folder := home / "games" / "000001").mkdir(parents=True)
    (folder / "20261225T165000.000000Z_3x3_Alice_bot2_X_0-0a0a0a0a-0b0b0b0b.json").touch()
    [entry] = saved_in(home).history
    assert (entry.pairing.x.name, entry.pairing.o.name) == ("Alice", "bot2")


def test_two_copies_lose_nothing_even_at_the_same_instant(home, history):
    def copy(first):
        fill(History(DataFolder(home, pytest.fail)), range(first, first + 15))

    with ThreadPoolExecutor() as pool:
        list(pool.map(copy, (0, 100)))
    assert len({entry.game_id for entry in history}) == 30


@pytest.mark.parametrize(
    ("spoil", "problem"),
    [
        (lambda content: content[:40], "is damaged"),
        (lambda content: b"\xff" + content[::-1], "is damaged"),
        (lambda content: content.replace(b" c1", b""), "do not finish the game"),
        (lambda content: content.replace(b"2026-12-25", b"yesterday"), "is damaged"),
        (lambda content: content.replace(b'"version": ', b'"version": 9'), "newer version"),
    ],
)
def test_an_unusable_file_is_kept_and_costs_no_other_game(home, history, spoil, problem):
    fill(history, range(3))
    newest, middle, oldest = history
    path = home / middle.file
    path.write_bytes(spoilt := spoil(path.read_bytes()))
    with pytest.raises(UnusableFileError, match=problem):
        history.load(middle)
    assert history.load(newest).record == history.load(oldest).record
    assert path.read_bytes() == spoilt


def test_strange_files_are_passed_over(home, history):
    fill(history, [1])
    for name in ("notes.txt", "000001/.draft.tmp", "000001/Thumbs.db"):
        (home / "games" / name).touch()
    fill(history, [2])
    assert len(list(history)) == 2


def test_a_full_disk_gives_a_notice_and_leaves_no_half_game(home, history, notices, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    fill(history, [1])
    monkeypatch.setattr(os, "fsync", full)
    fill(history, [1, 2])
    assert "No space left" in notices[0]
    assert len(list((home / "games" / "000001").iterdir())) == 1


def test_statistics_take_the_persons_side_by_board_and_opponent(home):
    saved = saved_in(home)
    running(saved, X_WINS, o="easy")
    running(saved, O_WINS, x="easy")
    running(saved, X_WINS, x="easy")
    running(saved, DRAWN, x="self-taught")
    running(saved, "0 3 1 4 2", o="easy", board="3x3x3")
    running(saved, X_WINS)
    running(saved, X_WINS, "easy", "hard")
    assert (counts(saved), counts(saved, board="3x3x3")) == ((2, 0, 1), (1, 0, 0))
    assert (counts(saved, "self-taught"), counts(saved, "hard")) == ((0, 1, 0), (0, 0, 0))
    assert (sum(counts(saved, None)), sum(counts(saved, None, "3x3x3"))) == (2, 0)


def test_a_reset_keeps_the_games_and_counts_only_later_ones_each_time(home):
    saved = saved_in(home)
    for stored in (2, 4):
        running(saved, X_WINS, o="easy")
        reset_statistics(saved.folder)
        running(saved, O_WINS, o="easy")
        assert (counts(saved), len(list(saved.history))) == ((0, 0, 1), stored)


def test_version_1_of_the_reset_opens(home, history):
    fill(history, range(3))
    (home / "statistics.json").write_bytes((SAMPLES / "statistics-1.json").read_bytes())
    assert counts(saved_in(home)) == (1, 0, 0)
