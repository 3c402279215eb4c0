"""The 4x4x4 proof: the book's size, and the speed of its verifier and its search."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from time import process_time

from game.ai import Budget, OutOfBudgetError
from game.variants.qubic.book import shipped_book
from game.variants.qubic.forcing import WIN_SEARCH_NODES, find_forcing_win
from game.variants.qubic.verifier import verify_book
from tools.benchmarks.figure import Figure
from tools.benchmarks.timing import seconds_taken
from tools.prove import encode_book


def run() -> Iterator[Figure]:
    book = shipped_book()
    yield Figure("book", len(book), "positions")
    yield Figure("book's file", len(encode_book(book)) / 1000, "KB", at_most=200)
    seconds_to_verify = seconds_taken(partial(verify_book, book), process_time)
    yield Figure("verifying it, on one core", seconds_to_verify, "s", at_most=10)
    yield Figure("forcing search", _nodes_a_second(), "nodes/s", at_least=2_000_000)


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
