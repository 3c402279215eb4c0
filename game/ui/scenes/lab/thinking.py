"""How it thinks: minimax on 3x3, a step at a time."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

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
from game.rules import Position
from game.ui.board import GameTree, NamedBoard
from game.ui.scenes.common import speed_button
from game.ui.shell import BoardPage, Context, Scene
from game.ui.toolkit import (
    DECORATION,
    GAP,
    IDLE,
    MARGIN,
    SMALL,
    SMALL_BOLD,
    STRONG,
    Action,
    Box,
    Builder,
    Button,
    Canvas,
    CaptionedIcon,
    Column,
    Command,
    Description,
    Element,
    Label,
    Paragraph,
    Row,
    Space,
    Status,
    Switch,
    Widget,
    WidgetState,
)
from game.words import Phrase, in_context, number_text, sentence

_SECONDS_A_STEP = 1.6
_SECONDS_TO_CARRY = 0.35
_SPEEDS = 1, 4, 16
_CLOSE_UP = 104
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
_SEARCHES = {
    SearchOptions(): Phrase("Neither"),
    SearchOptions(symmetry=True): Phrase("Symmetry"),
    SearchOptions(alpha_beta=True): Phrase("Alpha-beta"),
    SearchOptions(symmetry=True, alpha_beta=True): Phrase("Both"),
}
_ROW = 32
_TABLE_HEIGHT = (len(_SEARCHES) + 1) * _ROW - 8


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
        for options in _SEARCHES:
            if options not in self.trees:
                keep = partial(self.trees.__setitem__, options)
                self.submit(partial(search, self.position, options), keep)

    def hide(self) -> None:
        super().hide()
        self.playing = False

    def update(self) -> None:
        if self.playing and self.context.now >= self._stepped_at + _SECONDS_A_STEP / self._speed:
            self._play_on(self.step + 1)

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
            Builder(self._panel),
            [self._transport()],
            [speed_button(self._speed, _SPEEDS, partial(setattr, self, "_speed"))],
            least_body=164 / context.canvas.text_zoom,
        )

    def _panel(self, room: Box) -> Element:
        """The status and the switches; then the table, the close-up and a note, as they fit."""
        canvas, tabled = self.context.canvas, room.height >= _TABLE_HEIGHT + 200
        counts = NodeCountTable(self.trees, self.options)
        below = Column(
            Row(
                self._switch("symmetry", sentence("Symmetry")),
                self._switch("alpha-beta", sentence("Alpha-beta")),
                gap=4,
            ),
            counts.sized(height=_TABLE_HEIGHT if tabled else 34),
            _about_perfect() if room.height >= 500 else None,
            gap=GAP if tabled else 2,
        )
        spare = room.height - below.natural_height(canvas, room.width)
        fits = self.trees and spare >= _CLOSE_UP + 112 * canvas.text_zoom
        status = Status(*self.status()).sized(grow=1)
        return Column(
            self._close_up() if fits else None, Column(status, below, gap=4).sized(grow=1)
        )

    def _close_up(self) -> Element:
        here = spotlight(self.root, self.step)
        board = NamedBoard(here.node.position, here.path[-1] if here.path else None)
        count = sentence("Step {step:,} of {all:,}", step=self.step + 1, all=self.root.last + 1)
        words = Column(
            Space().sized(height=36),
            Label(sentence("How it thinks"), STRONG),
            Paragraph(count, SMALL, quiet=True).sized(grow=1),
            gap=0,
        )
        return Row(board.sized(_CLOSE_UP), words, gap=MARGIN).sized(height=_CLOSE_UP)

    def _switch(self, key: str, label: str) -> Switch:
        name = key.replace("-", "_")
        on = getattr(self.options, name)
        flipped = self.options._replace(**{name: not on})
        return Switch(key, label, partial(self._use, flipped), on=on, enabled=flipped in self.trees)

    def _transport(self) -> Element:
        targets = self._targets() if self.trees else dict.fromkeys(_MOVES, 0)

        def button(key: str, label: str, icon: str, action: Action) -> Button:
            go, moves = partial(self._go_to, targets[action]), targets[action] != self.step
            return CaptionedIcon(
                key,
                label,
                go,
                icon=icon,
                spoken=str(_MOVES[action]),
                enabled=moves,
                repeatable=True,
            )

        label = sentence("Pause") if self.playing else in_context("playback", "Play")
        icon, can_play = "pause" if self.playing else "play", bool(targets[Action.LAST])
        return Row(
            # Translators: "Branch" and "Step" are nouns, under small arrows.
            button("branch-back", sentence("Branch"), "left-twice", Action.UP),
            button("step-back", sentence("Step"), "left", Action.LEFT),
            CaptionedIcon(
                "play", label, self._play, Action.PAUSE, icon=icon, primary=True, enabled=can_play
            ),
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

    def _play_on(self, step: int) -> None:
        self._go_to(step)
        self.playing = self.step < self.root.last

    def _play(self) -> None:
        if self.playing:
            self.playing = False
        else:
            self._play_on(0 if self.step == self.root.last else self.step + 1)

    def _use(self, options: SearchOptions) -> None:
        self.context.play_sound("click")
        before, self.options = self.root, options
        self.step = same_place(before, self.step, self.root)


def _about_perfect() -> Element:
    text = sentence(
        "Perfect reaches the same verdict by a shorter search. It also prefers a quick win, so "
        "it may choose another move."
    )
    return Paragraph(text, SMALL, quiet=True).sized(height=4 * SMALL.line_height)


@dataclass
class NodeCountTable(Widget):
    """What symmetry and alpha-beta save: all four searches, or two lines on the chosen one."""

    trees: Mapping[SearchOptions, MinimaxNode]
    chosen: SearchOptions

    def describe(self) -> Description:
        lines = self.lines()
        return Description("note", "\n".join(lines)) if lines else DECORATION

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        if self.box.height >= _TABLE_HEIGHT:
            self._draw_table(canvas)
            return
        for row, line in zip(self.box.grid(1, 2), self.lines(), strict=False):
            Label(line, SMALL, quiet=True, align="centre", box=row).draw(canvas)

    def lines(self) -> list[str]:
        plain, tree = self.trees.get(SearchOptions()), self.trees.get(self.chosen)
        if not (plain and tree):
            return []
        return [
            sentence("Boards searched: {some:,} of {all:,}", some=tree.boards, all=plain.boards),
            sentence("Games played out: {some:,} of {all:,}", some=tree.games, all=plain.games),
        ]

    def _draw_table(self, canvas: Canvas) -> None:
        theme, plain = canvas.theme, self.trees.get(SearchOptions())
        heading, rest = self.box.cut_top(_ROW - 8)
        _draw_row(
            canvas,
            heading,
            # Translators: column headings: the shortcuts used, and the boards and games searched.
            (sentence("With"), sentence("Boards"), sentence("Games")),
            chosen=False,
        )
        for options, title in _SEARCHES.items():
            (row, rest), tree = rest.cut_top(_ROW), self.trees.get(options)
            words, bar = row.cut_top(22)
            counts = (number_text(tree.boards), number_text(tree.games)) if tree else ("…", "…")
            _draw_row(canvas, words, (str(title), *counts), options == self.chosen)
            canvas.rounded(bar.cut_top(4)[0], theme.control, radius=2)
            if tree and plain:
                share = Box(bar.x, bar.y, max(4, bar.width * tree.boards / plain.boards), 4)
                canvas.rounded(share, theme.accent if options == self.chosen else theme.grid)


def _draw_row(canvas: Canvas, row: Box, texts: tuple[str, str, str], chosen: bool) -> None:
    for column, (box, text) in enumerate(zip(row.grid(3), texts, strict=True)):
        type_ = SMALL_BOLD if chosen else SMALL
        Label(text, type_, not chosen, "right" if column else "left", box=box).draw(canvas)
