from itertools import islice
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game import CellOccupiedError, GameOverError, MoveError, TicTacToeService
from game.rules import VARIANTS, symmetries
from game.rules.game_text import UnreadableGameError, write_game
from tests.support.positions import games, open_game, read_game, sequences_by_length

GRAVITY, MOST_LINES = VARIANTS["4x4x4-gravity"], VARIANTS["3x3x3-most-lines"]


@pytest.mark.parametrize("size", ["3x3", "3x3x3", "4x4x4"])
@pytest.mark.parametrize("rules", ["most-lines", "gravity", "chess", "", None])
def test_only_two_pairings_are_not_classic(size, rules):
    if f"{size}-{rules}" in VARIANTS:
        assert TicTacToeService(size, rules).position.rules.name == rules
    else:
        with pytest.raises(ValueError, match=r"rules|played on"):
            TicTacToeService(size, rules=rules)


@pytest.mark.parametrize("typed", ["Most Lines", "MOST_LINES", " mostlines "])
def test_rules_are_read_as_people_type_them(typed):
    assert TicTacToeService("3x3x3", typed).position.board is MOST_LINES


def test_gravity_has_the_known_counts():
    levels = list(islice(sequences_by_length(GRAVITY), 1, 5))
    fifth = sum(ways * len(position.legal_moves()) for position, ways in levels[-1].items())
    assert [*(level.total() for level in levels), fifth] == [16, 256, 4096, 65_536, 1_048_560]
    assert len(symmetries(GRAVITY)) == 8


def test_a_bead_cannot_float_and_a_peg_names_its_lowest_cell():
    game = TicTacToeService("4x4x4", "gravity")
    assert game.legal_moves() == list(range(48, 64))
    with pytest.raises(MoveError, match=r"b2\.4"):
        game.make_move("b2.3")
    for _ in range(4):
        game.make_move("B2")
    assert game.moves == (53, 37, 21, 5)
    with pytest.raises(CellOccupiedError):
        game.make_move("b2")


@given(games(st.just(MOST_LINES)))
def test_most_lines_ends_only_when_full_and_the_score_decides(played):
    game = TicTacToeService("3x3x3", "most-lines")
    for cell in played[1]:
        game.make_move(cell)
    assert game.is_game_over == (len(game.moves) == 27)
    assert game.is_game_over or game.winner is None
    while not game.is_game_over:
        game.make_move(game.legal_moves()[0])
    rows = [{game.board[cell] for cell in line} for line in MOST_LINES.lines]
    x, o = rows.count({"X"}), rows.count({"O"})
    assert game.scores == (x, o)
    assert game.winner == ("X" if x > o else "O" if o > x else None)
    with pytest.raises(GameOverError):
        game.make_move(0)


@given(st.permutations(range(27)), st.sampled_from("XO"))
def test_taking_the_opposite_cell_holds_most_lines(order, mirror):
    game = TicTacToeService("3x3x3", "most-lines")
    while free := [cell for cell in order if cell in game.legal_moves()]:
        answers = game.current_player == mirror and game.moves and 26 - game.moves[-1] in free
        game.make_move(26 - game.moves[-1] if answers else free[0])
    assert game.winner in (None, mirror)


def test_version_2_of_the_text_opens_and_is_what_is_written():
    sample = Path(__file__).parents[1] / "samples" / "game-text-2.txt"
    record = open_game(sample)
    assert (record.board, record.end.winner, len(record.moves)) == (GRAVITY, "X", 7)
    assert write_game(record) == sample.read_text()


@pytest.mark.parametrize(
    "head",
    [
        "Board: 4x4x4\nRules: gravity",
        "RULES = Gravity",
        "# Gravity",
        "Gravity, 4x4x4",
        "Board: 4x4x4 (Gravity)",
        "Board: 4x4x4-gravity",
        "Variant: gravity",
    ],
)
def test_a_text_may_name_its_rules_in_a_heading_or_a_title(head):
    record = read_game(f"{head}\n\na1.4 a1.3")
    assert (record.board, record.moves) == (GRAVITY, (48, 32))


@pytest.mark.parametrize(
    "text",
    [
        "Board: 4x4x4\nX: Gravity\na1.4",
        "# Gravity cup\nb2 a1",
        "Rules: standard\nb2",
        "a1.4\na1.1 # defies gravity",
    ],
)
def test_a_text_that_names_no_rules_is_classic(text):
    assert read_game(text).board.rules.name == "classic"


@pytest.mark.parametrize(
    ("text", "board", "why"),
    [
        ("Board: 3x3\nRules: gravity\nb2", None, "played on 4x4x4"),
        ("Format: 2\nRules: chess\nb2", None, "unknown rules"),
        ("Rules: gravity\na1.1", None, "line 2: move 1: a1.1 has an empty cell below"),
        ("Rules: classic\na1.4", GRAVITY, "rules are classic, not gravity"),
        ("Rules: gravity\nRules: classic\na1.4", None, "twice"),
    ],
)
def test_a_text_whose_rules_do_not_fit_is_refused(text, board, why):
    with pytest.raises(UnreadableGameError, match=why):
        read_game(text, board)


def test_a_full_peg_is_refused_by_the_name_that_was_given():
    game = TicTacToeService("4x4x4", "gravity")
    for _ in range(4):
        game.make_move("a1")
    with pytest.raises(CellOccupiedError, match="peg a1 is full"):
        game.make_move("a1")
    assert len(game.moves) == 4


@given(st.permutations(range(27)))
def test_the_mirror_draws_most_lines_even_when_x_takes_the_centre_early(wishes):
    game = TicTacToeService("3x3x3", "most-lines")
    while free := game.legal_moves():
        opposite = 26 - game.moves[-1] if game.current_player == "O" else None
        game.make_move(opposite if opposite in free else min(free, key=wishes.index))
    assert game.winner is None
