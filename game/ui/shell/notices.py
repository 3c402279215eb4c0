"""The banner that shows notices, one at a time, over any scene. An answer goes before them."""

from functools import partial

from game.ui.shell.scene import Context
from game.ui.toolkit import (
    GAP,
    LOW_WINDOW,
    MARGIN,
    TOUCH,
    Action,
    Box,
    Input,
    Paragraph,
    Phase,
    Pointer,
    Widget,
)

_MAX_SECONDS = 12
_MIN_SECONDS = 2
_PANEL_WIDTH, _WIDE_PANEL_WIDTH = 288, 320


class NoticeBanner:
    """Shows the oldest notice where it covers the least that the player needs."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._shown, self._shown_since = "", 0.0
        self._depth = self._waiting = 0
        self._placed: tuple[object, Box] | None = None

    def update(self) -> None:
        context = self._context
        moved_on, self._depth = self._depth != len(context.scenes), len(context.scenes)
        # What the player has just done must not wait behind what they have already read.
        moved_on |= len(context.notices) > self._waiting
        self._waiting = len(context.notices)
        oldest = next(iter(context.notices), "")
        seconds = _MIN_SECONDS if moved_on else _MAX_SECONDS
        if oldest != self._shown:
            self._shown, self._shown_since = oldest, context.now
            context.needs_drawing = True
        elif oldest and context.now - self._shown_since > seconds:
            self._dismiss()

    def handle(self, input_: Input) -> bool:
        """Dismiss the notice on Esc or a click. True if the input was used for that."""
        if not self._text:
            return False
        pressed = isinstance(input_, Pointer) and input_.phase is Phase.PRESS
        clicked = isinstance(input_, Pointer) and pressed and input_.at in self._box()
        dismissed = clicked or input_ is Action.BACK
        if dismissed and not self._context.answer:
            self._dismiss()
        elif pressed or not isinstance(input_, Pointer):
            self._context.answer = ""
        return dismissed

    def draw(self) -> None:
        if not self._text:
            return
        canvas, box = self._context.canvas, self._box()
        canvas.rounded(box, canvas.theme.control, canvas.theme.accent, thickness=2)
        close, words = box.cut_right(TOUCH)
        canvas.sprite("icons/close", close.centre, 20, canvas.theme.quiet_text)
        Paragraph(self._text, box=words.cut_left(MARGIN)[1].inset(0, 12)).draw(canvas)

    @property
    def _text(self) -> str:
        return self._context.answer or self._shown

    def _box(self) -> Box:
        """Chosen once for a text and a screen, so that it keeps still while a page scrolls."""
        canvas, scene = self._context.canvas, self._context.scenes[-1]
        occasion = self._text, scene, canvas.area, canvas.text_zoom
        if not self._placed or self._placed[0] != occasion:
            controls = [widget for widget in scene.widgets() if widget.key]
            self._placed = occasion, min(self._places(), key=partial(_cover_cost, controls))
        return self._placed[1]

    def _places(self) -> list[Box]:
        """The banner's usual place, and then those above and below it, nearest first."""
        canvas = self._context.canvas
        area = canvas.area.inset(GAP)
        tall, low = area.height > area.width, canvas.area.height < LOW_WINDOW
        width = area.width if tall else _WIDE_PANEL_WIDTH if low else _PANEL_WIDTH
        height = canvas.text_height(self._text, width - TOUCH - MARGIN) + 24
        # Over a game's panel, above its buttons, so that neither they nor the board are covered.
        foot = area.bottom - (TOUCH + 2 * GAP if tall or low else 2 * (TOUCH + GAP + MARGIN))
        left = area.right - width - (0 if tall or low or area.width < 864 else 24)
        usual = max(GAP, foot - height)
        tops = usual, *range(GAP, int(area.bottom - height) + 1, GAP // 2)
        return [Box(left, top, width, height) for top in sorted(tops, key=lambda y: abs(y - usual))]

    def _dismiss(self) -> None:
        self._context.withdraw(self._shown)
        self._shown = ""
        self._context.needs_drawing = True


def _cover_cost(controls: list[Widget], banner: Box) -> int:
    """The area of controls that it covers, weighed by how much each is needed."""
    total = 0.0
    for control in controls:
        box = control.box
        across = min(box.right, banner.right) - max(box.x, banner.x)
        down = min(box.bottom, banner.bottom) - max(box.y, banner.y)
        total += max(0, across) * max(0, down) * control.cover_cost
    return round(total)
