"""A path on the screen: a button at each stop, in rows that turn back on one another."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile

from game.ui.scenes.home.land import Road, draw_land
from game.ui.scenes.home.path import Stop
from game.ui.toolkit import (
    IDLE,
    SMALL,
    SMALL_BOLD,
    STRONG,
    TOUCH,
    Action,
    Box,
    Button,
    Canvas,
    Caption,
    Colour,
    Decoration,
    Description,
    Input,
    Point,
    Row,
    Widget,
    WidgetState,
    listed,
    mix,
)
from game.words import sentence

_STEPS: dict[Input, int] = {Action.LEFT: -1, Action.RIGHT: 1}
_LARGEST_FACE = 116


@dataclass(kw_only=True)
class StopButton(Button):
    """A face over its name, or a disc with a picture, which is named if there is room."""

    stop: Stop
    lit: bool
    step: Callable[[int], object]
    """Moves so many stops along the path."""
    room: float = 0
    """The size of a face, which is the same all along the path."""

    @property
    def on_road(self) -> Point:
        return Point(self.box.centre.x, self.box.centre.y - 6)

    def handle(self, input_: Input) -> bool:
        if input_ in _STEPS:
            self.step(_STEPS[input_])
        return input_ in _STEPS or super().handle(input_)

    def describe(self) -> Description:
        done = sentence("Crown won") if self.stop.is_opponent else sentence("Finished")
        name = listed(self.label, done * self.stop.done)
        return replace(super().describe(), name=name, states={"current": self.lit})

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme = canvas.theme
        size = self.room * 0.88 if self.stop.is_opponent else max(32, self.room * 0.5)
        size *= (0.94 if state.pressed else 1.06 if state.pointer else 1) * (1.1 if self.lit else 1)
        if state.focused:
            _disc(canvas, self.on_road, size + 18, theme.background, theme.text)
        if self.lit:
            _disc(canvas, self.on_road, size + 10, theme.panel, theme.accent, 4)
        corner = self.on_road + Point(0.4, -0.38) * size
        if self.stop.is_opponent:
            self._draw_opponent(canvas, size, corner, glad=self.stop.done or bool(state.pointer))
        else:
            self._draw_exercise(canvas, size, corner)

    def _draw_opponent(self, canvas: Canvas, size: float, corner: Point, glad: bool) -> None:
        theme, at = canvas.theme, self.on_road
        if not self.lit:
            _disc(canvas, at, size, theme.panel, theme.gold if self.stop.done else theme.border, 3)
        canvas.sprite(
            self.stop.sprite + "#glad" * glad, at - Point(0, size / 20), size * 0.92, theme.text
        )
        if self.stop.done:
            canvas.sprite("icons/crown", corner, size * 0.4 + 5, mix(theme.gold, "#000000", 0.45))
            canvas.sprite("icons/crown", corner, size * 0.4, theme.gold)
        type_ = STRONG if self.room >= 80 else SMALL_BOLD
        width = min(self.box.width, canvas.text_width(self.label, type_) + 16)
        plate = Box.at(at + Point(0, size / 2 + 4), width, type_.size * 1.4)
        fill, ink = (theme.accent, theme.on_accent) if self.lit else (theme.panel, theme.text)
        canvas.rounded(plate, fill, None if self.lit else theme.border, radius=12)
        canvas.text(self.label, plate.inset(2, 0), type_, ink, "centre")

    def _draw_exercise(self, canvas: Canvas, size: float, corner: Point) -> None:
        theme, at, done = canvas.theme, self.on_road, self.stop.done
        fill = theme.right if done else theme.accent if self.lit else theme.panel
        _disc(canvas, at, size, fill, theme.grid if fill == theme.panel else None)
        canvas.sprite(
            self.stop.sprite,
            at,
            size * 0.54,
            theme.quiet_text if fill == theme.panel else theme.on_accent,
        )
        if done:
            _disc(canvas, corner, 20, theme.panel, theme.right)
            canvas.sprite("icons/tick", corner, 12, theme.right)
        if self.room >= 80 and self.box.width >= 110:
            below = Box(self.box.x, at.y + size / 2 + 4, self.box.width, 30)
            canvas.text(self.label, below, SMALL_BOLD if self.lit else SMALL, align="centre")


def _disc(
    canvas: Canvas,
    centre: Point,
    size: float,
    fill: Colour,
    rim: Colour | None,
    thickness: float = 2,
) -> None:
    canvas.rounded(Box.at(centre, size, size), fill, rim, thickness, radius=size)


@dataclass
class Trail(Decoration):
    """The land and the road, which places the stops on itself, and `words` on a sign below."""

    stops: Sequence[Stop]
    lit: Stop
    land: int
    words: Caption
    on_press: Callable[[Stop], object]
    on_visit: Callable[[Stop], object]
    """Called when the arrows come to a stop."""

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        self.box, count = box, len(self.stops)
        self._buttons = list(map(self._button, range(count)))
        roomy = box.height >= 300 and box.width >= 600
        sign, field = box.inset(40 if roomy else 4, 12 if roomy else 4).cut_bottom(
            52 if roomy else 38, 2
        )
        widest = max(
            canvas.text_width(self.words.headline, STRONG),
            canvas.text_width(self.words.detail, SMALL),
        )
        self._sign = Box.at(sign.centre, min(sign.width, widest + 48), sign.height)
        rows = 2 if box.width > 1.4 * box.height else 3
        for row, strip in enumerate(field.inset(0 if roomy else 12, 0).grid(1, rows)):
            buttons = self._buttons[row * count // rows : (row + 1) * count // rows]
            sway = max(0, min(strip.height / 5, strip.height - 76))
            for each in buttons:
                each.sized(TOUCH, grow=1 if each.stop.is_opponent or roomy else 0.2)
            buttons = buttons[:: -1 if row % 2 else 1]
            Row(buttons, gap=0).place(canvas, strip)
            for column, each in enumerate(buttons):
                top = strip.y + sway * (column % 2 == 0)
                each.box = replace(each.box, y=top, height=strip.height - sway)
        faces = [each.box for each in self._buttons if each.stop.is_opponent]
        room = min(_LARGEST_FACE, *(min(each.width, each.height - 10) for each in faces))
        for each in self._buttons:
            each.room = room
        return [self, *self._buttons, *self.words.place(canvas, self._sign.inset(6, 0))]

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        places = tuple(each.on_road - self.box.corner for each in self._buttons)
        opponents = [at for at, stop in enumerate(self.stops) if stop.is_opponent]
        won = takewhile(lambda at: self.stops[at].done, opponents)
        width = self._buttons[0].room / 4.5
        margin = min(min(x, self.box.width - x) for x, _ in places)
        road = Road(places, width, swing=margin - width / 2)
        draw_land(canvas, self.box, self.land, road, max(won, default=0))
        canvas.rounded(self._sign, canvas.theme.panel, canvas.theme.border, radius=16)

    def _button(self, place: int) -> StopButton:
        def step(by: int) -> None:
            self.on_visit(self.stops[min(max(0, place + by), len(self.stops) - 1)])

        stop = self.stops[place]
        press = partial(self.on_press, stop)
        return StopButton(stop.key, stop.title, press, stop=stop, lit=stop is self.lit, step=step)
