"""Learners with some training behind them."""

from random import Random

from game.ai.learning.store import LearnerState, LearnerStore
from game.rules import VARIANTS
from game.storage import DataFolder


def practise(learner, games, seed=1, partner=None):
    rng = Random(seed)
    for _ in range(games):
        learner.practise(rng, partner)
    return learner


def trained(name, board, games, seed=1):
    return practise(LearnerState.untrained(name, VARIANTS[board]).learner, games, seed)


def store_in(home, name="menace", board="3x3", reports=None):
    report = [].append if reports is None else reports.append
    return LearnerStore(DataFolder(home, report), name, VARIANTS[board])
