"""Each level against the one below in every game, and the time that the top level's moves take.

Set TICTACTOE_PLAIN=1 to measure it uncompiled.
"""

from collections.abc import Iterator
from itertools import pairwise
from time import process_time

from game.ai.learning.strategies import LEVEL_NAMES, create_strategy
from game.rules import VARIANTS
from tools.benchmarks.figure import Figure, move_times, score_of
from tools.benchmarks.timing import Timed
from tools.harness.matches import play_match

GAMES = 200
# On the small boards draws and the first move's advantage leave less room between the levels.
LEAST_SCORE = {"3x3": 50, "3x3x3": 50, "4x4x4": 70, "3x3x3-most-lines": 65, "4x4x4-gravity": 65}


def run() -> Iterator[Figure]:
    for name, least in LEAST_SCORE.items():
        for weaker, stronger in pairwise(LEVEL_NAMES):
            player = Timed(create_strategy(stronger, seed=1), process_time)
            tally = play_match(VARIANTS[name], player, create_strategy(weaker, seed=2), GAMES)
            yield score_of(f"{name}, {stronger} against {weaker}", tally, least)
        yield from move_times(player.seconds)
