"""Keypads: flat grids of keys large enough for a finger, which open beside a cube."""

from collections.abc import Iterator
from dataclasses import replace
from math import inf

from game.match import Picture
from game.rules import Board, cell_name
from game.ui.board import artwork, overlays
from game.ui.board.animation import Camera
from game.ui.board.overlays import Mark, ViewState
from game.ui.board.projection import Layout, one_layer
from game.ui.board.skins import board_shapes
from game.ui.shell import Context
from game.ui.toolkit import (
    GAP,
    ORIGIN,
    STRONG,
    TITLE,
    TOUCH,
    Box,
    Canvas,
    Image,
    Plate,
    Point,
    Polyline,
    Shape,
    Type,
    Widget,
    eased,
    mix,
)

_SECONDS = 0.22
_WIDEST_LAYER = 400
_LARGEST_KEY, _WIDEST_KEY = 64, 1.8
"""In points, and as a multiple of a key's height."""
_TOY_SHAPE = 1.4
"""About how many times as wide as high the toy is."""


class Keypad:
    """A key for each cell of one layer, facing as the cube does. The cube shrinks to make way.

    Its boxes are in points, and its layouts in pixels.
    """

    def __init__(self, context: Context, board: Board, camera: Camera, view: Widget) -> None:
        self._context, self._board, self._camera = context, board, camera
        self._view = view
        """The board's widget, whose box it shares with the cube."""
        self.layer, self.is_open = 0, False
        self._changed_at = context.now - _SECONDS

    def shares(self) -> tuple[Box, Box]:
        """Its own part of the room when it is open, and the cube's."""
        raise NotImplementedError

    def shapes(self, cube: Layout, picture: Picture, state: ViewState) -> Iterator[Shape]:
        """What it shows once it has begun to open."""
        raise NotImplementedError

    def set_open(self, is_open: bool, at_once: bool = False) -> None:
        if is_open != self.is_open:
            self.is_open, self._changed_at = is_open, self._context.now - at_once * _SECONDS

    @property
    def openness(self) -> float:
        """How far it has opened, from 0 to 1."""
        share = (self._context.now - self._changed_at) / _SECONDS
        share = 1 if self._context.settings.reduced_motion or share > 0.999 else eased(share)
        return share if self.is_open else 1 - share

    @property
    def moving(self) -> bool:
        return self.openness != self.is_open

    @property
    def cube_box(self) -> Box:
        return self.shares()[1]

    def keys(self) -> dict[int, Box]:
        """Each cell's key. The row in front on the cube is the lowest here."""
        side, first = self._board.side, self.layer * self._board.side**2
        square = one_layer(self._board, Box(0, 0, side, side), self.layer, self._camera.pose.yaw)
        boxes = self.shares()[0].grid(side, side)
        places = {cell: square.centre_of(cell) for cell in range(first, first + side**2)}
        return {cell: boxes[int(y) * side + int(x)] for cell, (x, y) in places.items()}

    def cell_at(self, point: Point) -> int | None:
        return next((cell for cell, box in self.keys().items() if point in box), None)

    def _key_name(self, cell: int) -> str:
        return cell_name(self._board, cell).partition(".")[0]


class LayerKeypad(Keypad):
    """One layer of a glass cube, which a tap lifts out and lays flat."""

    @property
    def layout(self) -> Layout:
        square = self.shares()[0].scaled(self._context.canvas.scale)
        return one_layer(self._board, square, self.layer, self._camera.pose.yaw)

    @property
    def header(self) -> Box:
        """The layer's name, and a cross. A tap anywhere but on a key or the cube puts it back."""
        square = self.shares()[0]
        return Box(square.x, square.y - TOUCH - GAP / 2, square.width, TOUCH)

    def shares(self) -> tuple[Box, Box]:
        box, header = self._view.box, TOUCH + GAP / 2
        size = min(_WIDEST_LAYER, max(192, box.width * 0.56), box.height - header - GAP)
        size = max(size, 4 * TOUCH)
        square = Box(box.right - size - 2, box.centre.y + (header - GAP / 2 - size) / 2, size, size)
        return square, box.cut_right(size + 2, GAP)[1].inset(1)

    def shapes(self, cube: Layout, picture: Picture, state: ViewState) -> Iterator[Shape]:
        canvas, corners = self._context.canvas, cube.corners_of(self.layer)
        theme = canvas.theme
        yield Polyline(inf, [*corners, corners[0]], theme.accent, 2.5 * canvas.scale)
        layout = replace(cube, solidity=0).toward(self.layout, self.openness)
        yield from board_shapes(canvas, layout, picture, replace(state, labelled=False))
        if self.moving:
            return
        close, title = self.header.cut_right(TOUCH)
        name = self._board.layer_name(self.layer)
        yield Plate(-inf, title, name, STRONG, theme.accent, align="left")
        yield Plate(
            -inf, close, "\N{MULTIPLICATION SIGN}", TITLE, None, theme.control, theme.border
        )
        for cell, key in self.keys().items():
            if state.labelled and not picture.position.mark_at(cell):
                corner = key.inset(4, 2).cut_top(16)[0]
                yield Plate(-inf, corner, self._key_name(cell), ink=theme.quiet_text, align="left")


class PegKeypad(Keypad):
    """The pegs from above, each key showing its stack. It is open while a finger is playing."""

    def shares(self) -> tuple[Box, Box]:
        """It lies below the toy or beside it, whichever leaves the toy larger."""
        box, side = self._view.box, self._board.side
        key = min(_LARGEST_KEY, max(box.width, box.height) * 0.4 / side, box.height / side)
        size = side * max(TOUCH, key)
        below, above = box.cut_bottom(size, GAP / 2)
        beside, left = box.cut_right(size, GAP / 2)
        if min(above.width, above.height * _TOY_SHAPE) > min(left.width, left.height * _TOY_SHAPE):
            return Box.at(below.centre, min(box.width, size * _WIDEST_KEY), size), above
        return Box.at(beside.centre, size, max(size, min(box.height, size * 1.25))), left

    def shapes(self, cube: Layout, picture: Picture, state: ViewState) -> Iterator[Shape]:
        if self.moving:  # The toy must first make way for it.
            return
        canvas, marks = self._context.canvas, overlays.marks(picture, state)
        for cell, key in self.keys().items():
            yield from self._key(canvas, cell, key.inset(1), picture, state)
            yield from self._stack(canvas, cell, key.inset(1, 3).scaled(canvas.scale), marks)
            if tag := picture.tags.get(picture.position.landing(cell)):
                type_ = Type(11 / canvas.text_zoom, bold=True)
                size = overlays.tag_box(canvas, ORIGIN, tag.code, type_)
                corner = key.inset(3).cut_right(size.width)[0].cut_top(size.height)[0]
                yield overlays.tag_plate(canvas.theme, corner, tag, tag.code, type_)

    def _key(
        self, canvas: Canvas, cell: int, box: Box, picture: Picture, state: ViewState
    ) -> Iterator[Shape]:
        theme, position, cells = canvas.theme, picture.position, self._board.peg_of(cell)
        face = theme.background if position.mark_at(cell) else theme.slab
        edge, width, landing = mix(theme.border, theme.grid, 0.6), 1, position.landing(cell)
        if picture.last_move is not None and picture.last_move in cells:
            edge, width = theme.colour_of(position.mark_at(picture.last_move)), 2
        if tint := picture.tints.get(landing):
            face = mix(face, theme.colour_of(tint.player), tint.strength)
        if landing in picture.rings:
            edge, width = theme.colour_of(picture.rings[landing]), 3
        if state.cursor in cells:
            face, edge, width = mix(face, theme.accent, 0.3), theme.text, 2
        yield Plate(0, box, fill=face, outline=edge, thickness=width, radius=6)
        if state.labelled and box.width > 1.2 * TOUCH:
            corner = Box(box.x + 3, box.y + 2, box.width / 2 - 8, 16)
            ink = theme.quiet_text if face == theme.slab else theme.text
            yield Plate(0, corner, self._key_name(cell), ink=ink, align="left")

    def _stack(
        self, canvas: Canvas, cell: int, box: Box, marks: dict[int, Mark]
    ) -> Iterator[Shape]:
        theme, step = canvas.theme, box.height / self._board.layers
        foot, top = Point(box.centre.x, box.bottom), Point(box.centre.x, box.y + step / 2)
        peg = artwork.peg(artwork.wood_colours(theme).post, box.height - 2)
        yield Image(0, peg, foot - Point(0, 2))
        for level, each in enumerate(reversed(self._board.peg_of(cell))):
            if mark := marks.get(each):
                colour, rest = theme.colour_of(mark.player), foot - Point(0, (level + 0.5) * step)
                bead = artwork.bead(mark.player, colour, step * 1.35, mark.opacity)
                yield Image(0, bead, rest.toward(top, mark.height))
