import csv
from copy import copy
from itertools import combinations
from unittest.mock import patch

import pygame
import pytest

from game.ai import Tally
from game.ai.learning import training as lab
from game.ai.learning.menace import Recipe, box_labelled
from game.ai.learning.store import file_name
from game.ai.learning.training import EvaluationRun, PracticeStage
from game.coach import describe_board
from game.rules import BOARDS, VARIANTS, Player
from game.seats import Pairing, Seat
from game.ui.board import BeadPiles, MatchboxWall
from game.ui.scenes.lab import LabScene, ThinkingScene
from game.ui.scenes.lab.boxes import Lid, OpenBoxScene, lid_picture
from game.ui.scenes.lab.chart import Chart
from game.ui.toolkit import THEMES, TOUCH, pixels_of
from tests.support.learners import practise, store_in
from tests.support.refusals import reads_refused
from tools.harness.driver import Driver, InlineWorker
from tools.harness.listener import Listener
from tools.harness.tour import choose as choose_keys


class LateWorker(InlineWorker):
    """Like a browser's, it finishes a round even when it is told to stop."""

    def interrupt(self):
        pass


@pytest.fixture(autouse=True)
def short_evaluations(monkeypatch):
    for board in VARIANTS.values():
        monkeypatch.setattr(type(board), "examiners", dict.fromkeys(board.examiners, 2))


def in_lab(home, speed=100, **options):
    driver = Driver(home, **options)
    if speed:
        driver.context.change_settings(lab_speed=speed)
    driver.click("more")
    driver.click("lab")
    return driver


def games(driver):
    return driver.scene.trainer.state.learner.games


def train(driver, least):
    driver.press("p")
    driver.until(lambda: games(driver) >= least)
    driver.press("p")
    driver.until(lambda: games(driver) in driver.scene.trainer.state.evaluations)
    driver.settle()


def choose(driver, key, option):
    part = next(box for box, each in driver.widget(key).parts if each == option)
    driver.click_at(part.centre * driver.context.canvas.scale)


def more(driver, key):
    choose_keys("experiment", key)(driver)


def shows_game(driver):
    return any(widget.key == "board" for widget in driver.scene.widgets())


def written(driver):
    """Every line of text that the scene draws."""
    canvas = driver.context.canvas
    with patch.object(canvas, "text") as text:
        for widget in driver.scene.widgets():
            widget.draw(canvas)
    return [call.args[0] for call in text.call_args_list]


def test_looking_at_the_lab_trains_and_stores_nothing(home):
    in_lab(home).wait(1)
    assert not (home / "learners").exists()


def test_training_is_charted_pauses_and_is_still_there_tomorrow(home):
    driver = in_lab(home)
    train(driver, 50)
    state = driver.scene.trainer.state
    assert list(state.evaluations)[:4] == [0, 10, 25, 47]
    assert set(state.evaluations[0]) == {"random", "perfect"}
    driver.wait(2)
    assert not driver.step()
    assert driver.scene.trainer.state == state == in_lab(home).scene.trainer.state


def test_speed_sets_the_games_in_a_round(home):
    store = store_in(home)
    practise(store.state.learner, 3000)
    store.save()
    driver = in_lab(home)
    driver.settle()
    rounds = []
    for _ in range(2):
        before = games(driver)
        train(driver, before + 1)
        rounds.append(games(driver) - before)
        driver.press("f")
    assert rounds == [100, 1000]


def test_the_chosen_partner_is_the_one_it_practises_with(home, monkeypatch):
    partners = []
    monkeypatch.setattr(lab, "create_partner", lambda name, _rng: partners.append(name))
    driver = in_lab(home)
    choose(driver, "partner", "medium")
    train(driver, 1)
    assert set(partners) == {"medium"}


def test_a_cube_gets_the_self_taught_player_and_menace_gets_3x3(home):
    driver = in_lab(home)
    choose(driver, "variant", BOARDS["3x3x3"])
    train(driver, 1)
    assert (home / file_name("self-taught", BOARDS["3x3x3"])).exists()
    choose(driver, "learner", "menace")
    assert (driver.scene.trainer.board.name, games(driver)) == ("3x3", 0)


def test_the_learner_board_partner_and_speed_are_remembered(home):
    driver = in_lab(home)
    choose(driver, "variant", VARIANTS["4x4x4-gravity"])
    choose(driver, "partner", "random")
    driver.press("f")
    driver = in_lab(home, speed=None)
    trainer = driver.scene.trainer
    assert (trainer.name, trainer.board.name) == ("self-taught", "4x4x4-gravity")
    assert {"Practises with Random", "1000\N{MULTIPLICATION SIGN}"} <= set(written(driver))


def test_settings_that_seat_menace_at_a_cube_get_the_other_learner(home):
    Driver(home).context.change_settings(lab_learner="menace", lab_board="3x3x3")
    assert in_lab(home).scene.trainer.name == "self-taught"


def test_a_chart_gives_the_size_of_a_test(home):
    driver = in_lab(home)
    train(driver, 1)
    driver.resize((360, 640))
    assert sum(line.endswith(" 2-game tests") for line in written(driver)) == 2


def test_reset_asks_first_and_enter_alone_keeps_the_learner(home):
    driver = in_lab(home)
    train(driver, 5)
    more(driver, "reset")
    driver.press("RETURN", "ESCAPE")
    assert games(driver) >= 5
    driver.press("p")
    more(driver, "reset")
    driver.press("RIGHT", "RETURN", "ESCAPE")
    driver.wait(1)
    stored = store_in(home).state
    assert (games(driver), stored.learner.games, stored.evaluations) == (0, 0, {})


def test_leaving_stops_the_training(home):
    driver = in_lab(home)
    driver.press("p")
    driver.until(lambda: games(driver))
    driver.press("ESCAPE")
    driver.settle()
    stored = store_in(home).state
    driver.wait(2)
    assert store_in(home).state == stored


def in_mid_round(home):
    """The lab, with a round of training sent to the worker and not yet saved."""
    driver = in_lab(home, worker=LateWorker())
    driver.context.change_settings(o="menace")
    train(driver, 1)
    driver.worker.stalled = True
    driver.press("p")
    driver.until(lambda: driver.context.jobs.busy)
    return driver


def finish_round(driver, home):
    """Returns the stored learner."""
    before, driver.worker.stalled = store_in(home).state.learner.games, False
    driver.settle()
    stored = store_in(home).state.learner
    assert stored.games > before
    return stored


def test_boxes_opened_in_mid_round_show_the_stored_beads(home):
    driver = in_mid_round(home)
    more(driver, "boxes")
    stored = finish_round(driver, home)
    driver.click(".........")
    piles = next(each for each in driver.scene.widgets() if isinstance(each, BeadPiles))
    assert piles.beads == stored.beads(piles.matchbox)


@pytest.mark.parametrize("route", [["back", "more"], ["back", "more", "lab"], ["play-it"]])
def test_a_screen_opened_in_mid_round_shows_the_stored_count(home, route):
    driver = in_mid_round(home)
    for key in route:
        driver.click(key)
    stored = finish_round(driver, home)
    assert str(stored.games) in " ".join(written(driver)).split()


def test_the_lab_says_saved_only_while_the_folder_is_stored(home):
    driver = in_lab(home)
    train(driver, 1)
    for works in (True, False, True):
        driver.context.folder.is_persistent = works
        assert any(line.startswith("Saved.") for line in written(driver)) == works


def test_an_unreadable_learner_is_not_trained_afresh_and_comes_back_by_itself(home):
    train(in_lab(home), 1)
    stored = store_in(home).state
    with reads_refused(home / file_name("menace", BOARDS["3x3"])):
        driver = in_lab(home)
        driver.press("p")
        driver.settle()
        assert not driver.scene.trainer.running
    driver.step()
    assert driver.scene.trainer.state == store_in(home).state == stored


def test_a_folder_that_cannot_be_written_stops_training_with_a_notice(home):
    home.write_text("a file, where the folder should be")
    driver = in_lab(home)
    driver.press("p")
    driver.settle()
    assert not driver.scene.trainer.running
    assert "Nothing can be saved" in driver.context.notices[0]


def test_a_damaged_learner_is_kept_aside_with_a_notice(home):
    (home / "learners").mkdir(parents=True)
    (home / "learners" / "menace-3x3.json").write_text("beads")
    assert "menace-3x3.json.kept-1" in in_lab(home).context.notices[0]


def test_the_wall_shows_every_box_and_opens_one_by_click_or_by_keys(home):
    def lids():
        return [widget.key for widget in driver.scene.widgets() if isinstance(widget, Lid)]

    def opened():
        assert isinstance(driver.scene, OpenBoxScene)
        piles = next(each for each in driver.scene.widgets() if isinstance(each, BeadPiles))
        return piles.matchbox.label, piles.beads

    driver = in_lab(home)
    more(driver, "boxes")
    assert len(lids()) == 304
    driver.click(".........")
    assert opened() == (".........", (4, 4, 4))
    driver.press("ESCAPE", "UP", "RIGHT")
    assert len(labels := lids()) == 289
    driver.press("TAB", "RIGHT", "RETURN")
    assert opened()[0] == labels[1]


def test_the_wall_says_that_training_waits_and_it_goes_on_afterwards(home):
    driver, waiting = in_lab(home), "Training waits until you go back."
    more(driver, "boxes")
    assert waiting not in written(driver)
    driver.press("ESCAPE", "ESCAPE", "p")
    more(driver, "boxes")
    assert waiting in written(driver)
    driver.press("ESCAPE", "ESCAPE")
    before = games(driver)
    driver.until(lambda: games(driver) > before)


def test_a_lid_shades_a_new_box_between_no_beads_and_all_of_them(home):
    def centre_shade(beads):
        lid = lid_picture(box_labelled("........."), beads, 60, THEMES["dark"])
        return pixels_of(lid)[0].get_at((30, 30)).b

    Driver(home)  # Pictures need a display.
    assert centre_shade((4, 4, 0)) < centre_shade((4, 4, 4)) < centre_shade((0, 0, 4))


def test_play_it_starts_a_game_and_the_lab_then_counts_that_game(home):
    driver = in_lab(home)
    driver.click("play-it")
    runner = driver.scene.runner
    assert runner.game.pairing == Pairing(driver.context.player, Seat("menace"))
    while not runner.game.is_over:
        driver.scene.runner.play(runner.game.position.legal_moves()[0])
    driver.press("ESCAPE")
    assert isinstance(driver.scene, LabScene)
    assert games(driver) == 1


@pytest.mark.parametrize("size", [(360, 640), (640, 360), (640, 480), (1120, 720), (3840, 2160)])
def test_the_controls_fit_the_window_and_a_finger(home, size):
    driver = in_lab(home, size=size)
    area = driver.context.canvas.area
    boxes = [widget.box for widget in driver.scene.widgets() if widget.key]
    for box in boxes:
        assert min(box.width, box.height) >= TOUCH - 0.01
        assert box.right <= area.right
        assert box.bottom <= area.bottom
    pixels = map(driver.context.canvas.pixels, boxes)
    assert not any(one.colliderect(other) for one, other in combinations(pixels, 2))


def test_stepping_shows_a_box_a_bead_and_a_move_and_ends_with_the_game_that_was_learnt(home):
    driver, stages = in_lab(home, speed=None), []
    trainer = driver.scene.trainer
    learner = trainer.state.learner.copy()
    while PracticeStage.LEARN not in stages:
        driver.press("s")
        driver.until(lambda: trainer.step)
        stages.append(trainer.step.stage)
    assert stages[:4] == [
        PracticeStage.LOOK,
        PracticeStage.DRAW,
        PracticeStage.MOVE,
        PracticeStage.MOVE,
    ]
    learner.learn([turn.cell for turn in trainer.step.turns], [Player.X])
    assert learner == store_in(home).state.learner
    driver.press("n")
    driver.until(lambda: games(driver) == 2)
    assert trainer.step.stage is PracticeStage.LEARN


def test_the_game_plays_by_itself_until_the_charts_take_over(home):
    driver = in_lab(home, speed=10)
    driver.press("p")
    driver.until(lambda: games(driver) == 2)
    assert driver.scene.trainer.step
    assert shows_game(driver)
    driver.press("f")
    assert (shows_game(driver), games(driver)) == (False, 2)


def test_a_slow_test_is_announced_lets_practice_go_on_and_can_be_skipped(home, monkeypatch):
    monkeypatch.setattr(EvaluationRun, "continued", copy)
    driver = in_lab(home)
    driver.press("p")
    driver.until(lambda: games(driver) > 100)
    driver.press("p")
    assert "Testing: game 1 of 4." in written(driver)
    driver.click("skip")
    driver.settle()
    assert (driver.scene.trainer.evaluation, store_in(home).state.evaluations) == (None, {})


def test_a_new_run_takes_the_new_recipe_and_both_runs_are_exported(home):
    driver = in_lab(home)
    train(driver, 1)
    first = driver.scene.trainer.state.run
    driver.click("experiment")
    choose(driver, "first", 5)
    choose_keys("new-run", "agree")(driver)
    train(driver, 1)
    state = store_in(home).state
    assert (state.earlier, state.learner.recipe) == (first, Recipe(first=5))
    more(driver, "csv")
    driver.settle()
    driver.click("print")
    (table,), (sheet,) = (list((home / "exported").glob(kind)) for kind in ("*.csv", "*.html"))
    rows = list(csv.DictReader(table.read_text().splitlines()))
    assert {row["run"]: row["beads_first"] for row in rows} == {
        "earlier": "4",
        "current": "5",
    }
    assert len(rows) == 2 * (len(first.evaluations) + len(state.evaluations))
    assert sheet.read_text(encoding="utf-8").count('href="#grid"') == 304 + 289
    assert "X1: 5 of each" in sheet.read_text(encoding="utf-8")


def test_the_walls_back_button_stays_in_sight_and_in_front(home):
    driver = in_lab(home, size=(360, 640))
    more(driver, "boxes")
    wall, place = driver.scene, driver.widget("back").box
    driver.press("PAGEDOWN", "PAGEDOWN")
    assert driver.widget("side").box.bottom < 0
    assert driver.widget("back").box == place
    driver.click("back")
    assert wall not in driver.context.scenes


@pytest.mark.parametrize("tested_untrained", [False, True])
def test_a_new_run_before_a_test_has_finished_promises_nothing(home, monkeypatch, tested_untrained):
    driver = in_lab(home)
    train(driver, 1)
    first = driver.scene.trainer.state.run
    driver.click("experiment")
    choose_keys("new-run")(driver)
    assert "Its results stay" in " ".join(written(driver))
    choose_keys("agree")(driver)
    if not tested_untrained:
        monkeypatch.setattr(EvaluationRun, "continued", copy)
    driver.press("p")
    driver.until(lambda: 0 in driver.scene.trainer.state.evaluations or not tested_untrained)
    monkeypatch.setattr(EvaluationRun, "continued", copy)
    driver.until(lambda: games(driver) > 0)
    driver.click("experiment")
    choose_keys("new-run")(driver)
    assert "nothing of this run will be kept" in " ".join(written(driver))
    choose_keys("agree")(driver)
    state = store_in(home).state
    assert (state.learner.games, state.earlier) == (0, first)


def test_an_earlier_run_of_one_test_shows_on_the_chart(home):
    canvas = Driver(home).context.canvas

    def drawn(wins):
        canvas.moving = False
        chart = Chart().showing("", {}, {50: Tally(wins, 1, 9 - wins)})
        chart.place(canvas, canvas.area)
        chart.draw(canvas)
        return pygame.image.tobytes(canvas.surface, "RGB")

    assert drawn(2) != drawn(7)


def trained_a_batch(driver):
    driver.click("train")
    driver.until(lambda: not driver.scene.trainer.running)
    driver.settle()
    return games(driver)


@pytest.mark.parametrize("speed", [1, 1000])
def test_train_plays_exactly_a_thousand_games_each_time(home, speed):
    driver = in_lab(home, speed)
    driver.press("s")
    driver.settle()
    assert [trained_a_batch(driver) for _ in range(2)] == [1001, 2001]
    assert store_in(home).state.learner.games == 2001


def test_a_batch_ends_exactly_after_a_pause_and_another_screen(home):
    driver = in_lab(home, worker=LateWorker())
    trainer = driver.scene.trainer
    driver.press("t")
    driver.until(lambda: games(driver) > 20)
    driver.press("p", "p", "w", "ESCAPE")
    driver.until(lambda: not trainer.running)
    driver.settle()
    assert store_in(home).state.learner.games == 1000


@pytest.mark.parametrize("still", [False, True])
def test_a_matchbox_comes_from_the_wall_opens_and_gives_the_bead_that_is_played(home, still):
    def wall():
        return next(each for each in driver.scene.widgets() if isinstance(each, MatchboxWall))

    driver = in_lab(home, speed=1)
    driver.context.change_settings(reduced_motion=still)
    assert not wall().beads
    driver.press("s")
    driver.until(lambda: driver.scene.trainer.step)
    assert (wall().beads, wall().drawn, wall().opened >= 1) == ((4, 4, 4), None, still)
    assert not wall().used  # The wall does not give away the rest of the game.
    driver.press("s")
    cell = driver.scene.trainer.step.turns[-1].cell
    assert (wall().drawn, wall().lifted >= 1) == (box_labelled("." * 9).colour_of(cell), still)
    driver.wait(3)
    assert not driver.step()


def test_the_sheet_has_the_numbers_on_the_page_and_michies_come_back(home):
    def printed():
        choose_keys("print")(driver)
        (sheet,) = (home / "exported").iterdir()
        text = sheet.read_text(encoding="utf-8")
        sheet.unlink()
        return text

    driver = in_lab(home)
    driver.click("experiment")
    choose(driver, "first", 5)
    assert "X1: 5 of each" in printed()
    driver.press("ESCAPE", "r")
    assert store_in(home).state.learner.recipe == Recipe(first=5)
    more(driver, "michie")
    assert "X1: 4 of each" in printed()


def test_an_export_in_mid_training_ends_at_the_last_game_and_names_the_partners(home):
    driver = in_lab(home)
    train(driver, 1)
    choose(driver, "partner", "medium")
    driver.press("p")
    driver.until(lambda: games(driver) > 60 and driver.context.jobs.busy)
    more(driver, "csv")
    driver.until((home / "exported").exists)
    (table,) = (home / "exported").iterdir()
    last = list(csv.DictReader(table.read_text().splitlines()))[-1]
    assert int(last["games_trained"]) == store_in(home).state.learner.games
    assert last["partners"] == "easy medium"
    choose_keys("new-run", "agree")(driver)
    state = store_in(home).state
    assert (state.partners, state.earlier.partners) == (set(), {"easy", "medium"})


@pytest.mark.parametrize("size", [(360, 640), (1120, 720)])
def test_how_it_thinks_opens_as_in_analyse_and_takes_the_labs_keys(home, size):
    driver = in_lab(home, size=size)
    driver.press("w")
    assert isinstance(driver.scene, ThinkingScene)
    driver.until(lambda: driver.scene.trees)
    driver.press("s", "s")
    assert driver.scene.step == 2
    driver.press("n")
    assert driver.scene.step > 3


def test_a_listener_hears_steps_but_no_race_and_can_read_the_board(home):
    listener = Listener(driver := in_lab(home, speed=10))
    heard = listener.key("p") + listener.wait(5)
    assert games(driver) > 2
    assert listener.wait(5) == []
    for key in "nnsnss":
        told = listener.key(key) + listener.wait(0.5)
        assert told
        heard += told
    assert not [text for text in heard if "Taken back" in text]
    board = " ".join(describe_board(driver.scene.trainer.step.position))
    assert listener.press("button", "Read the board") == [board]


def test_the_lab_and_its_question_give_the_numbers_that_a_new_run_will_use(home):
    def says(words):
        return any(words in getattr(widget, "text", "") for widget in driver.scene.widgets())

    driver = in_lab(home, size=(1120, 720))
    train(driver, 1)
    assert not says("The next run")
    more(driver, "win")
    driver.press("ESCAPE")
    assert says("The next run")
    assert says("Win +4")
    driver.click("new-run")
    assert says("Win +4")


def test_a_game_is_counted_once_it_has_been_shown(home):
    driver = in_lab(home)
    trainer = driver.scene.trainer
    trainer.advance(to_end=False)
    driver.until(lambda: trainer.step)
    assert "0 games of training" in " ".join(written(driver))
    trainer.advance(to_end=True)
    driver.step()
    assert "1 game of training" in " ".join(written(driver))
