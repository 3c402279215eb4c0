"""An X who has beaten the defender once, and tries the same again."""

from game.ai import Strategy
from game.rules import Position
from game.variants.qubic.forcing import BOARD
from game.variants.qubic.orientation import Sides, orient, turned_back


class Replayer:
    """Repeats X's part of a game, in any orientation, and asks `otherwise` once O has left it."""

    def __init__(self, moves: list[int], otherwise: Strategy) -> None:
        self._otherwise = otherwise
        self._known: dict[Sides, int] = {}
        for count in range(0, len(moves), 2):
            sides, turns = orient(*Position.after(BOARD, moves[:count]).sides)
            self._known[sides] = turns[0][moves[count]]

    def choose_move(self, position: Position) -> int:
        sides, turns = orient(*position.sides)
        if sides in self._known:
            return turned_back(self._known[sides], turns)[0]
        return self._otherwise.choose_move(position)
