import pytest

from tools import check


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A tiny project, where compiling one file stands for the static checks."""
    (tmp_path / "test_sum.py").write_text("def test_sum() -> None:\n    assert sum([1, 2]) == 3\n")
    monkeypatch.delenv("PYTEST_ADDOPTS", raising=False)
    monkeypatch.setattr(check, "CHECKOUT", tmp_path)
    monkeypatch.setattr(check, "prepare", lambda _: None)
    monkeypatch.setattr(check, "STATIC_CHECKS", [("py_compile", "source.py")])
    return tmp_path


@pytest.mark.parametrize(
    ("source", "arguments", "failed"),
    [("pass", [], []), ("(", [], ["py_compile"]), ("pass", ["-k", "nothing"], ["pytest"])],
)
def test_every_check_runs_and_any_failure_is_named(project, capfd, source, arguments, failed):
    (project / "source.py").write_text(source)
    assert check.main(["-n0", *arguments]) == len(failed)
    lines = capfd.readouterr().out.splitlines()
    ran = [line.split()[1] for line in lines if line.startswith("== ")]
    assert ran == ["game.ai.compiler", "py_compile", "pytest"]
    assert [line.split()[1] for line in lines if line.startswith("FAILED:")] == failed


def test_pygame_ce_replaces_pygame_on_every_python():
    required = check.on_pygame_ce(check.requirements("check"))
    (pygame,) = (line for line in required if "pygame" in line)
    assert pygame.startswith("pygame-ce>=")
    assert ";" not in pygame
    assert len(required) == len(check.requirements("check")) - 1
