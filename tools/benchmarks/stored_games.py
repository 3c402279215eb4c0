"""A history of any length, to measure what reads it."""

from datetime import datetime, timedelta
from pathlib import Path

from game.play.history import History
from game.play.match import HUMAN, Match
from game.service import TicTacToeService
from game.storage.folder import DataFolder


def store_games(home: Path, count: int) -> History:
    history, game = History(DataFolder(home, print)), TicTacToeService()
    for cell in (0, 3, 1, 4, 2):
        game.make_move(cell)
    for number in range(count):
        ended = datetime(2026, 1, 1) + timedelta(minutes=number)
        history.add(Match(game, (HUMAN, "easy"), seed=number), ended)
    return history
