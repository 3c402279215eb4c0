from random import Random

from game.ai.learning.self_taught import SelfTaught
from game.ai.learning.training import practise_in_steps
from game.rules import VARIANTS
from game.ui.scenes.lab.practice import narrate


def test_a_practice_game_of_most_lines_ends_with_its_score():
    learner = SelfTaught(VARIANTS["3x3x3-most-lines"])
    end = practise_in_steps(learner, Random(2), None)[-1]
    fewer, more = sorted(end.position.scores)
    assert narrate(end, learner).startswith(f"{end.position.winner} wins, {more} lines to {fewer}.")
