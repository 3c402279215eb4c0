from collections import Counter
from dataclasses import replace
from datetime import date, timedelta
from functools import partial, reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai import REVIEW_EFFORT, Budget, assess, cells_to_block, is_compiled
from game.coach import (
    DEFEND,
    JUDGING_NODES,
    WIN,
    Puzzle,
    all_puzzles,
    checked_puzzle,
    daily_puzzle,
    following,
    goals,
    grades_by_rules,
    puzzles_of,
    puzzles_under,
)
from game.rules import Position, canonical
from game.variants.classic.lessons import GRADES
from tests.support import minimax
from tests.support.brute_force import forces_win, gaps

PUZZLES = puzzles_under("classic")
BRUTE_FORCE_DEPTH = 5
QUICK_EFFORT = 1000


def each(wanted):
    return pytest.mark.parametrize("puzzle", list(filter(wanted, PUZZLES)), ids=lambda p: p.key)


def start(puzzle):
    return Position.after(puzzle.board, puzzle.moves)


def test_there_are_enough_mostly_on_the_big_cube_and_graded_in_order():
    assert len(PUZZLES) >= 150
    assert Counter(puzzle.board.name for puzzle in PUZZLES)["4x4x4"] > 0.8 * len(PUZZLES)
    assert {puzzle.depth for puzzle in PUZZLES if puzzle.kind == WIN} == set(range(1, 11))
    assert sum(puzzle.kind != WIN for puzzle in PUZZLES) >= 40
    assert sum(puzzle.kind != WIN and puzzle.depth > 1 for puzzle in PUZZLES) >= 24
    assert sum(map(puzzles_of, GRADES), ()) == PUZZLES
    assert all(len(puzzles_of(grade)) >= 30 for grade in GRADES)


def test_they_are_open_games_and_distinct_under_symmetry():
    positions = list(map(start, PUZZLES))
    assert not any(position.is_over for position in positions)
    shapes = {(each.board, canonical(each.board, *each.sides)[0]) for each in positions}
    assert len(shapes) == len(PUZZLES)


def solve_every_way(goal, position):
    """Each accepted move leads to a win in just the moves promised, and each reply was forced."""
    solutions = goal.solutions(position)
    assert solutions
    for cell in solutions:
        answer, after = goal.judge(position, cell, seed=1), position.play(cell)
        assert answer.right
        if goal.moves == 1:
            assert (after.winner, answer.goes_on) == (position.to_move, False)
            continue
        (reply,) = answer.replies
        assert after.board.side == 3 or reply in cells_to_block(after)
        assert answer.goes_on
        solve_every_way(goal.remainder, after.play(reply))


@each(lambda puzzle: puzzle.kind == WIN)
def test_a_win_takes_as_long_as_it_says_by_every_solution(puzzle):
    assert (
        start(puzzle).board.engine().win_length(start(puzzle), Budget(JUDGING_NODES), puzzle.depth)
        == puzzle.depth
    )
    solve_every_way(puzzle.goal, start(puzzle))


@each(lambda p: p.kind == WIN and p.board.side == 4 and 1 < p.depth <= BRUTE_FORCE_DEPTH)
def test_brute_force_finds_the_same_first_moves(puzzle):
    mine, theirs = start(puzzle).sides
    assert not forces_win(mine, theirs, puzzle.depth - 1)
    threats = {cell: mine | 1 << cell for cell in sorted(gaps(mine, theirs, held=2))}
    assert puzzle.goal.solutions(start(puzzle)) == [
        cell
        for cell, marks in threats.items()
        if forces_win(marks, theirs | 1 << min(gaps(marks, theirs)), puzzle.depth - 1)
    ]


@each(lambda puzzle: puzzle.kind == WIN and puzzle.board.name == "3x3")
def test_minimax_finds_the_same_first_moves(puzzle):
    scores = minimax.Minimax(2).move_scores(*minimax.Minimax.sides(start(puzzle)))
    in_time = [cell for cell in sorted(scores) if scores[cell] > minimax.WIN - 2 * puzzle.depth]
    assert puzzle.goal.solutions(start(puzzle)) == in_time


@each(lambda puzzle: puzzle.kind != WIN)
def test_a_defence_is_the_only_one_and_every_other_move_is_answered(puzzle, monkeypatch):
    position, goal = start(puzzle), puzzle.goal
    (defence,) = goal.solutions(position)
    assert position.board.side == 3 or not cells_to_block(position.play(defence))
    monkeypatch.setattr(type(goal), "solutions", lambda *_: [defence])  # Once is enough.
    monkeypatch.setattr(goals, "analysis_of", partial(assess, effort=QUICK_EFFORT))
    losses = []
    for cell in set(position.legal_moves()) - {defence}:
        answer, after = goal.judge(position, cell, seed=1), position.play(cell)
        if answer.words[1].endswith("The danger is still there."):
            assert list(answer.replies) == cells_to_block(after)
            assert answer.goes_on == answer.right
        else:
            assert not answer.right
            assert reduce(Position.play, answer.replies, after).winner is after.to_move
            losses.append(len(answer.replies) // 2 + 1)
    assert min(losses) == puzzle.depth


@each(lambda puzzle: puzzle.kind == DEFEND)
def test_an_only_defence_is_not_proven_to_lose_anyway(puzzle):
    defended = start(puzzle).play(*puzzle.goal.solutions(start(puzzle)))
    assert assess(defended, REVIEW_EFFORT).winner is not defended.to_move


@each(lambda puzzle: puzzle.kind == WIN)
def test_the_engine_knows_no_quicker_win(puzzle):
    assert assess(start(puzzle)).moves_to_win == puzzle.depth


@pytest.mark.skipif(not is_compiled(), reason="uncompiled, the engine proves less")
@pytest.mark.parametrize(
    "moves",
    [
        "d1.4 d4.4 a4.4 a1.1 a1.4 d4.1 d1.1 a4.1 d4.2 c2.2 b4.2 c2.4 c2.3 c3.2 d1.3",
        "c2.3 b2.3 b3.3 d4.3 c3.3 d4.1 a4.3 d1.3 c1.3 c4.3 d3.3 a3.3 d3.1 d4.4",
    ],
)
def test_a_threat_that_is_proven_to_win_is_right_and_the_defence_goes_on(moves):
    puzzle = Puzzle.read(f"4x4x4 defend 3 {moves}")
    position, threat = Position.after(puzzle.board, puzzle.moves[:-1]), puzzle.moves[-1]
    assert threat not in puzzle.goal.solutions(position)
    answer = puzzle.goal.judge(position, threat, seed=1)
    assert answer.right
    assert answer.goes_on
    blocked, rest = start(puzzle).play(*answer.replies), puzzle.goal.remainder
    assert rest.judge(blocked, rest.demonstrate(blocked, seed=1).moves[0], seed=1).right


@each(lambda puzzle: puzzle.kind not in (WIN, DEFEND))
def test_a_link_that_calls_a_lost_position_an_only_defence_still_opens(puzzle):
    assert checked_puzzle(replace(puzzle, kind=DEFEND)).key == puzzle.key


def test_a_puzzle_reads_as_it_is_written():
    assert tuple(Puzzle.read(str(puzzle)) for puzzle in all_puzzles()) == all_puzzles()


@given(st.dates(max_value=date(9000, 1, 1)))
def test_the_daily_puzzle_does_not_repeat_for_a_hundred_days(first):
    puzzles = {daily_puzzle(first + timedelta(days)) for days in range(100)}
    assert len(puzzles) == 100
    assert {puzzle.grade for puzzle in puzzles} == set(GRADES[1:4])


def test_the_following_puzzle_skips_what_is_solved_and_goes_round():
    first, second, third, *_, last = PUZZLES
    everything = {puzzle.key for puzzle in PUZZLES}
    assert following(first, {second.key}) == third
    assert following(last, {first.key}) == second
    assert following(first, everything - {first.key}) == first
    assert following(first, everything) == second


@pytest.mark.parametrize("rules", grades_by_rules())
def test_each_rule_set_has_distinct_puzzles_in_graded_order_and_goes_round_its_own(rules):
    puzzles = puzzles_under(rules)
    positions = list(map(start, puzzles))
    assert len({canonical(each.board, *each.sides)[0] for each in positions}) == len(puzzles) >= 40
    assert sum(map(puzzles_of, grades_by_rules()[rules]), ()) == puzzles
    assert following(puzzles[-1], ()) == puzzles[0]
