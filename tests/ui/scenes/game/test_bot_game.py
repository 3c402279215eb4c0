import pytest

from game.ai.bots.process import close_all
from game.cli.training import STARTER
from game.records import Reason
from game.rules import Player
from game.seats import BOT, Seat
from game.ui.scenes.common import Dialog
from game.ui.scenes.game import start_match
from game.ui.scenes.review import STRIP_KEY
from tools.harness.driver import Driver
from tools.harness.tour import choose, choose_rating


@pytest.fixture
def file(tmp_path):
    (tmp_path / "Downloads").mkdir()
    yield tmp_path / "Downloads" / "mine.py"
    close_all()


def test_a_chosen_bot_plays_and_nothing_stored_names_it(home, file):
    file.write_text(STARTER)
    choose_rating(driver := Driver(home))
    choose("more", "bots", "file-o")(driver)
    driver.settle()
    choose("row-0", "play")(driver)
    driver.play("b2")
    driver.until(lambda: len(driver.scene.game.moves) == 2)
    assert not driver.scene.game.rated
    assert not any(b"mine" in each.read_bytes() for each in home.rglob("*.json*"))
    assert all(Seat.called(name).is_person for name in (BOT, str(file)))


def test_a_forfeit_counts_until_the_mended_bot_tries_again(home, file):
    file.write_text("def choose_move(position):\n    return 99")
    driver = Driver(home)
    start_match(driver.context, "4x4x4-gravity", str(file), "human")
    game = driver.scene
    driver.until(lambda: isinstance(driver.scene, Dialog))
    assert game.game.outcome == (Player.O, Reason.FORFEIT)
    assert "mine" in game.session.resignation()
    assert "mine.py, line 2" in game.session.result_note()
    assert game.runner.score == (0, 1, 0)
    file.write_text(STARTER)
    choose("again")(driver)
    driver.until(lambda: game.game.moves)
    assert game.runner.score == (0, 0, 0)


def test_a_forfeit_before_the_first_move_can_be_reviewed(home, file):
    file.write_text("def choose_move(position):\n    return 99")
    driver = Driver(home)
    start_match(driver.context, "3x3", str(file), "human")
    driver.until(lambda: isinstance(driver.scene, Dialog))
    driver.press("ESCAPE")
    choose("review")(driver)
    driver.settle()
    driver.click(STRIP_KEY)
    assert (driver.scene.shown, driver.widget("try-again").enabled) == (0, False)
