"""Gravity's top level against Hard and against an earlier release's."""

from collections.abc import Iterator
from random import Random
from time import process_time

from game.ai import Strategy, Tally, is_compiled, pick
from game.ai.learning.strategies import create_strategy
from game.rules import Player, Position
from game.variants.gravity.tactics import BOARD
from tools.benchmarks.figure import Figure, move_times, score_of
from tools.benchmarks.timing import Timed
from tools.harness.matches import play_match
from tools.sparring.earlier import EarlierEngine, earlier_engine

GAMES = 200
BEFORE_THE_NETWORK = "4b93c90"
"""The last release with a hand-made evaluation."""
_RANDOM_MOVES = 2


def run() -> Iterator[Figure]:
    master = Timed(create_strategy("perfect", seed=1), process_time)
    if is_compiled():
        with earlier_engine(BEFORE_THE_NETWORK) as earlier:
            tally = sum((_bout(master, earlier, number) for number in range(GAMES)), Tally())
        yield score_of(f"against that of {BEFORE_THE_NETWORK}", tally, 95)
    tally = play_match(BOARD, master, create_strategy("hard", seed=2), GAMES)
    yield score_of("against hard", tally, 85)
    yield from move_times(master.seconds)


def _bout(master: Strategy, earlier: EarlierEngine, number: int) -> Tally:
    """One game from a random opening. Two games in a row share it, with the sides changed."""
    side, rng, position = (Player.X, Player.O)[number % 2], Random(number // 2), Position(BOARD)
    while not position.is_over:
        if position.move_count < _RANDOM_MOVES:
            cell = pick(rng, position.legal_moves())
        elif position.to_move is side:
            cell = master.choose_move(position)
        else:
            cell = earlier.perfect(position, rng)
        position = position.play(cell)
    return Tally.of(side, [position.winner])
