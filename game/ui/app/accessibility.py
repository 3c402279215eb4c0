"""The screen as a screen reader meets it: a tree of what is there, and news of what changes.

web/scripts/tree.js turns the tree's nodes into the page's elements.
"""

import json
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from game.coach import cell_names, describe_cell, describe_last, describe_move
from game.match import Picture
from game.rules import NAME_IN_TEXT, cell_name, cells_of, mask_of
from game.ui.board import BoardView
from game.ui.platform.jobs import JsObject
from game.ui.shell import Context, Scene
from game.ui.toolkit import DECORATION, Box, Description, Reach, Widget
from game.words import sentence

AccessNode = dict[str, Any]
Described = list[tuple[Widget, Description]]


def described(widgets: Sequence[Widget]) -> Described:
    """Each widget with its description, leaving out mere decoration."""
    pairs = ((widget, widget.describe()) for widget in widgets)
    return [(widget, whole) for widget, whole in pairs if whole is not DECORATION]


def within(description: Description) -> Iterator[Description]:
    """A description, and its parts at every depth."""
    yield description
    for part in description.parts:
        yield from within(part)


def title_of(screen: Described) -> Description:
    """The screen's first heading, or else one made of its board's name."""
    headings = (whole for _, whole in screen if whole.role == "heading")
    boards = (whole.name for widget, whole in screen if widget.plays_moves)
    return next(headings, Description("heading", next(boards, sentence("Tic Tac Toe"))))


def nodes_of(screen: Described, focus: str, zoom: float) -> list[AccessNode]:
    """The screen as a tree of nodes, each with its box measured from its parent's.

    `zoom` turns points into the page's pixels.
    """
    title, origin, seen = title_of(screen), Box(0, 0, 0, 0), Counter[str]()

    def node(
        widget: Widget, about: Description, stop: Description, outer: Box, key: str
    ) -> AccessNode:
        box = about.box or widget.box
        place = box.x - outer.x, box.y - outer.y, box.width, box.height
        states = dict(about.states)
        if about.role == "heading":
            states["level"] = 1 if about is title else 2
        if not widget.enabled:
            states["disabled"] = True
        made: AccessNode = {
            "key": key,
            "role": about.role,
            "name": about.name,
            "states": states,
            "box": [round(length * zoom) for length in place],
            "parts": [
                node(widget, part, stop, box, part.key or f"#{index}")
                for index, part in enumerate(about.parts)
            ],
        }
        if widget.key and (about is stop or about.press):
            made["control"] = {
                "widget": widget.key,
                "part": about.key,
                "tabbed": about is stop and widget.enabled,
                "focused": about is stop and widget.key == focus,
            }
        return made

    nodes = []
    if all(whole is not title for _, whole in screen):
        title = replace(title, box=Box(0, 0, 1, 1))
        nodes.append(node(Widget(), title, title, origin, "#title"))
    for widget, whole in screen:
        seen[whole.role] += not widget.key
        stop = next((part for part in within(whole) if part.current), whole)
        key = widget.key or f"#{whole.role}{seen[whole.role]}"
        nodes.append(node(widget, whole, stop, origin, key))
    return nodes


def reach(context: Context, aim: Reach) -> None:
    """Apply a screen reader's focus or click, unless its target has left the screen meanwhile."""
    scene, context.answer = context.scenes[-1], ""
    widget = next((each for each in scene.widgets() if each.key == aim.widget), None)
    part = widget and next((p for p in within(widget.describe()) if p.key == aim.part), None)
    if not (widget and part):
        return
    scene.focus_on(widget)
    if part.visit:
        part.visit()
    if aim.presses and part.press and widget.enabled:
        part.press()


_FEW_PARAGRAPHS = 3
"""More new ones than this are a page, to be read at leisure."""
_FIGURE = re.compile(r"(?<![\w.])\d+(?:[,.\s]\d+)*")


class Announcer:
    """Finds what to say aloud, by comparing each look at the screen with the one before."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._picture: Picture | None = None
        self._shown: list[str] = []
        self._said: set[str] = set()
        """Since the latest move or deed. Words that a card hides for a moment are not new after."""
        self._notices: list[str] = []

    def news(
        self, screen: Described, view: BoardView | None, arrived: bool, acted: bool
    ) -> list[str]:
        """The sentences to announce.

        `arrived` is whether it is another screen, and `acted` whether the player did something.
        """
        picture = view.picture if view else None
        before, self._picture = None if arrived else self._picture, picture
        moves = _moves(before, picture) if picture else []
        if arrived:
            self._shown = []
        if arrived or moves or acted:
            self._said = set(self._shown)
        if view and view.is_narrated:
            moves = []
        words = self._words(screen, ticking=not (acted or moves))
        if picture and picture.last_move is not None and not picture.position.points:
            # An expert's panel and a review tell of the move themselves.
            last = [cell_name(picture.position.board, picture.last_move)]
            if any(NAME_IN_TEXT.findall(text) == last for text in words):
                moves = [text for text in moves if NAME_IN_TEXT.findall(text) != last]
        notices = [text for text in self._context.notices if text not in self._notices]
        self._notices = list(self._context.notices)
        numbered = _numbered(before, picture) if picture and words else []
        title = [title_of(screen).name] if arrived else []
        answer = [self._context.answer] if acted and self._context.answer else []
        return list(dict.fromkeys([*title, *moves, *words, *numbered, *notices, *answer]))

    def _words(self, screen: Described, ticking: bool) -> list[str]:
        """While `ticking`, a figure that changes is a counter at work, and no news."""
        old = {_FIGURE.sub("0", text) for text in self._shown} if ticking else set()

        def new(texts: list[str]) -> list[str]:
            return [t for t in texts if t not in self._said and _FIGURE.sub("0", t) not in old]

        news = [text for _, whole in screen for text in whole.news]
        paragraphs = [whole.name for _, whole in screen if whole.role == "paragraph"]
        few = new(paragraphs) if len(new(paragraphs)) <= _FEW_PARAGRAPHS else []
        words, self._shown = new(news) + few, news + paragraphs
        self._said = self._said | set(words) if ticking else set(self._shown)
        return words


def _numbered(before: Picture | None, after: Picture) -> list[str]:
    """The coach calls these moves by the numbers drawn on them, which a listener cannot see."""
    known = set(enumerate(before.ghosts, 1)) if before else set()
    board = after.position.board
    return [
        sentence("Move {number} is {cell}.", number=number, cell=cell_name(board, cell))
        for number, cell in enumerate(after.ghosts, 1)
        if (number, cell) not in known
    ]


def _moves(before: Picture | None, after: Picture) -> list[str]:
    position, board, last = after.position, after.position.board, after.last_move
    if not before or before.position.board is not board:
        told = [sentence("New board: {board}.", board=board.title())] if before else []
        return told if last is None else [*told, describe_last(position, last)]
    changed = (before.position.x ^ position.x) | (before.position.o ^ position.o)
    added = cells_of(changed & ~position.empty)
    if after.placing:
        return [describe_cell(position, cell) for cell in cells_of(changed)]
    if not changed or (last is None and before.last_move is None):
        return []
    if not position.move_count:
        return [sentence("The board is empty.")]
    if not added:
        return [sentence("Taken back: {cells}.", cells=cell_names(board, changed))]
    if last not in added or last is None or changed.bit_count() > 2:
        return [describe_last(position, last)]
    # A reply can follow a move between two looks.
    earlier = [
        sentence("{player} plays {cell}.", player=position.to_move, cell=cell_name(board, cell))
        for cell in added
        if cell != last
    ]
    lines = [
        sentence("The line is {cells}.", cells=cell_names(board, mask_of(line)))
        for line in position.deciding_lines
    ]
    return [*earlier, describe_move(position, last), *lines]


_SECONDS_BETWEEN_LOOKS = 0.25
"""Unless the player does something. So an animation's frames cost next to nothing."""


class PageMirror:
    """Keeps the page's elements in step with the screen.

    While drawing is coarse, news is still announced, but the tree is too slow to make, and waits.
    """

    def __init__(self, context: Context, page: JsObject) -> None:
        self._context, self._page = context, page
        self._announcer = Announcer(context)
        self._scene: Scene | None = None
        self._screens = 0
        self._stale, self._due, self._sent = True, 0.0, ""

    def follow(self, drew: bool, acted: bool, pixel_ratio: float) -> None:
        """Call this at each step. `acted` is whether the player did something in it."""
        context, scene = self._context, self._context.scenes[-1]
        self._stale |= drew
        arrived = scene is not self._scene
        if not (acted or arrived or (self._stale and context.now >= self._due)):
            return
        waits = context.canvas.detail < 1 and not arrived
        self._stale, self._due = waits, context.now + _SECONDS_BETWEEN_LOOKS
        self._scene, self._screens = scene, self._screens + arrived
        widgets = scene.laid_out if drew and scene.laid_out else scene.widgets()
        screen = described([each for each in widgets if not (waits and each.plays_moves)])
        if not waits:
            nodes = nodes_of(screen, scene.focus, context.canvas.scale / pixel_ratio)
            tree = json.dumps({"screen": self._screens, "nodes": nodes})
            if tree != self._sent or acted:
                self._sent = tree
                self._page.show(tree)
        view = next((each for each in widgets if isinstance(each, BoardView)), None)
        for text in self._announcer.news(screen, view, arrived, acted):
            self._page.announce(text)
