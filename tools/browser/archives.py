"""The large parts of the folder: Python, its library, pygame and the game, each packed small."""

import gzip
import json
import shutil
from collections.abc import Iterator
from importlib.resources import files
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile, ZipInfo

from bootstrap.environment import CHECKOUT
from game.ai.compiled import BUILDS, FROZEN_BUILD, extensions_in
from game.ai.compiler import build
from tools.browser.pygame_extension import pygame_extension
from tools.browser.sources import sources
from tools.browser.toolchain import PYTHON_VERSION, cached, compile_c, link_extension, run

# Left out of the standard library. Pyodide itself needs asyncio, and what that imports.
UNUSED_LIBRARY = (
    "_pydatetime* _pyio* _pyrepl bdb* cProfile* dbm doctest* ftplib* http imaplib* mailbox* "
    "multiprocessing optparse* pdb* pickletools* plistlib* poplib* profile* pstats* pydoc* "
    "smtplib* tomllib trace.py unittest wsgiref xml xmlrpc zoneinfo email encodings/cp[!4]* "
    "encodings/mac_* encodings/iso* encodings/euc_* encodings/koi8_* encodings/shift_* "
    "argparse* cmd.py compileall* configparser* modulefinder* socketserver* symtable* "
    "urllib/request* urllib/robotparser* wave* logging/config* logging/handlers* html/parser*"
)
DESKTOP_ONLY = (
    "bots",
    "cli",
    "installation",
    "lights",
    "server",
    "terminal",
    "compiler.py",
    "worker.py",
    "sockets.py",
    "desktop.py",
    "launch.py",
)
_NOT_SHIPPED = "__pycache__", "*.po", "*.pot", "*.pxd", BUILDS.name
_SUFFIX = f".cpython-{PYTHON_VERSION.replace('.', '')}-wasm32-emscripten.so"
_UNUSED_PYGAME = shutil.ignore_patterns(
    "__briefcase", "__pyinstaller", "*.build", "*.bmp", "*.icns", "*.ico", "*.ttf"
)


def parts() -> Iterator[tuple[str, bytes]]:
    """Each part's name and gzipped contents."""
    recipe = Path(__file__).read_bytes(), pygame_extension().read_bytes()
    for path in sorted(cached("runtime", recipe, _pack_runtime).iterdir()):
        yield path.name, path.read_bytes()
    with TemporaryDirectory() as scratch:
        for name in ("game", "sprites", "sounds"):
            unwanted = shutil.ignore_patterns(*_NOT_SHIPPED, *DESKTOP_ONLY)
            shutil.copytree(CHECKOUT / name, Path(scratch, name), ignore=unwanted)
        _add_searches(Path(scratch))
        _add_segno(Path(scratch, "segno"))
        yield "game", _gzipped(_compiled_zip(Path(scratch)))


def _add_searches(top: Path) -> None:
    """Each compiled module takes the place of its source."""

    def link(c_file: Path, extension: Path) -> None:
        objects = compile_c([c_file], c_file.with_suffix(".objects"))
        link_extension(objects, c_file.stem.rpartition(".")[2], extension)

    frozen = shutil.copytree(build(link, _SUFFIX), top / FROZEN_BUILD.relative_to(CHECKOUT))
    for extension in extensions_in(frozen):
        top.joinpath(*extension.name.removesuffix(_SUFFIX).split(".")).with_suffix(".py").unlink()


def _add_segno(package: Path) -> None:
    """The game draws QR codes itself. segno's writers would need Python's xml, http and email."""
    package.mkdir()
    for name in ("__init__.py", "consts.py", "encoder.py", "utils.py"):
        (package / name).write_bytes((files("segno") / name).read_bytes())
    (package / "writers.py").touch()


def _pack_runtime(folder: Path) -> None:
    pyodide = sources() / "pyodide"
    # The lock file's list of packages is of no use, as none is ever fetched.
    lock = json.loads((pyodide / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    contents = {
        "python": (pyodide / "pyodide.asm.wasm").read_bytes(),
        "glue": (pyodide / "pyodide.asm.js").read_bytes(),
        "lock": json.dumps(lock).encode(),
        "library": _library(pyodide / "python_stdlib.zip"),
        "pygame": _pygame(),
    }
    for name, content in contents.items():
        (folder / name).write_bytes(_gzipped(content))


def _library(archive: Path) -> bytes:
    with TemporaryDirectory() as scratch:
        shutil.unpack_archive(archive, scratch)
        for pattern in UNUSED_LIBRARY.split():
            for path in Path(scratch).glob(pattern):
                (shutil.rmtree if path.is_dir() else Path.unlink)(path)
        return _compiled_zip(Path(scratch))


def _pygame() -> bytes:
    with TemporaryDirectory() as scratch:
        package = Path(scratch, "pygame")
        shutil.copytree(sources() / "pygame-ce" / "src_py", package, ignore=_UNUSED_PYGAME)
        shutil.copy(pygame_extension(), package)
        return _compiled_zip(Path(scratch))


def _compiled_zip(folder: Path) -> bytes:
    """With bytecode in place of source, which a browser would compile anew at every start.

    Docstrings and assertions are dropped.
    The same files give the same bytes, so that an unchanged game keeps its version.
    """
    options = "-q", "-b", "-o2", "-s", folder, "--invalidation-mode=unchecked-hash"
    run("python", "-m", "compileall", *options, folder)
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for path in sorted(folder.rglob("*")):
            if path.is_file() and path.suffix != ".py":
                archive.writestr(ZipInfo(path.relative_to(folder).as_posix()), path.read_bytes())
    return packed.getvalue()


def _gzipped(content: bytes) -> bytes:
    return gzip.compress(content, mtime=0)
