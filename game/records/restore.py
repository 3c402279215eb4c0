"""Merges a backup into the records. Doing so twice, or after an interruption, is safe."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import reduce
from itertools import islice
from operator import attrgetter
from typing import Any, NamedTuple
from zlib import crc32

from game.ai.learning.store import LearnerState, file_name, state_format
from game.records.analyses import ANALYSIS_FILE, ANALYSIS_FORMAT, AnalysisStore, fingerprint
from game.records.backup import SPARE, Backup, PlayerData, load_progress
from game.records.game import Game
from game.records.profiles import Profile, own_file
from game.records.progress import PROGRESS_FILE, PROGRESS_FORMAT
from game.records.records import Records
from game.records.settings import (
    FIRST_SETTINGS,
    SETTINGS_FORMAT,
    Settings,
    load_settings,
)
from game.records.store import PAGE_SIZE
from game.seats import GUEST, Seat
from game.steps import Steps
from game.storage import DataFolder
from game.words import sentence

_CHOSEN_TOGETHER = ("x", "o", "level"), ("lab_learner", "lab_board", "lab_partner")
"""Half of one pairing and half of another would be a third, which nobody chose."""


class Doubt(NamedTuple):
    """Two players who may be one person. Only the player can say."""

    theirs: Profile
    ours: Profile
    their_games: int
    our_games: int


class Identified(NamedTuple):
    """Which of a backup's players are which of those here, as far as that is known."""

    ids: dict[str, str]
    """The id here of each of the backup's players who is known to be here."""
    doubts: list[Doubt]
    """The likeliest first."""
    is_fresh: bool = False
    """Whether nobody has played here yet."""

    def answering(self, same_person: bool) -> "Identified":
        """Settle the first doubt. Once two players are joined, neither can be anybody else."""
        first, *rest = self.doubts
        if not same_person:
            return self._replace(doubts=rest)
        rest = [each for each in rest if first.theirs != each.theirs and first.ours != each.ours]
        return self._replace(ids=self.ids | {first.theirs.id: first.ours.id}, doubts=rest)

    def agreeing(self) -> "Identified":
        """Settle every doubt as if the player had answered yes."""
        return self.answering(same_person=True).agreeing() if self.doubts else self


class Restored(NamedTuple):
    """What a restore did, and what is left for the front end to apply or report."""

    games: int
    """How many were added."""
    is_saved: bool
    settings: dict[str, Any]
    """The backup's choices, where none has been made here."""


def identify(records: Records, backup: Backup, current: str) -> Steps[Identified]:
    """Work out who in a backup is who here. `current` is the player at the screen.

    Two players are one if they share an id, or a seat in a game. If they only share a name, or
    either has none, they may be.
    """
    records.profiles.refresh()
    games, here = (yield from records.games.load()), list(records.profiles)
    ours, theirs = _seats_of(games), _seats_of(backup.games)
    yield
    first = here[0]
    if len(here) == 1 and _is_blank(first, ours, load_progress(records.folder, first.id)):
        return Identified({each.profile.id: first.id for each in backup.players[:1]}, [], True)
    people = [each for each, done in backup.players if not _is_blank(each, theirs, done)]
    ids, our_proofs, their_proofs = {}, _proofs_of(games), _proofs_of(backup.games)
    yield
    for person in people:
        same = [
            *(each for each in here if each.id == person.id),
            *(each for each in here if each.ids & person.ids),
            *(each for each in here if our_proofs[each.id] & their_proofs[person.id]),
        ]
        if same:
            ids[person.id] = same[0].id
    free = [each for each in here if each.id not in ids.values()]
    pairs = [(each, other) for each in people if each.id not in ids for other in free]
    # One whom an earlier restore kept apart can still be joined to someone who was here before.
    apart = [each for each in here if ids.get(each.id) == each.id]
    pairs += [(each, other) for each in apart for other in free if other.place < each.place]

    def likeness(pair: tuple[Profile, Profile]) -> tuple[bool, ...]:
        one, other = pair
        named = bool(one.name), bool(other.name)
        return (
            all(named),
            not any(named),
            other.id == current,
            one.id == (backup.settings.player or people[0].id),
        )

    if not pairs:
        return Identified(ids, [])
    ended_there, ended_here = _endings_of(backup.games), _endings_of(games)
    doubts = [
        Doubt(one, other, len(ended_there[one.id]), len(ended_here[other.id]))
        for one, other in sorted(pairs, key=likeness, reverse=True)
        if not (one.name and other.name) or one.name.casefold() == other.name.casefold()
    ]
    return Identified(ids, doubts)


def _seats_of(games: Iterable[Game]) -> defaultdict[str, set[tuple[str, int]]]:
    """For each player, the games that they sat in, and where."""
    seats = defaultdict(set)
    for game in games:
        for side, seat in enumerate(game.pairing.seats):
            seats[seat.player].add((game.id, side))
    return seats


def _endings_of(games: Iterable[Game]) -> defaultdict[str, set[tuple[str, int]]]:
    return _seats_of(game for game in games if game.is_finished and not game.hidden_from)


def _proofs_of(games: Iterable[Game]) -> defaultdict[str, set[tuple[str, int]]]:
    """The seats that show who someone is. Anyone who has a code can take a seat by message."""
    return _seats_of(game for game in games if game.moves and not game.is_by_message)


def _is_blank(profile: Profile, seats: dict[str, set[tuple[str, int]]], progress: object) -> bool:
    return not (profile.name or profile.aliases or profile.rated or seats[profile.id] or progress)


def restore(records: Records, backup: Backup, identified: Identified) -> Steps[Restored]:
    """Merge a backup's players, games, learners and analyses into the records."""
    folder, ids = records.folder, dict(identified.ids)
    failures, seats = folder.failures, _seats_of(backup.games)
    for player, other in identified.ids.items():
        if player != other and player in records.profiles:
            _join(records, player, other)
    for data in backup.players:
        if data.profile.id in ids or not _is_blank(data.profile, seats, data.progress):
            ids[data.profile.id] = _merge_player(records, data, ids.get(data.profile.id))
    added = yield from _merge_games(records, backup.games, ids)
    for name, state in backup.learners:
        _merge_learner(folder, name, state)
        yield
    for name, state in backup.spare_learners:
        _keep_spare(folder, name, state)
        yield
    _merge_analyses(folder, backup)
    choices = _new_choices(folder, backup.settings)
    choices.pop("player", None)
    first = next((each.profile.id for each in backup.players), "")
    if identified.is_fresh and backup.settings.player in ids:
        choices["player"] = ids[backup.settings.player]
    if "friend" in choices:
        choices["friend"] = ids.get(choices["friend"] or first, GUEST)
    return Restored(added, folder.failures == failures, choices)


def _join(records: Records, player: str, other: str) -> None:
    """Make one of the players here part of another. They stay apart if progress would be lost."""
    folder, games, ids = records.folder, list(records.games), {player: other}
    failures, progress = folder.failures, load_progress(folder, player)
    _merge_player(records, PlayerData(records.profiles[player], progress), other)
    if folder.failures > failures or folder.was_unreadable(own_file(player, PROGRESS_FILE)):
        return
    if records.games.change(new for game in games if (new := _reseated(game, ids)) != game):
        records.profiles.remove(player)


def _merge_player(records: Records, data: PlayerData, player: str | None) -> str:
    """Add or update a player, and return their id here. Their latest choice of a name holds."""
    profiles, (theirs, progress) = records.profiles, data
    if player is None:
        player = profiles.append(theirs).id
    else:
        ours = profiles[player]
        latest = max(ours, theirs, key=lambda each: (each.changed, each.rated))
        named = max(ours, theirs, key=lambda each: (bool(each.name), each.changed, each.name))
        aliases = (ours.ids | theirs.ids) - {player}
        merged = replace(latest, id=player, name=named.name, aliases=aliases, place=ours.place)
        if merged != ours:
            profiles.save(merged)
    if progress:
        file = own_file(player, PROGRESS_FILE)
        records.folder.update(file, PROGRESS_FORMAT, lambda ours: progress.merged(ours or progress))
    return player


def _merge_games(records: Records, games: list[Game], ids: dict[str, str]) -> Steps[int]:
    ours, theirs = defaultdict(list), defaultdict(list)
    for game in (yield from records.games.load()):
        ours[game.id].append(game)
    for game in sorted(games, key=attrgetter("order")):
        theirs[game.id].append(_reseated(game, ids))
        yield
    # A game that went several ways here is tidied as it would be in the other direction.
    theirs |= {game_id: [] for game_id, ways in ours.items() if ways[1:] and game_id not in theirs}
    added, waiting = 0, iter(theirs)
    while batch := list(islice(waiting, PAGE_SIZE)):
        merged = {each: _merged_ways(ours[each] + theirs[each]) for each in batch}
        add = [way for each in batch for way in merged[each] if way not in ours[each]]
        remove = [way for each in batch for way in ours[each] if way not in merged[each]]
        records.games.change(add, remove)
        added += len({way.id for way in add if way.moves and not way.hidden_from})
        yield
    return added


def _reseated(game: Game, ids: dict[str, str]) -> Game:
    """The game with each person under the id that they have here."""

    def seat_here(seat: Seat) -> Seat:
        return replace(seat, player=ids[seat.player]) if seat.player in ids else seat

    def ids_here(players: frozenset[str]) -> frozenset[str]:
        return frozenset(ids.get(player, player) for player in players)

    return replace(
        game,
        pairing=game.pairing.with_seats(seat_here),
        hidden_from=ids_here(game.hidden_from),
        uncounted_for=ids_here(game.uncounted_for),
    )


def _merged_ways(ways: Collection[Game]) -> list[Game]:
    """Of all the copies of one game, each way that it went, as far as it has got."""
    copies = defaultdict(list)
    for way in ways:
        ending = (way.moves, way.outcome) if way.is_over else way.line
        copies[way.strand, ending].append(way)
    distinct = [reduce(_combined, each) for each in copies.values()]
    return [way for way in distinct if not any(_leads_to(way, other) for other in distinct)]


def _combined(ours: Game, theirs: Game) -> Game:
    """Merge two copies of the same way. What either has deleted comes back, and any reset holds."""
    # An ending keeps its place in the order of play; an unfinished game is as it was last left.
    kept = (min if ours.is_over else max)(ours, theirs, key=attrgetter("order"))
    sent = [each.sent for each in (ours, theirs) if each.sent is not None]
    return replace(
        kept,
        pairing=ours.pairing,
        head_start=max(ours.head_start, theirs.head_start, key=sum),
        rated=ours.rated or theirs.rated if ours.is_over else kept.rated,
        sent=max(sent, default=None),
        hidden_from=ours.hidden_from & theirs.hidden_from,
        uncounted_for=ours.uncounted_for | theirs.uncounted_for,
    )


def _leads_to(start: Game, other: Game) -> bool:
    """Whether `start` is an earlier state of `other`."""
    goes_on = start is not other and not start.is_over and start.strand == other.strand
    return goes_on and other.line[: len(start.line)] == start.line


def _merge_learner(folder: DataFolder, name: str, theirs: LearnerState) -> None:
    """Let the better trained of two learners play, and keep the other as a spare.

    Two trainings cannot be added without counting their common part twice.
    """

    def choose(ours: LearnerState | None) -> LearnerState:
        if not ours or not (ours.learner.games or ours.earlier) or ours.learner == theirs.learner:
            return theirs
        folder.report(
            sentence(
                "{name} on {board} differs in the backup. The one with more training plays.",
                name=name,
                board=board.name,
            )
        )
        lesser, better = sorted((theirs, ours), key=lambda state: _rank(name, state))
        return better if _keep_spare(folder, name, lesser) else ours

    board = theirs.learner.board
    folder.update(file_name(name, board), state_format(name, board), choose)


def _rank(name: str, state: LearnerState) -> tuple[int, int]:
    """A learner's count of games, and a checksum that tells it from another with as many."""
    return state.learner.games, crc32(state_format(name, state.learner.board).serialise(state))


def _keep_spare(folder: DataFolder, name: str, state: LearnerState) -> bool:
    board, (games, checksum) = state.learner.board, _rank(name, state)
    file = f"{file_name(name, board)}{SPARE}{games}-{checksum:08x}-games"
    return folder.save(file, state_format(name, board), state)


def _merge_analyses(folder: DataFolder, backup: Backup) -> None:
    """Add a backup's analyses. One in progress here stays so, and is not put aside as well."""
    ours, theirs = folder.load(ANALYSIS_FILE, ANALYSIS_FORMAT), backup.analysis
    if theirs and (ours is None or ours.is_blank):
        folder.save(ANALYSIS_FILE, ANALYSIS_FORMAT, ours := theirs)
    in_progress = ours and fingerprint(ours)
    for tree in (*backup.earlier_analyses, theirs):
        if tree and fingerprint(tree) != in_progress:
            AnalysisStore(folder).put_aside(tree)


def _new_choices(folder: DataFolder, theirs: Settings) -> dict[str, Any]:
    """The settings that were changed in the backup, and have not been here."""
    usual, here, there = map(
        SETTINGS_FORMAT.encode, (FIRST_SETTINGS, load_settings(folder), theirs)
    )
    chosen_here = {key for key in here if here[key] != usual.get(key)}
    for group in _CHOSEN_TOGETHER:
        if chosen_here.intersection(group):
            chosen_here.update(group)
    return {key: there[key] for key in there.keys() - chosen_here if there[key] != usual.get(key)}
