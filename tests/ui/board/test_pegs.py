from itertools import product
from random import Random

import pygame
import pytest

from game.match import Picture, Stroke, Tint
from game.records import THEME_NAMES, VIEW_NAMES
from game.rules import VARIANTS, Position, read_cell
from game.ui.board import VIEWS, Pose, ViewState, board_shapes, overlays
from game.ui.toolkit import THEMES, TOUCH, Box, Point
from tests.support.playing import moves, pixels, playing

BOARD = VARIANTS["4x4x4-gravity"]
PHONES = [(360, 640), (640, 360)]


def cells(names):
    return tuple(read_cell(BOARD, name) for name in names.split())


def gravity(home, view="turning", size=PHONES[0], **settings):
    driver = playing(home, BOARD.name, view=view, size=size)
    driver.context.change_settings(**{"reduced_motion": True, **settings})
    return driver


def tap(driver, at):
    driver.click_at(at, touch=True)
    driver.settle()


def by_finger(home, **options):
    driver = gravity(home, **options)
    box = driver.widget("board").box
    tap(driver, Point(box.x + 1, box.y + 1))
    return driver


def test_the_landing_cell_is_the_one_legal_move_on_its_peg():
    rng, position = Random(1), Position(BOARD)
    while not position.is_over:
        for cell in range(BOARD.cell_count):
            legal = set(position.legal_moves()) & set(BOARD.peg_of(cell))
            assert {position.landing(cell)} == (legal or {cell % 16})
        position = position.play(rng.choice(position.legal_moves()))


@pytest.mark.parametrize("pose", [VIEWS["stacked"], VIEWS["turning"], Pose(117, turning=1)])
def test_every_peg_can_be_picked_on_a_full_board(pose):
    layout = pose.layout(BOARD, Box(0, 0, 700, 700), 1)
    for top in range(16):
        assert layout.cell_at(layout.centre_of(top), range(64)) % 16 == top


@pytest.mark.parametrize("view", VIEW_NAMES)
def test_any_cell_of_a_peg_plays_its_lowest_and_a_full_peg_is_refused(home, view):
    driver = gravity(home, view)
    driver.play("b2.1", "b2.4", "b2.3", "b2.4")
    driver.play("b2.2")
    assert moves(driver) == cells("b2.4 b2.3 b2.2 b2.1")
    driver.press("u")
    driver.play("b2.4", "d4.1")
    assert moves(driver)[3:] == cells("b2.1 d4.4")


@pytest.mark.parametrize("view", VIEW_NAMES)
def test_arrows_stop_at_the_last_peg_and_layer_keys_do_nothing(home, view):
    driver = gravity(home, view)
    driver.press(*["LEFT"] * 5, *["UP"] * 5, "RETURN")
    before = pixels(driver)
    driver.press("PAGEUP", "PAGEDOWN", "PAGEDOWN", "1")
    assert pixels(driver) == before
    driver.press("RETURN", *["RIGHT"] * 5, *["DOWN"] * 5, "RETURN")
    assert moves(driver) == cells("a1.4 a1.3 d4.4")


@pytest.mark.parametrize(("view", "size"), list(product(VIEW_NAMES, PHONES)))
def test_one_tap_on_a_key_of_44_pixels_plays(home, view, size):
    driver = by_finger(home, view=view, size=size)
    board = driver.widget("board")
    keys = board.keypad.keys()
    for key in keys.values():
        assert min(key.width, key.height) * driver.context.canvas.scale >= TOUCH
        assert key.inset(0.1).centre in board.box
        assert key.bottom <= board.box.bottom + 0.1
        assert key.centre not in board.keypad.cube_box
    for top in (0, 0, 15):
        tap(driver, Point(keys[top].x + 2, keys[top].y + 2))
    assert moves(driver) == cells("a1.4 a1.3 d4.4")


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_the_touch_that_opens_the_keypad_plays_nothing(home, reduced_motion):
    driver = gravity(home, reduced_motion=reduced_motion)
    box = driver.widget("board").box
    tap(driver, Point(box.centre.x, box.bottom - 20))
    assert driver.widget("board").keypad
    assert moves(driver) == ()


def test_a_finger_turns_the_toy_without_playing_and_the_keypad_turns_too(home):
    driver = by_finger(home)
    view = driver.widget("board")
    start, corner = view.layout.centre_of(cells("a4.4")[0]), view.keypad.keys()[0]
    tap(driver, start)
    for reach in (Point(0, -20), Point(260, 0)):
        driver.point(pygame.MOUSEBUTTONDOWN, start, touch=True, seconds=1)
        driver.point(pygame.MOUSEMOTION, start + reach, touch=True)
        driver.point(pygame.MOUSEBUTTONUP, start + reach, touch=True)
        driver.settle()
    assert moves(driver) == ()
    assert view.keypad.keys()[0] != corner
    for _ in range(2):
        tap(driver, view.layout.centre_of(cells("c2.1")[0]))
    assert moves(driver) == cells("c2.4")


def test_the_keypad_makes_way_for_a_win_and_returns_on_undo(home):
    driver = by_finger(home)
    for name in ["a1.4", "b1.4"] * 3 + ["a1.4"]:
        tap(driver, driver.centre_of_cell(name))
    assert driver.scene.game.position.winner
    assert not driver.widget("board").keypad
    tap(driver, driver.centre_of("undo"))
    assert driver.widget("board").keypad


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_bead_slides_unless_motion_is_reduced(home, reduced_motion):
    driver = gravity(home, reduced_motion=reduced_motion)
    driver.play("b2.4")
    driver.step(seconds=0.25)
    assert driver.context.canvas.moving is not reduced_motion
    driver.wait(0.5)
    assert not driver.context.canvas.moving


@pytest.mark.parametrize(("view", "theme"), list(zip(VIEW_NAMES, THEME_NAMES, strict=False)))
def test_advice_shows_on_a_floating_cell(home, view, theme):
    canvas = gravity(home, size=(720, 480), theme=theme).context.canvas
    layout, (cell,) = VIEWS[view].layout(BOARD, Box(0, 0, 480, 480), 1), cells("b2.2")

    def around_the_cell(**advice):
        canvas.surface.fill(canvas.theme.background)
        canvas.draw(board_shapes(canvas, layout, Picture(Position(BOARD), **advice), ViewState()))
        area = canvas.pixels(Box.at(layout.centre_of(cell), 56, 56))
        return pygame.image.tobytes(canvas.surface.subsurface(area), "RGB")

    looks = [
        around_the_cell(),
        around_the_cell(rings={cell: None}),
        around_the_cell(tints={cell: Tint(None)}),
        around_the_cell(labels={cell: "+1"}),
        around_the_cell(ghosts=(cell,)),
        around_the_cell(strokes=(Stroke(cells("a2.2 b2.2 c2.2 d2.2"), None),)),
    ]
    assert len(set(looks)) == len(looks)


def test_a_threat_that_must_wait_is_drawn_fainter():
    def threat_after(names):
        position = Position.after(BOARD, names.split())
        picture = Picture(position, strokes=(Stroke(cells("a1.3 b1.3 c1.3 d1.3"), None),))
        return next(overlays.traces(picture, ViewState(), THEMES["dark"]))

    opening = "a1.4 a1.3 b1.4 b1.3 c1.4 c1.3 a4.4"
    assert threat_after(opening).opacity < threat_after(f"{opening} d1.4").opacity


@pytest.mark.parametrize("by_keys", [False, True])
def test_a_full_peg_is_explained_until_the_next_deed(home, by_keys):
    driver = gravity(home, "turning")
    driver.play(*["b2.4"] * 4)
    assert not driver.context.answer
    if by_keys:
        driver.press("RETURN")
    else:
        driver.play("b2.4")
    assert driver.context.answer == "That peg is full."
    driver.press("h")
    assert not driver.context.answer
