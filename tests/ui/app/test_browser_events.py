import pygame
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ui.app.browser_events import pygame_event
from game.ui.toolkit import Action, Controls, Digit, PastedText, Phase, Point, Pointer, Scroll, Turn

NO_MODIFIERS = dict.fromkeys(("shiftKey", "altKey", "ctrlKey", "metaKey"), False)


def meanings(*page_events):
    controls = Controls()
    events = filter(None, map(pygame_event, page_events))
    inputs = (controls.translate(event, 9, 1, Point(390, 844)) for event in events)
    return list(filter(None, inputs))


def key(name, code, **modifiers):
    return {"type": "keydown", "key": name, "code": code, **NO_MODIFIERS, **modifiers}


def finger(kind, x=10, y=20, name=1, ms=0):
    return {"type": kind, "x": x, "y": y, "touch": True, "pointerId": name, "timeStamp": ms}


@pytest.mark.parametrize(
    ("event", "meaning"),
    [
        (key("U", "KeyU"), Action.UNDO),
        (key("z", "KeyY", ctrlKey=True), Action.UNDO),  # German
        (key("&", "Digit1"), Digit(1, False)),  # French
        (key("\N{CYRILLIC SMALL LETTER GHE}", "KeyU"), Action.UNDO),
        (key("Home", "Numpad7"), Digit(7, True)),  # Num Lock is off.
        (key("+", "NumpadAdd"), Action.LAYER_DOWN),
        (key(" ", "Space"), Action.CONFIRM),
        (key("ArrowLeft", "ArrowLeft", shiftKey=True), Turn(Point(-1, 0))),
        (key("c", "KeyC", metaKey=True), Action.COPY),
        (key("o", "KeyO"), Action.OPEN),
        (key("Delete", "Delete"), Action.DELETE),
        ({"type": "paste", "text": "b2 a1"}, PastedText("b2 a1")),
        ({"type": "wheel", "notches": 2}, Scroll(2)),
        ({"type": "button", "index": 1, "value": 1}, Action.BACK),
        ({"type": "axis", "index": 1, "value": -0.9}, Action.UP),
    ],
)
def test_an_event_means_what_it_does_on_a_desktop(event, meaning):
    assert meanings(event) == [meaning]


def test_a_tap_is_a_press_and_a_release_at_its_very_point():
    tap = map(finger, ("pointerdown", "pointerup", "pointerleave"))
    phases = Phase.PRESS, Phase.RELEASE
    assert meanings(*tap) == [Pointer(phase, Point(10, 20), True) for phase in phases]


def test_a_touch_that_the_phone_takes_over_is_released_off_the_screen():
    _, release = meanings(finger("pointerdown"), finger("pointercancel"))
    assert release.phase is Phase.RELEASE
    assert release.at.x < 0


def test_a_tap_counts_beside_a_resting_finger():
    tap = [finger(kind, 200, 300, name=2, ms=500) for kind in ("pointerdown", "pointerup")]
    _, *rest = meanings(finger("pointerdown"), *tap, finger("pointerup", ms=900))
    assert rest == [Pointer(phase, Point(200, 300), True) for phase in (Phase.PRESS, Phase.RELEASE)]


@pytest.mark.parametrize(("ms", "repeated"), [(200, True), (600, False)])
def test_a_double_tap_is_timed_by_the_page_and_not_by_the_frame(ms, repeated):
    events = finger("pointerdown"), finger("pointerup"), finger("pointerdown", name=2, ms=ms)
    assert meanings(*events)[-1].repeated is repeated


@given(st.text(), st.text())
def test_any_key_is_one_event(name, code):
    assert pygame_event(key(name, code)).type == pygame.KEYDOWN
