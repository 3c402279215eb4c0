import json
import os
import random
import re
import runpy
import signal
import subprocess
import sys
import time
import venv
from pathlib import Path

import pytest

from bootstrap.environment import CHECKOUT
from game import TicTacToeService
from game.ai.bots.child import LONGEST_LINE, MOST_LINES, is_own
from game.ai.bots.process import BotProcess, ForfeitError, close_all, move_or_fault
from game.cli.training import STARTER
from game.rules import VARIANTS, Position
from game.words import speaking
from tests.support.positions import open_game

START = TicTacToeService().position
HEAD = "import os, sys\ndef choose_move(position):\n    "


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("game.cli.contests.usable_cores", lambda: 1)
    write("my_bot.py", STARTER)


def write(name, text):
    Path(name).parent.mkdir(exist_ok=True)
    Path(name).write_text(text, "utf-8")


def page(name):
    return (CHECKOUT / "docs" / name).read_text("utf-8")


@pytest.fixture
def bot():
    yield (process := BotProcess("zoë.py"))
    process.close()


FAULTS = {
    HEAD + "1 / 0": "line 3: it raised ZeroDivisionError",
    HEAD + "sys.exit()": "line 3: it tried to exit",
    HEAD + "try: input()\n    except: return 0": "line 3: it asked for input",
    HEAD + "input('?')": "line 3: it asked for input",
    HEAD + "if position:\n        return 9\n    return 0": "line 4: it returned 9",
    HEAD + "return True": "line 3: it returned True",
    HEAD + "return 1.0": "line 3: it returned 1.0",
    HEAD + "pass": "line 3: it returned None",
    HEAD + "return choose_move(position)": "line 3: it raised RecursionError",
    HEAD + "return (": "line 3: it raised SyntaxError",
    "\nimport nosuch": "line 2: it raised ModuleNotFoundError",
    "": "line 1: it does not define choose_move",
    HEAD + "while True: pass": "line 3: it took longer than the limit of 0.3 s",
    HEAD + "n = 9; return n**n**n": "line 3: it took longer",
    HEAD + "os._exit(0)": "its process ended",
}


def test_each_fault_is_placed_and_the_mended_bot_then_plays(bot):
    for source, message in FAULTS.items():
        write(bot.file, source)
        bot.is_loaded = False
        with pytest.raises(ForfeitError, match=f"^zoë.py(, |: ){message}"):
            bot.move(START, 1, 0.3)
    for encoding in ("utf-8", "utf-8-sig"):
        Path(bot.file).write_text(HEAD + "os.write(1, b'{'); return 'B2'", encoding)
        bot.is_loaded = False
        assert bot.move(START, 1) == 4


@pytest.mark.parametrize(
    ("statement", "file"),
    [
        ("import tools", "tools.py"),
        ("import tools", "tools/__init__.py"),
        ("from brain import tools", "brain/tools.py"),
    ],
)
def test_a_helper_is_blamed_for_its_own_faults_and_read_again_once_mended(bot, statement, file):
    write(bot.file, f"{statement}\ndef choose_move(position): return tools.pick()")
    for body in ("1 / 0", "input()", "return (", "n = 9; n**n**n"):
        write(file, f"\n\ndef pick(): {body}")
        bot.is_loaded = False
        with pytest.raises(ForfeitError, match=f"^{re.escape(str(Path(file)))}, line 3: "):
            bot.move(START, 1, 0.3)
    for cell in (4, 5):
        write(file, f"def pick(): return {cell}")
        bot.is_loaded = False
        assert bot.move(START, 1) == cell


def test_the_game_and_installed_packages_under_a_bots_folder_are_not_its_own():
    assert is_own(str(CHECKOUT / "brain" / "deep" / "search.py"), CHECKOUT / "bot.py")
    for file in ("game/words.py", "venv/Lib/site-packages/numpy/core.py", "brain/fast.so"):
        assert not is_own(str(CHECKOUT / file), CHECKOUT / "bot.py")
    assert not is_own(random.__file__, Path(random.__file__).parents[1] / "bot.py")


def test_a_bot_imports_from_the_python_that_started_the_game(tmp_path):
    """That Python lacks the game's packages, so the launcher moves to the one that runs this."""
    venv.create("own", symlinks=os.name != "nt")
    installed = next(Path("own").rglob("site-packages"))
    write(installed / "installed.py", "CELL = 1")
    write(installed / "helper.py", "CELL = 'not the one beside the bot'")
    write("helper.py", "CELL = 1")
    write("extra/on_path.py", "CELL = 2")
    imports = "import helper, installed, on_path, filelock\n"
    body = "print(helper.CELL + installed.CELL + on_path.CELL); return position.legal_moves()[0]"
    write("bot.py", imports + HEAD + body)
    launch = (
        f"import sys, runpy; sys.path[0] = {str(CHECKOUT)!r}; sys.argv.pop(0)\n"
        "from bootstrap import private_environment as private\n"
        f"private.PrivateEnvironment.enter = lambda _: private._restart({sys.executable!r})\n"
        "runpy.run_path(sys.argv[0], run_name='__main__')"
    )
    python = tmp_path / "own" / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    arena = ["arena", "--x", "bot.py", "--o", "easy", "--games", "1", "--json"]
    variables = {name: value for name, value in os.environ.items() if "_BOT_" not in name}
    result = subprocess.run(
        [python, "-c", launch, CHECKOUT / "TicTacToe.py", *arena],
        env=variables | {"PYTHONPATH": str(tmp_path / "extra")},
        capture_output=True,
        text=True,
    )
    assert set(result.stderr.splitlines()) == {"bot.py: 4"}
    assert json.loads(result.stdout)["forfeits"] == []


def test_a_python_that_is_missing_is_named(bot, monkeypatch):
    monkeypatch.setenv("TICTACTOE_BOT_PYTHON", "no-such-python")
    with pytest.raises(ForfeitError, match="no-such-python cannot be started"):
        bot.move(START, 1)


KEEPS_ITS_SIDE = """
side = None
def choose_move(position):
    global side
    if position.move_count < 2:
        side = position.to_move
    assert side == position.to_move
    return position.legal_moves()[0]
"""


@pytest.mark.parametrize("command", ["arena --x same.py --o same.py", "tournament same.py same.py"])
def test_each_seat_has_its_own_state(cli, command):
    write("same.py", KEEPS_ITS_SIDE)
    assert cli.json(f"{command} --games 4")["forfeits"] == []


def test_each_seat_has_its_own_state_in_the_window_and_the_terminal(cli):
    write("same.py", KEEPS_ITS_SIDE)
    assert len(cli.json("play --x same.py --o same.py")["moves"]) == 7
    close_all()


def test_what_a_bot_prints_is_shown_even_if_it_then_hangs(bot, capsys):
    lines = [
        "sys.stdout.reconfigure(encoding='utf-8')",
        "print('é', 1); print('two', file=sys.stderr); print('x' * 10**6)",
        "while position.move_count: pass",
        "print('no end', end=''); return 4",
    ]
    write(bot.file, HEAD + "\n    ".join(lines))
    shown = f"zoë.py: é 1\nzoë.py: two\nzoë.py: {'x' * LONGEST_LINE}\n"
    assert bot.move(START, 1) == 4
    assert capsys.readouterr() == ("", f"{shown}zoë.py: no end\n")
    with pytest.raises(ForfeitError, match="took longer"):
        bot.move(START.play(0), 1, 0.3)
    assert capsys.readouterr() == ("", shown)


@pytest.mark.parametrize("cores", [1, 2])
def test_printing_is_bounded_for_the_whole_run_and_changes_no_result(cli, monkeypatch, cores):
    monkeypatch.setattr("game.cli.contests.usable_cores", lambda: cores)
    command = "tournament my_bot.py easy random --games 4 --seed 1 --json"
    quiet = cli.text(command)
    write(
        "my_bot.py", STARTER.replace("    moves =", "    print('hm\\n' * 99, end='')\n    moves =")
    )
    notice = f"my_bot.py has printed {MOST_LINES} lines; the rest are not shown\n"
    assert cli.run(command) == (0, quiet, "my_bot.py: hm\n" * MOST_LINES + notice)


def test_each_game_in_the_window_may_print_as_much_again(capsys):
    write("loud.py", HEAD + "print('hm\\n' * 999); return 4")
    for _ in range(2):
        assert move_or_fault("loud.py", START, 1) == 4
        assert capsys.readouterr().err.count("loud.py: hm") == MOST_LINES
    close_all()


def test_a_bots_process_speaks_the_language_of_the_moment(bot):
    write(bot.file, HEAD + "from game.words import language; raise ValueError(language())")
    for code in ("de", "en"):
        with speaking(code), pytest.raises(ForfeitError, match=f"ValueError: {code}"):
            bot.move(START, 1)


def test_the_starter_plays_every_game_to_its_end(bot):
    write(bot.file, STARTER)
    for board in VARIANTS.values():
        position = Position(board)
        while not position.is_over:
            position = position.play(bot.move(position, position.move_count))
        assert position.move_count >= 5


def test_the_starter_is_ten_lines_and_overwrites_nothing(cli):
    assert cli.json("starter new.py") == {"file": "new.py"}
    assert len(Path("new.py").read_text().splitlines()) == 10
    write("new.py", "mine")
    assert "exists" in cli.refusal("starter new.py")
    assert Path("new.py").read_text() == "mine"


def test_a_hang_costs_one_wait_and_leaves_the_json_clean(cli):
    write("slow.py", HEAD + "open('waits', 'a').write('.')\n    while True: pass")
    status, out, err = cli.run("arena --x random --o slow.py --games 30 --time-limit 0.3 --json")
    assert (status, json.loads(out)["x_wins"], Path("waits").read_text()) == (0, 30, ".")
    assert re.fullmatch(r"tictactoe: slow.py, line 4: .* \(30 games forfeited\)\n", err)


def test_a_bot_is_a_partner_until_it_forfeits(cli):
    assert cli.json("train menace --games 10 --partner my_bot.py")["games"] == 10
    write("Bad.py", HEAD + "return -1")
    status, out, err = cli.run("train menace --partner Bad.py --json")
    assert (status, json.loads(out)["games"]) == (1, 10)
    assert "Bad.py, line 3" in err


def test_a_tournament_repeats_on_any_cores_and_its_games_open(cli, monkeypatch):
    write("a/bot.py", STARTER)
    write("b/bot.py", HEAD + "return 'b2'")
    command = "tournament */bot.py --games 4 --seed 1 easy --json"
    result = json.loads(cli.run(f"{command} --save games")[1])
    assert result["standings"][-1]["name"] == str(Path("b/bot.py"))
    assert sum(row["score"] for row in result["standings"]) == 1.5
    games = [open_game(file) for file in sorted(Path("games").glob("*/*.txt"))]
    assert len(games) == result["games"] == 12
    assert games[0].x == games[1].o == str(Path("a/bot.py"))
    assert all(game.end.is_over or game.resigned for game in games)
    monkeypatch.setattr("game.cli.contests.usable_cores", lambda: 2)
    assert json.loads(cli.run(command)[1]) == result
    assert "not empty" in cli.refusal(f"{command} --save games")


@pytest.mark.parametrize(
    ("command", "why"),
    [
        ("tournament easy", "2 to 100 players"),
        ("tournament easy none/*.py", "no .py file matches"),
        ("tournament easy menace --board 4x4x4", "plays only 3x3"),
        ("arena --x gone.py --o easy", "no file gone.py"),
        ("--x gone.py", "no file gone.py"),
        ("arena --x easy --o easy --time-limit nan", "must be from"),
        ("arena --x my_bot --o easy", "ends in .py"),
        ("tournament my_bot easy", "ends in .py"),
        ("tournament nobody easy", "unknown strategy"),
        ("starter bot.txt", "ends in .py"),
    ],
)
def test_bad_input_is_refused(cli, command, why):
    assert why in cli.refusal(command)


@pytest.mark.skipif(sys.platform != "linux", reason="it looks in /proc")
@pytest.mark.parametrize(("stop", "status"), [("SIGINT", 130), ("SIGKILL", -9)])
def test_a_thinking_bot_ends_with_the_game(stop, status):
    link = "os.symlink(f'/proc/{os.getpid()}/cwd', 'alive')"
    write("slow.py", f"{HEAD}{link}; import time; time.sleep(99)")
    main = "import signal as s, game.cli.main as m; s.signal(2, s.default_int_handler)"
    main += "; exit(m.main())"  # A background job inherits an ignored Ctrl-C.
    command = [
        sys.executable,
        "-c",
        main,
        *["arena", "--x", "slow.py", "--o", "easy", "--time-limit", "99"],
    ]
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": str(CHECKOUT)}) as game:
        assert soon(Path("alive").exists)
        game.send_signal(getattr(signal, stop))
    assert game.returncode == status
    assert soon(lambda: not os.access("alive", os.F_OK))


def soon(condition):
    return any(condition() or time.sleep(0.02) for _ in range(1000))


def test_the_bots_page_is_true(cli):
    text = page("bots.md")
    assert STARTER in text
    members = [name for name in dir(START) if not name.startswith("_")]
    assert [name for name in members if not re.search(rf"\n\|[^|]*`{name}[`(]", text)] == []
    command, output = re.search(r"\$ tictactoe (.*)\n([^`]*)", text).groups()
    assert cli.text(command) == output


def test_the_lessons_code_runs(cli, capsys):
    text = page("classroom.md")
    for source, name in re.findall(r"(?s)```python\n(# (\S+).*?)```", text):
        write(name, source)
    random.seed(1)
    runpy.run_path("one_box.py")
    assert capsys.readouterr().out == "centre\n"
    paper = Position.after(START.board, re.findall(r"\b[XO] ([a-c][1-3])\b", text))
    assert (paper.move_count, runpy.run_path("minimax.py")["value"](paper)) == (6, 0)
    minimax, _, arena, contest = (
        cli.json(command + " --seed 1" * ("--games" in command))
        for command in re.findall(r"(?m)^tictactoe (.*)", text)
    )
    assert minimax["draws"] == 20
    assert arena["x_score"] > 0.5
    ranking = [Path(row["name"]).stem for row in contest["standings"]]
    assert ranking == ["blocker", "ada", "random"]
