"""The ways to play a friend who is at another screen."""

from collections.abc import Callable

from game.play.wording import board_title
from game.rules.board import VARIANTS
from game.ui.drawing.geometry import Box
from game.ui.drawing.theme import MARGIN
from game.ui.shell.frame import Page
from game.ui.shell.scene import Scene
from game.ui.widgets.pictured import PicturedButton
from game.ui.widgets.widget import Widget
from game.words import sentence


class ElsewhereScene(Scene):
    focus = "host"
    help = "elsewhere"

    def arrange(self, area: Box) -> list[Widget]:
        context = self.context
        title = "Play a friend elsewhere" if area.width >= 480 else "Elsewhere"
        page = Page(context, area, title, widest=560)
        game = board_title(VARIANTS[context.settings.board])
        page.write(sentence("A new game will be {game}.", game=game), quiet=True, gap=MARGIN)
        ways: list[tuple[str, str, str, str, Callable[[], object]]] = [
            ("host", "Host", "Invite a friend to play live", "house", self._host),
            ("join", "Join", "Use a friend's link or address", "enter", self._join),
        ]
        height = 72 if area.height >= 480 else 56
        for key, label, caption, icon, act in ways:
            box, sprite = page.row(height), f"icons/{icon}"
            page.widgets.append(
                PicturedButton(box, key, label, act, sprite=sprite, caption=caption)
            )
        return page.widgets

    def _host(self) -> None:
        self.context.notify("Live games are not available in this version.")

    def _join(self) -> None:
        self.context.notify("Live games are not available in this version.")
