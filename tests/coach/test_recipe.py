from collections import Counter
from random import Random

import pytest

from game import GameOverError, create_strategy
from game.ai.arena import Tally, play_game, play_games
from game.coach.recipe import BOARD, RecipeStrategy, Rule, advice
from game.rules.position import Player, Position


def endings(position, rules=()):
    """The rules used in every game: each cell that the recipe allows, against each reply."""
    rule, cells = advice(position)
    assert cells
    for after in map(position.play, cells):
        if after.is_over:
            assert after.winner is Player.X
            yield (*rules, rule)
        for answered in map(after.play, after.legal_moves()):
            assert not answered.is_over
            yield from endings(answered, (*rules, rule))


def test_it_wins_within_four_moves_against_every_defence_whatever_it_chooses():
    games = Counter(endings(Position(BOARD)))
    unblocked = Rule.CENTRE, Rule.THREATEN, Rule.FINISH
    assert set(games) == {tuple(Rule), unblocked}


def test_as_a_strategy_it_beats_perfect():
    recipe, perfect = RecipeStrategy(Random(1)), create_strategy("perfect", seed=1)
    assert play_games(BOARD, recipe, perfect, 20) == Tally(wins=20)
    with pytest.raises(GameOverError):
        recipe.choose_move(play_game(BOARD, recipe, perfect))
