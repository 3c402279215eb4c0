"""The network's running sums agree with arithmetic done afresh."""

from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ai import network
from game.ai.network import Network, Weights, decode_weights, encode_weights
from game.rules import BOARDS, cells_of, mask_of


def random_weights(rng: Random) -> Weights:
    def row(length: int, most: int) -> tuple[int, ...]:
        return tuple(rng.randint(-most, most) for _ in range(length))

    inputs = [row(network.UNITS, 127) for _ in range(network.INPUTS)]
    outputs = [row(network.UNITS, 300) for _ in range(network.OUTPUTS)]
    return Weights(inputs, row(network.UNITS, 300), outputs, row(network.OUTPUTS, 300))


WEIGHTS = random_weights(Random(1))


def worked_out(x: int, o: int, x_threats: int, o_threats: int) -> int:
    boards = enumerate((x, o, x_threats, o_threats))
    on = [64 * kind + cell for kind, cells in boards for cell in cells_of(cells)]
    for index, line in enumerate(BOARDS["4x4x4"].line_masks):
        for side, (own, other) in enumerate(((x, o), (o, x))):
            if not line & other and 0 < (held := (line & own).bit_count()) < 4:
                on.append(256 + 6 * index + 3 * side + held - 1)
    sums = map(sum, zip(WEIGHTS.unit_biases, *(WEIGHTS.inputs[each] for each in on), strict=True))
    marks = (x | o).bit_count()
    output = 2 * sum(marks >= stage for stage in (12, 24, 36)) + marks % 2
    total = sum(max(a, 0) * b for a, b in zip(sums, WEIGHTS.outputs[output], strict=True))
    return sorted((-4000, total // network.OUTPUT_SCALE + WEIGHTS.output_biases[output], 4000))[1]


@given(st.lists(st.tuples(st.permutations(range(64)), st.integers(0, 60)), max_size=4))
def test_a_score_does_not_depend_on_the_positions_before_it(games):
    net = Network(WEIGHTS)
    for cells, length in games:
        x, o = mask_of(cells[:length:2]), mask_of(cells[1:length:2])
        x_threats, o_threats = mask_of(cells[60:63]), mask_of(cells[62:])
        sides = (o, x, o_threats, x_threats) if length % 2 else (x, o, x_threats, o_threats)
        assert net.evaluate(*sides) == worked_out(x, o, x_threats, o_threats)


def test_weights_come_back_from_their_file():
    assert decode_weights(encode_weights(WEIGHTS)) == WEIGHTS


@pytest.mark.parametrize("part", [slice(-1), slice(1, None), slice(0)])
def test_a_damaged_file_is_refused(part):
    with pytest.raises(ValueError, match="not the weights"):
        decode_weights(encode_weights(WEIGHTS)[part])
