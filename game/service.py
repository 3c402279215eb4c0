"""One game: its position and its history. It touches no screen, disk or clock."""

from copy import deepcopy

from game.rules import Player, Position, board_named


class TicTacToeService:
    """A game on "3x3", "3x3x3" or "4x4x4". X moves first.

    The rules are "classic", "most-lines" on 3x3x3, or "gravity" on 4x4x4.
    """

    def __init__(self, board: str = "3x3", rules: str = "classic") -> None:
        self._positions = [Position(board_named(board, rules))]
        self._moves: list[int] = []
        self._played = 0  # Moves past this many are undone, and wait for `redo`.

    def __copy__(self) -> "TicTacToeService":
        """A game with a history of its own."""
        return deepcopy(self)

    @property
    def position(self) -> Position:
        """An immutable, hashable snapshot: what a strategy is given."""
        return self._positions[self._played]

    @property
    def current_player(self) -> Player:
        return self.position.to_move

    @property
    def board(self) -> tuple[Player | None, ...]:
        """Each cell's mark, by cell number."""
        return self.position.cells

    @property
    def moves(self) -> tuple[int, ...]:
        return tuple(self._moves[: self._played])

    @property
    def undone_moves(self) -> tuple[int, ...]:
        """The moves that `redo` would play, in order."""
        return tuple(self._moves[self._played :])

    @property
    def is_game_over(self) -> bool:
        return self.position.is_over

    @property
    def winner(self) -> Player | None:
        """None during play and in a draw."""
        return self.position.winner

    @property
    def winning_line(self) -> tuple[int, ...] | None:
        """The cells of a line that the winner has completed."""
        return next(iter(self.position.winning_lines), None)

    @property
    def scores(self) -> tuple[int, int]:
        """How many lines X has completed, and O."""
        return self.position.scores

    def legal_moves(self) -> list[int]:
        """The playable cells in rising order; none once the game is over."""
        return self.position.legal_moves()

    def make_move(self, cell: int | str) -> None:
        """Play a cell, by number or name. A refusal raises `MoveError` and changes nothing."""
        after = self.position.play(cell)
        self._moves[self._played :] = [self.position.cell_for(cell)]
        self._played += 1
        self._positions[self._played :] = [after]

    def undo(self) -> bool:
        """Take one move back. False if there is none."""
        if not self._played:
            return False
        self._played -= 1
        return True

    def redo(self) -> bool:
        """Play one undone move again. False if there is none."""
        if not self.undone_moves:
            return False
        self._played += 1
        return True

    def reset(self) -> None:
        """Start a new game on the same board."""
        del self._positions[1:], self._moves[:]
        self._played = 0
