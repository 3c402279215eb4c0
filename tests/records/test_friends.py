"""Two friends' record, and the standing of a series."""

from dataclasses import replace
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from game.match import MatchRunner
from game.records import Clock, Game, Series, Standing, Venue, cup_boards
from game.rules import VARIANTS, Player
from game.seats import GUEST, REMOTE, Pairing, Seat
from tests.support.matches import (
    DRAWN,
    O_WINS,
    X_WINS,
    backup_of,
    career,
    play,
    player_id,
    records_in,
    restored,
    running,
)

ANN, BOB = Seat(name="Ann", player="ann"), Seat(player=GUEST)


def record(records, name=None):
    return [(each.friend.name, *each.counts) for each in career(records, name).friends.rivalries()]


def test_a_record_spans_boards_and_venues_and_counts_each_game_once(home):
    records = records_in(home)
    bob = records.profiles[records.profiles.add("Bob")].seat
    me = records.profiles[player_id(records)].seat
    running(records, X_WINS, o="easy")
    running(records, DRAWN)
    runner = running(records, X_WINS, me, bob)
    runner.undo()
    play(runner, "c3 c2")
    running(records, "a1.1 a2.1 b1.1 b2.1 c1.1", me, bob, "3x3x3")
    running(records, "a1", me, bob)
    far = replace(running(None, O_WINS, Seat(name="bob", player=REMOTE), me).game, venue=Venue.LIVE)
    records.save(far)
    records.save(replace(far, id="00000000aa", venue=Venue.MESSAGE, sent=None))  # It is not sent.
    assert record(records) == [("bob", 2, 0, 1), ("", 0, 1, 0)]
    assert record(records, "Bob") == [("", 1, 0, 1)]
    records.reset_statistics(me.player)
    records.profiles.rename(bob.player, "Rob")
    assert record(records) == [("bob", 1, 0, 0), ("Rob", 1, 0, 1), ("", 0, 1, 0)]


def won_live(records, name, match):
    me = records.profiles[""].seat
    game = running(None, X_WINS, me, Seat(name=name, player=REMOTE)).game
    records.save(replace(game, venue=Venue.LIVE, match=match))


def test_a_record_follows_a_friend_who_takes_another_name_during_a_match(home):
    records = records_in(home)
    for name, match in ("Ben", "a"), ("Cy", "b"), ("", "c"), ("Ben", "c"), ("Benny", "c"):
        won_live(records, name, match)
    assert record(records) == [("Benny", 4, 0, 0), ("Cy", 1, 0, 0)]


def test_strangers_with_no_name_and_an_installations_ai_have_no_record(home):
    records = records_in(home)
    for name, match in ("", "a"), ("", "b"), ("Easy", "c"), ("Fácil", "d"):
        won_live(records, name, match)
    assert record(records) == []


def ended(game, winner):
    """A game that this seat has won, or that is drawn."""
    if winner is None:
        return replace(game, outcome=running(None, DRAWN).game.outcome)
    return game.lost_by(game.pairing.side_of(winner.player).opponent)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.sampled_from(Series), st.sampled_from(sorted(VARIANTS)), st.integers())
def test_a_series_is_fair_and_ends_with_its_leader_in_any_order(series, name, seed):
    rng, games = Random(seed), []
    board = cup_boards()[0] if series is Series.CUP else VARIANTS[name]
    game, winners = Game(board, Pairing(ANN, BOB), series=series, clock=Clock(30, 60)), []
    while not (standing := Standing.of(game, rng.sample(games, len(games)))).champion:
        winners.append(rng.choice([ANN, BOB, None]))
        game = replace(ended(standing.next_game, winners[-1]), order=len(games) + 1)
        other_way = replace(ended(standing.next_game, BOB), order=len(games) + 2, attempt=1)
        games += [game, other_way]
    wins = {Player.X: winners.count(ANN), Player.O: winners.count(BOB)}
    assert wins == {side: standing.wins(side) for side in Player}
    assert wins[standing.champion] > wins[standing.champion.opponent]
    assert all((each.clock.x == 30) == (each.pairing.x == ANN) for each in standing.played)
    for each in VARIANTS.values():
        as_x = [game.pairing.x for game in standing.played if game.board is each]
        assert as_x.count(ANN) == as_x.count(BOB) or not each.first_player_wins
        assert as_x or series is not Series.CUP
    again = standing.next_game
    assert (again.series, again.number, again.board, again.pairing.x) == (series, 0, board, BOB)
    assert again.match != game.match
    if series is Series.THREE:
        assert wins[standing.champion] == 3 or board.first_player_wins


def test_an_ending_in_a_series_stands_and_a_restore_continues_it(home, tmp_path):
    records = records_in(home)
    first = replace(running(records).game, series=Series.CUP)
    runner = play(MatchRunner(first, records), X_WINS)
    runner.undo()
    assert runner.game.is_over
    second = play(MatchRunner(Standing.of(runner.game, records.games).next_game, records), "b2.2")
    other = records_in(tmp_path / "other")
    restored(other, backup_of(records, tmp_path / "backup.json"))
    standing = Standing.of(runner.game, other.games)
    assert (standing.wins(Player.X), standing.next_game.id) == (1, second.game.id)
    assert standing.next_game.moves == second.game.moves
