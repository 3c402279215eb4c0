"""The people who play here. An identity is random, and a name only a label."""

import time
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from game.records.game import Game, new_identity
from game.seats import GUEST, Seat
from game.storage import IDENTITY, Count, DataFolder, Format, Identity
from game.words import counted, sentence

PLAYERS_FOLDER = "players"
PROFILE_FILE = "profile.json"
LONGEST_NAME = 16


@dataclass(frozen=True)
class Profile:
    id: Identity
    name: str = ""
    rated: bool = False
    """Whether their games against the levels and Rival are rated."""
    aliases: frozenset[Identity] = frozenset()
    """Their ids on other devices."""
    place: Count = 0
    """In this device's list."""
    changed: Count = 0
    """When they last chose `name` or `rated`, in seconds. It never goes back."""

    @property
    def seat(self) -> Seat:
        return Seat(name=self.name, player=self.id)

    @property
    def ids(self) -> frozenset[str]:
        return self.aliases | {self.id}


PROFILE_FORMAT = Format.of("profile", 1, Profile)


def own_file(player: str, name: str) -> str:
    return f"{PLAYERS_FOLDER}/{player}/{name}"


class Profiles:
    """Every profile. Its folder is named by its id, so damage to it costs none of its games."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._by_id: dict[str, Profile] = {}
        self._unsaved: dict[str, Profile] = {}
        self.refresh()

    def __iter__(self) -> Iterator[Profile]:
        return iter(sorted(self._by_id.values(), key=lambda each: (each.place, each.id)))

    def __contains__(self, player: str) -> bool:
        return player in self._by_id

    def __getitem__(self, player: str) -> Profile:
        """The profile with this id, or else the first player's."""
        return self._by_id.get(player) or next(iter(self))

    def refresh(self) -> None:
        """Read what another copy of the game may have changed."""
        folder, self._by_id = self._folder, {}
        for player in filter(IDENTITY.fullmatch, folder.names_in(PLAYERS_FOLDER)):
            if any(name.startswith(PROFILE_FILE) for name in folder.names_in(own_file(player, ""))):
                stored = folder.load(own_file(player, PROFILE_FILE), PROFILE_FORMAT)
                self._by_id[player] = replace(stored, id=player) if stored else Profile(player)
        self._by_id |= self._unsaved

    def ensure_one(self) -> None:
        """Give an empty folder its first player, who has no name."""

        def add_first() -> None:
            self.refresh()
            if not self._by_id:
                self.save(Profile(new_identity()))

        if not self._by_id:
            self._folder.exclusively(PLAYERS_FOLDER, add_first)
        if not self._by_id:  # The lock could not be had.
            add_first()

    def friend_of(self, player: str, friend: str) -> Seat:
        """Who takes the other seat at the same screen: that player, or else a guest."""
        seat = self[friend].seat
        return (
            Seat(player=GUEST) if friend not in (seat.player, "") or seat.player == player else seat
        )

    def with_present_names(self, game: Game) -> Game:
        """Rename a game's people, since it was stored with the names that they had then."""

        def renamed(seat: Seat) -> Seat:
            name = self[seat.player].name if seat.player in self else ""
            return replace(seat, name=name or seat.name)

        return replace(game, pairing=game.pairing.with_seats(renamed))

    def add(self, name: str) -> str:
        """Add a player, and return their id. Raises ValueError with a sentence for the player."""
        name = self._accepted(name)
        return self.append(Profile(new_identity(), name, changed=int(time.time()))).id

    def append(self, profile: Profile) -> Profile:
        """Store a profile as the last in the list."""
        place = max((each.place + 1 for each in self), default=0)
        return self.save(replace(profile, place=place))

    def rename(self, player: str, name: str) -> None:
        """Raises ValueError with a sentence for the player."""
        self.choose(player, name=self._accepted(name, player))

    def choose(self, player: str, **choices: Any) -> None:
        self.refresh()
        profile = self[player]
        self.save(replace(profile, changed=max(int(time.time()), profile.changed + 1), **choices))

    def save(self, profile: Profile) -> Profile:
        """Store a profile. If it cannot be written, it still holds until the game is closed."""
        self._by_id[profile.id] = self._unsaved[profile.id] = profile
        self.save_pending()
        return profile

    def save_pending(self) -> None:
        for player, profile in list(self._unsaved.items()):
            if self._folder.save(own_file(player, PROFILE_FILE), PROFILE_FORMAT, profile):
                del self._unsaved[player]

    def remove(self, player: str) -> None:
        self._unsaved.pop(player, None)
        self._folder.delete_folder(own_file(player, ""))
        self.refresh()
        self.ensure_one()

    def _accepted(self, name: str, player: str = "") -> str:
        name = " ".join(unicodedata.normalize("NFC", name).split())
        self.refresh()
        if not name or not name.isprintable():
            raise ValueError(sentence("Type a name first."))
        if len(name) > LONGEST_NAME:
            raise ValueError(counted("A name has at most {count} letters.", LONGEST_NAME))
        if any(each.id != player and each.name.casefold() == name.casefold() for each in self):
            raise ValueError(sentence("There is already a player called {name}.", name=name))
        return name
