import sys

import pytest

from tools import benchmark, benchmarks

SECTION = '''"""A made-up section."""
from tools.benchmarks.figure import Figure

def run():
    yield Figure("{name} moves", {value}, "ms", at_most=100)
'''


@pytest.fixture(autouse=True)
def two_sections(tmp_path, monkeypatch):
    for name, value in (("quick", 5), ("slow", 500)):
        (tmp_path / f"{name}.py").write_text(SECTION.format(name=name, value=value))
    (tmp_path / "helper.py").touch()
    monkeypatch.setattr(benchmarks, "__path__", [str(tmp_path)])
    yield
    for name in ("quick", "slow", "helper"):
        del sys.modules[f"tools.benchmarks.{name}"]


def test_a_chosen_section_runs_alone_after_the_machine_is_named(capsys):
    assert benchmark.main(["quick"]) == 0
    output = capsys.readouterr().out
    assert " cores, " in output.splitlines()[0]
    assert "quick moves: 5 ms  (at most 100: met)" in output
    assert "slow" not in output


def test_every_section_runs_by_default_and_a_miss_fails(capsys):
    assert benchmark.main([]) == 1
    figures, missed = capsys.readouterr().out.split("Targets missed:")
    assert "quick moves" in figures
    assert missed.strip() == "slow moves: 500 ms  (at most 100: MISSED)"


def test_an_unknown_section_is_refused_before_any_runs(capsys):
    with pytest.raises(SystemExit, match="2"):
        benchmark.main(["quick", "helper"])
    output, errors = capsys.readouterr()
    assert output == ""
    assert "unknown section 'helper': choose from quick, slow" in errors
