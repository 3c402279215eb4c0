import errno
import json
import socket
import threading
from contextlib import closing
from queue import SimpleQueue

import pygame
import pytest

from game.cli.main import main
from game.lights import LampPicture, Lamps, Wiring
from game.match import Picture
from game.online.server import Room, RoomRecord, SeatedPlayer
from game.rules import BOARDS, Position
from game.ui.app.lights import LampFollower
from game.ui.scenes.online.room import open_link
from tests.support.lamps import Controller, hues
from tests.support.playing import playing
from tools.harness.driver import Driver

OPENING = LampPicture(Picture(Position(BOARDS["3x3"]).play(4), 4))


def test_the_lamps_follow_the_window(home, controller):
    driver = playing(home)
    with closing(Lamps("127.0.0.1", controller.port, Wiring(), pytest.fail)) as lamps:
        driver.app.followers.append(LampFollower(driver.context, lamps))
        driver.play(0, 4)
        driver.point(pygame.MOUSEMOTION, driver.centre_of_cell(8))
        driver.step()
        controller.until({0: "amber", 4: "blue", 8: "white"})
        driver.press("F1")
        controller.until({0: "amber", 4: "blue"})
        driver.press("F1")
        driver.step(pygame.event.Event(pygame.WINDOWMINIMIZED))
        driver.scene.runner.undo()
        driver.step()
        controller.until({0: "amber"})
        driver.context.back_to_menu()
        driver.step()
        controller.until({})


def test_they_follow_a_live_game(home, controller):
    driver, room = (
        Driver(home),
        Room(RoomRecord("0" * 10, "4x4x4-gravity", SeatedPlayer("a", "Ann"))),
    )
    driver.network.rooms[room.record.room] = room
    driver.context.records.profiles.rename("", "Bo")  # Or a box would ask for a name.
    with closing(Lamps("127.0.0.1", controller.port, Wiring(), pytest.fail)) as lamps:
        driver.app.followers.append(LampFollower(driver.context, lamps))
        driver.context.using_keys = False
        open_link(driver.context, f"http://127.0.0.1/#room={room.record.room}")
        driver.wait(0.3)
        room.play(48)
        room.play(32)
        driver.step()
        controller.until({48: "blue", 32: "amber"})  # The guest is O, in their own colour.


def test_a_game_too_large_for_the_cube_is_mentioned_once(home, controller):
    driver, reports = playing(home, "3x3x3"), []
    with closing(
        Lamps("127.0.0.1", controller.port, Wiring(BOARDS["3x3"]), reports.append)
    ) as lamps:
        driver.app.followers.append(LampFollower(driver.context, lamps))
        driver.play(0, 1)
    assert len(reports) == 1
    assert list(driver.context.notices) == reports


def test_a_missing_controller_is_mentioned_once_and_is_fed_when_it_comes(controller):
    controller.close()
    reports = SimpleQueue()
    with closing(Lamps("127.0.0.1", controller.port, Wiring(), reports.put)) as lamps:
        lamps.show(OPENING)
        assert "127.0.0.1" in reports.get(timeout=20)
        with closing(Controller(controller.port)) as late:
            late.until({4: "amber"})
    assert reports.empty()


@pytest.fixture
def names(monkeypatch):
    """The port that each name leads to on loopback. Any other name is unknown."""
    ports, connect = {}, socket.socket.connect

    def look_up(link, address):
        if not (port := ports.get(address[0])):
            raise socket.gaierror(socket.EAI_NONAME, "unknown")
        connect(link, ("127.0.0.1", port))

    monkeypatch.setattr(socket.socket, "connect", look_up)
    monkeypatch.setattr("game.lights.lamps._REOPEN_SECONDS", 0.05)
    return ports


def test_a_name_that_cannot_be_found_is_reported(names, capsys):
    assert main(["lights", "cube.invalid"]) == 1
    [line] = capsys.readouterr().err.splitlines()
    assert "cube.invalid" in line


def test_a_controller_that_moves_in_silence_is_found_again_by_the_same_source(names, controller):
    names["cube"] = controller.port
    with closing(Lamps("cube", None, Wiring(), pytest.fail)) as lamps, closing(Controller()) as new:
        lamps.show(OPENING)
        source = controller.packet().cid
        names["cube"] = new.port
        new.until({4: "amber"})
        assert new.packet().cid == source


def test_the_lamps_come_back_after_the_computers_address_changes(names, controller, monkeypatch):
    names["cube"], stale, send = controller.port, [], socket.socket.send

    def fail_on_the_first_socket(link, packet):
        stale[:] = stale or [link]
        if link in stale:
            raise OSError(errno.ENETUNREACH, "Network is unreachable")
        return send(link, packet)

    monkeypatch.setattr(socket.socket, "send", fail_on_the_first_socket)
    with closing(Lamps("cube", None, Wiring(), lambda _: None)) as lamps:
        lamps.show(OPENING)
        controller.until({4: "amber"})
    assert stale[0].fileno() == -1


def test_a_name_that_stops_answering_keeps_its_last_address(names, controller):
    names["cube"] = controller.port
    with closing(Lamps("cube", None, Wiring(), lambda _: None)) as lamps:
        controller.until({})
        names.clear()
        for _ in range(2):  # The second look-up began after the name had gone.
            lamps.tried.clear()
            assert lamps.tried.wait(20)
        lamps.show(OPENING)
        controller.until({4: "amber"})
    assert lamps.troubles == []


def test_a_look_up_that_hangs_delays_nothing(monkeypatch):
    asked, answered = threading.Event(), threading.Event()

    def hang(_socket, _address):
        asked.set()
        answered.wait()
        raise socket.gaierror(-2, "unknown")

    monkeypatch.setattr(socket.socket, "connect", hang)
    lamps = Lamps("127.0.0.1", None, Wiring(), lambda _: None)
    assert asked.wait(20)
    lamps.show(OPENING)
    lamps.close()
    assert not lamps.tried.is_set()
    answered.set()


def test_the_command_lights_each_cell_in_turn_then_each_colour_then_none(controller, capsys):
    assert main(["lights", controller.address, "--seconds", "0.01", "--json"]) == 0
    cells = json.loads(capsys.readouterr().out)["cells"]
    assert cells[8] == {"cell": "c3", "universe": 1, "channel": 25}
    frames = [packet.dmxData for packet in controller.rest()]
    lit = [frame for frame in dict.fromkeys(frames) if any(frame)]
    assert list(map(hues, lit[:9])) == [{cell: "white"} for cell in range(9)]
    assert [frame[24:27] for frame in lit[9:]] == [(255, 0, 0), (0, 255, 0), (0, 0, 255)]
    assert not any(frames[-1])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--wiring {file}", "--lights"),
        ("--lights 127.0.0.1:0", "IPv4"),
        ("lights http://127.0.0.1/", "IPv4"),
        ("lights {at} --seconds nan", "nan"),
        ("--lights {at} --wiring {file}.gone", "cannot be read"),
        ("--lights {at} --wiring {file} --board 4x4x4", "cannot show 4x4x4"),
        ("--lights {at} solve", "put the command first"),
    ],
)
def test_bad_input_gets_one_line(controller, tmp_path, capsys, arguments, words):
    (file := tmp_path / "wiring").write_text("cube = 3x3x3")
    assert main([word.format(file=file, at=controller.address) for word in arguments.split()]) == 2
    [line] = capsys.readouterr().err.splitlines()
    assert words in line
