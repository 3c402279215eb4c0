from random import Random

from game.rules import mask_of
from game.variants.qubic.orientation import orient, turned_back


def fingerprint():
    rng, answers = Random(1), []
    for marks in range(65):
        cells = sorted(range(64), key=lambda _: rng.random())[:marks]
        sides, turns = orient(mask_of(cells[::2]), mask_of(cells[1::2]))
        answers.append([*map(hex, sides), turned_back(0, turns)])
    return answers
