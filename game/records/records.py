"""The data folder's games and players, and what the front ends ask of them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from itertools import islice, takewhile

from game.records.career import Career
from game.records.derived import counted_for, seen_by, worth_listing
from game.records.game import Game, Venue
from game.records.profiles import Profiles
from game.records.store import GameStore
from game.steps import Steps
from game.storage import DataFolder


class Records:
    """The games and profiles of one data folder. Get it from `migrations.open_records`."""

    def __init__(self, folder: DataFolder, clock: Callable[[], datetime] = datetime.now) -> None:
        self.folder, self.clock = folder, clock
        self.profiles = Profiles(folder)
        self.games = GameStore(folder, clock)
        self._careers: dict[str, Career] = {}

    def save(self, game: Game, replacing: Iterable[Game] = ()) -> Game:
        """Store a game as the one played last. Whoever had deleted it is playing it again."""
        self.profiles.save_pending()
        return self.games.save(replace(game, hidden_from=frozenset()), replacing)

    def games_of(self, player: str, among: int | None = None) -> Iterator[Game]:
        """A player's games, the latest first, optionally from `among` the latest of anyone's."""
        seen = seen_by(player, worth_listing(islice(self.games, among)))
        return map(self.profiles.with_present_names, seen)

    def to_continue(self, player: str) -> Game | None:
        """The game that a player was in last. If it is over, it leads to a rematch."""
        return next((game for game in self.games_of(player) if game.venue is not Venue.LIVE), None)

    def unfinished(self, player: str) -> list[Game]:
        waiting = (game for game in worth_listing(self.games) if not game.outcome or game.is_unsent)
        return list(map(self.profiles.with_present_names, seen_by(player, waiting)))

    def listed(self, player: str) -> Iterator[Game]:
        """A player's unfinished games, and then their finished ones."""
        yield from self.unfinished(player)
        yield from (game for game in self.games_of(player) if game.is_finished)

    def reload(self, game: Game) -> Game:
        """The game as it now stands, since another screen or window may have played on."""
        since = takewhile(lambda each: each.order >= game.order, self.games if game.order else ())
        ways = [each for each in since if each.id == game.id and each.strand == game.strand]
        stored = next((each for each in ways if each.order == game.order), None)
        return self.profiles.with_present_names(stored or next(iter(ways), game))

    def career(self, player: str) -> Steps[Career]:
        """A player's career. It is read afresh only if a game that it has taken in has changed."""
        games = yield from self.games.load()
        endings = [game for game in reversed(games) if game.is_finished]
        career = self._careers.get(player)
        if not career or career.endings != endings[: len(career.endings)]:
            career = self._careers[player] = Career(player, self.profiles)
        while len(career.endings) < len(endings):  # Several readers may share this work.
            career.add(endings[len(career.endings)])
            yield
        career.unfinished = [game for game in games if not game.outcome]
        return career

    def delete_game(self, player: str, game: Game) -> None:
        """Take a game out of one player's list and statistics."""
        stored = self.reload(game)
        if stored.order == game.order:  # Otherwise another window is playing it.
            self.games.change([replace(stored, hidden_from=stored.hidden_from | {player})])

    def reset_statistics(self, player: str) -> None:
        counted = {game.id for game in counted_for(player, self.games)}
        self.games.change(
            replace(game, uncounted_for=game.uncounted_for | {player})
            for game in list(self.games)
            if game.id in counted and game.is_finished
        )

    def delete_player(self, player: str) -> None:
        """Remove a player, with each game that no other player here took part in."""
        renamed, alone = [], []
        for game in self.games:
            if side := game.pairing.side_of(player):
                other = game.pairing.seat(side.opponent).player
                if other != player and other in self.profiles:
                    renamed.append(self.profiles.with_present_names(game))
                else:
                    alone.append(game)
        self.games.change(renamed, alone)
        self.profiles.remove(player)
