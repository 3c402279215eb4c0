"""Which language is spoken where, and what stays the same in all of them."""

import io
import time
from contextlib import closing
from random import Random

import pygame
import pytest

from game import TicTacToeService
from game.ai.bots.process import BotProcess
from game.cli.main import main
from game.online.codes import read_codes
from game.records import SETTINGS_FILE, SETTINGS_FORMAT, Settings
from game.rules import BOARDS, Position
from game.ui.platform.host import Host
from game.ui.platform.jobs import Jobs
from game.ui.scenes.common import export_game
from game.ui.shell import Context
from game.ui.toolkit import Canvas
from game.words import language, set_language
from game.worker import ProcessWorker, spread
from tests.support.tasks import language_for
from tools.harness.driver import Driver, InlineWorker
from tools.harness.network import PaperSocket
from tools.harness.tour import SCREENS, choose, follow

pytestmark = pytest.mark.usefixtures("stamped")


def store(home, code):
    SETTINGS_FORMAT.write(home / SETTINGS_FILE, Settings(language=code))


def start(home, **host):
    canvas = Canvas(pygame.Surface((1, 1)))
    return Context(canvas, Jobs(InlineWorker()), home, Random(1), Host(**host))


@pytest.mark.parametrize(
    ("given", "stored", "spoken"),
    [("", "", "de"), ("", "en", "en"), ("", "fr", "fr"), ("", "tlh", "de"), ("es", "fr", "es")],
)
def test_the_flag_comes_before_the_setting_and_that_before_the_system(home, given, stored, spoken):
    store(home, stored)
    start(home, languages=["ja", "de-CH"], given_language=given)
    assert language() == spoken


def test_a_choice_applies_at_once_and_is_kept_but_the_flag_is_not(home):
    context = start(home, languages=["de"], given_language="es")
    context.change_settings(muted=True)
    assert (language(), context.stored_settings().language) == ("es", "")
    context.change_settings(language="fr")
    assert (language(), context.stored_settings().language) == ("fr", "fr")
    context.change_settings(language="")
    assert language() == "de"


def test_damaged_settings_are_reported_in_the_systems_language(home):
    home.mkdir()
    (home / SETTINGS_FILE).write_text("")
    assert "<de>it is empty" in start(home, languages=["de"]).notices[0]


def test_the_worker_follows_the_windows_language():
    heard, deadline = [], time.monotonic() + 60
    with closing(Jobs(ProcessWorker())) as jobs:
        for code in ("fr", "en"):
            set_language(code)
            jobs.submit(language, heard.append)
            while jobs.busy and time.monotonic() < deadline:
                jobs.poll()
                time.sleep(0.01)
    assert heard == ["fr", "en"]


def test_a_commands_workers_and_a_bots_process_follow_it_too(tmp_path):
    set_language("fr")
    assert list(spread(language_for, [1], cores=1)) == ["fr"]
    source = "from game.words import language\nchoose_move = lambda _: int(language() == 'fr')"
    (tmp_path / "bot.py").write_text(source)
    with closing(BotProcess(str(tmp_path / "bot.py"))) as bot:
        assert bot.move(Position(BOARDS["3x3"]), seed=1, seconds=10) == 1


@pytest.mark.parametrize(
    "command",
    ["analyse b2 a1 c3", "solve", "arena --x easy --o easy --games 2 --seed 1", "analyse z9"],
)
def test_a_command_prints_english_unless_told_and_json_always(home, monkeypatch, capsys, command):
    def printed(line):
        main(line.split())
        return "".join(capsys.readouterr())

    english, as_json = printed(command), printed(f"{command} --json")
    store(home, "fr")
    monkeypatch.setenv("LANGUAGE", "es")
    assert "<de>" in printed(f"{command} --language de") == printed(f"--language DE {command}")
    assert printed(command) == english
    assert printed(f"{command} --language de --json") == as_json


def test_a_bad_option_is_refused_in_the_language_given_after_it(capsys):
    assert main(["solve", "--board", "9x9", "--language", "fr"]) == 2
    assert "<fr>unknown board" in capsys.readouterr().err
    assert main(["--language", "klingon"]) == 2
    assert "en, es, fr, de" in capsys.readouterr().err


def test_play_follows_the_setting(home, monkeypatch, capsys):
    store(home, "fr")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b"b2\n")))
    assert main(["play"]) == 0
    assert "<fr>" in capsys.readouterr().out


def test_the_api_speaks_english_whatever_the_system_and_the_setting(home, monkeypatch):
    store(home, "fr")
    monkeypatch.setenv("LANGUAGE", "es")
    with pytest.raises(ValueError, match=r"^z9 is off the board"):
        TicTacToeService("3x3").make_move("z9")


def test_no_translation_gets_into_a_file_a_code_or_the_protocol(home, monkeypatch):
    sent, send = [], PaperSocket.send
    monkeypatch.setattr(PaperSocket, "send", lambda it, text: (sent.append(text), send(it, text)))
    store(home, "de")
    driver = Driver(home, (360, 640))
    follow(driver, SCREENS["win"])
    assert "<de>" in driver.scene.status()[0]
    export_game(driver.context, driver.scene.game.record)
    driver.context.back_to_menu()
    follow(driver, SCREENS["live"])
    store(home, "de")
    driver = Driver(home, (360, 640))
    choose("friend", "message", "skip")(driver)
    driver.scene.runner.play("b2")
    choose("onward", "done")(driver)
    (shared,), _ = read_codes(driver.clipboard.text)
    files = [file for file in home.rglob("*") if file.is_file()]
    assert sent
    assert {"exported", "games"} <= {file.relative_to(home).parts[0] for file in files}
    kept = [*sent, shared.name, *(file.read_text("utf-8") for file in files)]
    assert [text for text in kept if "<de>" in text] == []
