import json
import shutil
from datetime import datetime, timedelta
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.play.formats import MATCH_FORMAT
from game.play.runner import MatchRunner
from game.players.seats import Pairing, Seat
from game.rules.position import Player
from game.storage.files import UnusableFileError
from tests.support.learners import store_in
from tests.support.matches import X_WINS, counts, play, running, saved_in, unfinished
from tests.support.positions import games, variants

SAMPLES = Path(__file__).parents[1] / "samples"


def running_backward():
    days = count()
    return lambda: datetime(2026, 12, 25) - timedelta(days=next(days))


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_of_a_match_opens_whole(version):
    match = MATCH_FORMAT.read(SAMPLES / f"match-{version}.json")
    assert (match.game.moves, match.game.undone_moves) == ((13, 0, 2), (24, 1))
    assert (match.pairing, match.score) == (Pairing(Seat("hard"), Seat(), Player.O), (2, 1, 0))
    assert (match.position.board.name, match.seed, match.game_number) == ("3x3x3", 7, 5)


@pytest.mark.parametrize(
    ("version", "change"),
    [
        (1, {"moves": ["b2.2", "b2.2"]}),
        (1, {"moves": [None]}),
        (1, {"board": "5x5"}),
        (1, {"seats": ["human"]}),
        (1, {"seats": ["human", "wizard"]}),
        (1, {"seats": ["human", "menace"]}),
        (1, {"earlier_score": [1, -1, 0]}),
        (1, {"seed": "7"}),
        (2, {"id": "../elsewhere"}),
        (2, {"first": None}),
        (2, {"first": "Z"}),
        (2, {"x": "hard"}),
        (2, {"saved": "yesterday"}),
    ],
)
def test_nonsense_in_a_field_is_damage(tmp_path, version, change):
    fields = json.loads((SAMPLES / f"match-{version}.json").read_text()) | change
    (tmp_path / "file").write_text(json.dumps(fields))
    with pytest.raises(UnusableFileError):
        MATCH_FORMAT.read(tmp_path / "file")


@given(games(variants), st.integers(0, 5), st.text(min_size=1))
def test_any_match_comes_back_as_it_was(game, undos, name):
    board, moves = game
    runner = running(None, " ".join(map(str, moves)), board=board.name)
    runner.match.pairing = Pairing(Seat(name=name), Seat(name="easy"))
    for _ in range(undos):
        runner.undo()
    match = runner.match
    fields = json.loads(json.dumps(MATCH_FORMAT.encode(match)))
    restored = MATCH_FORMAT.decode(fields | {"version": MATCH_FORMAT.version})
    assert (restored.record, restored.pairing) == (match.record, match.pairing)
    assert restored.game.undone_moves == match.game.undone_moves
    assert (restored.game_id, restored.has_ended) == (match.game_id, match.has_ended)


def test_unfinished_games_are_listed_as_last_played_whatever_the_clock_says(home):
    saved = saved_in(home, clock=running_backward())
    first, _ = running(saved, "a1"), running(saved, "b2")
    running(saved, X_WINS)
    play(first, "b1")
    assert unfinished(saved_in(home)) == [(0, 1), (4,)]
    assert len(list((home / "matches").iterdir())) == 2


def test_two_copies_keep_each_others_unfinished_games(home):
    one, other = running(saved_in(home)), running(saved_in(home))
    for runner, move in ((one, "a1"), (other, "b2"), (one, "b1"), (other, "c3")):
        runner.play(move)
    assert unfinished(saved_in(home)) == [(4, 8), (0, 1)]


@pytest.mark.parametrize("ahead", ["b1", "b1 b2 c1"])
def test_one_game_played_on_in_two_copies_becomes_two_games(home, ahead):
    one = running(saved_in(home), "a1 a2", o="menace")
    other = MatchRunner(next(iter(saved := saved_in(home))), saved)
    play(one, ahead)
    running(saved_in(home), "c3")
    play(other, "c3 b2 b1 c2")
    if not one.match.position.is_over:
        play(one, "b2 c1")
    assert (counts(saved, "menace"), store_in(home).state.learner.games) == ((1, 0, 1), 2)


def test_games_that_could_not_be_saved_can_be_continued_and_are_saved_when_there_is_room(home):
    home.write_text("a file where the folder should be")
    saved = saved_in(home, [].append)
    running(saved, "a1")
    running(saved, X_WINS, o="easy")
    assert unfinished(saved) == [(0,)]
    home.unlink()
    running(saved, "b2")
    assert (unfinished(saved_in(home)), counts(saved_in(home))) == ([(4,), (0,)], (1, 0, 0))


def test_a_version_1_match_outlasts_other_games_and_moves_to_its_own_file_when_continued(home):
    home.mkdir()
    shutil.copy(SAMPLES / "match-1.json", home / "game.json")
    running(saved := saved_in(home), "a1")
    MatchRunner(list(saved)[1], saved).redo()
    assert unfinished(saved_in(home)) == [(13, 0, 2, 24, 1), (0,)]
    assert not (home / "game.json").exists()


def test_a_version_1_game_that_had_ended_is_not_counted_or_taught_again(home):
    shutil.copytree(SAMPLES / "undone-1", home)
    saved = saved_in(home)
    assert (counts(saved, "menace"), store_in(home).state.learner.games) == ((1, 0, 0), 1)
    play(MatchRunner(next(iter(saved)), saved), "c2")
    assert (counts(saved, "menace"), store_in(home).state.learner.games) == ((0, 0, 1), 1)


STEPS = [*["move"] * 8, "undo", "undo", "redo", "next_game", "another", "restart"]


@settings(max_examples=25)
@given(st.lists(st.tuples(st.sampled_from(STEPS), st.integers(0, 8)), min_size=30, max_size=60))
def test_whatever_is_done_no_game_is_lost_and_each_counts_once_by_its_last_ending(steps):
    with TemporaryDirectory() as folder:
        home, clock, waiting, endings = Path(folder), running_backward(), {}, {}
        runner = running(saved_in(home, clock=clock), o="menace")
        for step, number in steps:
            cells, saved = runner.match.game.legal_moves(), saved_in(home, clock=clock)
            if step == "another":
                runner = running(saved, o="menace")
            elif step == "restart" and (matches := list(saved)):
                runner = MatchRunner(matches[number % len(matches)], saved)
            elif step == "move" and cells:
                runner.play(cells[number % len(cells)])
            elif step not in ("move", "restart"):
                getattr(runner, step)()
            match = runner.match
            waiting[match.game_id] = match.is_unfinished and match.record
            if match.position.is_over:
                endings[match.game_id] = match.record
        saved = saved_in(home)
        kept = {match.game_id: match.record for match in saved if match.is_unfinished}
        assert kept == {game_id: record for game_id, record in waiting.items() if record}
        stored = [(entry.game_id, saved.history.load(entry).record) for entry in saved.history]
        assert (dict(stored), len(stored)) == (endings, len(endings))
        assert sum(counts(saved, "menace")) == store_in(home).state.learner.games == len(endings)
