"""Reads what a screen would show, without painting it: is it translated, and does it fit?"""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations
from itertools import combinations
from pathlib import Path
from string import ascii_letters
from typing import NamedTuple
from unittest.mock import patch

import pygame

from game import words
from game.records import TEXT_SIZES
from game.ui.app.accessibility import described, within
from game.ui.board import BoardView, StillBoard, skins
from game.ui.scenes.common import CodeText
from game.ui.toolkit import BODY, GAP, LEAST_SIZE, Align, Box, Canvas, Colour, Type, Widget
from tools.harness.driver import Driver
from tools.harness.tour import SCREENS, follow

SIZES = [(360, 640), (640, 360), (640, 480), (1120, 720), (3840, 2160)]
VIEWS = [(size, zoom) for zoom in TEXT_SIZES for size in (SIZES if zoom == 100 else SIZES[:4])]
"""Each window's size, with a size of text."""
_NOWHERE = 0, 0, 0, 0
_NAMES = (
    "Alexandra",
    "Maria",
    "Bo",
    "Chidi",
    "Ann",
    "MENACE",
    "tictactoe",
    "starter",
    *words.LANGUAGES.values(),
)
_NEVER_TRANSLATED = re.compile(
    rf"\b({'|'.join(_NAMES)})\b|\S*[/\\]\S*|\S*\.[a-z]+|\b[A-Z0-9]{{5}}-\w+"
)
"""The tour's people, the languages, other names, those of files, and a room's code."""


class Line(NamedTuple):
    text: str
    ink: Box
    """What its letters would cover if it were not cut short."""
    room: Box
    type_: Type
    widget: Widget


def lines_on(driver: Driver) -> list[Line]:
    """All the text of the scene in front, wherever it has scrolled to."""
    canvas, lines = driver.context.canvas, []

    def note(
        text: str, box: Box, type_: Type = BODY, colour: Colour | None = None, align: Align = "left"
    ) -> None:
        for line, row, fitted in canvas.typeset(text, box, type_) if text else ():
            width = canvas.text_width(line, fitted)
            left = row.x + max(0, row.width - width) * {"left": 0, "centre": 0.5, "right": 1}[align]
            height = 0.75 * fitted.size * canvas.text_zoom
            ink = Box(left, row.centre.y - height / 2, width, height)
            lines.append(Line(line, ink, row, fitted, widget))

    with patch.object(canvas, "text", note), _unpainted():
        for widget in driver.scene.widgets():
            widget.draw(canvas)
    return lines


def misfits(driver: Driver) -> Iterator[tuple[str, str]]:
    """In every view: each text that is cut off or runs into something, and what is wrong."""
    canvas, surface = driver.context.canvas, driver.context.canvas.surface
    for size, zoom in VIEWS:
        canvas.attach(_sheet(size), 1, zoom / 100)
        lines, view = lines_on(driver), f"at {size[0]}x{size[1]}, text {zoom}%"
        worded = [line for line in lines if re.search(r"[^\W\d]{2}", line.text)]
        for line in lines:
            whole = _whole(line)
            if line.ink.width > line.room.width + 2 / canvas.scale:
                yield whole, f"has room for about {_room(canvas, line)} characters {view}"
            elif line in worded and not _is_within(line.ink, _place_of(line.widget)):
                yield whole, f"runs out of its place {view}"
        for one, other in combinations(worded, 2):
            if overlap(one.ink, other.ink):
                yield _whole(one), f'runs into "{other.text}" {view}'
    canvas.attach(surface, 1)


def untranslated(driver: Driver) -> set[str]:
    """Under `pseudo_language`: the words in Latin letters, on a phone and on a desktop."""
    canvas, surface = driver.context.canvas, driver.context.canvas.surface
    texts = set(driver.context.notices)
    for widget, whole in described(driver.scene.widgets()):  # What a screen reader is told.
        texts |= {part.name for part in within(whole) if not isinstance(widget, CodeText)}
    for size in SIZES[0], SIZES[3]:
        canvas.attach(_sheet(size), 1)
        lines = lines_on(driver)
        texts |= {line.text for line in lines if not isinstance(line.widget, CodeText)}
    canvas.attach(surface, 1)
    return set(re.findall("[A-Za-z]{2,}", _NEVER_TRANSLATED.sub("", " ".join(texts))))


def walk_to(screen: str, home: Path) -> Driver:
    """As `driver_at`, but with nothing painted on the way."""
    with _unpainted():
        driver = Driver(home, SIZES[0])
        driver.window.surface.set_clip(_NOWHERE)
        return follow(driver, SCREENS[screen])


def overlap(a: Box, b: Box) -> bool:
    return min(a.right, b.right) - max(a.x, b.x) > 1 and min(a.bottom, b.bottom) - max(a.y, b.y) > 1


@cache
def _sheet(size: tuple[int, int]) -> pygame.Surface:
    sheet = pygame.Surface(size)
    sheet.set_clip(_NOWHERE)
    return sheet


@contextmanager
def _unpainted() -> Iterator[None]:
    """Leave out the pictures that are slow to make, and have no words."""
    with (
        patch.object(skins, "figures", lambda *_: ()),
        patch.object(StillBoard, "draw", lambda *_: None),
    ):
        yield


def _place_of(widget: Widget) -> Box:
    """The names of a board's layers may reach into the gap beside it."""
    return widget.box.inset(-GAP, 0) if isinstance(widget, BoardView) else widget.box


def _is_within(ink: Box, box: Box) -> bool:
    return max(box.x - ink.x, ink.right - box.right, box.y - ink.y, ink.bottom - box.bottom) <= 2


def _whole(line: Line) -> str:
    """The paragraph that a line is the end of, or else the line."""
    texts = (each for each in vars(line.widget).values() if isinstance(each, str))
    return next((each for each in texts if each.endswith(line.text)), line.text)


def _room(canvas: Canvas, line: Line) -> int:
    smallest = Type(LEAST_SIZE / canvas.text_zoom, line.type_.bold)
    share = line.room.width / canvas.text_width(line.text, smallest)
    return len(_whole(line)) - len(line.text) + int(len(line.text) * share)


_CYRILLIC = str.maketrans(ascii_letters, "".join(map(chr, range(0x410, 0x410 + 52))))
_KEPT = re.compile(r"(\{.*?\}|\b[a-d][1-4]\b)")


class _Pseudo(NullTranslations):
    """English in other letters, but for its blanks and the names of cells."""

    def gettext(self, message: str) -> str:
        parts = enumerate(_KEPT.split(message))
        return "".join(part if index % 2 else part.translate(_CYRILLIC) for index, part in parts)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        return self.gettext(msgid1 if n == 1 else msgid2)

    def pgettext(self, context: str, message: str) -> str:
        return self.gettext(message)


@contextmanager
def pseudo_language() -> Iterator[None]:
    """Whatever is translated has no Latin letters, so any that are left show what is not."""
    pseudo = _Pseudo()
    dates = {key: pseudo.gettext(each) for key, each in words._patterns(words.ENGLISH).items()}
    with patch.multiple(words, _catalogue=lambda _: pseudo, _patterns=lambda _: dates):
        yield
