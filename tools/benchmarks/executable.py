"""The executables for Linux and for Windows, the second built under Wine."""

import subprocess
import sys
from collections.abc import Iterator

from bootstrap.environment import CHECKOUT
from tools.benchmarks.figure import Figure
from tools.windows.executable import EXECUTABLE

_BUILDS = {
    EXECUTABLE: ["tools/check_windows.py", "executable"],  # First, since it builds the site.
    CHECKOUT / "dist" / "tictactoe": ["tools/build_executable.py", "--site", "dist/browser"],
}


def run() -> Iterator[Figure]:
    for file, command in _BUILDS.items():
        # Built afresh, or the figure might be that of an earlier version.
        if subprocess.call([sys.executable, *command], cwd=CHECKOUT):
            yield Figure(f"files built by {command[0]}", 0, "", at_least=1)
        else:
            yield Figure(f"size of {file.name}", file.stat().st_size / 1e6, "MB", at_most=25)
