"""When a slow device may draw at a lower resolution: only while a cube turns, or shows a win."""

from collections import deque
from math import inf

from game.ui.board import BoardView
from game.ui.shell import Context

_SLOW_FRAME_SECONDS = 0.012
_REST_SECONDS = 0.15
"""With nothing drawn for this long, the picture is at rest."""
_SECONDS_AFTER_A_TURN = 1.5
"""Long enough for an ending to finish. Whatever still moves after that is drawn sharp."""


class Coarseness:
    """Learns from sharp frames whether the device is slow."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._sharp_seconds = deque[float](maxlen=3)
        self._drawn_at = self._turned_at = -inf

    def note_frame(self, seconds: float) -> None:
        """Call this after each frame, with the time that it took."""
        self._drawn_at = self._context.now
        if self._context.canvas.detail == 1:
            self._sharp_seconds.append(seconds)

    def is_wanted(self) -> bool:
        """Call this at each step, before any drawing."""
        context, scene, now = self._context, self._context.scenes[-1], self._context.now
        will_draw, widgets = context.needs_drawing or context.canvas.moving, scene.laid_out
        if context.canvas.detail == 1:
            if not will_draw or min(self._sharp_seconds, default=0) < _SLOW_FRAME_SECONDS:
                return False
            widgets, self._turned_at = scene.widgets(), -inf  # A win's swing begins in a layout.
        if not (view := next((each for each in widgets if isinstance(each, BoardView)), None)):
            return False
        if view.is_turning:
            self._turned_at = self._drawn_at = now
        at_rest = not will_draw and now - self._drawn_at > _REST_SECONDS
        return not at_rest and now - self._turned_at < _SECONDS_AFTER_A_TURN
