"""What a lesson's words name is on its board."""

import pytest

from game.coach import Attempt, all_lessons, illustrated
from game.match import Picture
from game.rules import VARIANTS
from game.rules.move_list import read_moves

STEPS = {step.title.english: step for lesson in all_lessons() for step in lesson.steps}


def drawn(step, tried=None):
    board = VARIANTS[step.board]
    attempt = Attempt(board, read_moves(board, step.moves), step.goal)
    if tried:
        attempt.try_move(attempt.position.cell_for(tried))
        attempt.hear(attempt.question(0)())
    return illustrated(Picture(attempt.position), step, attempt)


@pytest.mark.parametrize("title", STEPS)
def test_every_part_of_a_figure_draws_something(title):
    step = STEPS[title]
    parts = {*step.shows.split(), *step.proves.split()} - {"*"}
    assert parts
    for part in parts:
        picture = drawn(step._replace(shows=part))
        assert picture.tints or picture.strokes, part
        if "-" in part and title not in ("Corner to corner", "Down the stairs"):
            marks = set(map(picture.position.mark_at, picture.strokes[0].line)) - {None}
            assert len(marks) == 1, part


def test_seven_lines_are_drawn_and_sixteen_rich_cells_lit():
    step = STEPS["Seven lines"]
    assert [len(drawn(step, cell).strokes) for cell in (None, "b1.1", "b2.2")] == [7, 4, 7]
    rich = drawn(step, "b2.2").tints
    assert [len(VARIANTS["4x4x4"].masks_through[cell]) for cell in rich] == [7] * 16


def test_the_six_cells_that_keep_seven_lines_are_the_answers():
    step = STEPS["Still open"]
    assert set(drawn(step, "b3.2").tints) == set(step.goal.solutions(drawn(step).position))


def test_an_upright_plane_has_its_ten_lines():
    step = STEPS["An upright plane"]
    assert len(drawn(step._replace(shows=step.proves)).strokes) == 10
