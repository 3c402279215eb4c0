"""Notices name a file's real place, and in a browser no place at all."""

import os
import sys
import tempfile
from dataclasses import replace
from math import inf

import pytest

from game.ai.learning.store import file_name
from game.ai.learning.training import play_round
from game.rules import BOARDS, GameRecord
from game.storage import Format, log_error
from game.ui.app.opening import open_file
from game.ui.scenes.common import export_game
from tests.support.refusals import refused
from tools.harness.driver import Driver

NOTE = Format("note", 1, lambda _: {}, lambda _: None)
BOARD = BOARDS["3x3"]


def damage(path):
    path.parent.mkdir(exist_ok=True)
    path.write_text("{")


def damaged_file(context):
    damage(context.folder.path / "notes/note.json")
    context.folder.load("notes/note.json", NOTE)


def unreadable_file(context):
    (context.folder.path / "notes/note.json").mkdir(parents=True)
    context.folder.load("notes/note.json", NOTE)


def failed_save(context):
    (context.folder.path / "notes").touch()
    context.folder.save("notes/note.json", NOTE, None)


def damaged_learner_in_the_worker(context):
    damage(context.folder.path / file_name("menace", BOARD))
    context.notify(*play_round(context.folder.path, "menace", BOARD).notices)


def export(context):
    export_game(context, GameRecord(BOARD, (4,), "Ann", "Bo"))


def failed_export(context):
    with refused("write_bytes", times=inf):
        export(context)


def error_log(context):
    context.notify(log_error(ValueError(), context.folder.path, context.host.download))


def missing_game_file(context):
    open_file(context, context.folder.path / "game.txt")


STORAGE = [damaged_file, unreadable_file, failed_save, damaged_learner_in_the_worker]
HANDED_OVER = [export, error_log]


@pytest.mark.parametrize("event", [*STORAGE, *HANDED_OVER, failed_export])
def test_a_notice_names_where_a_redirected_folder_really_is(event, tmp_path, home, monkeypatch):
    real = tmp_path / "private copy"
    real.mkdir()
    try:
        home.symlink_to(real, target_is_directory=True)
    except OSError:
        pytest.skip("Windows lets only some users make links")
    if not home.is_symlink():
        pytest.skip("Wine makes no links")
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    context = Driver(home).context
    event(context)
    [notice] = context.notices
    assert str(real) in notice
    assert str(home) not in notice


@pytest.mark.parametrize("event", [*STORAGE, *HANDED_OVER, failed_export, missing_game_file])
def test_in_a_browser_a_notice_names_no_path(event, home, monkeypatch):
    home.mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    context, downloads = Driver(home).context, []
    context.host = replace(context.host, download=downloads.append)
    with monkeypatch.context() as browser:
        browser.setattr(sys, "platform", "emscripten")
        event(context)
    [notice] = context.notices
    assert not {"/", os.sep} & set(notice)
    assert [path.name in notice for path in downloads] == [True] * (event in HANDED_OVER)


def test_with_no_log_the_error_itself_is_told(home):
    (home / "errors.log").mkdir(parents=True)
    assert "ValueError('odd')" in log_error(ValueError("odd"), home)
