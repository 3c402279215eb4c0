"""The desktop window, on pygame or pygame-ce."""

from typing import Protocol

import pygame

from game.ui.vector import sprite_image

TITLE = "Tic Tac Toe"
DEFAULT_SIZE = 1120, 720


class Window(Protocol):
    @property
    def surface(self) -> pygame.Surface: ...

    @property
    def pixel_ratio(self) -> float:
        """Pixels of the surface to each unit that the pointer is reported in."""

    def present(self) -> None: ...

    def toggle_full_screen(self) -> None: ...


def create_window() -> Window:
    width, height = pygame.display.get_desktop_sizes()[0]
    # Leave room for the title bar and a task bar on a small screen.
    size = min(DEFAULT_SIZE[0], width), min(DEFAULT_SIZE[1], height * 15 // 16)
    return HighDpiWindow(size) if hasattr(pygame, "Window") else DisplayWindow(size)


class DisplayWindow:
    """The window of `pygame.display`, which both pygames have."""

    pixel_ratio = 1.0

    def __init__(self, size: tuple[int, int]) -> None:
        self._size_to_restore: tuple[int, int] | None = None
        pygame.display.set_caption(TITLE)
        pygame.display.set_mode(size, pygame.RESIZABLE)
        pygame.display.set_icon(icon(128))

    @property
    def surface(self) -> pygame.Surface:
        surface = pygame.display.get_surface()
        assert surface is not None
        return surface

    def present(self) -> None:
        pygame.display.flip()

    def toggle_full_screen(self) -> None:
        if self._size_to_restore:
            pygame.display.set_mode(self._size_to_restore, pygame.RESIZABLE)
            self._size_to_restore = None
        else:
            self._size_to_restore = self.surface.get_size()
            pygame.display.set_mode(pygame.display.get_desktop_sizes()[0], pygame.FULLSCREEN)


class HighDpiWindow:
    """pygame-ce's own window, which has every pixel of a high-density screen."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._window = vars(pygame)["Window"](TITLE, size, resizable=True, allow_high_dpi=True)
        self._window.get_surface()  # This sets the pixel format that images are converted to.
        self._window.set_icon(icon(128))
        self._full_screen = False

    @property
    def surface(self) -> pygame.Surface:
        surface: pygame.Surface = self._window.get_surface()
        return surface

    @property
    def pixel_ratio(self) -> float:
        return max(1, self.surface.get_width() / max(1, int(self._window.size[0])))

    def present(self) -> None:
        self._window.flip()

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()


def icon(size: int) -> pygame.Surface:
    return sprite_image("icon", "#000000", size)
