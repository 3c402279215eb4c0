"""The built folder, in Chromium without a GPU, as a 390x844 phone at a pixel ratio of 3."""

import subprocess
import sys
from collections.abc import Iterator

from bootstrap.environment import CHECKOUT
from tools.benchmarks.figure import Figure
from tools.browser.toolchain import SITE


def run() -> Iterator[Figure]:
    return built(only_frames=False)


def built(only_frames: bool) -> Iterator[Figure]:
    # Built afresh, or the figures might be those of an earlier version.
    if subprocess.call([sys.executable, CHECKOUT / "tools" / "build_browser.py"]):
        yield Figure("folders built by tools/build_browser.py", 0, "", at_least=1)
        return
    # Imported here so that listing the sections does not need Playwright.
    from tools.browser.measurements import measure

    yield from measure(SITE, only_frames)
