"""The clock of a live room."""

import json
import shutil
from pathlib import Path

import pytest

from game.online.protocol import Create, Join, Move, Rematch, Undo, room_of, write
from game.online.server import FILE
from game.online.server.room import RefusedError, Room, RoomRecord, Visitor
from game.records import Clock
from game.rules import Player
from tests.support.live import Venue

SAMPLE = Path(__file__).parents[2] / "samples" / "rooms-2.sqlite"


class Table:
    """A room whose time passes only when it is told to. X has opened."""

    def __init__(self):
        self.now, self.states = 0, []
        self.open(RoomRecord("0" * 10, "3x3", clock=Clock(30, 60, 2)))
        self.x, self.o = self.enter("x"), self.enter("o")
        self.now += 500
        self.room.play(4)

    def open(self, record):
        self.room = Room(record, now=lambda: self.now)

    def enter(self, key):
        self.room.enter(visitor := Visitor(key, key, self.states.append, pytest.fail))
        return visitor


def test_a_late_move_loses_and_the_rematch_swaps_the_times():
    room = (table := Table()).room
    table.now += 60
    with pytest.raises(RefusedError):
        room.request(table.o, Move(room.record.game, 1, 0))
    assert (room.record.result, room.record.on_time, room.record.x.wins) == ("X", True, 1)
    for side in Player:
        room.act(side, Rematch(room.record.game))
    assert (room.record.clock, room.record.on_time) == (Clock(60, 30, 2), False)


def test_it_runs_for_a_player_who_drops_but_waits_in_an_empty_room():
    table = Table()
    table.room.leave(table.o)
    table.now += 10
    table.room.leave(table.x)
    table.now += 500
    table.open(table.room.record)
    table.enter("x")
    table.now += 500
    table.enter("o")
    table.now += 5
    table.enter("a watcher")
    assert (table.states[-1].clock.left(Player.O, 1), table.states[-1].ticking) == (45, True)


def test_an_offer_of_undo_leaves_it_running_and_an_undo_stops_it():
    room = (table := Table()).room
    table.now += 10
    room.act(Player.X, Undo(room.record.revision))
    table.now += 10
    table.enter("a watcher")
    assert table.states[-1].clock.left(Player.O, 1) == 40
    room.act(Player.O, Undo(room.record.revision))
    room.play(0)
    assert not table.states[-1].ticking


def test_the_server_ends_a_game_unasked_and_remembers_why(tmp_path):
    with Venue(tmp_path) as venue:
        x = venue.start().client()
        x.greet(Create("3x3", "Ann", x.token, clock=Clock(60, 1)))
        venue.join(x)
        x.move(4)
        while not x.state.result:
            x.hear()
        state = venue.start().join(x, "Ann", x.token).state
    assert (state.resigned, state.on_time, state.clock) == ("O", True, Clock(60, 1, 0, 0, 1000))


def test_a_room_gives_up_its_clock_for_an_older_guest(tmp_path):
    with Venue(tmp_path) as venue:
        x, o = venue.start().client(), venue.client()
        assert x.greet(Create("3x3", "Ann", x.token, clock=Clock(60, 60))).clock
        older = json.loads(write(Join(x.state.room, "Bo", o.token)))
        del older["shows_clock"]
        o.socket.send(json.dumps(older))
        assert o.hear().clock is x.now().clock is None


def test_a_stored_clock_resumes_when_the_player_to_move_is_back(tmp_path):
    with Venue(tmp_path) as venue:
        shutil.copy(SAMPLE, tmp_path / FILE)
        x, o, room = venue.start().client(), venue.client(), room_of("a" * 32)
        waiting, back = x.greet(Join(room, "Ann", "a" * 32)), o.greet(Join(room, "Bo", "b" * 32))
    assert (waiting.clock, waiting.ticking, back.ticking) == (
        Clock(30, 60, 2, 0, 5000),
        False,
        True,
    )
