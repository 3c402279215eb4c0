"""The people who play here. Each has their own statistics, ratings and progress."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from os import urandom

from game.players.seats import FIRST_PLAYER, GUEST, PLAYER_ID, Pairing, Seat
from game.storage.files import Fields, Format, field
from game.storage.folder import DataFolder
from game.words import counted, sentence

PROFILES_FILE = "players.json"
LONGEST_NAME = 16
MOST_PLAYERS = 50

Names = dict[str, str]
"""Each player's name, by id. Only the first player's can be empty."""


def _decode(fields: Fields) -> Names:
    names = field(fields, "names", dict)
    if not all(re.fullmatch(PLAYER_ID, key) and type(name) is str for key, name in names.items()):
        raise ValueError(sentence("a player in it is impossible"))
    return {FIRST_PLAYER: ""} | names


PROFILES_FORMAT = Format[Names]("players", 1, lambda names: {"names": names}, _decode)


def own_file(player: str, name: str) -> str:
    """Where a player's file is. The first player's lie at the top of the data folder."""
    return name if player == FIRST_PLAYER else f"players/{player}/{name}"


class Profiles:
    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self.names: Names = {FIRST_PLAYER: ""}
        self.refresh()

    def refresh(self) -> None:
        self.names |= self._folder.load(PROFILES_FILE, PROFILES_FORMAT) or {}

    def seat(self, player: str) -> Seat:
        """An unknown id is the first player's."""
        player = player if player in self.names else FIRST_PLAYER
        return Seat(name=self.names[player], player=player)

    def friend_of(self, player: Seat, friend: str) -> Seat:
        """Who takes the other seat at the same screen: that player, or else a guest."""
        known = friend in self.names and friend != player.player
        return self.seat(friend) if known else Seat(player=GUEST)

    def with_present_names(self, pairing: Pairing) -> Pairing:
        """For a game that is continued: its people may have been renamed since."""
        x, o = (
            replace(seat, name=self.names.get(seat.player) or seat.name) if seat.is_person else seat
            for seat in (pairing.x, pairing.o)
        )
        return pairing._replace(x=x, o=o)

    def add(self, name: str) -> str:
        """The new player's id. Raises ValueError with a sentence for the player."""
        if len(self.names) >= MOST_PLAYERS:
            raise ValueError(counted("There is room for {count} players.", MOST_PLAYERS))
        player = urandom(4).hex()
        self.rename(player, name)
        return player

    def rename(self, player: str, name: str) -> None:
        """Raises ValueError with a sentence for the player."""
        name = " ".join(unicodedata.normalize("NFC", name).split())
        self.refresh()
        if not name or not name.isprintable():
            raise ValueError(sentence("Type a name first."))
        if len(name) > LONGEST_NAME:
            raise ValueError(counted("A name has at most {count} letters.", LONGEST_NAME))
        if self.find(name) not in (None, player):
            raise ValueError(sentence("There is already a player called {name}.", name=name))
        self.change(lambda names: names | {player: name})

    def find(self, name: str) -> str | None:
        wanted = name.casefold()
        return next((key for key, each in self.names.items() if each.casefold() == wanted), None)

    def change(self, edit: Callable[[Names], Names]) -> None:
        """What cannot be saved still holds until the game is closed."""
        ours = self.names = edit(self.names)
        self._folder.update(PROFILES_FILE, PROFILES_FORMAT, lambda old: edit(ours | (old or {})))
        self.refresh()
