"""Runs the verifier of the 4x4x4 book on every core, with a progress bar."""

import multiprocessing
import signal

from game.ai.book import Book
from game.ai.verifier import Report, verify_book
from game.cli.contest import usable_cores
from game.cli.output import progress


def verify_on_all_cores(book: Book) -> Report:
    """Raises `HoleError`."""
    leave_ctrl_c_to_the_parent = (signal.SIGINT, signal.SIG_IGN)
    context = multiprocessing.get_context("spawn")
    with (
        context.Pool(usable_cores(), signal.signal, leave_ctrl_c_to_the_parent) as workers,
        progress(len(book), "positions") as advance,
    ):
        return verify_book(book, advance, workers.imap)
