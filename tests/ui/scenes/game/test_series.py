"""First to three and the cup, and the lasting record, as two friends meet them."""

from game.records import Game, Series, Venue, cup_boards
from game.rules import VARIANTS, Player
from game.seats import REMOTE, Pairing, Seat
from game.ui.toolkit import Card
from tests.support.matches import O_WINS, X_WINS
from tools.harness.driver import Driver
from tools.harness.listener import Listener
from tools.harness.proofreading import walk_to
from tools.harness.tour import SCORED, SCREENS, choose

DEAD = "b2 a1 c1 a3 a2 c2 b1 b3"


def finish(driver, moves):
    driver.play(*moves.split())
    driver.step(seconds=3)


def headlines(driver):
    return [each.headline for each in driver.scene.widgets() if isinstance(each, Card)]


def test_first_to_three_outlives_a_draw_an_undo_and_a_restart(home):
    driver = Driver(home)
    choose("friend", "series", "play")(driver)
    for moves in X_WINS, DEAD:
        finish(driver, moves)
        driver.press("u", "n")
    finish(driver, X_WINS)
    driver = Driver(home)
    driver.wait(0.5)
    assert driver.widget("friend").caption == "2\N{EN DASH}0 with Player 2"
    choose("continue", "new")(driver)
    driver.press("n")
    assert (driver.scene.game.number, driver.scene.session.wins(Player.O)) == (3, 2)
    finish(driver, O_WINS)
    assert headlines(driver) == ["Player 1 is the champion!"]
    driver.step(seconds=3)
    driver.click("again")
    session = driver.scene.session
    assert (session.game.series, session.wins(Player.O)) == (Series.THREE, 0)
    assert session.tally() == "First to 3 \N{MIDDLE DOT} All time: 3\N{EN DASH}0"
    assert session.name_of(session.first_side) == "Player 1"
    assert "X now" not in session.status()[1]  # Player 2 was X in the last game too.


def test_a_cup_waits_behind_other_games_until_it_has_a_champion(home):
    driver = walk_to("series", home)
    driver.press("ESCAPE")
    choose("friend", "series", "play")(driver)
    assert not driver.scene.game.series
    finish(driver, X_WINS)
    driver.press("ESCAPE")
    choose("friend", "play", "new")(driver)
    assert (driver.scene.game.series, driver.scene.game.number) == (Series.CUP, 2)


def test_a_finished_cup_is_not_offered_again(home):
    driver = walk_to("series-champion", home)
    driver.press("ESCAPE")
    driver.wait(0.5)
    assert "continue" not in [each.key for each in driver.scene.widgets()]


def test_a_live_game_shows_the_record_with_that_friend(home):
    driver = Driver(home)
    pairing = Pairing(Seat(name="Alexandra", player=REMOTE), driver.context.player)
    driver.context.records.save(
        Game(VARIANTS["4x4x4"], pairing, venue=Venue.LIVE).lost_by(Player.X)
    )
    for step in SCREENS["live"]:
        step(driver)
    assert driver.scene.session.tally() == "All time: 1\N{EN DASH}0"


def test_a_cup_outlives_the_deletion_of_its_only_game(home):
    driver = Driver(home)
    choose("friend", "series", "series", "play")(driver)
    finish(driver, X_WINS)
    context, game = driver.context, driver.scene.game
    driver.press("ESCAPE")
    context.records.delete_game(context.player.player, game)
    choose("friend", "play")(driver)
    assert driver.scene.game.match == game.match


def test_a_listener_has_the_series_score_where_the_cards_count_lines(home):
    driver = Driver(home)
    driver.context.change_settings(board="3x3x3-most-lines")
    choose("friend", "series", "play")(driver)
    for cell in SCORED.split():
        driver.scene.runner.play(cell)
    driver.step(seconds=3)
    said = [node["name"] for node in Listener(driver).nodes("note")]
    assert "First to 3, 1\N{EN DASH}0" in said


def test_a_hint_in_a_series_is_not_labelled_like_the_way_to_the_next_game(home):
    driver = Driver(home)
    choose("friend", "series", "series", "play")(driver)
    driver.play("a1", "a2")
    driver.press("h")
    driver.until(lambda: driver.widget("hint").label == "Next")
    assert driver.widget("new").label == "Next game"


def test_the_champions_score_is_in_the_order_of_the_stars(home):
    driver = walk_to("series-champion", home)
    [card] = (each for each in driver.scene.widgets() if isinstance(each, Card))
    assert (card.headline, card.caption) == ("Player 2 is the champion!", "2\N{EN DASH}5")


def resign(driver, side):
    """End the game as a loss for the player who has that side's colour."""
    scene = driver.scene
    loser = scene.first_side() if side is Player.X else scene.first_side().opponent
    for _ in range(2 if loser is Player.X else 1):
        scene.runner.play(scene.game.position.legal_moves()[0])
    scene.runner.resign()
    driver.wait(6)


def test_a_cup_and_its_rematches_explain_each_board_and_keep_colours_and_times(home):
    driver = Driver(home)
    driver.context.change_settings(friend_clock=(15, 60, 0), reduced_motion=True, view="flat")
    choose("friend", "series", "series", "play")(driver)
    last_x, note = "Player 1", ""
    for number, board in enumerate(cup_boards() * 2 + cup_boards()[:1]):
        session, game = driver.scene.session, driver.scene.game
        x, detail = session.name_of(Player.X), session.status()[1]
        assert (board.summary() in detail) == (cup_boards().index(board) == game.number)
        assert (f"{x} is X now" in detail) == (x != last_x) == (number > 0)
        assert "turn as X" not in note or note == f"Now {x} gets a turn as X."
        assert session.name_of(session.first_side) == "Player 1"
        assert game.clock.left(session.first_side, 0) == 15
        resign(driver, Player.O)
        assert session.wins(session.first_side) == game.number + 1
        last_x, note = x, session.result_note()
        driver.click("again" if session.standing.champion else "new")


def test_a_phone_shows_the_record_that_home_gave(home):
    driver = Driver(home, (390, 780))
    pairing = Pairing(Seat(name="Bob", player=REMOTE), driver.context.player)
    driver.context.records.save(Game(VARIANTS["3x3"], pairing, venue=Venue.LIVE).lost_by(Player.X))
    choose("friend")(driver)
    [record] = (each for each in driver.scene.widgets() if "with Bob" in getattr(each, "text", ""))
    assert record.box.bottom < driver.widget("players").box.y
