"""The game on a desktop: its window, what the system's settings say, and the loop's driver."""

import ctypes
import os
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path
from random import Random
from typing import TYPE_CHECKING, Any, cast

import pygame

from game.records import Preferences
from game.storage import data_path
from game.ui.app.loop import App
from game.ui.platform.host import Host
from game.ui.platform.jobs import Jobs
from game.ui.scenes.game import start_match
from game.ui.scenes.home import MenuScene
from game.ui.shell import Context
from game.ui.toolkit import Canvas, sprite_image
from game.words import Phrase, system_languages
from game.worker import ProcessWorker

if TYPE_CHECKING:
    from game.lights import Lamps
    from game.online.connection import LocalServer

TITLE = Phrase("Tic Tac Toe")
DEFAULT_SIZE = 1120, 720
_BARS = 80
"""The points of a screen's height that are left for the title bar and a task bar."""
_PATIENCE_SECONDS = 0.15
"""The time allowed to each program that is asked, since the first frame waits for it."""
_USUAL_DPI, _LARGEST_SCALE = 96, 4
_ACTIVE_FPS, _IDLE_FPS = 60, 20
_SECONDS_AFTER_INPUT, _SECONDS_AFTER_A_FRAME = 1, 0.05
"""How long the loop stays at its active rate. A blink must not wake it for long."""


def run(
    opening: tuple[str, str, str] | None,
    seed: int | None,
    lamps: "Lamps | None" = None,
    language: str = "",
) -> int:
    """Open the window and run the game, once `launch` has prepared pygame."""
    if not _start_display():
        print("tictactoe: there is no display to open a window on", file=sys.stderr)
        return 1
    app = create_app(seed, language)
    if lamps:  # Lamps and the server load late, as the first frame should not wait for them.
        from game.ui.app.lights import LampFollower

        app.followers.append(LampFollower(app.context, lamps))
    if opening:
        start_match(app.context, *opening)
    with closing(app.context.jobs), suppress(KeyboardInterrupt):
        loop(app)
    pygame.quit()
    return 0


def create_app(seed: int | None, language: str = "") -> App:
    pygame.font.init()
    window = create_window(display_scale())
    pygame.key.stop_text_input()  # An input method would swallow the letter keys.
    host = Host(
        preferences=preferences,
        languages=system_languages(),
        given_language=language,
        start_server=_start_server,
    )
    canvas = Canvas(window.surface)
    context = Context(canvas, Jobs(ProcessWorker()), data_path(), Random(seed), host)
    context.open(MenuScene(context))
    return App(window, context)


def loop(app: App) -> None:
    clock, active_until = pygame.time.Clock(), 0.0
    app.step_or_recover(pygame.event.get(), time.monotonic())
    app.open_devices()
    while app.running:
        events, now = pygame.event.get(), time.monotonic()
        if app.step_or_recover(events, now) or app.context.jobs.busy:
            seconds = _SECONDS_AFTER_INPUT if events else _SECONDS_AFTER_A_FRAME
            active_until = max(active_until, now + seconds)
        clock.tick(_ACTIVE_FPS if now < active_until else _IDLE_FPS)


def _start_server(data_path: Path, port: int | None) -> "LocalServer":
    from game.ui.platform.sockets import HostedServer, network_address

    return HostedServer(data_path, port, network_address())


def _start_display() -> bool:
    try:
        pygame.display.init()
    except pygame.error:
        return False
    headless = pygame.display.get_driver() in ("offscreen", "dummy")
    return not headless or bool(os.environ.get("SDL_VIDEODRIVER"))


def create_window(display_scale: float = 1) -> "DesktopWindow":
    """A window of the default size, or as much of it as fits a desktop of that scale."""
    width, height = (side / display_scale for side in pygame.display.get_desktop_sizes()[0])
    zoom = max(1, height // 1080)  # A 4K desktop may be left unscaled.
    # SDL measures a window in points, except on X11.
    units_to_a_point = display_scale if pygame.display.get_driver() == "x11" else 1
    size = (
        round(min(DEFAULT_SIZE[0] * zoom, width) * units_to_a_point),
        round(min(DEFAULT_SIZE[1] * zoom, height - _BARS) * units_to_a_point),
    )
    return DesktopWindow(size, units_to_a_point)


class DesktopWindow:
    """An SDL window. pygame-ce's own kind has every pixel of a high-density screen."""

    def __init__(self, size: tuple[int, int], units_to_a_point: float) -> None:
        self._units_to_a_point, self._full_screen = units_to_a_point, False
        self._window: Any
        self._display: Any
        """What has the surface, the icon and `flip`."""
        if own_kind := getattr(pygame, "Window", None):
            self._window = own_kind(str(TITLE), size, resizable=True, allow_high_dpi=True)
            self._display = self._window
            self._window.get_surface()  # This sets the pixel format that images are converted to.
        else:
            from pygame._sdl2 import video  # Only this older kind of window waits for it to load.

            pygame.display.set_caption(str(TITLE))
            pygame.display.set_mode(size, pygame.RESIZABLE)
            # `set_mode` loses the window's size on the way back from full screen.
            self._window, self._display = video.Window.from_display_module(), pygame.display
        self._display.set_icon(icon(128))

    @property
    def surface(self) -> pygame.Surface:
        return cast(pygame.Surface, self._display.get_surface())

    @property
    def pixel_ratio(self) -> float:
        return max(1, self.surface.get_width() / max(1, int(self._window.size[0])))

    @property
    def scale(self) -> float:
        return self.pixel_ratio * self._units_to_a_point

    def present(self) -> None:
        if self._window.title != str(TITLE):  # The language has changed.
            self._window.title = str(TITLE)
        self._display.flip()

    def toggle_full_screen(self) -> None:
        self._full_screen = not self._full_screen
        if self._full_screen:
            self._window.set_fullscreen(desktop=True)
        else:
            self._window.set_windowed()


def icon(size: int) -> pygame.Surface:
    return sprite_image("icon", "#000000", size)


def display_scale() -> float:
    """Units of the desktop's size, as SDL reports it, to a point. Start the display first."""
    driver = pygame.display.get_driver()
    if sys.platform == "win32" and driver == "windows":
        return _windows_scale()
    return _x11_scale() if driver == "x11" else 1  # macOS and Wayland report points.


def _x11_scale() -> float:
    """The scale that X11 desktops publish as `Xft.dpi`, which SDL 2 does not apply."""
    xlib = ctypes.CDLL("libX11.so.6")
    xlib.XOpenDisplay.restype, xlib.XGetDefault.restype = ctypes.c_void_p, ctypes.c_char_p
    display = ctypes.c_void_p(xlib.XOpenDisplay(None))
    if not display:
        return 1
    dpi = xlib.XGetDefault(display, b"Xft", b"dpi")
    xlib.XCloseDisplay(display)
    with suppress(TypeError, ValueError):  # It is not set, or is no number.
        return min(max(1, float(dpi) / _USUAL_DPI), _LARGEST_SCALE)
    return 1


def _output_of(*command: str) -> str | None:
    """What a program prints, or None if it is missing or slow."""
    with suppress(OSError, subprocess.TimeoutExpired):
        answer = subprocess.run(command, capture_output=True, timeout=_PATIENCE_SECONDS)
        return answer.stdout.decode(errors="replace").strip()
    return None


if sys.platform == "win32":
    import winreg

    _THEME_KEY = r"Software\Microsoft\Windows\CurrentVersion\Themes\Personalize"
    _SPI_GETCLIENTAREAANIMATION = 0x1042
    _MONITOR_DEFAULTTOPRIMARY, _MDT_EFFECTIVE_DPI = 1, 0

    def _windows_scale() -> float:
        """The scale of the primary monitor, where the window opens."""
        find, dpi = ctypes.WinDLL("user32").MonitorFromWindow, ctypes.c_uint(_USUAL_DPI)
        find.restype = ctypes.c_void_p
        monitor, answer = ctypes.c_void_p(find(None, _MONITOR_DEFAULTTOPRIMARY)), ctypes.byref(dpi)
        ctypes.windll.shcore.GetDpiForMonitor(monitor, _MDT_EFFECTIVE_DPI, answer, answer)
        return dpi.value / _USUAL_DPI

    def preferences() -> Preferences:
        light, animated = False, ctypes.c_int(1)
        with suppress(OSError), winreg.OpenKey(winreg.HKEY_CURRENT_USER, _THEME_KEY) as key:
            light = bool(winreg.QueryValueEx(key, "AppsUseLightTheme")[0])
        ask = ctypes.windll.user32.SystemParametersInfoW
        ask(_SPI_GETCLIENTAREAANIMATION, 0, ctypes.byref(animated), 0)
        return Preferences(light, reduced_motion=not animated.value)

elif sys.platform == "darwin":

    def preferences() -> Preferences:
        style = _output_of(
            "defaults", "read", "-g", "AppleInterfaceStyle"
        )  # Unset when it is light.
        still = _output_of("defaults", "read", "com.apple.universalaccess", "reduceMotion")
        return Preferences(light=style == "", reduced_motion=still == "1")

else:

    def preferences() -> Preferences:
        listing = _output_of("gsettings", "list-recursively", "org.gnome.desktop.interface") or ""
        lines = (line.lower().split(maxsplit=2) for line in listing.splitlines())
        values = {words[1]: words[2] for words in lines if len(words) == 3}
        # Desktops older than the colour scheme say it in their theme's name.
        look = values.get("color-scheme", "") + values.get("gtk-theme", "")
        light = bool(look) and "dark" not in look
        return Preferences(light, reduced_motion=values.get("enable-animations") == "false")
