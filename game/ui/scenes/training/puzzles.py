"""Puzzles that suit the player: one alone, the day's, or a handful in a row."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from game.ai import draw_seed
from game.coach import (
    SET_SIZE,
    Puzzle,
    PuzzleSet,
    Stage,
    Words,
    all_puzzles,
    puzzle_sets,
    puzzles_in,
    puzzles_on,
    solved_in,
    suited,
)
from game.records import Progress, daily_key, rating_after, streak
from game.rules import VARIANTS, Board, LineKind
from game.ui.scenes.common import (
    Ending,
    share_puzzle,
)
from game.ui.scenes.training.exercise import ExerciseScene, onward_button, pips, progress_of
from game.ui.shell import Context
from game.ui.toolkit import (
    Action,
    Button,
    Element,
)
from game.words import date_text, in_context, plural, sentence

_EASIER = 100
"""How far under a player's rating their puzzles are, so that they solve most."""


def puzzle_rating(progress: Progress) -> int | None:
    """The player's puzzle rating, once they have tried a puzzle."""
    return _rating(progress) if progress.stored.tries or _solved_untried(progress) else None


def daily_status(context: Context) -> tuple[bool, int]:
    """Whether today's puzzle is solved, and the streak."""
    done, today = progress_of(context).done, context.records.clock().date()
    return daily_key(today) in done, streak(done, today)


def open_daily_puzzle(context: Context) -> None:
    """It is chosen when it is first opened, from the classic boards and the chosen one."""
    progress, day = progress_of(context), context.records.clock().date()
    puzzle = _shipped(progress.stored.daily.get(day.isoformat(), ""))
    if not puzzle:
        chosen = VARIANTS[context.settings.board]
        boards = (each for each in VARIANTS.values() if each is chosen or not each.needs_explaining)
        pool = [each for board in boards for each in puzzles_on(board)]
        puzzle = _suited(context, progress, pool, day.isoformat())
        progress.record_daily(day, puzzle.key)
    title = sentence("Daily puzzle, {date}", date=date_text(day, "MMMMd"))
    context.open(PuzzleScene(context, puzzle, title, day))


def open_puzzle_set(context: Context, board: Board, puzzle_set: PuzzleSet) -> None:
    """Open the rest of a set, or another handful if it is done. Finishing it leads back."""
    solved = solved_in(board, puzzle_set, progress_of(context).done) % SET_SIZE
    context.open(SetScene(context, puzzles_in(board, puzzle_set), str(puzzle_set.title), solved))


def open_practice(context: Context, board: Board, kind: LineKind | None = None) -> None:
    """Open a handful of puzzles that turn on a kind of line, or on any."""
    every = puzzles_on(board) or all_puzzles()
    pool = [each for each in every if kind and each.line is kind] or every
    context.open(SetScene(context, pool, sentence("Practice")))


def _shipped(key: str) -> Puzzle | None:
    board = VARIANTS.get(key.partition(":")[0])
    return next((each for each in puzzles_on(board) if each.key == key), None) if board else None


def _solved_untried(progress: Progress) -> list[int]:
    """The ratings of the puzzles that have a tick and no try, as an earlier release left them."""
    keys = progress.done - progress.stored.tries.keys()
    boards = VARIANTS.keys() & {key.partition(":")[0] for key in keys}
    return [
        each.rating for name in boards for each in puzzles_on(VARIANTS[name]) if each.key in keys
    ]


def _rating(progress: Progress) -> int:
    return rating_after(progress.stored.tries.values(), _solved_untried(progress))


def _suited(context: Context, progress: Progress, pool: Sequence[Puzzle], salt: str) -> Puzzle:
    met = progress.done | progress.lately_shown(context.records.clock())
    return suited(pool, _rating(progress) - _EASIER, met, salt)


class PuzzleScene(ExerciseScene):
    """A puzzle that stands alone, and leads back. With a `day`, it is that day's puzzle."""

    def __init__(
        self, context: Context, puzzle: Puzzle, title: str, day: date | None = None
    ) -> None:
        super().__init__(context)
        self.puzzle, self._title, self._day = puzzle, title, day
        self.begin(puzzle.attempt())

    def caption(self) -> str:
        done = self._progress.done
        if self._day and daily_key(self._day) in done:
            n = streak(done, self._day)
            return plural("Solved today: a {count}-day streak", "Solved {count:,} days in a row", n)
        return self._title

    def emblem(self) -> str:
        sets = puzzle_sets(self.puzzle.board)
        return next(
            (each.sprite for each in sets if self.puzzle.idea in each.ideas), super().emblem()
        )

    def onward(self) -> Button:
        solved = self.attempt.stage is Stage.SOLVED
        return onward_button(sentence("Done"), self.context.back, "icons/house", enabled=solved)

    def buttons(self) -> list[Button]:
        """Once the solution is known, Analyse has the place of Show me."""
        hint, aid, last = super().buttons()
        if self.attempt.stage in (Stage.SOLVED, Stage.SHOWN):
            label, analyse = sentence("Analyse"), partial(self.analyse, self.attempt.moves)
            aid = Button("analyse", label, analyse, Action.ANALYSE, sprite="icons/branch")
        return [hint, aid, last]

    def tools(self) -> Sequence[Element]:
        share = partial(share_puzzle, self.context, self.puzzle)
        return Button(
            "share", sentence("Share"), share, Action.COPY, icon="share"
        ), *super().tools()

    def solved(self) -> None:
        self._progress.refresh()  # Another window may have shown it.
        if self.earns_tick():
            self._rate(right=True)
            self._progress.record(self.puzzle.key)
            if self._day:
                self._progress.record(daily_key(self._day))

    def missed(self) -> None:
        self._rate(right=False)

    def revealed(self) -> None:
        self.missed()
        self._progress.record_shown(self.puzzle.key, self.context.records.clock())

    def earns_tick(self) -> bool:
        return self.puzzle.key not in self._progress.lately_shown(self.context.records.clock())

    def _rate(self, right: bool) -> None:
        if puzzle := _shipped(self.puzzle.key):
            self._progress.record_try(
                puzzle.key, puzzle.rating, right, self.context.records.clock()
            )


class SetScene(PuzzleScene):
    """Puzzles from a pool, each chosen for the player's strength, until a handful are solved."""

    def __init__(
        self, context: Context, pool: Sequence[Puzzle], title: str, solved: int = 0
    ) -> None:
        first = _suited(context, progress_of(context), pool, str(draw_seed(context.rng)))
        super().__init__(context, first, title)
        self._pool, self._solved, self._passed = pool, solved, set[Puzzle]()

    def gauge(self) -> Element:
        return pips(self._solved, SET_SIZE)

    def status(self) -> Words:
        headline, detail = super().status()
        return sentence("All done!") if self._solved == SET_SIZE else headline, detail

    def onward(self) -> Button:
        if self._solved == SET_SIZE:
            return super().onward()
        if self.attempt.stage is Stage.SOLVED:
            return onward_button(sentence("Next"), self._next, "icons/right")
        return onward_button(in_context("puzzle", "Skip"), self._next)

    def buttons(self) -> list[Button]:
        """Once the solution is shown, Skip has the place of Hint."""
        hint, *others = super().buttons()
        return [self.onward() if self.attempt.stage is Stage.SHOWN else hint, *others]

    def ending(self) -> Ending:
        return Ending.LESSON if self._solved == SET_SIZE else Ending.PUZZLE

    def solved(self) -> None:
        super().solved()
        self._solved += self.earns_tick()

    def _next(self) -> None:
        self.context.play_sound("click")
        self._passed.add(self.puzzle)
        unsolved = {each for each in self._pool if each.key not in self._progress.done}
        if self._passed >= (unsolved or set(self._pool)):  # Those that were skipped come round.
            self._passed = {self.puzzle}
        pool = [each for each in self._pool if each not in self._passed] or self._pool
        self.puzzle = _suited(self.context, self._progress, pool, str(draw_seed(self.context.rng)))
        self.begin(self.puzzle.attempt())
