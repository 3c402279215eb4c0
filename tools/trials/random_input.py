"""Over a million random input events, starting from every screen in turn, with the real worker."""

import sys
import traceback
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import closing
from multiprocessing import get_context
from typing import NamedTuple

from game.ui.platform.jobs import Jobs
from game.worker import ProcessWorker
from tools.benchmarks.figure import Figure
from tools.harness.monkey import Monkey
from tools.harness.tour import SCREENS, all_scene_names, driver_at, scratch_home

_EVENTS_A_RUN = 10_000


class Outcome(NamedTuple):
    events: int
    scenes: set[str]
    crashed: bool


def run() -> Iterator[Figure]:
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        outcomes = list(pool.map(_rampage, range(len(SCREENS))))
    yield Figure("events", sum(each.events for each in outcomes), "", at_least=1_000_000)
    seen = {scene for each in outcomes for scene in each.scenes}
    yield Figure("scenes visited", len(seen), "", at_least=len(all_scene_names()))
    yield Figure("crashes", sum(each.crashed for each in outcomes), "", at_most=0)


def _rampage(seed: int) -> Outcome:
    screen = list(SCREENS)[seed]
    with scratch_home() as home:
        driver = driver_at(screen, home, (640, 480))
        driver.context.jobs.cancel_all()
        driver.context.jobs = Jobs(ProcessWorker())
        monkey, crashed = Monkey(driver, seed), False
        with closing(driver.context.jobs):
            try:
                monkey.run(_EVENTS_A_RUN, gestures_a_frame=10)
            except Exception:
                print(f"Seed {seed}, from {screen}: {traceback.format_exc()}", file=sys.stderr)
                crashed = True
    return Outcome(monkey.events, monkey.scenes_seen, crashed)
