"""What a desktop and a browser provide differently: a window, sound, the clipboard and files."""

import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Protocol

import pygame

from game.records import Preferences
from game.storage import downloads_path, home_path

if TYPE_CHECKING:
    from game.online.connection import Connect, Socket, StartServer

_TEXT = "text/plain;charset=utf-8"
# On Windows, pygame hands over that type's bytes as CF_UNICODETEXT without converting them.
_ENCODING = "utf-16-le" if sys.platform == "win32" else "utf-8"
_BUFFER_SAMPLES = 1024
"""23 ms of sound. The mixer wakes once for each buffer, even in silence."""


def open_mixer() -> None:
    """Open the desktop's sound device, if it has one. That can be slow."""
    _sound.cache_clear()  # A sound belongs to the mixer that loaded it.
    with suppress(pygame.error):
        pygame.mixer.init(buffer=_BUFFER_SAMPLES)


def _play_on_mixer(path: Path, volume: float) -> None:
    if pygame.mixer.get_init():
        sound = _sound(path)
        sound.set_volume(volume)
        sound.play()


@cache
def _sound(path: Path) -> "pygame.mixer.Sound":  # Quoted, as a browser's pygame has no mixer.
    return pygame.mixer.Sound(path)


class Clipboard(Protocol):
    """The system's clipboard. Answers go to a callback, because a browser gives them later."""

    def write(self, text: str, on_done: Callable[[bool], None]) -> None:
        """`on_done` is told whether the clipboard took the text."""

    def read(self, on_text: Callable[[str | None], None]) -> None:
        """`on_text` gets "" if the clipboard holds no text, and None if reading is refused."""


class ScrapClipboard:
    """The desktop's clipboard. pygame-ce has calls for text, and pygame only for bytes."""

    def write(self, text: str, on_done: Callable[[bool], None]) -> None:
        scrap: Any = pygame.scrap
        try:
            if hasattr(scrap, "put_text"):
                scrap.put_text(text)
            else:
                scrap.init()
                scrap.put(_TEXT, f"{text}\0".encode(_ENCODING))
        except (pygame.error, ValueError):  # The second for a character that it cannot hold.
            on_done(False)
        else:
            on_done(True)

    def read(self, on_text: Callable[[str | None], None]) -> None:
        scrap: Any = pygame.scrap
        try:
            if hasattr(scrap, "get_text"):
                text = scrap.get_text()
            else:
                scrap.init()
                text = (scrap.get(_TEXT) or b"").decode(_ENCODING).partition("\0")[0]
        except UnicodeDecodeError:  # Under X11, an image's bytes can arrive in place of text.
            text = ""
        except pygame.error:
            text = None
        on_text(text)


def _connect(url: str) -> "Socket":
    # Loaded late, so that a game at home does not wait for the network's libraries.
    from game.ui.platform.sockets import ThreadSocket

    return ThreadSocket(url)


class Window(Protocol):
    """What the game is drawn on: a desktop's window, or a page's canvas."""

    @property
    def surface(self) -> pygame.Surface: ...

    @property
    def pixel_ratio(self) -> float:
        """Pixels of the surface to each unit that the pointer is reported in."""

    @property
    def scale(self) -> float:
        """Pixels of the surface to a point, at the system's display scale."""

    def present(self) -> None: ...

    def toggle_full_screen(self) -> None: ...


@dataclass(frozen=True)
class FileRequest:
    """A request that the player choose a file. Put it in `Context.requests`."""

    title: str
    suffixes: tuple[str, ...]
    on_chosen: Callable[[Path], None]
    """Not called if the player cancels."""
    in_downloads: bool = False
    """Whether it is most likely there, rather than among the exported games."""


@dataclass(frozen=True)
class Host:
    """The platform's services. The defaults are a desktop's."""

    play_sound: Callable[[Path, float], object] = _play_on_mixer
    """Given a file, and a volume from 0 to 1."""
    clipboard: Clipboard = field(default_factory=ScrapClipboard)
    can_quit: bool = True
    runs_bots: bool = True
    download: Callable[[Path], None] | None = None
    """Copies a file to the player's downloads, where they cannot reach the data folder."""
    pick_file: Callable[[FileRequest], None] | None = None
    """The platform's own file picker, if it has one."""
    ask_text: Callable[[str, str, str, str, Callable[[str | None], None]], None] | None = None
    """The platform's own text box, given a title, the text, a remark, the label of any Skip
    button, and a callback. Skip gives that an empty text, and Cancel gives it None."""
    preferences: Callable[[], Preferences] = Preferences
    """Asks the system for light or dark, and reduced motion. By default nothing is asked."""
    languages: Sequence[str] = ()
    """Those that the system or the browser asks for, the best liked first."""
    given_language: str = ""
    """From --language. It comes before the setting, until the player chooses one."""
    home_path: Callable[[], Path] = home_path
    downloads_path: Callable[[], Path] = downloads_path
    connect: "Connect" = _connect
    site_address: str | None = None
    """In a browser, the page's own address, with no query and nothing from the `#` on."""
    wakings: Callable[[], int] = int
    """How often the device has woken or come back online: each is a time to reconnect at once."""
    start_server: "StartServer | None" = None
    """Where the game can host others on the local network."""
