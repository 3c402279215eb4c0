"""Loads the searches compiled, where a checkout has a build of exactly this source.

A module with a `.pxd` file beside it can be compiled. The wheels, the executables and the browser
version have no such files: they carry each extension in its module's place.
"""

import hashlib
import os
import sys
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from importlib.machinery import EXTENSION_SUFFIXES, ModuleSpec
from importlib.util import spec_from_file_location
from pathlib import Path

PACKAGE = Path(__file__).parents[1]
BUILDS = PACKAGE.parent / "build" / "engine"
CHECKSUM_FILE = "checksum"
PLAIN_VARIABLE = "TICTACTOE_PLAIN"
"""If this is set, a checkout runs the source as it is."""


def headers() -> list[Path]:
    return sorted(PACKAGE.glob("ai/*.pxd")) + sorted(PACKAGE.glob("variants/*/*.pxd"))


def sources() -> list[Path]:
    """Every file that a build depends on."""
    recipe = Path(__file__).with_name("compiler.py")
    return [recipe, *headers(), *(header.with_suffix(".py") for header in headers())]


def checksum(files: Iterable[Path]) -> str:
    return hashlib.sha256(b"\0".join(file.read_bytes() for file in files)).hexdigest()[:16]


def build_folder() -> Path:
    """Other source or another Python leads to another folder, so no build is ever stale."""
    return BUILDS / f"{checksum(sources())}{Path(EXTENSION_SUFFIXES[0]).stem}"


def extensions_in(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"*{EXTENSION_SUFFIXES[0]}"))


def is_whole(folder: Path) -> bool:
    """Whether a build is there, and as it was made. A damaged one could crash the process."""
    with suppress(OSError):
        return (folder / CHECKSUM_FILE).read_bytes() == checksum(extensions_in(folder)).encode()
    return False


@cache
def _usable_build() -> Path | None:
    """It is decided once, since compiled modules call one another in C."""
    if os.environ.get(PLAIN_VARIABLE):
        return None
    return folder if is_whole(folder := build_folder()) else None


class BuildFinder:
    """An import hook that gives a module's extension in place of its source."""

    @staticmethod
    def find_spec(name: str, path: Sequence[str] | None, _: object = None) -> ModuleSpec | None:
        if not name.startswith(("game.ai.", "game.variants.")):
            return None
        header = PACKAGE.parent.joinpath(*name.split(".")).with_suffix(".pxd")
        if not header.exists() or not (folder := _usable_build()):
            return None
        extension = folder / f"{name}{EXTENSION_SUFFIXES[0]}"
        return spec_from_file_location(name, extension) if extension.exists() else None


sys.meta_path.insert(0, BuildFinder)


@cache
def is_compiled() -> bool:
    """Whether the searches run compiled, which is about thirty times as fast."""
    return bool(_usable_build())
