"""Build dist/tictactoe: one file, for this operating system, that needs no Python."""

import argparse
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bootstrap.environment import provide, requirements
    from tools.check import on_pygame_ce

    # It has wheels for every system, and a sharp window on a high-DPI screen.
    provide("executable", on_pygame_ce(requirements("executable")))

from bootstrap.environment import CHECKOUT

WORK = CHECKOUT / "build" / "executable" / sys.platform
# What pygame and tqdm import if they can, and the game never uses.
_LEFT_OUT = ("numpy", "pkg_resources", "setuptools", "tkinter", "PIL", "ssl", "_hashlib")


def draw_icon(path: Path) -> None:
    os.environ.update(SDL_VIDEODRIVER="dummy", PYGAME_HIDE_SUPPORT_PROMPT="1")
    import pygame

    from game.ui.platform.desktop.window import icon

    pygame.display.init()
    pygame.display.set_mode((1, 1))
    pygame.image.save(icon(512), path)


def data_files() -> list[tuple[Path, Path]]:
    """Each file or folder that is not code, and the folder that it goes to in the executable."""
    beside_code = [
        (file, file.parent.relative_to(CHECKOUT))
        for file in (CHECKOUT / "game").rglob("*.*")
        if file.suffix not in (".py", ".pyc")
    ]
    assets = [(CHECKOUT / folder, Path("game", folder)) for folder in ("sprites", "sounds")]
    return [*beside_code, *assets, (CHECKOUT / "LICENSE", Path())]


def modules_loaded_by_name() -> list[str]:
    """Those that tables give as "module:name", which PyInstaller cannot follow."""
    sources = (file.read_text("utf-8") for file in (CHECKOUT / "game").rglob("*.py"))
    return sorted({name for text in sources for name in re.findall(r'"(game\.[\w.]+):\w+"', text)})


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--into", type=Path, default=CHECKOUT / "dist", metavar="FOLDER")
    destination = parser.parse_args().into.absolute()
    WORK.mkdir(parents=True, exist_ok=True)
    draw_icon(WORK / "icon.png")
    options = [
        "--name=tictactoe",
        # On macOS the one thing to double-click is an .app, which is a folder underneath.
        "--onedir" if sys.platform == "darwin" else "--onefile",
        "--windowed",
        "--noconfirm",
        "--log-level=ERROR",
        f"--icon={WORK / 'icon.png'}",
        f"--paths={CHECKOUT}",
        f"--distpath={destination}",
        f"--workpath={WORK}",
        f"--specpath={WORK}",
        *(f"--add-data={source}:{target}" for source, target in data_files()),
        *(f"--exclude-module={name}" for name in _LEFT_OUT),
        *(f"--hidden-import={module}" for module in modules_loaded_by_name()),
    ]
    if sys.platform == "linux":  # A Python built from source carries 17 MB of debugging symbols.
        options.append("--strip")
    entry = CHECKOUT / "packaging" / "entry.py"
    if status := subprocess.call([sys.executable, "-m", "PyInstaller", *options, entry]):
        return status
    if sys.platform == "linux":  # Its executables hold no icon; the desktop entry names one.
        shutil.copy(CHECKOUT / "packaging" / "tictactoe.desktop", destination)
        shutil.copy(CHECKOUT / "sprites" / "icon.svg", destination / "tictactoe.svg")
    print(f"Built in {destination}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
