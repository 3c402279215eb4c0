import json
import shutil
from datetime import datetime, timedelta, timezone
from itertools import count, permutations
from pathlib import Path

import pytest

from game.online.by_message import accept, arrivals
from game.online.codes import TurnCode
from game.records import FIRST_SETTINGS, SETTINGS_FILE, SETTINGS_FORMAT, Progress, read_backup
from game.records.analyses import AnalysisStore, fingerprint
from game.records.backup import load_progress
from game.records.restore import identify, restore
from game.rules import VARIANTS, Player
from game.rules.game_text import read_tree
from game.steps import finish
from game.storage import UnusableFileError
from tests.support.learners import practise, store_in
from tests.support.matches import (
    DRAWN,
    O_WINS,
    X_WINS,
    backup_of,
    continuing,
    counts,
    finished,
    play,
    player_id,
    ratings,
    records_in,
    restored,
    running,
    unfinished,
)
from tests.support.refusals import reads_refused

SAMPLES = Path(__file__).parents[1] / "samples"


def move(source, target, same_person=False):
    backup = backup_of(records_in(source), source.with_suffix(".json"))
    return restored(records_in(target), backup, same_person)


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def train(home, games):
    store = store_in(home)
    practise(store.state.learner, games)
    store.save()


def named(home, name, *games, **options):
    records = records_in(home, **options)
    if name:
        records.profiles.rename(player_id(records), name)
    for moves in games:
        running(records, moves, o="easy", rated=True)
    return records


def people(home):
    """Each player's name, and how many games they have."""
    records = records_in(home)
    return [(each.name, len(list(records.games_of(each.id)))) for each in records.profiles]


def hourly(month):
    hours = count()
    return lambda: datetime(2026, month, 1, tzinfo=timezone.utc) + timedelta(hours=next(hours))


@pytest.fixture
def phone(tmp_path):
    return tmp_path / "phone"


@pytest.mark.parametrize("sample", ["data-folder-1", "data-folder-4"])
def test_a_folder_moves_whole_and_a_second_restore_changes_nothing(home, phone, sample):
    shutil.copytree(SAMPLES / sample, phone)
    done = move(phone, home)
    assert (done.is_saved, done.settings["theme"]) == (True, "light")
    here, there = (backup_of(records_in(each), each.with_suffix(".json")) for each in (home, phone))
    here, there = finish(read_backup(here)), finish(read_backup(there))
    assert [game.record for game in here.games] == [game.record for game in there.games]
    assert (here.learners, here.spare_learners) == (there.learners, there.spare_learners)
    assert [each.progress for each in here.players] == [each.progress for each in there.players]
    assert people(home) == people(phone)
    before = files_in(home)
    assert (move(phone, home).games, files_in(home)) == (0, before)


def test_version_4_restores(home):
    restored(records := records_in(home), SAMPLES / "backup-4.json")
    assert [each.name for each in records.profiles] == ["Ann", "Bob", "Ζωή"]
    assert (ratings(records, "Ann")[-1], continuing(records, "Ann").score) == (789, (2, 1, 0))


@pytest.mark.parametrize(("here", "there"), [("", ""), ("Ann", ""), ("", "Ann"), ("Ann", "ann")])
def test_players_who_may_be_one_stay_apart_until_the_player_says_so(home, phone, here, there):
    named(home, here, X_WINS)
    named(phone, there, O_WINS, DRAWN)
    for _ in range(2):
        move(phone, home)
        assert people(home) == [(here, 1), (there, 2)]
    for same_person in True, False:
        move(phone, home, same_person)
        [(name, games)] = people(home)
        assert (name.casefold(), games) == ((here or there).casefold(), 3)
    move(home, phone)
    assert [games for _, games in people(phone)] == [3]


def test_players_with_different_names_are_never_joined(home, phone):
    named(home, "Ann", X_WINS)
    named(phone, "Cy", O_WINS)
    move(phone, home, same_person=True)
    assert people(home) == [("Ann", 1), ("Cy", 1)]


def test_one_of_a_family_is_joined_and_the_rest_come_as_they_are(home):
    named(home, "Bob", X_WINS)
    restored(records_in(home), SAMPLES / "backup-4.json", same_person=True)
    assert [name for name, _ in people(home)] == ["Bob", "Ann", "Ζωή"]
    assert counts(records_in(home), name="Bob") == (1, 0, 1)


def test_a_player_who_is_renamed_after_a_backup_is_still_one(home, tmp_path):
    backup = backup_of(records := named(home, "Ann", X_WINS), tmp_path / "backup.json")
    records.profiles.rename(player_id(records), "Annie")
    restored(records, backup)
    assert people(home) == [("Annie", 1)]
    assert finished(records)[0].record.x == "Annie"


def test_so_is_one_whose_backup_is_from_before_the_upgrade(home):
    shutil.copytree(SAMPLES / "data-folder-4", home)
    records = records_in(home)
    records.profiles.rename(player_id(records), "Annie")
    before = people(home)
    assert restored(records, SAMPLES / "backup-3-family.json").games == 0
    assert people(home) == before


def test_the_order_of_restoring_changes_no_rating_and_not_what_is_continued(tmp_path):
    named(tmp_path / "old", "", *[O_WINS] * 9, "a1", clock=hourly(1))
    named(tmp_path / "new", "", *[X_WINS] * 9, "b2", clock=hourly(12))
    played = named(tmp_path / "played", "", *[O_WINS] * 9, *[X_WINS] * 9)
    for number, sources in enumerate(permutations(["old", "new"])):
        for source in sources:
            move(tmp_path / source, tmp_path / str(number), same_person=True)
        records = records_in(tmp_path / str(number))
        assert (ratings(records), continuing(records).game.moves) == (ratings(played), (4,))


def test_the_order_of_restoring_changes_no_puzzle_try_or_best_run(tmp_path):
    for day, name in enumerate("abc", 1):
        records = named(tmp_path / name, "Ann", DRAWN)
        progress = Progress(records.folder, player_id(records))
        for key in (name, "shared"):
            progress.record_try(key, 500, day != 1, datetime(2030, 1, day))
        progress.record_run(day)
    found = []
    for order in ("abc", "cbac"):
        for name in order:
            move(tmp_path / name, tmp_path / order, same_person=True)
        records = records_in(tmp_path / order)
        found.append(load_progress(records.folder, player_id(records)))
    assert found[0] == found[1]
    assert (len(found[0].tries), found[0].tries["shared"].right, found[0].best_run) == (4, False, 3)


def test_what_is_in_either_is_in_both(home, phone):
    for folder, moves, key in ((home, X_WINS, "a"), (phone, O_WINS, "b")):
        records = named(folder, "", DRAWN)
        records.reset_statistics(player_id(records))
        named(folder, "", moves, f"{key}1")
        Progress(records.folder, player_id(records)).record(key)
    move(phone, home, same_person=True)
    records = records_in(home)
    assert (counts(records), unfinished(records)) == ((1, 0, 1), [(1,), (0,)])
    assert load_progress(records.folder, player_id(records)).done == {"a", "b"}


@pytest.mark.parametrize(
    ("here", "there", "waiting", "ended"),
    [
        ("", "b1", [(0, 3, 1)], 0),
        ("b1", "", [(0, 3, 1)], 0),
        ("b1", "c3", [(0, 3, 8), (0, 3, 1)], 0),
        ("b1", "b1 b2 c1", [], 1),
        ("b1 b2 c1", "b1", [], 1),
        ("c3", "b1 b2 c1", [(0, 3, 8)], 1),
    ],
)
def test_a_game_played_on_elsewhere_comes_back_once(home, phone, here, there, waiting, ended):
    named(home, "", "a1 a2")
    move(home, phone)
    play(continuing(records_in(home)), here)
    play(continuing(records_in(phone)), there)
    for _ in range(2):
        move(phone, home)
        move(home, phone)
        for records in map(records_in, (home, phone)):
            assert (unfinished(records), sum(counts(records))) == (waiting, ended)


def test_a_deleted_game_or_player_comes_back(home, tmp_path):
    records = named(home, "Ann", X_WINS)
    bob = records.profiles[records.profiles.add("Bob")]
    running(records, O_WINS, x=bob.seat, o="easy")
    backup = backup_of(records, tmp_path / "backup.json")
    records.delete_game(player_id(records), finished(records)[0])
    records.delete_player(bob.id)
    assert restored(records, backup).games == 2
    assert people(home) == [("Ann", 1), ("Bob", 1)]


def test_an_old_backup_does_not_bring_back_an_ending_that_was_undone(home, tmp_path):
    runner = running(records := records_in(home), O_WINS, o="easy")
    backup = backup_of(records, tmp_path / "backup.json")
    runner.undo()
    runner.play("c1")
    restored(records, backup)
    assert (counts(records), len(finished(records))) == ((1, 0, 0), 1)


def choices_restored(home, phone, here, there):
    for folder, choices in (home, here), (phone, there):
        settings = FIRST_SETTINGS.choosing(**choices)
        records_in(folder).folder.save(SETTINGS_FILE, SETTINGS_FORMAT, settings)
    return move(phone, home).settings


def test_a_choice_made_here_outlasts_a_restore(home, phone):
    there = {"theme": "light", "view": "flat"}
    assert choices_restored(home, phone, {"theme": "contrast"}, there) == {"view": "flat"}


def test_a_pairing_is_restored_whole_or_not_at_all(home, phone):
    hard_and_second = {"x": "hard", "o": "human", "level": "hard"}
    assert choices_restored(home, phone, {"o": "medium"}, hard_and_second) == {}
    assert choices_restored(home, phone, {}, hard_and_second) == hard_and_second


@pytest.mark.parametrize(("here", "there"), [(5, 9), (9, 5)])
def test_the_learner_with_more_training_plays_and_the_other_is_in_later_backups(
    home, phone, tmp_path, here, there
):
    train(home, here)
    train(phone, there)
    notices = []
    restored(records_in(home, notices.append), backup_of(records_in(phone), tmp_path / "b.json"))
    assert notices == ["menace on 3x3 differs in the backup. The one with more training plays."]
    move(home, third := tmp_path / "third")
    for folder in home, third:
        [kept] = folder.glob("learners/*.kept-*")
        games = store_in(folder).state.learner.games, json.loads(kept.read_bytes())["games"]
        assert games == (9, 5)


@pytest.mark.parametrize("board", ["3x3x3-most-lines", "4x4x4-gravity"])
def test_a_learner_of_other_rules_moves_too(home, phone, board):
    store = store_in(phone, "self-taught", board)
    practise(store.state.learner, 2)
    store.save()
    move(phone, home)
    assert store_in(home, "self-taught", board).state == store.state


def analyse(home, *texts):
    for tree in map(read_tree, texts):
        AnalysisStore(records_in(home).folder).keep(tree, fingerprint(tree))


def analysed(home):
    return [(tree.record().moves, tree.size) for tree in AnalysisStore(records_in(home).folder)]


def test_version_3_restores(home):
    restored(records_in(home), SAMPLES / "backup-3.json")
    assert analysed(home) == [((4, 0, 8, 2), 9), ((0, 1), 2)]


def test_the_analyses_of_both_are_kept_once_and_the_one_in_progress_stays(home, phone):
    analyse(home, "a1", "b2")
    analyse(phone, "b2", "a1", "1. c3 (1. c2)")
    for _ in range(2):
        move(phone, home)
        assert analysed(home) == [((4,), 1), ((8,), 2), ((0,), 1)]


def spoilt(version, part, /, **change):
    fields = json.loads((SAMPLES / f"backup-{version}.json").read_bytes())
    (fields[part][-1] if part else fields).update(change)
    return json.dumps(fields).encode()


REFUSED = [
    b"",
    b"PK\x03\x04",
    b'["backup"]',
    (SAMPLES / "settings-1.json").read_bytes(),
    (SAMPLES / "backup-4.json").read_bytes()[:-50],
    spoilt(4, "", version=99),
    spoilt(4, "", version=0),
    spoilt(4, "games", version=99),
    spoilt(4, "games", moves=[4, 4]),
    spoilt(4, "games", moves=[9]),
    spoilt(4, "games", outcome={"winner": "X", "reason": "line"}),
    spoilt(4, "games", outcome={"winner": None, "reason": "resignation"}),
    spoilt(4, "games", venue="message"),
    spoilt(4, "games", order=-1),
    spoilt(4, "games", when=None),
    spoilt(4, "players", profile={"format": "profile", "version": 1, "id": "../outside"}),
    spoilt(4, "players", profile={"format": "profile", "version": 1, "id": "guest"}),
    spoilt(1, "games", version=99),
    spoilt(1, "games", id="../../../outside"),
    spoilt(1, "games", x={"kind": "../../../outside", "name": ""}),
    spoilt(1, "matches", id="/outside"),
    spoilt(1, "learners", format="../../outside"),
    spoilt(1, "learners", board="../outside"),
    spoilt(2, "players", player="../.."),
]


@pytest.mark.parametrize("content", REFUSED, ids=range(len(REFUSED)))
def test_a_foreign_damaged_or_newer_file_is_refused(tmp_path, content):
    (path := tmp_path / "backup.json").write_bytes(content)
    with pytest.raises(UnusableFileError):
        finish(read_backup(path))


def test_the_games_own_backup_restores_at_any_size_and_another_file_is_cut_short(home, monkeypatch):
    monkeypatch.setattr("game.records.migrations._MOST_FOREIGN_BYTES", 100)
    running(records := records_in(home), X_WINS)
    path = backup_of(records, home / "backup.json")
    assert len(finish(read_backup(path)).games) == 1
    path.write_bytes(b" " + path.read_bytes())
    with pytest.raises(UnusableFileError, match="opens only as the game saved it"):
        finish(read_backup(path))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_backup_that_an_editor_saved_again_restores(home, tmp_path, encoding):
    text = json.dumps(json.loads(spoilt(4, "")), indent=2, ensure_ascii=False)
    (path := tmp_path / "backup.json").write_text(text, encoding, newline="\r\n")
    restored(records_in(home), path)
    assert [name for name, _ in people(home)] == ["Ann", "Bob", "Ζωή"]


def test_a_restore_that_cannot_be_saved_is_not_called_done(home):
    home.write_text("a file where the folder should be")
    assert not restored(records_in(home, [].append), SAMPLES / "backup-4.json").is_saved


def test_two_who_opened_the_same_invitation_are_two_people(home, phone):
    invitation = TurnCode(8, VARIANTS["3x3"], (4,), Player.X, "Ann")
    for folder, name in (home, "Bob"), (phone, "Carl"):
        records = named(folder, name)
        accept(records, *arrivals(records, records.profiles[""].seat, [invitation]))
    move(phone, home, same_person=True)
    assert people(home) == [("Bob", 1), ("Carl", 1)]


def test_an_unnamed_player_is_offered_each_of_a_family_until_one_is_taken(home):
    records = named(home, "", X_WINS)
    backup = finish(read_backup(SAMPLES / "backup-4.json"))
    identified = finish(identify(records, backup, player_id(records)))
    assert [each.theirs.name for each in identified.doubts] == ["Bob", "Ann", "Ζωή"]
    identified = identified.answering(same_person=False).answering(same_person=True)
    finish(restore(records, backup, identified))
    assert ([name for name, _ in people(home)], identified.doubts) == (["Ann", "Bob", "Ζωή"], [])


@pytest.mark.parametrize("order", [1, -1])
def test_the_later_of_two_old_backups_gives_the_name(home, tmp_path, order):
    fields = json.loads((SAMPLES / "backup-3-family.json").read_bytes())
    (later := tmp_path / "later.json").write_text(json.dumps(fields))
    fields["players"][0]["name"], fields["matches"], fields["games"][9:] = "Zed", [], []
    (earlier := tmp_path / "earlier.json").write_text(json.dumps(fields))
    for backup in (earlier, later)[::order]:
        restored(records_in(home), backup)
    assert people(home)[0][0] == "Ann"


@pytest.mark.parametrize("unreadable", [0, 1])
def test_joining_two_players_loses_no_progress_that_cannot_be_read_now(home, phone, unreadable):
    for folder, key in (home, "here"), (phone, "there"):
        records = named(folder, "Ann", X_WINS)
        Progress(records.folder, player_id(records)).record(key)
    move(phone, home)
    backup, player = phone.with_suffix(".json"), list(records_in(home).profiles)[unreadable].id
    with reads_refused(home / "players" / player / "progress.json"):
        restored(records_in(home, [].append), backup, same_person=True)
    records = records_in(home)
    kept = (load_progress(records.folder, each.id).done for each in records.profiles)
    assert set().union(*kept) == {"here", "there"}


def test_a_copy_of_a_players_folder_does_not_spoil_the_backup(home, phone):
    own = home / "players" / player_id(named(home, "Ann", X_WINS))
    shutil.copytree(own, own.with_name(f"{own.name} copy"))
    move(home, phone)
    assert people(home) == people(phone) == [("Ann", 1)]
