"""What each release stored opens whole. The expected figures are those that 4b93c90 showed."""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from game.match import MatchRunner
from game.online.by_message import MessageRunner
from game.online.tickets import Tickets
from game.records import counted_for, rival_strength
from game.records.backup import load_progress
from game.seats import Seat
from game.steps import finish
from game.storage import DataFolder
from tests.support.learners import store_in
from tests.support.matches import (
    continuing,
    counts,
    finished,
    play,
    player_id,
    ratings,
    records_in,
    restored,
    unfinished,
)
from tests.support.refusals import reads_refused

SAMPLES = Path(__file__).parents[1] / "samples"
MATCH_FILE, GAME_FILE = "matches/000000001_0.json", "games/000001/n000001_3x3_a_b_X_0.json"


def folder_with(home, file, sample, report=pytest.fail, **changes):
    (home / file).parent.mkdir(parents=True, exist_ok=True)
    (home / file).write_text(json.dumps(json.loads((SAMPLES / sample).read_bytes()) | changes))
    return records_in(home, report)


@pytest.fixture(params=["folder", "backup", "both", "folder, interrupted", "current folder"])
def family(request, home, monkeypatch):
    if request.param == "backup":
        restored(records_in(home), SAMPLES / "backup-3-family.json")
        return records_in(home)
    sample = "data-folder-5" if request.param == "current folder" else "data-folder-4"
    shutil.copytree(SAMPLES / sample, home)
    if request.param == "both":
        restored(records_in(home), SAMPLES / "backup-3-family.json")
    if request.param == "folder, interrupted":
        deletions, delete = iter(range(12)), DataFolder.delete
        with monkeypatch.context() as patch:
            patch.setattr(DataFolder, "delete", lambda *each: (next(deletions), delete(*each)))
            with pytest.raises(StopIteration):
                records_in(home)
    return records_in(home)


def test_a_familys_ratings_and_rivals_strength_are_unchanged(family):
    assert [(each.name, each.rated) for each in family.profiles] == [
        ("Ann", True),
        ("Bob", True),
        ("Ζωή", True),
    ]
    assert [ratings(family, name)[-1] for name in ("Ann", "Bob", "Ζωή")] == [789, 648, 778]
    assert ratings(family, "Bob", "4x4x4-gravity") + ratings(family, "Bob", "3x3x3-most-lines") == [
        1561,  # It was 1612 before Gravity's levels were rated again.
        808,
    ]
    assert rival_strength(
        finish(family.career(player_id(family, "Bob"))).results["3x3"].values()
    ) == pytest.approx(1.42125)


def test_a_familys_lists_and_statistics_are_unchanged(family):
    assert [len(list(family.listed(each.id))) for each in family.profiles] == [16, 13, 5]
    # Bob's resignation by message, which is not sent yet, counted then and does not now.
    assert [len(counted_for(each.id, family.games)) for each in family.profiles] == [13, 10, 3]
    assert [counts(family, name=name) for name in ("Ann", "Bob", "Ζωή")] == [
        (3, 0, 0),
        (0, 0, 1),
        (0, 1, 0),
    ]
    live = next(game for game in finished(family, "Bob") if game.venue == "live")
    assert (live.record.x, live.record.o, live.resigned) == ("Dee", "Bob", "X")
    assert [game.given for game in finished(family, "Ann") if game.given] == [2]


def test_a_familys_waiting_games_keep_their_moves_and_scores(family):
    def waiting(name):
        runners = (MatchRunner(game, family) for game in family.unfinished(player_id(family, name)))
        return [(each.game.moves, each.score, each.game.rated) for each in runners]

    assert waiting("Ann") == [((4,), (2, 1, 0), False), ((4,), (1, 0, 0), False)]
    assert waiting("Bob") == [
        ((4,), (2, 1, 0), False),
        ((0, 21), (0, 0, 0), True),
        ((13,), (0, 1, 0), False),
    ]
    assert waiting("Ζωή") == [((0, 3, 1, 4), (0, 1, 0), False)]  # Its rated loss stands.
    assert continuing(family, "Ann").game.undone == (0,)
    play(continuing(family, "Ζωή"), "c1")
    assert (counts(family, "medium", name="Ζωή"), ratings(family, "Ζωή")[-1]) == ((0, 0, 1), 778)


def test_a_familys_progress_is_each_players_own(family):
    ann, bob, _ = (load_progress(family.folder, each.id) for each in family.profiles)
    assert (ann.done, bob[:2]) == ({"lesson:lines"}, ({"daily:2026-12-30"}, {"lesson:forks": 2}))


def test_the_old_files_go_and_the_first_player_keeps_their_seats(home):
    records = records_in(shutil.copytree(SAMPLES / "data-folder-4", home))
    ann, bob, _ = records.profiles
    assert [ticket.board for ticket in Tickets(records.folder, ann.id).playing()] == ["3x3"]
    assert records.profiles.friend_of(bob.id, friend="") == ann.seat
    assert not {"matches", "players.json", "results.json", "000001"} & {
        path.name for path in home.rglob("*")
    }


def test_damaged_tickets_do_not_stop_the_upgrade(home):
    shutil.copytree(SAMPLES / "data-folder-4", home)
    (home / "live/tickets.json").write_text('{"format": "tickets", "version": 2, "tickets": null}')
    assert counts(records_in(home)) == (3, 0, 0)


def test_an_old_folder_that_cannot_be_written_is_shown_and_left_as_it_is(home, monkeypatch):
    shutil.copytree(SAMPLES / "data-folder-4", home)
    with monkeypatch.context() as patch:
        patch.setattr("os.fsync", lambda _: Path("/no/such/file").stat())
        assert ratings(records_in(home, [].append), "Ann")[-1] == 789
    assert ratings(records_in(home), "Ann")[-1] == 789


def test_an_old_game_that_cannot_be_read_now_is_taken_in_later(home):
    shutil.copytree(SAMPLES / "data-folder-4", home)
    with reads_refused(next(home.rglob("n000003_*"))):
        assert counts(records_in(home, [].append)) == (2, 0, 0)
    assert (counts(records_in(home)), ratings(records_in(home))[-1]) == ((3, 0, 0), 789)


@pytest.mark.parametrize(("version", "file"), [(1, "game.json"), (2, MATCH_FILE)])
def test_the_first_versions_of_a_match_open(home, version, file):
    runner = continuing(folder_with(home, file, f"match-{version}.json"))
    game = runner.game
    assert (game.moves, game.undone, runner.score) == ((13, 0, 2), (24, 1), (2, 1, 0))
    assert (game.pairing.x, game.pairing.first, game.seed, game.number) == (Seat("hard"), "O", 7, 5)
    for _ in range(2):
        runner.next_game()
    assert runner.score == (2, 1, 0)


def test_version_3_of_a_match_opens(home):
    [game] = folder_with(home, MATCH_FILE, "match-3.json").games
    assert (game.board.name, game.position.scores, game.undone) == (
        "3x3x3-most-lines",
        (1, 1),
        (13,),
    )


def test_version_4_of_a_match_opens(home):
    [game] = (records := folder_with(home, MATCH_FILE, "match-4.json")).games
    assert (game.id, game.moves, game.resigned, game.is_unsent) == ("5c0ffee123", (4, 0), "X", True)
    assert MessageRunner(game, records).can_undo


def test_version_5_of_a_match_opens(home):
    [game] = folder_with(home, MATCH_FILE, "match-5.json").games
    assert (game.moves, game.given) == ((4, 1, 0, 8), 2)


def test_a_match_by_message_keeps_the_score_of_games_that_were_deleted(home):
    records = folder_with(home, MATCH_FILE, "match-4.json", earlier_score=[1, 1, 0], resigned=None)
    assert continuing(records).score == (1, 1, 0)


@pytest.mark.parametrize(
    ("version", "board", "given", "first"),
    [
        (1, "3x3", 0, None),
        (2, "3x3", 0, "O"),
        (3, "4x4x4-gravity", 0, "X"),
        (4, "4x4x4-gravity", 4, "X"),
    ],
)
def test_each_version_of_a_game_opens(home, version, board, given, first):
    [game] = finished(folder_with(home, GAME_FILE, f"game-{version}.json"))
    assert (game.board.name, game.given, game.pairing.first) == (board, given, first)
    assert (len(game.moves), game.winner, game.record.o, game.when.year) == (7, "X", "easy", 2026)


def test_the_players_results_and_a_reset_open(home):
    folder_with(home, "players.json", "players-1.json")
    shutil.copy(SAMPLES / "statistics-1.json", home / "statistics.json")
    shutil.copy(SAMPLES / "results-1.json", home / "results.json")
    records = folder_with(home, GAME_FILE, "game-2.json")
    assert [each.name for each in records.profiles] == ["Ann", "Bob"]
    assert (len(ratings(records)), len(finished(records)), counts(records)) == (1, 1, (0, 0, 0))


@pytest.mark.parametrize(
    ("version", "change"),
    [
        (1, {"moves": ["b2.2", "b2.2"]}),
        (1, {"moves": [None]}),
        (1, {"board": "5x5"}),
        (1, {"seats": ["human"]}),
        (1, {"seats": ["human", "wizard"]}),
        (1, {"seats": ["human", "menace"]}),
        (1, {"earlier_score": [1, -1, 0]}),
        (1, {"seed": "7"}),
        (2, {"id": "../elsewhere"}),
        (2, {"first": "Z"}),
        (2, {"x": "hard"}),
        (2, {"saved": "yesterday"}),
        (5, {"given": -1}),
        (5, {"given": 5}),
    ],
)
def test_nonsense_in_an_old_match_is_damage_and_the_file_is_kept(home, version, change):
    notices = []
    records = folder_with(home, MATCH_FILE, f"match-{version}.json", notices.append, **change)
    assert (list(records.games), ["is damaged" in each for each in notices]) == ([], [True])
    assert (home / f"{MATCH_FILE}.kept-1").exists()


def test_a_version_1_game_that_had_ended_is_not_counted_or_taught_again(home):
    records = records_in(shutil.copytree(SAMPLES / "undone-1", home))
    assert (counts(records, "menace"), store_in(home).state.learner.games) == ((1, 0, 0), 1)
    play(continuing(records), "c2")
    assert (counts(records, "menace"), store_in(home).state.learner.games) == ((0, 0, 1), 1)


def test_version_1_of_a_backup_restores(home):
    assert restored(records := records_in(home), SAMPLES / "backup-1.json").is_saved
    assert (len(finished(records)), len(unfinished(records))) == (11, 1)
    assert (counts(records, "menace"), store_in(home).state.learner.games) == ((1, 0, 0), 26)


def test_version_2_of_a_backup_restores(home):
    restored(records := records_in(home), SAMPLES / "backup-2.json")
    assert (len(ratings(records, "Bob")), continuing(records, "Bob").score) == (1, (1, 0, 0))


def test_a_long_run_of_upsets_leaves_a_rating_in_bounds(home, tmp_path):
    rng, when = Random(1), "2026-01-01T00:00:00+00:00"
    rows = [
        [
            f"{number:x}",
            "4x4x4",
            rng.choice(["hard", "beginner"]),
            0.0,
            rng.choice([0.0, 1.0]),
            True,
            when,
        ]
        for number in range(5000)
    ]
    records = folder_with(home, "results.json", "results-1.json", results=rows)
    history = finish(records.career(player_id(records))).ratings["4x4x4"]
    assert len(history) == 5000
    assert max(game.rating for game in history) < 3000
    assert max(game.after.volatility for game in history) <= 0.1
