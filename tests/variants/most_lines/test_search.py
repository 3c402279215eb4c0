from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from game.ai import Budget, OutOfBudgetError, is_compiled
from game.rules import Player, Position, cells_of
from game.variants.most_lines.margins import (
    Margins,
    mirror_moves,
    move_margins,
    opposite,
    searched_margin,
)
from game.variants.most_lines.search import BOARD, MarginSearch, unanswered

PLENTY = 1_000_000


def numbered(moves):
    return Position.after(BOARD, map(int, moves.split()))


def brute_margins(position):
    """Each move's margin, by plain minimax and counting lines."""

    @cache
    def count(marks):
        return sum(marks & line == line for line in BOARD.line_masks)

    @cache
    def margin(mine, theirs):
        empty = cells_of(BOARD.all_cells ^ mine ^ theirs)
        margins = [-margin(theirs, mine | 1 << cell) for cell in empty]
        return max(margins) if empty else count(mine) - count(theirs)

    return {cell: -margin(*position.play(cell).sides) for cell in position.legal_moves()}


@pytest.mark.parametrize(
    ("moves", "lead"),
    [
        ("", 0),
        ("0", 0),
        ("1", 0),
        ("4", 0),
        ("13", 0),
        ("13 0 2 6", 2),
        ("13 0 2 6 8 18 20 24", 0),
        ("9 4 6 25 17 1 10 19 22 24", 3),
        ("25 13 17 8 24 14 22 21 0 12 10 5", -1),
        ("8 15 0 20 13 18 24 1 11 4 17 16", 3),
        ("8 26 12 18 24 5 19 2 7 15 0 21 25 17", 3),
        ("16 20 14 21 25 7 23 10 15 18 22 13 5 8", -2),
    ],
)
def test_known_margins(moves, lead):
    assert Margins(Budget(PLENTY)).of(numbered(moves)) == lead


@pytest.mark.skipif(not is_compiled(), reason="too slow uncompiled")
def test_the_search_finds_an_early_margin_without_the_book():
    assert searched_margin(MarginSearch(Budget(PLENTY)), numbered("13 0 2 6")) == 2


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.permutations(range(27)), st.integers(17, 26))
def test_every_moves_margin_agrees_with_brute_force(cells, marks):
    position = Position.after(BOARD, cells[:marks])
    assert move_margins(position, Budget(PLENTY)) == brute_margins(position)


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.permutations(range(13)), st.lists(st.booleans(), min_size=8, max_size=8), st.data())
def test_positions_near_the_mirror_agree_with_brute_force(pairs, swaps, data):
    position = Position(BOARD)
    for cell, swap in zip(pairs, swaps, strict=False):
        first = opposite(cell) if swap else cell
        position = position.play(first).play(opposite(first))
    for _ in range(data.draw(st.integers(2, 4))):
        position = position.play(data.draw(st.sampled_from(position.legal_moves())))
    assert move_margins(position, Budget(PLENTY)) == brute_margins(position)


@pytest.mark.parametrize("seed", range(12))
def test_a_mirror_with_a_line_to_spare_agrees_with_brute_force(seed):
    """X has a line whose twin O has only begun, and has answered every other mark."""
    rng = Random(seed)
    line = rng.sample(rng.choice([line for line in BOARD.lines if 13 not in line]), 3)
    free = [cell for cell in range(13) if not {cell, opposite(cell)} & set(line)]
    answers = [rng.choice([cell, opposite(cell)]) for cell in rng.sample(free, 6)]
    moves = [line[0], 13, line[1], opposite(line[0]), line[2]]
    position = Position.after(BOARD, moves + [c for a in answers for c in (a, opposite(a))])
    margins = brute_margins(position)
    assert move_margins(position, Budget(PLENTY)) == margins
    assert max(margins.values()) < 0


@pytest.mark.parametrize("marks", [14, 19, 26, 27])
def test_one_search_answers_for_any_margin_in_any_order(marks):
    rng = Random(marks)
    position = Position.after(BOARD, rng.sample(range(27), marks))
    margin, search = Margins(Budget(PLENTY)).of(position), MarginSearch(Budget(PLENTY))
    for asked in rng.sample(range(-49, 50), 99):
        assert search.reaches(*position.sides, asked) == (asked <= margin)


def test_a_search_stops_at_its_budget_and_goes_on_when_given_more():
    position, margins = numbered("9 4 6 25 17 1 10 19 22 24"), Margins(budget := Budget(100))
    with pytest.raises(OutOfBudgetError):
        margins.of(position)
    assert budget.left == 0
    budget.left = PLENTY
    assert margins.of(position) == 3


@settings(max_examples=100, derandomize=True)
@given(st.permutations(range(27)), st.sampled_from(Player))
def test_the_mirror_never_loses_whatever_its_free_moves(cells, player):
    position = Position(BOARD)
    while not position.is_over:
        mirrors = position.to_move is player
        allowed = mirror_moves(position) if mirrors else position.legal_moves()
        position = position.play(next(cell for cell in cells if cell in allowed))
        assert not mirrors or not unanswered(*position.sides[::-1])
    assert position.winner is not player.opponent


def test_the_opposite_of_a_line_is_a_line():
    assert {tuple(sorted(map(opposite, line))) for line in BOARD.lines} == set(BOARD.lines)


@pytest.mark.parametrize("moves", ["0 1 26", "0 1 2", "0 26 1 2 3"])
def test_a_broken_mirror_offers_no_move(moves):
    assert mirror_moves(numbered(moves)) == []
