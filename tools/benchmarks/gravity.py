"""Gravity: each level against the one below, and the top level against an earlier release's."""

from collections.abc import Iterator
from itertools import pairwise
from random import Random
from statistics import median
from time import process_time

from game.ai import Strategy, Tally, is_compiled, pick
from game.ai.learning.strategies import LEVEL_NAMES, create_strategy
from game.rules import Player, Position
from game.variants.gravity.tactics import BOARD
from tools.benchmarks.figure import Figure
from tools.benchmarks.timing import Timed
from tools.harness.matches import play_match
from tools.sparring.earlier import EarlierEngine, earlier_engine

GAMES = 200
BEFORE_THE_NETWORK = "4b93c90"
"""The last release with a hand-made evaluation."""
_RANDOM_MOVES = 2


def run() -> Iterator[Figure]:
    *lower, top = LEVEL_NAMES
    for weaker, stronger in pairwise(lower):
        players = create_strategy(stronger, seed=1), create_strategy(weaker, seed=2)
        yield _score(f"{stronger} against {weaker}", play_match(BOARD, *players, GAMES), 65)
    master = Timed(create_strategy(top, seed=1), process_time)
    if is_compiled():
        with earlier_engine(BEFORE_THE_NETWORK) as earlier:
            tally = sum((_bout(master, earlier, number) for number in range(GAMES)), Tally())
        yield _score(f"{top} against that of {BEFORE_THE_NETWORK}", tally, 95)
    tally = play_match(BOARD, master, create_strategy(lower[-1], seed=2), GAMES)
    yield _score(f"{top} against {lower[-1]}", tally, 85)
    seconds = master.seconds
    yield Figure(f"its median move, of {len(seconds):,}", median(seconds), "s", at_most=0.1)
    yield Figure("its slowest", max(seconds), "s", at_most=1)


def _score(what: str, tally: Tally, at_least: float) -> Figure:
    results = f"{tally.wins} won, {tally.draws} drawn, {tally.losses} lost"
    return Figure(f"{what} ({results})", 100 * tally.score, "%", at_least=at_least)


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
