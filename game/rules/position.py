"""A position, which is an immutable snapshot of a game, and the record of a whole game.

`Position.play` is the one implementation of what a move does.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import Enum
from functools import cached_property, reduce
from itertools import accumulate
from typing import NamedTuple

from game.rules.board import LOSS, UNDECIDED, WIN, Board, Rules
from game.rules.errors import CellOccupiedError, GameOverError
from game.rules.grid import Line, cell_name, cells_of
from game.words import sentence


class Player(str, Enum):
    X = "X"
    O = "O"  # noqa: E741

    def __str__(self) -> str:
        return self.value

    @property
    def opponent(self) -> "Player":
        return Player.O if self is Player.X else Player.X

    @property
    def sign(self) -> int:
        """The factor that turns a score for X into one for this player, and back."""
        return 1 if self is Player.X else -1


_WINNERS = {WIN: Player.X, UNDECIDED: None, LOSS: Player.O}
"""By X's outcome."""


@dataclass(frozen=True, slots=True)
class Position:
    """Both players' marks as bitboards. `Position(board)` is the start; `play` gives the rest."""

    board: Board
    x: int = 0
    o: int = 0
    winner: Player | None = None

    @classmethod
    def after(cls, board: Board, moves: Iterable[int | str]) -> "Position":
        return reduce(cls.play, moves, cls(board))

    @property
    def rules(self) -> Rules:
        return self.board.rules

    @property
    def cells(self) -> tuple[Player | None, ...]:
        return tuple(map(self.mark_at, range(self.board.cell_count)))

    @property
    def lines(self) -> tuple[Line, ...]:
        """Every line of the board, whoever holds its cells."""
        return self.board.lines

    @property
    def move_count(self) -> int:
        return (self.x | self.o).bit_count()

    @property
    def to_move(self) -> Player:
        return Player.O if self.move_count % 2 else Player.X

    @property
    def sides(self) -> tuple[int, int]:
        """The marks of the player to move, then the opponent's."""
        return (self.o, self.x) if self.move_count % 2 else (self.x, self.o)

    @property
    def empty(self) -> int:
        return self.board.all_cells ^ (self.x | self.o)

    @property
    def playable(self) -> int:
        """The bitboard of the legal moves."""
        return 0 if self.winner else self.board.playable(self.empty)

    @property
    def is_over(self) -> bool:
        return self.winner is not None or not self.empty

    @property
    def is_dead(self) -> bool:
        """Whether there are moves left, but the score is level and they can complete no line."""
        (mine, theirs), empty = self.sides, self.empty
        left = empty.bit_count()
        stuck = not self.is_over and not any(
            not line & blockers and (line & empty).bit_count() <= turns
            for blockers, turns in ((theirs, (left + 1) // 2), (mine, left // 2))
            for line in self.board.line_masks
        )
        return stuck and len(set(self.scores)) == 1

    @property
    def winning_lines(self) -> tuple[Line, ...]:
        """The winner's completed lines: one move can complete several."""
        return self.lines_of(self.winner) if self.winner else ()

    @property
    def deciding_lines(self) -> tuple[Line, ...]:
        """The lines that ended the game: the loser's, under rules by which completing one loses."""
        if not self.winner or self.points:
            return ()
        return self.winning_lines or self.lines_of(self.winner.opponent)

    @property
    def scores(self) -> tuple[int, int]:
        """How many lines X has completed, and O."""
        return len(self.lines_of(Player.X)), len(self.lines_of(Player.O))

    @property
    def points(self) -> tuple[int, int] | None:
        """X's points and O's, or None where lines do not score."""
        return self.board.points(self.x, self.o)

    def lines_of(self, player: Player) -> tuple[Line, ...]:
        return self.board.lines_in(self.marks_of(player))

    def marks_of(self, player: Player) -> int:
        return self.x if player is Player.X else self.o

    def mark_at(self, cell: int) -> Player | None:
        return Player.X if self.x >> cell & 1 else Player.O if self.o >> cell & 1 else None

    def legal_moves(self) -> list[int]:
        return cells_of(self.playable)

    def landing(self, cell: int) -> int:
        """The cell where a mark that is aimed at `cell` comes to rest."""
        return self.board.landing(self.empty, cell)

    def cell_for(self, move: object) -> int:
        return self.board.read_move(self.empty, move)

    def play(self, move: int | str) -> "Position":
        """The position after the player to move takes a cell, given by number or name."""
        board, x, o = self.board, self.x, self.o
        if type(move) is int and move >= 0 and self.playable >> move & 1:
            cell = move
        else:
            cell = self._legal_cell(move)
        if (x | o).bit_count() % 2:
            o |= 1 << cell
            winner = _WINNERS[-board.outcome(o, x, cell)]
        else:
            x |= 1 << cell
            winner = _WINNERS[board.outcome(x, o, cell)]
        return Position(board, x, o, winner)

    def _legal_cell(self, move: object) -> int:
        """The cell that a move means. Raises `MoveError` if it cannot be played."""
        if self.is_over:
            raise GameOverError
        cell = self.cell_for(move)
        if owner := self.mark_at(cell):
            blanks = {"cell": cell_name(self.board, cell), "player": owner}
            raise CellOccupiedError(sentence("{cell} is already taken by {player}", **blanks))
        if not self.playable >> cell & 1:
            raise self.board.refusal(self.empty, cell)
        return cell


@dataclass(frozen=True)
class GameRecord:
    """A game as it was played: what is stored, exported and reviewed."""

    board: Board
    moves: tuple[int, ...]
    x: str = ""
    """Who played X: "human", a strategy's name, or whatever a game's text calls them."""
    o: str = ""
    given: int = 0
    """How many of the moves only lead to the position from which the game was played on."""
    resigned: Player | None = None
    """Who gave the game up before its end."""
    on_time: bool = False
    """Whether they lost it by the clock instead."""

    @cached_property
    def positions(self) -> tuple[Position, ...]:
        """The empty board, then the position after each move."""
        return tuple(accumulate(self.moves, Position.play, initial=Position(self.board)))

    @property
    def end(self) -> Position:
        return self.positions[-1]


class ScoredLine(NamedTuple):
    """A line that is a point, and the move that scored it."""

    line: Line
    player: Player
    cell: int
    """The one that completed it."""
    move: int
    """The number of that move, from 1."""


def scored_lines(record: GameRecord) -> list[ScoredLine]:
    """The lines that scored, in the order of their making. None do unless the board has points."""
    if record.end.points is None:
        return []
    numbers = {cell: number for number, cell in enumerate(record.moves, 1)}
    scored = [
        ScoredLine(line, player, last := max(line, key=numbers.__getitem__), numbers[last])
        for player in Player
        for line in record.end.lines_of(player)
    ]
    return sorted(scored, key=lambda each: each.move)
