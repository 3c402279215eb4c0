"""Opens records and backups of any release. Only this and `old_formats` know of older versions.

An old data folder is converted into the shape of a backup, merged like one, and then removed.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from datetime import datetime, timedelta, timezone
from functools import partial
from hashlib import sha256
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from game.records.derived import match_score
from game.records.game import Game, Outcome, Reason, Score, Venue, message_ids, new_identity
from game.records.old_formats import (
    OldRecords,
    OldResult,
    old_files,
    read_old_backup,
    read_old_folder,
)
from game.records.profiles import Profile
from game.records.records import Records
from game.records.store import order_at
from game.rules import Player
from game.seats import GUEST, Pairing, Seat
from game.steps import Steps, collect, finish
from game.storage import (
    DataFolder,
    Fields,
    Format,
    UnusableFileError,
    describe,
    field,
    parse_json,
    reporting_damage,
)
from game.words import sentence

if TYPE_CHECKING:
    from game.records.backup import Backup

_OPENING = b'{"format": "backup"'
_MOST_FOREIGN_BYTES = 50_000_000
"""How much is read of a file that does not open as the game's own backups do."""
_REMOVAL_FILE = "upgrade.json"
_TICKETS_FILE = "live/tickets.json"
_MESSAGE_ID = re.compile(r"([0-9a-f]{10})-[01]")
_PLAYED_ON = "00-"
_ROUNDING = timedelta(seconds=2)
"""A result's time had no fraction of a second."""


def open_records(folder: DataFolder, clock: Callable[[], datetime] = datetime.now) -> Records:
    """The folder's records, upgraded if an older release wrote them, with at least one player."""
    records = Records(folder, clock)
    if folder.state_of(_REMOVAL_FILE) or any(old_files(folder)):
        upgraded = folder.exclusively("upgrade", partial(_upgrade, records))
        if not upgraded:  # Nothing can be written, but the player can still see their games.
            _upgrade(records)
    records.profiles.ensure_one()
    return records


def read_backup(path: Path) -> Steps["Backup"]:
    """Read a backup file. Raises `UnusableFileError` unless every part of it can be used."""
    from game.records.backup import BACKUP_FORMAT, read_game

    try:
        if path.exists() and not path.is_file():  # Opening a pipe would wait for ever.
            raise OSError(0, sentence("it is not an ordinary file"))
        with path.open("rb") as file:
            content = file.read(_MOST_FOREIGN_BYTES)
            content += file.read() if content.startswith(_OPENING) else b""
            is_whole = not file.read(1)
    except OSError as error:
        raise UnusableFileError(describe(error)) from error
    if b"backup" not in content.replace(b"\0", b""):
        raise UnusableFileError(sentence("The file is not a backup of this game."))
    if not is_whole:
        why = sentence(
            "The file is over {size} MB. A backup so large opens only as the game saved it.",
            size=_MOST_FOREIGN_BYTES // 1_000_000,
        )
        raise UnusableFileError(why)
    with reporting_damage():
        fields = parse_json(content)
        yield
        if field(fields, "format", str) == "backup" and field(fields, "version", int) < 4:
            return (yield from _old_backup(fields, fallback_id=_digest(content)))
        backup = BACKUP_FORMAT.unpack(fields)
        backup.games = yield from collect(map(read_game, field(fields, "games", list)))
        return backup


class _Removal(NamedTuple):
    """The old files that have been taken in, and are being removed."""

    files: frozenset[str] = frozenset()


_REMOVAL = Format.of("upgrade", 1, _Removal)


def _old_backup(fields: Fields, fallback_id: str) -> Steps["Backup"]:
    from game.records.backup import BACKUP_FORMAT

    old = yield from read_old_backup(fields)
    first = _first_id(old) or fallback_id
    converted = yield from _converted(old, first)
    lacking: Fields = {"spare_learners": [], "analysis": None, "earlier_analyses": []}
    rest = BACKUP_FORMAT.unpack(lacking | fields | {"players": []})
    return replace(rest, players=converted.players, games=converted.games)


def _upgrade(records: Records) -> bool:
    """Take in the old files. One that cannot be read now stays until a later start."""
    from game.records.restore import Identified, restore

    folder = records.folder
    taken = folder.load(_REMOVAL_FILE, _REMOVAL) or _Removal()
    files = [file for file in old_files(folder) if file not in taken.files]
    old = read_old_folder(folder, files)
    records.profiles.refresh()
    known = {profile.id: profile.id for profile in records.profiles}
    first = next(iter(known), None) or _first_id(old) or new_identity()
    backup = finish(_converted(old, first, newer_by=1))
    if first not in known:  # Even with nothing to their name, they may have a seat in a live room.
        known[first] = records.profiles.append(Profile(first)).id
    if finish(restore(records, backup, Identified(known, []))).is_saved:
        _name_first_player(folder, first)
        read = frozenset(file for file in files if not folder.was_unreadable(file))
        _remove(folder, _Removal(taken.files | read))
    return True


def _remove(folder: DataFolder, taken: _Removal) -> None:
    """Delete old files, after storing their list so that none left by a kill is taken in alone."""
    if folder.save(_REMOVAL_FILE, _REMOVAL, taken):
        files = taken.files.intersection(old_files(folder))
        for file in files:
            folder.delete(file)
        for each in {file.rpartition("/")[0] for file in files}:
            folder.delete_if_empty(each)
        if taken.files.isdisjoint(old_files(folder)):
            folder.delete(_REMOVAL_FILE)


def _name_first_player(folder: DataFolder, first: str) -> None:
    """Put the first player's new id in their tickets."""
    as_it_is = Format[Fields]("tickets", 3, dict, dict)
    stored = folder.load(_TICKETS_FILE, as_it_is)
    if stored and isinstance(tickets := stored.get("tickets"), list):
        for ticket in tickets:
            if isinstance(ticket, dict) and ticket.get("player") == "":
                ticket["player"] = first
        folder.save(_TICKETS_FILE, as_it_is, stored)


def _first_id(old: OldRecords) -> str:
    """An id for the first player, which is the same in a folder and in its backups.

    It comes from their earliest game, whose id is random. It is empty if they have no game.
    """
    played = (
        game.id
        for game in (*old.games, *old.matches)
        if not _MESSAGE_ID.match(game.id)  # A friend has a game of the same id.
        if any(seat.is_person and not seat.player for seat in game.pairing.seats)
    )
    earliest = next(played, "")
    return earliest and _digest(earliest.encode())


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()[:16]


def _converted(old: OldRecords, first: str, newer_by: int = 0) -> Steps["Backup"]:
    """Convert old records into a backup, with `first` as the first player's id.

    `newer_by` is in seconds: a folder's names are newer than those of its latest backup.
    """
    from game.records.backup import Backup, PlayerData

    players = [
        PlayerData(Profile(id_ or first, name, any(each.rated for each in results)), progress)
        for id_, name, progress, results in old.players
    ]
    everyone, games = frozenset(each.profile.id for each in players), []
    for game in _ways(old, first):
        played_on = game.id.startswith(_PLAYED_ON) and not game.given
        uncounted = everyone if game.id in old.not_counted or played_on else frozenset()
        games.append(_with_new_ids(game, first, uncounted))
        yield
    by_message = [game for game in games if game.is_by_message]
    for at, game in enumerate(games):
        if game.is_by_message and any(game.head_start):
            games[at] = _without_derived_score(game, by_message)
    # Names had no date, so they are as new as the latest game.
    changed = max((game.order for game in games), default=0) // 1_000_000 + newer_by
    return Backup(
        [each._replace(profile=replace(each.profile, changed=changed)) for each in players], games
    )


class _Rating(NamedTuple):
    player: str
    result: OldResult
    order: int


def _ratings(old: OldRecords, first: str) -> dict[str, _Rating]:
    """Each result by its game's id. They keep their order, so that no rating changes."""
    ratings: dict[str, _Rating] = {}
    ended = {game.id: game.when for game in old.games}
    for player in old.players:
        order = 0
        for result in player.results:
            when = ended.get(result.id) or result.ended
            when = when if abs(when - result.ended) < _ROUNDING else result.ended
            order = max(order + 1, order_at(when))
            ratings.setdefault(result.id, _Rating(player.id or first, result, order))
    return ratings


def _ways(old: OldRecords, first: str) -> Iterator[Game]:
    """Each way that a game went, once, with its place in the order of play."""
    ratings = _ratings(old, first)
    matches = {(match.id, match.moves, match.outcome): match for match in old.matches}
    attempts, latest = dict.fromkeys(ratings, 0), 0
    for game in old.games:
        assert game.when
        order, rating = max(latest + 1, order_at(game.when)), ratings.get(game.id)
        if match := matches.pop((game.id, game.moves, game.outcome), None):
            game = replace(match, when=game.when)
        elif _MESSAGE_ID.match(game.id):
            game = replace(game, sent=game.steps)
        if not rating:
            game = replace(game, order=order, rated=False)
        elif rating.result.score == game.score:
            rated = ratings.pop(game.id).result.rated
            game = replace(game, order=rating.order, rated=rated, helped=not rated)
        else:  # Its result is of an earlier ending.
            order = max(order, rating.order + 1)
            game = replace(game, order=order, attempt=1, rated=False, helped=True)
        latest, attempts[game.id] = max(latest, game.order), game.attempt
        yield game
    yield from map(_game_of, ratings.values())
    order = 0
    for match in matches.values():
        order = max(order + 1, order_at(match.when) if match.when else latest + 1)
        attempt = attempts[match.id] + 1 if match.id in attempts else 0
        when = match.when or datetime.fromtimestamp(order / 1_000_000, timezone.utc)
        rated = match.rated and not attempt
        yield replace(match, order=order, when=when, attempt=attempt, rated=rated)


def _game_of(rating: _Rating) -> Game:
    """A result whose moves were deleted or undone, as a game that is in no list."""
    player, result, order = rating
    pairing = Pairing(Seat(player=player), Seat(result.opponent, strength=result.strength))
    outcome = Outcome(None, Reason.DRAW)
    if result.score != 0.5:
        outcome = Outcome(Player.X if result.score else Player.O, Reason.RESIGNATION)
    return Game(
        result.board,
        pairing,
        outcome=outcome,
        id=result.id,
        rated=result.rated,
        helped=not result.rated,
        when=result.ended,
        order=order,
        hidden_from=frozenset({player}),
    )


def _with_new_ids(game: Game, first: str, uncounted_for: frozenset[str]) -> Game:
    """Give a game new ids: its ways share one, and each old match is a match of its own."""
    x, o = (
        replace(seat, player=first) if seat.is_person and not seat.player else seat
        for seat in game.pairing.seats
    )
    pairing = Pairing(x, o, game.pairing.first)
    if x.player == o.player == first:  # Before there were profiles, both people were nobody.
        second = (pairing.first or Player.X).opponent
        pairing = pairing.with_seat(second, replace(pairing.seat(second), player=GUEST))
    game_id = match = game.id.partition("--")[0]
    venue = Venue.LIVE if x.is_remote or o.is_remote else Venue.SCREEN
    if venue is Venue.LIVE and (identity := _MESSAGE_ID.fullmatch(game_id)):
        venue, (game_id, match) = Venue.MESSAGE, message_ids(int(identity[1], 16))
    return replace(
        game, pairing=pairing, id=game_id, match=match, venue=venue, uncounted_for=uncounted_for
    )


def _without_derived_score(game: Game, others: list[Game]) -> Game:
    """Reduce the head start of a match by message to those of its games that were deleted."""
    unscored = [replace(other, head_start=Score()) for other in others if other.id < game.id]
    derived = match_score(replace(game, outcome=None, head_start=Score()), unscored)
    missing = (max(0, a - b) for a, b in zip(game.head_start, derived, strict=True))
    return replace(game, head_start=Score(*missing))
