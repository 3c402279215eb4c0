"""The two seconds that mark an ending: its sound, its card's entrance, and any confetti.

The card lies in the panel and the confetti avoids the line, so the line is always in sight.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import lru_cache
from itertools import pairwise, repeat
from math import dist, exp, inf
from random import Random

from game.match import Picture
from game.rules import Line
from game.ui.board import BoardView
from game.ui.shell import Context
from game.ui.toolkit import (
    IDLE,
    Action,
    Box,
    Canvas,
    Card,
    Colour,
    Decoration,
    Drawing,
    Element,
    Input,
    Layers,
    Phase,
    Point,
    Pointer,
    Widget,
    WidgetState,
    upright_sprite,
)

_SECONDS = 2.2
_ENTRANCE_SECONDS = 0.45


class Ending(Enum):
    """A kind of ending. Each value names its sound."""

    WIN = "win"
    CROWN = "crown"
    LOSS = "lose"
    DRAW = "draw"
    PUZZLE = "solved"
    LESSON = "lesson"


_COUNT = 72
_LARGEST = 0.056
"""A piece's size, as a share of the box's shorter side."""
_SIZES, _ANGLES = 6, 6
"""Few, so that each image is made once."""


@dataclass
class Confetti(Decoration):
    """Stars, thrown up from both corners of a board, that keep clear of its lines."""

    view: BoardView
    shapes: Sequence[tuple[str, Colour]]
    lines: Sequence[Line]
    progress: Callable[[], float]

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        return super().place(canvas, self.view.box)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        """Places are shares of the box, and times are shares of the whole flight."""
        box, board, progress = self.box, self.view.layout.board, self.progress()
        side = min(box.width, box.height)
        largest, clearance = _LARGEST * side, side / board.side * (0.3 if board.is_cube else 0.5)
        spots = self._spots(canvas, clearance / 2)
        between = Random(1).uniform  # Each frame throws the same pieces.
        for index in range(_COUNT if canvas.detail == 1 else _COUNT // 3):
            across, up = between(0.05, 0.62) * (-1) ** index, between(0.35, 1.12)
            time, size, spin = progress - between(0, 0.22), between(0.5, 1.15), between(-5, 5)
            flown = 1 - exp(-6 * time)
            x = box.x + box.width * (index % 2 + across * flown)
            y = box.bottom + box.height * (0.6 * time**2 - up * flown)
            gap = min(map(dist, repeat((x, y)), spots), default=inf) - clearance
            room = min(x - box.x, box.right - x, box.bottom - y, gap)
            steps = int(_SIZES * min(size, room / largest, 5 * (1 - progress)))
            if steps > 0:
                name, colour = self.shapes[index % len(self.shapes)]
                turn = int(spin * time * _ANGLES) % _ANGLES
                pixels = round(largest * canvas.scale * steps / _SIZES)
                canvas.paste(_stamp(name, colour, pixels, turn), Point(x, y))

    def _spots(self, canvas: Canvas, spacing: float) -> list[tuple[float, float]]:
        """Points along the lines, close enough together to stand for them."""
        spots, layout = [], self.view.layout
        for cells in (pair for line in self.lines for pair in pairwise(line)):
            start, end = (layout.centre_of(cell) * (1 / canvas.scale) for cell in cells)
            steps = 1 + int(abs(end - start) / spacing)
            spots += [start.toward(end, step / steps) for step in range(steps + 1)]
        return [(spot.x, spot.y) for spot in spots]


@lru_cache(4 * _SIZES * _ANGLES)
def _stamp(name: str, colour: Colour, size: int, turn: int) -> Drawing:
    upright = upright_sprite(name, colour, Point(0, 0), size)
    shapes = f'<g transform="rotate({90 * turn / _ANGLES})">{upright}</g>'
    return Drawing(shapes, Box.at(Point(0, 0), 1.4 * size, 1.4 * size))


class EndAnimation:
    """Plays an ending beside a board, until it is over or the player skips it."""

    def __init__(self, context: Context, view: BoardView) -> None:
        self._context, self._view = context, view
        self.ending: Ending | None = None
        """The ending that is playing, if any."""
        self._began = 0.0

    def begin(self, ending: Ending) -> None:
        self.ending, self._began = ending, self._context.now
        self._context.play_sound(ending.value)

    def stop(self) -> None:
        self.ending = None

    def update(self) -> None:
        if self.ending and self._age >= _SECONDS:
            self.ending, self._context.needs_drawing = None, True

    def handle(self, input_: Input) -> bool:
        """Skip at any key or press. True if that is all that the input should do.

        A shortcut or a button says what it does, and still does it.
        """
        pointer = input_ if isinstance(input_, Pointer) else None
        if not self.ending or (pointer and pointer.phase is not Phase.PRESS):
            return False
        self.stop()
        self._view.skip()
        return pointer.at in self._view.box if pointer else input_ is Action.CONFIRM

    def staged(self, card: Card, picture: Picture) -> Element:
        """An ending's card as it stands at this instant, and any confetti over the board."""
        if not self.ending or self._context.settings.reduced_motion:
            return card
        self._context.canvas.moving = True
        card = replace(card, entered=min(1, self._age / _ENTRANCE_SECONDS))
        if self.ending in (Ending.LOSS, Ending.DRAW):
            return card
        theme = self._context.canvas.theme
        winner = theme.colour_of(picture.position.winner or card.owner)
        shapes = [("star", theme.gold), ("star", winner), ("star", theme.right)]
        shapes += [("icons/crown", theme.gold)] * (2 if self.ending is Ending.CROWN else 0)
        lines = *picture.position.winning_lines, *(stroke.line for stroke in picture.strokes)
        return Layers(card, Confetti(self._view, shapes, lines, lambda: self._age / _SECONDS))

    @property
    def _age(self) -> float:
        return self._context.now - self._began
