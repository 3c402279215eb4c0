"""Learners with some training behind them."""

from random import Random

from game.learning.keeper import Keeper
from game.learning.pupil import Pupil
from game.rules.board import BOARDS
from game.storage.folder import DataFolder


def practise(learner, games, seed=1, partner=None):
    dice = Random(seed)
    for _ in range(games):
        learner.practise(dice, partner)
    return learner


def trained(name, board, games, seed=1):
    return practise(Pupil.untrained(name, BOARDS[board]).learner, games, seed)


def keeper_in(home, name="menace", board="3x3", reports=None):
    report = [].append if reports is None else reports.append
    return Keeper(DataFolder(home, report), name, BOARDS[board], report)
