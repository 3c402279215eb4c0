import shutil
import subprocess
import sys

import pytest

from bootstrap.environment import CHECKOUT
from tests.support.screens import needs_screen
from tools.harness.smoke_test import smoke_test
from tools.harness.virtual_screen import virtual_screen

pytestmark = [pytest.mark.install, pytest.mark.window, needs_screen]


def test_the_executable_has_pygame_ce_and_plays_far_from_the_checkout(tmp_path):
    folder = tmp_path / "à part"
    site = tmp_path / "site"  # A stand-in, as the real one needs Emscripten.
    (site / "v-1").mkdir(parents=True)
    (site / "index.html").write_text("<title>Tic Tac Toe</title>")
    (site / "v-1" / "game.bin").write_bytes(bytes(range(256)))
    build = [sys.executable, CHECKOUT / "tools" / "build_executable.py", "--into", folder]
    subprocess.run([*build, "--site", site], check=True)
    program = folder / "tictactoe"
    assert b"pygame_ce.libs" in program.read_bytes()
    with_no_python = [shutil.which("env"), "PATH=", str(program)]
    with virtual_screen() as screen:
        smoke_test(with_no_python, screen, tmp_path, site)
