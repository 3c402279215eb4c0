import pytest

from game.ai import Budget, is_compiled
from game.rules import mask_of
from game.variants.qubic.forcing import BOARD, find_forcing_win
from game.variants.qubic.prover import HOPELESS, Prover
from game.variants.qubic.search import Scout
from tests.support.positions import after
from tools.benchmarks.engine_cases import late_cases

NODES = 200_000
compiled_only = pytest.mark.skipif(not is_compiled(), reason="too slow uncompiled")


def winning_cell(attacker, defender, nodes=NODES):
    prover = Prover(Scout(nodes))
    return None if prover.work(attacker, defender, nodes) else prover.cell


def quiet_moves_needed(position, prover):
    """Plays the prover's moves against every reply, until there is a forcing win."""
    if find_forcing_win(*position.sides, Budget(10**6)):
        return 0
    assert prover.work(*position.sides, NODES) == 0
    position = position.play(prover.cell)
    replies = [position.play(cell) for cell in position.legal_moves()]
    assert replies
    assert not any(reply.is_over for reply in replies)
    return 1 + max(quiet_moves_needed(reply, prover) for reply in replies)


@pytest.mark.parametrize(
    ("moves", "depth"),
    [
        ("0 1 3 7 12 30", 1),
        pytest.param("2 53 12 23", 2, marks=compiled_only),
    ],
)
def test_a_proof_holds_against_every_reply(moves, depth):
    assert quiet_moves_needed(after("4x4x4", moves), Prover(Scout(10**9))) >= depth


def test_it_claims_only_the_wins_that_an_exact_search_found():
    proofs = 0
    for position, won, keeping in late_cases()[::5]:
        if (cell := winning_cell(*position.sides, 2000)) is not None:
            assert won
            assert cell in keeping
            proofs += 1
    assert proofs > 20


def test_a_question_asked_again_goes_on_where_it_stopped():
    sides, scout = after("4x4x4", "0 1 3 7 12 30").sides, Scout(NODES)
    prover, tries = Prover(scout), 1
    while prover.work(*sides, 50):
        tries += 1
        assert scout.left > 0
    assert tries > 1


def test_a_fork_against_it_is_not_ignored():
    attacker, defender = mask_of([21, 22, 25, 42, 63]), mask_of([0, 1, 2, 4, 8])
    assert winning_cell(attacker, defender) is None


def test_a_full_board_is_no_win():
    position = next(case.position for case in late_cases() if not case.won)
    mine, _ = position.sides
    for empty in (0, position.empty & -position.empty):
        assert Prover(Scout(NODES)).work(mine, BOARD.all_cells ^ mine ^ empty, NODES) == HOPELESS


@pytest.mark.parametrize("nodes", [0, 30, 3000])
def test_it_stops_soon_after_its_nodes_run_out(nodes):
    scout = Scout(NODES)
    assert Prover(scout).work(*after("4x4x4", "1 0").sides, nodes)
    assert nodes <= NODES - scout.left < nodes + 5000
