from collections import Counter
from dataclasses import replace
from functools import partial, reduce

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai import REVIEW_EFFORT, Budget, assess, cells_to_block, is_compiled
from game.coach import (
    DEFEND,
    JUDGING_NODES,
    SET_SIZE,
    WIN,
    Idea,
    Puzzle,
    all_puzzles,
    checked_puzzle,
    goals,
    puzzle_sets,
    puzzles_in,
    puzzles_on,
    solved_in,
    suited,
)
from game.rules import CLASSIC, VARIANTS, LineKind, Position, canonical, kind_of
from tests.support import minimax
from tests.support.brute_force import forces_win, gaps
from tests.support.puzzles import each_of

PUZZLES = [puzzle for puzzle in all_puzzles() if puzzle.board.rules is CLASSIC]
BRUTE_FORCE_DEPTH = 5
QUICK_EFFORT = 1000


def each(wanted):
    return each_of(filter(wanted, PUZZLES))


def start(puzzle):
    return Position.after(puzzle.board, puzzle.moves)


def test_there_are_enough_and_they_are_open_games_distinct_under_symmetry():
    positions = list(map(start, all_puzzles()))
    assert not any(position.is_over for position in positions)
    shapes = {(each.board, canonical(each.board, *each.sides)[0]) for each in positions}
    assert len(shapes) == len(positions) >= 1500
    assert {puzzle.idea for puzzle in all_puzzles()} == set(Idea)


@pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
def test_each_puzzle_is_in_one_set_and_no_set_or_kind_of_line_runs_short(board):
    puzzles, sets = puzzles_on(board), [puzzles_in(board, each) for each in puzzle_sets(board)]
    assert Counter(puzzle for each in sets for puzzle in each) == Counter(puzzles)
    assert min(map(len, sets)) > SET_SIZE
    assert sum(puzzle.depth == 1 for puzzle in puzzles) >= 80
    lines = Counter(puzzle.line for puzzle in puzzles)
    assert all(lines[kind] >= 2 * SET_SIZE for kind in (LineKind if board.is_cube else []))


@each(lambda puzzle: puzzle.idea is Idea.FINISH)
def test_a_finish_is_tagged_with_the_line_that_wins(puzzle):
    end = start(puzzle).play(*puzzle.goal.solutions(start(puzzle)))
    assert puzzle.line in {kind_of(puzzle.board, line) for line in end.winning_lines}


def test_a_set_is_done_after_a_handful_of_its_own_puzzles():
    board = VARIANTS["3x3x3"]
    lines, forks, _ = puzzle_sets(board)
    keys = [puzzle.key for puzzle in puzzles_in(board, forks)]
    assert [solved_in(board, forks, keys[:count]) for count in (0, 2, 9)] == [0, 2, SET_SIZE]
    assert solved_in(board, lines, keys) == solved_in(VARIANTS["3x3"], forks, keys) == 0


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
    assert [Puzzle.read(str(puzzle)) for puzzle in all_puzzles()] == all_puzzles()


@given(st.integers(350, 1800), st.text(st.characters(codec="ascii")))
def test_a_puzzle_is_chosen_near_the_rating_and_not_twice_while_there_are_others(rating, salt):
    first = suited(PUZZLES, rating, (), salt)
    assert abs(first.rating - rating) <= 225
    assert suited(PUZZLES, rating, {first.key}, salt) != first
    assert suited([first], rating, {first.key}, salt) == first
