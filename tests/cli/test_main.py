import errno
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from bootstrap.environment import CHECKOUT
from game.ai import is_compiled
from game.cli.main import main
from game.version import VERSION

ARENA = "arena --x easy --o easy"


@pytest.fixture
def opened(monkeypatch):
    """The arguments of each window opened. It closes at once, with status 7."""
    calls = []
    launch = SimpleNamespace(open_window=lambda *arguments: calls.append(arguments) or 7)
    monkeypatch.setitem(sys.modules, "game.ui.app.launch", launch)
    return calls


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("", (None, None)),
        ("--board 4X4X4 --x Human --o HARD --seed 0", (("4x4x4", "human", "hard"), 0)),
        ("--o easy", (("3x3", "human", "easy"), None)),
        ("--o Rival", (("3x3", "human", "rival"), None)),
    ],
)
def test_no_command_opens_the_window(opened, arguments, expected):
    assert main(arguments.split()) == 7
    assert opened == [(*expected, None, "")]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("replay", "solve"),
        ("--colour=red", "--colour"),
        ("--board", "--board"),
        ("--board 5x5", "3x3, 3x3x3, 4x4x4"),
        ("--x genius", "human, random, beginner"),
        ("--seed 1.5", "'1.5' is not a whole number"),
        ("--board 3x3x3 solve", "put the command first"),
        ("--seed 0 solve", "put the command first"),
        ("solve --boa 3x3", "--boa"),
        ("solve --board 3x4", "3x3, 3x3x3, 4x4x4"),
        (["solve", "two\nlines"], "two lines"),
        ("arena --x easy", "--o"),
        ("arena --x rival --o easy", "only a person"),
        ("--x rival --o easy", "only a person"),
        ("arena --x human --o easy", "random, beginner, easy, medium"),
        (f"{ARENA} --games 0", "from 1 to 10,000,000"),
        (f"{ARENA} --games -5", "from 1 to 10,000,000"),
        (f"{ARENA} --games 10000001", "from 1 to 10,000,000"),
        (f"{ARENA} --games many", "'many' is not a whole number"),
    ],
)
def test_bad_input_gets_one_line(cli, opened, arguments, words):
    assert words in cli.refusal(arguments)
    assert opened == []


@pytest.mark.parametrize("arguments", ["--o {}", "arena --x hard --o {}", "train {}"])
def test_menace_is_refused_on_a_board_or_rules_that_it_does_not_play(cli, arguments):
    menace = arguments.format("menace")
    assert "menace plays only 3x3, not 4x4x4" in cli.refusal(f"{menace} --board 4x4x4")
    assert "menace plays only 3x3, not 4x4x4" in cli.refusal(f"{menace} --rules gravity")


@pytest.mark.parametrize(
    "command", ["", "solve", "analyse", "arena --x easy --o easy", "train menace"]
)
def test_rules_are_refused_if_unknown_or_on_the_wrong_board(cli, command):
    assert "classic, most-lines, gravity" in cli.refusal(f"{command} --rules chess")
    assert "played on 4x4x4, not 3x3" in cli.refusal(f"{command} --board 3x3 --rules gravity")


def test_help_lists_the_commands_and_their_options(cli):
    assert {"solve", "arena", "--board", "--version"} <= set(cli.text("--help").split())
    assert {"--games", "--seed", "--json"} <= set(cli.text("arena --help").split())


@pytest.mark.parametrize("arguments", ["backup -- -a.json", "starter --json -- --a.py"])
def test_no_word_after_two_dashes_is_an_option(cli, arguments, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cli.text(arguments)
    assert (tmp_path / arguments.split()[-1]).is_file()


def test_a_misplaced_command_has_no_help_of_its_own(cli):
    assert "+h" in cli.refusal("--board 3x3 play +h")


def test_it_tells_its_version(cli):
    engine = "compiled" if is_compiled() else "not compiled"
    assert cli.text("--version") == f"tictactoe {VERSION} (engine {engine})\n"


@pytest.mark.parametrize("arguments", ["solve", "--help"])
def test_a_closed_pipe_ends_it_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "w") as pipe:
        command = [sys.executable, CHECKOUT / "TicTacToe.py", arguments]
        result = subprocess.run(command, stdout=pipe, stderr=subprocess.PIPE, check=False)
    assert result.stderr == b""
    assert result.returncode in (0, 141)


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 1)])
def test_an_invalid_argument_means_a_closed_pipe_only_on_windows(
    platform, status, tmp_path, monkeypatch
):
    def refuse(_text):
        raise OSError(errno.EINVAL, "Invalid argument")

    with (tmp_path / "pipe").open("w") as pipe, monkeypatch.context() as patch:
        pipe.write = refuse
        patch.setattr(sys, "stdout", pipe)
        patch.setattr(sys, "platform", platform)
        assert main(["analyse", "b2"]) == status


@pytest.mark.parametrize("encoding", ["cp1252", "ascii"])
def test_redirected_output_is_utf8_whatever_the_systems_encoding(cli, tmp_path, encoding):
    def run(*arguments):
        command = [sys.executable, CHECKOUT / "TicTacToe.py", *arguments]
        environment = os.environ | {"PYTHONIOENCODING": encoding}
        return subprocess.run(command, env=environment, capture_output=True, check=False)

    cli.text(["starter", str(bot := tmp_path / "Łukasz.py")])
    played = run("tournament", bot, "random", "--games", "2")
    assert (played.returncode, "Łukasz" in played.stdout.decode()) == (0, True)
    assert "Łukasz" in run("solve", "Łukasz").stderr.decode()


def in_shell(arguments):
    command = ["sh", "-c", f'"$0" "$1" {arguments}', sys.executable, CHECKOUT / "TicTacToe.py"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return result.returncode, len(result.stdout.splitlines()), len(result.stderr.splitlines())


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize(
    ("arguments", "status_and_lines"),
    [
        ("analyse b2 >/dev/full", (1, 0, 1)),
        ("analyse b2 >&-", (1, 0, 1)),
        ("analyse b2 >/dev/full 2>&-", (1, 0, 0)),
        ("analyse b9 2>&-", (2, 0, 0)),
        ("analyse b9 2>/dev/full", (2, 0, 0)),
        ("analyse b2.2 --json 2>&-", (0, 1, 0)),
        (f"{ARENA} --games 2 --json 2>&-", (0, 1, 0)),
    ],
)
def test_a_full_or_closed_output_gives_one_line_at_most(arguments, status_and_lines):
    assert in_shell(arguments) == status_and_lines


@pytest.mark.skipif(sys.platform == "win32", reason="Windows guesses any user's home")
@pytest.mark.parametrize("arguments", ["", "train menace", "arena --x menace --o easy"])
def test_a_data_folder_in_no_home_is_refused(cli, monkeypatch, arguments):
    monkeypatch.setenv("TICTACTOE_HOME", "~nosuch/x")
    assert "~nosuch/x" in cli.refusal(arguments)
