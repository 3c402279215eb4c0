"""What the coach says of a judged move. It claims no more than the assessments show."""

from typing import NamedTuple

from game.ai.assessment import Assessment, Verdict
from game.ai.tactics import winning_cells
from game.coach.review_moves import JudgedMove, Slip
from game.rules.line_kinds import describe_line
from game.rules.notation import cell_name
from game.rules.position import Position

_LEAST_LEAD = 0.15


class Remark(NamedTuple):
    headline: str
    detail: str


def remark_on(move: JudgedMove) -> Remark:
    """For a move of the game under review."""
    mover = move.position.to_move
    match move.slip:
        case Slip.LOST if move.better is None and not move.before.proven:
            return _remark("Lost from here", _punishment(move), "The coach finds nothing better.")
        case Slip.LOST:
            return _remark("This move lost", _punishment(move), _alternative(move, "Instead, "))
        case Slip.MISSED_WIN:
            return _remark("A missed win", _alternative(move), _what_is_left(move))
        case Slip.ALLOWED_RUN:
            theory = _alternative(move, f"{mover} was lost in theory, but ")
            return _remark(f"This move let {mover.opponent} in", _punishment(move), theory)
        case Slip.MISSED_BLOCK:
            return _remark("A missed block", _punishment(move), f"{mover} was losing anyway.")
    return _remark(
        f"{mover} played {_name(move, move.cell)}", deed(move.position, move.cell), _merit(move)
    )


def remark_on_retry(move: JudgedMove) -> Remark:
    """For a second try. It keeps the better move to itself, so that there can be a third."""
    mover, before, after = move.position.to_move, move.before, move.after
    if after.winner is mover:
        return _remark("That wins", deed(move.position, move.cell), f"{standing(after)}.")
    if after.winner:
        if move.slip:
            return _remark("That loses", _punishment(move), "Undo, or play on.")
        headline = "As good as any" if move.cell in before.best_moves else "Still lost in theory"
        return _remark(headline, _merit(move))
    if move.slip:
        return _remark("That misses the win", _what_is_left(move), "Undo, or play on.")
    headline = "That holds the draw" if after.proven else "That looks playable"
    return _remark(headline, deed(move.position, move.cell), f"{standing(after)}.")


def deed(position: Position, cell: int) -> str:
    """What a move does that anyone can see, if anything."""
    board, outcome = position.board, position.play(cell)
    if outcome.winner:
        return f"It completes {describe_line(board, outcome.winning_lines[0])}."
    if outcome.is_over:
        return "It fills the board."
    mine, theirs = position.sides
    deeds = ["blocks"] if winning_cells(board, theirs, mine) >> cell & 1 else []
    if threats := winning_cells(board, mine | 1 << cell, theirs).bit_count():
        deeds.append("forks" if threats > 1 else "makes a threat")
    return f"It {' and '.join(deeds)}." if deeds else ""


def standing(assessment: Assessment) -> str:
    """Who is winning, and whether that is proven."""
    winner, moves = assessment.winner, assessment.moves_to_win
    if moves == 0:
        return f"{winner} has won"
    if winner:
        return f"Proven: {winner} {f'wins in {moves}' if moves else 'can win'}"
    if assessment.proven:
        return "Proven: a draw" if assessment.best_moves else "A draw"
    if abs(assessment.estimate) < _LEAST_LEAD:
        return "Estimated: about even"
    return f"Estimated: {'X' if assessment.estimate > 0 else 'O'} is ahead"


def _remark(headline: str, *sentences: str) -> Remark:
    return Remark(headline, " ".join(filter(None, sentences)))


def _name(move: JudgedMove, cell: int) -> str:
    return cell_name(move.position.board, cell)


def _punishment(move: JudgedMove) -> str:
    rival, moves = move.after.winner, move.after.moves_to_win
    if not moves:
        return f"{rival} can win against any defence."
    reply = _name(move, move.after.best_moves[0])
    if moves == 1:
        return f"{rival} can win at once on {reply}."
    if moves == 2:
        return f"{rival} can fork on {reply}."
    return f"{rival} can force a win in {moves}, starting on {reply}."


def _alternative(move: JudgedMove, opening: str = "") -> str:
    if move.better is None:
        return ""
    before, better = move.before, opening + _name(move, move.better)
    if before.winner is move.position.to_move:
        moves = before.moves_to_win
        when = "at once" if moves == 1 else f"in {moves}" if moves else "with best play"
        return f"{better} would have won {when}."
    if before.verdict is Verdict.DRAW:
        return f"{better} would have held the draw."
    if move.due:
        return f"{better} would have blocked."
    return f"{better} allowed no forcing win." if before.defends else f"{better} looks better."


def _what_is_left(move: JudgedMove) -> str:
    if move.after.winner:
        return f"{move.after.winner} can still win."
    if move.after.proven:
        return "Now it is a draw with best play."
    return "Now the coach finds no sure win."


def _merit(move: JudgedMove) -> str:
    before, after, mover = move.before, move.after, move.position.to_move
    if move.outcome.is_over:
        return ""
    if after.winner is mover:
        return f"{mover.opponent} has no defence against best play."
    if after.winner and after.moves_to_win:
        return f"{'It is too late' if move.blocks else 'Every move lost'}: {_punishment(move)}"
    if after.winner:
        return f"{mover} is lost in theory, but the coach sees no forcing win yet."
    if after.proven:
        return "It holds the draw."
    if before.winner and before.best_move is not None:
        return f"{_name(move, before.best_move)} was a proven win; this move is not."
    if before.best_move is None or move.blocks:
        return ""
    if move.cell in before.best_moves:
        return "The coach would play it too."
    return f"The coach would try {_name(move, before.best_move)}."
