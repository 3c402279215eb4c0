"""Endings, and what the panel says around them."""

from itertools import pairwise

import pygame
import pytest

from game.match import Ink
from game.records import TEXT_SIZES, VIEW_NAMES, Career
from game.rules import Player
from game.ui.scenes.common import Confetti, ConfirmDialog, MoveList
from game.ui.scenes.game import Scoreboard, start_match
from game.ui.scenes.home import MenuScene
from game.ui.scenes.online.elsewhere import continue_match
from game.ui.scenes.review import ReviewScene
from game.ui.toolkit import STRONG, Canvas, Card, Status
from tests.support.learners import store_in
from tests.support.matches import (
    DRAWN,
    O_WINS,
    X_WINS,
    counts,
    finished,
    play,
    ratings,
    records_in,
    running,
    unfinished,
)
from tests.support.playing import moves, playing, results
from tools.harness.driver import Driver

SIZES = [(360, 640), (640, 360), (1120, 720)]
WINS = {
    "3x3": "a1 a2 b2 b1 c3",
    "3x3x3": "b2.2 a1.1 c1.1 b1.2 a3.3",
    "4x4x4": "a4.1 a1.1 b4.2 b1.1 c4.3 c1.1 d4.4",
}
DEAD = DRAWN.rsplit(maxsplit=1)[0]


def after(driver, cells):
    """Both sides' moves, whoever has the seats."""
    play(driver.scene.runner, cells)
    driver.step()
    return driver


def shown(driver, kind):
    return [widget for widget in driver.scene.widgets() if isinstance(widget, kind)]


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize(
    ("board", "view"),
    [("3x3", "stacked"), *((board, view) for board in list(WINS)[1:] for view in VIEW_NAMES)],
)
def test_the_moment_never_covers_the_winning_line(home, board, view, size):
    driver = playing(home, board, size=size)
    driver.context.change_settings(view=view)
    after(driver, WINS[board])
    [line], thrown = driver.scene.game.position.winning_lines, 0
    layer = Canvas(pygame.Surface(size, pygame.SRCALPHA))
    while driver.scene.end_animation.ending:
        layer.surface.fill((0, 0, 0, 0))
        for widget in shown(driver, Card | Confetti):
            widget.draw(layer)
        over_board = layer.surface.subsurface(layer.pixels(driver.scene.view.box))
        thrown += bool(over_board.get_bounding_rect())
        pairs = pairwise(map(driver.centre_of_cell, line))
        for point in (start.toward(end, step / 8) for start, end in pairs for step in range(9)):
            near = pygame.Rect(point.x - 10, point.y - 10, 20, 20).clip(layer.surface.get_rect())
            assert not layer.surface.subsurface(near).get_bounding_rect()
        driver.step(seconds=0.15)
    assert thrown > 5


def test_a_moment_ends_by_itself_and_comes_only_with_the_move(home):
    driver = after(playing(home), X_WINS)
    driver.wait(1.5)
    assert shown(driver, Confetti)
    driver.wait(1.5)
    assert not driver.step()
    driver.press("u", "r")
    assert not driver.scene.end_animation.ending
    driver.press("ESCAPE")
    continue_match(driver.context, next(iter(driver.context.records.games)))
    assert driver.scene.game.position.is_over
    assert not driver.scene.end_animation.ending
    driver.press("n")
    assert shown(after(driver, X_WINS), Confetti)


@pytest.mark.parametrize("way", ["RETURN", "SPACE", "z", "LEFT", "5", "click", "tap"])
def test_any_key_or_press_skips_it_and_leaves_the_game_on_the_board(home, way):
    driver = after(playing(home, "3x3x3"), WINS["3x3x3"])
    driver.wait(1.6 if way == "RETURN" else 0.2)  # By then Rematch has the focus.
    if way in ("click", "tap"):
        driver.click_at(driver.centre_of_cell(0), touch=way == "tap", after=0)
    else:
        driver.press(way)
    assert (driver.scene.end_animation.ending, len(moves(driver))) == (None, 5)
    driver.step()
    assert not driver.step()


def test_moving_the_mouse_skips_nothing_and_escape_still_leaves(home):
    driver = after(playing(home), X_WINS)
    driver.point(pygame.MOUSEMOTION, driver.centre_of_cell(0))
    assert driver.scene.end_animation.ending
    driver.press("ESCAPE")
    assert isinstance(driver.scene, MenuScene)


def test_with_reduced_motion_the_winner_is_named_and_nothing_moves(home):
    driver = playing(home, size=SIZES[0])
    driver.context.change_settings(reduced_motion=True)
    after(driver, X_WINS)
    assert [card.owner for card in shown(driver, Card)] == [Ink.GOLD]
    assert not driver.step()
    assert driver.step(seconds=3)
    assert shown(driver, Scoreboard)


def test_a_loss_has_its_own_look_and_leads_to_the_review_from_the_hints_place(home):
    driver = playing(home, o="easy")
    place = driver.centre_of("hint")
    after(driver, O_WINS)
    [card] = shown(driver, Card | Confetti)
    assert (card.owner, card.emblem, card.filled) == (Ink.LOSS, "cloud", True)
    assert driver.widget("review").label == "See why"
    driver.click_at(place)
    assert isinstance(driver.scene, ReviewScene)


@pytest.mark.parametrize("opponent", ["easy", "menace"])
def test_the_rematch_of_a_dead_game_counts_it_once_as_a_draw(home, opponent):
    driver = playing(home, o=opponent, rated=True)
    assert not driver.widget("new").primary
    after(driver, DEAD)
    assert driver.widget("new").primary
    driver.press("n", "n", "u")
    saved, runner = records_in(home), driver.scene.runner
    assert (runner.score, runner.game.pairing.lone_person) == ((0, 0, 1), Player.O)
    assert [game.winner for game in finished(saved)] == [None]
    assert unfinished(saved) == [()]  # Only the rematch waits.
    assert tuple(counts(saved, opponent)) == (0, 1, 0)
    assert [(each.score, each.rated) for each in results(saved)] == [(0.5, True)] * (
        opponent == "easy"
    )
    assert store_in(home).state.learner.games == (opponent == "menace")


def test_a_seat_keeps_its_row_and_colour_through_rematches_and_in_the_review(home):
    def colour_of_first_mark():
        driver.settle()
        at = driver.centre_of_cell("a1")
        seen = driver.window.surface.get_at((round(at.x), round(at.y)))
        return "x" if seen.r > seen.b else "o"

    driver, names = playing(home), []
    for colour in "xox":
        after(driver, "a1 b1")
        names.append([row.name for row in shown(driver, Scoreboard)[0].rows])
        assert colour_of_first_mark() == colour
        after(driver, "c1 b2 a2 b3").press("a", "END")
        assert colour_of_first_mark() == colour
        driver.press("ESCAPE", "n")
    assert names == [names[0]] * 3


def remarks(driver):
    return [row.remark for row in shown(driver, Scoreboard)[0].rows]


@pytest.mark.parametrize("key", ["h", "u"])
@pytest.mark.parametrize("refusal", ["RETURN", "ESCAPE"])
def test_help_in_a_rated_game_warns_first_and_declining_changes_nothing(home, key, refusal):
    driver = after(playing(home, o="easy", rated=True), "a1 b1")
    before = driver.scene.game
    driver.press(key)
    assert isinstance(driver.scene, ConfirmDialog)
    driver.press(refusal)
    driver.settle()
    assert [driver.scene.game] == list(records_in(home).games) == [before]
    assert (remarks(driver), driver.scene.advice.status()) == (["Rated", ""], None)


@pytest.mark.parametrize(("key", "left"), [("h", (0, 1)), ("u", ())])
def test_help_counts_a_rated_loss_and_play_goes_on_as_practice_until_the_next_game(home, key, left):
    driver = after(playing(home, o="easy", rated=True), "a1 b1")
    assert remarks(driver) == ["Rated", ""]
    driver.press(key)
    driver.click("agree")
    driver.settle()
    assert (remarks(driver), moves(driver)) == (["Practice", ""], left)
    assert bool(driver.scene.advice.status()) == (key == "h")
    after(driver, "a2 b2 a3" if left else X_WINS)
    assert driver.scene.game.winner is Player.X
    assert [(each.score, each.rated) for each in results(records_in(home))] == [(0, True)]
    driver.press("n")
    assert remarks(driver) == ["Rated", ""]


@pytest.mark.parametrize("key", ["h", "u"])
def test_a_new_players_games_are_unrated_and_help_gives_no_warning(home, key):
    driver = after(playing(home, o="easy"), "a1 b1")
    assert remarks(driver) == ["", ""]
    driver.press(key)
    assert (driver.scene.game.helped, results(records_in(home))) == (True, [])
    driver.press("n")
    assert shown(after(driver, X_WINS), Card)[0].note == ""
    assert ratings(records_in(home)) == []


@pytest.mark.parametrize("cells", ["a1 b1", DEAD])
def test_new_says_what_became_of_a_rated_game(home, cells):
    driver = after(playing(home, o="easy", rated=True), cells)
    driver.press("n")
    news = str(ratings(records_in(home))[0]) if cells == DEAD else "waits on your page"
    assert news in driver.context.answer


def test_only_a_rated_game_tells_of_the_rating(home):
    driver = after(playing(home, o="easy", rated=True), X_WINS)
    [rating] = ratings(records_in(home))
    assert str(rating) in shown(driver, Card)[0].note
    driver.press("n")
    after(driver, "a1 a2 b1").press("h")
    driver.click("agree")
    assert shown(after(driver, "b2 c1"), Card)[0].note == ""


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("expert", [False, True])
def test_only_an_expert_is_told_the_cells(home, size, expert):
    driver = playing(home, size=size)
    driver.context.change_settings(expert=expert)
    after(driver, "b2")
    assert ["b2" in each.describe().name for each in shown(driver, MoveList)] == [True] * expert
    assert "b2" not in driver.scene.status()[1]


@pytest.mark.parametrize("expert", [False, True])
def test_the_widest_name_loses_no_other_word(home, expert):
    name = "W" * 16
    driver = Driver(home)
    driver.context.change_settings(player=driver.context.records.profiles.add(name), expert=expert)
    start_match(driver.context, "3x3x3", "human", "human")
    for cells in ("b2.2 a1.1", "c1.1 b1.2 a3.3"):
        after(driver, cells)
        for text_size in (TEXT_SIZES[0], TEXT_SIZES[-1]):
            driver.context.change_settings(text_size=text_size)
            for size in SIZES:
                driver.resize(size)
                canvas = driver.context.canvas
                for status in shown(driver, Status):
                    width = canvas.text_width(status.headline, STRONG) / canvas.text_zoom
                    assert width <= status.box.width
                for card in shown(driver, Card):
                    canvas.surface.fill("black")
                    canvas.surface.set_colorkey("black")
                    card.draw(canvas)
                    assert canvas.surface.get_bounding_rect() == canvas.pixels(card.box)


def test_the_career_is_read_during_a_game_rather_than_at_its_end(home, monkeypatch):
    running(records_in(home), X_WINS, o="easy")
    taken = []
    monkeypatch.setattr(Career, "_rate", lambda _, game: taken.append(game))
    playing(home, o="easy").settle()
    assert len(taken) == 1


def test_home_does_not_offer_a_game_whose_moves_are_all_undone(home):
    driver = after(playing(home), "b2")
    driver.press("u", "ESCAPE")
    driver.wait(0.5)
    assert "continue" not in [each.key for each in driver.scene.widgets()]


def test_gravity_is_not_called_a_cube(home):
    assert playing(home, "4x4x4-gravity").scene.status()[1].endswith("Drag to turn the board.")


def test_the_flat_cells_of_the_largest_cube_fit_a_finger_on_a_phone(home):
    driver = playing(home, "4x4x4", view="flat", size=(390, 844))
    assert driver.scene.view.layout.cell_size >= 44
