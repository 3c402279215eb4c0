"""How long hints, reviews and the statistics take."""

import shutil
import time
from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from game.coach.hints import hint
from game.coach.record import GameRecord
from game.coach.review import findings
from game.play.history import GAMES_PER_FOLDER, History, record_of
from game.play.match import HUMAN, Match
from game.play.statistics import Statistics
from game.rules.board import BOARDS, Board
from game.service import TicTacToeService
from game.storage.folder import DataFolder
from tools.benchmarks.figure import Figure, percentile

# A review is slowest where both sides play well and little can be proven.
PAIRINGS = (("easy", "medium"), ("hard", "hard"), ("perfect", "hard"), ("hard", "perfect"))
SEEDS = range(3)
STORED_GAMES = 10_000


def run() -> Iterator[Figure]:
    for board in BOARDS.values():
        games = [_game(board, seats, seed) for seats in PAIRINGS for seed in SEEDS]
        seconds = [_seconds(partial(hint, at)) for game in games for at in game.positions[:-1]]
        what = f"{board.name}, slowest of {len(seconds)} hints"
        yield Figure(what, max(seconds), "s", at_most=2 if board.side > 3 else 0.1)
    yield from _reviews(games)
    yield Figure(f"counting the statistics of {STORED_GAMES:,} games", _counting() * 1000, "ms")


def _game(board: Board, seats: tuple[str, str], seed: int) -> GameRecord:
    match = Match(TicTacToeService(board.name), seats, seed)
    while request := match.move_request():
        match.game.make_move(request())
    return record_of(match)


def _reviews(games: list[GameRecord]) -> Iterator[Figure]:
    waits = [
        [_seconds(partial(next, results)) for _ in game.positions]
        for game in games
        for results in [findings(game, {})]
    ]
    totals = list(map(sum, waits))
    longest = max(len(game.moves) for game in games)
    yield Figure(f"4x4x4, median review of {len(games)} games", percentile(totals, 50), "s")
    yield Figure(f"4x4x4, slowest review (up to {longest} moves)", max(totals), "s", at_most=10)
    yield Figure("4x4x4, longest wait for the next result", max(map(max, waits)), "s")


def _counting() -> float:
    game = TicTacToeService()
    for cell in (0, 3, 1, 4, 2):
        game.make_move(cell)
    with TemporaryDirectory() as home:
        history = History(DataFolder(Path(home), print))
        for number in range(GAMES_PER_FOLDER):
            ended = datetime(2026, 1, 1) + timedelta(minutes=number)
            history.add(Match(game, (HUMAN, "easy"), number), ended)
        first = next(iter(history)).folder
        for number in range(2, STORED_GAMES // GAMES_PER_FOLDER + 1):
            shutil.copytree(first, first.with_name(f"{number:06}"))
        return _seconds(partial(Statistics().count, history))


def _seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started
