"""A lesson on the board."""

from collections import deque

from game.coach import (
    Attempt,
    Lesson,
    Stage,
    Words,
    illustrated,
)
from game.match import Picture
from game.rules import VARIANTS
from game.rules.move_list import read_moves
from game.ui.scenes.common import (
    Ending,
)
from game.ui.scenes.training.exercise import ExerciseScene, onward_button, pips
from game.ui.shell import Context
from game.ui.toolkit import (
    Button,
    Element,
)
from game.words import sentence


def open_lesson(context: Context, lesson: Lesson) -> None:
    """Open a lesson at the step where the player left it."""
    context.open(LessonScene(context, lesson))


class LessonScene(ExerciseScene):
    """A lesson, one step after another. A step whose solution was shown comes round again."""

    def __init__(self, context: Context, lesson: Lesson) -> None:
        super().__init__(context)
        resumes_at = min(self._progress.steps.get(lesson.key, 0), len(lesson.steps) - 1)
        self.lesson, self._unticked = lesson, deque(lesson.steps[resumes_at:])
        self._next()

    def caption(self) -> str:
        return str(self.lesson.title)

    def emblem(self) -> str:
        return "icons/book"

    def gauge(self) -> Element:
        return pips(len(self.lesson.steps) - len(self._unticked), len(self.lesson.steps))

    def picture(self) -> Picture:
        return illustrated(super().picture(), self._step, self.attempt)

    def status(self) -> Words:
        if self.attempt.stage is not Stage.SOLVED:
            return super().status()
        headline = sentence("Well done") if self._unticked else sentence("Lesson finished")
        return headline, str(self._step.moral)

    def onward(self) -> Button:
        if not self._unticked:
            return onward_button(sentence("Done"), self.context.back, "icons/house")
        solved = self.attempt.stage is Stage.SOLVED
        return onward_button(sentence("Next"), self._next, "icons/right", enabled=solved)

    def ending(self) -> Ending | None:
        return None if self._unticked else Ending.LESSON

    def earns_tick(self) -> bool:
        return not self._was_shown

    def revealed(self) -> None:
        self._was_shown = True

    def solved(self) -> None:
        self._unticked.popleft()
        if self._was_shown:
            self._unticked.append(self._step)
        if self._unticked:
            resumes_at = min(map(self.lesson.steps.index, self._unticked))
            self._progress.record_step(self.lesson.key, resumes_at)
        else:
            self._progress.record(self.lesson.key)

    def _next(self) -> None:
        self.context.play_sound("click")
        step = self._step = self._unticked[0]
        self._was_shown = False
        board, words = VARIANTS[step.board], (str(step.title), str(step.text))
        self.begin(Attempt(board, read_moves(board, step.moves), step.goal, words))
