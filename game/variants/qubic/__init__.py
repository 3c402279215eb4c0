"""The classic game on 4x4x4, which is also called Qubic."""

from typing import TYPE_CHECKING

from game.rules import register
from game.variants.classic import Classic
from game.words import sentence

if TYPE_CHECKING:
    from game.ai import Engine
    from game.coach import Course


@register
class Qubic(Classic):
    side, dimensions = 4, 3
    code_number = 2
    first_player_wins = True
    showpiece = "a4.1 d1.1 b3.2 d3.2 c2.3 a4.3 d4.4 a3.4 b2.1 c4.3"

    def engine(self) -> "Engine":
        from game.variants.qubic.engine import QubicEngine

        return QubicEngine()

    def course(self) -> "Course":
        from game.variants.qubic.lessons import COURSE

        return COURSE

    def blurb(self) -> str:
        return sentence("The real contest")

    def describe_top_level(self) -> str:
        return sentence("Always wins if it goes first.")
