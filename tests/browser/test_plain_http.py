"""As served on a home network, where a page is not a secure context."""

import pytest

from tests.browser.test_core import wait_until_displaced, wait_until_stored
from tests.browser.test_transfer import REVIEWING, press_afresh, take_notice
from tests.support.positions import read_game
from tools.browser.chromium import HOME_NETWORK, PHONE

pytestmark = pytest.mark.browser

MISSING = "[navigator.serviceWorker, navigator.clipboard, navigator.storage, crypto.subtle]"


@pytest.fixture
def open_phone(new_tab, url):
    def open_tab():
        tab = new_tab(PHONE).open(url.replace("127.0.0.1", HOME_NETWORK))
        assert tab.evaluate("isSecureContext") is False
        assert tab.evaluate(MISSING) == [None] * 4
        return tab

    return open_tab


def test_a_game_against_the_worker_is_saved_and_passes_between_two_tabs(open_phone):
    first = open_phone()
    first.start_game("3x3", "human", "perfect")
    first.play(4)
    first.until("len(moves()) == 2")
    played = first.ask("moves()")
    wait_until_stored(first)
    second = open_phone()
    wait_until_displaced(first)
    second.press("continue")
    assert second.ask("moves()") == played
    assert second.ask("[list(context.notices), context.folder.is_saving]") == [[], True]


def test_a_game_is_copied_and_pasted_back_twice(open_phone):
    phone = open_phone()
    box = phone.page.locator("dialog[open] textarea:focus")
    phone.start_game("3x3", "human", "human")
    phone.play("b2", "a1")
    phone.type("Control+c")
    take_notice(phone)
    phone.press("back")
    phone.press("player")
    phone.press("games")
    phone.press("paste")
    box.wait_for()
    phone.page.locator("dialog [type=button]").tap()
    phone.next_frames()
    assert phone.ask(f"[{REVIEWING}, list(context.notices)]") == [False, []]
    for _ in range(2):
        press_afresh(phone, "paste")
        box.press("Control+v")
        phone.until(REVIEWING)
        assert phone.ask("scene().review.record.moves") == [4, 0]
        phone.press("back")


def test_a_browser_that_refuses_to_copy_shows_the_text_selected(open_phone):
    phone = open_phone()
    phone.start_game("3x3", "human", "human")
    phone.play("b2")
    phone.evaluate("void (document.execCommand = () => false)")
    phone.type("Control+c")
    box = phone.page.locator("dialog[open] textarea:focus")
    selected = box.evaluate("box => box.value.slice(box.selectionStart, box.selectionEnd)")
    assert list(read_game(selected).moves) == [4]
