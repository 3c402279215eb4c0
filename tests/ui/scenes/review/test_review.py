"""The review's page and keys. What the coach says on it is in test_coaching.py."""

import pytest

from game.ui.scenes.game import GameScene
from game.ui.scenes.review import ReviewScene
from tools.harness.driver import Driver
from tools.harness.tour import LOST_TO_A_FORK, driver_at, follow, game

PHONE, DESKTOP = (360, 640), (1120, 720)


@pytest.mark.parametrize("focus", ["strip", "analyse", "words"])
def test_left_steps_back_from_anywhere_in_the_panel(home, focus):
    driver = driver_at("review", home, DESKTOP)
    driver.scene.focus, shown = focus, driver.scene.shown
    driver.press("LEFT")
    assert driver.scene.shown == shown - 1


def test_a_goes_to_the_next_mistake(home):
    driver = driver_at("review", home, DESKTOP)
    driver.press("HOME", "a")
    assert driver.scene.shown == min(driver.scene.review.slips())


@pytest.mark.parametrize("size", [PHONE, DESKTOP])
def test_tab_goes_from_the_board_to_the_buttons_the_header_and_the_panel(home, size):
    driver = driver_at("review", home, size)
    wanted = ["board", "watch", "try-again", "back", "help", "strip"]
    assert [each.key for each in driver.scene.widgets() if each.key in wanted] == wanted


def still_working(home):
    """A review that has judged the last few moves, and has yet to reach the one that lost."""
    driver = follow(Driver(home, PHONE), [game("3x3", LOST_TO_A_FORK)])
    driver.press("a", "a")
    driver.until(lambda: len(driver.scene.review.judged) == 3)
    driver.worker.stalled = True
    return driver


def spoken(driver):
    return " ".join(text for widget in driver.scene.widgets() for text in widget.describe().news)


@pytest.mark.parametrize(
    "choose",
    [
        lambda driver: driver.click("try-again"),
        lambda driver: driver.click_at(driver.centre_of("try-again"), touch=True),
        lambda driver: driver.press("r"),
    ],
    ids=["mouse", "touch", "key"],
)
def test_try_again_waits_for_the_review_and_opens_at_the_move_that_lost(home, choose):
    driver = still_working(home)
    assert "Reviewing" in spoken(driver)
    choose(driver)
    driver.wait(1)
    assert isinstance(driver.scene, ReviewScene)
    assert "Try again will open" in spoken(driver)
    driver.worker.stalled = False
    driver.settle()
    assert isinstance(driver.scene, GameScene)
    assert driver.scene.status()[1].endswith("Find a better move than b1.")


def test_going_to_another_move_calls_off_a_try_that_waits(home):
    driver = still_working(home)
    driver.click("try-again")
    driver.press("LEFT")
    driver.worker.stalled = False
    driver.settle()
    assert isinstance(driver.scene, ReviewScene)
    assert "Reviewing" not in spoken(driver)
