"""Chromium, through Playwright, which can also emulate a phone and trace frames."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from playwright.sync_api import BrowserContext, Page, Playwright

from tools.browser.tab import PATIENCE_SECONDS, GameTab

DESKTOP: dict[str, Any] = {"viewport": {"width": 1280, "height": 720}}
PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 3,
    "is_mobile": True,
    "has_touch": True,
}

HOME_NETWORK = "games.test"
"""A name for this machine that Chromium does not trust, as it does 127.0.0.1."""

_PROGRAMS = "chromium", "chromium-browser", "google-chrome"
# Playwright switches off updates and reports. Besides, no other host name resolves.
_SWITCHES = [
    "--disable-gpu",
    "--disable-quic",
    "--no-proxy-server",
    f"--host-resolver-rules=MAP {HOME_NETWORK} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]


@contextmanager
def browser(driver: Playwright, profile: Path, device: dict[str, Any]) -> Iterator[BrowserContext]:
    """Chromium with a profile on disk, as a person's has."""
    program = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _PROGRAMS)), None)
    if not program:
        raise FileNotFoundError("Chromium is not on PATH; install it, or name it in CHROMIUM")
    with driver.chromium.launch_persistent_context(
        profile, executable_path=program, args=_SWITCHES, **device
    ) as context:
        context.set_default_timeout(PATIENCE_SECONDS * 1000)
        yield context


class Tab(GameTab):
    def __init__(self, context: BrowserContext) -> None:
        self.page: Page = context.new_page()
        self._errors: list[str] = []
        self.page.on("pageerror", lambda error: self._errors.append(error.message))
        self.devtools = context.new_cdp_session(self.page)

    def visit(self, url: str) -> None:
        self.page.goto(url, wait_until="commit")

    def evaluate(self, javascript: str) -> Any:
        return self.page.evaluate(f"() => ({javascript})")

    def click(self, x: float, y: float) -> None:
        if self.evaluate("matchMedia('(pointer: coarse)').matches"):
            self.page.touchscreen.tap(x, y)
        else:
            self.page.mouse.click(x, y)

    def press_key(self, key: str) -> None:
        self.page.keyboard.press(key)

    def reload(self) -> None:
        self.page.reload(wait_until="commit")
        self.wait_for_game()

    def wait_until_true(self, javascript: str) -> None:
        self.page.wait_for_function(f"() => ({javascript})")

    def script_errors(self) -> list[str]:
        return self._errors

    def pause(self, seconds: float) -> None:
        self.page.wait_for_timeout(seconds * 1000)  # Playwright's events arrive meanwhile.

    def drag(self, points: list[tuple[float, float]]) -> None:
        """One finger, from the first point to the last, a frame apart."""
        kinds = ["touchStart", *["touchMove"] * (len(points) - 1)]
        for kind, (x, y) in zip(kinds, points, strict=True):
            self.touch(kind, [{"x": x, "y": y}])
        self.touch("touchEnd", [])
        self.next_frames()

    def touch(self, kind: str, fingers: list[dict[str, float]]) -> None:
        self.devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
