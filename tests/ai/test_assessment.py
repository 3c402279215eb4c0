import pickle
from functools import reduce

import pytest
from hypothesis import given

from game.ai import REVIEW_EFFORT, Verdict, assess, is_compiled, quick_assessment
from game.rules import Player, Position, cell_name
from game.variants.classic import engine as exact
from game.variants.qubic.book import book_moves
from game.variants.qubic.forcing import BOARD
from tests.support.brute_force import defends, endangered_positions
from tests.support.exact import position_score
from tests.support.minimax import winner_of
from tests.support.positions import after, positions
from tools.benchmarks.engine_cases import late_cases

compiled_only = pytest.mark.skipif(not is_compiled(), reason="too deep uncompiled")

SLIGHT = 1000


@pytest.mark.parametrize(
    ("board", "moves", "verdict", "moves_to_win"),
    [
        ("3x3", "", "draw", None),
        ("3x3", "b2 b1", "X", 3),
        ("3x3", "a1 a2 b1 b2 c1", "X", 0),
        ("3x3", "a1 b2 b1 c1 a3 a2 c2 b3 c3", "draw", None),
        ("3x3x3", "", "X", 4),
        ("3x3x3", "a1.1", "O", 5),
        ("4x4x4", "0 63 1 62 2 46", "X", 1),
        ("4x4x4", "0 63 1 62 2 46 4 45 8", "X", 1),
        ("4x4x4", "0 63 1 62 4 46 8 12 5 30", "O", 1),
        ("4x4x4", "1 0", "unknown", None),
    ],
)
def test_verdicts(board, moves, verdict, moves_to_win):
    assessment = assess(after(board, moves), SLIGHT)
    assert (assessment.verdict, assessment.moves_to_win) == (verdict, moves_to_win)


def test_the_book_proves_a_win_before_and_after_its_move():
    start = Position(BOARD)
    assert assess(start, SLIGHT).best_moves == tuple(book_moves(start))
    for position in (start, start.play(book_moves(start)[-1])):
        assert assess(position, SLIGHT).winner is Player.X


def test_the_estimate_favours_the_side_with_the_better_cells():
    assert assess(after("4x4x4", "1 0 7 21"), SLIGHT).estimate < 0
    assert assess(after("4x4x4", "1 7 0"), SLIGHT).estimate > 0


@compiled_only
def test_a_move_that_loses_at_a_second_look_is_passed_over():
    position = after("4x4x4", "d1.4 b3.2 a4.4 b3.3 c2.4 b3.4 b3.1 c3.3")
    assert assess(position.play(position.cell_for("c3.4"))).winner is Player.O
    assert cell_name(BOARD, assess(position).best_move) != "c3.4"


@compiled_only
def test_a_position_is_lost_if_every_move_loses_at_a_second_look():
    position = after("4x4x4", "c2.3 a1.3 c3.3 a1.4 c3.2 a1.1 a1.2")
    assert not quick_assessment(position, REVIEW_EFFORT).proven
    assert assess(position).winner is Player.X


@given(positions)
def test_an_assessment_is_consistent_with_its_position(position):
    assessment = assess(position, SLIGHT)
    assert pickle.loads(pickle.dumps(assessment)) == assessment == assess(position, SLIGHT)
    assert set(assessment.best_moves) <= set(position.legal_moves())
    assert (assessment.best_move is None) == position.is_over
    assert assessment.line[:1] == assessment.best_moves[:1]
    assert abs(assessment.estimate) <= 1
    assert {1: Player.X, -1: Player.O}.get(assessment.estimate) is assessment.winner
    end = reduce(Position.play, assessment.line, position)
    if end.winner or assessment.moves_to_win is not None:
        assert end.winner is assessment.winner
    if position.board.side == 3:
        score = position_score(position)
        assert assessment.proven
        assert assessment.winner is winner_of(position, score)
        assert assessment.moves_to_win == (exact.moves_to_win(score) if score else None)


@pytest.mark.parametrize("effort", [0, 30, SLIGHT])
def test_a_defence_is_claimed_only_when_it_is_one(effort):
    for position in endangered_positions(12):
        assessment = assess(position, effort)
        assert assessment.defends <= defends(*position.sides, assessment.best_move)
        assert effort or quick_assessment(position, effort).verdict is Verdict.UNKNOWN


@compiled_only
def test_a_win_that_starts_quietly_is_proven():
    assert assess(after("4x4x4", "0 21 3 60")).winner is Player.X


@compiled_only
def test_late_wins_and_draws_are_proven():
    for position, won, keeping in late_cases()[3::50]:
        for found in (assess(position), quick_assessment(position, REVIEW_EFFORT)):
            assert found.verdict == (position.to_move.value if won else "draw")
            assert found.best_move in keeping
