"""The banner that shows notices, one at a time, over any scene. An answer goes before them."""

from game.ui.drawing.geometry import Box
from game.ui.drawing.theme import GAP, LOW_WINDOW, MARGIN, TOUCH
from game.ui.input.inputs import Action, Input, Phase, Pointer
from game.ui.shell.context import Context
from game.ui.widgets.labels import Paragraph

_MAX_SECONDS = 12
_MIN_SECONDS = 2
_PANEL_WIDTH, _WIDE_PANEL_WIDTH = 288, 320


class NoticeBanner:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._shown_since: float | None = None
        self._depth = self._waiting = 0

    def update(self) -> None:
        context = self._context
        moved_on, self._depth = self._depth != len(context.scenes), len(context.scenes)
        # What the player has just done must not wait behind what they have already read.
        moved_on |= len(context.notices) > self._waiting
        self._waiting = len(context.notices)
        if not context.notices:
            return
        if self._shown_since is None:
            self._shown_since = context.now
            context.needs_drawing = True
        elif context.now - self._shown_since > (_MIN_SECONDS if moved_on else _MAX_SECONDS):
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
        Paragraph(words.cut_left(MARGIN)[1].inset(0, 12), self._text).draw(canvas)

    @property
    def _text(self) -> str:
        context = self._context
        return context.answer or ("" if self._shown_since is None else context.notices[0])

    def _box(self) -> Box:
        canvas = self._context.canvas
        area = canvas.area.inset(GAP)
        tall, low = area.height > area.width, canvas.area.height < LOW_WINDOW
        width = area.width if tall else _WIDE_PANEL_WIDTH if low else _PANEL_WIDTH
        height = canvas.text_height(self._text, width - TOUCH - MARGIN) + 24
        # Over a game's panel, above its buttons, so that neither they nor the board are covered.
        foot = area.bottom - (TOUCH + 2 * GAP if tall or low else 2 * (TOUCH + GAP + MARGIN))
        left = area.right - width - (0 if tall or low or area.width < 864 else 24)
        return Box(left, max(GAP, foot - height), width, height)

    def _dismiss(self) -> None:
        self._context.notices.popleft()
        self._shown_since = None
        self._context.needs_drawing = True
