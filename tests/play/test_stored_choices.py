import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import TicTacToeService
from game.play.match import Match
from game.play.saved_match import MATCH_FORMAT
from game.play.settings import SETTINGS_FORMAT, Settings
from game.storage.files import UnusableFileError
from tests.support.positions import games

SAMPLES = Path(__file__).parents[1] / "samples"


def test_a_version_1_match_opens_whole():
    match = MATCH_FORMAT.read(SAMPLES / "match-1.json")
    assert (match.game.moves, match.game.undone_moves) == ((13, 0, 2), (24, 1))
    assert (match.seats, match.swapped, match.score) == (("human", "hard"), True, (2, 1, 0))
    assert (match.position.board.name, match.seed, match.game_number) == ("3x3x3", 7, 5)


def test_version_1_settings_open_whole():
    game = "4x4x4", "perfect", "human", "light", "flat", 40, True, True, False, True
    lab = "self-taught", "3x3x3", "hard", 100
    assert SETTINGS_FORMAT.read(SAMPLES / "settings-1.json") == Settings(*game, *lab)


def test_absent_settings_take_their_defaults():
    assert SETTINGS_FORMAT.decode({"theme": "light"}) == Settings(theme="light")


@given(games(), st.integers(0, 5))
def test_any_match_comes_back_as_it_was(game, undos):
    board, moves = game
    match = Match(TicTacToeService(board.name), ("human", "human"), seed=3)
    for move in moves:
        match.game.make_move(move)
    for _ in range(undos):
        match.undo()
    restored = MATCH_FORMAT.decode(json.loads(json.dumps(MATCH_FORMAT.encode(match))))
    assert restored.position == match.position
    assert restored.game.undone_moves == match.game.undone_moves


@pytest.mark.parametrize(
    ("format_", "change"),
    [
        (MATCH_FORMAT, {"moves": ["b2.2", "b2.2"]}),
        (MATCH_FORMAT, {"moves": [None]}),
        (MATCH_FORMAT, {"board": "5x5"}),
        (MATCH_FORMAT, {"seats": ["human"]}),
        (MATCH_FORMAT, {"seats": ["human", "wizard"]}),
        (MATCH_FORMAT, {"earlier_score": [1, -1, 0]}),
        (MATCH_FORMAT, {"seed": "7"}),
        (SETTINGS_FORMAT, {"theme": "pink"}),
        (SETTINGS_FORMAT, {"volume": 900}),
        (SETTINGS_FORMAT, {"lab_learner": "hard"}),
        (SETTINGS_FORMAT, {"lab_speed": 7}),
        (SETTINGS_FORMAT, {"muted": "yes"}),
    ],
)
def test_nonsense_in_a_field_is_damage(tmp_path, format_, change):
    fields = json.loads((SAMPLES / f"{format_.name}-1.json").read_text()) | change
    (tmp_path / "file").write_text(json.dumps(fields))
    with pytest.raises(UnusableFileError, match="damaged"):
        format_.read(tmp_path / "file")
