from functools import reduce

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from game.ai import Budget
from game.coach import Defend, Win
from game.rules import BOARDS, Position, read_cell
from game.variants.classic.goals import FollowRecipe, Threaten
from tests.support.positions import after, random_open_position

RUN_OF_THREE = "a1.1 a3.4 c2.1 a3.2 b3.1 d1.2 b4.1 b2.3"


@pytest.mark.parametrize(
    ("goal", "board", "moves", "headline", "words"),
    [
        (
            Win(3),
            "4x4x4",
            f"{RUN_OF_THREE} b1.1",
            "Right",
            "Now win in 2 more.",
        ),
        (
            Win(3),
            "4x4x4",
            f"{RUN_OF_THREE} b2.1",
            "Too slow",
            "b2.1 still wins, but not in 3",
        ),
        (Win(3), "4x4x4", f"{RUN_OF_THREE} a1.2", "Not a threat", "a1.2 threatens nothing"),
        (Win(1), "3x3", "a1 a2 b1 b2 c1", "Solved", "c1 completes a row."),
        (Win(1), "3x3", "a1 a2 b1 b2 c3", "That loses", "After c3, O wins at once."),
        (
            Win(2),
            "3x3",
            "a1 b1 b2 c3 c1",
            "Not that one",
            "O blocks on a3 with a threat. Your win in 2 is gone",
        ),
        (Win(1), "3x3x3", "c1.1 a2.1 c1.3 b3.3 b2.2", "That completes no line", "3 in a line"),
        (Defend(), "3x3", "a1 b1", "That loses", "After b1, X wins in 3."),
        (Defend(), "3x3", "a1 b2", "Solved", "After b2, X cannot win if you keep playing well."),
        (
            Defend(),
            "4x4x4",
            "d1.1 a4.1 c1.1 a4.2 b2.3 c4.4 d3.2 d4.4 b1.1",
            "Only a delay",
            "O blocks on a1.1. The danger is still there.",
        ),
        (Threaten(), "3x3", "b2 a1 c3", "Not a threat", "c3 leaves O free"),
        (FollowRecipe(True), "3x3x3", "a1.1", "That breaks rule 1", "is not the centre"),
        (FollowRecipe(True), "3x3x3", "b2.2 a1.1 c3.3", "That breaks rule 2", "c3.3 is no threat"),
        (
            FollowRecipe(True),
            "3x3x3",
            "b2.2 a1.1 c1.1",
            "That breaks rule 2",
            "lets O block in line",
        ),
        (
            FollowRecipe(True),
            "3x3x3",
            "b2.2 a1.1 b1.1 b3.3 c3.3",
            "That breaks rule 3",
            "is no fork",
        ),
        (
            FollowRecipe(True),
            "3x3x3",
            "b2.2 a1.1 b1.1 a2.2 c3.3",
            "That breaks rule 4",
            "completes no line",
        ),
    ],
)
def test_a_try_is_told_what_it_did(goal, board, moves, headline, words):
    *before, tried = moves.split()
    position = after(board, " ".join(before))
    answer = goal.judge(position, read_cell(position.board, tried), seed=1)
    assert answer.words[0] == headline
    assert words in answer.words[1]
    assert answer.right == (headline in ("Right", "Solved"))
    assert bool(answer.replies) == (headline != "Solved")


@pytest.mark.parametrize(
    ("board", "moves", "words"),
    [
        ("3x3", "a1 b2 a2", "After a3, X cannot win if you keep playing well."),
        (
            "4x4x4",
            "a3.4 a1.1 c4.2 c2.1 d1.2 b3.1 b2.3 b4.1",
            "After a4.1, O cannot win by threats alone.",
        ),
    ],
)
def test_watching_a_defence_says_what_it_stops(board, moves, words):
    assert Defend().demonstrate(after(board, moves), seed=1).words[1] == words


def test_only_a_task_that_rules_out_quiet_moves_asks_for_threats():
    big, small = after("4x4x4", RUN_OF_THREE), after("3x3", "a1 b1")
    assert Win(3).task(big) == (
        "Win in 3, by threats",
        "You are X. Every move must make a threat, until the one that wins.",
    )
    assert (Win(2).task(big)[0], Win(3).task(small)[0]) == ("Win in 2", "Win in 3")


def test_on_a_small_board_a_quiet_move_can_be_a_solution():
    position = after("3x3x3")
    assert Win(4).judge(position, read_cell(position.board, "b2.2"), seed=1).goes_on
    assert Win(4).remainder == Win(3)


@given(st.sampled_from(["3x3", "3x3x3"]), st.integers(2, 8), st.integers(0, 10**6))
def test_any_try_at_a_win_is_answered_with_legal_moves(board, marks, seed):
    position = random_open_position(BOARDS[board], marks, seed)
    moves = position.board.engine().win_length(position, Budget(0), most=5)
    assume(moves)
    shown = Win(moves).demonstrate(position, seed).moves
    assert len(shown) == 2 * moves - 1
    assert reduce(Position.play, shown, position).winner is position.to_move
    cell = position.legal_moves()[seed % len(position.legal_moves())]
    answer = Win(moves).judge(position, cell, seed)
    end = reduce(Position.play, answer.replies, position.play(cell))
    assert (answer.words[0] == "That loses") == (end.winner is position.to_move.opponent)
