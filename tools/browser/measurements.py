"""The benchmark's figures for a built folder."""

import json
from collections.abc import Callable, Iterator
from functools import partial
from math import sin
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from typing import NamedTuple

from playwright.sync_api import sync_playwright

from game.ai.learning.strategies import create_strategy
from game.rules import VARIANTS, Board, Player, Position
from tools.benchmarks.figure import Figure, percentile
from tools.benchmarks.full_cube import full_cube
from tools.browser.chromium import PHONE, Tab, browser
from tools.browser.server import serving

_TIME_MOVES = """
import time
from game.match.runner import MoveRequest
from game.seats import Seat
from game.rules.board import VARIANTS
from game.rules.position import Position

answered_at = [time.monotonic()]
for so_far in {games}:
    request = MoveRequest(Seat("perfect"), 1, Position.after(VARIANTS[{board!r}], so_far))
    context.jobs.submit(request, lambda _: answered_at.append(time.monotonic()))
"""
# Labels the frames that drew, so that those with nothing to do cannot flatter the figures.
_MARK_DRAWING = """
from js import console
present, drawn = game._window.present, []

def is_turning():
    return hasattr(scene(), "view") and scene().view.is_turning

def present_and_mark():
    present()
    is_still = context.canvas.detail == 1 and not (context.canvas.moving or is_turning())
    drawn.append(1)
    console.timeStamp("still" if is_still else "drew")

game._window.present = present_and_mark
"""
_FILL_CUBE = """
from game.seats import Pairing, Seat
from game.records.game import Game
from game.rules.board import BOARDS
from game.ui.scenes.online.elsewhere import continue_match

context.change_settings(view="turning", reduced_motion=False)
continue_match(context, Game(BOARDS["4x4x4"], Pairing(Seat(), Seat()), tuple({moves})))
context.needs_drawing = True
"""
_LEAST_FRAMES, _SLOWDOWN = 500, 4


class _Frame(NamedTuple):
    """The time is in milliseconds."""

    elapsed: float
    is_still: bool


def measure(site: Path, only_frames: bool) -> Iterator[Figure]:
    with (
        TemporaryDirectory() as profile,
        serving(site) as server,
        sync_playwright() as driver,
        browser(driver, Path(profile), PHONE) as context,
    ):
        tab = Tab(context).open(server.url)
        tab.wait_until_kept_for_offline()
        yield Figure("transferred on a first visit", sum(server.sent) / 1e6, "MB", at_most=8.5)
        if not only_frames:
            starts = [_seconds_to_first_frame(tab) for _ in range(5)]
            yield Figure("first frame from cache, median of 5", median(starts), "s", at_most=5)
            yield from _moves(tab)
        tab.run(_MARK_DRAWING)
        yield from _slowed_frames(tab)


def _slowed_frames(tab: Tab) -> Iterator[Figure]:
    """A sharp frame before or after a motion holds nothing up, and has a figure of its own."""
    *before, winning = full_cube()
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": _SLOWDOWN})
    tab.run(_FILL_CUBE.format(moves=before))
    for _ in range(3):  # From these the game learns that the device is slow.
        tab.run("context.needs_drawing = True")
        tab.next_frames()
    for activity, act in ("turning a full 4x4x4", _turn), ("winning on it", partial(_win, winning)):
        frames, what = _traced(tab, act), f"{activity}, slowed {_SLOWDOWN} times"
        moving = [each.elapsed for each in frames if not each.is_still]
        yield Figure(f"{len(moving)} frames {what}, median", median(moving), "ms", at_most=20)
        yield Figure("their 99th percentile", percentile(moving, 99), "ms", at_most=33)
        if stills := [each.elapsed for each in frames if each.is_still]:
            yield Figure(f"{len(stills)} sharp frames at rest, median", median(stills), "ms")
    tab.devtools.send("Emulation.setCPUThrottlingRate", {"rate": 1})


def _seconds_to_first_frame(tab: Tab) -> float:
    tab.reload()
    return (
        float(tab.page.evaluate("performance.getEntriesByName('first frame')[0].startTime")) / 1e3
    )


def _moves(tab: Tab) -> Iterator[Figure]:
    """From asking to having the answer, with the worker started."""
    tab.run("context.jobs.submit(int, int); None")
    tab.until("not context.jobs.busy")
    for board in VARIANTS.values():
        tab.run(_TIME_MOVES.format(board=board.name, games=list(_games_so_far(board))))
        while tab.ask("context.jobs.busy"):
            tab.pause(1)
        seconds = tab.ask("[after - before for before, after in zip(answered_at, answered_at[1:])]")
        name = f"the top level's {len(seconds)} moves on {board.name}"
        yield Figure(f"{name}, median", median(seconds), "s")
        yield Figure(f"{name}, slowest", max(seconds), "s", at_most=2)


def _games_so_far(board: Board) -> Iterator[list[int]]:
    """The empty board, and what the top level meets as O, for which it has no book."""
    yield []
    for seed, rival in enumerate(("medium", "hard", "perfect") * 3):
        players = {
            Player.X: create_strategy(rival, seed),
            Player.O: create_strategy("perfect", seed),
        }
        played: list[int] = []
        while not (position := Position.after(board, played)).is_over:
            if position.to_move is Player.O:
                yield played.copy()
            played.append(players[position.to_move].choose_move(position))


def _traced(tab: Tab, act: Callable[[Tab], None]) -> list[_Frame]:
    """From Chromium's own trace: the whole task of each frame that drew, painting included."""
    chromium = tab.page.context.browser
    chromium.start_tracing(page=tab.page, categories=["devtools.timeline", "toplevel"])
    act(tab)
    events = json.loads(chromium.stop_tracing())["traceEvents"]
    marks = [event for event in events if event["name"] == "TimeStamp"]
    return [
        _Frame(task["dur"] / 1000, mark["args"]["data"]["message"] == "still")
        for task in events
        if task["name"] == "ThreadControllerImpl::RunTask" and task["tid"] == marks[0]["tid"]
        for mark in marks
        if 0 <= mark["ts"] - task["ts"] <= task.get("dur", -1)
    ]


def _turn(tab: Tab) -> None:
    path = [(195 + 150 * sin(step / 25), 400 + 60 * sin(step / 40)) for step in range(200)]
    for _ in _rounds(tab):
        tab.drag(path)


def _win(cell: int, tab: Tab) -> None:
    """The same win again and again. Taking it back is not counted."""
    for _ in _rounds(tab):
        if tab.ask("played().is_over"):
            tab.run("game._window.present = present; scene().runner.undo()")
            _rest(tab)
        tab.run(f"game._window.present = present_and_mark; scene().runner.play({cell})")


def _rounds(tab: Tab) -> Iterator[None]:
    """Until there are frames enough. Each round begins at rest, with a sharp picture."""
    enough = tab.ask("len(drawn)") + _LEAST_FRAMES
    while tab.ask("len(drawn)") < enough:
        yield
        _rest(tab)


def _rest(tab: Tab) -> None:
    tab.next_frames()
    tab.until("context.canvas.detail == 1 and not context.canvas.moving")
