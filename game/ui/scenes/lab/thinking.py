"""How it thinks: minimax on 3x3, a step at a time."""

from dataclasses import dataclass
from functools import partial
from itertools import product

from game.ai.minimax import (
    MinimaxNode,
    NodeVisit,
    SearchOptions,
    Words,
    back_over_branch,
    narrate_search,
    over_branch,
    same_place,
    search,
    spotlight,
)
from game.match import Picture
from game.rules import Position
from game.ui.board import GameTree, StillBoard
from game.ui.scenes.common import speed_button
from game.ui.shell import BoardPage, Context, Scene, is_roomy
from game.ui.toolkit import (
    GAP,
    IDLE,
    SMALL,
    Action,
    Button,
    Canvas,
    CaptionedIcon,
    Column,
    Command,
    Element,
    Label,
    Row,
    Space,
    Status,
    Switch,
    WidgetState,
)
from game.words import Phrase, in_context, sentence

_SECONDS_A_STEP = 1.6
_SECONDS_TO_CARRY = 0.35
_SPEEDS = 1, 4, 16
_MOVES = {
    Action.UP: Phrase("Back over a branch"),
    Action.LEFT: Phrase("Back one step"),
    Action.RIGHT: Phrase("Forward one step"),
    Action.DOWN: Phrase("Forward over a branch"),
    Action.FIRST: Phrase("The start"),
    Action.LAST: Phrase("The end"),
}
_LAB_KEYS = {Action.STEP: Action.RIGHT, Action.NEW: Action.DOWN}
"""The lab's keys for a step and for a whole game, and the arrows that do the like here."""
_SEARCHES = [SearchOptions(*switches) for switches in product((False, True), repeat=2)]


class ThinkingScene(Scene):
    """The search tree from a position of classic 3x3, beside words on the present step."""

    help = "thinking"
    focus = "step"

    def __init__(self, context: Context, position: Position) -> None:
        super().__init__(context)
        self.position, self.step = position, 0
        self.options = SearchOptions()
        self.trees: dict[SearchOptions, MinimaxNode] = {}
        self._view = GameTree(self._go_to)
        self._speed = _SPEEDS[0]
        self.playing = False
        self._stepped_at = 0.0

    @property
    def root(self) -> NodeVisit:
        return NodeVisit(self.trees[self.options])

    def show(self) -> None:
        for options in _SEARCHES[len(self.trees) :]:
            keep = partial(self.trees.__setitem__, options)
            self.submit(partial(search, self.position, options), keep)

    def hide(self) -> None:
        super().hide()
        self.playing = False

    def update(self) -> None:
        if self.playing and self.context.now >= self._stepped_at + _SECONDS_A_STEP / self._speed:
            self._play_on()

    def status(self) -> Words:
        if not self.trees:
            return sentence("How it thinks"), sentence("Searching every game from here…")
        return narrate_search(self.root, self.step)

    def commands(self) -> list[Command]:
        """The arrows move through the search, and not the focus, even at either end."""
        if not self.trees:
            return []
        targets = self._targets()
        return [
            Command(key.name, str(_MOVES[move]), partial(self._go_to, targets[move]), key)
            for key, move in ({each: each for each in _MOVES} | _LAB_KEYS).items()
        ]

    def layout(self) -> Element:
        context = self.context
        still = context.settings.reduced_motion or self._speed == _SPEEDS[-1]
        arrived = 1 if still else (context.now - self._stepped_at) / _SECONDS_TO_CARRY
        return BoardPage(
            context,
            self._view.showing(self.root, self.step, arrived) if self.trees else Space(),
            self._panel(),
            [self._transport()],
            [speed_button(self._speed, _SPEEDS, partial(setattr, self, "_speed"))],
            least_body=164 / context.canvas.text_zoom,
        )

    def _panel(self) -> Element:
        """The status, the switches and what they save. A large window has a close-up too."""
        roomy = is_roomy(self.context.canvas.area)
        symmetry = self._switch("symmetry", sentence("Symmetry"))
        alpha_beta = self._switch("alpha-beta", sentence("Alpha-beta"))
        return Column(
            self._close_up().sized(grow=1.5) if roomy and self.trees else None,
            Status(*self.status()).sized(grow=1),
            Row(symmetry, alpha_beta, gap=4),
            Column(self._savings() if self.trees else (), gap=2).sized(height=50),
            gap=GAP if roomy else 2,
        )

    def _close_up(self) -> Element:
        here = spotlight(self.root, self.step)
        picture = Picture(here.node.position, here.path[-1] if here.path else None)
        return StillBoard(picture, self.context.canvas.theme.panel)

    def _savings(self) -> list[Element]:
        tree, plain = self.trees[self.options], self.trees[SearchOptions()]
        boards = sentence(
            "Boards searched: {some:,} of {all:,}", some=tree.boards, all=plain.boards
        )
        games = sentence("Games played out: {some:,} of {all:,}", some=tree.games, all=plain.games)
        return [
            Meter(boards, SMALL, share=tree.boards / plain.boards).sized(grow=1),
            Meter(games, SMALL, share=tree.games / plain.games).sized(grow=1),
        ]

    def _switch(self, key: str, label: str) -> Switch:
        name = key.replace("-", "_")
        on = getattr(self.options, name)
        flipped = self.options._replace(**{name: not on})
        return Switch(key, label, partial(self._use, flipped), on=on, enabled=flipped in self.trees)

    def _transport(self) -> Element:
        targets = self._targets() if self.trees else dict.fromkeys(_MOVES, 0)

        def button(key: str, label: str, icon: str, action: Action) -> Button:
            return CaptionedIcon(
                key,
                label,
                partial(self._go_to, targets[action]),
                icon=icon,
                spoken=str(_MOVES[action]),
                enabled=targets[action] != self.step,
                repeatable=True,
            )

        play = CaptionedIcon(
            "play",
            sentence("Pause") if self.playing else in_context("playback", "Play"),
            partial(setattr, self, "playing", False) if self.playing else self._play_on,
            Action.PAUSE,
            icon="pause" if self.playing else "play",
            primary=True,
            enabled=bool(targets[Action.LAST]),
        )
        return Row(
            # Translators: "Branch" and "Step" are nouns, under small arrows.
            button("branch-back", sentence("Branch"), "left-twice", Action.UP),
            button("step-back", sentence("Step"), "left", Action.LEFT),
            play,
            button("step", sentence("Step"), "right", Action.RIGHT),
            button("branch", sentence("Branch"), "right-twice", Action.DOWN),
            gap=4,
        )

    def _targets(self) -> dict[Action, int]:
        """The step that each key goes to."""
        root, step = self.root, self.step
        return {
            Action.LEFT: max(step - 1, 0),
            Action.RIGHT: min(step + 1, root.last),
            Action.UP: back_over_branch(root, step),
            Action.DOWN: over_branch(root, step),
            Action.FIRST: 0,
            Action.LAST: root.last,
        }

    def _go_to(self, step: int) -> None:
        self.step, self.playing = min(step, self.root.last), False
        self._stepped_at, self.context.needs_drawing = self.context.now, True

    def _play_on(self) -> None:
        """Take a step, or from the end start again."""
        self._go_to((self.step + 1) % (self.root.last + 1))
        self.playing = self.step < self.root.last

    def _use(self, options: SearchOptions) -> None:
        self.context.play_sound("click")
        before, self.options = self.root, options
        self.step = same_place(before, self.step, self.root)


@dataclass(kw_only=True)
class Meter(Label):
    """A line of text, over a bar that is filled to a share of its length."""

    share: float

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        bar, words = self.box.cut_bottom(4)
        canvas.text(self.text, words, self.type_, canvas.theme.quiet_text)
        canvas.rounded(bar, canvas.theme.control, radius=2)
        filled, _ = bar.cut_left(max(4, bar.width * self.share))
        canvas.rounded(filled, canvas.theme.accent, radius=2)
