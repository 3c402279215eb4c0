"""Best-first search (AO*) for a small book.

A position's size is the number of entries that it needs, or a guess at that. Each step grows the
tree that looks smallest, at its largest open branch, where bad news comes soonest.
"""

from dataclasses import dataclass, field
from math import fsum, inf

from game.rules import BOARDS, cells_of
from game.variants.qubic.orientation import Sides, orient
from tools.prover.survey import Candidate, needs_entry, survey

# Lower guesses make a smaller book, and take longer over it.
_GROWTH = 0.0625
_THREAT_SHARE = 0.5
_LAST_RESORT = 100


class UnprovedError(Exception):
    """Every candidate move failed, or the prover ran out of steps."""


@dataclass(slots=True, eq=False)
class _Node:
    """A position with X to move. It has no `options` until it is surveyed."""

    sides: Sides
    size: float
    settled: bool = False
    options: list["_Option"] = field(default_factory=list)

    @property
    def best(self) -> "_Option":
        return min(self.options, key=lambda option: option.size)


@dataclass(slots=True, eq=False)
class _Option:
    """A move of X's. It has no `children` until it first looks the best."""

    candidate: Candidate
    size: float
    settled: bool
    children: list[_Node] = field(default_factory=list)


class Prover:
    def __init__(self, steps: float = inf) -> None:
        self.book: dict[Sides, int] = {}
        self._steps_left = steps
        self._nodes: dict[Sides, _Node] = {}

    def prove(self, sides: Sides) -> None:
        """Add a win from this position, in the standard orientation, to the book."""
        node = self._node(sides, guess=0)
        while not node.settled and self._steps_left:
            self._steps_left -= 1
            self._grow(node)
        if node.size == inf or not node.settled:
            raise UnprovedError(
                f"no win was found for X on {cells_of(sides[0])} against O on {cells_of(sides[1])}"
            )
        self._adopt(node)

    def _node(self, sides: Sides, guess: float) -> _Node:
        if sides not in self._nodes:
            self._nodes[sides] = _Node(sides, guess)
        return self._nodes[sides]

    def _grow(self, node: _Node) -> None:
        if node.options:
            self._grow_option(node.sides, node.best)
        elif candidates := survey(*node.sides):
            node.options = _options(candidates, node.size)
        else:
            node.size, node.settled = 0 if candidates is None else inf, True
            return
        best = node.best
        node.size, node.settled = 1 + best.size, best.settled or best.size == inf

    def _grow_option(self, sides: Sides, option: _Option) -> None:
        if not option.children:
            move, survivors, _ = option.candidate
            guess = option.size / survivors.bit_count()
            option.children = [
                self._node(child, guess) for child in positions_after(sides, move, survivors)
            ]
        elif unsettled := [child for child in option.children if not child.settled]:
            self._grow(max(unsettled, key=lambda child: (not child.options, child.size)))
        option.size = fsum(child.size for child in option.children)
        option.settled = all(child.settled for child in option.children)

    def _adopt(self, node: _Node) -> None:
        """Entries already in the book are free to later positions, which steer towards them."""
        if node.options and node.sides not in self.book:
            move = self.book[node.sides] = node.best.candidate.move
            node.size = 0
            # The player decides in the standard orientation, where it may miss a survey's run.
            for sides in positions_after(node.sides, move):
                if needs_entry(*sides):
                    self.prove(sides)


def positions_after(
    sides: Sides, move: int, replies: int = BOARDS["4x4x4"].all_cells
) -> list[Sides]:
    """The distinct positions that X's move and each of O's replies lead to."""
    x, o = sides[0] | 1 << move, sides[1]
    return sorted({orient(x, o | 1 << reply)[0] for reply in cells_of(replies & ~(x | o))})


def _options(candidates: list[Candidate], guess: float) -> list[_Option]:
    quiet = [
        _Option(candidate, _guess(candidate.survivors.bit_count()), settled=not candidate.survivors)
        for candidate in candidates
        if not candidate.is_threat
    ]
    # A threat leaves one reply but only puts off the quiet move, so it is judged by those.
    if quiet:
        guess = 2 + _THREAT_SHARE * min(option.size for option in quiet)
    elif len(candidates) > 1:
        guess += _LAST_RESORT
    threats = [
        _Option(candidate, guess, settled=False) for candidate in candidates if candidate.is_threat
    ]
    return quiet + threats


def _guess(survivors: int) -> float:
    """The more replies survive a move, the harder each of them is to beat."""
    return survivors * (1 + _GROWTH * survivors)
