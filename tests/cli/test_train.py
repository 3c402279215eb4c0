import json
import signal
import subprocess
import sys
import time
from itertools import count

import pytest

from bootstrap.environment import CHECKOUT
from game.ai.learning.menace import Menace, Recipe
from game.ai.learning.store import LearnerState
from game.cli import training as command
from tests.support.learners import store_in, trained

EAGER_SAVER = """
import sys
from game.cli import main, training
training._SECONDS_BETWEEN_SAVES = 0.002
sys.exit(main.main(["train", "menace", "--games", sys.argv[1]]))
"""


def start_training(games):
    program = [sys.executable, "-c", EAGER_SAVER, str(games)]
    return subprocess.Popen(program, cwd=CHECKOUT, stdout=subprocess.DEVNULL)


def test_games_add_up_over_runs(cli):
    assert cli.json("train menace --games 30")["games"] == 30
    assert cli.text("train MENACE --games 1 --partner Perfect") == (
        "menace trained on 1 game of 3x3 against perfect: 31 in all.\n"
    )


@pytest.mark.parametrize("learner", ["menace", "self-taught"])
def test_a_seed_gives_the_same_learner_however_often_it_is_saved(
    learner, cli, tmp_path, monkeypatch
):
    def stored_after(seed, seconds_between_saves):
        home = tmp_path / f"{seed}-{seconds_between_saves}"
        monkeypatch.setenv("TICTACTOE_HOME", str(home))
        monkeypatch.setattr(command, "_SECONDS_BETWEEN_SAVES", seconds_between_saves)
        cli.json(f"train {learner} --games 20 --seed {seed}")
        return (home / "learners" / f"{learner}-3x3.json").read_bytes()

    assert stored_after("1", 0) == stored_after("1", 60) != stored_after("2", 60)


def test_self_taught_plays_itself_unless_told_otherwise(cli, home):
    cli.json("train self-taught --board 3x3x3 --games 20 --seed 4")
    stored = store_in(home, "self-taught", "3x3x3").state.learner
    assert stored == trained("self-taught", "3x3x3", 20, seed=4)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("menace --games 0", "from 1 to 10,000,000"),
        ("menace --games -5", "from 1 to 10,000,000"),
        ("menace --games 99999999999999", "from 1 to 10,000,000"),
        ("menace --games many", "not a whole number"),
        ("menace --board 4x4x4", "menace plays only 3x3, not 4x4x4"),
        ("hard", "self-taught"),
        ("menace --partner human", "itself"),
        ("menace --partner human", "or a bot's .py file"),
    ],
)
def test_bad_input_gets_one_line(arguments, cause, cli, home):
    assert cause in cli.refusal(f"train {arguments}")
    assert not home.exists()


def test_a_folder_that_cannot_be_written_is_reported_before_any_training(cli, home):
    home.write_text("a file, where the folder should be")
    status, out, err = cli.run("train menace --games 10000000")
    assert (status, out, err.count("\n")) == (1, "", 1)
    assert f"Nothing can be saved in {home}" in err


@pytest.fixture(params=["SIGINT", "SIGTERM", "SIGHUP"])
def stop(request):
    """A signal that fails the test if training lets it through."""
    kind = getattr(signal, request.param, None) or pytest.skip("Windows has no SIGHUP")
    before = signal.signal(kind, lambda *_: pytest.fail("the signal was not held"))
    yield kind
    signal.signal(kind, before)


def signal_at_ninth_call(monkeypatch, owner, step, kind):
    real, calls = getattr(owner, step), count(1)

    def interrupted(*arguments):
        if next(calls) == 9:
            signal.raise_signal(kind)
        return real(*arguments)

    monkeypatch.setattr(owner, step, interrupted)


@pytest.mark.parametrize(("owner", "step"), [(Recipe, "reward"), (LearnerState, "copy")])
def test_a_stop_in_a_game_or_in_a_save_keeps_whole_games_once_each(
    owner, step, stop, cli, home, monkeypatch
):
    handler = signal.getsignal(stop)
    signal_at_ninth_call(monkeypatch, owner, step, stop)
    monkeypatch.setattr(command, "_SECONDS_BETWEEN_SAVES", 0)
    status, out, _ = cli.run("train menace --partner itself --seed 1 --json")
    result = json.loads(out)
    assert status == 130
    assert 0 < result["new_games"] == result["games"] < 10
    assert store_in(home).state.learner == trained("menace", "3x3", result["games"], seed=1)
    assert signal.getsignal(stop) is handler


def test_a_signal_that_is_ignored_as_under_nohup_stays_ignored(stop, cli, monkeypatch):
    signal.signal(stop, signal.SIG_IGN)
    signal_at_ninth_call(monkeypatch, Menace, "practise", stop)
    assert cli.json("train menace --games 20")["games"] == 20


def test_two_copies_training_at_once_lose_no_game(home):
    copies = [start_training(1500) for _ in range(2)]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert store_in(home).state.learner.games == 3000


def test_a_kill_keeps_what_was_saved_and_blocks_nobody(cli, home):
    reports, seen = [], 0
    with start_training(10_000_000) as copy:
        while seen < 100 and copy.poll() is None:
            time.sleep(0.01)
            seen = store_in(home, reports=reports).state.learner.games
        copy.kill()
    assert cli.json("train menace --games 1")["games"] > seen >= 100
    assert not reports
