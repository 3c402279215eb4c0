from collections import Counter

import pytest

from game.ai import Budget
from game.coach import DEFEND, JUDGING_NODES, WIN, Defend, all_puzzles
from game.rules import Position
from tests.support.positions import after
from tests.support.puzzles import each_of
from tools import make_puzzles as tool
from tools.puzzles.tags import tagged

FEW = {"3x3": {(WIN, 2): 2}, "4x4x4": {(WIN, 3): 2, (DEFEND, 1): 1}}


def counted(puzzles):
    kinds = (WIN if puzzle.kind == WIN else DEFEND for puzzle in puzzles)
    return Counter(
        (each.board.name, kind, each.depth) for each, kind in zip(puzzles, kinds, strict=True)
    )


def wanted(quotas):
    return {(board, *key): count for board in quotas for key, count in quotas[board].items()}


def test_a_seed_gives_the_same_solvable_puzzles_in_the_numbers_asked_for():
    puzzles = tool.make_puzzles(FEW, seed=2)
    assert puzzles == tool.make_puzzles(FEW, seed=2) != tool.make_puzzles(FEW, seed=3)
    assert counted(puzzles) == wanted(FEW)
    assert all(each.goal.solutions(Position.after(each.board, each.moves)) for each in puzzles)


def test_the_shipped_puzzles_are_the_first_ones_and_the_quotas():
    first = set(tool.first_puzzles())
    assert len(first) == 260
    assert first <= set(all_puzzles())
    assert counted([each for each in all_puzzles() if each not in first]) == wanted(tool.QUOTAS)


def test_the_tool_would_write_the_shipped_puzzles_where_and_as_they_are():
    files = tool.files_of(all_puzzles())
    assert {path.parent.name for path in files} == {"classic", "qubic", "most_lines", "gravity"}
    assert files == {path: path.read_text() for path in files}


@each_of(all_puzzles())
def test_a_shipped_puzzle_has_the_tags_that_the_tool_gives(puzzle):
    assert str(tagged(puzzle)) == str(puzzle)


def test_an_only_defence_that_loses_anyway_is_no_puzzle():
    position = after("4x4x4", "a1.3 a1.1 c3.1 c3.3 a3.1 d1.4 a3.3 c2.3")
    assert len(Defend().solutions(position)) == 1
    assert tool._defence_depth(position, [2], Budget(JUDGING_NODES)) is None


def test_a_quota_that_cannot_be_filled_is_named(monkeypatch):
    monkeypatch.setattr(tool, "_MOST_GAMES", 5)
    with pytest.raises(SystemExit, match=r"5 games on 3x3 did not supply .*'win', 9"):
        tool.make_puzzles({"3x3": {(WIN, 9): 1}}, seed=1)
