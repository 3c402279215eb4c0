"""The parts of the analysis board's panel: the engine at work, the tags' key and the moves."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache, partial

from game.coach import CellOutcome, CellResult, Comment, comment_on, outcomes, ranked, tag_of
from game.match import Tag
from game.rules import Player, Position, cell_name
from game.rules.tree import Node, Tree
from game.ui.board import tag_box, tag_plate
from game.ui.platform.jobs import Job
from game.ui.scenes.common import nearest
from game.ui.shell import Scene
from game.ui.toolkit import (
    IDLE,
    SLIP,
    SMALL,
    SMALL_BOLD,
    Action,
    Box,
    Button,
    Canvas,
    Decoration,
    Description,
    Input,
    Phase,
    Point,
    Pointer,
    Scroll,
    Type,
    Widget,
    WidgetState,
    mix,
)
from game.words import sentence

_POSITIONS_KEPT = 256


class Analyst:
    """The engine at the analysis board. It works on the position shown, and then rests."""

    def __init__(self, scene: Scene, position: Position) -> None:
        self._scene, self._position, self._harder = scene, position, False
        self._known_of: Callable[[Position], dict[int, CellOutcome]] = lru_cache(_POSITIONS_KEPT)(
            lambda _: {}
        )
        self._job: Job | None = None

    @property
    def known(self) -> dict[int, CellOutcome]:
        return self._known_of(self._position)

    def study(self, position: Position) -> None:
        self._scene.cancel_jobs()
        self._position = position
        task = partial(outcomes, position, dict(self.known), self._harder)
        self._job = self._scene.submit(task, self.known.update)

    def tags(self) -> dict[int, Tag]:
        known, mover = self.known, self._position.to_move
        return {cell: tag_of(known[cell], mover, self._expert) for cell in ranked(known)}

    def comment(self) -> Comment:
        return comment_on(self._position, self.known, self._expert)

    def progress(self) -> str:
        proven, cells = self._proven, self._position.playable.bit_count()
        thinking = self._job and self._job.pending and proven < cells
        if not self._expert:
            return sentence("The coach is thinking\N{HORIZONTAL ELLIPSIS}") if thinking else ""
        if thinking:
            return sentence("Thinking: {proven} of {cells} proven", proven=proven, cells=cells)
        if proven == cells:
            return sentence("Every move is proven") if cells else ""
        return sentence("{proven} of {cells} moves proven", proven=proven, cells=cells)

    def button(self) -> Button:
        open_ = self._proven < self._position.playable.bit_count()
        on = self._harder and open_
        label = sentence("Stop") if on else sentence("Think harder")
        return Button("think", label, self._switch, Action.THREATS, primary=on, enabled=open_)

    @property
    def _expert(self) -> bool:
        return self._scene.context.settings.expert

    @property
    def _proven(self) -> int:
        return sum(outcome.proven for outcome in self.known.values())

    def _switch(self) -> None:
        self._harder = not self._harder
        self.study(self._position)


@dataclass
class Legend(Decoration):
    """A tag of each kind, with its meaning: in one row, or in two if its box is high enough."""

    position: Position
    expert: bool

    def natural_height(self, canvas: Canvas, width: float) -> float:
        return SMALL.line_height * (1 if width >= 320 else 2)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        moves = 2 if self.expert else None
        margin = moves if self.position.points else None
        examples = (
            CellOutcome(CellResult.WIN, 1, moves, margin),
            CellOutcome(CellResult.DRAW, 0),
            CellOutcome(CellResult.LOSS, -1, moves, margin),
            CellOutcome(None, 0.3),
        )
        tags = [tag_of(each, self.position.to_move, self.expert) for each in examples]
        meanings = [tag.words if tag.proven else sentence("A guess") for tag in tags]
        tiny, in_row = Type(11 / canvas.text_zoom, True), self.box.height < 2 * SMALL.line_height
        sizes = [tag_box(canvas, self.box.centre, tag.code, tiny) for tag in tags]
        room = self.box.width - sum(size.width + 12 for size in sizes) + 7
        for each in canvas.shrinking(SMALL):
            small = Type(min(each.size, SMALL.size / canvas.text_zoom))
            if not in_row or sum(canvas.text_width(text, small) for text in meanings) <= room:
                break
        grid, rest = self.box.grid(2, 2), self.box
        for tag, meaning, size, place in zip(tags, meanings, sizes, grid, strict=True):
            if in_row:
                place, rest = rest.cut_left(size.width + canvas.text_width(meaning, small) + 5, 7)
            sample, words = place.cut_left(size.width, 4)
            box = Box.at(sample.centre, size.width, size.height)
            canvas.draw([tag_plate(canvas.theme, box, tag, tag.code, tiny)])
            canvas.text(meaning, words, small, canvas.theme.quiet_text)


_ROW, _INDENT, _DEEPEST = 28, 12, 6
_ALONG: dict[Input, Callable[[Tree], bool]] = {Action.LEFT: Tree.back, Action.RIGHT: Tree.forward}
_ACROSS: dict[Input, int] = {Action.UP: -1, Action.DOWN: 1}


def move_text(node: Node, opens_line: bool = True) -> str:
    """A move's number, in pairs as in an export, and its cell's name."""
    position, name = node.position, cell_name(node.position.board, node.cell)
    number = (position.move_count + 1) // 2
    if position.to_move is Player.O:
        return f"{number}. {name}"
    return f"{number}\N{HORIZONTAL ELLIPSIS} {name}" if opens_line else name


def _paragraphs(first: Node, depth: int = 0) -> Iterator[tuple[int, list[Node]]]:
    """Runs of moves that no variation interrupts, each with how far it is from the main line."""
    run = []
    for node in (first, *first.continuation):
        run.append(node)
        if node is node.siblings[0] and node.siblings[1:]:
            yield depth, run
            run = []
            for other in node.siblings[1:]:
                yield from _paragraphs(other, depth + 1)
    if run:
        yield depth, run


_Row = tuple[int, dict[Node, tuple[float, float, str]]]
"""A row of `Variations`: its depth, and each move's left edge, width and text."""


def _rows_of(tree: Tree, canvas: Canvas, width: float) -> list[_Row]:
    """The tree's moves, wrapped to a width."""
    rows: list[_Row] = []
    for depth, run in _paragraphs(tree.root.children[0]) if tree.size else ():
        indent, left = min(depth, _DEEPEST), width
        for node in run:
            text = move_text(node, node is run[0])
            needed = canvas.text_width(text, SMALL_BOLD) + 12
            if left + needed > width:
                rows.append((indent, {}))
                left = indent * _INDENT
            rows[-1][1][node] = left, needed, text
            left += needed
    return rows


class Variations(Widget):
    """A tree of moves as text: the main line, with each variation indented where it branches off.

    Its scene keeps it. It scrolls to the present move whenever that changes.
    """

    key = "moves"
    repeatable = True

    def __init__(self, tree: Tree, on_step: Callable[[], object]) -> None:
        self._tree, self._on_step = tree, on_step
        self._top = self._dragged_from = self._top_at_press = 0.0
        self._dragged = False
        self._followed: object = None

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        tree, self._rows = self._tree, _rows_of(self._tree, canvas, box.width - 8)
        self._rows_shown = max(1, int(box.height // _ROW))
        if self._followed != (subject := (tree.current, box.width, box.height)):
            self._followed = subject
            row = next((at for at, (_, row) in enumerate(self._rows) if tree.current in row), 0)
            self._top = min(max(self._top, row - self._rows_shown + 1), row)
        self._top = max(0, min(self._top, len(self._rows) - self._rows_shown))
        return super().place(canvas, box)

    def moves(self) -> dict[Node, Box]:
        """The place of each move that is in sight."""
        return {
            node: Box(self.box.x + left, self.box.y + index * _ROW, width, _ROW)
            for index, (_, row) in enumerate(self._in_sight)
            for node, (left, width, _) in row.items()
        }

    def follow(self, pointer: Pointer) -> None:
        if pointer.phase is Phase.PRESS:
            self._dragged_from, self._top_at_press, self._dragged = pointer.at.y, self._top, False
        elif pointer.phase is Phase.MOVE:
            self._dragged |= abs(pointer.at.y - self._dragged_from) > SLIP
            if self._dragged:
                self._top = self._top_at_press + (self._dragged_from - pointer.at.y) / _ROW

    def click(self, at: Point) -> None:
        if not self._dragged:
            self._go_to(nearest(self.moves(), at))

    def _go_to(self, node: Node | None) -> None:
        if self._tree.go_to(node):
            self._on_step()

    def handle(self, input_: Input) -> bool:
        """An arrow that leads to no move is left to move the focus."""
        if isinstance(input_, Scroll):
            self._top += input_.notches_down
            return True
        moved = input_ in _ALONG and _ALONG[input_](self._tree)
        if input_ in _ACROSS:
            siblings = self._tree.current.siblings
            place = siblings.index(self._tree.current) + _ACROSS[input_]
            moved = 0 <= place < len(siblings) and self._tree.go_to(siblings[place])
        if moved:
            self._on_step()
        return moved

    def describe(self) -> Description:
        places = self.moves()
        moves = [
            Description(
                "button",
                sentence("Variation: {move}", move=move_text(node)) if depth else move_text(node),
                states={"current": node is self._tree.current},
                press=partial(self._go_to, node),
                key=str(id(node)),
                box=places[node],
                current=node is self._tree.current,
            )
            for depth, row in self._in_sight
            for node in row
        ]
        return Description("group", sentence("Moves"), parts=moves)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, box = canvas.theme, self.box
        if state.focused:
            canvas.rounded(box.inset(-3), theme.panel, theme.text, thickness=2)
        if not self._rows:
            hint = sentence("Play both sides to try out moves.")
            canvas.text(hint, box.cut_top(_ROW)[0], SMALL, theme.quiet_text)
        places = self.moves()
        pointed = state.pointer and nearest(places, state.pointer)
        for index, (depth, row) in enumerate(self._in_sight):
            for level in range(depth):
                canvas.fill(
                    Box(box.x + level * _INDENT + 5, box.y + index * _ROW, 1, _ROW), theme.grid
                )
            for node, (_, _, text) in row.items():
                place = places[node].inset(0, 2)
                if node is self._tree.current:
                    canvas.rounded(place, theme.background, theme.accent, 2, radius=6)
                elif node is pointed:
                    canvas.rounded(place, theme.control, radius=6)
                ink = theme.colour_of(node.position.to_move.opponent)
                canvas.text(text, place, SMALL if depth else SMALL_BOLD, ink, "centre")
        if len(self._rows) > self._rows_shown:
            step = box.height / len(self._rows)
            thumb = Box(box.right - 4, box.y + self._top * step, 4, max(8, self._rows_shown * step))
            canvas.rounded(thumb, mix(theme.panel, theme.grid, 0.9))

    @property
    def _in_sight(self) -> list[_Row]:
        return self._rows[round(self._top) :][: self._rows_shown]
