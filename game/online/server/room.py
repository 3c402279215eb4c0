"""A room of the server: two seats, their game, and who is there.

It knows of no socket and no database.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from hashlib import sha256
from time import monotonic
from typing import Any

from game.online import protocol
from game.online.protocol import (
    DRAW,
    Code,
    Occupant,
    RoomAction,
    RoomStanding,
    RoomState,
    result_of,
)
from game.records import Clock
from game.rules import Player, Position
from game.seats import HUMAN


@dataclass
class RefusedError(Exception):
    """A client's request was refused, and nothing changed."""

    code: Code


def key_of(token: str) -> str:
    """The hash by which the server knows a client, so that a stolen database gives away no seat."""
    return sha256(token.encode()).hexdigest()


@dataclass(frozen=True)
class SeatedPlayer:
    """The person or AI that holds a seat."""

    key: str
    """Empty for an AI."""
    name: str
    wins: int = 0
    kind: str = HUMAN

    def shown(self, connected: bool) -> Occupant:
        return Occupant(self.name, connected or self.kind != HUMAN, self.wins, self.kind)


@dataclass(frozen=True)
class RoomRecord(RoomStanding[SeatedPlayer]):
    """What is stored of a room."""

    @property
    def is_full(self) -> bool:
        return bool(self.x and self.o)

    def with_seat(self, side: Player, player: SeatedPlayer | None) -> "RoomRecord":
        return replace(self, x=player) if side is Player.X else replace(self, o=player)

    def shown(self, you: Player | None, present: list[Player | None]) -> RoomState:
        """The state that one client is sent. `present` has the side of each connection."""
        seats: dict[str, Any] = {
            "x": self.x and self.x.shown(Player.X in present),
            "o": self.o and self.o.shown(Player.O in present),
        }
        return RoomState(**vars(self) | seats, you=you, watchers=present.count(None))


@dataclass(eq=False)
class Visitor:
    """One connection to a room: a player if a seat has its key, and otherwise a watcher."""

    key: str
    name: str
    show: Callable[[RoomState], None]
    dismiss: Callable[[Code], None]
    """Ends the connection, which then leaves the room."""
    shows_clock: bool = True
    entered_at: float = field(default_factory=monotonic)


class Room:
    """A live game and its visitors.

    A change is saved, and then shown to the visitors.
    Whatever is refused raises RefusedError, and changes nothing.
    """

    is_permanent = False
    """Whether it stays in memory when empty, and sends nobody away idle."""

    def __init__(
        self,
        record: RoomRecord,
        save: Callable[[RoomRecord], None] = lambda _: None,
        now: Callable[[], float] = monotonic,
    ) -> None:
        """`now` gives the seconds by which the game's clock runs."""
        self.record, self._save, self._time = record, save, now
        self.position = record.position
        self.visitors: list[Visitor] = []
        self.changed_at = monotonic()
        self._ticking_since: float | None = None
        """The clock is stopped at first, so that a server's downtime costs nobody."""

    def side_of(self, visitor: Visitor) -> Player | None:
        if self.record.x and self.record.x.key == visitor.key:
            return Player.X
        return Player.O if self.record.o and self.record.o.key == visitor.key else None

    def seat_for(self, visitor: Visitor) -> Player | None:
        """The seat that a newcomer takes. A room that seats people in another way overrides it."""
        return next((side for side in Player if not self.record.seat(side)), None)

    def states_for(self, visitors: list[Visitor]) -> list[RoomState]:
        """What each of these visitors is to be shown."""
        present = list(map(self.side_of, self.visitors))
        states = {side: self.record.shown(side, present) for side in set(present)}
        if self._is_ticking:
            clock = self._charged(self.record.clock)
            states = {s: replace(each, clock=clock, ticking=True) for s, each in states.items()}
        return [states[self.side_of(visitor)] for visitor in visitors]

    def enter(self, visitor: Visitor) -> None:
        """Seat a visitor if there is a place. One who returns may bring another name."""
        if side := self.side_of(visitor) or self.seat_for(visitor):
            held = self.record.seat(side)
            if not held or visitor.name not in ("", held.name):
                seated = replace(held or SeatedPlayer(visitor.key, ""), name=visitor.name)
                self._store(self.record.with_seat(side, seated))
            if self.record.clock and not visitor.shows_clock:
                self._store(replace(self.record, clock=None))
            if side is self.position.to_move and not self._is_ticking:
                self._restart_clock()
        self.visitors.append(visitor)
        self._announce()

    def leave(self, visitor: Visitor) -> None:
        """Take a visitor out of the room. A seat stays its holder's."""
        self.visitors.remove(visitor)
        if self._is_ticking and not self.visitors:  # The clock waits in an empty room.
            with suppress(RefusedError):
                self._store(self.record)
            self._ticking_since = None
        self._announce()

    def check_time(self) -> None:
        """End the game if the side to move has run out of time."""
        if self._is_ticking and (clock := self._charged(self.record.clock)):
            mover = self.position.to_move
            if not clock.left(mover, len(self.record.moves)):
                self.change(replace(self.record, resigned=mover, on_time=True, undo_offer=None))

    def request(self, visitor: Visitor, action: RoomAction) -> None:
        """Do what a visitor asks. A repeat is answered with the present state."""
        if not (side := self.side_of(visitor)):
            raise RefusedError(Code.NOT_SEATED)
        if not self.act(side, action):
            visitor.show(*self.states_for([visitor]))

    def act(self, side: Player, action: RoomAction) -> bool:
        """Act for a side. False for a repeat, which changes nothing."""
        self.check_time()
        record = self.record
        if isinstance(action, protocol.Undo | protocol.Decline):
            _require(action.revision == record.revision, Code.STALE)
        else:
            _require(action.game == record.game, Code.STALE)
        match action:
            case protocol.Move():
                after = self._after_move(record, side, action)
            case protocol.Resign():
                after = self._after_resigning(record, side)
            case protocol.Undo():
                after = self._after_undo(record, side)
            case protocol.Rematch():
                after = self._after_rematch(record, side)
            case protocol.Decline():
                _require(record.undo_offer or record.rematch_offer, Code.ILLEGAL)
                after = replace(record, undo_offer=None, rematch_offer=None)
        if after is not record:
            self.change(after)
        return after is not record

    def play(self, cell: int) -> None:
        """Move for whoever's turn it is, as for an AI."""
        move = protocol.Move(self.record.game, len(self.record.moves), cell)
        self.act(self.position.to_move, move)

    def change(self, record: RoomRecord) -> None:
        self._store(record)
        self._announce()

    def _store(self, record: RoomRecord) -> None:
        last = self.record
        if record.moves and record.moves[:-1] == last.moves:  # One more move needs no replay.
            position = self.position.play(record.moves[-1])
        else:
            position = record.position
        record = replace(record, revision=last.revision + 1, clock=self._charged(record.clock))
        record = _scored(record, position)
        self._save(record)
        self.record, self.position, self.changed_at = record, position, monotonic()
        if self._is_ticking or record.moves != last.moves:
            self._restart_clock()

    def _announce(self) -> None:
        for visitor, state in zip(self.visitors, self.states_for(self.visitors), strict=True):
            visitor.show(state)

    @property
    def _is_ticking(self) -> bool:
        return self._ticking_since is not None

    def _restart_clock(self) -> None:
        clock = self.record.clock
        is_timed = clock and clock.runs_in(self.position) and not self.record.result
        self._ticking_since = self._time() if is_timed else None

    def _charged(self, clock: Clock | None) -> Clock | None:
        """A stored clock, less the time that has passed since."""
        if clock and self._ticking_since is not None:
            return clock.after(self._time() - self._ticking_since, len(self.record.moves))
        return clock

    def _after_move(self, record: RoomRecord, side: Player, move: protocol.Move) -> RoomRecord:
        if record.moves[move.ply : move.ply + 1] == (move.cell,) and _mover(move.ply) is side:
            return record
        _require(move.ply == len(record.moves), Code.STALE)
        _require(not record.result, Code.ILLEGAL)
        _require(record.is_full and side is self.position.to_move, Code.NOT_YOUR_TURN)
        _require(self.position.playable >> move.cell & 1, Code.ILLEGAL)
        return replace(record, moves=(*record.moves, move.cell), undo_offer=None)

    def _after_resigning(self, record: RoomRecord, side: Player) -> RoomRecord:
        if record.resigned is side:
            return record
        _require(record.is_full and not record.result, Code.ILLEGAL)
        return replace(record, resigned=side, undo_offer=None)

    def _after_undo(self, record: RoomRecord, side: Player) -> RoomRecord:
        asker = record.undo_offer or side
        plies = [ply for ply in range(len(record.moves)) if _mover(ply) is asker]
        _require(plies and not record.result, Code.ILLEGAL)
        if asker is not side:
            clock = record.clock and record.clock._replace(off=True)
            return replace(record, moves=record.moves[: plies[-1]], undo_offer=None, clock=clock)
        return record if record.undo_offer else replace(record, undo_offer=side)

    def _after_rematch(self, record: RoomRecord, side: Player) -> RoomRecord:
        _require(record.result, Code.ILLEGAL)
        if record.rematch_offer is side.opponent:
            clock = record.clock and record.clock.afresh(swapped=True)
            return RoomRecord(
                record.room, record.board, record.o, record.x, draws=record.draws, clock=clock
            )
        return record if record.rematch_offer else replace(record, rematch_offer=side)


def _scored(record: RoomRecord, position: Position) -> RoomRecord:
    """The record with its result and the new score, if the game has just ended."""
    result = None if record.result else result_of(position, record.resigned)
    if result == DRAW:
        return replace(record, result=result, draws=record.draws + 1)
    if result and (winner := record.seat(Player(result))):
        winner = replace(winner, wins=winner.wins + 1)
        return replace(record, result=result).with_seat(Player(result), winner)
    return record


def _require(condition: object, otherwise: Code) -> None:
    if not condition:
        raise RefusedError(otherwise)


def _mover(ply: int) -> Player:
    return Player.O if ply % 2 else Player.X
