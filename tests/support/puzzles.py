"""The shipped puzzles as a test's parameters."""

from collections import defaultdict
from random import Random

import pytest

_SAMPLED = 3


def each_of(puzzles):
    """A seeded few of each board, idea and depth always run. The rest run with the slow tests."""
    groups, rng = defaultdict(list), Random(1)
    for puzzle in puzzles:
        groups[puzzle.board, puzzle.idea, puzzle.kind, puzzle.depth].append(puzzle)
    cases = [
        pytest.param(puzzle, id=puzzle.key, marks=() if place < _SAMPLED else pytest.mark.proof)
        for group in groups.values()
        for place, puzzle in enumerate(rng.sample(group, len(group)))
    ]
    return pytest.mark.parametrize("puzzle", cases)
