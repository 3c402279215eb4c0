from itertools import pairwise

import pytest

from game import create_strategy
from game.ai import LEVELS, play_games
from game.rules import BOARDS, read_cell
from tests.support.exact import position_score
from tests.support.positions import after
from tools.harness.matches import play_match

TRIALS = 300


def share_playing(level, position, cells):
    """How often the level plays one of the named `cells`."""
    wanted = {read_cell(position.board, name) for name in cells.split()}
    strategy = create_strategy(level, seed=1)
    return sum(strategy.choose_move(position) in wanted for _ in range(TRIALS)) / TRIALS


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(["random", *LEVELS])))
@pytest.mark.parametrize(("board", "least"), [("3x3", 0.53), ("3x3x3", 0.6), ("4x4x4", 0.7)])
def test_each_level_beats_the_one_below(board, least, weaker, stronger):
    players = create_strategy(stronger, seed=1), create_strategy(weaker, seed=2)
    assert play_match(BOARDS[board], *players, games=200 if board == "3x3" else 80).score >= least


ROW = after("4x4x4", "a2.1 d3.2 b2.1 b4.3 c2.1"), "d2.1"
VERTICAL = after("4x4x4", "b1.1 d3.2 b1.2 c4.3 b1.3"), "b1.4"
ACROSS_LAYERS = after("4x4x4", "a2.1 d3.1 b2.2 b4.3 c2.3"), "d2.4"


def test_easy_overlooks_threats_by_their_kind():
    row, vertical, across = (share_playing("easy", *t) for t in (ROW, VERTICAL, ACROSS_LAYERS))
    assert row > 0.8 > vertical > 0.4 > across > 0.05


def test_higher_levels_overlook_less():
    beginner, easy, medium, hard = (share_playing(level, *ACROSS_LAYERS) for level in LEVELS)
    assert beginner < easy < 0.7 < medium < 0.9 < hard


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_plain_win_is_taken_before_a_block(level):
    assert share_playing(level, after("3x3", "a1 a2 b1 b2"), "c1") > 0.95


def test_higher_levels_see_a_fork_coming():
    _, easy, medium, hard = (
        share_playing(level, after("3x3", "a1 b2 c3"), "b1 a2 c2 b3") for level in LEVELS
    )
    assert easy < medium < hard


def test_hard_follows_a_run_of_threats_to_the_win():
    position, hard = after("3x3", "a1 b1"), create_strategy("hard", seed=1)
    assert all(position_score(position.play(hard.choose_move(position))) < 0 for _ in range(50))


def test_hard_errs_on_3x3_but_rarely():
    players = create_strategy("perfect", seed=1), create_strategy("hard", seed=2)
    assert 0 < play_games(BOARDS["3x3"], *players, TRIALS).wins < TRIALS * 0.15


def test_easy_builds_on_its_own_marks():
    position = after("4x4x4", "b1.1 a3.3 c1.1 d2.4")
    assert share_playing("easy", position, "a1.1 d1.1") > 10 * 2 / 60
