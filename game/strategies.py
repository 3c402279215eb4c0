"""Every opponent, by name."""

from random import Random

from game.ai.levels import LEVELS, LevelStrategy
from game.ai.strategy import RandomStrategy, Strategy
from game.rules.board import BOARDS, Board

LEVEL_NAMES = ("random", *LEVELS, "perfect")
STRATEGY_NAMES = LEVEL_NAMES

_BOARDS_PLAYED = dict.fromkeys(STRATEGY_NAMES, tuple(BOARDS))


def strategy_name(name: str) -> str:
    """The name as listed, however it was capitalised."""
    listed = str(name).strip().lower()
    if listed not in STRATEGY_NAMES:
        known = ", ".join(STRATEGY_NAMES)
        raise ValueError(f"unknown strategy {name!r}; the strategies are {known}")
    return listed


def require_plays(name: str, board: Board) -> None:
    """Raises ValueError unless the strategy plays on `board`."""
    played = _BOARDS_PLAYED[strategy_name(name)]
    if board.name not in played:
        raise ValueError(f"{name} plays only {' and '.join(played)}, not {board.name}")


def create_strategy(name: str, seed: int | None = None) -> Strategy:
    """An opponent for either side of any board. The same seed gives the same moves."""
    name, dice = strategy_name(name), Random(seed)
    if name in LEVELS:
        return LevelStrategy(LEVELS[name], dice)
    if name == "perfect":
        # Imported here so that a game without it does not wait for its engine to load.
        from game.ai.perfect import PerfectStrategy

        return PerfectStrategy(dice)
    return RandomStrategy(dice)
