"""Train a board's network from nothing, by self-play, and put its weights in the game."""

import argparse
import os
import sys
from itertools import islice
from pathlib import Path
from random import Random

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The matrices are too small to share out.
    from bootstrap.environment import prepare

    prepare("training")

import numpy as np

from bootstrap.environment import CHECKOUT
from game.ai.network import FILE_NAME, Weights, encode_weights
from game.rules import VARIANTS, symmetries
from tools.training import gravity, qubic
from tools.training.learner import Floats, Learner, Positions
from tools.training.samples import samples_of

TRAINERS = {"4x4x4-gravity": gravity, "4x4x4": qubic}
"""Each is named after its variant's folder, and has `self_play` and the usual number of `GAMES`."""
_ROUNDS = 20
_ROUNDS_REMEMBERED = 8
_USES_OF_A_SAMPLE = 8
_FIRST_RATE = 0.006


def train(board: str, games: int, rounds: int, seed: int) -> Weights:
    """Each round plays with the latest weights, and learns from the last few rounds' games."""
    learner, rng = Learner(symmetries(VARIANTS[board]), seed), Random(seed)
    positions, targets = list[Positions](), list[Floats]()
    for number in range(1, rounds + 1):
        played = islice(TRAINERS[board].self_play(learner.weights(), rng), -(-games // rounds))
        inputs, results = zip(*(each for game in played for each in samples_of(game)), strict=True)
        positions.append(np.array(inputs, np.uint64))
        targets.append(np.array(results, np.float32))
        # The first rounds' games are soon outgrown.
        kept = min(number // 2 + 1, _ROUNDS_REMEMBERED)
        positions, targets = positions[-kept:], targets[-kept:]
        data = np.concatenate(positions), np.concatenate(targets)
        error = learner.fit(*data, _USES_OF_A_SAMPLE * len(results), _FIRST_RATE / number**0.5)
        print(
            f"Round {number} of {rounds}: {len(results):,} positions, error {error:.4f}", flush=True
        )
    return learner.weights()


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--board", choices=TRAINERS, default="4x4x4-gravity", help="(default: %(default)s)"
    )
    parser.add_argument("--games", type=int, help="in all (default: as for the shipped weights)")
    parser.add_argument("--seed", type=int, default=1, help="(default: %(default)s)")
    parser.add_argument("--output", type=Path, help="a file to write in place of the game's")
    options = parser.parse_args(argv)
    if options.games is not None and options.games < _ROUNDS:
        parser.error(f"--games must be at least {_ROUNDS}, which is one for each round")
    trainer = TRAINERS[options.board]
    weights = train(options.board, options.games or trainer.GAMES, _ROUNDS, options.seed)
    folder = CHECKOUT / "game" / "variants" / trainer.__name__.rpartition(".")[2]
    (options.output or folder / FILE_NAME).write_bytes(encode_weights(weights))


if __name__ == "__main__":
    main()
