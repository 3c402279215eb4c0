"""What the coach adds in Most Lines, where a move is judged by the final margin that it leaves."""

from dataclasses import dataclass
from functools import reduce
from random import Random

from game.ai import Assessment, Budget, assess, pick, threat_lines
from game.coach import (
    JUDGING_NODES,
    WIN,
    Answer,
    Coach,
    Goal,
    JudgedMove,
    Reasons,
    Slip,
    Words,
    as_lines,
    describe_move,
    joined,
    names_of,
    outlook,
    quiet_merit,
    remark,
    right_so_far,
    sides_of,
    solved,
    task_words,
)
from game.rules import Line, Player, Position, cell_name, cells_of
from game.variants.most_lines.margins import estimate, mirror_moves, move_margins, opposite
from game.variants.most_lines.search import unanswered
from game.words import counted, in_context, plural, sentence


def lines_scored(position: Position, cell: int, player: Player) -> tuple[Line, ...]:
    """The lines that a player would complete on a cell, if that player has a turn left."""
    if player is not position.to_move and position.empty.bit_count() == 1:
        return ()
    lines = threat_lines(position.board, *sides_of(position, player))
    return as_lines(line for line in lines if line >> cell & 1)


def points(position: Position, cell: int) -> int:
    """How many lines the mover would complete on a cell."""
    return len(lines_scored(position, cell, position.to_move))


def leads(position: Position) -> dict[int, int]:
    """For each move, the mover's final lead with best play by both."""
    return move_margins(position, Budget(JUDGING_NODES))


class MostLinesReasons(Reasons):
    def verdict(self) -> str:
        lead, names = _lead(self.assessment, self.player) or 0, self.names
        if lead > 0:
            return counted("{cell} wins by {count} with best play.", lead, **names)
        if lead < 0:
            return counted("{cell} is best, but {rival} can still win by {count}.", -lead, **names)
        return super().verdict()

    @property
    def is_proven(self) -> bool:
        """Uncompiled, a loss may be known without its margin."""
        return self.assessment.margin is not None or self.assessment.winner is self.player


class MostLinesCoach(Coach):
    reasons = MostLinesReasons

    def merit(self, position: Position, cell: int) -> str:
        rival = position.to_move.opponent
        scored, denied = points(position, cell), len(lines_scored(position, cell, rival))
        if scored and denied:
            # Translators: {denied} is a number of lines, 1 or more.
            return plural(
                "It scores {count} line, and stops {rival} from scoring {denied}.",
                "It scores {count} lines, and stops {rival} from scoring {denied}.",
                scored,
                rival=rival,
                denied=denied,
            )
        if scored:
            return plural("It scores {count} line.", "It scores {count} lines.", scored)
        if denied:
            return counted(
                "It takes the cell where {rival} would score {count}.", denied, rival=rival
            )
        return quiet_merit(position, cell)

    def lines_made(self, position: Position, cell: int) -> tuple[Line, ...]:
        return lines_scored(position, cell, position.to_move)

    def lines_blocked(self, position: Position, cell: int) -> tuple[Line, ...]:
        return lines_scored(position, cell, position.to_move.opponent)

    def slip(self, move: JudgedMove) -> Slip | None:
        slip = super().slip(move) if move.after.proven else None
        # Uncompiled, proofs begin part-way through, and the first may only confirm an old lead.
        if slip and (move.before.proven or estimate(move.position) > -0.5):
            return slip
        return Slip.COST_LINES if self.cost(move) >= 1 else None

    def cost(self, move: JudgedMove) -> float:
        proven = _proven_cost(move)
        return estimate(move.position) + estimate(move.outcome) if proven is None else proven

    def remark_on(self, move: JudgedMove) -> Words:
        if move.better is None:
            return remark(self.headline(move), self._account(move))
        return remark(self.headline(move), self.alternative(move, move.better))

    def headline(self, move: JudgedMove) -> str:
        if move.slip is Slip.COST_LINES and (cost := _proven_cost(move)):
            return plural("This move cost {count} line", "This move cost {count} lines", cost)
        return super().headline(move)

    def verdict_on_retry(self, move: JudgedMove, played: JudgedMove | None) -> Words:
        if move.slip:
            return remark(self.headline(move), self._account(move))
        if move.after.winner is move.position.to_move:
            return remark(sentence("That wins"), self._account(move))
        if _proven_cost(move) == 0:
            return remark(sentence("As good as any move"), self._account(move))
        return remark(sentence("That looks playable"), self._account(move))

    def _account(self, move: JudgedMove) -> str:
        """What a move does, and how the game then stands."""
        after = move.outcome
        result = self.board.describe_ending(after) if after.is_over else outlook(move.after)
        return joined(self.merit(move.position, move.cell), result)

    def alternative(self, move: JudgedMove, better: int) -> str:
        lead, names = _lead(move.before, move.position.to_move), names_of(move.position, better)
        if lead is None:
            claim = super().alternative(move, better)
        elif lead > 0:
            claim = counted("Instead, {cell} would have won by {count}.", lead, **names)
        elif lead:
            claim = counted("Instead, {cell} would have lost by only {count}.", -lead, **names)
        else:
            claim = sentence("Instead, {cell} would have drawn.", **names)
        return joined(claim, self.merit(move.position, better))


def _lead(assessment: Assessment, player: Player) -> int | None:
    """The player's final margin with best play, if that is proven."""
    return None if assessment.margin is None else player.sign * assessment.margin


def _proven_cost(move: JudgedMove) -> int | None:
    before, after = (_lead(known, move.position.to_move) for known in (move.before, move.after))
    return None if before is None or after is None else before - after


# The goals of its exercises. A result is judged by a search to the last cell.


def goal_of(kind: str, depth: int) -> Goal:
    return ScoreLines(1) if depth == 1 else FinishAhead(1 if kind == WIN else 0)


@dataclass(frozen=True)
class FinishAhead(Goal):
    """Fill the cube against best play, and end at least `lead` ahead: 1 wins, and 0 draws."""

    lead: int

    @property
    def label(self) -> str:
        return (
            in_context("a puzzle's goal", "Win")
            if self.lead
            else in_context("a puzzle's goal", "Draw")
        )

    def task(self, position: Position) -> Words:
        left = position.empty.bit_count()
        if self.lead:
            how = counted("Fill the last {count} cells, and end with more lines.", left)
            return task_words(position, sentence("Win the game"), how)
        how = counted("Fill the last {count} cells, and do not end behind.", left)
        return task_words(position, in_context("avoid losing", "Save the game"), how)

    def solutions(self, position: Position) -> list[int]:
        ranked = sorted(leads(position).items(), key=lambda item: (-item[1], item[0]))
        return [cell for cell, lead in ranked if lead >= self.lead]

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        after = position.play(cell)
        rest = assess(after).line
        if len(rest) <= 2:  # The player has no choice left to make.
            return solved(after.board.describe_ending(reduce(Position.play, rest, after)), *rest)
        state = (
            sentence("The win is still yours.") if self.lead else sentence("You are still safe.")
        )
        return right_so_far(rest[0], describe_move(after.play(rest[0]), rest[0]), state)

    def _refute(self, position: Position, cell: int) -> Answer:
        rest = assess(position.play(cell)).line
        end = reduce(Position.play, (cell, *rest), position)
        headline = sentence("That loses") if end.winner else sentence("Only a draw")
        said = sentence("Then, with best play:"), end.board.describe_ending(end)
        return Answer(False, remark(headline, *said), rest)


@dataclass(frozen=True)
class ScoreLines(Goal):
    """Complete `lines` lines with one mark."""

    lines: int

    @property
    def label(self) -> str:
        return in_context("an order: earn points", "Score")

    def task(self, position: Position) -> Words:
        how = plural("Complete {count} line.", "Complete {count} lines with one mark.", self.lines)
        return task_words(position, self.label, how)

    def solutions(self, position: Position) -> list[int]:
        return [cell for cell in position.legal_moves() if points(position, cell) >= self.lines]

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        return solved(sentence("The game goes on."))

    def _refute(self, position: Position, cell: int) -> Answer:
        why = sentence("{cell} completes no line.", **names_of(position, cell))
        if points(position, cell):
            why = position.board.coach().merit(position, cell)
        return Answer(False, (sentence("Not that one"), why))


@dataclass(frozen=True)
class MirrorMoves(Goal):
    """As O, answer each move with the opposite cell, against an X that grabs what it can."""

    def task(self, position: Position) -> Words:
        if due := unanswered(*position.sides):
            name = cell_name(position.board, opposite(cells_of(due)[0]))
            how = sentence("X is on {cell}. Take the cell opposite, through the centre.", cell=name)
            return sentence("Mirror it"), how
        how = sentence("X's move has no empty cell opposite. Play anywhere you like.")
        return sentence("A free move"), how

    def solutions(self, position: Position) -> list[int]:
        return mirror_moves(position)

    def _accept(self, position: Position, cell: int, rng: Random) -> Answer:
        after = position.play(cell)
        gains = {move: points(after, move) for move in after.legal_moves()}
        most = max(gains.values())
        reply = pick(rng, [move for move, gain in gains.items() if gain == most])
        if (replied := after.play(reply)).is_over:
            return solved(replied.board.describe_ending(replied), reply)
        return Answer(True, self.task(replied), (reply,), goes_on=True)

    def _refute(self, position: Position, cell: int) -> Answer:
        (due,), board = self.solutions(position), position.board
        names = {"cell": cell_name(board, opposite(due)), "due": cell_name(board, due)}
        why = sentence("Opposite {cell} is {due}: flip its column, row and layer.", **names)
        return Answer(False, (sentence("That breaks the mirror"), why))
