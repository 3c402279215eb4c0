import re
from datetime import date, datetime, timedelta

import pytest

from game.coach import (
    SET_SIZE,
    Stage,
    all_lessons,
    all_puzzles,
    puzzle_sets,
    puzzles_in,
    puzzles_on,
    solved_in,
)
from game.match import Ink
from game.records import PROGRESS_FILE, PROGRESS_FORMAT, StoredProgress, own_file
from game.rules import VARIANTS, LineKind
from game.ui.scenes.common import ConfirmDialog
from game.ui.scenes.training import (
    LessonScene,
    PuzzleScene,
    RunScene,
    daily_status,
    open_daily_puzzle,
    open_lesson,
    open_practice,
    open_puzzle_set,
    progress_of,
    puzzle_rating,
)
from game.ui.toolkit import BODY, Canvas
from game.words import date_text
from tools.harness.driver import Driver

SMALL_WINDOWS = (360, 640), (640, 360), (640, 480)
ARROWS = {"column": ("LEFT", "RIGHT"), "row": ("UP", "DOWN"), "layer": ("PAGEUP", "PAGEDOWN")}


def first(kind, depth, board="4x4x4"):
    puzzles = puzzles_on(VARIANTS[board])
    return next(puzzle for puzzle in puzzles if (puzzle.kind, puzzle.depth) == (kind, depth))


def opening(driver, way, *arguments):
    way(driver.context, *arguments)
    driver.step()
    return driver.scene


def open_run(context):
    context.open(RunScene(context))


def best_run(context):
    return progress_of(context).stored.best_run


def set_clock(driver, now):
    driver.context.records.clock = lambda: now


def at_puzzle(home, puzzle, **options):
    driver = Driver(home, **options)
    driver.context.open(PuzzleScene(driver.context, puzzle, "Alone"))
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
    assert driver.context.scenes == [driver.scene]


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


def test_hints_give_the_layer_and_then_the_cell(home):
    driver = at_puzzle(home, first("win", 2))
    cell = solutions(driver)[0]
    driver.press("h")
    driver.settle()
    assert numbers_in(driver.scene.status()[0]) == [cell // 16 + 1]
    assert {tinted // 16 for tinted in driver.scene.picture().tints} == {cell // 16}
    driver.press("h")
    driver.settle()
    assert driver.scene.picture().rings == {cell: Ink.HINT}
    assert driver.scene.view.cursor == cell


def test_a_verdict_has_its_own_colour_and_picture(home):
    driver = at_puzzle(home, first("win", 1))
    wrong, (right,) = wrong_move(driver), solutions(driver)
    for cell, ink, emblem in ((wrong, Ink.WRONG, "icons/oops"), (right, Ink.RIGHT, "icons/tick")):
        driver.press("r")
        driver.play(cell)
        play_out(driver)
        assert (driver.scene.card().owner, driver.scene.card().emblem) == (ink, emblem)
        assert driver.scene.picture().rings == {cell: ink}


def test_a_shown_solution_earns_no_tick_in_any_window_until_a_day_has_passed(home):
    puzzle = first("win", 2)
    driver, other = at_puzzle(home, puzzle), at_puzzle(home, puzzle)
    driver.press("w")
    play_out(driver)
    assert driver.scene.attempt.position.winner
    driver.press("RETURN")
    for each in (driver, other, at_puzzle(home, puzzle)):
        solve(each)
        assert not done(each)
    later = at_puzzle(home, puzzle)
    set_clock(later, datetime.now() + timedelta(hours=25))
    solve(later)
    assert done(later) == {puzzle.key}
    assert [each.right for each in progress_of(later.context).stored.tries.values()] == [False]


@pytest.mark.parametrize(("answer", "ticks"), [("keep", 1), ("agree", 0)])
def test_a_tap_on_a_named_cell_asks_before_it_costs_the_tick(home, answer, ticks):
    driver = at_puzzle(home, first("win", 1))
    scene = driver.scene
    driver.play(wrong_move(driver))
    play_out(driver)
    driver.click_at(driver.widget("words").links()[0].centre, touch=True)
    assert isinstance(driver.scene, ConfirmDialog)
    driver.click(answer)
    driver.context.back_to(scene)
    driver.press("r")
    solve(driver)
    assert len(done(driver)) == ticks


def test_taken_cells_and_clicks_while_judging_change_nothing(home):
    puzzle = first("win", 3)
    driver = at_puzzle(home, puzzle)
    driver.worker.stalled = True
    right, wrong = solutions(driver)[0], wrong_move(driver)
    driver.play(puzzle.moves[0], right, wrong)
    assert driver.scene.attempt.moves == (*puzzle.moves, right)


def test_leaving_while_a_move_is_judged_neither_loses_nor_misplaces_it(home):
    driver = at_puzzle(home, first("win", 3))
    driver.worker.stalled = True
    driver.play(solutions(driver)[0])
    driver.press("F1", "F1")
    driver.worker.stalled = False
    play_out(driver)
    assert driver.scene.attempt.awaits_move
    assert len(driver.scene.attempt.moves) == len(driver.scene.puzzle.moves) + 2


@pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
def test_a_set_resumes_and_after_a_handful_leads_back(home, board):
    driver, chosen = Driver(home), puzzle_sets(board)[0]
    below = driver.scene
    for sitting in (2, SET_SIZE - 2):
        driver.context.back_to(below)
        opening(driver, open_puzzle_set, board, chosen)
        driver.press("n")  # One is skipped.
        for _ in range(sitting):
            solve(driver)
            driver.press("n")
    assert driver.scene is below
    assert solved_in(board, chosen, done(driver)) == len(done(driver)) == SET_SIZE


def test_practice_keeps_to_its_kind_of_line_and_follows_the_rating(home):
    board, kind, hardest = VARIANTS["4x4x4"], LineKind.DIAGONAL_ACROSS_LAYERS, []
    for right in (True, False):
        driver = Driver(home / str(right))
        assert puzzle_rating(progress_of(driver.context)) is None
        scene = opening(driver, open_practice, board, kind)
        for _ in range(SET_SIZE - 1):
            assert (scene.puzzle.board, scene.puzzle.line) == (board, kind)
            if not right:
                driver.play(wrong_move(driver))
                play_out(driver)
                driver.press("r")
            solve(driver)
            driver.press("n")
        hardest.append((puzzle_rating(progress_of(driver.context)), scene.puzzle.rating))
    assert all(strong > weak for strong, weak in zip(*hardest, strict=True))


def test_ticks_from_an_earlier_release_give_a_rating_and_a_harder_daily_puzzle(home):
    driver = Driver(home)
    for depth in (3, 4, 5):
        progress_of(driver.context).record(first("win", depth).key)
    assert puzzle_rating(progress_of(driver.context)) > 1000
    assert opening(driver, open_daily_puzzle).puzzle.rating > 700


def test_the_daily_puzzle_suits_a_newcomer_and_stays_all_day(home):
    driver = Driver(home)
    set_clock(driver, datetime(2030, 3, 7, 0, 1))
    puzzle = opening(driver, open_daily_puzzle).puzzle
    assert (puzzle.board.side, puzzle.depth) == (3, 1)
    assert date_text(date(2030, 3, 7), "MMMMd") in driver.scene.caption()
    progress_of(driver.context).record(first("win", 5).key)
    solve(driver)
    later = Driver(home)
    set_clock(later, datetime(2030, 3, 7, 23, 59))
    assert opening(later, open_daily_puzzle).puzzle == puzzle
    set_clock(later, datetime(2030, 3, 8))
    assert opening(later, open_daily_puzzle).puzzle.rating > puzzle.rating


def test_the_daily_puzzle_builds_a_streak_unless_its_solution_is_shown(home):
    driver = Driver(home)
    for day, before, after in ((7, 0, 1), (8, 1, 2), (10, 0, 1), (11, 1, 1)):
        set_clock(driver, datetime(2030, 3, day))
        assert daily_status(driver.context) == (False, before)
        if day == 11:
            opening(driver, open_daily_puzzle)
            driver.press("w")
            driver.settle()
            driver.press("ESCAPE")
        opening(driver, open_daily_puzzle)
        solve(driver)
        driver.press("n")
        assert daily_status(driver.context) == (day != 11, after)


def test_a_run_counts_right_answers_pauses_when_covered_and_keeps_its_best(home):
    driver = Driver(home)
    run = opening(driver, open_run)
    driver.wait(2)
    assert run.seconds_left == 180
    for right in (True, False, True):
        attempt = run.attempt
        driver.play(solutions(driver)[0] if right else wrong_move(driver))
        driver.until(lambda attempt=attempt: run.attempt is not attempt)
    driver.press("F1")
    left = run.seconds_left
    driver.step(seconds=600)
    driver.press("F1")
    assert left - 0.5 < run.seconds_left < 178
    run.seconds_left = 1
    driver.wait(4)
    driver.play(solutions(driver)[0])
    assert not run.attempt.has_begun
    assert (run.score, run.card().owner, best_run(driver.context)) == (2, Ink.GOLD, 2)
    driver.press("n")
    solve(driver)
    assert (driver.scene.score, best_run(driver.context), done(driver)) == (1, 2, set())
    assert len(driver.context.scenes) == 2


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
    for lesson in all_lessons():
        cut_short.clear()  # Home has tests of its own.
        opening(driver, open_lesson, lesson)
        for _ in lesson.steps:
            assert lesson.key not in done(driver)
            assert not driver.widget("next").enabled
            show_in_small_windows(driver)
            solve(driver, type_cell)
            show_in_small_windows(driver)
            driver.step(seconds=3)  # The last step has a moment, and then its words.
            show_in_small_windows(driver)
            assert not cut_short
            driver.press("RETURN")
        assert not isinstance(driver.scene, LessonScene)
    assert done(driver) == {lesson.key for lesson in all_lessons()}


def test_a_lesson_resumes_at_its_step_when_left_and_after_a_restart_and_again_when_retaken(home):
    def opened(driver):
        return opening(driver, open_lesson, lesson).status()[0]

    lesson = all_lessons()[0]
    for step in lesson.steps + lesson.steps[:2]:
        driver = Driver(home)
        assert opened(driver) == step.title.english
        assert not driver.widget("next").enabled
        solve(driver)
        driver.press("ESCAPE")
        assert opened(driver) == (lesson.steps * 2)[lesson.steps.index(step) + 1].title.english
    assert done(driver) == {lesson.key}


def test_a_step_that_was_shown_earns_no_tick_and_comes_round_again(home):
    driver, lesson = Driver(home), all_lessons()[0]
    scene = opening(driver, open_lesson, lesson)
    driver.press("w")
    play_out(driver)
    driver.press("r")
    solve(driver)
    assert (scene.card().emblem, numbers_in(scene.gauge().describe().name)[0]) == ("icons/eye", 0)
    for _ in lesson.steps[1:]:
        driver.press("n")
        solve(driver)
    assert (done(driver), progress_of(driver.context).steps[lesson.key]) == (set(), 0)
    driver.press("n")
    assert scene.status()[0] == lesson.steps[0].title.english
    solve(driver)
    assert done(driver) == {lesson.key}


def test_a_lesson_asks_before_a_named_cell_shows_its_solution(home):
    driver = Driver(home)
    scene = opening(driver, open_lesson, all_lessons()[0])
    driver.play(wrong_move(driver))
    play_out(driver)
    driver.click_at(driver.widget("words").links()[0].centre, touch=True)
    assert scene.earns_tick()
    driver.click("agree")
    assert not scene.earns_tick()


def test_a_stored_step_past_the_end_of_a_lesson_opens_its_last(home):
    driver, lesson = Driver(home), all_lessons()[0]
    progress_of(driver.context).record_step(lesson.key, 99)
    opening(driver, open_lesson, lesson)
    assert driver.scene.status()[0] == lesson.steps[-1].title.english


def test_no_word_of_the_puzzles_is_cut_short(home, cut_short):
    driver = Driver(home)
    driver.context.records.clock = lambda: datetime(2030, 9, 30)
    opening(driver, open_run)
    show_in_small_windows(driver)
    opening(driver, open_daily_puzzle)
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
    recipe.context.open(LessonScene(recipe.context, all_lessons()[4]))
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
        assert driver.scene.attempt.stage is Stage.SHOWN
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
    board = VARIANTS["3x3"]
    chosen = puzzle_sets(board)[-1]
    scene, met = opening(driver, open_puzzle_set, board, chosen), []
    for _ in range(2 * len(puzzles_in(board, chosen))):
        met.append(scene.puzzle)
        driver.press("n")
        assert scene.puzzle != met[-1]
    assert set(met) == set(puzzles_in(board, chosen))


def test_a_hint_among_pegs_gives_the_row_of_pegs(home):
    driver = at_puzzle(home, first("win", 1, "4x4x4-gravity"))
    driver.press("h")
    driver.settle()
    picture, (cell,) = driver.scene.picture(), solutions(driver)
    assert cell in picture.tints
    assert set(picture.tints) <= set(picture.position.legal_moves())
    assert {tinted % 16 // 4 for tinted in picture.tints} == {cell % 16 // 4}


def test_a_puzzle_that_fills_the_cube_celebrates_at_the_end(home):
    driver = at_puzzle(home, first("win", 2, "3x3x3-most-lines"))
    attempt = driver.scene.attempt
    driver.play(*solutions(driver))
    driver.until(lambda: attempt.stage is Stage.SOLVED)
    assert attempt.replies
    assert not driver.scene.end_animation.ending
    play_out(driver)
    assert attempt.position.is_over
    assert driver.scene.end_animation.ending


@pytest.mark.parametrize(
    ("board", "sound"), [("4x4x4-gravity", "bead"), ("3x3x3-most-lines", "line")]
)
def test_a_solution_sounds_as_a_game_of_its_rules_does(home, monkeypatch, board, sound):
    driver, heard = at_puzzle(home, first("win", 1, board)), []
    monkeypatch.setattr(driver.context, "play_sound", heard.append)
    driver.press("w")
    play_out(driver)
    driver.wait(1)
    assert {"bead", "line"} & set(heard) == {sound}


def test_a_set_goes_on_after_show_me(home):
    driver = Driver(home)
    scene = opening(driver, open_practice, VARIANTS["3x3"])
    shown = scene.puzzle
    driver.click("watch")
    driver.until(lambda: scene.attempt.stage is Stage.SHOWN)
    driver.click("next")
    assert (scene.puzzle != shown, scene.attempt.stage) == (True, Stage.ASKING)
