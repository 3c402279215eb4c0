"""Turns a page's events into those that SDL would have reported."""

from typing import Any
from urllib.parse import unquote

import pygame
from pygame.event import Event

from game.ui.toolkit import GIVEN, PastedText, Reach

PageEvent = dict[str, Any]
"""The fields of a DOM event, under their own names."""

_NOWHERE = {"x": -100, "y": -100}
_POINTER_KINDS = {
    "pointermove": pygame.MOUSEMOTION,
    "pointerdown": pygame.MOUSEBUTTONDOWN,
    "pointerup": pygame.MOUSEBUTTONUP,
}
_NAMED_KEYS = {
    "ArrowUp": pygame.K_UP,
    "ArrowDown": pygame.K_DOWN,
    "ArrowLeft": pygame.K_LEFT,
    "ArrowRight": pygame.K_RIGHT,
    "PageUp": pygame.K_PAGEUP,
    "PageDown": pygame.K_PAGEDOWN,
    "Home": pygame.K_HOME,
    "End": pygame.K_END,
    "Enter": pygame.K_RETURN,
    "Escape": pygame.K_ESCAPE,
    "Tab": pygame.K_TAB,
    "Backspace": pygame.K_BACKSPACE,
    "Delete": pygame.K_DELETE,
    "F1": pygame.K_F1,
}
_PAD_KEYS = {"NumpadAdd": pygame.K_KP_PLUS, "NumpadSubtract": pygame.K_KP_MINUS}
_SCANCODES = {
    **{f"Key{chr(ord('A') + index)}": pygame.KSCAN_A + index for index in range(26)},
    **{f"Digit{index + 1}": pygame.KSCAN_1 + index for index in range(9)},
    **{f"Numpad{index + 1}": pygame.KSCAN_KP_1 + index for index in range(9)},
    "ArrowUp": pygame.KSCAN_UP,
    "ArrowDown": pygame.KSCAN_DOWN,
    "ArrowLeft": pygame.KSCAN_LEFT,
    "ArrowRight": pygame.KSCAN_RIGHT,
}
_MODIFIERS = {
    "shiftKey": pygame.KMOD_LSHIFT,
    "altKey": pygame.KMOD_LALT,
    "ctrlKey": pygame.KMOD_LCTRL,
    "metaKey": pygame.KMOD_LMETA,
}
# By their places in a browser's standard layout. Its axes are in SDL's order already.
_BUTTONS = {
    0: pygame.CONTROLLER_BUTTON_A,
    1: pygame.CONTROLLER_BUTTON_B,
    2: pygame.CONTROLLER_BUTTON_X,
    3: pygame.CONTROLLER_BUTTON_Y,
    4: pygame.CONTROLLER_BUTTON_LEFTSHOULDER,
    5: pygame.CONTROLLER_BUTTON_RIGHTSHOULDER,
    8: pygame.CONTROLLER_BUTTON_BACK,
    9: pygame.CONTROLLER_BUTTON_START,
    11: pygame.CONTROLLER_BUTTON_RIGHTSTICK,
    12: pygame.CONTROLLER_BUTTON_DPAD_UP,
    13: pygame.CONTROLLER_BUTTON_DPAD_DOWN,
    14: pygame.CONTROLLER_BUTTON_DPAD_LEFT,
    15: pygame.CONTROLLER_BUTTON_DPAD_RIGHT,
}
_FULL_TILT = 32_767


def pygame_event(event: PageEvent) -> Event | None:
    """The event that SDL would have reported for one of the page's, if any."""
    match event["type"]:
        case kind if kind in _POINTER_KINDS:
            return _mouse(_POINTER_KINDS[kind], event)
        case "pointercancel":
            return _mouse(pygame.MOUSEBUTTONUP, event | _NOWHERE)
        case "pointerleave" if not event["touch"]:
            return Event(pygame.WINDOWLEAVE)
        case "wheel":
            return Event(pygame.MOUSEWHEEL, y=-event["notches"])
        case "keydown" | "keyup":
            return _key(event)
        case "blur":
            return Event(pygame.WINDOWFOCUSLOST)
        case "contextrestored":  # A phone that is short of memory wipes the canvas.
            return Event(pygame.WINDOWEXPOSED)
        case "drop":
            return Event(pygame.DROPFILE, file=event["path"])
        case "paste":
            return Event(GIVEN, input=PastedText(event["text"]))
        case "reach":
            return Event(GIVEN, input=Reach(event["widget"], event["part"], event["presses"]))
        case "link":
            return Event(GIVEN, input=PastedText(link_in(event["text"])))
        case "button" if event["index"] in _BUTTONS:
            kind = pygame.CONTROLLERBUTTONDOWN if event["value"] else pygame.CONTROLLERBUTTONUP
            return Event(kind, button=_BUTTONS[event["index"]])
        case "axis":
            tilt = round(event["value"] * _FULL_TILT)
            return Event(pygame.CONTROLLERAXISMOTION, axis=event["index"], value=tilt)
    return None


def _mouse(kind: int, event: PageEvent) -> Event:
    # A position names a pixel's corner, and the page's is already the very point.
    at = event["x"] - 0.5, event["y"] - 0.5
    extras = {"finger_id": event["pointerId"], "seconds": event["timeStamp"] / 1000}
    return Event(kind, pos=at, button=pygame.BUTTON_LEFT, touch=event["touch"], **extras)


def _key(event: PageEvent) -> Event:
    name, place = event["key"], event["code"]
    printed = ord(name.lower()[0]) if len(name) == 1 else _NAMED_KEYS.get(name, pygame.K_UNKNOWN)
    return Event(
        pygame.KEYDOWN if event["type"] == "keydown" else pygame.KEYUP,
        key=_PAD_KEYS.get(place, printed),
        scancode=_SCANCODES.get(place, pygame.KSCAN_UNKNOWN),
        mod=sum(bit for modifier, bit in _MODIFIERS.items() if event[modifier]),
    )


def link_in(address: str) -> str:
    """The room's link that a page's address holds."""
    fragment = unquote(address.partition("#")[2])
    return fragment if "#" in fragment else address
