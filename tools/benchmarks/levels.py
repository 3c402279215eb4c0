"""Each level against the one below, with sides alternating, and the time that its moves take."""

import time
from collections.abc import Iterator
from itertools import pairwise

from game.ai.arena import play_match
from game.rules.board import BOARDS
from game.rules.position import Position
from game.strategies import LEVEL_NAMES, create_strategy
from tools.benchmarks.figure import Figure, percentile

GAMES = 200
# On the small boards draws and the first move's advantage leave less room between the levels.
LEAST_SCORE = {"3x3": 50, "3x3x3": 50, "4x4x4": 70}


class _Timed:
    def __init__(self, name: str, seed: int) -> None:
        self._strategy = create_strategy(name, seed)
        self.milliseconds: list[float] = []

    def choose_move(self, position: Position) -> int:
        started = time.perf_counter()
        move = self._strategy.choose_move(position)
        self.milliseconds.append((time.perf_counter() - started) * 1000)
        return move


def run() -> Iterator[Figure]:
    for board in BOARDS.values():
        for weaker, stronger in pairwise(LEVEL_NAMES):
            player = _Timed(stronger, seed=1)
            tally = play_match(board, player, create_strategy(weaker, seed=2), GAMES)
            results = f"{tally.wins} won, {tally.draws} drawn, {tally.losses} lost"
            what = f"{board.name}, {stronger} against {weaker} ({results})"
            yield Figure(what, tally.score * 100, "%", at_least=LEAST_SCORE[board.name])
            if board.name == "4x4x4":
                yield Figure(
                    f"  {stronger}'s median move", percentile(player.milliseconds, 50), "ms"
                )
                yield Figure(f"  {stronger}'s slowest move", max(player.milliseconds), "ms")
