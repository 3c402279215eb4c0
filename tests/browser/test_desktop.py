import pytest

pytestmark = pytest.mark.browser

X_WINS = "a1", "a2", "b1", "b2", "c1"
A_CONTROLLER = """
window.pad = { index: 0, mapping: "standard", axes: [0, 0, 0, 0], buttons: [{ pressed: false }] };
navigator.getGamepads = () => [null, pad];
dispatchEvent(new Event("gamepadconnected"));
"""
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  const drop = new DragEvent("drop", { dataTransfer, bubbles: true });
  document.querySelector("canvas").dispatchEvent(drop);
}"""


def scene_name(tab):
    return tab.ask("type(scene()).__name__")


def test_every_level_and_learner_answers_on_every_board(desktop):
    desktop.run("from game.seats import seats_at; from game.rules.board import VARIANTS")
    opponents = desktop.ask("{n: list(map(str, seats_at(b)[1:])) for n, b in VARIANTS.items()}")
    assert [len(names) for names in opponents.values()] == [9, 8, 8, 8, 8]
    for board, names in opponents.items():
        for name in names:
            desktop.start_game(board, "human", name)
            desktop.press_cell(desktop.ask("scene().game.position.legal_moves()[1]"))
            desktop.until("len(moves()) == 2")
            desktop.type("Escape")
            assert scene_name(desktop) == "MenuScene"


def test_the_keyboard_and_a_controller_play(desktop):
    desktop.press("friend")
    desktop.type("Enter", "Numpad7", "ArrowRight", "Space", "ArrowDown", "Enter", "Control+z")
    assert desktop.ask("moves()") == [0, 1]
    desktop.page.evaluate(f"() => {{ {A_CONTROLLER} pad.buttons[0].pressed = true; }}")
    desktop.until("len(moves()) == 3")
    desktop.type("F1")
    assert scene_name(desktop) == "HelpScene"


def test_a_game_is_hinted_reviewed_downloaded_and_dropped_back(desktop):
    desktop.start_game("3x3", "human", "human")
    desktop.play(*X_WINS[:-1])
    desktop.press("hint")
    desktop.until("any('wins: it completes' in repr(widget) for widget in scene().widgets())")
    desktop.play(X_WINS[-1])
    desktop.press("review")
    desktop.until("not context.jobs.busy")
    assert desktop.ask("scene().review.key_move()") == 2
    with desktop.page.expect_download() as download:
        desktop.type("e")
    name, text = download.value.suggested_filename, download.value.path().read_text()
    assert name in desktop.ask("context.notices[0]")
    desktop.type("Escape", "Escape", "Escape")
    assert scene_name(desktop) == "MenuScene"
    desktop.page.evaluate(DROP, [name, text])
    desktop.until("type(scene()).__name__ == 'ReviewScene'")


def test_a_puzzle_is_solved_and_stays_solved(desktop):
    desktop.press("puzzles:lines")
    desktop.press("play")
    while not desktop.ask("scene().focus == 'next'"):
        for _ in range(2):  # The second hint gives the cell.
            desktop.press("hint")
            desktop.until("not context.jobs.busy")
        desktop.press_cell(desktop.ask("scene().view.cursor"))
        desktop.pause(1)
        desktop.until("not context.jobs.busy")
    desktop.reload()
    desktop.run("from game.records.progress import Progress")
    desktop.run("progress = Progress(context.folder, context.player.player); progress.refresh()")
    assert desktop.ask("len(progress.done)") == 1


def test_every_screen_opens_and_none_offers_to_quit(desktop):
    for name in ("daily", "friend", "more", "player", "settings"):
        desktop.press(name)
        assert scene_name(desktop) not in ("MenuScene", "ErrorDialog")
        assert "quit" not in desktop.ask("list(widgets())")
        desktop.type("Escape")


def test_an_endless_task_leaves_the_page_free_and_can_be_cancelled(desktop):
    desktop.run(
        "from functools import partial; from itertools import count\n"
        "seen, answers = [], []\n"
        "endless = context.jobs.submit(count, seen.append)"
    )
    desktop.until("len(seen) > 100")
    desktop.press("settings")
    assert scene_name(desktop) == "SettingsScene"
    desktop.run("endless.cancel(); context.jobs.submit(partial(pow, 2, 5), answers.append); None")
    desktop.until("answers == [32]")


def test_a_cancelled_task_that_is_long_between_results_does_not_hold_up_the_next(desktop):
    desktop.run(
        "from functools import partial\n"
        "seen, answers = [], []\n"
        "stuck = context.jobs.submit(partial(map, sum, [[7], range(10**12)]), seen.append)"
    )
    desktop.until("seen == [7]")
    desktop.run("stuck.cancel(); context.jobs.submit(partial(pow, 2, 5), answers.append); None")
    desktop.until("answers == [32]")
    assert scene_name(desktop) == "MenuScene"


def test_a_failing_task_is_explained_and_its_log_downloaded(desktop):
    with desktop.page.expect_download() as download:
        desktop.run("from functools import partial")
        desktop.run("context.jobs.submit(partial(divmod, 1, 0), print); None")
    assert "ZeroDivisionError" in download.value.path().read_text()
    assert scene_name(desktop) == "ErrorDialog"


def test_the_labs_results_and_boxes_are_downloaded(desktop):
    desktop.press("more")
    desktop.press("lab")
    desktop.type("f", "f", "p")
    desktop.until("scene().trainer.state.evaluations")
    desktop.press("experiment")
    for key, suffix, start in ("csv", ".csv", "learner,board,"), ("print", ".html", "<!doctype"):
        with desktop.page.expect_download() as download:
            desktop.press(key)
        assert download.value.suggested_filename.endswith(suffix)
        assert download.value.path().read_text("utf-8").startswith(start)
