from game.rules import Position
from game.variants.qubic.choice import first_safe, longest_defence
from game.variants.qubic.forcing import BOARD
from tests.support.brute_force import defends, endangered_positions

PLENTY = 10**7


def test_the_first_cell_that_defends_is_chosen():
    for position in endangered_positions(8):
        cells = position.legal_moves()
        first = next(cell for cell in cells if defends(*position.sides, cell))
        assert first_safe(*position.sides, cells, PLENTY) == (first, True)


def test_a_cell_that_the_budget_cannot_check_is_not_called_safe():
    position = next(endangered_positions(1))
    cells = position.legal_moves()
    assert first_safe(*position.sides, cells, 0) == (cells[0], False)
    assert longest_defence(*position.sides, cells, 0) == cells[0]


def test_when_all_is_lost_no_move_lasts_longer_than_the_one_chosen():
    position = Position(BOARD, 0x800100200080040, 0x3000002010400)

    def lasts(cell):
        return next(n for n in range(1, 32) if not defends(*position.sides, cell, n))

    cells = position.legal_moves()
    assert first_safe(*position.sides, cells, PLENTY) == (None, False)
    chosen = longest_defence(*position.sides, cells, PLENTY)
    assert lasts(chosen) == max(map(lasts, cells)) > min(map(lasts, cells))
