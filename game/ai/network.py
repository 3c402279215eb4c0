"""A small neural network that evaluates a position on a 4x4x4 grid, in integers.

Its inputs are each 0 or 1: X's marks, O's marks, X's threats and O's threats, by cell; then, for
each line, whether X alone has 1, 2 or 3 marks on it, and whether O has. They feed one layer of
rectified units. The number of marks chooses the output, by stage of the game and side to move.
`tools/train_network.py` makes the weights.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from struct import Struct
from typing import NamedTuple

from game.ai import bits
from game.rules import Grid

GRID = Grid(4, 3)
CELL_INPUTS = 4 * 64
INPUTS = CELL_INPUTS + 6 * 76
UNITS = 32
"""The loops below spell it out, so that a C compiler can use vector instructions."""
OUTPUTS = 8
SCORE_SCALE = 256
"""A score is this many times the log-odds that the mover wins. A draw counts as half a win."""
OUTPUT_SCALE = 1 << 8
"""An output's weights are stored this many times too large."""
_HIGHEST_SCORE = 4000

FILE_NAME = "network.bin"
_HEADER = b"4x4x4 network, version 1\n"
_LAYOUT = Struct(f"<{INPUTS * UNITS}b{UNITS + OUTPUTS * UNITS + OUTPUTS}h")


class Weights(NamedTuple):
    """A file has them in this order, after its header: bytes, and then little-endian shorts."""

    inputs: Sequence[Sequence[int]]
    """For each input, what it adds to each unit."""
    unit_biases: Sequence[int]
    outputs: Sequence[Sequence[int]]
    """For each output, the weight of each unit."""
    output_biases: Sequence[int]


def encode_weights(weights: Weights) -> bytes:
    rows = [*weights.inputs, weights.unit_biases, *weights.outputs, weights.output_biases]
    return _HEADER + _LAYOUT.pack(*[number for row in rows for number in row])


def decode_weights(data: bytes) -> Weights:
    if not data.startswith(_HEADER) or len(data) != len(_HEADER) + _LAYOUT.size:
        raise ValueError("not the weights of a network")
    numbers = _LAYOUT.unpack_from(data, len(_HEADER))
    rows = [numbers[start : start + UNITS] for start in range(0, len(numbers), UNITS)]
    return Weights(rows[:INPUTS], rows[INPUTS], rows[INPUTS + 1 : -1], rows[-1])


@cache
def read_weights(package: str) -> Weights:
    """Those that a variant ships, given its package's name."""
    return decode_weights((files(package) / FILE_NAME).read_bytes())


def output_for(marks: int) -> int:
    """There are four stages of 12 marks, the last open-ended, and an output for each side."""
    return 2 * min(marks // 12, 3) + marks % 2


def _line_input(line: int, tally: int) -> int:
    """A line's tally counts 1 for each X and 5 for each O. `INPUTS` stands for no input."""
    if tally in (1, 2, 3):
        return CELL_INPUTS + 6 * line + tally - 1
    return CELL_INPUTS + 6 * line + 2 + tally // 5 if tally in (5, 10, 15) else INPUTS


def _line_inputs(line: int) -> list[int]:
    return [_line_input(line, tally) for tally in range(25)]


def _line_indexes(lines: Sequence[int]) -> list[int]:
    return [GRID.line_masks.index(line) for line in lines] + bits.zeros(7 - len(lines))


_NO_INPUT = INPUTS
_LINE_INPUTS = list(map(_line_inputs, range(76)))
_LINE_COUNTS = list(map(len, GRID.masks_through))
_LINES_THROUGH = list(map(_line_indexes, GRID.masks_through))


class Network:
    """It keeps its units' sums for the last position, and updates them by what has changed.

    So any position may follow any other, and a near one is cheap. Give each search its own.
    """

    def __init__(self, weights: Weights) -> None:
        self._rows = [*weights.inputs, bits.zeros(UNITS)]
        self._outputs = weights.outputs
        self._output_biases = weights.output_biases
        self._sums = list(weights.unit_biases)
        self._cells = bits.zeros(4)
        """X's marks, O's marks, X's threats and O's threats."""
        self._tallies = bits.zeros(76)

    def evaluate(self, mine: int, theirs: int, my_threats: int, their_threats: int) -> int:
        """The mover's advantage. A threat is an empty cell that would complete a line."""
        marks = bits.count(mine | theirs)
        mover = marks & 1
        self._update(mover, mine)
        self._update(1 - mover, theirs)
        self._update(2 + mover, my_threats)
        self._update(3 - mover, their_threats)

        output = output_for(marks)
        sums, weights = self._sums, self._outputs[output]
        total = 0
        for unit in range(32):
            active = sums[unit] if sums[unit] > 0 else 0
            total += active * weights[unit]
        score = (total >> 8) + self._output_biases[output]
        return max(-_HIGHEST_SCORE, min(score, _HIGHEST_SCORE))

    def _update(self, kind: int, cells: int) -> None:
        """Change one of the four bitboards."""
        changed = self._cells[kind] ^ cells
        self._cells[kind] = cells
        while changed:
            cell = bits.lowest(changed)
            changed &= changed - 1
            if cells >> cell & 1:
                self._swap(_NO_INPUT, 64 * kind + cell)
                step = 1
            else:
                self._swap(64 * kind + cell, _NO_INPUT)
                step = -1
            if kind < 2:
                self._tally(cell, 5 * step if kind else step)

    def _tally(self, cell: int, step: int) -> None:
        for index in range(_LINE_COUNTS[cell]):
            line = _LINES_THROUGH[cell][index]
            old = _LINE_INPUTS[line][self._tallies[line]]
            self._tallies[line] += step
            new = _LINE_INPUTS[line][self._tallies[line]]
            if old != new:
                self._swap(old, new)

    def _swap(self, old: int, new: int) -> None:
        """Turn one input off, and another on."""
        sums, off, on = self._sums, self._rows[old], self._rows[new]
        for unit in range(32):
            sums[unit] += on[unit] - off[unit]
