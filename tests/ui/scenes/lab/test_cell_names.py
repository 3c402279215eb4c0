from unittest.mock import patch

import pytest

from game.rules import NAME_IN_TEXT, cell_name
from tools.harness.driver import Driver
from tools.harness.listener import Listener
from tools.harness.tour import SCREENS, choose, follow, thinking

ROUTES = {
    "symmetry": [thinking("b2"), choose("symmetry", *["step"] * 5)],
    "first-box": [*SCREENS["boxes"], choose(".........")],
    "lab-move": [*SCREENS["lab-bead"], choose("step")],
    **{name: SCREENS[name] for name in ("thinking", "lab-bead", "menace")},
}


@pytest.mark.parametrize("route", ROUTES.values(), ids=ROUTES)
def test_outside_expert_no_cell_is_named_on_the_screen(home, route):
    driver = follow(Driver(home), route)
    driver.context.change_settings(expert=False)
    with patch.object(driver.context.canvas, "text") as text:
        for widget in driver.scene.widgets():
            widget.draw(driver.context.canvas)
    assert text.called
    assert not [call.args[0] for call in text.call_args_list if NAME_IN_TEXT.search(call.args[0])]


def test_a_listener_is_told_the_cell_of_a_practice_move(home):
    listener = Listener(driver := follow(Driver(home), SCREENS["lab-bead"]))
    heard = " ".join(listener.key("s") + listener.wait(0.5))
    trainer = driver.scene.trainer
    assert cell_name(trainer.board, trainer.step.turns[-1].cell) in heard
