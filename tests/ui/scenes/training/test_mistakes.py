from game.coach import Stage
from game.ui.board import PuzzleCard
from game.ui.scenes.home import MenuScene
from game.ui.scenes.training import progress_of
from tests.support.matches import X_WINS, records_in, running
from tools.harness.driver import Driver
from tools.harness.tour import choose, driver_at, follow

MISSED_BLOCK = "a1 b2 c3 b1 a2 b3"


def at_mistakes(driver):
    return follow(driver, [choose("player", "mistakes")])


def tiles(driver):
    return [widget.done for widget in driver.scene.widgets() if isinstance(widget, PuzzleCard)]


def test_a_losing_move_comes_back_once_and_is_ticked_when_mended(home):
    for moves in (MISSED_BLOCK, MISSED_BLOCK, X_WINS):
        running(records_in(home), moves, o="easy")
    driver = at_mistakes(Driver(home))
    assert tiles(driver) == [False]
    for cell, stage in (("a2", Stage.WRONG), ("b3", Stage.SOLVED)):
        follow(driver, [choose("mistake-0")]).play(cell)
        driver.settle()
        assert driver.scene.attempt.stage is stage
        driver.context.back()
    assert tiles(driver) == tiles(at_mistakes(Driver(home))) == [True]


def test_another_player_has_none_and_is_shown_the_way_to_a_game(home):
    running(records_in(home), MISSED_BLOCK, o="easy")
    driver = Driver(home)
    driver.context.change_settings(player=driver.context.records.profiles.add("Bob"))
    assert tiles(at_mistakes(driver)) == []
    driver.press("RETURN")
    assert isinstance(driver.scene, MenuScene)


def test_a_game_that_gives_no_puzzle_is_listed_with_the_reason(home):
    driver = driver_at("mistakes", home, (360, 640))
    *_, which, why = (widget.describe().name for widget in driver.scene.widgets())
    assert tiles(driver) == [False]
    assert "Perfect" in which
    assert why == "Your opponent had a win from the start, and never let it go."


def test_a_tick_stays_stored_when_its_game_now_gives_another_puzzle(home):
    running(records_in(home), MISSED_BLOCK, o="easy")
    driver = Driver(home)
    progress_of(driver.context).record(earlier := "3x3:1:10")
    follow(at_mistakes(driver), [choose("mistake-0")]).play("b3")
    driver.settle()
    assert progress_of(driver.context).done == {earlier, driver.scene.puzzle.key}


def test_a_lone_mistake_has_a_large_card_in_a_large_window(home):
    assert driver_at("mistakes", home, (1120, 720)).widget("mistake-0").box.width > 300
