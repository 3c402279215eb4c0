import pytest

from game.match import MatchRunner
from game.steps import finish
from tests.support.matches import (
    DRAWN,
    O_WINS,
    X_WINS,
    career,
    continuing,
    counts,
    finished,
    play,
    player_id,
    ratings,
    records_in,
    running,
    unfinished,
)

HELP = [MatchRunner.take_hint, lambda runner: (runner.undo(), runner.redo())]


@pytest.fixture
def records(home):
    records = records_in(home)
    records.profiles.choose(player_id(records), name="Ann", rated=True)
    return records


def results(records):
    return [(each.score, each.rated) for each in career(records).results["3x3"].values()]


def test_only_a_person_against_a_level_has_a_result(records):
    for moves, x, o in (
        (X_WINS, "human", "easy"),
        (X_WINS, "hard", "human"),
        (DRAWN, "human", "perfect"),
        (X_WINS, "human", "human"),
        (X_WINS, "human", "menace"),
        (X_WINS, "easy", "hard"),
    ):
        running(records, moves, x, o)
    assert results(records) == [(1, True), (0, True), (0.5, True)]


def test_a_new_player_is_not_rated(home):
    runner = running(records := records_in(home), "a1 a2", o="easy")
    assert not runner.game.is_at_stake
    play(runner, "b1 b2 c1")
    assert (results(records), ratings(records)) == ([(1, False)], [])


@pytest.mark.parametrize("help_", HELP)
def test_help_gives_a_rated_game_up_and_play_goes_on_as_practice(records, home, help_):
    help_(running(records, "a1 a2", o="easy"))
    assert results(records) == [(0, True)]
    runner = play(continuing(records_in(home)), "b1 b2 c1")
    runner.next_game()
    play(runner, O_WINS)
    assert results(records) == [(0, True), (1, True)]
    assert (counts(records), runner.score) == ((1, 0, 1), (1, 1, 0))


@pytest.mark.parametrize("help_", HELP)
def test_help_in_a_game_that_nobody_can_win_draws_it(records, help_):
    help_(runner := running(records, DRAWN[:-3], o="easy"))
    assert (results(records), len(runner.game.moves)) == ([(0.5, True)], 8)


def test_a_hint_before_the_first_move_only_makes_the_game_practice(records):
    runner = running(records, o="easy")
    runner.take_hint()
    play(runner, X_WINS)
    assert results(records) == [(1, False)]


def test_taking_back_new_is_no_undo(records):
    runner = running(records, "a1 a2", o="easy")
    runner.next_game()
    runner.undo()
    assert (runner.game.rated, results(records), unfinished(records)) == (True, [], [(0, 3)])


def test_a_loss_stands_though_it_is_undone_deleted_or_reset(records):
    runner = running(records, O_WINS, o="easy")
    runner.undo()
    assert runner.score == (0, 1, 0)
    runner.play("c1")
    assert (counts(records), runner.score, len(finished(records))) == ((0, 0, 1), (0, 1, 0), 2)
    for game in finished(records):
        records.delete_game(player_id(records), game)
    records.reset_statistics(player_id(records))
    assert (results(records), finished(records), counts(records)) == ([(0, True)], [], (0, 0, 0))


def test_an_unrated_game_counts_by_its_last_ending_even_if_it_ended_so_before(records):
    runner = running(records, O_WINS, o="easy", rated=False)
    for moves, expected in ((DRAWN, (0, 1, 0)), (O_WINS, (0, 0, 1))):
        runner.undo_all()
        play(runner, moves)
        assert (counts(records), len(finished(records))) == (expected, 1)


def test_a_game_that_is_left_waits_and_resigning_loses_it(records):
    running(records, "a1 a2", o="easy").next_game()
    assert (unfinished(records), results(records)) == ([(0, 3)], [])
    continuing(records).resign()
    assert (unfinished(records), results(records), counts(records)) == ([], [(0, True)], (0, 0, 1))
    assert finished(records)[0].outcome == ("O", "resignation")


def test_resigning_a_game_that_nobody_can_win_draws_it(records):
    running(records, DRAWN[:-3], o="easy").resign()
    assert (unfinished(records), results(records), counts(records)) == (
        [],
        [(0.5, True)],
        (0, 1, 0),
    )


def test_statistics_take_the_persons_side_by_board_and_opponent(records):
    running(records, X_WINS, o="easy")
    running(records, O_WINS, x="easy")
    running(records, X_WINS, x="easy")
    running(records, DRAWN, x="self-taught")
    running(records, "0 3 1 4 2", o="easy", board="3x3x3")
    running(records, X_WINS)
    running(records, X_WINS, "easy", "hard")
    assert (counts(records), counts(records, board="3x3x3")) == ((2, 0, 1), (1, 0, 0))
    assert (counts(records, "self-taught"), counts(records, "hard")) == ((0, 1, 0), (0, 0, 0))
    assert (sum(counts(records, None)), sum(counts(records, None, "3x3x3"))) == (2, 0)


def test_a_reset_keeps_the_games_and_counts_only_later_ones_each_time(records):
    for stored in (2, 4):
        running(records, X_WINS, o="easy")
        records.reset_statistics(player_id(records))
        running(records, O_WINS, o="easy")
        assert (counts(records), len(finished(records))) == ((0, 0, 1), stored)


@pytest.mark.parametrize("act", ["delete the game", "reset", "delete the player"])
def test_what_ann_does_to_a_shared_game_leaves_bobs_alone(records, home, act):
    ann, bob = player_id(records), records.profiles[records.profiles.add("Bob")]
    running(records, X_WINS, o="easy")
    running(records, X_WINS, o=bob.seat).next_game()
    if act == "delete the game":
        records.delete_game(ann, finished(records)[0])
    else:
        (records.reset_statistics if act == "reset" else records.delete_player)(ann)
    records = records_in(home)
    assert [game.record.x for game in finished(records, "Bob")] == ["Ann"]
    assert (counts(records, None, name="Bob"), continuing(records, "Bob").score) == ((1, 0, 0),) * 2
    if act == "delete the player":
        assert (len(list(records.games)), list(records.profiles)) == (2, [bob])
    else:
        assert counts(records, None, name="Ann") == (0, 0, 0)


def test_one_more_game_extends_the_career_and_a_deletion_starts_it_afresh(records):
    running(records, X_WINS, o="easy")
    before = career(records)
    runner = running(records, "a1 a2", o="easy")
    assert career(records) is before
    play(runner, "b1 b2 c1")
    assert (career(records), counts(records)) == (before, (2, 0, 0))
    records.delete_game(player_id(records), runner.game)
    assert (counts(records), len(ratings(records))) == ((1, 0, 0), 2)


def test_two_readers_of_a_career_count_each_game_once(records):
    for _ in range(3):
        running(records, X_WINS, o="easy")
    paused = records.career(player_id(records))
    for _ in range(3):
        next(paused)
    assert len(ratings(records)) == len(finish(paused).ratings["3x3"]) == 3
