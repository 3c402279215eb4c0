"""Compute the 4x4x4 positions that the benchmark's `provers` section sets the game's engine."""

import argparse
import sys
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path
from random import Random

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bootstrap.environment import prepare

    prepare()

from game.rules import BOARDS, Position
from game.variants.qubic.orientation import orient
from tools.benchmarks.engine_cases import LATE_POSITIONS, WON_OPENINGS
from tools.prover.late_positions import sharp_positions
from tools.prover.tree import Prover, UnprovedError

_OPENING_COUNT, _LATE_COUNT = 100, 500
_PROVER_STEPS = 6000


def won_openings() -> Iterator[str]:
    """Of a seeded sample of four-mark positions, the moves of each that the prover wins for X."""
    rng = Random(1)
    for _ in range(_OPENING_COUNT):
        moves = rng.sample(range(64), 4)
        sides, _ = orient(*Position.after(BOARDS["4x4x4"], moves).sides)
        with suppress(UnprovedError):
            Prover(_PROVER_STEPS).prove(sides)
            yield " ".join(map(str, moves))


def main(argv: list[str] | None = None) -> int:
    argparse.ArgumentParser(description=__doc__).parse_args(argv)
    for path, rows in (
        (WON_OPENINGS, won_openings()),
        (LATE_POSITIONS, islice(sharp_positions(), _LATE_COUNT)),
    ):
        path.write_text("".join(f"{row}\n" for row in rows))
        print(f"Wrote {path}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
