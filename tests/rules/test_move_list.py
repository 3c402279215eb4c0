import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import CellOccupiedError, GameOverError, OutOfBoundsError
from game.rules.board import BOARDS
from game.rules.errors import UnreadableMoveError
from game.rules.move_list import read_moves
from game.rules.notation import cell_name
from tests.support.positions import games


@given(games(), st.sampled_from([" ", ",", ", ", " ,\t", "\n"]), st.data())
def test_a_game_is_read_however_it_is_typed(game, separator, data):
    board, moves = game
    spellings = [(str(cell), name := cell_name(board, cell), name.upper()) for cell in moves]
    text = separator.join(data.draw(st.sampled_from(ways)) for ways in spellings)
    assert read_moves(board, text + separator) == moves


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("a1 A1", CellOccupiedError, "move 2: a1 is already taken by X"),
        ("0,1,9", OutOfBoundsError, "move 3: 9 is off the board"),
        ("middle", UnreadableMoveError, "move 1: 'middle' is not a cell"),
        ("0 3 1 4 2 8", GameOverError, "move 6: c3 comes after the end of the game"),
    ],
)
def test_a_refused_move_is_named_with_its_place(text, error, message):
    with pytest.raises(error, match=message):
        read_moves(BOARDS["3x3"], text)
