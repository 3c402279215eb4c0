"""Perfect's speed on 3x3 and 3x3x3 from cold tables."""

import multiprocessing
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import perf_counter

from game.ai.learning.strategies import create_strategy
from game.rules import BOARDS, Board, Position, canonical
from tools.benchmarks.figure import Figure
from tools.benchmarks.timing import seconds_taken

COLD_RUNS = 5
MOST_MARKS = 4  # The search is shorter the fuller the board, so the slowest positions are early.


def run() -> Iterator[Figure]:
    ours = _cold(partial(_move_time, Position(BOARDS["3x3"])))
    theirs = _cold(_alpha_beta_time)
    yield Figure("3x3, Perfect's first move from cold", ours, "ms")
    yield Figure("3x3, OpenSpiel's alpha-beta", theirs, "ms")
    yield Figure("3x3, our time over OpenSpiel's", ours / theirs, "", at_most=0.5)

    openings = _distinct_openings(BOARDS["3x3x3"])
    slowest = sorted(openings, key=_move_time)[-3:]
    yield Figure(
        f"3x3x3, from cold, slowest of the {len(openings):,} positions of up to {MOST_MARKS} marks",
        max(_cold(partial(_move_time, position)) for position in slowest),
        "ms",
        at_most=100,
    )


def _cold(measure: Callable[[], float]) -> float:
    """The median of several runs, each in a new process."""
    with multiprocessing.get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        return median(pool.apply(measure) for _ in range(COLD_RUNS))


def _milliseconds(work: Callable[[], object]) -> float:
    return 1000 * seconds_taken(work, perf_counter)


def _move_time(position: Position) -> float:
    return _milliseconds(partial(create_strategy("perfect", seed=1).choose_move, position))


def _alpha_beta_time() -> float:
    import pyspiel
    from open_spiel.python.algorithms.minimax import alpha_beta_search

    return _milliseconds(partial(alpha_beta_search, pyspiel.load_game("tic_tac_toe")))


def _distinct_openings(board: Board) -> list[Position]:
    """One position for each set of mirror images."""
    positions = [Position(board)]
    for marks in range(MOST_MARKS):
        children = (p.play(c) for p in positions if p.move_count == marks for c in p.legal_moves())
        positions += {canonical(board, child.x, child.o)[0]: child for child in children}.values()
    return positions
