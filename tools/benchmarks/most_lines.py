"""Most Lines' top level against Hard, and its exactness and time in games that it did not make.

Set TICTACTOE_PLAIN=1 to measure it uncompiled.
"""

import sys
from collections.abc import Iterator
from random import Random
from time import process_time

from game.ai import Budget, is_compiled, pick
from game.ai.learning.strategies import create_strategy
from game.rules import GameRecord, Position, cells_of
from game.variants.most_lines.book import FULL_MARKS, shipped_book
from game.variants.most_lines.margins import Margins
from game.variants.most_lines.search import BOARD
from tools.benchmarks.figure import Figure, move_times, score_of
from tools.benchmarks.timing import Timed
from tools.harness.matches import play_match

TOP_GAMES = 100
TIMED_GAMES = 30
"""Of each kind."""


def run() -> Iterator[Figure]:
    top, rng = Timed(create_strategy("perfect", seed=3), process_time), Random(23)
    tally = play_match(BOARD, top, create_strategy("hard", seed=4), TOP_GAMES)
    yield score_of("against hard", tally, 65)
    if is_compiled():
        yield Figure("its losses", tally.losses, "", at_most=0)
        games = [game(rng) for game in (_random_game, _hard_game) for _ in range(TIMED_GAMES)]
        inexact = sum(_inexact_moves(top, game) for game in games)
        yield Figure(f"moves short of the best margin, {len(games)} games", inexact, "", at_most=0)
    yield from move_times(top.seconds, slowest=1 if is_compiled() else 0.29)


def _inexact_moves(top: Timed, game: GameRecord) -> int:
    margins = Margins(Budget(sys.maxsize))
    return sum(
        margins.reaches(position, 1 - margins.of(position.play(top.choose_move(position))))
        for position in reversed(game.positions[:-1])
    )


def _random_game(rng: Random, opening: tuple[int, ...] = ()) -> GameRecord:
    rest = sorted(Position.after(BOARD, opening).legal_moves(), key=lambda _: rng.random())
    return GameRecord(BOARD, (*opening, *rest))


def _hard_game(rng: Random) -> GameRecord:
    """A game through one of the positions that are in the book because they search slowly."""
    slow = [sides for sides in shipped_book() if sum(sides).bit_count() > FULL_MARKS]
    o, x = sorted(map(cells_of, pick(rng, slow)), key=len)
    if len(x) == len(o):
        x, o = o, x
    return _random_game(rng, tuple((x, o)[turn % 2][turn // 2] for turn in range(len(x + o))))
