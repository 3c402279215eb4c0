"""Games by message: their runner, how a received code compares with them, and the words for that.

A rematch has the next identity, so it is one game even if both players start it.
"""

from collections.abc import Iterable
from dataclasses import replace
from enum import IntEnum, auto
from os import urandom
from typing import NamedTuple

from game.match import Change, MatchRunner
from game.online.codes import IDENTITY_BYTES, TurnCode
from game.records import MATCH_BITS, Game, Records, Venue, message_ids
from game.rules import Board, Player
from game.seats import REMOTE, Pairing, Seat
from game.words import Phrase, plural, sentence

_ROOM_FOR_REMATCHES = ~(1 << MATCH_BITS - 1 | 1)
"""A match's first identity is even, and in the lower half of those that the match can have."""


def begin(
    board: Board, me: Seat, side: Player, friend: str = "", identity: int | None = None
) -> Game:
    """A game with no moves, which is not stored yet."""
    if identity is None:
        identity = int.from_bytes(urandom(IDENTITY_BYTES), "big") & _ROOM_FOR_REMATCHES
    pairing = Pairing(me, me, Player.O if identity % 2 else Player.X)
    pairing = pairing.with_seat(side.opponent, Seat(name=friend, player=REMOTE))
    game_id, match = message_ids(identity)
    return Game(board, pairing, id=game_id, match=match, venue=Venue.MESSAGE)


def own_seat(game: Game) -> Seat:
    return game.pairing.seat(game.own_side)


def games_in_match(records: Records, identity: int, board: Board) -> list[Game]:
    """A match's stored games, of every player here and even if deleted, the latest first."""
    match = message_ids(identity)[1]
    return [
        records.profiles.with_present_names(game)
        for game in records.games
        if game.match == match and game.is_by_message and game.board is board
    ]


def rematch(records: Records, game: Game) -> Game:
    """The next game with sides swapped, or the first after it that is still going."""
    identity, side = (int(game.id, 16) + 1) % 256**IDENTITY_BYTES, game.own_side.opponent
    following = begin(game.board, own_seat(game), side, game.pairing.seat(side).name, identity)
    for begun in games_in_match(records, identity, game.board):
        if (begun.id, begun.own_side) == (following.id, side):
            return rematch(records, begun) if begun.is_finished else begun
    return following


class MessageRunner(MatchRunner):
    """The runner of a game by message. The friend's moves arrive through `take`."""

    @property
    def can_undo(self) -> bool:
        """My own resignation or last move, unless it ended the game and has been sent."""
        game = self.game
        return game.is_unsent if game.is_over else bool(game.moves) and not game.awaits_person

    def undo(self) -> None:
        if self.can_undo:
            game = self.game.at_move(len(self.game.moves) - (not self.game.resigned))
            sent = None if game.sent is None else min(game.sent, game.steps)
            self._change(replace(game, sent=sent), Change.UNDONE)

    def resign(self) -> None:
        """A move that the friend has not seen goes with the resignation."""
        if not self.game.is_over:
            self._change(self.game.lost_by(self.game.own_side), Change.RESIGNED)

    def mark_sent(self) -> None:
        if self.game.sent != self.game.steps:
            self._store(replace(self.game, sent=self.game.steps))

    def take(self, turn: TurnCode) -> None:
        """Go to where a code has got. A move of mine that crossed with its end is undone."""
        game, pairing = self.game, self.game.pairing
        if turn.name and (seat := pairing.seat(turn.sender)).is_remote:
            pairing = pairing.with_seat(turn.sender, replace(seat, name=turn.name))
        crossed = game.moves[len(turn.moves) :]
        game = replace(
            game, pairing=pairing, moves=turn.moves, undone=crossed, outcome=turn.outcome
        )
        self._change(replace(game, sent=game.steps), Change.MOVED)


class CodeStatus(IntEnum):
    """How a received code stands to the stored game, from the closest match to the loosest."""

    SAME = auto()
    """The friend's latest code, which is in the game already."""
    NEXT = auto()
    """It adds the friend's move, or their resignation."""
    OWN = auto()
    OLD = auto()
    LATE = auto()
    """It crossed with the end of the game."""
    AHEAD = auto()
    """It adds a move or a resignation of mine, which was not made here."""
    CHANGED = auto()
    NEW = auto()
    FOREIGN = auto()
    """Somebody else's finished game, which is not mine to keep."""


class Arrival(NamedTuple):
    """A received code, with the game that it belongs to."""

    turn: TurnCode
    status: CodeStatus
    game: Game
    """The stored game, or for a new one a game with no moves."""

    @property
    def agreed(self) -> int:
        """How many moves the code and the stored game have in common."""
        pairs = list(zip(self.turn.moves, self.game.moves, strict=False))
        return next((at for at, (a, b) in enumerate(pairs) if a != b), len(pairs))


def arrivals(records: Records, me: Seat, turns: Iterable[TurnCode]) -> list[Arrival]:
    """The furthest code of each game among `turns`, preferring the friend's to one's own."""
    furthest: dict[int, Arrival] = {}
    # A chat has its newest message last, but an e-mail has it first.
    for turn in turns:
        new, old = _arrival(records, me, turn), furthest.pop(turn.identity, None)
        furthest[turn.identity] = max(new, old or new, key=lambda each: _progress(each, me))
    return list(furthest.values())


def accept(records: Records, arrival: Arrival) -> Game:
    """Store what a code says. A game that went otherwise is kept beside the code's."""
    turn, status, game = arrival
    if status is CodeStatus.CHANGED:
        game = replace(game, moves=(), undone=(), outcome=None, order=0)
    runner = MessageRunner(game, records)
    runner.take(turn)
    return runner.game


def _progress(arrival: Arrival, me: Seat) -> tuple[bool, int, bool]:
    turn, status, _ = arrival
    # With no stored game, only the name tells my codes from the friend's.
    mine = status is CodeStatus.OWN or (
        status >= CodeStatus.NEW and bool(me.name) and turn.name == me.name
    )
    return not mine, len(turn.moves), bool(turn.resigned)


def _arrival(records: Records, me: Seat, turn: TurnCode) -> Arrival:
    new = begin(turn.board, me, turn.sender.opponent, turn.name, turn.identity)
    match = games_in_match(records, turn.identity, turn.board)
    stored = [game for game in match if game.id == new.id]
    mine = [game for game in stored if own_seat(game).player == me.player]
    # If another player here sent the code, it is an invitation to me; if it is for them, theirs.
    theirs = [game for game in stored if game.own_side is not turn.sender]
    if compared := [Arrival(turn, _status(turn, game), game) for game in mine or theirs]:
        return min(compared, key=lambda each: (each.status, -each.agreed))
    # A friend can resign before I have moved, or the game can have been played on another device.
    unanswered = turn.friend is None and len(turn.moves) <= (turn.sender is Player.X)
    in_my_match = any(_follows(new, game) for game in match)
    foreign = turn.outcome and not (unanswered or in_my_match)
    return Arrival(turn, CodeStatus.FOREIGN if foreign else CodeStatus.NEW, new)


def _follows(game: Game, other: Game) -> bool:
    """Whether two games of a match have the same player here, with sides that alternate."""
    apart = int(game.id, 16) - int(other.id, 16)
    same_side = game.own_side is other.own_side
    return own_seat(game).player == own_seat(other).player and same_side == (apart % 2 == 0)


def _status(turn: TurnCode, game: Game) -> CodeStatus:
    moves, side = game.moves, game.own_side
    shared = min(len(moves), len(turn.moves))
    if moves[:shared] != turn.moves[:shared]:
        return CodeStatus.CHANGED
    added = len(turn.moves) - len(moves)
    if added <= 0 and turn.resigned in (None, game.resigned):
        if turn.sender is side:
            return CodeStatus.OWN
        # All that has happened since may be my answer to it.
        since = game.steps - len(turn.moves) - bool(turn.resigned)
        resigned_since = game.resigned is turn.sender and not turn.resigned
        return CodeStatus.SAME if since <= 1 and not resigned_since else CodeStatus.OLD
    if added < -1:  # A resignation can cross with my move, but with no more.
        return CodeStatus.CHANGED
    if game.is_over and not _overrules(turn, game):
        return CodeStatus.LATE if added <= 1 else CodeStatus.CHANGED
    movers = {position.to_move for position in turn.record.positions[len(moves) : -1]}
    return CodeStatus.AHEAD if side in (*movers, turn.resigned, turn.sender) else CodeStatus.NEXT


def _overrules(turn: TurnCode, game: Game) -> bool:
    """Whether a code's ending stands in place of the game's own, with which it crossed."""
    theirs = replace(game, moves=turn.moves, outcome=turn.outcome)
    disputed = theirs.winner != game.winner and theirs.precedence > game.precedence
    return theirs.is_over and (game.is_unsent or disputed)


def friend_name(game: Game) -> str:
    """The friend's name, if known."""
    return game.pairing.seat(game.own_side.opponent).name


_WHY_UNCHANGED = {
    CodeStatus.SAME: Phrase("You have opened this code before. Nothing has changed."),
    CodeStatus.OWN: Phrase("That is your own code. It is for your friend to open."),
    CodeStatus.OLD: Phrase("That is an old code. The game has gone on since, and stays as it is."),
    CodeStatus.LATE: Phrase("The game had already ended here, so that code changes nothing."),
}


def describe_arrival(arrival: Arrival) -> str:
    """The notice about a received code. It is empty if the code simply carries the game on."""
    turn, status, _ = arrival
    if status is CodeStatus.NEW and len(turn.moves) > 1:
        return plural(
            "This game was not stored here. You take it up as {side}, after {count} move.",
            "This game was not stored here. You take it up as {side}, after {count} moves.",
            len(turn.moves),
            side=turn.sender.opponent,
        )
    return str(_WHY_UNCHANGED.get(status, ""))


def describe_conflict(arrival: Arrival) -> tuple[str, str]:
    """A title, and what the player needs to know to choose between their game and the code's."""
    turn, status, game = arrival
    if status is CodeStatus.AHEAD:
        return sentence("This code plays for you"), sentence(
            "It has a move or a resignation of yours that your game lacks. Use the code if you "
            "made that on another device, or sent it and then undid it. If not, keep your game."
        )
    at, moves = arrival.agreed, game.moves
    what = sentence("The game ends differently in this code.")
    if at < min(len(moves), len(turn.moves)):
        what = sentence(
            "{side}'s move {number} is different in this code.",
            side=turn.record.positions[at].to_move,
            number=at // 2 + 1,
        )
    kept = sentence(
        "If you use the code, your game stays on your page, and this becomes a second one."
    )
    return sentence("The game was changed"), " ".join((what, kept))
