"""A slip of the hand does no harm, and what is meant still counts."""

import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pygame.event import Event

from game.ui.toolkit import Phase, Point, Pointers
from tests.support.playing import moves, playing
from tools.harness.driver import Driver
from tools.harness.tour import LOST_TO_A_FORK, choose, follow, game, review

PHONE = 390, 844
DOWN, MOVE, UP = pygame.FINGERDOWN, pygame.FINGERMOTION, pygame.FINGERUP
AS_MOUSE = {DOWN: pygame.MOUSEBUTTONDOWN, MOVE: pygame.MOUSEMOTION, UP: pygame.MOUSEBUTTONUP}
EDGE = Point(3, 3)


class Touchscreen:
    """Reports fingers as SDL does: each as a finger, and the first as a mouse before that."""

    def __init__(self, driver):
        self.driver, self.first = driver, None

    def send(self, kind, finger, at, after=0.02):
        width, height = self.driver.window.surface.get_size()
        events = [Event(kind, touch_id=1, finger_id=finger, x=at.x / width, y=at.y / height)]
        if kind == DOWN and self.first is None:
            self.first = finger
        if finger == self.first:
            events.insert(0, Event(AS_MOUSE[kind], pos=(at.x, at.y), button=1, touch=True))
            self.first = None if kind == UP else finger
        self.driver.step(*events, seconds=after)

    def slide(self, start, by, finger=2, after=0.5):
        self.send(DOWN, finger, start, after)
        for share in (0.25, 0.5, 0.75, 1):
            self.send(MOVE, finger, start + by * share)
        self.send(UP, finger, start + by)

    def tap(self, at, finger=2, after=0.5):
        self.slide(at, Point(0, 0), finger, after)


@pytest.mark.parametrize(("touch", "apart"), [(False, 7), (True, 7), (True, 20), (True, 40)])
def test_two_taps_on_play_do_not_play_a_cell(home, touch, apart):
    driver = Driver(home)
    play = driver.centre_of("play") - Point(0, 28)
    driver.click_at(play, touch)
    assert driver.scene.view.layout.cell_at(play - Point(apart, 0)) is not None
    driver.click_at(play - Point(apart, 0), touch, after=0.25)
    assert moves(driver) == ()
    driver.click_at(play, touch)
    assert len(moves(driver)) == 1


def test_a_double_tap_across_the_edge_of_two_cells_plays_one(home):
    driver = playing(home, size=PHONE)
    screen, edge = (
        Touchscreen(driver),
        driver.centre_of_cell(0).toward(driver.centre_of_cell(1), 0.5),
    )
    screen.tap(edge - Point(10, 0))
    screen.tap(edge + Point(10, 0), after=0.2)
    assert moves(driver) == (0,)


@pytest.mark.parametrize(("board", "taps"), [("3x3", 1), ("4x4x4", 2)])
def test_quick_taps_on_neighbouring_cells_all_count(home, board, taps):
    driver = playing(home, board, view="flat", size=(360, 640))
    screen = Touchscreen(driver)
    for cell in (0, 1, 4):
        for _ in range(taps):
            screen.tap(driver.centre_of_cell(cell), after=0.05)
    assert moves(driver) == (0, 1, 4)


@pytest.mark.parametrize("by", [Point(16, 0), Point(0, 16), Point(-25, 25)])
@pytest.mark.parametrize("on_a_cell", [True, False])
def test_a_short_slide_changes_nothing(home, by, on_a_cell):
    driver = playing(home, "4x4x4", view="stacked", size=PHONE)
    start = driver.centre_of_cell(21) if on_a_cell else driver.centre_of("board") - Point(150, 200)
    Touchscreen(driver).slide(start, by)
    assert (moves(driver), Driver(home).context.settings.view) == ((), "stacked")


@pytest.mark.parametrize("resting", [False, True])
def test_a_real_drag_turns_the_cube(home, resting):
    driver = playing(home, "4x4x4", view="stacked", size=PHONE)
    screen = Touchscreen(driver)
    if resting:
        screen.send(DOWN, 1, EDGE)
    screen.slide(driver.centre_of_cell(21), Point(80, 0), after=2)
    assert (moves(driver), driver.context.settings.view) == ((), "turning")


@pytest.mark.parametrize("size", [PHONE, (2240, 1440)])
def test_taps_count_beside_a_resting_finger_which_itself_plays_nothing(home, size):
    driver = playing(home, size=size)
    screen, rest = Touchscreen(driver), driver.centre_of_cell(0)
    screen.send(DOWN, 1, rest)
    for creep, cell in enumerate((4, 8, 2)):
        screen.tap(driver.centre_of_cell(cell))
        screen.send(MOVE, 1, rest + Point(10 * creep, 0))
    screen.tap(driver.centre_of("undo"))
    screen.send(UP, 1, rest)
    assert moves(driver) == (4, 8)
    screen.tap(rest)
    assert moves(driver) == (4, 8, 0)


def test_taps_count_when_the_resting_finger_came_second(home):
    driver = playing(home)
    screen = Touchscreen(driver)
    screen.send(DOWN, 1, EDGE)
    screen.send(DOWN, 3, EDGE + Point(0, 100))
    screen.send(UP, 1, EDGE)
    screen.tap(driver.centre_of_cell(4))
    assert moves(driver) == (4,)


@pytest.mark.parametrize("board", ["3x3", "4x4x4"])
@pytest.mark.parametrize(
    ("stagger", "spreads"),
    [(0, (0, 0)), (0, (-50, 50)), (0.4, (0, 50)), (0.4, (-50, 0)), (2, (-50, 50))],
)
def test_a_pinch_or_a_two_finger_tap_neither_turns_nor_plays(home, board, stagger, spreads):
    driver = playing(home, board, view="stacked")
    screen, starts = Touchscreen(driver), [driver.centre_of_cell(cell) for cell in (3, 5)]
    for finger, start in enumerate(starts):
        screen.send(DOWN, finger, start, stagger)
    for kind, share in ((MOVE, 0.3), (MOVE, 0.6), (MOVE, 1), (UP, 1)):
        for finger in (1, 0):
            screen.send(kind, finger, starts[finger] + Point(spreads[finger] * share, 0))
    assert (moves(driver), driver.context.settings.view) == ((), "stacked")
    assert not driver.scene.view.prompt


def test_fingers_on_a_trackpad_play_nothing(home):
    driver = playing(home)
    for kind in (DOWN, UP):
        driver.step(Event(kind, touch_id=1, finger_id=1, x=0.3, y=0.5))
    assert moves(driver) == ()


@given(
    st.lists(st.tuples(st.sampled_from([DOWN, MOVE, UP]), st.integers(0, 3), st.integers(0, 99)))
)
def test_whatever_fingers_did_before_a_later_tap_counts(history):
    pointers = Pointers()

    def phase(kind, finger, x, now):
        event = Event(AS_MOUSE[kind], pos=(x, 0), button=1, touch=True, finger_id=finger)
        pointer = pointers.translate(event, now, 1, Point(*PHONE))
        return pointer and pointer.at.x > 0 and pointer.phase

    for step, event in enumerate(history):
        phase(*event, now=step / 10)
    later = len(history) + 1
    assert [phase(kind, 9, 50, later) for kind in (DOWN, UP)] == [Phase.PRESS, Phase.RELEASE]


def enter(driver):
    driver.press("RETURN")


def button_a(driver):
    kinds = pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP
    driver.step(*(Event(kind, button=pygame.CONTROLLER_BUTTON_A) for kind in kinds))


def keep_pressing(driver, key, confirm, pause):
    driver.scene.focus = key
    for _ in range(12):
        confirm(driver)
        driver.wait(pause)


@pytest.mark.parametrize("confirm", [enter, button_a])
@pytest.mark.parametrize("pause", [0.1, 1])
def test_pressing_on_after_undo_or_redo_has_run_out_plays_nothing(home, confirm, pause):
    driver = playing(home)
    driver.press("1", "2", "3")
    keep_pressing(driver, "undo", confirm, pause)
    assert moves(driver) == ()
    keep_pressing(driver, "redo", confirm, pause)
    assert moves(driver) == (0, 1, 2)
    driver.press("TAB", "DOWN", "RETURN")
    assert moves(driver) == (0, 1, 2, 5)


def test_a_run_of_presses_does_not_follow_the_focus_on_to_the_board(home):
    driver = follow(Driver(home), [game("3x3", LOST_TO_A_FORK), review, choose("try-again")])
    before = moves(driver)
    driver.press("5")
    driver.wait(2)
    keep_pressing(driver, "undo", enter, 0.3)
    assert moves(driver) == before
    driver.wait(1)
    driver.scene.focus = "board"
    enter(driver)
    assert moves(driver) == (*before, 4)
