"""Keeps the lamps showing whichever board is on the screen."""

from game.lights import LampPicture, Lamps
from game.rules import Player
from game.ui.board import BoardView
from game.ui.shell import Context, Scene


class LampFollower:
    """A follower of the main loop. A board stays lit under Help or a question, until it closes."""

    def __init__(self, context: Context, lamps: Lamps) -> None:
        self._context, self._lamps = context, lamps
        self._boards: dict[Scene, BoardView] = {}
        self._shown: LampPicture | None = None
        self._troubles_told = 0

    def __call__(self) -> None:
        context = self._context
        if context.needs_drawing:
            *below, front = context.scenes
            self._boards = {scene: view for scene, view in self._boards.items() if scene in below}
            for widget in front.widgets():
                if isinstance(widget, BoardView):
                    self._boards[front] = widget
        if (picture := self._picture()) != self._shown:
            self._shown = picture
            self._lamps.show(picture)
        for trouble in self._lamps.troubles[self._troubles_told :]:
            self._troubles_told += 1
            context.notify(trouble)

    def _picture(self) -> LampPicture | None:
        for scene, view in reversed(self._boards.items()):
            if view.picture:
                cursor = view.drawn_cursor if scene is self._context.scenes[-1] else None
                return LampPicture(view.picture, cursor, scene.first_side() or Player.X)
        return None
