from functools import reduce
from itertools import pairwise
from random import Random

import pytest

from game.ai import Budget, Verdict, assess, is_compiled
from game.ai.learning.strategies import LEVEL_NAMES, create_strategy
from game.records import level_title
from game.rules import Player, Position, UnsupportedBoardError
from game.variants.most_lines.margins import Margins, mirror_moves, move_margins
from game.variants.most_lines.search import BOARD
from tests.support.positions import after, random_open_position
from tools.harness.matches import play_match

ENGINE = BOARD.engine()
PLENTY = 10_000_000
compiled_only = pytest.mark.skipif(not is_compiled(), reason="uncompiled, it is not exact")


@pytest.mark.parametrize("moves", [(13, 0, 2, 24), (1, 25, 4, 22), (0, 26, 1, 25, 5)])
def test_the_mirror_proves_a_draw_with_no_search(moves):
    position = Position.after(BOARD, moves)
    found = assess(position, effort=0)
    assert (found.verdict, found.margin, found.defends) == (Verdict.DRAW, 0, True)
    assert sorted(found.best_moves) == mirror_moves(position)
    assert found.line[0] == found.best_move


@pytest.mark.skipif(is_compiled(), reason="compiled, it proves everything")
def test_one_players_mirror_alone_proves_no_draw():
    found = assess(Position.after(BOARD, (0, 13, 2, 4, 22, 8)), effort=100)
    assert (found.verdict, found.margin, found.moves_to_win) == (Verdict.UNKNOWN, None, None)
    assert (found.best_moves, found.defends) == ((18,), True)
    assert 0 <= found.estimate < 1


@pytest.mark.parametrize("seed", range(24))
def test_a_late_position_is_described_exactly(seed):
    position = random_open_position(BOARD, 15 + seed % 12, seed)
    margins, found = move_margins(position, Budget(PLENTY)), assess(position)
    best, end = max(margins.values()), reduce(Position.play, found.line, position)
    assert sorted(found.best_moves) == [cell for cell in margins if margins[cell] == best]
    assert found.line[0] == found.best_move
    assert end.is_over
    assert (found.winner, found.margin) == (end.winner, end.scores[0] - end.scores[1])
    assert found.margin == (best if position.to_move is Player.X else -best)
    assert (assess(end).winner, assess(end).margin) == (found.winner, found.margin)
    if end.winner:
        marks = end.marks_of(end.winner) & position.empty
        assert found.moves_to_win == marks.bit_count()


@pytest.mark.parametrize("effort", [0, 10, 100, 300, 1000, 3000])
@pytest.mark.parametrize("seed", range(3))
def test_less_effort_proves_less_but_nothing_false(seed, effort):
    position = random_open_position(BOARD, 14, seed)
    full, found = assess(position, PLENTY), assess(position, effort)
    assert found.line[0] == found.best_move
    assert found.margin == (full.margin if found.proven else None)
    assert not found.proven or set(found.best_moves) <= set(full.best_moves)


@pytest.mark.parametrize(
    "ask",
    [
        lambda position: ENGINE.choose_move(position, Random(1)),
        lambda position: ENGINE.quick_assessment(position, 10),
    ],
)
@pytest.mark.parametrize("board", ["3x3x3", "4x4x4"])
def test_another_board_is_refused(ask, board):
    with pytest.raises(UnsupportedBoardError):
        ask(after(board))


@pytest.mark.parametrize("marks", range(27))
def test_the_top_level_gets_the_best_margin(marks):
    if 3 < marks < 14 and not is_compiled():
        pytest.skip("uncompiled, it is exact only in the book and late")
    position, margins = random_open_position(BOARD, marks, marks), Margins(Budget(PLENTY))
    cell = ENGINE.choose_move(position, Random(marks))
    assert -margins.of(position.play(cell)) == margins.of(position)


@compiled_only
@pytest.mark.parametrize("marks", range(12))
def test_with_no_effort_an_early_position_is_still_proven_and_played_out(marks):
    position = random_open_position(BOARD, marks, seed=1)
    found = assess(position, effort=0)
    x, o = reduce(Position.play, found.line, position).scores
    assert (found.proven, found.margin, found.best_move) == (True, x - o, found.line[0])
    assert len(found.line) == 27 - marks


def test_the_top_level_varies_its_moves():
    for moves in [(), (13,)]:
        position = Position.after(BOARD, moves)
        assert len({ENGINE.choose_move(position, Random(seed)) for seed in range(12)}) > 1


def test_the_top_level_is_called_perfect_only_where_it_is_exact():
    assert level_title("perfect", BOARD) == ("Perfect" if is_compiled() else "Master")


def test_the_top_level_wins_rather_than_mirrors():
    players = create_strategy("perfect", seed=1), create_strategy("medium", seed=2)
    tally = play_match(BOARD, *players, 4)
    assert (tally.wins >= 2, tally.losses) == (True, 0)


@pytest.mark.parametrize(("weaker", "stronger"), list(pairwise(LEVEL_NAMES[:-1])))
def test_each_level_beats_the_one_below(weaker, stronger):
    players = create_strategy(stronger, seed=1), create_strategy(weaker, seed=2)
    assert play_match(BOARD, *players, 200).score >= 0.65


def test_easy_takes_a_row_more_often_than_a_line_through_the_layers():
    def taken(moves, cell):
        position, easy = Position.after(BOARD, moves), create_strategy("easy", seed=1)
        return sum(easy.choose_move(position) == cell for _ in range(100))

    assert taken((0, 7, 1, 23), 2) > 2 * taken((0, 7, 10, 23), 20) > 0
