from game.ai import lines_of_run
from game.variants.qubic.forcing import BOARD, clearest_forcing_win
from tests.support.brute_force import endangered_positions, forces_win


def attacks():
    return [position.sides[::-1] for position in endangered_positions(8)]


def test_the_clearest_win_is_the_shortest():
    for sides in attacks():
        moves = len(clearest_forcing_win(*sides, 10**6)) // 2 + 1
        assert forces_win(*sides, moves)
        assert not forces_win(*sides, moves - 1)


def test_without_nodes_no_win_is_claimed():
    assert all(clearest_forcing_win(*sides, 0) is None for sides in attacks())


def test_each_block_and_the_winning_cell_lie_on_their_lines():
    for sides in attacks():
        run = clearest_forcing_win(*sides, 10**6)
        lines = lines_of_run(BOARD, *sides, run)
        assert not any(line & sides[1] for line in lines)
        assert all(line >> block & 1 for line, block in zip(lines, run[1:-2:2], strict=False))
        assert any(line >> run[-1] & 1 for line in lines[len(run) // 2 - 1 :])
