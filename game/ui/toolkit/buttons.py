"""Buttons and choices: the widgets that are pressed."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Generic, NamedTuple, TypeVar

from game.ui.toolkit.canvas import Canvas
from game.ui.toolkit.geometry import Box, Point
from game.ui.toolkit.inputs import KEY_NAMES, Action, Input
from game.ui.toolkit.theme import (
    BODY,
    GAP,
    SMALL,
    SMALL_BOLD,
    STRONG,
    TOUCH,
    Colour,
    Theme,
    Type,
    mix,
)
from game.ui.toolkit.widget import IDLE, Command, Description, Widget, WidgetState, listed

_ICON = 20
_NARROW = 96


def draw_face(
    canvas: Canvas, box: Box, colour: Colour, state: WidgetState, outline: Colour | None = None
) -> Colour:
    """The ground of anything that takes a click, in its present state. Returns its colour."""
    theme = canvas.theme
    if state.pressed:
        colour = mix(colour, theme.background, 0.22)
    elif state.pointer:
        colour = mix(colour, theme.text, 0.1)
    if state.focused:
        canvas.rounded(box.inset(-4), theme.background, theme.text, thickness=2, radius=14)
    canvas.rounded(box, colour, outline, thickness=2 if outline == theme.accent else 1)
    return colour


@dataclass
class Button(Command, Widget):
    """A command that is shown."""

    _: KW_ONLY
    primary: bool = False
    sprite: str = ""
    """A sprite to stand before its label or over it, where both fit."""
    repeatable: bool = False

    @property
    def cover_cost(self) -> float:
        return 100 if self.primary or self.shortcut is Action.BACK else 10

    def click(self, at: Point) -> None:
        self.on_press()

    def handle(self, input_: Input) -> bool:
        if input_ is Action.CONFIRM:
            self.on_press()
        return input_ is Action.CONFIRM

    def handle_shortcut(self, input_: Input) -> bool:
        return input_ is self.shortcut and self.handle(Action.CONFIRM)

    def describe(self) -> Description:
        return Description("button", self.spoken or self.label, press=self.on_press)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme = canvas.theme
        if not self.enabled:
            draw_face(canvas, self.box, mix(theme.control, theme.panel, 0.6), state)
            ink = key_ink = mix(theme.quiet_text, theme.panel, 0.45)
        elif self.primary:
            # It stands on a lip until it is pressed.
            draw_face(canvas, self.box, mix(theme.accent, "#000000", 0.3), state)
            if not state.pressed:
                top = mix(theme.accent, theme.text, 0.1) if state.pointer else theme.accent
                canvas.rounded(self.box.cut_bottom(4)[1], top)
            ink = key_ink = theme.on_accent
        else:
            ground, outline = self.face(theme)
            draw_face(canvas, self.box, ground, state, outline)
            ink, key_ink = theme.text, theme.quiet_text
        self.draw_contents(canvas, ink, key_ink)

    def face(self, theme: Theme) -> tuple[Colour, Colour]:
        """Its ground and its outline, unless it is disabled or the main button."""
        return theme.control, theme.border

    def key_name(self, canvas: Canvas) -> str:
        """Its shortcut, if the player is using keys."""
        return str(KEY_NAMES.get(self.shortcut, "")) if self.shortcut and canvas.shows_keys else ""

    def draw_contents(self, canvas: Canvas, ink: Colour, key_ink: Colour) -> None:
        if self.icon:
            canvas.sprite(f"icons/{self.icon}", self.box.centre, _ICON, ink)
            return
        key_name, inner = self.key_name(canvas), self.box.inset(4, 0)
        words = self.label + f"  {key_name}" * bool(key_name)
        size = self.box.height - 14 if "faces/" in self.sprite else min(32, self.box.height / 2 - 2)
        needed = size + GAP + canvas.text_width(words, STRONG)
        if self.sprite and needed <= inner.width and self.box.width >= _NARROW:
            picture, inner = Box.at(inner.centre, needed + 1, inner.height).cut_left(size, GAP)
            canvas.sprite(self.sprite, picture.centre, size, ink)
        elif self.sprite and not key_name and canvas.text_width(words, SMALL_BOLD) <= inner.width:
            option = Option(self.label, self.sprite, ink)
            _draw_option(canvas, self.box.inset(0, 1), option, STRONG, ink, abreast=False)
            return
        type_ = STRONG if canvas.text_width(self.label, STRONG) <= inner.width else SMALL_BOLD
        width = canvas.text_width(self.label, type_)
        both = width + GAP + canvas.text_width(key_name, SMALL)
        crowded = canvas.text_width(self.label, SMALL_BOLD) / canvas.text_zoom > inner.width
        if not key_name or (crowded and " " in self.label):  # It then has room for two lines.
            canvas.text(self.label, inner, type_, ink, "centre")
        elif self.box.width >= 104 and both <= inner.width:
            line = Box.at(inner.centre, both, inner.height)
            canvas.text(self.label, line, type_, ink)
            canvas.text(key_name, line, SMALL, key_ink, "right")
        else:
            above, below = Box.at(inner.centre, inner.width, 34).grid(1, 2)
            canvas.text(self.label, above, SMALL_BOLD, ink, "centre")
            canvas.text(key_name, below, SMALL, key_ink, "centre")


class CaptionedIcon(Button):
    """A narrow button, with its icon over its label."""

    def draw_contents(self, canvas: Canvas, ink: Colour, key_ink: Colour) -> None:
        canvas.sprite(f"icons/{self.icon}", self.box.centre - Point(0, GAP), 16, ink)
        caption, _ = self.box.inset(0, 4).cut_bottom(SMALL.line_height)
        canvas.text(self.label, caption, SMALL, ink, "centre")


@dataclass(kw_only=True)
class Switch(Button):
    """A button that is on or off."""

    on: bool
    repeatable: bool = True

    def describe(self) -> Description:
        return replace(super().describe(), role="switch", states={"checked": self.on})

    def draw_contents(self, canvas: Canvas, ink: Colour, key_ink: Colour) -> None:
        theme = canvas.theme
        end, words = self.box.inset(GAP, 0).cut_left(30, 6)
        track = Box.at(end.centre, end.width, 18)
        knob, _ = track.inset(3).cut_right(12) if self.on else track.inset(3).cut_left(12)
        canvas.rounded(track, theme.accent if self.on else theme.panel, theme.grid, radius=9)
        canvas.rounded(knob, theme.on_accent if self.on else key_ink, radius=6)
        canvas.text(self.label, words, SMALL_BOLD, ink)


_PICTURE = 24
_TALL = 72
"""From this height, a picture stands above its words."""


class Option(NamedTuple):
    """Words with a picture."""

    label: str
    sprite: str
    colour: Colour


def _fits_abreast(canvas: Canvas, box: Box, label: str, type_: Type) -> bool:
    return _PICTURE + 3 * GAP + canvas.text_width(label, type_) <= box.width and box.height < _TALL


def _draw_option(
    canvas: Canvas, box: Box, option: Option, type_: Type, ink: Colour, abreast: bool
) -> None:
    """The picture is beside the words, or above them."""
    label, sprite, colour = option
    if abreast:
        size: float = _PICTURE
        both = size + GAP + canvas.text_width(label, type_)
        picture, words = Box.at(box.centre, both, box.height).cut_left(size, GAP)
    else:
        tall = box.height >= _TALL
        type_ = type_ if tall else SMALL_BOLD
        words, picture = box.inset(2, 6 if tall else 3).cut_bottom(type_.line_height)
        size = picture.height - (4 if tall else 2)
    canvas.sprite(sprite, picture.centre, size, colour)
    canvas.text(label, words, type_, ink, "centre")


@dataclass(kw_only=True)
class PicturedButton(Button):
    """A button with a picture beside its label, or above it, and perhaps a caption."""

    sprite: str
    colour: Colour | None = None
    """The picture's, if not the accent."""
    type_: Type = STRONG
    chosen: bool = False
    stacked: bool = False
    """Whether the picture is above the words even if there is room beside them."""

    def describe(self) -> Description:
        name, states = listed(self.label, self.caption), {"current": self.chosen}
        return replace(super().describe(), name=name, states=states)

    def face(self, theme: Theme) -> tuple[Colour, Colour]:
        return (_chosen_ground(theme), theme.accent) if self.chosen else (theme.panel, theme.border)

    def draw_contents(self, canvas: Canvas, ink: Colour, key_ink: Colour) -> None:
        colour = ink if self.primary or not self.enabled else self.colour or canvas.theme.accent
        if not self.caption:
            option = Option(self.label, self.sprite, colour)
            abreast = not self.stacked and _fits_abreast(canvas, self.box, self.label, self.type_)
            _draw_option(canvas, self.box, option, self.type_, ink, abreast)
            return
        wide = self.box.width >= 200
        picture, words = self.box.inset(16 if wide else 6, 3).cut_left(
            28 if wide else 20, 12 if wide else 6
        )
        canvas.sprite(self.sprite, picture.centre, picture.width, colour)
        height = min(words.height, 2 * canvas.line_height(STRONG))
        title, caption = Box.at(words.centre, words.width, height).grid(1, 2)
        if key_name := self.key_name(canvas):
            corner, title = title.cut_right(canvas.text_width(key_name, SMALL), GAP)
            canvas.text(key_name, corner, SMALL, key_ink)
        canvas.text(self.label, title, STRONG if wide else SMALL_BOLD, ink)
        canvas.text(self.caption, caption, SMALL, key_ink)


def _chosen_ground(theme: Theme) -> Colour:
    return mix(theme.panel, theme.accent, 0.16)


T = TypeVar("T")

_STEPS: dict[Input, int] = {Action.LEFT: -1, Action.RIGHT: 1}


class Choice(Widget, Generic[T]):
    """One option out of several: all in a row if they fit, and otherwise one between arrows."""

    repeatable = True
    cover_cost = 10
    _title = ""

    def __init__(
        self,
        key: str,
        labels: Mapping[T, str],
        chosen: T,
        on_choose: Callable[[T], object],
    ) -> None:
        self.key = key
        self._labels, self._chosen, self._on_choose = labels, chosen, on_choose

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        self.box = box
        row = self._row(canvas)
        self._in_row = bool(row)
        self.parts = row or self._stepper()
        """Each part that takes a click, and the option that it chooses."""
        return [self]

    def titled(self, title: str) -> "Choice[T]":
        """Name what is being chosen, for a screen reader."""
        self._title = title
        return self

    def click(self, at: Point) -> None:
        for part, option in self.parts:
            if at in part:
                self._on_choose(option)

    def handle(self, input_: Input) -> bool:
        # Enter flips a switch, but must not undo a choice that was just made with the arrows.
        step = 1 if input_ is Action.CONFIRM and len(self._labels) == 2 else _STEPS.get(input_)
        if step:
            self._on_choose(self._neighbour(step))
        return bool(step)

    def describe(self) -> Description:
        in_sight = len(self.parts) == len(self._labels)
        boxes = [box for box, _ in self.parts] if in_sight else self.box.grid(len(self._labels))
        options = [
            Description(
                "radio",
                self._labels[option],
                states={"checked": option == self._chosen},
                press=partial(self._on_choose, option),
                key=str(option),
                box=box,
                current=option == self._chosen,
            )
            for option, box in zip(self._labels, boxes, strict=True)
        ]
        return Description("radiogroup", self._title, parts=options)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme = canvas.theme
        draw_face(canvas, self.box, theme.panel, WidgetState(focused=state.focused), theme.border)
        for part, option in self.parts:
            chosen = self._in_row and option == self._chosen
            hovered = state.pointer is not None and state.pointer in part
            own = WidgetState(state.pointer, state.pressed) if hovered else IDLE
            if chosen:
                draw_face(canvas, part, _chosen_ground(theme), own, theme.accent)
            elif hovered:
                draw_face(canvas, part, theme.panel, own, theme.border)
        self._draw_options(canvas)

    def _draw_options(self, canvas: Canvas) -> None:
        theme = canvas.theme
        if self._in_row:
            for part, option in self.parts:
                chosen = option == self._chosen
                ink = theme.text if chosen else theme.quiet_text
                canvas.text(self._labels[option], part, STRONG if chosen else BODY, ink, "centre")
            return
        for (part, _), arrow in zip(self.parts, ("left", "right"), strict=True):
            canvas.sprite(f"icons/{arrow}", part.centre, _ICON, theme.text)
        canvas.text(self._labels[self._chosen], self.box.inset(TOUCH, 0), STRONG, align="centre")

    def _row(self, canvas: Canvas) -> list[tuple[Box, T]]:
        widths = [
            max(TOUCH, canvas.text_width(text, STRONG) + 12) for text in self._labels.values()
        ]
        spare = (self.box.width - sum(widths)) / len(widths)
        parts, rest = [], self.box
        for option, width in zip(self._labels, widths, strict=True):
            part, rest = rest.cut_left(width + spare)
            parts.append((part, option))
        return parts if spare >= 0 else []

    def _stepper(self) -> list[tuple[Box, T]]:
        left, _ = self.box.cut_left(TOUCH)
        right, _ = self.box.cut_right(TOUCH)
        return [(left, self._neighbour(-1)), (right, self._neighbour(1))]

    def _neighbour(self, step: int) -> T:
        options = list(self._labels)
        return options[(options.index(self._chosen) + step) % len(options)]


class PicturedChoice(Choice[str]):
    """A choice with every option in sight, as a picture. It may have none chosen."""

    def __init__(
        self,
        key: str,
        options: Mapping[str, Option],
        chosen: str,
        on_choose: Callable[[str], object],
        labelled: bool = True,
    ) -> None:
        self._options, self._labelled = options, labelled
        labels = {name: option.label for name, option in options.items()}
        super().__init__(key, labels, chosen, on_choose)

    def _draw_options(self, canvas: Canvas) -> None:
        theme = canvas.theme
        abreast = all(
            _fits_abreast(canvas, face, self._labels[name], STRONG) for face, name in self.parts
        )
        for face, name in self.parts:
            option = self._options[name]
            if self._labelled:
                _draw_option(canvas, face, option, STRONG, theme.text, abreast)
            else:
                size = min(face.width, face.height) - 12
                canvas.sprite(option.sprite, face.centre, size, option.colour)

    def _row(self, canvas: Canvas) -> list[tuple[Box, str]]:
        return list(zip(self.box.grid(len(self._options)), self._options, strict=True))

    def _neighbour(self, step: int) -> str:
        return super()._neighbour(step) if self._chosen in self._options else self.parts[0][1]
