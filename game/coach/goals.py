"""The goals of puzzles and lessons: what an exercise asks for, and how it answers a try."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from game.ai import REVIEW_EFFORT, Budget, assess, moves_in, pick
from game.coach.describing import Words, names_of, remark
from game.coach.judgement import JudgedMove, analysis_of, judge
from game.coach.threats import due, wins_now
from game.rules import Position, cells_of, line_name
from game.words import counted, in_context, sentence

WIN, DEFEND, SAVE, BLOCK = "win", "defend", "save", "block"
"""The kinds of puzzle: a win, the only defence, any defence, and a block even if lost."""

JUDGING_NODES = 200_000
"""Several times what any puzzle or lesson needs to judge a move."""

_LONGEST_LOSS_SHOWN = 3
"""In the opponent's moves. A longer loss would distract from the win that the player is to find."""


class Answer(NamedTuple):
    """What the coach says to a try."""

    right: bool
    words: Words
    replies: tuple[int, ...] = ()
    """The moves to play out after the try."""
    goes_on: bool = False
    """Whether more remains to be done after a right move."""


class Demonstration(NamedTuple):
    moves: tuple[int, ...]
    """Both players' moves in one whole solution."""
    words: Words


def task_words(position: Position, headline: str, how: str) -> Words:
    return remark(headline, sentence("You are {player}.", player=position.to_move), how)


def describe_reply(position: Position, cell: int) -> str:
    names = names_of(position, cell)
    blocks, threatens = due(position) >> cell & 1, due(position.play(cell))
    if blocks and threatens:
        return sentence("{player} blocks on {cell} with a threat.", **names)
    if blocks:
        return sentence("{player} blocks on {cell}.", **names)
    if threatens:
        return sentence("{player} plays {cell} with a threat.", **names)
    return sentence("{player} plays {cell}.", **names)


def solved(detail: str, *replies: int) -> Answer:
    """The answer to a move that reaches the goal."""
    return Answer(True, (sentence("Solved"), detail), replies)


def right_so_far(reply: int, *sentences: str) -> Answer:
    """The answer to a right move, after which there is more to do."""
    said = remark(in_context("a correct answer", "Right"), *sentences)
    return Answer(True, said, (reply,), goes_on=True)


def won(position: Position, cell: int) -> Answer:
    """The answer to a move that completes a winning line."""
    line = line_name(position.board, position.play(cell).winning_lines[0])
    return solved(sentence("{cell} completes {line}.", line=line, **names_of(position, cell)))


def lost(position: Position, cell: int, line: tuple[int, ...]) -> Answer:
    """The answer to a move that loses to a `line` of play."""
    names = names_of(position, cell)
    detail = sentence("After {cell}, {rival} wins at once.", **names)
    if len(line) > 1:
        detail = counted("After {cell}, {rival} wins in {count}.", moves_in(line), **names)
    return Answer(False, (sentence("That loses"), detail), line)


def winning_moves(position: Position, length: int, budget: Budget) -> list[int]:
    """The cells that win within `length` moves, given that nothing wins sooner."""
    if length == 1:
        return cells_of(wins_now(position))
    return position.board.engine().winning_moves(position, length, budget)


class Goal(ABC):
    """The aim of an exercise. It words the task, and judges each move against it."""

    @property
    def remainder(self) -> "Goal":
        """The goal after a right move whose answer `goes_on`."""
        return self

    @property
    def label(self) -> str:
        """A word or two for a list of puzzles."""
        return in_context("a puzzle's goal", "Defend")

    def task(self, position: Position) -> Words:
        """What the player is asked to do. A lesson has words of its own."""
        return task_words(
            position, sentence("Your move"), sentence("The coach will judge your move.")
        )

    @abstractmethod
    def solutions(self, position: Position) -> list[int]:
        """Every right move."""

    def judge(self, position: Position, cell: int, seed: int) -> Answer:
        if cell in self.solutions(position):
            return self._accept(position, cell, Random(seed))
        return self._refute(position, cell)

    def demonstrate(self, position: Position, seed: int) -> Demonstration:
        cell = self.solutions(position)[0]
        answer = self._accept(position, cell, Random(seed))
        moves, (_, said) = (cell, *answer.replies), answer.words
        if answer.goes_on:
            moves += self.remainder.demonstrate(position.play(cell).play(moves[1]), seed).moves
            said = sentence("Now try it yourself.")
        return Demonstration(moves, (sentence("The solution"), said))

    @abstractmethod
    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        """The answer to a right move."""

    @abstractmethod
    def _refute(self, position: Position, cell: int) -> Answer:
        """The answer to a wrong move."""


@dataclass(frozen=True)
class Win(Goal):
    """Win in `moves`, the fewest possible, counting the one that completes the line."""

    moves: int

    @property
    def remainder(self) -> "Win":
        return type(self)(self.moves - 1)

    @property
    def label(self) -> str:
        return counted("Win in {count}", self.moves)

    def task(self, position: Position) -> Words:
        if self._by_threats(position):
            how = sentence("Every move must make a threat, until the one that wins.")
            return task_words(position, counted("Win in {count}, by threats", self.moves), how)
        how = counted("Win in {count} moves against any defence.", self.moves)
        return task_words(
            position, self.label, how if self.moves > 1 else sentence("Complete a line.")
        )

    def solutions(self, position: Position) -> list[int]:
        return winning_moves(position, self.moves, Budget(JUDGING_NODES))

    def _by_threats(self, position: Position) -> bool:
        """Whether the engine sees only runs of threats, so that the task must ask for one."""
        # A win in two always starts with a fork, so there the condition would go without saying.
        return self.moves > 2 and not position.board.engine().exact

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        after, left = position.play(cell), self.moves - 1
        if after.winner:
            return won(position, cell)
        reply = pick(rng, cells_of(due(after)) or assess(after).best_moves)
        rest = counted("Now win in {count} more.", left) if left > 1 else sentence("Now finish it.")
        if self.remainder._by_threats(after):
            rest = counted("Keep threatening, and win in {count} more.", left)
        return right_so_far(reply, describe_reply(after, reply), rest)

    def _refute(self, position: Position, cell: int) -> Answer:
        after, names = position.play(cell), names_of(position, cell)
        outcome = assess(after, REVIEW_EFFORT)
        loses_in = outcome.moves_to_win if outcome.winner is after.to_move else None
        reply = outcome.line[:1]
        answered = describe_reply(after, reply[0]) if reply else sentence("The board is full.")
        if loses_in == 1:
            return lost(position, cell, outcome.line)
        if self.moves == 1:
            why = sentence(
                "With {cell} you do not have {n} in a line.", n=after.board.side, **names
            )
            return Answer(False, remark(sentence("That completes no line"), why, answered), reply)
        if (self.moves == 2 or self._by_threats(after)) and not due(after):
            why = sentence("{cell} threatens nothing, so no reply is forced.", **names)
            return Answer(False, remark(sentence("Not a threat"), why, answered), reply)
        if loses_in and loses_in <= _LONGEST_LOSS_SHOWN:
            return lost(position, cell, outcome.line)
        if outcome.winner is position.to_move:
            why = counted("{cell} still wins, but not in {count}.", self.moves, **names)
            return Answer(False, remark(sentence("Too slow"), why, answered), reply)
        why = counted("Your win in {count} is gone.", self.moves)
        if self._by_threats(after):
            why = counted("Your win in {count} by threats is gone.", self.moves)
        return Answer(False, remark(sentence("Not that one"), answered, why), reply)


@dataclass(frozen=True)
class Defend(Goal):
    """Find a move that leaves the opponent no win."""

    @property
    def remainder(self) -> Goal:
        """After a harmless threat the only defence may be another threat, so the coach judges."""
        return Improve(winning=False)

    def task(self, position: Position) -> Words:
        rival = position.to_move.opponent
        if due(position):
            how = sentence("{rival} is one move from a line.", rival=rival)
        elif position.board.engine().exact:
            how = sentence("Every move but one loses.")
        else:
            how = sentence(
                "{rival} is set to win. Only one move stops it, and it is not a threat.",
                rival=rival,
            )
        return task_words(position, sentence("Find the only defence"), how)

    def solutions(self, position: Position) -> list[int]:
        return position.board.engine().defences(position, Budget(JUDGING_NODES))

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        names = names_of(position, cell)
        if position.board.engine().exact:
            return solved(
                sentence("After {cell}, {rival} cannot win if you keep playing well.", **names)
            )
        return solved(sentence("After {cell}, {rival} cannot win by threats alone.", **names))

    def _refute(self, position: Position, cell: int) -> Answer:
        after, engine = position.play(cell), position.board.engine()
        if engine.exact or wins_now(after):
            return lost(position, cell, assess(after).line)
        if run := engine.forcing_win(after, after.to_move, JUDGING_NODES):
            return lost(position, cell, run)
        block = cells_of(due(after))[0]
        said = describe_reply(after, block), sentence("The danger is still there.")
        # A threat that is proven to do no harm is no mistake, though it solves nothing yet.
        known = analysis_of(after)
        if known.proven and known.winner is not after.to_move:
            return right_so_far(block, *said)
        return Answer(False, remark(sentence("Only a delay"), *said), (block,))


class Save(Defend):
    """Defend against a run of threats, where several moves may do."""

    def task(self, position: Position) -> Words:
        how = sentence(
            "{rival} is set to win by one threat after another. Stop that with this move.",
            rival=position.to_move.opponent,
        )
        return task_words(position, sentence("Find a defence"), how)


class Block(Defend):
    """Block the one threat that can be played now, whatever may come after."""

    def task(self, position: Position) -> Words:
        how = sentence("{rival} is one move from a line.", rival=position.to_move.opponent)
        return task_words(position, sentence("Block the line"), how)

    def solutions(self, position: Position) -> list[int]:
        return cells_of(due(position))

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        names = names_of(position, cell)
        return solved(sentence("{rival} can no longer complete a line on {cell}.", **names))


@dataclass(frozen=True)
class Improve(Goal):
    """Find a move that the coach does not blame. It is judged just as a second try is."""

    winning: bool
    played: JudgedMove | None = None
    """The slip, if the position is from the player's own game."""

    @property
    def label(self) -> str:
        return in_context("a puzzle's goal", "Win") if self.winning else super().label

    def task(self, position: Position) -> Words:
        if not self.played:
            return super().task(position)
        how = sentence("Find a better move than {cell}.", **names_of(position, self.played.cell))
        return task_words(position, sentence("Your move"), how)

    def solutions(self, position: Position) -> list[int]:
        """The best moves. Others may be right too."""
        return list(analysis_of(position).best_moves)

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        return self._refute(position, cell)

    def _refute(self, position: Position, cell: int) -> Answer:
        """The coach's verdict, which may be that the move is right after all."""
        move = judge(position, cell, self.played)
        words = position.board.coach().verdict_on_retry(move, self.played)
        shown = (move.reply,) if move.slip and move.reply is not None else ()
        return Answer(not move.slip, words, shown)


def goal_of(kind: str, depth: int) -> Goal:
    """The goal of a kind of puzzle, where the first line wins."""
    return {WIN: Win(depth), DEFEND: Defend(), SAVE: Save(), BLOCK: Block()}[kind]
