"""The three ways to get the game: a clone, a wheel and a git URL."""

import json
import os
import shutil
import time
from pathlib import Path

import pytest

from bootstrap.environment import CHECKOUT
from game.ai.compiled import BUILDS, is_compiled
from game.records import GameStore
from game.storage import DataFolder
from tests.support.checkouts import bare_python, copy_checkout, finish, run, start

pytestmark = pytest.mark.install

PRINT_ASSET_PATHS = """
import sys
from game.ui.toolkit.theme import asset_path
for name in sys.argv[1:]:
    print(asset_path(*name.split("/", 1)))
"""


def succeed(*command, cwd):
    result = run(*command, cwd=cwd, PYGAME_HIDE_SUPPORT_PROMPT="1")
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_a_fresh_clone_sets_itself_up_once_and_says_so(tmp_path):
    checkout = copy_checkout(tmp_path)
    launcher = (bare_python(tmp_path / "python"), checkout / "TicTacToe.py")

    first = run(*launcher, "solve", "--board", "3x3", "--json", cwd=tmp_path)
    assert first.returncode == 0, first.stderr
    assert json.loads(first.stdout)["value"] == "draw"
    assert "private environment" in first.stderr
    assert len(first.stderr.splitlines()) == 1

    second = run(*launcher, "solve", "--board", "3x3", "--json", cwd=tmp_path, PIP_NO_INDEX="1")
    assert (json.loads(second.stdout)["value"], second.stderr) == ("draw", "")
    assert run(*launcher, "solve", "--board", "9x9", cwd=tmp_path).returncode == 2


def built_wheel(checkout, python):
    shutil.rmtree(checkout / BUILDS.relative_to(CHECKOUT), ignore_errors=True)
    succeed(python, "-m", "pip", "wheel", "--no-deps", "--wheel-dir=dist", ".", cwd=checkout)
    return next(checkout.glob("dist/*.whl"))


def git_url(checkout, _python):
    if os.name == "nt" and not shutil.which("git"):
        pytest.skip("Wine comes with no Git for Windows")
    author = ("-c", "user.name=Test", "-c", "user.email=test@example.org")
    succeed("git", "init", cwd=checkout)
    succeed("git", "add", ".", cwd=checkout)
    succeed("git", *author, "commit", "--no-gpg-sign", "--message=Everything", cwd=checkout)
    return f"git+{checkout.as_uri()}"


@pytest.mark.parametrize("source", [built_wheel, git_url])
def test_an_installed_game_has_all_its_files_and_plays(source, tmp_path, home):
    checkout = copy_checkout(tmp_path)
    installation = tmp_path / "installed"
    python = bare_python(installation)
    succeed(python, "-m", "ensurepip", cwd=tmp_path)
    succeed(python, "-m", "pip", "install", "--no-compile", source(checkout, python), cwd=tmp_path)
    checkout = checkout.rename(tmp_path / "out of reach")

    assets = files_in(checkout, "sprites") + files_in(checkout, "sounds")
    assert {"sprites/fonts/Inter-Regular.otf", "sounds/win.wav"} < set(assets)
    found = succeed(python, "-c", PRINT_ASSET_PATHS, *assets, cwd=tmp_path).splitlines()
    for name, path in zip(assets, map(Path, found), strict=True):
        assert path.is_relative_to(installation)
        assert path.read_bytes() == (checkout / name).read_bytes()
    packages = next(installation.rglob("site-packages"))
    shutil.rmtree(checkout / BUILDS.relative_to(CHECKOUT), ignore_errors=True)
    left_out = set(files_in(checkout, "game")) - set(files_in(packages, "game"))
    assert {Path(name).suffix for name in left_out} <= {".po", ".pyc"}
    assert list(packages.glob("game/catalogues/*.mo"))
    version = succeed(python.with_name("tictactoe"), "--version", cwd=tmp_path)
    assert ("engine compiled" in version) == is_compiled()

    assert_plays(python.with_name("tictactoe"), home)


def files_in(top, folder):
    return [p.relative_to(top).as_posix() for p in (top / folder).rglob("*") if p.is_file()]


def assert_plays(program, home):
    game = start(program, "--board", "3x3", "--x", "easy", "--o", "easy", cwd=home.parent)
    deadline = time.monotonic() + 60
    while game.poll() is None and time.monotonic() < deadline and len(saved_moves(home)) < 2:
        time.sleep(0.05)
    game.terminate()
    result = finish(game)
    assert len(saved_moves(home)) >= 2, result.stderr
    assert result.stderr == ""
    assert result.returncode == 0 or os.name == "nt"  # There, terminating cannot be answered.


def saved_moves(home):
    return next((game.moves for game in GameStore(DataFolder(home, print))), ())
