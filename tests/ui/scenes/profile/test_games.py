import pytest

from game.match import Ink, describe_game, describe_resignation, describe_result
from game.rules import Player
from game.ui.scenes.game import start_match
from game.ui.scenes.profile import GameRow
from game.ui.toolkit import Card
from tests.support.matches import O_WINS, X_WINS, counts, player_id, records_in, running, unfinished
from tests.support.playing import moves, playing
from tests.support.positions import read_game
from tools.harness.driver import Driver


def at_games(home, **options):
    driver = Driver(home, **options)
    driver.click("player")
    driver.click("games")
    return driver


def rows(driver):
    return [widget for widget in driver.scene.widgets() if isinstance(widget, GameRow)]


@pytest.mark.parametrize("seats", [("easy", "human"), ("easy", "hard"), ("human", "human")])
def test_another_game_never_displaces_an_unfinished_one(home, seats):
    driver = playing(home)
    driver.play("a1", "b1")
    driver.press("ESCAPE")
    start_match(driver.context, "3x3", *seats)
    driver.wait(1)
    driver.press("KP_5", "KP_3")
    assert (0, 1) in unfinished(records_in(home))


def test_a_game_left_by_new_is_continued_from_the_list_after_a_restart(home):
    driver = playing(home)
    driver.play("a1", "b1")
    driver.press("n")
    driver.play("c3")
    driver = at_games(home)
    driver.click("row-1")
    driver.play("b2")
    assert moves(driver) == (0, 1, 4)
    driver.press("ESCAPE")
    assert unfinished(driver.context.records) == [(0, 1, 4), (8,)]
    assert len(rows(driver)) == 2


def test_continue_opens_the_game_as_another_copy_has_left_it(home):
    runner = running(records_in(home), "a1")
    driver = Driver(home)
    runner.play("b1")
    driver.click("continue")
    assert moves(driver) == (0, 1)


def test_the_list_and_the_review_name_the_winner_as_the_game_did(home):
    driver = playing(home)
    driver.play(*X_WINS.split())
    driver.press("n")
    driver.play(*X_WINS.split())
    result = driver.scene.status()[0]
    driver = at_games(home)
    assert [row.label for row in rows(driver)] == [result, "Player 1 wins"]
    assert rows(driver)[0].details[0][0] == "Player 2 (X) v Player 1 (O), 5 moves"
    driver.press("RETURN", "a", "HOME")
    assert driver.scene.status()[1] == "Player 2 (X) v Player 1 (O)"


def test_deleting_asks_first_and_takes_only_that_game(home):
    saved = records_in(home)
    for played in ("a1", X_WINS, "b2", O_WINS):
        running(saved, played, o="easy").take_hint()
    driver = at_games(home)
    driver.press("DELETE", "RETURN")
    assert len(rows(driver)) == 4
    driver.press("DOWN", "DELETE", "RIGHT", "RETURN")
    driver.click("delete-1")
    driver.click("agree")
    assert (unfinished(saved), counts(saved), len(rows(driver))) == ([(4,)], (1, 0, 0), 2)
    driver.press("ESCAPE", "c")
    assert moves(driver) == (4,)


def test_a_rated_game_cannot_be_deleted_until_it_is_over(home):
    runner = running(saved := records_in(home), "a1 b2", o="easy", rated=True)
    assert not at_games(home).widget("delete-0").enabled
    runner.resign()
    driver, [game] = at_games(home), saved.listed(player_id(saved))
    assert driver.widget("delete-0").enabled
    assert driver.widget("row-0").details[0][0] == describe_game(game)
    driver.click("row-0")
    assert driver.scene.review.record.moves == (0, 4)


def test_deleting_every_game_of_the_last_page_turns_back_and_ends_at_an_empty_list(home):
    for _ in range(10):
        running(records_in(home), X_WINS)
    driver = at_games(home, size=(640, 360))
    driver.press("PAGEDOWN")
    assert (len(rows(driver)), driver.widget("older").enabled) == (1, False)
    for _ in range(10):
        driver.press("DELETE", "RIGHT", "RETURN")
    assert not list(records_in(home).listed(player_id(records_in(home))))
    assert (rows(driver), driver.scene.focus) == ([], "play")


def test_help_opens_on_a_list_of_several_pages(home):
    for _ in range(10):
        running(records_in(home), X_WINS)
    driver = at_games(home, size=(640, 360))
    driver.press("F1")
    assert {"PgUp", "PgDn"} <= {getattr(widget, "text", "") for widget in driver.scene.widgets()}


def test_an_unfinished_game_is_copied_and_exported_from_the_list_and_from_play(home):
    record = running(records_in(home), "a1 b2").game.record
    driver = at_games(home, size=(360, 640))
    driver.click("share-0")
    driver.click("copy")
    driver.press("e")
    [path] = (home / "exported").iterdir()
    assert read_game(driver.clipboard.text) == read_game(path.read_text()) == record
    path.unlink()
    driver = Driver(home)
    driver.press("c", "e")
    assert read_game(path.read_text()) == record


def test_resetting_the_statistics_asks_first(home):
    running(saved := records_in(home), X_WINS, o="easy")
    driver = Driver(home)
    for key in ("player", "results", "reset", "keep"):
        driver.click(key)
    assert counts(saved) == (1, 0, 0)
    driver.click("reset")
    driver.click("agree")
    assert (counts(saved), driver.widget("reset").enabled) == ((0, 0, 0), False)


def test_a_resigned_game_continued_from_the_menu_shows_its_result_and_offers_a_rematch(home):
    running(saved := records_in(home), "a1 b2", o="easy", rated=True).resign()
    driver = Driver(home)
    driver.press("c")
    [card] = (widget for widget in driver.scene.widgets() if isinstance(widget, Card))
    pairing, board = driver.scene.game.pairing, driver.scene.game.board
    assert (card.owner, card.headline) == (Ink.LOSS, describe_result(pairing, Player.O, board))
    assert card.caption == describe_resignation(driver.scene.game)
    assert (driver.widget("new").label, driver.widget("review").primary) == ("Rematch", True)
    driver.play("c3")
    assert moves(driver) == (0, 4)
    driver.click("new")
    assert (driver.scene.game.pairing.x.kind, driver.scene.runner.score) == ("easy", (0, 1, 0))
    assert counts(saved) == (0, 0, 1)
