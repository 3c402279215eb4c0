import pytest

from game.ai import OutOfBudgetError
from game.variants.qubic.search import ANY_LENGTH, LOST, WON, QuietSearch, Scout
from tests.support import brute_force
from tests.support.positions import after


def search(nodes=10**7):
    return QuietSearch(Scout(nodes), ANY_LENGTH)


def test_the_moves_that_survive_are_those_that_brute_force_finds():
    saving_threats = delaying_threats = 0
    for position in brute_force.endangered_positions(16):
        mine, theirs = position.sides
        cells, searcher = position.legal_moves(), search()
        defences = {cell for cell in cells if brute_force.defends(mine, theirs, cell)}
        assert {cell for cell in cells if searcher.survives(mine, theirs, cell)} == defences
        threats = brute_force.gaps(mine, theirs, held=2)
        saving_threats += len(threats & defences)
        delaying_threats += len(threats - defences)
    assert saving_threats
    assert delaying_threats


def test_a_quiet_move_wins_exactly_when_no_reply_defends():
    position = after("4x4x4", "0 1 3 7 12 30")
    mine, theirs = position.sides
    outcomes = set()
    for cell in (15, 21, 48, 63):
        replies = position.play(cell).legal_moves()
        wins = not any(brute_force.defends(theirs, mine | 1 << cell, r) for r in replies)
        assert (search().move_score(mine, theirs, cell, 2, LOST, WON) == WON) == wins
        outcomes.add(wins)
    assert outcomes == {True, False}


@pytest.mark.parametrize("depth", [2, 3])
def test_a_narrow_window_agrees_with_the_full_one(depth):
    mine, theirs = after("4x4x4", "1 0 21").sides
    searcher = search()
    for cell in (3, 22, 40):
        score = search().move_score(mine, theirs, cell, depth, LOST, WON)
        assert searcher.move_score(mine, theirs, cell, depth, score - 1, score) >= score
        assert searcher.move_score(mine, theirs, cell, depth, score, score + 1) <= score


def test_the_search_stops_soon_after_its_nodes_run_out():
    scout = Scout(500)
    with pytest.raises(OutOfBudgetError):
        QuietSearch(scout).move_score(0, 0, 0, 9, LOST, WON)
    assert -2000 < scout.left <= 0
