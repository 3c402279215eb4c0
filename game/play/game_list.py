"""The player's games as one list: the unfinished ones, then the finished ones."""

from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from game.play.history import Entry
from game.play.match import Match
from game.play.saved_matches import SavedMatches
from game.players.seats import Pairing
from game.rules.position import Player
from game.rules.record import GameRecord


class ListedGame(NamedTuple):
    record: GameRecord
    pairing: Pairing
    when: datetime | None = None
    resigned: Player | None = None
    game_id: str = ""

    @classmethod
    def of(cls, match: Match) -> "ListedGame":
        return cls(match.record, match.pairing, match.saved_at, match.resigned, match.game_id)


def list_games(saved: SavedMatches, player: str) -> Iterator[Match | Entry]:
    unsent: set[str] = set()  # A finished game is listed as unfinished until its last code is sent.
    for match in saved.of(player):
        if match.is_unfinished:
            unsent |= {match.game_id} if match.is_over else set()
            yield match
    for entry in saved.history:
        if entry.pairing.concerns(player) and entry.game_id not in unsent:
            yield entry


def read_listed(saved: SavedMatches, game: Match | Entry) -> ListedGame:
    """Raises OSError or `UnusableFileError`, and leaves the file where it is."""
    if isinstance(game, Match):
        return ListedGame.of(game)
    return ListedGame(*saved.history.load(game), game.game_id)


def delete_listed(saved: SavedMatches, game: Match | Entry) -> None:
    """A game that ended and was then undone is listed twice, and each is deleted by itself."""
    if isinstance(game, Entry):
        saved.history.delete(game)
        latest = next(iter(saved), None)
        if not latest or latest.is_unfinished or latest.game_id != game.game_id:
            return
    saved.delete(game.game_id)
