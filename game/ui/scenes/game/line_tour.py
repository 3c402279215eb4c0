"""A look through the lines of a finished game that keeps score, in the order of their making."""

from dataclasses import replace
from functools import partial

from game.match import Picture
from game.records import Game
from game.rules import line_name, scored_lines
from game.ui.scenes.common import SIDEWAYS
from game.ui.shell import Context
from game.ui.toolkit import TOUCH, Action, Button, Caption, Element, Input, Row, listed
from game.words import plural, sentence


class LineTour:
    """Lights one line at a time, or all of them."""

    def __init__(self, context: Context, game: Game) -> None:
        self._context, self._board = context, game.board
        self._lines = scored_lines(game.record) if game.position.is_over else []
        self._number = 0
        """The number of the line that is shown alone. At 0 all are shown."""

    def handle(self, input_: Input) -> bool:
        """Left and Right step, wherever the focus is."""
        steps = bool(self._lines) and input_ in SIDEWAYS
        if steps:
            self._step(SIDEWAYS[input_])
        return steps

    def drawn_on(self, picture: Picture) -> Picture:
        if not self._number:
            return picture
        chosen = self._lines[self._number - 1]
        return replace(picture, spotlight=chosen.line, last_move=chosen.cell)

    def stepper(self, note: str) -> Element | None:
        """Two arrows with words between them, if there are lines to step through.

        Any `note` stands under their total, in place of the instruction.
        """
        arrow, back, on = (
            partial(Button, repeatable=True),
            partial(self._step, -1),
            partial(self._step, 1),
        )
        if not self._lines:
            return None
        return Row(
            arrow("previous-line", sentence("Previous line"), back, Action.LEFT, icon="left").sized(
                TOUCH
            ),
            self._words(note),
            arrow("next-line", sentence("Next line"), on, Action.RIGHT, icon="right").sized(TOUCH),
            gap=4,
        )

    def _words(self, note: str) -> Caption:
        count = len(self._lines)
        if not self._number:
            total = plural("{count} line in all", "{count} lines in all", count)
            return Caption(total, note or sentence("Step through the lines."))
        chosen = self._lines[self._number - 1]
        return Caption(
            sentence("Line {number} of {count}", number=self._number, count=count),
            listed(chosen.player, line_name(self._board, chosen.line)),
        )

    def _step(self, step: int) -> None:
        self._number = (self._number + step) % (len(self._lines) + 1)
        self._context.play_sound("click")
