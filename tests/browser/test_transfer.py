import pytest

from tests.support.positions import read_game
from tools.browser.chromium import DESKTOP, PHONE

pytestmark = pytest.mark.browser

GAME = "Board: 3x3\nX: Zoë\nO: Łukasz\n1. b2 a1\n"
REVIEWING = "type(scene()).__name__ == 'ReviewScene'"
COPY_AN_IMAGE = """async () => {
  const image = await new Promise((done) => document.querySelector("canvas").toBlob(done));
  await navigator.clipboard.write([new ClipboardItem({ "image/png": image })]);
}"""
# Playwright's own calls count as a gesture, so the page is asked without one until that lapses.
IS_ACTIVE = {"expression": "navigator.userActivation.isActive"}


def press_afresh(tab, key):
    """Press a widget when no earlier gesture can stand in for this one."""
    ratio, touch = tab.page.evaluate("[devicePixelRatio, navigator.maxTouchPoints]")
    x, y = (pixels / ratio for pixels in tab.ask(f"widget_at({key!r})"))
    while tab.devtools.send("Runtime.evaluate", IS_ACTIVE)["result"]["value"]:
        tab.pause(0.5)
    (tab.page.touchscreen.tap if touch else tab.page.mouse.click)(x, y)


def take_notice(tab):
    tab.until("context.notices")
    tab.next_frames()
    [notice] = tab.ask("list(context.notices)")
    tab.type("Escape")
    return notice


@pytest.mark.parametrize("device", [DESKTOP, PHONE], ids=["mouse", "touch"])
def test_the_same_file_is_picked_twice(new_tab, url, tmp_path, device):
    tab = new_tab(device).open(url)
    path = tmp_path / "jeu d'été.txt"
    path.write_text(GAME, encoding="utf-8")
    tab.press("player")
    tab.press("games")
    for _ in range(2):
        with tab.page.expect_file_chooser() as chooser:
            press_afresh(tab, "open")
        chooser.value.set_files(path)
        tab.until(REVIEWING)
        assert tab.ask("scene().review.record.x") == "Zoë"
        tab.press("back")


def test_paste_and_copy_and_each_way_that_they_fail(phone):
    phone.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    phone.page.evaluate("text => navigator.clipboard.writeText(text)", GAME)
    phone.press("player")
    phone.press("games")
    phone.press("paste")
    phone.until(REVIEWING)
    phone.page.evaluate("navigator.clipboard.writeText('')")
    phone.type("Control+c")
    notices = [take_notice(phone)]
    assert read_game(phone.page.evaluate("navigator.clipboard.readText()")) == read_game(GAME)
    phone.page.context.clear_permissions()
    phone.page.context.grant_permissions([])  # Whatever is not granted is refused.
    phone.type("Control+c")
    notices.append(take_notice(phone))
    phone.press("back")
    phone.press("paste")
    phone.page.locator("dialog textarea:focus").fill("b2 a1")
    phone.page.get_by_text("OK", exact=True).tap()
    phone.until(REVIEWING)
    phone.press("back")
    phone.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    for filling in (COPY_AN_IMAGE, "navigator.clipboard.writeText('b2 '.repeat(2e6))"):
        phone.page.evaluate(filling)
        phone.press("paste")
        notices.append(take_notice(phone))
    assert len(set(notices)) == 4


def test_the_keys_copy_and_paste_with_no_permission_asked(desktop):
    desktop.start_game("3x3", "human", "human")
    desktop.play("b2", "a1")
    desktop.type("Control+c")
    take_notice(desktop)
    desktop.type("Control+v")
    desktop.until(REVIEWING)
    assert desktop.ask("scene().review.record.moves") == [4, 0]
