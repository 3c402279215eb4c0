"""Whether hints, reviews, Try again and puzzles agree, and how long they and statistics take."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from game.coach import Puzzle, hint, puzzle_from_loss
from game.coach.judgement import forget
from game.records import counted_for, tallies
from game.rules import VARIANTS, Board
from tools.benchmarks.figure import Figure
from tools.benchmarks.losses import disagreements, losses, reviewed
from tools.benchmarks.stored_games import store_games
from tools.benchmarks.timing import seconds_taken

LEVELS = ("beginner", "easy", "easy", "medium", "medium", "medium", "hard", "hard", "perfect")
"""A review is slowest where both sides play well, but a game with Perfect is slow to play."""
LOSSES = 200
STORED_GAMES = 10_000


def run() -> Iterator[Figure]:
    for board in VARIANTS.values():
        yield from figures_of(board, LOSSES)
    yield Figure(f"counting the statistics of {STORED_GAMES:,} games", _counting() * 1000, "ms")


def figures_of(board: Board, games: int) -> Iterator[Figure]:
    """A hint is timed at one random move of each game. Nothing timed is remembered from before."""
    rng, hints, reviews, faults, puzzles = Random(0), [], [], 0, 0
    for record in islice(losses(board, LEVELS), games):
        forget()
        hints.append(seconds_taken(partial(hint, rng.choice(record.positions[:-1])), process_time))
        forget()
        start, review = process_time(), reviewed(record)
        reviews.append(process_time() - start)
        assert record.end.winner
        puzzle = puzzle_from_loss(record, record.end.winner.opponent)
        faults += len(list(disagreements(review, puzzle)))
        puzzles += isinstance(puzzle, Puzzle)
    yield Figure(f"{board.name}, disagreements in {games} losses", faults, "", at_most=0)
    yield Figure(f"{board.name}, losses that give a puzzle", puzzles, "")
    yield Figure(f"{board.name}, median hint", median(hints), "s", at_most=0.1)
    yield Figure(f"{board.name}, slowest hint", max(hints), "s", at_most=1)
    yield Figure(f"{board.name}, median review", median(reviews), "s")
    yield Figure(f"{board.name}, slowest review", max(reviews), "s", at_most=1)


def _counting() -> float:
    """With the games read already, as the menu leaves them."""
    with TemporaryDirectory() as home:
        records = store_games(Path(home), STORED_GAMES)
        player = records.profiles[""].id
        return seconds_taken(lambda: tallies(counted_for(player, records.games)), process_time)
