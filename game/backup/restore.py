"""Merges a backup into a data folder. Doing so twice, or after an interruption, is safe."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

from game.analysis.shelf import Shelf, fingerprint
from game.analysis.stored import ANALYSIS_FILE, ANALYSIS_FORMAT
from game.backup.contents import Backup, read_backup
from game.backup.players import merge_player
from game.learning.state import LearnerState, file_name, state_format
from game.play.formats import FinishedGame
from game.play.history import Entry, History
from game.play.match import Match
from game.play.saved_matches import SavedMatches
from game.play.settings import FIRST_SETTINGS, SETTINGS_FILE, SETTINGS_FORMAT
from game.play.statistics import RESET_FILE, RESET_FORMAT
from game.play.wording import board_title, player_title
from game.players.seats import GUEST, Pairing
from game.rules.position import Player
from game.storage.files import UnusableFileError
from game.storage.folder import DataFolder
from game.words import sentence

Moves = tuple[int, ...]


class Restored(NamedTuple):
    games: int | None
    """How many were added. None if the file was refused, or not all of it could be saved."""
    notices: list[str]
    settings: dict[str, Any]
    """The backup's choices, where none has been made here."""


def restore(data_path: Path, content: bytes) -> Restored:
    try:
        backup = read_backup(content)
    except UnusableFileError as error:
        return Restored(None, [sentence("Nothing is restored. {problem}", problem=error)], {})
    troubles: list[str] = []
    folder = DataFolder(data_path, troubles.append)
    # First, so that the games of a reset never count, even if this is cut short.
    folder.update(RESET_FILE, RESET_FORMAT, lambda ours: backup.not_counted.union(ours or ()))
    ids = {each.player: merge_player(folder, each) for each in backup.players}
    games = _merge_games(SavedMatches(folder), backup, ids)
    notices = [notice for each in backup.learners if (notice := _merge_learner(folder, *each))]
    _merge_analyses(folder, backup)
    ours = folder.load(SETTINGS_FILE, SETTINGS_FORMAT) or FIRST_SETTINGS
    usual, here, there = map(SETTINGS_FORMAT.encode, (FIRST_SETTINGS, ours, backup.settings))
    choices = {key: there[key] for key in there if there[key] != usual.get(key) == here.get(key)}
    choices |= {key: ids.get(choices[key], GUEST) for key in ("player", "friend") if key in choices}
    return Restored(None if troubles else games, troubles + notices, choices)


def _reseated(pairing: Pairing, ids: dict[str, str]) -> Pairing:
    """With each person under the id that they have in this folder."""
    for side in Player:
        if (seat := pairing.seat(side)).is_person and seat.player in ids:
            pairing = pairing.with_seat(side, replace(seat, player=ids[seat.player]))
    return pairing


def _merge_games(saved: SavedMatches, backup: Backup, ids: dict[str, str]) -> int:
    """A game that is in both is kept once, as far as it has got. If they differ, both are kept."""
    waiting: defaultdict[str, list[Match]] = defaultdict(list)
    entries: defaultdict[str, list[Entry]] = defaultdict(list)
    for match in saved:
        waiting[_origin(match.game_id)].append(match)
    for entry in saved.history:
        entries[_origin(entry.game_id)].append(entry)
    added = 0
    for game_id, game in backup.games:
        ours, moves = _load(saved.history, entries[_origin(game_id)]), game.record.moves
        if any(each.record.moves == moves for each in ours):
            continue
        open_games = [each for each in waiting[_origin(game_id)] if not each.has_ended]
        behind = [each.game_id for each in open_games if _leads_to(_moves_of(each), moves)]
        if game_id not in behind and any(each.game_id == game_id for each in open_games):
            game_id = _branch(game_id, moves)
        # Of two endings the later counts, which is the one nearer the top.
        superseded = any(each.ended > game.ended for each in ours)
        game = game._replace(pairing=_reseated(game.pairing, ids))
        if saved.history.add(game_id, game, at_bottom=superseded):
            added += 1
            for finished in behind:
                saved.delete(finished)
    for match in backup.matches:
        origin, moves = _origin(match.game_id), _moves_of(match)
        known = [each.record.moves for each in _load(saved.history, entries[origin])]
        if any(_leads_to(moves, each) for each in (*known, *map(_moves_of, waiting[origin]))):
            continue
        if behind := [
            each.game_id for each in waiting[origin] if _leads_to(_moves_of(each), moves)
        ]:
            match.game_id = behind[0]
        elif waiting[origin] or (known and not match.has_ended):
            match.game_id = _branch(origin, moves)
        match.pairing = _reseated(match.pairing, ids)
        added += saved.add(match) and match.is_unfinished
    return added


def _branch(game_id: str, moves: Moves) -> str:
    """The identity of a game that went its own way elsewhere. It is the same on every device."""
    return f"{_origin(game_id)[:30]}--{crc32(repr(moves).encode()):08x}"


def _origin(game_id: str) -> str:
    return game_id.partition("--")[0]


def _load(history: History, entries: list[Entry]) -> list[FinishedGame]:
    games = []
    for entry in entries:
        with suppress(OSError, UnusableFileError):  # The backup's copy then stands in for it.
            games.append(history.load(entry))
    return games


def _moves_of(match: Match) -> Moves:
    return match.game.moves + match.game.undone_moves


def _leads_to(start: Moves, moves: Moves) -> bool:
    return moves[: len(start)] == start


def _merge_analyses(folder: DataFolder, backup: Backup) -> None:
    """One that is in progress here stays so, and is not put aside as well."""
    ours, theirs = folder.load(ANALYSIS_FILE, ANALYSIS_FORMAT), backup.analysis
    if theirs and (ours is None or ours.is_blank):
        folder.save(ANALYSIS_FILE, ANALYSIS_FORMAT, ours := theirs)
    in_progress = ours and fingerprint(ours)
    for tree in (*backup.earlier_analyses, theirs):
        if tree and fingerprint(tree) != in_progress:
            Shelf(folder).put_aside(tree)


def _merge_learner(folder: DataFolder, name: str, theirs: LearnerState) -> str:
    """Two trainings cannot be added without counting their common part twice, so one is chosen."""
    board, notice = theirs.learner.board, ""
    file, format_ = file_name(name, board), state_format(name, board)

    def choose(ours: LearnerState | None) -> LearnerState:
        nonlocal notice
        if not ours or not (ours.learner.games or ours.earlier) or ours.learner == theirs.learner:
            return theirs
        notice = sentence(
            "{name} on {board} differs in the backup. The one with more training plays.",
            name=player_title(name, board),
            board=board_title(board),
        )
        lesser, better = sorted((theirs, ours), key=lambda state: state.learner.games)
        kept = folder.save(f"{file}.kept-at-{lesser.learner.games}-games", format_, lesser)
        return better if kept else ours

    folder.update(file, format_, choose)
    return notice
