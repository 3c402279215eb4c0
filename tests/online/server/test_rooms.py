from dataclasses import replace
from random import Random

import pytest

from game.online.protocol import (
    Code,
    Create,
    Decline,
    Join,
    Move,
    Occupant,
    Refusal,
    Rematch,
    Resign,
    Undo,
    room_of,
)
from game.rules import VARIANTS, Player
from tests.support.live import Venue

X_WINS = (0, 3, 1, 4, 2)
DRAWN = (0, 1, 2, 4, 3, 5, 7, 6, 8)


@pytest.fixture
def venue(tmp_path):
    with Venue(tmp_path) as venue:
        yield venue.start()
    assert not venue.reports


@pytest.mark.parametrize("board", VARIANTS)
def test_a_whole_game_reaches_both_players_and_a_watcher(venue, board):
    x, o = venue.pair(board=board)
    watcher, rng, state = venue.join(x), Random(1), x.state
    while not state.result:
        state = (x, o)[len(state.moves) % 2].move(rng.choice(state.position.legal_moves()))
    assert state.position.is_over
    assert [each.now().you for each in (x, o, watcher)] == ["X", "O", None]
    assert replace(x.state, you=None) == replace(o.state, you=None) == watcher.state
    assert (state.board, state.watchers, state.x.name, state.o.name) == (board, 1, "Ann", "Bo")


def test_creating_again_finds_the_same_room_and_seat(venue):
    first = venue.client()
    state = first.greet(Create("4x4x4", "Ann", first.token, Player.O))
    assert (state.room, state.you, state.x) == (room_of(first.token), "O", None)
    assert venue.client().greet(Create("3x3", "Ann", first.token)) == state
    assert venue.join(first).state.you == "X"


def test_play_waits_for_the_second_player(venue):
    x = venue.create()
    assert x.move(4) == Refusal(Code.NOT_YOUR_TURN)
    assert x.ask(Resign(x.state.game)) == Refusal(Code.ILLEGAL)


def test_refused_moves_change_nothing(venue):
    x, o = venue.pair(4)
    watcher = venue.join(x)
    before = o.now()
    assert x.move(0) == Refusal(Code.NOT_YOUR_TURN)
    assert watcher.move(0) == Refusal(Code.NOT_SEATED)
    assert o.move(4) == o.move(9) == o.move(2**52) == Refusal(Code.ILLEGAL)
    for stale in (Move(before.game, 0, 4), Move(before.game, 3, 0), Move("0" * 16, 1, 0)):
        assert o.ask(stale) == Refusal(Code.STALE)
    assert o.now() == before
    assert o.move(0).moves == (4, 0)


def test_a_bead_cannot_hang_in_the_air(venue):
    x, _ = venue.pair(board="4x4x4-gravity")
    assert x.move(0) == Refusal(Code.ILLEGAL)
    assert x.move(48).moves == (48,)


def test_a_repeated_move_is_acknowledged_and_not_played_again(venue):
    x, o = venue.pair(4, 0)
    before = x.state
    assert x.ask(Move(before.game, 0, 4)) == before
    assert o.catch_up() == []


def test_a_seat_waits_for_its_token(venue):
    x, o = venue.pair(4)
    o.socket.close()
    assert x.hear().o == Occupant("Bo", False, 0)
    assert venue.join(x, "Bo").state.you is None
    back = venue.join(x, token=o.token)
    assert back.move(0).moves == (4, 0)
    assert x.now().o.connected


@pytest.mark.parametrize(("asker", "left"), [(0, (4, 0)), (1, (4,))])
def test_undo_takes_back_the_askers_move_once_the_other_agrees(venue, asker, left):
    players = venue.pair(4, 0, 8)
    asking, other = players[asker], players[1 - asker]
    offered = asking.ask(Undo(asking.state.revision))
    assert (offered.undo_offer, offered.moves) == (asking.state.you, (4, 0, 8))
    assert asking.ask(Undo(offered.revision)) == offered
    undone = other.ask(Undo(offered.revision))
    assert (undone.undo_offer, undone.moves) == (None, left)
    assert other.ask(Undo(offered.revision)) == Refusal(Code.STALE)
    assert asking.move(2).moves == (*left, 2)


def test_two_offers_that_cross_are_not_consent(venue):
    x, o = venue.pair(4, 0)
    crossing = Undo(x.state.revision)
    x.ask(crossing)
    assert o.ask(crossing) == Refusal(Code.STALE)
    assert o.state.moves == (4, 0)


def test_an_offer_ends_with_a_refusal_or_a_move(venue):
    x, o = venue.pair(4)
    assert o.ask(Undo(o.state.revision)) == o.ask(Decline(o.state.revision))
    offered = x.ask(Undo(x.state.revision))
    assert o.ask(Decline(offered.revision)).undo_offer is None
    assert x.ask(Undo(x.now().revision)).undo_offer == "X"
    assert o.move(0).undo_offer is None


def test_a_finished_game_is_final(venue):
    x, o = venue.pair(4)
    assert x.ask(Rematch(x.state.game)) == Refusal(Code.ILLEGAL)
    end = x.ask(Resign(x.state.game))
    assert (end.result, end.resigned, end.o.wins) == ("O", "X", 1)
    assert x.ask(Resign(end.game)) == end
    for action in (Resign(end.game), Move(end.game, 1, 0)):
        assert o.ask(action) == Refusal(Code.ILLEGAL)
    assert x.ask(Undo(end.revision)) == Refusal(Code.ILLEGAL)


def test_a_rematch_swaps_sides_and_the_score_follows_the_players(venue):
    ann, bo = venue.pair(*X_WINS)
    again = Rematch(ann.state.game)
    assert ann.ask(again) == ann.ask(again)
    state = bo.ask(again)
    assert (state.you, state.moves, state.result, state.rematch_offer) == ("X", (), None, None)
    assert bo.ask(again) == Refusal(Code.STALE)
    for ply, cell in enumerate(DRAWN):
        state = (bo, ann)[ply % 2].move(cell)
    assert (state.x.wins, state.o.wins, state.draws, state.result) == (0, 1, 1, "draw")
    ann.ask(Rematch(state.game))
    assert bo.ask(Rematch(state.game)).draws == 1


def test_a_player_who_was_away_at_the_end_still_gets_the_game(venue):
    x, o = venue.pair(*X_WINS[:-1])
    o.socket.close()
    x.ask(Rematch(x.move(X_WINS[-1]).game))
    venue.start()
    state = venue.join(x, token=o.token).state
    assert (state.moves, state.result, state.rematch_offer) == (X_WINS, "X", "X")


def test_a_restart_keeps_everything(venue):
    x, o = venue.pair(4, 0)
    before = x.ask(Undo(x.state.revision))
    venue.start()
    o = venue.join(x, token=o.token)
    assert venue.join(x, before.x.name, x.token).state == before
    assert o.ask(Undo(before.revision)).moves == ()


def test_an_unknown_room_is_refused(venue):
    client = venue.client()
    assert client.greet(Join("0" * 10, "", client.token)) == Refusal(Code.NO_ROOM)


@pytest.mark.parametrize("name", ["'); DROP TABLE--", "<b>{0}%s</b>", "\N{GRINNING FACE}" * 16, ""])
def test_a_name_is_only_text(venue, name):
    x = venue.create(name=name)
    venue.start()
    assert venue.join(x, name).state.x.name == name
