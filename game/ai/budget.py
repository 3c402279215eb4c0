"""A limit on a search's effort, counted in nodes so that results repeat on any machine."""

from dataclasses import dataclass


class OutOfBudgetError(Exception):
    """The search stopped before it knew the answer."""


@dataclass(slots=True)
class Budget:
    """Searches that share a budget each take their nodes from `left`."""

    left: int
