"""Every analysis: the one in progress, and those that it has displaced."""

import re
from collections.abc import Iterator
from zlib import crc32

from game.analysis.stored import ANALYSIS_FILE, ANALYSIS_FORMAT
from game.analysis.text import write_tree
from game.analysis.tree import Tree
from game.storage.folder import DataFolder

SHELF_FOLDER = "analyses"
_NAME = re.compile(r"[0-9]{6}-[0-9a-f]{8}\.json")


def fingerprint(tree: Tree) -> str:
    """Of its moves, wherever it is being looked at."""
    return f"{crc32(write_tree(tree).encode(errors='replace')):08x}"


class Shelf:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    def __iter__(self) -> Iterator[Tree]:
        """The latest first."""
        if latest := self._folder.load(ANALYSIS_FILE, ANALYSIS_FORMAT):
            yield latest
        yield from self.earlier()

    def earlier(self) -> Iterator[Tree]:
        for name in self._names():
            if tree := self._folder.load(f"{SHELF_FOLDER}/{name}", ANALYSIS_FORMAT):
                yield tree

    def keep(self, tree: Tree, was: str) -> str:
        """Save the analysis whose fingerprint `was` that, and return the one that it is saved by.

        Another that was in progress, perhaps in a second window, is put aside first.
        """
        latest, now = self._folder.load(ANALYSIS_FILE, ANALYSIS_FORMAT), fingerprint(tree)
        safe = not latest or fingerprint(latest) in (was, now) or self.put_aside(latest)
        if not (safe and self._folder.save(ANALYSIS_FILE, ANALYSIS_FORMAT, tree)):
            return was
        if not latest or fingerprint(latest) != was:
            self._take_down(was)
        return now

    def delete(self, mark: str) -> None:
        """The analysis with this fingerprint, whether in progress or put aside."""
        latest = self._folder.load(ANALYSIS_FILE, ANALYSIS_FORMAT)
        if latest and fingerprint(latest) == mark:
            self._folder.delete(ANALYSIS_FILE)
        self._take_down(mark)

    def put_aside(self, tree: Tree) -> bool:
        """False if it could not be saved."""
        if tree.is_blank or self._names(mark := fingerprint(tree)):
            return True
        number = max((int(name[:6]) for name in self._names()), default=0) + 1
        return self._folder.save(f"{SHELF_FOLDER}/{number:06}-{mark}.json", ANALYSIS_FORMAT, tree)

    def _take_down(self, mark: str) -> None:
        for name in self._names(mark):
            self._folder.delete(f"{SHELF_FOLDER}/{name}")

    def _names(self, mark: str = "") -> list[str]:
        names = filter(_NAME.fullmatch, self._folder.names_in(SHELF_FOLDER))
        return sorted((name for name in names if name[7:].startswith(mark)), reverse=True)
