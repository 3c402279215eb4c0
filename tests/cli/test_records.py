"""The commands stats, backup and restore."""

import shutil
from pathlib import Path

import pytest

from tests.support.matches import O_WINS, X_WINS, records_in, running

SAMPLES = Path(__file__).parents[1] / "samples"
FAMILY = [
    {"name": "Ann", "games": 12, "ratings": {"3x3": 789}},
    {
        "name": "Bob",
        "games": 9,
        "ratings": {"3x3": 648, "3x3x3-most-lines": 808, "4x4x4-gravity": 1561},
    },
    {"name": "Ζωή", "games": 2, "ratings": {"3x3": 778}},
]


def players(cli):
    return [{key: each[key] for key in FAMILY[0]} for each in cli.json("stats")["players"]]


def test_stats_of_a_new_folder_and_of_a_family(cli, home):
    assert players(cli) == [{"name": "", "games": 0, "ratings": {}}]
    shutil.copytree(SAMPLES / "data-folder-4", home, dirs_exist_ok=True)
    assert players(cli) == FAMILY
    assert all(text in cli.text("stats") for text in ("Ζωή", "778", "Gravity"))


def test_a_backup_moves_everything_and_overwrites_nothing(cli, home, tmp_path, monkeypatch):
    shutil.copytree(SAMPLES / "data-folder-4", home)
    file = tmp_path / "backup.json"
    assert cli.json(f"backup {file}") == {"file": str(file)}
    content = file.read_bytes()
    assert "exists" in cli.refusal(f"backup {file}")
    assert "cannot be written" in cli.refusal(f"backup {tmp_path}/no/such.json")
    monkeypatch.setenv("TICTACTOE_HOME", str(tmp_path / "other"))
    assert cli.json(f"restore {file}")["kept_apart"] == 0
    assert (players(cli), file.read_bytes()) == (FAMILY, content)
    assert '"theme": "light"' in (tmp_path / "other" / "settings.json").read_text()


@pytest.mark.parametrize(("flag", "games"), [("", [1, 1]), ("--same-person", [2])])
def test_the_answer_is_no_unless_the_flag_says_yes(cli, home, tmp_path, monkeypatch, flag, games):
    running(records_in(home), X_WINS, o="easy")
    cli.text(f"backup {tmp_path}/backup.json")
    monkeypatch.setenv("TICTACTOE_HOME", str(tmp_path / "other"))
    running(records_in(tmp_path / "other"), O_WINS, o="easy")
    done = cli.json(f"restore {tmp_path}/backup.json {flag}")
    assert done == {"games": 1, "kept_apart": len(games) - 1}
    assert [each["games"] for each in players(cli)] == games


@pytest.mark.parametrize("file", ["missing.json", ".", SAMPLES / "settings-1.json"])
def test_what_is_no_backup_is_refused_and_nothing_is_written(cli, home, file):
    assert str(file) in cli.refusal(["restore", str(file)])
    assert not home.exists()


def test_stats_lists_friends(cli, home):
    running(records_in(home), O_WINS)
    (player,) = cli.json("stats")["players"]
    assert player["friends"] == [{"name": "", "wins": 0, "draws": 0, "losses": 1}]
    assert "Against Player 2: won 0, drawn 0, lost 1" in cli.text("stats")
