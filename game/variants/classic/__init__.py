"""The classic game on 3x3 and 3x3x3, which is solved exactly."""

from typing import TYPE_CHECKING, ClassVar

from game.rules import Board, register
from game.words import sentence

if TYPE_CHECKING:
    from game.ai import Engine
    from game.coach import Coach, Course


class Classic(Board):
    """The classic rules on any grid: take any empty cell, and the first line wins."""

    def engine(self) -> "Engine":
        from game.variants.classic.engine import ExactEngine

        return ExactEngine()

    def coach(self) -> "Coach":
        from game.variants.classic.coach import ClassicCoach

        return ClassicCoach(self)

    def course(self) -> "Course":
        from game.variants.classic.lessons import COURSE

        return COURSE

    def full_rules(self) -> str:
        return sentence(
            "X goes first. Take turns to mark an empty cell. The first to fill a straight line "
            "wins."
        )


@register
class Classic3x3(Classic):
    code_number = 0
    showpiece = "b2 a1 c1 a3 a2 c2"
    is_solved = is_drawn = True
    learners = "menace", "self-taught"
    examiners: ClassVar = {"random": 60, "perfect": 60}

    def blurb(self) -> str:
        return sentence("The classic")


@register
class Classic3x3x3(Classic):
    dimensions = 3
    code_number = 1
    showpiece = "b2.2 c1.1 a1.1 c3.3 a3.3 a2.2"
    is_solved = first_player_wins = True
    examiners: ClassVar = {"random": 30, "perfect": 20}

    def blurb(self) -> str:
        return sentence("Three layers")
