"""A game's path: its opponents in order, with its puzzle sets and lessons between them."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from typing import NamedTuple

from game.coach import SET_SIZE, Lesson, PuzzleSet, puzzle_sets, solved_in
from game.match import MENU_LEVELS, player_title, seat_description
from game.records import CROWN_LEVELS, describe_crown, next_opponent
from game.rules import Board
from game.seats import HUMAN, Seat
from game.ui.scenes.home.cube_intro import play_as
from game.ui.scenes.training import open_lesson, open_puzzle_set
from game.ui.shell import Context
from game.words import counted, sentence

_LAST_GAP = len(CROWN_LEVELS) - 2
"""The gaps between two levels are counted from 0."""
_LESSON_SPRITES = {
    "lesson:lines": "icons/stacked",
    "lesson:forks": "icons/branch",
    "lesson:recipe": "icons/flask",
    "lesson:runs": "icons/right-twice",
    "lesson:rich": "icons/star",
    "lesson:defence": "icons/eye",
    "lesson:gravity": "icons/down",
}
"""A phone has no room to name the stops, so no two on a path share a picture."""


class Stop(NamedTuple):
    """An opponent, a lesson or a set of puzzles."""

    key: str
    title: str
    sprite: str
    offer: str
    """What the main button says of it."""
    about: tuple[str, str]
    """A headline, and a line more."""
    done: bool
    start: Callable[[Context], object]

    @property
    def is_opponent(self) -> bool:
        return self.key in MENU_LEVELS


def path_of(board: Board, crowns: Collection[str], done: Collection[str]) -> list[Stop]:
    """From the gentlest opponent to Rival. A lesson is on the board of its first step."""
    course, sets = board.course(), puzzle_sets(board)
    taught = course.lessons if course else ()
    lessons = [each for each in taught if each.steps[0].board == board.name]
    # The sets follow one to a gap, and the lessons are spread from the first gap to the last.
    stride = _LAST_GAP / max(1, len(lessons) - 1)
    extras = [(min(at, _LAST_GAP), _puzzles(board, each, done)) for at, each in enumerate(sets)]
    extras += [(round(at * stride), _lesson(each, done)) for at, each in enumerate(lessons)]
    stops = []
    for gap, level in enumerate(MENU_LEVELS):
        stops.append(_opponent(board, level, level in crowns))
        stops += [stop for at, stop in extras if at == gap]
    return stops


def next_stop(stops: Sequence[Stop], last_played: str | None) -> Stop:
    """The last opponent, until it is beaten. Then the first thing not done past the best crown."""
    crowned = [stop.key for stop in stops if stop.is_opponent and stop.done]
    keys = [stop.key for stop in stops]
    if last_played in keys and last_played not in crowned:
        return stops[keys.index(last_played)]
    start = keys.index(crowned[-1]) if crowned else 0
    end = keys.index(next_opponent(crowned))
    return next((stop for stop in stops[start:end] if not stop.done), stops[end])


def _opponent(board: Board, level: str, crowned: bool) -> Stop:
    name = player_title(level, board)
    goal = describe_crown(board, level) if level in CROWN_LEVELS else ""
    return Stop(
        key=level,
        title=name,
        sprite=f"faces/{level}",
        offer=sentence("Play {level}", level=name),
        about=(seat_description(Seat(level), board), sentence("Crown won") if crowned else goal),
        done=crowned,
        start=partial(play_as, x=HUMAN, o=level),
    )


def _lesson(lesson: Lesson, done: Collection[str]) -> Stop:
    return Stop(
        key=lesson.key,
        title=str(lesson.title),
        sprite=_LESSON_SPRITES.get(lesson.key, "icons/book"),
        offer=sentence("Take the lesson"),
        about=(str(lesson.title), str(lesson.blurb)),
        done=lesson.key in done,
        start=partial(open_lesson, lesson=lesson),
    )


def _puzzles(board: Board, puzzles: PuzzleSet, done: Collection[str]) -> Stop:
    title, solved = str(puzzles.title), solved_in(board, puzzles, done)
    return Stop(
        key=f"puzzles:{puzzles.key}",
        title=title,
        sprite=puzzles.sprite,
        offer=sentence("Solve puzzles"),
        about=(title, counted("{count} of {total} solved.", solved, total=SET_SIZE)),
        done=solved == SET_SIZE,
        start=partial(open_puzzle_set, board=board, puzzle_set=puzzles),
    )
