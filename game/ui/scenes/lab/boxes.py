"""MENACE's matchboxes: the wall of them all, and one of them opened."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from itertools import groupby
from math import sqrt
from operator import attrgetter
from typing import cast

from game.ai.learning.menace import BOARD, Matchbox, Menace, box_labelled, boxes_of
from game.coach import describe_layer
from game.match import Picture
from game.rules import Player
from game.ui.board import BeadPiles, BoardView, MatchboxWall, small_board
from game.ui.scenes.lab.trainer import Trainer
from game.ui.shell import PAGE_HEADER, BoardPage, Context, Page, Scene, is_roomy
from game.ui.toolkit import (
    IDLE,
    SMALL,
    STRONG,
    Button,
    Canvas,
    Choice,
    Column,
    Description,
    Drawing,
    Element,
    GridLayout,
    Layers,
    Paragraph,
    Point,
    Space,
    Status,
    Theme,
    WidgetState,
    draw_face,
)
from game.words import plural, sentence

_LEAST_LID = 64
_BORDER = 6


def _menace(trainer: Trainer) -> Menace:
    """MENACE as it is now: a last round of training may arrive after the wall opens."""
    return cast(Menace, trainer.state.learner)


class WallScene(Scene):
    """The lids of one side's boxes, on a shelf for each move."""

    help = "lab"
    focus = "side"
    pinned = PAGE_HEADER

    def __init__(self, context: Context, trainer: Trainer) -> None:
        super().__init__(context)
        self._trainer, self._side = trainer, Player.X
        self._picture = lru_cache(len(boxes_of(Player.X)))(lid_picture)

    def layout(self) -> Element:
        sides = {
            side: sentence("As {side}: {count} boxes", side=side, count=len(boxes_of(side)))
            for side in Player
        }
        about = sentence(
            "One box for each position, however it is turned or mirrored. The stronger a "
            "cell's shade, the larger its share of the beads. Choose a box to open it."
        )
        shelves = groupby(boxes_of(self._side), attrgetter("move"))
        return Page(
            self.context,
            sentence("MENACE's boxes"),
            Choice("side", sides, self._side, partial(setattr, self, "_side")).titled(
                sentence("Side")
            ),
            Paragraph(sentence("Training waits until you go back."))
            if self._trainer.running
            else None,
            Column(Paragraph(about, SMALL, quiet=True), Space()),
            [self._shelf(move, list(boxes)) for move, boxes in shelves],
            widest=1088,
        )

    def _shelf(self, move: int, boxes: list[Matchbox]) -> Element:
        lids = (
            Lid(box.label, "", partial(self._open, box), picture=partial(self._paint, box))
            for box in boxes
        )
        title = sentence("Playing {side}, move {move}", side=self._side, move=move + 1)
        return Column(
            Paragraph(title, STRONG), GridLayout(lids, least_width=_LEAST_LID, gap=0), gap=4
        )

    def _paint(self, box: Matchbox, size: int, theme: Theme) -> Drawing:
        return self._picture(box, _menace(self._trainer).beads(box), size, theme)

    def _open(self, box: Matchbox) -> None:
        self.focus = box.label
        self.context.open(OpenBoxScene(self.context, self._trainer, box))


class OpenBoxScene(Scene):
    """One box, with its beads emptied out over its position."""

    help = "lab"
    focus = "back"

    def __init__(self, context: Context, trainer: Trainer, box: Matchbox) -> None:
        super().__init__(context)
        self._trainer, self._box = trainer, box
        self._view = BoardView(context, BOARD, lambda _cell: None)

    def layout(self) -> Element:
        box, beads = self._box, _menace(self._trainer).beads(self._box)
        boxes = boxes_of(box.side)
        title = sentence("Box {number} of {count}", number=boxes.index(box) + 1, count=len(boxes))
        board = Layers(self._view.showing(Picture(box.position)), BeadPiles(self._view, box, beads))
        opened = MatchboxWall(box.position, _menace(self._trainer).used, beads)
        body = Column(
            Status(title, _describe_box(box, beads)).sized(grow=1),
            opened.sized(grow=2) if is_roomy(self.context.canvas.area) else None,
        )
        return BoardPage(self.context, board, body, [], least_body=112)


def _describe_box(box: Matchbox, beads: tuple[int, ...]) -> str:
    said = plural(
        "{player} to move, with {count:,} bead.",
        "{player} to move, with {count:,} beads.",
        sum(beads),
        player=box.side,
    )
    mirrors = sentence("An outline marks a mirror image, which shares the pile of that shape.")
    return f"{said} {mirrors}" if any(len(cells) > 1 for cells in box.colours) else said


@dataclass(kw_only=True)
class Lid(Button):
    """A box on the wall: its position, with each move shaded by its beads.

    Its key is the box's label, which has a mark or a dot for each cell.
    """

    picture: Callable[[int, Theme], Drawing]
    """Gives the lid's picture at a size in pixels."""

    def natural_height(self, canvas: Canvas, width: float) -> float:
        return width

    def describe(self) -> Description:
        name = describe_layer(box_labelled(self.key).position, 0)
        return replace(super().describe(), name=name)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        if self.box.bottom < 0 or self.box.y > canvas.area.bottom:
            return
        if state != IDLE:
            draw_face(canvas, self.box, canvas.theme.background, state, canvas.theme.accent)
        size = round((self.box.width - 2 * _BORDER) * canvas.scale)
        canvas.paste(self.picture(size, canvas.theme), self.box.corner + Point(_BORDER, _BORDER))


def lid_picture(box: Matchbox, beads: Sequence[int], size: int, theme: Theme) -> Drawing:
    shades = [
        0 if mark != "." else 0.85 * sqrt(beads[box.colour_of(cell)] / sum(beads))
        for cell, mark in enumerate(box.label)
    ]
    return small_board(box.position, None, size, theme, shades)
