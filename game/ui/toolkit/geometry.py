"""Points and boxes, with y growing downward."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, hypot
from typing import NamedTuple


def clamped(share: float) -> float:
    return min(1, max(0, share))


def eased(share: float) -> float:
    """A share that runs from 0 to 1, starting and ending gently."""
    share = clamped(share)
    return share * share * (3 - 2 * share)


class Point(NamedTuple):
    """A place or a step. It is a tuple because a frame makes thousands, but adds as a vector."""

    x: float
    y: float

    def __add__(self, other: "Point") -> "Point":  # type: ignore[override]
        return Point(self.x + other.x, self.y + other.y)

    def __sub__(self, other: "Point") -> "Point":
        return Point(self.x - other.x, self.y - other.y)

    def __mul__(self, factor: float) -> "Point":  # type: ignore[override]
        return Point(self.x * factor, self.y * factor)

    def __abs__(self) -> float:
        return hypot(self.x, self.y)

    def dot(self, other: "Point") -> float:
        return self.x * other.x + self.y * other.y

    def cross(self, other: "Point") -> float:
        return self.x * other.y - self.y * other.x

    def toward(self, other: "Point", share: float) -> "Point":
        return Point(self.x + (other.x - self.x) * share, self.y + (other.y - self.y) * share)

    def rounded(self) -> "Point":
        return Point(round(self.x), round(self.y))


ORIGIN = Point(0, 0)
Pair = tuple[float, float]
"""A point that needs no arithmetic."""


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @classmethod
    def around(cls, points: Sequence[Point]) -> "Box":
        xs, ys = zip(*points, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys))

    @classmethod
    def at(cls, centre: Point, width: float, height: float) -> "Box":
        return cls(centre.x - width / 2, centre.y - height / 2, width, height)

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def corner(self) -> Point:
        return Point(self.x, self.y)

    @property
    def centre(self) -> Point:
        return Point(self.x + self.width / 2, self.y + self.height / 2)

    def __contains__(self, point: Point) -> bool:
        return self.x <= point.x < self.right and self.y <= point.y < self.bottom

    def overlaps(self, other: "Box") -> bool:
        """Whether they overlap by over two pixels each way, so that rounded corners may meet."""
        return (
            min(self.bottom, other.bottom) - max(self.y, other.y) > 2
            and min(self.right, other.right) - max(self.x, other.x) > 2
        )

    def inset(self, across: float, down: float | None = None) -> "Box":
        down = across if down is None else down
        return Box.at(self.centre, max(0, self.width - 2 * across), max(0, self.height - 2 * down))

    def scaled(self, factor: float) -> "Box":
        return Box(self.x * factor, self.y * factor, self.width * factor, self.height * factor)

    def whole(self) -> "Box":
        """The least box of whole pixels that holds this one. It is never empty."""
        left, top = floor(self.x), floor(self.y)
        return Box(left, top, max(1, ceil(self.right) - left), max(1, ceil(self.bottom) - top))

    # Each cut gives the strip, then what is left beyond a gap.

    def cut_top(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x, self.y + height + gap, self.width, max(0, self.height - height - gap))
        return Box(self.x, self.y, self.width, height), rest

    def cut_bottom(self, height: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x, self.y, self.width, max(0, self.height - height - gap))
        return Box(self.x, self.bottom - height, self.width, height), rest

    def cut_left(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x + width + gap, self.y, max(0, self.width - width - gap), self.height)
        return Box(self.x, self.y, width, self.height), rest

    def cut_right(self, width: float, gap: float = 0) -> tuple["Box", "Box"]:
        rest = Box(self.x, self.y, max(0, self.width - width - gap), self.height)
        return Box(self.right - width, self.y, width, self.height), rest

    def grid(self, columns: int, rows: int = 1, gap: float = 0) -> list["Box"]:
        """Equal boxes in reading order."""
        width = (self.width - gap * (columns - 1)) / columns
        height = (self.height - gap * (rows - 1)) / rows
        return [
            Box(self.x + column * (width + gap), self.y + row * (height + gap), width, height)
            for row in range(rows)
            for column in range(columns)
        ]
