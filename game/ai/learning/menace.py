"""Donald Michie's MENACE, which draws each move from a matchbox of beads, and is paid in beads.

It has one matchbox for each 3x3 position that offers a choice, up to symmetry.
"""

from bisect import bisect
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from itertools import accumulate
from random import Random
from typing import Annotated, NamedTuple

from game.ai import Strategy, pick
from game.ai.learning.learner import Watcher, side_due, stored_number
from game.rules import BOARDS, Board, Player, Position, canonical, distinct_moves, mask_of
from game.storage import files
from game.words import sentence

BEAD_SHAPES = (
    "M4 50A46 46 0 0 1 96 50A46 46 0 0 1 4 50Z",  # Disc
    "M10 10H90V90H10Z",  # Square
    "M50 4L98 92H2Z",  # Triangle
    "M50 0L63 34L100 37L71 60L81 97L50 76L19 97L29 60L0 37L37 34Z",  # Star
    "M50 0L90 50L50 100L10 50Z",  # Diamond
    "M34 4H66V34H96V66H66V96H34V66H4V34H34Z",  # Plus
    "M50 96L9 50A25 25 0 0 1 50 22A25 25 0 0 1 91 50Z",  # Heart
)
"""The shape of each kind of bead, on the screen and on paper, as an SVG path in a square of 100.

No box needs more than seven.
"""


BOARD = BOARDS["3x3"]


class Matchbox(NamedTuple):
    """A position's box, with the box's colours turned to match that position."""

    label: str
    """The position on the lid, row by row, as in "XO..X...."."""
    colours: tuple[tuple[int, ...], ...]
    """For each colour of bead, the equivalent cells that it stands for."""
    move: int
    """Which of MENACE's moves it is for, from 0."""
    side: Player

    @property
    def position(self) -> Position:
        """The position that its lid shows."""
        return _position_on(self.label)

    def colour_of(self, cell: int) -> int:
        return [cell in cells for cells in self.colours].index(True)


@cache
def box_for(position: Position) -> Matchbox | None:
    """A position's box, or None if the game is over or only one cell is left."""
    if len(position.legal_moves()) < 2:
        return None
    (x, o), (to_lid, *_) = canonical(BOARD, position.x, position.o)
    label = "".join(Position(BOARD, x, o).mark_at(cell) or "." for cell in range(BOARD.cell_count))
    colours = tuple(tuple(map(to_lid.index, cells)) for cells in distinct_moves(BOARD, x, o))
    return Matchbox(label, colours, position.move_count // 2, position.to_move)


def _position_on(label: str) -> Position:
    x, o = (mask_of(cell for cell, mark in enumerate(label) if mark == side) for side in Player)
    return Position(BOARD, x, o)


def box_labelled(label: str) -> Matchbox:
    """A box as its lid shows it."""
    box = box_for(_position_on(label)) if len(label) == BOARD.cell_count else None
    if box is None or box.label != label:
        raise ValueError(sentence("it has a matchbox that MENACE does not"))
    return box


@cache
def boxes_of(side: Player) -> tuple[Matchbox, ...]:
    """One side's boxes as their lids show them, in the order of the moves."""
    boxes: list[Matchbox] = []
    lids = [Position(BOARD)]
    while lids:
        boxes += filter(None, (box_for(lid) for lid in lids if lid.to_move is side))
        reached = {lid.play(cell) for lid in lids for cell in lid.legal_moves()}
        marks = {canonical(BOARD, each.x, each.o)[0] for each in reached if not each.is_over}
        lids = [Position(BOARD, x, o) for x, o in sorted(marks)]
    return tuple(boxes)


FILLINGS, REWARDS = range(1, 21), range(-10, 11)
_Filling = Annotated[int, FILLINGS.__contains__]
_Reward = Annotated[int, REWARDS.__contains__]


class Recipe(NamedTuple):
    """The numbers that MENACE is built with, which a class may change.

    First come the beads of each kind in a new box, by move; then the change for each bead drawn.
    """

    first: _Filling = 4
    second: _Filling = 3
    third: _Filling = 2
    fourth: _Filling = 1
    win: _Reward = 3
    draw: _Reward = 1
    loss: _Reward = -1

    def filling(self, box: Matchbox) -> tuple[int, ...]:
        return (self[box.move],) * len(box.colours)

    def reward(self, side: Player, winner: Player | None) -> int:
        return self.draw if winner is None else self.win if winner is side else self.loss


DEFAULT_RECIPE = Recipe()
"""Michie's own numbers."""

_START = Position(BOARD)
# There are few positions, and remembering them doubles the speed of training.
_after = cache(Position.play)


@dataclass
class Menace:
    """The learner made of matchboxes."""

    board: Board = BOARD
    games: int = 0
    used: dict[str, tuple[int, ...]] = field(default_factory=dict)
    """The beads of each colour, by label. A box that is not here holds its first filling."""
    recipe: Recipe = DEFAULT_RECIPE

    def __post_init__(self) -> None:
        if self.board is not BOARD:
            raise ValueError(f"menace plays only {BOARD.name}, not {self.board.name}")

    def beads(self, box: Matchbox) -> tuple[int, ...]:
        return self.used.get(box.label) or self.recipe.filling(box)

    def choose_move(self, position: Position, rng: Random, hurried: bool = False) -> int:
        box = box_for(position)
        if box is None:
            return position.legal_moves()[0]
        return pick(rng, box.colours[self._draw(box, rng)])

    def practise(
        self,
        rng: Random,
        partner: Strategy | None = None,
        side: Player | None = None,
        watch: Watcher | None = None,
    ) -> Player | None:
        """Play one game, learn from it, and return the winner.

        Without a partner it plays both sides; with one it plays `side`, or each side in turn.
        """
        position, draws = _START, []
        partners_turn = (side or side_due(self.games)) is Player.X
        for turn in range(BOARD.cell_count):
            if partner and turn % 2 == partners_turn:
                cell = partner.choose_move(position)
            elif box := box_for(position):
                colour = self._draw(box, rng)
                draws.append((box, colour))
                cell = pick(rng, box.colours[colour])
            else:
                cell = position.legal_moves()[0]
            if watch:
                watch(position, cell, {})
            position = _after(position, cell)
            if position.winner:
                break
        self._reinforce(draws, position.winner)
        return position.winner

    def learn(self, moves: Sequence[int], sides: Collection[Player]) -> None:
        """Learn from a finished game in which it played `sides`."""
        *before, end = accumulate(moves, _after, initial=_START)
        turns = zip(map(box_for, before), moves, strict=True)
        draws = [(box, box.colour_of(cell)) for box, cell in turns if box and box.side in sides]
        self._reinforce(draws, end.winner)

    def copy(self) -> "Menace":
        return replace(self, used=dict(self.used))

    def absorb(self, other: "Menace", start: "Menace") -> None:
        """Add what `other` has learnt since both were copies of `start`."""
        self.games += other.games - start.games
        for box in map(box_labelled, other.used | start.used):
            counts = zip(self.beads(box), other.beads(box), start.beads(box), strict=True)
            self._fill(box, [max(0, ours + theirs - before) for ours, theirs, before in counts])

    def encode(self) -> files.Fields:
        return {"beads": dict(sorted(self.used.items()))}

    def restore(self, fields: files.Fields) -> None:
        for label, beads in files.field(fields, "beads", dict).items():
            box = box_labelled(label)
            if len(beads) != len(box.colours):
                raise ValueError(sentence("a matchbox in it has the wrong colours"))
            self._fill(box, list(map(stored_number, beads)))

    def _draw(self, box: Matchbox, rng: Random) -> int:
        """The colour of one bead, each bead being equally likely."""
        totals = list(accumulate(self.beads(box)))
        return bisect(totals, int(rng.random() * totals[-1]))

    def _reinforce(self, draws: list[tuple[Matchbox, int]], winner: Player | None) -> None:
        """Add or remove beads, given each box that was opened and the colour drawn from it."""
        self.games += 1
        for box, colour in draws:
            beads = list(self.beads(box))
            beads[colour] = max(0, beads[colour] + self.recipe.reward(box.side, winner))
            self._fill(box, beads)

    def _fill(self, box: Matchbox, beads: list[int]) -> None:
        """Set a box's beads. One that would be left empty is refilled as new."""
        if any(beads) and (counts := tuple(beads)) != self.recipe.filling(box):
            self.used[box.label] = counts
        else:
            self.used.pop(box.label, None)
