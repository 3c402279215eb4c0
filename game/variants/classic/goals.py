"""The goals that only the classic lessons set, with the recipe by which X wins 3x3x3."""

from dataclasses import dataclass
from enum import Enum
from random import Random

from game.ai import REVIEW_EFFORT, assess, cells_to_block, fork_cells, pick, winning_cells
from game.coach import (
    Answer,
    Defend,
    Goal,
    Words,
    describe_reply,
    names_of,
    remark,
    solved,
    won,
)
from game.rules import BOARDS, Position, cells_of
from game.words import Phrase, plural, sentence

BOARD = BOARDS["3x3x3"]
"""The recipe's board."""
_CENTRE = BOARD.cell_at(1, 1, 1)


class Survive(Defend):
    """Defend to the end of the game, against an exact engine."""

    @property
    def remainder(self) -> Goal:
        return self

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        after = position.play(cell)
        replies = () if after.is_over else (after.board.engine().choose_move(after, rng),)
        if not replies or after.play(replies[0]).is_over:
            return solved(sentence("You did not lose."), *replies)
        said = sentence("Safe so far"), describe_reply(after, replies[0])
        return Answer(True, said, replies, goes_on=True)


@dataclass(frozen=True)
class Threaten(Goal):
    """Make any threat."""

    def solutions(self, position: Position) -> list[int]:
        return [cell for cell in position.legal_moves() if cells_to_block(position.play(cell))]

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        after = position.play(cell)
        block = pick(rng, cells_to_block(after))
        return solved(describe_reply(after, block), block)

    def _refute(self, position: Position, cell: int) -> Answer:
        why = sentence("{cell} leaves {rival} free to play anywhere.", **names_of(position, cell))
        reply = assess(position.play(cell), REVIEW_EFFORT).line[:1]
        return Answer(False, (sentence("Not a threat"), why), reply)


@dataclass(frozen=True)
class MostOpenLines(Goal):
    """Take a cell on as many lines as possible that the opponent has not touched."""

    def solutions(self, position: Position) -> list[int]:
        most = max(self._count(position, cell) for cell in position.legal_moves())
        return [cell for cell in position.legal_moves() if self._count(position, cell) == most]

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        return solved(sentence("No cell has more free lines."))

    def _refute(self, position: Position, cell: int) -> Answer:
        why = plural(
            "{cell} lies on {count} free line. Another cell lies on {most}.",
            "{cell} lies on {count} free lines. Another cell lies on {most}.",
            self._count(position, cell),
            most=self._count(position, self.solutions(position)[0]),
            **names_of(position, cell),
        )
        return Answer(False, (sentence("There is a richer cell"), why))

    def _count(self, position: Position, cell: int) -> int:
        return sum(not line & position.sides[1] for line in position.board.masks_through[cell])


@dataclass(frozen=True)
class FollowRecipe(Goal):
    """Win 3x3x3 by the recipe, against a defence that varies."""

    prompted: bool
    """Whether each rule is spelt out when its turn comes."""

    def task(self, position: Position) -> Words:
        if not self.prompted:
            return sentence("Your move"), sentence("Which rule comes next?")
        rule, _ = advice(position)
        return sentence("Rule {number}", number=rule.number), str(rule.value)

    def solutions(self, position: Position) -> list[int]:
        return advice(position)[1]

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        if (after := position.play(cell)).winner:
            return won(position, cell)
        reply = pick(rng, cells_to_block(after) or after.legal_moves())
        return Answer(True, self.task(after.play(reply)), (reply,), goes_on=True)

    def _refute(self, position: Position, cell: int) -> Answer:
        after, (rule, _), names = position.play(cell), advice(position), names_of(position, cell)
        fault = {
            Rule.CENTRE: sentence("{cell} is not the centre of the cube.", **names),
            Rule.THREATEN: sentence(
                "{cell} is no threat: O holds the far end of its line through the centre.", **names
            )
            if position.mark_at(_opposite(cell))
            else sentence("{cell} lets O block in line with O's mark.", **names),
            Rule.FORK: sentence(
                "{cell} is no fork: it does not make two threats at once.", **names
            ),
            Rule.FINISH: sentence("{cell} completes no line.", **names),
        }[rule]
        headline = sentence("That breaks rule {number}", number=rule.number)
        reply = assess(after).line[0]
        return Answer(False, remark(headline, fault, describe_reply(after, reply)), (reply,))


class Rule(Enum):
    """A rule of the recipe, which wins in four moves with no search, in the order of its use."""

    CENTRE = Phrase("Take the centre of the cube.")
    THREATEN = Phrase(
        "Threaten through the centre, so that O's block does not line up with O's mark."
    )
    FORK = Phrase("Fork: line up with both of your marks at once, on lines that O has not touched.")
    FINISH = Phrase("Complete a line as soon as you can.")

    @property
    def number(self) -> int:
        return list(Rule).index(self) + 1


def advice(position: Position) -> tuple[Rule, list[int]]:
    """The rule that applies, and every cell that obeys it. X must have kept to the recipe."""
    mine, theirs = position.sides
    if not mine:
        return Rule.CENTRE, [_CENTRE]
    if wins := winning_cells(BOARD, mine, theirs):
        return Rule.FINISH, cells_of(wins)
    if forks := fork_cells(BOARD, mine, theirs):
        return Rule.FORK, cells_of(forks)
    blocks = (cell for cell in position.legal_moves() if not position.mark_at(_opposite(cell)))
    harmless = (cell for cell in blocks if not winning_cells(BOARD, theirs | 1 << cell, mine))
    return Rule.THREATEN, sorted(map(_opposite, harmless))


def _opposite(cell: int) -> int:
    return 2 * _CENTRE - cell
