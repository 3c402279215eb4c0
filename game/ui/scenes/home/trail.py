"""The picture of a path: a road that winds over hills, with a button at each stop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import pairwise

from game.ui.scenes.home.path import Stop
from game.ui.toolkit import (
    DECORATION,
    IDLE,
    SMALL,
    SMALL_BOLD,
    STRONG,
    THEMES,
    Action,
    Box,
    Button,
    Canvas,
    Colour,
    Description,
    Drawing,
    Group,
    Image,
    Input,
    Point,
    Theme,
    Widget,
    WidgetState,
    listed,
    mix,
    rounded_rect,
    upright_sprite,
)
from game.words import sentence

_LANDS = "#4cc46a", "#2fb5d6", "#8f7bff", "#f58a6b", "#e0a83a"
"""The colour of each game's hills."""
_STEPS: dict[Input, int] = {Action.LEFT: -1, Action.RIGHT: 1}
_CORNER = 20


@dataclass(kw_only=True)
class StopButton(Button):
    """A face, or a disc with a picture, over its name."""

    stop: Stop
    lit: bool
    step: Callable[[int], object]
    """Moves so many stops along the path."""

    @property
    def picture(self) -> Box:
        """The room of a face. Its centre is on the road."""
        size = min(self.box.width, self.box.height - (36 if self.box.height >= 120 else 26), 116)
        return Box.at(self.box.cut_top(size)[0].centre, size, size)

    def handle(self, input_: Input) -> bool:
        if input_ in _STEPS:
            self.step(_STEPS[input_])
        return input_ in _STEPS or super().handle(input_)

    def describe(self) -> Description:
        done = sentence("Crown won") if self.stop.is_opponent else sentence("Finished")
        name = listed(self.label, done * self.stop.done)
        return replace(super().describe(), name=name, states={"current": self.lit})

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, stop, room = canvas.theme, self.stop, self.picture
        centre, large = room.centre, room.width >= 80
        size = room.width * (
            (0.96 if self.lit else 0.86) if stop.is_opponent else 0.56 if large else 0.66
        )
        size *= 0.94 if state.pressed else 1.06 if state.pointer else 1
        if state.focused:
            _disc(canvas, centre, size + 18, theme.background, theme.text, 2)
        if self.lit:
            _disc(canvas, centre, size + 10, mix(theme.panel, theme.accent, 0.25), theme.accent, 4)
        if stop.is_opponent:
            if not self.lit:
                _disc(
                    canvas, centre, size, theme.panel, theme.gold if stop.done else theme.border, 3
                )
            mood = "#glad" if stop.done or state.pointer else ""
            canvas.sprite(stop.sprite + mood, centre - Point(0, size / 24), size * 0.92, theme.text)
        else:
            ground = theme.right if stop.done else theme.accent if self.lit else theme.panel
            filled = stop.done or self.lit
            _disc(canvas, centre, size, ground, None if filled else theme.border, 2)
            canvas.sprite(
                stop.sprite, centre, size * 0.54, theme.on_accent if filled else theme.accent
            )
        if stop.done:
            self._draw_badge(canvas, centre + Point(0.4, -0.38) * size, max(20, size * 0.4))
        self._draw_name(canvas, centre.y + size / 2, large)

    def _draw_badge(self, canvas: Canvas, at: Point, size: float) -> None:
        theme = canvas.theme
        if self.stop.is_opponent:
            canvas.sprite("icons/crown", at, size + 5, mix(theme.gold, "#000000", 0.45))
            canvas.sprite("icons/crown", at, size, theme.gold)
        else:
            _disc(canvas, at, size, theme.panel, theme.right, 2)
            canvas.sprite("icons/tick", at, size * 0.6, theme.right)

    def _draw_name(self, canvas: Canvas, top: float, large: bool) -> None:
        theme, box = canvas.theme, self.box
        if not self.stop.is_opponent:
            below = Box(box.x, top + 5, box.width, 32 if large else 26)
            canvas.text(self.label, below, SMALL_BOLD if self.lit else SMALL, theme.text, "centre")
            return
        type_ = STRONG if large else SMALL_BOLD
        width = min(box.width, canvas.text_width(self.label, type_) + 20)
        plate = Box.at(Point(box.centre.x, top + 8), width, type_.line_height + 4)
        fill, ink = (theme.accent, theme.on_accent) if self.lit else (theme.panel, theme.text)
        canvas.rounded(plate, fill, None if self.lit else theme.border, radius=12)
        canvas.text(self.label, plate.inset(2, 0), type_, ink, "centre")


def _disc(
    canvas: Canvas, centre: Point, size: float, fill: Colour, rim: Colour | None, thickness: float
) -> None:
    canvas.rounded(Box.at(centre, size, size), fill, rim, thickness, radius=size)


class Trail(Widget):
    """The land and the road. It places the stops in rows that turn back, and `words` below."""

    def __init__(
        self,
        stops: Sequence[Stop],
        lit: Stop,
        land: int,
        press: Callable[[Stop], object],
        visit: Callable[[Stop], object],
        words: Widget,
    ) -> None:
        def step(place: int, by: int) -> None:
            visit(stops[min(max(0, place + by), len(stops) - 1)])

        self._land, self._words = _LANDS[land % len(_LANDS)], words
        self._buttons = [
            StopButton(
                stop.key,
                stop.title,
                partial(press, stop),
                stop=stop,
                lit=stop == lit,
                step=partial(step, place),
            )
            for place, stop in enumerate(stops)
        ]

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        self.box, count = box, len(self._buttons)
        roomy = box.height >= 300 and box.width >= 600
        words, field = box.inset(48 if roomy else 6, 12 if roomy else 4).cut_bottom(
            40 if roomy else 36
        )
        field = field.cut_top(16 if roomy else 6)[1]
        rows = 1 if count < 7 else 2 if box.width > 1.4 * box.height else 3
        for row, strip in enumerate(field.grid(1, rows)):
            buttons = self._buttons[row * count // rows : (row + 1) * count // rows]
            cells = strip.grid(len(buttons))[:: -1 if row % 2 else 1]
            sway = max(0, min(strip.height / 5, strip.height - 100))
            for column, (button, cell) in enumerate(zip(buttons, cells, strict=True)):
                top = cell.y + sway * (column % 2 == row % 2)
                button.box = Box(cell.x, top, cell.width, cell.height - sway)
        return [self, *self._buttons, *self._words.place(canvas, words)]

    def describe(self) -> Description:
        return DECORATION

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        rect, buttons = canvas.pixels(self.box), self._buttons
        places = tuple(each.picture.centre - self.box.corner for each in buttons)
        won = (
            place for place, each in enumerate(buttons) if each.stop.done and each.stop.is_opponent
        )
        width = buttons[0].picture.width / 4.5
        art = _scenery(
            rect.size, canvas.scale, canvas.theme, self._land, places, max(won, default=0), width
        )
        canvas.draw([Image(0, art, Point(*rect.topleft))])


@lru_cache(2)
def _scenery(
    pixels: tuple[int, int],
    scale: float,
    theme: Theme,
    land: Colour,
    places: tuple[Point, ...],
    walked: int,
    width: float,
) -> Group:
    """The sky, the hills and the road, which is gold as far as the stop `walked`."""
    bounds = Box(0, 0, *pixels)
    box = bounds.scaled(1 / scale)
    land = theme.panel if theme == THEMES["contrast"] else land
    sky, far, near, trees = (
        mix(theme.panel, land, share * (0.7 if theme.is_dark else 1))
        for share in (0.1, 0.24, 0.36, 0.52)
    )
    w, h, r = box.width, box.height, _CORNER
    parts = [rounded_rect(box, r, sky)]
    cloud = mix(sky, "#ffffff", 0.07 if theme.is_dark else 1)
    parts += [
        upright_sprite("scenery/cloud", cloud, Point(w * x, h * y), h / 5)
        for x, y in ((0.12, 0.07), (0.47, 0.06), (0.93, 0.08))
    ]
    for colour, y, rise in ((far, 0.3 * h, 0.16 * h), (near, 0.62 * h, -0.14 * h)):
        parts.append(
            f'<path fill="{colour}" d="M0 {y}Q{w / 4} {y - rise} {w / 2} {y}T{w} {y}V{h - r}'
            f'q0 {r} {-r} {r}H{r}q{-r} 0 {-r} {-r}Z"/>'
        )
    for x, y, kind in (
        (0.03, 0.47, "pine"),
        (0.06, 0.5, "tree"),
        (0.035, 0.9, "tree"),
        (0.965, 0.88, "pine"),
    ):
        parts.append(
            upright_sprite(f"scenery/{kind}", trees, Point(w * x, h * y), min(w / 20, h / 7))
        )
    road = mix(theme.panel, theme.text, 0.22) if theme.is_dark else theme.panel
    parts += [_road(places, trees, width + 6), _road(places, road, width)]
    parts.append(_road(places, theme.grid, width / 6, f'stroke-dasharray="0.1 {width * 0.6}"'))
    parts.append(_road(places[: walked + 1], theme.gold, width))
    drawing = Drawing(f'<g transform="scale({scale})">{"".join(parts)}</g>', bounds)
    return Group([Image(0, drawing)], bounds, theme.background, shows_ground=True)


def _road(places: Sequence[Point], colour: Colour, width: float, style: str = "") -> str:
    """It is level at each stop, and swings outward to turn from one row to the next."""
    path, heading = f"M{places[0].x} {places[0].y}", 1
    for start, end in pairwise(places):
        across, down = end - start
        turns = down > abs(across)
        out = heading * (0.42 * down if turns else abs(across) / 2)
        heading *= -1 if turns else 1
        path += f"C{start.x + out} {start.y} {end.x - heading * abs(out)} {end.y} {end.x} {end.y}"
    return (
        f'<path d="{path}" fill="none" stroke="{colour}" stroke-width="{width}" '
        f'stroke-linecap="round" {style}/>'
    )
