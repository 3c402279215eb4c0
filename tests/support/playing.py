"""Getting the app into a game."""

from hashlib import sha256

from game.steps import finish
from game.ui.scenes.game import start_match
from tools.harness.driver import Driver
from tools.harness.tour import choose_rating


def playing(home, board="3x3", x="human", o="human", view=None, rated=False, **options):
    """A driver whose window shows a new match."""
    driver = Driver(home, **options)
    if rated:
        choose_rating(driver)
    if view:
        driver.context.change_settings(view=view)
    start_match(driver.context, board, x, o)
    driver.context.needs_drawing = True
    driver.step()
    return driver


def moves(driver):
    return driver.scene.game.moves


def results(records, board=None, player=""):
    """Against the levels and Rival. They are the first player's, unless another is given."""
    results = finish(records.career(records.profiles[player].id)).results
    games = (game for name in results if board in (None, name) for game in results[name].values())
    return sorted(games, key=lambda game: game.order)


def pixels(driver):
    """A digest of the screen, since a failure would print megabytes of raw pixels."""
    driver.settle()
    return sha256(driver.window.surface.get_buffer().raw).hexdigest()
