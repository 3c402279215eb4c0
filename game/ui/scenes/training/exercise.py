"""Puzzles and lessons on the board: a task is set, and each try is judged."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from datetime import date
from functools import partial
from typing import Any, NamedTuple

from game.ai import draw_seed
from game.coach import (
    Answer,
    Attempt,
    Demonstration,
    Lesson,
    Puzzle,
    Stage,
    Step,
    Words,
    daily_puzzle,
    following,
    illustrated,
    in_exercise,
    puzzles_of,
)
from game.match import Picture, Stroke, Tint
from game.records import Progress, daily_key, streak
from game.rules import VARIANTS, GameRecord, MoveError, Position, cell_name
from game.rules.move_list import read_moves
from game.steps import Task
from game.ui.board import BOARD_KEY, BoardView
from game.ui.scenes.common import (
    AnimatedCard,
    EndAnimation,
    Ending,
    LinkedStatus,
    MoveList,
    RulesBanner,
    share_puzzle,
)
from game.ui.shell import AnalysisRequest, BoardPage, Context, Scene, is_roomy
from game.ui.toolkit import (
    BODY,
    SMALL,
    STRONG,
    Action,
    Button,
    Card,
    Children,
    Column,
    Element,
    Input,
    Label,
    Paragraph,
    Row,
    Space,
    Sprite,
)
from game.words import date_text, in_context, plural, sentence

_NEXT_KEY, _RETRY_KEY = "next", "retry"
_MOVE_SECONDS = 0.7
_OUTLINE_ROWS = 7
"""The steps of a lesson that the lowest roomy panel can list."""


def progress_of(context: Context) -> Progress:
    """The puzzles and lessons that the player has done."""
    progress = Progress(context.folder, context.player.player)
    progress.refresh()
    return progress


def daily_status(context: Context) -> tuple[bool, int]:
    """Whether today's puzzle is solved, and the streak."""
    done, today = progress_of(context).done, context.records.clock().date()
    return daily_key(today) in done, streak(done, today)


def open_daily_puzzle(context: Context) -> None:
    day = context.records.clock().date()
    title = sentence("Daily puzzle, {date}", date=date_text(day, "MMMMd"))
    context.open(PuzzleScene(context, daily_puzzle(day), progress_of(context), title, day))


def open_lesson(context: Context, lesson: Lesson, progress: Progress | None = None) -> None:
    """Open a lesson at the step where the player left it."""
    context.play_sound("click")
    context.open(LessonScene(context, lesson, progress or progress_of(context)))


class _Hint(NamedTuple):
    """Help with the move asked for: first a region to look in, and then the cell."""

    words: str = ""
    region: Sequence[int] = ()
    cell: int | None = None


def _first_hint(position: Position, cell: int, pegs: bool) -> _Hint:
    """The cell's layer, or its row on a flat board or among pegs."""
    board, place = position.board, position.board.place_of(cell)
    cells = position.legal_moves() if pegs else range(board.cell_count)
    if board.is_cube and not pegs:
        layer = [each for each in cells if board.place_of(each).layer == place.layer]
        return _Hint(sentence("Look in layer {number}", number=place.layer + 1), layer)
    row = [each for each in cells if board.place_of(each).row == place.row]
    return _Hint(sentence("Look in row {number}", number=place.row + 1), row)


class ExerciseScene(Scene, ABC):
    """The base of a puzzle's scene and a lesson's. It paces an `Attempt`, and shows it."""

    help = "exercise"
    tells_threats = False
    _hint: _Hint

    def __init__(self, context: Context, attempt: Attempt, progress: Progress) -> None:
        super().__init__(context)
        self._progress, self._linked = progress, LinkedStatus(context.canvas)
        self.begin(attempt)

    @abstractmethod
    def caption(self) -> str:
        """Where the player is in the collection."""

    @abstractmethod
    def last_buttons(self) -> list[Button]:
        """The buttons after Hint, Watch and Retry. The one that leads on has `_NEXT_KEY`."""

    @abstractmethod
    def background(self) -> Children:
        """What fills the rest of a roomy panel."""

    @abstractmethod
    def solved(self) -> None:
        """Called when the player has reached the goal unaided."""

    def counts(self) -> bool:
        """Whether reaching the goal would be the player's own work."""
        return True

    def ending(self) -> Ending | None:
        """What reaching the goal completes. None for a step on the way."""
        return Ending.PUZZLE

    def tools(self) -> Sequence[Element]:
        return self.view.tools()

    def begin(self, attempt: Attempt) -> None:
        self.attempt, self._player, self.focus = attempt, attempt.position.to_move, BOARD_KEY
        self.view = BoardView(self.context, attempt.position.board, self._try)
        self.end_animation = EndAnimation(self.context, self.view)
        self._changed()

    def show(self) -> None:
        if self.attempt.stage is Stage.JUDGING:  # Being covered cancelled the work.
            self._judge()

    def hide(self) -> None:
        super().hide()
        self._knock_after: float | None = None
        self.end_animation.stop()

    def handle(self, input_: Input) -> None:
        if not self.end_animation.handle(input_):
            super().handle(input_)

    def update(self) -> None:
        self.end_animation.update()
        waited = self.context.now - self._changed_at
        if self._knock_after is not None and waited >= self._knock_after:
            self._knock_after = None
            self.context.play_sound(self.view.skin.knock)
        if self.attempt.replies and waited >= _MOVE_SECONDS:
            self.attempt.advance()
            self._moved()
            self._celebrate()

    def status(self) -> Words:
        return self._hint.words or self.attempt.words[0], self.attempt.words[1]

    def picture(self) -> Picture:
        attempt = self.attempt
        return Picture(
            attempt.position,
            attempt.moves[-1] if attempt.moves else None,
            attempt.awaits_move,
            tints=dict.fromkeys(self._hint.region, Tint(None, 0.25)),
            rings={} if self._hint.cell is None else {self._hint.cell: None},
            strokes=tuple(Stroke(cells, owner) for owner, cells in attempt.lines()),
        )

    def layout(self) -> Element:
        position, board = self.attempt.position, self.view.showing(self.picture())
        return BoardPage(
            self.context,
            board,
            self._ending_card() if self.end_animation.ending else self._panel(),
            self._buttons(),
            self.tools(),
            least_body=100,
            banner=RulesBanner(position) if position.board.reminder() else None,
        )

    def analyse(self, after: tuple[int, ...], cell: int | None = None) -> None:
        game = GameRecord(self.attempt.position.board, (*self.attempt.moves, *self.attempt.replies))
        self.context.requests.append(AnalysisRequest(game, after, cell))

    def _panel(self) -> Element:
        canvas, prompt = self.context.canvas, self.view.prompt
        mark = Sprite(self._player.lower(), canvas.theme.colour_of(self._player)).sized(14)
        heading = Row(mark, Label(prompt or self.caption(), SMALL, quiet=not prompt))
        heading.sized(height=SMALL.line_height)
        words = self._linked.showing(*self.status(), self._follow)
        if is_roomy(canvas.area):
            return Column(heading, Space(), words.sized(height=128), self.background())
        return Column(heading, words.sized(grow=1), gap=4)

    def _buttons(self) -> list[Button]:
        stage, begun = self.attempt.stage, self.attempt.has_begun
        aid = partial(Button, enabled=self.attempt.awaits_move or stage is Stage.WRONG)
        retry = partial(Button, enabled=begun, primary=stage in (Stage.WRONG, Stage.SHOWN))
        return [
            aid("hint", sentence("Hint"), self._ask_for_hint, Action.HINT, repeatable=True),
            # Translators: a small button, which shows the solution.
            aid(
                "watch",
                sentence("Watch"),
                self._ask_for_solution,
                Action.WATCH,
                meaning=sentence("Watch the solution"),
            ),
            retry(_RETRY_KEY, sentence("Retry"), self._retry, Action.REDO),
            *self.last_buttons(),
        ]

    def _ending_card(self) -> Element:
        praise = sentence("Well done") if self.counts() else sentence("With help, so no tick")
        card = Card(sentence("Solved!"), praise, emblem="icons/tick", filled=True)
        if self.end_animation.ending is Ending.LESSON:
            card = Card(sentence("Lesson finished"), self.caption(), emblem="star", filled=True)
        return AnimatedCard(card, self.end_animation, self.picture())

    def _follow(self, index: int) -> None:
        """Analyse a move that the words name. The cell that a hint gives away is simply played."""
        if self._hint.cell is not None and not index:
            self._try(self._hint.cell)
        else:
            self.analyse(*in_exercise(self.status(), self.attempt)[index])

    def _try(self, cell: int) -> None:
        if not self.attempt.awaits_move:
            return
        try:
            self.attempt.try_move(cell)
        except MoveError:
            self.context.play_sound("refused")
        else:
            self._moved()
            self._judge()

    def _judge(self) -> None:
        self._ask(self.attempt.question(draw_seed(self.context.rng)), self._on_answer)

    def _on_answer(self, answer: Answer) -> None:
        self.attempt.hear(answer)
        if self.attempt.stage is Stage.WRONG:
            self.context.play_sound("refused")
            self.focus = _RETRY_KEY
        elif self.attempt.stage is Stage.SOLVED:
            if not self.ending():
                self.context.play_sound("right")
            self._celebrate()
            self.focus = _NEXT_KEY
            if self.counts():
                self.solved()

    def _celebrate(self) -> None:
        """Mark the ending, if the goal is reached and the moves that follow it are on the board."""
        reached = self.attempt.stage is Stage.SOLVED and not self.attempt.replies
        if reached and (ending := self.ending()):
            self.end_animation.begin(ending)

    def _moved(self) -> None:
        self.context.play_sound(self.attempt.position.to_move.opponent.lower())
        if self.attempt.has_just_scored:
            self.context.play_sound("line")
        self._changed()
        self._knock_after = self.view.seconds_to_knock

    def _retry(self) -> None:
        self.context.play_sound("undo")
        self.attempt.retry()
        self.focus = BOARD_KEY
        self._changed()

    def _ask_for_hint(self) -> None:
        if self.attempt.stage is Stage.WRONG:
            self._retry()
        self._ask(partial(self.attempt.goal.solutions, self.attempt.position), self._give_hint)

    def _give_hint(self, solutions: list[int]) -> None:
        """The first hint narrows the search, and the second gives the cell."""
        self.context.play_sound("hint")
        position, cell, self.focus = self.attempt.position, solutions[0], BOARD_KEY
        if self._hint.words:
            words = sentence("Play {cell}", cell=cell_name(position.board, cell))
            self._hint, self.view.cursor = _Hint(words, cell=cell), cell
        else:
            self._hint = _first_hint(position, cell, pegs=self.view.skin.picks == "pegs")

    def _ask_for_solution(self) -> None:
        if self.attempt.stage is Stage.WRONG:
            self._retry()
        attempt, seed = self.attempt, draw_seed(self.context.rng)
        self._ask(partial(attempt.goal.demonstrate, attempt.position, seed), self._watch)

    def _watch(self, solution: Demonstration) -> None:
        self.attempt.watch(solution)
        self.focus = _RETRY_KEY
        self._changed()

    def _ask(self, task: Task, on_result: Callable[[Any], None]) -> None:
        self.cancel_jobs()
        self.submit(task, on_result)

    def _changed(self) -> None:
        self.cancel_jobs()
        self.end_animation.stop()
        self._hint, self._changed_at, self._knock_after = _Hint(), self.context.now, None
        self.context.needs_drawing = True


class PuzzleScene(ExerciseScene):
    """A puzzle of the graded series, which leads on to the next.

    One with a `title` stands alone, and leads back. With a `day` too, it is that day's puzzle.
    """

    def __init__(
        self,
        context: Context,
        puzzle: Puzzle,
        progress: Progress,
        title: str = "",
        day: date | None = None,
    ) -> None:
        super().__init__(context, Attempt(puzzle.board, puzzle.moves, puzzle.goal), progress)
        self.puzzle, self._title, self._day, self._move_list = puzzle, title, day, MoveList()
        self._helped: set[str] = set()
        """The puzzles whose answers the analysis board has shown during this visit."""

    def caption(self) -> str:
        done = self._progress.done
        if self._day and daily_key(self._day) in done:
            n = streak(done, self._day)
            return plural("Solved today: a {count}-day streak", "Solved {count:,} days in a row", n)
        if self._title:
            return self._title
        grade, siblings = self.puzzle.grade, puzzles_of(self.puzzle.grade)
        title = sentence(
            "{grade}, {number} of {total}",
            grade=grade.name,
            number=siblings.index(self.puzzle) + 1,
            total=len(siblings),
        )
        return sentence("{title}, solved", title=title) if self.puzzle.key in done else title

    def last_buttons(self) -> list[Button]:
        solved = self.attempt.stage is Stage.SOLVED
        analyse = partial(self.analyse, self.attempt.moves)
        label, go_on = sentence("Next") if solved else in_context("puzzle", "Skip"), self._next
        if self._title:
            label, go_on = sentence("Done") if solved else sentence("Later"), self.context.back
        return [
            Button("analyse", sentence("Analyse"), analyse, Action.ANALYSE),
            Button(_NEXT_KEY, label, go_on, Action.NEW, primary=solved),
        ]

    def tools(self) -> Sequence[Element]:
        share = Button("share", sentence("Share"), self._share, Action.COPY, icon="share")
        return share, *super().tools()

    def background(self) -> Children:
        if self.context.settings.expert:
            names = [cell_name(self.puzzle.board, cell) for cell in self.attempt.moves]
            return self._move_list.showing(names, len(names)).sized(grow=1)
        return Paragraph(self.puzzle.board.reminder(), SMALL, quiet=True).sized(grow=1)

    def analyse(self, after: tuple[int, ...], cell: int | None = None) -> None:
        if self.attempt.stage is not Stage.SOLVED and self.counts():
            self._helped.add(self.puzzle.key)
            self.context.notify(sentence("With this help, the puzzle earns no tick this time."))
        super().analyse(after, cell)

    def counts(self) -> bool:
        return self.puzzle.key not in self._helped

    def solved(self) -> None:
        self._progress.record(self.puzzle.key)
        if self._day:
            self._progress.record(daily_key(self._day))

    def _share(self) -> None:
        share_puzzle(self.context, self.puzzle)

    def _next(self) -> None:
        self.context.play_sound("click")
        puzzle = self.puzzle = following(self.puzzle, self._progress.done)
        self.begin(Attempt(puzzle.board, puzzle.moves, puzzle.goal))


class LessonScene(ExerciseScene):
    """A lesson, one step after another."""

    def __init__(self, context: Context, lesson: Lesson, progress: Progress) -> None:
        place = min(progress.steps.get(lesson.key, 0), len(lesson.steps) - 1)
        super().__init__(context, _attempt_at(lesson.steps[place]), progress)
        self.lesson, self._place, self._steps_done = lesson, place, place

    def caption(self) -> str:
        return sentence(
            "{title}, {step} of {steps}",
            title=self.lesson.title,
            step=self._place + 1,
            steps=len(self.lesson.steps),
        )

    def picture(self) -> Picture:
        return illustrated(super().picture(), self.lesson.steps[self._place], self.attempt)

    def status(self) -> Words:
        if self.attempt.stage is not Stage.SOLVED:
            return super().status()
        headline = sentence("Lesson finished") if self.ending() else sentence("Well done")
        return headline, str(self.lesson.steps[self._place].moral)

    def last_buttons(self) -> list[Button]:
        label = sentence("Done") if self.ending() else sentence("Next")
        ready = self._steps_done > self._place
        return [Button(_NEXT_KEY, label, self._next, Action.NEW, primary=True, enabled=ready)]

    def background(self) -> Children:
        steps = enumerate(self.lesson.steps[:_OUTLINE_ROWS])
        return Column((self._outline_row(place, step) for place, step in steps), gap=0)

    def ending(self) -> Ending | None:
        return Ending.LESSON if self._place == len(self.lesson.steps) - 1 else None

    def solved(self) -> None:
        self._steps_done = self._place + 1
        if self.ending():
            self._progress.record(self.lesson.key)
        else:
            self._progress.record_step(self.lesson.key, self._steps_done)

    def _outline_row(self, place: int, step: Step) -> Element:
        tick, current = Sprite("icons/tick", self.context.canvas.theme.accent), place == self._place
        sign = tick if place < self._steps_done else Label(str(place + 1), SMALL, True, "centre")
        title = Label(str(step.title), STRONG if current else BODY, quiet=not current)
        return Row(sign.sized(16), title).sized(height=28)

    def _next(self) -> None:
        self.context.play_sound("click")
        if self.ending():
            self.context.back()
        else:
            self._place += 1
            self.begin(_attempt_at(self.lesson.steps[self._place]))


def _attempt_at(step: Step) -> Attempt:
    board, words = VARIANTS[step.board], (str(step.title), str(step.text))
    return Attempt(board, read_moves(board, step.moves), step.goal, words)
