"""Compute the 4x4x4 opening book, verify it, and put it in the game."""

import argparse
import sys
from functools import partial
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bootstrap.environment import prepare

    prepare()

from bootstrap.environment import CHECKOUT
from game.cli.output import progress
from game.variants.qubic.book import ENTRY, FILE_NAME, HEADER, Book
from game.variants.qubic.verifier import HoleError, verify_book
from game.worker import spread, usable_cores
from tools.prover.tree import Prover, UnprovedError, positions_after

BOOK_FILE = CHECKOUT / "game" / "variants" / "qubic" / FILE_NAME
_CORNER = 0


def compute_book() -> Book:
    prover, replies = Prover(), positions_after((0, 0), _CORNER)
    with progress(len(replies), "replies") as advance:
        for sides in replies:
            prover.prove(sides)
            advance(1)
    return {(0, 0): _CORNER, **prover.book}


def encode_book(book: Book) -> bytes:
    return HEADER + b"".join(ENTRY.pack(*sides, book[sides]) for sides in sorted(book))


def main(argv: list[str] | None = None) -> int:
    argparse.ArgumentParser(description=__doc__).parse_args(argv)
    try:
        book = compute_book()
        with progress(len(book), "positions") as advance:
            report = verify_book(book, advance, partial(spread, cores=usable_cores()))
    except (UnprovedError, HoleError) as error:
        print(f"The book is unchanged: {error}.", file=sys.stderr)
        return 1
    BOOK_FILE.write_bytes(encode_book(book))
    print(f"Wrote {report.book_positions:,} verified entries to {BOOK_FILE}.")
    return 0


if __name__ == "__main__":
    sys.exit(main())
