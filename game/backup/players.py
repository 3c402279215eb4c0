"""A player's own part of a backup, and who they are in the folder that it is restored to."""

import re
from typing import NamedTuple
from zlib import crc32

from game.play.profiles import Profiles, own_file
from game.play.progress import PROGRESS_FILE, PROGRESS_FORMAT, StoredProgress
from game.play.results import RESULTS_FORMAT, add_results, load_results
from game.players.seats import FIRST_PLAYER, PLAYER_ID
from game.ratings.result import Result
from game.storage.files import Fields, field
from game.storage.folder import DataFolder
from game.words import sentence


class PlayerData(NamedTuple):
    player: str
    name: str
    progress: StoredProgress | None
    results: list[Result]


def load_players(folder: DataFolder) -> list[PlayerData]:
    return [
        PlayerData(
            player,
            name,
            folder.load(own_file(player, PROGRESS_FILE), PROGRESS_FORMAT),
            load_results(folder, player),
        )
        for player, name in Profiles(folder).names.items()
    ]


def encode_player(data: PlayerData) -> Fields:
    progress = data.progress and PROGRESS_FORMAT.pack(data.progress)
    return data._asdict() | {"progress": progress, "results": RESULTS_FORMAT.pack(data.results)}


def decode_player(fields: Fields) -> PlayerData:
    if not re.fullmatch(PLAYER_ID, field(fields, "player", str)):  # It names a folder.
        raise ValueError(sentence("a player in it is impossible"))
    progress = None if fields["progress"] is None else PROGRESS_FORMAT.unpack(fields["progress"])
    results = RESULTS_FORMAT.unpack(fields["results"])
    return PlayerData(fields["player"], field(fields, "name", str), progress, results)


def merge_player(folder: DataFolder, theirs: PlayerData) -> str:
    """Returns the player's id here. The same name is the same player."""
    profiles, name = Profiles(folder), theirs.name
    player = profiles.find(name) if name else None
    if player is None:
        # Every folder has a first player, so two with different names are two people.
        strangers = theirs.player == FIRST_PLAYER and name and profiles.names[FIRST_PLAYER]
        new = player = f"{crc32(ascii(name).encode()):08x}" if strangers else theirs.player
        if name and not profiles.names.get(new):
            profiles.change(lambda names: names | {new: name})
    if progress := theirs.progress:
        file = own_file(player, PROGRESS_FILE)
        folder.update(file, PROGRESS_FORMAT, lambda ours: progress.merged(ours or progress))
    if theirs.results:
        add_results(folder, player, theirs.results)
    return player
