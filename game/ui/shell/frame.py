"""The arrangements that scenes share: a page of text and controls, and a board beside a panel."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from game.ui.drawing.geometry import Box
from game.ui.drawing.theme import BODY, GAP, HEADING, LOW_WINDOW, MARGIN, TOUCH, Type
from game.ui.input.inputs import Action
from game.ui.shell.context import Context
from game.ui.widgets.button import Button
from game.ui.widgets.labels import Label, Panel, Paragraph
from game.ui.widgets.widget import Widget
from game.words import sentence

ButtonAt = Callable[[Box], Widget]
"""A button that has yet to be given its place."""


def toolbar(context: Context, box: Box, extra: Sequence[ButtonAt] = ()) -> tuple[list[Widget], Box]:
    """Icon buttons at the right of `box`, ending with sound and help, and the room left over."""

    def icon(name: str, key: str, label: str, action: Action) -> ButtonAt:
        return lambda at: Button(at, key, label, lambda: context.requests.append(action), icon=name)

    sound = icon("sound", "sound", sentence("Turn the sound off"), Action.MUTE)
    if context.settings.muted:
        sound = icon("muted", "sound", sentence("Turn the sound on"), Action.MUTE)
    buttons = [*extra, sound, icon("help", "help", sentence("Help"), Action.HELP)]
    strip, rest = box.cut_right(len(buttons) * (TOUCH + GAP) - GAP, GAP)
    places = strip.grid(len(buttons), gap=GAP)
    return [button(place) for button, place in zip(buttons, places, strict=True)], rest


class Page:
    """A column, filled from the top, under Back, a title, and Help if the scene has any."""

    def __init__(self, context: Context, area: Box, title: str, widest: float = 720) -> None:
        self._canvas = context.canvas
        width = min(widest, area.width - 2 * MARGIN)
        self._rest = Box(area.centre.x - width / 2, area.y + MARGIN, width, 0)
        self.width = width
        back, heading = self.row(TOUCH, MARGIN).cut_left(104 if width >= 400 else 68, MARGIN)
        self._title = Label(heading, title, HEADING)
        self.widgets: list[Widget] = [
            Button(back, "back", sentence("Back"), context.back, Action.BACK),
            self._title,
        ]
        if context.scenes[-1].help:
            ask = partial(context.requests.append, Action.HELP)
            self.widgets.append(
                Button(self.beside_title(TOUCH), "help", sentence("Help"), ask, icon="help")
            )

    def beside_title(self, width: float) -> Box:
        """Room at the right of the title, which gives way to it."""
        room, self._title.box = self._title.box.cut_right(width, GAP)
        return room

    def row(self, height: float, gap: float = GAP) -> Box:
        row, self._rest = self._rest.cut_top(height, gap)
        return row

    def write(self, text: str, type_: Type = BODY, quiet: bool = False, gap: float = GAP) -> None:
        height = self._canvas.text_height(text, self.width, type_)
        self.widgets.append(Paragraph(self.row(height, gap), text, type_, quiet))


@dataclass
class BoardFrame:
    """The board takes all the room that a panel leaves: beside it, or below in a tall window."""

    board: Box
    body: Box
    """What is left of the panel for the scene to fill."""
    widgets: list[Widget]
    roomy: bool

    @classmethod
    def around(
        cls,
        context: Context,
        area: Box,
        buttons: Sequence[ButtonAt],
        tools: Sequence[ButtonAt] = (),
        back_label: str = "",
        least_body: float = 136,
    ) -> "BoardFrame":
        """`least_body` is the height that the body gets in a tall window."""
        tall = area.width < 640 or area.height > 1.25 * area.width
        roomy = area.width >= (600 if tall else 880) and area.height >= 600
        inner = area.inset(MARGIN if roomy else GAP)
        padding = MARGIN if roomy else GAP
        in_one_row = len(buttons) <= (6 if tall else 4 if area.height < LOW_WINDOW else 2)
        rows = min(len(buttons), 1 if in_one_row else 2)
        buttons_height = rows * (TOUCH + GAP) - GAP
        if tall:
            body_height = least_body * context.canvas.text_zoom
            header, rest = inner.cut_top(TOUCH, GAP)
            panel, board = rest.cut_bottom(body_height + buttons_height + GAP + 2 * padding, GAP)
            inside = panel.inset(padding)
        else:
            crowded = len(buttons) >= 4 * rows  # Four to a row need room for "Rematch".
            panel, board = inner.cut_right(320 if roomy or crowded else 272, padding)
            header, inside = panel.inset(padding).cut_top(TOUCH, padding)
        keypad, body = inside.cut_bottom(buttons_height, GAP)
        places = keypad.share(len(buttons), rows, GAP)
        icons, spare = toolbar(context, header, tools)
        corner, label = spare.cut_left(min(spare.width, 112))[0], back_label or sentence("Back")
        back = Button(corner, "back", label, context.back, Action.BACK)
        placed = [button(place) for button, place in zip(buttons, places, strict=True)]
        return cls(board, body, [Panel(panel), *placed, back, *icons], roomy and not tall)


def beside_quit(context: Context, row: Box, button: ButtonAt) -> list[Widget]:
    """A button and Quit, or the button alone where there is no quitting."""
    if not context.host.can_quit:
        return [button(row)]
    left, right = row.grid(2, gap=GAP)
    return [
        button(left),
        Button(right, "quit", sentence("Quit"), partial(context.requests.append, Action.QUIT)),
    ]
