from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.coach import (
    describe_board,
    describe_cell,
    describe_last,
    describe_layer,
    describe_move,
    describe_threats,
    describe_turn,
)
from game.rules import NAME_IN_TEXT, VARIANTS, Position, read_cell
from game.seats import Pairing, Seat

MOST_LINES, GRAVITY = "3x3x3-most-lines", "4x4x4-gravity"


def after(board, moves):
    return Position.after(VARIANTS[board], moves.split())


def test_a_cell_says_its_name_and_mark():
    assert [describe_cell(after(GRAVITY, "a1"), cell) for cell in (48, 32, 16)] == [
        "a1.4, X",
        "a1.3, empty",
        "a1.2, empty, not playable yet",
    ]


def test_the_board_is_told_layer_by_layer():
    assert describe_board(after("4x4x4", "")) == ["The board is empty."]
    assert describe_board(after("3x3", "b2 a1 c3")) == ["X has b2, c3. O has a1."]
    assert describe_layer(after("3x3", ""), 0) == "The board is empty."
    assert describe_board(after(MOST_LINES, "a1.1 a1.3 b1.1 c3.1 c1.1")) == [
        "Layer 1: X has a1.1, b1.1, c1.1. O has c3.1.",
        "Layer 2 is empty.",
        "Layer 3: O has a1.3.",
        "The score is X 1, O 0.",
    ]


@pytest.mark.parametrize(
    ("board", "moves", "said"),
    [
        ("3x3", "b2", "There are no threats."),
        ("3x3", "a1 a2 b1 b2", "X can win at c1. O threatens to win at c2."),
        ("3x3", "a1 a2 b1 b2 c1", "The game is over."),
        (MOST_LINES, "a1.1 a1.3 b1.1 b1.3", "X can score at c1.1. O threatens to score at c1.3."),
        (
            GRAVITY,
            "a1 a1 b1 b1 c1 c1",
            "X can win at d1.4. O has a threat at d1.3, which waits for the cell below it.",
        ),
    ],
)
def test_threats(board, moves, said):
    assert describe_threats(after(board, moves)) == said


@pytest.mark.parametrize(
    ("board", "moves", "cell", "said"),
    [
        ("3x3", "a1 a2 b1 b2 c1", 2, "X plays c1."),
        (GRAVITY, "a1 a1", 32, "O drops a bead on a1, and it lands at height 2."),
        (MOST_LINES, "0 9 1 10 2", 2, "X plays c1.1 and scores 1 line. The score is X 1, O 0."),
        (MOST_LINES, "0 9 1 10 2 26 3", 3, "X plays a2.1."),
    ],
)
def test_a_move(board, moves, cell, said):
    assert describe_move(after(board, moves), cell) == said


def test_the_last_move_the_turn_and_the_result():
    start, pairing = after("3x3", ""), Pairing(Seat(player="me"), Seat("easy"))
    assert describe_last(start, None) == "No move has been played yet."
    assert describe_last(start.play(4), 4) == "The last move was b2, by X."
    assert describe_turn(start) == "X to move."
    assert describe_turn(start, pairing) == "Your move, as X."
    assert describe_turn(start.play(4), pairing) == "Easy to move, as O."
    won = after("3x3", "a1 a2 b1 b2 c1")
    assert describe_turn(won) == "X wins on a row. The line is a1, b1, c1."


@settings(max_examples=40)
@given(st.sampled_from(list(VARIANTS.values())), st.integers(0, 999), st.integers(0, 40))
def test_a_listener_can_rebuild_the_board(board, seed, length):
    position, rng = Position(board), Random(seed)
    while position.move_count < length and not position.is_over:
        position = position.play(rng.choice(position.legal_moves()))
    heard = {"X": 0, "O": 0}
    for layer in describe_board(position):
        for side, part in zip(heard, layer.partition("O has")[::2], strict=True):
            heard[side] += sum(1 << read_cell(board, name) for name in NAME_IN_TEXT.findall(part))
    assert heard == {"X": position.x, "O": position.o}
