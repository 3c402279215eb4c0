"""Most Lines: each level against the one below, and the top level's results, exactness and time.

Set TICTACTOE_PLAIN=1 to measure it uncompiled.
"""

import sys
from collections.abc import Callable, Iterator
from functools import partial
from itertools import pairwise
from random import Random
from time import process_time

from game.ai import Budget, Tally, draw_seed, is_compiled, pick
from game.ai.learning.strategies import LEVEL_NAMES, create_strategy
from game.coach import hint
from game.coach.judgement import forget
from game.rules import GameRecord, Position, cells_of
from game.variants.most_lines.book import FULL_MARKS, shipped_book
from game.variants.most_lines.margins import Margins
from game.variants.most_lines.search import BOARD
from tools.benchmarks.figure import Figure, percentile
from tools.benchmarks.losses import reviewed
from tools.benchmarks.timing import Timed, seconds_taken
from tools.harness.matches import play_match

LADDER_GAMES = 200
TOP_GAMES = 100
TIMED_GAMES = 30
"""Of each kind."""


def run() -> Iterator[Figure]:
    for weaker, stronger in pairwise(LEVEL_NAMES[:-1]):
        players = create_strategy(stronger, seed=1), create_strategy(weaker, seed=2)
        tally = play_match(BOARD, *players, LADDER_GAMES)
        what = f"{stronger} against {weaker} ({_results(tally)})"
        yield Figure(what, tally.score * 100, "%", at_least=65)
    yield from _whole_games()
    if is_compiled():
        rng = Random(23)
        kinds: dict[str, Callable[[Random], GameRecord]]
        kinds = {"random": _random_game, "levels'": _level_game, "the slowest": _hard_game}
        for kind, game in kinds.items():
            yield from _every_position(f"{kind} games", [game(rng) for _ in range(TIMED_GAMES)])


def _whole_games() -> Iterator[Figure]:
    top = Timed(create_strategy("perfect", seed=3), process_time)
    for level in ("medium", "hard"):
        tally = play_match(BOARD, top, create_strategy(level, seed=4), TOP_GAMES)
        what = f"perfect against {level} ({_results(tally)})"
        yield Figure(what, tally.score * 100, "%", at_least=65)
        yield Figure("  its losses", tally.losses, "", at_most=0 if is_compiled() else None)
    yield from _times("move in those games", top.seconds)


def _every_position(kind: str, games: list[GameRecord]) -> Iterator[Figure]:
    """The top level and the coach in positions that they did not make."""
    top, hints, reviews, inexact = Timed(create_strategy("perfect", 5), process_time), [], [], 0
    for game in games:
        margins = Margins(Budget(sys.maxsize))
        forget()
        for position in reversed(game.positions[:-1]):
            after = position.play(top.choose_move(position))
            inexact += margins.reaches(position, 1 - margins.of(after))
            hints.append(seconds_taken(partial(hint, position), process_time))
        forget()
        reviews.append(seconds_taken(partial(reviewed, game), process_time))
    yield Figure(f"{kind}, moves short of the best margin, of {len(hints)}", inexact, "", at_most=0)
    yield from _times(f"move in {kind}", top.seconds)
    yield from _times(f"hint in {kind}", hints)
    yield Figure(f"median review of {kind}", percentile(reviews, 50), "s")
    yield Figure(f"slowest review of {kind}", max(reviews), "s", at_most=1)


def _random_game(rng: Random, opening: tuple[int, ...] = ()) -> GameRecord:
    rest = sorted(Position.after(BOARD, opening).legal_moves(), key=lambda _: rng.random())
    return GameRecord(BOARD, (*opening, *rest))


def _level_game(rng: Random) -> GameRecord:
    sides = [create_strategy(pick(rng, LEVEL_NAMES[1:]), draw_seed(rng)) for _ in "XO"]
    moves: list[int] = []
    while not (position := Position.after(BOARD, moves)).is_over:
        moves.append(sides[len(moves) % 2].choose_move(position))
    return GameRecord(BOARD, tuple(moves))


def _hard_game(rng: Random) -> GameRecord:
    """A game through one of the positions that are in the book because they search slowly."""
    slow = [sides for sides in shipped_book() if sum(sides).bit_count() > FULL_MARKS]
    o, x = sorted(map(cells_of, pick(rng, slow)), key=len)
    if len(x) == len(o):
        x, o = o, x
    return _random_game(rng, tuple((x, o)[turn % 2][turn // 2] for turn in range(len(x + o))))


def _times(what: str, seconds: list[float]) -> Iterator[Figure]:
    yield Figure(f"median {what}", percentile(seconds, 50), "s", at_most=0.1)
    yield Figure(f"slowest {what}", max(seconds), "s", at_most=1 if is_compiled() else 0.29)


def _results(tally: Tally) -> str:
    return f"{tally.wins} won, {tally.draws} drawn, {tally.losses} lost"
