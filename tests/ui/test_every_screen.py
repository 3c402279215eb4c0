import re
from itertools import combinations

import pytest

from game.records import TEXT_SIZES
from game.rules import NAME_IN_TEXT, rule_names
from game.ui.app.accessibility import described, nodes_of, within
from game.ui.board import BoardView
from game.ui.scenes.home import MenuScene
from game.ui.scenes.home.help_topics import KEY_TITLES, TOPICS
from game.ui.scenes.profile import SettingsScene
from game.ui.toolkit import TOUCH, Box, Card, Label, Paragraph
from game.words import ENGLISH, LANGUAGES, Phrase, speaking
from tools.harness.monkey import Monkey
from tools.harness.proofreading import (
    SIZES,
    VIEWS,
    lines_on,
    misfits,
    overlap,
    pseudo_language,
    untranslated,
    walk_to,
)
from tools.harness.tour import SCREENS, all_scene_names, driver_at

FROM_A_BOT = {"absent", "it", "cannot", "be", "read", "No", "such", "file", "or", "directory"}
"""Its name, and the words of its own process, which the pseudo-language does not reach."""


JARGON = re.compile(
    rf"{NAME_IN_TEXT.pattern}|\b[WL]\d+\b|"
    r"(?i:provisional|open lines?|spoils \d|forcing win|force a win)"
)
WORKINGS = "thinking", "lab", "box", "menace"
"""The screens that show how a program works, cell by cell, start so."""


def check_no_jargon_is_drawn(driver):
    assert not driver.context.settings.expert
    texts = {}
    for line in lines_on(driver):
        texts.setdefault(id(line.widget), []).append(line.text)
    assert [text for text in map(" ".join, texts.values()) if JARGON.search(text)] == []


def check_controls_fit(driver):
    area = driver.context.canvas.area
    controls = {each.key: each.box for each in driver.scene.widgets() if each.key}
    assert [each.key for each in driver.scene.widgets() if each.key] == list(controls)  # Unique.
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


def check_words(driver, screen, folder):
    """A screen that was handed its words on the way, as a question is, is walked to again."""
    with pseudo_language():
        if handed := untranslated(driver):
            # Only these are open while the language is chosen.
            assert not isinstance(driver.scene, MenuScene | SettingsScene), handed
            english = untranslated(walk_to(screen, folder / "pseudo" / "home"))
            assert english <= (FROM_A_BOT if screen.startswith("bot-") else set())
    for code in LANGUAGES:
        with speaking(code):
            again = handed and code != ENGLISH
            there = walk_to(screen, folder / code / "home") if again else driver
            assert list(misfits(there)) == [], f"See python tools/proofread.py {code}"


@pytest.mark.parametrize(("seed", "screen"), list(enumerate(SCREENS)), ids=list(SCREENS))
def test_a_screen_fits_is_reached_by_tab_and_survives_random_events(home, seed, screen):
    """One test, since getting to a screen costs as much as checking it."""
    driver = driver_at(screen, home, SIZES[0])
    check_every_widget_is_described(driver)
    assert {command.shortcut for command in driver.scene.shortcuts()} <= set(KEY_TITLES)
    for size, text_size in VIEWS:
        driver.context.change_settings(text_size=text_size)
        driver.resize(size)
        check_controls_fit(driver)
        if text_size == 100 and size in (SIZES[0], SIZES[3]) and not screen.startswith(WORKINGS):
            check_no_jargon_is_drawn(driver)
    check_words(driver, screen, home.parent)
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


def test_long_words_in_the_menu_leave_each_link_wide_enough_to_touch(home, monkeypatch):
    driver = driver_at("menu", home, SIZES[0])
    monkeypatch.setattr(Phrase, "fill", lambda self: self.english * (len(self.english) // 3))
    check_controls_fit(driver)


@pytest.mark.parametrize("name", sorted(TOPICS.keys() - {"thinking"}))
def test_help_has_no_jargon_outside_expert(name):
    assert [text for text in map(str, TOPICS[name].paragraphs) if JARGON.search(text)] == []


def test_the_tour_reaches_every_scene(home):
    missing = all_scene_names()
    # The routes through other rule sets are the slow ones, and show no scene of their own.
    for screen in sorted(SCREENS, key=lambda name: any(map(name.count, rule_names()))):
        if missing:
            missing.discard(type(driver_at(screen, home / screen, SIZES[0]).scene).__name__)
    assert missing == set()


@pytest.mark.parametrize(
    ("widgets", "fault"),
    [
        ([Label("Einstellungen", box=Box(0, 0, 40, 20))], "has room for about 8 characters"),
        ([Paragraph("Ein viel zu langer Satz " * 3, box=Box(0, 0, 90, 20))], "has room for about"),
        ([Card("Gewonnen", "Gut gemacht " * 9, box=Box(0, 0, 120, 40))], "runs out of its place"),
        ([Label("Zurück", box=Box(x, 0, 90, 20)) for x in (0, 20)], 'runs into "Zurück"'),
    ],
)
def test_the_checks_find_text_that_is_unmarked_or_does_not_fit(home, widgets, fault):
    driver = driver_at("menu", home, SIZES[0])
    driver.scene.widgets = lambda: widgets
    assert fault in next(misfits(driver))[1]
    with pseudo_language():
        assert untranslated(driver)
