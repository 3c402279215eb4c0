from game.lights.installation import InstallationRoom
from game.online.protocol import INSTALLATION_ROOM
from game.online.server import RoomRecord
from game.ui.scenes.online.room import open_link
from tools.harness.driver import Driver


def test_a_visitor_plays_loses_the_seat_by_waiting_and_takes_another(home):
    driver = Driver(home)
    room = InstallationRoom(RoomRecord(INSTALLATION_ROOM, "3x3"), lambda _: None, "easy", 0)
    driver.network.rooms[INSTALLATION_ROOM] = room
    open_link(driver.context, f"http://127.0.0.1/#room={INSTALLATION_ROOM}")
    driver.wait(0.3)
    driver.play(4)
    room.play(0)
    assert room.record.moves == (4, 0)
    room.tick(1)
    room.tick(62)
    driver.step()
    assert driver.scene.session.state.you is None
    assert len(driver.context.notices) == 1

    driver.wait(15)
    driver.click("new")
    driver.step()
    assert driver.scene.session.state.you == driver.scene.first_side() == "X"
    driver.play(0)
    for cell in (3, 1, 4, 2):
        room.play(cell)
    driver.wait(5)
    won = next(iter(driver.context.records.games))
    assert (won.winner, won.match) == ("X", won.id)  # The next opponent may be someone else.
    driver.click("new")
    driver.step()
    assert driver.scene.session.state.place == 1
    driver.click("watch")
    driver.step()
    assert driver.scene.session.state.place == 0
