"""Checks that X, playing `book.winning_moves`, wins 4x4x4 against every defence.

It searches nothing. It plays each of O's replies to each book move, then plays out the player's
answers by the rules, until X has won or the game is in another book position. Marks are only ever
added, so if that holds for every entry, and the start is one, every game ends in a win for X.

Two kinds of position are covered by argument. The player decides in the standard orientation, so
one image of a position stands for all. And if O ignores a threat in a forcing win, X completes the
line: no entry has a line to complete, and that is the first thing the search looks for.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from game.ai import ProofSize, Spread
from game.rules import Player, Position, Symmetry, cell_name, cells_of, mask_of, symmetries
from game.variants.qubic.book import PROOF_NODES, Book, oriented_winning_moves, winning_moves
from game.variants.qubic.forcing import BOARD
from game.variants.qubic.orientation import Sides, orient

_START = Position(BOARD)
_LINES_THROUGH = BOARD.masks_through
_BATCH = 25


class HoleError(ValueError):
    """The book does not prove the win."""


@dataclass
class _Checked:
    """Counts of what a walk has checked, and the entries that it has reached."""

    positions: int
    replies: int = 0
    moves: int = 0
    """Those that the player found by search."""
    reached: set[Sides] = field(default_factory=set)


def verify_book(
    book: Book,
    progress: Callable[[int], object] = lambda _done: None,
    spread: Spread = map,
    start: Position = _START,
) -> ProofSize:
    """Raises `HoleError` unless the book wins from `start` and has no entry that is never reached.

    `progress` is called with each further number of positions checked.
    """
    check_symmetries(symmetries(BOARD))
    first, _ = orient(start.x, start.o)
    if first not in book:
        raise _hole("the book has no first move", start.x, start.o)
    entries = sorted(book, key=lambda sides: sides[0].bit_count())
    batches = [entries[index : index + _BATCH] for index in range(0, len(entries), _BATCH)]
    parts: list[_Checked] = []
    for part in spread(partial(_check_entries, dict(book)), batches):
        parts.append(part)
        progress(part.positions)
    if unreached := book.keys() - {first}.union(*(part.reached for part in parts)):
        raise _hole("no game reaches this entry", *min(unreached))
    return ProofSize(
        len(book), sum(part.replies for part in parts), sum(part.moves for part in parts)
    )


def check_symmetries(turns: Sequence[Symmetry]) -> None:
    """They must take lines to lines, and be a group, so that all images share one orientation."""
    lines = set(BOARD.line_masks)
    for turn in turns:
        if {_image(turn, line) for line in lines} != lines:
            raise HoleError("a symmetry does not take lines to lines")
    group = set(map(bytes, turns))
    for member in group:
        table = member.ljust(256)
        if {other.translate(table) for other in group} != group:
            raise HoleError("the symmetries are not a group")


def _check_entries(book: Book, entries: list[Sides]) -> _Checked:
    walk = _Walk(book, _Checked(len(entries)))
    for sides in entries:
        walk.check_entry(Position(BOARD, *sides), book[sides])
    return walk.report


@dataclass
class _Walk:
    book: Book
    report: _Checked

    def check_entry(self, position: Position, move: int) -> None:
        if position.to_move is not Player.X or move not in position.legal_moves():
            raise _hole("the book's move is illegal", position.x, position.o)
        if _can_complete(position.x, position.o, BOARD.line_masks):
            raise _hole("the book hides a win on the spot", position.x, position.o)
        after = position.play(move)
        offered = map(position.play, winning_moves(position, self.book, PROOF_NODES))
        if {orient(other.x, other.o)[0] for other in offered} != {orient(after.x, after.o)[0]}:
            raise _hole("the player does not follow the book", position.x, position.o)
        if _can_complete(after.o, after.x, BOARD.line_masks) or not after.empty:
            raise _hole("X has not won", after.x, after.o)
        for reply in after.legal_moves():
            self._answer(after.x, after.o | 1 << reply, reply)
            self.report.replies += 1

    def _answer(self, x: int, o: int, reply: int) -> None:
        """O has just played `reply`, and had no line to complete before it."""
        sides, turns = orient(x, o)
        if sides in self.book:
            if (_image(turns[0], x), _image(turns[0], o)) != sides:
                raise _hole("the position is not an image of its entry", x, o)
            self.report.reached.add(sides)
            return
        cells = oriented_winning_moves(sides, turns, self.book, PROOF_NODES)
        if not cells:
            raise _hole("there is no entry, and the player finds no forcing win", x, o)
        for cell in cells:
            self._force(x, o, cell, reply)

    def _force(self, x: int, o: int, cell: int, reply: int) -> None:
        """X's `cell` must win, or leave O nothing better than a block."""
        self.report.moves += 1
        if (x | o) >> cell & 1:
            raise _hole("the player's move is illegal", x, o)
        x |= 1 << cell
        block = 0
        for line in _LINES_THROUGH[cell]:
            if not line & o:
                missing = line ^ line & x
                if not missing:
                    return
                if missing.bit_count() == 1:
                    block = missing
        if not block or _can_complete(o, x, _LINES_THROUGH[reply]):
            raise _hole("the player's move forces nothing", x, o)
        # After a fork every block leaves a line to complete, so one block stands for them all.
        self._answer(x, o | block, block.bit_length() - 1)


def _can_complete(mine: int, theirs: int, lines: Iterable[int]) -> bool:
    """Whether one more mark would complete one of the lines."""
    for line in lines:  # noqa: SIM110 (a generator takes twice as long)
        if not line & theirs and (line & mine).bit_count() == 3:
            return True
    return False


def _image(turn: Symmetry, marks: int) -> int:
    return mask_of(turn[cell] for cell in cells_of(marks))


def _hole(problem: str, x: int, o: int) -> HoleError:
    xs, os = (
        " ".join(cell_name(BOARD, cell) for cell in cells_of(marks)) or "nothing"
        for marks in (x, o)
    )
    return HoleError(f"{problem}, where X has {xs} and O has {os}")
