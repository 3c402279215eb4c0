"""The game in a browser: the page calls `BrowserGame.step` on each animation frame.

The other half is web/scripts, whose objects the `Page...` protocols describe.
"""

import json
import time
from collections.abc import Callable, Iterable
from itertools import count
from math import ceil
from pathlib import Path
from random import Random
from typing import Any, Protocol
from urllib.parse import urlsplit

import pygame

from game.records import Preferences
from game.storage import data_path
from game.ui.app.accessibility import PageMirror, PageTree
from game.ui.app.browser_events import pygame_events
from game.ui.app.coarseness import Coarseness
from game.ui.app.loop import App
from game.ui.platform.host import FileRequest, Host
from game.ui.platform.jobs import Jobs, PageWorker, WebWorker
from game.ui.scenes.home import MenuScene
from game.ui.shell import Context
from game.ui.toolkit import Canvas, asset_path
from game.words import language, sentence


class PageScreen(Protocol):
    """The page's canvas. Sizes are in the device's own pixels."""

    width: int
    height: int
    ratio: float
    touch: bool
    """Whether the main pointer is a finger."""
    light: bool
    still: bool
    """Whether the player asks for reduced motion."""
    languages: str
    """Those that the player asks for, with spaces between."""

    def present(self, rgba: bytes, width: int, height: int) -> None: ...

    def dress(self, theme: str, chosen: bool, text_size: int) -> None: ...

    def speak(self, language: str, chosen: str) -> None: ...

    def toggleFullScreen(self) -> None: ...  # noqa: N802 (JavaScript's style)


class PageSound(Protocol):
    """The page's player of sound files."""

    def play(self, path: str, volume: float) -> object: ...


class PageStore(Protocol):
    """The browser's storage, which keeps the data folder."""

    works: bool
    """False if the browser refused to open its storage, or refused the latest write."""


class PageHistory(Protocol):
    """The page's address, and its entries in the browser's history."""

    siteAddress: str  # noqa: N815 (JavaScript's style)

    def follow(self, depth: int, fragment: str) -> None:
        """Keep one history entry for each screen above the menu, and `fragment` after the `#`."""


class PageSocket(Protocol):
    """One of the page's WebSocket connections."""

    closed: bool
    insecure: bool
    """Whether the browser refused it because the page is secure and the address is not."""

    def send(self, text: str) -> None: ...

    def receive(self) -> Iterable[str]: ...

    def close(self) -> None: ...


class PageNetwork(Protocol):
    """The page's way to a server."""

    wakings: int
    """How often the page has woken from sleep or come back online."""

    def connect(self, url: str) -> PageSocket: ...


class PageTransfer(Protocol):
    """Files and the clipboard. A `request` is answered by a "reply" event with that number."""

    def download(self, path: str) -> None: ...

    def copy(self, request: int, text: str, title: str, remark: str) -> None:
        """The words are for a box, shown where the page cannot reach the clipboard."""

    def paste(self, request: int, title: str, remark: str) -> None: ...

    def ask(self, request: int, title: str, text: str, problem: str, cancel: str) -> None: ...

    def pick(self, request: int, accept: str) -> None: ...


class PageServices(Protocol):
    """All that the page's scripts offer to Python."""

    network: PageNetwork
    screen: PageScreen
    sound: PageSound
    store: PageStore
    tasks: PageWorker
    trail: PageHistory
    transfer: PageTransfer
    tree: PageTree


_PLAYER_EVENTS = {"keydown", "pointerup", "reach", "reply", "paste", "travel"}
"""The events by which a player does something."""
_COARSE_RATIO = 1.0
"""Pixels to a point while a cube turns, on a device that is too slow to draw them all."""


class BrowserGame:
    """The main loop's driver, which web/scripts/main.js creates."""

    def __init__(self, page: PageServices) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_mode((1, 1))  # Images need a format to convert to.
        self._page = page
        self._window = CanvasWindow(page.screen)
        self._transfer = transfer = WebTransfer(page.transfer)
        host = Host(
            WebAudio(page.sound),
            clipboard=transfer,
            can_quit=False,
            runs_bots=False,
            preferences=lambda: Preferences(page.screen.light, page.screen.still),
            languages=page.screen.languages.split(),
            download=transfer.download,
            ask_text=transfer.ask_text,
            pick_file=transfer.pick_file,
            connect=self._connect,
            site_address=page.trail.siteAddress,
            wakings=lambda: page.network.wakings,
        )
        canvas, jobs = Canvas(self._window.surface), Jobs(WebWorker(page.tasks))
        self.context = Context(canvas, jobs, data_path(), Random(), host)
        self.context.using_keys = canvas.names_keys = not page.screen.touch
        self.context.open(MenuScene(self.context))
        self._app = App(self._window, self.context)
        self._mirror = PageMirror(self.context, page.tree)
        self._coarseness = Coarseness(self.context)
        self._drew = self._acted = self._is_coarse = False

    def step(self, page_events: str, now: float) -> bool:
        """Run one step of the loop on `page_events`, a JSON list. True if it drew."""
        events, self._acted = [], False
        for event in json.loads(page_events):
            ends_a_drag = self._is_coarse and event["type"] == "pointerup"
            self._acted |= event["type"] in _PLAYER_EVENTS and not ends_a_drag
            if event["type"] == "notice":
                self.context.notify(event["text"])
            elif event["type"] == "travel":
                self._go_back_to(event["depth"])
            elif event["type"] == "reply":
                self._transfer.reply(event["request"], event["value"])
            events += pygame_events(event)
        if self.context.folder.is_persistent != self._page.store.works:
            self.context.folder.is_persistent = self._page.store.works
            self.context.needs_drawing = True
        self._fit()
        began = time.perf_counter()
        drew = self._drew = self._app.step_or_recover(events, now)
        room, trail = self.context.room, self._page.trail
        code = "".join([each.reopened_by for each in self.context.scenes if each.reopened_by][-1:])
        fragment = fragment_for(room.link, trail.siteAddress) if room else code
        trail.follow(len(self.context.scenes) - 1, fragment)
        if drew:
            self._coarseness.note_frame(time.perf_counter() - began)
            settings, screen = self.context.settings, self._page.screen
            screen.dress(settings.theme, "theme" not in settings.unchosen, settings.text_size)
            screen.speak(language(), settings.language)
        if drew and self._follow not in self._app.followers:  # The first frame does not wait.
            self._app.followers.append(self._follow)
        return drew

    def _connect(self, url: str) -> "WebSocket":
        socket = self._page.network.connect(url)
        if socket.insecure:
            self.context.notify(
                sentence(
                    "A secure page may not reach that server. Open {address} in the browser.",
                    address=f"http://{urlsplit(url).netloc}",
                )
            )
        return WebSocket(socket)

    def _follow(self) -> None:
        """A screen reader is brought up to date as coarse drawing begins, and then waits for it."""
        was_coarse, self._is_coarse = self._is_coarse, self._coarseness.is_wanted()
        if self._acted or not was_coarse:
            self._mirror.follow(
                self._drew, self._acted or self._is_coarse, self._window.pixel_ratio
            )
        if self._is_coarse != was_coarse:
            self._fit()

    def _fit(self) -> None:
        self.context.needs_drawing |= self._window.fit(self._is_coarse)
        self.context.canvas.detail = self._window.detail

    def _go_back_to(self, depth: int) -> None:
        for _ in self.context.scenes[depth + 1 :]:
            self.context.back()
        self.context.needs_drawing = True


class CanvasWindow:
    """A surface as large as the page's canvas."""

    def __init__(self, screen: PageScreen) -> None:
        self._screen = screen
        self.surface = pygame.Surface((1, 1))
        self.pixel_ratio = self.scale = self.detail = 1.0

    def fit(self, coarse: bool) -> bool:
        """Match the surface to the canvas, which stretches a coarse one. True if it changed."""
        screen, ratio = self._screen, self._screen.ratio
        self.detail = min(1, _COARSE_RATIO / ratio) if coarse else 1
        size = ceil(screen.width * self.detail), ceil(screen.height * self.detail)
        ratio *= self.detail
        if (size, ratio) == (self.surface.get_size(), self.pixel_ratio):
            return False
        self.surface, self.pixel_ratio, self.scale = pygame.Surface(size), ratio, ratio
        return True

    def present(self) -> None:
        self._screen.present(pygame.image.tobytes(self.surface, "RGBA"), *self.surface.get_size())

    def toggle_full_screen(self) -> None:
        self._screen.toggleFullScreen()


class WebAudio:
    """The page's sound, as an `Audio`."""

    def __init__(self, sound: PageSound) -> None:
        self._sound = sound

    def open(self) -> None:
        """Nothing to do: the page opens its audio at the first touch or key."""

    def play(self, name: str, volume: float) -> None:
        self._sound.play(str(asset_path("sounds", f"{name}.wav")), volume)


class WebTransfer:
    """The browser's clipboard, file picker and text box.

    Each request has a number, which the page's reply quotes in a later step.
    """

    def __init__(self, page: PageTransfer) -> None:
        self._page = page
        self._numbers = count()
        self._callbacks: dict[int, Callable[[Any], None]] = {}

    def write(self, text: str, on_done: Callable[[bool], None]) -> None:
        remark = sentence("Copy this text with the browser's own Copy.")
        self._page.copy(self._request(on_done), text, sentence("Copy"), remark)

    def read(self, on_text: Callable[[str | None], None]) -> None:
        remark = sentence("Hold a finger on the box, or right-click it, and choose Paste.")
        self._page.paste(self._request(on_text), sentence("Paste"), remark)

    def pick_file(self, wanted: FileRequest) -> None:
        request = self._request(lambda path: wanted.on_chosen(Path(path)))
        self._page.pick(request, ",".join(wanted.suffixes))

    def ask_text(
        self,
        title: str,
        text: str,
        problem: str,
        cancel: str,
        on_text: Callable[[str | None], None],
    ) -> None:
        self._page.ask(self._request(on_text), title, text, problem, cancel)

    def download(self, path: Path) -> None:
        self._page.download(str(path))

    def reply(self, request: int, value: object) -> None:
        self._callbacks.pop(request)(value)

    def _request(self, callback: Callable[[Any], None]) -> int:
        request = next(self._numbers)
        self._callbacks[request] = callback
        return request


class WebSocket:
    """The page's WebSocket, as a `Socket`."""

    fault = None  # A browser does not tell a page why.

    def __init__(self, socket: PageSocket) -> None:
        self._socket = socket

    @property
    def closed(self) -> bool:
        return self._socket.closed

    def send(self, text: str) -> None:
        self._socket.send(text)

    def receive(self) -> list[str]:
        return list(self._socket.receive())

    def close(self) -> None:
        self._socket.close()


def fragment_for(link: str, site: str) -> str:
    """A room's link, as it is kept after the address's `#`. One to another site is kept whole."""
    return link.removeprefix(f"{site}#")
