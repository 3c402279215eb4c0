"""`serve --lights` itself, with a visitor and a controller on loopback."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing

import pytest
from websockets.sync.client import connect

from bootstrap.environment import CHECKOUT
from game.cli.main import main
from game.live.addresses import find_link
from game.live.protocol import Join
from tests.support.lamps import Controller, hues
from tests.support.live import Client

SERVE = sys.executable, "-c", "import sys, game.cli.main as m; sys.exit(m.main())", "serve"


def start(stack, controller, *options):
    command = [*SERVE, "--lights", controller.address, "--rules", "gravity", "--json", *options]
    server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE, cwd=CHECKOUT))
    stack.callback(server.kill)
    return server, json.loads(server.stdout.readline())


def visit(stack, link, token=None):
    address = find_link(link)
    client = Client(stack.enter_context(connect(address.socket_url, proxy=None)), token)
    client.greet(Join(address.room, "Ann", client.token))
    return client


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be asked to stop")
def test_a_visitor_plays_the_ai_on_the_lamps_and_a_restart_keeps_the_link_and_the_game(tmp_path):
    with ExitStack() as stack:
        controller = stack.enter_context(closing(Controller()))
        server, first = start(stack, controller, "--port", "0", "--qr", tmp_path / "code.svg")
        visitor = visit(stack, first["link"])
        visitor.move(48)
        while len(visitor.state.moves) < 2:
            visitor.hear()
        lit = {48: "amber", visitor.state.moves[1]: "blue"}
        controller.until(lit)
        server.terminate()
        assert hues(controller.rest()[-1].dmxData) == {}
        assert server.wait(20) == 0
        assert "<svg" in (tmp_path / "code.svg").read_text()

        _, second = start(stack, controller, "--port", str(first["port"]))
        assert second["link"] == first["link"]
        state = visit(stack, first["link"], visitor.token).state
        assert (state.you, state.moves) == ("X", visitor.state.moves)


@pytest.mark.parametrize(
    ("options", "words"),
    [("--board 3x3x3", "--lights"), ("--lights {at} --qr {folder}/gone/code.svg", "code.svg")],
)
def test_bad_input_gets_one_line(tmp_path, capsys, options, words):
    with closing(Controller()) as controller:
        given = [word.format(at=controller.address, folder=tmp_path) for word in options.split()]
        assert main(["serve", "--port", "0", *given]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert words in line
