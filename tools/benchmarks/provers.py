"""The quiet wins and late draws that the 4x4x4 engine proves, and the speed of its searches."""

from collections.abc import Iterator
from functools import partial
from statistics import median
from time import process_time

from game import create_strategy
from game.ai import FULL_EFFORT, assess
from game.coach import hint
from game.rules import Player, Position
from game.variants.qubic.forcing import BOARD
from tools.benchmarks.engine_cases import late_cases, won_openings
from tools.benchmarks.figure import Figure
from tools.benchmarks.timing import Timed, seconds_taken

HARD_HINT = (28, 35, 26, 31, 24, 52, 55)


def run() -> Iterator[Figure]:
    seconds = seconds_taken(partial(hint, Position.after(BOARD, HARD_HINT)), process_time)
    yield Figure(f"the hint after {HARD_HINT}", seconds, "s", at_most=1)
    yield from _late()
    yield from _openings()


def _late() -> Iterator[Figure]:
    cases, perfect = late_cases(), Timed(create_strategy("perfect", 1), process_time)
    spoilt = sum(perfect.choose_move(case.position) not in case.keeping for case in cases)
    yield Figure(f"results let slip in {len(cases)} sharp late positions", spoilt, "", at_most=1)
    yield Figure("median move in them", median(perfect.seconds), "s", at_most=0.3)
    yield Figure("slowest", max(perfect.seconds), "s", at_most=2)
    proven = wrong = 0
    for position, won, keeping in cases:
        if (found := assess(position)).proven:
            proven += 1
            winner = position.to_move if won else None
            wrong += found.winner is not winner or found.best_move not in keeping
    yield Figure("verdicts proven at the usual effort", proven, f"of {len(cases)}")
    yield Figure("of those, wrong", wrong, "", at_most=0)


def _openings() -> Iterator[Figure]:
    positions = won_openings()
    for effort, target in ((1, None), (20, 95)):
        won, seconds = 0, []
        for position in positions:
            started = process_time()
            won += assess(position, effort * FULL_EFFORT).winner is Player.X
            seconds.append(process_time() - started)
        what = f"of {len(positions)} won four-mark positions, proven at effort {effort}"
        yield Figure(what, 100 * won / len(positions), "%", at_least=target)
        yield Figure("slowest", max(seconds), "s", at_most=12 if target else 1)
