"""Turning a full cube and winning on it, in that phone with its processor slowed four times."""

from collections.abc import Iterator

from tools.benchmarks.browser import built
from tools.benchmarks.figure import Figure


def run() -> Iterator[Figure]:
    return built(only_frames=True)
