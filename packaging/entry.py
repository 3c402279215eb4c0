"""Where the executable starts."""

import multiprocessing
import sys
from io import StringIO

if __name__ == "__main__":
    # A program with no console has no standard streams, and libraries expect them.
    sys.stdout, sys.stderr = sys.stdout or StringIO(), sys.stderr or StringIO()
    multiprocessing.freeze_support()  # Workers are this same executable, started again.

    from game.cli.main import main

    raise SystemExit(main())
