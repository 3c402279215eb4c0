"""The steps of a release. Its files are gathered in dist/release."""

import argparse
import platform
import re
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bootstrap.environment import prepare

    prepare("release")

from bootstrap.environment import CHECKOUT
from game.version import VERSION

_WINDOWS_PROGRAMS = ["tictactoe.exe", "tictactoe-console.exe"]
# Each system's name in a release, what is built for it, and the programs within that.
_BUILT = {
    "Windows": ("windows", _WINDOWS_PROGRAMS, _WINDOWS_PROGRAMS),
    "Darwin": ("macos", ["tictactoe.app"], ["tictactoe.app/Contents/MacOS/tictactoe"]),
    "Linux": ("linux", ["tictactoe", "tictactoe.desktop", "tictactoe.svg"], ["tictactoe"]),
}


class ReleaseError(Exception):
    """The message names the cause."""


def check_tag(tag: str, version: str = VERSION) -> None:
    if not re.fullmatch(r"\d+\.\d{1,3}\.\d{1,3}", version):
        raise ReleaseError(f"Android needs a version of three numbers, and this is {version}.")
    if tag != f"v{version}":
        raise ReleaseError(f"The tag is {tag}, and game/version.py calls for v{version}.")


def try_executable(built: Path, system: str) -> None:
    """Analysing 4x4x4 needs the book, and an engine that is loaded by name."""
    for program in (built / name for name in _BUILT[system][2]):
        if not program.exists():
            raise ReleaseError(f"There is no {program}. Run tools/build_executable.py first.")
        command = [str(program), "analyse", "--board", "4x4x4"]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL, timeout=120)


def pack(built: Path, system: str, machine: str, folder: Path) -> list[Path]:
    """An archive keeps the permissions and links that a download loses. Windows needs none."""
    label, names, _ = _BUILT[system]
    stem = f"tictactoe-{VERSION}-{label}-{machine.lower().replace('amd64', 'x86_64')}"
    folder.mkdir(parents=True, exist_ok=True)
    if system == "Windows":
        copies = {name: folder / name.replace("tictactoe", stem) for name in names}
        return [Path(shutil.copy(built / name, copy)) for name, copy in copies.items()]
    with tarfile.open(path := folder / f"{stem}.tar.gz", "w:gz") as archive:
        for name in names:
            archive.add(built / name, name)
    return [path]


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__)
    steps = parser.add_subparsers(dest="step", required=True)
    steps.add_parser("check-tag", help="fail unless the tag is the version").add_argument("tag")
    steps.add_parser("pack", help="try the executable in dist, and pack it under its release name")
    steps.add_parser("wheels", help="build this system's wheels, for every version of Python")
    return parser


def main(argv: list[str] | None = None) -> int:
    options = parser().parse_args(argv)
    dist, folder = CHECKOUT / "dist", CHECKOUT / "dist" / "release"
    try:
        if options.step == "check-tag":
            check_tag(options.tag)
        elif options.step == "pack":
            try_executable(dist, platform.system())
            print("Packed", *pack(dist, platform.system(), platform.machine(), folder))
        else:
            wheels = "cibuildwheel", f"--output-dir={folder}"
            subprocess.run([sys.executable, "-m", *wheels], cwd=CHECKOUT, check=True)
    except (ReleaseError, OSError, subprocess.SubprocessError) as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
