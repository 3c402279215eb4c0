"""Uses each part of a built executable that freezing can break: window, engines, bots, server."""

import json
import shutil
import socket
import subprocess
from collections.abc import Sequence
from pathlib import Path
from select import select
from typing import Any
from urllib.request import ProxyHandler, build_opener

from websockets.sync.client import connect

from game import TicTacToeService
from game.online import protocol
from game.rules import BOARDS, read_cell
from game.ui.scenes.game import start_match
from tools.harness.driver import Driver
from tools.harness.virtual_screen import RealGame, real_game, wait_for

_BOARD = "4x4x4"
_TLS_HANDSHAKE = b"\x16\x03"


def smoke_test(
    program: Sequence[str],
    screen: dict[str, str],
    folder: Path,
    site: Path,
    console: Sequence[str] = (),
) -> None:
    """Raises at the first fault.

    `program` is the command that starts it, `folder` is empty, and `site` is what it should carry.
    `console` starts the program that is for commands, if that is another.
    """
    console = console or program
    screen = screen | {"no_proxy": "*"}
    home = folder / "données"
    twin = Driver(folder / "twin")  # Drawn off screen, to say where the cells are.
    twin.context.records.profiles.rename("", "Ann")  # Or joining would first ask for a name.
    shutil.copytree(folder / "twin" / "players", home / "players")
    start_match(twin.context, _BOARD, "human", "human")
    twin.step()
    command = [*program, "--board", _BOARD, "--x", "human", "--o", "perfect"]
    with real_game(screen, home, command) as game:
        _play_to_the_end(game, twin)
        _start_to_join_securely(game, screen)
        game.press("ctrl+q")
        _, errors = game.process.communicate(timeout=30)
        assert (game.process.returncode, errors) == (0, ""), errors
    assert not (home / "errors.log").exists(), (home / "errors.log").read_text("utf-8")

    def printed(*arguments: str) -> str:
        result = subprocess.run(
            [*console, *arguments],
            env=screen | {"TICTACTOE_HOME": str(home)},
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=90,
        )
        assert result.returncode == 0, result.stderr
        return result.stdout.decode()

    def answer(*arguments: str) -> Any:
        return json.loads(printed(*arguments, "--json"))

    assert "(engine compiled)" in printed("--version")
    verdicts = {name: answer("analyse", "--board", name)["verdict"] for name in BOARDS}
    assert verdicts == {"3x3": "draw", "3x3x3": "X", "4x4x4": "X"}, verdicts
    assert answer("train", "menace", "--games", "5")["games"] == 5
    assert any(home.rglob("*.lock"))
    contest = answer("tournament", answer("starter")["file"], "random", "easy", "--games", "2")
    assert (contest["games"], contest["forfeits"]) == (6, []), contest
    printed("starter", "Łukasz.py")
    assert "Łukasz" in printed("tournament", "Łukasz.py", "random", "--games", "2")

    with subprocess.Popen(
        [*console, "serve", "--port", "0", "--json"],
        env=screen | {"TICTACTOE_HOME": str(home)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
    ) as server:
        try:
            assert server.stdout
            port = json.loads(server.stdout.readline())["port"]
            _fetch_site(port, site)
            _use_a_room(port)
        finally:
            server.terminate()


def _start_to_join_securely(game: RealGame, screen: dict[str, str]) -> None:
    """Pastes a link to a port of ours, and hears the window begin TLS there."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        link = f"https://127.0.0.1:{listener.getsockname()[1]}/#room={protocol.room_of('')}"
        copy = "xclip", "-selection", "clipboard"
        subprocess.run(copy, input=link.encode(), env=screen, stderr=subprocess.DEVNULL, check=True)

        def is_called() -> bool:
            game.press("ctrl+v")  # Again if need be: Wine takes a moment to notice the clipboard.
            return bool(select([listener], [], [], 2)[0])

        wait_for(is_called)
        with listener.accept()[0] as caller:
            caller.settimeout(30)
            assert caller.recv(2) == _TLS_HANDSHAKE


def _fetch_site(port: int, site: Path) -> None:
    for file in filter(Path.is_file, site.rglob("*")):
        address = f"http://127.0.0.1:{port}/{file.relative_to(site).as_posix()}"
        with build_opener(ProxyHandler({})).open(address, timeout=30) as served:
            assert served.read() == file.read_bytes(), address


def _use_a_room(port: int) -> None:
    token = protocol.new_token()
    room = protocol.room_of(token)
    address = f"ws://127.0.0.1:{port}/{protocol.SOCKET_PATH}?room={room}"
    with connect(address, proxy=None) as x, connect(address, proxy=None) as o:
        x.send(protocol.write(protocol.Create(_BOARD, "X", token)))
        state = protocol.read_reply(x.recv(30))
        assert isinstance(state, protocol.RoomState), state
        o.send(protocol.write(protocol.Join(room, "O", protocol.new_token())))
        o.recv(30)
        x.send(protocol.write(protocol.Move(state.game, 0, 5)))
        while json.loads(o.recv(30))["moves"] != [5]:
            pass


def _play_to_the_end(game: RealGame, twin: Driver) -> None:
    """X clicks the first empty cell each time, and the AI answers."""
    state = TicTacToeService(_BOARD)

    def reply() -> list[str]:
        return game.moves()[len(state.moves) :]

    while not state.is_game_over:
        cell = state.legal_moves()[0]
        game.click(twin.centre_of_cell(cell))
        state.make_move(cell)
        if not state.is_game_over:
            state.make_move(wait_for(reply, seconds=60)[0])
    wait_for(lambda: len(game.moves()) == len(state.moves))
    assert [read_cell(BOARDS[_BOARD], move) for move in game.moves()] == list(state.moves)
