"""Two friends: their lasting record, and how a series between them stands. Both are derived."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import count, takewhile

from game.ai import Tally
from game.ai.learning.strategies import LEVEL_NAMES
from game.records.game import Game, Series, Venue, new_identity
from game.records.profiles import Profiles
from game.records.ratings import level_title
from game.rules import BOARDS, VARIANTS, Board, Player
from game.seats import Seat
from game.words import LANGUAGES, speaking

WINS_NEEDED = 3


@dataclass(frozen=True, kw_only=True)
class Rivalry(Tally):
    """A player's results against one friend, on every board and wherever they sat."""

    friend: Seat


class Friends:
    """A player's record against each friend. Neither friend's Delete or Reset changes it."""

    def __init__(self, player: str, profiles: Profiles) -> None:
        self._player, self._profiles = player, profiles
        self._scores: dict[Seat | str, dict[str, float]] = {}
        """By game, under each friend as last played. A nameless one elsewhere is a match's id."""
        self._met_in: dict[str, Seat | str] = {}
        """Who sat elsewhere in each match, so that their record follows a change of name."""

    def add(self, game: Game) -> None:
        """Take in the ending that counts, of a game between the player and a person."""
        side = game.pairing.side_of(self._player) or Player.X
        seat = game.pairing.seat(side.opponent)
        if seat.player in ("", self._player) or _is_installations_ai(seat, game):
            return
        friend: Seat | str = seat
        before = friend
        if seat.is_remote:
            before = self._met_in.get(game.match, game.match)
            friend = self._met_in[game.match] = seat if seat.name else before
        scores = self._scores.pop(friend, {})
        scores |= self._scores.pop(before, {})
        scores[game.id] = game.score if side is Player.X else 1 - game.score
        self._scores[friend] = scores

    def rivalries(self) -> list[Rivalry]:
        """The friend played last comes first. One elsewhere needs a name to have a record."""
        records: dict[object, tuple[Seat, list[float]]] = {}
        for friend, scores in reversed(self._scores.items()):
            if isinstance(friend, Seat):
                here = friend.player in self._profiles
                seat = self._profiles[friend.player].seat if here else friend
                records.setdefault(_who(seat), (seat, []))[1].extend(scores.values())
        return [
            Rivalry(*map(results.count, (1, 0.5, 0)), friend=seat)
            for seat, results in records.values()
        ]

    def rivalry_with(self, friend: Seat) -> Rivalry:
        same = (each for each in self.rivalries() if _who(each.friend) == _who(friend))
        return next(same, Rivalry(friend=friend))


def _is_installations_ai(seat: Seat, game: Game) -> bool:
    """It is stored as a person elsewhere, who has a level's title in the language of that day."""
    return game.venue is Venue.LIVE and seat.name in _level_titles(game.board)


@cache
def _level_titles(board: Board) -> set[str]:
    titles = set[str]()
    for code in LANGUAGES:
        with speaking(code):
            titles.update(level_title(level, board) for level in LEVEL_NAMES)
    return titles


def _who(seat: Seat) -> tuple[str, str]:
    """A friend is known by name, and so is the same one here and elsewhere."""
    return seat.name.casefold(), "" if seat.name else seat.player


def cup_boards() -> list[Board]:
    """The board of each game of a cup. Where X has a known win, each player has a turn as X."""
    boards = (BOARDS | VARIANTS).values()
    return [board for board in boards for _ in range(1 + board.first_player_wins)]


@dataclass(frozen=True)
class Standing:
    """A series, as far as it has been played. X stands for the player who has X's colour."""

    series: Series
    played: Sequence[Game]
    """The finished games that count, in order."""
    next_game: Game
    """The game that is due, which may have begun. After a champion, it opens another series."""

    @classmethod
    def of(cls, game: Game, stored: Iterable[Game]) -> "Standing":
        """Of the series that has `game`. At each place in it, the first ending stands for good."""
        assert game.series
        games = [each for each in stored if each.match == game.match and each.series]
        games = sorted([*games, game], key=lambda each: (each.order, each.id, each.moves))
        endings = {each.number: each for each in reversed(games) if each.is_over}
        waiting = {each.number: each for each in games if not each.is_over}
        standing = cls(game.series, [], waiting.get(0, game))
        for number in takewhile(endings.__contains__, count()):
            last, cup = endings[number], cup_boards()
            board = cup[min(number + 1, len(cup) - 1)] if game.series is Series.CUP else last.board
            fresh = replace(last.following(), board=board, series=game.series)
            standing = cls(game.series, [*standing.played, last], waiting.get(number + 1, fresh))
            if standing.champion:
                return replace(standing, next_game=_rematch(endings[0]))
        return standing

    def wins(self, side: Player | None) -> int:
        """Or for None, the draws."""
        return sum(winner_in_series(game) is side for game in self.played)

    @property
    def games_left(self) -> int:
        """Of a cup, before any tie-break."""
        return max(0, len(cup_boards()) - len(self.played))

    @property
    def owes_a_turn(self) -> bool:
        """Whether one player has been X more often, on a board where X has a known win."""
        board = self.next_game.board
        return board.first_player_wins and sum(each.board is board for each in self.played) % 2 == 1

    @property
    def has_run_its_course(self) -> bool:
        if self.series is Series.CUP:
            return not self.games_left
        return max(map(self.wins, Player)) >= WINS_NEEDED and not self.owes_a_turn

    @property
    def champion(self) -> Player | None:
        """The leader at the end. While they are level, they play on."""
        x, o = map(self.wins, Player)
        return None if x == o or not self.has_run_its_course else Player.X if x > o else Player.O


def winner_in_series(game: Game) -> Player | None:
    """The side whose colour a game's winner has."""
    return game.winner and (Player.X if game.winner is game.pairing.first else Player.O)


def _rematch(first: Game) -> Game:
    """The opening of the same kind of series, which the other player begins."""
    return replace(first.following(), match=new_identity(), number=0, series=first.series)
