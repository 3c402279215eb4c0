"""The review of a game: who was winning after each move, and the moves at which that changed."""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce
from typing import NamedTuple

from game.ai import REVIEW_EFFORT, Assessment, assess, quick_assessment
from game.coach.describing import Words, names_in
from game.coach.judgement import JudgedMove, Slip, as_lost, judge, second_choice, won_by
from game.rules import GameRecord, Position


def findings(record: GameRecord, earliest: JudgedMove | None = None) -> Iterator[JudgedMove]:
    """Judge a game's moves back to where play began: from its end, or the `earliest` so far.

    The end of a game is where its key move lies, and what is proven there often settles the
    positions before it.
    """
    start = earliest.position.move_count if earliest else len(record.moves)
    for played in reversed(range(record.given, start)):
        later = earliest.before if earliest else assess(record.end)
        # A move is blamed only on a whole analysis, which need not be repeated.
        is_thorough = later.proven or bool(earliest and earliest.slip)
        earliest = _in_hindsight(record.positions[played], record.moves[played], later, is_thorough)
        yield earliest


def _in_hindsight(
    position: Position, cell: int, later: Assessment, is_thorough: bool
) -> JudgedMove:
    """Judge a move, knowing what came of it. A glance may pass a move, but never blames one."""
    coach, mover = position.board.coach(), position.to_move
    move = coach.judged(position, cell, quick_assessment(position, REVIEW_EFFORT), later)
    changed = move.before.verdict is not move.after.verdict and later.winner is not mover
    if move.slip or changed:
        move = judge(position, cell, later=later if is_thorough else None)
    before, after = move.before, move.after
    if move.slip or before.proven or not after.winner:
        return move
    if after.winner is mover:
        return replace(move, before=won_by(cell, after))
    # Even the hint loses here. If every other move does too, the blame lies further back.
    if cell in before.best_moves and (rest := second_choice(position, before, after)).winner:
        return replace(move, before=rest) if rest.winner is after.winner else move
    return move


def playout(position: Position, assessment: Assessment) -> Iterator[int]:
    """Best play from a position that is proven, for as long as the coach can show it."""
    winner = assessment.winner
    while assessment.proven and assessment.winner is winner and assessment.line:
        yield from assessment.line
        position = reduce(Position.play, assessment.line, position)
        assessment = assess(position)


class Review:
    """A game and what has been found out so far. Moves are numbered from 1."""

    def __init__(self, record: GameRecord) -> None:
        self.record, self.coach = record, record.board.coach()
        self.assessments: dict[int, Assessment] = {}
        self.judged: dict[int, JudgedMove] = {}

    @property
    def complete(self) -> bool:
        return len(self.judged) == len(self.record.moves) - self.record.given

    @property
    def earliest(self) -> JudgedMove | None:
        """The last finding, from which `findings` goes on."""
        return self.judged[min(self.judged)] if self.judged else None

    def add(self, move: JudgedMove) -> None:
        """Take in a finding. They must come in the order in which `findings` gives them."""
        number = move.position.move_count + 1
        self.judged[number] = move
        self.assessments[number - 1], self.assessments[number] = move.before, move.after
        reply = self.judged.get(number + 1)
        if reply and move.after.winner is move.position.to_move and not reply.before.proven:
            # The reply came in a game that was lost already. That may excuse it, and no more.
            before = as_lost(reply.before, move.after)
            again = self.coach.judged(reply.position, reply.cell, before, reply.after)
            self.judged[number + 1] = again if reply.slip else replace(again, slip=None)
            self.assessments[number + 1] = again.after

    def slips(self) -> dict[int, Slip]:
        return {number: move.slip for number, move in sorted(self.judged.items()) if move.slip}

    def key_move(self) -> int | None:
        """The move most worth looking at, once no further finding can change that."""
        slips, last = self.slips(), len(self.record.moves)
        winner = self.assessments[last].winner if self.judged else None
        decided = last
        while winner and decided in self.judged and self.judged[decided].before.winner is winner:
            decided -= 1
        if winner and decided in slips and (self.complete or decided - 1 in self.judged):
            return decided
        if not self.complete:
            return None
        # Nobody won, or the winner was winning from the start, or the loser played as a hint would.
        own = [number for number in slips if self.judged[number].position.to_move is not winner]
        # A slip made before the game was decided matters more than any after it.
        if own := [number for number in own if number <= decided] or own:
            return max(own, key=lambda at: (slips[at], self.coach.cost(self.judged[at]), at))
        if winner and decided in self.judged:
            return decided
        if self.record.end.points:
            return None
        in_sight = [number for number, move in self.judged.items() if move.after.moves_to_win]
        return min(in_sight, default=None)


class Mention(NamedTuple):
    """A move that the coach's words name, with the position that it is played in.

    A name is found by its shape and placed by what the coach knows, so any language will do.
    """

    after: tuple[int, ...]
    """The moves that lead up to it."""
    cell: int
    """It may not be playable yet, as when a threat waits on a peg."""


def in_remark(words: Words, move: JudgedMove, earlier: tuple[int, ...]) -> list[Mention]:
    """The moves that a remark names. One cell may be both a slip's reply and its alternative."""
    text, board = " ".join(words), move.position.board
    instead = "" if move.better is None else board.coach().alternative(move, move.better)
    start, found = text.find(instead), []
    for place, cell in names_in(board, text):
        if move.better is not None and 0 <= start <= place < start + len(instead):
            between = () if cell == move.better else (move.better,)
        elif cell == move.cell or (cell != move.reply and cell == move.before.best_move):
            between = ()
        else:
            between = (move.cell,)
        found.append(Mention(earlier + between, cell))
    return found
