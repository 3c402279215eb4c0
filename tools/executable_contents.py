"""What goes into an executable, and what is left out. packaging/tictactoe.spec asks."""

import os
import re
from fnmatch import fnmatch
from pathlib import Path, PureWindowsPath

from bootstrap.environment import CHECKOUT
from game.ai.compiled import BUILDS, FROZEN_BUILD, extensions_in
from game.ai.compiler import build
from game.version import VERSION

Entry = tuple[str, str, str]
"""PyInstaller's: a name in the executable, the file that it comes from, and its kind."""

# What Python and the libraries import if they can, and the game never uses.
UNUSED_MODULES = (
    *("Cython", "numpy", "pkg_resources", "setuptools", "tkinter", "PIL", "readline", "xmlrpc"),
    *("_hashlib", "_pydecimal", "_lzma", "_bz2", "ftplib", "tarfile", "pyexpat"),
    *("pygame._freetype", "pygame.freetype", "pygame.ftfont"),
    *("pygame.sndarray", "pygame.surfarray", "tqdm.notebook", "xml.sax.expatreader"),
)
_UNUSED_LIBRARIES = (
    # On Windows, SDL loads these only for formats other than SVG, PNG and WAV.
    *("libjpeg*.dll", "libtiff*.dll", "libwebp*.dll"),
    *("libogg*.dll", "libopus*.dll", "libwavpack*.dll", "libxmp.dll"),
    *("freetype.dll", "portmidi.dll"),
    # Part of Windows 10.
    *("ucrtbase.dll", "api-ms-win-*.dll"),
    # Part of any Linux desktop, whose graphics drivers need its own versions.
    *("libstdc++.so.*", "libgcc_s.so.*", "libX*.so.*", "libxcb.so.*", "libbsd.so.*", "libmd.so.*"),
    # OpenSSL 3, which only live games load. A Linux system's own copy gets its security updates.
    *("libssl.so.3", "libcrypto.so.3"),
)


def data_files(site: Path | None = None) -> list[tuple[str, str]]:
    """Each file or folder that is not code, and the folder that it goes to in the executable."""
    places = {
        file: file.parent.relative_to(CHECKOUT).as_posix()
        for file in (CHECKOUT / "game").rglob("*.*")
        if file.suffix not in (".py", ".pyc", ".po", ".pot", ".pxd") and BUILDS not in file.parents
    }
    places |= dict.fromkeys(extensions_in(build()), FROZEN_BUILD.relative_to(CHECKOUT).as_posix())
    places |= {CHECKOUT / folder: f"game/{folder}" for folder in ("sprites", "sounds")}
    places[CHECKOUT / "LICENSE"] = "."
    if site:
        places[site] = "game/site"
    return [(str(source), folder) for source, folder in places.items()]


def mac_bundle() -> dict[str, object]:
    """The app's identity, and its reason for using the local network, which macOS asks about."""
    owner = os.environ.get("GITHUB_REPOSITORY_OWNER")
    reason = "To play live games with people on your network, and to show the board on lamps."
    return {
        "bundle_identifier": f"io.github.{owner.lower()}.tictactoe" if owner else "local.tictactoe",
        "version": VERSION,
        "info_plist": {"NSLocalNetworkUsageDescription": reason},
    }


def modules_loaded_by_name() -> list[str]:
    """Those that tables give as "module:name", which PyInstaller cannot follow."""
    sources = (file.read_text("utf-8") for file in (CHECKOUT / "game").rglob("*.py"))
    return sorted({name for text in sources for name in re.findall(r'"(game\.[\w.]+):\w+"', text)})


def without_docstrings(modules: list[Entry]) -> list[Entry]:
    """Compiled as by `python -OO`."""
    return [(name, source, "PYMODULE-2") for name, source, _ in modules]


def needed_libraries(libraries: list[Entry]) -> list[Entry]:
    """Without the unused, or the second copy that PyInstaller makes of pygame's on Windows."""
    at_top = {name for name, _, _ in libraries if name.endswith(".dll")}

    def is_needed(name: str) -> bool:
        file = PureWindowsPath(name).name  # It takes either slash.
        is_copy = file != name and file in at_top
        return not is_copy and not any(fnmatch(file, unused) for unused in _UNUSED_LIBRARIES)

    return [entry for entry in libraries if is_needed(entry[0])]
