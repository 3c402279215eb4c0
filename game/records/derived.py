"""What is derived from games: a match's score, which games count, and how a player keeps losing.

Nothing here is stored, so none of it depends on the order in which games arrived.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice, tee
from math import comb
from typing import NamedTuple

from game.records.game import Game, Score
from game.rules import Board, Line, LineKind, Player, Position, kind_of
from game.seats import Pairing

_MOST_LOSSES, _GAMES_SEARCHED = 24, 500
_LOSSES, _LEAST_COUNT = 8, 3
_CHANCE = 0.05
"""A pattern is told only if losses on lines drawn at random would show it less often than this."""


def match_score(game: Game, others: Iterable[Game]) -> Score:
    """The score of a game's match. That game counts as it stands, unless it has a rated ending."""
    holders = set(_holders(game.pairing))
    siblings = [
        other
        for other in others
        if other.match == game.match and (other.id != game.id or other.is_rated_ending)
        if other.board is game.board and set(_holders(other.pairing)) == holders
    ]
    wins: Counter[object] = Counter()
    for each in {each.id: each for each in (*siblings, game)}.values():
        wins.update(dict(zip((*_holders(each.pairing), None), each.head_start, strict=True)))
    for each in {each.id: each for each in (game, *counted_endings(siblings))}.values():
        if each.is_over:
            wins[each.winner and _holder(each.pairing, each.winner)] += 1
    return Score(*(wins[holder] for holder in (*_holders(game.pairing), None)))


def _holder(pairing: Pairing, side: Player) -> object:
    """Whose wins a side's are. Two seats that are alike are told apart by which began as X."""
    seat, other = ((each.kind, each.player) for each in map(pairing.seat, (side, side.opponent)))
    return seat if seat != other else (seat, side is (pairing.first or Player.X))


def _holders(pairing: Pairing) -> tuple[object, object]:
    first = pairing.first or Player.X
    return _holder(pairing, first), _holder(pairing, first.opponent)


def counted_endings(games: Iterable[Game]) -> Iterable[Game]:
    """One ending for each finished game."""
    counted: dict[str, Game] = {}
    for game in games:
        other = counted.get(game.id)
        if game.is_finished and not (other and other.precedence >= game.precedence):
            counted[game.id] = game
    return counted.values()


def seen_by(player: str, games: Iterable[Game]) -> Iterator[Game]:
    """A player's games, but for those they deleted, or an unrated ending that was replaced.

    `games` come the latest first, and only as many are read as are asked for.
    """
    attempts: dict[str, int] = {}
    for game in games:
        if game.pairing.concerns(player):
            replaced = game.is_over and attempts.setdefault(game.id, game.attempt) > game.attempt
            if player not in game.hidden_from and (game.is_rated_ending or not replaced):
                yield game


def worth_listing(games: Iterable[Game]) -> Iterator[Game]:
    """All but the blank games. One stays if it is its match's latest, and carries the match on.

    `games` come the latest first.
    """
    earlier, matches = iter(games), set()
    while game := next(earlier, None):
        if not game.is_blank:
            yield game
        elif game.match not in matches:
            earlier, searched = tee(earlier)
            if game.series or any(game.head_start) or _follows_an_ending(game, searched):
                yield game
        matches.add(game.match)


def _follows_an_ending(game: Game, earlier: Iterable[Game]) -> bool:
    """If the game before it was left unfinished, that one carries the score."""
    others = (each for each in earlier if each.match == game.match and each.id != game.id)
    endings = (each.is_over for each in others if not each.is_blank)
    return game.number > 0 and next(endings, False)


def counted_for(player: str, games: Iterable[Game]) -> list[Game]:
    """The finished games that are in a player's statistics."""
    endings = counted_endings(seen_by(player, games))
    return [game for game in endings if not game.given and player not in game.uncounted_for]


def latest_losses(player: str, games: Iterable[Game]) -> list[Game]:
    losses = (
        game
        for game in islice(seen_by(player, games), _GAMES_SEARCHED)
        # The first moves of a game that was set up may not be the player's.
        if game.winner
        and not game.given
        and game.pairing.seat(game.winner.opponent).player == player
    )
    return list(islice(losses, _MOST_LOSSES))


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
