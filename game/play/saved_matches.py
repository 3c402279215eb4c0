"""The matches that can be continued: every unfinished game, and the one that was played last.

Each has a file of its own, numbered in the order of play, so no other game can displace it.
"""

import re
from collections.abc import Callable, Iterator
from datetime import datetime
from itertools import islice

from game.play.formats import GAME_ID, MATCH_FORMAT, FinishedGame
from game.play.history import GAMES_PER_FOLDER, History
from game.play.match import Match, fork_id
from game.storage.folder import DataFolder

MATCHES_FOLDER = "matches"
_FILE_NAME = re.compile(rf"([0-9]{{9}})_({GAME_ID})\.json")
_VERSION_1_FILE = "game.json"


class SavedMatches:
    def __init__(self, folder: DataFolder, clock: Callable[[], datetime] = datetime.now) -> None:
        self.folder = folder
        self.history = History(folder)
        self.clock = clock
        self._unsaved: dict[str, Match] = {}
        """What could not be written. It can be continued, and is tried again with each save."""

    def __iter__(self) -> Iterator[Match]:
        """The one played last comes first. A file is read only when its turn comes."""
        seen = set(self._unsaved)
        yield from reversed(list(self._unsaved.values()))
        for _, game_id, name in self._files():
            if game_id not in seen and (match := self.folder.load(name, MATCH_FORMAT)):
                seen.add(game_id)
                if name == _VERSION_1_FILE:  # It does not say whether it has ended before.
                    match.has_ended |= self._ended_lately(game_id)
                yield match

    def of(self, player: str) -> Iterator[Match]:
        return (match for match in self if match.pairing.concerns(player))

    def reload(self, match: Match) -> Match:
        """The match as it now stands, since another copy of the game may have played on."""
        return next((each for each in self if each.game_id == match.game_id), match)

    def save(self, match: Match) -> None:
        """A game that is over goes to the history too. One with nothing to continue is skipped."""
        if match.is_unfinished or any(match.score):
            if match.game_id not in self._unsaved and self._was_overtaken(match):
                match.game_id, match.has_ended = fork_id(match.game_id), False
            match.saved_at = self.clock().astimezone()
            self._unsaved.pop(match.game_id, None)
            self._unsaved[match.game_id] = match
        for waiting in list(self._unsaved.values()):
            if self._write(waiting):
                del self._unsaved[waiting.game_id]

    def add(self, match: Match) -> bool:
        """Write a match as it is, as the latest. False if it cannot be saved."""
        files = self._files()
        number, latest_id, latest = files[0] if files else (0, "", "")
        name = f"{MATCHES_FOLDER}/{number + (latest_id != match.game_id):09}_{match.game_id}.json"
        if not self.folder.save(name, MATCH_FORMAT, match):
            return False
        for _, game_id, other in files:
            superseded = game_id == match.game_id and other != name
            if superseded or (other == latest != name and self._is_spent(other)):
                self.folder.delete(other)
        return True

    def delete(self, game_id: str) -> None:
        self._unsaved.pop(game_id, None)
        for _, stored_id, name in self._files():
            if stored_id == game_id:
                self.folder.delete(name)

    def _was_overtaken(self, match: Match) -> bool:
        """Whether another copy has played on in this game. Both are then kept, as two games."""
        for _, game_id, name in self._files():
            if game_id == match.game_id and (stored := self.folder.load(name, MATCH_FORMAT)):
                return stored.saved_at != match.saved_at
        return not match.has_ended and self._ended_lately(match.game_id)

    def _ended_lately(self, game_id: str) -> bool:
        return any(entry.game_id == game_id for entry in islice(self.history, GAMES_PER_FOLDER))

    def _write(self, match: Match) -> bool:
        # The history comes first, so that no kill leaves a game saved as over but not stored.
        if match.is_over:
            ended = match.saved_at or self.clock()
            game = FinishedGame(match.record, match.pairing, ended, match.resigned)
            if not self.history.put(match.game_id, game, look_far=match.has_ended):
                return False
        return self.add(match)

    def _is_spent(self, name: str) -> bool:
        match = self.folder.load(name, MATCH_FORMAT)
        return match is not None and not match.is_unfinished

    def _files(self) -> list[tuple[int, str, str]]:
        """Each file's number, game and name, the latest first."""
        names = filter(None, map(_FILE_NAME.fullmatch, self.folder.names_in(MATCHES_FOLDER)))
        files = [(int(name[1]), name[2], f"{MATCHES_FOLDER}/{name[0]}") for name in names]
        if old := self.folder.load(_VERSION_1_FILE, MATCH_FORMAT):
            files.append((0, old.game_id, _VERSION_1_FILE))
        return sorted(files, reverse=True)
