"""A session against a scripted server, which may lie."""

import json
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import pytest

from game.online import protocol
from game.online.client import RoomClient, StopReason
from game.online.connection import LONGEST_DELAY, SECONDS_BETWEEN_PINGS, SECONDS_TO_ANSWER
from game.online.protocol import Code, Join, Move, Occupant, Ping, Pong, Refusal, RoomState
from game.online.tickets import MOST_TICKETS, TICKETS_FORMAT, RoomAddress, Tickets
from game.records.backup import back_up
from game.rules import MoveError, Player
from game.steps import finish
from tests.support.matches import records_in

ADDRESS = RoomAddress("http://127.0.0.1:1/", "0123456789")
SAMPLES = Path(__file__).parents[1] / "samples"
ANN, BOB = Occupant("Ann", True, 0), Occupant("Bob", True, 0)
BEGUN = RoomState(ADDRESS.room, "3x3", ANN, BOB, 5, "a" * 16, (0, 3), you=Player.X)
WON = replace(BEGUN, revision=9, moves=(0, 3, 1, 4, 2), result="X")


class ScriptedSocket:
    fault = None

    def __init__(self, opened_at):
        self.opened_at, self.closed, self.sent, self.inbox = opened_at, False, [], []

    def send(self, text):
        self.sent.append(protocol.read_request(text))

    def receive(self):
        inbox, self.inbox = self.inbox, []
        return inbox

    def close(self):
        self.closed = True


class Client:
    def __init__(self, home):
        self.saved = records_in(home)
        self.me = replace(self.saved.profiles[""].seat, name="Ann")
        self.tickets, self.sockets, self.now = Tickets(self.saved.folder, self.me.player), [], 0
        ticket = self.tickets.to_join(ADDRESS)
        self.session = RoomClient(ticket, self.me, self.saved, self.connect)
        self.wait(0.1)

    def connect(self, url):
        self.stored_on_connecting = self.tickets.all()
        self.sockets.append(ScriptedSocket(self.now))
        return self.sockets[-1]

    def wait(self, seconds):
        for _ in range(round(seconds * 10)):
            self.now += 0.1
            self.session.poll(self.now)

    def hear(self, *replies):
        self.sockets[-1].inbox += [
            each if isinstance(each, str) else protocol.write(each) for each in replies
        ]
        self.wait(0.1)
        return self

    def reconnect(self):
        socket = self.sockets[-1]
        socket.close()
        while self.sockets[-1] is socket:
            self.wait(0.1)

    @property
    def games(self):
        return list(self.saved.games_of(self.me.player))


def altered(**changes):
    return json.dumps(json.loads(protocol.write(replace(BEGUN, revision=6))) | changes)


def test_the_token_is_stored_before_connecting_and_is_only_for_its_own_server(home):
    client = Client(home)
    (ticket,) = client.stored_on_connecting
    assert client.sockets[0].sent == [Join(ADDRESS.room, "Ann", ticket.token)]
    assert Client(home).sockets[0].sent == client.sockets[0].sent
    elsewhere = ADDRESS._replace(server="http://127.0.0.1:2/")
    assert client.tickets.to_join(elsewhere).token != ticket.token
    assert Tickets(client.saved.folder, "other").to_join(ADDRESS).token != ticket.token


def test_a_backup_holds_the_game_and_no_token(home):
    client = Client(home).hear(BEGUN, WON)
    backup = finish(back_up(client.saved))
    assert b"Bob" in backup
    assert client.session.ticket.token.encode() not in backup


@pytest.mark.parametrize(
    ("version", "action"), [(1, None), *((each, Move("a" * 16, 2, 1)) for each in (2, 3))]
)
def test_each_version_of_the_tickets_opens(version, action):
    (ticket,) = TICKETS_FORMAT.read(SAMPLES / f"tickets-{version}.json")
    assert ticket.address.link == "http://127.0.0.1:8765/#room=0123456789"
    assert (ticket.board, ticket.hosted, ticket.playing) == ("4x4x4-gravity", True, True)
    assert (ticket.action, ticket.friend) == (action, "Bob" if version == 3 else "")


@pytest.mark.parametrize("arrived", [False, True])
def test_a_move_made_while_reconnecting_is_sent_after_a_reload_if_still_needed(home, arrived):
    client = Client(home).hear(BEGUN)
    client.reconnect()
    client.session.play(1)
    moved = replace(BEGUN, revision=6, moves=(0, 3, 1))
    reloaded = Client(home).hear(moved if arrived else BEGUN)
    assert reloaded.sockets[0].sent[1:] == ([] if arrived else [Move(BEGUN.game, 2, 1)])
    reloaded.hear(moved)
    assert Client(home).session.pending is None


def test_spent_tickets_make_way_before_a_seat_in_play(home):
    client = Client(home).hear(BEGUN)
    for number in range(MOST_TICKETS + 1):
        client.tickets.save(client.tickets.to_join(ADDRESS._replace(room=f"{number:010}")))
    assert len(client.tickets.all()) == MOST_TICKETS
    assert [ticket.address for ticket in client.tickets.playing()] == [ADDRESS]


@pytest.mark.parametrize("arrived", [False, True])
def test_a_move_is_sent_again_only_if_the_server_lacks_it(home, arrived):
    client = Client(home).hear(BEGUN)
    client.session.play(1)
    client.session.play(2)
    move = Move(BEGUN.game, 2, 1)
    assert client.sockets[0].sent[1:] == [move]
    client.reconnect()
    client.hear(replace(BEGUN, revision=6, moves=(0, 3, 1)) if arrived else BEGUN)
    assert client.sockets[1].sent[1:] == ([] if arrived else [move])
    assert client.session.pending == (None if arrived else move)


def test_an_illegal_move_is_not_sent_and_a_refused_one_can_be_tried_again(home):
    client = Client(home).hear(BEGUN)
    with pytest.raises(MoveError):
        client.session.play(0)
    client.session.play(1)
    assert client.hear(Refusal(Code.NOT_SAVED)).session.refused is Code.NOT_SAVED
    client.session.play(2)
    assert [move.cell for move in client.sockets[0].sent[1:]] == [1, 2]


def test_a_quiet_connection_is_kept_and_a_dead_one_replaced(home):
    client = Client(home).hear(BEGUN)
    client.now += 3600  # Asleep.
    client.wait(0.1)
    client.hear(Pong()).wait(SECONDS_BETWEEN_PINGS + 1)
    assert client.sockets[0].sent[1:] == [Ping(), Ping()]
    assert client.session.is_connected
    client.wait(SECONDS_TO_ANSWER)
    assert [socket.closed for socket in client.sockets] == [True, False]


def test_a_server_that_answers_pings_and_ignores_a_move_is_called_again(home):
    client = Client(home).hear(BEGUN)
    client.session.play(1)
    client.hear(Pong()).wait(SECONDS_TO_ANSWER + 1)
    assert client.hear(BEGUN).sockets[1].sent[-1] == Move(BEGUN.game, 2, 1)


def test_it_backs_off_even_if_each_connection_is_welcomed(home):
    client = Client(home)
    for _ in range(8):
        client.hear(BEGUN).reconnect()
    gaps = [b.opened_at - a.opened_at for a, b in pairwise(client.sockets)]
    assert gaps[0] < 1
    assert LONGEST_DELAY / 2 < gaps[-1] < LONGEST_DELAY + 1


@pytest.mark.parametrize(
    "lie",
    [
        "",
        "[" * 2000,
        altered(padding="x" * 3000),
        altered(moves=[0, 0]),
        altered(moves=[99]),
        altered(result="O"),
        altered(game="../../settings"),
        altered(room="9876543210"),
        altered(board="4x4x4"),
        altered(revision=4),
        altered(revision=5, moves=[8, 7]),
        altered(o={"name": "Bob\n\x1b[2J", "connected": True, "wins": 0, "kind": "human"}),
        altered(o={"name": "B" * 17, "connected": True, "wins": 0, "kind": "human"}),
    ],
    ids=range(13),
)
def test_a_lie_ends_the_connection_and_changes_nothing(home, lie):
    client = Client(home).hear(BEGUN).hear(lie, WON)
    client.wait(2 * LONGEST_DELAY)
    assert (client.session.stop_reason, client.session.state) == (StopReason.NONSENSE, BEGUN)
    assert [socket.closed for socket in client.sockets] == [True]
    assert not client.games


@pytest.mark.parametrize(
    ("reply", "trouble"),
    [
        (altered(v=protocol.VERSION + 1), StopReason.NEWER_SERVER),
        (altered(v=protocol.VERSION - 1), StopReason.OLDER_SERVER),
        (Refusal(Code.NO_ROOM), StopReason.NO_ROOM),
        (Refusal(Code.IDLE), StopReason.IDLE),
    ],
    ids=range(4),
)
def test_it_stops_with_a_reason_until_asked_to_try_again(home, reply, trouble):
    client = Client(home).hear(BEGUN).hear(reply)
    client.wait(2 * LONGEST_DELAY)
    assert (client.session.stop_reason, len(client.sockets)) == (trouble, 1)
    assert bool(client.tickets.playing()) == (trouble is not StopReason.NO_ROOM)
    client.session.retry()
    client.wait(0.1)
    assert client.hear(BEGUN).session.can_move


def test_a_finished_game_is_stored_once_even_if_it_is_then_deleted(home):
    client = Client(home).hear(BEGUN, WON, replace(WON, watchers=1))
    (game,) = Client(home).hear(WON).games
    assert not client.tickets.playing()
    client.saved.delete_game(client.me.player, game)
    assert not Client(home).hear(WON).games


def test_a_server_can_neither_replace_a_stored_game_nor_add_many(home):
    first = Client(home).hear(WON)
    (game,) = first.games
    first.saved.save(replace(game, id="b" * 16, order=0))
    before = first.games
    others = [replace(WON, game=f"{letter}" * 16, revision=ord(letter)) for letter in "bcdef"]
    watching = replace(others[2], you=None)
    client = Client(home).hear(*others[:2], watching, *others[3:])
    assert client.session.state == others[-1]
    assert client.games[1:] == before


def test_a_watcher_stores_nothing_and_sends_nothing(home):
    client = Client(home).hear(replace(BEGUN, you=None))
    client.session.play(1)
    client.session.resign()
    client.hear(replace(WON, you=None))
    assert (client.games, client.tickets.playing(), client.sockets[0].sent[1:]) == ([], [], [])
