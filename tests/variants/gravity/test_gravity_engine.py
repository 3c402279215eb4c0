from functools import reduce
from random import Random

import pytest

from game import create_strategy
from game.ai import FULL_EFFORT, Budget, OutOfBudgetError, Verdict, assess
from game.coach import due
from game.rules import BOARDS, Position, UnsupportedBoardError
from game.variants.gravity.engine import GravityEngine
from game.variants.gravity.tactics import BOARD
from tests.support.gravity_search import move_wins, quiet_position, wins

ENGINE = GravityEngine()
STARVED = GravityEngine()
STARVED.nodes = 0


def plenty():
    return Budget(10**7)


def wins_within(position, moves):
    return not position.is_over and wins(*position.sides, moves)


def move_wins_within(position, cell, moves):
    return move_wins(*position.sides, cell, moves)


def shortest_win(position, most):
    return next((moves for moves in range(1, most + 1) if wins_within(position, moves)), None)


def winner_by_minimax(position):
    most, mover = position.empty.bit_count(), position.to_move
    if wins_within(position, most):
        return mover
    lost = all(wins_within(position.play(cell), most) for cell in position.legal_moves())
    return mover.opponent if lost else None


MIDDLE = [(marks, seed) for marks in (38, 43, 48) for seed in range(10)]
LATE = [(marks, seed) for marks in (50, 53, 56, 61) for seed in range(5)]


def test_wins_and_defences_agree_with_brute_force():
    lengths, quiet_starts = set(), 0
    for position in (quiet_position(*sample) for sample in MIDDLE):
        length, cells = shortest_win(position, 4), position.legal_moves()
        lengths.add(length)
        assert ENGINE.win_length(position, plenty(), 4) == length
        if length:
            winning = [cell for cell in cells if move_wins_within(position, cell, length)]
            assert ENGINE.winning_moves(position, length, plenty()) == winning
            quiet_starts += not any(due(position.play(cell)) for cell in winning)
        else:
            safe = [cell for cell in cells if not wins_within(position.play(cell), 4)]
            assert ENGINE.defences(position, plenty()) == safe
    assert lengths == {2, 3, 4, None}
    assert quiet_starts


def test_with_no_nodes_to_spend_it_neither_misses_nor_allows_a_win_within_four():
    dangers = 0
    for position in (quiet_position(*sample) for sample in MIDDLE):
        cell, cells = STARVED.choose_move(position, Random(0)), position.legal_moves()
        if length := shortest_win(position, 4):
            assert move_wins_within(position, cell, length)
        elif safe := [each for each in cells if not wins_within(position.play(each), 4)]:
            assert cell in safe
            dangers += safe != cells
    assert dangers


def test_late_endgames_are_exact():
    winners = set()
    for position in (quiet_position(*sample) for sample in LATE):
        winner, found = winner_by_minimax(position), assess(position, effort=0)
        winners.add(winner)
        end = reduce(Position.play, found.line, position)
        assert found.proven
        assert end.is_over
        assert found.winner is end.winner is winner
        assert winner_by_minimax(position.play(STARVED.choose_move(position, Random(0)))) is winner
    assert len(winners) == 3


def test_a_proven_win_comes_within_the_moves_promised():
    long_wins = 0
    for position in (quiet_position(*sample) for sample in MIDDLE):
        found = assess(position, effort=FULL_EFFORT * 3000 // ENGINE.nodes)
        if found.winner is position.to_move:
            assert found.best_move in ENGINE.winning_moves(position, found.moves_to_win, plenty())
        elif found.winner:
            assert all(
                ENGINE.win_length(position.play(cell), plenty(), found.moves_to_win)
                for cell in position.legal_moves()
            )
        long_wins += (found.moves_to_win or 0) > 4
    assert long_wins


def test_the_empty_board_is_not_claimed_to_be_solved():
    assert assess(Position(BOARD), effort=2000).verdict is Verdict.UNKNOWN


def test_a_search_stops_when_its_budget_does():
    with pytest.raises(OutOfBudgetError):
        ENGINE.win_length(Position(BOARD), Budget(50), 5)


def test_another_board_is_refused():
    with pytest.raises(UnsupportedBoardError, match="4x4x4-gravity"):
        ENGINE.choose_move(Position(BOARDS["4x4x4"]), Random(0))


def test_a_seed_repeats_and_seeds_differ(monkeypatch):
    monkeypatch.setattr(GravityEngine, "nodes", 500)

    def openings():
        return [create_strategy("perfect", seed).choose_move(Position(BOARD)) for seed in range(4)]

    first = openings()
    assert first == openings()
    assert len(set(first)) > 1
