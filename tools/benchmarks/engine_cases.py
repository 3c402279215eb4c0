"""Solved 4x4x4 positions, which are fixed data.

The late ones were solved by plain minimax with a table and the Erdős-Selfridge bound, so they test
the endgame's other shortcuts.
"""

from pathlib import Path
from typing import NamedTuple

from game.rules import Position
from game.variants.qubic.forcing import BOARD

WON_OPENINGS = Path(__file__).with_name("won_openings.txt")
LATE_POSITIONS = Path(__file__).with_name("late_positions.txt")


class LateCase(NamedTuple):
    position: Position
    won: bool
    """For the mover. Otherwise it is drawn."""
    keeping: list[int]
    """Every cell that keeps the result."""


def won_openings() -> list[Position]:
    return [Position.after(BOARD, row.split()) for row in WON_OPENINGS.read_text().splitlines()]


def late_cases() -> list[LateCase]:
    rows = (row.split(" | ") for row in LATE_POSITIONS.read_text().splitlines())
    return [
        LateCase(Position.after(BOARD, moves.split()), result == "win", [*map(int, cells.split())])
        for moves, result, cells in rows
    ]
