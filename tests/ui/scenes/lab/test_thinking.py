import pytest

from game.ai.minimax import SearchOptions, narrate_search, source, spotlight, trail
from game.ui.scenes.lab.thinking import Meter
from tools.harness.driver import Driver
from tools.harness.tour import follow, thinking

LATE = "a1 b2 c3 b1 b3 a3"


def opened(home, moves, size=(640, 360)):
    return follow(Driver(home, size), [thinking(moves)])


def counts(driver):
    """The boards and the games that the panel gives, once it has any."""
    return [each.text.split(": ")[1] for each in driver.scene.widgets() if isinstance(each, Meter)]


def carried(driver):
    """The path of the board whose score the step carries up."""
    return source(driver.scene.root, driver.scene.step)


def here(driver):
    """The board in the spotlight, and whether its score is settled."""
    visit = spotlight(driver.scene.root, driver.scene.step)
    return visit.path, driver.scene.step >= visit.last


def tap_board(driver, *path):
    driver.click_at(driver.widget("tree").places[path].centre, touch=True)


def test_the_empty_board_is_searched_by_branch_and_the_switches_change_the_counts(home):
    driver = opened(home, "")
    assert counts(driver) == ["549,946 of 549,946", "255,168 of 255,168"]
    driver.press(*["DOWN"] * 9)
    assert carried(driver) == (8,)
    driver.press("UP", "UP")
    assert carried(driver) == (6,)
    driver.press("END")
    driver.click("symmetry")
    assert counts(driver)[1] == "26,830 of 255,168"
    assert (here(driver), driver.scene.step) == (((0,), True), driver.scene.root.last)


def test_a_finger_goes_into_a_branch_finishes_it_and_starts_again(home):
    driver = opened(home, "b2 a1 c3 c1", (360, 640))
    tap_board(driver, 3)
    assert here(driver) == ((3,), False)
    tap_board(driver, 3)
    assert here(driver) == ((3,), True)
    driver.click("alpha-beta")
    visit = trail(driver.scene.root, driver.scene.step)[-1]
    assert (here(driver), visit.node.score, len(visit.node.pruned)) == (((3,), True), (-1, -1), 3)
    assert driver.scene.status() == narrate_search(driver.scene.root, visit.last)
    tap_board(driver)
    assert (here(driver), driver.scene.step) == (((1,), True), driver.scene.root.last)
    tap_board(driver)
    assert driver.scene.step == 0


def test_it_plays_to_the_end_and_stops_for_help_or_a_step(home):
    driver = opened(home, LATE)
    scene = driver.scene
    for interruption in (["F1", "ESCAPE"], ["LEFT"], ["p"]):
        driver.press("p", *interruption)
        step = scene.step
        driver.step(seconds=5)
        assert (scene.step, scene.playing) == (step, False)
    driver.press("f", "f", "p")
    driver.until(lambda: not scene.playing)
    assert scene.step == scene.root.last
    driver.press("p")
    assert (scene.step, scene.playing) == (0, True)


def test_it_answers_while_the_search_runs_and_resumes_it_after_help(home):
    driver = Driver(home, (640, 360))
    driver.worker.stalled = True
    thinking(LATE)(driver)
    driver.press("RIGHT", "END", "p", "F1", "ESCAPE")
    driver.click("symmetry")
    assert (driver.scene.step, driver.scene.options, counts(driver)) == (0, SearchOptions(), [])
    driver.worker.stalled = False
    driver.settle()
    assert len(driver.scene.trees) == 4


@pytest.mark.parametrize(
    ("moves", "why"),
    [("a1 a2 b1 b2 c1", "X has a line"), ("b2 a1 c1 a3 a2 c2 b1 b3 c3", "The board is full")],
)
def test_a_finished_game_is_a_tree_of_one_board(home, moves, why):
    driver = opened(home, moves)
    driver.press("RIGHT", "DOWN", "p", "END")
    tap_board(driver)
    headline, said = driver.scene.status()
    assert (headline, driver.scene.playing) == ("The game is over", False)
    assert said.startswith(why)
