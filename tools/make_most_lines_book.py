"""Compute the book for Most Lines, and put it in the game."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bootstrap.environment import prepare

    prepare()

from bootstrap.environment import CHECKOUT
from game.ai import Budget, OutOfBudgetError
from game.rules import Position
from game.variants.most_lines.book import (
    ENTRY,
    FILE_NAME,
    FULL_MARKS,
    HEADER,
    MOST_MARKS,
    Book,
    key_of,
)
from game.variants.most_lines.margins import searched_margin
from game.variants.most_lines.search import BOARD, MarginSearch

BOOK_FILE = CHECKOUT / "game" / "variants" / "most_lines" / FILE_NAME
_QUICK_NODES = 400_000


def compute_book(start: Position, full_marks: int, most_marks: int, nodes: int) -> Book:
    """Every position up to `full_marks`, and on from there those that `nodes` cannot solve."""
    book: dict[tuple[int, int], int] = {}
    quick: dict[tuple[int, int], int] = {}

    def margin(position: Position) -> int:
        key, marks = key_of(position), position.move_count
        if key not in book and key not in quick and marks >= full_marks:
            search = MarginSearch(Budget(sys.maxsize if marks > most_marks else nodes))
            with suppress(OutOfBudgetError):
                (book if marks == full_marks else quick)[key] = searched_margin(search, position)
        if key in quick:
            return quick[key]
        if key not in book:
            book[key] = max(-margin(position.play(cell)) for cell in position.legal_moves())
        return book[key]

    margin(start)
    return book


def encode_book(book: Book) -> bytes:
    return HEADER + b"".join(ENTRY.pack(*sides, book[sides]) for sides in sorted(book))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    book = compute_book(Position(BOARD), FULL_MARKS, MOST_MARKS, _QUICK_NODES)
    BOOK_FILE.write_bytes(encode_book(book))
    print(f"Wrote {len(book):,} entries to {BOOK_FILE}.")


if __name__ == "__main__":
    main()
