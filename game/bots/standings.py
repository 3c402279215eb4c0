"""What a tournament's games add up to."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from game.ai.arena import Tally
from game.bots.bouts import Entrant, Game
from game.ratings.bradley_terry import fit_ratings, rating_margins
from game.rules.position import Player

MEAN_RATING = 1500


class Standing(NamedTuple):
    entrant: Entrant
    tally: Tally
    rating: int
    interval: tuple[int, int]


class CrossTable:
    def __init__(self, entrants: Sequence[Entrant]) -> None:
        self.entrants = entrants
        self.results: dict[tuple[int, int], Tally] = defaultdict(Tally)
        """The first one's, by the numbers of both."""

    def add(self, game: Game) -> None:
        self.results[game.x.number, game.o.number] += game.tally(Player.X)
        self.results[game.o.number, game.x.number] += game.tally(Player.O)

    def score(self, one: Entrant, other: Entrant) -> float | None:
        return None if one == other else self.results[one.number, other.number].score

    def standings(self) -> list[Standing]:
        """Best first."""
        pairs = {pair: self.results[pair] for pair in sorted(self.results) if pair[0] < pair[1]}
        ratings = fit_ratings(pairs)
        shift, margins = MEAN_RATING - sum(ratings) / len(ratings), rating_margins(pairs, ratings)
        rows = []
        for entrant, rating, margin in zip(self.entrants, ratings, margins, strict=True):
            own = (tally for pair, tally in self.results.items() if pair[0] == entrant.number)
            middle, reach = round(rating + shift), round(margin)
            interval = middle - reach, middle + reach
            rows.append(Standing(entrant, sum(own, Tally()), middle, interval))
        return sorted(rows, key=lambda row: -row.tally.score)
