"""Run ruff and strict mypy, compile the searches, and test. Other arguments go to pytest."""

import argparse
import subprocess
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from bootstrap.environment import CHECKOUT, prepare, provide, requirements

STATIC_CHECKS = (
    ("ruff", "check"),
    ("ruff", "format", "--check"),
    # In a shared cache, each platform would overwrite the last one's results.
    *(
        ("mypy", f"--platform={platform}", f"--cache-dir=.mypy_cache/{platform}")
        for platform in ("linux", "win32", "darwin")
    ),
)

_SLOW = "proof or install"


def on_pygame_ce(required: list[str]) -> list[str]:
    """The same requirements, with pygame-ce on every system and version of Python."""
    return [
        line.partition(";")[0] if line.startswith("pygame-ce") else line
        for line in required
        if not line.startswith("pygame>")
    ]


def passes(*command: str) -> bool:
    print("==", *command, flush=True)
    return subprocess.call([sys.executable, "-m", *command], cwd=CHECKOUT) == 0


def parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--pygame-ce", action="store_true", help="run the tests alone, on pygame-ce"
    )
    parser.add_argument(
        "--slow", action="store_true", help="run only the tests that are otherwise left out"
    )
    return parser


def main(argv: list[str] | None = None) -> int:
    options, for_pytest = parser().parse_known_args(argv)
    marked = _SLOW if options.slow else f"not ({_SLOW})"
    tests = ("pytest", "--numprocesses=logical", "--dist=worksteal", "-m", marked, *for_pytest)
    checks: list[tuple[str, ...]]
    if options.pygame_ce:
        provide("check-ce", on_pygame_ce(requirements("check")))
        checks = [tests]
    else:
        prepare("check")
        checks = [tests] if options.slow else [*STATIC_CHECKS, tests]
    passes("game.ai.compiler")  # Where there is a C compiler, a test fails if this did.
    failed = [check for check in checks if not passes(*check)]
    for check in failed:
        print("FAILED:", *check)
    if not failed:
        print("Every check passed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
