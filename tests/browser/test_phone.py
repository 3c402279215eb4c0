import time
from io import BytesIO
from zlib import crc32

import pygame
import pytest

from game.rules import BOARDS, VARIANTS
from tools.browser.chromium import PHONE

pytestmark = pytest.mark.browser

SPY_ON_SOUND = """
window.heard = [];
const { start } = AudioBufferSourceNode.prototype;
AudioBufferSourceNode.prototype.start = function () {
  heard.push(this);
  start.call(this);
};
"""


def shown_and_drawn(tab):
    """A picture of the screen, and a checksum of the surface that the game drew on."""
    tab.until("context.canvas.detail == 1 and not (context.canvas.moving or context.needs_drawing)")
    shown = pygame.image.load(BytesIO(tab.page.screenshot()))
    tab.run("import pygame, zlib")
    drawn = tab.ask("zlib.crc32(pygame.image.tobytes(context.canvas.surface, 'RGB'))")
    return shown, drawn


def test_a_whole_game_by_touch_where_a_first_tap_only_lifts_a_layer(phone):
    phone.start_game("3x3x3", "human", "perfect")
    while not phone.ask("played().is_over"):
        played = phone.ask("len(moves())")
        cell = phone.ask("played().position.legal_moves()[0]")
        phone.press_cell(cell)
        assert phone.ask("len(moves())") == played
        phone.press_cell(cell)
        assert phone.ask("moves()")[played] == cell
        phone.until("not scene().runner.move_request()")
    assert phone.ask("played().position.winner") == "O"


@pytest.mark.parametrize("board", sorted(VARIANTS.keys() - BOARDS.keys()))
def test_a_whole_game_by_touch_under_other_rules(phone, board):
    phone.start_game(board, "human", "easy")
    while not phone.ask("played().is_over"):
        played = phone.ask("len(moves())")
        cell = phone.ask("played().position.legal_moves()[0]")
        phone.tap_to_play(cell)
        assert phone.ask("moves()")[played] == cell
        phone.until("not scene().runner.move_request()")
    phone.until("'review' in widgets()")
    phone.press("review")
    phone.until("type(scene()).__name__ == 'ReviewScene' and not context.jobs.busy")
    assert not phone.ask("(context.folder.path / 'errors.log').exists()")


def test_the_screen_is_the_games_own_pixels_before_and_after_rotation(phone):
    phone.start_game("4x4x4", "human", "human")
    for (width, height), cell in (((390, 844), 5), ((844, 390), 63)):
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.until(f"context.canvas.surface.get_size() == ({3 * width}, {3 * height})")
        phone.play(cell, cell)
        phone.pause(0.5)
        shown, drawn = shown_and_drawn(phone)
        assert shown.get_size() == (3 * width, 3 * height)
        assert crc32(pygame.image.tobytes(shown, "RGB")) == drawn
    assert phone.ask("moves()") == [5, 63]


def test_dragging_turns_the_cube_and_neither_scrolls_nor_plays(phone):
    phone.run("context.change_settings(view='stacked')")
    phone.start_game("4x4x4", "human", "human")
    before = phone.ask("cell_at(0)")
    phone.drag([(200 - 4 * step, 450 - 10 * step) for step in range(20)])
    assert phone.ask("context.settings.view") == "turning"
    assert phone.ask("cell_at(0)") != before
    assert phone.ask("moves()") == []
    assert phone.page.evaluate("[scrollY, visualViewport.pageTop]") == [0, 0]


def test_a_pinch_leaves_the_cube_alone(phone):
    phone.run("context.change_settings(view='stacked')")
    phone.start_game("4x4x4", "human", "human")
    for kind, apart in (("touchStart", 20), ("touchMove", 80), ("touchMove", 160)):
        fingers = [{"x": 195, "y": 350 + side * apart, "id": side + 1} for side in (-1, 1)]
        phone.touch(kind, fingers)
    phone.touch("touchEnd", [])
    phone.next_frames()
    assert phone.ask("context.settings.view") == "stacked"


def finger_at(phone, where, name):
    x, y = (pixels / 3 for pixels in phone.ask(where))
    return {"x": x, "y": y, "id": name}


def test_slips_of_a_finger_do_no_harm(phone):
    phone.press("friend")
    phone.page.set_viewport_size({"width": 640, "height": 600})  # Here Play lies over a cell.
    phone.until("context.canvas.surface.get_width() == 3 * 640")
    play = finger_at(phone, "widget_at('play')", 1) | {"x": 240}
    start = time.time()
    for later, apart in ((0, 0), (0.15, 7)):  # With their own times, however slow the machine.
        for kind, fingers in (("touchStart", [play | {"x": play["x"] + apart}]), ("touchEnd", [])):
            event = {"type": kind, "touchPoints": fingers, "timestamp": start + later}
            phone.devtools.send("Input.dispatchTouchEvent", event)
    phone.until("type(scene()).__name__ == 'GameScene'")
    phone.next_frames()
    assert phone.ask("moves()") == []
    phone.pause(0.5)
    phone.drag([(play["x"] + 7, play["y"])])
    assert phone.ask("len(moves())") == 1  # So there was a cell under the second tap.
    phone.press("undo")

    resting = finger_at(phone, "cell_at(0)", 1)
    phone.pause(0.5)
    phone.touch("touchStart", [resting])
    for cell in (4, 8):
        phone.pause(0.5)
        tapping = finger_at(phone, f"cell_at({cell})", 2)
        phone.touch("touchStart", [resting, tapping])
        phone.touch("touchEnd", [tapping])
    phone.touch("touchEnd", [])
    phone.next_frames()
    assert phone.ask("moves()") == [4, 8]


def test_a_short_slide_leaves_the_view_alone(phone):
    phone.run("context.change_settings(view='stacked')")
    phone.start_game("4x4x4", "human", "human")
    phone.pause(0.5)
    phone.drag([(200, 300 + 4 * step) for step in range(6)])
    assert phone.ask("context.settings.view") == "stacked"


def test_the_back_gesture_leaves_one_screen_and_from_the_menu_the_page(phone):
    phone.start_game("3x3", "human", "human")
    phone.play(4)
    for leave in (phone.page.go_back, lambda: phone.press("back")):
        phone.press("help")
        leave()
        phone.until("len(context.scenes) == 2")
        phone.page.wait_for_function("history.state === 1")
        assert phone.ask("moves()") == [4]
    phone.page.go_back()
    phone.until("len(context.scenes) == 1")
    phone.page.go_back()
    assert phone.page.url == "about:blank"


def test_a_reload_leaves_no_stale_steps_in_the_history(phone):
    phone.press("settings")
    phone.reload()
    phone.page.wait_for_function("history.state === null")
    assert phone.ask("len(context.scenes)") == 1


def test_no_keys_are_named_even_before_the_first_touch(phone):
    assert phone.ask("[context.canvas.names_keys, context.using_keys]") == [False, False]


def test_sound_starts_with_the_first_touch(new_tab, url):
    phone = new_tab(PHONE)
    phone.page.add_init_script(SPY_ON_SOUND)
    phone.open(url).run("context.play_sound('win')")
    phone.press("play")
    phone.page.wait_for_function("heard[0]?.context.state === 'running'")
    seconds = phone.page.evaluate("heard[0].buffer.duration")
    assert 0 < seconds < 0.2  # The click, and not the fanfare from before the touch.


def test_chromium_finds_it_fit_to_install(phone):
    phone.wait_until_kept_for_offline()
    assert phone.devtools.send("Page.getAppManifest")["errors"] == []
    assert phone.devtools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []


def test_minimax_counts_the_whole_tree_in_the_worker_and_is_stepped_by_touch(phone):
    phone.run(
        "from game.ai.minimax import BOARD; from game.rules.position import Position\n"
        "from game.ui.scenes.lab.thinking import ThinkingScene\n"
        "context.open(ThinkingScene(context, Position(BOARD)))"
    )
    phone.until("len(scene().trees) == 4")
    assert phone.ask("scene().root.node.boards") == 549_946
    phone.press("branch")
    phone.press("symmetry")
    assert phone.ask("scene().status()[0]") == "0 is carried up"
    assert phone.ask("scene().root.node.games") == 26_830


def test_an_analysis_fills_in_thinks_harder_until_stopped_and_survives_a_reload(phone):
    phone.run("context.change_settings(board='4x4x4-gravity')")
    phone.press("more")
    phone.press("analyse")
    while not phone.ask("scene().tree.size"):  # The first tap may only lift a layer.
        phone.press_cell(60)
    phone.until("len(scene().picture().tags) == 16 and not context.jobs.busy")
    efforts = "[outcome.effort for outcome in scene().analyst.known.values()]"
    usual = max(phone.ask(efforts))
    phone.press("think")
    phone.until(f"max({efforts}) > {usual}")
    assert phone.ask("context.jobs.busy")
    phone.press("think")
    phone.until("not context.jobs.busy")
    phone.reload()
    phone.press("more")
    phone.press("analyse")
    assert phone.ask("[node.cell for node in scene().tree.current.path]") == [60]
    phone.until("scene().picture().tags")
