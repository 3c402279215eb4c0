"""A game's moves as people type them, on the command line or in a file: "1. X b2, O a1; 2. X 8"."""

import re

from game.rules.board import Board
from game.rules.errors import GameOverError, MoveError, UnreadableMoveError
from game.rules.notation import cell_name, read_cell
from game.rules.position import Position

_RESULT = re.compile(r"\b([xo] (wins|won)|drawn?|unfinished)[.!]?\s*\Z", re.IGNORECASE)
_COUNT = re.compile(r"[0-9]{1,3}\.")
_MOVE = re.compile(
    r"""
    (?: (?P<count>[0-9]{1,3}) [.):] (?![0-9]) [\s,;"]* )?
    (?: (?P<player>[xo]) [\s,;":=]+ )?
    (?P<cell>[^\s,;"]+)
    """,
    re.IGNORECASE | re.VERBOSE,
)


def read_moves(board: Board, text: str) -> list[int]:
    """The cells of a game from its start. A `MoveError` names the move's place in the list."""
    reader = MoveReader(board)
    reader.read(text)
    return reader.moves


class MoveReader:
    """Reads a game a piece at a time. Counts, players and a closing result are optional."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self.moves: list[int] = []
        self._position = Position(board)
        self._counted = self._labelled = False

    def read(self, text: str) -> None:
        for move in _MOVE.finditer(_RESULT.sub("", text)):
            try:
                self._check_count(move["count"])
                self._check_player(move["player"])
                self._play(move["cell"])
            except MoveError as error:
                raise type(error)(f"move {len(self.moves) + 1}: {error}") from error

    def _check_count(self, count: str | None) -> None:
        if count is None:
            return
        # People count single moves or pairs. A count that is neither means that moves are missing.
        played = len(self.moves)
        if int(count) != played + 1 and 2 * (int(count) - 1) != played:
            raise UnreadableMoveError(f'the count "{count}." is out of turn')
        if played and not self._counted:
            raise _cell_or_count(count)
        self._counted = True

    def _check_player(self, player: str | None) -> None:
        mover = self._position.to_move
        if player and player.upper() != mover:
            raise UnreadableMoveError(f"it is {mover}'s turn, not {mover.opponent}'s")
        if self._labelled and not player:  # "X: b2 c3" may well list two moves by X.
            raise UnreadableMoveError("name the player before every move, or before none")
        self._labelled = bool(player)

    def _play(self, word: str) -> None:
        if _COUNT.fullmatch(word):
            raise _cell_or_count(word[:-1])
        cell = read_cell(self.board, word.removesuffix(".") or word)
        if self._position.is_over:
            raise GameOverError(f"{cell_name(self.board, cell)} comes after the end of the game")
        self._position = self._position.play(cell)
        self.moves.append(cell)


def _cell_or_count(number: str) -> MoveError:
    return UnreadableMoveError(f'"{number}." could be a cell or a count; remove it, or its dot')
