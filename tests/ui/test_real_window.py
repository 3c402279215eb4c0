import subprocess
import time

import pytest

from game.ui.scenes.game import start_match
from tests.support.matches import continuing, records_in
from tests.support.screens import needs_screen
from tools.harness import virtual_screen
from tools.harness.driver import Driver
from tools.harness.virtual_screen import GAME_COMMAND, real_game, wait_for

pytestmark = [pytest.mark.window, needs_screen]

HOT_SEAT = "--x", "human", "--o", "human"


@pytest.fixture
def screen():
    with virtual_screen.virtual_screen() as environment:
        yield environment


def expect(game, moves):
    wait_for(lambda: game.moves() == moves.split())


def test_a_whole_game_by_mouse_and_keyboard_then_a_kill_and_continue(screen, tmp_path):
    home = tmp_path / "mes données" / "jeu d'été"
    home.parent.mkdir()
    twin = Driver(tmp_path / "twin")  # Drawn off screen, to say where things are.
    with real_game(screen, home) as game:
        game.click(twin.centre_of("3x3x3"))
        game.click(twin.centre_of("friend"))
        game.press("Return", "Return")  # Play, and then past the first look at a cube.
        start_match(twin.context, "3x3x3", "human", "human")
        game.click(twin.centre_of_cell("a1.1"))
        game.press("Right", "Return")
        game.click(twin.centre_of_cell("b2.2"))
        game.press("Next", "KP_Home", "u", "r")
        expect(game, "a1.1 b1.1 b2.2 a1.3")
        game.process.kill()
    with real_game(screen, home) as game:
        game.press("c")
        game.click(twin.centre_of_cell("c3.3"))
        expect(game, "a1.1 b1.1 b2.2 a1.3 c3.3")
        game.press("n")
        expect(game, "")
        game.press("ctrl+q")
        assert game.process.communicate(timeout=30) == (None, "")
        assert game.process.returncode == 0
    assert continuing(records_in(home)).score == (1, 0, 0)


def test_enter_held_and_then_repeated_on_undo_plays_nothing(screen, home):
    with real_game(screen, home, [*GAME_COMMAND, "--board", "3x3", *HOT_SEAT]) as game:
        game.press("1", "2", "3", "Tab")
        game.xdotool("keydown", "Return", "sleep", 1.5, "keyup", "Return")
        expect(game, "a1 b1")
        game.press(*["Return"] * 6, "r")  # A move would have left nothing to redo.
        expect(game, "a1")


def test_the_ai_answers_from_its_own_process_through_resizes_and_full_screen(screen, home):
    with real_game(screen, home, [*GAME_COMMAND, "--board", "3x3", "--o", "perfect"]) as game:
        game.press("KP_Home")
        expect(game, "a1 b2")
        for size in ((1, 1), (640, 480)):
            game.xdotool("windowsize", "--sync", game.window, *size)
            time.sleep(0.2)
        game.press("KP_Up", "F11")
        expect(game, "a1 b2 b1 c1")
        game.process.terminate()
        assert game.process.communicate(timeout=30) == (None, "")
    assert not (home / "errors.log").exists()


@pytest.mark.parametrize(("layout", "top_row", "z"), [("fr", "eacute", 25), ("de", "2", 29)])
def test_french_and_german_keyboards(screen, home, layout, top_row, z):
    subprocess.run(["setxkbmap", layout], env=screen, check=True)
    with real_game(screen, home, [*GAME_COMMAND, "--board", "3x3", *HOT_SEAT]) as game:
        game.press(top_row, "KP_End")
        expect(game, "b1 a3")
        game.press(f"ctrl+{z}")  # By X keycode: the key that has Z printed on it.
        expect(game, "b1")
        game.press("r")
        expect(game, "b1 a3")


def test_leaving_full_screen_restores_the_window(screen, home):
    def geometry():
        return game.xdotool("getwindowgeometry", game.window).split()[-1]

    # Full screen is a request to the window manager, so there must be one.
    with subprocess.Popen(["openbox"], env=screen, stderr=subprocess.DEVNULL) as manager:
        try:
            desktops = ["xdotool", "get_num_desktops"]
            wait_for(
                lambda: not subprocess.run(desktops, env=screen, capture_output=True).returncode
            )
            with real_game(screen, home) as game:
                for size in ("1280x800", "1120x720") * 2:
                    game.press("F11")
                    wait_for(lambda size=size: geometry() == size)
                    time.sleep(0.5)
                    assert geometry() == size
        finally:
            manager.terminate()
