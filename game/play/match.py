"""A match: a run of games between two seats, as it stands at its present game."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime
from os import urandom
from typing import NamedTuple

from game.players.seats import RIVAL, Pairing, Seat
from game.players.strategies import create_rival, create_strategy
from game.rules.board import Board
from game.rules.errors import GameOverError
from game.rules.position import Player, Position
from game.rules.record import GameRecord
from game.service import TicTacToeService

MESSAGE_ID = re.compile(r"([0-9a-f]{10}-[01])(--[0-9a-f]{8})?")
"""The id of a game by message: the identity in its codes, the side played here, and any fork."""
PLAYED_ON = "00-"
"""How the id of a game from a given position starts, since statistics read only files' names."""


def new_game(board: Board, moves: Iterable[int] = ()) -> TicTacToeService:
    game = TicTacToeService(board.size, board.rules.name)
    for cell in moves:
        game.make_move(cell)
    return game


def new_game_id() -> str:
    return urandom(8).hex()


def fork_id(game_id: str) -> str:
    """For a game that has gone its own way. One by message must still be found by its codes."""
    if game_id.startswith(PLAYED_ON):
        return PLAYED_ON + new_game_id()
    by_message = MESSAGE_ID.fullmatch(game_id)
    return f"{by_message[1]}--{urandom(4).hex()}" if by_message else new_game_id()


class Score(NamedTuple):
    """Wins go to a seat, not to X or O, so they follow a player who changes sides."""

    first: int = 0
    second: int = 0
    draws: int = 0


@dataclass(frozen=True)
class MoveRequest:
    """All that is needed to choose an AI's move, in a form that can go to another process."""

    seat: Seat
    seed: int
    position: Position

    def __call__(self) -> int:
        if self.seat.kind == RIVAL:
            return create_rival(self.seat.strength, self.seed).choose_move(self.position)
        return create_strategy(self.seat.kind, self.seed).choose_move(self.position)


@dataclass
class Match:
    """Only `MatchRunner` changes one."""

    game: TicTacToeService
    pairing: Pairing
    seed: int
    game_number: int = 0
    earlier_score: Score = Score()  # noqa: RUF009
    game_id: str = field(default_factory=new_game_id)
    """The present game's identity, which owes nothing to its moves, the seed or the clock."""
    has_ended: bool = False
    """Whether the game has ever reached an end, even one that was then undone."""
    given_moves: int = 0
    """How many moves were set up rather than played, and so cannot be undone."""
    saved_at: datetime | None = None
    is_practice: bool = False
    """Whether the game has had a hint or an undo."""
    resigned: Player | None = None
    sent: int | None = None
    """In a game by message, the `steps` of the latest code that was sent or received."""

    @classmethod
    def playing_on(cls, record: GameRecord, pairing: Pairing, seed: int) -> "Match":
        """A match from where an unfinished `record` ends, such as `tree.record(tree.current)`.

        It is stored and continued like any other, but is in no rating or statistics, and teaches
        no learner. Undo stops at its start, and each new game begins there with the same sides.
        """
        if record.end.is_over:
            raise GameOverError
        game, game_id = new_game(record.board, record.moves), PLAYED_ON + new_game_id()
        given = len(record.moves)
        return cls(game, pairing, seed, game_id=game_id, given_moves=given, is_practice=True)

    @property
    def is_played_on(self) -> bool:
        return self.game_id.startswith(PLAYED_ON)

    @property
    def position(self) -> Position:
        return self.game.position

    @property
    def is_over(self) -> bool:
        return self.position.is_over or self.resigned is not None

    @property
    def winner(self) -> Player | None:
        return self.resigned.opponent if self.resigned else self.position.winner

    @property
    def steps(self) -> int:
        """The moves, and one more for a resignation."""
        return self.position.move_count + bool(self.resigned)

    @property
    def is_by_message(self) -> bool:
        remote = self.pairing.x.is_remote or self.pairing.o.is_remote
        return remote and bool(MESSAGE_ID.fullmatch(self.game_id))

    @property
    def is_unsent(self) -> bool:
        """Whether the friend in a game by message is owed a code."""
        return self.is_by_message and not self.awaits_person and self.sent != self.steps

    @property
    def record(self) -> GameRecord:
        x, o, _ = self.pairing
        given = self.given_moves if self.is_played_on else 0
        return GameRecord(self.position.board, self.game.moves, str(x), str(o), given)

    @property
    def last_move(self) -> int | None:
        return next(reversed(self.game.moves), None)

    @property
    def awaits_person(self) -> bool:
        """Whether someone at this screen is to move."""
        seat = self.pairing.seat(self.position.to_move)
        return not self.is_over and seat.is_person and not seat.is_remote

    @property
    def has_own_move(self) -> bool:
        """Whether there is a move to undo. An AI's opening against a person is not one."""
        waiting = Player.X if self.given_moves % 2 else Player.O
        return len(self.game.moves) > self.given_moves + (self.pairing.lone_person is waiting)

    @property
    def is_unfinished(self) -> bool:
        """Whether it holds moves that only this match remembers, or a friend waits on it."""
        if self.is_over:
            return self.is_unsent
        return self.has_own_move or bool(self.game.undone_moves) or self.sent is not None

    @property
    def is_rated(self) -> bool:
        return bool(self.pairing.rated_side) and not self.is_practice

    @property
    def score(self) -> Score:
        """This game counts only while it stands finished, so undo and redo cannot add to it."""
        counts, winner = list(self.earlier_score), self.winner
        if self.is_over:
            counts[winner is not self.pairing.first if winner else -1] += 1
        return Score(*counts)

    def wins(self, side: Player) -> int:
        return self.score.first if side is self.pairing.first else self.score.second

    def move_request(self) -> MoveRequest | None:
        """What to ask the AI, if it is to move. Undo does not change its answer."""
        position = self.position
        if self.is_over or self.pairing.seat(position.to_move).is_person:
            return None
        turn = self.game_number * position.board.cell_count + position.move_count
        return MoveRequest(self.pairing.seat(position.to_move), (self.seed << 32) + turn, position)

    def following(self) -> "Match":
        """At its next game: with sides swapped if this one is over."""
        if self.is_played_on:
            start = GameRecord(self.position.board, self.game.moves[: self.given_moves])
            again = Match.playing_on(start, self.pairing, self.seed)
            return replace(again, game_number=self.game_number + 1, earlier_score=self.score)
        pairing = self.pairing.swapped() if self.position.is_over else self.pairing
        return Match(
            new_game(self.position.board), pairing, self.seed, self.game_number + 1, self.score
        )
