import json
from pathlib import Path
from random import Random

import pytest

from game import create_strategy
from game.ai import Tally
from game.ai.learning.store import MOST_EVALUATIONS, LearnerState, file_name, state_format
from game.ai.learning.strategies import LEARNER_NAMES
from game.rules import BOARDS, Player
from tests.support.learners import practise, store_in, trained
from tests.support.positions import after
from tests.support.refusals import reads_refused

SAMPLES = Path(__file__).parents[2] / "samples"
FLAT = BOARDS["3x3"]
EVALUATION = {"random": Tally(5, 2, 3)}

each_learner = pytest.mark.parametrize("name", LEARNER_NAMES)


def write_file(home, name, text):
    path = home / file_name(name, FLAT)
    path.parent.mkdir(parents=True)
    path.write_text(text)
    return path


def sample(name, **changes):
    return json.dumps(json.loads((SAMPLES / f"{name}-1.json").read_text()) | changes)


@each_learner
def test_the_first_version_opens(name):
    state = state_format(name, FLAT).read(SAMPLES / f"{name}-1.json")
    assert (state.learner.games, state.evaluations, state.resets) == (3, {3: EVALUATION}, 0)
    assert state.learner.encode() != LearnerState.untrained(name, FLAT).learner.encode()


@each_learner
def test_what_is_saved_comes_back_and_is_what_create_strategy_plays(name, home):
    store = store_in(home, name)
    practise(store.state.learner, 300)
    store.state.add_evaluations({300: EVALUATION})
    assert store.save()
    assert store_in(home, name).state == LearnerState(trained(name, "3x3", 300), {300: EVALUATION})
    strategy, rng = create_strategy(name, 5), Random(5)
    for position in [after("3x3"), after("3x3", "a1"), after("3x3", "b2")] * 5:
        assert strategy.choose_move(position) == store.state.learner.choose_move(position, rng)


@each_learner
def test_two_copies_both_keep_their_work(name, home):
    one, other = store_in(home, name), store_in(home, name)
    for seed, store in enumerate([one, other] * 2):
        practise(store.state.learner, 10, seed)
        store.state.add_evaluations({seed: EVALUATION})
        store.save()
        store.save()
    stored = store_in(home, name).state
    assert (stored.learner.games, list(stored.evaluations)) == (40, [0, 1, 2, 3])


def test_a_reset_by_another_copy_stands_and_is_reported(home):
    reports = []
    training = store_in(home, reports=reports)
    practise(training.state.learner, 10)
    other = store_in(home)
    other.reset()
    practise(other.state.learner, 3)
    other.save()
    training.save()
    assert training.state == store_in(home).state == other.state
    (notice,) = reports
    assert {"menace", "3x3,"} <= set(notice.split())


def test_a_file_ruined_in_mid_training_is_kept_aside_and_nothing_is_lost(home):
    store = store_in(home)
    practise(store.state.learner, 10)
    path = write_file(home, "menace", "{")
    store.save()
    assert store_in(home).state.learner.games == 10
    assert path.with_suffix(".json.kept-1").read_text() == "{"


UNUSABLE = [
    ("menace", {"version": 4}),
    ("menace", {"board": "4x4x4"}),
    ("menace", {"games": -1}),
    ("menace", {"beads": {"XXXXXXXXX": [1]}}),
    ("menace", {"beads": {".........": [1, 1]}}),
    ("menace", {"beads": {".........": [1, 1, -1]}}),
    ("menace", {"beads": {".........": [1, 1, 10**400]}}),
    ("menace", {"beads": {".........": 3}}),
    ("menace", {"exams": [{"games": 1, "against": {"random": [0, 0, 0]}}]}),
    ("menace", {"exams": [{"games": 1, "against": {}}] * (MOST_EVALUATIONS + 1)}),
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
    path = write_file(home, name, text)
    assert store_in(home, name, reports=reports).state == LearnerState.untrained(name, FLAT)
    kept = path.with_suffix(".json.kept-1")
    assert kept.read_text() == text
    assert len(reports) == 1
    assert str(path) in reports[0]
    assert kept.name in reports[0]


@each_learner
def test_create_strategy_warns_of_a_damaged_file_and_leaves_it_alone(name, home):
    path = write_file(home, name, sample(name)[:40])
    with pytest.warns(UserWarning, match="is damaged .* plays untrained"):
        assert create_strategy(name).choose_move(after("3x3")) in range(9)
    assert list(path.parent.iterdir()) == [path]


@each_learner
@pytest.mark.parametrize("refusals", [1, 2, 3, 4])
def test_refused_reads_cost_a_learner_none_of_its_training(name, refusals, home):
    path, reports = write_file(home, name, sample(name, resets=1)), []
    with reads_refused(path, refusals):
        store = store_in(home, name, reports=reports)
        taught = sum(store.teach("game", (0, 3, 1, 4, 2), [Player.O]) for _ in range(refusals))
    assert (taught, len(reports)) == (1, 1)
    assert store.state == store_in(home, name).state
    assert (store.state.learner.games, store.state.evaluations) == (4, {3: EVALUATION})


def test_the_training_of_a_stand_in_never_reaches_the_file(home):
    path = write_file(home, "menace", sample("menace"))
    before = store_in(home).state
    with reads_refused(path):
        store = store_in(home)
        practise(store.state.learner, 10)
        assert not store.save()
    assert store.save()
    assert store.state == store_in(home).state == before


def test_create_strategy_plays_the_stored_learner_once_it_can_be_read(home):
    path = write_file(home, "menace", sample("menace", beads={".........": [0, 0, 1]}))
    strategy = create_strategy("menace", 1)
    with reads_refused(path), pytest.warns(UserWarning, match="menace-3x3.json"):
        strategy.choose_move(after("3x3"))
    assert {strategy.choose_move(after("3x3")) for _ in range(20)} == {4}


def test_work_that_cannot_be_saved_is_reported_once_and_saved_later(home):
    home.write_text("a file, where the folder should be")
    reports = []
    store = store_in(home, reports=reports)
    practise(store.state.learner, 10)
    assert not store.save()
    assert not store.save()
    assert len(reports) == 1
    home.unlink()
    assert store.save()
    assert store_in(home).state.learner.games == 10


def test_exams_are_thinned_but_keep_their_ends_and_their_early_detail():
    state = LearnerState.untrained("menace", FLAT)
    for games in range(0, 10_000, 10):
        state.add_evaluations({games: EVALUATION})
    games = list(state.evaluations)
    assert (len(games), games[:3], games[-1]) == (MOST_EVALUATIONS, [0, 10, 20], 9990)
