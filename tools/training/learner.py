"""The network of `game.ai.network` in floating point, and its training by AdamW."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from game.ai import network
from game.ai.network import GRID, INPUTS, OUTPUTS, UNITS, Weights
from game.rules import Symmetry

Floats: TypeAlias = NDArray[np.float32]
Positions: TypeAlias = NDArray[np.uint64]
"""A row for each: the arguments of `Network.evaluate`."""

_BATCH = 512
_WEIGHT_DECAY = 0.02
_ON_LINE = np.array([[cell in line for line in GRID.lines] for cell in range(64)], np.float32)
_OPEN_TALLIES = np.array([1, 2, 3, 5, 10, 15], np.float32)  # An X counts 1, and an O 5.
_OUTPUT_FOR = np.array([network.output_for(marks) for marks in range(65)])


def inputs_of(positions: Positions, symmetry: Symmetry) -> tuple[Floats, NDArray[np.int64]]:
    """The inputs of each position, turned by a symmetry, and which output it uses."""
    cells = np.unpackbits(positions.astype("<u8").view(np.uint8), bitorder="little")
    cells = cells.reshape(-1, 4, 64)[:, :, symmetry]
    marks = cells[:, :2].sum(axis=(1, 2))
    cells = np.where(marks[:, None, None] % 2, cells[:, (1, 0, 3, 2)], cells)
    tallies = (cells[:, 0] + 5 * cells[:, 1]) @ _ON_LINE
    parts = cells, tallies[:, :, None] == _OPEN_TALLIES
    inputs = np.hstack([part.reshape(len(positions), -1) for part in parts], dtype=np.float32)
    return inputs, _OUTPUT_FOR[marks]


class Learner:
    """It starts from random weights."""

    def __init__(self, symmetries: Sequence[Symmetry], seed: int) -> None:
        self._symmetries, self._rng = symmetries, np.random.default_rng(seed)
        shapes = (INPUTS, UNITS), UNITS, (OUTPUTS, UNITS), OUTPUTS
        self._layers = [self._rng.normal(0, 0.05, shape).astype(np.float32) for shape in shapes]
        self._means = [np.zeros_like(layer) for layer in self._layers]
        self._squares = [np.zeros_like(layer) for layer in self._layers]
        self._steps = 0

    def fit(self, positions: Positions, targets: Floats, samples: int, rate: float) -> float:
        """Learn from so many random samples, at a rate that falls to nothing. Gives the error."""
        errors = []
        for falling_rate in np.linspace(rate, 0, 1 + samples // _BATCH, endpoint=False).tolist():
            chosen = self._rng.integers(len(targets), size=_BATCH)
            symmetry = self._symmetries[self._rng.integers(len(self._symmetries))]
            inputs, outputs = inputs_of(positions[chosen], symmetry)
            error, gradients = self._gradients(inputs, outputs, targets[chosen])
            self._step(gradients, falling_rate)
            errors.append(error)
        return float(np.mean(errors))

    def weights(self) -> Weights:
        """In integers. Each unit is scaled so that the weights into it just fill a byte."""
        first, unit_biases, second, output_biases = self._layers
        scales = 127 / np.abs(first).max(axis=0)
        second = second / scales * network.SCORE_SCALE * network.OUTPUT_SCALE
        layers = first * scales, unit_biases * scales, second, output_biases * network.SCORE_SCALE
        return Weights(*(layer.round().astype(int).tolist() for layer in layers))

    def _gradients(
        self, inputs: Floats, outputs: NDArray[np.int64], targets: Floats
    ) -> tuple[float, list[Floats]]:
        """The mean squared error of the expected results, and its gradient for each layer."""
        first, unit_biases, second, output_biases = self._layers
        units = np.maximum(inputs @ first + unit_biases, 0)
        log_odds = (units * second[outputs]).sum(axis=1) + output_biases[outputs]
        expected = (1 + np.tanh(log_odds / 2)) / 2
        slopes = ((expected - targets) * expected * (1 - expected))[:, None]
        at_outputs = slopes * (outputs[:, None] == np.arange(OUTPUTS))
        at_units = slopes * second[outputs] * (units > 0)
        gradients = [inputs.T @ at_units, at_units.sum(0), at_outputs.T @ units, at_outputs.sum(0)]
        return float(np.mean((expected - targets) ** 2)), gradients

    def _step(self, gradients: list[Floats], rate: float) -> None:
        self._steps += 1
        for layer, mean, square, gradient in zip(
            self._layers, self._means, self._squares, gradients, strict=True
        ):
            mean += 0.1 * (gradient - mean)
            square += 0.001 * (gradient**2 - square)
            spread = np.sqrt(square / (1 - 0.999**self._steps)) + 1e-6
            layer -= rate * (mean / (1 - 0.9**self._steps) / spread + _WEIGHT_DECAY * layer)
