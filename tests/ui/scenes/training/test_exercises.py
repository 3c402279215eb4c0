import re
from datetime import date, datetime

import pytest

from game.coach import Stage, all_lessons, all_puzzles, daily_puzzle, puzzles_of, puzzles_under
from game.records import PROGRESS_FILE, PROGRESS_FORMAT, StoredProgress, own_file
from game.rules import cell_name
from game.ui.scenes.training import (
    LessonListScene,
    LessonScene,
    PuzzleListScene,
    PuzzleScene,
    daily_status,
    progress_of,
)
from game.ui.toolkit import BODY, Canvas
from game.variants.classic.lessons import GRADES
from game.words import date_text
from tools.harness.driver import Driver

SMALL_WINDOWS = (360, 640), (640, 360), (640, 480)
ARROWS = {"column": ("LEFT", "RIGHT"), "row": ("UP", "DOWN"), "layer": ("PAGEUP", "PAGEDOWN")}


def first(kind, depth):
    on_big_cube = (puzzle for puzzle in all_puzzles() if puzzle.board.side == 4)
    return next(puzzle for puzzle in on_big_cube if (puzzle.kind, puzzle.depth) == (kind, depth))


def at_puzzle(home, puzzle, **options):
    driver = Driver(home, **options)
    driver.context.open(PuzzleScene(driver.context, puzzle, progress_of(driver.context)))
    driver.step()
    return driver


def done(driver):
    progress = progress_of(driver.context)
    progress.refresh()
    return progress.done


def numbers_in(text):
    return [int(number) for number in re.findall(r"\d+", text)]


def solutions(driver):
    attempt = driver.scene.attempt
    return attempt.goal.solutions(attempt.position)


def wrong_move(driver):
    return max(set(driver.scene.attempt.position.legal_moves()) - set(solutions(driver)))


def play_out(driver):
    driver.until(lambda: not driver.context.jobs.busy and not driver.scene.attempt.replies)


def type_cell(driver, cell):
    board, view = driver.scene.attempt.position.board, driver.scene.view
    for axis, (back, on) in ARROWS.items():
        steps = getattr(board.place_of(cell), axis) - getattr(board.place_of(view.cursor), axis)
        driver.press(*[on if steps > 0 else back] * abs(steps))
    driver.press("RETURN")


def tap_cell(driver, cell):
    for _ in range(2):
        driver.click_at(driver.centre_of_cell(cell), touch=True)


def solve(driver, play=Driver.play):
    while driver.scene.attempt.stage is not Stage.SOLVED:
        play(driver, solutions(driver)[-1])
        play_out(driver)


@pytest.mark.parametrize("play", [Driver.play, type_cell, tap_cell])
def test_a_run_is_solved_by_mouse_keys_or_touch_and_remembered(home, play):
    puzzle = first("win", 4)
    driver = at_puzzle(home, puzzle, size=(360, 640))
    solve(driver, play)
    assert driver.scene.attempt.stage is Stage.SOLVED
    assert done(driver) == {puzzle.key}
    driver.press("RETURN")  # The first only skips the moment.
    assert driver.scene.puzzle == puzzle
    driver.press("RETURN")
    assert driver.scene.puzzle == all_puzzles()[all_puzzles().index(puzzle) + 1]


def test_a_wrong_defence_is_played_out_with_its_lines_and_then_retried(home):
    puzzle = first("defend", 1)
    driver = at_puzzle(home, puzzle)
    driver.play(wrong_move(driver))
    play_out(driver)
    assert driver.scene.attempt.stage is Stage.WRONG
    assert driver.scene.picture().position.winning_lines
    driver.press("RETURN")
    assert (driver.scene.attempt.moves, done(driver)) == (puzzle.moves, set())
    driver.play(*solutions(driver))
    play_out(driver)
    assert driver.scene.picture().strokes
    assert done(driver) == {puzzle.key}


def test_a_retry_in_mid_run_takes_back_only_the_mistake(home):
    driver = at_puzzle(home, first("win", 3))
    driver.play(solutions(driver)[0])
    assert driver.scene.picture().strokes
    play_out(driver)
    reached, words = driver.scene.attempt.moves, driver.scene.status()
    driver.play(wrong_move(driver))
    driver.settle()
    driver.press("r")
    assert (driver.scene.attempt.moves, driver.scene.status()) == (reached, words)
    driver.press("r")
    assert driver.scene.attempt.moves == driver.scene.puzzle.moves


def test_hints_give_the_layer_and_then_the_cell(home):
    driver = at_puzzle(home, first("win", 2))
    cell = solutions(driver)[0]
    driver.press("h")
    driver.settle()
    assert numbers_in(driver.scene.status()[0]) == [cell // 16 + 1]
    assert {tinted // 16 for tinted in driver.scene.picture().tints} == {cell // 16}
    driver.press("h")
    driver.settle()
    assert cell_name(driver.scene.puzzle.board, cell) in driver.scene.status()[0]
    assert set(driver.scene.picture().rings) == {cell} == {driver.scene.view.cursor}


def test_watching_the_solution_does_not_count_as_solving(home):
    driver = at_puzzle(home, first("win", 3))
    driver.press("w")
    play_out(driver)
    assert driver.scene.attempt.position.winner
    assert not done(driver)
    driver.press("RETURN")
    solve(driver)
    assert done(driver)


def test_taken_cells_and_clicks_while_judging_change_nothing(home):
    puzzle = first("win", 3)
    driver = at_puzzle(home, puzzle)
    driver.worker.stalled = True
    right, wrong = solutions(driver)[0], wrong_move(driver)
    driver.play(puzzle.moves[0], right, wrong)
    assert driver.scene.attempt.moves == (*puzzle.moves, right)


@pytest.mark.parametrize(("keys", "moves_after"), [(("F1", "F1"), 2), (("r",), 0), (("n",), 0)])
def test_leaving_while_a_move_is_judged_neither_loses_nor_misplaces_it(home, keys, moves_after):
    driver = at_puzzle(home, first("win", 3))
    driver.worker.stalled = True
    driver.play(solutions(driver)[0])
    driver.press(*keys)
    driver.worker.stalled = False
    play_out(driver)
    assert driver.scene.attempt.awaits_move
    assert len(driver.scene.attempt.moves) == len(driver.scene.puzzle.moves) + moves_after


def test_the_list_leads_to_the_next_unsolved_puzzle_and_ticks_it(home):
    driver = Driver(home)
    for puzzle in puzzles_of(GRADES[0]):
        progress_of(driver.context).record(puzzle.key)
    driver.click("puzzles")
    driver.press("RETURN")
    assert driver.scene.puzzle == puzzles_of(GRADES[1])[0]
    solve(driver)
    driver.press("ESCAPE")
    assert (driver.widget("puzzle-1").done, driver.widget("puzzle-2").done) == (True, False)


def test_the_daily_puzzle_comes_from_the_date(home):
    driver, day = Driver(home), date(2030, 3, 7)
    driver.context.records.clock = lambda: datetime(2030, 3, 7, 23, 59)
    driver.click("puzzles")
    driver.click("daily")
    assert driver.scene.puzzle == daily_puzzle(day)
    assert date_text(day, "MMMMd") in driver.scene.caption()


def test_the_daily_puzzle_has_its_own_record_and_a_streak(home):
    driver = Driver(home)
    progress_of(driver.context).record(daily_puzzle(date(2030, 3, 7)).key)
    driver.click("puzzles")
    for day, before, after in ((7, 0, 1), (8, 1, 2), (10, 0, 1)):
        driver.context.records.clock = lambda day=day: datetime(2030, 3, day)
        assert daily_status(driver.context) == (False, before)
        for _ in range(2):
            driver.click("daily")
            while (attempt := driver.scene.attempt).stage is not Stage.SOLVED:
                driver.play(attempt.goal.solutions(attempt.position)[0])
                play_out(driver)
            driver.wait(3)
            driver.click("next")
            assert (daily_status(driver.context), driver.widget("daily").done) == (
                (True, after),
                True,
            )


@pytest.fixture
def cut_short(monkeypatch):
    """Collects each text that is drawn in too little room."""
    found, draw = set(), Canvas.text

    def checked(canvas, text, box, type_=BODY, *rest, **options):
        if canvas.text_width(text, type_) > box.width + 2:
            found.add(text)
        draw(canvas, text, box, type_, *rest, **options)

    monkeypatch.setattr(Canvas, "text", checked)
    return found


def show_in_small_windows(driver):
    for size in SMALL_WINDOWS:
        driver.resize(size)


def test_every_lesson_is_played_by_keys_in_turn_with_no_word_cut_short(home, cut_short):
    driver = Driver(home, size=(640, 360))
    driver.context.change_settings(reduced_motion=True)
    driver.context.open(LessonListScene(driver.context))
    for lesson in all_lessons():
        show_in_small_windows(driver)
        driver.press("RETURN")
        assert driver.scene.lesson == lesson
        for _ in lesson.steps:
            assert lesson.key not in done(driver)
            assert not driver.widget("next").enabled
            show_in_small_windows(driver)
            solve(driver, type_cell)
            show_in_small_windows(driver)
            driver.step(seconds=3)  # The last step has a moment, and then its words.
            show_in_small_windows(driver)
            driver.press("RETURN")
        assert not isinstance(driver.scene, LessonScene)
        assert driver.widget(lesson.key).done
    assert done(driver) == {lesson.key for lesson in all_lessons()}
    assert not cut_short


def test_a_lesson_resumes_at_its_step_when_left_and_after_a_restart_and_again_when_retaken(home):
    def opened(driver):
        driver.click(lesson.key)
        return driver.scene.status()[0]

    lesson = all_lessons()[0]
    for step in lesson.steps + lesson.steps[:2]:
        driver = Driver(home)
        driver.click("lessons")
        assert opened(driver) == step.title.english
        assert not driver.widget("next").enabled
        solve(driver)
        driver.press("ESCAPE")
        assert opened(driver) == (lesson.steps * 2)[lesson.steps.index(step) + 1].title.english
    assert done(driver) == {lesson.key}


def test_a_stored_step_past_the_end_of_a_lesson_opens_its_last(home):
    driver, lesson = Driver(home), all_lessons()[0]
    progress_of(driver.context).record_step(lesson.key, 99)
    driver.click("lessons")
    driver.click(lesson.key)
    assert driver.scene.status()[0] == lesson.steps[-1].title.english


def test_no_word_of_the_puzzles_is_cut_short(home, cut_short):
    driver = Driver(home)
    driver.context.records.clock = lambda: datetime(2030, 9, 30)
    driver.context.open(PuzzleListScene(driver.context))
    driver.press("DOWN")
    for _ in GRADES:
        driver.press("RIGHT")
        show_in_small_windows(driver)
    driver.click("daily")
    show_in_small_windows(driver)
    for puzzle in (first("win", 10), first("defend", 3)):
        driver = at_puzzle(home, puzzle)
        show_in_small_windows(driver)
        driver.play(wrong_move(driver))
        play_out(driver)
        show_in_small_windows(driver)
    assert not cut_short


def test_no_word_of_a_wrong_try_or_a_solution_is_cut_short(home, cut_short):
    recipe = Driver(home / "recipe")
    recipe.context.open(LessonScene(recipe.context, all_lessons()[4], progress_of(recipe.context)))
    recipe.step()
    solve(recipe)
    recipe.press("RETURN")
    recipe.play(26)
    play_out(recipe)
    assert recipe.scene.attempt.stage is Stage.WRONG
    assert numbers_in(recipe.scene.status()[0]) == [2]  # The rule that it breaks.
    show_in_small_windows(recipe)
    for puzzle in (first("win", 1), first("defend", 1), first("defend", 5)):
        driver = at_puzzle(home, puzzle)
        driver.play(wrong_move(driver))
        play_out(driver)
        show_in_small_windows(driver)
        driver.press("w")
        play_out(driver)
        assert ("stops" in driver.scene.status()[1]) == (puzzle.kind == "defend")
        show_in_small_windows(driver)
    assert not cut_short


def test_with_everything_solved_any_puzzle_can_still_be_played(home):
    driver = Driver(home)
    everything = frozenset(puzzle.key for puzzle in all_puzzles())
    driver.context.folder.save(
        own_file(driver.context.player.player, PROGRESS_FILE),
        PROGRESS_FORMAT,
        StoredProgress(everything, {}),
    )
    driver.click("puzzles")
    assert not driver.widget("next-unsolved").enabled
    driver.click("puzzle-2")
    driver.press("n")
    assert driver.scene.puzzle == puzzles_of(GRADES[0])[2]
    caption, fresh = driver.scene.caption(), at_puzzle(home / "fresh", driver.scene.puzzle)
    assert numbers_in(caption) == [3, len(puzzles_of(GRADES[0]))]
    assert caption != fresh.scene.caption()  # It says that this one is solved.


@pytest.mark.parametrize(("rules", "turns"), [("most-lines", 1), ("gravity", 2)])
def test_each_game_has_its_own_list_and_the_next_puzzle_stays_in_it(home, cut_short, rules, turns):
    driver, puzzles = Driver(home), puzzles_under(rules)
    for puzzle in puzzles[1:-1]:
        progress_of(driver.context).record(puzzle.key)
    driver.click("puzzles")
    driver.scene.focus = "rules"
    driver.press(*["RIGHT"] * turns, "n")
    assert driver.scene.puzzle == puzzles[0]
    driver.press("n")
    assert driver.scene.puzzle == puzzles[-1]
    driver.play(wrong_move(driver))
    play_out(driver)
    show_in_small_windows(driver)
    driver.press("r")
    solve(driver)
    driver.press("RETURN", "RETURN")
    assert driver.scene.puzzle == puzzles[0]
    driver.press("ESCAPE")
    show_in_small_windows(driver)
    assert (driver.widget("puzzle-1").done, driver.widget("puzzle-2").done) == (False, True)
    assert not cut_short


def test_a_hint_among_pegs_gives_the_row_of_pegs(home):
    driver = at_puzzle(home, puzzles_under("gravity")[0])
    driver.press("h")
    driver.settle()
    picture, (cell,) = driver.scene.picture(), solutions(driver)
    assert cell in picture.tints
    assert set(picture.tints) <= set(picture.position.legal_moves())
    assert {tinted % 16 // 4 for tinted in picture.tints} == {cell % 16 // 4}


def test_a_puzzle_that_fills_the_cube_celebrates_at_the_end(home):
    driver = at_puzzle(home, puzzles_under("most-lines")[0])
    attempt = driver.scene.attempt
    driver.play(*solutions(driver))
    driver.until(lambda: attempt.stage is Stage.SOLVED)
    assert attempt.replies
    assert not driver.scene.end_animation.ending
    play_out(driver)
    assert attempt.position.is_over
    assert driver.scene.end_animation.ending


@pytest.mark.parametrize(("rules", "sound"), [("gravity", "bead"), ("most-lines", "line")])
def test_a_solution_sounds_as_a_game_of_its_rules_does(home, monkeypatch, rules, sound):
    driver, heard = at_puzzle(home, puzzles_under(rules)[0]), []
    monkeypatch.setattr(driver.context, "play_sound", heard.append)
    driver.press("w")
    play_out(driver)
    driver.wait(1)
    assert {"bead", "line"} & set(heard) == {sound}


def test_a_puzzle_with_a_title_stands_alone_and_leads_back(home):
    driver, puzzle = Driver(home), first("win", 1)
    below, progress = driver.scene, progress_of(driver.context)
    driver.context.open(PuzzleScene(driver.context, puzzle, progress, "Alone"))
    assert driver.scene.caption() == "Alone"
    solve(driver)
    driver.press("n")
    assert (driver.scene, done(driver)) == (below, {puzzle.key})
