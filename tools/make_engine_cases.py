"""Compute the 4x4x4 positions that the benchmark's `provers` section sets the game's engine."""

import argparse
import sys
from itertools import islice
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bootstrap.environment import prepare

    prepare("prover")

from tools.benchmarks.engine_cases import LATE_POSITIONS, WON_OPENINGS

_LATE_COUNT = 500


def main(argv: list[str] | None = None) -> int:
    argparse.ArgumentParser(description=__doc__).parse_args(argv)
    # These load numba, which --help does not need.
    from tools.prover.four_marks import won_openings
    from tools.prover.kernel import rate_moves
    from tools.prover.late_positions import sharp_positions

    for path, rows in (
        (WON_OPENINGS, won_openings(rate_moves)),
        (LATE_POSITIONS, islice(sharp_positions(), _LATE_COUNT)),
    ):
        path.write_text("".join(f"{row}\n" for row in rows))
        print(f"Wrote {path}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
