"""The arrangements that scenes share: a page of text and controls, and a board beside a panel."""

from collections.abc import Sequence
from functools import partial
from math import inf

from game.ui.shell.scene import Context
from game.ui.toolkit import (
    GAP,
    HEADING,
    LOW_WINDOW,
    MARGIN,
    TOUCH,
    Action,
    Backdrop,
    Box,
    Button,
    Canvas,
    Children,
    Column,
    Element,
    Label,
    Layers,
    Panel,
    Row,
    Space,
    Widget,
)
from game.words import sentence


def tool_buttons(context: Context, *extra: Element) -> list[Element]:
    """The icon buttons of a header, ending with sound and help."""

    def icon(name: str, key: str, label: str, action: Action) -> Button:
        return Button(key, label, partial(context.requests.append, action), icon=name)

    sound = icon("sound", "sound", sentence("Turn the sound off"), Action.MUTE)
    if context.settings.muted:
        sound = icon("muted", "sound", sentence("Turn the sound on"), Action.MUTE)
    buttons = *extra, sound, icon("help", "help", sentence("Help"), Action.HELP)
    return [button.sized(TOUCH) for button in buttons]


PAGE_HEADER = MARGIN + TOUCH + GAP
"""The height of a page's header, for `Scene.pinned`."""


def page_width(context: Context, widest: float = 720) -> float:
    return min(widest, context.canvas.area.width - 2 * MARGIN)


class Page(Element):
    """A centred column under Back, a title, anything `beside_title`, and Help if the scene has it.

    Children that `grow` fill the window's height. If the scene is `pinned`, they scroll under the
    header.
    """

    _pinned: Element | None = None

    def __init__(
        self,
        context: Context,
        title: str,
        *children: Children,
        widest: float = 720,
        beside_title: Element | None = None,
    ) -> None:
        self._width = page_width(context, widest)
        back = Button("back", sentence("Back"), context.back, Action.BACK)
        ask = partial(context.requests.append, Action.HELP)
        help_ = Button("help", sentence("Help"), ask, icon="help").sized(TOUCH)
        heading = Row(
            Label(title, HEADING), beside_title, help_ if context.scenes[-1].help else None
        )
        header = Row(back.sized(104 if self._width >= 400 else 68), heading, gap=MARGIN)
        if context.scenes[-1].pinned:
            self._pinned, header = header, Row(Space().sized(height=TOUCH))
        self._column = Column(header, Column(children).sized(grow=1), gap=MARGIN)

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        inner = Box.at(box.centre, self._width, box.height - 2 * MARGIN)
        widgets = self._column.place(canvas, inner)
        if self._pinned:
            widgets += Backdrop().place(canvas, Box(0, 0, box.width, PAGE_HEADER))
            widgets += self._pinned.place(canvas, Box(inner.x, MARGIN, inner.width, TOUCH))
        return widgets


def is_tall(area: Box) -> bool:
    """Whether a board's panel goes below it, rather than beside it."""
    return area.width < 640 or area.height > 1.25 * area.width


def _is_large(area: Box) -> bool:
    return area.width >= (600 if is_tall(area) else 880) and area.height >= 600


def is_roomy(area: Box) -> bool:
    """Whether a board's panel is a high one beside it, with room for more than a few lines."""
    return _is_large(area) and not is_tall(area)


class _Part(Column):
    """A part of a page, which keeps its widgets once they are placed."""

    def __init__(self, *children: Children, widest: float = inf) -> None:
        super().__init__(*children)
        self._widest, self.widgets = widest, list[Widget]()

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        centred = Box.at(box.centre, min(box.width, self._widest), box.height)
        self.widgets = super().place(canvas, centred)
        return self.widgets


class BoardPage(Element):
    """A board, which takes all the room that a panel leaves: beside it, or below in a tall window.

    The panel holds `body` over `buttons`. In a tall window the body is `least_body` high.
    A `banner` stands over the board, and `tools` in the header.
    """

    def __init__(
        self,
        context: Context,
        board: Element,
        body: Element,
        buttons: Sequence[Element],
        tools: Sequence[Element] = (),
        back_label: str = "",
        least_body: float = 136,
        banner: Element | None = None,
    ) -> None:
        area = context.canvas.area
        tall, padding = is_tall(area), MARGIN if _is_large(area) else GAP
        in_one_row = len(buttons) <= (6 if tall else 4 if area.height < LOW_WINDOW else 2)
        split = len(buttons) if in_one_row else (len(buttons) + 1) // 2
        keypad = _Part(Row(row) for row in (buttons[:split], buttons[split:]) if row)
        icons = tool_buttons(context, *tools)
        crowded = len(buttons) >= 4 * len(keypad.children)  # Four to a row need room for "Rematch".
        width = 320 if _is_large(area) or crowded else 272
        room = (area.width if tall else width) - 2 * padding - len(icons) * (TOUCH + GAP)
        back = Button("back", back_label or sentence("Back"), context.back, Action.BACK)
        header = _Part(Row(Row(back.sized(min(room, 112)), Space(), gap=0), icons))
        over, ground = _Part(banner, widest=400), _Part(Panel().sized(grow=1))
        field, words = (_Part(each.sized(grow=1)).sized(grow=1) for each in (board, body))
        stage = Column(over, field, gap=0).sized(grow=1)
        inside = Column(words, keypad if buttons else None)
        self._padding, self._tab_order = padding, (field, ground, keypad, header, words, over)
        self._layout: Element
        if tall:
            words.sized(height=least_body * context.canvas.text_zoom)
            self._layout = Column(header, stage, Layers(ground, inside, inset=(padding, padding)))
        else:
            inside = Column(header, inside.sized(grow=1), gap=padding)
            panel = Layers(ground, inside, inset=(padding, padding))
            self._layout = Row(stage, panel.sized(width), gap=padding)

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        """Tab goes from the board to the buttons, then the header, the body and the banner."""
        self._layout.place(canvas, box.inset(self._padding))
        return [widget for part in self._tab_order for widget in part.widgets]
