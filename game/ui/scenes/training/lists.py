"""The lists from which a puzzle or a lesson is chosen, with a tick on each that is done."""

from dataclasses import dataclass, replace
from functools import partial
from math import ceil

from game.coach import (
    Grade,
    Lesson,
    Puzzle,
    all_lessons,
    first_unsolved,
    grades_by_rules,
    has_puzzles,
    puzzles_of,
    puzzles_under,
)
from game.rules import CLASSIC, VARIANTS
from game.ui.scenes.training.exercise import (
    PuzzleScene,
    daily_status,
    open_daily_puzzle,
    open_lesson,
    progress_of,
)
from game.ui.scenes.training.mistakes import MistakesScene
from game.ui.shell import Context, Page, Scene, page_width
from game.ui.toolkit import (
    GAP,
    IDLE,
    MARGIN,
    SMALL,
    STRONG,
    Action,
    Button,
    Canvas,
    Choice,
    Column,
    Description,
    Element,
    GridLayout,
    Paragraph,
    Point,
    Row,
    Space,
    WidgetState,
    draw_face,
    listed,
    mix,
)
from game.words import counted, plural, sentence

_WIDE_TILE, _LEAST_TILE = 140, 72


@dataclass(kw_only=True)
class Tile(Button):
    """A puzzle or a lesson to open, ticked once it is done."""

    caption: str
    done: bool

    def natural_height(self, canvas: Canvas, width: float) -> float:
        return 60 * canvas.text_zoom

    def describe(self) -> Description:
        name = listed(self.label, self.caption, sentence("Finished") if self.done else "")
        return replace(super().describe(), name=name)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, wide = canvas.theme, self.box.width >= _WIDE_TILE
        ground = mix(theme.panel, theme.accent, 0.16) if self.done else theme.panel
        draw_face(canvas, self.box, ground, state, theme.border)
        words = self.box.inset(MARGIN if wide else 2, 10)
        title, caption = words.cut_top(canvas.line_height(STRONG))
        canvas.text(self.label, title, STRONG, align="left" if wide else "centre")
        canvas.text(self.caption, caption, SMALL, theme.quiet_text, "left" if wide else "centre")
        if self.done:
            size = 20 if wide else 14
            corner = Point(words.right - size / 2 - (0 if wide else GAP / 2), title.centre.y)
            canvas.sprite("icons/tick", corner, size, theme.accent)


def _introduction(text: str) -> Element:
    return Column(Paragraph(text, quiet=True), Space())


class LessonListScene(Scene):
    """The lessons, with the focus on the first that is unfinished."""

    help = "lessons"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._progress = progress_of(context)

    def show(self) -> None:
        self._progress.refresh()
        unfinished = (lesson for lesson in all_lessons() if lesson.key not in self._progress.done)
        self.focus = next(unfinished, all_lessons()[0]).key

    def layout(self) -> Element:
        tiles = list(map(self._tile, all_lessons()))
        summary = counted(
            "Each is a few moves on the board. {count} of {total} finished.",
            sum(tile.done for tile in tiles),
            total=len(tiles),
        )
        return Page(self.context, sentence("Lessons"), _introduction(summary), tiles)

    def _tile(self, lesson: Lesson) -> Tile:
        key, opening = lesson.key, partial(open_lesson, self.context, lesson, self._progress)
        done = key in self._progress.done
        return Tile(key, str(lesson.title), opening, caption=str(lesson.blurb), done=done)


class PuzzleListScene(Scene):
    """The puzzles, by rules and by grade."""

    help = "puzzles"
    focus = "next-unsolved"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._progress = progress_of(context)
        self._opened: PuzzleScene | None = None
        chosen = VARIANTS[context.settings.board]
        self._grade = self._grade_reached(
            chosen.rules.name if has_puzzles(chosen) else CLASSIC.name
        )

    def show(self) -> None:
        if self._opened:  # Going on from puzzle to puzzle may have led into another grade.
            self._grade = self._opened.puzzle.grade
        self._opened, self._daily = None, daily_status(self.context)
        self._progress.refresh()

    def layout(self) -> Element:
        context, grade, puzzles = self.context, self._grade, puzzles_of(self._grade)
        rules = puzzles[0].board.rules.name
        titles = {name: str(puzzles_under(name)[0].board.rules.title) for name in grades_by_rules()}
        grades = {each: str(each.name) for each in grades_by_rules()[rules]}
        tiles = [self._tile(number, puzzle) for number, puzzle in enumerate(puzzles, 1)]
        solved = sum(tile.done for tile in tiles)
        tally = counted("{count} of {total} solved.", solved, total=len(tiles))
        fitting = (page_width(context) + GAP) // (_LEAST_TILE * context.canvas.text_zoom + GAP)
        return Page(
            context,
            sentence("Puzzles"),
            Row(self._daily_tile(), self._next_unsolved(puzzles[0])),
            Button(
                "mistakes",
                sentence("Your own mistakes"),
                lambda: context.open(MistakesScene(context)),
            ),
            Space(),
            Choice("rules", titles, rules, self._choose_rules).titled(sentence("Rules")),
            Choice("grade", grades, grade, self._choose).titled(sentence("Kind of puzzle")),
            _introduction(f"{grade.blurb} {tally}"),
            GridLayout(tiles, columns=ceil(len(tiles) / ceil(len(tiles) / fitting))),  # Even rows.
        )

    def _daily_tile(self) -> Tile:
        (solved, days), opening = self._daily, partial(open_daily_puzzle, self.context)
        run = plural("{count}-day streak", "{count:,}-day streak", days)
        caption = run if days else sentence("New each day")
        return Tile("daily", sentence("Daily puzzle"), opening, caption=caption, done=solved)

    def _next_unsolved(self, start: Puzzle) -> Button:
        puzzle = first_unsolved(start, self._progress.done)
        opening, any_left = partial(self._open, puzzle), puzzle.key not in self._progress.done
        label = sentence("Next unsolved") if any_left else sentence("All solved")
        return Button("next-unsolved", label, opening, Action.NEW, primary=True, enabled=any_left)

    def _tile(self, number: int, puzzle: Puzzle) -> Tile:
        opening, done = partial(self._open, puzzle), puzzle.key in self._progress.done
        return Tile(f"puzzle-{number}", str(number), opening, caption=puzzle.goal.label, done=done)

    def _grade_reached(self, rules: str) -> Grade:
        return first_unsolved(puzzles_under(rules)[0], self._progress.done).grade

    def _choose_rules(self, rules: str) -> None:
        self._choose(self._grade_reached(rules))

    def _choose(self, grade: Grade) -> None:
        self.context.play_sound("click")
        self._grade = grade

    def _open(self, puzzle: Puzzle) -> None:
        self.context.play_sound("click")
        self._opened = PuzzleScene(self.context, puzzle, self._progress)
        self.context.open(self._opened)
