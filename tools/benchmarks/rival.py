"""Rival against stand-ins that never change, on 4x4x4, from a first meeting with no rating."""

from collections.abc import Iterator

from game.ai import play_game
from game.ai.learning.strategies import RivalStrategy, create_strategy
from game.records import Game, Outcome, rival_strength
from game.rules import BOARDS
from game.seats import RIVAL, Pairing, Seat
from tools.benchmarks.figure import Figure

STAND_INS = ("beginner", "easy", "medium", "hard")
SEEDS = (1, 2, 3, 4, 5)


def meetings(board: str, level: str, seed: int, games: int) -> list[Game]:
    """The stand-in's results, with sides alternating."""
    stand_in = create_strategy(level, seed)
    results: list[Game] = []
    for number in range(games):
        strength = rival_strength(results)
        rival = RivalStrategy(strength, 1000 * seed + number)
        pairing = Pairing(Seat(), Seat(RIVAL, strength=strength))
        end = play_game(BOARDS[board], *((rival, stand_in) if number % 2 else (stand_in, rival)))
        pairing = pairing.swapped() if number % 2 else pairing
        results.append(Game(end.board, pairing, outcome=Outcome.of(end)))
    return results


def run() -> Iterator[Figure]:
    for level in STAND_INS:
        for seed in SEEDS:
            later = meetings("4x4x4", level, seed, 100)[20:]
            strengths = [result.pairing.ai.strength for result in later]
            span = f"strength {min(strengths):.2f} to {max(strengths):.2f}"
            score = 100 * sum(result.score for result in later) / len(later)
            yield Figure(f"{level}, seed {seed}, games 21-100 ({span})", score, "%", 40, 60)
