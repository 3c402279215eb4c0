from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai import quick_assessment
from game.coach import Attempt, Defend, Review, Slip, findings, in_exercise, in_remark
from game.rules import VARIANTS, GameRecord, Position

FLAT = VARIANTS["3x3"]


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.permutations(range(9)))
def test_a_move_named_in_a_review_is_given_to_the_side_that_it_is_good_for(cells):
    ends = (count for count in range(10) if Position.after(FLAT, cells[:count]).is_over)
    review = Review(record := GameRecord(FLAT, tuple(cells[: next(ends)])))
    for finding in findings(record):
        review.add(finding)
    for number, move in review.judged.items():
        named = in_remark(record.board.coach().remark_on(move), move, record.moves[: number - 1])
        for after, cell in named:
            position = Position.after(FLAT, after)
            played = (*after, cell) == record.moves[:number]
            assert played or cell in quick_assessment(position, 1).best_moves
        if move.slip in (Slip.LOST, Slip.MISSED_WIN):
            assert (record.moves[: number - 1], move.better) in named


def test_a_puzzles_words_lead_to_the_try_and_to_the_solution():
    attempt = Attempt(FLAT, (0,), Defend())
    attempt.try_move(1)
    attempt.hear(attempt.question(1)())
    assert in_exercise(attempt.words, attempt) == [((0,), 1)]
    attempt.retry()
    attempt.watch(attempt.goal.demonstrate(attempt.position, 1))
    assert in_exercise(attempt.words, attempt) == [((0,), 4)]
