"""What commands print: the result on standard output, and progress on a terminal's stderr."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager


def report(as_json: bool, fields: Mapping[str, object], text: str) -> None:
    """Print a command's result, for a program or for a person."""
    print(json.dumps(fields) if as_json else text)


def warn(trouble: str) -> None:
    print("tictactoe:", trouble, file=sys.stderr)


@contextmanager
def progress(total: int, unit: str) -> Iterator[Callable[[int], object]]:
    """A bar that vanishes when done. Call what it yields with each further number of `unit`s."""
    if not sys.stderr.isatty():
        yield lambda _done: None
        return
    # Imported here because it is slow to load, and the window does not need it.
    from tqdm import tqdm

    with tqdm(total=total, unit=f" {unit}", leave=False, dynamic_ncols=True) as bar:
        yield bar.update
