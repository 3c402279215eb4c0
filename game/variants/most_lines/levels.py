"""Beginner, Easy, Medium and Hard at Most Lines.

A level errs as a person does. It weighs only the lines that it has noticed this turn, and it
is greedy: its own lines tempt it more than blocking the opponent's does.
"""

from random import Random

from game.ai import Level, miss_chances
from game.rules import Position

LEVELS = {
    "beginner": Level(lapses=0.76, overlooks=1.00, builds=(0, 1, 8), spoils=(0, 1)),
    "easy": Level(lapses=0.25, overlooks=1.00, builds=(1, 3, 8), spoils=(0, 1)),
    "medium": Level(lapses=0.00, overlooks=0.50, builds=(1, 3, 8), spoils=(0, 1)),
    "hard": Level(lapses=0.00, overlooks=0.15, builds=(1, 2, 7), spoils=(1, 4)),
}


def choose_move(position: Position, level_name: str, rng: Random) -> int:
    appeal, noticed = look(position, LEVELS[level_name], rng)
    LEVELS[level_name].add_appeal(appeal, position, noticed)
    return max(appeal, key=appeal.__getitem__)


def look(position: Position, level: Level, rng: Random) -> tuple[dict[int, float], list[int]]:
    """Each cell's appeal by chance, and the lines noticed this turn."""
    x, o, empty = position.x, position.o, position.empty
    # Chance starts each cell below the appeal of any line, so it only breaks ties.
    appeal = {cell: rng.random() for cell in position.legal_moves()}
    noticed = [
        line
        for line, miss in miss_chances(position.board, level)
        if line & empty and not (line & x and line & o) and rng.random() >= miss
    ]
    return appeal, noticed
