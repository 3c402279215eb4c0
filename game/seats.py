"""Seats: who plays each side of a game."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import PurePath
from typing import Annotated, NamedTuple

from game.ai.learning.strategies import LEARNER_NAMES, LEVEL_NAMES, plays
from game.rules import Board, Player

HUMAN = "human"
RIVAL = "rival"
SEAT_KINDS = (HUMAN, *LEVEL_NAMES, RIVAL, *LEARNER_NAMES)
BOT = "bot"
"""Not among `SEAT_KINDS`, so nothing that is stored or received can seat one."""
GUEST, REMOTE = "guest", "remote"


@dataclass(frozen=True)
class Seat:
    """A person or an AI."""

    kind: Annotated[str, SEAT_KINDS] = HUMAN
    name: str = ""
    """A person's name, if it is known. It is text to show, and means nothing."""
    player: str = ""
    """The id of a person's profile, `GUEST`, or `REMOTE` for someone at another screen. It is
    empty for an AI, and for a person in a game that was read from text."""
    strength: Annotated[float, lambda strength: 0 <= strength < 99] = 0.0
    """Rival's, which is fixed for a game."""

    @classmethod
    def called(cls, who: str) -> "Seat":
        """The seat that a flag, a setting or a game's text means by `who`."""
        return cls(who) if who in SEAT_KINDS else cls(name=who)

    def __str__(self) -> str:
        return self.name or self.kind

    @property
    def is_person(self) -> bool:
        return self.kind == HUMAN

    @property
    def is_remote(self) -> bool:
        return self.player == REMOTE

    @property
    def has_profile(self) -> bool:
        return self.player not in ("", GUEST, REMOTE)

    @property
    def learns(self) -> bool:
        return self.kind in LEARNER_NAMES

    def plays(self, board: Board) -> bool:
        return self.kind in (HUMAN, RIVAL) or plays(self.kind, board)


@dataclass(frozen=True)
class BotSeat(Seat):
    file: str = ""

    @classmethod
    def running(cls, file: str) -> "BotSeat":
        """Only for a file that the player has just chosen."""
        return cls(BOT, PurePath(file).stem, file=file)


def seats_at(board: Board) -> list[Seat]:
    return [seat for seat in map(Seat, SEAT_KINDS) if seat.plays(board)]


class Pairing(NamedTuple):
    """The two seats of a game."""

    x: Seat
    o: Seat
    first: Player | None = Player.X
    """The side of the seat that began the match as X, if known. It tells equal seats apart.

    The rematch of a series carries it on, so that each player keeps their colour."""

    @classmethod
    def of(cls, x: str, o: str, first: Player | None = Player.X) -> "Pairing":
        return cls(Seat.called(x), Seat.called(o), first)

    def seat(self, side: Player) -> Seat:
        return self.x if side is Player.X else self.o

    @property
    def seats(self) -> tuple[Seat, Seat]:
        return self.x, self.o

    def side_of(self, player: str) -> Player | None:
        return (
            Player.X if self.x.player == player else Player.O if self.o.player == player else None
        )

    def swapped(self) -> "Pairing":
        return Pairing(self.o, self.x, self.first and self.first.opponent)

    @property
    def lone_person(self) -> Player | None:
        """The person's side, in a game between a person and an AI."""
        if self.x.is_person == self.o.is_person:
            return None
        return Player.X if self.x.is_person else Player.O

    @property
    def ai(self) -> Seat:
        """The AI's seat, in a game between a person and an AI."""
        return self.o if self.x.is_person else self.x

    @property
    def home_side(self) -> Player:
        """The side that has X's colour: the one person here, or else whoever began as X."""
        here = [
            side for side in Player if self.seat(side).is_person and not self.seat(side).is_remote
        ]
        return here[0] if len(here) == 1 else self.first or Player.X

    @property
    def rated_side(self) -> Player | None:
        """The person's side, if the opponent is one that has a rating."""
        return None if self.ai.learns or self.has_bot else self.lone_person

    def stand_in(self, side: Player) -> Seat:
        """Who plays that side in a second try: the same AI if its play is known, or Perfect."""
        seat = self.seat(side)
        # A game that was read from text has no `first`, nor Rival's strength.
        unrated = seat.kind in (HUMAN, BOT) or seat.learns
        unknown = unrated or (seat.kind == RIVAL and self.first is None)
        return Seat("perfect") if unknown else seat

    def concerns(self, player: str) -> bool:
        """Whether this is one of a player's games. A game between two AIs is everyone's."""
        return player in (self.x.player, self.o.player) or self.is_watched

    def with_seat(self, side: Player, seat: Seat) -> "Pairing":
        return self._replace(x=seat) if side is Player.X else self._replace(o=seat)

    def with_seats(self, change: Callable[[Seat], Seat]) -> "Pairing":
        return Pairing(change(self.x), change(self.o), self.first)

    @property
    def has_bot(self) -> bool:
        return BOT in (self.x.kind, self.o.kind)

    @property
    def is_watched(self) -> bool:
        return not (self.x.is_person or self.o.is_person)

    @property
    def learners(self) -> dict[str, list[Player]]:
        """Each learner's name, and the sides that it plays."""
        learners = dict.fromkeys(seat for seat in (self.x, self.o) if seat.learns)
        return {
            seat.kind: [side for side in Player if self.seat(side) == seat] for seat in learners
        }
