"""A game's clock. It reads no time itself: whoever runs it says how much has passed."""

from typing import Annotated, NamedTuple

from game.rules import Player, Position
from game.storage import Count

LONGEST = 3600
Seconds = Annotated[int, range(1, LONGEST + 1).__contains__]


class Clock(NamedTuple):
    """The seconds that each side starts with and gains by a move, and what each has spent."""

    x: Seconds
    o: Seconds
    increment: Annotated[int, range(LONGEST + 1).__contains__] = 0
    x_spent: Count = 0
    """In milliseconds."""
    o_spent: Count = 0
    off: bool = False
    """Whether Undo has switched it off for the rest of this game."""

    def left(self, side: Player, moves: int) -> float:
        """A side's seconds, when the game has had so many moves."""
        is_x = side is Player.X
        start, spent = (self.x, self.x_spent) if is_x else (self.o, self.o_spent)
        return max(0, start + self.increment * ((moves + is_x) // 2) - spent / 1000)

    def after(self, seconds: float, moves: int) -> "Clock":
        """The clock when the side to move has thought for so much longer."""
        side = Player.O if moves % 2 else Player.X
        spent = round(1000 * max(0, min(seconds, self.left(side, moves))))
        if side is Player.X:
            return self._replace(x_spent=self.x_spent + spent)
        return self._replace(o_spent=self.o_spent + spent)

    def runs_in(self, position: Position) -> bool:
        """The first move is free, and nobody loses on time a game that cannot be won."""
        return bool(position.move_count) and not (self.off or position.is_dead)

    def afresh(self, swapped: bool = False) -> "Clock":
        """The clock for another game. A time follows its player to the other side."""
        x, o = (self.o, self.x) if swapped else (self.x, self.o)
        return Clock(x, o, self.increment)
