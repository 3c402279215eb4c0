"""Fetches what the build starts from, through each registry's own client as it is configured."""

import hashlib
import tarfile
from pathlib import Path
from tempfile import TemporaryDirectory

from tools.browser.toolchain import PYODIDE_VERSION, BuildError, cached, run

PYGAME_VERSION = "2.5.8"
_DEBIAN_RELEASE = "bookworm"
_DEBIAN_PACKAGES = "libsdl2", "libsdl2-image", "libsdl2-ttf", "freetype"
ARCHIVES = {
    "pyodide": (
        f"pyodide-{PYODIDE_VERSION}.tgz",
        "6749b10ee515a1458ecea36d860c8ce2a48366e85b3f92d749ad1840e4aff181",
    ),
    "pygame-ce": (
        f"pygame_ce-{PYGAME_VERSION}.tar.gz",
        "3c8e69088ead310037972c391306ea58e74d7296b35d1890067749235fd554ba",
    ),
    "SDL": (
        "libsdl2_2.26.5+dfsg.orig.tar.gz",
        "b3f2c822151804125d08db94c65852f711c2e5df2145a59da120748dc32eb9c3",
    ),
    "SDL_image": (
        "libsdl2-image_2.6.3+dfsg.orig.tar.gz",
        "6ab05c624f6c7a5d2701e36d6b16079be8c6445fca29f6f0a85eb8e746b4b3d6",
    ),
    "SDL_ttf": (
        "libsdl2-ttf_2.20.1+dfsg.orig.tar.xz",
        "89a5712f569ef3444b3388561eaa3cfa2ddfe2551c3146efac774a88c2e2e8af",
    ),
    "FreeType": (
        "freetype_2.12.1+dfsg.orig.tar.xz",
        "7dedb6b9adf331559daea614a83b8de42a753e685ec8e1c4bdb4529eb880b0d1",
    ),
}
"""Each folder of the sources, with its archive's name and SHA-256."""
_AXE_VERSION = "4.10.3"
_AXE_DIGEST = "0f2b4d7dcdf7d1219df8d1959ad68e565f51d14c3f0d88bb71cd59abeb956292"

# pip keeps a source archive only once its build backend has described it, and pygame-ce's would
# do that by configuring a whole native build. This one hands over the archive's own description.
_DESCRIBING_BACKEND = """
import os, shutil

def prepare_metadata_for_build_wheel(folder, config_settings=None):
    os.mkdir(f"{folder}/pygame_ce.dist-info")
    shutil.copy("PKG-INFO", f"{folder}/pygame_ce.dist-info/METADATA")
    return "pygame_ce.dist-info"
"""


def sources() -> Path:
    return cached("sources", ARCHIVES, _fetch)


def axe_script() -> str:
    """axe-core, which the tests run in the page. It is no part of the game."""

    def fetch(folder: Path) -> None:
        run("npm", "pack", f"axe-core@{_AXE_VERSION}", cwd=folder)
        unpack(folder / f"axe-core-{_AXE_VERSION}.tgz", _AXE_DIGEST, folder / "axe-core")

    return (cached("axe", _AXE_DIGEST, fetch) / "axe-core" / "axe.min.js").read_text("utf-8")


def _fetch(folder: Path) -> None:
    with TemporaryDirectory(dir=folder) as scratch:
        downloads = Path(scratch)
        run("npm", "pack", f"pyodide@{PYODIDE_VERSION}", cwd=downloads)
        _download_pygame(downloads)
        _download_from_debian(downloads)
        for name, (archive, digest) in ARCHIVES.items():
            unpack(downloads / archive, digest, folder / name)


def _download_pygame(downloads: Path) -> None:
    (downloads / "mesonpy.py").write_text(_DESCRIBING_BACKEND)
    options = "--no-deps", "--no-binary=:all:", "--no-build-isolation"
    wanted = f"pygame-ce=={PYGAME_VERSION}"
    download = "python", "-m", "pip", "download", *options, wanted
    run(*download, cwd=downloads, PYTHONPATH=str(downloads))


def _download_from_debian(downloads: Path) -> None:
    """From this system's mirror, with lists of our own: apt's settings stay as they are."""
    mirrors = run("apt-get", "indextargets", "--format", "$(REPO_URI)", "Label: Debian").split()
    if not mirrors:
        raise BuildError("apt knows no Debian mirror. On Debian, run: sudo apt-get update")
    (downloads / "sources.list").write_text(f"deb-src {mirrors[0]} {_DEBIAN_RELEASE} main\n")
    (downloads / "lists" / "partial").mkdir(parents=True)
    settings = {
        "Dir::Etc::SourceList": downloads / "sources.list",
        "Dir::Etc::SourceParts": "-",
        "Dir::State::Lists": downloads / "lists",
        "Dir::Cache": downloads,
    }
    apt = "apt-get", *(f"-o{name}={value}" for name, value in settings.items())
    run(*apt, "update")
    run(*apt, "source", "--download-only", *_DEBIAN_PACKAGES, cwd=downloads)


def unpack(archive: Path, digest: str, destination: Path) -> None:
    """Make the archive's one top folder `destination`, if it is the archive that was expected."""
    if not archive.exists() or hashlib.sha256(archive.read_bytes()).hexdigest() != digest:
        raise BuildError(f"{archive.name} did not arrive, or is not the file that is pinned")
    with tarfile.open(archive) as contents:
        contents.extractall(archive.parent, filter="data")
        (archive.parent / contents.getnames()[0].split("/")[0]).rename(destination)
