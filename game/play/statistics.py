"""The player's wins, draws and losses, by board and opponent."""

from collections import Counter
from collections.abc import Iterable

from game.ai.arena import Tally
from game.play.history import DRAW, Entry
from game.play.match import HUMAN


class Statistics:
    """Only games between a person and an AI have a side that is the player's."""

    def __init__(self) -> None:
        self._games: Counter[tuple[str, str, str, str]] = Counter()
        self._counted: set[str] = set()

    def count(self, entries: Iterable[Entry]) -> None:
        """Newest first. A game counts once, by its last ending, as it does in the score."""
        for entry in entries:
            if entry.game not in self._counted:
                self._counted.add(entry.game)
                self._games[entry.board, entry.x, entry.o, entry.result] += 1

    def against(self, opponent: str, board: str) -> Tally:
        def games(result_as_x: str, result_as_o: str) -> int:
            as_x = self._games[board, HUMAN, opponent, result_as_x]
            return as_x + self._games[board, opponent, HUMAN, result_as_o]

        return Tally(games("X", "O"), games(DRAW, DRAW), games("O", "X"))

    def other_games(self, board: str) -> int:
        """Between two people, or two AIs."""
        return sum(
            count
            for (played_on, x, o, _), count in self._games.items()
            if played_on == board and (x == HUMAN) == (o == HUMAN)
        )
