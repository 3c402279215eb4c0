"""A lesson on the board."""

from dataclasses import replace

from game.coach import (
    Attempt,
    Lesson,
    Stage,
    Step,
    Words,
    illustrated,
)
from game.match import Picture
from game.records import Progress
from game.rules import VARIANTS
from game.rules.move_list import read_moves
from game.ui.scenes.common import (
    Ending,
)
from game.ui.scenes.training.exercise import ExerciseScene, onward_button, progress_of
from game.ui.scenes.training.signs import pips
from game.ui.shell import Context
from game.ui.toolkit import (
    Button,
    Element,
)
from game.words import sentence


def open_lesson(context: Context, lesson: Lesson) -> None:
    """Open a lesson at the step where the player left it."""
    context.play_sound("click")
    context.open(LessonScene(context, lesson, progress_of(context)))


class LessonScene(ExerciseScene):
    """A lesson, one step after another."""

    def __init__(self, context: Context, lesson: Lesson, progress: Progress) -> None:
        place = min(progress.steps.get(lesson.key, 0), len(lesson.steps) - 1)
        super().__init__(context, _attempt_at(lesson.steps[place]), progress)
        self.lesson, self._place, self._steps_done = lesson, place, place

    def caption(self) -> str:
        return str(self.lesson.title)

    def emblem(self) -> str:
        return "icons/book"

    def gauge(self) -> Element:
        return pips(self._steps_done, len(self.lesson.steps))

    def picture(self) -> Picture:
        return illustrated(super().picture(), self.lesson.steps[self._place], self.attempt)

    def status(self) -> Words:
        if self.attempt.stage is not Stage.SOLVED:
            return super().status()
        headline = sentence("Lesson finished") if self.ending() else sentence("Well done")
        return headline, str(self.lesson.steps[self._place].moral)

    def onward(self) -> Button:
        button = onward_button(sentence("Next"), self._next, "icons/right")
        if self.ending():
            button = onward_button(sentence("Done"), self.context.back, "icons/house")
        return replace(button, enabled=self._steps_done > self._place)

    def ending(self) -> Ending | None:
        return Ending.LESSON if self._place == len(self.lesson.steps) - 1 else None

    def solved(self) -> None:
        self._steps_done = self._place + 1
        if self.ending():
            self._progress.record(self.lesson.key)
        else:
            self._progress.record_step(self.lesson.key, self._steps_done)

    def _next(self) -> None:
        self.context.play_sound("click")
        self._place += 1
        self.begin(_attempt_at(self.lesson.steps[self._place]))


def _attempt_at(step: Step) -> Attempt:
    board, words = VARIANTS[step.board], (str(step.title), str(step.text))
    return Attempt(board, read_moves(board, step.moves), step.goal, words)
