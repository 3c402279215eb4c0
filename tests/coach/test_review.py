from functools import reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai import Assessment, Verdict, assess
from game.ai.learning.strategies import create_strategy
from game.coach import Slip, cells_named, findings, judge, playout, standing
from game.rules import BOARDS, GameRecord, Position, cell_name, read_cell
from game.rules.move_list import read_moves
from game.variants.qubic.book import book_moves
from tests.support.brute_force import forces_win
from tests.support.positions import after, games
from tools.benchmarks.losses import reviewed


def remark_on(move):
    return move.position.board.coach().remark_on(move)


def remark_on_retry(move, played=None, expert=False):
    return move.position.board.coach().remark_on_retry(move, played, expert)


def recorded(board, moves):
    return GameRecord(BOARDS[board], tuple(read_moves(BOARDS[board], moves)))


def played_out(x, o, seed):
    players, position, moves = (x, o), Position(BOARDS["4x4x4"]), []
    while not position.is_over:
        moves.append(create_strategy(players[len(moves) % 2], seed).choose_move(position))
        position = position.play(moves[-1])
    return GameRecord(position.board, tuple(moves))


def test_the_lesson_is_the_move_that_lost():
    review = reviewed(recorded("3x3", "b2 b1 a1 c3 a3 a2 c1"))
    assert (review.slips(), review.key_move()) == ({2: Slip.LOST}, 2)
    move = review.judged[2]
    assert (move.before.verdict, move.after.moves_to_win, move.better) == (Verdict.DRAW, 3, 0)
    assert cells_named(move.position.board, remark_on(move)) == [move.reply, move.better]


def test_a_missed_win_is_the_lesson_of_a_draw():
    review = reviewed(recorded("3x3", "b2 b1 b3 a1 c1 a3 a2 c2 c3"))
    assert review.slips() == {2: Slip.LOST, 3: Slip.MISSED_WIN}
    assert review.judged[3].after.verdict is Verdict.DRAW


def test_a_win_at_once_is_missed_even_if_the_game_is_still_won():
    move = reviewed(recorded("3x3", "a1 b1 a2 c2 b2")).judged[5]
    assert remark_on(move) == (
        "A missed win",
        "Instead, a3 would have won at once. X can still win.",
    )


def test_a_faultless_draw_has_no_lesson():
    review = reviewed(recorded("3x3", "b2 a1 c1 a3 a2 c2 b1 b3 c3"))
    assert (review.slips(), review.key_move()) == ({}, None)


def test_a_game_lost_from_the_start_blames_no_move_for_losing():
    review = reviewed(recorded("3x3x3", "b2.2 c3.3 c2.3 a1.1 a2.1"))
    assert (review.slips(), review.key_move()) == ({4: Slip.MISSED_BLOCK}, 4)


@settings(max_examples=40)
@given(games(st.sampled_from([BOARDS["3x3"], BOARDS["3x3x3"]])))
def test_on_the_small_boards_every_change_of_result_is_marked(game):
    record = GameRecord(game[0], tuple(game[1]))
    review = reviewed(record)
    for number, move in review.judged.items():
        before, now = (assess(record.positions[at]).verdict for at in (number - 1, number))
        assert (move.before.verdict, move.after.verdict) == (before, now)
        assert before is now or move.slip in (Slip.LOST, Slip.MISSED_WIN)
        assert (move.slip is Slip.LOST) == (before is not now and now is not Verdict.DRAW)
        assert all(remark_on(move))
        assert all(remark_on_retry(move))


def test_against_the_book_the_lesson_is_the_move_that_allowed_a_forcing_win():
    reviews = [reviewed(played_out("perfect", "random", seed)) for seed in range(3)]
    assert not any(Slip.LOST in review.slips().values() for review in reviews)
    lessons = [review.judged[review.key_move()] for review in reviews]
    move = next(move for move in lessons if move.slip is Slip.ALLOWED_RUN)
    assert move.before.winner is move.position.to_move.opponent
    assert forces_win(*move.outcome.sides)
    assert not forces_win(*move.position.play(move.better).sides)


def retried(slip, name):
    cell = read_cell(slip.position.board, name)
    return remark_on_retry(judge(slip.position, cell, slip), slip)


def test_a_move_is_blamed_as_a_fact_only_if_the_position_before_it_is_proven():
    review = reviewed(recorded("4x4x4", "a1.1 a4.4 c3.1 a1.4 a3.1 d4.1 b3.1 d3.1 a2.1 a4.1"))
    blamed = review.judged[review.key_move()]
    better = cell_name(BOARDS["4x4x4"], blamed.better)
    assert remark_on(blamed) == (
        "Probably the losing move",
        f"O can win with d3.1. It blocks a threat. Instead, {better} looks better.",
    )
    assert retried(blamed, better)[0] == "That looks better"


def test_the_review_advises_no_move_that_a_second_try_would_refute():
    # At move 9, a3.3 stops O's run, and loses to a quiet move.
    moves = "d1.4 b3.2 a4.4 b3.3 c2.4 b3.4 b3.1 c3.3 d4.4 d3.4 b4.4 a3.1"
    review = reviewed(recorded("4x4x4", moves))
    blamed = review.judged[review.key_move()]
    again = retried(blamed, cell_name(BOARDS["4x4x4"], blamed.better))
    assert again[0] in ("That wins", "That looks better")
    assert retried(review.judged[11], "a3.1") == (
        "The coach's choice too",
        "O can win in 4, starting on a3.4.",
    )


def test_every_defence_against_a_run_is_called_better():
    slip = reviewed(recorded("4x4x4", "d1.4 b3.2 a1.1 a2.1 d1.1 b2.1")).judged[6]
    assert {retried(slip, name)[0] for name in ("b1.1", "c1.2")} == {"That looks better"}


def test_leaving_the_book_is_not_called_a_missed_win():
    position = Position(BOARDS["4x4x4"])
    move = judge(position, 1)
    assert 1 not in book_moves(position)
    assert (move.slip, move.after.proven) == (None, False)
    assert standing(move.after, expert=True).startswith("Estimated")
    assert standing(move.after) in ("X seems ahead", "O seems ahead", "Looks about even")


@pytest.mark.parametrize("seed", [1, 2])
def test_every_win_that_is_counted_plays_out_as_claimed(seed):
    review = reviewed(played_out("medium", "medium", seed))
    counted = {at: known for at, known in review.assessments.items() if known.moves_to_win}
    assert counted
    for at, known in counted.items():
        start = review.record.positions[at]
        line = list(playout(start, known))
        assert reduce(Position.play, line, start).winner is known.winner
        assert (len(line) + 1) // 2 <= known.moves_to_win


def test_a_lost_position_stays_lost_but_names_no_winning_move():
    position = after("4x4x4", "a1.1")
    guess = Assessment(Verdict.UNKNOWN, 0.2, (5,), (5,))
    move = position.board.coach().judged(position, 63, Assessment(Verdict.X, 1.0, (62,)), guess)
    assert (move.after.verdict, move.after.best_moves) == (Verdict.X, ())


def test_an_interrupted_review_goes_on_where_it_stopped():
    record = recorded("3x3", "b2 b1 a1 c3 a3 a2 c1")
    first, second, *rest = findings(record)
    assert [move.cell for move in (first, second)] == [record.moves[-1], record.moves[-2]]
    assert list(findings(record, second)) == rest


@pytest.mark.parametrize(
    ("moves", "cell", "headline"),
    [
        ("b2", 0, "That is safe"),
        ("b2", 3, "That loses"),
        ("b2 b1", 0, "That wins"),
        ("b2 b1", 7, "That misses the win"),
    ],
)
def test_a_second_try_is_judged(moves, cell, headline):
    position = after("3x3", moves)
    assert remark_on_retry(judge(position, cell))[0] == headline
