"""Forcing wins on 4x4x4: runs of threats, each answered by its only block, that end in a fork.

A block can itself be a threat. The run then goes on only if the answer to it is a threat too.
"""

import threading
from contextlib import suppress

from game.ai import Budget, OutOfBudgetError, Run, after_block
from game.rules import BOARDS, Position
from game.variants.qubic.threats import ThreatSearch

BOARD = BOARDS["4x4x4"]

WIN_SEARCH_NODES = 100_000
"""What the player spends on looking for a forcing win of its own."""


class _PerThread(threading.local):
    """Making a search's table takes far longer than most searches do, so each thread keeps one."""

    def __init__(self) -> None:
        self.search = ThreatSearch()


_per_thread = _PerThread()


def threat_search() -> ThreatSearch:
    return _per_thread.search


def find_forcing_win(attacker: int, defender: int, budget: Budget) -> Run | None:
    """A forcing win for the attacker, who is to move, or None if there is none of any length.

    Raises `OutOfBudgetError`. A larger budget never changes an answer.
    """
    search = threat_search()
    return _result(search, search.find(attacker, defender, budget.left), budget)


def shortest_forcing_win(
    attacker: int, defender: int, budget: Budget, most_moves: int = BOARD.cell_count
) -> Run | None:
    """The shortest forcing win, or None if none takes at most `most_moves` of the attacker's.

    The winning move counts, so a fork is a win in 2. Raises `OutOfBudgetError`.
    """
    search = threat_search()
    found = search.find_shortest(attacker, defender, budget.left, most_moves)
    return _result(search, found, budget)


def _result(search: ThreatSearch, found: bool, budget: Budget) -> Run | None:
    """Charge for the last search, and give its run."""
    budget.spend(search.nodes)
    if search.gave_up:
        raise OutOfBudgetError
    return search.run() if found else None


def clearest_forcing_win(attacker: int, defender: int, nodes: int) -> Run | None:
    """The shortest forcing win if `nodes` find it, or else any that they find."""
    budget, run = Budget(nodes), None
    with suppress(OutOfBudgetError):
        run = find_forcing_win(attacker, defender, budget)
        run = run and shortest_forcing_win(attacker, defender, budget)
    return run


def sides_once_answered(position: Position) -> tuple[int, int]:
    """The mover's marks and the opponent's, with a threat to the mover blocked free of charge."""
    blocked = after_block(position)
    return blocked.sides[::-1] if blocked else position.sides
