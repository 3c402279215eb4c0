"""A backup: all that is stored, as one file in which each part has its own stored form."""

import fnmatch
import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product
from typing import Annotated, NamedTuple

from game.ai.learning.store import LEARNERS_FOLDER, LearnerState, file_name, state_format
from game.ai.learning.strategies import LEARNER_NAMES
from game.records.analyses import ANALYSIS_FORMAT, AnalysisStore
from game.records.game import GAME_FORMAT, Game
from game.records.profiles import PROFILE_FORMAT, Profile, own_file
from game.records.progress import PROGRESS_FILE, PROGRESS_FORMAT, StoredProgress
from game.records.records import Records
from game.records.settings import (
    FIRST_SETTINGS,
    SETTINGS_FORMAT,
    Settings,
    load_settings,
)
from game.rules import VARIANTS, Board
from game.rules.tree import Tree
from game.steps import Steps, collect
from game.storage import DataFolder, Fields, Format, files, from_json
from game.words import plural, sentence

SPARE = ".kept-at-"
"""What follows a learner's file name in the name of one that a restore displaced."""

NamedLearner = tuple[str, LearnerState]


class PlayerData(NamedTuple):
    """What a backup holds of one player, apart from their games."""

    profile: Profile
    progress: StoredProgress | None


class _LearnerHeading(NamedTuple):
    """The fields of a learner's stored form that say which it is, and so name its file."""

    format: Annotated[str, LEARNER_NAMES]
    board: Board


@dataclass
class Backup:
    """The contents of a backup file."""

    players: list[PlayerData]
    games: list[Game]
    settings: Settings = FIRST_SETTINGS
    learners: list[NamedLearner] = field(default_factory=list)
    spare_learners: list[NamedLearner] = field(default_factory=list)
    analysis: Tree | None = None
    earlier_analyses: list[Tree] = field(default_factory=list)


def back_up(records: Records) -> Steps[bytes]:
    """The backup's file. The folder reports whatever has to be left out."""
    folder, analyses = records.folder, AnalysisStore(records.folder)
    stored = yield from records.games.load()
    games = yield from collect(json.dumps(GAME_FORMAT.pack(game)) for game in reversed(stored))
    if count := records.games.from_later_release:
        notice = plural(
            "{count:,} game cannot be read, and is not in the backup.",
            "{count:,} games cannot be read, and are not in the backup.",
            count,
        )
        folder.report(notice)
    records.profiles.refresh()
    analysis = analyses.in_progress()
    fields = {
        "format": BACKUP_FORMAT.name,
        "version": BACKUP_FORMAT.version,
        "settings": SETTINGS_FORMAT.pack(load_settings(folder)),
        "players": [_packed_player(folder, each) for each in records.profiles],
        "learners": (yield from collect(_packed_learners(folder, ""))),
        "spare_learners": (yield from collect(_packed_learners(folder, f"{SPARE}*s"))),
        "analysis": analysis and ANALYSIS_FORMAT.pack(analysis),
        "earlier_analyses": list(map(ANALYSIS_FORMAT.pack, analyses.earlier()))[::-1],
        "games": [],
    }
    # The games were written as text one at a time, since all at once would stall the window.
    return (json.dumps(fields).removesuffix("]}") + ",\n".join(games) + "]}\n").encode()


def load_progress(folder: DataFolder, player: str) -> StoredProgress | None:
    return folder.load(own_file(player, PROGRESS_FILE), PROGRESS_FORMAT)


def _packed_player(folder: DataFolder, profile: Profile) -> Fields:
    progress = load_progress(folder, profile.id)
    return {
        "profile": PROFILE_FORMAT.pack(profile),
        "progress": progress and PROGRESS_FORMAT.pack(progress),
    }


def _packed_learners(folder: DataFolder, ending: str) -> Iterator[Fields]:
    """Those whose files have the usual name, and then an `ending` with wildcards."""
    stored = sorted(f"{LEARNERS_FOLDER}/{name}" for name in folder.names_in(LEARNERS_FOLDER))
    for name, board in product(LEARNER_NAMES, VARIANTS.values()):
        for file in fnmatch.filter(stored, file_name(name, board) + ending):
            if state := folder.load(file, state_format(name, board)):
                yield state_format(name, board).pack(state)


def _decode(fields: Fields) -> Backup:
    """All but the games, which `read_game` reads one at a time."""
    analysis = fields["analysis"]
    return Backup(
        list(map(_decode_player, files.field(fields, "players", list))),
        [],
        SETTINGS_FORMAT.unpack(fields["settings"]),
        list(map(_decode_learner, files.field(fields, "learners", list))),
        list(map(_decode_learner, files.field(fields, "spare_learners", list))),
        None if analysis is None else ANALYSIS_FORMAT.unpack(analysis),
        list(map(ANALYSIS_FORMAT.unpack, files.field(fields, "earlier_analyses", list))),
    )


def read_game(fields: Fields) -> Game:
    game = GAME_FORMAT.unpack(fields).checked()
    if not (game.order and game.when):
        raise ValueError(sentence("its date is not a date"))
    return game


def _decode_player(fields: Fields) -> PlayerData:
    progress = None if fields["progress"] is None else PROGRESS_FORMAT.unpack(fields["progress"])
    profile = PROFILE_FORMAT.unpack(fields["profile"])
    if not profile.seat.has_profile:
        raise ValueError(sentence("a player in it is impossible"))
    return PlayerData(profile, progress)


def _decode_learner(fields: Fields) -> NamedLearner:
    name, board = from_json(_LearnerHeading, fields)
    return name, state_format(name, board).unpack(fields)


BACKUP_FORMAT = Format[Backup]("backup", 4, vars, _decode)
