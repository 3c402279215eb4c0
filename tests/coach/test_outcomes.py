import pickle
from functools import cache, partial
from itertools import islice
from random import Random

import pytest

from game.coach import USUAL_EFFORTS, outcomes
from game.rules import BOARDS, VARIANTS, Position


def gathered(findings):
    return {cell: outcome for finding in findings for cell, outcome in finding.items()}


def random_position(board, length, seed):
    rng, position = Random(seed), Position(board)
    for _ in range(length):
        position = rng.choice(
            [p for p in map(position.play, position.legal_moves()) if not p.winner]
        )
    return position


@cache
def by_minimax(after):
    """For whoever has just moved: the result, and the plies from that move to the end."""
    if after.is_over:
        return (after.winner is not None) - 2 * (after.winner is after.to_move), 1
    replies = [by_minimax(after.play(cell)) for cell in after.legal_moves()]
    result, plies = max(replies, key=lambda reply: (reply[0], -reply[0] * reply[1]))
    return -result, plies + 1


@pytest.mark.parametrize("seed", range(20))
def test_3x3_agrees_with_a_plain_minimax(seed):
    position = random_position(BOARDS["3x3"], 1 + seed % 6, seed)
    known = gathered(outcomes(position))
    assert sorted(known) == position.legal_moves()
    for cell, outcome in known.items():
        result, plies = by_minimax(position.play(cell))
        assert outcome.proven
        assert (outcome.lean, outcome.moves) == (result, (plies + 1) // 2 if result else None)


@pytest.mark.parametrize(("name", "length"), [("3x3x3-most-lines", 21), ("4x4x4-gravity", 14)])
def test_a_proven_outcome_s_line_ends_as_it_says(name, length):
    position, checked = random_position(VARIANTS[name], length, seed=2), 0
    for first, outcome in (next(iter(finding.items())) for finding in outcomes(position)):
        end = position.play(first)
        for cell in outcome.line:
            end = end.play(cell)
        if outcome.proven and end.is_over:
            checked += 1
            winners = {1: position.to_move, -1: position.to_move.opponent}
            assert end.winner is winners.get(outcome.lean)
    assert checked


def test_equal_cells_come_together():
    findings = list(outcomes(Position(BOARDS["3x3"])))
    assert list(map(sorted, findings)) == [[0, 2, 6, 8], [1, 3, 5, 7], [4]]


@pytest.mark.parametrize("board", VARIANTS.values(), ids=VARIANTS)
def test_the_task_and_its_results_can_be_sent_and_cover_every_cell(board):
    position = Position(board)
    task = pickle.loads(pickle.dumps(partial(outcomes, position, {})))
    known = pickle.loads(pickle.dumps(gathered(task())))
    assert sorted(known) == position.legal_moves()
    assert all(
        each.lean in (-1, 0, 1) if each.proven else abs(each.lean) < 1 for each in known.values()
    )


def test_thinking_harder_goes_on_from_what_is_known():
    position = Position(VARIANTS["4x4x4-gravity"])
    known = gathered(outcomes(position))
    assert list(outcomes(position, known)) == []
    more = gathered(islice(outcomes(position, known, harder=True), 1))
    assert min(outcome.effort for outcome in more.values()) > USUAL_EFFORTS[-1]


def test_thinking_harder_ends_once_all_is_proven():
    position = random_position(VARIANTS["3x3x3-most-lines"], 14, seed=1)
    assert all(outcome.proven for outcome in gathered(outcomes(position, harder=True)).values())
    assert list(outcomes(Position.after(BOARDS["3x3"], [0, 3, 1, 4, 2]), harder=True)) == []
