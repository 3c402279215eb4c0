"""X's candidate moves in one position, each with the replies that would still need an answer."""

from typing import NamedTuple

from game.rules import BOARDS, cells_of, distinct_moves
from game.variants.qubic.book import PROOF_NODES
from game.variants.qubic.lines import gaps, gaps_through
from game.variants.qubic.threats import ThreatSearch

_BOARD = BOARDS["4x4x4"]
_SEARCH = ThreatSearch()
_RUN_NODES = 500
"""If so few miss a win, the book only grows."""
_SPARE_SURVIVORS = 4
"""A move is dropped once it leaves this many more survivors than twice the best move's."""
_RICH_CELL_LINES = 7
# What a move is worth on a line, by the marks already there.
_BUILDING = (1, 4, 0, 0)
_SPOILING = (0, 2, 6, 0)


class Candidate(NamedTuple):
    move: int
    survivors: int
    is_threat: bool


def needs_entry(x: int, o: int) -> bool:
    """Whether the player finds no forcing win in a position in the standard orientation."""
    return not _SEARCH.find(x, o, PROOF_NODES)


def survey(x: int, o: int) -> list[Candidate] | None:
    """None if the position needs no entry."""
    if not needs_entry(x, o):
        return None
    if due := gaps(o, x):
        moves = cells_of(due) if due.bit_count() == 1 else []
    else:
        moves = [equals[0] for equals in distinct_moves(_BOARD, x, o)]
    blocks = {move: gaps_through(move, x | 1 << move, o) for move in moves}
    quiet = sorted((move for move in moves if not blocks[move]), key=lambda m: -_promise(x, o, m))
    rated = _rate(x, o, quiet) or _opening_moves(x, o, quiet)
    return [
        *(Candidate(move, replies, is_threat=False) for move, replies in rated.items()),
        *(Candidate(move, block, is_threat=True) for move, block in blocks.items() if block),
    ]


def _rate(x: int, o: int, moves: list[int]) -> dict[int, int]:
    """The survivors of each quiet move that threatens a forcing win, and gives O none.

    A lone move is a forced block, and is rated whether or not it threatens anything.
    """
    rated, limit = {}, _BOARD.cell_count
    for move in moves:
        after = x | 1 << move
        replies = _BOARD.all_cells ^ after ^ o
        if _SEARCH.find(after, o, _RUN_NODES):
            replies &= _SEARCH.cells_against(after, o)
        elif len(moves) > 1:
            continue
        if _SEARCH.find(o, after, _RUN_NODES):
            continue
        survivors = _survivors(after, o, replies, limit)
        if survivors.bit_count() <= limit:
            rated[move] = survivors
            limit = min(limit, 2 * survivors.bit_count() + _SPARE_SURVIVORS)
            if not survivors:
                break
    return rated


def _survivors(x: int, o: int, replies: int, limit: int) -> int:
    """The replies that stop X's forcing wins, given up once there are more than `limit`."""
    survivors = 0
    while replies and survivors.bit_count() <= limit:
        reply = replies & -replies
        replies ^= reply
        if _SEARCH.find(x, o | reply, _RUN_NODES):
            replies &= _SEARCH.cells_against(x, o)
        else:
            survivors |= reply
    return survivors


def _opening_moves(x: int, o: int, moves: list[int]) -> dict[int, int]:
    """With so few marks that no move threatens anything, X takes a cell on many lines."""
    if x.bit_count() > 2:
        return {}
    rich = [move for move in moves if len(_BOARD.masks_through[move]) == _RICH_CELL_LINES]
    return {move: _BOARD.all_cells ^ x ^ o ^ 1 << move for move in rich}


def _promise(x: int, o: int, move: int) -> int:
    """Rating the likely moves first gives up sooner on the rest."""
    lines = _BOARD.masks_through[move]
    building = sum(_BUILDING[(line & x).bit_count()] for line in lines if not line & o)
    return building + sum(_SPOILING[(line & o).bit_count()] for line in lines if not line & x)
