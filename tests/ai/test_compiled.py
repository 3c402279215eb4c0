"""A checkout's build, tried on a copy whose only compiled module is a small one of the tests'."""

import ast
import os
import shutil
import sys

import pytest

from bootstrap.environment import CHECKOUT
from game.ai import compiled
from tests.support.checkouts import AWKWARD_NAME, run
from tests.support.programs import IS_LINUX_CI
from tools.harness.virtual_screen import wait_for

needs_compiler = pytest.mark.skipif(
    not (compiled.is_compiled() or IS_LINUX_CI), reason="the searches are not compiled"
)
ASK = "from game.ai import toy; print(toy.answer(), toy.__file__.endswith('.py'))"


class Checkout:
    def __init__(self, path):
        self.path, self.builds = path, path / compiled.BUILDS.relative_to(CHECKOUT)
        left_out = shutil.ignore_patterns("*.pxd", compiled.BUILDS.name)
        shutil.copytree(compiled.PACKAGE, path / "game", ignore=left_out)
        (path / "game/ai/toy.pxd").write_text("cpdef int answer()\n")
        self.write(1)

    def write(self, answer):
        (self.path / "game/ai/toy.py").write_text(f"def answer():\n    return {answer}\n")

    def python(self, program, **variables):
        variables = {compiled.PLAIN_VARIABLE: ""} | variables
        result = run(sys.executable, "-B", "-c", program, cwd=self.path, **variables)
        assert (result.returncode, result.stderr) == (0, "")
        return result.stdout

    def answer(self, **variables):
        """What the module answers, and whether it ran as plain Python."""
        answer, is_plain = self.python(ASK, **variables).split()
        return int(answer), is_plain == "True"

    def version(self, **variables):
        return self.python("from game.cli.main import main; main(['--version'])", **variables)

    def has_built(self):
        return any(self.builds.glob(f"*/{compiled.CHECKSUM_FILE}"))


@pytest.fixture
def checkout(tmp_path):
    return Checkout(tmp_path / AWKWARD_NAME)


@needs_compiler
def test_a_command_starts_a_build_and_no_damaged_or_stale_one_is_loaded(checkout):
    assert checkout.answer() == (1, True)
    assert not checkout.builds.exists()  # A script that imports the game starts nothing.
    assert "not compiled" in checkout.version()
    wait_for(checkout.has_built, seconds=240)
    assert "(engine compiled)" in checkout.version()
    assert checkout.answer() == (1, False)
    assert checkout.answer(**{compiled.PLAIN_VARIABLE: "1"}) == (1, True)

    [extension] = checkout.builds.glob("*/game.ai.toy.*")
    whole = extension.read_bytes()
    extension.write_bytes(whole[: len(whole) // 2])
    assert checkout.answer() == (1, True)
    extension.write_bytes(whole)

    checkout.write(2)
    assert checkout.answer() == (2, True)
    assert "not compiled" in checkout.version()
    wait_for(lambda: not extension.exists() and checkout.has_built(), seconds=240)
    assert checkout.answer() == (2, False)


@pytest.mark.skipif(os.name == "nt", reason="Windows does not choose its compiler by CC")
def test_with_no_compiler_the_game_runs_and_tries_to_build_only_once(checkout):
    assert "not compiled" in checkout.version(CC="no-such-compiler")
    [log] = checkout.builds.glob("*.log")
    wait_for(lambda: "Error" in log.read_text(), seconds=240)
    assert "no-such-compiler" in log.read_text()
    assert "not compiled" in checkout.version()
    assert "no-such-compiler" in log.read_text()
    assert checkout.answer() == (1, True)
    assert list(checkout.builds.iterdir()) == [log]


@pytest.mark.parametrize("header", compiled.headers(), ids=lambda header: header.stem)
def test_no_comprehension_runs_at_a_compiled_modules_top_level(header):
    """Cython 3.3 would lose a reference to None for each."""
    body = ast.parse(header.with_suffix(".py").read_text("utf-8")).body
    top = [each for each in body if not isinstance(each, ast.FunctionDef | ast.ClassDef)]
    assert not [n for each in top for n in ast.walk(each) if isinstance(n, ast.comprehension)]


def test_a_game_that_began_uncompiled_keeps_its_workers_so(checkout):
    program = "import game.ai, os; game.ai.build_in_background(); print(os.environ[{!r}])"
    assert checkout.python(program.format(compiled.PLAIN_VARIABLE), CC="no-such-compiler") == "1\n"
