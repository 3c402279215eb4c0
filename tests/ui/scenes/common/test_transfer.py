from dataclasses import replace

import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.online.codes import write_code
from game.rules import BOARDS, VARIANTS, GameRecord
from game.rules.game_text import MAX_BYTES
from game.ui.scenes.common import ask_for_paste, copy_game, export_game
from game.ui.scenes.review import ReviewScene
from tests.support.positions import open_game, read_game
from tools.harness.driver import Driver
from tools.harness.tour import driver_at

UNFINISHED = GameRecord(BOARDS["4x4x4"], (0, 21, 63), "Zoë", "Łukasz")


def paste(driver):
    driver.press("v", modifiers=pygame.KMOD_LCTRL)


def take_notice(driver):
    [notice] = driver.context.notices
    driver.step()
    driver.press("ESCAPE")
    return notice


@pytest.mark.parametrize("screen", ["menu", "flat-board", "files", "help"])
def test_a_copied_game_is_pasted_on_any_screen_and_reviews_do_not_pile_up(home, screen):
    driver = driver_at(screen, home, (640, 480))
    copy_game(driver.context, UNFINISHED)
    for _ in range(2):
        paste(driver)
        assert driver.scene.review.record == UNFINISHED
    assert sum(isinstance(scene, ReviewScene) for scene in driver.context.scenes) == 1


def test_an_unfinished_game_is_exported_once(home):
    context = Driver(home).context
    for _ in range(2):
        export_game(context, UNFINISHED)
    [path] = (home / "exported").iterdir()
    assert open_game(path) == UNFINISHED


def test_a_refused_copy_is_not_reported_like_one_that_worked(home):
    driver = Driver(home)
    driver.clipboard.refusing = True
    copy_game(driver.context, UNFINISHED)
    refused = take_notice(driver)
    driver.clipboard.refusing = False
    copy_game(driver.context, UNFINISHED)
    assert take_notice(driver) != refused
    assert read_game(driver.clipboard.text) == UNFINISHED


def test_each_paste_that_fails_has_a_notice_of_its_own(home):
    driver = Driver(home)
    menu, notices = driver.scene, set()
    cases = " \n", "b2 b2", "b2" + " " * MAX_BYTES
    for driver.clipboard.text in cases:
        paste(driver)
        notices.add(take_notice(driver))
        assert driver.scene is menu
    assert len(notices) == len(cases)


def test_a_refused_paste_offers_one_box_to_type_into(home):
    driver = Driver(home)
    driver.clipboard.refusing = True
    paste(driver)
    paste(driver)
    driver.step(pygame.event.Event(pygame.TEXTINPUT, text="b2 a1"))
    driver.press("RETURN")
    assert (driver.scene.review.record.moves, len(driver.context.scenes)) == ((4, 0), 2)


def test_that_box_can_be_filled_from_a_phones_keyboard(home):
    driver = Driver(home)
    driver.context.host = replace(driver.context.host, ask_text=lambda *asked: asked[-1]("b2 a1"))
    driver.clipboard.refusing = True
    paste(driver)
    driver.click("type")
    assert (driver.scene.review.record.moves, len(driver.context.scenes)) == ((4, 0), 2)


def test_a_shared_game_opens_on_who_played_and_who_won(home):
    driver = Driver(home)
    driver.clipboard.text = write_code(GameRecord(VARIANTS["3x3"], (0, 3, 1, 4, 2), "Ann", "Bob"))
    paste(driver)
    driver.settle()
    assert driver.scene.review.complete
    assert driver.scene.status() == ("Ann wins", "Ann (X) v Bob (O), 5 moves")
    driver.press("LEFT")
    assert driver.scene.status() == driver.scene.review.status(4)


def test_text_that_arrives_between_steps_needs_no_further_input(home):
    driver = Driver(home)
    driver.clipboard.text = "b2 a1"
    ask_for_paste(driver.context)
    driver.step()
    assert driver.scene.review.record.moves == (4, 0)


def test_any_pasted_text_gives_a_review_or_a_short_notice(home):
    driver = Driver(home, (360, 640))

    @settings(max_examples=30)
    @given(st.text(), st.sampled_from([1, 500]))
    def check(text, times):
        driver.context.back()
        driver.clipboard.text = text * times
        paste(driver)
        assert isinstance(driver.scene, ReviewScene) or driver.context.notices
        while driver.context.notices:
            assert len(driver.context.notices[0]) < 400
            driver.press("ESCAPE")

    check()
