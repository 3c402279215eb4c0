"""Finished games: a file for each, in numbered folders of about a hundred.

So two copies of the game need no lock, a damaged file costs no other, and the newest games are
found without looking at the rest. A file's name sums up its game, which spares the statistics
from opening it.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from game.play.formats import GAME_FORMAT, GAME_ID, FinishedGame
from game.play.match import PLAYED_ON
from game.players.seats import Pairing, Seat
from game.rules.board import VARIANTS
from game.rules.position import Player
from game.storage.folder import DataFolder

GAMES_FOLDER = "games"
GAMES_PER_FOLDER = 100

_FOLDER_NAME = re.compile(r"[0-9]{6}")
# Version 1 began with a time, which sorts before "n", and ended with a checksum of the moves.
_FILE_NAME = re.compile(
    rf"(?:n([0-9]{{6}})|([0-9T.]{{22}}Z))_({'|'.join(VARIANTS)})_([^_]+)_([^_]+)_(X|O|draw)"
    rf"_({GAME_ID})(?(2)-[0-9a-f]{{8}})\.json"
)
_WINNERS = {"X": Player.X, "O": Player.O, "draw": None}


class Entry(NamedTuple):
    """A stored game, as far as its file's name tells."""

    file: str
    board: str
    x: str
    o: str
    winner: Player | None
    game_id: str

    @property
    def pairing(self) -> Pairing:
        return Pairing(Seat.tagged(self.x), Seat.tagged(self.o), first=None)

    @property
    def is_played_on(self) -> bool:
        return self.game_id.startswith(PLAYED_ON)


class History:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder

    def __iter__(self) -> Iterator[Entry]:
        """The latest first, whatever the clock said. A folder is listed when its turn comes."""
        for folder in self._folders():
            for name in self._names_in(folder):
                board, x, o, result, game_id = name.groups()[2:]
                file = f"{GAMES_FOLDER}/{folder}/{name[0]}"
                yield Entry(file, board, x, o, _WINNERS[result], game_id)

    def load(self, entry: Entry) -> FinishedGame:
        """Raises OSError or `UnusableFileError`, and leaves the file where it is."""
        return GAME_FORMAT.read(self._folder.path / entry.file)

    def put(self, game_id: str, game: FinishedGame, look_far: bool = False) -> bool:
        """Store a game in place of its earlier ending, if any. False if it cannot be saved.

        That is looked for among the latest games only, unless `look_far` is set.
        """
        entries = self if look_far else islice(self, GAMES_PER_FOLDER)
        earlier = [entry for entry in entries if entry.game_id == game_id]
        if not self.add(game_id, game):
            return False
        for entry in earlier:
            self.delete(entry)
        return True

    def add(self, game_id: str, game: FinishedGame, at_bottom: bool = False) -> bool:
        """Store a game as the latest, or below all that were played here."""
        x, o, _ = game.pairing
        summary = f"{game.record.board.name}_{x.tag}_{o.tag}_{game.winner or 'draw'}_{game_id}"
        file = f"{GAMES_FOLDER}/{self._next_place(at_bottom)}_{summary}.json"
        return self._folder.save(file, GAME_FORMAT, game)

    def delete(self, entry: Entry) -> None:
        self._folder.delete(entry.file)

    def _folders(self) -> list[str]:
        names = self._folder.names_in(GAMES_FOLDER)
        return sorted(filter(_FOLDER_NAME.fullmatch, names), reverse=True)

    def _names_in(self, folder: str) -> list[re.Match[str]]:
        names = sorted(self._folder.names_in(f"{GAMES_FOLDER}/{folder}"), reverse=True)
        return list(filter(None, map(_FILE_NAME.fullmatch, names)))

    def _next_place(self, at_bottom: bool) -> str:
        folder = "000000" if at_bottom else max(["000001", *self._folders()])
        names = self._names_in(folder)
        number = int(names[0][1] or 0) + 1 if names else 1
        if len(names) >= GAMES_PER_FOLDER and not at_bottom:
            folder, number = f"{int(folder) + 1:06}", 1
        return f"{folder}/n{number:06}"
