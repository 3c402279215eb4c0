"""The 4x4x4 proof: the book's size, and the speed of its verifier, its search and its moves."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import product
from random import Random
from time import perf_counter, process_time

from game import create_strategy
from game.ai import Budget, OutOfBudgetError, Strategy, cells_to_block, pick, play_game
from game.rules import Player, Position
from game.variants.qubic.book import shipped_book
from game.variants.qubic.forcing import BOARD, WIN_SEARCH_NODES, find_forcing_win
from game.variants.qubic.orientation import orient
from game.variants.qubic.verifier import verify_book
from tools.benchmarks.figure import Figure, percentile
from tools.benchmarks.timing import Timed, seconds_taken
from tools.prove import encode_book

_GAMES_PER_DEFENCE = 300


def run() -> Iterator[Figure]:
    book = shipped_book()
    yield Figure("book", len(book), "positions")
    yield Figure("book's file", len(encode_book(book)) / 1000, "KB", at_most=200)
    seconds_to_verify = seconds_taken(partial(verify_book, book), process_time)
    yield Figure("verifying it, on one core", seconds_to_verify, "s", at_most=10)
    yield Figure("forcing search", _nodes_a_second(), "nodes/s", at_least=2_000_000)

    defences: list[Strategy] = [
        create_strategy("random", seed=1),
        create_strategy("medium", seed=1),
        _Stubborn(),
    ]
    winners, seconds = [], []
    for defence, seed in product(defences, range(_GAMES_PER_DEFENCE)):
        perfect = Timed(create_strategy("perfect", seed), perf_counter)
        winners.append(play_game(BOARD, perfect, defence).winner)
        seconds += perfect.seconds
    won = 100 * winners.count(Player.X) / len(winners)
    yield Figure(f"won as X, of {len(winners)} games", won, "%", at_least=100)
    yield Figure(
        "move in the proof, 99th percentile", 1000 * percentile(seconds, 99), "ms", at_most=50
    )
    yield Figure("move in the proof, slowest", 1000 * max(seconds), "ms")


def _nodes_a_second() -> float:
    """Over the book's positions, where it has to search everything, since there is no win.

    A node is a position examined: one that the table answers for does not count.
    """
    nodes, started = 0, process_time()
    for sides in shipped_book():
        budget = Budget(WIN_SEARCH_NODES)
        with suppress(OutOfBudgetError):
            find_forcing_win(*sides, budget)
        nodes += WIN_SEARCH_NODES - budget.left
    return nodes / (process_time() - started)


class _Stubborn:
    def __init__(self) -> None:
        self._rng = Random(1)

    def choose_move(self, position: Position) -> int:
        return pick(self._rng, _stubborn_replies(position))


def _stubborn_replies(position: Position) -> list[int]:
    """A block if one is due, or else the replies that keep the game in the book."""
    if due := cells_to_block(position):
        return due
    replies = position.legal_moves()
    return [
        reply for reply in replies if orient(*position.play(reply).sides)[0] in shipped_book()
    ] or replies
