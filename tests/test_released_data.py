"""A whole data folder, as the first release wrote it in play, still opens."""

import json
import shutil
from pathlib import Path

import pytest

from game.ai import Tally
from game.ai.learning.store import LearnerStore
from game.coach import all_lessons, all_puzzles
from game.records import Progress, Settings
from game.rules import board_named, cell_name
from tests.support.matches import career, finished
from tests.support.positions import open_game
from tools.harness.driver import Driver
from tools.harness.tour import choose, follow

SAMPLE = Path(__file__).parent / "samples" / "data-folder-1"
EXPORTED = (
    "4x4x4",
    "human",
    "medium",
    "a1.1 d1.1 b1.1 b3.3 c1.1 c3.3 a2.1 a3.1 b2.1 b3.1 "
    "c2.1 d2.1 c3.1 c4.1 d3.1 d4.1 a4.1 b3.2 b4.1 b3.4",
)
OLDEST_FIRST = [
    ("3x3", "human", "human", "a1 b1 b2 c3 a3 a2 c1"),
    ("3x3", "human", "human", "b2 a1 b1 a2 b3"),  # The rematch, with the seats swapped.
    ("3x3", "human", "human", "a1 a2 b1 b2 c1"),
    ("3x3", "human", "human", "a1 a2 b1 b2 c3 c2"),  # The same game, undone and ended otherwise.
    ("3x3", "human", "human", "b2 a1 c1 a3 a2 c2 b1 b3 c3"),
    ("3x3", "human", "menace", "a1 c2 b1 a3 c1"),
    ("3x3", "human", "perfect", "a1 b2 b1 c1 a2 a3"),
    ("3x3x3", "easy", "human", "c3.1 a1.1 c1.1 b1.1 c2.1"),
    ("3x3x3", "hard", "medium", "b2.2 c3.1 c2.1 a2.3 a2.1 c2.3 b2.1"),
    EXPORTED,
    ("3x3x3", "human", "human", "b2.2 a1.1 c1.1 b1.2 a3.3"),  # The unfinished game is its rematch.
]


@pytest.fixture
def driver(home):
    """The game, started on a copy. It must give no notice, and set no file aside."""
    shutil.copytree(SAMPLE, home)
    driver = Driver(home)
    yield driver
    assert not driver.context.notices
    assert not list(home.rglob("*.kept-*"))


def names(board, cells):
    return " ".join(cell_name(board, cell) for cell in cells)


def summary(record):
    return record.board.name, record.x, record.o, names(record.board, record.moves)


def test_the_settings_are_kept(driver):
    assert driver.context.settings == Settings(
        board="3x3x3",
        x="medium",
        o="human",
        theme="light",
        view="flat",
        volume=100,
        reduced_motion=True,
        show_threats=True,
        lab_learner="self-taught",
        lab_partner="itself",
    )


def test_the_unfinished_game_continues_with_its_undone_moves_and_score(driver):
    driver.press("c")
    game = driver.scene.game
    assert names(game.board, game.moves) == "a1.1 b2.2 c3.1"
    assert names(game.board, game.undone) == "a2.3 b1.1"
    assert (driver.scene.runner.score, game.pairing.first) == ((1, 0, 0), "O")


def test_every_finished_game_is_read_whole(driver):
    assert [summary(game.record) for game in finished(driver.context.records)] == OLDEST_FIRST[::-1]


def test_the_statistics_count_each_game_once(driver):
    against = career(driver.context.records).tallies
    assert against["3x3", "menace"] == Tally(1, 0, 0)
    assert against["3x3", "perfect"] == Tally(0, 0, 1)
    assert against["3x3x3", "easy"] == Tally(0, 0, 1)
    assert against["4x4x4", "medium"] == Tally(0, 0, 1)
    assert [against[board, None].games for board in ("3x3", "3x3x3", "4x4x4")] == [4, 2, 0]


def test_progress_names_a_puzzle_and_a_lesson_that_still_exist(driver):
    progress = Progress(driver.context.folder, driver.context.player.player)
    progress.refresh()
    assert progress.done == {"3x3x3:11:2000", "lesson:lines"}
    assert progress.done <= {each.key for each in (*all_puzzles(), *all_lessons())}


@pytest.mark.parametrize(
    ("name", "games", "against_random"),
    [("menace", 26, Tally(21, 10, 29)), ("self-taught", 25, Tally(51, 7, 2))],
)
def test_a_learner_keeps_its_training_and_exams(driver, name, games, against_random):
    state = LearnerStore(driver.context.folder, name, board_named("3x3")).state
    assert state.learner.games == games
    assert list(state.evaluations) == [0, 10, 25]
    assert state.evaluations[25]["random"] == against_random
    stored = json.loads((SAMPLE / "learners" / f"{name}-3x3.json").read_bytes())
    assert json.loads(json.dumps(state.learner.encode())).items() <= stored.items()


def test_the_exported_text_is_read(driver, home):
    (path,) = (home / "exported").iterdir()
    assert summary(open_game(path)) == EXPORTED


@pytest.mark.parametrize(
    "screen",
    ["player", "player games", "player results", "daily", "friend", "more lab", "settings"],
)
def test_each_screen_that_shows_stored_data_opens(driver, screen):
    follow(driver, [choose(*screen.split())])
    assert len(driver.context.scenes) == 2
