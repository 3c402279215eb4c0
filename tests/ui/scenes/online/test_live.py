"""Two or three windows in one room: through a real server on loopback, or one in memory."""

import json
import shutil
import socket
import subprocess
import threading
import time
from contextlib import suppress
from dataclasses import replace
from random import Random
from urllib.parse import urlsplit

import pygame
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.server import serve

from game.online.client import StopReason
from game.online.codes import read_codes
from game.online.connection import ServerError
from game.online.protocol import VERSION
from game.online.server import RoomRecord, SeatedPlayer
from game.online.tickets import spoken_code, spoken_server
from game.rules import VARIANTS, GameRecord, Player
from game.ui.board import BOARD_KEY
from game.ui.platform.sockets import HostedServer, ThreadSocket
from game.ui.scenes.common import MoveList, TextEntryScene
from game.ui.scenes.game import GameScene
from game.ui.scenes.home import MenuScene
from game.ui.scenes.online.elsewhere import kept_seats
from game.ui.scenes.online.room import QrCode, RoomScene
from game.ui.scenes.profile import PlayerScene
from game.ui.scenes.review import ReviewScene
from game.ui.toolkit import PastedText, TypedText
from tests.support.live import Venue
from tests.support.positions import read_game
from tools.harness.driver import Driver
from tools.harness.network import PaperNetwork, PaperServer
from tools.harness.tour import choose, driver_at

NAMELESS = "nameless"


class Loopback:
    """Real sockets, only to the ports that this test opened."""

    def __init__(self):
        self.ports, self.sockets = set(), []

    def start_server(self, data_path, port):
        server = HostedServer(data_path, port if port in self.ports else None, "127.0.0.1")
        self.ports.add(server.port)
        return server

    def connect(self, url):
        assert (urlsplit(url).hostname, urlsplit(url).port in self.ports) == ("127.0.0.1", True)
        self.sockets.append(ThreadSocket(url))
        return self.sockets[-1]


class Table:
    def __init__(self, folder, network):
        self.folder, self.network, self.windows = folder, network, []

    def window(self, name):
        driver = Driver(self.folder / name, (640, 360), network=self.network)
        if name != NAMELESS:
            driver.context.records.profiles.rename(driver.context.player.player, name)
        driver.context.change_settings(reduced_motion=True, view="flat")
        self.windows.append(driver)
        return driver

    def until(self, condition):
        give_up = time.monotonic() + 30
        while True:
            for driver in self.windows:
                driver.step(seconds=0.01)
            if condition():
                return
            assert time.monotonic() < give_up
            time.sleep(0.002)

    def host(self, board="3x3"):
        host = self.window("Ann")
        host.context.change_settings(board=board)
        choose("friend", "host")(host)
        self.until(lambda: client(host).is_connected)
        host.click("copy")
        self.link = host.clipboard.text
        return host

    def join(self, name):
        guest = self.window(name)
        guest.context.requests.append(PastedText(self.link))
        self.until(lambda: all(isinstance(each.scene, GameScene) for each in self.windows))
        return guest

    def pair(self, board="3x3"):
        return self.host(board), self.join("Bob")

    def settle(self):
        def agreed():
            clients = list(map(client, self.windows))
            calm = all(each.is_connected and not each.pending for each in clients)
            return calm and len({each.state.revision for each in clients}) == 1

        self.until(agreed)

    def play(self, *cells):
        for cell in cells:
            next(each for each in self.windows if client(each).can_move).play(cell)
            self.settle()

    def press(self, driver, *keys):
        driver.step(seconds=0.5)  # Time to read an offer.
        choose(*keys)(driver)
        self.settle()

    def quit(self, driver):
        driver.step(pygame.event.Event(pygame.QUIT))
        self.windows.remove(driver)


def client(driver):
    return driver.context.room.client


def moves(driver):
    return driver.scene.game.moves


def games(driver):
    return list(driver.context.records.games)


def keys(driver):
    return {each.key for each in driver.scene.widgets() if each.key and each.enabled}


def enter(driver, text):
    driver.context.requests.append(TypedText(text))
    driver.press("RETURN")


@pytest.fixture
def real(tmp_path):
    before, table = set(threading.enumerate()), Table(tmp_path, Loopback())
    yield table
    for driver in list(table.windows):
        table.quit(driver)
    table.until(lambda: set(threading.enumerate()) <= before)


@pytest.fixture
def paper(tmp_path):
    return Table(tmp_path, PaperNetwork())


def test_a_game_with_an_undo_a_rematch_a_resignation_and_a_watcher(real):
    ann, bob = real.pair()
    cat = real.join("Cat")
    assert client(ann).ticket.token not in real.link
    bob.play("a1")
    cat.play("a1")
    real.play("b2", "c3")
    real.press(ann, "undo")
    real.press(bob, "decline")
    assert moves(cat) == (4, 8)
    real.press(ann, "undo")
    real.press(bob, "allow")
    real.play("a1", "a2", "b1", "b2", "c1")
    assert moves(ann) == moves(bob) == moves(cat) == (0, 3, 1, 4, 2)
    ann.wait(3)
    bob.wait(3)
    real.press(bob, "new")
    real.press(ann, "new")
    assert (client(bob).side, moves(cat)) == (Player.X, ())
    real.play("b2")
    assert ann.scene.status() == ("Your move", "You are O now")
    real.press(ann, "resign", "keep")
    assert not client(bob).state.result
    real.press(ann, "resign", "agree")
    for driver in (ann, bob):
        told = [(game.pairing.x.name, game.winner, game.resigned) for game in games(driver)]
        assert told == [("Bob", "X", "O"), ("Ann", "X", None)]
    assert not games(cat)
    bob.press("a")
    assert isinstance(bob.scene, ReviewScene)


def test_a_host_who_restarts_gets_the_room_back_and_the_guests_move_arrives(real):
    ann, bob = real.pair()
    real.play("b2")
    real.quit(ann)
    real.until(lambda: not client(bob).is_connected)
    bob.play("a1")
    ann = real.window("Ann")
    ann.wait(0.3)
    assert ann.context.room is None
    ann.click("continue")
    real.until(lambda: isinstance(ann.scene, GameScene) and moves(ann) == (4, 0))
    assert ann.context.room.invitation.link == real.link
    bob.press("ESCAPE")
    real.until(lambda: not client(ann).state.o.connected)
    bob.wait(0.3)
    bob.press("c")
    real.until(lambda: isinstance(bob.scene, GameScene))
    assert (client(bob).side, moves(bob)) == (Player.O, (4, 0))


def test_a_move_made_while_reconnecting_is_sent_after_a_restart(real):
    ann, bob = real.pair()
    real.play("b2")
    real.quit(ann)
    real.until(lambda: not client(bob).is_connected)
    bob.play("a1")
    real.quit(bob)
    ann, bob = map(real.window, ("Ann", "Bob"))
    for driver in (ann, bob):
        driver.wait(0.3)
        driver.click("continue")
        real.until(lambda driver=driver: isinstance(driver.scene, GameScene))
    real.settle()
    assert moves(ann) == moves(bob) == (4, 0)


@pytest.mark.parametrize("place", ["review", "list"])
def test_a_resigned_game_is_shared_whole(paper, place):
    ann, bob = paper.pair()
    paper.play("b2", "a1")
    paper.press(ann, "resign", "agree")
    for driver in (ann, bob):
        if place == "review":
            driver.press("a")
            assert isinstance(driver.scene, ReviewScene)
            driver.press("c", modifiers=pygame.KMOD_CTRL)
            copied = read_game(driver.clipboard.text)
            assert (copied.x, copied.o, copied.moves) == ("Ann", "Bob", (4, 0))
            choose("share", "copy-code")(driver)
        else:
            driver.context.open(PlayerScene(driver.context))
            choose("games", "share-0", "copy-code")(driver)
        [shared], _ = read_codes(driver.clipboard.text)
        assert shared == GameRecord(VARIANTS["3x3"], (4, 0), "Ann", "Bob", resigned=Player.X)


def test_leaving_frees_the_port_and_a_taken_port_or_folder_is_survived(real):
    ann = real.host()
    port = ann.context.room.server.port
    with pytest.raises(ServerError, match="another server"):
        real.network.start_server(ann.context.folder.path, None)
    choose("back")(ann)
    with socket.create_server(("127.0.0.1", port)):
        choose("rejoin-0")(ann)
        real.until(lambda: client(ann).is_connected)
    assert ann.context.room.server.port != port
    assert real.link.endswith(client(ann).ticket.room)


@pytest.mark.parametrize(
    ("reply", "trouble"),
    [
        (json.dumps({"v": VERSION + 1}), StopReason.NEWER_SERVER),
        (b"\0", None),
        ("x" * 99_999, None),
    ],
    ids=["newer", "binary", "huge"],
)
def test_a_real_server_that_talks_nonsense_is_hung_up_on(real, reply, trouble):
    hung_up = threading.Event()

    def lie(connection):
        connection.recv()
        connection.send(reply)
        with suppress(ConnectionClosed):
            connection.recv()
        hung_up.set()

    with serve(lie, "127.0.0.1", 0) as server:
        threading.Thread(target=server.serve_forever).start()
        real.network.ports.add(port := server.socket.getsockname()[1])
        bob = real.window("Bob")
        bob.context.requests.append(PastedText(f"http://127.0.0.1:{port}/#room=0123456789"))
        real.until(lambda: hung_up.is_set() and "retry" in keys(bob))
        assert (client(bob).stop_reason, client(bob).state) == (trouble, None)
        real.quit(bob)


@pytest.mark.parametrize("board", [name for name in VARIANTS if name != "3x3"])
def test_every_game_is_played_to_its_end_and_stored(paper, board):
    ann, bob = paper.pair(board)
    rng = Random(1)
    paper.play(ann.scene.game.position.legal_moves()[0])
    (room,) = paper.network.rooms.values()
    while cells := room.position.legal_moves():
        room.play(rng.choice(cells))
    paper.settle()
    assert [game.record.end for game in games(ann) + games(bob)] == [room.position] * 2
    assert bob.scene.game.position == room.position
    bob.wait(3)
    choose("back", "player", "results", "games", "row-0")(bob)
    assert isinstance(bob.scene, ReviewScene)


def test_there_is_no_help_while_the_game_is_on_and_idle_draws_nothing(paper):
    ann, _ = paper.pair()
    ann.context.change_settings(show_threats=True)
    paper.play("a1", "a2", "b1", "b2")
    ann.press("h", "t", "a")
    ann.settle()
    picture = ann.scene.view.picture
    assert not any((picture.strokes, picture.tints, picture.rings))
    assert ann.context.settings.show_threats
    ann.step(seconds=60)  # The notice that the link is copied goes.
    ann.settle()
    assert not any(ann.step(seconds=1) for _ in range(40))
    assert len(paper.network.sockets) == 2


def test_a_host_is_offered_the_room_until_an_absent_guest_has_the_result(paper):
    ann, bob = paper.pair()
    paper.play("a1", "a2", "b1", "b2")
    bob.press("ESCAPE")
    ann.play("c1")
    paper.until(lambda: games(ann))
    ann.wait(3)
    choose("back")(ann)
    assert kept_seats(ann.context)
    for driver in (ann, bob):
        driver.wait(0.3)
        driver.click("continue")
    paper.until(lambda: games(bob) and not kept_seats(ann.context))
    assert len(games(ann)) == len(games(bob)) == 1


def test_no_rematch_is_asked_of_a_host_who_has_left(real):
    ann, bob = real.pair()
    real.press(ann, "resign", "agree")
    real.quit(ann)
    real.until(lambda: not client(bob).is_connected)
    bob.wait(3)
    bob.press("n")
    assert not client(bob).pending
    assert not kept_seats(bob.context)


@pytest.mark.parametrize("meant", ["undo", "invite"])
def test_a_click_as_an_offer_arrives_does_not_answer_it(paper, meant):
    ann, bob = paper.pair()
    paper.play("a1", "a2")
    place = bob.centre_of(meant)
    paper.press(ann, "undo")
    bob.click_at(place, after=0.1)
    paper.settle()
    assert (moves(bob), client(bob).state.undo_offer) == ((0, 3), Player.X)


@pytest.mark.parametrize("cells", [(), ("a1",)])
def test_leaving_with_a_move_unsent_is_pointed_out(real, cells):
    ann, bob = real.pair()
    real.play("b2")
    real.quit(ann)
    real.until(lambda: not client(bob).is_connected)
    bob.play(*cells)
    bob.press("ESCAPE")
    bob.step()
    assert len(bob.context.notices) == len(cells)


def test_when_both_resign_at_once_the_winner_is_told_of_no_refusal(paper):
    ann, bob = paper.pair()
    client(ann).resign()
    client(bob).resign()
    paper.settle()
    assert (client(bob).state.result, client(bob).refused) == ("O", None)


def test_a_mistyped_server_is_shown_back(paper):
    ann = paper.host()
    choose("server")(ann)
    enter(ann, "192.168.1.2")
    paper.until(lambda: client(ann).socket.failures)
    assert any("192.168.1.2:8765" in getattr(each, "text", "") for each in ann.scene.widgets())


def test_a_hosts_own_link_opens_their_room_again(real):
    ann, _ = real.pair()
    real.play("b2")
    choose("back")(ann)
    ann.context.requests.append(PastedText(real.link))
    real.until(lambda: isinstance(ann.scene, GameScene))
    assert (client(ann).side, moves(ann)) == (Player.X, (4,))


def test_an_expert_has_the_move_list_as_in_any_other_game(paper):
    ann, bob = paper.pair()
    ann.context.change_settings(expert=True)
    paper.play("b2")
    for driver, expert in (ann, True), (bob, False):
        assert any(isinstance(each, MoveList) for each in driver.scene.widgets()) == expert


def test_the_game_goes_on_under_help(paper):
    _, bob = paper.pair()
    bob.press("F1")
    assert not bob.context.notices
    paper.play("b2")
    assert bob.context.notices
    choose("back")(bob)
    assert moves(bob) == (4,)


def test_a_player_in_a_review_hears_of_a_rematch(paper):
    ann, bob = paper.pair()
    paper.press(ann, "resign", "agree")
    ann.wait(3)
    bob.wait(3)
    bob.press("a")
    assert (type(bob.scene), bool(bob.context.notices)) == (ReviewScene, False)
    paper.press(ann, "new")
    assert bob.context.notices
    bob.click("back")
    assert (bob.scene.status()[1], list(bob.context.notices)) == ("Ann asks for a rematch.", [])


def test_join_takes_an_address_and_a_code_and_forgives_a_slip(paper):
    address = paper.host().context.room.invitation
    bob = paper.window("Bob")
    choose("friend", "join")(bob)
    enter(bob, "not?an address")
    choose("clear")(bob)
    enter(bob, server := spoken_server(address.server))
    assert "room code" in bob.scene.problem
    enter(bob, " 00000-00000")
    paper.until(lambda: client(bob).stop_reason is StopReason.NO_ROOM)
    choose("back", "clear")(bob)
    enter(bob, f"{server} {spoken_code(address.room)}")
    paper.until(lambda: isinstance(bob.scene, GameScene))
    bob.press("ESCAPE")
    assert isinstance(bob.scene, MenuScene)
    assert [each.closed for each in paper.network.sockets] == [False, True, True]


def test_a_host_who_pastes_their_own_link_or_a_damaged_one_keeps_the_room(paper):
    ann = paper.host()
    visit = ann.context.room
    for text in (paper.link, paper.link[:-1]):
        ann.context.requests.append(PastedText(text))
        ann.step()
        assert (ann.context.room, type(ann.scene)) == (visit, RoomScene)


@pytest.mark.parametrize("site", ["http://192.168.1.20:8765/", "http://files.example/"])
def test_a_page_hosts_on_its_own_server_or_on_one_that_is_typed(paper, site):
    ann = paper.window("Ann")
    ann.context.host = replace(ann.context.host, start_server=None, site_address=site)
    choose("friend", "host")(ann)
    ann.wait(0.3)
    if "files" in site:
        choose("server")(ann)
        enter(ann, "192.168.1.20")
    paper.until(lambda: client(ann).is_connected)
    room = client(ann).ticket.room
    assert ann.context.room.invitation.link == f"http://192.168.1.20:8765/#room={room}"


def test_a_forgotten_seat_is_not_offered_but_its_link_still_leads_to_it(paper):
    _, bob = paper.pair()
    bob.press("ESCAPE")
    choose("friend", "forget-0", "agree", "back")(bob)
    bob.wait(0.3)
    assert "continue" not in keys(bob)
    bob.context.requests.append(PastedText(paper.link))
    paper.until(lambda: isinstance(bob.scene, GameScene))
    assert client(bob).side is Player.O


def test_a_room_that_changes_its_board_and_seats_an_ai_is_followed(paper):
    ann, _ = paper.pair()
    (room,) = paper.network.rooms.values()
    hard = SeatedPlayer("", "", kind="hard")
    room.change(RoomRecord(room.record.room, "4x4x4-gravity", hard, room.record.x))
    room.play(48)
    paper.until(lambda: moves(ann) == (48,))
    ann.wait(2)
    assert client(ann).can_move
    assert not ann.context.jobs.busy


@pytest.mark.parametrize("server", [PaperServer(1, address=None), PaperServer(1, has_site=False)])
def test_no_code_is_shown_that_a_phone_could_not_use(paper, server):
    paper.network.start_server = lambda *_: server
    assert not any(isinstance(each, QrCode) for each in paper.host().scene.widgets())


@pytest.mark.parametrize("on_its_page", [False, True])
def test_a_server_with_no_site_gets_no_code_unless_a_proxy_served_this_page(
    real, tmp_path, on_its_page
):
    with Venue(tmp_path / "server") as venue:
        real.network.ports.add(port := venue.start().server.port)
        ann, address = real.window("Ann"), f"http://127.0.0.1:{port}/"
        site = address if on_its_page else None
        ann.context.host = replace(ann.context.host, start_server=None, site_address=site)
        choose("friend", "host")(ann)
        if not on_its_page:
            enter(ann, address)
        real.until(lambda: client(ann).is_connected)
        widgets = ann.scene.widgets()
        assert any(isinstance(each, QrCode) for each in widgets) == on_its_page
        assert ("scans the code" in repr(widgets)) == on_its_page


def test_the_end_speaks_to_the_winner_and_soon_offers_a_rematch(paper):
    ann, bob = paper.pair()
    cat = paper.join("Cat")
    choose("resign")(bob)
    assert "Ann wins this game." in repr(bob.scene.widgets())
    bob.press("ESCAPE")
    paper.play("a1", "a2", "b1", "b2", "c1")
    assert [each.scene.status()[0] for each in paper.windows] == ["You win!", *["Ann wins"] * 2]
    assert ann.scene.focus == BOARD_KEY
    for driver in paper.windows:
        driver.wait(2)
    assert [each.scene.focus for each in (ann, bob, cat)] == ["new", "new", BOARD_KEY]
    paper.press(ann, "new")
    paper.press(bob, "new")
    assert ann.scene.focus == bob.scene.focus == BOARD_KEY


@pytest.mark.skipif(not shutil.which("zbarimg"), reason="needs zbar-tools")
@pytest.mark.parametrize(("size", "theme"), [((360, 640), "dark"), ((640, 360), "light")])
def test_a_decoder_reads_the_link_from_the_screen(home, tmp_path, size, theme):
    driver = driver_at("live-host", home, size)
    driver.context.change_settings(theme=theme)
    driver.resize(size)
    pygame.image.save(driver.window.surface, shot := tmp_path / "screen.png")
    command = ["zbarimg", "--nodbus", "--quiet", "--raw", shot]
    read = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert read.strip() == driver.context.room.invitation.link


def test_the_hosts_clock_counts_down_for_both_and_its_loss_is_stored(paper):
    host = paper.window("Ann")
    host.context.change_settings(friend_clock=(60, 30, 0))
    choose("friend", "host")(host)
    paper.until(lambda: client(host).is_connected)
    paper.link = host.context.room.invitation.link
    guest = paper.join("Bob")
    host.play("b2")
    paper.until(lambda: guest.scene.game.moves)
    guest.wait(5)
    clock, ticking = guest.scene.session.clock()
    assert (clock.left(Player.O, 1) < 26, clock.left(Player.X, 1), ticking) == (True, 60, True)
    (room,) = paper.network.rooms.values()
    room.change(replace(room.record, clock=clock._replace(o_spent=30_000)))
    room.check_time()
    paper.until(lambda: host.scene.game.is_over and guest.scene.game.is_over)
    said = [each.scene.status()[1] for each in (host, guest)]
    assert said == ["Bob ran out of time.", "You ran out of time."]
    assert all(next(iter(each.context.records.games)).on_time for each in (host, guest))


@pytest.mark.parametrize("skips", [False, True])
def test_a_guest_is_asked_once_for_a_name_and_a_later_one_reaches_the_host(paper, skips):
    ann, guest = paper.host(), paper.window(NAMELESS)
    guest.context.requests.append(PastedText(paper.link))
    paper.until(lambda: isinstance(guest.scene, TextEntryScene))
    guest.wait(1)
    assert client(ann).state.o is None  # So no game has begun, and no clock can run.
    if skips:
        choose("skip")(guest)
        paper.until(lambda: isinstance(guest.scene, GameScene))
        choose("back")(guest)
        guest.context.requests.append(PastedText(paper.link))
        paper.until(lambda: isinstance(guest.scene, GameScene))
        choose("invite", "name")(guest)
    enter(guest, "Bob")
    paper.until(lambda: ann.scene.game.pairing.o.name == "Bob")
    assert guest.context.player.name == "Bob"
    guest.context.back_to_menu()
    guest.step()
    guest.context.records.profiles.rename(guest.context.player.player, "Rob")
    guest.context.requests.append(PastedText(paper.link))
    paper.until(lambda: ann.scene.game.pairing.o.name == "Rob")
    assert [ticket.friend for ticket in kept_seats(ann.context)] == ["Rob"]


@pytest.mark.parametrize("own_box", [False, True])
@pytest.mark.parametrize("way", ["link", "host", "message"])
def test_going_back_from_the_name_starts_nothing(paper, way, own_box):
    ann, guest = paper.host(), paper.window(NAMELESS)
    context = guest.context
    if own_box:
        context.host = replace(context.host, ask_text=lambda *asked: asked[-1](None))
    choose("friend")(guest)
    before = list(context.scenes)
    if way == "link":
        context.requests.append(PastedText(paper.link))
    else:
        choose(way)(guest)
    guest.wait(1)
    if not own_box:
        guest.press("ESCAPE")
    guest.wait(1)
    ann.wait(1)
    assert (context.scenes, context.room, kept_seats(context)) == (before, None, [])
    assert client(ann).state.o is None


def test_skip_in_a_platforms_own_box_joins(paper):
    paper.host()
    guest = paper.window(NAMELESS)
    guest.context.host = replace(guest.context.host, ask_text=lambda *asked: asked[-1](""))
    guest.context.requests.append(PastedText(paper.link))
    paper.until(lambda: isinstance(guest.scene, GameScene))


def test_a_host_with_no_name_is_asked_for_one(paper):
    host = paper.window(NAMELESS)
    choose("friend", "host")(host)
    enter(host, "Ann")
    paper.until(lambda: client(host).is_connected)
    assert (type(host.scene), client(host).state.x.name) == (RoomScene, "Ann")


def test_a_finished_room_is_rejoined_for_a_rematch(paper):
    ann, bob = paper.pair()
    paper.play("a1", "a2", "b1", "b2", "c1")
    for driver in (ann, bob):
        driver.context.back_to_menu()
        driver.wait(0.3)
    for driver, friend in (ann, "Bob"), (bob, "Ann"):
        choose("friend")(driver)
        assert f"Rejoin {friend}" in [getattr(each, "label", "") for each in driver.scene.widgets()]
        choose("rejoin-0")(driver)
        paper.until(lambda driver=driver: isinstance(driver.scene, GameScene))
        assert not kept_seats(driver.context)
    for driver in (ann, bob):
        driver.wait(3)
        paper.press(driver, "new")
    paper.play("a1", "a2", "b1", "b2", "c1")
    assert [game.pairing.x.name for game in games(ann)] == ["Bob", "Ann"]


def test_host_opens_a_new_room_each_time(paper):
    ann = paper.host()
    choose("back", "host")(ann)
    paper.until(lambda: client(ann).is_connected)
    assert len(paper.network.rooms) == 2


def test_an_offer_is_withdrawn_and_nobody_is_said_to_have_refused_it(paper):
    ann, bob = paper.pair()
    paper.play("a1", "a2", "b1", "b2", "c1")
    ann.wait(3)
    paper.press(ann, "new")
    assert (ann.widget("decline").label, bob.widget("decline").label) == ("Cancel", "Decline")
    paper.press(ann, "decline")
    assert client(bob).state.rematch_offer is None
    assert ann.scene.session.shows_result
