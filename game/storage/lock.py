"""Turns for copies of the game that read, change and write the same file."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from errno import ETIMEDOUT
from pathlib import Path

_PATIENCE_SECONDS = 5.0
_RETRY_SECONDS = 0.005


@contextmanager
def locked(path: Path, patience: float = _PATIENCE_SECONDS) -> Iterator[None]:
    """Keep other holders of `path`'s lock waiting. Raises OSError if it cannot be had in time.

    The lock is the operating system's, so it ends with its process, however that ends. The empty
    file that carries it stays: deleting it would let two copies lock two different files.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(f".{path.name}.lock").open("ab") as file:
        deadline = time.monotonic() + patience
        while not _try_lock(file.fileno()):
            if time.monotonic() >= deadline:
                raise TimeoutError(ETIMEDOUT, "another copy of the game is holding it")
            time.sleep(_RETRY_SECONDS)
        yield


if sys.platform == "win32":
    import msvcrt

    def _try_lock(descriptor: int) -> bool:
        try:
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        except PermissionError:
            return False
        return True

elif sys.platform == "emscripten":

    def _try_lock(descriptor: int) -> bool:
        return True  # A page is one process, with files of its own.

else:
    import fcntl

    def _try_lock(descriptor: int) -> bool:
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            return False
        return True
