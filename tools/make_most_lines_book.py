"""Solve every position of Most Lines with up to four marks, and put that book in the game."""

import argparse
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bootstrap.environment import prepare

    prepare()

from bootstrap.environment import CHECKOUT
from game.ai import Budget
from game.rules import Position
from game.variants.most_lines.book import ENTRY, FILE_NAME, HEADER, MOST_MARKS, Book, key_of
from game.variants.most_lines.margins import searched_margin
from game.variants.most_lines.search import BOARD, MarginSearch

BOOK_FILE = CHECKOUT / "game" / "variants" / "most_lines" / FILE_NAME


def compute_book(start: Position, most_marks: int) -> Book:
    """Search the positions that have `most_marks`, and back their margins up to `start`."""
    book: dict[tuple[int, int], int] = {}

    def margin(position: Position) -> int:
        if (key := key_of(position)) not in book:
            if position.move_count == most_marks:
                book[key] = searched_margin(MarginSearch(Budget(sys.maxsize)), position)
            else:
                book[key] = max(-margin(position.play(cell)) for cell in position.legal_moves())
        return book[key]

    margin(start)
    return book


def encode_book(book: Book) -> bytes:
    return HEADER + b"".join(ENTRY.pack(*sides, book[sides]) for sides in sorted(book))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    book = compute_book(Position(BOARD), MOST_MARKS)
    BOOK_FILE.write_bytes(encode_book(book))
    print(f"Wrote {len(book):,} entries to {BOOK_FILE}.")


if __name__ == "__main__":
    main()
