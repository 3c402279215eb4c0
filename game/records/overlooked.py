"""The kind of line on which a player keeps losing, derived from their games."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import comb
from typing import NamedTuple

from game.records.derived import latest_losses
from game.records.game import Game
from game.rules import Board, Line, LineKind, Position, kind_of

_LOSSES, _LEAST_COUNT = 8, 3
_CHANCE = 0.05
"""A pattern is told only if losses on lines drawn at random would show it less often than this."""


class Overlooked(NamedTuple):
    """Of a player's last `losses` on a board, `times` were on lines like `line`."""

    board: Board
    line: Line
    times: int
    losses: int

    @property
    def kind(self) -> LineKind:
        return kind_of(self.board, self.line)


def overlooked_by(player: str, games: Iterable[Game]) -> Overlooked | None:
    """The pattern in most of their last losses on a board, if any. The latest board comes first."""
    lost: defaultdict[Board, dict[str, Game]] = defaultdict(dict)
    for game in latest_losses(player, games):
        lost[game.board].setdefault(game.id, game)
    for board, by_id in lost.items():
        losses = [_lost_on(game.position) for game in list(by_id.values())[:_LOSSES]]
        for kind, times in Counter(kind for loss in losses for kind in loss).most_common():
            share = sum(kind_of(board, line) is kind for line in board.lines) / len(board.lines)
            often = times >= _LEAST_COUNT and 2 * times > len(losses)
            if often and _chance_of_at_least(times, len(losses), share) < _CHANCE:
                line = next(loss[kind] for loss in losses if kind in loss)
                return Overlooked(board, line, times, len(losses))
    return None


def _lost_on(end: Position) -> dict[LineKind, Line]:
    """The kinds that won, each with a line. Where lines score, those with the greatest lead."""
    if not end.winner:
        return {}
    lines = {kind_of(end.board, line): line for line in end.winning_lines}
    leads = Counter(kind_of(end.board, line) for line in end.winning_lines)
    leads.subtract(kind_of(end.board, line) for line in end.lines_of(end.winner.opponent))
    least = max(1, *leads.values()) if end.points and leads else 1
    return {kind: line for kind, line in lines.items() if leads[kind] >= least}


def _chance_of_at_least(times: int, tries: int, share: float) -> float:
    counts = range(times, tries + 1)
    return sum(comb(tries, n) * share**n * (1 - share) ** (tries - n) for n in counts)
