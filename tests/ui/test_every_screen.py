from itertools import combinations

import pytest

from game.play.settings import TEXT_SIZES
from game.rules.board import rule_names
from game.ui.access.tree import described, nodes_of, within
from game.ui.board.view import BoardView
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.theme import TOUCH
from tools.harness.monkey import Monkey
from tools.harness.tour import SCREENS, all_scene_names, driver_at

SIZES = [(360, 640), (640, 360), (640, 480), (1120, 720), (3840, 2160)]


def overlap(a, b):
    return min(a.right, b.right) - max(a.x, b.x) > 1 and min(a.bottom, b.bottom) - max(a.y, b.y) > 1


@pytest.fixture
def texts_cut(monkeypatch):
    cut, render = set(), Canvas._render_text

    def spy(text, font, colour, room):
        if font.size(text)[0] > room:
            cut.add(text)
        return render(text, font, colour, room)

    monkeypatch.setattr(Canvas, "_render_text", staticmethod(spy))
    return cut


def check_controls_fit(driver):
    area = driver.context.canvas.area
    controls = {each.key: each.box for each in driver.scene.widgets() if each.key}
    assert [key for key, box in controls.items() if box.x < 0 or box.right > area.width] == []
    small = [key for key, box in controls.items() if min(box.width, box.height) < TOUCH - 0.01]
    assert small == [], area
    assert [(a, b) for a, b in combinations(controls, 2) if overlap(controls[a], controls[b])] == []


def check_every_widget_is_described(driver):
    screen = described(driver.scene.widgets())
    for widget, whole in screen:
        parts = list(within(whole))
        assert all(part.role and (part.name or part.role == "row") for part in parts), widget
        keys = [part.key for part in parts if part.key]
        assert len(keys) == len(set(keys)), widget
    nodes = nodes_of(screen, driver.scene.focus, 1)
    assert len({node["key"] for node in nodes}) == len(nodes)
    assert {each.key for each in driver.scene.widgets()} - {""} <= {node["key"] for node in nodes}


def check_tab_reaches_every_control(driver):
    wanted = {each.key for each in driver.scene.widgets() if each.key and each.enabled}
    reached = set()
    for _ in range(min(len(wanted), 50)):
        driver.press("TAB")
        reached.add(driver.scene.focus)
        focused = driver.widget(driver.scene.focus)
        assert isinstance(focused, BoardView) or focused.box.centre in driver.context.canvas.area
    assert len(reached & wanted) == min(len(wanted), 50)


@pytest.mark.parametrize(("seed", "screen"), list(enumerate(SCREENS)), ids=list(SCREENS))
def test_a_screen_fits_is_reached_by_tab_and_survives_random_events(home, seed, screen, texts_cut):
    """One test, since getting to a screen costs as much as checking it."""
    driver = driver_at(screen, home, SIZES[0])
    check_every_widget_is_described(driver)
    for text_size in TEXT_SIZES:
        driver.context.change_settings(text_size=text_size)
        for size in SIZES if text_size == 100 else SIZES[:4]:
            driver.resize(size)
            check_controls_fit(driver)
    assert texts_cut == set()
    driver.resize((90, 90))  # Drawing is cheap at this size, and the layout is the least one.
    check_tab_reaches_every_control(driver)
    driver.context.change_settings(text_size=100)
    driver.resize((640, 480))
    Monkey(driver, seed).run(200)
    check_every_widget_is_described(driver)


@pytest.mark.parametrize("size", [*SIZES, (844, 390)])
@pytest.mark.parametrize("text_size", TEXT_SIZES)
def test_the_whole_menu_is_in_view_without_scrolling(home, size, text_size):
    driver = driver_at("menu-continue", home, size)
    driver.context.change_settings(text_size=text_size)
    driver.resize(size)
    bottom = max(widget.box.bottom for widget in driver.scene.widgets())
    assert bottom <= driver.context.canvas.area.bottom


def test_the_tour_reaches_every_scene(home):
    missing = all_scene_names()
    # The routes through other rule sets are the slow ones, and show no scene of their own.
    for screen in sorted(SCREENS, key=lambda name: any(map(name.count, rule_names()))):
        if missing:
            missing.discard(type(driver_at(screen, home / screen, SIZES[0]).scene).__name__)
    assert missing == set()
