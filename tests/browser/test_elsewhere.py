"""Links, and the page's WebSocket."""

from contextlib import contextmanager
from threading import Thread
from urllib.parse import urlsplit

import pytest
from websockets.sync.server import serve

from game.coach import puzzles_on
from game.online.codes import TurnCode, read_codes, write_code
from game.rules import VARIANTS, Player
from tests.browser.test_core import wait_until_stored
from tests.browser.test_core_live import CONNECTED, game_server, host_a_room
from tools.browser.chromium import HOME_NETWORK, PHONE

pytestmark = pytest.mark.browser

BY_MESSAGE = "scene().help == 'message'"
SPY_ON_SOCKETS = """
window.sockets = [];
window.WebSocket = class extends WebSocket {
  constructor(url) { super(url); sockets.push(this); }
};
"""
SLEEP_FOR_A_MINUTE = """() => {
  const { now } = Date;
  for (const hidden of [true, false]) {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
    Date.now = () => now() + 60_000;
  }
}"""


def test_a_game_by_message_opens_from_links_and_not_again_at_a_reload(new_tab, url):
    def link(*moves):
        return f"{site}#{write_code(TurnCode(7, VARIANTS['3x3'], moves, Player.X, 'Zoë'))}"

    site = url.replace("127.0.0.1", HOME_NETWORK)
    phone = new_tab(PHONE).open(link(4))
    phone.until(f"{BY_MESSAGE} and moves() == (4,)")
    phone.page.get_by_text("Skip", exact=True).tap()
    assert phone.evaluate("location.href") == site
    phone.play(0)
    phone.press("onward")
    phone.press("done")
    phone.press("onward")  # Paste the reply. The box shows what Send copied.
    phone.page.locator("dialog textarea:focus").press("Control+v")
    copied = phone.page.locator("dialog textarea").input_value()
    assert copied.startswith(f"{site}#")
    assert read_codes(copied)[0][0].moves == (4, 0)

    phone.press("help")
    phone.visit(link(4, 0, 8))  # Only the hash changes.
    phone.until(f"{BY_MESSAGE} and moves() == (4, 0, 8)")
    for depth in reversed(range(phone.ask("len(context.scenes)"))):
        phone.wait_until_true(f"(history.state ?? 0) === {depth} && !location.hash")
        phone.until(f"len(context.scenes) == {depth + 1}")
        if depth:
            phone.page.go_back()
    wait_until_stored(phone)
    phone.reload()
    phone.next_frames()
    assert phone.ask("len(context.scenes)") == 1
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def test_a_shared_puzzle_outlives_a_reload_until_it_is_left(new_tab, url):
    puzzle = puzzles_on(VARIANTS["3x3"])[0]
    phone = new_tab(PHONE).open(f"{url}#{write_code(puzzle)}")
    phone.until("hasattr(scene(), 'puzzle')")
    phone.reload()
    phone.until("hasattr(scene(), 'puzzle')")
    assert phone.ask("scene().puzzle.key") == puzzle.key
    phone.page.go_back()
    phone.until("len(context.scenes) == 1")
    phone.wait_until_true("!location.hash")


def test_a_room_on_another_server_outlasts_sleep_and_a_reload(new_tab, site, url, tmp_path):
    with game_server(site, tmp_path / "server") as port:
        phone = new_tab(PHONE)
        phone.page.add_init_script(SPY_ON_SOCKETS)
        phone.open(f"http://127.0.0.1:{port}/")
        assert phone.evaluate("sockets.length") == 0
        link = host_a_room(phone)
        for wake in (SLEEP_FOR_A_MINUTE, "dispatchEvent(new Event('online'))"):
            before = phone.evaluate("sockets.length")
            phone.page.evaluate(wake)
            phone.wait_until_true(f"sockets.length > {before}")
            phone.until(CONNECTED)
            phone.wait_until_true("sockets.filter((each) => each.readyState < 3).length === 1")

        phone.open(url)
        phone.run(f"from game.ui.toolkit.inputs import PastedText; link = {link!r}")
        phone.run("context.requests.append(PastedText(link))")
        phone.page.get_by_text("Skip", exact=True).tap()
        phone.until(CONNECTED)
        wait_until_stored(phone)
        phone.reload()
        phone.until(CONNECTED)
        assert phone.ask("[context.room.link, context.room.client.side]") == [link, "O"]


@contextmanager
def server_that_sends(messages):
    def talk(connection):
        connection.recv()
        for message in messages:
            connection.send(message)
        list(connection)

    with serve(talk, "127.0.0.1", 0) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        yield f"ws://127.0.0.1:{server.socket.getsockname()[1]}/"


def test_a_binary_or_long_message_or_a_flood_ends_the_connection(desktop):
    for sent, kept in (["a", b"b", "c"], 1), (["a", "b" * 20_000, "c"], 1), (["a"] * 1001, 1000):
        with server_that_sends(sent) as address:
            desktop.run(f"socket = context.host.connect({address!r}); socket.send('early')")
            desktop.until("socket.closed")
            assert desktop.ask("list(socket.receive())") == ["a"] * kept
    assert desktop.ask("context.host.connect('ws://').closed")


def test_a_secure_page_says_that_it_cannot_reach_a_plain_server(new_tab, site, url):
    def send_file(route):
        route.fulfill(path=site / (urlsplit(route.request.url).path[1:] or "index.html"))

    tab = new_tab()
    tab.page.context.route("https://secure.test/**", send_file)
    tab.open("https://secure.test/")
    server = f"{HOME_NETWORK}:{urlsplit(url).port}"
    assert tab.ask(f"context.host.connect('ws://{server}/ws').closed")
    assert f"http://{server}" in tab.ask("context.notices[0]")
