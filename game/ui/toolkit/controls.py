"""Turns pygame's events into inputs: keys, the mouse, fingers and game controllers."""

from collections.abc import Hashable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import cast

import pygame

from game.ui.toolkit.geometry import Point
from game.ui.toolkit.inputs import (
    ARROWS,
    SLIP,
    Action,
    DroppedFile,
    Input,
    Phase,
    Pointer,
    Scroll,
    Turn,
    TypedText,
    input_for_key,
    is_editing_key,
)

GIVEN = pygame.USEREVENT
"""The type of an event that carries an `input` for which SDL has none, such as pasted text."""

_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.08

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Action.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Action.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Action.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Action.RIGHT,
    pygame.CONTROLLER_BUTTON_A: Action.CONFIRM,
    pygame.CONTROLLER_BUTTON_B: Action.BACK,
    pygame.CONTROLLER_BUTTON_X: Action.NEXT,
    pygame.CONTROLLER_BUTTON_Y: Action.HINT,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Action.LAYER_UP,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Action.LAYER_DOWN,
    pygame.CONTROLLER_BUTTON_BACK: Action.VIEW,
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: Action.RESET_VIEW,
    pygame.CONTROLLER_BUTTON_START: Action.HELP,
}
_AXES: dict[int, tuple[Input, Input]] = {
    pygame.CONTROLLER_AXIS_LEFTX: (Action.LEFT, Action.RIGHT),
    pygame.CONTROLLER_AXIS_LEFTY: (Action.UP, Action.DOWN),
    pygame.CONTROLLER_AXIS_RIGHTX: (Turn(Point(-1, 0)), Turn(Point(1, 0))),
    pygame.CONTROLLER_AXIS_RIGHTY: (Turn(Point(0, -1)), Turn(Point(0, 1))),
}
# Two thresholds, so that a stick resting near one does not chatter.
_PUSHED, _RELEASED = 20_000, 12_000


@dataclass
class _HeldInput:
    """A direction that is held down, and so repeats."""

    source: Hashable
    input: Input
    repeats_at: float


class Controls:
    """Translates each event, and repeats a direction while it is held."""

    def __init__(self) -> None:
        self._gamepads: list[object] = []
        self._tilts: dict[int, Input | None] = {}
        """Which way each axis of the sticks is pushed."""
        self._held: _HeldInput | None = None
        self._pointers = Pointers()
        self._typing = False

    def set_typing(self, typing: bool) -> None:
        """Text input is otherwise off, since an input method would swallow the letter keys."""
        if typing != self._typing:
            self._typing = typing
            (pygame.key.start_text_input if typing else pygame.key.stop_text_input)()

    def translate(
        self, event: pygame.event.Event, now: float, to_points: float, window: Point
    ) -> Input | None:
        """`to_points` converts the window's units to points. `window` is its size in points."""
        match event.type:
            case pygame.QUIT | pygame.WINDOWCLOSE:
                return Action.QUIT
            case pygame.TEXTINPUT if self._typing:
                return TypedText(event.text)
            case pygame.KEYDOWN if self._typing and not is_editing_key(event.key, event.mod):
                return None
            case pygame.KEYDOWN:
                input_ = input_for_key(event.key, event.scancode, event.mod) or Action.OTHER_KEY
                return self._hold(("key", event.scancode), input_, now)
            case pygame.KEYUP:
                return self._hold(("key", event.scancode), None, now)
            case kind if kind in _PHASES:
                return self._pointers.translate(event, now, to_points, window)
            case pygame.WINDOWLEAVE:
                return Pointer(Phase.MOVE, NOWHERE)
            case pygame.MOUSEWHEEL:
                return Scroll(-event.y)
            case pygame.DROPFILE:
                return DroppedFile(Path(event.file))
            case kind if kind == GIVEN:
                return cast(Input, event.input)
            case pygame.CONTROLLERBUTTONDOWN:
                return self._hold(("button", event.button), _BUTTONS.get(event.button), now)
            case pygame.CONTROLLERBUTTONUP:
                return self._hold(("button", event.button), None, now)
            case pygame.CONTROLLERAXISMOTION:
                return self._hold(("axis", event.axis), self._tilt(event.axis, event.value), now)
            case pygame.CONTROLLERDEVICEADDED:
                self.open_gamepads()
            case pygame.WINDOWFOCUSLOST | pygame.CONTROLLERDEVICEREMOVED:
                self._held = None
        return None

    def repeat(self, now: float) -> Input | None:
        """A held direction, when it is due again. Nothing else repeats: Enter would play on."""
        if not self._held or now < self._held.repeats_at:
            return None
        self._held.repeats_at = now + _REPEAT_INTERVAL
        return self._held.input

    def open_gamepads(self) -> None:
        """Open every controller. SDL reports only those that are open."""
        # Imported here because a browser's pygame lacks it: there the page reads the controllers.
        from pygame._sdl2 import controller

        controller.init()
        indices = filter(controller.is_controller, range(controller.get_count()))
        self._gamepads = [controller.Controller(index) for index in indices]

    def _tilt(self, axis: int, value: int) -> Input | None:
        """The input for a stick at this value, or None near its centre."""
        threshold = _RELEASED if self._tilts.get(axis) else _PUSHED
        pushed = axis in _AXES and abs(value) > threshold
        self._tilts[axis] = _AXES[axis][value > 0] if pushed else None
        return self._tilts[axis]

    def _hold(self, source: Hashable, input_: Input | None, now: float) -> Input | None:
        if self._held and self._held.source == source:
            if input_ == self._held.input:
                return None
            self._held = None
        if isinstance(input_, Turn):
            self._held = _HeldInput(source, input_, now + _REPEAT_INTERVAL)
        elif isinstance(input_, Action) and input_ in ARROWS:
            self._held = _HeldInput(source, input_, now + _REPEAT_DELAY)
        return input_


NOWHERE = Point(-1, -1)

_PHASES = {
    pygame.MOUSEMOTION: Phase.MOVE,
    pygame.MOUSEBUTTONDOWN: Phase.PRESS,
    pygame.MOUSEBUTTONUP: Phase.RELEASE,
    pygame.FINGERMOTION: Phase.MOVE,
    pygame.FINGERDOWN: Phase.PRESS,
    pygame.FINGERUP: Phase.RELEASE,
}

_DOUBLE_CLICK_SECONDS = 0.35
_TAP_SCATTER = 44
"""How far apart, in points, the two halves of a double tap can land."""
_TOGETHER_SECONDS, _RESTING_SECONDS = 0.12, 1
_FIRST_FINGER = "first"
_CANCEL = Pointer(Phase.RELEASE, NOWHERE, touch=True)


class Pointers:
    """Translates mouse and finger events, and marks the second press of a double click."""

    def __init__(self) -> None:
        self._fingers = _Fingers()
        self._first_finger_is_next = False
        self._pressed_at = NOWHERE
        self._last_click = -1.0, NOWHERE

    def translate(
        self, event: pygame.event.Event, now: float, to_points: float, window: Point
    ) -> Pointer | None:
        phase = _PHASES[event.type]
        now = getattr(event, "seconds", now)  # A page's own time is not delayed by a slow frame.
        if hasattr(event, "pos"):
            at = Point(event.pos[0] + 0.5, event.pos[1] + 0.5) * to_points
            pointer = self._from_mouse(event, phase, at, now)
        else:
            at = Point(event.x * window.x, event.y * window.y)
            pointer = self._from_finger((event.touch_id, event.finger_id), phase, at, now)
        return pointer and self._mark_repeat(pointer, now)

    def _from_mouse(
        self, event: pygame.event.Event, phase: Phase, at: Point, now: float
    ) -> Pointer | None:
        if phase is not Phase.MOVE and event.button != pygame.BUTTON_LEFT:
            return None
        if not getattr(event, "touch", False):
            return Pointer(phase, at)
        # SDL reports the first finger as a mouse, and then as a finger. A page names each finger.
        self._first_finger_is_next = phase is Phase.PRESS
        return self._fingers.follow(getattr(event, "finger_id", _FIRST_FINGER), phase, at, now)

    def _from_finger(self, finger: Hashable, phase: Phase, at: Point, now: float) -> Pointer | None:
        """Only further fingers count. With no first finger down, these are a trackpad's."""
        if phase is Phase.PRESS:
            is_first, self._first_finger_is_next = self._first_finger_is_next, False
            if is_first or _FIRST_FINGER not in self._fingers.down:
                return None
        return self._fingers.follow(finger, phase, at, now)

    def _mark_repeat(self, pointer: Pointer, now: float) -> Pointer:
        reach = _TAP_SCATTER if pointer.touch else SLIP
        if pointer.phase is Phase.PRESS:
            then, there = self._last_click
            self._pressed_at = pointer.at
            soon = now - then < _DOUBLE_CLICK_SECONDS
            return replace(pointer, repeated=soon and abs(pointer.at - there) <= reach)
        if pointer.phase is Phase.RELEASE and abs(pointer.at - self._pressed_at) <= reach:
            self._last_click = now, self._pressed_at
        return pointer


@dataclass
class _Finger:
    landed: float
    at: Point
    start: Point
    """Where it was when the newest finger landed."""


class _Fingers:
    """The newest finger is the pointer. Two that land or move together cancel the gesture."""

    def __init__(self) -> None:
        self.down: dict[Hashable, _Finger] = {}
        self._active: _Finger | None = None

    def follow(self, name: Hashable, phase: Phase, at: Point, now: float) -> Pointer | None:
        if phase is Phase.PRESS:
            self.down[name] = self._active = _Finger(now, at, at)
            for each in self.down.values():
                each.start = each.at
        finger = self.down.get(name)
        if not finger:
            return None
        finger.at = at
        pointer = Pointer(phase, at, touch=True) if finger is self._active else None
        if self._is_two_finger_gesture():
            pointer = _CANCEL
        if pointer and pointer.phase is Phase.RELEASE:
            self._active = None
        if phase is Phase.RELEASE:
            del self.down[name]
        return pointer

    def _is_two_finger_gesture(self) -> bool:
        if not (active := self._active):
            return False
        # To drag beside another finger takes a longer rest than to tap, or a pinch would pass.
        rest = _RESTING_SECONDS if abs(active.at - active.start) > SLIP else _TOGETHER_SECONDS
        return any(
            active.landed - other.landed < rest or abs(other.at - other.start) > SLIP
            for other in self.down.values()
            if other is not active
        )
