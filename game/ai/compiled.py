"""Loads the searches compiled where there is a build of exactly this source, and asks for one.

A module is compiled if it has a `.pxd` file beside it, which gives Cython its C types.
"""

import hashlib
import os
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
BUILDS = PACKAGE / "ai" / "builds"
FROZEN_BUILD = BUILDS / "frozen"
"""The one build of an executable or the browser version, which have no source to change."""
SUFFIX = EXTENSION_SUFFIXES[0]
CHECKSUM_FILE = "checksum"
PLAIN_VARIABLE = "TICTACTOE_PLAIN"
"""If this is set, the source runs as it is."""

_RETRY_SECONDS = 3600


def headers() -> list[Path]:
    return sorted([*PACKAGE.glob("ai/*.pxd"), *PACKAGE.glob("variants/*/*.pxd")], key=Path.as_posix)


def checksum(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()[:16]


def build_folder(suffix: str = SUFFIX) -> Path:
    """Other source or another Python leads to another folder, so no build is ever stale."""
    modules = [file for header in headers() for file in (header, header.with_suffix(".py"))]
    return BUILDS / f"{checksum([PACKAGE / 'ai' / 'compiler.py', *modules])}{Path(suffix).stem}"


def extensions_in(folder: Path) -> list[Path]:
    return sorted(folder.glob("game.*"), key=Path.as_posix)


def is_whole(folder: Path) -> bool:
    """Whether a build is there, and as it was made. A damaged one could crash the process."""
    with suppress(OSError):
        return (folder / CHECKSUM_FILE).read_bytes() == checksum(extensions_in(folder)).encode()
    return False


@cache
def _extensions() -> dict[str, Path]:
    """By their modules' names. It is all or none, once, since they call one another in C."""
    if os.environ.get(PLAIN_VARIABLE):
        return {}
    folder = build_folder() if headers() else FROZEN_BUILD
    usable = folder == FROZEN_BUILD or is_whole(folder)
    return {file.name.removesuffix(SUFFIX): file for file in extensions_in(folder) if usable}


def is_compiled() -> bool:
    """Whether the searches run compiled, which is some thirty times as fast."""
    return bool(_extensions())


class _BuildFinder:
    """An import hook that gives a module's extension in place of its source."""

    @staticmethod
    def find_spec(name: str, *_: object) -> ModuleSpec | None:
        extension = name.startswith(("game.ai.", "game.variants.")) and _extensions().get(name)
        return spec_from_file_location(name, extension) if extension else None


sys.meta_path.insert(0, _BuildFinder)


def build_in_background() -> None:
    """Start a build if one is needed. It outlives this process, and serves the later ones.

    Its log stays while it runs or if it fails, and keeps others from starting for a while.
    """
    if is_compiled() or os.environ.get(PLAIN_VARIABLE) or not headers():
        return
    import shutil  # Loaded late, since most starts need no build.
    import subprocess

    os.environ[PLAIN_VARIABLE] = "1"  # A worker that starts after the build must agree with us.
    log = Path(f"{build_folder()}.log")
    with suppress(OSError):  # Another has begun, or the game's folder is read-only.
        BUILDS.mkdir(exist_ok=True)
        if log.exists() and time.time() - log.stat().st_mtime > _RETRY_SECONDS:
            log.unlink()
            for draft in BUILDS.glob("draft-*"):  # Left by a build that was killed.
                shutil.rmtree(draft, ignore_errors=True)
        with log.open("x") as output:
            subprocess.Popen(
                [sys.executable, "-m", "game.ai.compiler"],
                cwd=PACKAGE.parent,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
