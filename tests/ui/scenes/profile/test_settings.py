import shutil
from gettext import NullTranslations
from pathlib import Path

import pygame
import pytest

from game import words
from game.records import FIRST_SETTINGS, SETTINGS_FILE, Preferences
from game.ui.toolkit import THEMES, TOUCH, Box
from tests.support.refusals import reads_refused
from tools.harness.driver import Driver
from tools.harness.proofreading import lines_on
from tools.harness.tour import choose, driver_at, follow, press


def test_settings_that_could_not_be_read_come_back_with_the_changes_made_meanwhile(home):
    Driver(home).context.change_settings(theme="light", volume=20)
    with reads_refused(home / SETTINGS_FILE):
        driver = Driver(home)
        driver.context.change_settings(volume=40)
    assert Driver(home).context.settings == FIRST_SETTINGS.choosing(theme="light", volume=20)
    driver.press("m")
    merged = FIRST_SETTINGS.choosing(theme="light", volume=40, muted=True)
    assert driver.context.settings == Driver(home).context.settings == merged


@pytest.mark.parametrize("expert", [False, True])
def test_every_control_is_in_sight_in_the_default_window(home, expert):
    driver = driver_at("settings", home, (1120, 720))
    driver.context.change_settings(expert=expert)
    assert max(each.box.bottom for each in driver.scene.widgets() if each.key) <= 720


def test_turning_the_sound_off_keeps_its_volume_and_choosing_one_turns_it_on(home):
    driver = driver_at("settings", home, (1120, 720))
    for part, expected in ((2, (False, 40)), (0, (True, 40)), (1, (False, 20))):
        driver.click_at(driver.widget("volume").parts[part][0].centre)
        assert (driver.context.settings.muted, driver.context.settings.volume) == expected
        assert driver.widget("volume").describe().parts[part].current


def on_system(home, **preferences):
    return Driver(home, preferences=lambda: Preferences(**preferences))


def look(driver):
    return driver.context.canvas.theme, driver.context.settings.reduced_motion


def test_the_system_is_followed_until_the_player_chooses_even_the_same(home):
    driver = on_system(home, light=True, reduced_motion=True)
    assert look(driver) == (THEMES["light"], True)
    driver.press("m")  # Saves the settings.
    driver = on_system(home)
    assert look(driver) == (THEMES["dark"], False)
    driver.click("settings")
    driver.click_at(driver.widget("theme").parts[0][0].centre)
    assert look(on_system(home, light=True, reduced_motion=True)) == (THEMES["dark"], True)


def test_stored_choices_are_kept_and_the_system_is_not_asked(home):
    home.mkdir()
    shutil.copy(Path(__file__).parents[3] / "samples" / "settings-1.json", home / SETTINGS_FILE)
    for _ in range(2):
        driver = Driver(home, preferences=lambda: pytest.fail("the system was asked"))
        assert look(driver) == (THEMES["light"], True)
        driver.press("m")


def height_of_a_capital(driver):
    canvas = driver.context.canvas
    canvas.surface.fill("#000000")
    canvas.text("H", Box(0, 0, 100, TOUCH), colour="#ffffff")
    ink = pygame.mask.from_threshold(canvas.surface, (255, 255, 255), (128, 128, 128))
    return ink.get_bounding_rects()[0].height


@pytest.mark.parametrize("size", [(1120, 720), (360, 640), (844, 390), (1170, 2532)])
def test_each_text_size_enlarges_text_by_its_percentage_and_is_remembered(home, size):
    driver = driver_at("settings", home, size)
    normal, driver.scene.focus = height_of_a_capital(driver), "text_size"
    for percent in (125, 150, 100):
        driver.press("RIGHT")
        for each in (driver, Driver(home, size)):
            assert height_of_a_capital(each) == pytest.approx(normal * percent / 100, abs=1.5)


def test_text_follows_the_window_to_a_monitor_of_another_scale_and_back(home):
    driver = Driver(home, (1400, 900))
    heights = []
    for scale in (1.5, 2, 1.5):
        driver.window.scale = scale
        driver.resize((1400, 900))
        heights.append(height_of_a_capital(driver))
    assert heights == pytest.approx([16.5, 22, 16.5], abs=1)


@pytest.mark.parametrize(("choices", "theme"), [({}, "light"), ({"theme": "dark"}, "dark")])
def test_a_backup_carries_a_chosen_theme_but_not_the_systems(home, tmp_path, choices, theme):
    driver = on_system(home)
    driver.context.change_settings(**choices)
    follow(driver, [choose("settings", "back-up")])
    other = on_system(tmp_path / "other", light=True)
    follow(other, [choose("settings", "restore"), press("END", "RETURN")])
    assert other.context.notices
    assert other.context.settings.theme == theme


def test_choosing_a_language_changes_this_screen_and_the_menu_and_is_remembered(home, monkeypatch):
    german = NullTranslations()
    german.gettext = lambda text: {"Settings": "Einstellungen", "More": "Mehr"}.get(text, text)
    monkeypatch.setattr(words, "_catalogue", {"de": german, "en": NullTranslations()}.get)

    def texts():
        return {line.text for line in lines_on(driver)}

    driver = driver_at("settings", home, (1120, 720))
    assert texts() >= {"Settings", "System", "English", "Español", "Français", "Deutsch"}
    driver.click_at(driver.widget("language").parts[-1][0].centre)
    assert "Einstellungen" in texts()
    driver.press("ESCAPE")
    assert "Mehr" in texts()
    driver = driver_at("settings", home, (1120, 720))
    assert "Einstellungen" in texts()
    driver.click_at(driver.widget("language").parts[0][0].centre)
    assert "Settings" in texts()
