import pytest

from game.match import MatchRunner
from game.records import Game, Score, counted_for, latest_losses, rival_strength
from game.rules import BOARDS
from game.seats import GUEST, Pairing, Seat
from game.steps import finish
from tests.support.matches import continuing, finished, player_id, records_in


@pytest.fixture
def records(home):
    return records_in(home)


def play_on(records, given, x, o, moves=()):
    people = iter((records.profiles[""].seat, Seat(player=GUEST)))
    pairing = Pairing(*(next(people) if kind == "human" else Seat(kind) for kind in (x, o)))
    runner = MatchRunner(Game(BOARDS["3x3"], pairing, given, given=len(given)), records, rated=True)
    for cell in moves:
        runner.play(cell)
    return runner


@pytest.mark.parametrize(
    ("x", "o", "kept"), [("human", "easy", 4), ("easy", "human", 3), ("human", "human", 3)]
)
def test_undo_stops_at_the_start_even_after_continuing(records, x, o, kept):
    play_on(records, (4, 1, 0), x, o, [8, 6, 2])
    runner = continuing(records)
    for _ in range(9):
        runner.undo()
    assert runner.game.moves == (4, 1, 0, 8)[:kept]
    assert not runner.can_undo


@pytest.mark.parametrize(("x", "o"), [("human", "perfect"), ("easy", "human"), ("human", "menace")])
def test_it_is_listed_but_counts_for_nothing(records, x, o):
    runner, me = play_on(records, (0, 3, 1, 4), x, o, [2]), player_id(records)
    assert [game.moves for game in finished(records)] == [(0, 3, 1, 4, 2)]
    assert (runner.game.rated, runner.taught) == (False, [])
    assert counted_for(me, records.games) == latest_losses(me, records.games) == []
    assert not finish(records.career(me)).results


def test_a_rematch_starts_from_the_same_position_with_the_same_sides(records):
    runner = play_on(records, (0, 3, 1, 4), "human", "rival", [2])
    assert runner.game.pairing.o.strength == rival_strength([])
    runner.next_game()
    assert (runner.game.moves, runner.game.given, runner.score) == ((0, 3, 1, 4), 4, Score(first=1))
    assert runner.game.awaits_person
