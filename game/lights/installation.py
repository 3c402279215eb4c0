"""An installation: a cube of lights with no screen, which visitors play from their phones."""

import asyncio
from collections import deque
from collections.abc import Callable, Collection
from contextlib import closing, suppress
from dataclasses import replace
from random import getrandbits
from time import monotonic

from game.lights import LampPicture, Lamps
from game.match import MoveRequest, Picture
from game.online.protocol import (
    INSTALLATION_ROOM,
    Code,
    Decline,
    Rematch,
    RoomAction,
    RoomState,
    Undo,
)
from game.online.server import Lobby, RefusedError, Room, RoomRecord, SeatedPlayer, Visitor
from game.rules import Board, Player
from game.seats import HUMAN, Seat
from game.steps import Finished
from game.worker import ProcessWorker

SECONDS_TO_MOVE = 60
SECONDS_TO_RECONNECT = 20
"""For a player who is not connected when it is their move."""
SECONDS_BETWEEN_GAMES = 8
SECONDS_TO_REPLY, SECONDS_TO_PERFORM = 0.8, 1.5
"""The least that an AI takes against a person, and against another AI."""
_OPEN_MOVES = 2
"""For this long a newcomer takes over from the AI: friends seldom scan at the same moment."""
_PERFORMERS = SeatedPlayer("", "", kind="medium"), SeatedPlayer("", "", kind="easy")
_TICK_SECONDS = 0.1
PLACE_KEPT_SECONDS = 300
"""For a visitor whose phone has gone to sleep."""
_LONGEST_QUEUE = 200


class VisitorQueue:
    """The visitors who want a seat, each known by their key."""

    def __init__(self) -> None:
        self._seen_at: dict[str, float] = {}
        self._had_a_turn: deque[str] = deque(maxlen=_LONGEST_QUEUE)

    def arrive(self, key: str, now: float) -> None:
        """Queue a newcomer. Others must ask, since a phone in a pocket reconnects by itself."""
        if key not in self._had_a_turn:
            self.join(key, now)

    def join(self, key: str, now: float) -> None:
        self._seen_at[key] = now

    def leave(self, key: str) -> None:
        self._seen_at.pop(key, None)
        if key not in self._had_a_turn:
            self._had_a_turn.append(key)

    def waiting(self, present: Collection[str]) -> list[str]:
        """Those who wait, in order. The absent are passed over, but keep their places."""
        return [key for key in self._seen_at if key in present]

    def forget_absent(self, present: Collection[str], now: float) -> None:
        self._seen_at |= dict.fromkeys(self.waiting(present), now)
        absent = [key for key in self._seen_at if key not in present]
        for place, key in enumerate(absent):
            if place >= _LONGEST_QUEUE or now - self._seen_at[key] > PLACE_KEPT_SECONDS:
                del self._seen_at[key]


class InstallationRoom(Room):
    """The installation's one room, which decides who sits, and when.

    It is given the time, and does no thinking. `Rematch` joins the queue here, and `Decline`
    leaves it. There is no undo.
    """

    is_permanent = True

    def __init__(
        self, record: RoomRecord, save: Callable[[RoomRecord], None], opponent: str, now: float
    ) -> None:
        super().__init__(record, save)
        self._opponent = SeatedPlayer("", "", kind=opponent)
        self._queue = VisitorQueue()
        self._now = self._turn_began = self._mover_seen = now
        self._advance()

    def seat_for(self, visitor: Visitor) -> None:
        """Give a newcomer no seat, since seats are given from the queue."""

    def states_for(self, visitors: list[Visitor]) -> list[RoomState]:
        places = {key: place for place, key in enumerate(self._waiting(), 1)}
        return [
            replace(state, seconds_to_move=SECONDS_TO_MOVE, place=places.get(visitor.key, 0))
            for visitor, state in zip(visitors, super().states_for(visitors), strict=True)
        ]

    def enter(self, visitor: Visitor) -> None:
        if not self.side_of(visitor):
            self._queue.arrive(visitor.key, self._now)
        self.visitors.append(visitor)
        self._advance()
        self._announce()

    def request(self, visitor: Visitor, action: RoomAction) -> None:
        is_playing = self.side_of(visitor) and not self.record.result
        if isinstance(action, Rematch) and not is_playing:
            self._queue.join(visitor.key, self._now)
            self._advance()
            self._announce()
        elif isinstance(action, Decline) and not is_playing:
            self._queue.leave(visitor.key)
            self._announce()
        elif isinstance(action, Undo):
            raise RefusedError(Code.ILLEGAL)
        else:
            super().request(visitor, action)

    def change(self, record: RoomRecord) -> None:
        self._turn_began = self._mover_seen = self._now
        super().change(record)

    def tick(self, now: float) -> None:
        """Move the clock on. Call this several times a second."""
        self._now, present = now, self._names()
        self._queue.forget_absent(present, now)
        if (mover := self._mover()) and mover.key in present:
            self._mover_seen = now
        self._advance()

    def move_request(self, seed: int) -> MoveRequest | None:
        """What to ask the AI, if it is to move."""
        mover = self._mover()
        if not mover or mover.kind == HUMAN:
            return None
        return MoveRequest(Seat(mover.kind), seed, self.position)

    @property
    def ai_seconds(self) -> float:
        return SECONDS_TO_REPLY if self._people() else SECONDS_TO_PERFORM

    def _advance(self) -> None:
        record, waiting, people = self.record, self._waiting(), self._people()
        waited = self._now - self._turn_began
        is_finished = record.result and waited >= SECONDS_BETWEEN_GAMES
        if is_finished or not record.is_full or (waiting and not people):
            self._next_game()
        elif self._has_walked_away():
            self._unseat(self.position.to_move)
        elif (
            waiting and len(people) == 1 and len(record.moves) <= _OPEN_MOVES and not record.result
        ):
            self.change(record.with_seat(people[0].opponent, self._seated(waiting[0])))

    def _next_game(self) -> None:
        for side in self._people():
            if (player := self.record.seat(side)) and player.key not in self._waiting():
                self._queue.leave(player.key)
        seats = list(map(self._seated, self._waiting()[:2]))
        # The performers change sides, so that one colour does not always win.
        performers = _PERFORMERS[:: -1 if self.record.revision % 2 else 1]
        x, o, *_ = [*seats, self._opponent] if seats else performers
        self.change(RoomRecord(self.record.room, self.record.board, x, o))

    def _has_walked_away(self) -> bool:
        mover = self._mover()
        late = min(self._turn_began + SECONDS_TO_MOVE, self._mover_seen + SECONDS_TO_RECONNECT)
        return mover is not None and mover.kind == HUMAN and self._now >= late

    def _unseat(self, side: Player) -> None:
        """Give a seat to the AI, if there is a person for it to finish the game against."""
        if side.opponent in self._people():
            self.change(self.record.with_seat(side, self._opponent))
        else:
            self._next_game()

    def _seated(self, key: str) -> SeatedPlayer:
        self._queue.leave(key)
        return SeatedPlayer(key, self._names()[key])

    def _mover(self) -> SeatedPlayer | None:
        return None if self.record.result else self.record.seat(self.position.to_move)

    def _people(self) -> list[Player]:
        players = {side: self.record.seat(side) for side in Player}
        return [side for side, player in players.items() if player and player.kind == HUMAN]

    def _names(self) -> dict[str, str]:
        return {visitor.key: visitor.name for visitor in self.visitors}

    def _waiting(self) -> list[str]:
        return self._queue.waiting(self._names())


class Installation:
    """Runs an installation on a server's event loop: its clock, its AIs and its lamps."""

    def __init__(self, lobby: Lobby, lamps: Lamps, board: Board, opponent: str) -> None:
        """Open the room. A visitor's game that a restart cut short goes on."""
        self._lobby, self._lamps = lobby, lamps
        record = RoomRecord(INSTALLATION_ROOM, board.name)
        with suppress(RefusedError):
            if (stored := lobby.find(INSTALLATION_ROOM)) and stored.record.board == board.name:
                record = stored.record
        self._stored_a_person = True
        self._light(record)
        self._room = InstallationRoom(record, self._on_change, opponent, monotonic())
        lobby.rooms[INSTALLATION_ROOM] = self._room

    async def run_until(self, stopping: asyncio.Event) -> None:
        # In a thread, a search would hold up the server's interpreter.
        with closing(ProcessWorker()) as worker:
            while not stopping.is_set():
                await self._tick()
                seed = getrandbits(32)
                if request := self._room.move_request(seed):
                    cell = await self._choose_move(worker, request)
                    # Meanwhile a visitor may have taken the seat, or begun another game.
                    if self._room.move_request(seed) == request:
                        self._room.play(cell)

    async def _tick(self) -> None:
        await asyncio.sleep(_TICK_SECONDS)
        self._room.tick(monotonic())

    async def _choose_move(self, worker: ProcessWorker, request: MoveRequest) -> int:
        """Ask the worker for a move. If it fails, the move is chosen here, where an error shows."""
        worker.start(request)
        answers, due = list(worker.messages()), monotonic() + self._room.ai_seconds
        while monotonic() < due or not (answers and isinstance(answers[-1], Finished)):
            await self._tick()
            answers += worker.messages()
        return request() if isinstance(answers[0], Finished) else int(answers[0])

    def _light(self, record: RoomRecord) -> None:
        self._lamps.show(LampPicture(Picture(record.position, next(reversed(record.moves), None))))

    def _on_change(self, record: RoomRecord) -> None:
        """Light every game, and store only visitors': the AIs' own would wear out a memory card."""
        self._light(record)
        has_person = any(player and player.key for player in (record.x, record.o))
        if has_person or self._stored_a_person:
            with suppress(RefusedError):  # A full disk stops nothing. The database has reported it.
                self._lobby.save(record)
            self._stored_a_person = has_person
