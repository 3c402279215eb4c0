"""Plays the real app without a person: the tests, the screenshots and the benchmark share it."""

import os
import pickle
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

import pygame

from game.records import Preferences
from game.rules import read_cell
from game.steps import Finished, Task, results_of
from game.ui.app.loop import App
from game.ui.board import BoardView
from game.ui.platform.host import Host
from game.ui.platform.jobs import Jobs, Worker
from game.ui.scenes.home import MenuScene
from game.ui.shell import Context, Scene
from game.ui.toolkit import Canvas, Point, Widget
from tools.harness.network import PaperNetwork

FRAME = 1 / 60


class PaperWindow:
    """A window that is only a surface."""

    pixel_ratio = scale = 1.0

    def __init__(self, size: tuple[int, int]) -> None:
        self.surface = pygame.Surface(size)
        self.full_screen = False

    def present(self) -> None:
        pass

    def toggle_full_screen(self) -> None:
        self.full_screen = not self.full_screen


class InlineWorker:
    """Runs tasks in this process, one result to a step, so that everything repeats exactly."""

    def __init__(self) -> None:
        self.stalled = False
        """While set, the task is still thinking."""
        self._results: Iterator[object] = iter(())
        self._task: Task | None = None

    def start(self, task: Task) -> None:
        self._task = pickle.loads(pickle.dumps(task))  # As it would reach another process.

    def interrupt(self) -> None:
        self._task, self._results = None, iter(())

    def messages(self) -> Iterator[object]:
        if self.stalled:
            return
        if self._task:
            self._results, self._task = results_of(self._task), None
        yield pickle.loads(pickle.dumps(next(self._results, Finished())))

    def close(self) -> None:
        self.interrupt()


class MemoryClipboard:
    """A clipboard of the driver's own."""

    def __init__(self) -> None:
        self.text = ""
        self.refusing = False

    def write(self, text: str, on_done: Callable[[bool], None]) -> None:
        if not self.refusing:
            self.text = text
        on_done(not self.refusing)

    def read(self, on_text: Callable[[str | None], None]) -> None:
        on_text(None if self.refusing else self.text)


class Driver:
    """The app at its menu, on a clock that moves only when told to."""

    def __init__(
        self,
        home: Path,
        size: tuple[int, int] = (1120, 720),
        worker: Worker | None = None,
        preferences: Callable[[], Preferences] = Preferences,
        network: PaperNetwork | None = None,
    ) -> None:
        if not pygame.display.get_init():
            os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
            pygame.display.init()
        pygame.font.init()
        if not pygame.display.get_surface():
            pygame.display.set_mode((1, 1), pygame.HIDDEN)  # Images need a format to convert to.
        self.window = PaperWindow(size)
        self.worker = worker or InlineWorker()
        self.clipboard = MemoryClipboard()
        self.network = network or PaperNetwork()
        host = Host(
            connect=self.network.connect,
            start_server=self.network.start_server,
            clipboard=self.clipboard,
            preferences=preferences,
            home_path=lambda: home.parent,
            downloads_path=lambda: home.parent / "Downloads",
        )
        canvas = Canvas(self.window.surface)
        self.context = Context(canvas, Jobs(self.worker), home, Random(1), host)
        self.context.open(MenuScene(self.context))
        self.app = App(self.window, self.context)
        self.step()

    @property
    def scene(self) -> Scene:
        return self.context.scenes[-1]

    def step(self, *events: pygame.event.Event, seconds: float = FRAME) -> bool:
        return self.app.step(events, self.context.now + seconds)

    def wait(self, seconds: float) -> None:
        """Let time pass, in few frames."""
        for _ in range(max(1, round(seconds * 10))):
            self.step(seconds=0.1)

    def until(self, condition: Callable[[], object], most_steps: int = 2000) -> None:
        for _ in range(most_steps):
            if condition():
                return
            self.step(seconds=0.1)
        raise TimeoutError(f"still waiting after {most_steps} steps")

    def settle(self) -> None:
        """Run until no work is outstanding and nothing is moving."""
        self.step()
        self.until(lambda: not self.context.jobs.busy and not self.context.canvas.moving)

    def resize(self, size: tuple[int, int]) -> None:
        self.window.surface = pygame.Surface(size)
        self.step(pygame.event.Event(pygame.WINDOWSIZECHANGED, x=size[0], y=size[1]))

    def press(self, *names: str, modifiers: int = 0) -> None:
        """Keys of a US keyboard, by what follows K_ in pygame's names: "u", "RETURN", "KP_7"."""
        for name in names:
            key, scancode = getattr(pygame, f"K_{name}"), getattr(pygame, f"KSCAN_{name.upper()}")
            kinds = pygame.KEYDOWN, pygame.KEYUP
            self.step(
                *(
                    pygame.event.Event(kind, key=key, scancode=scancode, mod=modifiers)
                    for kind in kinds
                )
            )

    def point(self, kind: int, at: Point, touch: bool = False, seconds: float = FRAME) -> None:
        """One mouse event, at a pixel."""
        event = pygame.event.Event(kind, pos=(int(at.x), int(at.y)), button=1, touch=touch)
        self.step(event, seconds=seconds)

    def click_at(self, at: Point, touch: bool = False, after: float = 0.5) -> None:
        """`after` is the pause before it: a short one makes a double click."""
        self.point(pygame.MOUSEMOTION, at, touch, after)
        self.point(pygame.MOUSEBUTTONDOWN, at, touch)
        self.point(pygame.MOUSEBUTTONUP, at, touch)

    def widget(self, key: str) -> Widget:
        return {widget.key: widget for widget in self.scene.widgets()}[key]

    def centre_of(self, key: str) -> Point:
        return self.widget(key).box.centre * self.context.canvas.scale

    def click(self, key: str) -> None:
        self.click_at(self.centre_of(key))

    def centre_of_cell(self, cell: int | str) -> Point:
        view = next(widget for widget in self.scene.widgets() if isinstance(widget, BoardView))
        return view.centre_of(read_cell(view.layout.board, cell))

    def play(self, *cells: int | str) -> None:
        for cell in cells:
            self.click_at(self.centre_of_cell(cell))
