from functools import reduce

import pytest

from game.ai import REVIEW_EFFORT, assess
from game.coach import DEFEND, WIN, Block, puzzles_on
from game.rules import VARIANTS, Position, cell_name
from game.variants.gravity.coach import HoldOut, WinIn
from tests.support.gravity_search import gaps, landings, move_wins, wins
from tests.support.puzzles import each_of

BOARD = VARIANTS["4x4x4-gravity"]
STEPS = BOARD.course().lessons[0].steps


def each(kind):
    return each_of(puzzle for puzzle in puzzles_on(BOARD) if puzzle.kind == kind)


def after(moves):
    return Position.after(BOARD, moves.split())


def played(position, moves):
    return reduce(Position.play, moves, position)


def names(cells):
    return " ".join(cell_name(BOARD, cell) for cell in cells)


def check_win(position, goal):
    mine, theirs = position.sides
    assert goal.moves == 1 or not wins(mine, theirs, goal.moves - 1)
    right = [cell for cell in landings(mine | theirs) if move_wins(mine, theirs, cell, goal.moves)]
    assert goal.solutions(position) == right != []
    answer = goal.judge(position, right[0], seed=1)
    reached = played(position, (right[0], *answer.replies))
    assert answer.right
    assert (reached.winner is position.to_move) == (goal.moves == 1) != answer.goes_on
    if answer.goes_on:
        check_win(reached, goal.remainder)


@each(WIN)
def test_a_win_has_one_way_in_and_takes_as_long_as_it_says_at_every_move(puzzle):
    position = Position.after(BOARD, puzzle.moves)
    assert len(puzzle.goal.solutions(position)) == 1
    check_win(position, puzzle.goal)


@pytest.mark.parametrize("depth", [1, 2, 3])
def test_the_reply_to_a_wrong_try_does_end_the_win(depth):
    puzzle = next(p for p in puzzles_on(BOARD) if (p.kind, p.depth) == (WIN, depth))
    position, goal = Position.after(BOARD, puzzle.moves), puzzle.goal
    for cell in sorted(set(position.legal_moves()) - set(goal.solutions(position)))[::3]:
        answer = goal.judge(position, cell, seed=1)
        end = played(position, (cell, *answer.replies))
        assert not answer.right
        assert end.winner is not position.to_move
        assert end.winner or depth == 1 or not wins(*end.sides, depth - 1)


@each(DEFEND)
def test_a_defence_is_the_only_one_and_every_other_move_is_played_out_to_its_loss(puzzle):
    position, goal = Position.after(BOARD, puzzle.moves), puzzle.goal
    (defence,) = goal.solutions(position)
    assert not wins(*position.play(defence).sides, puzzle.depth)
    assert assess(position.play(defence), REVIEW_EFFORT).winner is not position.to_move.opponent
    for cell in set(position.legal_moves()) - {defence}:
        tried, answer = position.play(cell), goal.judge(position, cell, seed=1)
        quickest = next(n for n in range(1, puzzle.depth + 1) if wins(*tried.sides, n))
        assert (answer.right, len(answer.replies)) == (False, 2 * quickest - 1)
        assert played(tried, answer.replies).winner is tried.to_move


def test_the_lesson_accepts_just_the_moves_that_it_describes():
    tower, waiting, under, stacked = (step.goal.solutions(after(step.moves)) for step in STEPS)
    assert (names(tower), names(waiting), names(stacked)) == ("c3.1", "d4.3", "c4.3")
    assert names(set(after(STEPS[2].moves).legal_moves()) - set(under)) == "d4.4"
    for step in STEPS:
        if isinstance(step.goal, WinIn):
            check_win(after(step.moves), step.goal)


def test_the_bead_under_a_threat_is_tempting_and_is_answered_above():
    position = after(STEPS[2].moves)
    assert names(gaps(position.play("d4.4").x) & set(position.legal_moves())) == "d1.4"
    answer = STEPS[2].goal.judge(position, 63, seed=1)
    assert (answer.words[1], names(answer.replies)) == (
        "d4.4 lets O play above it and win.",
        "d4.3",
    )


def test_the_stacked_threats_are_blocked_below_and_won_above():
    step = STEPS[3]
    assert names(step.goal.demonstrate(after(step.moves), seed=1).moves) == "c4.3 d4.4 d4.3"


def test_a_block_is_right_even_where_nothing_holds_out():
    lost = after(f"{STEPS[3].moves} c4.3")
    assert (names(Block().solutions(lost)), HoldOut(1).solutions(lost)) == ("d4.4", [])
    assert [cell for cell in lost.legal_moves() if Block().judge(lost, cell, 1).right] == [63]
