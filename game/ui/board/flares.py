"""The flare of each line that scores. It has its own clock, so that a quick reply spares it."""

from game.rules.grid import Line
from game.rules.position import Player, Position

_SECONDS = 1.6
_MOST_MOVES = 2
"""Redo brings back a move and its answer. Any more is a jump, in which no line is news."""


class Flares:
    def __init__(self) -> None:
        self._lit_at: dict[Line, float] = {}

    def follow(self, before: Position, after: Position, now: float) -> None:
        goes_on = not (before.x & ~after.x or before.o & ~after.o)
        if not goes_on or after.move_count - before.move_count > _MOST_MOVES:
            self.stop()
        elif after.rules.keeps_score:
            for player in Player:
                made = set(after.lines_of(player)) - set(before.lines_of(player))
                self._lit_at.update(dict.fromkeys(made, now))

    def stop(self) -> None:
        self._lit_at = {}

    def ages(self, now: float) -> dict[Line, float]:
        """Of those that still burn, from 0 to 1."""
        ages = {line: (now - then) / _SECONDS for line, then in self._lit_at.items()}
        return {line: age for line, age in ages.items() if age < 1}
