"""The picture that a loss opens on, and the tokens that stand for cells' names."""

from unittest.mock import patch

import pytest

from game.coach import hint
from game.match import Ink
from game.rules import cells_of
from game.ui.board import overlays
from game.ui.scenes.game import GameScene
from game.ui.toolkit import Sprite
from tools.harness.driver import Driver
from tools.harness.proofreading import lines_on
from tools.harness.tour import MISSED_BLOCK, driver_at, follow, game, press

PHONE = 360, 640


def test_a_loss_opens_on_the_line_that_won_with_an_arrow_to_the_block(home):
    picture = driver_at("last-chance", home, PHONE).scene.picture()
    assert (picture.arrow, picture.rings) == ((3, 8), {8: Ink.HINT})
    assert picture.strokes == (((2, 5, 8), "O"),)


@pytest.mark.parametrize("waits", [False, True])
def test_try_again_starts_at_the_picture_without_waiting_for_the_whole_review(home, waits):
    driver = follow(Driver(home, PHONE), [game("3x3", MISSED_BLOCK)])
    driver.worker.stalled = waits
    driver.press("a", "RETURN")
    review, driver.worker.stalled = driver.context.scenes[2].review, False
    driver.until(lambda: isinstance(driver.scene, GameScene))
    assert (driver.scene.game.moves, review.complete) == ((1, 2, 0, 5), False)
    driver.play("c3")
    driver.settle()
    assert driver.scene.status()[0] == "The coach's choice too"


def test_a_game_lost_from_the_start_shows_its_ending_and_is_tried_again_from_the_first_turn(home):
    driver = follow(Driver(home, PHONE), [game("3x3x3")])
    runner = driver.scene.runner
    while not runner.game.is_over:
        runner.play(hint(runner.game.position).move)
    scene = follow(driver, [press("a")]).scene
    assert (scene.status()[0], scene.picture().is_over) == ("A tough one!", True)
    driver.click("try-again")
    assert (len(driver.scene.game.moves), driver.scene.game.awaits_person) == (1, True)


def test_the_whole_review_is_one_step_further_in_the_same_scene(home):
    driver = driver_at("last-chance", home, PHONE)
    scene = driver.scene
    driver.click("whole")
    assert (driver.scene, scene.picture().arrow, scene.focus) == (scene, None, "strip")
    assert scene.shown == scene.review.key_move()


@pytest.mark.parametrize(("level", "helped"), [("easy", True), ("perfect", False)])
def test_an_expert_has_the_picture_only_after_a_low_level(home, level, helped):
    driver = follow(Driver(home, PHONE), [game("3x3", o=level)])
    driver.context.change_settings(expert=True)
    runner = driver.scene.runner
    for move in MISSED_BLOCK.split():
        runner.play(move)
    assert bool(follow(driver, [press("a")]).scene.last_chance) is helped


def test_a_cell_is_a_token_in_the_words_and_on_the_board_but_a_name_to_a_screen_reader(home):
    driver = driver_at("review", home, PHONE)

    def drawn(key):
        return [line.text for line in lines_on(driver) if line.widget.key == key]

    assert sorted(drawn("board")) == ["▲", "★"]
    assert [text for text in drawn("words") if text in "▲★"] == ["▲", "★"]
    assert "Instead, b2 was safe." in " ".join(driver.widget("words").describe().news)
    driver.context.change_settings(expert=True)
    assert "b2" in drawn("words")
    assert "★" not in drawn("board")


def test_a_second_try_is_judged_in_colour(home):
    assert driver_at("try-again-right", home, PHONE).scene.picture().tints[4].player is Ink.RIGHT


def test_a_loss_that_nothing_could_stop_offers_the_first_move(home):
    driver = driver_at("go-first", home, PHONE)
    driver.click("try-again")
    assert [seat.kind for seat in driver.scene.game.pairing.seats] == ["human", "perfect"]


@pytest.mark.parametrize("size", [(844, 390), PHONE, (1120, 720)])
@pytest.mark.parametrize(
    ("board", "moves"),
    [
        ("3x3", "a1 b2 c3 c1 a3 b3 a2"),
        ("3x3x3", "a1.1 b2.2 b1.1 c1.1 a2.3 a3.3"),
        ("4x4x4", "b1.2 c3.1 c2.3 c2.1 c3.4 a1.1 a3.4 c4.1 c2.4 c1.1"),
    ],
)
def test_you_played_here_hides_no_mark_and_no_line(home, size, board, moves):
    driver = follow(Driver(home, size), [game(board, moves), press("a")])
    picture, centre = driver.scene.picture(), driver.centre_of_cell
    with patch.object(overlays, "Plate", wraps=overlays.Plate) as plate:
        driver.resize(size)
    label = next(call.args[1] for call in plate.mock_calls if "You played here" in call.args)
    marked = cells_of(picture.position.x | picture.position.o)
    ends = [(line[0], line[-1]) for line, _ in picture.strokes] + [picture.arrow]
    assert not any(centre(cell) in label.inset(-6) for cell in marked)
    assert not any(centre(a).toward(centre(b), n / 20) in label for a, b in ends for n in range(21))


@pytest.mark.parametrize(("size", "faces"), [((1120, 720), ["faces/easy"]), (PHONE, [])])
def test_a_large_panel_shows_who_won(home, size, faces):
    driver = follow(Driver(home, size), [game("3x3", o="easy")])
    for move in MISSED_BLOCK.split():
        driver.scene.runner.play(move)
    widgets = follow(driver, [press("a")]).scene.widgets()
    assert [each.name for each in widgets if isinstance(each, Sprite)] == faces
