"""What the engine finds of every move, and the words for who is winning."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import chain, count
from typing import NamedTuple

from game.ai import FULL_EFFORT, Assessment, assess, quick_assessment
from game.coach.describing import cells_named, joined, names_of
from game.match import Tag
from game.rules import Player, Position, cell_name, distinct_moves
from game.words import counted, in_context, sentence

USUAL_EFFORTS = (FULL_EFFORT // 100, FULL_EFFORT // 10)
"""For each cell, in nodes: a glance that fills the board, then a look."""
_GROWTH = 4
_LEAST_LEAD = 0.15
_MOVES_TOLD = 4


# Every move that could be played


@dataclass(frozen=True)
class CellOutcome:
    """What a move leads to, for the player who makes it."""

    proven: bool
    lean: float
    """1 for a proven win, -1 for a proven loss and 0 for a proven draw; or an estimate between."""
    moves: int | None = None
    """The most marks that the winner needs, this one included, if known. 1 is a win at once."""
    margin: int | None = None
    """Where lines are scored: the mover's final lead, if that is proven."""
    line: tuple[int, ...] = ()
    """Best play after the move, as far as it is known. Only the first of equal cells has one."""
    effort: int = 0

    @property
    def rank(self) -> tuple[float, int, float]:
        """Greater for a better move: a wider margin, a quicker win or a slower loss."""
        return self.lean, self.margin or 0, -self.lean * (self.moves or 99)


def outcomes(
    position: Position, known: Mapping[int, CellOutcome] | None = None, harder: bool = False
) -> Iterator[dict[int, CellOutcome]]:
    """Find what each legal cell leads to, quickly at first and then with rising effort.

    Each finding holds cells that symmetry makes equal, and replaces any earlier one. It does not
    repeat the `known`. It ends after the usual efforts, or with `harder` once every cell is proven.
    """
    found = dict(known or {})
    groups = [] if position.is_over else distinct_moves(position.board, *position.sides)
    greater = (USUAL_EFFORTS[-1] * _GROWTH**step for step in count(1))
    for effort in chain(USUAL_EFFORTS, greater if harder else ()):
        groups = [cells for cells in groups if cells[0] not in found or not found[cells[0]].proven]
        if not groups:
            return
        # The most promising first, since a player is waiting to hear of a good move.
        groups.sort(key=lambda cells: -found[cells[0]].lean if cells[0] in found else 0)
        for first, *equals in groups:
            if first not in found or found[first].effort < effort:
                found[first] = outcome = _outcome_of(position, first, effort)
                yield {first: outcome} | dict.fromkeys(equals, replace(outcome, line=()))


def _outcome_of(position: Position, cell: int, effort: int) -> CellOutcome:
    search = quick_assessment if effort in USUAL_EFFORTS else assess
    after, mover = search(position.play(cell), effort), position.to_move
    moves = after.moves_to_win
    if moves is not None and after.winner is mover:
        moves += 1
    margin = None if after.margin is None else mover.sign * after.margin
    return CellOutcome(after.proven, mover.sign * after.estimate, moves, margin, after.line, effort)


# Who is winning


class Prospects(NamedTuple):
    """Who is winning, in each of the ways that it is said."""

    caption: str
    expert_caption: str
    """It also says whether that is proven."""
    sentence: str


def prospects(lean: float, proven: bool, moves: int | None, margin: int | None) -> Prospects:
    """Word who is winning. `lean` is from -1 (O wins) to 1 (X wins)."""
    player = Player.X if lean > 0 else Player.O
    if abs(lean) < _LEAST_LEAD and proven:
        return Prospects(
            sentence("A draw with best play"),
            sentence("Proven: a draw"),
            sentence("With best play it is a draw."),
        )
    if abs(lean) < _LEAST_LEAD:
        return Prospects(
            sentence("Looks about even"),
            sentence("Estimated: about even"),
            sentence("The game looks about even."),
        )
    if not proven:
        return Prospects(
            sentence("{player} seems ahead", player=player),
            sentence("Estimated: {player} is ahead", player=player),
            sentence("{player} seems to be ahead.", player=player),
        )
    if margin:
        return Prospects(
            # Translators: {count} is a number of lines.
            counted("{player} can win by {count}", abs(margin), player=player),
            counted("Proven: {player} wins by {count}", abs(margin), player=player),
            counted("{player} wins by {count} with best play.", abs(margin), player=player),
        )
    if moves:
        return Prospects(
            # Translators: {count} is a number of moves.
            counted("{player} can win in {count}", moves, player=player),
            counted("Proven: {player} wins in {count}", moves, player=player),
            counted("{player} can win in {count}.", moves, player=player),
        )
    return Prospects(
        sentence("{player} can win", player=player),
        sentence("Proven: {player} can win", player=player),
        sentence("{player} wins with best play.", player=player),
    )


def standing(known: Assessment, expert: bool = False) -> str:
    """Who is winning, as a caption. An expert is told whether that is proven."""
    if known.moves_to_win == 0 and not known.best_moves:
        return sentence("{player} has won", player=known.winner)
    if known.proven and not (known.winner or known.best_moves):
        return sentence("A draw")
    said = prospects(known.estimate, known.proven, known.moves_to_win, known.margin)
    return said.expert_caption if expert else said.caption


def outlook(known: Assessment) -> str:
    """Who is winning, as a sentence."""
    return prospects(known.estimate, known.proven, known.moves_to_win, known.margin).sentence


# What the analysis board says of the outcomes. It claims no more than they show.


class Comment(NamedTuple):
    headline: str
    detail: str
    lines: tuple[tuple[int, ...], ...] = ()
    """For each cell named, the moves from this position that end with it."""
    ahead: Player | None = None
    """The player whom the headline speaks of, if it speaks of one."""


def tag_of(outcome: CellOutcome, mover: Player, expert: bool = True) -> Tag:
    """The tag to draw on a cell. A lean is from -9 to +9. Outside Expert, a code is one sign."""
    if not outcome.proven:
        lean = max(-9, min(9, round(outcome.lean * 10)))
        text = f"{lean:+}".replace("-", "\N{MINUS SIGN}") if lean else "0"
        return Tag(text, text, mover if lean > 0 else mover.opponent if lean else None, False)
    if not outcome.lean:
        # Translators: "D" is one letter for "Draw", which must fit in a cell.
        code = in_context("result", "D") if expert else "="
        return Tag(code, in_context("result", "Draw"), None, True)
    n, wins = abs(outcome.margin or 0) or outcome.moves, outcome.lean == 1
    if n and outcome.margin:
        # Translators: by {count} lines.
        words = counted("Win by {count}", n) if wins else counted("Loss by {count}", n)
    elif n:
        # Translators: in {count} moves.
        words = counted("Win in {count}", n) if wins else counted("Loss in {count}", n)
    else:
        words = in_context("result", "Win") if wins else in_context("result", "Loss")
    # Translators: one letter for "Win" or "Loss", then a number. It must fit in a cell.
    code = sentence("W{n}", n=n or "") if wins else sentence("L{n}", n=n or "")
    if not expert:
        code = "\N{CHECK MARK}" if wins else "!"
    return Tag(code, words, mover if wins else mover.opponent, True, wins)


def ranked(known: Mapping[int, CellOutcome]) -> list[int]:
    """The best cell first; of equals, one whose line is known."""
    return sorted(known, key=lambda cell: (known[cell].rank, bool(known[cell].line)), reverse=True)


def comment_on(
    position: Position, known: Mapping[int, CellOutcome], expert: bool = True
) -> Comment:
    """Who is winning, and the best move. An expert is also told its merit, and what follows."""
    if position.is_over:
        won = sentence("{player} has won", player=position.winner)
        ending = position.board.describe_ending(position)
        return Comment(won if position.winner else sentence("A draw"), ending, (), position.winner)
    complete = len(known) == position.playable.bit_count()
    if not (complete or any(each.lean == 1 for each in known.values())):
        headline = sentence("{player} to move", player=position.to_move)
        return Comment(
            headline, sentence("The coach is thinking\N{HORIZONTAL ELLIPSIS}"), (), position.to_move
        )
    cell, board = ranked(known)[0], position.board
    best, names = known[cell], names_of(position, cell)
    settled = complete and all(each.proven for each in known.values())
    if best.lean == 1:
        advice = sentence("{player} to move wins with {cell}.", **names)
    elif settled and not best.lean:
        advice = sentence("{player} to move draws with {cell}.", **names)
    elif settled:
        advice = sentence("{player} to move can try {cell}.", **names)
    else:
        advice = sentence("{player} to move: {cell} looks best.", **names)
    merit, line = board.coach().merit(position, cell), best.line[:_MOVES_TOLD]
    if not expert:
        merit, line = "", ()
    moves = ", ".join(cell_name(board, each) for each in line)
    # Translators: {moves} is a list of cells, such as "a1, b2".
    said = advice, merit, sentence("Then {moves}.", moves=moves) if line else ""
    lines = (
        (cell,),
        *((cell, other) for other in cells_named(board, ("", merit))),
        *((cell, *line[: count + 1]) for count in range(len(line))),
    )
    lean, proven = best.lean * position.to_move.sign, settled or best.lean == 1
    ahead = None if abs(lean) < _LEAST_LEAD else Player.X if lean > 0 else Player.O
    return Comment(
        prospects(lean, proven, best.moves, best.margin).caption, joined(*said), lines, ahead
    )
