import sys
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st
from packaging.requirements import Requirement

from bootstrap.environment import CHECKOUT, are_installed, requirements
from tests.support.checkouts import run

OTHERS = ["platformdirs-4.2.0.dist-info", "tqdm-4.66.1.dist-info", "filelock-3.30.0.dist-info"]
OTHERS += ["websockets-16.0.dist-info", "segno-1.6.6.dist-info", "sacn-1.11.0.dist-info"]
OTHERS += ["truststore-0.10.4.dist-info", "cython-3.3.2.dist-info", "setuptools-75.0.dist-info"]


def packages(folder, *names):
    for name in names:
        (folder / name).mkdir(parents=True)
    return folder


@pytest.mark.parametrize(
    ("installed", "enough"),
    [
        (["pygame-2.6.1.dist-info", *OTHERS], True),
        (["pygame_ce-2.5.10.dist-info", *OTHERS], True),
        (["pygame-2.6.1-py3.11.egg-info", *OTHERS], True),
        (["pygame-2.1.2.egg-info", *OTHERS], False),
        (["pygame_gui-9.0.dist-info", *OTHERS], False),
        (["pygame-2.6.1.dist-info", OTHERS[0]], False),
        (OTHERS, False),
    ],
)
def test_the_game_needs_either_pygame_and_the_rest_new_enough(tmp_path, installed, enough):
    assert are_installed(requirements(), [packages(tmp_path, *installed)]) is enough


SYSTEMS = {
    ("linux", "x86_64"): "pygame",
    ("linux", "aarch64"): "pygame",
    ("win32", "AMD64"): "pygame",
    ("win32", "x86"): "pygame",
    ("win32", "ARM64"): "pygame-ce",
    ("darwin", "x86_64"): "pygame-ce",
    ("darwin", "arm64"): "pygame-ce",
}


def test_each_system_and_python_gets_exactly_one_pygame():
    pygames = [Requirement(line) for line in requirements() if line.startswith("pygame")]
    for (system, machine), minor in product(SYSTEMS, range(10, 16)):
        where = {
            "sys_platform": system,
            "platform_machine": machine,
            "python_version": f"3.{minor}",
        }
        chosen = [each.name for each in pygames if each.marker.evaluate(where)]
        assert chosen == [SYSTEMS[system, machine] if minor < 14 else "pygame-ce"], where


def test_the_version_that_counts_is_the_one_that_would_be_imported(tmp_path):
    old = packages(tmp_path / "old", "tqdm-3.0.dist-info")
    new = packages(tmp_path / "new", "tqdm-5.0.dist-info")
    assert are_installed(["tqdm>=4"], [tmp_path / "missing.zip", new, old])
    assert not are_installed(["tqdm>=4"], [old, new])


versions = st.tuples(*[st.sampled_from([0, 2, 10])] * 3)


@given(versions, versions)
def test_versions_compare_as_numbers(tmp_path_factory, installed, wanted):
    name = "Pytest_Xdist-{}.{}.{}.dist-info".format(*installed)
    folder = packages(tmp_path_factory.mktemp("packages"), name)
    text = "{}.{}.{}".format(*wanted).removesuffix(".0")
    assert are_installed([f"pytest-xdist>={text}"], [folder]) == (installed >= wanted)
    assert are_installed([f"pytest-xdist=={text}"], [folder]) == (installed == wanted)


def test_a_requirement_that_cannot_be_checked_is_named():
    with pytest.raises(ValueError, match="tqdm<1"):
        are_installed(["tqdm<1"], [])


@pytest.mark.parametrize(
    "file", sorted(CHECKOUT.glob("tools/requirements/*")), ids=lambda f: f.stem
)
def test_a_tool_needs_more_than_the_game(tmp_path, file):
    folder = packages(tmp_path, "pygame-2.6.1.dist-info", *OTHERS)
    assert set(requirements()) < set(requirements(file.stem))
    assert not are_installed(requirements(file.stem), [folder])


def test_with_everything_in_place_nothing_is_said_and_nothing_heavy_is_imported():
    script = (
        "import sys; before = set(sys.modules); from bootstrap.environment import prepare;"
        "prepare(); print(*set(sys.modules) - before)"
    )
    result = run(sys.executable, "-c", script, cwd=CHECKOUT)
    assert (result.returncode, result.stderr) == (0, "")
    assert not {"pygame", "venv", "subprocess", "importlib.metadata"} & set(result.stdout.split())


def test_an_old_python_is_told_what_it_needs():
    script = "import sys; sys.version_info = (3, 9); sys.version = '3.9.6 (x)'; import bootstrap"
    result = run(sys.executable, "-c", script, cwd=CHECKOUT)
    assert result.returncode == 1
    assert result.stderr == "Tic Tac Toe needs Python 3.10 or later, and this is 3.9.6.\n"
