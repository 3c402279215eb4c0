"""Diagrams of how the computer thinks on 3x3: MENACE's beads, and minimax's tree of boards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from math import ceil

from game.ai.learning.menace import BEAD_SHAPES, Matchbox
from game.ai.minimax import (
    DiagramNode,
    NodeState,
    NodeVisit,
    Path,
    aim_of,
    diagram,
    source,
    spotlight,
)
from game.coach import describe_layer
from game.rules import Position, cell_name
from game.ui.board.artwork import faded
from game.ui.board.view import BoardView
from game.ui.toolkit import (
    BEAD_COLOURS,
    DECORATION,
    GAP,
    HEADING,
    IDLE,
    SMALL,
    SMALL_BOLD,
    Action,
    Box,
    Canvas,
    Colour,
    Description,
    Drawing,
    Input,
    Paragraph,
    Point,
    Theme,
    Type,
    Widget,
    WidgetState,
    eased,
    listed,
    mix,
    polyline,
    rounded_rect,
    upright_sprite,
)
from game.words import plural, sentence

_IN_A_ROW = 5
_LARGEST_PILE = 15
_FAINT = 0.3


@dataclass
class _OverBoard(Widget):
    """A widget that draws on the cells of a board view, wherever that is placed."""

    view: BoardView

    @property
    def edge(self) -> Box:
        """Where its description lies, so that a finger still finds the cells."""
        return self.view.box.cut_top(GAP)[0]

    def cell_box(self, canvas: Canvas, cell: int) -> Box:
        layout = self.view.layout
        size = abs(layout.across)
        return Box.at(layout.centre_of(cell), size, size).scaled(1 / canvas.scale)


@dataclass
class BeadPiles(_OverBoard):
    """A box emptied out: a pile for each colour, and an outline on each cell that mirrors it."""

    matchbox: Matchbox
    beads: Sequence[int]
    taken: int | None = None
    """The colour drawn, once MENACE has moved: the piles fade, and this one is a bead short."""

    def describe(self) -> Description:
        board = self.view.layout.board
        piles = [
            plural(
                "{cell}: {count} bead", "{cell}: {count} beads", count, cell=cell_name(board, cell)
            )
            for (cell, *_), count in zip(self.matchbox.colours, self.beads, strict=True)
        ]
        return Description("img", listed(*piles), box=self.edge)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        # Too many to draw are shown in proportion.
        per_bead = max(1, max(self.beads) / _LARGEST_PILE)
        picture = self.view.picture
        opacity = 1 if self.taken is None else _FAINT
        for colour, (cell, *mirrors) in enumerate(self.matchbox.colours):
            if picture and picture.position.mark_at(cell):
                continue
            box, count = self.cell_box(canvas, cell), self.beads[colour]
            number, tray = box.inset(box.width * 0.12).cut_bottom(box.height * 0.26)
            pitch = tray.width / _IN_A_ROW
            spots = _pile(tray, pitch, min(_LARGEST_PILE, ceil(count / per_bead)))
            for spot in spots[:-1] if colour == self.taken else spots:
                draw_bead(canvas, spot, pitch * 0.9, colour, opacity)
            if self.taken is None:
                ink = canvas.theme.text if count else canvas.theme.quiet_text
                canvas.text(f"{count:,}", number, _type_for(box), ink, "centre")
                for mirror in mirrors:  # Small and hollow, so that nobody counts it as a bead.
                    centre = self.cell_box(canvas, mirror).centre
                    draw_bead(canvas, centre, pitch * 0.7, colour, hollow=True)


@dataclass
class DrawnBeads(_OverBoard):
    """Above each of MENACE's marks, the bead that chose it, and what that earned."""

    drawn: Mapping[int, tuple[int, str]]
    """By cell: a colour, and a few characters."""

    def describe(self) -> Description:
        board = self.view.layout.board
        beads = [f"{cell_name(board, cell)} {words}" for cell, (_, words) in self.drawn.items()]
        name = sentence("Beads that MENACE drew: {beads}", beads=listed(*beads))
        return Description("img", name, box=self.edge) if beads else DECORATION

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        for cell, (colour, words) in self.drawn.items():
            box = self.cell_box(canvas, cell)
            type_ = _type_for(box)
            height = min(type_.line_height + 2, box.height * 0.24)
            width = height + (canvas.text_width(words, type_) + GAP if words else 0)
            tag = Box.at(Point(box.centre.x, box.y + box.height * 0.04), width, height)
            canvas.rounded(tag, canvas.theme.background, radius=height)
            bead, label = tag.cut_left(height)
            draw_bead(canvas, bead.centre, height * 0.75, colour)
            canvas.text(words, label, type_)


def _type_for(cell: Box) -> Type:
    return HEADING if cell.width >= 128 else SMALL_BOLD


def _pile(tray: Box, pitch: float, count: int) -> list[Point]:
    """Where each bead lies, from the bottom row up."""
    spots = []
    for bead in range(count):
        row, place = divmod(bead, _IN_A_ROW)
        in_row = min(_IN_A_ROW, count - row * _IN_A_ROW)
        across = tray.centre.x + (place - (in_row - 1) / 2) * pitch
        spots.append(Point(across, tray.bottom - (row + 0.6) * pitch))
    return spots


def draw_bead(
    canvas: Canvas,
    centre: Point,
    size: float,
    colour: int,
    opacity: float = 1,
    hollow: bool = False,
) -> None:
    bead = _bead(colour, max(1, round(size * canvas.scale)), hollow)
    canvas.paste(faded(bead, opacity), Box.at(centre, size, size).corner)


@lru_cache(4 * len(BEAD_COLOURS))
def _bead(colour: int, pixels: int, hollow: bool) -> Drawing:
    outline = 'transform="translate(8 8) scale(.84)" fill="none" stroke-width="10" stroke'
    paint = outline if hollow else "fill"
    path = f'<path d="{BEAD_SHAPES[colour]}" {paint}="{BEAD_COLOURS[colour]}"/>'
    return Drawing(f'<g transform="scale({pixels / 100})">{path}</g>', Box(0, 0, pixels, pixels))


def small_board(
    position: Position,
    latest: int | None,
    size: int,
    theme: Theme,
    shades: Sequence[float] = (0,) * 9,
) -> Drawing:
    """A 3x3 board `size` pixels wide, with the latest move tinted, and each cell shaded."""
    pitch, tile = size * 0.31, size * 0.31 * 0.92
    centres = [
        Point(size / 2, size / 2) + Point(cell % 3 - 1, cell // 3 - 1) * pitch for cell in range(9)
    ]
    shapes = [rounded_rect(Box(0, 0, size, size), size / 8, theme.panel)]
    plain = mix(theme.panel, theme.grid, 0.26)
    for cell, centre in enumerate(centres):
        mark, ground = position.mark_at(cell), mix(plain, theme.accent, shades[cell])
        if cell == latest:
            ground = mix(theme.panel, theme.colour_of(mark), 0.38)
        shapes.append(rounded_rect(Box.at(centre, tile, tile), tile / 8, ground))
        if mark:
            shapes.append(upright_sprite(mark.lower(), theme.colour_of(mark), centre, pitch * 0.68))
    for line in position.winning_lines:
        shapes.append(polyline([centres[line[0]], centres[line[-1]]], theme.text, size / 26))
    return Drawing("".join(shapes), Box(0, 0, size, size))


def _draw_badge(canvas: Canvas, spot: DiagramNode, board: Box) -> None:
    """A settled score is filled in, and the best so far is only outlined."""
    theme, height = canvas.theme, SMALL.line_height
    width = min(32, max(28, board.width))
    badge = Box.at(Point(board.centre.x, board.bottom + height / 2 - 1), width, height)
    match spot.state:
        case NodeState.PRUNED:
            canvas.sprite("icons/scissors", badge.centre + Point(0, 2), 16, theme.quiet_text)
        case NodeState.TWIN:
            canvas.text("=", badge, SMALL_BOLD, theme.quiet_text, "centre")
        case NodeState.OPEN:
            canvas.rounded(badge, theme.background, theme.quiet_text, radius=height / 2)
            canvas.text(str(spot.score or "?"), badge, SMALL_BOLD, align="centre")
        case _ if spot.score:
            colours = {(1, 1): theme.x, (-1, -1): theme.o}
            canvas.rounded(badge, colours.get(spot.score, theme.quiet_text), radius=height / 2)
            canvas.text(str(spot.score), badge, SMALL_BOLD, theme.background, "centre")


_GUTTER = 84
_BELOW = 38
"""Under each board: its score, and the lines to the next row."""
_FADED = {NodeState.WAITING: 0.65, NodeState.PRUNED: 0.4, NodeState.TWIN: 0.4}


class GameTree(Widget):
    """Minimax's tree, in small boards. It lasts as long as its scene, to keep its pictures."""

    key = "tree"

    def __init__(self, go_to: Callable[[int], None]) -> None:
        self._go_to = go_to
        self._picture = lru_cache(256)(small_board)
        self._curve = lru_cache(128)(_curve)

    def showing(self, root: NodeVisit, step: int, arrived: float) -> "GameTree":
        """`arrived` is how far a score that is being carried up has come, from 0 to 1."""
        self._root, self._step, self._here = root, step, spotlight(root, step).path
        self._source, self._arrived = source(root, step), arrived
        return self

    def place(self, canvas: Canvas, box: Box) -> list[Widget]:
        root, step = self._root, self._step
        self._wide = box.width >= 560
        room = box.inset(GAP / 2).cut_left(_GUTTER * self._wide)[1]
        columns = int(room.width // (54 if self._wide else 42))
        self._spots = {spot.path: spot for spot in diagram(root, step, columns)}
        self.places = self._lay_out(room, len(root.node.position.legal_moves()) + 1)
        """Of the boards in view."""
        return super().place(canvas, box)

    def _lay_out(self, room: Box, most_rows: int) -> dict[Path, Box]:
        """If the rows do not all fit, those around the present board are shown."""
        rows = min(most_rows, max(3, int(room.height // (96 if self._wide else 76))))
        deepest = max(map(len, self._spots))
        first_row = max(0, min(deepest + 1 - rows, len(self._here) - rows // 2))
        height = min(176, (room.height + _BELOW / 2) / rows)
        top = room.centre.y - (rows * height - _BELOW / 2) / 2
        shown = [spot for spot in self._spots.values() if 0 <= len(spot.path) - first_row < rows]
        columns = 2 * max(abs(spot.across) for spot in shown) + 1
        pitch = min(height, room.width / columns)
        size = min(0.86 * pitch, height - _BELOW, 0.66 * height)
        return {
            spot.path: Box(
                room.centre.x + spot.across * pitch - size / 2,
                top + (len(spot.path) - first_row) * height,
                size,
                size,
            )
            for spot in shown
        }

    def click(self, at: Point) -> None:
        if spot := self._spot_at(at):
            self._go_to(spot.leads_to)

    def handle(self, input_: Input) -> bool:
        if input_ is Action.CONFIRM:
            self._go_to(self._step + 1)
        return input_ is Action.CONFIRM

    def _spot_at(self, at: Point) -> DiagramNode | None:
        path, box = min(self.places.items(), key=lambda place: abs(place[1].centre - at))
        return self._spots[path] if at in box.inset(-2 * GAP) else None

    def describe(self) -> Description:
        board = describe_layer(self._spots[self._here].position, 0)
        name = sentence("Next step in the search tree. On the present board: {board}", board=board)
        return Description("button", name, press=lambda: self._go_to(self._step + 1))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme = canvas.theme
        if state.focused:
            canvas.rounded(self.box, theme.background, theme.border, radius=16)
        self._draw_captions(canvas)
        edges = [(*self._edge_style(path, theme), path) for path in self.places if path]
        for width, colour, path in sorted(edges):
            if parent := self.places.get(path[:-1]):
                badged = self._spots[path[:-1]].state is not NodeState.WAITING
                start = Point(parent.centre.x, parent.bottom + 14 * badged)
                reach = Point(self.places[path].centre.x, self.places[path].y) - start
                curve = self._curve((reach * canvas.scale).rounded(), colour, width * canvas.scale)
                canvas.paste(curve, start)
        pointed = self._spot_at(state.pointer) if state.pointer else None
        for path, box in self.places.items():
            spot = self._spots[path]
            if path == self._here or spot is pointed:
                ring = theme.accent if path == self._here else theme.text
                canvas.rounded(box.inset(-3), theme.background, ring, 2, box.width / 8 + 3)
            cell, size = path[-1] if path else None, round(box.width * canvas.scale)
            picture = self._picture(spot.position, cell, size, theme)
            canvas.paste(faded(picture, _FADED.get(spot.state, 1)), box.corner)
            _draw_badge(canvas, spot, box)
        if self._source in self.places and self._arrived < 1:
            below, end = self.places[self._source], self.places[self._here]
            centre = below.centre.toward(end.centre, eased(self._arrived))
            _draw_badge(canvas, self._spots[self._source], Box.at(centre, end.width, end.height))
            canvas.moving = True

    def _edge_style(self, path: Path, theme: Theme) -> tuple[float, Colour]:
        """The way to the present board stands out, and so does each board's best move."""
        spot = self._spots[path]
        if path in (self._here[: len(path)], self._source):
            return 3, theme.accent
        if self._spots[path[:-1]].best == path[-1]:
            return 2.5, theme.colour_of(spot.position.to_move.opponent)
        return 1.25, mix(theme.background, theme.grid, _FADED.get(spot.state, 1))

    def _draw_captions(self, canvas: Canvas) -> None:
        rows = {len(path): (self._spots[path], box) for path, box in self.places.items()}
        for (spot, above), (_, below) in pairwise(rows[row] for row in sorted(rows) if self._wide):
            between = (above.bottom + below.y) / 2 - SMALL.line_height
            box = Box(self.box.x + GAP, between, _GUTTER - 4, 3 * SMALL.line_height)
            Paragraph(aim_of(spot.position.to_move), SMALL, quiet=True, box=box).draw(canvas)


def _curve(reach: Point, colour: Colour, width: float) -> Drawing:
    """An edge of the tree, from the origin: down, across and down again."""
    shares = [index / 24 for index in range(25)]
    points = [Point(reach.x * eased(t), reach.y * t * (1.5 - 1.5 * t + t * t)) for t in shares]
    return Drawing(polyline(points, colour, width), Box.around(points).inset(-width))
