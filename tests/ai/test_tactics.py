from hypothesis import assume, given

from game.ai import SeenLines, fork_cells, threat_lines, winning_cells
from game.ai.tactics import run_starts
from game.rules import cells_of, mask_of
from tests.support.positions import after, open_positions


@given(open_positions)
def test_winning_cells_are_the_moves_that_win(position):
    wins = [cell for cell in position.legal_moves() if position.play(cell).winner]
    assert cells_of(winning_cells(position.board, *position.sides)) == wins


@given(open_positions)
def test_a_fork_adds_two_threats(position):
    board, (mine, theirs) = position.board, position.sides
    before = set(threat_lines(board, mine, theirs))
    forks = [
        cell
        for cell in position.legal_moves()
        if len(set(threat_lines(board, mine | 1 << cell, theirs)) - before) > 1
    ]
    assert cells_of(fork_cells(board, mine, theirs)) == forks


@given(open_positions)
def test_a_run_wins_against_the_only_blocks(position):
    board, runner = position.board, position.to_move
    assume(not winning_cells(board, *position.sides))
    for start in cells_of(run_starts(board, *position.sides, 3)):
        now = position.play(start)
        for left in (2, 1, 0):
            assert not winning_cells(board, *now.sides)
            now = now.play(cells_of(winning_cells(board, *now.sides[::-1]))[0])
            moves = winning_cells(board, *now.sides) or run_starts(board, *now.sides, left)
            now = now.play(cells_of(moves)[0])
            if now.is_over:
                break
        assert now.winner is runner


def test_a_run_is_found_only_within_its_length():
    position = after("3x3", "a1 b1")
    assert run_starts(position.board, *position.sides, 1) == 0
    assert cells_of(run_starts(position.board, *position.sides, 2)) == [3, 4, 6]


def test_a_fork_is_no_run_while_a_threat_stands_elsewhere():
    position = after("3x3", "a1 b2 c3 b1")
    assert fork_cells(position.board, *position.sides) == 1 << 6
    assert run_starts(position.board, *position.sides, 1) == 0


def test_a_sight_hides_the_other_lines():
    mine, top_row = mask_of([0, 1, 3]), mask_of([0, 1, 2])
    assert winning_cells(SeenLines(3, [top_row]), mine, 0) == 1 << 2
