"""What is drawn later must not hide what was drawn before."""

from itertools import combinations
from random import Random

import pygame

from game.match import Picture
from game.rules import BOARDS, Position
from game.ui.board import cell_labels
from game.ui.scenes.game import start_match, with_heat_map
from tools.harness.driver import Driver


def test_a_small_cubes_ratings_do_not_overlap_and_the_best_is_among_them(home):
    driver = Driver(home, (360, 640))
    start_match(driver.context, "4x4x4", "human", "human")
    driver.settle()
    canvas, layout = driver.context.canvas, driver.widget("board").layout
    for best in Random(1).sample(range(64), 16):
        values = dict.fromkeys(range(64), 0.0) | {best: 0.5}
        picture = with_heat_map(Picture(Position(BOARDS["4x4x4"])), values)
        written = [(plate.text, plate.box) for plate in cell_labels(canvas, layout, picture)]
        assert "75" in dict(written)
        assert not any(a.overlaps(b) for (_, a), (_, b) in combinations(written, 2))


def test_a_focus_ring_is_whole_beside_a_button_with_no_face(home):
    driver = Driver(home)
    driver.click("more")
    driver.scene.focus = "bots"
    driver.press("TAB", modifiers=pygame.KMOD_SHIFT)
    box, surface = driver.widget("clock").box, driver.window.surface
    ring = pygame.Color(driver.context.canvas.theme.text)
    for edge in (box.y - 3, box.bottom + 3):
        assert ring in [surface.get_at((int(box.centre.x), int(edge) + n)) for n in (-1, 0, 1)]
