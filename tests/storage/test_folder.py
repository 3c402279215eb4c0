import errno
from dataclasses import replace
from functools import partial
from pathlib import Path

import pytest
from platformdirs import user_data_path

from game.storage import DataFolder, Format, data_path, field, locked
from tests.support.refusals import reads_refused

COUNT = Format("count", 1, lambda n: {"n": n}, lambda fields: field(fields, "n", int))


@pytest.fixture
def notices():
    return []


@pytest.fixture
def folder(home, notices):
    return DataFolder(home, notices.append)


def test_the_folder_is_the_one_named_or_else_the_platforms(home, monkeypatch):
    assert data_path() == home
    monkeypatch.setenv("TICTACTOE_HOME", "relative")
    assert data_path() == Path.cwd() / "relative"
    monkeypatch.setenv("TICTACTOE_HOME", "")
    assert data_path() == user_data_path("tictactoe", appauthor=False)


def test_a_missing_file_is_no_trouble_and_loading_makes_no_folder(folder, notices):
    assert folder.load("count.json", COUNT) is None
    assert notices == []
    assert not folder.path.exists()


def test_what_is_saved_is_loaded(folder, notices):
    assert folder.save("count.json", COUNT, 3)
    assert (folder.load("count.json", COUNT), notices) == (3, [])


@pytest.mark.parametrize(
    ("written_as", "problem"),
    [(replace(COUNT, version=2), "newer version"), (replace(COUNT, name="other"), "is damaged")],
)
def test_an_unusable_file_is_kept_aside_and_reported(folder, notices, written_as, problem):
    folder.save("count.json", written_as, 3)
    assert folder.load("count.json", COUNT) is None
    assert folder.save("count.json", COUNT, 4)
    kept = folder.path / "count.json.kept-1"
    assert written_as.read(kept) == 3
    [notice] = notices
    assert problem in notice
    assert str(folder.path / "count.json") in notice
    assert kept.name in notice


def test_an_unreadable_file_is_reported_once_left_alone_and_used_again(folder, notices):
    folder.save("count.json", COUNT, 3)
    for run in (1, 2):
        with reads_refused(folder.path / "count.json"):
            assert folder.load("count.json", COUNT) is None
            assert folder.update("count.json", COUNT, lambda _stored: 0) is None
        assert not folder.save("count.json", COUNT, 0)
        assert (len(notices), folder.is_saving) == (run, False)
        assert folder.update("count.json", COUNT, lambda stored: stored + 1) == 3 + run
        assert folder.is_saving
    assert not list(folder.path.glob("*.kept-*"))


def test_a_folder_in_place_of_the_file_is_reported_and_left_alone(folder, notices):
    (folder.path / "count.json").mkdir(parents=True)
    assert folder.load("count.json", COUNT) is None
    assert not folder.save("count.json", COUNT, 4)
    assert "count.json" in notices[0]
    assert (folder.path / "count.json").is_dir()


def test_a_file_that_cannot_be_set_aside_is_never_overwritten(folder, notices, monkeypatch):
    def refuse(*_paths):
        raise PermissionError(errno.EACCES, "Permission denied")

    newer = replace(COUNT, version=2)
    folder.save("count.json", newer, 3)
    monkeypatch.setattr(Path, "rename", refuse)
    assert folder.load("count.json", COUNT) is None
    assert not folder.save("count.json", COUNT, 4)
    assert newer.read(folder.path / "count.json") == 3
    assert "left as it is" in notices[0]


def test_a_file_that_another_copy_holds_is_not_saved_and_that_is_reported(
    folder, notices, monkeypatch
):
    monkeypatch.setattr("game.storage.folder.locked", partial(locked, timeout=0))
    with locked(folder.path / "count.json"):
        assert folder.update("count.json", COUNT, lambda _stored: 1) is None
    assert "another copy" in notices[0]
    assert folder.update("count.json", COUNT, lambda stored: stored or 2) == 2


def test_each_run_of_failed_saves_is_reported_once(folder, notices, tmp_path):
    for run in (1, 2):
        folder.path.write_text("a file where the folder should be")
        assert folder.load("count.json", COUNT) is None
        assert [folder.save("count.json", COUNT, n) for n in range(3)] == [False] * 3
        assert (len(notices), folder.is_saving) == (run, False)
        folder.path.unlink()
        assert folder.save("count.json", COUNT, 3)
        assert folder.is_saving
        folder.path.rename(tmp_path / f"gone-{run}")
    assert "You can still play" in notices[0]
