"""The limit on flashing, which can cause seizures. Every frame passes through it."""

from collections.abc import Sequence
from math import inf

from game.lights.colours import DARK, Colour
from game.rules.position import Position

_SECONDS_BETWEEN_FLASHES = 0.36
"""A third of a second, and a little for a network that delivers unevenly."""


class FlashLimit:
    """Holds back a frame that would start a flash too soon after the last.

    A flash starts when something that was fading brightens: a cell, one of its three colours,
    or the whole cube. To go on brightening is no new flash. So while the position stays the
    same, as when only the cursor moves, nothing may fade until it is free to flash again: the
    cursor waits, and leaves the way clear for a move.
    """

    def __init__(self, cells: int) -> None:
        self._frame = [DARK] * cells
        self._levels = _levels(self._frame)
        self._position: Position | None = None
        self._rising: set[int] = set()
        self._flashed_at = [-inf] * len(self._levels)

    def passed(
        self, frame: Sequence[Colour], now: float, position: Position | None
    ) -> list[Colour]:
        """`frame`, which shows `position`, if it may be shown now, or else the one before."""
        if frame == self._frame:
            return self._frame
        levels = _levels(frame)
        steps = [new - old for new, old in zip(levels, self._levels, strict=True)]
        starting = {n for n, step in enumerate(steps) if step > 0} - self._rising
        can_wait = position is not None and position == self._position
        fading = {n for n in self._rising if can_wait and steps[n] < 0}
        if all(now - self._flashed_at[n] >= _SECONDS_BETWEEN_FLASHES for n in starting | fading):
            for n in starting:
                self._flashed_at[n] = now
            self._rising = {n for n in self._rising | starting if steps[n] >= 0}
            self._frame, self._levels, self._position = list(frame), levels, position
        return self._frame


def _levels(frame: Sequence[Colour]) -> list[int]:
    # The weights of luminance, in whole numbers so that equal light compares equal.
    cells = [2126 * red + 7152 * green + 722 * blue for red, green, blue in frame]
    return [*(part for colour in frame for part in colour), *cells, sum(cells)]
