"""The 4x4x4 positions that the engine proves, and whether the proofs hold."""

from collections.abc import Iterator
from itertools import pairwise, product

from game import create_strategy
from game.ai import assess
from game.rules import Player, Position
from game.variants.qubic.forcing import BOARD
from tools.benchmarks.engine_cases import late_cases, won_openings
from tools.benchmarks.figure import Figure

GAMES_A_PAIR = 8
MARKS = slice(4, 20)
SAMPLE_STEP = 5
"""Wins are played out in one position of so many."""


def run() -> Iterator[Figure]:
    yield from _ordinary()
    yield from _late()
    yield from _openings()


def _ordinary() -> Iterator[Figure]:
    games = list(_ordinary_games())
    positions = [position for game in games for position in game]
    known = {position: assess(position) for position in positions}
    proven = sum(known[position].proven for position in positions)
    what = f"of {len(positions):,} positions from games between levels, proven"
    yield Figure(what, 100 * proven / len(positions), "%", at_least=97)
    escapes = sum(
        known[before].winner is after.to_move and known[after].winner is before.to_move
        for game in games
        for before, after in pairwise(game)
    )
    yield Figure("proven losses that the next move turned into proven wins", escapes, "", at_most=0)
    sample = positions[::SAMPLE_STEP]
    won = [position for position in sample if known[position].winner]
    failed = sum(_played_out(position) is not known[position].winner for position in won)
    yield Figure(f"of {len(won)} proven wins, not won when played out", failed, "", at_most=0)


def _ordinary_games() -> Iterator[list[Position]]:
    levels = ("easy", "medium", "hard")
    for seed, (x, o, _) in enumerate(product(levels, levels, range(GAMES_A_PAIR))):
        players = create_strategy(x, 2 * seed), create_strategy(o, 2 * seed + 1)
        game = [Position(BOARD)]
        while not (last := game[-1]).is_over:
            game.append(last.play(players[last.move_count % 2].choose_move(last)))
        yield game[:-1][MARKS]


def _played_out(position: Position) -> Player | None:
    """The winner, with the top level on both sides."""
    perfect = create_strategy("perfect", 1)
    while not position.is_over:
        position = position.play(perfect.choose_move(position))
    return position.winner


def _late() -> Iterator[Figure]:
    cases = late_cases()
    proven = wrong = 0
    for position, won, keeping in cases:
        if (found := assess(position)).proven:
            proven += 1
            winner = position.to_move if won else None
            wrong += found.winner is not winner or found.best_move not in keeping
    yield Figure("late positions proven at the usual effort", proven, f"of {len(cases)}")
    yield Figure("of those, wrong", wrong, "", at_most=0)


def _openings() -> Iterator[Figure]:
    positions = won_openings()
    won = sum(assess(position).winner is Player.X for position in positions)
    what = f"of {len(positions)} won four-mark positions, proven"
    yield Figure(what, 100 * won / len(positions), "%", at_least=95)
