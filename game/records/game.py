"""A game: the one stored fact, from which scores, ratings and statistics are derived."""

import re
from dataclasses import dataclass, field, replace
from datetime import datetime
from enum import Enum
from functools import cached_property
from os import urandom
from typing import Annotated, NamedTuple

from game.rules import Board, GameOverError, GameRecord, Player, Position
from game.seats import Pairing
from game.storage import Count, Format, Identity
from game.words import sentence

LONGEST_CLOCK = 3600
Seconds = Annotated[int, range(1, LONGEST_CLOCK + 1).__contains__]


class Reason(str, Enum):
    LINE = "line"
    SCORE = "score"
    DRAW = "draw"
    RESIGNATION = "resignation"
    FORFEIT = "forfeit"
    TIME = "time"


class Outcome(NamedTuple):
    winner: Player | None
    reason: Reason

    @classmethod
    def of(
        cls, position: Position, resigned: Player | None = None, on_time: bool = False
    ) -> "Outcome | None":
        """How the game has ended, or None if it goes on."""
        if resigned:
            return cls(resigned.opponent, Reason.TIME if on_time else Reason.RESIGNATION)
        if position.winner:
            return cls(position.winner, Reason.SCORE if position.points else Reason.LINE)
        return cls(None, Reason.DRAW) if position.is_over else None


class Venue(str, Enum):
    SCREEN = "screen"
    MESSAGE = "message"
    LIVE = "live"


class Series(str, Enum):
    """A match that ends with a champion."""

    THREE = "first-to-three"
    CUP = "cup"


class Score(NamedTuple):
    """A match's score. Wins go to a seat, so they follow a player who changes sides."""

    first: Count = 0
    second: Count = 0
    draws: Count = 0


class Clock(NamedTuple):
    """The seconds that each side starts with and gains by a move, and what each has spent.

    It reads no time itself: whoever runs it says how much has passed.
    """

    x: Seconds
    o: Seconds
    increment: Annotated[int, range(LONGEST_CLOCK + 1).__contains__] = 0
    x_spent: Count = 0
    """In milliseconds."""
    o_spent: Count = 0
    off: bool = False
    """Whether Undo has switched it off for the rest of this game."""

    def left(self, side: Player, moves: int) -> float:
        """A side's seconds, when the game has had so many moves."""
        is_x = side is Player.X
        start, spent = (self.x, self.x_spent) if is_x else (self.o, self.o_spent)
        return max(0, start + self.increment * ((moves + is_x) // 2) - spent / 1000)

    def after(self, seconds: float, moves: int) -> "Clock":
        """The clock when the side to move has thought for so much longer."""
        side = Player.O if moves % 2 else Player.X
        spent = round(1000 * max(0, min(seconds, self.left(side, moves))))
        if side is Player.X:
            return self._replace(x_spent=self.x_spent + spent)
        return self._replace(o_spent=self.o_spent + spent)

    def runs_in(self, position: Position) -> bool:
        """The first move is free, and nobody loses on time a game that cannot be won."""
        return bool(position.move_count) and not (self.off or position.is_dead)

    def afresh(self, swapped: bool = False) -> "Clock":
        """The clock for another game. A time follows its player to the other side."""
        x, o = (self.o, self.x) if swapped else (self.x, self.o)
        return Clock(x, o, self.increment)


def new_identity() -> str:
    return urandom(8).hex()


@dataclass(frozen=True)
class Game:
    """A game as it stands, finished or not.

    A game can go several ways: by Undo after its end, in two windows or on two devices. Each way is
    a `Game` with the same `id`. It is rated and counted once: see `precedence`.
    """

    board: Board
    pairing: Pairing
    moves: tuple[int, ...] = ()
    undone: tuple[int, ...] = ()
    """The moves that Redo would play, in order."""
    outcome: Outcome | None = None
    id: Identity = field(default_factory=new_identity)
    match: Identity = field(default_factory=new_identity)
    """The identity that it shares with its rematches."""
    number: Count = 0
    """Its place in the match."""
    head_start: Score = Score()  # noqa: RUF009
    """What the match had scored in games that were never stored with it."""
    venue: Venue = Venue.SCREEN
    seed: int = 0
    given: Count = 0
    """How many moves were set up rather than played. Undo stops there, and nothing counts it."""
    attempt: Count = 0
    """How many times it has been taken up again after an ending."""
    rated: bool = False
    helped: bool = False
    """Whether it has had a hint or an undo."""
    sent: Count | None = None
    """In a game by message, the `steps` of the latest code that was sent or received."""
    when: datetime | None = None
    """The clock's time when it was last played. It is only shown."""
    order: Count = 0
    """Its place in the order of play, or 0 until it is stored. See `GameStore.save`."""
    hidden_from: frozenset[str] = frozenset()
    """The players who have deleted it."""
    uncounted_for: frozenset[str] = frozenset()
    """The players who have reset their statistics since."""
    clock: Clock | None = None
    series: Series | None = None
    """What its match is played for. See `Standing`."""

    @classmethod
    def of(cls, record: GameRecord, pairing: Pairing | None = None) -> "Game":
        """The game in a text, a code or an analysis."""
        pairing = pairing or Pairing.of(record.x, record.o, first=None)
        outcome = Outcome.of(record.end, record.resigned, record.on_time)
        return cls(record.board, pairing, record.moves, outcome=outcome, given=record.given)

    @cached_property
    def record(self) -> GameRecord:
        x, o = map(str, self.pairing.seats)
        return GameRecord(self.board, self.moves, x, o, self.given, self.resigned, self.on_time)

    @cached_property
    def position(self) -> Position:
        return Position.after(self.board, self.moves)

    @property
    def line(self) -> tuple[int, ...]:
        """All the moves that it remembers."""
        return self.moves + self.undone

    @property
    def last_move(self) -> int | None:
        return self.moves[-1] if self.moves else None

    @property
    def is_over(self) -> bool:
        return self.outcome is not None

    @property
    def winner(self) -> Player | None:
        return self.outcome.winner if self.outcome else None

    @property
    def score(self) -> float:
        """Of a finished game: 1, 0.5 or 0. It is the person's against an AI, and otherwise X's."""
        side = self.pairing.lone_person or Player.X
        return 0.5 if self.winner is None else float(self.winner is side)

    @property
    def resigned(self) -> Player | None:
        """The side that resigned, forfeited or ran out of time."""
        winner, reason = self.outcome or (None, None)
        gave_up = reason in (Reason.RESIGNATION, Reason.FORFEIT, Reason.TIME)
        return winner.opponent if winner and gave_up else None

    @property
    def on_time(self) -> bool:
        """Whether it was lost on time."""
        return self.outcome is not None and self.outcome.reason is Reason.TIME

    @property
    def is_forfeit(self) -> bool:
        return self.outcome is not None and self.outcome.reason is Reason.FORFEIT

    @property
    def awaits_person(self) -> bool:
        """Whether someone at this screen is to move."""
        seat = self.pairing.seat(Player.O if len(self.moves) % 2 else Player.X)
        return not self.is_over and seat.is_person and not seat.is_remote

    @property
    def has_own_move(self) -> bool:
        """Whether there is a move to undo. An AI's opening against a person is not one."""
        waiting = Player.X if self.given % 2 else Player.O
        return len(self.moves) > self.given + (self.pairing.lone_person is waiting)

    @property
    def has_begun(self) -> bool:
        """Whether it holds a person's moves or a result, or a friend waits on it."""
        return self.has_own_move or self.is_over or bool(self.undone) or self.sent is not None

    @property
    def is_blank(self) -> bool:
        """Whether it stands at its start, and no friend waits on it."""
        return not (self.is_over or self.has_own_move or self.is_by_message)

    @property
    def is_at_stake(self) -> bool:
        """Whether it is a rated game that the player can leave only by finishing or losing it."""
        return self.rated and self.has_own_move and not self.is_over

    @property
    def is_by_message(self) -> bool:
        return self.venue is Venue.MESSAGE

    @property
    def own_side(self) -> Player:
        """The side played here, in a game against a friend elsewhere."""
        return Player.O if self.pairing.x.is_remote else Player.X

    @property
    def strand(self) -> tuple[object, ...]:
        """What no move changes. Several players here may each have a copy of a game by message."""
        holder = self.own_side, self.pairing.seat(self.own_side).player
        return self.id, self.board, self.attempt, self.is_by_message and holder

    @property
    def steps(self) -> int:
        """The moves, and one more for a resignation."""
        return len(self.moves) + bool(self.resigned)

    @property
    def is_unsent(self) -> bool:
        """Whether the friend in a game by message is owed a code."""
        return self.venue is Venue.MESSAGE and not self.awaits_person and self.sent != self.steps

    @property
    def is_finished(self) -> bool:
        """Whether it counts. An ending by message can be undone until it is sent, and does not."""
        return self.outcome is not None and not self.is_unsent

    @property
    def is_rated_ending(self) -> bool:
        """Whether it is an ending that no later one replaces."""
        return self.rated and self.is_over and bool(self.moves)

    @property
    def precedence(self) -> tuple[bool, int, int, tuple[int, ...]]:
        """Of a game's endings, the one with the greatest precedence is counted.

        That is the first that was rated, or else the last. By message it is the one with the fewest
        moves, and then the resignation of the player to move: both friends then choose alike,
        whichever code reached them first.
        """
        if self.is_by_message:
            to_move = Player.O if len(self.moves) % 2 else Player.X
            return False, -len(self.moves), self.resigned is to_move, self.moves
        if self.is_rated_ending:
            return True, 0, -self.order, self.moves
        return False, self.attempt, self.order, self.moves

    def after(self, move: int | str) -> "Game":
        """The game after a move, by number or name. Raises `MoveError`."""
        if self.is_over:
            raise GameOverError
        outcome, cell = Outcome.of(self.position.play(move)), self.position.cell_for(move)
        return replace(self, moves=(*self.moves, cell), undone=(), outcome=outcome)

    def at_move(self, count: int) -> "Game":
        """The game after so many moves of its line, with the rest undone."""
        moves, undone = self.line[:count], self.line[count:]
        outcome = Outcome.of(Position.after(self.board, moves))
        return replace(self, moves=moves, undone=undone, outcome=outcome)

    def lost_by(self, side: Player, reason: Reason = Reason.RESIGNATION) -> "Game":
        return replace(self, outcome=Outcome(side.opponent, reason))

    def following(self) -> "Game":
        """The match's next game: with sides swapped if this one is over and was not set up."""
        pairing = self.pairing._replace(first=self.pairing.first or Player.X)
        swaps = self.is_over and not self.given
        return Game(
            self.board,
            pairing.swapped() if swaps else pairing,
            self.moves[: self.given],
            match=self.match,
            number=self.number + 1,
            seed=self.seed,
            given=self.given,
            clock=self.clock and self.clock.afresh(swaps),
        )

    def checked(self, position: Position | None = None) -> "Game":
        """Replay a game that comes from outside, unless its `position` has been reached already.

        Raises ValueError if it cannot have happened.
        """
        position = position or Position.after(self.board, self.moves)
        if self.undone:
            Position.after(self.board, self.line)
        cut_short = self.resigned or self.outcome == (None, Reason.DRAW)
        if not (
            (self.outcome == Outcome.of(position) or (cut_short and not position.is_over))
            and self.given <= len(self.moves) - position.is_over
            and all(seat.plays(self.board) for seat in self.pairing.seats)
            and (not self.is_by_message or re.fullmatch("[0-9a-f]{10}", self.id))
        ):
            raise ValueError(sentence("a game in it is impossible"))
        return self


MATCH_BITS = 12


def message_ids(identity: int) -> tuple[str, str]:
    """The ids of a game by message and of its match, from the identity that its codes carry.

    A rematch has the next identity, so a match's games differ only in their low bits.
    """
    return f"{identity:010x}", f"{identity >> MATCH_BITS:07x}"


GAME_FORMAT = Format.of("game", 6, Game)
