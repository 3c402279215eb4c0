"""Reads the files that older releases wrote, in a data folder or a backup.

Up to backup 3, a game was stored in as many as three files: as a match, as a finished game, and as
a row of results. The first player's id was empty, and an id told what kind of game it was.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import cache, partial
from typing import Annotated, NamedTuple, TypeVar
from zlib import crc32

from game.ai.learning.strategies import LEVEL_NAMES
from game.records.game import Game, Outcome, Score
from game.records.profiles import PLAYERS_FOLDER
from game.records.progress import PROGRESS_FORMAT, StoredProgress
from game.records.store import GAMES_FOLDER
from game.rules import Board, Player, Position, board_named, read_cell
from game.seats import RIVAL, Pairing
from game.steps import Steps, collect
from game.storage import (
    Count,
    DataFolder,
    Fields,
    Format,
    Identity,
    field,
    from_json,
)
from game.words import sentence

T = TypeVar("T")

_TOP_FILES = {"players.json", "progress.json", "results.json", "statistics.json", "game.json"}
_PAGE = re.compile(r"[0-9]{6}")
_MATCH_FILE = re.compile(r"[0-9]{9}_[0-9a-f-]+\.json")
_GAME_FILE = re.compile(r"(?:n[0-9]{6}|([0-9T.]{22}Z))_.*_([0-9a-f-]+?)(?(1)-[0-9a-f]{8})\.json")

_PlayerId = Annotated[str, re.compile("[0-9a-z]{0,8}").fullmatch]


class OldResult(NamedTuple):
    """A row of a player's results against the levels and Rival."""

    id: Identity
    board: Board
    opponent: Annotated[str, (*LEVEL_NAMES, RIVAL)]
    strength: Annotated[float, lambda strength: 0 <= strength < 99]
    score: Annotated[float, (0, 0.5, 1)]
    rated: bool
    ended: datetime


class _Player(NamedTuple):
    id: str
    name: str
    progress: StoredProgress | None
    results: list[OldResult]


class OldRecords(NamedTuple):
    """What old files hold. Games and matches are in the order of play, and have their old ids."""

    players: list[_Player]
    games: list[Game]
    matches: list[Game]
    not_counted: frozenset[str]


def _seats(fields: Fields) -> Pairing:
    if fields["version"] == 1:
        return Pairing.of(field(fields, "x", str), field(fields, "o", str), first=None)
    return from_json(Pairing, {name: fields[name] for name in Pairing._fields})


def _played(fields: Fields, pairing: Pairing, names: list[str], undone: list[str]) -> Game:
    board = board_named(field(fields, "board", str), fields.get("rules", "classic"))
    moves, undone_moves = (tuple(_cell(board, name) for name in each) for each in (names, undone))
    position, resigned = Position.after(board, moves), fields.get("resigned")
    game = Game(
        board,
        pairing,
        moves,
        undone_moves,
        Outcome.of(position, resigned and Player(resigned)),
        from_json(Identity, fields["id"]),
        given=from_json(Count, fields.get("given", 0)),
    )
    return game.checked(position)


_cell = cache(read_cell)


def _read_game(fields: Fields) -> Game:
    game = _played(fields, _seats(fields), field(fields, "moves", str).split(), [])
    if not game.is_over:
        raise ValueError(sentence("a game in it is impossible"))
    return replace(game, when=from_json(datetime, fields["ended"]))


class _MatchFields(NamedTuple):
    seed: int
    game_number: Count
    earlier_score: Annotated[list[Count], lambda counts: len(counts) == 3]
    moves: list[str]
    undone: list[str]
    saved: datetime | None = None
    practice: bool = True
    sent: Count | None = None


def _read_match(fields: Fields) -> Game:
    match = from_json(_MatchFields, fields)
    if fields["version"] == 1:  # Its id is the one under which that version stored its endings.
        swapped, seats = field(fields, "swapped", bool), field(fields, "seats", list)
        if len(seats) != 2:
            raise ValueError(sentence("a game in it is impossible"))
        x, o = ({"kind": kind} for kind in (seats[::-1] if swapped else seats))
        checksum = crc32(str((match.seed, match.game_number)).encode())
        game_id = f"{fields.get('began', 0) % 2**64:x}-{checksum:08x}"
        fields = fields | {"version": 2, "id": game_id, "x": x, "o": o, "first": "XO"[swapped]}
    game = _played(fields, _seats(fields), match.moves, match.undone)
    return replace(
        game,
        seed=match.seed,
        number=match.game_number,
        head_start=Score(*match.earlier_score),
        when=match.saved,
        rated=bool(game.pairing.rated_side) and not match.practice,
        helped=match.practice,
        sent=match.sent,
    )


def _read_results(fields: Fields) -> list[OldResult]:
    rows = field(fields, "results", list)
    return [from_json(OldResult, dict(zip(OldResult._fields, row, strict=True))) for row in rows]


def _read_names(fields: Fields) -> dict[str, str]:
    names = from_json(dict[str, str], fields["names"])
    return {from_json(_PlayerId, player): name for player, name in names.items()}


_MATCH = Format("match", 5, vars, _read_match)
_GAME = Format("game", 4, vars, _read_game)
_RESULTS = Format("results", 1, vars, _read_results)
_NAMES = Format("players", 1, vars, _read_names)
_RESET = Format(
    "statistics", 1, vars, lambda fields: frozenset(field(fields, "not_counted", str).split())
)


def read_old_backup(fields: Fields) -> Steps[OldRecords]:
    """The players and games in a backup of version 3 or lower."""
    if fields["version"] == 1:
        players = [_Player("", "", PROGRESS_FORMAT.unpack(fields["progress"]), [])]
    else:
        players = [
            _Player(
                from_json(_PlayerId, each["player"]),
                field(each, "name", str),
                each["progress"] and PROGRESS_FORMAT.unpack(each["progress"]),
                _RESULTS.unpack(each["results"]),
            )
            for each in field(fields, "players", list)
        ]
    games = yield from collect(map(_GAME.unpack, field(fields, "games", list)))
    matches = list(map(_MATCH.unpack, field(fields, "matches", list)))
    return OldRecords(players, games, matches, _RESET.unpack(fields["statistics"]))


def old_files(folder: DataFolder) -> Iterator[str]:
    """Yield the names of a folder's old files, with matches and games in the order of play."""
    yield from sorted(_TOP_FILES.intersection(folder.names_in("")))
    for player in folder.names_in(PLAYERS_FOLDER):
        if "results.json" in folder.names_in(f"{PLAYERS_FOLDER}/{player}"):
            yield f"{PLAYERS_FOLDER}/{player}/results.json"
    for name in sorted(filter(_MATCH_FILE.fullmatch, folder.names_in("matches"))):
        yield f"matches/{name}"
    for page in sorted(filter(_PAGE.fullmatch, folder.names_in(GAMES_FOLDER))):
        for name in sorted(filter(_GAME_FILE.fullmatch, folder.names_in(f"{GAMES_FOLDER}/{page}"))):
            yield f"{GAMES_FOLDER}/{page}/{name}"


def read_old_folder(folder: DataFolder, files: list[str]) -> OldRecords:
    def load(file: str, format_: Format[T]) -> T | None:
        return folder.load(file, format_) if file in files else None

    names = {"": ""} | (load("players.json", _NAMES) or {})
    owners = (file.split("/")[1] for file in files if file.startswith(f"{PLAYERS_FOLDER}/"))
    players = []
    for player, name in (names | {each: names.get(each, "") for each in owners}).items():
        # Only the first player's progress has to move.
        progress = None if player else load("progress.json", PROGRESS_FORMAT)
        results = f"{PLAYERS_FOLDER}/{player}/results.json" if player else "results.json"
        players.append(_Player(player, name, progress, load(results, _RESULTS) or []))
    games, matches = [], []
    for file in files:
        if name_parts := _GAME_FILE.fullmatch(file.rpartition("/")[2]):
            with_id = partial(lambda id_, fields: _read_game(fields | {"id": id_}), name_parts[2])
            games.append(folder.load(file, replace(_GAME, decode=with_id)))
        elif file == "game.json" or file.startswith("matches/"):
            matches.append(folder.load(file, _MATCH))
    not_counted = load("statistics.json", _RESET) or frozenset()
    return OldRecords(players, [*filter(None, games)], [*filter(None, matches)], not_counted)
