from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai import is_compiled
from game.match import MatchRunner
from game.records import CROWN_LEVELS, Game, describe_crown, next_opponent
from game.rules import VARIANTS
from game.seats import Pairing, Seat
from game.steps import finish
from tests.support.matches import (
    DRAWN,
    O_WINS,
    X_WINS,
    backup_of,
    play,
    player_id,
    records_in,
    restored,
    running,
)

# X's moves against each level, from Beginner up, in a game with the seed 0.
LINES = {
    "3x3": ["c3 c1 c2", "c3 a1 c1 c2", "c3 a1 c1 c2", "c3 c1 b2 a3", "c3 c2 a3 b1 a2"],
    "3x3x3": [
        "b2.2 a1.2 b1.2 c1.2",
        "b2.2 c3.1 b2.1 b2.3",
        "b2.2 b1.2 b1.1 b1.3",
        "b2.2 b1.2 c1.1 a1.3",
        "b2.2 c2.1 a2.1 b2.1",
    ],
    "3x3x3-most-lines": [
        "b2.2 c2.3 c3.3 a3.3 b3.3 c1.1 a1.1 a2.2 c2.2 b1.1 a3.2 a1.2 c3.2 b1.2",
        "b2.2 c3.2 a1.3 a3.1 a2.2 c3.1 c1.1 b1.2 a1.2 a1.1 c2.2 b3.2 a2.1 a3.2",
        "b2.2 c2.3 a3.3 b2.3 b2.1 a1.2 a2.1 b3.1 b1.3 c2.1 a2.3 c3.3 b3.3 a3.2",
        "b2.2 c2.3 a3.3 a3.1 b1.3 c1.2 c3.1 c2.2 b2.3 c2.1 a2.3 b2.1 a2.1 c3.2",
        "b2.2 c2.3 c1.2 b1.2 b3.3 a3.3 c3.2 c1.3 a1.1 b2.3 c2.1 c2.2 b3.1 c3.1"
        if is_compiled()
        else "b2.2 c2.3 c3.1 c1.3 c3.3 a2.3 a3.2 a2.2 b2.1 b1.2 a1.2 b1.1 b1.3 c1.1",
    ],
    "4x4x4": [
        "a1.4 a4.1 c2.3 a2.3 a3.2",
        "a1.4 d1.1 d1.4 d3.3 d4.4 d2.2",
        "a1.4 d1.1 a1.1 b1.3 b1.1 b1.2 c1.3 a1.3 a1.2",
        "a1.4 d1.1 a1.1 b1.3 b1.1 b1.2 c1.3 a1.3 d1.3",
        "a1.4 d1.1 b1.3 d1.4 c2.3 b3.1 d4.4 b4.1 b4.4 c3.4 b2.1 a4.4 c2.4 c2.1 a2.1 a2.4 d3.3 "
        "a2.2 a1.1 d4.1 b4.3 b4.2"
        if is_compiled()
        else "a1.4 d1.1 b1.3 d1.4 c2.3 b3.1 b4.1 b2.4 d4.4 d2.4 d2.2 d2.3 a2.1 a2.4 a2.3 a4.1 "
        "d4.1 c4.1",
    ],
    "4x4x4-gravity": [
        "d4 d1 b3 b3 d2 a1 c3 b2 a1 c2 b1 d1 a4 d1 c2",
        "d4 d1 b3 b3 d2 a1 b2 d2 c3 a4 a1 c2 c2",
        "d4 d1 b2 b2 a3 c2 c2 c2 a2 a1 c1 c1 a4 a3 a1 d1 b1 b1",
        "d4 d1 a1 a2 d3 a1 a2 d4 b2 b2 d2 b3 b3 b1 b4 b1 a4 b4 a4 b1 d1 c3 c1 c1 c1 c4 d3 c4 c2",
        "d4 d1 a1 a1 d3 a3 c2 c4 b2 c4 c4 d4 b1 a4 c1 c1 a3 a2 a3 d1 a2 a4 b3 a2 d2 d2 d3 b4 b1"
        if is_compiled()
        else "d1 a4 c3 c3 b3 a1 a1 d2 c2 d1 d1 d2 a3 d3 b4 b2 b2 b3 a2 a2 a2 b4 d3 c4 d3 b2 c1 c4 "
        "b1 a3 b1",
    ],
}
OTHER_SEEDS = {("3x3", "hard"): 9}


def held(records, name=None):
    crowns = finish(records.career(player_id(records, name))).crowns
    return {board: list(levels) for board, levels in crowns.items() if levels}


@pytest.mark.parametrize("board", VARIANTS)
def test_every_crown_is_earned_against_the_real_opponent(home, board):
    records = records_in(home)
    for level, line in zip(CROWN_LEVELS, LINES[board], strict=True):
        pairing = Pairing(records.profiles[""].seat, Seat(level))
        seed = OTHER_SEEDS.get((board, level), 0)
        runner = MatchRunner(Game(VARIANTS[board], pairing, seed=seed), records)
        for move in line.split():
            runner.play(move)
            if request := runner.move_request():
                runner.play(request())
        assert runner.crown_won_by(runner.game) == level
        assert ("draw" in describe_crown(VARIANTS[board], level)) == (not runner.game.winner)
    assert held(records_in(home)) == {board: list(CROWN_LEVELS)}


@pytest.mark.parametrize(
    ("moves", "x", "o", "crowns"),
    [
        (O_WINS, "easy", "human", ["easy"]),
        (DRAWN, "perfect", "human", ["perfect"]),
        (O_WINS, "human", "perfect", []),
        (DRAWN, "human", "hard", []),
        (X_WINS, "hard", "easy", []),
        *((X_WINS, "human", other, []) for other in ("human", "random", "rival", "menace")),
    ],
)
def test_which_results_earn_one(home, moves, x, o, crowns):
    running(records := records_in(home), moves, x, o)
    assert held(records).get("3x3", []) == crowns


@pytest.mark.parametrize("rated", [False, True])
def test_help_or_a_second_ending_or_a_set_up_earns_none(home, rated):
    records = records_in(home)
    (hinted := running(records, "a1 a2", o="easy", rated=rated)).take_hint()
    (undone := running(records, "a1 a2 c3 c2", o="easy", rated=rated)).undo()
    set_up = MatchRunner(replace(running(o="easy").game, pairing=hinted.game.pairing), records)
    set_up.game = replace(set_up.game, moves=(0, 3), given=2)
    for runner in hinted, undone, set_up:
        assert play(runner, "b1 b2 c1").game.winner == "X"
    (lost := running(records, O_WINS, o="easy", rated=rated)).undo()
    assert play(lost, "c1").game.winner == "X"
    assert held(records) == {}


def test_only_the_first_win_is_new_and_nothing_takes_it_back(home, tmp_path):
    records = records_in(home)
    first, second = (running(records, X_WINS, o="easy") for _ in range(2))
    assert [each.crown_won_by(each.game) for each in (first, second)] == ["easy", None]
    records.delete_game(player_id(records), second.game)
    first.undo()
    records.reset_statistics(player_id(records))
    for game in list(records.games_of(player_id(records))):
        records.delete_game(player_id(records), game)
    records.profiles.add("Ben")
    assert (held(records), held(records, "Ben")) == ({"3x3": ["easy"]}, {})
    other = records_in(tmp_path / "other")
    restored(other, backup_of(records, tmp_path / "backup.json"), same_person=True)
    assert held(other) == held(records)


@pytest.mark.parametrize("act", ["undo", "take_hint", "next_game", "refresh"])
def test_a_game_that_perfect_can_no_longer_win_keeps_its_crown(home, act):
    runner = running(records := records_in(home), DRAWN[:-3], o="perfect")
    getattr(runner, act)()
    assert held(records) == {"3x3": ["perfect"]}


@given(st.sets(st.sampled_from(CROWN_LEVELS)))
def test_following_the_next_opponent_wins_every_crown_and_ends_at_rival(crowns):
    for _ in range(len(CROWN_LEVELS) - len(crowns)):
        crowns = crowns | {next_opponent(crowns)}
    assert (crowns, next_opponent(crowns)) == (set(CROWN_LEVELS), "rival")
