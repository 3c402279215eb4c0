"""Games by message among the stored games.

A stored game's id is the identity that its codes carry, and the side that is played here. A
rematch has the next identity, so it is one game even if both players start it.
"""

from collections import defaultdict
from contextlib import suppress
from os import urandom

from game.play.history import Entry
from game.play.match import MESSAGE_ID, Match, Score, fork_id, new_game
from game.play.saved_matches import SavedMatches
from game.players.seats import REMOTE, Pairing, Seat
from game.rules.board import Board
from game.rules.position import Player
from game.rules.record import GameRecord
from game.sharing.codes import IDENTITY_BYTES, Turn
from game.storage.files import UnusableFileError

_IDENTITIES = 256**IDENTITY_BYTES


def own_side(pairing: Pairing) -> Player:
    return Player.O if pairing.x.is_remote else Player.X


def own_seat(match: Match) -> Seat:
    return match.pairing.seat(own_side(match.pairing))


def identity_of(game_id: str) -> int:
    return int(game_id.partition("-")[0], 16)


def turn_of(game_id: str, record: GameRecord, pairing: Pairing, resigned: Player | None) -> Turn:
    """A game as the player here sends it."""
    side = own_side(pairing)
    name = pairing.seat(side).name
    return Turn(identity_of(game_id), record.board, record.moves, side, name, resigned)


class MessageGames:
    """Those stored at one moment, finished or not, of every player here."""

    def __init__(self, saved: SavedMatches) -> None:
        self._history = saved.history
        self._matches: defaultdict[int, list[Match]] = defaultdict(list)
        self._entries: defaultdict[int, list[Entry]] = defaultdict(list)
        for match in saved:
            if match.is_by_message:
                self._matches[identity_of(match.game_id)].append(match)
        for entry in saved.history:
            if MESSAGE_ID.fullmatch(entry.game_id):
                self._entries[identity_of(entry.game_id)].append(entry)

    def find(self, identity: int, board: Board) -> list[Match]:
        """There are several if both sides are played here, or the game has gone two ways."""
        matches = self._matches[identity]
        for entry in self._entries[identity]:
            if all(match.game_id != entry.game_id for match in matches):
                with suppress(OSError, UnusableFileError):
                    matches.append(self._finished(entry))
        return [match for match in matches if match.position.board is board]

    def begin(
        self, board: Board, me: Seat, side: Player, friend: str = "", identity: int | None = None
    ) -> Match:
        """A game with no moves, which is not stored yet."""
        if identity is None:
            identity = int.from_bytes(urandom(IDENTITY_BYTES), "big")
        game_id = f"{identity:010x}-{int(side is Player.O)}"
        known: list[Match | Entry] = [*self._matches[identity], *self._entries[identity]]
        if any(each.game_id == game_id for each in known):
            game_id = fork_id(game_id)
        score = self._earlier_score(identity, side)
        pairing = Pairing(me, me, Player.O if sum(score) % 2 else Player.X)
        pairing = pairing.with_seat(side.opponent, Seat(name=friend, player=REMOTE))
        return Match(new_game(board), pairing, 0, sum(score), score, game_id)

    def rematch(self, match: Match) -> Match:
        """The next game with sides swapped, or the first after it that is still going."""
        board, me, side = match.position.board, own_seat(match), own_side(match.pairing).opponent
        identity = (identity_of(match.game_id) + 1) % _IDENTITIES
        for begun in self.find(identity, board):
            if own_side(begun.pairing) is side:
                return self.rematch(begun) if begun.is_over and not begun.is_unsent else begun
        return self.begin(board, me, side, match.pairing.seat(side).name, identity)

    def _earlier_score(self, identity: int, side: Player) -> Score:
        """Of the run of rematches that led to a game. Its first seat began the run as X."""
        winners: list[bool | None] = []
        while True:
            identity, side = (identity - 1) % _IDENTITIES, side.opponent
            mine = [each for each in self._entries[identity] if own_side(each.pairing) is side]
            if not mine:
                break
            winners.append(mine[0].winner is side if mine[0].winner else None)
        began_as_x = side is Player.O
        return Score(*map(winners.count, (began_as_x, not began_as_x, None)))

    def _finished(self, entry: Entry) -> Match:
        record, pairing, _, resigned = self._history.load(entry)
        score = self._earlier_score(identity_of(entry.game_id), own_side(pairing))
        match = Match(new_game(record.board), pairing, 0, sum(score), score, entry.game_id, True)
        for cell in record.moves:
            match.game.make_move(cell)
        match.resigned = resigned
        match.sent = match.steps
        return match
