import signal
import socket
import sys

import pytest

from tools.harness.server_process import server_process


def test_a_port_in_use_is_named(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert str(port) in cli.refusal(f"serve --port {port}")


@pytest.mark.parametrize("port", ["-1", "65536", "http"])
def test_a_bad_port_is_named(cli, port):
    assert port in cli.refusal(f"serve --port {port}")


@pytest.mark.parametrize("name", ["", "missing"])
def test_a_site_needs_a_front_page(cli, tmp_path, name):
    site = str(tmp_path / name)
    assert site in cli.refusal(["serve", "--port", "0", "--site", site])


def test_a_data_folder_that_is_a_file_is_named(cli, home):
    home.touch()
    assert str(home) in cli.refusal("serve --port 0")


@pytest.mark.skipif(sys.platform == "win32", reason="it has no SIGTERM")
def test_a_second_server_is_refused_and_the_first_stops_cleanly(cli, home):
    with server_process(home) as (server, _):
        assert str(home) in cli.refusal("serve --port 0")
        server.send_signal(signal.SIGTERM)
        assert server.wait(20) == 0
