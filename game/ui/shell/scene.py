"""A screen. It lists its widgets afresh for each frame, key and press, so they are never stale."""

from collections.abc import Callable
from dataclasses import replace
from math import exp, log
from typing import Any

from game.rules import Player
from game.steps import Task
from game.ui.platform.jobs import Job
from game.ui.shell.context import Context
from game.ui.toolkit import (
    ARROWS,
    MARGIN,
    NOWHERE,
    SLIP,
    Action,
    Box,
    Command,
    Element,
    Input,
    Phase,
    Point,
    Pointer,
    Scroll,
    Widget,
    WidgetState,
)

_NOTCH = 48
_ENTER_RUN_SECONDS = 0.6
_PAGING: dict[Input, float] = {Action.LAYER_UP: -0.8, Action.LAYER_DOWN: 0.8}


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
            if input_ is Action.CONFIRM and front is not self and isinstance(front, Scene):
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


_SAMPLE_SECONDS = 0.1
"""The end of a drag, which decides its speed."""
_DECAY_SECONDS = 0.4
_LEAST_FLICK, _TOP_SPEED, _RESTING_SPEED = 150, 6000, 30


class Momentum:
    """The motion that a flick leaves in a scrolling page. Distances are in points."""

    def __init__(self) -> None:
        self._track: list[tuple[float, float]] = []
        self._speed = self._since = 0.0

    @property
    def moving(self) -> bool:
        return bool(self._speed)

    def stop(self) -> None:
        self._track, self._speed = [], 0

    def track(self, position: float, now: float) -> None:
        """Note where the finger is."""
        self._track.append((now, position))
        # One older sample stays, since a slow device may draw only one frame in that time.
        while len(self._track) > 2 and now - self._track[1][0] >= _SAMPLE_SECONDS:
            del self._track[0]

    def release(self, now: float) -> None:
        """Go on at the finger's speed, unless it was slow or had come to rest."""
        track, self._track = self._track, []
        if track and now - track[-1][0] <= _SAMPLE_SECONDS and track[-1][0] > track[0][0]:
            distance = track[-1][1] - track[0][1]
            speed = distance / (track[-1][0] - track[0][0])
            if abs(distance) > SLIP and abs(speed) >= _LEAST_FLICK:
                self._speed, self._since = min(max(-_TOP_SPEED, speed), _TOP_SPEED), now

    def advance(self, now: float) -> float:
        """The distance covered since the last call. The total is the same at any frame rate."""
        seconds_left = _DECAY_SECONDS * log(abs(self._speed) / _RESTING_SPEED)
        seconds, self._since = min(now - self._since, seconds_left), now
        speed = self._speed * exp(-seconds / _DECAY_SECONDS)
        distance = (self._speed - speed) * _DECAY_SECONDS
        self._speed = speed if seconds < seconds_left else 0
        return distance
