"""The characters beside the board, crowns, and the players' colours."""

import pygame
import pytest

from game.match import Ink
from game.rules import Player
from game.seats import BOT, HUMAN, SEAT_KINDS
from game.ui.scenes.game.cast import Bubble, Portrait
from game.ui.scenes.game.characters import CHARACTERS
from game.ui.shell import AnalysisRequest
from game.ui.toolkit import Button, Card
from game.ui.toolkit.renderer import sprite_image
from tests.support.matches import DRAWN, O_WINS, X_WINS
from tests.support.playing import playing
from tests.ui.scenes.game.test_moments import DEAD, SIZES, after, shown
from tools.harness.listener import Listener
from tools.make_sounds import VOICES


def moods(driver):
    return [each.mood for each in shown(driver, Portrait)]


def main_buttons(driver):
    return [(each.key, each.sprite) for each in shown(driver, Button) if each.primary]


def test_every_ai_has_a_character_a_voice_and_a_picture_for_each_mood(home):
    playing(home)
    assert set(CHARACTERS) == set(VOICES) == {*SEAT_KINDS, BOT} - {HUMAN}
    groups = ["", "#blink", "#think", "#worry", "#glad", "#wow"]
    names = [f"faces/{kind}{group}" for kind in CHARACTERS for group in groups]
    images = {pygame.image.tobytes(sprite_image(name, "#000000", 40), "RGBA") for name in names}
    assert len(images) == len(names)


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("expert", [False, True])
def test_it_is_large_and_speaks_but_for_an_expert(home, size, expert):
    driver = playing(home, o="easy", size=size)
    driver.context.change_settings(expert=expert)
    [portrait] = shown(driver, Portrait)
    assert (min(portrait.box.width, portrait.box.height) >= 96) != expert
    assert bool(shown(driver, Bubble)) != expert


def test_it_worries_on_its_own_turn_only_and_that_is_not_announced(home):
    driver = after(playing(home, o="perfect"), "a1 b2 c3 c1 a3")  # A fork.
    driver.until(lambda: moods(driver) == ["worry"])
    assert not shown(driver, Bubble)[0].describe().news
    driver.until(lambda: driver.scene.game.awaits_person)
    assert moods(driver) == ["rest"]


@pytest.mark.parametrize("still", [False, True])
def test_it_blinks_for_a_while_unless_motion_is_reduced(home, still):
    driver = playing(home, o="easy", size=SIZES[0])
    driver.context.change_settings(reduced_motion=still)
    driver.wait(1)
    frames = sum(driver.step(seconds=0.1) for _ in range(300))
    assert frames == (0 if still else 16)
    assert not any(driver.step(seconds=0.1) for _ in range(100))


@pytest.mark.parametrize("size", SIZES)
def test_a_first_win_is_an_event_that_leads_to_the_next_opponent(home, size):
    driver = playing(home, o="easy", size=size)
    places = [driver.widget("new").box, driver.scene.view.box]
    after(driver, X_WINS)
    assert [driver.widget("new").box, driver.scene.view.box] == places
    assert (shown(driver, Card)[0].rays, moods(driver)) == (True, ["wow"])
    assert main_buttons(driver) == [("next", "faces/medium")]
    driver.click("next")
    assert (driver.scene.game.pairing.o.kind, len(driver.context.scenes)) == ("medium", 2)


def test_a_second_win_is_gold_and_leads_to_a_rematch(home):
    after(playing(home, o="easy"), X_WINS)
    driver = after(playing(home, o="easy"), X_WINS)
    [card] = shown(driver, Card)
    assert (card.owner, card.rays) == (Ink.GOLD, False)
    assert main_buttons(driver) == [("new", "icons/again")]


def test_a_helped_win_is_green_and_says_how_to_earn_the_crown(home):
    driver = after(playing(home, o="easy"), "b2 a1")
    driver.press("u")
    [card] = shown(after(driver, X_WINS), Card)
    assert (card.owner, card.emblem, "crown" in card.note) == (Ink.RIGHT, "icons/tick", True)


@pytest.mark.parametrize(("moves", "main"), [(O_WINS, "review"), (DRAWN, "new")])
def test_a_draw_is_quiet_and_a_loss_leads_to_the_review(home, moves, main):
    driver = after(playing(home, o="easy"), moves)
    assert (shown(driver, Card)[0].filled, main_buttons(driver)[0][0]) == (main == "review", main)


def test_holding_perfect_is_crowned_as_soon_as_nobody_can_win(home):
    driver = after(playing(home, o="perfect"), DEAD)
    assert driver.scene.game.is_over
    assert [(card.headline, card.rays) for card in shown(driver, Card)] == [
        ("You held Perfect!", True)
    ]


def test_a_rematch_names_the_new_mark(home):
    driver = after(playing(home, o="easy"), X_WINS)
    driver.press("n")
    driver.until(lambda: driver.scene.game.awaits_person)
    [card] = shown(driver, Card)
    assert (card.describe().news, card.owner) == (["Your move", "You are O now"], Player.O)


@pytest.mark.parametrize("keys", ["u n", "n n"])
def test_no_mark_is_named_when_none_has_changed(home, keys):
    driver = after(playing(home), X_WINS)
    driver.press(*keys.split())
    assert driver.scene.status() == (driver.scene.session.turn(), "")
    assert driver.scene.status()[0].endswith("to move")


@pytest.mark.parametrize("kind", CHARACTERS)
def test_no_last_word_speaks_of_a_line_since_a_game_can_end_without_one(kind):
    assert "line" not in f"{CHARACTERS[kind].won} {CHARACTERS[kind].lost}"


def test_a_listener_hears_that_it_is_their_move_in_a_rematch(home):
    listener = Listener(after(playing(home, o="easy"), X_WINS))
    listener.wait(3)
    assert "Your move" not in listener.key("n")
    assert "Your move" in listener.wait(3)


def test_a_person_who_starts_as_o_has_their_colour_in_the_review_and_the_analysis(home):
    driver = after(playing(home, x="easy", o="human"), X_WINS)
    record, sides = driver.scene.game.record, [driver.scene.first_side()]
    driver.press("a")
    sides.append(driver.scene.first_side())
    driver.context.requests.append(AnalysisRequest(record, ()))
    driver.step()
    assert [*sides, driver.scene.first_side()] == [Player.O] * 3
    assert len(driver.context.scenes) == 4


@pytest.mark.parametrize(("keys", "emblem"), [("", "trophy"), ("u", "icons/tick")])
def test_a_crown_that_is_held_is_neither_shown_nor_promised_again(home, keys, emblem):
    after(playing(home, o="easy"), X_WINS)
    driver = after(playing(home, o="easy"), "b2 a1" * len(keys))
    driver.press(*keys)
    [card] = shown(after(driver, X_WINS), Card)
    assert (card.emblem, card.note) == (emblem, "")
