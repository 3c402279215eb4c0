"""Perfect on 4x4x4 against Random, Hard and OpenSpiel's MCTS, and how long its moves take."""

import gc
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, zip_longest
from statistics import mean, median
from time import process_time

from game import create_strategy
from game.ai import play_games
from game.rules import Position, cells_of
from game.variants.qubic.forcing import BOARD
from tools.benchmarks.figure import Figure
from tools.benchmarks.timing import Timed

RANDOM_GAMES = 1000
WARM_UP_GAMES = 100
HARD_GAMES = 50
MCTS_GAMES_AS_X = 20
MCTS_GAMES_AS_O = 60
MCTS_SIMULATIONS = 5000
INSTANT_SECONDS = 0.02


def run() -> Iterator[Figure]:
    # The games against Random take as long as all the rest, so they get a core of their own.
    with ProcessPoolExecutor(1) as other_core:
        against_random = other_core.submit(_against_random)
        yield from _against_rivals()
        yield from against_random.result()


class _Mcts:
    """OpenSpiel's C++ bot with its solver on, and the settings of OpenSpiel's own example."""

    def __init__(self, seed: int) -> None:
        import pyspiel

        self._game = pyspiel.load_game("gomoku(size=4,dims=3,connect=4)")
        self._bot = pyspiel.MCTSBot(
            self._game,
            pyspiel.RandomRolloutEvaluator(n_rollouts=1, seed=seed),
            uct_c=2,
            max_simulations=MCTS_SIMULATIONS,
            max_memory_mb=1000,
            solve=True,
            seed=seed,
            verbose=False,
        )

    def choose_move(self, position: Position) -> int:
        state = self._game.new_initial_state()
        for cell in chain(*zip_longest(cells_of(position.x), cells_of(position.o))):
            if cell is not None:
                state.apply_action(cell)
        return int(self._bot.step(state))


def _against_rivals() -> Iterator[Figure]:
    as_x, as_o = (Timed(create_strategy("perfect", seed), process_time) for seed in (1, 2))
    mcts = Timed(_Mcts(seed=3), process_time)
    won = play_games(BOARD, as_x, mcts, MCTS_GAMES_AS_X).wins / MCTS_GAMES_AS_X
    yield Figure(f"wins as X against MCTS, {MCTS_GAMES_AS_X} games", 100 * won, "%", at_least=100)
    won = play_games(BOARD, mcts, as_o, MCTS_GAMES_AS_O).losses / MCTS_GAMES_AS_O
    yield Figure(f"wins as O against MCTS, {MCTS_GAMES_AS_O} games", 100 * won, "%", at_least=95)
    ratio = mean(mcts.seconds) / max(mean(as_x.seconds), mean(as_o.seconds))
    yield Figure("MCTS's time a move over ours, on our slower side", ratio, "times", at_least=1)

    hard = create_strategy("hard", 4)
    score = play_games(BOARD, as_x, hard, HARD_GAMES).score
    yield Figure(f"score as X against Hard, {HARD_GAMES} games", 100 * score, "%", at_least=100)
    score = 1 - play_games(BOARD, hard, as_o, HARD_GAMES).score
    yield Figure(f"score as O against Hard, {HARD_GAMES} games", 100 * score, "%", at_least=70)

    yield Figure(
        f"median of {len(as_o.seconds)} moves as O", median(as_o.seconds), "s", at_most=0.1
    )
    searched = [seconds for seconds in as_o.seconds if seconds > INSTANT_SECONDS]
    yield Figure(f"median of the {len(searched)} not instant", median(searched), "s", at_most=0.1)
    yield Figure("slowest of them", max(as_o.seconds), "s", at_most=1)


def _against_random() -> list[Figure]:
    perfect, random = create_strategy("perfect", 5), create_strategy("random", 6)
    as_x = play_games(BOARD, perfect, random, RANDOM_GAMES).wins
    as_o = play_games(BOARD, random, perfect, WARM_UP_GAMES).losses
    blocks = _blocks_in_use()
    as_o += play_games(BOARD, random, perfect, RANDOM_GAMES - WARM_UP_GAMES).losses
    growth = 100 * (_blocks_in_use() / blocks - 1)
    games = f"of {RANDOM_GAMES:,}"
    return [
        Figure("wins as X against Random", as_x, games, at_least=RANDOM_GAMES),
        Figure("wins as O against Random", as_o, games, at_least=RANDOM_GAMES),
        Figure(f"growth in memory blocks after game {WARM_UP_GAMES} as O", growth, "%", at_most=1),
    ]


def _blocks_in_use() -> int:
    gc.collect()
    return sys.getallocatedblocks()
