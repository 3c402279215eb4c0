import json
from pathlib import Path
from random import Random

import pytest

from game import create_strategy
from game.ai.arena import Tally
from game.learning.pupil import MOST_EXAMS, Pupil, file_name, pupil_format
from game.rules.board import BOARDS
from game.strategies import LEARNER_NAMES
from tests.support.learners import keeper_in, practise, trained
from tests.support.positions import after

SAMPLES = Path(__file__).parents[1] / "samples"
FLAT = BOARDS["3x3"]
EXAM = {"random": Tally(5, 2, 3)}

each_learner = pytest.mark.parametrize("name", LEARNER_NAMES)


def store(home, name, text):
    path = home / file_name(name, FLAT)
    path.parent.mkdir(parents=True)
    path.write_text(text)
    return path


def sample(name, **changes):
    return json.dumps(json.loads((SAMPLES / f"{name}-1.json").read_text()) | changes)


@each_learner
def test_the_first_version_opens(name):
    pupil = pupil_format(name, FLAT).read(SAMPLES / f"{name}-1.json")
    assert (pupil.learner.games, pupil.exams, pupil.resets) == (3, {3: EXAM}, 0)
    assert pupil.learner.encode() != Pupil.untrained(name, FLAT).learner.encode()


@each_learner
def test_what_is_saved_comes_back_and_is_what_create_strategy_plays(name, home):
    keeper = keeper_in(home, name)
    practise(keeper.pupil.learner, 300)
    keeper.pupil.add_exams({300: EXAM})
    assert keeper.save()
    assert keeper_in(home, name).pupil == Pupil(trained(name, "3x3", 300), {300: EXAM})
    strategy, dice = create_strategy(name, 5), Random(5)
    for position in [after("3x3"), after("3x3", "a1"), after("3x3", "b2")] * 5:
        assert strategy.choose_move(position) == keeper.pupil.learner.choose_move(position, dice)


@each_learner
def test_two_copies_both_keep_their_work(name, home):
    one, other = keeper_in(home, name), keeper_in(home, name)
    for seed, keeper in enumerate([one, other] * 2):
        practise(keeper.pupil.learner, 10, seed)
        keeper.pupil.add_exams({seed: EXAM})
        keeper.save()
        keeper.save()
    stored = keeper_in(home, name).pupil
    assert (stored.learner.games, list(stored.exams)) == (40, [0, 1, 2, 3])


def test_a_reset_by_another_copy_stands_and_is_reported(home):
    reports = []
    training = keeper_in(home, reports=reports)
    practise(training.pupil.learner, 10)
    other = keeper_in(home)
    other.reset()
    practise(other.pupil.learner, 3)
    other.save()
    training.save()
    assert training.pupil == keeper_in(home).pupil == other.pupil
    assert reports == [
        "Another copy of the game has reset menace on 3x3, so it starts afresh here too."
    ]


def test_a_file_ruined_in_mid_training_is_kept_aside_and_nothing_is_lost(home):
    keeper = keeper_in(home)
    practise(keeper.pupil.learner, 10)
    path = store(home, "menace", "{")
    keeper.save()
    assert keeper_in(home).pupil.learner.games == 10
    assert path.with_suffix(".json.kept-1").read_text() == "{"


UNUSABLE = [
    ("menace", {"version": 2}),
    ("menace", {"board": "4x4x4"}),
    ("menace", {"games": -1}),
    ("menace", {"beads": {"XXXXXXXXX": [1]}}),
    ("menace", {"beads": {".........": [1, 1]}}),
    ("menace", {"beads": {".........": [1, 1, -1]}}),
    ("menace", {"beads": {".........": [1, 1, 10**400]}}),
    ("menace", {"beads": {".........": 3}}),
    ("menace", {"exams": [{"games": 1, "against": {"random": [0, 0, 0]}}]}),
    ("menace", {"exams": [{"games": 1, "against": {}}] * (MOST_EXAMS + 1)}),
    ("self-taught", {"format": "menace"}),
    ("self-taught", {"stages": []}),
    ("self-taught", {"stages": [[[1, float("nan"), 1]]] * 9}),
    ("self-taught", {"stages": [[[1, 1, -1]]] * 9}),
    ("self-taught", {"stages": [[[[], 1, 1]]] * 9}),
    ("self-taught", {"wins_seen": -1}),
]


@pytest.mark.parametrize(("name", "change"), UNUSABLE)
def test_an_unusable_file_is_kept_aside_and_reported(name, change, home):
    text, reports = sample(name, **change), []
    path = store(home, name, text)
    assert keeper_in(home, name, reports=reports).pupil == Pupil.untrained(name, FLAT)
    kept = path.with_suffix(".json.kept-1")
    assert kept.read_text() == text
    assert len(reports) == 1
    assert str(kept) in reports[0]


@each_learner
def test_create_strategy_warns_of_a_damaged_file_and_leaves_it_alone(name, home):
    path = store(home, name, sample(name)[:40])
    with pytest.warns(UserWarning, match="is damaged .* plays untrained"):
        assert create_strategy(name).choose_move(after("3x3")) in range(9)
    assert list(path.parent.iterdir()) == [path]


def test_work_that_cannot_be_saved_is_reported_once_and_saved_later(home):
    home.write_text("a file, where the folder should be")
    reports = []
    keeper = keeper_in(home, reports=reports)
    practise(keeper.pupil.learner, 10)
    assert not keeper.save()
    assert not keeper.save()
    assert len(reports) == 1
    home.unlink()
    assert keeper.save()
    assert keeper_in(home).pupil.learner.games == 10


def test_exams_are_thinned_but_keep_their_ends_and_their_early_detail():
    pupil = Pupil.untrained("menace", FLAT)
    for games in range(0, 10_000, 10):
        pupil.add_exams({games: EXAM})
    games = list(pupil.exams)
    assert (len(games), games[:3], games[-1]) == (MOST_EXAMS, [0, 10, 20], 9990)
