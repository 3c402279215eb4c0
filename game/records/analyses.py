"""Stored analyses: the one in progress, and the earlier ones that were put aside."""

import re
from collections.abc import Iterator
from zlib import crc32

from game.rules import board_named, cell_name
from game.rules.game_text import write_tree
from game.rules.set_up import read_position, write_position
from game.rules.tree import Tree
from game.storage import DataFolder, Fields, Format, field

ANALYSIS_FILE = "analysis.json"


def _encode(tree: Tree) -> Fields:
    board, nodes = tree.position.board, list(tree.root.descendants())
    numbers = {node: number for number, node in enumerate([tree.root, *nodes])}
    moves = [[numbers[node.parent or tree.root], cell_name(board, node.cell)] for node in nodes]
    return {
        "board": board.size,
        "rules": board.rules.name,
        "position": write_position(tree.root.position),
        "x": tree.x,
        "o": tree.o,
        "moves": moves,
        "current": numbers[tree.current],
    }


def _decode(fields: Fields) -> Tree:
    board = board_named(field(fields, "board", str), field(fields, "rules", str))
    start = read_position(field(fields, "position", str), board)
    tree = Tree(start, field(fields, "x", str), field(fields, "o", str))
    nodes = {0: tree.root}
    for number, (parent, move) in enumerate(field(fields, "moves", list), start=1):
        nodes[number] = tree.add_line([move], nodes[parent])
    tree.current = nodes[field(fields, "current", int)]
    return tree


ANALYSIS_FORMAT = Format("analysis", 1, _encode, _decode)


EARLIER_FOLDER = "analyses"
_NAME = re.compile(r"[0-9]{6}-[0-9a-f]{8}\.json")


def fingerprint(tree: Tree) -> str:
    """A checksum of an analysis, which does not depend on the node that is being looked at."""
    return f"{crc32(write_tree(tree).encode(errors='replace')):08x}"


class AnalysisStore:
    """The analyses in a data folder, each known by its fingerprint."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    def __iter__(self) -> Iterator[Tree]:
        """Yield every analysis, the latest first."""
        if latest := self.in_progress():
            yield latest
        yield from self.earlier()

    def in_progress(self) -> Tree | None:
        return self._folder.load(ANALYSIS_FILE, ANALYSIS_FORMAT)

    def earlier(self) -> Iterator[Tree]:
        for name in self._names():
            if tree := self._folder.load(f"{EARLIER_FOLDER}/{name}", ANALYSIS_FORMAT):
                yield tree

    def keep(self, tree: Tree, was: str) -> str:
        """Save the analysis whose fingerprint `was` that, and return the one that it is saved by.

        Another that was in progress, perhaps in a second window, is put aside first.
        """
        latest, now = self.in_progress(), fingerprint(tree)
        safe = not latest or fingerprint(latest) in (was, now) or self.put_aside(latest)
        if not (safe and self._folder.save(ANALYSIS_FILE, ANALYSIS_FORMAT, tree)):
            return was
        if not latest or fingerprint(latest) != was:
            for name in self._names(was):
                self._folder.delete(f"{EARLIER_FOLDER}/{name}")
        return now

    def put_aside(self, tree: Tree) -> bool:
        """Store an analysis among the earlier ones. False if it could not be saved."""
        if tree.is_blank or self._names(mark := fingerprint(tree)):
            return True
        number = max((int(name[:6]) for name in self._names()), default=0) + 1
        return self._folder.save(f"{EARLIER_FOLDER}/{number:06}-{mark}.json", ANALYSIS_FORMAT, tree)

    def _names(self, mark: str = "") -> list[str]:
        names = filter(_NAME.fullmatch, self._folder.names_in(EARLIER_FOLDER))
        return sorted((name for name in names if name[7:].startswith(mark)), reverse=True)
