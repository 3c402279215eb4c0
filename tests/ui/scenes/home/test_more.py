from dataclasses import replace

from game.seats import BOT, RIVAL
from tools.harness.driver import Driver
from tools.harness.tour import choose, follow


def with_a_bot_as_x(home, **settings):
    driver, requests = Driver(home), []
    driver.context.change_settings(**settings)
    driver.context.host = replace(driver.context.host, pick_file=requests.append)
    follow(driver, [choose("more", "bots", "file-x")])
    requests[0].on_chosen(home / "mine.py")
    return driver


def options(driver, side):
    """Whether each is chosen, by the kind of seat."""
    return {part.key: part.states["checked"] for part in driver.widget(side).describe().parts}


def test_a_bot_takes_a_seat_beside_any_other_player_and_is_not_stored(home):
    driver = with_a_bot_as_x(home, o="hard")
    assert (options(driver, "x")[BOT], options(driver, "o")["hard"]) == (True, True)
    settings = Driver(home).context.settings
    assert (settings.x, settings.o) == ("human", "hard")


def test_rival_gives_up_its_seat_opposite_a_bot(home):
    opposite = options(with_a_bot_as_x(home, o=RIVAL), "o")
    assert opposite["human"]
    assert RIVAL not in opposite


def test_a_preset_unseats_the_bot(home):
    driver = follow(with_a_bot_as_x(home), [choose("watch")])
    assert BOT not in options(driver, "x")
    driver.click("play")
    assert driver.scene.game.pairing.x.kind == "hard"
