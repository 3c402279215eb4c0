"""Inputs, which are the player's actions whatever the device, and the keys that give them.

Letters go by what is printed on the key, so U is Undo on every Latin layout. Digits go by place,
because a French keyboard has other characters on them.
"""

from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path
from string import ascii_lowercase

import pygame

from game.ui.toolkit.geometry import Point
from game.words import Phrase

SLIP = 12
"""How far, in points, a pointer can stray and still be meant to be where it was."""


class Action(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    LAYER_UP = auto()
    LAYER_DOWN = auto()
    FIRST = auto()
    LAST = auto()
    CONFIRM = auto()
    BACK = auto()
    NEXT = auto()
    PREVIOUS = auto()
    UNDO = auto()
    REDO = auto()
    NEW = auto()
    HINT = auto()
    THREATS = auto()
    REVIEW = auto()
    ANALYSE = auto()
    WATCH = auto()
    OPEN = auto()
    EXPORT = auto()
    COPY = auto()
    PASTE = auto()
    DELETE = auto()
    CONTINUE = auto()
    PAUSE = auto()
    STEP = auto()
    SPEED = auto()
    VIEW = auto()
    RESET_VIEW = auto()
    ASK_LAYER = auto()
    ASK_BOARD = auto()
    ASK_THREATS = auto()
    ASK_LAST = auto()
    TYPE_MOVE = auto()
    MUTE = auto()
    HELP = auto()
    FULL_SCREEN = auto()
    QUIT = auto()
    OTHER_KEY = auto()
    """A key with no meaning of its own, which can still skip something."""


ARROWS = {
    Action.UP: Point(0, -1),
    Action.DOWN: Point(0, 1),
    Action.LEFT: Point(-1, 0),
    Action.RIGHT: Point(1, 0),
}
QUESTIONS = {
    # Translators: the player asks the game to read out what is on the board.
    Action.ASK_BOARD: Phrase("Read the board"),
    Action.ASK_THREATS: Phrase("Say the threats"),
    Action.ASK_LAST: Phrase("Say the last move"),
    Action.TYPE_MOVE: Phrase("Type a move"),
}
"""The buttons that ask about a board. Only a key asks for one layer, which is the cursor's."""


class Phase(Enum):
    MOVE = auto()
    PRESS = auto()
    RELEASE = auto()


@dataclass(frozen=True)
class Pointer:
    phase: Phase
    at: Point
    touch: bool = False
    repeated: bool = False
    """The second press of a double click."""


@dataclass(frozen=True)
class Digit:
    value: int
    on_pad: bool


@dataclass(frozen=True)
class Turn:
    """One step of the cube's rotation, in a direction on the screen."""

    direction: Point


@dataclass(frozen=True)
class Scroll:
    notches_down: float


@dataclass(frozen=True)
class DroppedFile:
    path: Path


@dataclass(frozen=True)
class PastedText:
    """The clipboard's text. A browser sends this instead of `Action.PASTE`."""

    text: str


@dataclass(frozen=True)
class TypedText:
    text: str


@dataclass(frozen=True)
class Reach:
    """A screen reader has come to a widget, or to a part of it. Both are given by their keys."""

    widget: str
    part: str
    presses: bool


Input = Action | Pointer | Digit | Turn | Scroll | DroppedFile | PastedText | TypedText | Reach


_LETTERS = {
    "u": Action.UNDO,
    "r": Action.REDO,
    "n": Action.NEW,
    "h": Action.HINT,
    "t": Action.THREATS,
    "a": Action.REVIEW,
    "l": Action.ANALYSE,
    "w": Action.WATCH,
    "o": Action.OPEN,
    "e": Action.EXPORT,
    "c": Action.CONTINUE,
    "p": Action.PAUSE,
    "s": Action.STEP,
    "f": Action.SPEED,
    "v": Action.VIEW,
    "b": Action.RESET_VIEW,
    "m": Action.MUTE,
    "d": Action.ASK_LAYER,
    "g": Action.TYPE_MOVE,
}
_CONTROL_LETTERS = {
    "z": Action.UNDO,
    "y": Action.REDO,
    "n": Action.NEW,
    "c": Action.COPY,
    "v": Action.PASTE,
    "q": Action.QUIT,
}
_KEYS = {
    pygame.K_UP: Action.UP,
    pygame.K_DOWN: Action.DOWN,
    pygame.K_LEFT: Action.LEFT,
    pygame.K_RIGHT: Action.RIGHT,
    pygame.K_PAGEUP: Action.LAYER_UP,
    pygame.K_PAGEDOWN: Action.LAYER_DOWN,
    pygame.K_KP_MINUS: Action.LAYER_UP,
    pygame.K_KP_PLUS: Action.LAYER_DOWN,
    pygame.K_HOME: Action.FIRST,
    pygame.K_END: Action.LAST,
    pygame.K_RETURN: Action.CONFIRM,
    pygame.K_KP_ENTER: Action.CONFIRM,
    pygame.K_SPACE: Action.CONFIRM,
    pygame.K_ESCAPE: Action.BACK,
    pygame.K_TAB: Action.NEXT,
    pygame.K_BACKSPACE: Action.UNDO,
    pygame.K_DELETE: Action.DELETE,
    pygame.K_F1: Action.HELP,
    pygame.K_F11: Action.FULL_SCREEN,
}
_SHIFTED: dict[Action, Input] = {
    Action.NEXT: Action.PREVIOUS,
    Action.THREATS: Action.ASK_THREATS,
    Action.ANALYSE: Action.ASK_LAST,
    Action.ASK_LAYER: Action.ASK_BOARD,
    **{arrow: Turn(direction) for arrow, direction in ARROWS.items()},
}

KEY_NAMES: dict[Action, str | Phrase] = {
    **{action: letter.upper() for letter, action in _LETTERS.items()},
    # Translators: a key, as it is printed on a keyboard.
    Action.BACK: Phrase("Esc"),
    Action.HELP: "F1",
    Action.COPY: Phrase("Ctrl+C"),
    Action.PASTE: Phrase("Ctrl+V"),
    Action.DELETE: Phrase("Del"),
}
"""What a button shows as its key."""


def is_editing_key(key: int, modifiers: int) -> bool:
    """Whether a key keeps its meaning while text is being typed. AltGr may pose as Ctrl and Alt."""
    shortcut = modifiers & (pygame.KMOD_CTRL | pygame.KMOD_META) and not modifiers & pygame.KMOD_ALT
    return bool(shortcut) or (key in _KEYS and key != pygame.K_SPACE)


def input_for_key(key: int, scancode: int, modifiers: int) -> Input | None:
    shift = modifiers & pygame.KMOD_SHIFT
    if modifiers & pygame.KMOD_ALT:
        return Action.FULL_SCREEN if key == pygame.K_RETURN else None
    if modifiers & (pygame.KMOD_CTRL | pygame.KMOD_META):
        action = _CONTROL_LETTERS.get(_letter(key, scancode))
        return Action.REDO if shift and action is Action.UNDO else action
    for first, on_pad in ((pygame.KSCAN_1, False), (pygame.KSCAN_KP_1, True)):
        if first <= scancode < first + 9:
            return Digit(scancode - first + 1, on_pad)
    action = _KEYS.get(key) or _LETTERS.get(_letter(key, scancode))
    return _SHIFTED.get(action, action) if shift and action else action


def _letter(key: int, scancode: int) -> str:
    if pygame.K_a <= key <= pygame.K_z:
        return chr(key)
    # A Cyrillic or Greek keyboard has the Latin letters printed in their QWERTY places.
    if key > 0x17F and pygame.KSCAN_A <= scancode <= pygame.KSCAN_Z:
        return ascii_lowercase[scancode - pygame.KSCAN_A]
    return ""
