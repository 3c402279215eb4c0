"""How it thinks: minimax on 3x3, a step at a time."""

from dataclasses import dataclass
from functools import partial

from game.minimax.narration import Words, narrate
from game.minimax.search import Node, Switches, search
from game.minimax.steps import Visit, back_over_branch, over_branch, same_place
from game.rules.position import Position
from game.ui.board.game_tree import GameTree
from game.ui.components.savings import SEARCHES, TABLE_HEIGHT, Savings
from game.ui.drawing.canvas import Canvas
from game.ui.drawing.geometry import Box, Point
from game.ui.drawing.theme import GAP, MARGIN, SMALL, TOUCH, Colour
from game.ui.input.inputs import Action, Input
from game.ui.shell.context import Context
from game.ui.shell.frame import BoardFrame
from game.ui.shell.scene import Scene
from game.ui.widgets.button import Button
from game.ui.widgets.labels import Label, Paragraph, Status
from game.ui.widgets.switch import Switch
from game.ui.widgets.widget import Widget
from game.words import sentence

_SECONDS_A_STEP = 1.6
_SPEEDS = 1, 4, 16


class ThinkingScene(Scene):
    help = "thinking"
    focus = "step"

    def __init__(self, context: Context, position: Position) -> None:
        """`position` is one of classic 3x3."""
        super().__init__(context)
        self.position, self.step = position, 0
        self.switches = Switches()
        self.trees: dict[Switches, Node] = {}
        self._view = GameTree(self._go_to)
        self._speed = _SPEEDS[0]
        self._stepped_at: float | None = None
        """None unless it is playing by itself."""

    @property
    def root(self) -> Visit:
        return Visit(self.trees[self.switches])

    def show(self) -> None:
        for switches in SEARCHES:
            if switches not in self.trees:
                keep = partial(self.trees.__setitem__, switches)
                self.submit(partial(search, self.position, switches), keep)

    def hide(self) -> None:
        super().hide()
        self._stepped_at = None

    def update(self) -> None:
        now = self.context.now
        if self._stepped_at is not None and now >= self._stepped_at + _SECONDS_A_STEP / self._speed:
            self._go_to(self.step + 1)
            self._stepped_at = now if self.step < self.root.last else None
            self.context.needs_drawing = True

    def handle(self, input_: Input) -> None:
        if self.trees and input_ in (Action.FIRST, Action.LAST):
            self._go_to(0 if input_ is Action.FIRST else self.root.last)
        else:
            super().handle(input_)

    def status(self) -> Words:
        if not self.trees:
            return sentence("How it thinks"), sentence("Searching every game from here…")
        return narrate(self.root, self.step)

    def arrange(self, area: Box) -> list[Widget]:
        speed, zoom = f"{self._speed}\N{MULTIPLICATION SIGN}", self.context.canvas.text_zoom
        tools = [lambda box: Button(box, "speed", speed, self._change_speed, Action.SPEED)]
        frame = BoardFrame.around(self.context, area, [], tools, least_body=216 / zoom)
        panel, *header = frame.widgets
        keypad, rest = frame.body.cut_bottom(TOUCH, MARGIN if frame.roomy else GAP)
        notes: list[Widget] = []
        if rest.height >= 500:
            note, rest = rest.cut_bottom(4 * SMALL.line_height, GAP)
            notes.append(Paragraph(note, _about_perfect(), SMALL, quiet=True))
        tabled = rest.height >= TABLE_HEIGHT + 200
        counts, rest = rest.cut_bottom(TABLE_HEIGHT if tabled else 34, GAP if tabled else 4)
        switches, rest = rest.cut_bottom(TOUCH, 4)
        if tabled and self.trees:
            line, rest = rest.cut_top(SMALL.line_height, 4)
            place = {"step": self.step + 1, "steps": self.root.last + 1}
            notes.append(Label(line, sentence("Step {step:,} of {steps:,}", **place), SMALL, True))
        return [
            *([self._view.placed(frame.board, self.root, self.step)] if self.trees else []),
            panel,
            Status(rest, *self.status()),
            *self._switches(switches),
            Savings(counts, self.trees, self.switches),
            *notes,
            *self._transport(keypad),
            *header,
        ]

    def _switches(self, row: Box) -> list[Widget]:
        symmetry, alpha_beta = self.switches
        rows = [
            ("symmetry", "Symmetry", symmetry, Switches(not symmetry, alpha_beta)),
            ("alpha-beta", "Alpha-beta", alpha_beta, Switches(symmetry, not alpha_beta)),
        ]
        return [
            Switch(box, key, label, partial(self._switch, to), on=on, enabled=to in self.trees)
            for box, (key, label, on, to) in zip(row.grid(2, gap=4), rows, strict=True)
        ]

    def _transport(self, row: Box) -> list[Widget]:
        step, playing = self.step, self._stepped_at is not None
        back = over = last = 0
        if self.trees:
            root = self.root
            back, over, last = back_over_branch(root, step), over_branch(root, step), root.last
        rows = [
            ("branch-back", "Branch", "left-twice", Action.UP, back),
            ("step-back", "Step", "left", Action.LEFT, step - 1),
            ("step", "Step", "right", Action.RIGHT, step + 1),
            ("branch", "Branch", "right-twice", Action.DOWN, over),
        ]
        places = row.grid(5, gap=4)
        label, icon = ("Pause", "pause") if playing else ("Play", "play")
        play = _Key(places.pop(2), "play", label, self._play, Action.PAUSE, icon=icon, primary=True)
        play.enabled = last > 0
        keys: list[Widget] = []
        for box, (key, label, icon, shortcut, to) in zip(places, rows, strict=True):
            going = partial(self._go_to, to)
            keys.append(_Key(box, key, label, going, shortcut, icon=icon, repeatable=True))
            keys[-1].enabled = to != step and 0 <= to <= last
        return [*keys[:2], play, *keys[2:]]

    def _go_to(self, step: int) -> None:
        self.step, self._stepped_at = min(step, self.root.last), None

    def _play(self) -> None:
        if self._stepped_at is None:
            self._go_to(0 if self.step == self.root.last else self.step + 1)
            self._stepped_at = self.context.now if self.step < self.root.last else None
        else:
            self._stepped_at = None

    def _change_speed(self) -> None:
        self._speed = _SPEEDS[(_SPEEDS.index(self._speed) + 1) % len(_SPEEDS)]

    def _switch(self, switches: Switches) -> None:
        self.context.play_sound("click")
        before, self.switches = self.root, switches
        self.step = same_place(before, self.step, self.root)


@dataclass
class _Key(Button):
    """An icon over its label."""

    def draw_contents(self, canvas: Canvas, ink: Colour, key_ink: Colour) -> None:
        canvas.sprite(f"icons/{self.icon}", self.box.centre - Point(0, 8), 16, ink)
        canvas.text(self.label, self.box.cut_bottom(22)[0].cut_top(18)[0], SMALL, ink, "centre")


def _about_perfect() -> str:
    return sentence(
        "Perfect reaches the same verdict by a shorter search. It also prefers a quick win, so "
        "it may choose another move."
    )
