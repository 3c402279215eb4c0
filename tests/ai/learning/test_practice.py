from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai.learning.menace import (
    BEAD_SHAPES,
    BOARD,
    DEFAULT_RECIPE,
    FILLINGS,
    REWARDS,
    Menace,
    Recipe,
    box_labelled,
    boxes_of,
)
from game.ai.learning.store import LearnerState, TrainingRun, state_format
from game.ai.learning.strategies import LEARNER_NAMES, create_partner
from game.ai.learning.training import practise_in_steps
from game.rules import Player
from game.ui.scenes.lab.practice import narrate

recipes = st.builds(Recipe, *[st.sampled_from(FILLINGS)] * 4, *[st.sampled_from(REWARDS)] * 3)


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.sampled_from(LEARNER_NAMES), st.sampled_from(["itself", "random"]), st.integers(0, 999))
def test_watching_changes_nothing_that_is_learnt(name, partner, seed):
    watched, alone = (LearnerState.untrained(name, BOARD).learner for _ in range(2))
    for game in range(3):
        one, other = Random(seed + game), Random(seed + game)
        steps = practise_in_steps(watched, one, create_partner(partner, one))
        assert alone.practise(other, create_partner(partner, other)) is steps[-1].position.winner
        assert all(narrate(step, watched).endswith(".") for step in steps)
    assert watched == alone


@settings(max_examples=20, derandomize=True, deadline=None)
@given(recipes)
def test_any_recipe_fills_pays_and_is_stored(recipe):
    menace = Menace(recipe=recipe)
    menace.learn((4, 0, 3, 1, 5), [Player.X])
    first = recipe.first
    assert menace.beads(box_labelled(".........")) == (first, first, max(0, first + recipe.win))
    state, format_ = (
        LearnerState(menace, earlier=TrainingRun({}, DEFAULT_RECIPE)),
        state_format("menace", BOARD),
    )
    assert format_.unpack(format_.pack(state)) == state


def test_a_recipe_with_an_empty_box_is_refused():
    format_ = state_format("menace", BOARD)
    with pytest.raises(ValueError, match='"first"'):
        format_.unpack(format_.pack(LearnerState(Menace(recipe=Recipe(first=0)))))


def test_the_second_version_opens():
    sample = Path(__file__).parents[2] / "samples" / "menace-2.json"
    state = state_format("menace", BOARD).read(sample)
    assert (state.learner.recipe, state.earlier.recipe) == (Recipe(win=5), DEFAULT_RECIPE)
    assert list(state.earlier.evaluations) == [3]
    assert state.partners == state.earlier.partners == set()


@pytest.mark.parametrize("name", ["menace", "self-taught"])
def test_the_third_version_opens_with_its_partners(name):
    state = state_format(name, BOARD).read(Path(__file__).parents[2] / "samples" / f"{name}-3.json")
    assert (state.partners, state.earlier.partners) == ({"bot", "easy"}, {"itself"})


def test_every_kind_of_bead_has_a_shape_of_its_own():
    assert len(set(BEAD_SHAPES)) == max(
        len(box.colours) for side in Player for box in boxes_of(side)
    )
