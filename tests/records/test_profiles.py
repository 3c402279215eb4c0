import pytest

from game.match import player_label
from game.records import Profile, Progress
from game.rules.game_text import write_game
from tests.support.matches import X_WINS, counts, finished, player_id, records_in, running
from tests.support.positions import read_game


def names(home):
    return [profile.name for profile in records_in(home).profiles]


def test_each_folders_first_player_is_somebody_else_and_stays_so(home, tmp_path):
    assert (
        player_id(records_in(home))
        == player_id(records_in(home))
        != player_id(records_in(tmp_path))
    )


@pytest.mark.parametrize("name", ["Ζωή", "Саша", "../x_y", "easy", "b2", "{name}", "=1+1 #"])
def test_a_name_stays_text_and_follows_a_rename(home, name):
    records = records_in(home)
    running(records, X_WINS, o="easy")
    records.profiles.rename(player_id(records), name)
    [game] = finished(records_in(home), name)
    assert (read_game(write_game(game.record)).x, counts(records, name=name)) == (name, (1, 0, 0))


@pytest.mark.parametrize("name", ["", "  ", "ANN ", "x" * 17, "a\0b"])
def test_an_empty_taken_or_overlong_name_is_refused(home, name):
    profiles = records_in(home).profiles
    profiles.add("Ann")
    with pytest.raises(ValueError, match=r"\w"):
        profiles.add(name)
    assert names(home) == ["", "Ann"]


def test_two_copies_keep_each_others_players(home):
    one, other = records_in(home), records_in(home)
    one.profiles.add("Ann")
    other.profiles.add("Bob")
    one.profiles.rename(player_id(one), "Cy")
    assert names(home) == ["Cy", "Ann", "Bob"]


def test_a_deleted_player_leaves_nothing_and_the_last_gives_way_to_a_new_one(home):
    records = records_in(home)
    records.profiles.rename(ann := player_id(records), "Ann")
    running(records, X_WINS, o="easy")
    Progress(records.folder, ann).record("lesson:lines")
    records.delete_player(ann)
    stored = b"".join(path.read_bytes() for path in home.rglob("*") if path.is_file())
    assert (names(home), b"Ann" in stored, list(home.rglob(ann))) == ([""], False, [])


def test_a_damaged_profile_costs_only_the_name(home):
    records = records_in(home)
    running(records, X_WINS, o="easy")
    next(home.rglob("profile.json")).write_text("{")
    notices = []
    assert counts(records_in(home, notices.append)) == counts(records_in(home)) == (1, 0, 0)
    assert len(notices) == 1


def test_namesakes_and_unnamed_players_are_told_apart():
    profiles = [
        Profile(id_, name) for id_, name in zip("abcde", ["", "Ann", "ann", "", "Bob"], strict=True)
    ]
    labels = [player_label(profiles, each.id, current="a") for each in profiles]
    assert labels == ["Player 1", "Ann 2", "ann 3", "Player 3", "Bob"]


def test_a_class_of_any_size_has_room(home):
    profiles = records_in(home).profiles
    for number in range(51):
        profiles.add(f"Pupil {number}")
    assert len(names(home)) == 52
