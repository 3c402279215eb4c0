"""The licences of everything in the built folder."""

from importlib.metadata import files
from pathlib import Path

from bootstrap.environment import CHECKOUT
from tools.browser.sources import PYGAME_VERSION, sources
from tools.browser.toolchain import PYODIDE_VERSION, PYTHON_VERSION, toolchain

_INTRODUCTION = f"""Tic Tac Toe in a browser is made of the parts below, each under its own licence.

Pyodide {PYODIDE_VERSION} is unchanged, but for modules left out of Python's library. Its source is
at https://github.com/pyodide/pyodide, under the Mozilla Public License 2.0.

pygame-ce {PYGAME_VERSION} is the file pygame.bin, a gzipped zip that can be replaced. Its source is
at https://github.com/pygame-community/pygame-ce. The changes made to it, to SDL and to FreeType
are listed in the game's tools/browser/pygame_extension.py, which rebuilds it.

Portions of this software are copyright (c) 2022 The FreeType Project (www.freetype.org).
All rights reserved.
"""


def licences() -> bytes:
    source, tools = sources(), toolchain()
    emscripten = next(tools.glob("lib/emscripten-*"))
    texts = {
        "Tic Tac Toe": CHECKOUT / "LICENSE",
        "Inter": CHECKOUT / "sprites/fonts/OFL.txt",
        "Python": tools / f"lib/python{PYTHON_VERSION}/LICENSE.txt",
        "Pyodide": Path("/usr/share/common-licenses/MPL-2.0"),  # Its package carries no copy.
        "Emscripten": emscripten / "LICENSE",
        "musl": emscripten / "system/lib/libc/musl/COPYRIGHT",
        "pygame-ce": source / "pygame-ce/docs/LGPL.txt",
        "SDL": source / "SDL/LICENSE.txt",
        "SDL_image, with NanoSVG (c) 2013-14 Mikko Mononen": source / "SDL_image/LICENSE.txt",
        "SDL_ttf": source / "SDL_ttf/LICENSE.txt",
        "FreeType": source / "FreeType/docs/FTL.TXT",
        "segno": next(
            Path(file.locate()) for file in files("segno") or () if "LICENSE" in file.name
        ),
    }
    sections = (
        f"\n\n===== {name} =====\n\n".encode() + path.read_bytes() for name, path in texts.items()
    )
    return _INTRODUCTION.encode() + b"".join(sections)
