import socket
from contextlib import closing, suppress
from http.client import HTTPConnection
from random import Random

import pytest

from tests.support.live import PATIENCE, Venue

LARGE = Random(1).randbytes(1000) * 12_000


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = tmp_path_factory.mktemp("outside") / "site"
    (site / "v-1").mkdir(parents=True)
    for name in ("index.html", "v-1/main.js", "v-1/a b.json", ".hidden", "../secret"):
        (site / name).write_text(name)
    (site / "large.bin").write_bytes(LARGE)
    with suppress(OSError):  # Windows needs a privilege for it.
        (site / "link").symlink_to(site.parent / "secret")
    return site


@pytest.fixture
def venue(tmp_path, site):
    with Venue(tmp_path) as venue:
        yield venue.start(site)


def ask(venue, path, headers=()):
    link = HTTPConnection("127.0.0.1", venue.server.port, timeout=PATIENCE)
    venue.enter_context(closing(link)).request("GET", path, headers=dict(headers))
    return venue.enter_context(link.getresponse())


def test_files_come_with_their_types(venue):
    for path, name, kind in [
        ("/", "index.html", "text/html"),
        ("/?from=chat", "index.html", "text/html"),
        ("/v-1/main.js", "v-1/main.js", "text/javascript"),
        ("/v-1/a%20b.json", "v-1/a b.json", "application/json"),
    ]:
        answer = ask(venue, path)
        assert (answer.status, answer.headers.get_content_type()) == (200, kind)
        assert answer.read().decode() == name


def test_a_state_says_whether_there_is_a_site(venue):
    assert venue.create().state.has_site
    assert not any(each.state.has_site for each in venue.start().pair(4))


def test_nothing_else_is_served(venue, site):
    outside = ["/../secret", "/%2e%2e/secret", "/v-1/..%2f..%2fsecret", "/..%5csecret", "/link"]
    odd = ["/.hidden", "/v-1", "/v-1/", "/missing", "/%00", "/%ff", "/" + "a" * 5000]
    for path in [*outside, *odd, f"/{(site.parent / 'secret').as_posix()}"]:
        assert ask(venue, path).status == 404, path


def test_an_unchanged_file_is_not_sent_again(venue):
    tag = ask(venue, "/").headers["ETag"]
    assert ask(venue, "/", {"If-None-Match": tag}).status == 304
    assert ask(venue, "/v-1/main.js", {"If-None-Match": tag}).status == 200


def test_a_game_goes_on_during_a_slow_download_which_arrives_whole(venue):
    download = ask(venue, "/large.bin")
    x, _ = venue.pair(4, 0)
    assert x.state.moves == (4, 0)
    assert download.read() == LARGE


def test_stopping_waits_for_no_download_or_silent_connection(venue, site):
    venue.start(site, greeting=1e6, stalled_download=1e6)
    with socket.create_connection(("127.0.0.1", venue.server.port), PATIENCE) as silent:
        ask(venue, "/large.bin")
        venue.server.close()
        assert silent.recv(1) == b""


def test_with_no_site_a_page_is_not_found(venue):
    assert ask(venue.start(), "/").status == 404
