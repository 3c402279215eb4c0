"""Assembles the folder of static files."""

import base64
import hashlib
import json
import re
import shutil
from collections.abc import Mapping
from dataclasses import asdict
from io import BytesIO
from pathlib import Path

import pygame

from bootstrap.environment import CHECKOUT
from game.ui.toolkit import THEMES, sprite_image
from tools.browser.archives import parts
from tools.browser.licences import licences
from tools.browser.page_words import translations
from tools.browser.sources import sources
from tools.browser.toolchain import toolchain

WEB = CHECKOUT / "web"
Files = dict[str, bytes]

_THEME = THEMES["dark"]
_MASKABLE_SHARE = 0.7
"""Of an icon's width: what stays visible whatever shape a launcher cuts it to."""


def program_files() -> Files:
    """Everything that the page loads."""
    toolchain()
    pyodide = sources() / "pyodide"
    return {
        **{path.name: path.read_bytes() for path in sorted(WEB.glob("scripts/*.js"))},
        # Renamed, as some hosts do not know that .mjs is JavaScript.
        "pyodide.js": (pyodide / "pyodide.mjs").read_bytes(),
        **{f"{name}.bin": content for name, content in parts()},
    }


def site_files(program: Files) -> Files:
    """The program lies in a folder named by its contents, so no cache can mix two versions."""
    frame = {**description_files(), "licences.txt": licences()}
    templates = {name: (WEB / name).read_bytes() for name in ("index.html", "service-worker.js")}
    words = json.dumps(translations(), ensure_ascii=False).replace("<", r"\u003c")
    digests = json.dumps(_digests(program | frame | templates | {"words": words.encode()}))
    version = f"v-{hashlib.sha256(digests.encode()).hexdigest()[:12]}"
    sizes = {name[:-4]: len(content) for name, content in program.items() if name.endswith(".bin")}
    files = frame | {f"{version}/{name}": content for name, content in program.items()}
    values = {"version": version, "sizes": json.dumps(sizes), "translations": words}
    values["digests"] = json.dumps(_digests(files), indent=2)
    # Not kept for offline play, since some hosts hide a folder whose name starts with a dot.
    files |= {f".well-known/{path.name}": path.read_bytes() for path in WEB.glob(".well-known/*")}
    return files | {name: _filled(name, values) for name in templates}


def description_files() -> Files:
    """What describes the game to a launcher or a store."""
    return {name: _filled(name, {}) for name in ("manifest.json", "privacy.html")} | _icons()


def write_site(files: Files, folder: Path) -> None:
    """Replaces whatever `folder` held."""
    shutil.rmtree(folder, ignore_errors=True)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)


def _filled(template: str, values: Mapping[str, str]) -> bytes:
    known = {**asdict(_THEME), "light_background": THEMES["light"].background, **values}
    for name, theme in THEMES.items():
        colours = "".join(f"--{key}: {colour}; " for key, colour in asdict(theme).items())
        known[name] = f"{colours}color-scheme: {'dark' if theme.is_dark else 'light'};"
    text = (WEB / template).read_text("utf-8")
    return re.sub(r"\{\{(\w+)\}\}", lambda match: known[match[1]], text).encode()


def _digests(files: Files) -> dict[str, str]:
    """In the form that `fetch` checks."""
    return {
        name: f"sha256-{base64.b64encode(hashlib.sha256(content).digest()).decode()}"
        for name, content in files.items()
    }


def maskable_icon() -> pygame.Surface:
    maskable = pygame.Surface((512, 512))
    maskable.fill(_THEME.panel)
    inner = sprite_image("icon", _THEME.text, round(512 * _MASKABLE_SHARE))
    maskable.blit(inner, inner.get_rect(center=maskable.get_rect().center))
    return maskable


def _icons() -> Files:
    if not pygame.display.get_init():
        pygame.display.init()
        pygame.display.set_mode((1, 1), pygame.HIDDEN)  # Images need a format to convert to.
    images = {f"icon-{size}": sprite_image("icon", _THEME.text, size) for size in (192, 512)}
    images["maskable-512"] = maskable_icon()
    files = {"icons/icon.svg": (CHECKOUT / "sprites" / "icon.svg").read_bytes()}
    for name, image in images.items():
        pygame.image.save(image, encoded := BytesIO(), "icon.png")
        files[f"icons/{name}.png"] = encoded.getvalue()
    return files
