"""A Wine prefix on a virtual screen, and the Windows Pythons that run in it."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryFile

from bootstrap.environment import CHECKOUT, requirements
from game.ai.compiler import build
from tools.check import on_pygame_ce
from tools.harness.cache import cached_folder
from tools.harness.virtual_screen import virtual_screen

CACHE = CHECKOUT / "build" / "windows"
_COMPILER = "x86_64-w64-mingw32-gcc"
_PROGRAMS = "wine", "wineserver", "Xvfb", "xclip", "xdotool", "micromamba", _COMPILER
# Python 3.12 calls a function that Wine 8 lacks.
_PYTHON_VERSION = "3.11"
# pip reads markers for the system that it runs on, so it leaves these out.
_WINDOWS_DEPENDENCIES = "colorama", "pefile", "pywin32-ctypes"


class WineError(Exception):
    """The message names the cause."""


def windows_path(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


@dataclass(frozen=True)
class Wine:
    environment: dict[str, str]

    def python(self, tool: str, *arguments: str) -> int:
        """The exit status of a Windows Python that has pygame-ce and what `tool` requires."""
        folder = _python_for(tool)
        _compile_searches(folder)
        path = ";".join(map(windows_path, (folder, folder / "Library" / "bin")))
        # Python cannot start there with a file as its output, so that goes through a pipe.
        with subprocess.Popen(
            ["wine", folder / "python.exe", *arguments],
            cwd=CHECKOUT,
            env=self.environment | {"WINEPATH": path},
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process:
            assert process.stdout
            try:
                for line in process.stdout:
                    print(line.decode(errors="replace").rstrip(), flush=True)
            except BaseException:
                process.kill()
                raise
        return process.returncode


@contextmanager
def running_wine(name: str) -> Iterator[Wine]:
    """Leaving ends every program in the prefix, so each kind of use names a prefix of its own."""
    if missing := [program for program in _PROGRAMS if not shutil.which(program)]:
        raise WineError(
            f"Not on PATH: {', '.join(missing)}. micromamba comes from conda-forge, and the rest, "
            "on Debian, from: sudo apt install wine wine64 xvfb xclip xdotool "
            "gcc-mingw-w64-x86-64-win32"
        )
    prefix = CACHE / f"{name}-prefix"
    with virtual_screen() as screen:
        environment = screen | {
            "WINEPREFIX": str(prefix),
            "WINEDEBUG": "-all",
            # No offer to download .NET or a browser, no menu entries, no debugger after a crash.
            "WINEDLLOVERRIDES": "mscoree,mshtml=;winedbg.exe,winemenubuilder.exe=d",
            "LC_ALL": "C.UTF-8",  # Wine reads file names in the locale's encoding.
        }

        def create(_: Path) -> None:
            _run(["wine", "winecfg", "-v", "win10"], environment)
            _run(["wineserver", "--wait"], environment)

        cached_folder(prefix, _run(["wine", "--version"], environment), create)
        stop = ["wineserver", "--kill"]
        subprocess.call(stop, env=environment)  # A run that was killed leaves its server behind.
        try:
            # Started apart, or Wine's services would hold the first program's pipes open.
            _run(["wineserver", "--persistent"], environment)
            _run(["wine", "wineboot"], environment)
            yield Wine(environment)
        finally:
            subprocess.call(stop, env=environment)


def _compile_searches(python: Path) -> None:
    """Wine has no compiler, so they are compiled out here."""
    version = _PYTHON_VERSION.replace(".", "")
    flags = "-O3", "-fwrapv", "-s", "-shared", "-static-libgcc", "-DMS_WIN64", "-DNDEBUG"

    def link(c_file: Path, extension: Path) -> None:
        files = c_file, python / f"python{version}.dll", "-o", extension
        _run([_COMPILER, *flags, f"-I{python / 'include'}", *map(str, files)], os.environ)

    build(link, f".cp{version}-win_amd64.pyd")


def _python_for(tool: str) -> Path:
    # A player's Python comes with pip, and tests of the first-run set-up use it.
    packages = [*on_pygame_ce(requirements(tool)), *_WINDOWS_DEPENDENCIES, "pip"]

    def create(folder: Path) -> None:
        python = folder / "python"
        conda = "micromamba", "create", "--yes", "--platform=win-64", f"--prefix={python}"
        channel = "--override-channels", "--channel=conda-forge"
        on_windows = {**os.environ, "CONDA_OVERRIDE_WIN": "10"}
        _run([*conda, *channel, f"python={_PYTHON_VERSION}"], on_windows)
        # Some packages are laid out as for Linux, and Wine would confuse this folder with Lib.
        shutil.rmtree(python / "lib", ignore_errors=True)
        pip = sys.executable, "-m", "pip", "install", "--no-user", "--no-compile"
        wheels = "--only-binary=:all:", "--platform=win_amd64", "--python-version", _PYTHON_VERSION
        _run([*pip, *wheels, f"--target={python / 'Lib' / 'site-packages'}", *packages], os.environ)

    folder = CACHE / f"{tool}-python"
    return cached_folder(folder, (_PYTHON_VERSION, packages, folder), create) / "python"


def _run(command: list[str], environment: Mapping[str, str]) -> str:
    """The command's output, gathered in a file since a server that it starts would hold a pipe."""
    with TemporaryFile("w+", errors="replace") as log:
        status = subprocess.call(
            command, env=environment, stdin=subprocess.DEVNULL, stdout=log, stderr=log
        )
        log.seek(0)
        output = log.read()
    if status:
        raise WineError(f"{' '.join(command)} failed:\n{output[-3000:]}")
    return output
