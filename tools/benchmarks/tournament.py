"""A class's tournament: 20 starter bots, 100 games for each pair on 3x3, as the command runs it."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bootstrap.environment import CHECKOUT
from game.cli.starter import STARTER
from tools.benchmarks.figure import Figure

_MAIN = "from game.cli.main import main; raise SystemExit(main())"


def run() -> Iterator[Figure]:
    with TemporaryDirectory() as folder:
        for number in range(20):
            Path(folder, f"bot{number}.py").write_text(STARTER, encoding="utf-8")
        arguments = ["tournament", f"{folder}/*.py", "--games", "100", "--seed", "1", "--json"]
        started = time.monotonic()
        output = subprocess.check_output([sys.executable, "-c", _MAIN, *arguments], cwd=CHECKOUT)
        seconds = time.monotonic() - started
    result = json.loads(output)
    yield Figure(f"{result['games']:,} games, by the clock", seconds, "s", at_most=60)
    yield Figure("faults that forfeited games", len(result["forfeits"]), "", at_most=0)
