"""MENACE's beads, laid over the 3x3 board."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import ceil

from game.learning.boxes import Box as Matchbox
from game.ui.board.view import BoardView
from game.ui.canvas import Canvas
from game.ui.geometry import Box, Point
from game.ui.theme import BEAD_COLOURS, GAP, HEADING, SMALL_BOLD, Type
from game.ui.widgets.widget import UNATTENDED, Attention, Widget

_IN_A_ROW = 5
_LARGEST_PILE = 15


@dataclass
class _OverBoard(Widget):
    view: BoardView

    def __post_init__(self) -> None:
        self.box = self.view.box

    def cell_box(self, canvas: Canvas, cell: int) -> Box:
        layout = self.view.layout
        size = abs(layout.across)
        return Box.at(layout.centre_of(cell), size, size).scaled(1 / canvas.scale)


@dataclass
class BeadPiles(_OverBoard):
    """A box emptied out: each colour's beads, and their number, on the cells that it stands for."""

    matchbox: Matchbox
    beads: Sequence[int]

    def draw(self, canvas: Canvas, attention: Attention = UNATTENDED) -> None:
        # Too many to draw are shown in proportion.
        per_bead = max(1, max(self.beads) / _LARGEST_PILE)
        for colour, (cells, count) in enumerate(
            zip(self.matchbox.colours, self.beads, strict=True)
        ):
            for cell in cells:
                box = self.cell_box(canvas, cell)
                number, tray = box.inset(box.width * 0.12).cut_bottom(box.height * 0.26)
                _draw_pile(canvas, tray, colour, min(_LARGEST_PILE, ceil(count / per_bead)))
                ink = canvas.theme.text if count else canvas.theme.quiet_text
                canvas.text(f"{count:,}", number, _type_for(box), ink, "centre")


@dataclass
class DrawnBeads(_OverBoard):
    """In the corner of each of MENACE's marks, the bead that chose it, and what that earned."""

    drawn: Mapping[int, tuple[int, str]]
    """By cell: a colour, and a few characters."""

    def draw(self, canvas: Canvas, attention: Attention = UNATTENDED) -> None:
        for cell, (colour, words) in self.drawn.items():
            box = self.cell_box(canvas, cell)
            type_ = _type_for(box)
            height = type_.line_height + 2
            width = height + (canvas.text_width(words, type_) + GAP if words else 0)
            tag = Box(box.x + box.width * 0.06, box.y + box.height * 0.06, width, height)
            canvas.rounded(tag, canvas.theme.background, radius=height)
            bead, label = tag.cut_left(height)
            _draw_bead(canvas, bead.centre, height * 0.66, colour)
            canvas.text(words, label, type_)


def _type_for(cell: Box) -> Type:
    return HEADING if cell.width >= 128 else SMALL_BOLD


def _draw_pile(canvas: Canvas, tray: Box, colour: int, count: int) -> None:
    pitch = tray.width / _IN_A_ROW
    for bead in range(count):
        row, place = divmod(bead, _IN_A_ROW)
        in_row = min(_IN_A_ROW, count - row * _IN_A_ROW)
        across = tray.centre.x + (place - (in_row - 1) / 2) * pitch
        _draw_bead(canvas, Point(across, tray.bottom - (row + 0.6) * pitch), pitch * 0.9, colour)


def _draw_bead(canvas: Canvas, centre: Point, size: float, colour: int) -> None:
    canvas.sprite("bead", centre, size, BEAD_COLOURS[colour])
