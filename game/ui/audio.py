"""Sound effects. Without a sound device they are silent."""

from contextlib import suppress
from functools import cache

import pygame

from game.ui.assets import asset_path


class Audio:
    def __init__(self) -> None:
        self._sound = cache(_load)

    def open(self) -> None:
        """Apart from construction because a device can be slow to open, and a frame comes first."""
        with suppress(pygame.error):
            pygame.mixer.init()

    def play(self, name: str, volume: float) -> None:
        if pygame.mixer.get_init():
            sound = self._sound(name)
            sound.set_volume(volume)
            sound.play()


def _load(name: str) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(asset_path("sounds", f"{name}.wav"))
