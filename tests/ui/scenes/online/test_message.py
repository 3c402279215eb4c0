from dataclasses import replace

import pygame
import pytest

from game.coach import Puzzle
from game.online.codes import read_codes, write_code
from game.rules import VARIANTS, Player
from game.steps import finish
from game.ui.scenes.common import Ending, TextEntryScene
from game.ui.scenes.online.message import ConflictDialog, MessageSession, start_message_game
from game.ui.scenes.review import ReviewScene
from game.ui.toolkit import Action, DroppedFile, TypedText
from game.words import sentence
from tests.support.matches import backup_of, finished, records_in, restored, unfinished
from tools.harness.driver import Driver
from tools.harness.tour import LOST_TO_A_FORK, choose, game

SIZE = 360, 640


def person(home, name):
    driver = Driver(home / name, SIZE)
    driver.context.records.profiles.rename(driver.context.player.player, name)
    driver.context.change_settings(reduced_motion=True)
    return driver


@pytest.fixture
def ann(home):
    driver = person(home, "Ann")
    choose("friend", "message")(driver)
    return driver


@pytest.fixture
def bob(home):
    return person(home, "Bob")


def send(driver, cell=None):
    if cell is not None:
        driver.scene.runner.play(cell)
    driver.press("x")  # Skips any ending.
    choose("onward", "done")(driver)
    return driver.clipboard.text


def paste(driver, text):
    """Returns the notices."""
    driver.clipboard.text = text
    driver.press("v", modifiers=pygame.KMOD_CTRL)
    notices = list(driver.context.notices)
    while driver.context.notices:
        driver.press("ESCAPE")
    return notices


def exchange(first, second, cells):
    codes = []
    for cell in cells:
        codes.append(send(first, cell))
        assert paste(second, codes[-1]) == []
        first, second = second, first
    return codes


def stored(driver):
    return unfinished(driver.context.records)


def results(driver):
    return [game.winner for game in finished(driver.context.records)]


def score(driver):
    """Ann's wins, then Bob's."""
    game, wins = driver.scene.game, driver.scene.runner.wins
    by_name = {game.pairing.seat(side).name: wins(side) for side in Player}
    return by_name["Ann"], by_name["Bob"]


def altered(code, **changes):
    return write_code(read_codes(code)[0][0]._replace(**changes))


def test_a_whole_game_and_a_rematch_that_both_start(ann, bob):
    last = exchange(ann, bob, [0, 3, 1, 4, 2])[-1]
    assert results(ann) == results(bob) == [Player.X]
    assert [seat.name for seat in bob.scene.game.pairing[:2]] == ["Ann", "Bob"]
    assert paste(bob, last)
    assert results(bob) == [Player.X]
    ann.press("n")
    bob.press("n", "n")
    invitation = send(ann)
    exchange(bob, ann, [4])
    assert paste(bob, invitation)
    for driver in ann, bob:
        assert stored(driver) == [(4,)]
        assert (driver.scene.runner.wins(Player.O), driver.scene.runner.wins(Player.X)) == (1, 0)


@pytest.mark.parametrize("names", [("Ann", "Bob"), ("", "")])
def test_newcomers_are_asked_once_for_the_names_that_a_record_needs(home, names):
    def answer(driver, name):
        assert isinstance(driver.scene, TextEntryScene)
        driver.context.requests.append(TypedText(name))
        driver.step()
        choose("save" if name else "skip")(driver)

    ann, bob = (Driver(home / each, SIZE) for each in "ab")
    choose("friend", "message")(ann)
    answer(ann, names[0])
    paste(bob, send(ann, 0))
    answer(bob, names[1])
    exchange(bob, ann, [3, 1, 4, 2])
    assert ann.scene.status()[0] == "You win!"
    for driver, friend in zip((bob, ann), names, strict=True):
        career = finish(driver.context.records.career(driver.context.player.player))
        known = [each.friend.name for each in career.friends.rivalries()]
        assert known == ([friend] if friend else [])
    ann.press("n")
    paste(bob, send(ann))
    assert bob.scene.session.can_move


@pytest.mark.parametrize("board", VARIANTS)
def test_every_game_goes_to_and_fro_as_a_link(home, bob, board):
    ann = person(home, "Ann")
    ann.context.host = replace(ann.context.host, site_address="https://example.org/play/")
    ann.context.change_settings(board=board)
    start_message_game(ann.context)
    cells = ann.scene.game.position.legal_moves()[:3]
    assert exchange(ann, bob, cells)[0].startswith("https://example.org/play/#TTT1")
    assert stored(ann) == stored(bob) == [tuple(cells)]
    assert bob.scene.game.board is VARIANTS[board]


def test_the_same_an_old_and_my_own_code_are_told_apart_and_change_nothing(ann, bob):
    first, own, latest = exchange(ann, bob, [0, 3, 1])
    said = [paste(bob, code) for code in (latest, first, own)]
    assert len({notice for (notice,) in said}) == 3
    assert stored(bob) == [(0, 3, 1)]
    assert len(bob.context.scenes) == 2


@pytest.mark.parametrize("size", [SIZE, (640, 360), (1120, 720)])
def test_the_reply_can_be_pasted_while_a_wrong_code_is_being_explained(ann, bob, size):
    [mine] = exchange(ann, bob, [4])
    ann.resize(size)
    for ann.clipboard.text in mine, send(bob, 0):
        ann.click_at(ann.centre_of("onward"), touch=True)
        ann.step()
    assert stored(ann) == [(4, 0)]


def test_a_sent_move_is_undone_only_on_purpose_and_the_friend_chooses(ann, bob):
    exchange(ann, bob, [0, 3, 1])
    ann.press("u", "RETURN")
    assert stored(ann) == [(0, 3, 1)]
    choose("undo", "agree")(ann)
    assert not ann.widget("undo").enabled
    changed = send(ann, 8)
    paste(bob, changed)
    choose("keep")(bob)
    assert stored(bob) == [(0, 3, 1)]
    paste(bob, changed)
    choose("use")(bob)
    exchange(bob, ann, [4, 2])
    assert stored(bob) == [(0, 3, 8, 4, 2), (0, 3, 1)]


def test_a_code_that_plays_for_me_needs_my_consent(ann, bob):
    (code,) = exchange(ann, bob, [0])
    for forged in altered(code, resigned=Player.O), altered(code, moves=(0, 8, 1)):
        paste(bob, forged)
        assert isinstance(bob.scene, ConflictDialog)
        assert stored(bob) == [(0,)]
    choose("use")(bob)
    assert stored(bob) == [(0, 8, 1)]


def test_an_unsent_ending_can_be_undone_and_waits_until_it_is_sent(ann, bob, home):
    exchange(ann, bob, [0, 3, 1, 4])
    ann.play(2)
    ann.press("u")
    assert (results(ann), stored(ann)) == ([], [(0, 3, 1, 4)])
    ann.play(2)
    game("3x3", "b2")(ann)
    ann = Driver(home / "Ann", SIZE)
    assert len(list(ann.context.records.listed(ann.context.player.player))) == 2
    choose("player", "games", "share-1")(ann)
    paste(bob, ann.clipboard.text)
    assert (results(ann), results(bob), stored(ann)) == ([Player.X], [Player.X], [(4,)])


def test_a_resignation_crosses_with_a_move(ann, bob):
    exchange(ann, bob, [0])
    choose("resign", "agree")(ann)
    resignation, move = send(ann), send(bob, 4)
    assert paste(ann, move)
    assert not paste(bob, resignation)
    assert paste(bob, resignation)
    assert results(ann) == results(bob) == [Player.O]
    assert stored(ann) == stored(bob) == []


def test_the_last_code_of_a_finished_game_is_still_in_games(ann, bob, home):
    last = exchange(ann, bob, [0, 3, 1, 4, 2])[-1]
    game("3x3", "b2")(ann)
    ann.context.back_to_menu()
    choose("player", "games", "row-1", "share", "copy-code")(ann)
    shared = ann.clipboard.text
    assert read_codes(shared)[0][0]._replace(friend=None) == read_codes(last)[0][0]
    stranger = person(home, "Cat")
    for code in last, shared:
        paste(stranger, code)
        assert isinstance(stranger.scene, ReviewScene)
    assert (stranger.scene.review.record.x, stranger.scene.review.record.o) == ("Ann", "Bob")
    assert results(stranger) == []


@pytest.mark.parametrize("order", [1, -1])
def test_a_conversation_gives_each_of_two_games_its_latest_move(ann, bob, order):
    codes = [*exchange(ann, bob, [0, 3]), send(ann, 1)]
    start_message_game(ann.context)
    codes += [*exchange(ann, bob, [8, 7]), send(ann, 6)]
    paste(bob, "\n".join(f"[12:0{at}] Here: {code}." for at, code in enumerate(codes[::order])))
    assert sorted(stored(bob)) == [(0, 3, 1), (8, 7, 6)]


def test_two_players_at_one_computer_each_have_their_side(ann):
    context = ann.context
    cat, code = context.records.profiles.add("Cat"), send(ann, 0)
    context.change_settings(player=cat)
    paste(ann, code)
    code = send(ann, 4)
    context.change_settings(player="")
    paste(ann, code)
    assert ann.scene.game.awaits_person
    assert unfinished(context.records, "Ann") == unfinished(context.records, "Cat") == [(0, 4)]


def test_a_reply_finds_its_player_and_a_restored_game(ann, bob, home):
    exchange(ann, bob, [0])
    restored(records_in(home / "new"), backup_of(ann.context.records, home / "backup.json"))
    ann = Driver(home / "new", SIZE)
    ann.press("c")
    assert not ann.scene.game.is_unsent
    ann.context.change_settings(player=ann.context.records.profiles.add("Cat"))
    assert paste(ann, send(bob, 4))
    assert (stored(ann), unfinished(ann.context.records, "Cat")) == ([(0, 4)], [])


def test_a_game_played_on_in_two_windows_still_takes_its_reply(ann, bob, home):
    exchange(ann, bob, [0])
    other = Driver(home / "Bob", SIZE)
    other.press("c")
    other.play(8)
    exchange(bob, ann, [4, 1])
    assert sorted(stored(bob)) == [(0, 4, 1), (0, 8)]


def test_the_friend_can_start_and_a_refused_copy_leaves_the_code_in_view(ann, bob, tmp_path):
    ann.clipboard.refusing = True
    choose("onward", "onward")(ann)
    (file := tmp_path / "code.txt").write_text(ann.scene.code)
    bob.context.requests.append(DroppedFile(file))
    bob.step()
    choose("done")(ann)
    ann.clipboard.refusing, ann.clipboard.text = False, send(bob, 4)
    ann.click_at(ann.centre_of("onward"), touch=True)
    assert isinstance(ann.scene.session, MessageSession)
    assert stored(ann) == [(4,)]


def test_a_code_opens_even_where_text_is_typed_and_a_damaged_one_changes_nothing(ann, bob):
    code = send(ann, 0)
    choose("friend", "join")(bob)
    for damaged in code[:-1], code[1:], code.replace("TTT", "TTX"):
        assert paste(ann, damaged)
    assert paste(bob, code[:-1])
    assert (stored(ann), stored(bob)) == ([(0,)], [])
    assert isinstance(ann.scene.session, MessageSession)
    paste(bob, f"Live at http://127.0.0.1:1/#room=abcdef or else {code}")
    assert stored(bob) == [(0,)]


def test_a_finished_game_and_a_puzzle_are_shared(home, bob):
    ann = person(home, "Ann")
    game("3x3", LOST_TO_A_FORK)(ann)
    record = ann.scene.game.record
    ann.press("a")
    choose("share", "copy-code")(ann)
    paste(bob, ann.clipboard.text)
    assert bob.scene.review.record == record
    ann.context.back_to_menu()
    choose("daily", "share", "copy-code")(ann)
    paste(bob, ann.clipboard.text)
    bob.settle()
    assert bob.scene.puzzle == ann.context.scenes[1].puzzle


def test_a_puzzle_with_no_solution_is_refused_in_a_notice(bob):
    bob.clipboard.text = write_code(Puzzle(VARIANTS["3x3"], "block", 1, ()))
    bob.press("v", modifiers=pygame.KMOD_CTRL)
    bob.settle()
    assert len(bob.context.scenes) == 1
    assert "cannot confirm" in bob.context.notices[0]


@pytest.mark.parametrize(
    "order", ["result first", "rematch first", "together", "together, reversed"]
)
def test_the_result_and_the_rematch_arrive_in_any_order(ann, bob, order):
    exchange(ann, bob, [0, 3, 1, 4])
    codes = [send(ann, 2)]
    ann.press("n")
    codes.append(send(ann))
    codes = codes[::-1] if order in ("rematch first", "together, reversed") else codes
    for text in ["\n".join(codes)] if "together" in order else codes:
        paste(bob, text)
    if bob.scene.game.is_over:
        bob.press("x", "n")
    assert score(ann) == score(bob) == (1, 0)
    assert stored(ann) == stored(bob) == [()]


def test_deleting_an_old_game_changes_neither_friends_score(ann, bob):
    exchange(ann, bob, [0, 3, 1, 4, 2])
    ann.press("n")
    invitation = send(ann)
    bob.context.back_to_menu()
    choose("player", "games", "delete-0", "agree")(bob)
    paste(bob, invitation)
    assert (results(bob), score(bob), score(ann)) == ([], (1, 0), (1, 0))


@pytest.mark.parametrize("bobs_move", [None, 4])
def test_both_resign_and_both_see_the_same_winner(ann, bob, bobs_move):
    exchange(ann, bob, [0, 3, 1])
    if bobs_move:
        bob.play(bobs_move)
    codes = []
    for driver in ann, bob:
        choose("resign", "agree")(driver)
        codes.append(send(driver))
    paste(bob, codes[0])
    paste(ann, codes[1])
    assert results(ann) == results(bob) == [Player.O if bobs_move else Player.X]
    assert score(ann) == score(bob)


def test_a_resignation_that_comes_before_its_invitation_counts(ann, bob):
    invitation = send(ann, 0)
    choose("resign", "agree")(ann)
    paste(bob, send(ann))
    paste(bob, invitation)
    assert (results(bob), stored(bob)) == (results(ann), []) == ([Player.O], [])


def test_a_result_that_is_shared_from_its_review_is_sent(ann, bob):
    exchange(ann, bob, [0, 3, 1, 4])
    ann.play(2)
    ann.press("x")
    choose("review", "share", "copy-code", "back")(ann)
    ann.press("ESCAPE")
    assert isinstance(ann.scene.session, MessageSession)
    assert not ann.widget("undo").enabled
    ann.press("u")
    paste(bob, ann.clipboard.text)
    assert results(ann) == results(bob) == [Player.X]


def test_an_unnamed_players_game_does_not_call_its_recipient_you(home, bob):
    nobody = Driver(home / "nobody", SIZE)
    game("3x3", "a1 b1 a2", o="perfect")(nobody)
    nobody.press("x", "a")
    choose("share", "copy-code")(nobody)
    paste(bob, nobody.clipboard.text)
    bob.press("HOME")
    bob.settle()
    assert bob.scene.status()[1] == "Player (X) v Perfect (O)"


@pytest.mark.parametrize("size", [SIZE, (1120, 720)])
def test_a_friends_resignation_is_celebrated(ann, bob, size):
    ann.context.change_settings(reduced_motion=False)
    ann.resize(size)
    exchange(ann, bob, [0])
    choose("resign", "agree")(bob)
    paste(ann, send(bob))
    assert (ann.scene.end_animation.ending, results(ann)) == (Ending.WIN, [Player.X])


def test_one_enter_too_many_after_sending_the_result_starts_no_rematch(ann, bob):
    exchange(ann, bob, [0, 3, 1, 4])
    ann.scene.runner.play(2)
    ann.settle()
    ann.press("x", "RETURN", "RETURN")  # Skip the ending, send the result, and Done.
    assert not ann.scene.game.is_unsent
    ann.press("RETURN")
    assert ann.scene.game.is_over


def test_help_lists_each_command_once_with_paste_and_without_hints(ann):
    keys = {command.shortcut for command in ann.scene.shortcuts()}
    assert Action.PASTE in keys
    assert Action.HINT not in keys
    ann.press("F1")
    said = [each.name for widget in ann.scene.widgets() if (each := widget.describe())]
    assert said.count(sentence("Copy code")) == 1


def test_going_back_from_the_name_keeps_a_pasted_game(home):
    ann, bob = (Driver(home / each, SIZE) for each in "ab")
    choose("friend", "message", "skip")(ann)
    paste(bob, send(ann, 0))
    bob.press("ESCAPE")
    assert (bob.scene.game.moves, stored(bob)) == ((0,), [(0,)])
