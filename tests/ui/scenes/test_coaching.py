"""Hints, the review and the stored games, as a player meets them."""

from functools import reduce

import pygame
import pytest

from game.coach import Slip, hint
from game.match import Ink, Stroke
from game.rules import Player, Position
from game.ui.scenes.game import RetrySession
from game.ui.scenes.profile import GameRow
from game.ui.scenes.review import ReviewScene
from game.ui.toolkit import Card, Label, Status
from tests.support.matches import finished, records_in
from tests.support.playing import moves, playing
from tests.support.positions import open_game
from tests.support.sayings import sayings
from tools.harness.driver import Driver
from tools.harness.tour import review

O_LOSES = "b2", "b1", "a1", "c3", "a3", "a2", "c1"
SMALL_WINDOWS = (360, 640), (640, 360), (640, 480)


def shown(driver, kind):
    return [widget for widget in driver.scene.widgets() if isinstance(widget, kind)]


def said(driver):
    driver.settle()
    words = shown(driver, Status | Card)  # A verdict is a card, with its reason below it.
    details = (each.caption if isinstance(each, Card) else each.detail for each in words)
    return "".join(each.headline for each in words), "".join(details)


def advised(driver):
    return driver.scene.advice.drawn_on(driver.scene.picture())


def slip_explained(driver):
    """The kind of slip at the review's move, whose remark must be the one on show."""
    headline, _ = said(driver)
    move = driver.scene.review.judged[driver.scene.shown]
    assert headline == driver.scene.review.coach.remark_on(move)[0]
    return move.slip


def stored(driver):
    return finished(records_in(driver.context.folder.path))


def reviewing(home, **options):
    driver = playing(home, **options)
    driver.play(*O_LOSES)
    review(driver)
    driver.settle()
    return driver


def drop(driver, path, text):
    path.write_text(text)
    driver.step(pygame.event.Event(pygame.DROPFILE, file=str(path)))
    driver.settle()


def test_a_hint_marks_the_move_and_its_line_until_the_position_changes(home):
    driver = playing(home)
    driver.play("a1", "b2", "b1")
    driver.press("h")
    block = hint(driver.scene.game.position)
    assert said(driver)[1] == block.reason
    assert "blocks" in block.reason
    assert (advised(driver).rings, advised(driver).strokes) == ({2: Ink.HINT}, (((0, 1, 2), "X"),))
    driver.press("u")
    assert (said(driver), advised(driver).rings) == (driver.scene.status(), {})


def test_only_an_expert_is_told_what_is_proven(home):
    driver = playing(home)
    driver.press("h")
    assert "proven" not in said(driver)[0]
    driver.context.change_settings(expert=True)
    assert "proven" in said(driver)[0]


def hinting_a_forcing_win(home):
    driver = playing(home)
    driver.play("b2", "b1")
    driver.press("h")
    driver.settle()
    return driver


def test_a_forcing_win_is_stepped_through_by_one_button_that_stays_put(home):
    driver = hinting_a_forcing_win(home)
    box, seen = driver.widget("hint").box, []
    for _ in range(4):
        seen.append((len(advised(driver).ghosts), len(advised(driver).strokes)))
        driver.click("hint")
        assert driver.widget("hint").box == box
    assert seen == [(2, 1), (3, 2), (5, 1), (2, 1)]


@pytest.mark.parametrize("touch", [False, True])
def test_a_ghost_goes_back_to_its_step_and_only_the_first_step_plays(home, touch):
    driver = hinting_a_forcing_win(home)
    driver.press("h", "h")
    ghosts = advised(driver).ghosts
    for ghost, left in ((2, 3), (0, 2)):
        driver.click_at(driver.centre_of_cell(ghosts[ghost]), touch)
        assert (advised(driver).ghosts, len(moves(driver))) == (ghosts[:left], 2)
    driver.click_at(driver.centre_of_cell(ghosts[0]), touch)
    assert (advised(driver).ghosts, moves(driver)[2:]) == ((), ghosts[:1])


def test_a_hint_asked_for_again_starts_at_its_first_step(home):
    driver = hinting_a_forcing_win(home)
    driver.press("h", "u", "r", "h")
    driver.settle()
    assert len(advised(driver).ghosts) == 2


def test_a_hint_moves_the_cursor_to_its_cell(home):
    driver = playing(home)
    driver.play("a1", "b2", "b1")
    driver.press("h")
    driver.settle()
    assert driver.scene.view.cursor == 2


def test_a_hint_for_an_earlier_position_is_dropped(home):
    driver = playing(home)
    driver.worker.stalled = True
    driver.press("h", "h")
    driver.play("a1")
    driver.worker.stalled = False
    assert (said(driver), advised(driver).rings) == (driver.scene.status(), {})


def coachs_words(key):
    """The headlines and sentences for the screen that some keys open. A hint's headline is the
    screen's own, as is the way back through its steps."""
    said = sayings()
    if key != "h":
        return said["review" if key == "a" else "retry"]
    steps = said["steps"]
    return [
        *(("Hint (estimated)", reason) for reason in said["reasons"]),
        *(("Win in 13 (proven): step 12", words) for words in steps),
    ]


@pytest.mark.parametrize("size", SMALL_WINDOWS)
@pytest.mark.parametrize("key", ["h", "a", "ar"])
def test_the_coachs_sentences_are_shown_whole(home, size, key, monkeypatch):
    driver = playing(home, size=size)
    driver.context.change_settings(expert=True)  # Names are wider than tokens.
    driver.play(*(O_LOSES if "a" in key else ()))
    for name in key:
        driver.press(name)
        driver.settle()
    [status], canvas, lines = shown(driver, Status), driver.context.canvas, []
    monkeypatch.setattr(canvas, "text", lambda *line: lines.append(line))
    for status.headline, status.detail in coachs_words(key):
        lines.clear()
        status.draw(canvas)
        for text, box, type_, *_ in lines:
            assert canvas.text_width(text, type_) <= box.width, text
        drawn = "".join(text for text, *_ in lines)
        assert drawn.replace(" ", "") == (status.headline + status.detail).replace(" ", "")


def test_the_aid_shows_both_sides_threats_and_is_remembered(home):
    driver = playing(home)
    driver.play("a1", "a3", "b1", "b3")
    assert not advised(driver).strokes
    driver.press("t")
    assert advised(driver).strokes == (Stroke((0, 1, 2), Player.X), Stroke((6, 7, 8), Player.O))
    assert Driver(home).context.settings.show_threats


def test_a_review_opens_on_the_lesson_and_steps_by_keys_and_clicks(home):
    driver = reviewing(home)
    assert (slip_explained(driver), driver.scene.shown) == (Slip.LOST, 2)
    for key, number in (("RIGHT", 3), ("END", 7), ("RIGHT", 7), ("a", 2), ("HOME", 0), ("LEFT", 0)):
        driver.press(key)
        assert driver.scene.shown == number
    driver.click("strip")
    driver.click("next")
    assert driver.scene.shown == 5
    driver.play("a1")
    assert driver.scene.shown == 3


def test_a_slip_shows_the_first_threat_that_punishes_it_and_is_numbered_as_in_the_move_list(home):
    driver = reviewing(home)
    picture, slip = driver.scene.picture(), driver.scene.review.judged[2]
    assert picture.rings == {slip.reply: "X", slip.cell: "O", slip.better: Ink.HINT}
    assert slip.better in picture.tints
    assert [player for _, player in picture.strokes] == ["X"]
    assert slip.reply in picture.strokes[0].line
    assert "O's move 1" in [label.text for label in shown(driver, Label)]


def test_results_fill_in_without_moving_a_player_who_has_stepped(home):
    driver = playing(home)
    driver.play(*O_LOSES)
    driver.press("a", "a", "LEFT", "F1")
    assert not driver.context.scenes[-2].review.complete
    driver.press("ESCAPE")
    driver.settle()
    assert (driver.scene.review.complete, driver.scene.shown) == (True, 6)


def test_the_refutation_is_played_out(home):
    driver = reviewing(home)
    driver.press("w")
    driver.until(lambda: len(driver.scene.picture().ghosts) == 5)
    picture = driver.scene.picture()
    end = reduce(Position.play, picture.ghosts, picture.position)
    assert picture.strokes == ((end.winning_lines[0], "X"),)
    assert said(driver) == (driver.scene.review.replay_title(2), end.board.describe_ending(end))
    driver.press("w")
    assert not driver.scene.picture().ghosts


def test_trying_again_judges_plays_on_and_stores_nothing(home):
    driver = reviewing(home)
    files = {path: path.read_bytes() for path in home.rglob("*.json*")}
    driver.press("r")
    assert moves(driver) == (4,)
    driver.play("a2")
    assert said(driver)[0] == "That loses"
    driver.press("u", "u")
    driver.play("a1")
    assert said(driver)[0] == "That is safe"
    runner = driver.scene.runner
    while not runner.game.is_over:
        driver.play(runner.game.position.legal_moves()[0])
        driver.until(lambda: runner.game.awaits_person or runner.game.is_over)
    driver.press("n")
    assert moves(driver) == (4,)
    assert files == {path: path.read_bytes() for path in home.rglob("*.json*")}
    assert (
        next(iter(driver.context.records.games)).moves
        == driver.context.scenes[-2].review.record.moves
    )


@pytest.mark.parametrize(("x", "o"), [("human", "easy"), ("hard", "human")])
def test_a_lone_human_tries_again_on_their_own_side_from_any_move(home, tmp_path, x, o):
    driver = Driver(home)
    drop(driver, tmp_path / "game.txt", f"X: {x}\nO: {o}\n{' '.join(O_LOSES)}")
    driver.press("HOME")
    for _ in range(len(O_LOSES) + 1):
        driver.press("r")
        assert isinstance(driver.scene.session, RetrySession)
        assert driver.scene.game.awaits_person
        assert [driver.scene.game.pairing.seat(side).kind for side in Player] == [x, o]
        driver.press("ESCAPE", "RIGHT")


def test_a_game_is_stored_by_its_last_move_and_only_once(home):
    driver = playing(home)
    driver.play(*O_LOSES)
    assert len(stored(driver)) == 1
    driver.press("u", "r", "u")
    driver.play(O_LOSES[-1])
    driver = Driver(home)
    driver.press("c", "u", "r", "n")
    assert len(stored(driver)) == 1


def test_a_game_that_could_not_be_stored_is_reported_and_stored_at_the_rematch(home):
    driver = playing(home)
    driver.play(*O_LOSES[:-1])
    (home / "games").rename(home / "away")
    (home / "games").touch()
    driver.play(O_LOSES[-1])
    assert "Nothing can be saved" in driver.context.notices[0]
    (home / "games").unlink()
    (home / "away").rename(home / "games")
    driver.press("n")
    assert len(stored(driver)) == 1


def test_the_list_pages_reports_a_damaged_game_and_opens_the_others(home):
    driver = playing(home, size=(640, 360))
    for _ in range(11):
        driver.press("n")
        driver.play(*O_LOSES)
    [page] = (home / "games").glob("*.jsonl")
    page.write_bytes(b"{" + page.read_bytes())
    driver.press("ESCAPE")
    driver.click("player")
    driver.click("games")
    assert page.name in driver.context.notices[0]
    assert "1 game in it is damaged" in driver.context.notices[0]
    assert [driver.widget(f"share-{row}").enabled for row in range(3)] == [True] * 3
    driver.press("ESCAPE", "DOWN", "DOWN", "PAGEDOWN", "PAGEDOWN")
    assert len(shown(driver, GameRow)) == 1
    driver.press("RETURN", "a")
    assert slip_explained(driver) is Slip.LOST


def test_the_statistics_count_a_loss(home):
    driver = playing(home, o="perfect")
    runner = driver.scene.runner
    while not runner.game.is_over:
        driver.play(runner.game.position.legal_moves()[0])
        driver.until(lambda: runner.game.awaits_person or runner.game.is_over)
    driver.press("ESCAPE")
    driver.click("player")
    driver.click("results")
    words = [label.text for label in shown(driver, Label)]
    assert words[words.index("Perfect") :][:4] == ["Perfect", "0", "0", "1"]


def test_an_export_says_where_it_went_and_opens_in_any_scene(home, tmp_path):
    driver = reviewing(home)
    record = driver.scene.review.record
    driver.press("e", "e")
    [path] = (home / "exported").iterdir()
    assert str(path) in driver.context.notices[0]
    assert open_game(path) == record
    driver.press("F1")
    for _ in range(2):
        drop(driver, tmp_path / "game.txt", path.read_text())
        assert isinstance(driver.scene, ReviewScene)
        assert (driver.scene.review.record, len(driver.context.scenes)) == (record, 5)


def test_an_export_that_fails_says_so(home):
    driver = reviewing(home)
    (home / "exported").touch()
    driver.press("e")
    assert "cannot be exported" in driver.context.notices[0]


def test_a_dropped_file_that_is_no_game_gets_a_notice(home, tmp_path):
    driver = playing(home)
    drop(driver, tmp_path / "game.txt", "b2\nb2")
    assert "game.txt: line 2: move 2" in driver.context.notices[0]
    assert not moves(driver)
