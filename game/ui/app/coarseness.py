"""When a slow device may draw at a lower resolution: only while a cube turns, or shows a win."""

from collections import deque

from game.ui.board import BoardView
from game.ui.shell import Context

_SLOW_FRAME_SECONDS = 0.012


class Coarseness:
    """Learns from sharp frames whether the device is slow."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._sharp_seconds = deque[float](maxlen=3)

    def note_frame(self, seconds: float) -> None:
        """Call this after each frame, with the time that it took."""
        if self._context.canvas.detail == 1:
            self._sharp_seconds.append(seconds)

    def is_wanted(self) -> bool:
        """Call this once a frame is laid out, since that is where a win's swing begins."""
        canvas, widgets = self._context.canvas, self._context.scenes[-1].laid_out
        is_slow = min(self._sharp_seconds, default=0) >= _SLOW_FRAME_SECONDS
        ending_goes_on = canvas.detail < 1 and canvas.moving
        views = (each for each in widgets if isinstance(each, BoardView))
        return is_slow and any(view.is_turning or ending_goes_on for view in views)
