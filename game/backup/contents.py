"""What a backup holds, and its format: each part in its own stored form, and no paths."""

import json
import re
from dataclasses import dataclass
from pathlib import Path

from game.analysis.shelf import Shelf
from game.analysis.stored import ANALYSIS_FILE, ANALYSIS_FORMAT
from game.analysis.tree import Tree
from game.backup.players import PlayerData, decode_player, encode_player, load_players
from game.learning.state import LearnerState, file_name, state_format
from game.play.formats import GAME_FORMAT, GAME_ID, MATCH_FORMAT, FinishedGame
from game.play.match import Match
from game.play.progress import PROGRESS_FORMAT
from game.play.saved_matches import SavedMatches
from game.play.settings import FIRST_SETTINGS, SETTINGS_FILE, SETTINGS_FORMAT, Settings
from game.play.statistics import RESET_FILE, RESET_FORMAT
from game.players.seats import FIRST_PLAYER
from game.players.strategies import LEARNER_NAMES, plays
from game.rules.board import VARIANTS
from game.storage.files import Fields, Format, UnusableFileError, field
from game.storage.folder import DataFolder
from game.words import plural, sentence

MAX_BYTES = 50_000_000


@dataclass
class Backup:
    """Games and matches are in the order of play."""

    settings: Settings
    players: list[PlayerData]
    not_counted: frozenset[str]
    games: list[tuple[str, FinishedGame]]
    matches: list[Match]
    learners: list[tuple[str, LearnerState]]
    analysis: Tree | None
    earlier_analyses: list[Tree]


def back_up(data_path: Path) -> tuple[bytes, list[str]]:
    """The backup's file, and a notice of whatever had to be left out."""
    notices: list[str] = []
    folder = DataFolder(data_path, notices.append)
    saved = SavedMatches(folder)
    games, unusable = [], 0
    for entry in saved.history:
        try:
            games.append((entry.game_id, saved.history.load(entry)))
        except (OSError, UnusableFileError):
            unusable += 1
    if unusable:
        notices.append(
            plural(
                "{count:,} game cannot be read, and is not in the backup.",
                "{count:,} games cannot be read, and are not in the backup.",
                unusable,
            )
        )
    learners = [
        (name, state)
        for name in LEARNER_NAMES
        for board in VARIANTS.values()
        if plays(name, board)
        and (state := folder.load(file_name(name, board), state_format(name, board)))
    ]
    backup = Backup(
        folder.load(SETTINGS_FILE, SETTINGS_FORMAT) or FIRST_SETTINGS,
        load_players(folder),
        folder.load(RESET_FILE, RESET_FORMAT) or frozenset(),
        games[::-1],
        list(saved)[::-1],
        learners,
        folder.load(ANALYSIS_FILE, ANALYSIS_FORMAT),
        list(Shelf(folder).earlier())[::-1],
    )
    return json.dumps(BACKUP_FORMAT.pack(backup)).encode(), notices


def read_backup(content: bytes) -> Backup:
    """Raises `UnusableFileError` unless every part of it can be used."""
    if len(content) > MAX_BYTES:
        size = MAX_BYTES // 1_000_000
        raise UnusableFileError(sentence("The file is over {size} MB, too large.", size=size))
    if b'"backup"' not in content:
        raise UnusableFileError(sentence("The file is not a backup of this game."))
    return BACKUP_FORMAT.parse(content)


def _encode(backup: Backup) -> Fields:
    return {
        "settings": SETTINGS_FORMAT.pack(backup.settings),
        "players": list(map(encode_player, backup.players)),
        "statistics": RESET_FORMAT.pack(backup.not_counted),
        "games": [GAME_FORMAT.pack(game) | {"id": game_id} for game_id, game in backup.games],
        "matches": list(map(MATCH_FORMAT.pack, backup.matches)),
        "learners": [
            state_format(name, state.learner.board).pack(state) for name, state in backup.learners
        ],
        "analysis": backup.analysis and ANALYSIS_FORMAT.pack(backup.analysis),
        "earlier_analyses": list(map(ANALYSIS_FORMAT.pack, backup.earlier_analyses)),
    }


def _decode(fields: Fields) -> Backup:
    if fields["version"] == 1:
        players = [PlayerData(FIRST_PLAYER, "", PROGRESS_FORMAT.unpack(fields["progress"]), [])]
    else:
        players = list(map(decode_player, field(fields, "players", list)))
    earlier = field({"earlier_analyses": []} | fields, "earlier_analyses", list)
    return Backup(
        SETTINGS_FORMAT.unpack(fields["settings"]),
        players,
        RESET_FORMAT.unpack(fields["statistics"]),
        list(map(_decode_game, field(fields, "games", list))),
        list(map(MATCH_FORMAT.unpack, field(fields, "matches", list))),
        list(map(_decode_learner, field(fields, "learners", list))),
        None if fields.get("analysis") is None else ANALYSIS_FORMAT.unpack(fields["analysis"]),
        list(map(ANALYSIS_FORMAT.unpack, earlier)),
    )


def _decode_game(fields: Fields) -> tuple[str, FinishedGame]:
    if not re.fullmatch(GAME_ID, field(fields, "id", str)):  # It becomes part of a file's name.
        raise ValueError(sentence('"id" is not an identity'))
    return fields["id"], GAME_FORMAT.unpack(fields)


def _decode_learner(fields: Fields) -> tuple[str, LearnerState]:
    name, board = field(fields, "format", str), VARIANTS.get(field(fields, "board", str))
    if board is None:
        raise ValueError(sentence("a learner's board is unknown"))
    return name, state_format(name, board).unpack(fields)


BACKUP_FORMAT = Format("backup", 3, _encode, _decode)
