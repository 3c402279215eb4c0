"""One measurement, beside its target."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from game.ai import Tally


@dataclass(frozen=True)
class Figure:
    what: str
    value: float
    unit: str
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        too_low = self.at_least is not None and self.value < self.at_least
        too_high = self.at_most is not None and self.value > self.at_most
        return not (too_low or too_high)

    def __str__(self) -> str:
        bounds = (("at least", self.at_least), ("at most", self.at_most))
        target = ", ".join(
            f"{word} {_number(bound)}" for word, bound in bounds if bound is not None
        )
        outcome = f"  ({target}: {'met' if self.met else 'MISSED'})" if target else ""
        return f"{self.what}: {_number(self.value)} {self.unit}".rstrip() + outcome


def score_of(what: str, tally: Tally, at_least: float) -> Figure:
    results = f"{tally.wins} won, {tally.draws} drawn, {tally.losses} lost"
    return Figure(f"{what} ({results})", 100 * tally.score, "%", at_least=at_least)


def move_times(seconds: Sequence[float], slowest: float = 1) -> list[Figure]:
    """The top level's median and slowest move."""
    return [
        Figure(f"median of {len(seconds):,} moves", percentile(seconds, 50), "s", at_most=0.1),
        Figure("slowest of them", max(seconds), "s", at_most=slowest),
    ]


def percentile(values: Sequence[float], percent: float) -> float:
    """The least value that `percent` of the values do not exceed."""
    return sorted(values)[ceil(len(values) * percent / 100) - 1]


def _number(value: float) -> str:
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}"
