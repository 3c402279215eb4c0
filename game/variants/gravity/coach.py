"""What the coach adds in Gravity, where a threat waits until the cell below it is filled."""

from collections.abc import Iterator
from dataclasses import dataclass
from random import Random

from game.ai import REVIEW_EFFORT, Budget, quick_assessment
from game.coach import (
    BLOCK,
    DEFEND,
    JUDGING_NODES,
    SAVE,
    WIN,
    Answer,
    Block,
    Coach,
    Goal,
    Hint,
    HintKind,
    JudgedMove,
    Reasons,
    Win,
    Words,
    describe_reply,
    due,
    first_name,
    joined,
    lines_on,
    lost,
    names_of,
    quiet_merit,
    solved,
    tactical_merit,
    task_words,
    wanted,
    winning_moves,
    wins_now,
    won,
)
from game.rules import Line, Position, cells_of
from game.variants.gravity.tactics import PLANE
from game.words import counted, sentence


def poisoned(position: Position) -> int:
    """The playable cells that would let the opponent play above them and win."""
    under = wanted(position, position.to_move.opponent) << PLANE
    return under & position.playable & ~wins_now(position)


def stacked(position: Position) -> int:
    """The cells that must be blocked, and whose block lets the opponent win above it."""
    return due(position) & poisoned(position)


def new_waiting(position: Position, cell: int) -> int:
    """The cells that a move makes the mover want, and that cannot be played yet."""
    after, mover = position.play(cell), position.to_move
    return wanted(after, mover) & ~wanted(position, mover) & ~after.playable


class GravityReasons(Reasons):
    def attacks(self) -> Iterator[Hint]:
        yield from super().attacks()
        if lower := stacked(self.after):
            reason = sentence(
                "{cell} stacks two threats: if {rival} blocks on {lower}, {player} wins above it.",
                lower=first_name(self.board, lower),
                **self.names,
            )
            yield self.hint(HintKind.STACKS, reason, self.made)

    def winning_next(self, position: Position) -> int:
        """A lone threat counts with one that is stacked on it."""
        threats = wanted(position, self.rival) & position.playable
        return threats | threats >> PLANE if threats.bit_count() == 1 else threats

    def by_verdict(self, kind: HintKind, claim: str, proven: bool) -> Hint:
        """A warning is more use than the merit of a quiet move."""
        traps = poisoned(self.position) & ~(1 << self.cell)
        if self.made or not traps:
            return super().by_verdict(kind, claim, proven)
        trap = first_name(self.board, traps)
        warning = sentence(
            "{trap} would let {rival} play above it and win.", trap=trap, **self.names
        )
        theirs = lines_on(self.position, self.rival, (traps & -traps) >> PLANE)
        return self.hint(kind, joined(claim, warning), theirs=theirs, proven=proven)


class GravityCoach(Coach):
    reasons = GravityReasons

    def open_merit(self, position: Position, cell: int) -> str:
        after = position.play(cell)
        threats = lines_on(after, position.to_move, due(after))
        if poisoned(position) >> cell & 1:
            return sentence("It lets {rival} play above it and win.", rival=after.to_move)
        if len(threats) > 1:
            return sentence("It leaves {rival} two threats to block at once.", rival=after.to_move)
        if stacked(after):
            lower = first_name(after.board, stacked(after))
            return sentence(
                "It leaves two threats stacked, on {cell} and just above it.", cell=lower
            )
        if merit := tactical_merit(position, cell, threats):
            return merit
        if waiting := new_waiting(position, cell):
            names = names_of(position, cells_of(waiting)[-1])
            return sentence("It sets a trap on {cell}, which waits for a bead below it.", **names)
        return quiet_merit(position, cell)

    def lines_made(self, position: Position, cell: int) -> tuple[Line, ...]:
        """Threats that wait are drawn too: one stacked on a threat, or any if none is playable."""
        if (after := position.play(cell)).is_over:
            return super().lines_made(position, cell)
        cells = due(after) or new_waiting(position, cell)
        if cells.bit_count() == 1:
            cells |= stacked(after) >> PLANE
        return lines_on(after, position.to_move, cells)[:2]

    def threats_caption(self) -> str:
        return sentence("A line is drawn wherever the next bead could win.")

    def punishment(self, move: JudgedMove) -> str:
        if poisoned(move.position) >> move.cell & 1:
            return _lets_win_above(move.position, move.cell)
        return super().punishment(move)

    def describe_fork(self, after: Position, names: dict[str, object]) -> str:
        if due(after).bit_count() > 1:
            return sentence("{rival} can make two threats at once with {cell}.", **names)
        stacks = sentence("{rival} can stack two threats on one peg with {cell}.", **names)
        return stacks if stacked(after) else ""


# The goals of its exercises. Every claim comes from a full search of a stated depth.


def goal_of(kind: str, depth: int) -> Goal:
    return {
        WIN: WinIn(depth),
        DEFEND: HoldOut(depth, only=True),
        SAVE: HoldOut(depth),
        BLOCK: Block(),
    }[kind]


class WinIn(Win):
    """Win in `moves`, where a quiet move counts like any other."""

    def _how_to_finish(self) -> str:
        return sentence("Find the peg on which your bead completes a line.")

    def _by_threats(self, position: Position) -> bool:
        return False

    def _defence(self, after: Position, rng: Random) -> int:
        return _longest_defence(after, self.moves - 1)

    def _refute(self, position: Position, cell: int) -> Answer:
        if wins_now(after := position.play(cell)):
            return _loss(position, cell, 1)
        if self.moves == 1:
            why = sentence(
                "Your bead lands on {cell}, and that is not four in a line.",
                **names_of(position, cell),
            )
            return Answer(False, (sentence("That completes no line"), why))
        sensible = quick_assessment(after, REVIEW_EFFORT).best_moves
        replies = (*cells_of(due(after)), *sensible, *after.legal_moves())
        reply = next(each for each in replies if not _win_length(after.play(each), self.moves - 1))
        return self._gone(after, describe_reply(after, reply), (reply,))


@dataclass(frozen=True)
class HoldOut(Goal):
    """Find a move that leaves the opponent no win within `moves`."""

    moves: int
    only: bool = False
    """Whether just one move does."""

    def task(self, position: Position) -> Words:
        moves, rival = self.moves, position.to_move.opponent
        if self.only and moves == 1:
            how = sentence("Every peg but one lets {rival} win at once.", rival=rival)
        elif self.only:
            how = counted(
                "Every peg but one lets {rival} win within {count} moves.", moves, rival=rival
            )
        elif moves == 1:
            how = sentence("Pick a peg that does not let {rival} win at once.", rival=rival)
        else:
            how = counted(
                "Pick a peg that does not let {rival} win within {count}.", moves, rival=rival
            )
        headline = sentence("Find the only defence") if self.only else sentence("Find a defence")
        return task_words(position, headline, how)

    def solutions(self, position: Position) -> list[int]:
        return [
            cell
            for cell in position.legal_moves()
            if not _win_length(position.play(cell), self.moves)
        ]

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        wins = position.play(cell).winner
        return won(position, cell) if wins else solved(self._commentary(position, cell))

    def _refute(self, position: Position, cell: int) -> Answer:
        return _loss(position, cell, self.moves)

    def _commentary(self, position: Position, cell: int) -> str:
        names = names_of(position, cell)
        if self.moves == 1:
            return sentence("After {cell}, {rival} cannot win at once.", **names)
        return counted(
            "After {cell}, {rival} has no sure win within {count} moves.", self.moves, **names
        )


def _win_length(position: Position, most: int) -> int | None:
    engine = position.board.engine()
    return None if position.is_over else engine.win_length(position, Budget(JUDGING_NODES), most)


def _longest_defence(position: Position, most: int) -> int:
    """The reply that puts off for longest a loss within `most` moves: a block, if one is due."""
    replies = cells_of(due(position) or position.playable)
    return max(replies, key=lambda reply: _win_length(position.play(reply), most) or 0)


def _winning_line(position: Position, most: int) -> tuple[int, ...]:
    """Both sides' moves in the mover's quickest win, which takes at most `most`."""
    length = _win_length(position, most) or most
    cell = winning_moves(position, length, Budget(JUDGING_NODES))[0]
    if length == 1:
        return (cell,)
    reply = _longest_defence(position.play(cell), length - 1)
    return cell, reply, *_winning_line(position.play(cell).play(reply), length - 1)


def _loss(position: Position, cell: int, most: int) -> Answer:
    """The answer to a move that loses within `most` of the opponent's."""
    if poisoned(position) >> cell & 1:
        return Answer(
            False, (sentence("That loses"), _lets_win_above(position, cell)), (cell - PLANE,)
        )
    return lost(position, cell, _winning_line(position.play(cell), most))


def _lets_win_above(position: Position, cell: int) -> str:
    return sentence("{cell} lets {rival} play above it and win.", **names_of(position, cell))
