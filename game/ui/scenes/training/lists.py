"""The lists from which a puzzle or a lesson is chosen, with a tick on each that is done."""

from collections import defaultdict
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
    puzzle_from_loss,
    puzzles_of,
    puzzles_under,
)
from game.match import Picture, describe_pairing
from game.records import Game, latest_losses
from game.rules import CLASSIC, VARIANTS, Player, Position
from game.ui.board import PuzzleCard, StillBoard
from game.ui.scenes.training.exercise import (
    PuzzleScene,
    daily_status,
    open_daily_puzzle,
    open_lesson,
    progress_of,
)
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
from game.words import counted, date_text, plural, sentence

_WIDE_TILE, _LEAST_TILE, _LEAST_CARD = 140, 72, 160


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


class MistakesScene(Scene):
    """A player's own losing moves, as puzzles. They are made afresh from the latest lost games."""

    help = "mistakes"
    focus = "mistake-0"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._progress = progress_of(context)
        self._unseen = latest_losses(context.player.player, context.records.games)
        self._puzzles: dict[str, Puzzle] = {}
        self._left_out: list[tuple[Game, str]] = []
        """The lost games that give no puzzle, each with the reason."""
        self._stills: defaultdict[str, StillBoard] = defaultdict(StillBoard)

    def show(self) -> None:
        if self._unseen:
            game = self._unseen[0]
            side = Player.O if game.winner is Player.X else Player.X
            self.submit(partial(puzzle_from_loss, game.record, side), self._add)
        elif not self._puzzles:
            self.focus = "play"

    def layout(self) -> Element:
        context, title = self.context, sentence("Your mistakes")
        if not (self._puzzles or self._unseen):
            how = sentence(
                "When you lose a game, the move that lost it comes back here as a puzzle."
            )
            play = Button("play", sentence("Play a game"), context.back_to_menu, primary=True)
            return Page(context, title, Paragraph(how), Space(), play, self._reasons())
        columns = max(1, int(page_width(context) // _LEAST_CARD))
        cards = (
            self._card(f"mistake-{number}", puzzle).sized(
                height=page_width(context) / columns + MARGIN
            )
            for number, puzzle in enumerate(self._puzzles.values())
        )
        busy = sentence("The coach is looking through your games\N{HORIZONTAL ELLIPSIS}")
        return Page(
            context,
            title,
            _introduction(sentence("Each is from a game that you lost. Find the better move.")),
            GridLayout(cards, columns=columns),
            Paragraph(busy, quiet=True) if self._unseen else None,
            self._reasons(),
        )

    def _reasons(self) -> list[Element]:
        """Each game that gives no puzzle, and why."""
        if not self._left_out:
            return []
        shown: list[Element] = [Space(), Paragraph(sentence("Games with no puzzle"), STRONG)]
        for game, why in self._left_out:
            when = date_text(game.when, "MMMd Hm") if game.when else ""
            which = listed(game.board.title(), describe_pairing(game.pairing, game.board), when)
            shown.append(Column(Paragraph(which), Paragraph(why, SMALL, quiet=True), gap=0))
        return shown

    def _card(self, key: str, puzzle: Puzzle) -> Element:
        return PuzzleCard(
            key,
            puzzle.goal.label,
            partial(self._open, key, puzzle),
            picture=Picture(Position.after(puzzle.board, puzzle.moves)),
            still=self._stills[puzzle.board.name],
            done=puzzle.key in self._progress.done,
        )

    def _add(self, found: Puzzle | str) -> None:
        game = self._unseen.pop(0)
        if isinstance(found, Puzzle):
            self._puzzles.setdefault(found.key, found)
        else:
            self._left_out.append((game, found))
        self.show()

    def _open(self, key: str, puzzle: Puzzle) -> None:
        self.focus, title = key, sentence("From your own game")
        self.context.play_sound("click")
        self.context.open(PuzzleScene(self.context, puzzle, self._progress, title))
