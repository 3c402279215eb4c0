"""Beginner, Easy, Medium and Hard: the numbers that make a level, and its classic way of playing.

A level errs as a person does. It reasons soundly, but only about the lines that it has noticed
this turn, and only so far ahead.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product
from random import Random

from game.ai.strategy import pick
from game.ai.tactics import SeenLines, run_starts, winning_cells
from game.rules import Board, LineKind, Position, cells_of, kind_of

NOVICE_OVERLOOKS = {
    LineKind.STRAIGHT: 0.02,
    LineKind.FLAT_DIAGONAL: 0.05,
    LineKind.VERTICAL: 0.35,
    LineKind.SPACE_DIAGONAL: 0.75,
    LineKind.DIAGONAL_ACROSS_LAYERS: 0.80,
}


@dataclass(frozen=True, eq=False)
class Level:
    """What one level notices, and how far it looks. A variant sets the numbers that it uses."""

    lapses: float
    """The chance that it does not look at a line at all, however plain."""
    overlooks: float
    """How often it overlooks a line, as a share of how often a novice does."""
    vigilance: float = 1.0
    """The chance that a line of the opponent's, once in view, is heeded."""
    foresight: int = 0
    """The length of the longest win that it can follow, for either side."""
    plans: float = 1.0
    """The chance, each turn, that it looks for such a win of its own."""
    guards: float = 1.0
    """The chance, each turn, that it looks for the opponent's."""
    builds: tuple[float, float, float] = (0, 0, 0)
    """The appeal of a line that holds nothing but 0, 1 or 2 of its own marks."""
    spoils: tuple[float, float] = (0, 0)
    """The appeal of a line that holds nothing but 1 or 2 of the opponent's."""
    noise: float = 0.0
    """The most by which chance raises a move's appeal."""

    def miss_chance(self, novice_miss: float) -> float:
        """The chance that it fails to see a line that a novice misses with this chance."""
        return self.lapses + (1 - self.lapses) * novice_miss * self.overlooks

    def add_appeal(
        self, appeal: dict[int, float], position: Position, lines: Iterable[int]
    ) -> None:
        """Add the worth of each line, which only one side has marked, to its playable cells."""
        (mine, theirs), playable = position.sides, position.playable
        for line in lines:
            if line & theirs:
                worth = self.spoils[(line & theirs).bit_count() - 1]
            else:
                worth = self.builds[(line & mine).bit_count()]
            for cell in cells_of(line & playable):
                appeal[cell] += worth


# Foresight counts the threats in a run, so a fork is 1. Noise is a share of the appeal.
# fmt: off
LEVELS = {
    #                 lapses overlooks vigilance foresight plans guards builds     spoils  noise
    "beginner": Level(0.78,  1.00,     0.90,     1,        0.0,  0.0,  (0, 0, 12), (0, 0), 3.0),
    "easy":     Level(0.00,  1.00,     0.90,     1,        0.0,  0.0,  (1, 4, 12), (1, 2), 3.0),
    "medium":   Level(0.00,  0.25,     0.99,     1,        0.7,  0.6,  (1, 3, 5),  (2, 4), 1.5),
    "hard":     Level(0.00,  0.02,     1.00,     3,        1.0,  0.9,  (1, 3, 2),  (2, 4), 0.9),
}
# fmt: on


def choose_move(position: Position, level_name: str, rng: Random) -> int:
    """A level's move where the first line wins. It plans as if any empty cell could be played."""
    level, (mine, theirs) = LEVELS[level_name], position.sides
    seen = look(position, level, rng)
    urgent = winning_cells(seen, mine, theirs) or winning_cells(seen, theirs, mine)
    if not urgent and rng.random() < level.plans:
        urgent = run_starts(seen, mine, theirs, level.foresight)
    if urgent := urgent & position.playable:
        return pick(rng, cells_of(urgent))
    appeal = dict.fromkeys(position.legal_moves(), 1.0)
    level.add_appeal(appeal, position, seen.line_masks)
    ranked = sorted(appeal, key=lambda cell: -appeal[cell] * (1 + level.noise * rng.random()))
    if rng.random() < level.guards:
        # If it cannot stop every run that it sees, it at least stops the short ones.
        for longest, cell in product(range(level.foresight, 0, -1), ranked):
            if not run_starts(seen, theirs, mine | 1 << cell, longest):
                return cell
    return ranked[0]


def look(position: Position, level: Level, rng: Random) -> SeenLines:
    """The lines noticed this turn, of those that someone could still complete."""
    mine, theirs = position.sides
    noticed = [
        line
        for line, miss in miss_chances(position.board, level)
        if not (line & mine and line & theirs)
        and rng.random() >= miss
        and (not line & theirs or rng.random() < level.vigilance)
    ]
    return SeenLines(position.board.side, noticed)


@cache
def novice_misses(board: Board) -> dict[int, float]:
    """For each line's bitboard, the chance that a novice overlooks it."""
    chances = (NOVICE_OVERLOOKS[kind_of(board, line)] for line in board.lines)
    return dict(zip(board.line_masks, chances, strict=True))


@cache
def miss_chances(board: Board, level: Level) -> tuple[tuple[int, float], ...]:
    """Each line's bitboard, and the chance that the level fails to see it."""
    return tuple((line, level.miss_chance(miss)) for line, miss in novice_misses(board).items())
