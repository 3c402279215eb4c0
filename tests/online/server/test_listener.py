"""The listening socket, where systems differ."""

import asyncio
import socket
import struct
import sys

import pytest

from game.online.connection import ServerError
from game.online.server import listen
from tests.support.live import PATIENCE, Venue


@pytest.mark.parametrize(
    ("held", "wanted"), [("127.0.0.1", "0.0.0.0"), ("127.0.0.1", "::"), ("0.0.0.0", "127.0.0.1")]
)
def test_a_port_held_at_an_overlapping_address_is_refused(held, wanted):
    if wanted == "::" and not socket.has_dualstack_ipv6():
        pytest.skip("there is no IPv6")
    with socket.socket() as other:
        other.bind((held, 0))
        port = other.getsockname()[1]
        with pytest.raises(ServerError, match=str(port)):
            listen(wanted, port)


def test_a_port_can_be_used_again_just_after_its_connections_close():
    with listen("127.0.0.1", 0) as first, socket.create_connection(first.getsockname(), PATIENCE):
        address = first.getsockname()
        first.accept()[0].close()
    with listen(*address) as second:
        assert second.getsockname() == address


def test_connections_that_are_reset_at_once_stop_nothing(tmp_path):
    no_linger = struct.pack("hh" if sys.platform == "win32" else "ii", 1, 0)
    with Venue(tmp_path) as venue:
        port = venue.start().server.port
        for _ in range(50):
            with socket.create_connection(("127.0.0.1", port), PATIENCE) as link:
                link.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, no_linger)
        assert venue.create().state.you == "X"


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows has the proactor loop")
def test_a_failed_accept_does_not_close_the_listener(tmp_path, monkeypatch):
    accept, failures = asyncio.IocpProactor.accept, [OSError(0, "name deleted", None, 64)]

    def fail_once(proactor, listener):
        if not failures:
            return accept(proactor, listener)
        failed = asyncio.get_running_loop().create_future()
        failed.set_exception(failures.pop())
        return failed

    monkeypatch.setattr(asyncio.IocpProactor, "accept", fail_once)
    with Venue(tmp_path) as venue:
        assert venue.start().create().state.you == "X"
    assert not failures
