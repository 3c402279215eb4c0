from itertools import islice
from random import Random

import numpy as np
import pytest

from game.ai.network import SCORE_SCALE, Network, decode_weights, read_weights
from game.rules import symmetries
from game.variants.gravity.search import WON
from game.variants.gravity.tactics import BOARD
from tools import train_network
from tools.training import gravity, qubic
from tools.training.learner import Learner
from tools.training.samples import Turn, samples_of


@pytest.fixture
def games(monkeypatch):
    monkeypatch.setattr(gravity, "_NODES", 0)
    return list(islice(gravity.self_play(read_weights("game.variants.gravity"), Random(1)), 4))


def test_a_result_reaches_back_through_a_game_as_far_as_a_random_move():
    turns = [Turn("a", 0), Turn("b", 0, by_chance=True), Turn("c", 0), Turn(None, -WON)]
    assert dict(samples_of(turns)) == pytest.approx({"a": 0.5, "b": 0.5, "c": 0.925})


def test_self_play_records_legal_positions_from_the_movers_side(games):
    for game in games:
        for marks, turn in enumerate(game):
            if turn.inputs:
                mine, theirs, threats, dangers = turn.inputs
                assert (mine.bit_count(), theirs.bit_count()) == (marks // 2, (marks + 1) // 2)
                assert not (threats | dangers) & (mine | theirs)
    assert len({game[8].inputs for game in games}) > 1


def test_the_integer_network_gives_what_the_learner_was_taught(games):
    positions = [turn.inputs for turn in games[0][8:] if turn.inputs][:8]
    log_odds = np.linspace(-1, 1, len(positions))
    learner = Learner(symmetries(BOARD)[:1], seed=1)
    learner.fit(np.array(positions, np.uint64), 1 / (1 + np.exp(-log_odds)), 25_000, 0.01)
    scores = [Network(learner.weights()).evaluate(*each) / SCORE_SCALE for each in positions]
    assert scores == pytest.approx(log_odds, abs=0.15)


@pytest.mark.usefixtures("games")
def test_the_same_seed_writes_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(train_network, "_ROUNDS", 2)

    def trained(seed):
        file = tmp_path / "weights"
        train_network.main(["--games=2", f"--seed={seed}", f"--output={file}"])
        return decode_weights(file.read_bytes())

    assert trained(1) == trained(1) != trained(2)


def test_self_play_on_4x4x4_ends_each_game_with_its_result():
    games = list(islice(qubic.self_play(read_weights("game.variants.qubic"), Random(1)), 3))
    for game in games:
        assert game[-1].score in (qubic.WON, qubic.LOST, 0)
        for marks, turn in enumerate(game[:-1]):
            assert [side.bit_count() for side in turn.inputs[:2]] == [marks // 2, (marks + 1) // 2]
    assert len({tuple(game) for game in games}) > 1
