from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.lights.installation import InstallationRoom
from game.online.protocol import (
    INSTALLATION_ROOM,
    Decline,
    Move,
    Rematch,
    Resign,
    Undo,
    read_reply,
    write,
)
from game.online.server import RefusedError, RoomRecord, Visitor
from game.rules import VARIANTS


class Hall:
    """The room, and the last state that each visitor could read."""

    def __init__(self, board="3x3"):
        self.room = InstallationRoom(
            RoomRecord(INSTALLATION_ROOM, board), lambda _: None, "easy", 0
        )
        self.now, self.visitors, self.seen = 0, {}, {}

    def enter(self, names):
        for name in names:

            def show(state, name=name):
                self.seen[name] = read_reply(write(state))

            self.visitors[name] = Visitor(name, name, show, pytest.fail)
            self.room.enter(self.visitors[name])
        return self

    def leave(self, name):
        self.room.leave(self.visitors.pop(name))

    def ask(self, name, action):
        self.room.request(self.visitors[name], action(self.room.record.game))

    def wait(self, seconds):
        for _ in range(seconds):
            self.now += 1
            self.room.tick(self.now)

    def play(self, *cells):
        for cell in cells:
            self.room.play(cell)

    @property
    def seats(self):
        return [each.key or each.kind for each in (self.room.record.x, self.room.record.o)]

    @property
    def is_performing(self):
        return sorted(self.seats) == ["easy", "medium"]


@pytest.mark.parametrize("board", VARIANTS)
def test_between_visitors_the_ais_play_game_after_game(board):
    hall = Hall(board)
    while request := hall.room.move_request(1):
        hall.play(request.position.legal_moves()[0])
    hall.wait(7)
    assert hall.room.record.result
    hall.wait(2)
    assert hall.is_performing
    assert hall.room.record.moves == ()


def test_a_lone_visitor_plays_at_once_and_a_friend_just_behind_takes_the_ais_seat():
    hall = Hall()
    hall.play(0)
    hall.enter("a")
    assert (hall.seats, hall.seen["a"].you, hall.seen["a"].moves) == (["a", "easy"], "X", ())
    assert hall.room.move_request(1) is None
    hall.play(4, 0)
    hall.enter("b")
    assert (hall.seats, hall.seen["b"].moves) == (["a", "b"], (4, 0))


def test_later_visitors_wait_their_turn_and_playing_again_joins_the_end():
    hall = Hall().enter("a")
    hall.play(0, 3, 1)
    hall.enter("bcd")
    assert [hall.seen[name].place for name in "abcd"] == [0, 1, 2, 3]
    with pytest.raises(RefusedError):
        hall.ask("b", lambda game: Move(game, 3, 4))
    hall.ask("c", lambda _: Decline(0))
    hall.ask("a", Resign)
    hall.ask("a", Rematch)
    hall.wait(9)
    assert hall.seats == ["b", "d"]
    assert [hall.seen[name].place for name in "ac"] == [1, 0]


def test_a_player_who_stops_moving_is_replaced_and_is_seated_again_only_by_asking():
    hall = Hall().enter("ab")
    hall.wait(59)
    assert hall.seats == ["a", "b"]
    hall.wait(1)
    assert hall.seats == ["easy", "b"]
    hall.play(0)
    hall.wait(61)
    hall.leave("a")
    hall.enter("a")
    assert hall.is_performing
    hall.ask("a", Rematch)
    assert hall.seats == ["a", "easy"]


def test_a_short_drop_keeps_the_seat_and_a_long_one_loses_it():
    hall = Hall().enter("a")
    hall.leave("a")
    hall.wait(19)
    hall.enter("a")
    hall.wait(1)
    hall.leave("a")
    hall.wait(19)
    assert hall.seats == ["a", "easy"]
    hall.wait(1)
    assert hall.is_performing


def test_a_sleeping_phone_is_passed_over_but_keeps_its_place_for_a_while():
    hall = Hall().enter("abcd")
    hall.leave("c")
    assert hall.seen["d"].place == 1
    hall.wait(30)
    hall.enter("c")
    assert [hall.seen[name].place for name in "cd"] == [1, 2]


def test_there_is_no_undo():
    hall = Hall().enter("ab")
    hall.play(0)
    with pytest.raises(RefusedError):
        hall.ask("a", lambda _: Undo(hall.room.record.revision))


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.integers(0, 5)), max_size=40))
def test_whatever_visitors_do_the_game_goes_on_and_the_ais_get_it_back(acts):
    hall = Hall()
    for name, act in acts:
        if name not in hall.visitors:
            hall.enter(name)
        elif act == 0:
            hall.leave(name)
        elif act == 1:
            hall.wait(25)
        elif act == 2 and not hall.room.record.result:
            hall.play(hall.room.position.legal_moves()[0])
        elif act > 2:
            with suppress(RefusedError):
                hall.ask(name, (Rematch, Resign, lambda _: Decline(0))[act - 3])
        places = sorted(filter(None, (hall.seen[each].place for each in hall.visitors)))
        assert places == list(range(1, len(places) + 1))
        assert not (places and hall.is_performing)
        assert hall.seats[0] != hall.seats[1]
    for name in list(hall.visitors):
        hall.leave(name)
    for _ in range(60):
        hall.wait(1)
        if request := hall.room.move_request(1):
            hall.play(request.position.legal_moves()[0])
    assert hall.is_performing
