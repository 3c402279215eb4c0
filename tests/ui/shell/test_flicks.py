import pygame
import pytest

from game.ui.toolkit import Point
from tools.harness.tour import choose, driver_at, follow, game, press

PHONE = 360, 640


def swipe(driver, start, end, rest=0.0, touch=True):
    driver.point(pygame.MOUSEBUTTONDOWN, start, touch, seconds=1)
    for step in range(1, 7):
        driver.point(pygame.MOUSEMOTION, start.toward(end, step / 6), touch)
    driver.point(pygame.MOUSEBUTTONUP, end, touch, seconds=rest)


def flick_up(driver, **how):
    swipe(driver, Point(100, 500), Point(100, 440), **how)


def top(driver):
    return driver.scene.widgets()[0].box.y


@pytest.mark.parametrize("frame", [1 / 120, 1 / 20])
def test_a_flicked_page_slows_to_the_same_rest_at_any_frame_rate(home, frame):
    driver = driver_at("boxes", home, PHONE)
    flick_up(driver)
    places = [top(driver)]
    while driver.step(seconds=frame):
        places.append(top(driver))
    assert places == sorted(places, reverse=True)
    assert places[0] - places[1] > places[-3] - places[-2] > 0
    assert places[0] - places[-1] == pytest.approx((600 - 30) * 0.4)


def test_the_file_chooser_coasts_to_its_end_and_back(home):
    (home / "exported").mkdir(parents=True)
    for number in range(20):
        (home / "exported" / f"{number}.txt").touch()
    driver = driver_at("files", home, PHONE)
    start = top(driver)
    swipe(driver, Point(100, 600), Point(100, 400))
    driver.settle()
    assert driver.widget("row-20").box.bottom == pytest.approx(640 - 16)
    swipe(driver, Point(100, 400), Point(100, 600))
    driver.settle()
    assert top(driver) == start


def test_a_touch_stops_the_page_and_only_the_next_one_presses(home):
    driver = driver_at("boxes", home, PHONE)
    wall = driver.scene
    flick_up(driver)
    driver.wait(0.2)
    target = next(each for each in wall.widgets() if each.key and each.box.y > 300).box.centre
    driver.point(pygame.MOUSEBUTTONDOWN, target, touch=True)
    stopped_at = top(driver)
    driver.point(pygame.MOUSEBUTTONUP, target, touch=True)
    driver.wait(1)
    assert (driver.scene, top(driver)) == (wall, stopped_at)
    driver.click_at(target, touch=True)
    assert driver.scene is not wall


@pytest.mark.parametrize(
    ("reduced", "how"), [(True, {}), (False, {"rest": 0.3}), (False, {"touch": False})]
)
def test_reduced_motion_a_resting_finger_and_a_mouse_leave_the_page_still(home, reduced, how):
    driver = driver_at("boxes", home, PHONE)
    driver.context.change_settings(reduced_motion=reduced)
    start = top(driver)
    flick_up(driver, **how)
    driver.wait(1)
    assert top(driver) == pytest.approx(start - 60)


def test_a_swipe_scrolls_the_games_and_opens_none(home):
    driver = driver_at("menu", home, (640, 360))
    for cell in ("a1", "a2", "a3", "b1", "b2"):
        follow(driver, [game("3x3", cell), press("ESCAPE")])
    games = follow(driver, [choose("player", "games")]).scene
    start = driver.centre_of("row-2")
    swipe(driver, start, start - Point(0, 100))
    assert driver.scene is games
    assert driver.widget("row-4").box.bottom < 360
