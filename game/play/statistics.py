"""The player's wins, draws and losses, by board and opponent."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from game.ai.arena import Tally
from game.play.history import Entry, History
from game.players.seats import FIRST_PLAYER, Pairing, Seat
from game.rules.position import Player
from game.storage.files import Fields, Format, field
from game.storage.folder import DataFolder

RESET_FILE = "statistics.json"


def _decode(fields: Fields) -> frozenset[str]:
    return frozenset(field(fields, "not_counted", str).split())


RESET_FORMAT = Format[frozenset[str]](
    "statistics", 1, lambda games: {"not_counted": " ".join(sorted(games))}, _decode
)


def reset_statistics(folder: DataFolder, player: str = FIRST_PLAYER) -> None:
    """The player's games are kept, and are listed by identity as no longer counting."""
    games = frozenset(
        entry.game_id for entry in History(folder) if _is_of(player, entry.x, entry.o)
    )
    folder.update(RESET_FILE, RESET_FORMAT, lambda earlier: games.union(earlier or ()))


@lru_cache(256)
def _is_of(player: str, x: str, o: str) -> bool:
    return Pairing(Seat.tagged(x), Seat.tagged(o)).concerns(player)


class Statistics:
    """Only games between a person and an AI have a side that is the player's."""

    def __init__(self, folder: DataFolder, player: str = FIRST_PLAYER) -> None:
        self._player = player
        self.games: Counter[tuple[str, str, str, Player | None]] = Counter()
        """By board, X, O and winner."""
        self._passed = set(folder.load(RESET_FILE, RESET_FORMAT) or ())

    def count(self, entries: Iterable[Entry]) -> None:
        """The latest first. A game that has two endings stored counts once, by the last."""
        for entry in entries:
            counts = not entry.is_played_on and _is_of(self._player, entry.x, entry.o)
            if counts and entry.game_id not in self._passed:
                self._passed.add(entry.game_id)
                self.games[entry.board, entry.x, entry.o, entry.winner] += 1

    def against(self, opponent: Seat | None, board: str) -> Tally:
        """With no opponent, X's results between two people or two AIs."""
        tally = Tally()
        for (played_on, x, o, winner), count in self.games.items():
            pairing = Pairing(Seat.tagged(x), Seat.tagged(o))
            side = pairing.lone_person
            if (played_on, side and pairing.seat(side.opponent)) == (board, opponent):
                tally += Tally.of(side or Player.X, [winner] * count)
        return tally
