"""The question before something is lost for good."""

from collections.abc import Callable

from game.ui.drawing.geometry import Box
from game.ui.drawing.theme import GAP, MARGIN, TOUCH
from game.ui.shell.context import Context
from game.ui.shell.frame import Page
from game.ui.shell.scene import Scene
from game.ui.widgets.button import Button
from game.ui.widgets.widget import Widget
from game.words import sentence


class ConfirmScene(Scene):
    """Enter alone keeps things as they are. The button named `agree` calls `act` and closes it."""

    focus = "keep"

    def __init__(
        self, context: Context, question: str, loss: str, agree: str, act: Callable[[], object]
    ) -> None:
        super().__init__(context)
        self._question, self._loss, self._agree, self._act = question, loss, agree, act

    def arrange(self, area: Box) -> list[Widget]:
        middle = area.cut_top(area.height / 4)[1]
        page = Page(self.context, middle, self._question, widest=440)
        page.write(self._loss, gap=MARGIN)
        keep, agree = page.row(TOUCH).grid(2, gap=GAP)
        return [
            *page.widgets,
            Button(keep, "keep", sentence("Keep it"), self.context.back, primary=True),
            Button(agree, "agree", self._agree, self._go_ahead),
        ]

    def _go_ahead(self) -> None:
        self._act()
        self.context.back()
