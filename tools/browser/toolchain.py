"""The compiler, and the cache in which each slow step of the build is done once."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from bootstrap.environment import CHECKOUT
from tools.harness.cache import cached_folder

SITE = CHECKOUT / "dist" / "browser"
CACHE = CHECKOUT / "build" / "browser-cache"
PYTHON_VERSION = "3.13"
# An extension loads only in a Pyodide that was made with the same Emscripten and Python.
PYODIDE_VERSION = "0.29.5"
_PACKAGES = "emscripten=4.0.9", f"python={PYTHON_VERSION}"
_ABI = "-fPIC", "-fwasm-exceptions", "-sSUPPORT_LONGJMP=wasm"
_FLAGS = *_ABI, "-O2", "-msimd128", "-fvisibility=hidden", "-DNDEBUG", "-fwrapv", "-w"


class BuildError(Exception):
    """The message names the cause."""


def cached(name: str, recipe: object, make: Callable[[Path], object]) -> Path:
    return cached_folder(CACHE / name, recipe, make)


def run(*command: str | Path, cwd: Path | None = None, **variables: str) -> str:
    """The command's output. The toolchain's programs come first on its path."""
    path = os.pathsep.join([str(CACHE / "toolchain" / "env" / "bin"), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, **variables}
    try:
        result = subprocess.run(
            command, cwd=cwd, env=environment, capture_output=True, errors="replace"
        )
    except FileNotFoundError:
        raise BuildError(f"{command[0]} is needed, and is not on PATH") from None
    if result.returncode:
        raise BuildError(f"{command[0]} failed:\n{(result.stdout + result.stderr)[-3000:]}")
    return result.stdout


def toolchain() -> Path:
    """An environment with Emscripten, npm, and the same Python as Pyodide's."""

    def create(folder: Path) -> None:
        channel = "--override-channels", "--channel=conda-forge"
        run("micromamba", "create", "--yes", "--prefix", folder / "env", *channel, *_PACKAGES)

    return cached("toolchain", (_PACKAGES, CACHE), create) / "env"


def compile_c(files: list[Path], folder: Path, *flags: str) -> list[Path]:
    """Compile for Pyodide, into a new folder, and give the object files."""
    folder.mkdir(parents=True)
    headers = cached("headers", _PACKAGES, _copy_python_headers)
    run("emcc", "-c", *_FLAGS, f"-I{headers}", *flags, *files, cwd=folder, EMCC_CORES="1")
    return sorted(folder.iterdir())


def link_extension(objects: list[Path], module: str, extension: Path) -> None:
    """With no `-O2`, at which this toolchain's wasm-opt refuses."""
    exports = "-sSIDE_MODULE=2", f"-sEXPORTED_FUNCTIONS=_PyInit_{module}"
    run("emcc", *_ABI, *exports, *objects, "-o", extension)


def _copy_python_headers(folder: Path) -> None:
    """The host's describe a 64-bit machine, so they are edited."""
    shutil.copytree(toolchain() / "include" / f"python{PYTHON_VERSION}", folder, dirs_exist_ok=True)
    settings = folder / "pyconfig.h"
    edit(settings, r"((SIZE|ALIGN)OF_(LONG|VOID_P|SIZE_T|UINTPTR_T|PTHREAD_T)) 8", r"\1 4")
    edit(settings, r"#define HAVE_GCC_(ASM_FOR_X64|ASM_FOR_X87|UINT128_T) 1", "")


def edit(path: Path, pattern: str, replacement: str) -> None:
    text, count = re.subn(pattern, replacement, path.read_text("utf-8"))
    if not count:
        raise BuildError(f"{path.name} has changed: {pattern} is not in it")
    path.write_text(text, "utf-8")
