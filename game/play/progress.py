"""The puzzles solved and the lessons finished."""

from game.storage.files import Fields, Format, field
from game.storage.folder import DataFolder

PROGRESS_FILE = "progress.json"


def _encode(done: frozenset[str]) -> Fields:
    return {"done": sorted(done)}


def _decode(fields: Fields) -> frozenset[str]:
    done = field(fields, "done", list)
    if not all(type(key) is str for key in done):
        raise ValueError('"done" is not a list of names')
    return frozenset(done)


PROGRESS_FORMAT = Format("progress", 1, _encode, _decode)


class Progress:
    """The keys of what is done. It only ever grows, so copies of the game merge theirs."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.done: frozenset[str] = frozenset()

    def refresh(self) -> None:
        self._merge(self._folder.load(PROGRESS_FILE, PROGRESS_FORMAT))

    def record(self, key: str) -> None:
        self.done |= {key}
        self._folder.update(PROGRESS_FILE, PROGRESS_FORMAT, self._merge)

    def _merge(self, stored: frozenset[str] | None) -> frozenset[str]:
        self.done |= stored or frozenset()
        return self.done
