"""A real window against Chromium as a phone, over plain HTTP, through `tictactoe serve`."""

import json
import os
import subprocess
from contextlib import ExitStack, contextmanager

import pytest

from tests.support.matches import records_in
from tools.browser.chromium import HOME_NETWORK, PHONE
from tools.browser.tab import PATIENCE_SECONDS
from tools.harness.virtual_screen import GAME_COMMAND, real_game, virtual_screen, wait_for

pytestmark = pytest.mark.browser

CONNECTED = "context.room and context.room.client.is_connected"
IN_THE_GAME = "scene().help == 'live'"
KEYPAD = {3: "KP_Left", 4: "KP_Begin"}


@contextmanager
def game_server(site, home, port=0):
    """Its port. Leaving kills it."""
    command = [*GAME_COMMAND, "serve", "--site", site, "--port", str(port), "--json"]
    environment = os.environ | {"TICTACTOE_HOME": str(home)}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE) as server:
        try:
            yield json.loads(server.stdout.readline())["port"]
        finally:
            server.kill()


def host_a_room(tab):
    tab.press("friend")
    tab.press("host")
    tab.page.get_by_text("Skip", exact=True).click()
    tab.until(CONNECTED)
    tab.wait_until_true("location.hash.startsWith('#room=')")
    return tab.evaluate("location.href")


def test_a_window_and_a_phone_finish_a_game_after_a_reload_and_a_killed_server(
    new_tab, site, tmp_path
):
    def phone_plays(cell):
        phone.until("context.room.client.can_move")
        phone.press_cell(cell)
        phone.until(f"{cell} in moves()")

    def window_plays(cell):
        # The window cannot be asked whether it is ready, and ignores a key that comes early.
        wait_for(
            lambda: window.press(KEYPAD[cell]) or phone.pause(0.3) or cell in phone.ask("moves()"),
            PATIENCE_SECONDS,
        )

    with ExitStack() as stack, ExitStack() as first_server:
        port = first_server.enter_context(game_server(site, tmp_path / "server"))
        screen = stack.enter_context(virtual_screen())
        profiles = records_in(tmp_path / "window").profiles
        profiles.rename(profiles[""].id, "Bob")  # Or the window would ask for a name.
        window = stack.enter_context(real_game(screen, tmp_path / "window"))
        phone = new_tab(PHONE).open(f"http://{HOME_NETWORK}:{port}/")
        assert phone.evaluate("isSecureContext") is False
        link = host_a_room(phone)
        pasted = link.replace(HOME_NETWORK, "127.0.0.1").encode()
        subprocess.run(["xclip", "-selection", "clipboard"], input=pasted, env=screen, check=True)
        window.press("ctrl+v")
        phone.until(IN_THE_GAME)
        phone_plays(0)
        window_plays(3)

        phone.reload()
        phone.until(IN_THE_GAME)
        assert phone.ask("[moves(), context.room.client.side]") == [[0, 3], "X"]
        assert phone.evaluate("location.href") == link
        phone_plays(1)

        first_server.close()
        phone.until(f"not ({CONNECTED})")
        stack.enter_context(game_server(site, tmp_path / "server", port))
        window_plays(4)
        phone_plays(2)
        assert phone.ask("[moves(), played().position.winner]") == [[0, 3, 1, 4, 2], "X"]
        phone.until("len(list(context.records.games)) == 1")
        [stored] = wait_for(lambda: list(records_in(tmp_path / "window").games))
        assert stored.moves == (0, 3, 1, 4, 2)

        phone.page.go_back()
        phone.until("len(context.scenes) == 1 and not context.room")
        assert phone.evaluate("location.hash") == ""
        assert phone.ask("list(context.notices)") == []
    assert not (tmp_path / "window" / "errors.log").exists()
