"""The browser's clipboard, file picker and text box. The other half is web/scripts/transfer.js."""

from collections.abc import Callable
from itertools import count
from pathlib import Path
from typing import Any

from game.ui.platform.browser.page import PageTransfer
from game.ui.platform.host import FileRequest
from game.words import sentence


class WebTransfer:
    """Each request has a number, which the page's reply quotes in a later step."""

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
        self, title: str, text: str, problem: str, on_text: Callable[[str | None], None]
    ) -> None:
        self._page.ask(self._request(on_text), title, text, problem)

    def download(self, path: Path) -> None:
        self._page.download(str(path))

    def reply(self, request: int, value: object) -> None:
        self._callbacks.pop(request)(value)

    def _request(self, callback: Callable[[Any], None]) -> int:
        request = next(self._numbers)
        self._callbacks[request] = callback
        return request
