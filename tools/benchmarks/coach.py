"""Whether hints, reviews, Try again and puzzles agree, and how long they take."""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from random import Random
from statistics import median
from time import process_time

from game.coach import Puzzle, hint, puzzle_from_loss
from game.coach.judgement import forget
from game.rules import VARIANTS, Board
from tools.benchmarks.figure import Figure
from tools.benchmarks.losses import disagreements, losses, reviewed
from tools.benchmarks.timing import seconds_taken

LEVELS = ("beginner", "easy", "easy", "medium", "medium", "medium", "hard", "hard", "perfect")
"""A review is slowest where both sides play well, but a game with Perfect is slow to play."""
LOSSES = 200


def run() -> Iterator[Figure]:
    for board in VARIANTS.values():
        yield from figures_of(board, LOSSES)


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
