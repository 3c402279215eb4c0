"""A player's latest lost games, from which their own puzzles are made."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from game.play.history import History
from game.rules.position import Player
from game.rules.record import GameRecord
from game.storage.files import UnusableFileError

Loss = tuple[GameRecord, Player]
"""A game, and the side that the player lost it with."""

_MOST_LOSSES, _MOST_GAMES = 24, 500


def latest_losses(history: History, player: str) -> list[Loss]:
    return list(islice(_losses(history, player), _MOST_LOSSES))


def _losses(history: History, player: str) -> Iterator[Loss]:
    for entry in islice(history, _MOST_GAMES):
        if entry.winner and not entry.is_played_on:  # Its first moves may not be the player's.
            loser = entry.pairing.seat(entry.winner.opponent)
            if loser.is_person and loser.player == player:
                with suppress(OSError, UnusableFileError):
                    yield history.load(entry).record, entry.winner.opponent
