"""Redraw the pictures in docs/images by playing the game."""

import argparse
import sys
from pathlib import Path

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])
    from bootstrap.environment import prepare

    prepare("screenshots")

import pygame
from PIL import Image

from bootstrap.environment import CHECKOUT
from game.ui.board import BeadPiles
from game.ui.scenes.lab import LabScene
from game.ui.toolkit import Point
from tools.harness.driver import Driver
from tools.harness.tour import SCREENS, Route, choose, follow, game, on_path, scratch_home

IMAGES = CHECKOUT / "docs" / "images"
_SIZE = 1120, 720
_FILM_SIZE, _FILM_RATE = (934, 600), 15
_FILM_OPENING = "a1.1 d1.1 b2.2 a4.4 d4.1 c2.3 a4.1 b4.1 d1.4 b3.2"
_FILM_ENDING = "a2.1 a3.1 c3.3 d2.3 d4.4"


def _practise_and_open_a_box(driver: Driver) -> None:
    for keys in ("ffp", "p", "s"):
        driver.press(*keys)
        driver.wait(6)
    while not any(isinstance(each, BeadPiles) for each in driver.scene.widgets()):
        driver.press("s")
        driver.wait(1)


def _train_a_batch(driver: Driver) -> None:
    scene = driver.scene
    assert isinstance(scene, LabScene)
    driver.press("t")
    while scene.trainer.running or driver.context.jobs.busy:
        driver.wait(1)


_SHOWN: dict[str, tuple[str, list[Route]]] = {
    "menu": ("light", SCREENS["menu-crowns"]),
    "crown": ("dark", [*SCREENS["crown"], lambda driver: driver.wait(1)]),
    "review": ("light", SCREENS["last-chance-cube"]),
    "analysis": ("dark", SCREENS["analysis"]),
    "puzzle": ("dark", [on_path("4x4x4", "puzzles:ahead")]),
    "lab": ("dark", [choose("more", "lab"), _practise_and_open_a_box]),
    "menace": ("light", [choose("more", "lab"), *[_train_a_batch] * 2]),
    "self-taught": (
        "light",
        [choose("more", "lab", "learner", "variant", "variant"), *[_train_a_batch] * 4],
    ),
}


def photograph(routes: list[Route], theme: str, path: Path) -> None:
    with scratch_home() as home:
        driver = follow(Driver(home, _SIZE), routes)
        driver.context.change_settings(theme=theme)
        driver.resize(_SIZE)
        driver.wait(0.5)
        _picture(driver).save(path, optimize=True)


def film(path: Path) -> None:
    """The end of a game of 4x4x4, won from corner to corner."""
    frames: list[Image.Image] = []

    def roll(seconds: float) -> None:
        for _ in range(round(seconds * _FILM_RATE)):
            for _ in range(2):
                driver.step(seconds=0.5 / _FILM_RATE)
            frames.append(_picture(driver))

    def turn(pixels: int) -> None:
        grip = Point(24, 300)
        driver.point(pygame.MOUSEBUTTONDOWN, grip, seconds=1)
        for step in range(1, 13):
            driver.point(pygame.MOUSEMOTION, grip + Point(pixels * step / 12, 0))
            roll(1 / _FILM_RATE)
        driver.point(pygame.MOUSEBUTTONUP, grip + Point(pixels, 0))
        roll(0.8)

    with scratch_home() as home:
        driver = Driver(home, _FILM_SIZE)
        context = driver.context
        context.records.profiles.rename(context.player.player, "Ann")
        context.change_settings(view="turning", friend=context.records.profiles.add("Ben"))
        follow(driver, [game("4x4x4", _FILM_OPENING)])
        roll(0.4)
        turn(150)
        for cell in _FILM_ENDING.split():
            driver.point(pygame.MOUSEMOTION, driver.centre_of_cell(cell))
            roll(0.3)
            driver.play(cell)
            roll(0.45)
        roll(1)
        poster = frames[-1]  # It comes first too, for whatever shows only one frame.
        roll(2.5)
    frames[:0] = [poster] * _FILM_RATE
    # One palette for all, so that only what moves is stored again.
    sample = Image.new("RGB", (_FILM_SIZE[0], 2 * _FILM_SIZE[1]))
    sample.paste(frames[len(frames) // 3])
    sample.paste(poster, (0, _FILM_SIZE[1]))
    palette = sample.quantize(255)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=1000 // _FILM_RATE, loop=0)


def _picture(driver: Driver) -> Image.Image:
    surface = driver.window.surface
    return Image.frombytes("RGB", surface.get_size(), pygame.image.tobytes(surface, "RGB"))


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    for screen, (theme, routes) in _SHOWN.items():
        photograph(routes, theme, IMAGES / f"{screen}.png")
    film(IMAGES / "play.gif")


if __name__ == "__main__":
    main()
