import json
import shutil
from pathlib import Path

import pytest

from tests.browser.test_core import wait_until_stored
from tests.support.matches import records_in
from tools.browser.chromium import PHONE

pytestmark = pytest.mark.browser

LAST_RELEASE = Path(__file__).parents[1] / "samples" / "data-folder-4"
# The same code sums a folder up here and in the page. An upgrade may draw new ids, so it has none.
SUMMARY = """
import json
from game.records.backup import load_progress
from game.steps import finish

def summary(records):
    return json.dumps([
        [
            each.name,
            [[game.board.name, game.moves, game.outcome] for game in records.listed(each.id)],
            [game.rating for game in finish(records.career(each.id)).ratings["3x3"]],
            sorted(getattr(load_progress(records.folder, each.id), "done", ())),
        ]
        for each in records.profiles
    ])
"""
X_WINS = "a1", "a2", "b1", "b2", "c1"
REFUSALS = {
    "forbidden": "IDBFactory.prototype.open = () => { throw new DOMException('Forbidden') }",
    "full": """
        const { put } = IDBObjectStore.prototype;
        IDBObjectStore.prototype.put = function (...details) {
          if (this.name === "files") throw new DOMException("", "QuotaExceededError");
          return put.apply(this, details);
        };""",
}


def finish_a_game(tab):
    tab.start_game("3x3", "human", "human")
    tab.play(*X_WINS)


def stored_games(tab):
    return tab.ask("sum(game.is_over for game in context.records.games)")


def games_trained(tab):
    return tab.ask("scene().trainer.state.learner.games")


def test_a_reload_in_mid_game_continues_it_from_a_file_that_the_desktop_reads(phone, tmp_path):
    phone.start_game("3x3", "human", "hard")
    phone.play("b2")
    phone.until("len(moves()) == 2")
    played = phone.ask("moves()")
    phone.reload()
    phone.press("continue")
    phone.press_cell(phone.ask("played().position.legal_moves()[0]"))
    phone.until("len(moves()) == 4")
    assert phone.ask("moves()")[:2] == played
    (page := tmp_path / "copy" / "games" / f"{0:019}.jsonl").parent.mkdir(parents=True)
    page.write_text(phone.ask(f"(context.folder.path / 'games/{page.name}').read_text()"))
    assert [list(game.moves) for game in records_in(tmp_path / "copy").games] == [
        phone.ask("moves()")
    ]


def test_a_folder_of_the_last_release_opens_whole_and_is_whole_after_a_reload(desktop, home):
    shutil.copytree(LAST_RELEASE, home)
    exec(SUMMARY, here := {})
    whole = json.loads(here["summary"](records_in(home)))
    assert [name for name, games, *_ in whole if games] == ["Ann", "Bob", "Ζωή"]
    files = {
        file.relative_to(LAST_RELEASE).as_posix(): file.read_text("utf-8")
        for file in LAST_RELEASE.rglob("*")
        if file.is_file()
    }
    desktop.run(
        "import shutil\n"
        "shutil.rmtree(context.folder.path / 'players')\n"
        f"for name, text in {files!r}.items():\n"
        "    (file := context.folder.path / name).parent.mkdir(parents=True, exist_ok=True)\n"
        "    file.write_text(text, 'utf-8')\n"
    )
    for _ in range(2):
        wait_until_stored(desktop)
        desktop.reload()
        desktop.run(SUMMARY)
        assert json.loads(desktop.run("summary(context.records)")) == whole
        assert desktop.ask("[context.player.name, list(context.notices)]") == ["Bob", []]


def test_training_survives_a_reload_and_goes_on_from_there(desktop):
    trained = 0
    for _ in range(2):
        desktop.run("context.change_settings(lab_speed=100)")
        desktop.press("more")
        desktop.press("lab")
        assert games_trained(desktop) == trained
        desktop.press("start")
        desktop.until(f"scene().trainer.state.learner.games > {trained + 10}")
        desktop.press("start")
        desktop.until("scene().trainer.state.learner.games in scene().trainer.state.evaluations")
        desktop.until("not context.jobs.busy")
        trained = games_trained(desktop)
        desktop.reload()


def test_a_task_cannot_undo_what_the_page_wrote_while_it_ran(desktop):
    desktop.run(
        "from functools import partial\n"
        "file, read = context.folder.path / 'contested', []\n"
        "context.jobs.submit(partial(file.write_text, 'task'), print)\n"
        "context.jobs.poll()\n"
        "file.write_text('page')\n"
        "context.jobs.submit(file.read_text, read.append); None"
    )
    desktop.until("read")
    assert desktop.ask("[file.read_text(), *read]") == ["page", "page"]


def test_two_tabs_take_turns_and_lose_no_finished_game(desktop, new_tab, url):
    finish_a_game(desktop)
    second = new_tab().open(url)
    desktop.page.get_by_text("open in another tab").wait_for()
    finish_a_game(second)
    desktop.page.bring_to_front()
    with desktop.page.expect_navigation():
        desktop.page.get_by_text("Play here").click()
    desktop.wait_for_game()
    desktop.press("player")
    desktop.press("results")
    assert stored_games(desktop) == 2


@pytest.mark.parametrize("refusal", REFUSALS)
def test_refused_storage_is_reported_once_and_play_goes_on(new_tab, url, refusal):
    phone = new_tab(PHONE)
    phone.page.add_init_script(REFUSALS[refusal])
    phone.open(url).run("context.change_settings(volume=20)")
    phone.until("context.notices")
    assert "not letting the game save" in phone.ask("context.notices[0]")
    assert not phone.ask("context.folder.is_saving")
    phone.type("Escape")
    finish_a_game(phone)
    assert phone.ask("played().position.winner") == "X"
    assert not phone.ask("list(context.notices)")


@pytest.mark.parametrize("refusal", [None, "full"])
def test_the_lab_knows_whether_its_training_is_stored(new_tab, url, refusal):
    tab = new_tab()
    tab.page.add_init_script(REFUSALS.get(refusal, ""))
    tab.open(url).run("context.change_settings(lab_speed=100)")
    tab.press("more")
    tab.press("lab")
    tab.press("start")
    tab.until("scene().trainer.state.learner.games > 10")
    assert tab.ask("scene().trainer.is_saved") == (refusal is None)
