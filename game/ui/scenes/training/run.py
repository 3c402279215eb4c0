"""The three-minute run: as many puzzles as can be solved, each harder than the last."""

from dataclasses import replace
from math import ceil

from game.ai import draw_seed
from game.coach import (
    Stage,
    Words,
    puzzles_on,
    suited,
)
from game.match import Ink, Picture
from game.rules import VARIANTS
from game.ui.board import BOARD_KEY
from game.ui.scenes.common import (
    Ending,
)
from game.ui.scenes.training.exercise import NEXT_KEY, ExerciseScene, onward_button
from game.ui.shell import Context, is_roomy
from game.ui.toolkit import (
    HEADING,
    TITLE,
    Button,
    Card,
    Element,
    Label,
    Row,
    Sprite,
)
from game.words import counted, in_context, plural, sentence

RUN_SECONDS = 180
_FIRST_RATING, _RISE = 300, 40
_DEEPEST = 3
_PAUSES = {Stage.SOLVED: 0.6, Stage.WRONG: 2}
"""For how long a verdict stays, in seconds. A guess costs time."""
_LONGEST_STEP = 1
"""In seconds. A longer one means that the page was hidden, or the machine asleep."""


class RunScene(ExerciseScene):
    """Its clock starts at the first move, and stops while it is covered or the coach judges."""

    help = "run"
    links_moves = False
    seconds_left: float
    _verdict_ends = 0.0

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._start()

    def show(self) -> None:
        super().show()
        self._ticked_at = self.context.now

    def update(self) -> None:
        passed, self._ticked_at = self.context.now - self._ticked_at, self.context.now
        if not self.seconds_left:
            self.end_animation.update()
            return
        super().update()
        if not self._is_under_way or self.attempt.stage is Stage.JUDGING:
            return
        shown = ceil(self.seconds_left)
        self.seconds_left = max(0, self.seconds_left - min(passed, _LONGEST_STEP))
        self.context.needs_drawing |= ceil(self.seconds_left) != shown
        if not self.seconds_left:
            self.focus = NEXT_KEY
            self.end_animation.begin(Ending.WIN if self.score > self._to_beat else Ending.DRAW)
        elif self.attempt.stage in _PAUSES and self.seconds_left <= self._verdict_ends:
            self._next()

    def caption(self) -> str:
        return counted(
            "Solved: {count}. Best: {best}", self.score, best=self._progress.stored.best_run
        )

    def gauge(self) -> Element:
        minutes, seconds = divmod(ceil(self.seconds_left), 60)
        clock = Sprite("icons/timer", self.context.canvas.theme.accent).sized(24)
        large = TITLE if is_roomy(self.context.canvas.area) else HEADING
        return Row(clock, Label(f"{minutes}:{seconds:02}", large)).sized(84)

    def status(self) -> Words:
        if not self.seconds_left:
            headline = (
                sentence("New best!") if self.score > self._to_beat else sentence("Time is up")
            )
            return headline, plural(
                "You solved {count} puzzle.", "You solved {count} puzzles.", self.score
            )
        if self._is_under_way:
            return super().status()
        return super().status()[0], sentence(
            "How many can you solve? The clock starts when you move."
        )

    def card(self) -> Card:
        if self.seconds_left:
            return super().card()
        if self.score > self._to_beat:
            return Card(self.status()[0], owner=Ink.GOLD, emblem="icons/crown", filled=True)
        return Card(self.status()[0], emblem="icons/timer")

    def picture(self) -> Picture:
        picture = super().picture()
        return picture if self.seconds_left else replace(picture, playable=False)

    def onward(self) -> Button:
        if self.seconds_left:
            return onward_button(
                in_context("puzzle", "Skip"), self._next, enabled=self.attempt.awaits_move
            )
        return onward_button(sentence("Again"), self._start, "icons/again")

    def buttons(self) -> list[Button]:
        return [self.onward()]

    def ending(self) -> None:
        return None

    def try_move(self, cell: int) -> None:
        if self.seconds_left:
            super().try_move(cell)

    def solved(self) -> None:
        self.score += 1
        if self.score > self._to_beat:
            self._progress.record_run(self.score)
        self._pause()

    def missed(self) -> None:
        self._pause()

    @property
    def _is_under_way(self) -> bool:
        return self.attempt.has_begun or len(self._met) > 1

    def _pause(self) -> None:
        self.focus, self._verdict_ends = BOARD_KEY, self.seconds_left - _PAUSES[self.attempt.stage]

    def _start(self) -> None:
        self.score, self._to_beat = 0, self._progress.stored.best_run
        self.seconds_left, self._met = float(RUN_SECONDS), set[str]()
        self._next()

    def _next(self) -> None:
        boards = (board for board in VARIANTS.values() if not board.needs_explaining)
        pool = (each for board in boards for each in puzzles_on(board) if each.depth <= _DEEPEST)
        rating, salt = _FIRST_RATING + _RISE * self.score, str(draw_seed(self.context.rng))
        puzzle = suited(pool, rating, self._met, salt)
        self._met.add(puzzle.key)
        self.begin(puzzle.attempt())
