"""What the player hears. The game is played by clicks and keys, with the speaker replaced."""

from dataclasses import replace

import pytest

from game.ai.learning.strategies import create_strategy
from game.coach import all_lessons, all_puzzles
from game.ui.scenes.training import LessonScene, PuzzleScene
from tools.harness.driver import Driver
from tools.harness.tour import LOST_TO_A_FORK, choose, follow, game, press, review

DRAWN = "b2 a1 c1 a3 a2 c2 b1 b3 c3"


class RecordingAudio:
    def __init__(self):
        self.played = []

    def __call__(self, path, volume):
        self.played.append((path.stem, volume))


@pytest.fixture
def driver(home):
    driver = Driver(home, (360, 640))
    driver.context.host = replace(driver.context.host, play_sound=RecordingAudio())
    return driver


def heard(driver, *routes):
    """The sounds that follow from these steps, with time for any answer."""
    played = driver.context.host.play_sound.played
    played.clear()
    follow(driver, routes).wait(2)
    return [name for name, _ in played]


def click(*cells):
    return lambda driver: driver.play(*cells)


def test_each_side_has_its_sound_and_a_taken_cell_is_refused(driver):
    follow(driver, [game("3x3")])
    assert heard(driver, click("b2")) == ["x"]
    assert heard(driver, press("1")) == ["o"]
    assert heard(driver, click("b2")) == ["refused"]


def test_undo_redo_hint_and_new_have_their_sounds(driver):
    follow(driver, [game("3x3", "b2")])
    assert heard(driver, press("u")) == ["undo"]
    assert heard(driver, press("u")) == []
    assert heard(driver, press("r")) == ["undo"]
    assert heard(driver, press("h")) == ["hint"]
    assert heard(driver, press("n")) == ["click"]


@pytest.mark.parametrize(
    ("x", "o", "moves", "sounds"),
    [
        ("human", "human", "a1 a2 b1 b2 c1", ["x", "win"]),
        ("human", "human", "a1 a2 b1 b2 c3 c2", ["o", "win"]),
        ("human", "human", DRAWN, ["x", "draw"]),
        ("human", "perfect", "a1 b1 a2", ["x", "o", "lose", "perfect-cheer"]),
    ],
)
def test_an_ending_is_heard_after_its_move_and_not_again_on_redo(driver, x, o, moves, sounds):
    earlier, last = moves.rsplit(maxsplit=1)
    follow(driver, [game("3x3", earlier, x, o)])
    assert heard(driver, click(last)) == sounds
    assert heard(driver, press("u", "r")) == ["undo", "undo"]


def test_beating_an_ai_is_a_win(driver):
    follow(driver, [game("3x3x3", o="random")])
    while not (position := driver.scene.game.position).is_over:
        sounds = heard(driver, click(create_strategy("perfect", 1).choose_move(position)))
    assert sounds == ["x", "win", "random-cheer"]


def test_a_rematch_that_changes_the_marks_is_heard(driver):
    follow(driver, [game("3x3", "a1 a2 b1 b2 c1")])
    assert heard(driver, press("n")) == ["swap"]


@pytest.mark.parametrize("expert", [False, True])
def test_a_character_greets_and_worries_aloud_but_not_to_an_expert(driver, expert):
    driver.context.change_settings(expert=expert)
    assert heard(driver, game("3x3", o="perfect")) == ["perfect-hello"] * (not expert)
    assert heard(driver, click("a1")) == ["x", "o"]
    assert heard(driver, click("b1")) == ["x", *["perfect-worry"] * (not expert), "o"]


def try_again(driver, moves, kept):
    steps = press("HOME", *["RIGHT"] * (kept + 1))
    follow(driver, [game("3x3", moves), review, steps, choose("try-again")])
    assert driver.scene.game.position.move_count == kept


def test_try_again_sounds_like_a_game(driver):
    try_again(driver, LOST_TO_A_FORK, 2)
    assert heard(driver, click("a1")) == ["refused"]
    assert heard(driver, press("h")) == ["hint"]
    assert heard(driver, click("b2")) == ["x", "right", "perfect-worry", "o"]
    assert heard(driver, press("u")) == ["undo"]


@pytest.mark.parametrize(
    ("moves", "kept", "cell", "ending"),
    [(LOST_TO_A_FORK, 6, "c1", "win"), (LOST_TO_A_FORK, 5, "c1", "lose"), (DRAWN, 8, "c3", "draw")],
)
def test_try_again_ends_with_the_players_result(driver, moves, kept, cell, ending):
    try_again(driver, moves, kept)
    sounds = [name for name in heard(driver, click(cell)) if name not in ("x", "o")]
    assert sounds[0] == ending


def test_a_puzzle_sounds_its_hint_a_wrong_move_a_retry_and_the_solution(driver):
    puzzle = next(
        each
        for each in all_puzzles()
        if each.board.side == 4 and each.depth == 1 and each.kind == "win"
    )
    driver.context.open(PuzzleScene(driver.context, puzzle, ""))
    position = driver.scene.attempt.position
    right, mark = puzzle.goal.solutions(position), position.to_move.lower()
    wrong = max(set(position.legal_moves()) - set(right))
    assert heard(driver, press("h")) == ["hint"]
    assert heard(driver, click(puzzle.moves[0])) == ["refused"]
    assert heard(driver, click(wrong))[:2] == [mark, "refused"]
    assert heard(driver, press("r")) == ["undo"]
    assert heard(driver, click(right[0])) == [mark, "solved"]


def test_a_lessons_last_step_sounds_unlike_the_others(driver):
    lesson, endings = all_lessons()[0], []
    driver.context.open(LessonScene(driver.context, lesson))
    for _ in lesson.steps:
        attempt = driver.scene.attempt
        endings += heard(driver, click(attempt.goal.solutions(attempt.position)[0]))[1:]
        driver.press("n")
    assert endings == ["right"] * (len(lesson.steps) - 1) + ["lesson"]


def test_sounds_follow_the_volume_and_mute(driver):
    driver.context.change_settings(volume=40)
    follow(driver, [game("3x3", "b2"), press("m"), click("a1"), press("m"), click("c1")])
    assert driver.context.host.play_sound.played == [("x", 0.4), ("x", 0.4)]
