"""Restart a script in a private environment when a package that it needs is missing.

A tool that is run as `python tools/NAME.py` puts this between its standard and its other imports:

    if __name__ == "__main__":
        sys.path[0] = str(Path(__file__).resolve().parents[1])
        from bootstrap.environment import prepare

        prepare("translate")

That provides requirements.txt and tools/requirements/translate.txt; `prepare()` provides the first
alone. The guard keeps worker processes and tests, which import the tool, out of the set-up.
"""

import os
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[1]

_REQUIREMENT = re.compile(r"([\w.-]+)(>=|==)([\d.]+)")
_INSTALLED = re.compile(r"([\w.]+)-(\d+(?:\.\d+)*).*\.(?:dist|egg)-info")

Version = tuple[int, ...]


def prepare(tool: str | None = None) -> None:
    """Returns only in a Python that has what the game and this tool require."""
    provide(tool or "game", requirements(tool))


def requirements(tool: str | None = None) -> list[str]:
    """Each is NAME>=VERSION or NAME==VERSION, with a marker only to choose between pygames."""
    files = ["requirements.txt", f"tools/requirements/{tool}.txt"] if tool else ["requirements.txt"]
    lines = (line for file in files for line in (CHECKOUT / file).read_text("utf-8").splitlines())
    return [line for line in lines if line and not line.startswith("#")]


def provide(name: str, required: list[str]) -> None:
    if not are_installed(required, map(Path, sys.path)):
        # Imported late, so that a start with everything in place pays nothing for it.
        from bootstrap.private_environment import PrivateEnvironment

        PrivateEnvironment(name, required).enter()


def are_installed(required: list[str], folders: Iterable[Path]) -> bool:
    """Either of pygame and pygame-ce will do where both are listed."""
    installed = _installed_versions(folders)
    needed, found = set(), set()
    for line in required:
        if not (match := _REQUIREMENT.match(line)):
            raise ValueError(f"{line!r} is neither NAME>=VERSION nor NAME==VERSION")
        name, relation, wanted = match.groups()
        package = name.removesuffix("-ce")
        needed.add(package)
        version = installed.get(_normalised(name), ())
        if version == _version(wanted) or (relation == ">=" and version > _version(wanted)):
            found.add(package)
    return found == needed


def _installed_versions(folders: Iterable[Path]) -> dict[str, Version]:
    """Read from folder names, which is many times quicker than importing importlib.metadata."""
    versions: dict[str, Version] = {}
    for folder in folders:
        with suppress(OSError):
            for match in filter(None, map(_INSTALLED.fullmatch, os.listdir(folder))):  # noqa: PTH208
                versions.setdefault(_normalised(match[1]), _version(match[2]))
    return versions


def _normalised(name: str) -> str:
    return name.lower().replace("-", "_")


def _version(text: str) -> Version:
    """Without trailing zeros, since 2.5 and 2.5.0 are one version."""
    return tuple(map(int, re.sub(r"(\.0)+$", "", text).split(".")))
