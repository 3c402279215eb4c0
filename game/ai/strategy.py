"""The interface of every opponent, the levels, and repeatable random choices."""

from collections.abc import Collection, Sequence
from random import Random
from typing import Protocol, TypeVar

from game.rules import GameOverError, Position

T = TypeVar("T")

BOT_SECONDS = 5
"""How long a bot has for a move, unless it is given another limit."""


class Strategy(Protocol):
    """Anything that chooses moves."""

    def choose_move(self, position: Position) -> int:
        """A legal cell for the player to move. Raises `GameOverError` if there is none."""


def is_bot_file(who: str) -> bool:
    """Whether a player is named by a bot's file, and not by a strategy's name."""
    return who.lower().endswith(".py")


def pick(rng: Random, options: Sequence[T]) -> T:
    """One of `options`. Of Random's methods only `random` repeats on every Python version."""
    return options[int(rng.random() * len(options))]


def draw_seed(rng: Random) -> int:
    """A seed for another generator, with all 53 bits of one draw."""
    return int(rng.random() * 2**53)


def require_open(position: object) -> None:
    """Refuse anything but a position with a move left to play."""
    if not isinstance(position, Position):
        kind = type(position).__name__
        raise TypeError(f"a position is needed, not {kind}: use choose_move(game.position)")
    if position.is_over:
        raise GameOverError


class LevelStrategy:
    """One of the levels, from Random to Perfect, on any board."""

    def __init__(self, name: str, rng: Random) -> None:
        self._name, self._rng = name, rng

    def choose_move(self, position: Position) -> int:
        require_open(position)
        if self._name == "random":
            return pick(self._rng, position.legal_moves())
        if self._name == "perfect":
            return position.board.engine().choose_move(position, self._rng)
        return position.board.level_move(position, self._name, self._rng)

    def lines_seen(self, position: Position) -> Collection[int]:
        """The lines that `choose_move` would notice, if it were called instead."""
        if self._name in ("random", "perfect"):
            return position.board.line_masks if self._name == "perfect" else ()
        return position.board.lines_seen(position, self._name, self._rng)
