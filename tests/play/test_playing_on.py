import json
from pathlib import Path

import pytest

from game.play.formats import GAME_FORMAT, MATCH_FORMAT
from game.play.losses import latest_losses
from game.play.match import Match, Score
from game.play.results import load_results
from game.play.runner import MatchRunner
from game.play.saved_matches import SavedMatches
from game.play.statistics import Statistics
from game.players.seats import Pairing
from game.ratings.rival import rival_strength
from game.rules.board import BOARDS
from game.rules.errors import GameOverError
from game.rules.record import GameRecord
from game.storage.files import UnusableFileError
from game.storage.folder import DataFolder

SAMPLE = Path(__file__).parents[1] / "samples" / "match-5.json"


@pytest.fixture
def saved(home):
    return SavedMatches(DataFolder(home, pytest.fail))


def play_on(saved, given, x, o, moves=()):
    record = GameRecord(BOARDS["3x3"], given)
    runner = MatchRunner(Match.playing_on(record, Pairing.of(x, o), seed=1), saved)
    for cell in moves:
        runner.play(cell)
    return runner


@pytest.mark.parametrize(
    ("x", "o", "kept"), [("human", "easy", 4), ("easy", "human", 3), ("human", "human", 3)]
)
def test_undo_stops_at_the_start_even_after_continuing(saved, x, o, kept):
    play_on(saved, (4, 1, 0), x, o, [8, 6, 2])
    [match] = saved
    runner = MatchRunner(match, saved)
    for _ in range(9):
        runner.undo()
    assert match.game.moves == (4, 1, 0, 8)[:kept]
    assert not runner.can_undo


@pytest.mark.parametrize("given", [0, 4])
@pytest.mark.parametrize(("x", "o"), [("human", "perfect"), ("easy", "human"), ("human", "menace")])
def test_it_is_listed_but_counts_for_nothing(saved, given, x, o):
    moves = 0, 3, 1, 4, 2
    runner = play_on(saved, moves[:given], x, o, moves[given:])
    statistics = Statistics(saved.folder)
    statistics.count(saved.history)
    assert [saved.history.load(entry).record.moves for entry in saved.history] == [moves]
    assert not statistics.games
    assert (runner.match.is_rated, runner.taught) == (False, [])
    assert load_results(saved.folder, "") == latest_losses(saved.history, "") == []


def test_resigning_is_not_a_result(saved):
    play_on(saved, (4, 1), "human", "easy", [0]).resign()
    assert len(list(saved.history)) == 1
    assert load_results(saved.folder, "") == []


def test_a_rematch_starts_from_the_same_position_with_the_same_sides(saved):
    runner = play_on(saved, (0, 3, 1, 4), "human", "rival", [2])
    assert runner.match.pairing.o.strength == rival_strength([])
    runner.next_game()
    match = runner.match
    assert (match.game.moves, match.score) == ((0, 3, 1, 4), Score(first=1))
    assert match.awaits_person
    assert match.is_played_on


def test_it_stays_practice_when_two_copies_play_on(saved):
    runner = play_on(saved, (4, 1), "human", "human", [0])
    [copy] = saved
    runner.play(8)
    MatchRunner(copy, saved).play(7)
    assert [(match.is_played_on, match.given_moves) for match in saved] == [(True, 2)] * 2


def test_a_finished_game_cannot_be_played_on(saved):
    with pytest.raises(GameOverError):
        play_on(saved, (0, 3, 1, 4, 2), "human", "easy")


def test_the_sample_opens():
    match = MATCH_FORMAT.read(SAMPLE)
    assert (match.game.moves, match.given_moves, match.is_played_on) == ((4, 1, 0, 8), 2, True)


@pytest.mark.parametrize("given", [-1, 5, "2"])
def test_an_impossible_start_is_damage(given):
    with pytest.raises(UnusableFileError):
        MATCH_FORMAT.parse(json.dumps(json.loads(SAMPLE.read_text()) | {"given": given}).encode())


@pytest.mark.parametrize(("version", "given"), [(3, 0), (4, 4)])
def test_a_stored_game_says_where_play_began(version, given):
    record = GAME_FORMAT.read(SAMPLE.with_name(f"game-{version}.json")).record
    assert (record.given, len(record.moves)) == (given, 7)
