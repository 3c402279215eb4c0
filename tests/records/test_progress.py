import shutil
from datetime import date, datetime, timedelta
from functools import reduce
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.coach import Puzzle
from game.records import (
    PROGRESS_FILE,
    PROGRESS_FORMAT,
    FirstTry,
    Progress,
    StoredProgress,
    rating_after,
)
from game.storage import DataFolder
from tests.support.refusals import reads_refused

SAMPLE = Path(__file__).parents[1] / "samples" / "progress-1.json"
FILE = f"players/ann/{PROGRESS_FILE}"


def opened(home, notices=None):
    progress = Progress(DataFolder(home, pytest.fail if notices is None else notices.append), "ann")
    progress.refresh()
    return progress


def test_the_first_version_opens_and_its_keys_still_name_the_same_things(home):
    (home / FILE).parent.mkdir(parents=True)
    shutil.copy(SAMPLE, home / FILE)
    assert opened(home).done == {Puzzle.read("3x3 win 2 a1 b1 b2 c3").key, "lesson:forks"}


def test_the_second_version_opens_with_its_steps(home):
    (home / FILE).parent.mkdir(parents=True)
    shutil.copy(SAMPLE.with_name("progress-2.json"), home / FILE)
    assert (opened(home).done, opened(home).steps) == ({"lesson:forks"}, {"lesson:lines": 2})


def test_a_step_is_added_to_a_file_of_the_first_version_and_nothing_is_lost(home):
    (home / FILE).parent.mkdir(parents=True)
    shutil.copy(SAMPLE, home / FILE)
    done = opened(home).done
    opened(home).record_step("a", 1)
    assert (opened(home).done, opened(home).steps) == (done, {"a": 1})


def test_two_copies_keep_the_latest_step_of_each_lesson(home):
    first, second = opened(home), opened(home)
    first.record_step("a", 1)
    second.record_step("a", 2)
    first.record_step("b", 1)
    assert opened(home).steps == {"a": 2, "b": 1}


def test_two_copies_keep_each_others_progress(home):
    first, second = opened(home), opened(home)
    first.record("a")
    second.record("b")
    first.record("c")
    assert opened(home).done == first.done == {"a", "b", "c"}


@pytest.mark.parametrize("done", ["[1]", '"a"', "[[]]", "["])
def test_a_damaged_file_is_kept_aside_and_what_is_known_is_saved_again(home, done):
    notices = []
    progress = opened(home, notices)
    progress.record("a")
    (home / FILE).write_text(f'{{"format": "progress", "version": 1, "done": {done}}}')
    progress.record("b")
    assert ["is damaged" in notice for notice in notices] == [True]
    assert (home / f"{FILE}.kept-1").exists()
    assert opened(home).done == {"a", "b"}


def test_progress_made_while_the_file_is_unreadable_is_added_to_it_later(home):
    opened(home).record("a")
    with reads_refused(home / FILE):
        progress = opened(home, [])
        progress.record("b")
    progress.record("c")
    assert opened(home).done == {"a", "b", "c"}


def test_progress_that_cannot_be_saved_is_reported_and_still_counts(home):
    home.write_text("a file where the folder should be")
    notices = []
    progress = opened(home, notices)
    progress.record("a")
    progress.refresh()
    assert progress.done == {"a"}
    assert ["Nothing can be saved" in notice for notice in notices] == [True]


NOON = datetime(2030, 3, 7, 12)
keys, counts = st.sampled_from("abcd"), st.integers(0, 3)
tries = st.builds(FirstTry, counts, st.integers(0, 4999), st.booleans())
progresses = st.builds(
    StoredProgress,
    st.frozensets(keys),
    *(st.dictionaries(keys, each) for each in (counts, tries, counts, keys)),
    counts,
)


def test_the_third_version_opens_with_its_tries_and_its_best_run(home):
    (home / FILE).parent.mkdir(parents=True)
    shutil.copy(SAMPLE.with_name("progress-3.json"), home / FILE)
    stored = opened(home).stored
    assert [each[1:] for each in sorted(stored.tries.values())] == [(600, True), (850, False)]
    assert (list(stored.shown), stored.best_run) == (["3x3:1:2"], 12)
    assert stored.daily == {"2030-03-07": "3x3:11:102"}


@given(st.lists(progresses, min_size=1, max_size=4), st.randoms())
def test_progress_merges_alike_in_any_order_and_twice_over_and_reads_back(copies, rng):
    merged = reduce(StoredProgress.merged, copies)
    assert reduce(StoredProgress.merged, rng.sample(copies * 2, 2 * len(copies))) == merged
    assert PROGRESS_FORMAT.parse(PROGRESS_FORMAT.serialise(merged)) == merged


def test_two_copies_agree_on_the_first_try_and_the_best_run(home):
    first, second = opened(home), opened(home)
    first.record_try("a", 500, False, NOON)
    first.record_run(9)
    second.record_try("a", 500, True, NOON + timedelta(minutes=1))
    second.record_try("b", 600, True, NOON - timedelta(days=1))  # The clock was put back.
    second.record_run(4)
    second.record_daily(date(2030, 3, 7), "b")
    first.refresh()
    assert first.stored == second.stored
    assert [each.right for each in sorted(first.stored.tries.values())] == [False, True]
    assert first.stored.best_run == 9


@given(st.lists(tries, max_size=30), st.integers(300, 2500))
def test_a_right_answer_never_lowers_the_rating_nor_a_wrong_one_raises_it(earlier, rating):
    wrong, right = (rating_after([*earlier, FirstTry(9, rating, each)]) for each in (False, True))
    assert wrong <= rating_after(earlier) == rating_after(earlier[::-1]) <= right


def test_a_rating_comes_near_the_level_at_which_a_player_begins_to_fail():
    made = []
    for at in range(40):
        puzzle = rating_after(made) - 100
        made.append(FirstTry(at, puzzle, puzzle < 1200))
    assert 1100 < rating_after(made) < 1450
