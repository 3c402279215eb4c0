"""A player's career: their crowns, ratings, statistics and friends, derived from their games."""

from collections import Counter, defaultdict

from game.ai import Tally
from game.records.crowns import CROWN_LEVELS, Crowns, crown_of
from game.records.derived import counted_for
from game.records.friends import Friends
from game.records.game import Game
from game.records.profiles import Profiles
from game.records.ratings import RatedGame
from game.rules import VARIANTS


class Career:
    """A player's standing, built one ending at a time so that one more costs little.

    Get it from `Records.career`. Deleting a game changes the statistics, and no rating or crown.
    """

    def __init__(self, player: str, profiles: Profiles) -> None:
        self._player = player
        self.endings: list[Game] = []
        """Everyone's that it has taken in, in the order of play."""
        self.unfinished: list[Game] = []
        """Everyone's. One that nobody can win any more may have earned a crown."""
        self.results: defaultdict[str, dict[str, Game]] = defaultdict(dict)
        """By board and id, the first endings against the levels and Rival, in the order of play."""
        self.ratings: defaultdict[str, list[RatedGame]] = defaultdict(list)
        """By board, the rating after each rated game."""
        self.friends = Friends(player, profiles)
        self._crowns: dict[tuple[str, str | None], str] = {}
        self._ways: defaultdict[str, list[Game]] = defaultdict(list)
        self._counted: dict[str, tuple[str, str | None, float]] = {}

    @property
    def crowns(self) -> Crowns:
        """Every board has an entry."""
        own = (game for game in self.unfinished if game.pairing.side_of(self._player))
        first = {(game.board.name, crown_of(game)): game.id for game in own} | self._crowns
        return {
            board: {level: first[board, level] for level in CROWN_LEVELS if (board, level) in first}
            for board in VARIANTS
        }

    @property
    def tallies(self) -> defaultdict[tuple[str, str | None], Tally]:
        """By board and opponent, the results against each AI. Under None are X's in the rest."""
        counts, totals = Counter(self._counted.values()), defaultdict(Tally)
        for board, opponent, _ in counts:
            totals[board, opponent] = Tally(*(counts[board, opponent, n] for n in (1, 0.5, 0)))
        return totals

    def add(self, game: Game) -> None:
        self.endings.append(game)
        if game.given or not game.pairing.concerns(self._player):
            return
        ways = self._ways[game.id]
        ways.insert(0, game)
        self._count(ways)
        if game.pairing.rated_side and not game.attempt:
            self._crowns.setdefault((game.board.name, crown_of(game)), game.id)
            self._rate(game)
        elif game.pairing.x.is_person and game.pairing.o.is_person:
            self.friends.add(max(ways, key=lambda way: way.precedence))

    def _count(self, ways: list[Game]) -> None:
        self._counted.pop(ways[0].id, None)
        for game in counted_for(self._player, ways):
            opponent = game.pairing.lone_person and game.pairing.ai.kind
            self._counted[game.id] = game.board.name, opponent, game.score

    def _rate(self, game: Game) -> None:
        """Of a game's ways, the first that was rated holds."""
        results, ratings = self.results[game.board.name], self.ratings[game.board.name]
        if game.rated and not (game.id in results and results[game.id].rated):
            results.pop(game.id, None)
            ratings.append(RatedGame.of(game, ratings))
        results.setdefault(game.id, game)
