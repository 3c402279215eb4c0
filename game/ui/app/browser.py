"""The game in a browser: the page calls `BrowserGame.step` on each animation frame.

The other half is web/scripts, whose main.js lists the services that the page offers.
"""

import json
import time
from collections.abc import Callable
from itertools import count
from math import ceil
from pathlib import Path
from random import Random
from typing import Any
from urllib.parse import urlsplit

import pygame

from game.records import Preferences
from game.storage import data_path
from game.ui.app.accessibility import PageMirror
from game.ui.app.browser_events import pygame_event
from game.ui.app.coarseness import Coarseness
from game.ui.app.loop import App
from game.ui.platform.host import FileRequest, Host
from game.ui.platform.jobs import Jobs, JsObject, WebWorker
from game.ui.scenes.home import MenuScene
from game.ui.shell import Context
from game.ui.toolkit import Canvas
from game.words import language, sentence

_PLAYER_EVENTS = {"keydown", "pointerup", "reach", "reply", "paste", "travel"}
"""The events by which a player does something."""
_COARSE_RATIO = 1.0
"""Pixels to a point while a cube turns, on a device that is too slow to draw them all."""


class BrowserGame:
    """The main loop's driver, which web/scripts/main.js creates."""

    def __init__(self, page: JsObject) -> None:
        pygame.display.init()
        pygame.font.init()
        pygame.display.set_mode((1, 1))  # Images need a format to convert to.
        self._page = page
        self._window = CanvasWindow(page.screen)
        self._transfer = transfer = WebTransfer(page.transfer)
        host = Host(
            play_sound=lambda path, volume: page.sound.play(str(path), volume),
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
        self._app.before_painting = lambda: self._fit(self._coarseness.is_wanted())
        self._shown_detail = 0.0

    def step(self, page_events: str, now: float) -> bool:
        """Run one step of the loop on `page_events`, a JSON list. True if it drew."""
        context, page, events = self.context, self._page, json.loads(page_events)
        for event in events:
            match event["type"]:
                case "notice":
                    context.notify(event["text"])
                case "travel":
                    context.back_to(context.scenes[: event["depth"] + 1][-1])
                case "reply":
                    self._transfer.reply(event["request"], event["value"])
        acted = any(event["type"] in _PLAYER_EVENTS for event in events)
        resized = self._fit(coarse=context.canvas.detail < 1)
        context.needs_drawing |= (
            acted or resized or context.folder.is_persistent != page.store.works
        )
        context.folder.is_persistent = page.store.works
        began = time.perf_counter()
        drew = self._app.step_or_recover(filter(None, map(pygame_event, events)), now)
        code = "".join([each.reopened_by for each in context.scenes if each.reopened_by][-1:])
        fragment = fragment_for(context.room.link, page.trail.siteAddress) if context.room else code
        page.trail.follow(len(context.scenes) - 1, fragment)
        if drew:
            self._coarseness.note_frame(time.perf_counter() - began)
            settings = context.settings
            page.screen.dress(settings.theme, "theme" not in settings.unchosen, settings.text_size)
            page.screen.speak(language(), settings.language)
        # The first frame at a resolution is slow enough, so the screen reader has the next step.
        if acted or context.canvas.detail == self._shown_detail:
            self._mirror.follow(drew, acted, self._window.pixel_ratio)
        self._shown_detail = context.canvas.detail
        return drew

    def _connect(self, url: str) -> JsObject:
        socket = self._page.network.connect(url)
        if socket.insecure:
            self.context.notify(
                sentence(
                    "A secure page may not reach that server. Open {address} in the browser.",
                    address=f"http://{urlsplit(url).netloc}",
                )
            )
        return socket

    def _fit(self, coarse: bool) -> bool:
        """Match the surface to the canvas, which stretches a coarse one. True if it changed."""
        screen, window = self._page.screen, self._window
        detail = self.context.canvas.detail = min(1, _COARSE_RATIO / screen.ratio) if coarse else 1
        size = ceil(screen.width * detail), ceil(screen.height * detail)
        ratio = screen.ratio * detail
        if (size, ratio) == (window.surface.get_size(), window.pixel_ratio):
            return False
        window.surface, window.pixel_ratio, window.scale = pygame.Surface(size), ratio, ratio
        return True


class CanvasWindow:
    """A surface as large as the page's canvas."""

    def __init__(self, screen: JsObject) -> None:
        self._screen = screen
        self.surface = pygame.Surface((1, 1))
        self.pixel_ratio = self.scale = 1.0

    def present(self) -> None:
        self._screen.present(pygame.image.tobytes(self.surface, "RGBA"), *self.surface.get_size())

    def toggle_full_screen(self) -> None:
        self._screen.toggleFullScreen()


class WebTransfer:
    """The browser's clipboard, file picker and text box.

    Each request has a number, which the page's reply quotes in a later step.
    """

    def __init__(self, page: JsObject) -> None:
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
        skip: str,
        on_text: Callable[[str | None], None],
    ) -> None:
        self._page.ask(self._request(on_text), title, text, problem, skip)

    def download(self, path: Path) -> None:
        self._page.download(str(path))

    def reply(self, request: int, value: object) -> None:
        self._callbacks.pop(request)(value)

    def _request(self, callback: Callable[[Any], None]) -> int:
        request = next(self._numbers)
        self._callbacks[request] = callback
        return request


def fragment_for(link: str, site: str) -> str:
    """A room's link, as it is kept after the address's `#`. One to another site is kept whole."""
    return link.removeprefix(f"{site}#")
