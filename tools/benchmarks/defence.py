"""The top level as O on 4x4x4, against strong engines, and against an X who replays their wins."""

from collections.abc import Iterator
from random import Random
from time import process_time

from game import create_strategy
from game.ai import Strategy, draw_seed, play_game
from game.rules import Player, Position
from game.variants.qubic.forcing import BOARD
from tools.benchmarks.figure import Figure, move_times
from tools.benchmarks.timing import Timed
from tools.sparring import alpha_beta
from tools.sparring.earlier import earlier_engine
from tools.sparring.games import Chooser, spar, with_varied_opening
from tools.sparring.replay import Replayer

GAMES = 100
"""Against each partner."""
REPLAYS = 100


def run() -> Iterator[Figure]:
    def perfect(position: Position, rng: Random) -> int:
        player = Timed(create_strategy("perfect", draw_seed(rng)), process_time)
        cell = player.choose_move(position)
        seconds.extend(player.seconds)
        return cell

    seconds: list[float] = []
    lost = []
    with earlier_engine() as earlier:
        partners = {"tenfold": earlier.tenfold, "alpha-beta": alpha_beta.choose_move}
        for name, partner in partners.items():
            lost += (games := _lost_games(name, partner, perfect))
            yield Figure(f"losses to {name}", len(games), f"of {GAMES}")
    yield Figure("losses to both", len(lost), f"of {2 * GAMES}", at_most=50)
    yield from move_times(seconds)
    won = _replays_won(lost, create_strategy("perfect", 1))
    yield Figure("replays that X wins", won, f"of {REPLAYS}", at_most=REPLAYS / 5)


def _lost_games(name: str, partner: Chooser, defender: Chooser) -> list[list[int]]:
    attacker = with_varied_opening(partner)
    bouts = (spar(attacker, defender, f"{name} {number}") for number in range(GAMES))
    return [bout.moves for bout in bouts if bout.winner is Player.X]


def _replayers(games: list[list[int]]) -> Iterator[Replayer]:
    """Once O deviates, each carries on as Hard."""
    for number in range(REPLAYS):
        yield Replayer(games[number * len(games) // REPLAYS], create_strategy("hard", number))


def _replays_won(games: list[list[int]], defender: Strategy) -> int:
    return sum(play_game(BOARD, x, defender).winner is Player.X for x in _replayers(games))
