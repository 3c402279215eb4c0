"""A scene, and the context that holds the stack of them and all that they share.

A scene lists its widgets afresh for each frame, key and press, so they are never stale.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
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
from game.steps import Task
from game.storage import DataFolder
from game.ui.platform.host import FileRequest, Host
from game.ui.platform.jobs import Job, Jobs
from game.ui.toolkit import (
    ARROWS,
    MARGIN,
    NOWHERE,
    SLIP,
    Action,
    Box,
    Canvas,
    Command,
    Element,
    Input,
    Momentum,
    Phase,
    Point,
    Pointer,
    Scroll,
    Widget,
    WidgetState,
    asset_path,
)
from game.words import set_language

_NOTCH = 48
_ENTER_RUN_SECONDS = 0.6
_PAGING: dict[Input, float] = {Action.LAYER_UP: -0.8, Action.LAYER_DOWN: 0.8}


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
        self.scenes: list[Scene] = []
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

    def close(self, scene: "Scene") -> None:
        """Take a scene out of the stack, even if another has been opened over it."""
        if scene is self.scenes[-1]:
            self.back()
        elif scene in self.scenes:
            self.scenes.remove(scene)

    def back_to(self, scene: "Scene") -> None:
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

    def withdraw(self, notice: str) -> None:
        if notice in self.notices:
            self.notices.remove(notice)

    def play_sound(self, name: str) -> None:
        if not self.settings.muted:
            self.host.play_sound(asset_path("sounds", f"{name}.wav"), self.settings.volume / 100)


class Scene:
    """The base of every screen: it routes input to widgets, and scrolls them if they overflow."""

    focus = ""
    """The key of the widget that has the keyboard."""
    help = ""
    """The name of its topic in Help."""
    takes_text = False
    """Whether letters arrive as `TypedText`, rather than as shortcuts."""
    tells_threats = True
    """Not where they cannot be shown either: in a live game, a puzzle or a lesson."""
    reopened_by = ""
    """A code that a browser keeps in its address, so that a reload comes back to the scene."""
    pinned = 0
    """The height of a header that stays while the rest scrolls under it."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self._jobs: list[Job] = []
        self._scroll = self._overflow = 0.0
        self._pointer: Point | None = None
        self._pressed = self._last_pressed = ""
        self._drag_from: Point | None = None
        self._momentum = Momentum()
        self._enter_run_ends = 0.0
        self.laid_out: list[Widget] = []
        """The widgets of the latest whole frame, whatever has happened since."""

    def layout(self) -> Element:
        """The screen as it now is. What is taller than the window scrolls."""
        raise NotImplementedError

    def commands(self) -> list[Command]:
        """What can be done by a key alone. A button is a command already."""
        return []

    def shortcuts(self) -> list[Command]:
        """Every command that has a key, for Help."""
        buttons = (widget for widget in self.widgets() if isinstance(widget, Command))
        return [command for command in (*buttons, *self.commands()) if command.shortcut]

    def show(self) -> None:
        """Called when the scene comes to the front."""

    def update(self) -> None:
        """Called at every step while the scene is in front."""

    def hide(self) -> None:
        """Called when the scene is covered or closed. Cancels its jobs."""
        self.cancel_jobs()
        self._pointer, self._pressed, self._last_pressed = None, "", ""
        self._drag_from, self._enter_run_ends = None, 0
        self.laid_out = []
        self._momentum.stop()

    def submit(self, task: Task, on_result: Callable[[Any], None]) -> Job:
        job = self.context.jobs.submit(task, on_result)
        self._jobs = [*(earlier for earlier in self._jobs if earlier.pending), job]
        return job

    def cancel_jobs(self) -> None:
        for job in self._jobs:
            job.cancel()

    def widgets(self) -> list[Widget]:
        canvas, area = self.context.canvas, self.context.canvas.area
        widgets = self.layout().place(canvas, replace(area, y=-self._scroll))
        bottom = max(widget.box.bottom for widget in widgets) + self._scroll
        self._overflow = bottom + MARGIN - area.height if bottom > area.height + 1 else 0
        if self._scroll > self._overflow + 1:
            self._scroll = self._overflow
            return self.widgets()
        for widget in widgets:
            widget.meet(widgets)
        return widgets

    def first_side(self) -> Player | None:
        """The side that takes X's colour: a seat keeps its colour when a rematch swaps sides."""
        return Player.X

    def lay_out(self) -> None:
        """Begin a whole frame, which `draw` then paints."""
        canvas = self.context.canvas
        if self.first_side() is Player.O:
            canvas.theme = canvas.theme.exchanged()  # The app sets it afresh for each frame.
        if self._momentum.moving:
            self._coast()
        self.laid_out = self.widgets()

    def draw(self) -> None:
        canvas = self.context.canvas
        self._draw_widgets(self.laid_out)
        if self._overflow:
            share = canvas.area.height / (canvas.area.height + self._overflow)
            thumb = Box(canvas.area.right - 7, self._scroll * share, 4, canvas.area.height * share)
            canvas.rounded(thumb.inset(0, 4), canvas.theme.grid)

    def redraw_board(self) -> bool:
        """Draw only the board and what lies over it, as last laid out. False if there is none."""
        canvas = self.context.canvas
        if not (board := next((each for each in self.laid_out if each.plays_moves), None)):
            return False
        with canvas.clipped(board.box):
            canvas.clear()
            self._draw_widgets([each for each in self.laid_out if each.box.overlaps(board.box)])
        return True

    def _draw_widgets(self, widgets: list[Widget]) -> None:
        canvas = self.context.canvas
        for widget in widgets:
            live = bool(widget.key) and widget.enabled
            over = live and self._pointer is not None and self._pointer in widget.box
            focused = self.context.using_keys and bool(widget.key) and widget.key == self.focus
            pressed = over and widget.key == self._pressed
            widget.draw(canvas, WidgetState(self._pointer if over else None, pressed, focused))

    def handle(self, input_: Input) -> None:
        # A moving pointer comes with nearly every frame, so it is spared a layout of its own.
        moves = isinstance(input_, Pointer) and input_.phase is Phase.MOVE
        widgets = self.laid_out if moves and self.laid_out else self.widgets()
        live = [widget for widget in widgets if widget.key and widget.enabled]
        if isinstance(input_, Pointer):
            self._handle_pointer(input_, live)
            return
        self._momentum.stop()
        if isinstance(input_, Scroll):
            under = _widget_at(self._pointer, live)
            if not (under and under.handle(input_)):
                self._scroll_by(input_.notches_down * _NOTCH)
        else:
            self._handle_key(input_, live)
            front = self.context.scenes[-1]
            if input_ is Action.CONFIRM and front is not self:
                front.begin_enter_run()

    def begin_enter_run(self) -> None:
        """Enter has brought up a board, so a second press at once must not play on it."""
        self._enter_run_ends = self.context.now + _ENTER_RUN_SECONDS

    def _handle_key(self, input_: Input, live: list[Widget]) -> None:
        focused = next((widget for widget in live if widget.key == self.focus), None)
        if self._enter_overshot(input_, focused):
            return
        shortcuts = (widget.handle_shortcut(input_) for widget in live)
        if input_ in (Action.NEXT, Action.PREVIOUS):
            self._tab(1 if input_ is Action.NEXT else -1, focused, live)
        elif (focused and focused.handle(input_)) or any(shortcuts):
            pass
        elif command := next(
            (c for c in self.commands() if c.enabled and c.shortcut is input_), None
        ):
            command.on_press()
        elif isinstance(input_, Action) and input_ in ARROWS:
            self._step_focus(ARROWS[input_], focused, live)
        elif input_ is Action.CONFIRM:
            self._tab(1, focused, live)
        elif input_ in _PAGING:
            self._scroll_by(_PAGING[input_] * self.context.canvas.area.height)

    def _enter_overshot(self, input_: Input, focused: Widget | None) -> bool:
        """Whether this is Enter, meant for a button that is disabled, gone or no longer focused."""
        now, enter = self.context.now, input_ is Action.CONFIRM
        if not (enter and focused):
            self._enter_run_ends = 0
            return enter and bool(self.focus)
        in_run = now < self._enter_run_ends if focused.plays_moves else focused.repeatable
        self._enter_run_ends = now + _ENTER_RUN_SECONDS if in_run else 0
        return in_run and focused.plays_moves

    def _tab(self, step: int, focused: Widget | None, live: list[Widget]) -> None:
        place = next((index for index, widget in enumerate(live) if widget is focused), None)
        if live:
            self.focus_on(live[0 if place is None else (place + step) % len(live)])

    def _step_focus(self, direction: Point, focused: Widget | None, live: list[Widget]) -> None:
        if not focused:
            self._tab(1, None, live)
        elif neighbour := _neighbour(focused.box, direction, live):
            self.focus_on(neighbour)
        else:
            self._scroll_by(direction.y * _NOTCH)

    def focus_on(self, widget: Widget) -> None:
        self.focus = widget.key
        visible = self.context.canvas.area.inset(MARGIN)
        below, above = widget.box.bottom - visible.bottom, widget.box.y - visible.y - self.pinned
        self._scroll_by(max(0, below) + min(0, above))

    def _scroll_by(self, distance: float) -> None:
        self._scroll = min(max(0, self._scroll + distance), self._overflow)

    def _coast(self) -> None:
        self._scroll_by(-self._momentum.advance(self.context.now))
        if not 0 < self._scroll < self._overflow:
            self._momentum.stop()
        self.context.canvas.moving |= self._momentum.moving

    def _handle_pointer(self, pointer: Pointer, live: list[Widget]) -> None:
        lifted = pointer.touch and pointer.phase is Phase.RELEASE
        self._pointer = None if lifted else pointer.at
        in_header = pointer.at.y < self.pinned
        reachable = [each for each in live if not in_header or each.box.bottom <= self.pinned]
        under = _widget_at(pointer.at, reachable)
        if pointer.phase is Phase.PRESS:
            # A touch that stops the page presses nothing.
            self._press(pointer, None if self._momentum.moving else under)
        held = next((widget for widget in live if widget.key == self._pressed), None)
        if held:
            held.follow(pointer)
        elif under and pointer.phase is Phase.MOVE and not pointer.touch:
            under.hover(pointer.at)
        if pointer.phase is Phase.MOVE and self._drag_from and self._overflow:
            self._drag(pointer.at, self._drag_from)
        elif pointer.phase is Phase.RELEASE:
            dragged = self._drag_from and not self._pressed and pointer.at != NOWHERE
            if dragged and lifted and not self.context.settings.reduced_motion:
                self._momentum.release(self.context.now)
            self._pressed, self._drag_from = "", None
            if held and held is under:
                held.click(pointer.at)

    def _press(self, pointer: Pointer, under: Widget | None) -> None:
        # The rest of a double click must not land on whatever the first click put there.
        again = under is not None and under.repeatable and under.key == self._last_pressed
        self._pressed = under.key if under and (again or not pointer.repeated) else ""
        self._last_pressed = self._pressed
        self._drag_from = pointer.at
        self._momentum.stop()
        self._momentum.track(pointer.at.y, self.context.now)

    def _drag(self, to: Point, start: Point) -> None:
        self._momentum.track(to.y, self.context.now)
        if not self._pressed or abs(to.y - start.y) > SLIP:
            self._scroll_by(start.y - to.y)
            self._pressed, self._drag_from = "", to


def _widget_at(point: Point | None, widgets: list[Widget]) -> Widget | None:
    return next((widget for widget in reversed(widgets) if point and point in widget.box), None)


def _neighbour(box: Box, direction: Point, widgets: list[Widget]) -> Widget | None:
    """The nearest widget that lies wholly beyond `box` in a direction."""

    def clearance(other: Box) -> tuple[float, float]:
        offset = other.centre - box.centre
        reach = Point(box.width + other.width, box.height + other.height) * 0.5
        along, across = (reach.x, reach.y) if direction.x else (reach.y, reach.x)
        return offset.dot(direction) - along, max(0, abs(offset.cross(direction)) - across)

    def distance(widget: Widget) -> float:
        ahead, aside = clearance(widget.box)
        return ahead + 2 * aside + abs(widget.box.centre - box.centre) / 1000

    beyond = [widget for widget in widgets if clearance(widget.box)[0] > -1]
    return min(beyond, key=distance, default=None)
