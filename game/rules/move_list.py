"""A game's moves as people type them: names or numbers, between spaces or commas."""

from game.rules.board import Board
from game.rules.errors import GameOverError, MoveError
from game.rules.notation import cell_name, read_cell
from game.rules.position import Position


def read_moves(board: Board, text: str) -> list[int]:
    """The cells of a game from its start. A `MoveError` names the move's place in the list."""
    position, cells = Position(board), []
    for place, move in enumerate(text.replace(",", " ").split(), start=1):
        try:
            cells.append(read_cell(board, move))
            position = position.play(cells[-1])
        except GameOverError as error:
            name = cell_name(board, cells[-1])
            raise GameOverError(f"move {place}: {name} comes after the end of the game") from error
        except MoveError as error:
            raise type(error)(f"move {place}: {error}") from error
    return cells
