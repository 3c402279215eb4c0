"""The top level on 4x4x4 against OpenSpiel's MCTS, and as O against Hard."""

from collections.abc import Iterator
from itertools import chain, zip_longest
from statistics import mean
from time import process_time

from game import create_strategy
from game.ai import play_games
from game.rules import Position, cells_of
from game.variants.qubic.forcing import BOARD
from tools.benchmarks.figure import Figure
from tools.benchmarks.timing import Timed

HARD_GAMES = 30
MCTS_GAMES_AS_X = 20
MCTS_GAMES_AS_O = 60
MCTS_SIMULATIONS = 5000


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


def run() -> Iterator[Figure]:
    as_x, as_o = (Timed(create_strategy("perfect", seed), process_time) for seed in (1, 2))
    mcts = Timed(_Mcts(seed=3), process_time)
    won = play_games(BOARD, as_x, mcts, MCTS_GAMES_AS_X).wins / MCTS_GAMES_AS_X
    yield Figure(f"wins as X against MCTS, {MCTS_GAMES_AS_X} games", 100 * won, "%", at_least=100)
    won = play_games(BOARD, mcts, as_o, MCTS_GAMES_AS_O).losses / MCTS_GAMES_AS_O
    yield Figure(f"wins as O against MCTS, {MCTS_GAMES_AS_O} games", 100 * won, "%", at_least=95)
    ratio = mean(mcts.seconds) / max(mean(as_x.seconds), mean(as_o.seconds))
    yield Figure("MCTS's time a move over ours, on our slower side", ratio, "times", at_least=1)
    score = 1 - play_games(BOARD, create_strategy("hard", 4), as_o, HARD_GAMES).score
    yield Figure(f"score as O against Hard, {HARD_GAMES} games", 100 * score, "%", at_least=70)
