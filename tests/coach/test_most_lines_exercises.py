from functools import cache, reduce

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.coach import WIN, puzzles_on
from game.rules import VARIANTS, Position, cell_name, cells_of
from game.variants.most_lines.coach import MirrorMoves
from tests.support.puzzles import each_of

BOARD = VARIANTS["3x3x3-most-lines"]
PUZZLES = [puzzle for puzzle in puzzles_on(BOARD) if puzzle.depth > 1]
STEPS = BOARD.course().lessons[0].steps


@cache
def count(marks):
    return sum(marks & line == line for line in BOARD.line_masks)


@cache
def lead(mine, theirs):
    """The mover's final lead, by plain minimax."""
    empty = cells_of(BOARD.all_cells ^ mine ^ theirs)
    leads = (-lead(theirs, mine | 1 << cell) for cell in empty)
    return max(leads) if empty else count(mine) - count(theirs)


def lead_after(position, cell):
    return -lead(*position.play(cell).sides)


def gain(position, cell):
    return count(position.sides[0] | 1 << cell) - count(position.sides[0])


def played(position, moves):
    return reduce(Position.play, moves, position)


def final_lead(position, moves):
    end = played(position, moves)
    assert end.is_over
    return count(end.marks_of(position.to_move)) - count(end.marks_of(position.to_move.opponent))


def start(step):
    return Position.after(BOARD, step.moves.split())


@each_of(puzzle for puzzle in puzzles_on(BOARD) if puzzle.depth == 1)
def test_just_the_one_cell_that_scores_is_right(puzzle):
    position = Position.after(BOARD, puzzle.moves)
    scoring = [cell for cell in position.legal_moves() if gain(position, cell)]
    right = [cell for cell in position.legal_moves() if puzzle.goal.judge(position, cell, 1).right]
    assert right == scoring == scoring[:1] != []


@each_of(PUZZLES)
def test_one_move_alone_gets_the_result_and_every_try_is_played_out_at_its_true_value(puzzle):
    position, goal = Position.after(BOARD, puzzle.moves), puzzle.goal
    needed = 1 if puzzle.kind == WIN else 0
    values = {cell: lead_after(position, cell) for cell in position.legal_moves()}
    (right,) = (cell for cell, value in values.items() if value >= needed)
    assert (goal.solutions(position), values.pop(right)) == ([right], needed)
    assert final_lead(position, goal.demonstrate(position, seed=1).moves) == needed
    for cell, value in values.items():
        answer = goal.judge(position, cell, seed=1)
        assert (answer.right, final_lead(position, (cell, *answer.replies))) == (False, value)
    lead.cache_clear()


def test_most_puzzles_punish_taking_the_most_lines_at_once():
    def punishes(puzzle):
        position = Position.after(BOARD, puzzle.moves)
        gains = {cell: gain(position, cell) for cell in position.legal_moves()}
        return gains[puzzle.goal.solutions(position)[0]] < max(gains.values())

    assert len(PUZZLES) / 2 < sum(map(punishes, PUZZLES)) < len(PUZZLES)


@pytest.mark.parametrize(
    ("place", "answer", "before", "after"),
    [(0, "c1.1", (0, 1), (1, 1)), (1, "c1.1", (0, 1), (2, 1)), (2, "b1.1", (4, 4), (4, 4))],
)
def test_the_lesson_accepts_just_the_moves_that_it_describes(place, answer, before, after):
    position, goal = start(STEPS[place]), STEPS[place].goal
    right = [cell for cell in position.legal_moves() if goal.judge(position, cell, seed=1).right]
    assert [cell_name(BOARD, cell) for cell in right] == [answer]
    assert (position.scores, position.play(answer).scores) == (before, after)


def test_the_point_that_greed_would_take_does_wait():
    position = start(STEPS[2])
    assert (gain(position, 12), lead_after(position, 12)) == (1, 0)
    assert played(position, STEPS[2].goal.demonstrate(position, seed=1).moves).scores == (5, 4)


def test_the_lesson_counts_the_lines_through_a_corner_and_the_centre():
    assert [len(BOARD.masks_through[cell]) for cell in (0, 13)] == [7, 13]


@settings(max_examples=40)
@given(st.randoms(use_true_random=False))
def test_the_mirror_draws_whatever_x_plays_and_however_free_moves_are_spent(rng):
    position = Position(BOARD)
    while position.empty:
        mirroring = position.move_count % 2
        moves = MirrorMoves().solutions(position) if mirroring else position.legal_moves()
        position = position.play(rng.choice(moves))
    assert position.winner is None


def test_the_mirror_is_played_to_a_draw_and_a_slip_is_refused():
    position, goal = start(STEPS[-1]), STEPS[-1].goal
    assert final_lead(position, goal.demonstrate(position, seed=1).moves) == 0
    assert [cell for cell in position.legal_moves() if goal.judge(position, cell, 1).right] == [26]
