import io
import json
import os
import re
import signal
import subprocess
import sys
from dataclasses import replace
from itertools import count

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bootstrap.environment import CHECKOUT
from game.cli.terminal import Keyword, TerminalGame, read_command, tidy
from game.coach import (
    describe_board,
    describe_last,
    describe_layer,
    describe_move,
    describe_threats,
    describe_turn,
    hint,
)
from game.match import MatchRunner, describe_cost_of_help
from game.records import SETTINGS_FILE, SETTINGS_FORMAT, Clock, Game, Series, Settings
from game.rules import VARIANTS, Position
from game.seats import Pairing
from game.storage import DataFolder
from game.words import PhraseInContext, language
from tests.support.matches import records_in, running
from tests.support.playing import results

X_WINS = "a1\na2\nb1\nb2\nc1\n"
EVERY_CELL = "".join(f"{cell}\n" for cell in range(9))
RESUME = "tictactoe play --continue"
PROGRAM = "import sys; sys.modules['pygame'] = None; from game.cli.main import main; exit(main())"


@pytest.fixture
def play(cli, monkeypatch):
    """What is printed, given what is piped in."""

    def run(typed, options=""):
        data = typed.encode() if isinstance(typed, str) else typed
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        status, out, _ = cli.run(f"play {options}")
        assert status == 0
        return json.loads(out) if "--json" in options else out

    return run


@pytest.fixture
def folder(home):
    return DataFolder(home, pytest.fail)


def stored(home):
    """The one game that is stored."""
    [game] = records_in(home).games
    return game


def test_two_people_play_a_game_and_it_is_stored(play, folder):
    assert play(X_WINS, "--json") == {
        "board": "3x3",
        "rules": "classic",
        "x": "human",
        "o": "human",
        "moves": X_WINS.split(),
        "is_over": True,
        "winner": "X",
        "scores": [1, 0],
        "rated": False,
    }
    assert [game.winner for game in records_in(folder.path).games] == ["X"]


@pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
def test_every_game_can_be_played_to_its_end_against_rival(play, folder, board):
    cells = "".join(f"{cell}\n" for cell in reversed(range(board.cell_count)))
    game = play(
        cells, f"--board {board.size} --rules {board.rules.name} --x rival --rated --seed 1 --json"
    )
    end = Position.after(board, game["moves"])
    assert end.is_over
    assert game["winner"] == end.winner
    assert [result.rated for result in results(records_in(folder.path), board.name)] == [True]


def test_two_ais_play_one_game_and_read_nothing(play):
    game = play("new\nundo\n", "--x menace --o easy --seed 3 --json")
    assert (game["x"], game["is_over"]) == ("menace", True)


@pytest.mark.parametrize(("first", "rated"), [("threats", True), ("hint", False)])
def test_a_hint_before_the_first_move_makes_it_practice(play, home, first, rated):
    said = play(f"{first}\n{EVERY_CELL}", "--o perfect --rated --seed 1")
    assert [result.rated for result in results(records_in(home))] == [rated]
    assert ("Your first rating is" in said, "now practice" in said) == (rated, not rated)


@pytest.mark.parametrize("command", ["hint", "undo"])
def test_help_in_a_rated_game_warns_first_and_anything_else_declines(play, home, command):
    said = play(f"b2\n{command}\nlast\n{command}\n", "--o easy --rated")
    game = stored(home)
    warnings = [line for line in said.splitlines() if describe_cost_of_help(game) in line]
    assert [f" {command} " in line for line in warnings] == [True, True]
    assert hint(game.position).reason not in said
    assert (len(game.moves), game.is_at_stake, game.helped) == (2, True, False)


@pytest.mark.parametrize(("command", "given"), [("hint", "Hint:"), ("undo", "Taken back")])
def test_help_asked_for_again_counts_a_rated_loss_and_play_goes_on(play, home, command, given):
    said = play(f"b2\n{command}\n{command}\na1\n", "--o easy --rated --seed 1")
    assert given in said
    assert "practice" in said.split("again to go ahead.")[1]
    game = play(EVERY_CELL, "--continue --json")
    assert (game["is_over"], game["rated"]) == (True, False)
    assert [(each.score, each.rated) for each in results(records_in(home))] == [(0, True)]


def test_a_game_whose_moves_are_all_undone_is_not_said_to_wait(play):
    assert "--continue" not in play("b2\nundo\n", "--o easy")


def test_a_new_players_games_are_unrated_and_help_gives_no_warning(play, home):
    said = play(f"b2\nhint\nundo\n{EVERY_CELL}", "--o perfect --seed 1")
    assert ("Hint:" in said, "Taken back" in said) == (True, True)
    assert ("go ahead" in said, "rating" in said) == (False, False)
    assert [result.rated for result in results(records_in(home))] == [False]


def test_the_present_players_choice_of_rating_holds_unless_a_flag_is_given(play, folder):
    profiles = records_in(folder.path).profiles
    profiles.choose(ana := profiles.add("Ana"), rated=True)
    assert not play("b2\n", "--o easy --json")["rated"]
    folder.save(SETTINGS_FILE, SETTINGS_FORMAT, Settings(player=ana))
    assert play("b2\n", "--o easy --json")["rated"]
    assert not play("b2\n", "--o easy --no-rated --json")["rated"]


def test_the_board_is_drawn_unless_sentences_are_asked_for(play, home):
    said, game = play("b2\nboard\nhint\n", "--sentences"), stored(home)
    assert "2 . X .\n" in play("b2\n")
    assert ". ." not in said
    board, turn, advice = said.splitlines()[-4:-1]
    assert [board] == describe_board(game.position)
    assert turn == describe_turn(game.position, game.pairing)
    assert advice.endswith(hint(game.position).reason)


def test_questions_are_answered_and_quit_leaves(play):
    typed = "a1.1\nb2.2\nb1.1\nLAYER  2\nlayer3\nThreats\nlast\nquit\nc1.1\n"
    position = Position.after(VARIANTS["3x3x3"], typed.split()[:3])
    *answers, farewell = play(typed, "--board 3x3x3 --sentences").splitlines()[-5:]
    assert answers == [
        describe_layer(position, 1),
        describe_layer(position, 2),
        describe_threats(position),
        describe_last(position, position.cell_for("b1.1")),
    ]
    assert farewell.endswith(RESUME)


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        (b"b2.2", "b2.2 is already taken by X"),
        (b"d1.1", "d1.1 is off the board"),
        (b"a1", "a1 needs a layer"),
        (b"1 2", "is not a cell"),
        (b"hnit", "'hnit' is not a move or a command"),
        (b"\xff\x1b[A", "is not a move or a command"),
        (b"layer 4", "a number from 1 to 3"),
        (b"layer", "a number from 1 to 3"),
        (b"redo", "no move to redo"),
        pytest.param(b"0" * 201, "at most 200 characters", id="just too long"),
        pytest.param(b"0" * 100_000, "at most 200 characters", id="far too long"),
    ],
)
def test_a_wrong_line_gets_one_answer_and_the_game_goes_on(play, home, line, answer):
    said = play(b"b2.2\n" + line + b"\nc3.3\n", "--board 3x3x3 --sentences").splitlines()
    assert answer in said[-4]
    game = stored(home)
    _, before, after = game.record.positions
    assert said[-5] == describe_turn(before, game.pairing)
    assert said[-3] == describe_move(after, after.cell_for("c3.3"))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_moves_are_read_as_people_type_and_save_them(play, encoding, newline):
    typed = newline.join([" A1.1\t", "", "b 2 3", "c3,\N{NO-BREAK SPACE}1", "13"]).encode(encoding)
    assert play(typed, "--board 3x3x3 --json")["moves"] == ["a1.1", "b2.3", "c3.1", "b2.2"]


def test_gravitys_layers_are_heights_from_the_floor(play):
    said = play(b"b2\nlayer 1\nlayer 4\n", "--board 4x4x4 --rules gravity --o human --sentences")
    assert "it lands at height 1." in said
    assert "Height 1: X has b2." in said
    assert "Height 4 is empty." in said


def test_gravity_is_told_in_pegs_and_heights_but_its_json_has_cells(play):
    typed = "a1\nb1\n" * 3 + "hint\nthreats\nlast\nboard\nundo\nredo\nhelp\na1\n"
    options = "--board 4x4x4 --rules gravity --o human"
    said = play(typed, options)
    assert "Hint: a1 (height 4) wins" in said
    assert not re.search(r"[a-d][1-4]\.[1-4]", said)
    assert play(typed, f"{options} --json")["moves"][:2] == ["a1.4", "b1.4"]


def test_redo_tells_both_moves(play):
    said = play("b2\nundo\nundo\nredo\n", "--o perfect --seed 1").rpartition("Taken back")[2]
    assert re.search(r"X plays b2\.\nO plays \w\d\.", said)


def test_a_game_that_is_continued_goes_as_if_it_had_not_been_left(play, cli):
    options = "--board 4x4x4 --o easy --rated --seed 5 --json"
    play("0\n", options)
    play("b2\n")
    assert play("", "--continue --json")["moves"] == ["b2"]
    continued = play("21\n", "--continue --o easy --json")
    assert continued == play("0\n21\n", options)
    assert (len(continued["moves"]), continued["rated"]) == (4, True)
    assert "no unfinished game" in cli.refusal("play --continue --rules gravity")


def test_a_finished_game_cannot_be_continued_or_played_in(play, cli):
    assert play(X_WINS + "c3\nhint\n").count("The game is over.") == 3
    assert "no unfinished game" in cli.refusal("play --continue")


def test_new_can_be_undone_and_a_rematch_swaps_sides(play):
    assert play("b2\nnew\nundo\nundo\nredo\n", "--json")["moves"] == ["b2"]
    rematch = play(EVERY_CELL + "new\n", "--o easy --seed 1 --json")
    assert (rematch["x"], len(rematch["moves"])) == ("easy", 1)


def test_a_bot_plays_until_it_forfeits_and_nothing_is_stored(play, folder, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "corner.py").write_text("def choose_move(position):\n    return 'a1'\n")
    said = play("b2\nc3\nc1\nundo\n", "--o corner.py --sentences")
    assert "O plays a1." in said
    assert "a1 is already taken" in said
    assert "corner forfeits\nYou win!\n" in said
    assert said.endswith("Taken back: c3.\nYour move, as X.\n")
    assert list(records_in(folder.path).games) == []


def test_the_game_belongs_to_the_windows_player(play, folder):
    ana = records_in(folder.path).profiles.add("Ana {0}")
    folder.save(SETTINGS_FILE, SETTINGS_FORMAT, Settings(player=ana))
    assert "Ana {0} plays X." in play(EVERY_CELL, "--o perfect")
    assert len(results(records_in(folder.path), "3x3", ana)) == 1


def test_a_game_that_could_not_be_saved_is_not_said_to_be(play, home):
    home.write_text("not a folder")
    assert RESUME not in play("b2\n")


def test_input_that_cannot_be_read_gets_one_line(cli, monkeypatch, tmp_path):
    with os.fdopen(os.open(tmp_path / "moves", os.O_WRONLY | os.O_CREAT)) as as_under_nohup:
        monkeypatch.setattr(sys, "stdin", as_under_nohup)
        status, _, err = cli.run("play")
    assert (status, err.count("\n")) == (2, 1)
    assert "standard input cannot be read" in err


@pytest.mark.parametrize(
    ("options", "setting", "spoken"),
    [("", "", "fr"), ("", "de", "de"), ("--language es", "de", "es"), ("--json", "de", "en")],
)
def test_it_speaks_as_the_window_would(play, folder, monkeypatch, options, setting, spoken):
    monkeypatch.setattr("game.cli.terminal.system_languages", lambda: ["fr_FR.UTF-8"])
    folder.save(SETTINGS_FILE, SETTINGS_FORMAT, Settings(language=setting))
    play("b2\n", options)
    assert language() == spoken


def test_commands_are_read_in_the_players_language_and_in_english(monkeypatch):
    german = {"layer": "Ebene", "undo": "zurück"}
    monkeypatch.setattr(PhraseInContext, "fill", lambda it: german.get(it.english, it.english))
    assert read_command(tidy("ZURU\u0308CK")) == read_command("undo") == (Keyword.UNDO, "")
    assert read_command("zuruck") == (Keyword.UNDO, "")
    assert read_command("ebene 2") == read_command("layer 2") == (Keyword.LAYER, "2")


@given(st.lists(st.sampled_from([*map(str, Keyword), *"012345678"]) | st.text(max_size=6)))
def test_any_lines_leave_a_person_to_move_or_the_game_over(lines):
    game = Game(VARIANTS["3x3"], Pairing.of("menace", "human"), seed=1)
    runner, said = MatchRunner(game), []
    TerminalGame(runner, None, said.append, said.append, draws=True).run(lines)
    assert runner.game.awaits_person or runner.game.is_over
    assert all(line.isprintable() for text in said for line in text.split("\n"))


def test_the_manuals_example_runs_as_shown(play):
    manual = (CHECKOUT / "docs" / "manual.md").read_text("utf-8")
    options, shown = re.search(r"\$ tictactoe play (.*)\n([^`]*)", manual).groups()
    assert play("b2.2\n", options).startswith(shown.replace("\nb2.2\n", "\n"))


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send one process Ctrl-C")
def test_it_needs_no_pygame_and_ctrl_c_leaves_the_game_saved(play):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen(
        [sys.executable, "-c", PROGRAM, "play", "--o", "easy", "--rated"],
        cwd=CHECKOUT,
        **pipes,
    ) as process:
        process.stdin.write(b"b2\nhint\nhint\n")
        process.stdin.flush()
        assert any(b"Hint:" in line for line in process.stdout)
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 130
        assert RESUME.encode() in process.stdout.read()
        assert process.stderr.read() == b""
    assert len(play("", "--continue --json")["moves"]) == 2


def test_a_first_win_earns_a_crown_which_stats_lists(play, cli, home):
    for is_first in (True, False):
        running(records_in(home), "a1 a2 b1 b2", o="easy")
        assert ("You win the crown of Easy!" in play("c1\n", "--continue")) == is_first
    assert cli.json("stats")["players"][0]["crowns"] == {"3x3": ["easy"]}
    assert "crowned against Easy" in cli.text("stats")


def test_resign_gives_the_game_up_once_and_undo_takes_it_back(play, home):
    said = play("b2\nresign\nresign\n", "--x human --o easy")
    assert (said.count("You resigned."), said.count("The game is over.")) == (1, 2)
    assert stored(home).outcome == ("O", "resignation")
    assert "The game goes on." in play("b2\nresign\nundo\n", "--x human --o human")
    assert play("b2\nresign\n", "--x human --o human --json")["winner"] == "X"


def test_a_cup_goes_on_in_the_terminal_and_its_endings_stand(play, home):
    game = running(records_in(home), "a1 a2 b1").game
    records_in(home).save(replace(game, series=Series.CUP).at_move(2), [game])
    said = play("new\nresign\nredo\nnew\nb2.2\n", "--continue")
    assert ("part of a series" in said, "no move to redo" in said) == (True, True)
    assert "Type new or quit." in said
    latest = next(iter(records_in(home).games))
    assert (latest.series, latest.number, latest.board.name) == (Series.CUP, 1, "3x3x3")


def test_resigning_before_a_move_is_refused_and_costs_nothing(play, home):
    assert "nothing to give up" in play("resign\n", "--x easy --o human --rated")
    assert results(records_in(home)) == []


def test_a_continued_games_clock_is_told_and_runs_out(play, home, monkeypatch):
    game = running(records_in(home), "a1 a2").game
    records_in(home).save(replace(game, clock=Clock(30, 60)), [game])
    monkeypatch.setattr("game.cli.terminal.monotonic", count(step=20).__next__)
    said = play("board\nb1\n", "--continue")
    assert re.findall(r"Seconds left: X (\d+), O 60", said) == ["30", "10"]
    assert "ran out of time" in said
    assert (stored(home).outcome, len(stored(home).moves)) == (("O", "time"), 2)
