"""The question before a learner forgets everything."""

from game.ui.context import Context
from game.ui.geometry import Box
from game.ui.scenes.frame import Page
from game.ui.scenes.lab.trainer import Trainer
from game.ui.scenes.scene import Scene
from game.ui.theme import GAP, MARGIN, TOUCH
from game.ui.widgets.button import Button
from game.ui.widgets.widget import Widget
from game.ui.wording import board_title, count_of, player_title


class ResetScene(Scene):
    focus = "Keep it"

    def __init__(self, context: Context, trainer: Trainer) -> None:
        super().__init__(context)
        self._trainer = trainer

    def arrange(self, area: Box) -> list[Widget]:
        trainer, name = self._trainer, player_title(self._trainer.name)
        middle = area.cut_top(area.height / 4)[1]
        page = Page(self.context, middle, f"Reset {name}?", widest=440)
        page.write(
            f"It will forget the {count_of(trainer.pupil.learner.games, 'game')} that it has "
            f"learnt from on {board_title(trainer.board)}, and its charts will be cleared. "
            "This cannot be undone.",
            gap=MARGIN,
        )
        keep, reset = page.row(TOUCH).grid(2, gap=GAP)
        return [
            *page.widgets,
            Button(keep, "Keep it", self.context.back, primary=True),
            Button(reset, "Forget it all", self._reset),
        ]

    def _reset(self) -> None:
        self._trainer.reset()
        self.context.back()
