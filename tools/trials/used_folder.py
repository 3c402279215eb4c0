"""A data folder with one of every kind of file, and a visit that reads and writes them all."""

from pathlib import Path

from game.coach import all_puzzles
from game.records import Progress
from tools.harness.driver import Driver
from tools.harness.tour import LOST_TO_A_FORK, Route, choose, game, press, store_results, train

_VISITS: list[list[Route]] = [
    [choose("player", "games"), press("RETURN")],
    [choose("player", "results")],
    [choose("daily")],
    [choose("more", "analyse")],
    [game("3x3", o="menace"), press("5")],
    [game("3x3", o="self-taught"), press("5")],
    [game("3x3", LOST_TO_A_FORK), press("m")],
]


def fill(home: Path) -> None:
    driver = Driver(home, (360, 640))
    records, player = driver.context.records, driver.context.player.player
    Progress(driver.context.folder, player).record(all_puzzles()[0].key)
    records.profiles.rename(player, "Ada")
    store_results(driver, "easy", "1")
    _visit(
        driver,
        [
            choose("more", "lab"),
            train,
            choose("experiment", "learner", "back"),
            press("f", "f"),
            train,
        ],
    )
    _visit(driver, [choose("more", "analyse"), press("5")])
    _visit(driver, [*_VISITS[-1], press("n")])
    records.reset_statistics(player)


def use_everything(driver: Driver) -> list[str]:
    """Returns the notices that were given."""
    return [notice for routes in _VISITS for notice in _visit(driver, routes)]


def stored_files(home: Path) -> dict[Path, bytes]:
    files = (file for file in sorted(home.rglob("*")) if file.is_file() and file.suffix != ".lock")
    return {file.relative_to(home): file.read_bytes() for file in files}


def _visit(driver: Driver, routes: list[Route]) -> list[str]:
    notices: list[str] = []
    for route in routes:
        route(driver)
        driver.settle()
        while driver.context.notices:
            notices.append(driver.context.notices[0])
            driver.press("ESCAPE")
    driver.context.back_to_menu()
    return notices
