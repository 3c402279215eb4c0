"""What a puzzle or a lesson asks for, and how it answers a try. The engine judges every move."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random

from game.ai import exact
from game.ai.assessment import REVIEW_EFFORT, assess
from game.ai.budget import Budget
from game.ai.runs import clearest_forcing_win
from game.ai.strategy import pick
from game.coach import recipe
from game.coach.solutions import cells_to_block, defences, winning_tries
from game.rules.line_kinds import describe_line
from game.rules.notation import cell_name
from game.rules.position import Position

JUDGING_NODES = 200_000
"""Several times what any puzzle or lesson needs to judge a move."""

Words = tuple[str, str]
"""A headline and a sentence."""


@dataclass(frozen=True)
class Answer:
    right: bool
    words: Words
    replies: tuple[int, ...] = ()
    """The moves to play out after the try."""
    next_goal: "Goal | None" = None
    """What remains to be done after a right move, if anything."""


class Goal(ABC):
    @abstractmethod
    def task(self, position: Position) -> Words: ...

    @abstractmethod
    def solutions(self, position: Position) -> list[int]:
        """Every right move."""

    def judge(self, position: Position, cell: int, seed: int) -> Answer:
        if cell in self.solutions(position):
            return self._accept(position.play(cell), cell, Random(seed))
        return self._refute(position.play(cell), cell)

    def demonstrate(self, position: Position, seed: int) -> tuple[int, ...]:
        """Both players' moves in one whole solution."""
        cell = self.solutions(position)[0]
        answer = self._accept(position.play(cell), cell, Random(seed))
        line = (cell, *answer.replies)
        if not answer.next_goal:
            return line
        return line + answer.next_goal.demonstrate(position.play(cell).play(line[1]), seed)

    @abstractmethod
    def _accept(self, after: Position, cell: int, dice: Random) -> Answer: ...

    @abstractmethod
    def _refute(self, after: Position, cell: int) -> Answer: ...


@dataclass(frozen=True)
class Win(Goal):
    """Win in `moves`, the fewest possible, counting the one that completes the line."""

    moves: int

    def task(self, position: Position) -> Words:
        you = f"You are {position.to_move}."
        if self.moves == 1:
            return "Win in 1", f"{you} Complete a line."
        if self._by_threats(position):
            how = "Every move must make a threat, until the one that wins."
            return f"Forcing win in {self.moves}", f"{you} {how}"
        return f"Win in {self.moves}", f"{you} Win in {self.moves} moves against any defence."

    def solutions(self, position: Position) -> list[int]:
        return winning_tries(position, self.moves, Budget(JUDGING_NODES))

    def _by_threats(self, position: Position) -> bool:
        # A win in two always starts with a fork, so there the condition would go without saying.
        return self.moves > 2 and not exact.is_solvable(position.board)

    def _accept(self, after: Position, cell: int, dice: Random) -> Answer:
        if after.winner:
            return _won(after, cell)
        reply, left = pick(dice, cells_to_block(after) or exact.best_moves(after)), self.moves - 1
        how = "Keep threatening, and win" if Win(left)._by_threats(after) else "Win"
        rest = "Now finish it." if left == 1 else f"{how} in {left} more."
        words = "Right", f"{_reply(after, reply)}. {rest}"
        return Answer(True, words, (reply,), Win(left))

    def _refute(self, after: Position, cell: int) -> Answer:
        name, outcome = cell_name(after.board, cell), assess(after, REVIEW_EFFORT)
        if outcome.winner is after.to_move and outcome.moves_to_win:
            return _lost(after, cell, outcome.line)
        reply = outcome.line[:1]
        answered = _reply(after, reply[0]) if reply else "The board is full"
        if self._by_threats(after) and not cells_to_block(after):
            words = "Not a threat", f"{name} threatens nothing, so the run is over. {answered}."
        elif outcome.winner is after.to_move.opponent:
            words = (
                "Too slow",
                f"{name} wins too, but you can win {_within(self.moves)}. {answered}.",
            )
        else:
            kind = "forcing win" if self._by_threats(after) else "win"
            words = "Not that one", f"{answered}, and your {kind} in {self.moves} is gone."
        return Answer(False, words, reply)


@dataclass(frozen=True)
class Defend(Goal):
    """Find a move that leaves the opponent no win."""

    def task(self, position: Position) -> Words:
        rival = position.to_move.opponent
        if cells_to_block(position):
            detail = f"{rival} is one move from a line."
        elif exact.is_solvable(position.board):
            detail = "Every move but one loses."
        else:
            detail = (
                f"{rival} is set to force a win. Only one move stops it, and it is not a threat."
            )
        return "Find the only defence", f"You are {position.to_move}. {detail}"

    def solutions(self, position: Position) -> list[int]:
        return defences(position, Budget(JUDGING_NODES))

    def _accept(self, after: Position, cell: int, dice: Random) -> Answer:
        kind = "way to force a win" if exact.is_solvable(after.board) else "forcing win"
        detail = f"After {cell_name(after.board, cell)}, {after.to_move} has no {kind}."
        return Answer(True, ("Solved", detail))

    def _refute(self, after: Position, cell: int) -> Answer:
        if exact.is_solvable(after.board):
            return _lost(after, cell, assess(after).line)
        if run := clearest_forcing_win(*after.sides, JUDGING_NODES):
            return _lost(after, cell, run)
        block = cells_to_block(after)[0]
        detail = (
            f"{_reply(after, block)}, and the danger is still there. Find the move that ends it."
        )
        return Answer(False, ("Only a delay", detail), (block,))


@dataclass(frozen=True)
class Survive(Defend):
    """Defend to the end of the game, against perfect play on a small board."""

    def task(self, position: Position) -> Words:
        return "Do not lose", f"You are {position.to_move}. Hold out to the end of the game."

    def _accept(self, after: Position, cell: int, dice: Random) -> Answer:
        replies = () if after.is_over else (pick(dice, exact.best_moves(after)),)
        if not replies or after.play(replies[0]).is_over:
            return Answer(True, ("Solved", "You did not lose."), replies)
        return Answer(True, ("Safe so far", f"{_reply(after, replies[0])}."), replies, self)


@dataclass(frozen=True)
class Threaten(Goal):
    """Make any threat."""

    def task(self, position: Position) -> Words:
        return "Make a threat", f"You are {position.to_move}. Come within one mark of a line."

    def solutions(self, position: Position) -> list[int]:
        return [cell for cell in position.legal_moves() if cells_to_block(position.play(cell))]

    def _accept(self, after: Position, cell: int, dice: Random) -> Answer:
        block = pick(dice, cells_to_block(after))
        return Answer(True, ("Solved", f"{_reply(after, block)}."), (block,))

    def _refute(self, after: Position, cell: int) -> Answer:
        reply = assess(after, REVIEW_EFFORT).line[:1]
        detail = f"{cell_name(after.board, cell)} leaves {after.to_move} free to play anywhere."
        return Answer(False, ("Not a threat", detail), reply)


@dataclass(frozen=True)
class FollowRecipe(Goal):
    """Win 3x3x3 by the recipe, against a defence that varies."""

    prompted: bool
    """Whether each rule is spelt out when its turn comes."""

    def task(self, position: Position) -> Words:
        if not self.prompted:
            return "Your move", "Which rule comes next?"
        rule, _ = recipe.advice(position)
        return f"Rule {list(recipe.Rule).index(rule) + 1}", rule.value

    def solutions(self, position: Position) -> list[int]:
        return recipe.advice(position)[1]

    def _accept(self, after: Position, cell: int, dice: Random) -> Answer:
        if after.winner:
            return _won(after, cell)
        reply = pick(dice, cells_to_block(after) or after.legal_moves())
        return Answer(True, self.task(after.play(reply)), (reply,), self)

    def _refute(self, after: Position, cell: int) -> Answer:
        outcome = assess(after)
        if outcome.winner is after.to_move:
            return _lost(after, cell, outcome.line)
        reply = outcome.line[0]
        answered = f"{_reply(after, reply)}, and you would have to think."
        detail = f"{cell_name(after.board, cell)} can still win, but not by rote. {answered}"
        return Answer(False, ("Not the recipe", detail), (reply,))


def _reply(position: Position, cell: int) -> str:
    verb = "blocks on" if cell in cells_to_block(position) else "plays"
    counter = " with a threat" if cells_to_block(position.play(cell)) else ""
    return f"{position.to_move} {verb} {cell_name(position.board, cell)}{counter}"


def _won(after: Position, cell: int) -> Answer:
    line = describe_line(after.board, after.winning_lines[0])
    return Answer(True, ("Solved", f"{cell_name(after.board, cell)} completes {line}."))


def _lost(after: Position, cell: int, line: tuple[int, ...]) -> Answer:
    when = _within(len(line) // 2 + 1)
    detail = f"After {cell_name(after.board, cell)}, {after.to_move} wins {when}."
    return Answer(False, ("That loses", detail), line)


def _within(moves: int) -> str:
    return "at once" if moves == 1 else f"in {moves}"
