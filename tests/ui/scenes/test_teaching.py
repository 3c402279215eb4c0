from collections import Counter
from unittest.mock import patch

import pytest

from game.ai.learning.menace import box_for
from game.seats import Pairing, Seat
from game.ui.board import BeadPiles, DrawnBeads, diagrams
from game.ui.toolkit import Label
from tests.support.learners import practise, store_in
from tests.support.playing import moves, playing
from tests.support.positions import after
from tools.harness.driver import Driver

X_WINS = (0, 3, 1, 4, 2)
O_WINS = (0, 3, 1, 4, 8, 5)
DRAWN = (4, 0, 2, 6, 3, 5, 7, 1, 8)


def shown(driver, kind):
    return [widget for widget in driver.scene.widgets() if isinstance(widget, kind)]


def play_out(driver, cells):
    for cell in cells:
        driver.scene.runner.play(cell)
    driver.step()


def beads_in_piles(driver):
    """How many of each colour are drawn."""
    with patch.object(diagrams, "draw_bead") as draw:
        for piles in shown(driver, BeadPiles):
            piles.draw(driver.context.canvas)
    return Counter(call.args[3] for call in draw.call_args_list if "hollow" not in call.kwargs)


def stored_games(home, name="menace"):
    return store_in(home, name).state.learner.games


def test_the_board_shows_menaces_beads_and_then_the_one_it_drew(home):
    driver = playing(home, o="menace")
    assert not shown(driver, BeadPiles)
    driver.play("b2")
    driver.wait(0.8)
    (piles,) = shown(driver, BeadPiles)
    assert (piles.matchbox, piles.beads) == (box_for(after("3x3", "b2")), (4, 4))
    driver.until(lambda: len(moves(driver)) == 2)
    cell = moves(driver)[1]
    assert shown(driver, DrawnBeads)[0].drawn == {cell: (piles.matchbox.colour_of(cell), "")}
    assert "4 of the 8 beads" in driver.scene.status()[1]


def test_the_piles_hold_the_beads_that_the_words_count_and_then_lack_the_one_drawn(home):
    driver = playing(home, o="menace")
    play_out(driver, [4])
    assert "these 8 beads" in driver.scene.status()[1]
    assert beads_in_piles(driver) == {0: 4, 1: 4}
    play_out(driver, [8])
    assert beads_in_piles(driver) == {0: 3, 1: 4}
    driver.play("b1")  # Through the faded pile that lies there.
    assert moves(driver) == (4, 8, 1)


def test_no_piles_lie_on_the_heat_map_or_on_a_finished_game(home):
    driver = playing(home, "3x3", "menace", "self-taught")
    play_out(driver, X_WINS[:1])
    assert not shown(driver, BeadPiles)
    play_out(driver, X_WINS[1:])
    assert not shown(driver, BeadPiles)


@pytest.mark.parametrize(
    ("game", "payment"), [(X_WINS, "\N{MINUS SIGN}1"), (O_WINS, "+3"), (DRAWN, "+1")]
)
def test_the_end_shows_and_stores_the_reward_or_penalty(home, game, payment):
    driver = playing(home, o="menace")
    play_out(driver, game)
    drawn = shown(driver, DrawnBeads)[0].drawn
    assert {cell: words for cell, (_, words) in drawn.items()} == dict.fromkeys(game[1::2], payment)
    box = box_for(after("3x3").play(game[0]))
    beads = store_in(home).state.learner.beads(box)[box.colour_of(game[1])]
    assert beads == 4 + int(payment.replace("\N{MINUS SIGN}", "-"))


def test_after_undo_the_status_quotes_the_beads_from_before_the_penalty(home):
    driver = playing(home, o="menace")
    play_out(driver, X_WINS[:-1])
    before = driver.scene.status(), beads_in_piles(driver)
    play_out(driver, X_WINS[-1:])
    driver.press("u")
    assert stored_games(home) == 1
    assert (driver.scene.status(), beads_in_piles(driver)) == before


@pytest.mark.parametrize("name", ["menace", "self-taught"])
def test_a_game_teaches_once_whatever_is_undone_even_after_a_restart(home, name):
    driver = playing(home, o=name)
    play_out(driver, X_WINS)
    driver.press("u", "r", "u")
    play_out(driver, (8, 5))
    driver = Driver(home)
    driver.press("c", "u")
    play_out(driver, (2,))
    assert stored_games(home, name) == 1
    driver.press("n")
    play_out(driver, X_WINS)
    assert stored_games(home, name) == 2


@pytest.mark.parametrize(
    ("seats", "games"), [(("menace", "self-taught"), [1, 1]), (("menace", "menace"), [1, 0])]
)
def test_learners_that_play_each_other_each_learn_once(home, seats, games):
    driver = playing(home, "3x3", *seats)
    driver.until(lambda: driver.scene.game.is_over)
    assert [stored_games(home, name) for name in ("menace", "self-taught")] == games


def test_no_reward_is_claimed_that_could_not_be_saved(home):
    home.write_text("a file, where the folder should be")
    driver = playing(home, o="menace")
    play_out(driver, O_WINS)
    assert "beads" not in driver.scene.status()[1]
    assert "Nothing can be saved" in driver.context.notices[0]


def test_the_heat_map_rates_every_move_and_can_be_hidden(home):
    store = store_in(home, "self-taught")
    practise(store.state.learner, 300)
    store.save()
    driver = playing(home, o="self-taught")
    play_out(driver, X_WINS[:4])
    picture = driver.scene.picture()
    assert set(picture.labels) == {2, 5, 6, 7, 8}
    assert picture.labels[2] == "100"
    assert max(picture.tints, key=lambda cell: picture.tints[cell].strength) == 2
    driver.press("w")
    assert not driver.scene.picture().labels


def test_the_menu_counts_a_learners_games_and_never_seats_menace_at_a_cube(home):
    driver = Driver(home)
    driver.context.change_settings(o="menace")
    driver.click("more")
    driver.click("play")
    play_out(driver, X_WINS)
    driver.press("ESCAPE")
    driver.click("more")
    assert any(label.text.startswith("Trained on 1 game.") for label in shown(driver, Label))
    for key in ("back", "4x4x4", "more", "play", "play"):
        driver.click(key)
    assert driver.scene.game.pairing == Pairing(driver.context.player, Seat("self-taught"))
