"""A position given by its marks, which is accepted only if some game could reach it."""

from dataclasses import replace
from functools import lru_cache
from unicodedata import normalize

from game.rules import BOARDS, Board, Player, Position, cell_name, cells_of, mask_of
from game.words import sentence


class SetUpError(ValueError):
    """The marks or the text are no position of any game. The message says why, in one line."""


def position_of(board: Board, x: int, o: int) -> Position:
    """The position with these bitboards."""
    return Position.after(board, moves_to(Position(board, x, o)))


def read_position(text: str, board: Board | None = None) -> Position:
    """The position in `text`, whose length gives the size. `board` may give the rules too."""
    x, o, sized = read_marks(text)
    if board and board.size != sized.size:
        why = sentence("the position is for {a}, not {b}", a=sized.size, b=board.size)
        raise SetUpError(why)
    return position_of(board or sized, x, o)


def read_marks(text: str) -> tuple[int, int, Board]:
    """X's and O's marks, possible or not, and the classic board of that size."""
    # NFKC also gives back the three dots that an editor has joined into an ellipsis.
    cells = "".join(normalize("NFKC", text).replace("/", " ").split()).strip("\ufeff\"'`“”")
    if stray := cells.strip("xXoO.")[:1]:
        why = sentence("a position has x, o or . for each cell, not {it!r}", it=stray)
        raise SetUpError(why)
    sizes = {board.cell_count: board for board in BOARDS.values()}
    if len(cells) not in sizes:
        blanks = {"counts": ", ".join(map(str, sizes)), "n": len(cells)}
        raise SetUpError(sentence("a position's cells number one of {counts}, not {n}", **blanks))
    x, o = (mask_of(at for at, mark in enumerate(cells) if mark in own) for own in ("xX", "oO"))
    return x, o, sizes[len(cells)]


def write_position(position: Position) -> str:
    """As in "x../.o./...": a slash between rows, and a space between layers."""
    board = position.board
    marks = "".join((position.mark_at(cell) or ".").lower() for cell in range(board.cell_count))
    rows = [marks[at : at + board.side] for at in range(0, len(marks), board.side)]
    return " ".join("/".join(rows[at : at + board.side]) for at in range(0, len(rows), board.side))


@lru_cache(maxsize=16)
def moves_to(position: Position) -> tuple[int, ...]:
    """A legal order of moves that leaves these marks. Raises `SetUpError` if there is none."""
    _require_placed(position)
    for last in _last_moves(position):
        before = replace(position, x=position.x & ~last, o=position.o & ~last)
        if (order := position.board.order_of_play(before)) is not None:
            return (*order, *cells_of(last))
    raise SetUpError(sentence("no order of turns, X first, could place the marks like this"))


def _require_placed(position: Position) -> None:
    board, x, o = position.board, position.x.bit_count(), position.o.bit_count()
    if floating := _unsupported(board, position.x | position.o):
        why = sentence("{cell} floats above an empty cell", cell=cell_name(board, floating[0]))
        raise SetUpError(why)
    if x - o not in (0, 1):
        why = sentence("X has {x} and O has {o}; X must have as many as O, or one more", x=x, o=o)
        raise SetUpError(why)


def _unsupported(board: Board, marks: int) -> list[int]:
    """The cells whose marks, if lifted and played again, would land elsewhere."""
    empty = board.all_cells ^ marks
    return [cell for cell in cells_of(marks) if board.landing(empty | 1 << cell, cell) != cell]


def _last_moves(position: Position) -> list[int]:
    """As bitboards, the marks that could have ended the game; or just 0, if no line has."""
    winners = [player for player in Player if position.lines_of(player)]
    if not winners or position.points:
        return [0]
    if len(winners) > 1:
        raise SetUpError(sentence("both players have a line, but the first line ends the game"))
    if position.to_move is winners[0]:
        names = {"winner": winners[0], "loser": winners[0].opponent}
        raise SetUpError(sentence("{loser} has moved after {winner} won", **names))
    shared = set.intersection(*map(set, position.lines_of(winners[0])))
    marks = position.x | position.o
    return [1 << at for at in sorted(shared) if not _unsupported(position.board, marks ^ 1 << at)]
