"""Plays the built game without a person, in a tab of any browser."""

import json
import time
from abc import ABC, abstractmethod
from typing import Any, TypeVar

PATIENCE_SECONDS = 120

_Tab = TypeVar("_Tab", bound="GameTab")
_DOUBLE_CLICK_SECONDS = 0.4
# Run in the page's Python, to tell where things are in the page's own units.
_PROBES = """
import json
from game.rules.grid import read_cell
from game.ui.board.view import BoardView

def scene():
    return context.scenes[-1]

def played():
    return scene().game

def moves():
    return played().moves

def widgets():
    return {widget.key: widget for widget in scene().widgets()}

def board_view():
    return next(widget for widget in scene().widgets() if isinstance(widget, BoardView))

def in_sharp_pixels(point):
    return point.x / context.canvas.detail, point.y / context.canvas.detail

def widget_at(key):
    return in_sharp_pixels(widgets()[key].box.centre * context.canvas.scale)

def cell_at(name):
    view = board_view()
    return in_sharp_pixels(view.centre_of(read_cell(view.layout.board, name)))
"""


class GameTab(ABC):
    """Input goes in as a person's would. Python is asked only what is where, and what happened."""

    @abstractmethod
    def visit(self, url: str) -> None:
        """Go there, without waiting for the game."""

    @abstractmethod
    def evaluate(self, javascript: str) -> Any:
        """An expression's value, awaited if it is a promise."""

    @abstractmethod
    def click(self, x: float, y: float) -> None:
        """With the mouse, or on a touch screen with a finger."""

    @abstractmethod
    def press_key(self, key: str) -> None:
        """By its name in the page's events, such as ArrowLeft."""

    @abstractmethod
    def reload(self) -> None:
        """And wait for the game."""

    @abstractmethod
    def wait_until_true(self, javascript: str) -> None:
        """Even if the page reloads itself meanwhile."""

    @abstractmethod
    def script_errors(self) -> list[str]:
        """Those that nothing caught."""

    def open(self: _Tab, url: str) -> _Tab:
        self.visit(url)
        self.wait_for_game()
        return self

    def wait_for_game(self) -> None:
        self.wait_until_true("document.querySelector('#cover[hidden], #cover progress[hidden]')")
        if not self.evaluate("document.querySelector('#cover').hidden"):
            raise RuntimeError(self.evaluate("document.querySelector('#cover p').textContent"))
        self.run(f"context = game.context\n{_PROBES}")

    def wait_until_kept_for_offline(self) -> None:
        self.evaluate("navigator.serviceWorker.ready.then(() => {})")

    def run(self, python: str) -> Any:
        return self.evaluate(f"pyodide.runPython({json.dumps(python)})")

    def ask(self, expression: str) -> Any:
        return json.loads(self.run(f"json.dumps({expression})"))

    def until(self, expression: str) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not self.ask(f"bool({expression})"):
            if time.monotonic() > deadline:
                raise TimeoutError(f"still waiting for {expression}")
            self.pause(0.1)

    def pause(self, seconds: float) -> None:
        time.sleep(seconds)

    def next_frames(self) -> None:
        self.evaluate("new Promise(r => requestAnimationFrame(() => requestAnimationFrame(r)))")

    def press(self, key: str) -> None:
        """A widget, by its key."""
        self._click(f"widget_at({key!r})")

    def press_cell(self, name: int | str) -> None:
        self.until("not context.canvas.moving")
        self._click(f"cell_at({name!r})")

    def tap_to_play(self, cell: int) -> None:
        """On a cube, a finger's first tap may only lift the cell's layer."""
        self.press_cell(cell)
        if not self.ask(f"{cell} in moves()"):
            self.press_cell(cell)

    def play(self, *names: int | str) -> None:
        for name in names:
            self.press_cell(name)

    def type(self, *keys: str) -> None:
        for key in keys:
            self.press_key(key)
            self.next_frames()

    def start_game(self, board: str, x: str, o: str) -> None:
        self.run(f"context.change_settings(x={x!r}, o={o!r}, board={board!r})")
        self.press("more")
        self.press("play")
        if self.ask("type(scene()).__name__") == "CubeIntroScene":
            self.press("play")

    def _click(self, where: str) -> None:
        self.pause(_DOUBLE_CLICK_SECONDS)
        ratio = self.evaluate("devicePixelRatio")
        self.click(*(pixels / ratio for pixels in self.ask(where)))
        self.next_frames()
