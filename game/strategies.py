"""Every opponent, by name."""

from random import Random

from game.ai.strategy import RandomStrategy, Strategy

LEVEL_NAMES = ("random", "easy", "medium", "hard", "perfect")
STRATEGY_NAMES = LEVEL_NAMES


def strategy_name(name: str) -> str:
    """The name as listed, however it was capitalised."""
    listed = str(name).strip().lower()
    if listed not in STRATEGY_NAMES:
        known = ", ".join(STRATEGY_NAMES)
        raise ValueError(f"unknown strategy {name!r}; the strategies are {known}")
    return listed


def create_strategy(name: str, seed: int | None = None) -> Strategy:
    """An opponent for either side of any board. The same seed gives the same moves."""
    strategy_name(name)
    return RandomStrategy(Random(seed))
