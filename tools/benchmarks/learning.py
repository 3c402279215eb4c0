"""Both learners, from nothing, over five seeds."""

import time
from collections.abc import Iterator
from random import Random
from statistics import mean
from typing import NamedTuple

from game.ai.learning.menace import Menace
from game.ai.learning.self_taught import SelfTaught
from game.ai.learning.store import Learner
from game.ai.learning.strategies import USUAL_PARTNERS, create_partner, create_strategy
from game.rules import VARIANTS, Player, Position
from tools.benchmarks.figure import Figure
from tools.benchmarks.timing import Timed
from tools.harness.matches import play_match

SEEDS = range(1, 6)


def run() -> Iterator[Figure]:
    yield from _menace()
    for name in _COURSES:
        yield from self_taught(name)


def self_taught(name: str) -> Iterator[Figure]:
    games, rival, tests, target = _COURSES[name]
    board, what = VARIANTS[name], f"self-taught, {name}"
    learners = [SelfTaught(board) for _ in SEEDS]
    seconds = max(
        _train(learner, USUAL_PARTNERS["self-taught"], games, seed)
        for learner, seed in zip(learners, SEEDS, strict=True)
    )
    yield Figure(f"{what}: {games:,} games, slowest seed", seconds, "s of CPU", at_most=60)
    scores, times = _examine(learners, rival, tests)
    yield Figure(f"{what}: score against {rival}, mean", mean(scores), "%", at_least=target)
    yield Figure(f"{what}: score against {rival}, worst seed", min(scores), "%")
    yield Figure(f"{what}: slowest move", max(times), "s of CPU", at_most=1)
    if target:
        scores, _ = _examine([SelfTaught(board) for _ in SEEDS], rival, 20)
        yield Figure(f"{what}: untrained, against {rival}", mean(scores), "%", at_most=20)


def menace_against_perfect(side: Player, seed: int, games: int) -> list[bool]:
    """Whether each of a new MENACE's first games is drawn."""
    menace, rng = Menace(), Random(seed)
    perfect = create_partner("perfect", rng)
    return [menace.practise(rng, perfect, side) is None for _ in range(games)]


def _menace() -> Iterator[Figure]:
    what = "MENACE as {}: draws in games 171-220 against Perfect, {}"
    as_x, as_o = (
        [100 * mean(menace_against_perfect(side, seed, 220)[170:]) for seed in range(1, 101)]
        for side in Player
    )
    yield Figure(what.format("X", "worst seed"), min(as_x[: len(SEEDS)]), "%", at_least=90)
    yield Figure(what.format("X", "mean of 100 seeds"), mean(as_x), "%", at_least=90)
    yield Figure(what.format("O", "mean of 100 seeds"), mean(as_o), "%")
    games = 10_000
    for partner in ("perfect", "itself", "easy"):
        speed = games / max(_train(Menace(), partner, games, seed) for seed in SEEDS)
        what = f"MENACE training against {partner}, slowest seed"
        yield Figure(what, speed, "games a second", at_least=10_000)


_COURSES = {
    "3x3": (50_000, "hard", 60, None),
    "3x3x3": (5_000, "hard", 60, None),
    "4x4x4": (6_000, "hard", 60, 60),
    "3x3x3-most-lines": (2_000, "medium", 40, 60),
    "4x4x4-gravity": (2_000, "medium", 40, 60),
}
"""Games of training, the opponent, games against it, and the score to reach."""


class LearnerStrategy(NamedTuple):
    """A learner that is held in memory, as an opponent."""

    learner: Learner
    rng: Random

    def choose_move(self, position: Position) -> int:
        return self.learner.choose_move(position, self.rng)


def _train(learner: Learner, partner_name: str, games: int, seed: int) -> float:
    """Returns the CPU time that it took."""
    rng, started = Random(seed), time.process_time()
    partner = create_partner(partner_name, rng)
    for _ in range(games):
        learner.practise(rng, partner)
    return time.process_time() - started


def _examine(learners: list[SelfTaught], rival: str, games: int) -> tuple[list[float], list[float]]:
    """Each learner's score, and the time of every move."""
    scores, times = [], []
    for learner, seed in zip(learners, SEEDS, strict=True):
        player = Timed(LearnerStrategy(learner, Random(seed)), time.process_time)
        tally = play_match(learner.board, player, create_strategy(rival, 100 + seed), games)
        scores.append(100 * tally.score)
        times += player.seconds
    return scores, times
