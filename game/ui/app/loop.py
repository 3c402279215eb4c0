"""One step of the main loop, which the desktop, the browser, the tests and the tools all drive."""

from collections.abc import Callable, Iterable

import pygame

from game.storage import log_error
from game.ui.app.accessibility import reach
from game.ui.app.opening import holds_code, open_file, open_pasted
from game.ui.platform.host import FileRequest, Window, open_mixer
from game.ui.scenes.common import ErrorDialog, ask_for_paste, choose_file
from game.ui.scenes.home import HelpScene, answer_question
from game.ui.scenes.review import ReviewScene
from game.ui.shell import AnalysisRequest, Context, NoticeBanner, ReviewRequest
from game.ui.toolkit import (
    ARROWS,
    QUESTIONS,
    THEMES,
    Action,
    Controls,
    DroppedFile,
    Input,
    PastedText,
    Pointer,
    Reach,
)
from game.words import sentence

_FOCUS_ACTIONS = {*ARROWS, Action.NEXT, Action.PREVIOUS, Action.CONFIRM}
_SPARE_SECONDS, _IDLE_SECONDS = 0.003, 0.014
"""What a frame gives to interleaved work, if it is to be drawn and if not."""
_BOARD_FRAMES = 5
"""While drawing is coarse, how many frames of the board alone follow each whole one."""


class App:
    """The main loop's state. It takes the inputs that mean the same on every screen."""

    def __init__(self, window: Window, context: Context) -> None:
        self.window = window
        self.context = context
        self.running = True
        self.followers: list[Callable[[], object]] = []
        """Called at each step, before any drawing, even while the window is minimised."""
        self.before_painting: Callable[[], object] = lambda: None
        """Called once a whole frame is laid out. It may change the window's resolution."""
        self._controls = Controls()
        self._banner = NoticeBanner(context)
        self._board_frames = 0

    def open_devices(self) -> None:
        """Start sound and controllers. They can be slow, so call this after the first frame."""
        open_mixer()
        self._controls.open_gamepads()

    def step(self, events: Iterable[pygame.event.Event], now: float) -> bool:
        """Handle events, update, and draw if anything changed. True if it drew."""
        context, canvas = self.context, self.context.canvas
        context.now = now
        self._handle_requests()
        for event in events:
            self._fit_canvas()
            context.needs_drawing = True
            if event.type in (pygame.WINDOWMINIMIZED, pygame.WINDOWRESTORED, pygame.WINDOWEXPOSED):
                context.minimised = event.type == pygame.WINDOWMINIMIZED
            to_points = self.window.pixel_ratio / canvas.scale
            if event.type in (pygame.KEYDOWN, pygame.MOUSEBUTTONDOWN, pygame.FINGERDOWN):
                canvas.shows_keys = event.type == pygame.KEYDOWN
            self._handle(self._controls.translate(event, now, to_points, canvas.size))
        self._handle(self._controls.repeat(now))
        if context.room:
            context.room.update()
        context.scenes[-1].update()
        self._controls.set_typing(context.scenes[-1].takes_text)
        context.needs_drawing |= context.jobs.poll()
        drawing = context.needs_drawing or canvas.moving
        context.needs_drawing |= context.jobs.work(_SPARE_SECONDS if drawing else _IDLE_SECONDS)
        for follow in self.followers:
            follow()
        self._banner.update()
        if context.minimised or not (context.needs_drawing or canvas.moving):
            return False
        self._draw()
        return True

    def step_or_recover(self, events: Iterable[pygame.event.Event], now: float) -> bool:
        """Do a `step`, but log an error and explain it, so it costs only a trip to the menu."""
        context = self.context
        try:
            return self.step(events, now)
        except Exception as error:
            if isinstance(context.scenes[-1], ErrorDialog):
                raise  # Even the explanation cannot be shown.
            sentences = [sentence("The game ran into an error of its own.")]
            if context.records.to_continue(context.player.player) and context.folder.is_saving:
                sentences.append(sentence("Your game is saved, and waits at Home."))
            sentences.append(log_error(error, context.folder.path, context.host.download))
            context.jobs.cancel_all()
            context.scenes[1:] = [ErrorDialog(context, sentences)]
            context.needs_drawing = True
            return False

    def _fit_canvas(self) -> None:
        zoom = self.context.settings.text_size / 100
        self.context.canvas.attach(self.window.surface, self.window.scale, zoom)

    def _handle(self, input_: Input | FileRequest | AnalysisRequest | ReviewRequest | None) -> None:
        if input_ is None:
            return
        context, front = self.context, self.context.scenes[-1]
        context.needs_drawing = True
        if isinstance(input_, Pointer):
            context.using_keys = False
            context.canvas.names_keys = not input_.touch
        elif input_ in _FOCUS_ACTIONS or isinstance(input_, Reach):
            context.using_keys = context.canvas.names_keys = True
        match input_:
            case Action.QUIT:
                self.running = False
                context.leave_room()
            case Action.FULL_SCREEN:
                self.window.toggle_full_screen()
                self._fit_canvas()
            case Action.MUTE:
                context.change_settings(muted=not context.settings.muted)
            case Action.HELP if isinstance(front, HelpScene):
                context.back()
            case Action.HELP:
                context.answer = ""
                context.open(HelpScene(context, front))
            case FileRequest():
                choose_file(context, input_)
            case AnalysisRequest():
                # Loaded late, so that the first frame does not wait for an engine.
                from game.ui.scenes.analysis import open_analysis

                open_analysis(context, input_)
            case ReviewRequest(game):
                context.open(ReviewScene(context, game))
            case Action.PASTE:
                ask_for_paste(context)
            case PastedText(text) if not front.takes_text or holds_code(text):
                open_pasted(context, text)
            case DroppedFile(path):
                open_file(context, path)
            case Reach():
                reach(context, input_)
            case Action() if input_ in QUESTIONS or input_ is Action.ASK_LAYER:
                answer_question(context, input_)
            case _:
                if not self._banner.handle(input_):
                    front.handle(input_)
        self._handle_requests()

    def _handle_requests(self) -> None:
        while self.context.requests:
            self._handle(self.context.requests.popleft())

    def _draw(self) -> None:
        context, canvas, scene = self.context, self.context.canvas, self.context.scenes[-1]
        self._fit_canvas()
        context.needs_drawing = canvas.moving = False
        if self._board_frames and scene.redraw_board():
            self._board_frames -= 1
        else:
            canvas.theme = THEMES[context.settings.theme]
            scene.lay_out()
            self.before_painting()
            self._fit_canvas()
            self._board_frames = _BOARD_FRAMES if canvas.detail < 1 else 0
            canvas.clear()
            scene.draw()
        canvas.moving |= canvas.detail < 1  # Frames follow until one is sharp.
        self._banner.draw()
        self.window.present()
