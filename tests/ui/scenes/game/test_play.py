import pygame
import pytest

from game.rules import BOARDS
from game.ui.scenes.game import start_match
from game.ui.scenes.home import MenuScene
from game.ui.toolkit import Point
from tests.support.playing import moves, playing
from tools.harness.driver import Driver

X_WINS = "a1", "a2", "b1", "b2", "c1"


def thinking(home):
    """The player has moved, and the AI has not yet answered."""
    driver = playing(home, o="perfect")
    driver.worker.stalled = True
    driver.play("a1")
    driver.wait(1)
    return driver


def test_a_click_on_a_taken_cell_keeps_the_turn(home):
    driver = playing(home)
    driver.play("b2", "b2")
    assert (moves(driver), driver.scene.status()[0]) == ((4,), "Player 2 to move")


def test_a_double_click_on_the_edge_of_two_cells_plays_one(home):
    driver = playing(home)
    edge = driver.centre_of_cell(0).toward(driver.centre_of_cell(1), 0.5)
    driver.click_at(edge - Point(2, 0))
    driver.click_at(edge + Point(2, 0), after=0.05)
    assert moves(driver) == (0,)


def test_a_double_click_on_play_does_not_land_on_the_board(home):
    driver = Driver(home)
    play = driver.centre_of("play") - Point(0, 28)
    driver.click_at(play)
    assert driver.scene.view.layout.cell_at(play) is not None
    driver.click_at(play, after=0.05)
    assert moves(driver) == ()


def test_rapid_clicks_on_different_cells_all_count_between_people(home):
    driver = playing(home)
    for cell in (0, 4, 8):
        driver.click_at(driver.centre_of_cell(cell), after=0)
    assert moves(driver) == (0, 4, 8)


def test_clicks_and_keys_during_the_ais_turn_do_nothing(home):
    driver = thinking(home)
    driver.play("c3")
    driver.press("KP_3", "RETURN")
    assert moves(driver) == (0,)
    assert driver.scene.runner.move_request().seat.kind == "perfect"
    assert (
        driver.scene.session.name_of(driver.scene.game.position.to_move) in driver.scene.status()[0]
    )
    driver.worker.stalled = False
    driver.wait(1)
    assert moves(driver) == (0, 4)


def test_nothing_is_played_after_the_end(home):
    driver = playing(home)
    driver.play(*X_WINS, "c2")
    driver.press("KP_3")
    assert len(moves(driver)) == 5
    game, (headline, detail) = driver.scene.game, driver.scene.status()
    assert (game.winner, detail) == ("X", game.board.describe_ending(game.position))
    assert driver.scene.session.name_of(game.winner) in headline


@pytest.mark.parametrize("key", ["n", "u"])
def test_an_answer_to_a_game_that_has_changed_is_dropped(home, key):
    driver = thinking(home)
    for _ in range(20):
        driver.press(key, key)
        driver.play("a1")
    driver.press(key)
    driver.play("b2")
    driver.worker.stalled = False
    driver.wait(2)
    assert moves(driver) in {(4, corner) for corner in (0, 2, 6, 8)}


def test_an_answer_that_has_arrived_but_not_landed_is_dropped_too(home):
    driver = playing(home, o="perfect")
    driver.play("a1")
    driver.step()
    driver.step()
    driver.press("u")
    driver.wait(2)
    assert moves(driver) == ()


def test_leaving_while_the_ai_thinks_and_continuing_gets_one_answer(home):
    driver = thinking(home)
    for _ in range(20):
        driver.press("ESCAPE", "ESCAPE")
        assert isinstance(driver.scene, MenuScene)
        driver.press("c")
    driver.worker.stalled = False
    driver.wait(2)
    assert moves(driver) == (0, 4)


def test_the_ai_carries_on_after_the_help_page(home):
    driver = thinking(home)
    driver.press("F1", "ESCAPE")
    driver.worker.stalled = False
    driver.wait(2)
    assert moves(driver) == (0, 4)


def test_quitting_while_the_ai_thinks_keeps_the_game(home):
    driver = thinking(home)
    driver.step(*[pygame.event.Event(pygame.QUIT)] * 3)
    assert not driver.app.running
    again = Driver(home)
    again.press("RETURN")
    again.wait(1)
    assert moves(again) == (0, 4)


def test_a_rematch_swaps_sides_and_its_score_survives_a_restart(home):
    driver = playing(home)
    driver.play(*X_WINS)
    loser = driver.scene.session.name_of(driver.scene.game.winner.opponent)
    driver.click("new")
    again = Driver(home)
    again.click("continue")
    assert again.scene.runner.score == (1, 0, 0)
    again.play(*X_WINS)
    assert loser in again.scene.status()[0]


def test_looking_at_a_new_game_does_not_replace_the_saved_one(home):
    playing(home).play("a1")
    start_match(Driver(home).context, "3x3", "human", "easy")
    assert next(iter(Driver(home).context.records.games)).moves == (0,)


def test_undo_and_redo_go_to_the_players_turn(home):
    driver = playing(home, o="perfect")
    driver.play("a1")
    driver.wait(1)
    driver.click("undo")
    assert moves(driver) == ()
    driver.click("redo")
    assert moves(driver) == (0, 4)


@pytest.mark.parametrize("board", BOARDS)
def test_two_ais_play_to_the_end(home, board):
    driver = playing(home, board, "hard", "easy", size=(360, 640))
    driver.press("f", "f")
    driver.until(lambda: driver.scene.game.is_over)
    assert sum(driver.scene.runner.score) == 1


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (1120, 720)])
def test_no_button_moves_when_a_watched_game_ends(home, size):
    driver = playing(home, "3x3", "perfect", "perfect", size=size)
    keys = "pause", "step", "speed", "review", "undo", "redo", "new"
    places = list(map(driver.centre_of, keys))
    for _ in range(12):
        driver.click_at(places[1])
        driver.wait(0.5)
    assert (len(moves(driver)), list(map(driver.centre_of, keys))) == (9, places)
    assert driver.widget("review").enabled


def test_two_ais_can_be_paused_stepped_and_sped_up(home):
    driver = playing(home, "4x4x4", "random", "random", size=(360, 640))
    driver.press("p")
    driver.wait(2)
    assert moves(driver) == ()
    driver.press("s")
    driver.wait(2)
    assert len(moves(driver)) == 1
    driver.press("p")
    driver.wait(2)
    slow = len(moves(driver)) - 1
    driver.press("f", "f")
    driver.wait(2)
    assert len(moves(driver)) - 1 - slow > slow > 0


@pytest.mark.parametrize(
    ("board", "keys", "played"),
    [
        ("3x3", "KP_7 KP_3 2 LEFT DOWN SPACE", (0, 8, 1, 3)),
        ("3x3x3", "KP_7 PAGEDOWN KP_9 1 RETURN UP LEFT RETURN", (9, 20, 2, 1)),
        ("4x4x4", "KP_3 KP_5 4 RETURN DOWN DOWN RETURN PAGEDOWN RETURN", (26, 58, 62, 14)),
    ],
)
def test_keys_play(home, board, keys, played):
    driver = playing(home, board)
    driver.press(*keys.split())
    assert moves(driver) == played


def test_enter_shows_a_hidden_cursor_before_it_plays(home):
    driver = Driver(home)
    driver.click("play")
    driver.press("RETURN")
    assert moves(driver) == ()
    driver.press("RETURN")
    assert moves(driver) == (4,)


def test_a_controller_goes_from_the_menu_through_a_move_and_an_undo(home):
    driver = Driver(home)

    def push(*names):
        for name in names:
            button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
            for kind in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP):
                driver.step(pygame.event.Event(kind, button=button))

    push("A", "DPAD_UP")
    for value in (-25_000, -30_000, -15_000, 0):
        axis = pygame.CONTROLLER_AXIS_LEFTX
        driver.step(pygame.event.Event(pygame.CONTROLLERAXISMOTION, axis=axis, value=value))
    push("A")
    assert moves(driver) == (0,)
    push("X", "A")
    assert moves(driver) == ()
    push("B")
    assert isinstance(driver.scene, MenuScene)


def test_enter_starts_a_rematch_but_not_at_once(home):
    driver = playing(home)
    driver.play(*X_WINS)
    driver.press("RETURN", "RETURN")
    assert len(moves(driver)) == 5
    driver.wait(2)
    driver.press("RETURN", "RETURN", "RETURN")
    assert (moves(driver), driver.scene.runner.score) == ((), (1, 0, 0))


@pytest.mark.parametrize("size", [(360, 640), (640, 480), (1120, 720)])
def test_a_notice_leaves_the_board_free(home, size):
    driver = playing(home, "4x4x4", size=size)
    driver.context.notify("Nothing can be saved in /home/player/data. You can still play.")
    driver.step()
    driver.play(0, 3, 60, 63)
    assert (len(moves(driver)), len(driver.context.notices)) == (4, 1)
