"""A player's career: their crowns, ratings, statistics and friends, derived from their games.

Each level of each game has a crown, earned by beating it with no help.
"""

from collections import Counter, defaultdict
from collections.abc import Collection

from game.ai import Tally
from game.ai.learning.strategies import LEVEL_NAMES
from game.records.derived import counted_for
from game.records.friends import Friends
from game.records.game import Game
from game.records.profiles import Profiles
from game.records.ratings import RatedGame, level_title
from game.rules import VARIANTS, Board
from game.seats import RIVAL
from game.words import sentence

CROWN_LEVELS = tuple(level for level in LEVEL_NAMES if level != "random")

Crowns = dict[str, dict[str, str]]
"""By board, the crowned levels, weakest first, each with the id of the game that did it."""


def draw_is_enough(board: Board, level: str) -> bool:
    """Whether best play cannot beat that level. It is the same in each build of the engine."""
    return board.is_drawn and level == CROWN_LEVELS[-1]


def crown_of(game: Game) -> str | None:
    """The level whose crown a game earns, whether or not its player holds it already."""
    side = game.pairing.rated_side
    if not side or game.helped or game.attempt or game.given:
        return None
    level = game.pairing.ai.kind
    if level in CROWN_LEVELS and game.winner is side:
        return level
    # A game that nobody can win any more is offered as a draw before the board is full.
    held = draw_is_enough(game.board, level) and not game.winner
    return level if held and (game.is_over or game.position.is_dead) else None


def next_opponent(held: Collection[str]) -> str:
    """The level above a board's best crown, or else one that was skipped, or else Rival."""
    above = max((CROWN_LEVELS.index(level) + 1 for level in held), default=0)
    return next((each for each in CROWN_LEVELS[above:] + CROWN_LEVELS if each not in held), RIVAL)


def describe_crown(board: Board, level: str) -> str:
    """What earns a level's crown."""
    name = level_title(level, board)
    if draw_is_enough(board, level):
        return sentence("Hold {level} to a draw with no help to win its crown.", level=name)
    if board.first_player_wins and level == CROWN_LEVELS[-1]:
        return sentence("Go first and beat {level} with no help to win its crown.", level=name)
    return sentence("Beat {level} with no help to win its crown.", level=name)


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
