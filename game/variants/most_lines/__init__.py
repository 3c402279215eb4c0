"""Most Lines on 3x3x3: the cube is filled, and each line is a point."""

from collections.abc import Collection
from random import Random
from typing import TYPE_CHECKING

from game.ai import Engine, is_compiled
from game.rules import LOSS, UNDECIDED, WIN, Board, Position, Rules, register
from game.words import Phrase, plural, sentence

if TYPE_CHECKING:
    from game.coach import Coach, Course


@register
class MostLines(Board):
    side, dimensions = 3, 3
    rules = Rules("most-lines", Phrase("Most Lines"))
    code_number = 3
    is_solved, is_drawn = is_compiled(), True
    showpiece = "a3.1 a3.3 a2.1 b3.3 a1.1 c3.3 b2.2 c1.2 c1.3"

    def outcome(self, mine: int, theirs: int, cell: int) -> int:
        if mine | theirs != self.all_cells:
            return UNDECIDED
        own, other = self.points(mine, theirs)
        return WIN if own > other else LOSS if own < other else UNDECIDED

    def points(self, x: int, o: int) -> tuple[int, int]:
        return len(self.lines_in(x)), len(self.lines_in(o))

    def engine(self) -> Engine:
        from game.variants.most_lines.engine import MostLinesEngine

        return MostLinesEngine()

    def level_move(self, position: Position, level: str, rng: Random) -> int:
        from game.variants.most_lines.levels import choose_move

        return choose_move(position, level, rng)

    def lines_seen(self, position: Position, level: str, rng: Random) -> Collection[int]:
        from game.variants.most_lines.levels import LEVELS, look

        return look(position, LEVELS[level], rng)[1]

    def coach(self) -> "Coach":
        from game.variants.most_lines.coach import MostLinesCoach

        return MostLinesCoach(self)

    def course(self) -> "Course":
        from game.variants.most_lines.lessons import COURSE

        return COURSE

    def blurb(self) -> str:
        return sentence("Every line scores")

    def summary(self) -> str:
        return sentence("Fill the cube. Every line of three scores, and the most lines win.")

    def full_rules(self) -> str:
        return sentence(
            "X goes first. Take turns until the cube is full. Each straight line of three scores a "
            "point, and one mark can count in many lines. The most lines win; equal scores draw."
        )

    def describe_top_level(self) -> str:
        if self.is_solved:
            return super().describe_top_level()
        return sentence("Very strong, and exact near the end.")

    def describe_ending(self, position: Position) -> str:
        other, count = sorted(position.scores)
        if position.winner is None:
            return plural("A draw, at {count} line each.", "A draw, at {count} lines each.", count)
        return plural(
            "{player} wins, {count} line to {other}.",
            "{player} wins, {count} lines to {other}.",
            count,
            player=position.winner,
            other=other,
        )

    def ending_caption(self, position: Position) -> str:
        other, count = sorted(position.scores)
        if position.winner is None:
            return plural("{count} line each", "{count} lines each", count)
        return plural("{count} line to {other}", "{count} lines to {other}", count, other=other)
