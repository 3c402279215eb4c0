import shutil
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from game.online.connection import ServerError
from game.online.protocol import Code, Join, Occupant, Refusal, Undo, room_of
from game.online.server import FILE, FORMAT
from tests.support.live import Venue
from tools.trials import server_kills

SAMPLE = Path(__file__).parents[2] / "samples" / "rooms-1.sqlite"
ANN, BO = "a" * 32, "b" * 32


@pytest.fixture
def venue(tmp_path):
    with Venue(tmp_path) as venue:
        yield venue


def edit(venue, statement):
    with closing(sqlite3.connect(venue.folder / FILE)) as database:
        database.executescript(statement)


def test_the_first_format_opens(venue):
    shutil.copy(SAMPLE, venue.folder / FILE)
    bo = venue.start().client()
    state = bo.greet(Join(room_of(ANN), "", BO))
    assert (state.board, state.moves, state.you) == ("4x4x4-gravity", (48, 32, 63), "X")
    assert (state.x, state.o) == (Occupant("Bo", True, 1), Occupant("Zoë", False, 0))
    assert bo.ask(Undo(state.revision)).moves == (48,)


def test_no_token_is_stored(venue):
    x, _ = venue.start().pair(4)
    venue.server.close()
    stored = (venue.folder / FILE).read_bytes()
    assert x.state.game.encode() in stored
    assert x.token.encode() not in stored


def test_a_move_that_cannot_be_stored_is_refused_and_can_be_made_again(venue):
    x, o = venue.start().pair(4)
    with closing(sqlite3.connect(venue.folder / FILE)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert o.move(0) == o.move(1) == Refusal(Code.NOT_SAVED)
        assert x.catch_up() == []
    assert o.move(2).moves == (4, 2)
    assert len(venue.reports) == 1


def test_one_folder_has_one_server(venue):
    x, _ = venue.start().pair()
    with pytest.raises(ServerError, match="another server"):
        Venue(venue.folder).start()
    assert x.move(4).moves == (4,)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda sound: b"not a database" * 99,
        lambda sound: sound[:5000],
        lambda sound: sound[:4096] + bytes(len(sound) - 4096),
        lambda sound: sound.replace(b"record TEXT", b"rekord TEXT"),
    ],
)
def test_a_damaged_database_is_refused_and_left_alone(venue, spoil):
    (venue.folder / FILE).write_bytes(spoiled := spoil(SAMPLE.read_bytes()))
    with pytest.raises(ServerError, match="damaged"):
        venue.start()
    assert (venue.folder / FILE).read_bytes() == spoiled


def test_a_newer_database_is_refused(venue):
    edit(venue, f"PRAGMA user_version = {FORMAT + 1}")
    with pytest.raises(ServerError, match="newer"):
        venue.start()


@pytest.mark.parametrize("record", ["'{'", "'[]'", "replace(record, '[4]', '[4,4]')"])
def test_a_damaged_room_is_reported_and_harms_no_other(venue, record):
    (harmed, _), (sound, _) = venue.start().pair(4), venue.pair(0)
    venue.server.close()
    edit(venue, f"UPDATE rooms SET record = {record} WHERE id = '{harmed.state.room}'")
    assert venue.start().join(harmed).state is None
    assert venue.join(sound).state.moves == (0,)
    assert len(venue.reports) == 1


def test_kills_lose_no_acknowledged_move():
    assert [each.what for each in server_kills.run(kills=2, games=3) if not each.met] == []


@pytest.mark.skipif(sys.platform == "win32", reason="a killed process keeps its files a while")
def test_the_trial_notices_a_loss():
    def lose_the_log(folder):
        (folder / f"{FILE}-wal").unlink()

    *_, lost = server_kills.run(kills=1, games=2, between=lose_the_log)
    assert lost.value == 2
