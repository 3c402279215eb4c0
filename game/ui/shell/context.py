"""What every scene shares."""

from collections import deque
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Any, Protocol

from game.records import (
    FIRST_SETTINGS,
    SETTINGS_FILE,
    SETTINGS_FORMAT,
    Game,
    Settings,
    open_records,
)
from game.rules import GameRecord, Player
from game.seats import Seat
from game.storage import DataFolder
from game.ui.platform.host import FileRequest, Host
from game.ui.platform.jobs import Jobs
from game.ui.toolkit import Canvas, Command, Input, Widget, asset_path
from game.words import set_language


class Screen(Protocol):
    """A scene, as far as the stack of them needs to know."""

    focus: str
    help: str
    laid_out: list[Widget]
    pinned: int
    reopened_by: str
    takes_text: bool
    tells_threats: bool

    def widgets(self) -> list[Widget]: ...

    def shortcuts(self) -> list[Command]: ...

    def first_side(self) -> Player | None: ...

    def focus_on(self, widget: Widget) -> None: ...

    def show(self) -> None: ...

    def hide(self) -> None: ...

    def handle(self, input_: Input) -> None: ...

    def update(self) -> None: ...

    def lay_out(self) -> None: ...

    def draw(self) -> None: ...

    def redraw_board(self) -> bool: ...


class RoomConnection(Protocol):
    """The connection to a live room, which goes on while other scenes cover it."""

    @property
    def link(self) -> str:
        """What a page should keep in its address, so that a reload comes back to the room."""

    @property
    def in_play(self) -> bool:
        """Whether the room's game is still to be decided."""

    def update(self) -> None: ...

    def close(self) -> None: ...


@dataclass(frozen=True)
class AnalysisRequest:
    """A request for the analysis board. Put it in `Context.requests`."""

    game: GameRecord
    after: tuple[int, ...] | None = None
    """The moves to the position to show, which may leave the game. None resumes the latest
    analysis on the game's board."""
    cell: int | None = None
    """A move to play there, or to point at if it cannot be played."""


@dataclass(frozen=True)
class ReviewRequest:
    """A request for a game's review. Put it in `Context.requests`."""

    game: Game


class Context:
    """The stack of scenes, and the settings, records and services that they share."""

    def __init__(
        self, canvas: Canvas, jobs: Jobs, data_path: Path, rng: Random, host: Host | None = None
    ) -> None:
        self.canvas = canvas
        self.jobs = jobs
        self.rng = rng
        self.host = host or Host()
        self.now = 0.0
        """Seconds, as of this frame."""
        self.needs_drawing = True
        """Input and results redraw by themselves; a scene sets this when time changes it."""
        self.minimised = False
        self.using_keys = True
        """Whether keys or a controller came after the pointer: the focus shows only then."""
        self.requests: deque[Input | FileRequest | AnalysisRequest | ReviewRequest] = deque()
        """What scenes ask of the app. An input is handled as if the player had made it."""
        self.scenes: list[Screen] = []
        self.room: RoomConnection | None = None
        self.notices: deque[str] = deque()
        self._choose_language()  # The settings themselves may need a notice.
        self.answer = ""
        """The answer to a question about the board. It is shown until the next key or press."""
        self.folder = DataFolder(data_path, self.notify)
        self.settings = self.stored_settings() or FIRST_SETTINGS.following(self.host.preferences)
        self._choose_language(self.settings.language)
        self.records = open_records(self.folder)
        self._changed_settings: dict[str, Any] = {}
        """This run's choices, to lay over a file that could not be read at the start."""

    @property
    def player(self) -> Seat:
        """Who is playing: the one whose statistics, puzzles and lessons are shown."""
        return self.records.profiles[self.settings.player].seat

    @property
    def friend(self) -> Seat:
        """Who takes the other seat at the same screen."""
        return self.records.profiles.friend_of(self.player.player, self.settings.friend)

    def open(self, scene: Screen) -> None:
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

    def close(self, scene: Screen) -> None:
        """Take a scene out of the stack, even if another has been opened over it."""
        if scene is self.scenes[-1]:
            self.back()
        elif scene in self.scenes:
            self.scenes.remove(scene)

    def back_to(self, scene: Screen) -> None:
        """Close every scene that is over this one, if it is open."""
        while scene in self.scenes[:-1]:
            self.back()

    def back_to_menu(self) -> None:
        self.back_to(self.scenes[0])

    def leave_room(self) -> None:
        """Close the live room's connection, and its server if this is the host."""
        if self.room:
            self.room.close()
            self.room = None

    def stored_settings(self) -> Settings | None:
        """The data folder's settings, with the system's preferences for what is unchosen."""
        stored = self.folder.load(SETTINGS_FILE, SETTINGS_FORMAT)
        return stored and stored.following(self.host.preferences)

    def change_settings(self, **changes: Any) -> None:
        self._changed_settings |= changes
        unread = self.folder.was_unreadable(SETTINGS_FILE)
        stored = self.stored_settings() if unread else None
        changed = (stored or self.settings).choosing(**self._changed_settings)
        if changed != self.settings or changed.unchosen != self.settings.unchosen or stored:
            self.settings = changed
            self.folder.save(SETTINGS_FILE, SETTINGS_FORMAT, changed)
        if "language" in changes:
            set_language(changed.language, *self.host.languages)

    def _choose_language(self, stored: str = "") -> None:
        set_language(self.host.given_language, stored, *self.host.languages)

    def notify(self, notice: str) -> None:
        """Tell the player something, without stopping play."""
        if notice not in self.notices:
            self.notices.append(notice)

    def play_sound(self, name: str) -> None:
        if not self.settings.muted:
            self.host.play_sound(asset_path("sounds", f"{name}.wav"), self.settings.volume / 100)
