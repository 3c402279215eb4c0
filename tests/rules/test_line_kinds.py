from collections import Counter

import pytest

from game.rules import BOARDS, VARIANTS, LineKind, Player, Position, kind_of, line_name, mask_of


@pytest.mark.parametrize(
    ("name", "counts"),
    [("3x3", [6, 2, 0, 0, 0]), ("3x3x3", [18, 6, 9, 12, 4]), ("4x4x4", [32, 8, 16, 16, 4])],
)
def test_the_number_of_each_kind(name, counts):
    kinds = Counter(kind_of(BOARDS[name], line) for line in BOARDS[name].lines)
    assert [kinds[kind] for kind in LineKind] == counts


@pytest.mark.parametrize(
    ("name", "line", "words"),
    [
        ("3x3", (3, 4, 5), "a row"),
        ("3x3", (2, 4, 6), "a diagonal"),
        ("3x3x3", (10, 13, 16), "a column in layer 2"),
        ("3x3x3", (4, 13, 22), "a vertical through all three layers"),
        ("4x4x4", (0, 17, 34, 51), "a diagonal through all four layers"),
        ("4x4x4", (0, 21, 42, 63), "a diagonal from corner to corner of the cube"),
        ("4x4x4-gravity", (48, 49, 50, 51), "a row at height 1"),
        ("4x4x4-gravity", (0, 5, 10, 15), "a diagonal at height 4"),
    ],
)
def test_a_line_in_words(name, line, words):
    assert line_name(VARIANTS[name], line) == words


@pytest.mark.parametrize("board", BOARDS.values())
def test_a_win_is_told_by_the_name_of_its_line(board):
    for line in board.lines:
        won = Position(board, o=mask_of(line), winner=Player.O)
        assert board.describe_ending(won) == f"O wins on {line_name(board, line)}."
