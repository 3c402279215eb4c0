"""An AI worries only at what it saw when it chose its move."""

from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai import Level
from game.ai.learning.strategies import RivalStrategy
from game.match import MoveRequest
from game.rules import VARIANTS, Position
from game.seats import Seat

THREAT = Position.after(VARIANTS["3x3"], ["a1", "b2", "b1"])
BLOCK = 2


@pytest.mark.parametrize("seat", [Seat("beginner"), Seat("easy"), Seat("rival", strength=1.5)])
def test_a_level_blocks_whenever_it_worries_and_overlooks_some_threats(seat):
    turns = [MoveRequest(seat, seed, THREAT).turn() for seed in range(200)]
    assert {cell for cell, worried in turns if worried} == {BLOCK}
    assert len({cell for cell, worried in turns if not worried}) > 1


@pytest.mark.parametrize("kind", ["perfect", "random", "menace", "self-taught"])
def test_perfect_sees_every_threat_and_those_that_know_no_lines_see_none(kind):
    assert MoveRequest(Seat(kind), 1, THREAT).sees_threat() == (kind == "perfect")


@pytest.mark.parametrize("moves", ["b2", "a1 a2 b1 b2 c3", "a1 a2 c3 b2 b1"])
def test_nobody_worries_with_no_threat_or_with_a_win_in_hand(moves):
    position = Position.after(VARIANTS["3x3"], moves.split())
    assert not MoveRequest(Seat("perfect"), 1, position).sees_threat()


@pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
@settings(max_examples=15, deadline=None, derandomize=True)
@given(seed=st.integers(0, 2**32), level=st.sampled_from(["beginner", "easy"]))
def test_the_lines_seen_are_those_that_the_move_weighed(board, seed, level):
    """With one mark down nothing is urgent, so a level weighs every line that it noticed."""
    start, weighed = Position.after(board, []), []
    position = start.play(Random(seed).choice(start.legal_moves()))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Level, "add_appeal", lambda *arguments: weighed.extend(arguments[-1]))
        board.level_move(position, level, Random(seed))
    assert set(board.lines_seen(position, level, Random(seed))) == set(weighed)


def test_looking_does_not_change_rivals_move():
    request = MoveRequest(Seat("rival", strength=1.5), 0, THREAT)
    for seed in range(30):
        assert replace(request, seed=seed).turn()[0] == RivalStrategy(1.5, seed).choose_move(THREAT)
