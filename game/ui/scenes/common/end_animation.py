"""The two seconds that mark an ending: its sound, its card's entrance, and any confetti.

The card lies in the panel and the confetti avoids the line, so the line is always in sight.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache, lru_cache
from itertools import cycle, pairwise, repeat
from math import cos, dist, exp, inf, pi, sin
from random import Random
from typing import NamedTuple

from game.match import Picture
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
    Phase,
    Point,
    Pointer,
    Widget,
    WidgetState,
    sprite_shapes,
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


class _Piece(NamedTuple):
    """Places are shares of the box, and times are shares of the whole flight."""

    start: Point
    throw: Point
    delay: float
    size: float
    spin: float


@dataclass
class Confetti(Decoration):
    """Stars, thrown up from both corners of a box, that keep clear of the lines."""

    shapes: Sequence[tuple[str, Colour]]
    progress: Callable[[], float]
    keep_clear: Sequence[Sequence[Point]]
    """Paths. A piece shrinks to nothing before it comes within `clearance` of one."""
    clearance: float

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        box, spots, progress = self.box, self._spots(), self.progress()
        pieces = _pieces() if canvas.detail == 1 else _pieces()[: _COUNT // 3]
        largest = _LARGEST * min(box.width, box.height)
        for piece, (name, colour) in zip(pieces, cycle(self.shapes)):
            time = progress - piece.delay
            if time <= 0:
                continue
            flown = 1 - exp(-6 * time)
            x = box.x + box.width * (piece.start.x + piece.throw.x * flown)
            y = box.y + box.height * (piece.start.y + piece.throw.y * flown + 0.6 * time**2)
            gap = min(map(dist, repeat((x, y)), spots), default=inf) - self.clearance
            room = min(x - box.x, box.right - x, box.bottom - y, gap)
            steps = int(_SIZES * min(piece.size, room / largest, 5 * (1 - progress)))
            if steps > 0:
                turn = int(piece.spin * time * _ANGLES) % _ANGLES
                size = round(largest * canvas.scale * steps / _SIZES)
                canvas.paste(_stamp(name, colour, size, turn), Point(x, y))

    def _spots(self) -> list[tuple[float, float]]:
        """Points along the paths, close enough together to stand for them."""
        spots = []
        for start, end in (pair for path in self.keep_clear for pair in pairwise(path)):
            steps = 1 + int(2 * abs(end - start) / self.clearance)
            spots += [start.toward(end, step / steps) for step in range(steps + 1)]
        return [(spot.x, spot.y) for spot in spots]


@cache
def _pieces() -> list[_Piece]:
    between = Random(1).uniform
    return [
        _Piece(
            Point(index % 2, 1),
            Point(between(0.05, 0.62) * (-1) ** index, -between(0.35, 1.12)),
            between(0, 0.22),
            between(0.5, 1.15),
            between(-5, 5),
        )
        for index in range(_COUNT)
    ]


@lru_cache(4 * _SIZES * _ANGLES)
def _stamp(name: str, colour: Colour, size: int, turn: int) -> Drawing:
    angle = turn * pi / 2 / _ANGLES
    across = Point(cos(angle), sin(angle)) * size
    shapes = sprite_shapes(name, colour, across, Point(-across.y, across.x))
    return Drawing(shapes, Box.at(Point(0, 0), 1.4 * size, 1.4 * size))


class EndAnimation:
    """Plays an ending beside a board, until it is over or the player skips it."""

    def __init__(self, context: Context, view: BoardView) -> None:
        self._context, self._view = context, view
        self.ending: Ending | None = None
        """The ending that is playing, if any."""
        self._began = 0.0
        self._card_box = Box(0, 0, 0, 0)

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
        if pointer:  # The card may be covering a button.
            return pointer.at in self._view.box or pointer.at in self._card_box
        return input_ is Action.CONFIRM

    def staged(self, card: Card, picture: Picture) -> list[Widget]:
        """An ending's card as it stands at this instant, with what flies round it."""
        self._card_box = card.box
        if not self.ending or self._context.settings.reduced_motion:
            return [card]
        self._context.canvas.moving = True
        card = replace(card, entered=min(1, self._age / _ENTRANCE_SECONDS))
        if self.ending in (Ending.LOSS, Ending.DRAW):
            return [card]
        return [card, self._confetti(card, picture)]

    @property
    def _age(self) -> float:
        return self._context.now - self._began

    def _confetti(self, card: Card, picture: Picture) -> Confetti:
        canvas, box, layout = self._context.canvas, self._view.box, self._view.layout
        theme = canvas.theme
        winner = theme.colour_of(picture.position.winner or card.owner)
        shapes = [("star", theme.gold), ("star", winner), ("star", theme.right)]
        shapes += [("icons/crown", theme.gold)] * (2 if self.ending is Ending.CROWN else 0)

        def place(cell: int) -> Point:
            return layout.centre_of(cell) * (1 / canvas.scale)

        lines = *picture.position.winning_lines, *(stroke.line for stroke in picture.strokes)
        paths = [list(map(place, line)) for line in lines]
        board = picture.position.board
        clearance = min(box.width, box.height) / board.side * (0.3 if board.is_cube else 0.5)
        return Confetti(shapes, lambda: self._age / _SECONDS, paths, clearance, box=box)


@dataclass(eq=False)
class AnimatedCard(Element):
    """A result's card, which is handed to its animation once its place is known."""

    card: Card
    animation: EndAnimation
    picture: Picture

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        return self.animation.staged(replace(self.card, box=box), self.picture)
