"""Games between bots and strategies: who meets whom, the bouts that they play, and the table."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import inf
from random import Random
from typing import NamedTuple

from game.ai import Strategy, Tally, draw_seed, fit_ratings, is_bot_file, rating_margins
from game.ai.bots.process import MOST_KEPT, BotStrategy, ForfeitError, PrintListener
from game.ai.learning.strategies import create_strategy
from game.rules import Board, Player, Position

MEAN_RATING = 1500
GAMES_IN_A_BOUT = 100
_GROUP = MOST_KEPT * 3 // 4
"""So many bots' processes stay alive while their opponents come and go."""


class Entrant(NamedTuple):
    """A player in a tournament."""

    number: int
    name: str
    """No other entrant has it."""
    who: str
    """A strategy's name or a bot's file."""


def entrants_of(players: Sequence[str]) -> list[Entrant]:
    """Name the players. A bot goes by its path as typed, and one who enters again is numbered."""
    entrants = []
    for number, who in enumerate(players):
        times = players[: number + 1].count(who)
        entrants.append(Entrant(number, f"{who} ({times})" if times > 1 else who, who))
    return entrants


def pairs_of(entrants: Sequence[Entrant]) -> list[tuple[Entrant, Entrant]]:
    """Every pair, in an order that starts few processes: each entrant meets a group in one go."""
    return sorted(combinations(entrants, 2), key=lambda pair: (pair[0].number // _GROUP, pair[1]))


class BoutGame(NamedTuple):
    """A finished game, which may have been forfeited."""

    number: int
    x: Entrant
    o: Entrant
    moves: tuple[int, ...]
    winner: Player | None
    forfeit: str = ""
    """The loser's fault, if it ended so."""
    printed: tuple[tuple[str, str], ...] = ()
    """Each line that a bot printed, after its file."""

    @property
    def tally(self) -> Tally:
        """The result for X."""
        return Tally.of(Player.X, [self.winner])


class BoutSettings(NamedTuple):
    """What every pair plays."""

    board: Board
    games: int
    seed: int
    seconds: float
    alternating: bool

    def bouts(self, first: Entrant, second: Entrant) -> Iterator["Bout"]:
        for start in range(0, self.games, GAMES_IN_A_BOUT):
            yield Bout(self, first, second, range(self.games)[start : start + GAMES_IN_A_BOUT])


class Bout(NamedTuple):
    """A run of games between two entrants. Its results do not depend on where it is played."""

    settings: BoutSettings
    first: Entrant
    second: Entrant
    numbers: range

    def play(self) -> Iterator[BoutGame]:
        pair, printed = (self.first, self.second), list[tuple[str, str]]()
        rng = Random(f"{self.settings.seed}/{pair[0].number}/{pair[1].number}/{self.numbers.start}")
        players = {
            each: self._strategy(each, draw_seed(rng), lambda *line: printed.append(line))
            for each in pair
        }
        for number in self.numbers:
            x, o = pair[::-1] if self.settings.alternating and number % 2 else pair
            ending = _play(self.settings.board, players[x], players[o])
            yield BoutGame(number, x, o, *ending, tuple(printed))
            printed.clear()

    def _strategy(self, entrant: Entrant, seed: int, on_print: PrintListener) -> Strategy:
        if is_bot_file(who := entrant.who):
            seat = int(entrant != self.first and who == self.first.who)
            return BotStrategy(who, Random(seed), self.settings.seconds, seat, on_print)
        return create_strategy(who, seed)


def _play(board: Board, x: Strategy, o: Strategy) -> tuple[tuple[int, ...], Player | None, str]:
    position, moves = Position(board), list[int]()
    while not position.is_over:
        try:
            moves.append((x if position.to_move is Player.X else o).choose_move(position))
        except ForfeitError as fault:
            return tuple(moves), position.to_move.opponent, str(fault)
        position = position.play(moves[-1])
    return tuple(moves), position.winner, ""


class Standing(NamedTuple):
    """An entrant's row in the table."""

    entrant: Entrant
    tally: Tally
    rating: int | None = None
    """None if no game links it to the rated players."""
    interval: tuple[int, int] | None = None

    @property
    def score(self) -> float | None:
        return self.tally.score if self.tally.games else None


class CrossTable:
    """What a tournament's games add up to, whether or not all have been played."""

    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self._entrants = entrants
        self._results: dict[tuple[Entrant, Entrant], Tally] = defaultdict(Tally)
        """X's, by who played X and O."""
        self._moved: set[Entrant] = set()
        self._forfeited: set[Entrant] = set()

    def add(self, game: BoutGame) -> None:
        self._moved.update((game.x, game.o)[: len(game.moves)])
        if game.forfeit:
            self._forfeited.add(game.o if game.winner is Player.X else game.x)
        self._results[game.x, game.o] += game.tally

    @property
    def games(self) -> int:
        return sum(tally.games for tally in self._results.values())

    @property
    def disqualified(self) -> list[Entrant]:
        """The bots that forfeited and never made a move. Their games count for nobody."""
        return sorted(self._forfeited - self._moved)

    def score(self, one: Entrant, other: Entrant) -> float | None:
        """One entrant's score against another, or None if they have not met."""
        tally = self._tally(one, other)
        return tally.score if tally.games else None

    def standings(self) -> list[Standing]:
        """All but the disqualified, best first."""
        players = sorted(set(self._entrants).difference(self.disqualified))
        ratings = self._ratings(self._largest_group(players))
        rows = []
        for one in players:
            tally = sum((self._tally(one, other) for other in players), Tally())
            rows.append(Standing(one, tally, *ratings.get(one, (None, None))))
        return sorted(rows, key=_rank, reverse=True)

    def _tally(self, one: Entrant, other: Entrant) -> Tally:
        as_x, as_o = (self._results.get(pair, Tally()) for pair in ((one, other), (other, one)))
        return as_x + Tally(as_o.losses, as_o.draws, as_o.wins)

    def _largest_group(self, players: list[Entrant]) -> list[Entrant]:
        """The most players that games link together. Only these can share a scale."""
        groups = {one: {one} for one in players}
        for x, o in self._results:
            if x in groups and o in groups and groups[x] is not groups[o]:
                joined = groups[x] | groups[o]
                groups |= dict.fromkeys(joined, joined)
        return max(map(sorted, groups.values()), key=len) if groups else []

    def _ratings(self, group: list[Entrant]) -> dict[Entrant, tuple[int, tuple[int, int]]]:
        """Each one's rating and its interval."""
        matches = {
            (a, b): tally
            for (a, one), (b, other) in combinations(enumerate(group), 2)
            if (tally := self._tally(one, other)).games
        }
        if not matches:
            return {}
        ratings = fit_ratings(matches)
        shift, margins = MEAN_RATING - sum(ratings) / len(ratings), rating_margins(matches, ratings)
        rated = {}
        for one, rating, margin in zip(group, ratings, margins, strict=True):
            middle, reach = round(rating + shift), round(margin)
            rated[one] = middle, (middle - reach, middle + reach)
        return rated


def _rank(row: Standing) -> tuple[float, float]:
    """Rank by rating, since scores compare only once all have met. Then the two agree."""
    return -inf if row.rating is None else row.rating, -inf if row.score is None else row.score
