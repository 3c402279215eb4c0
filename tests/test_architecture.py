import ast
import subprocess
import sys
from fnmatch import fnmatch
from graphlib import TopologicalSorter
from importlib.util import resolve_name

import pytest

from bootstrap.environment import CHECKOUT
from tools.browser.archives import DESKTOP_ONLY, UNUSED_LIBRARY

# From the bottom up. A part imports from itself and from lower layers only.
LAYERS = [
    {"version", "words", "steps"},
    {"rules", "worker"},
    {"storage"},
    {"ai"},
    {"seats"},
    {"records"},
    {"match"},
    {"coach"},
    {"variants"},
    {"service"},
    {"online"},
    {"lights"},
    {"ui"},
    {"cli"},
    {"__init__"},
]
HEIGHT = {part: height for height, layer in enumerate(LAYERS) for part in layer}
BOARD = CHECKOUT / "game" / "rules" / "board.py"
UI_LAYERS = ["toolkit", "platform", "shell", "board", "scenes", "app"]
PARTS_ALLOWED = {
    "pygame": {"ui"},
    "Cython": {"ai"},
    "setuptools": {"ai"},
    "filelock": {"storage"},
    "platformdirs": {"storage"},
    "tqdm": {"cli", "ai"},
    "websockets": {"online", "ui"},
    "truststore": {"ui"},
    "segno": {"ui", "cli", "lights"},
    "sacn": {"lights"},
}


def imported_by(file):
    package = ".".join(file.parent.relative_to(CHECKOUT).parts)
    for node in ast.walk(ast.parse(file.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.fixture(scope="module")
def imports():
    """Every import in the game, even inside a function: the file, its part, the name's parts.

    Left out are those by which a `Board` names its engine, levels and coach, which load late.
    """
    return [
        (file, file.relative_to(CHECKOUT).with_suffix("").parts[1], name.split("."))
        for file in (CHECKOUT / "game").rglob("*.py")
        for name in imported_by(file)
        if not (file == BOARD and name.startswith(("game.ai", "game.coach", "game.rules.position")))
    ]


def test_imports_point_downward(imports):
    internal = [(file, part, [*name, ""][1]) for file, part, name in imports if name[0] == "game"]
    assert internal
    for file, part, target in internal:
        assert part in HEIGHT, f"give {part} its place in LAYERS"
        below = HEIGHT.get(target, len(LAYERS)) < HEIGHT[part]
        assert below or target == part, f"{file} imports game.{target}"


def test_the_folders_of_ui_import_downward(imports):
    internal = [
        (file, name[2])
        for file, part, name in imports
        if part == "ui" and name[:2] == ["game", "ui"]
    ]
    assert internal
    for file, target in internal:
        folder = file.relative_to(CHECKOUT).parts[2]
        assert folder in UI_LAYERS, f"give {folder} its place in UI_LAYERS"
        assert target in UI_LAYERS[: UI_LAYERS.index(folder) + 1], f"{file} imports ui.{target}"


def file_defining(name):
    """The file behind a dotted name, which may end in something that the module defines."""
    path = CHECKOUT.joinpath(*name)
    files = [file for file in (path.with_suffix(".py"), path / "__init__.py") if file.is_file()]
    # Some file systems ignore case, and would take the class `Board` for a module.
    return files[0] if files and name[-1].islower() else file_defining(name[:-1])


@pytest.mark.parametrize(
    "unit", [lambda file: file, lambda file: file.parent], ids=["module", "package"]
)
def test_no_imports_go_round_in_a_circle(imports, unit):
    edges = [
        (unit(file), unit(file_defining(name))) for file, _, name in imports if name[0] == "game"
    ]
    graph = TopologicalSorter()
    for importer, imported in edges:
        # The top package's own modules stand in different layers, so it is no unit.
        if importer != imported and CHECKOUT / "game" not in (importer, imported):
            graph.add(importer, imported)
    assert list(graph.static_order())  # At a circle, it raises CycleError and lists the members.


def test_each_dependency_stays_in_its_part(imports):
    for file, part, (package, *_) in imports:
        if package != "game" and package not in sys.stdlib_module_names:
            assert part in PARTS_ALLOWED.get(package, ()), f"{file} imports {package}"


def test_the_browser_is_given_every_standard_module_that_its_code_imports(imports):
    left_out = [pattern.removesuffix(".py") for pattern in UNUSED_LIBRARY.split()]
    missing = [
        (file, name)
        for file, _, name in imports
        if not set(file.relative_to(CHECKOUT).parts) & set(DESKTOP_ONLY)
        for path in (name[0], "/".join(name[:2]))
        if any(fnmatch(path, pattern) for pattern in left_out)
    ]
    assert not missing


def run_python(*arguments):
    command = [sys.executable, "-B", *arguments]
    return subprocess.run(
        command, cwd=CHECKOUT, stdout=subprocess.PIPE, text=True, check=True
    ).stdout


USE_THE_PUBLIC_NAMES = """
import os, sys

def forbid_writing(event, arguments):
    writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    assert not writes and event not in ("os.mkdir", "os.rename"), (event, arguments)

sys.addaudithook(forbid_writing)
from game import *

for board in ("3x3", "3x3x3", "4x4x4"):
    for name in ("random", "easy", "medium", "hard", "perfect"):
        game = TicTacToeService(board)
        game.make_move(create_strategy(name, seed=1).choose_move(game.position))
print(*sys.modules)
"""


def test_the_public_names_need_no_dependency_and_write_nothing():
    loaded = run_python("-S", "-c", USE_THE_PUBLIC_NAMES).split()
    assert "game.ai.levels" in loaded
    assert not set(PARTS_ALLOWED) & set(loaded)


def test_the_command_line_loads_nothing_slow_before_it_is_needed():
    loaded = run_python("-c", "import sys, game.cli.main; print(*sys.modules)").split()
    assert "game.cli.commands" in loaded
    assert not {"pygame", "filelock", "tqdm", "multiprocessing"} & set(loaded)


PLAY_AT_HOME = """
import sys

def forbid_network(event, arguments):
    assert not event.startswith("socket."), (event, arguments)

sys.addaudithook(forbid_network)
from game.cli.main import main
from game.ui.app.desktop import create_app
from game.ui.scenes.game.play import start_match
import pygame

pygame.display.init()
app = create_app(seed=1)
app.step([], 0)
start_match(app.context, "3x3", "human", "human")
app.context.scenes[-1].runner.play("b2")
app.step([], 1)
print(*sys.modules)
"""


def test_a_game_at_home_loads_nothing_for_friends_or_lamps_and_opens_no_socket():
    loaded = run_python("-c", PLAY_AT_HOME).split()
    assert "game.ui.scenes.game.play" in loaded
    parts = (f"game.{part}" for part in ("online", "lights"))
    assert not {"websockets", "asyncio", "sqlite3", "ssl", "segno", "sacn", *parts} & set(loaded)
