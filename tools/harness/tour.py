"""A way to reach every screen, for the screenshots, the trials and the tests."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime, timedelta
from functools import reduce
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import cast
from unittest.mock import patch

import pygame

from game.coach import Puzzle, hint
from game.lights.installation import InstallationRoom
from game.online.codes import Shared, TurnCode, write_code
from game.online.protocol import INSTALLATION_ROOM, Undo
from game.online.server import RoomRecord, Visitor
from game.records import Game, daily_key, open_records, order_at
from game.records.backup import back_up
from game.rules import VARIANTS, GameRecord, Player, Position, read_cell
from game.seats import Pairing, Seat
from game.steps import finish
from game.storage import DataFolder
from game.ui.platform.host import FileRequest
from game.ui.scenes.common import ErrorDialog, ask_for_file
from game.ui.scenes.game import GameScene, Session, start_match
from game.ui.scenes.lab import ThinkingScene
from game.ui.scenes.online.message import PuzzleCheckScene
from game.ui.scenes.online.room import open_link
from game.ui.scenes.profile import PlayersScene
from game.ui.scenes.training import ExerciseScene, RunScene, progress_of
from game.ui.shell import Scene
from game.ui.toolkit import Choice
from game.words import sentence
from tools.harness.driver import Driver

Route = Callable[[Driver], object]

LOST_TO_A_FORK = "a1 b1 b2 c3 a3 a2 c1"
MISSED_WIN = "b2 b1 b3 a1 c1 a3 a2 c2 c3"
FORCING_WIN = "d1.4 b3.2 a1.1 a2.1 d1.1 b2.1"
MIDDLE_GAME = "a1.1 d4.4 b2.2 d1.1 a4.1 c3.3 c2.3 a1.4 d4.1 b3.2"
SCORING = "b2.2 a1.1 a3.1 b1.1 c1.3 c1.1 b3.1 a2.3 c3.1 c3.3 b1.3"
SCORED = (
    f"{SCORING} a1.2 b2.1 c2.1 a2.1 c1.2 b1.2 a3.2 a2.2 b3.2 c2.2 c3.2 a1.3 b2.3 c2.3 a3.3 b3.3"
)
STACKING = "a4.4 d4.4 b3.4 b3.3 c2.4 d1.4 c2.3 a1.4 b2.4 c2.2 a4.3"
LOST_ON_LINES = (
    "a1.1 b2.2 c1.1 c1.3 b1.1 a3.1 b2.1 c3.1 b3.1 a1.3 a2.2 a3.3 b1.3 b3.2 "
    "b2.3 c3.3 b3.3 a3.2 c2.3 c3.2 b1.2 a2.3 c1.2 c2.1 a1.2 c2.2 a2.1"
)
WAITING_THREAT = "a4.4 a4.3 b4.4 b4.3 a1.4 c4.4 d1.4 c4.3"
LOST_UNDERNEATH = f"{WAITING_THREAT} d4.4 d4.3"
MISSED_BLOCK = "b1 c1 a1 c2 a2 c3"
FORKED_IN_A_CUBE = "a1.1 b3.1 b1.1 a2.2 d1.2 c4.3 d1.3 b2.4 d1.1 c1.1 d1.4"
_ENDINGS = {"1": "a1 a2 b1 b2 c1", "=": MISSED_WIN, "0": "a1 a2 b1 b2 c3 c2"}
"""By X's result."""


def game(board: str, moves: str = "", x: str = "human", o: str = "human") -> Route:
    """Each move is clicked, and any AI answers it."""

    def route(driver: Driver) -> None:
        start_match(driver.context, board, x, o)
        for move in moves.split():
            driver.play(move)
            if x != o:
                driver.wait(2)

    return route


def choose(*keys: str) -> Route:
    """Press widgets in turn by their keys, wherever they have scrolled to."""

    def route(driver: Driver) -> None:
        for key in keys:
            driver.scene.focus = key
            driver.press("RIGHT" if isinstance(driver.widget(key), Choice) else "RETURN")

    return route


def _answer(right: bool) -> Callable[[Driver], None]:
    """Make a right move in an exercise, or a wrong one, and wait for the replies."""

    def step(driver: Driver) -> None:
        assert isinstance(driver.scene, ExerciseScene)
        attempt = driver.scene.attempt
        solutions = attempt.goal.solutions(attempt.position)
        driver.play(
            max(cell for cell in attempt.position.legal_moves() if (cell in solutions) == right)
        )
        driver.until(lambda: not driver.context.jobs.busy and not attempt.replies)

    return step


def _run_out(driver: Driver) -> None:
    assert isinstance(driver.scene, RunScene)
    driver.scene.seconds_left = 0.5
    driver.step(seconds=1)


def on_path(board: str, stop: str) -> Route:
    """From Home, open a stop on a board's path."""

    def route(driver: Driver) -> None:
        choose(board)(driver)
        home = driver.scene
        choose(stop)(driver)
        if driver.scene is home:  # It was not the one that is lit.
            choose("play")(driver)

    return route


def press(*names: str) -> Route:
    return lambda driver: driver.press(*names)


def point_at(cell: str) -> Route:
    return lambda driver: driver.point(pygame.MOUSEMOTION, driver.centre_of_cell(cell))


def tap(cell: str) -> Route:
    return lambda driver: driver.click_at(driver.centre_of_cell(cell), touch=True)


def review(driver: Driver) -> None:
    """From a finished game to the whole of its review, past any picture of a loss."""
    driver.press("a")
    if any(widget.key == "whole" for widget in driver.scene.widgets()):
        choose("whole")(driver)


def train(driver: Driver) -> None:
    """A few seconds in the lab, which is open."""
    driver.press("f", "f", "p")
    driver.wait(2)
    driver.press("p")


def _checking(puzzle: Puzzle) -> Route:
    """The page is put up without starting its check, which would close it."""
    return lambda driver: driver.context.scenes.append(PuzzleCheckScene(driver.context, puzzle))


def _open_a_box(driver: Driver) -> None:
    choose([each.key for each in driver.scene.widgets() if "." in each.key][-1])(driver)


def _missing_bot(driver: Driver) -> None:
    start_match(driver.context, "3x3", "absent.py", "human")
    driver.settle()


def _players(driver: Driver) -> None:
    driver.context.records.profiles.add("Alexandra-Maria")
    driver.context.open(PlayersScene(driver.context))


def _delete_player(driver: Driver) -> None:
    choose(f"delete-{list(driver.context.records.profiles)[-1].id}")(driver)


def restore_file(driver: Driver, path: Path) -> None:
    """Choose it under Settings, Restore. The work has yet to be done."""
    context = driver.context
    host, requests = context.host, list[FileRequest]()
    context.host = replace(host, pick_file=requests.append)
    choose("settings", "restore")(driver)
    context.host = host
    requests[0].on_chosen(path)


def _restore_a_stranger(driver: Driver) -> None:
    """The player here has no name, and so may be the one in the backup."""
    with TemporaryDirectory() as folder:
        records = open_records(DataFolder(Path(folder), print))
        records.profiles.rename("", "Alexandra-Maria")
        records.save(Game(VARIANTS["3x3"], Pairing(records.profiles[""].seat, Seat("easy")), (4,)))
        (path := Path(folder, "backup.json")).write_bytes(finish(back_up(records)))
        restore_file(driver, path)
        driver.settle()


def choose_rating(driver: Driver) -> None:
    driver.context.records.profiles.choose(driver.context.player.player, rated=True)


def store_results(driver: Driver, level: str, marks: str, rated: bool = True) -> None:
    """The player's games of 3x3, one a day in March 2026: 1 is a win, = a draw and 0 a loss."""
    games, pairing = driver.context.records.games, Pairing(driver.context.player, Seat(level))
    for day, mark in enumerate(marks, len(list(games)) + 1):
        when = datetime(2026, 3, day, 12).astimezone()
        start = Game(VARIANTS["3x3"], pairing, rated=rated, when=when, order=order_at(when))
        games.change([reduce(Game.after, _ENDINGS[mark].split(), start)])


def _rated(driver: Driver) -> None:
    """A month in which a player outgrows Beginner, and then Easy."""
    choose_rating(driver)
    store_results(driver, "beginner", "0110111")
    store_results(driver, "easy", "010=11=1=1111=11111")


def _collector(driver: Driver) -> None:
    """A player with crowns and a streak, who keeps losing to diagonals across layers."""
    records, seat = driver.context.records, driver.context.player
    records.profiles.rename(seat.player, "Ann")
    across, row = "a1.1 b1.1 a2.2 c1.1 b3.3 b1.3 a3.3", "a1.1 a2.1 b1.1 b2.1 c1.1"
    for level in ("beginner", "easy", "medium"):
        store_results(driver, level, "1", rated=False)
    games = [Pairing(seat, Seat("beginner")), *[Pairing(Seat("easy"), seat)] * 5]
    for pairing, moves in zip(games, [row, row, *[across] * 4], strict=True):
        records.save(reduce(Game.after, moves.split(), Game(VARIANTS["3x3x3"], pairing)))
    for days in (1, 2, 3, 4, 7, 8, 12):
        progress_of(driver.context).record(daily_key(records.clock().date() - timedelta(days)))


def _scored(driver: Driver) -> None:
    """A finished game of Most Lines. It is long, so its moves are not clicked."""
    start_match(driver.context, "3x3x3-most-lines", "human", "human")
    for move in SCORED.split():
        cast("GameScene[Session]", driver.scene).runner.play(move)


def _against(level: str, moves: str) -> Route:
    """A game of 3x3 in which the level's moves are chosen for it."""

    def route(driver: Driver) -> None:
        start_match(driver.context, "3x3", "human", level)
        for move in moves.split():
            cast("GameScene[Session]", driver.scene).runner.play(move)

    return route


def _lose_a_game(driver: Driver) -> None:
    game("3x3", "a1 b2 c3 b1 a2 b3")(driver)
    driver.context.back()


def _lose_blamelessly(driver: Driver) -> None:
    """On 3x3x3, O loses even by following every hint."""
    game("3x3x3", x="perfect")(driver)
    assert isinstance(driver.scene, GameScene)
    runner = driver.scene.runner
    for _ in range(3):
        driver.until(lambda: runner.game.awaits_person)
        runner.play(hint(runner.game.position).move)
    driver.until(lambda: runner.game.is_over)
    driver.context.back()


def _installation(driver: Driver) -> None:
    """A visitor in line at a cube of lights."""
    room = InstallationRoom(RoomRecord(INSTALLATION_ROOM, "3x3x3"), lambda _: None, "easy", 0)
    driver.network.rooms[INSTALLATION_ROOM] = room
    for name in ("Alexandra", "Bo", "Chidi"):
        room.enter(Visitor(name, name, lambda _: None, lambda _: None))
    room.play(13)
    open_link(driver.context, f"http://127.0.0.1/#room={INSTALLATION_ROOM}")
    driver.wait(0.3)


def _host(driver: Driver) -> None:
    choose("friend", "host")(driver)
    if not driver.context.room:
        driver.click("skip")


def _live(driver: Driver) -> None:
    """A hosted game, in which the friend asks to undo."""
    _host(driver)
    driver.settle()
    (room,) = driver.network.rooms.values()
    room.enter(Visitor("friend", "Alexandra", lambda _: None, lambda _: None))
    room.play(4)
    room.play(0)
    room.act(Player.O, Undo(room.record.revision))
    driver.wait(0.6)


def paste(*codes: Shared) -> Route:
    """Each in turn, by way of the clipboard."""

    def route(driver: Driver) -> None:
        for code in codes:
            driver.clipboard.text = write_code(code)
            driver.press("v", modifiers=pygame.KMOD_CTRL)

    return route


def _series(games: int, *keys: str) -> Route:
    """Set a series up with `keys`. So many games are then played at random."""

    def route(driver: Driver) -> None:
        choose("friend", *keys, "play")(driver)
        for number in range(games):
            if number:
                choose("new")(driver)
            scene, rng = driver.scene, Random(number)
            assert isinstance(scene, GameScene)
            while not scene.game.is_over:
                scene.runner.play(rng.choice(scene.game.position.legal_moves()))
            driver.step(seconds=3)

    return route


def _from_a_friend(board: str, moves: str) -> TurnCode:
    cells = tuple(read_cell(VARIANTS[board], move) for move in moves.split())
    return TurnCode(1, VARIANTS[board], cells, Player.X, "Ann")


def thinking(moves: str) -> Route:
    position = Position.after(VARIANTS["3x3"], moves.split())
    return lambda driver: driver.context.open(ThinkingScene(driver.context, position))


def _with_clocks(driver: Driver) -> None:
    driver.context.change_settings(friend_clock=(60, 15, 2), computer_clock=(30, 30, 0))


def _trouble(driver: Driver) -> None:
    driver.context.open(
        ErrorDialog(
            driver.context, [sentence("Your game is saved, and waits at Home."), "errors.log"]
        )
    )


_FORKED = game("3x3", LOST_TO_A_FORK)
_AT_STAKE = [choose_rating, game("3x3", "b2", o="easy")]
_INVITED = [paste(_from_a_friend("3x3", "b2")), choose("skip")]
_GAMES = [
    _FORKED,
    press("ESCAPE"),
    game("4x4x4", "a1.1", o="hard"),
    press("ESCAPE"),
    choose("player", "games"),
]

SCREENS: dict[str, list[Route]] = {
    "menu": [],
    "menu-continue": [game("3x3", "b2"), press("ESCAPE")],
    "menu-crowns": [_collector],
    "menu-lesson": [_collector, choose("4x4x4", "lesson:runs")],
    "friend": [_FORKED, press("ESCAPE"), choose("friend")],
    "friend-clock": [_with_clocks, choose("friend")],
    "clock": [_with_clocks, choose("friend", "play"), press("5"), lambda driver: driver.wait(6)],
    "clock-computer": [_with_clocks, choose("4x4x4", "more", "play", "play")],
    "friend-cup": [_series(2, "series", "series"), press("ESCAPE"), choose("friend")],
    "series": [_series(2, "series", "series")],
    "series-champion": [_series(7, "series", "series")],
    "elsewhere": [_live, press("ESCAPE"), choose("friend")],
    "live-host": [_host],
    "live-join": [choose("friend", "join")],
    "live": [_live],
    "live-name": [choose("friend", "host")],
    "live-installation": [_installation],
    "live-invite": [_live, choose("decline", "invite")],
    "more": [choose("more", "teach")],
    "bots": [choose("more", "bots")],
    "bot-game": [_missing_bot, press("RETURN")],
    "bot-forfeit": [_missing_bot],
    "more-no-learner": [choose("more", "teach", "back", "3x3x3-most-lines", "more")],
    "cube-intro": [choose("4x4x4", "play"), lambda driver: driver.wait(9)],
    "most-lines-intro": [choose("3x3x3-most-lines", "play"), lambda driver: driver.wait(9)],
    "gravity-intro": [choose("4x4x4-gravity", "play"), lambda driver: driver.wait(9)],
    "flat-board": [game("3x3", "b2 a1 c1"), point_at("a3")],
    "stacked-planes": [game("4x4x4", MIDDLE_GAME), press("b"), point_at("b2.3")],
    "flat-view": [game("4x4x4", MIDDLE_GAME), press("v")],
    "cube": [game("4x4x4", MIDDLE_GAME), point_at("b2.3")],
    "pad": [game("4x4x4", MIDDLE_GAME), tap("b2.3")],
    "most-lines": [game("3x3x3-most-lines", SCORING)],
    "most-lines-tour": [_scored, press("RIGHT", "RIGHT")],
    "most-lines-crowded": [_scored, press(*"u" * 7)],
    "most-lines-again": [_scored, review, press("END", "LEFT", "LEFT"), choose("try-again")],
    "gravity": [game("4x4x4-gravity", STACKING)],
    "gravity-plan": [game("4x4x4-gravity", STACKING), tap("a1.1")],
    "win": [game("3x3x3", "b2.2 a1.1 c1.1 b1.2 a3.3")],
    "loss": [game("3x3", "a1 b1 a2", o="perfect")],
    "opponent": [game("3x3", o="beginner")],
    "crown": [_against("easy", _ENDINGS["1"])],
    "helped-win": [_against("hard", "a1 a2 b1 b2"), press("h"), lambda driver: driver.play("c1")],
    "draw": [_against("medium", _ENDINGS["="])],
    "dead-game": [game("3x3", "b2 a1 c1 a3 a2 c2 b1 b3")],
    "rated-game-left": [*_AT_STAKE, press("n")],
    "give-up": [*_AT_STAKE, press("h")],
    "resigned": [*_AT_STAKE, choose("resign", "agree"), press("ESCAPE"), press("c")],
    "watching": [game("3x3x3", x="hard", o="medium"), press("s")],
    "hint": [game("3x3x3", "b2.2 a1.1 a3.1 c1.3"), press("h")],
    "hint-steps": [game("4x4x4", FORCING_WIN), press("h"), press("h")],
    "missed-win": [game("3x3", MISSED_WIN), press("a"), press("a")],
    "review-watch": [_FORKED, review, press("w"), press("RIGHT", "RIGHT", "RIGHT")],
    "review": [_FORKED, review],
    "last-chance": [game("3x3", MISSED_BLOCK), press("a")],
    "last-chance-cube": [game("4x4x4", FORKED_IN_A_CUBE), press("a")],
    "most-lines-last-chance": [game("3x3x3-most-lines", LOST_ON_LINES), press("a")],
    "gravity-last-chance": [game("4x4x4-gravity", LOST_UNDERNEATH), press("a")],
    "most-lines-hint": [game("3x3x3-most-lines", SCORING), press("h")],
    "most-lines-review": [game("3x3x3-most-lines", LOST_ON_LINES), review],
    "gravity-hint": [game("4x4x4-gravity", WAITING_THREAT), press("h")],
    "gravity-review": [game("4x4x4-gravity", LOST_UNDERNEATH), review],
    "try-again": [_FORKED, review, choose("try-again")],
    "try-again-right": [_FORKED, review, choose("try-again"), lambda driver: driver.play("b2")],
    "go-first": [_lose_blamelessly, press("c"), press("a")],
    "analysis": [_FORKED, review, choose("words"), press("u", "u", "KP_3")],
    "analysis-more": [choose("more", "analyse", "more")],
    "analysis-cube": [choose("3x3x3", "more", "analyse"), tap("b2.2")],
    "set-up": [choose("more", "analyse"), press("s", "KP_1", "KP_2")],
    "play-on": [choose("more", "analyse", "play-on")],
    "player": [_collector, choose("player")],
    "player-new": [choose("player")],
    "games-none": [choose("player", "games")],
    "games": _GAMES,
    "games-most-lines": [_scored, press("ESCAPE"), choose("player", "games")],
    "share": [*_GAMES, choose("share-0")],
    "message": [paste(_from_a_friend("3x3x3-most-lines", "b2.2")), choose("skip")],
    "message-send": [*_INVITED, lambda driver: driver.play("a1"), choose("onward")],
    "message-changed": [*_INVITED, paste(_from_a_friend("3x3", "a1"))],
    "share-puzzle": [choose("daily", "share")],
    "shared-game": [paste(GameRecord(VARIANTS["3x3"], (0, 3, 1, 4, 2), "Alexandra", "Bo"))],
    "puzzle-check": [_checking(Puzzle(VARIANTS["3x3"], "win", 1, ()))],
    "delete": [*_GAMES, choose("delete-1")],
    "files": [_FORKED, press("a", "e", "ESCAPE"), lambda driver: ask_for_file(driver.context)],
    "results": [_FORKED, press("ESCAPE"), choose("player", "results")],
    "rating": [_rated, choose("player", "results")],
    "puzzle": [on_path("3x3", "puzzles:lines")],
    "puzzle-most-lines": [on_path("3x3x3-most-lines", "puzzles:spoil")],
    "puzzle-gravity": [on_path("4x4x4-gravity", "puzzles:forks"), press("h")],
    "puzzle-right": [on_path("3x3", "puzzles:lines"), _answer(right=True)],
    "puzzle-wrong": [on_path("3x3x3", "puzzles:forks"), _answer(right=False)],
    "daily": [choose("daily")],
    "run": [choose("player", "run")],
    "run-over": [choose("player", "run"), _answer(right=True), _run_out],
    "mistakes": [_lose_a_game, _lose_blamelessly, choose("player", "mistakes")],
    "thinking": [thinking("b2 a1 c3 c1"), choose("alpha-beta", "branch", "branch", "step")],
    "lesson": [on_path("3x3x3", "lesson:lines")],
    "lesson-most-lines": [on_path("3x3x3-most-lines", "lesson:most-lines")],
    "lesson-gravity": [on_path("4x4x4-gravity", "lesson:gravity")],
    "lab": [choose("more", "lab"), train],
    "reset": [choose("more", "lab"), train, choose("experiment", "reset")],
    "lab-game": [choose("more", "lab", "game", "game"), *[choose("step")] * 5],
    "lab-bead": [choose("more", "lab"), *[choose("step"), lambda driver: driver.wait(1)] * 2],
    "experiment": [choose("more", "lab", "experiment")],
    "boxes": [choose("more", "lab"), train, choose("experiment", "boxes")],
    "box": [choose("more", "lab", "experiment", "boxes"), _open_a_box],
    "menace": [game("3x3", "a1", o="menace")],
    "self-taught": [game("3x3x3", "a1.1", o="self-taught")],
    "players": [_players],
    "name": [_players, choose("add")],
    "delete-player": [_players, _delete_player],
    "same-person": [_lose_a_game, _restore_a_stranger],
    "settings": [choose("settings")],
    "help": [press("F1")],
    "help-cube": [game("4x4x4"), press("F1")],
    "help-gravity": [game("4x4x4-gravity"), press("F1")],
    "help-games": [choose("player", "games"), press("F1")],
    "trouble": [_trouble],
}


def follow(driver: Driver, routes: list[Route]) -> Driver:
    for route in routes:
        route(driver)
        driver.settle()
    return driver


def driver_at(screen: str, home: Path, size: tuple[int, int]) -> Driver:
    return follow(Driver(home, size), SCREENS[screen])


def all_scene_names(base: type[Scene] = Scene) -> set[str]:
    """Of every scene that can be opened: those that no other builds on."""
    derived = [scene for scene in base.__subclasses__() if scene.__module__.startswith("game.")]
    return {name for scene in derived for name in all_scene_names(scene)} or {base.__name__}


@contextmanager
def scratch_home() -> Iterator[Path]:
    """A data folder that does not exist yet, and is the program's for the time being."""
    with TemporaryDirectory() as folder, patch.dict(os.environ, TICTACTOE_HOME=f"{folder}/home"):
        yield Path(folder, "home")
