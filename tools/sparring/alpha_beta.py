"""A hobbyist's engine for 4x4x4, which shares no search or evaluation with the game's.

Alpha-beta deepens over the best dozen cells, scores open lines, and tries short runs of threats.
It is compiled to save time, but visits only 100,000 nodes a move, as one in Python might.
"""

from functools import cache
from importlib.machinery import ExtensionFileLoader, ModuleSpec
from pathlib import Path
from random import Random
from types import ModuleType

from bootstrap.environment import CHECKOUT
from game.ai import bits
from game.ai.compiled import SUFFIX, checksum
from game.ai.compiler import link_here, translate
from game.rules import BOARDS, Position, cells_of
from tools.harness.cache import cached_folder

_NODES = 100_000
_WIDTH = 12
_THREATS_AT_ROOT = 10
_THREATS = 4
_WON = 10_000
_ALL_CELLS = BOARDS["4x4x4"].all_cells
_LINES = list(BOARDS["4x4x4"].line_masks)
_LINE_WORTH = [0, 1, 5, 5, 5]
"""By its marks. A third adds nothing, since it is blocked at once."""


def choose_move(position: Position, _rng: Random) -> int:
    return int(_compiled().Search().best_cell(*position.sides))


@cache
def _compiled() -> ModuleType:
    """This module as an extension, with the C types of `alpha_beta.pxd`."""
    sources = [Path(__file__), Path(__file__).with_suffix(".pxd")]
    extension = CHECKOUT / "build" / "sparring" / "alpha-beta" / f"alpha_beta{SUFFIX}"
    cached_folder(
        extension.parent,
        (checksum(sources), SUFFIX),
        lambda folder: link_here(translate(sources[0], __name__, folder), extension),
    )
    loader = ExtensionFileLoader(__name__, str(extension))
    module = loader.create_module(ModuleSpec(__name__, loader, origin=loader.path))
    loader.exec_module(module)
    return module


class Search:
    def best_cell(self, mine: int, theirs: int) -> int:
        if due := _gaps(mine, theirs) or _gaps(theirs, mine):
            return bits.lowest(due)
        self._nodes = _NODES
        if start := self._run_start(mine, theirs, _THREATS_AT_ROOT):
            return bits.lowest(start)
        cells = _ordered(mine, theirs)
        safe = [cell for cell in cells if self._is_safe(mine | bits.bit(cell), theirs)]
        choice = (safe or cells)[0]
        self._nodes = _NODES
        for depth in range(len(cells)):
            best = -_WON
            for cell in [choice] + [cell for cell in safe[:_WIDTH] if cell != choice]:
                score = -self._score(theirs, mine | bits.bit(cell), depth, -_WON, -best)
                if self._nodes <= 0:
                    return choice
                if score > best:
                    best, choice = score, cell
            if abs(best) == _WON:
                break
        return choice

    def _is_safe(self, mine: int, theirs: int) -> bool:
        self._nodes = _NODES // 50
        return not self._run_start(theirs, mine, _THREATS_AT_ROOT)

    def _score(self, mine: int, theirs: int, depth: int, alpha: int, beta: int) -> int:
        self._nodes -= 1
        if self._nodes <= 0 or mine | theirs == _ALL_CELLS:
            return 0
        if self._run_start(mine, theirs, _THREATS):
            return _WON
        due = _gaps(theirs, mine)
        if due:
            return (
                -_WON if due & due - 1 else -self._score(theirs, mine | due, depth, -beta, -alpha)
            )
        if not depth:
            return _worth(mine, theirs) - _worth(theirs, mine)
        best = -_WON
        for tried, cell in enumerate(_ordered(mine, theirs)):
            if best >= beta or (tried >= _WIDTH and best > -_WON):
                break
            after = mine | bits.bit(cell)
            best = max(best, -self._score(theirs, after, depth - 1, -beta, -max(alpha, best)))
        return best

    def _run_start(self, mine: int, theirs: int, threats: int) -> int:
        """The bitboard of some first cells of a win by at most so many threats."""
        if self._nodes <= 0:
            return 0
        wins, due = _gaps(mine, theirs), _gaps(theirs, mine)
        if wins or due & due - 1:
            return wins
        once = twice = 0
        for line in _LINES:
            if not line & theirs and bits.count(line & mine) == 2:
                twice |= once & line
                once |= line & ~mine & (due or _ALL_CELLS)
        if twice:
            return twice
        while once and threats > 1:
            mark = bits.bit(bits.lowest(once))
            once ^= mark
            self._nodes -= 1
            if self._run_start(mine | mark, theirs | _gaps(mine | mark, theirs), threats - 1):
                return mark
        return 0


def _ordered(mine: int, theirs: int) -> list[int]:
    """The empty cells, by what each builds and spoils."""
    costs = {}
    for cell in cells_of(_ALL_CELLS ^ mine ^ theirs):
        after = mine | bits.bit(cell)
        costs[cell] = _worth(theirs, after) - _worth(after, theirs)
    return sorted(costs, key=costs.__getitem__)


def _worth(mine: int, theirs: int) -> int:
    worth = 0
    for line in _LINES:
        if not line & theirs:
            worth += _LINE_WORTH[bits.count(line & mine)]
    return worth


def _gaps(mine: int, theirs: int) -> int:
    gaps = 0
    for line in _LINES:
        missing = line & ~mine
        if not missing & (missing - 1 | theirs):
            gaps |= missing
    return gaps
