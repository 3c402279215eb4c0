import pytest

from tests.support.matches import (
    O_WINS,
    X_WINS,
    backup_of,
    counts,
    records_in,
    restored,
    running,
)

pytestmark = pytest.mark.browser


def test_a_name_is_typed_in_the_pages_own_box_and_survives_a_reload(phone):
    phone.press("player")
    phone.press("players")
    phone.press("add")
    field = phone.page.locator("dialog input:focus")
    field.press("Enter")
    phone.page.locator("dialog[open] p:not(:empty)").wait_for()
    field.press_sequentially("Саша m")
    field.press("Enter")
    phone.until("context.player.name")
    phone.press("add")
    phone.page.get_by_text("Cancel").tap()
    # The page steps back out of the box's entry, which would abort a reload that had begun.
    phone.wait_until_true(f"history.state === {phone.ask('len(context.scenes) - 1')}")
    phone.reload()
    assert phone.ask("[context.player.name, context.settings.muted]") == ["Саша m", False]
    assert phone.ask("len(list(context.records.profiles))") == 2


def test_a_backup_moves_from_the_desktop_to_a_browser_and_back(desktop, home, tmp_path):
    running(saved := records_in(home), X_WINS, o="easy")
    saved.profiles.add("Bob")
    path = backup_of(saved, tmp_path / "backup.json")
    desktop.start_game("3x3", "human", "human")
    desktop.play(*O_WINS.split())
    desktop.until("played().position.is_over")
    desktop.type("Escape")
    desktop.press("settings")
    desktop.run("scene().focus = 'restore'")
    with desktop.page.expect_file_chooser() as chooser:
        desktop.type("Enter")
    chooser.value.set_files(path)
    desktop.until("'agree' in widgets()")  # Neither first player has a name.
    desktop.press("agree")
    desktop.until("context.notices")
    desktop.reload()
    desktop.press("settings")
    desktop.run("scene().focus = 'back-up'")
    with desktop.page.expect_download() as download:
        desktop.type("Enter")
    restored(records_in(other := tmp_path / "other"), download.value.path())
    saved = records_in(other)
    assert (counts(saved), sum(counts(saved, None))) == ((1, 0, 0), 1)
    assert [each.name for each in saved.profiles] == ["", "Bob"]


def test_back_closes_only_the_box_and_enter_keeps_a_new_player(desktop):
    for key in ("player", "players"):
        desktop.press(key)
    depth = desktop.ask("len(context.scenes)")
    desktop.type("n")
    desktop.wait_until_true(f"history.state === {depth}")
    desktop.page.go_back()
    desktop.wait_until_true("!document.querySelector('dialog').open")
    desktop.next_frames()
    assert desktop.ask("len(context.scenes)") == depth
    desktop.type("n")
    field = desktop.page.locator("dialog input:focus")
    field.fill("Bob")
    field.press("Enter")
    desktop.until("context.player.name")
    desktop.next_frames()
    desktop.type("Enter")
    desktop.until(f"len(context.scenes) < {depth}")
    assert desktop.ask("context.player.name") == "Bob"


def test_leaving_the_box_for_a_name_is_not_skipping_it(phone):
    phone.press("friend")
    for leave in (lambda: phone.page.keyboard.press("Escape")), phone.page.go_back:
        phone.press("message")
        phone.wait_until_true("history.state === 2")
        leave()
        phone.wait_until_true("history.state === 1 && !document.querySelector('dialog').open")
        phone.next_frames()
        assert phone.ask("type(scene()).__name__") == "FriendScene"
    phone.press("message")
    phone.page.get_by_text("Skip", exact=True).tap()
    phone.until("type(scene()).__name__ == 'GameScene'")
