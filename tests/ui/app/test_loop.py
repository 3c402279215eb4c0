import errno
import os
import subprocess
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pygame
import pytest
from pygame.event import Event

from game.ui.app import desktop
from game.ui.scenes.common import ErrorDialog
from game.ui.scenes.home import HelpScene
from tests.support.playing import moves, pixels, playing
from tests.ui.test_sounds import RecordingAudio
from tools.harness.driver import Driver
from tools.harness.virtual_screen import GAME_COMMAND


def test_a_still_screen_is_not_redrawn(home):
    driver = playing(home, "4x4x4")
    driver.play(0)
    driver.settle()
    assert not any(driver.step() for _ in range(30))


def test_an_opponents_blinking_leaves_the_loop_at_its_idle_rate(home, monkeypatch):
    driver, rates = playing(home, o="easy"), []
    driver.wait(2)
    clock = SimpleNamespace(now=driver.context.now)

    def tick(rate):
        rates.append(rate)
        clock.now += 1 / rate
        driver.app.running = clock.now < 20

    monkeypatch.setattr(desktop, "time", SimpleNamespace(monotonic=lambda: clock.now))
    monkeypatch.setattr(pygame.time, "Clock", lambda: SimpleNamespace(tick=tick))
    monkeypatch.setattr(pygame.event, "get", list)
    monkeypatch.setattr(driver.app, "open_devices", lambda: None)
    desktop.loop(driver.app)
    assert 0 < rates.count(max(rates)) < len(rates) / 8


def test_while_minimised_the_game_goes_on_undrawn(home):
    driver = playing(home, o="perfect")
    driver.play("a1")
    driver.step(Event(pygame.WINDOWMINIMIZED))
    assert not any(driver.step(seconds=0.1) for _ in range(10))
    assert moves(driver) == (0, 4)
    assert driver.step(Event(pygame.WINDOWRESTORED))


def test_a_window_of_one_pixel_and_back(home):
    driver = playing(home, "4x4x4")
    driver.press("RETURN")
    before = pixels(driver)
    driver.resize((1, 1))
    driver.press("F1", "ESCAPE", "v", "v", "v")
    driver.resize((1120, 720))
    assert pixels(driver) == before


def test_f1_f11_and_m_work_anywhere(home):
    driver = Driver(home)
    driver.press("F1", "F11", "m")
    assert isinstance(driver.scene, HelpScene)
    assert driver.window.full_screen
    assert Driver(home).context.settings.muted


def test_moves_sound_at_the_chosen_volume_unless_muted(home):
    driver, audio = playing(home), RecordingAudio()
    driver.context.host = replace(driver.context.host, play_sound=audio)
    driver.play("a1", "a1")
    driver.click("sound")
    driver.play("b1")
    assert audio.played == [("x", 0.8), ("refused", 0.8)]


@pytest.mark.parametrize(("device", "works"), [("dummy", True), ("no such device", False)])
def test_play_with_and_without_a_sound_device(home, monkeypatch, device, works):
    monkeypatch.setenv("SDL_AUDIODRIVER", device)
    driver = playing(home)
    driver.app.open_devices()
    driver.play("a1", "a2", "b1", "b2", "c1")
    assert bool(pygame.mixer.get_init() and pygame.mixer.get_busy()) is works
    assert len(moves(driver)) == 5
    pygame.mixer.quit()


@pytest.mark.parametrize(
    ("content", "words"),
    [('{"format": "mat', "damaged"), ('{"format": "match", "version": 99}', "newer version")],
)
def test_an_unusable_save_is_kept_aside_and_reported(home, content, words):
    home.mkdir()
    (home / "game.json").write_text(content)
    driver = playing(home)
    assert words in driver.context.notices[0]
    driver.press("ESCAPE", "RETURN")
    assert not driver.context.notices
    assert (home / "game.json.kept-1").read_text() == content
    assert next(iter(Driver(home).context.records.games)).moves == (4,)


def test_a_read_only_folder_gives_one_notice_and_play_goes_on(home, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, os.strerror(errno.EROFS))

    driver = playing(home)
    monkeypatch.setattr(Path, "mkdir", refuse)  # Permissions would not stop root.
    driver.play("a3", "b3", "a2")
    assert len(moves(driver)) == 3
    assert ["Read-only" in notice for notice in driver.context.notices] == [True]


@pytest.mark.parametrize(("seconds", "stays"), [(0.5, True), (3, False)])
def test_a_notice_follows_to_the_next_screen_only_if_it_is_still_unread(home, seconds, stays):
    driver = Driver(home)
    driver.context.notify("Something to know")
    driver.wait(seconds)
    driver.press("F1")
    assert bool(driver.context.notices) is stays


def test_a_notice_can_hold_any_characters(home):
    driver = Driver(home)
    before = pixels(driver)
    driver.context.notify("in /caf\udce9/\0/\N{GAME DIE}/" + "x" * 300)
    assert pixels(driver) != before


def test_an_unexpected_error_is_logged_and_the_game_can_be_continued(home, monkeypatch):
    driver = playing(home)
    driver.play("a1")
    monkeypatch.setattr(driver.scene, "update", lambda: 1 / 0)
    driver.app.step_or_recover([], 10)
    assert isinstance(driver.scene, ErrorDialog)
    assert str(home / "errors.log") in driver.scene.paragraphs[-1]
    assert "ZeroDivisionError" in (home / "errors.log").read_text()
    assert next(iter(Driver(home).context.records.games)).moves == (0,)
    driver.press("RETURN", "c")
    assert moves(driver) == (0,)


@pytest.mark.parametrize("display", [{}, {"DISPLAY": ""}])
def test_with_no_display_there_is_one_line_and_an_exit(display):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    if os.name != "posix" or os.uname().sysname != "Linux":
        pytest.skip("only Linux can be without a display")
    finished = subprocess.run(
        GAME_COMMAND, env=environment | display, capture_output=True, text=True, timeout=60
    )
    assert (finished.returncode, finished.stdout) == (1, "")
    assert finished.stderr == "tictactoe: there is no display to open a window on\n"
