"""What every scene shares."""

from collections import deque
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any

from game.play.saved_match import MATCH_FILE, MATCH_FORMAT
from game.play.settings import SETTINGS_FILE, SETTINGS_FORMAT, Settings
from game.storage.folder import DataFolder
from game.ui.board.painter import Painter
from game.ui.canvas import Canvas
from game.ui.host import Host
from game.ui.inputs import Action
from game.ui.jobs import Jobs

if TYPE_CHECKING:
    from game.ui.scenes.scene import Scene


class Context:
    def __init__(
        self, canvas: Canvas, jobs: Jobs, data_path: Path, dice: Random, host: Host | None = None
    ) -> None:
        self.canvas = canvas
        self.painter = Painter()
        """One for all board views: a closed scene is freed late, and images are large."""
        self.jobs = jobs
        self.dice = dice
        self.host = host or Host()
        self.now = 0.0
        """Seconds, as of this frame."""
        self.needs_drawing = True
        """Input and results redraw by themselves; a scene sets this when time changes it."""
        self.using_keys = True
        """Whether keys or a controller came after the pointer: the focus shows only then."""
        self.requests: deque[Action] = deque()
        """Actions that buttons ask of the app, as if their keys had been pressed."""
        self.scenes: list[Scene] = []
        self.notices: deque[str] = deque()
        self.folder = DataFolder(data_path, self.notify)
        self.settings = self.folder.load(SETTINGS_FILE, SETTINGS_FORMAT) or Settings()
        self.saved_match = self.folder.load(MATCH_FILE, MATCH_FORMAT)

    def open(self, scene: "Scene") -> None:
        """Show a scene over the present one."""
        if self.scenes:
            self.scenes[-1].hide()
        self.scenes.append(scene)
        scene.show()

    def back(self) -> None:
        """Return to the scene underneath, if there is one."""
        if len(self.scenes) > 1:
            self.scenes.pop().hide()
            self.scenes[-1].show()

    def change_settings(self, **changes: Any) -> None:
        changed = replace(self.settings, **changes)
        if changed != self.settings:
            self.settings = changed
            self.folder.save(SETTINGS_FILE, SETTINGS_FORMAT, changed)

    def notify(self, notice: str) -> None:
        """Tell the player something, without stopping play."""
        if notice not in self.notices:
            self.notices.append(notice)

    def play_sound(self, name: str) -> None:
        if not self.settings.muted:
            self.host.audio.play(name, self.settings.volume / 100)
