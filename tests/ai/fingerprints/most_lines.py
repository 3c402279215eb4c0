from random import Random

from game.ai import Budget, OutOfBudgetError
from game.rules import Position
from game.variants.most_lines.margins import Margins
from game.variants.most_lines.search import BOARD


def fingerprint():
    answers, rng = [], Random(1)
    for marks in range(7, 28):
        position = Position.after(BOARD, sorted(range(27), key=lambda _: rng.random())[:marks])
        budget = Budget(6000)
        try:
            margin = Margins(budget).of(position)
        except OutOfBudgetError:
            margin = None
        answers.append([margin, budget.left])
    return answers
