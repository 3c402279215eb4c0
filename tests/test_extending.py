"""The example in docs/extending.md is a whole rule set."""

import json
import os
import re
import subprocess
import sys

import pytest

from bootstrap.environment import CHECKOUT


@pytest.fixture
def python_with_misere(tmp_path):
    """Runs a Python that can import the example. It adds to tables, so not this one."""
    page = (CHECKOUT / "docs" / "extending.md").read_text("utf-8")
    example = re.search(r"(?s)```python\n(.*?)```", page)[1]
    assert example.count("\n") < 60
    (tmp_path / "misere.py").write_text(example, "utf-8")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(CHECKOUT)])}

    def run(*arguments):
        command = [sys.executable, *arguments]
        done = subprocess.run(
            command, cwd=CHECKOUT, env=environment, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_misere_passes_the_contract(python_with_misere):
    python_with_misere("-m", "pytest", "-p", "misere", "-k", "misere", "tests/test_contract.py")


def test_misere_is_a_draw_and_a_line_loses(python_with_misere):
    commands = [["solve"], ["analyse", "a1", "a2", "b1", "b2", "c1"]]
    program = f"for c in {commands}: main([*c, '--rules', 'misere', '--json'])"
    out = python_with_misere("-c", f"import misere\nfrom game.cli.main import main\n{program}")
    solved, analysed = map(json.loads, out.splitlines())
    assert (solved["value"], solved["games"], analysed["verdict"]) == ("draw", 255_168, "O")
