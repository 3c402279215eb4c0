"""Most Lines and Gravity as whole games on the screens."""

from dataclasses import replace

import pytest

from game.match import Picture
from game.rules import VARIANTS, Board, Position, Rules, mask_of
from game.ui.board import VIEWS, line_examples, lit_lines
from game.ui.scenes.game import GameScene, Scoreboard
from game.ui.scenes.home import CubeIntroScene
from game.ui.scenes.review import ReviewScene
from game.ui.toolkit import Box, Label
from game.words import Phrase
from tests.support.playing import moves, playing, results
from tests.ui.test_sounds import RecordingAudio
from tools.harness.driver import Driver
from tools.harness.tour import SCORED, choose, follow, press, review

MOST_LINES, GRAVITY = "3x3x3-most-lines", "4x4x4-gravity"
WON_BY_X = {MOST_LINES: SCORED, GRAVITY: "a1.4 b1.4 a1.3 b1.3 a1.2 b1.2 a1.1"}
PHONE = (360, 640)
in_both = pytest.mark.parametrize("board", [MOST_LINES, GRAVITY])


def enter(driver, cells):
    """Moves, without the frames that clicking each would draw."""
    for cell in cells:
        driver.scene.runner.play(cell)
    driver.step()


def finished(home, board, size=PHONE):
    driver = playing(home, board, size=size)
    enter(driver, WON_BY_X[board].split())
    return driver


def shown(driver, kind):
    return [widget for widget in driver.scene.widgets() if isinstance(widget, kind)]


def lines_counted(driver):
    (score,) = shown(driver, Scoreboard)
    return {str(row.side): row.points for row in score.rows}


@in_both
def test_the_rules_are_introduced_once(home, board):
    driver = Driver(home, PHONE)
    follow(driver, [choose("3x3x3", "play"), press("RETURN", "ESCAPE")])
    driver.click(board)
    driver.click("play")
    assert isinstance(driver.scene, CubeIntroScene)
    driver.click("play")
    assert (driver.scene.game.position.board.name, moves(driver)) == (board, ())
    driver = Driver(home, PHONE)
    driver.click("play")
    assert isinstance(driver.scene, GameScene)


def test_no_bead_floats_in_the_pictures_of_gravity():
    board = VARIANTS[GRAVITY]
    for example in line_examples(board):
        position = example.picture.position
        assert not (position.x | position.o) << 16 & position.empty
        assert (position.x, position.scores) == (mask_of(example.line), (1, 0))


@in_both
def test_self_taught_stands_in_for_menace(home, board):
    driver = follow(Driver(home, PHONE), [choose("more", "teach", "back", board, "more")])
    follow(driver, [choose("play"), press("RETURN")])
    assert driver.scene.game.pairing.o.kind == "self-taught"
    assert driver.context.settings.o == "menace"


@in_both
def test_a_game_with_rival_is_undone_redone_and_continued(home, board):
    driver = playing(home, board, o="rival", size=PHONE)
    driver.play(WON_BY_X[board].split()[0])
    driver.until(lambda: len(moves(driver)) == 2)
    driver.scene.runner.play(driver.scene.game.position.legal_moves()[0])
    driver.until(lambda: len(moves(driver)) == 4)
    played = moves(driver)
    driver.press("u")
    assert moves(driver) == played[:2]
    driver = Driver(home, PHONE)
    driver.click("continue")
    driver.press("r")
    assert (driver.scene.game.position.board.name, moves(driver)) == (board, played)


@in_both
def test_resigning_is_a_loss_in_that_games_own_ratings_and_statistics(home, board):
    driver = playing(home, board, o="easy", rated=True, size=PHONE)
    driver.context.change_settings(board=board)
    driver.play(WON_BY_X[board].split()[0])
    follow(driver, [choose("resign", "agree"), press("ESCAPE"), choose("player", "games")])
    assert driver.widget("row-0").board == str(VARIANTS[board].rules.title)
    follow(driver, [choose("results")])
    assert [result.score for result in results(driver.context.records, board)] == [0]
    assert "After 1 rated game" in [label.text for label in shown(driver, Label)]
    assert not results(driver.context.records, VARIANTS[board].size)


@in_both
@pytest.mark.parametrize("way", ["copy", "export"])
def test_a_shared_game_comes_back_under_its_rules(home, board, way):
    driver = finished(home, board)
    record = driver.scene.game.record
    driver.worker.stalled = True  # The review's verdicts do not matter here.
    driver.press("ESCAPE")
    choose("player", "games", "share-0", way, "back")(driver)
    if way == "export":
        (file,) = home.parent.rglob("tictactoe-*.txt")
        driver.clipboard.text = file.read_text()
    driver.click("paste")
    assert isinstance(driver.scene, ReviewScene)
    assert driver.scene.review.record.end == record.end


@in_both
def test_a_rematch_keeps_the_rules_and_the_match_score(home, board):
    driver = finished(home, board)
    driver.press("n")
    runner = driver.scene.runner
    assert (runner.game.position, runner.score) == (Position(VARIANTS[board]), (1, 0, 0))


def test_the_score_follows_the_game_and_a_line_is_heard(home):
    driver, audio = playing(home, MOST_LINES, size=PHONE), RecordingAudio()
    driver.context.host = replace(driver.context.host, play_sound=audio)
    enter(driver, SCORED.split()[:7])
    assert [name for name, _ in audio.played][3:] == ["o", "x", "line", "o", "line", "x"]
    assert lines_counted(driver) == {"X": 1, "O": 1}
    driver.press("u", "u")
    assert lines_counted(driver) == {"X": 1, "O": 0}
    driver.press("r")
    assert lines_counted(driver) == {"X": 1, "O": 1}


def test_a_bead_is_heard_to_land_unless_it_is_taken_back_first(home):
    driver, audio = playing(home, GRAVITY, size=PHONE), RecordingAudio()
    driver.context.host = replace(driver.context.host, play_sound=audio)
    enter(driver, ["a1.4"])
    driver.press("u")
    driver.wait(0.5)
    enter(driver, ["a1.4"])
    driver.wait(0.5)
    assert [name for name, _ in audio.played] == ["x", "undo", "x", "bead"]


def test_a_lead_that_can_no_longer_change_is_not_offered_as_a_draw(home):
    driver = playing(home, MOST_LINES, size=PHONE)
    enter(driver, SCORED.split()[:-1])
    assert not driver.scene.game.position.is_dead
    assert not driver.widget("new").primary


@pytest.mark.parametrize("size", [PHONE, (1120, 720)])
def test_the_lines_are_stepped_through_and_no_button_moves(home, size):
    driver = finished(home, MOST_LINES, size)
    driver.press("SPACE")

    def buttons():
        return {widget.key: widget.box for widget in driver.scene.widgets() if widget.key}

    def spotlight():
        return driver.scene.picture().spotlight

    before, position, seen = buttons(), driver.scene.game.position, []
    for _ in range(sum(position.scores)):
        driver.press("RIGHT")
        seen.append(spotlight())
        assert buttons() == before
    board = position.board
    assert sorted(seen) == sorted(board.lines_in(position.x) + board.lines_in(position.o))
    driver.click("next-line")
    assert spotlight() is None
    driver.click_at(driver.centre_of("previous-line"), touch=True)
    assert spotlight() == seen[-1]
    driver.press("u")
    assert (spotlight(), "next-line" in buttons()) == (None, False)
    driver.press("r", "RIGHT")
    assert spotlight() == seen[0]


def test_rules_that_no_screen_knows_are_offered_introduced_and_rated(home, monkeypatch):
    class Other(Board):
        rules = Rules("other", Phrase("Other"))

    board = Other()
    monkeypatch.setitem(VARIANTS, board.name, board)
    driver = follow(Driver(home, PHONE), [choose(board.name, "player", "results")])
    assert "Master" in [label.text for label in shown(driver, Label)]
    follow(driver, [choose("back", "play")])
    assert board.summary() in [label.text for label in shown(driver, Label)]
    driver.press("RETURN")
    assert driver.scene.game.position.board is board


def test_a_review_keeps_the_score_at_each_move(home):
    driver = finished(home, MOST_LINES)
    driver.worker.stalled = True  # The review's verdicts do not matter here.
    review(driver)
    assert lines_counted(driver) == {"X": 9, "O": 2}
    driver.press("HOME")
    assert lines_counted(driver) == {"X": 0, "O": 0}


def test_the_line_that_loses_a_game_is_lit():
    class Misere(Board):
        rules = Rules("misere", Phrase("Misere"))

        def outcome(self, mine, theirs, cell):
            return -super().outcome(mine, theirs, cell)

    position = Position.after(Misere(), [0, 3, 1, 4, 2])
    assert (position.winner, lit_lines(Picture(position))) == ("O", ((0, 1, 2),))


def test_a_line_that_climbs_looks_steep_in_the_pictures_of_gravity():
    board = VARIANTS[GRAVITY]
    layout = VIEWS["turning"].layout(board, Box(0, 0, 400, 300), 0)
    for example in line_examples(board):
        first, *_, last = example.line
        run = layout.centre_of(last) - layout.centre_of(first)
        climbs = board.place_of(first).layer != board.place_of(last).layer
        assert (abs(run.y) > 0.4 * abs(run.x)) == climbs, example.title


@pytest.mark.parametrize("size", [PHONE, (640, 360), (1120, 720)])
def test_the_matchs_score_is_in_sight_when_most_lines_ends(home, size):
    driver = finished(home, MOST_LINES, size)
    said = " ".join(widget.describe().name for widget in driver.scene.widgets())
    assert said.count("Games: 1\N{EN DASH}0") == 1
