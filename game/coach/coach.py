"""The coach, which judges a move and remarks on it under any rules."""

from dataclasses import replace

from game.ai import Assessment, Verdict, threat_lines
from game.coach.analysis import outlook
from game.coach.describing import Words, joined, names_of, remark
from game.coach.hints import Reasons
from game.coach.judgement import JudgedMove, Slip
from game.coach.threats import (
    OwnedLine,
    as_lines,
    built_and_spoilt,
    due,
    lines_on,
    lines_that_count,
    new_threats,
    owned,
    quiet_merit,
    sides_of,
    tactical_merit,
    wins_now,
)
from game.rules import Board, Line, Player, Position, line_name
from game.words import counted, sentence


class Coach:
    """The coach of any variant. It claims only what the rules and the engine show.

    So it speaks of threats and blocks only where a line wins, and its words may be empty. A
    variant's subclass adds the ideas that are that variant's own.
    """

    reasons: type[Reasons] = Reasons
    """The class that finds a hint's reason."""

    def __init__(self, board: Board) -> None:
        self.board = board

    # What anyone can see

    def merit(self, position: Position, cell: int) -> str:
        """One sentence on what a move does that anyone can check, without looking ahead."""
        for line in lines_on(position, position.to_move, 1 << cell):
            return sentence("It completes {line}.", line=line_name(position.board, line))
        threats = new_threats(position, cell)
        return tactical_merit(position, cell, threats) or quiet_merit(position, cell)

    def lines_made(self, position: Position, cell: int) -> tuple[Line, ...]:
        """The line that a move completes, or else the one that it threatens, or two of a fork's."""
        return lines_on(position, position.to_move, 1 << cell) or new_threats(position, cell)[:2]

    def lines_blocked(self, position: Position, cell: int) -> tuple[Line, ...]:
        """A line that the opponent would have completed on the cell, if there is one."""
        return lines_on(position, position.to_move.opponent, 1 << cell)

    def lines_of_merit(self, position: Position, cell: int) -> list[OwnedLine]:
        """The lines that `merit` speaks of."""
        mine, theirs = self.lines_made(position, cell), self.lines_blocked(position, cell)
        if not (mine or theirs):
            mine, theirs = map(as_lines, built_and_spoilt(position, cell))
        return owned(position.to_move, mine) + owned(position.to_move.opponent, theirs)

    def threats(self, position: Position) -> list[OwnedLine]:
        """Both sides' lines that their next move could complete, in an open position."""
        lines = lines_that_count(position.board)
        return [
            OwnedLine(player, line)
            for player in Player
            for line in as_lines(threat_lines(lines, *sides_of(position, player)))
            if any(position.playable >> cell & 1 for cell in line)
        ]

    def threats_caption(self) -> str:
        """What the lines that `threats` gives mean."""
        if self.board.points(0, 0):
            return sentence("A line is drawn wherever one more mark would score.")
        return sentence("A line is drawn wherever one more mark would win.")

    # Judging a move

    def judged(
        self, position: Position, cell: int, before: Assessment, after: Assessment
    ) -> JudgedMove:
        """Judge a move. What `before` proves of the position after it is added to `after`."""
        if before.winner and not after.proven:
            if before.winner is not position.to_move:
                after = Assessment(before.verdict, before.estimate)  # Won, but by no known move.
            elif cell in before.best_moves:
                after = replace(after, verdict=before.verdict, estimate=before.estimate)
        move = JudgedMove(position, cell, before, after)
        return move if cell in before.best_moves else replace(move, slip=self.slip(move))

    def slip(self, move: JudgedMove) -> Slip | None:
        """What is wrong with a move that is not among the best, if anything."""
        before, after, mover = move.before, move.after, move.position.to_move
        if move.is_losing and before.winner is not after.winner:
            return Slip.LOST
        # Leaving the opening book is no slip: nobody can be expected to know it.
        if before.winner is mover and (before.moves_to_win or after.proven):
            delayed = wins_now(move.position) and not move.outcome.is_over
            return Slip.MISSED_WIN if delayed or after.winner is not mover else None
        if not move.is_losing:
            return None
        if before.defends and after.moves_to_win:
            return Slip.ALLOWED_RUN
        return Slip.MISSED_BLOCK if self.missed_block(move.position, move.cell) else None

    def missed_block(self, position: Position, played: int) -> bool:
        """Whether a move ignored a threat that one block would have dealt with."""
        block = due(position)
        if block.bit_count() != 1 or block == 1 << played:
            return False
        return not (wins_now(position) or wins_now(position.play(block.bit_length() - 1)))

    def cost(self, move: JudgedMove) -> float:
        """How much a slip gave away, where one can be worse than another of its kind."""
        return 0

    def lines_in_review(self, move: JudgedMove) -> list[OwnedLine]:
        """The lines that the remark speaks of: the reply's, the better move's, or its own."""
        if move.reply is not None and (move.slip or move.after.moves_to_win):
            return self.lines_of_merit(move.outcome, move.reply)
        return self.lines_of_merit(move.position, move.cell if move.better is None else move.better)

    # Remarks

    def remark_on(self, move: JudgedMove) -> Words:
        """The remark on a move of the game under review."""
        headline, mover = self.headline(move), move.position.to_move
        instead = "" if move.better is None else self.alternative(move, move.better)
        hopeless = sentence("Nothing could save {player} here.", player=mover)
        match move.slip:
            case Slip.LOST:
                return remark(headline, self.punishment(move), instead)
            case Slip.MISSED_WIN:
                still = sentence("{player} can still win.", player=mover)
                return remark(
                    headline, instead, still if move.after.winner else outlook(move.after)
                )
            case Slip.ALLOWED_RUN:
                theory = sentence("{player} was already lost in theory.", player=mover)
                return remark(headline, theory, self.punishment(move), instead)
            case Slip.MISSED_BLOCK:
                return remark(headline, self.punishment(move), hopeless)
        if move.is_losing and not move.before.proven and move.cell in move.before.best_moves:
            return remark(headline, sentence("The coach would play it too."), self.punishment(move))
        if move.is_losing and move.after.moves_to_win is not None:
            return remark(headline, hopeless, self.punishment(move))
        return remark(headline, self.merit(move.position, move.cell), _consequence(move))

    def headline(self, move: JudgedMove) -> str:
        """The headline of the remark on a move."""
        names = names_of(move.position, move.cell)
        lost = (
            sentence("This move lost")
            if move.before.proven
            else sentence("Probably the losing move")
        )
        return {
            None: sentence("{player} played {cell}", **names),
            Slip.LOST: lost,
            Slip.MISSED_WIN: sentence("A missed win"),
            Slip.ALLOWED_RUN: sentence("This move let {rival} in", **names),
            Slip.MISSED_BLOCK: sentence("A missed block"),
            Slip.COST_LINES: sentence("This seems to cost lines"),
        }[move.slip]

    def remark_on_retry(
        self, move: JudgedMove, played: JudgedMove | None = None, expert: bool = False
    ) -> Words:
        """The remark on a try in place of `played`. It names no better move, to allow another."""
        basis = sentence("This is proven.") if move.after.proven else sentence("This is estimated.")
        only_slower = move.slip is Slip.MISSED_WIN and move.after.winner
        advice = sentence("Undo, or play on.") if move.slip and not only_slower else ""
        return remark(*self.verdict_on_retry(move, played), basis if expert else "", advice)

    def verdict_on_retry(self, move: JudgedMove, played: JudgedMove | None) -> Words:
        """What `remark_on_retry` says before its basis and its advice."""
        after, slipped = move.after, played and played.slip
        if move.is_losing and move.slip:
            return remark(sentence("That loses"), self.punishment(move))
        if move.is_losing:
            return self._verdict_on_resistance(move, slipped is Slip.ALLOWED_RUN)
        if move.slip and not after.winner:
            sure, likely = sentence("That misses the win"), sentence("That seems to miss the win")
            return remark(sure if after.proven else likely, outlook(after))
        headline = (
            sentence("That looks better")
            if slipped is Slip.LOST
            else sentence("That looks playable")
        )
        if after.proven:
            headline = sentence("That wins") if after.winner else sentence("That is safe")
        return remark(headline, self.merit(move.position, move.cell), outlook(after))

    def _verdict_on_resistance(self, move: JudgedMove, instead_of_run: bool) -> Words:
        """The verdict on a try that is no slip, in a game that was lost already."""
        is_best = move.cell in move.before.best_moves
        headline = sentence("The coach's choice too") if is_best else sentence("Still lost")
        if move.after.moves_to_win is not None:
            return remark(headline, self.punishment(move))
        return remark(
            sentence("That looks better") if instead_of_run else headline,
            sentence("{rival} can still win, but only with best play.", rival=move.after.winner),
        )

    def punishment(self, move: JudgedMove) -> str:
        """How the opponent takes advantage of a losing move."""
        if move.outcome.is_over:
            return sentence("{player} has won.", player=move.after.winner)
        if move.reply is None:
            return outlook(move.after)
        moves = move.after.moves_to_win
        names = {**names_of(move.outcome, move.reply), "rival": move.after.winner}
        if move.outcome.play(move.reply).winner:
            return sentence("{rival} can win at once on {cell}.", **names)
        if moves and moves > 2:
            return counted("{rival} can win in {count}, starting on {cell}.", moves, **names)
        claim = sentence("{rival} can win with {cell}.", **names)
        return joined(claim, self.merit(move.outcome, move.reply))

    def alternative(self, move: JudgedMove, better: int) -> str:
        """What `better` would have done in place of a slip."""
        position, before, names = move.position, move.before, names_of(move.position, better)
        if position.play(better).winner is position.to_move:
            return sentence("Instead, {cell} would have won at once.", **names)
        if before.winner is position.to_move and before.moves_to_win:
            return counted(
                "Instead, {cell} would have won in {count}.", before.moves_to_win, **names
            )
        if before.winner is position.to_move:
            return sentence("Instead, {cell} would have won.", **names)
        if due(position) >> better & 1:
            return sentence("Instead, {cell} would have blocked.", **names)
        if before.verdict is Verdict.DRAW:
            return sentence("Instead, {cell} was safe.", **names)
        return sentence("Instead, {cell} looks better.", **names)


def _consequence(move: JudgedMove) -> str:
    before = move.before
    if move.outcome.is_over:
        return ""
    if move.after.proven:
        return outlook(move.after)
    if before.winner and before.best_move is not None:
        names = names_of(move.position, before.best_move)
        return sentence("{cell} was a sure win; this move may not be.", **names)
    return sentence("The coach would play it too.") if move.cell in before.best_moves else ""
