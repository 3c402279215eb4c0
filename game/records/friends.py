"""Two friends: their lasting record, and how a series between them stands. Both are derived."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, takewhile
from typing import NamedTuple

from game.records.derived import counted_endings
from game.records.game import Game, Series
from game.records.records import Records
from game.rules import BOARDS, VARIANTS, Board, Player
from game.seats import HUMAN, Seat

WINS_NEEDED = 3


class Rivalry(NamedTuple):
    """A player's results against one friend, on every board and wherever they sat."""

    friend: Seat
    wins: int = 0
    draws: int = 0
    losses: int = 0

    @property
    def games(self) -> int:
        return self.wins + self.draws + self.losses


def rivalries(records: Records, player: str) -> list[Rivalry]:
    """The friend played last comes first. Neither friend's Delete or Reset changes a record."""
    friends: dict[object, Seat] = {}
    results: defaultdict[object, Counter[bool | None]] = defaultdict(Counter)
    people = (each for each in records.games if each.pairing.x.kind == each.pairing.o.kind == HUMAN)
    for game in counted_endings(each for each in people if each.pairing.side_of(player)):
        side = game.pairing.side_of(player) or Player.X
        friend = game.pairing.seat(side.opponent)
        if friend.player not in ("", player) and not game.given:
            if friend.player in records.profiles:
                friend = records.profiles[friend.player].seat
            friends.setdefault(_who(friend), friend)
            results[_who(friend)][game.winner is side if game.winner else None] += 1
    return [
        Rivalry(friend, results[who][True], results[who][None], results[who][False])
        for who, friend in friends.items()
    ]


def rivalry_with(friend: Seat, among: Iterable[Rivalry]) -> Rivalry:
    return next((each for each in among if _who(each.friend) == _who(friend)), Rivalry(friend))


def _who(seat: Seat) -> tuple[str, str]:
    """A friend is known by name, and so is the same one here and elsewhere."""
    return seat.name.casefold(), "" if seat.name else seat.player


def cup_boards() -> list[Board]:
    """The board of each game of a cup. Where X has a known win, each player has a turn as X."""
    boards = (BOARDS | VARIANTS).values()
    return [board for board in boards for _ in range(1 + board.first_player_wins)]


@dataclass(frozen=True)
class Standing:
    """A series, as far as it has been played. Sides are those of its first game."""

    series: Series
    played: Sequence[Game]
    """The finished games that count, in order."""
    next_game: Game
    """The game that is due, which may have begun. It means nothing once there is a champion."""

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
            if standing.champion:
                break
            last, cup = endings[number], cup_boards()
            board = cup[min(number + 1, len(cup) - 1)] if game.series is Series.CUP else last.board
            fresh = replace(last.following(), board=board, series=game.series)
            standing = cls(game.series, [*standing.played, last], waiting.get(number + 1, fresh))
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
    """The side that a game's winner had in the first game."""
    return game.winner and (Player.X if game.winner is game.pairing.first else Player.O)
