from collections import Counter
from functools import reduce
from itertools import combinations, product

import pytest

from game.ai import Budget, after_block, assess, cells_to_block, fork_cells
from game.coach import JUDGING_NODES, Defend, Win, all_lessons
from game.rules import BOARDS, LineKind, Position, cell_name, cells_of, kind_of, mask_of
from game.variants.classic.goals import Threaten
from game.variants.qubic.forcing import find_forcing_win
from tests.support.positions import after

STEPS = {
    str(step.title): step
    for lesson in all_lessons()
    for step in lesson.steps
    if step.board in BOARDS
}
CORNERS, EDGES = "a1 c1 a3 c3", "b1 a2 c2 b3"

# The moves that each step's words describe.
ANSWERS = {
    "Inside a layer": "c1.1",
    "Straight down": "c1.2",
    "Down the stairs": "c3.3",
    "Corner to corner": "a3.3",
    "Four to a side": "b3.3",
    "Their lines too": "c2.3",
    "Make a threat": "b1 c1 a2 c2 a3 b3",
    "Block a threat": "a3",
    "Fork": "a2 a3",
    "Fork in the cube": "d1.1",
    "Stop a fork": "a4.1 a4.4 d4.4",
    "Against a corner": "b2",
    "Against the centre": CORNERS,
    "Opposite corners": EDGES,
    "Behind the centre": "c1 a3",
    "Two edges": "a1 c1 a3",
    "A whole game": "c1 a2 b2 c3",
    "Threat, then fork": "b1.1 d1.1",
    "Watch the block": "b3.1",
    "A longer run": "d1.1 c4.1",
    "Stop a run": "a4.1",
    "The four rules": "b2.2",
    "Mind the block": "b1.1 a2.1 b2.1 c2.1 b3.1 a1.2 b1.2 c1.2 a2.2 a3.2 b1.3 a2.3",
    "From memory": "b2.2",
    "Seven lines": (
        "a1.1 d1.1 a4.1 d4.1 b2.2 c2.2 b3.2 c3.2 b2.3 c2.3 b3.3 c3.3 a1.4 d1.4 a4.4 d4.4"
    ),
    "Still open": "c2.2 b3.2 c3.2 b2.3 c2.3 b3.3",
    "An upright plane": "a4.4",
    "A slanted plane": "a1.1 d4.4",
    "Three is a warning": "d1.2 b2.2 c2.2 d2.2 c3.2",
    "A threat only delays": "c3.2 a4.2",
    "Two planes at once": "a1.1",
    "Strike first": "a1.4 b2.4",
}


def start(title):
    return after(STEPS[title].board, STEPS[title].moves)


def names(position, cells):
    return " ".join(cell_name(position.board, cell) for cell in cells)


@pytest.mark.parametrize("title", STEPS)
def test_the_engine_accepts_just_the_moves_that_a_step_describes(title):
    goal, position = STEPS[title].goal, start(title)
    assert names(position, goal.solutions(position)) == ANSWERS[title]
    assert reduce(Position.play, goal.demonstrate(position, seed=1).moves, position) != position
    if isinstance(goal, Win):
        assert (
            position.board.engine().win_length(position, Budget(JUDGING_NODES), goal.moves)
            == goal.moves
        )


@pytest.mark.parametrize("title", [title for title in STEPS if STEPS[title].goal == Defend()])
def test_every_wrong_defence_is_played_out_to_a_loss(title):
    position = start(title)
    for cell in set(position.legal_moves()) - set(Defend().solutions(position)):
        replies = Defend().judge(position, cell, seed=1).replies
        assert reduce(Position.play, (cell, *replies), position).winner is position.to_move.opponent


@pytest.mark.parametrize("title", [name for name in STEPS if isinstance(STEPS[name].goal, Defend)])
def test_no_right_defence_is_proven_to_lose(title):
    position = start(title)
    for cell in Defend().solutions(position):
        assert assess(position.play(cell)).winner is not position.to_move.opponent


@pytest.mark.parametrize(
    ("title", "headlines"),
    [
        ("Inside a layer", {"That completes no line": 22}),
        ("A longer run", {"Not a threat": 52, "Too slow": 2}),
    ],
)
def test_a_wrong_try_at_a_win_gets_a_plain_answer_of_one_move(title, headlines):
    goal, position = STEPS[title].goal, start(title)
    wrong = set(position.legal_moves()) - set(goal.solutions(position))
    answers = [goal.judge(position, cell, seed=1) for cell in wrong]
    assert Counter(answer.words[0] for answer in answers) == headlines
    assert {len(answer.replies) for answer in answers} == {1}


def test_the_first_lesson_shows_the_kinds_of_line_that_it_names_and_counts_them_right():
    ends = [
        start(str(step.title)).play(ANSWERS[str(step.title)]) for step in all_lessons()[0].steps[:5]
    ]
    assert [kind_of(end.board, *end.winning_lines) for end in ends] == [
        LineKind.FLAT_DIAGONAL,
        LineKind.VERTICAL,
        LineKind.DIAGONAL_ACROSS_LAYERS,
        LineKind.SPACE_DIAGONAL,
        LineKind.DIAGONAL_ACROSS_LAYERS,
    ]
    cube = BOARDS["3x3x3"]
    kinds = Counter(kind_of(cube, line) for line in cube.lines)
    flat = kinds[LineKind.STRAIGHT] + kinds[LineKind.FLAT_DIAGONAL]
    assert (flat, kinds.total() - flat) == (24, 25)
    assert (kinds[LineKind.DIAGONAL_ACROSS_LAYERS], kinds[LineKind.SPACE_DIAGONAL]) == (12, 4)


@pytest.mark.parametrize(
    ("title", "forks"),
    [("Stop a fork", "a4.4"), ("Opposite corners", "c1 a3"), ("Two edges", "a1")],
)
def test_the_forks_that_a_step_warns_of_are_there(title, forks):
    position = start(title)
    assert names(position, cells_of(fork_cells(position.board, *position.sides[::-1]))) == forks


def test_the_centre_or_else_a_corner_answers_every_opening():
    for opening in f"{CORNERS} {EDGES}".split():
        position = after("3x3", opening)
        assert "b2" in names(position, Defend().solutions(position))
    centre = after("3x3", "b2")
    assert names(centre, Defend().solutions(centre)) == CORNERS


def test_a_block_in_the_run_to_watch_is_a_threat_that_ends_it():
    blocked = after_block(start("Watch the block").play("d1.1"))
    assert cells_to_block(blocked)
    assert not find_forcing_win(*blocked.sides, Budget(JUDGING_NODES))


def test_the_run_to_stop_is_the_one_that_won():
    assert start("Stop a run").o == start("Threat, then fork").x


def test_four_marks_alone_in_a_plane_very_often_force_a_win():
    fours = set(combinations(range(16), 4)) - set(BOARDS["4x4x4"].lines)
    wins = [find_forcing_win(mask_of(four), 0, Budget(JUDGING_NODES)) for four in fours]
    assert sum(map(bool, wins)) > 0.75 * len(wins)


CUBE = BOARDS["4x4x4"]
CORNERS_LEFT = ["d1.1", "a4.1", "d4.1", "a1.4", "d1.4", "a4.4"]
PLACES = list(product(range(4), repeat=3))  # Layer, row and column, by cell.
RICH = mask_of(cell for cell in range(64) if len(CUBE.masks_through[cell]) == 7)


def plane(layer, row, column, total):
    """The cells where these multiples of layer, row and column, from 0, add up to `total`."""
    sums = (layer * z + row * y + column * x for z, y, x in PLACES)
    return mask_of(cell for cell, each in enumerate(sums) if each == total)


def has_run(attacker, defender):
    return bool(find_forcing_win(attacker, defender, Budget(JUDGING_NODES)))


def test_the_rich_cells_are_the_corners_and_the_middle():
    assert Counter(map(len, CUBE.masks_through)) == {4: 48, 7: 16}
    alike = [set(place) <= {0, 3} or set(place) <= {1, 2} for place in PLACES]
    assert alike == [bool(RICH >> cell & 1) for cell in range(64)]


def test_a_poorer_cell_is_told_its_open_lines():
    goal, position = STEPS["Still open"].goal, start("Still open")
    for name, count in {"b1.1": 4, "d4.3": 3, "b2.2": 6, **dict.fromkeys(CORNERS_LEFT, 6)}.items():
        answer = goal.judge(position, position.cell_for(name), seed=1)
        assert not answer.right
        assert answer.words[1] == f"{name} lies on {count} free lines. Another cell lies on 7."


def test_the_planes_are_as_many_and_as_rich_as_the_lesson_says():
    slopes = [slope for slope in product((-1, 0, 1), repeat=3) if slope > (0, 0, 0)]
    found = Counter()
    for slope, total in product(slopes, range(-6, 10)):
        if (cells := plane(*slope, total)).bit_count() == 16:
            kind = "slanted" if slope.count(0) < 2 else "layer" if slope[0] else "upright"
            lines = sum(line & cells == line for line in CUBE.line_masks)
            found[kind, lines, (cells & RICH).bit_count()] += 1
    assert found == {("layer", 10, 4): 4, ("upright", 10, 4): 8, ("slanted", 10, 8): 6}


@pytest.mark.parametrize(
    ("title", "cells"),
    [
        ("An upright plane", plane(0, 1, 0, 3)),
        ("A slanted plane", plane(1, -1, 0, 0)),
        ("Strike first", plane(1, 0, 0, 3)),
    ],
)
def test_a_win_lies_in_the_plane_that_its_step_names(title, cells):
    position = start(title)
    mine, theirs = position.sides
    played = mask_of(STEPS[title].goal.demonstrate(position, seed=1).moves)
    assert (mine | played) & ~cells == theirs & cells == 0


@pytest.mark.parametrize(
    ("title", "planes", "marks"),
    [
        ("Three is a warning", [plane(1, 0, 0, 1)], 3),
        ("A threat only delays", [plane(1, 0, 0, 1)], 4),
        ("Two planes at once", [plane(1, 0, 0, 0), plane(0, 1, 0, 0)], 3),
    ],
)
def test_x_has_a_run_in_each_plane_named_and_only_a_move_in_them_all_helps(title, planes, marks):
    position = start(title)
    assert not has_run(position.o, position.x)
    for cells in planes:
        assert ((position.x & cells).bit_count(), position.o & cells) == (marks, 0)
        run = find_forcing_win(position.x & cells, position.o, Budget(JUDGING_NODES))
        assert mask_of((*run, *Defend().solutions(position))) & ~cells == 0


def test_each_threat_that_only_delays_leaves_x_a_run():
    position = start("A threat only delays")
    blocked = [after_block(position.play(cell)) for cell in Threaten().solutions(position)]
    assert [has_run(each.x, each.o) for each in blocked] == [True, True]


def test_x_is_about_to_fork_when_o_strikes_first():
    position = start("Strike first")
    assert fork_cells(CUBE, position.x, position.o) & plane(1, 0, 0, 0)
