"""A backup: all that is stored, as one file in which each part has its own stored form."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from game.ai.learning.store import LEARNERS_FOLDER, LearnerState, file_name, state_format
from game.ai.learning.strategies import LEARNER_NAMES, plays
from game.records.analyses import ANALYSIS_FORMAT, AnalysisStore
from game.records.game import GAME_FORMAT, Game
from game.records.profiles import PROFILE_FORMAT, Profile, own_file
from game.records.progress import PROGRESS_FILE, PROGRESS_FORMAT, StoredProgress
from game.records.records import Records
from game.records.settings import FIRST_SETTINGS, SETTINGS_FILE, SETTINGS_FORMAT, Settings
from game.records.store import GAMES_A_STEP
from game.rules import VARIANTS
from game.rules.tree import Tree
from game.steps import Steps
from game.storage import DataFolder, Fields, Format, files
from game.words import plural, sentence

MAX_BYTES = 50_000_000
SPARE = ".kept-at-"
"""What follows a learner's file name in the name of one that a restore displaced."""

NamedLearner = tuple[str, LearnerState]


class PlayerData(NamedTuple):
    """What a backup holds of one player, apart from their games."""

    profile: Profile
    progress: StoredProgress | None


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
    folder, games = records.folder, []
    for game in reversed((yield from records.games.load())):
        games.append(json.dumps(GAME_FORMAT.pack(game)))
        if len(games) % GAMES_A_STEP == 0:
            yield
    if count := records.games.from_later_release:
        notice = plural(
            "{count:,} game cannot be read, and is not in the backup.",
            "{count:,} games cannot be read, and are not in the backup.",
            count,
        )
        folder.report(notice)
    records.profiles.refresh()
    players = [PlayerData(each, load_progress(folder, each.id)) for each in records.profiles]
    backup = Backup(players, [], folder.load(SETTINGS_FILE, SETTINGS_FORMAT) or FIRST_SETTINGS)
    yield from _add_learners(folder, backup)
    backup.analysis = AnalysisStore(folder).in_progress()
    backup.earlier_analyses = list(AnalysisStore(folder).earlier())[::-1]
    # The games were written as text a few at a time, since all at once would stall the window.
    rest = json.dumps(BACKUP_FORMAT.pack(backup)).removesuffix("]}")
    return (rest + ",\n".join(games) + "]}\n").encode()


def load_progress(folder: DataFolder, player: str) -> StoredProgress | None:
    return folder.load(own_file(player, PROGRESS_FILE), PROGRESS_FORMAT)


def _add_learners(folder: DataFolder, backup: Backup) -> Steps[None]:
    stored = sorted(f"{LEARNERS_FOLDER}/{name}" for name in folder.names_in(LEARNERS_FOLDER))
    for name in LEARNER_NAMES:
        for board in (board for board in VARIANTS.values() if plays(name, board)):
            playing = file_name(name, board)
            for file in stored:
                ours = file == playing or (file.startswith(playing + SPARE) and file.endswith("s"))
                if ours and (state := folder.load(file, state_format(name, board))):
                    kept = backup.learners if file == playing else backup.spare_learners
                    kept.append((name, state))
                    yield


def _encode(backup: Backup) -> Fields:
    def pack(learner: NamedLearner) -> Fields:
        name, state = learner
        return state_format(name, state.learner.board).pack(state)

    return {
        "settings": SETTINGS_FORMAT.pack(backup.settings),
        "players": list(map(_encode_player, backup.players)),
        "learners": list(map(pack, backup.learners)),
        "spare_learners": list(map(pack, backup.spare_learners)),
        "analysis": backup.analysis and ANALYSIS_FORMAT.pack(backup.analysis),
        "earlier_analyses": list(map(ANALYSIS_FORMAT.pack, backup.earlier_analyses)),
        "games": list(map(GAME_FORMAT.pack, backup.games)),
    }


def _encode_player(data: PlayerData) -> Fields:
    progress = data.progress and PROGRESS_FORMAT.pack(data.progress)
    return {"profile": PROFILE_FORMAT.pack(data.profile), "progress": progress}


def _decode(fields: Fields) -> Backup:
    """All but the games, which `read_games` reads a few at a time."""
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


def read_games(fields: Fields) -> Steps[list[Game]]:
    games = []
    for each in files.field(fields, "games", list):
        games.append(game := GAME_FORMAT.unpack(each).checked())
        if not (game.order and game.when):
            raise ValueError(sentence("its date is not a date"))
        if len(games) % GAMES_A_STEP == 0:
            yield
    return games


def _decode_player(fields: Fields) -> PlayerData:
    progress = None if fields["progress"] is None else PROGRESS_FORMAT.unpack(fields["progress"])
    profile = PROFILE_FORMAT.unpack(fields["profile"])
    if not profile.seat.has_profile:
        raise ValueError(sentence("a player in it is impossible"))
    return PlayerData(profile, progress)


def _decode_learner(fields: Fields) -> NamedLearner:
    name = files.field(fields, "format", str)
    board = VARIANTS.get(files.field(fields, "board", str))
    if board is None:
        raise ValueError(sentence("a learner's board is unknown"))
    return name, state_format(name, board).unpack(fields)


BACKUP_FORMAT = Format("backup", 4, _encode, _decode)
