"""The analysis board, and the ways to it, as a player meets them."""

import pygame
import pytest

from game.rules import NAME_IN_TEXT, VARIANTS, cell_name
from game.rules.set_up import SetUpError, read_position, write_position
from game.ui.scenes.analysis import AnalysisScene
from game.ui.scenes.game import GameScene
from game.ui.scenes.lab import ThinkingScene
from game.ui.scenes.review import ReviewScene
from game.words import sentence
from tools.harness.driver import Driver
from tools.harness.tour import choose, driver_at, follow, game, press, review

PHONE, DESKTOP = (360, 640), (880, 600)


def analysing(home, moves="", board="3x3", size=PHONE):
    driver = Driver(home, size)
    driver.context.change_settings(expert=True)
    choose(board, "more", "analyse")(driver)
    for move in moves.split():
        driver.scene.play([driver.scene.tree.position.cell_for(move)])
    return driver


def names(driver, nodes=None):
    tree = driver.scene.tree
    nodes = tree.current.path if nodes is None else nodes
    return " ".join(cell_name(tree.position.board, node.cell) for node in nodes)


def paste(driver, text):
    while driver.context.notices:
        driver.wait(0.1)
        driver.press("ESCAPE")
    driver.clipboard.text = text
    driver.press("v", modifiers=pygame.KMOD_CTRL)


def refusal(text):
    with pytest.raises(SetUpError) as error:
        read_position(text)
    return str(error.value)


def tap_link(driver, index):
    driver.click_at(driver.widget("words").links()[index].centre, touch=True)


def test_each_cell_shows_its_outcome_and_then_nothing_runs(home):
    driver = analysing(home)
    driver.play("a1", "c3")
    driver.settle()
    tags = driver.scene.picture().tags
    assert [tags[cell].code for cell in sorted(tags)] == ["L3", "W3", "L3", "D", "D", "W3", "D"]
    assert {"X", "3"} <= set(driver.widget("words").headline.split())
    assert not driver.step(seconds=5)
    driver.context.change_settings(expert=False)
    tags = driver.scene.picture().tags
    assert "".join(tags[cell].code for cell in sorted(tags)) == "!✓!==✓="
    driver.press("w")
    assert isinstance(driver.scene, ThinkingScene)


def test_thinking_harder_goes_on_until_stopped(home, monkeypatch):
    monkeypatch.setattr("game.coach.analysis.USUAL_EFFORTS", (10, 20))
    driver = analysing(home, board="4x4x4-gravity")
    driver.settle()
    assert not any(tag.proven for tag in driver.scene.picture().tags.values())
    driver.press("t")
    driver.until(lambda: min(each.effort for each in driver.scene.analyst.known.values()) > 80)
    assert driver.context.jobs.busy
    assert driver.widget("think").primary
    driver.press("t")
    driver.settle()
    assert not driver.widget("think").primary


def test_variations_are_walked_promoted_and_deleted(home):
    driver = analysing(home, "b2 a1 c3", size=DESKTOP)
    tree = driver.scene.tree
    driver.press("u", "u")
    driver.play("b1", "a3")
    driver.scene.focus = "moves"
    assert [part.name for part in driver.widget("moves").describe().parts][1:3] == [
        "O's move 1, a1",
        "Variation: O's move 1, b1",
    ]
    driver.press("LEFT")
    assert names(driver) == "b2 b1"
    driver.press("RIGHT", "RIGHT")
    assert names(driver) == "b2 a1 c3"
    place = driver.widget("moves").places()[2]
    driver.click_at(place.centre * driver.context.canvas.scale)
    driver.press("f")
    assert names(driver, tree.root.continuation) == "b2 b1 a3"
    driver.press("DELETE", "RETURN")
    assert tree.size == 5
    driver.press("DELETE")
    driver.click("agree")
    assert names(driver, tree.root.descendants()) == "b2 a1 c3"


def test_a_long_list_follows_the_present_move_and_a_drag_scrolls_it_and_chooses_none(home):
    driver = analysing(home, board="4x4x4-gravity", size=DESKTOP)
    driver.worker.stalled = True
    for cell in driver.scene.tree.position.legal_moves():
        driver.scene.play([cell])
        driver.press("u")
    driver.press("r")
    present, moves = driver.scene.tree.current, driver.widget("moves")
    assert min(moves.places()) == 0
    start, end = (moves.places()[at].centre * driver.context.canvas.scale for at in (3, 1))
    driver.point(pygame.MOUSEBUTTONDOWN, start, touch=True, seconds=1)
    driver.point(pygame.MOUSEMOTION, end, touch=True)
    driver.point(pygame.MOUSEBUTTONUP, end, touch=True)
    assert (min(moves.places()), driver.scene.tree.current) == (2, present)
    driver.scene.play([present.position.legal_moves()[0]])
    assert 16 in driver.widget("moves").places()


def test_copy_and_paste_keep_variations_from_any_screen(home):
    driver = analysing(home, "b2 a1")
    driver.press("u", "KP_8")
    driver.press("c", modifiers=pygame.KMOD_CTRL)
    other = Driver(home / "other", PHONE)
    paste(other, driver.clipboard.text)
    assert names(other, other.scene.tree.root.descendants()) == "b2 a1 b1"


def test_no_analysis_is_lost_to_another_or_to_a_restart(home):
    analysing(home, "b2 a1").press("u")
    analysing(home, "b2.2", "3x3x3")
    driver = analysing(home)
    assert (names(driver), driver.scene.tree.size) == ("b2", 2)
    driver.press("n")
    assert driver.scene.tree.is_blank
    choose("more", "earlier")(driver)
    labels = [each.label for each in driver.scene.widgets() if each.key.startswith("earlier")]
    assert labels == ["3×3: 2 moves", "3×3×3: 1 move"]  # noqa: RUF001
    choose("earlier-1")(driver)
    assert names(driver) == "b2.2"


@pytest.mark.parametrize("language", [str, lambda text: text.replace("Instead", "Stattdessen")])
def test_one_cell_named_twice_in_a_review_is_two_moves(home, monkeypatch, language):
    monkeypatch.setattr("game.coach.coach.sentence", lambda it, **on: language(it).format(**on))
    driver = follow(Driver(home, PHONE), [game("3x3", "b2 a1 b1 a3 b3"), review])
    detail = language("X can win at once on b3. Instead, b3 would have blocked.")
    assert driver.widget("words").detail == detail
    tap_link(driver, 0)
    assert names(driver) == "b2 a1 b1 a3 b3"
    driver.press("ESCAPE")
    driver.scene.focus = "words"
    driver.press("RIGHT", "RETURN")
    assert names(driver) == "b2 a1 b1 b3"
    driver.press("ESCAPE", "l")
    assert (names(driver), driver.scene.tree.size) == ("b2 a1 b1 a3", 6)


def test_a_move_in_the_boards_own_words_is_played_with_those_before_it(home):
    driver = analysing(home, "a1 c3")
    driver.settle()
    assert NAME_IN_TEXT.findall(driver.widget("words").detail)[-4:] == ["b1", "a3", "a2", "b2"]
    tap_link(driver, 2)
    assert names(driver) == "a1 c3 c1 b1 a3"


def test_a_hinted_move_is_played_in_the_game(home):
    driver = follow(Driver(home, PHONE), [game("3x3", "b2 a1 b1"), press("h")])
    tap_link(driver, 0)
    assert driver.scene.game.last_move == 7
    assert driver.scene.game.helped


def test_a_solved_puzzle_opens_on_the_analysis_board(home):
    driver = driver_at("puzzle-right", home, PHONE)
    position = driver.scene.attempt.position
    driver.press("l")
    assert driver.scene.tree.position == position


def test_there_is_no_analysis_during_a_live_game(home):
    driver = driver_at("live", home, PHONE)
    live = driver.scene
    paste(driver, "x../.o./...")
    assert (driver.scene, len(driver.context.notices)) == (live, 1)
    paste(driver, "b2 a1")
    driver.press("l")
    assert isinstance(driver.scene, ReviewScene)


def test_setting_up_refuses_with_the_reason_and_can_be_played_on(home):
    driver = analysing(home)
    driver.press("s")
    driver.play("a1", "b1")
    assert refusal("xx./.../...") in driver.scene.status()[1]
    assert not driver.widget("done").enabled
    driver.press("t")
    driver.play("b2", "c3", "c3")
    driver.press("l")
    assert write_position(driver.scene.tree.root.position) == "xx./.o./..."
    driver.press("p")
    choose("side", *["level"] * 4, "play")(driver)
    assert isinstance(driver.scene, GameScene)
    driver.until(lambda: driver.scene.game.last_move == 2)
    assert (driver.scene.game.pairing.o.kind, driver.scene.game.rated) == ("perfect", False)


def test_a_full_board_can_still_be_changed_by_keys(home):
    driver = analysing(home)
    driver.press("s")
    driver.play(*range(4), *range(5, 9), 4)
    driver.press("RETURN")
    assert driver.scene.marks.mark_at(4) is None


def test_the_eraser_lifts_the_top_bead(home):
    driver = analysing(home, "a4.4 a4.3", "4x4x4-gravity")
    driver.worker.stalled = True
    driver.press("s", "t", "t")
    driver.play("a4.4")
    assert (driver.scene.marks.x, driver.scene.marks.o) == (1 << 60, 0)


def test_a_pasted_position_keeps_the_rules_and_an_impossible_one_changes_nothing(home):
    driver = analysing(home, board="3x3x3-most-lines")
    driver.worker.stalled = True
    paste(driver, "xxx ooo" + "." * 21)
    assert driver.scene.board is VARIANTS["3x3x3-most-lines"]
    assert driver.scene.tree.position.scores == (1, 1)
    paste(driver, "xxx/.../...")
    assert refusal("xxx/.../...") in driver.context.notices[0]
    assert isinstance(driver.scene, AnalysisScene)
    assert driver.scene.tree.position.scores == (1, 1)


def test_an_analysis_with_its_moves_deleted_is_gone_and_the_others_stay(home):
    analysing(home, "b2.2", "3x3x3")
    analysing(home, "b2 a1").press("n")
    driver = analysing(home, "c3")
    choose("more", "earlier", "earlier-0")(driver)
    assert names(driver) == "b2 a1"
    driver.press("u", "DELETE")
    driver.click("agree")
    assert driver.scene.tree.is_blank
    driver = analysing(home)
    choose("more", "earlier")(driver)
    labels = [each.label for each in driver.scene.widgets() if each.key.startswith("earlier")]
    assert labels == ["3×3: 1 move", "3×3×3: 1 move"]  # noqa: RUF001


@pytest.mark.parametrize("moves", [(), ("c1",)])
def test_an_analysis_of_a_set_up_position_is_deleted_at_its_start(home, moves):
    driver = analysing(home, "b2")
    paste(driver, "xx./oo./...")
    driver.play(*moves)
    driver.press("HOME")
    choose("delete", "keep")(driver)
    assert driver.scene.tree.size == len(moves)
    assert write_position(driver.scene.tree.position) == "xx./oo./..."
    choose("delete", "agree")(driver)
    assert driver.scene.tree.is_blank
    assert not driver.widget("delete").enabled
    driver = analysing(home)
    assert driver.scene.tree.is_blank
    choose("more", "earlier")(driver)
    labels = [each.label for each in driver.scene.widgets() if each.key.startswith("earlier")]
    assert labels == ["3×3: 1 move"]  # noqa: RUF001


def test_a_review_judges_only_what_was_played_after_a_set_up(home):
    driver = analysing(home)
    paste(driver, "xx./oo./...")  # In the order invented for it, b2 misses a block.
    choose("play-on", "play")(driver)
    driver.play("c1")
    driver.settle()
    choose("review")(driver)
    stored = Driver(home, PHONE)
    stored.context.open(ReviewScene(stored.context, next(iter(stored.context.records.games))))
    for each in (driver, stored):
        each.settle()
        assert each.scene.review.complete
        assert (list(each.scene.review.judged), each.scene.shown) == ([5], 5)
        each.press("LEFT")
        assert each.scene.status()[0] == sentence("Before play began")


def test_outside_expert_there_is_no_list_and_next_retraces_the_last_try(home):
    driver = analysing(home, "a1 b2", size=(1120, 720))
    driver.context.change_settings(expert=False)
    driver.press("u", "u")
    for cell in ("c3", "c1"):
        driver.play(cell)
    tried = driver.scene.tree.current
    driver.press("u", "u", "r", "r")
    assert driver.scene.tree.current is tried
    assert not {"moves", "promote"} & {each.key for each in driver.scene.widgets()}
