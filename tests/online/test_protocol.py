import json
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.online import protocol
from game.online.protocol import (
    Code,
    Occupant,
    ProtocolError,
    RoomState,
    VersionError,
    read_reply,
    read_request,
    write,
)
from game.rules import Player

TOKEN, GAME, ROOM = "ab" * 16, "cd" * 8, "0123456789"
WIDEST_NAME = "\N{GRINNING FACE}" * 16
ANN = Occupant(WIDEST_NAME, True, 2)
STATE = RoomState(ROOM, "3x3", ANN, ANN, 7, GAME, (0, 3, 1, 4), you=Player.O)
REQUESTS = [
    protocol.Create("3x3x3-most-lines", WIDEST_NAME, TOKEN, Player.O),
    protocol.Join(ROOM, "", TOKEN),
    protocol.Move(GAME, 3, 63),
    protocol.Resign(GAME),
    protocol.Undo(1),
    protocol.Rematch(GAME),
    protocol.Decline(1),
    protocol.Ping(),
]
REPLIES = [STATE, replace(STATE, x=None), protocol.Refusal(Code.STALE), protocol.Pong()]
READINGS = [(read_request, each) for each in REQUESTS] + [(read_reply, each) for each in REPLIES]
PLAIN = st.none() | st.booleans() | st.integers() | st.floats() | st.text("XO0a\n", max_size=4)
ANY_JSON = PLAIN | st.lists(PLAIN, max_size=3) | st.dictionaries(st.just("name"), PLAIN)


def changed(message, **values):
    return json.dumps(json.loads(write(message)) | values)


@pytest.mark.parametrize(("read", "message"), READINGS)
def test_a_message_reads_back_and_needs_every_key(read, message):
    assert read(write(message)) == read(changed(message, added_later=1)) == message
    values = json.loads(write(message))
    for missing in values.keys() - {"clock", "shows_clock", "ticking", "on_time", "has_site"}:
        with pytest.raises(ProtocolError):
            read(json.dumps({key: values[key] for key in values if key != missing}))


def test_an_older_server_is_taken_to_have_a_site():
    values = json.loads(write(STATE))
    del values["has_site"]
    assert read_reply(json.dumps(values)).has_site


@given(st.sampled_from(READINGS), st.data())
def test_any_value_is_either_refused_or_read_as_it_is(reading, data):
    read, message = reading
    key = data.draw(st.sampled_from(list(json.loads(write(message)))))
    text = changed(message, **{key: data.draw(ANY_JSON)})
    try:
        understood = read(text)
    except ProtocolError:
        return
    assert changed(understood) == text


@pytest.mark.parametrize("text", ["", "[]", "null", '"v"', "[" * 500, b'{"v":1,"type":"ping"}'])
def test_what_is_no_message_is_refused(text):
    for read in (read_request, read_reply):
        with pytest.raises(ProtocolError):
            read(text)


@pytest.mark.parametrize("name", ["a" * 17, "a\nb", "\x1b[2J", "\u202eab", "\ud800", "\0"])
def test_a_name_is_short_and_printable(name):
    with pytest.raises(ProtocolError):
        read_request(write(protocol.Join(ROOM, name, TOKEN)))


@pytest.mark.parametrize(
    "lie",
    [
        {"moves": [0, 0]},
        {"moves": [9]},
        {"moves": [True]},
        {"moves": [0, 3, 1, 4, 2]},
        {"moves": [0, 3, 1, 4, 2, 5], "result": "X"},
        {"moves": [0, 3, 1, 4, 2], "result": "O", "resigned": "X"},
        {"result": "X"},
        {"resigned": "X", "result": "X"},
        {"board": "4x4x4-gravity"},
        {"game": "../../etc/passwd"},
        {"o": None},
    ],
)
def test_an_impossible_state_is_refused(lie):
    with pytest.raises(ProtocolError):
        read_reply(changed(STATE, **lie))


def test_another_version_is_named_whatever_else_it_says():
    with pytest.raises(VersionError) as caught:
        read_reply('{"v": 2, "type": "new"}')
    assert caught.value.theirs == 2


def test_a_tokens_room_never_changes():
    assert protocol.room_of(TOKEN) == "pfzhxcehqm"
