"""Start-up, the menu and the list with 10 games and with 10,000, and a restore (needs Xvfb)."""

import os
import subprocess
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median

from game.match import MoveRequest
from game.records import open_records
from game.records.backup import back_up
from game.rules import BOARDS, Position
from game.seats import Seat
from game.steps import finish
from game.storage import DataFolder
from game.ui.scenes.profile import PlayerScene
from game.worker import ProcessWorker
from tools.benchmarks.figure import Figure
from tools.benchmarks.stored_games import store_games, version_3_backup
from tools.benchmarks.window import seconds_to_first_frame
from tools.harness.driver import FRAME, Driver
from tools.harness.tour import restore_file, scratch_home
from tools.harness.virtual_screen import GAME_COMMAND

_FEW, _MANY = 10, 10_000
_SECONDS_TO_RESTORE = 5
_AI_TURN = MoveRequest(Seat("easy"), 1, Position.after(BOARDS["3x3"], (4,)))
"""It takes no thought, so any wait for it is the window's doing."""


def run() -> Iterator[Figure]:
    with scratch_home() as few, scratch_home() as many:
        store_games(few, _FEW)
        records = store_games(many, _MANY)
        backups = {"new": finish(back_up(records)), "version 3": version_3_backup(records)}
        del records  # Python's collector would go through its games during the timings.
        yield from _compared(few, many)
        for kind, content in backups.items():
            (backup := many.with_name("backup.json")).write_bytes(content)
            yield from _restore_by_command(f"{kind} backup by command", backup)
            yield from _restore_in_window(f"{kind} backup in the window", backup)


def _compared(few: Path, many: Path) -> Iterator[Figure]:
    rounds = [(_timings(few), _timings(many)) for _ in range(7)]
    for what in rounds[0][0]:
        with_few, with_many = (
            median(each[what] for each in timings) * 1000 for timings in zip(*rounds, strict=True)
        )
        yield Figure(f"{what} with {_FEW} games", with_few, "ms")
        # As quick, to a player: within a tenth, or within half a frame.
        bound = max(with_few * 1.1, with_few + 8)
        yield Figure(f"{what} with {_MANY:,} games", with_many, "ms", at_most=bound)


def _timings(home: Path) -> dict[str, float]:
    timings = {"first frame": seconds_to_first_frame(home)}
    driver = Driver(home)
    timings["menu's slowest frame"] = _slowest_frame(driver, time.perf_counter())
    start = time.perf_counter()
    driver.context.open(page := PlayerScene(driver.context))
    timings["player's page"] = _slowest_frame(driver, start)
    for tab in "games", "results":
        start = time.perf_counter()
        page.turn_to(tab)
        timings[f"{tab} tab"] = _slowest_frame(driver, start)
    start = time.perf_counter()
    driver.context.back()
    timings["slowest frame on returning"] = _slowest_frame(driver, start)
    return timings


def _slowest_frame(driver: Driver, start: float) -> float:
    """Until the reading between frames is done. Each frame is drawn, as if the mouse moved."""
    frames: list[float] = []
    while not frames or driver.context.jobs.has_work:
        driver.context.needs_drawing = True
        driver.step()
        frames.append(time.perf_counter() - start)
        start = time.perf_counter()
    return max(frames)


def _restore_by_command(what: str, backup: Path) -> Iterator[Figure]:
    with scratch_home() as home:
        environment = dict(os.environ)
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # A player's Python caches its bytecode.
        command, start = [*GAME_COMMAND, "restore", str(backup)], time.perf_counter()
        subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
        yield Figure(what, time.perf_counter() - start, "s", at_most=_SECONDS_TO_RESTORE)
        _check_restored(home)


def _restore_in_window(what: str, backup: Path) -> Iterator[Figure]:
    """At 60 frames a second, while the AI is asked for one move after another."""
    with scratch_home() as home, closing(ProcessWorker()) as worker:
        driver = Driver(home, worker=worker)
        _seconds_to_reply(driver, [])  # The worker starts.
        at_rest = max(_seconds_to_reply(driver, []) for _ in range(20))
        restore_file(driver, backup)
        start, frames, replies = time.perf_counter(), list[float](), []
        while driver.context.jobs.has_work:
            replies.append(_seconds_to_reply(driver, frames))
        yield Figure(what, time.perf_counter() - start, "s", at_most=_SECONDS_TO_RESTORE)
        _check_restored(home)
    yield Figure("its slowest frame", max(frames) * 1000, "ms")
    yield Figure("the AI's slowest reply before it", at_rest * 1000, "ms")
    yield Figure("the AI's median reply during it", median(replies) * 1000, "ms")
    yield Figure("the AI's slowest reply during it", max(replies) * 1000, "ms")


def _seconds_to_reply(driver: Driver, frames: list[float]) -> float:
    """The time of each frame meanwhile is added to `frames`."""
    asked, answered = time.perf_counter(), []
    driver.context.jobs.submit(_AI_TURN, lambda _: answered.append(time.perf_counter()))
    while not answered:
        start = time.perf_counter()
        driver.step()
        frames.append(time.perf_counter() - start)
        time.sleep(max(0, FRAME - frames[-1]))
    return answered[0] - asked


def _check_restored(home: Path) -> None:
    count = len(list(open_records(DataFolder(home, print)).games))
    if count != _MANY:
        raise RuntimeError(f"{count:,} games were restored, of {_MANY:,}")
