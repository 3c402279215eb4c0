import json
import signal
import subprocess
import sys
import time
from itertools import count
from pathlib import Path

import pytest

from game.cli import train as command
from game.cli.main import main
from game.learning.keeper import Keeper
from game.learning.menace import Menace
from tests.support.learners import keeper_in, trained

ROOT = Path(__file__).parents[2]
EAGER_SAVER = """
import sys
from game.cli import main, train
train._SECONDS_BETWEEN_SAVES = 0.002
sys.exit(main.main(["train", "menace", "--games", sys.argv[1]]))
"""


def train(capsys, *arguments, status=0):
    assert main(["train", *arguments, "--json"]) == status
    return json.loads(capsys.readouterr().out)


def start_training(games):
    program = [sys.executable, "-c", EAGER_SAVER, str(games)]
    return subprocess.Popen(program, cwd=ROOT, stdout=subprocess.DEVNULL)


def test_games_add_up_over_runs(capsys):
    assert train(capsys, "menace", "--games", "30")["games"] == 30
    assert main(["train", "MENACE", "--games", "1", "--partner", "Perfect"]) == 0
    assert capsys.readouterr() == (
        "menace trained on 1 game of 3x3 against perfect: 31 in all.\n",
        "",
    )


@pytest.mark.parametrize("learner", ["menace", "self-taught"])
def test_a_seed_gives_the_same_learner_however_often_it_is_saved(
    learner, capsys, tmp_path, monkeypatch
):
    def stored_after(seed, seconds_between_saves):
        home = tmp_path / f"{seed}-{seconds_between_saves}"
        monkeypatch.setenv("TICTACTOE_HOME", str(home))
        monkeypatch.setattr(command, "_SECONDS_BETWEEN_SAVES", seconds_between_saves)
        train(capsys, learner, "--games", "20", "--seed", seed)
        return (home / "learners" / f"{learner}-3x3.json").read_bytes()

    assert stored_after("1", 0) == stored_after("1", 60) != stored_after("2", 60)


def test_self_taught_plays_itself_unless_told_otherwise(capsys, home):
    train(capsys, "self-taught", "--board", "3x3x3", "--games", "20", "--seed", "4")
    stored = keeper_in(home, "self-taught", "3x3x3").pupil.learner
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
    ],
)
def test_bad_input_gets_one_line(arguments, cause, capsys, home):
    assert main(["train", *arguments.split()]) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err
    assert not home.exists()


def test_a_folder_that_cannot_be_written_is_reported_before_any_training(capsys, home):
    home.write_text("a file, where the folder should be")
    assert main(["train", "menace", "--games", "10000000"]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert f"Nothing can be saved in {home}" in err


@pytest.mark.parametrize(("owner", "step"), [(Menace, "practise"), (Keeper, "_take")])
def test_ctrl_c_in_a_game_or_in_a_save_keeps_each_game_once(owner, step, capsys, home, monkeypatch):
    real, calls = getattr(owner, step), count()

    def interrupted(*arguments):
        if next(calls) == 8:
            signal.raise_signal(signal.SIGINT)
        return real(*arguments)

    monkeypatch.setattr(owner, step, interrupted)
    monkeypatch.setattr(command, "_SECONDS_BETWEEN_SAVES", 0)
    result = train(capsys, "menace", "--games", "100", status=130)
    assert 0 < result["new_games"] == result["games"] == keeper_in(home).pupil.learner.games < 10


def test_two_copies_training_at_once_lose_no_game(home):
    copies = [start_training(1500) for _ in range(2)]
    assert [copy.wait() for copy in copies] == [0, 0]
    assert keeper_in(home).pupil.learner.games == 3000


def test_a_kill_keeps_what_was_saved_and_blocks_nobody(capsys, home):
    reports, seen = [], 0
    with start_training(10_000_000) as copy:
        while seen < 100 and copy.poll() is None:
            time.sleep(0.01)
            seen = keeper_in(home, reports=reports).pupil.learner.games
        copy.kill()
    assert train(capsys, "menace", "--games", "1")["games"] > seen >= 100
    assert not reports
