"""Sharp late positions, with the moves that keep their results.

Late wins that need a quiet move are too rare to collect from random games. So a seeded walk starts
from one, and moves, adds or removes marks at random for as long as the position stays such a win.
"""

from collections.abc import Iterator
from itertools import islice
from random import Random

from game.ai import Budget
from game.rules import Position, mask_of
from game.variants.qubic.endgame import Endgame
from game.variants.qubic.forcing import BOARD, find_forcing_win
from game.variants.qubic.lines import gaps

_START = (
    "43 47 41 21 29 31 45 13 15 60 16 0 37 33 27 11 48 26 "
    "42 40 20 51 12 36 34 57 54 44 32 38 3 23 50 58 59 8"
)
_MARKS = range(34, 45)
_STEPS = 40
_EARLIER_TRIES = 10
_UNLIMITED = 1 << 62
_RESULTS = {1: "win", 0: "draw"}


def sharp_positions() -> Iterator[str]:
    """Rows of `moves | result | the cells that keep it`, without end.

    A position is sharp if no block is due, no forcing win is in sight, and at most a third of the
    moves keep the result. Every few steps the walk offers its position, and one a move earlier.
    """
    rng, solver = Random(1), Endgame(Budget(_UNLIMITED))
    game = list(map(int, _START.split()))
    while True:
        for _ in range(_STEPS):
            game = _step(game, rng, solver)
        yield from _rows([game], solver)
        # Any of the last player's marks could have been the last move.
        earlier = [game[:at] + game[-1:] + game[at + 1 : -1] for at in range(len(game) - 3, 0, -2)]
        yield from islice(_rows(earlier[:_EARLIER_TRIES], solver), 1)


def _rows(games: list[list[int]], solver: Endgame) -> Iterator[str]:
    for moves in games:
        position = Position.after(BOARD, moves)
        if _is_calm(*position.sides):
            results = {
                cell: _result(position.play(cell), solver) for cell in position.legal_moves()
            }
            best = max(results.values())
            keeping = [cell for cell in results if results[cell] == best]
            if 3 * len(keeping) <= len(results):
                yield f"{_text(moves)} | {_RESULTS[best]} | {_text(keeping)}"


def _result(after: Position, solver: Endgame) -> int:
    """For the player who has just moved: 1 for a win, 0 or -1."""
    if solver.wins(*after.sides):
        return -1
    return int(all(solver.wins(*after.play(reply).sides) for reply in after.legal_moves()))


def _step(game: list[int], rng: Random, solver: Endgame) -> list[int]:
    while True:
        mine, theirs = game[-2::-2], game[::-2]
        empty = [cell for cell in range(BOARD.cell_count) if cell not in game]
        for cells in (mine, theirs, empty):
            rng.shuffle(cells)
        # One side moves a mark, or the game becomes a move longer or shorter.
        marks = len(game) + rng.choice((-1, 0, 0, 1))
        for cells, count in ((mine, marks // 2), (theirs, marks - marks // 2)):
            del cells[count - rng.randrange(2) :]
            cells += [empty.pop() for _ in range(count - len(cells))]
        moves = [0] * marks
        moves[-2::-2], moves[::-2] = mine, theirs
        sides = mask_of(mine), mask_of(theirs)
        if marks in _MARKS and _is_calm(*sides) and solver.wins(*sides):
            return moves


def _is_calm(mine: int, theirs: int) -> bool:
    if gaps(mine, theirs) or gaps(theirs, mine) or BOARD.lines_in(mine) or BOARD.lines_in(theirs):
        return False
    return not find_forcing_win(mine, theirs, Budget(_UNLIMITED))


def _text(cells: list[int]) -> str:
    return " ".join(map(str, cells))
