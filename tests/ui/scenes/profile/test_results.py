from game.seats import Seat
from game.ui.scenes.profile import RatingChart
from game.ui.toolkit import Label
from tests.support.matches import X_WINS, records_in, running
from tests.support.playing import results
from tools.harness.driver import Driver
from tools.harness.tour import choose, choose_rating, driver_at, follow


def statistics(home):
    return follow(Driver(home), [choose("player", "results")])


def charted(driver):
    charts = (each for each in driver.scene.widgets() if isinstance(each, RatingChart))
    return [rating for chart in charts for rating in chart.ratings]


def test_with_no_rating_it_offers_a_game_and_then_draws_the_result(home):
    driver = follow(Driver(home), [choose_rating, choose("player", "results")])
    assert charted(driver) == []
    driver.click("play")
    assert driver.scene.game.pairing.o == Seat("beginner")
    for cell in X_WINS.split():
        driver.scene.runner.play(cell)
    driver.context.back()
    start, after = charted(driver)
    assert after > start


def test_each_board_has_its_own_rating(home):
    driver = driver_at("rating", home, (1120, 720))
    before = charted(driver)
    choose("board")(driver)
    assert charted(driver) == []
    choose("crowns", "results")(driver)
    assert charted(driver) == before != []


def test_rival_has_one_row_whatever_its_strength_and_a_reset_keeps_the_rating(home):
    for _ in range(3):
        running(saved := records_in(home), X_WINS, o="rival", rated=True)
    assert len({result.pairing.ai.strength for result in results(saved)}) == 3
    driver = statistics(home)
    words = [each.text for each in driver.scene.widgets() if isinstance(each, Label)]
    assert words[words.index("Rival") :][:4] == ["Rival", "3", "0", "0"]
    before = charted(driver)
    driver.click("reset")
    driver.click("agree")
    assert charted(driver) == before != []
