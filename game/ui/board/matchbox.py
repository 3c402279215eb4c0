"""MENACE as a thing: a wall of matchboxes, and the one that is taken down and slid open."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

from game.ai.learning.menace import box_for, boxes_of
from game.rules import Position
from game.ui.board.diagrams import draw_bead, small_board
from game.ui.toolkit import (
    GAP,
    HEADING,
    IDLE,
    SMALL,
    Box,
    Canvas,
    Colour,
    Description,
    Drawing,
    Point,
    Widget,
    WidgetState,
    eased,
    mix,
    rounded_rect,
)
from game.words import sentence

_CARD, _PALE_CARD, _DARK_CARD, _STRIKER = "#d98f4e", "#efd3a6", "#a9642c", "#5d3418"
_COLUMNS, _ROWS = 19, 16
_ACROSS, _MOST_BEADS = 6, 36
"""The beads in a row of the tray, and in all of it. More are shown in proportion."""

_label = lru_cache(4)(small_board)


@dataclass
class MatchboxWall(Widget):
    """The boxes of the side to move, with the one for `position` in front of them."""

    position: Position
    used: Collection[str]
    """The labels of the boxes whose beads have changed, which are darker."""
    beads: Sequence[int] = ()
    """What the box holds. With none, it stays shut."""
    drawn: int | None = None
    reward: str = ""
    opened: float = 1
    """From 0 to 1, as the box leaves the wall and then slides open."""
    lifted: float = 1
    """From 0 to 1, as the drawn bead leaves the tray."""

    def __post_init__(self) -> None:
        self._boxes, matchbox = boxes_of(self.position.to_move), box_for(self.position)
        assert matchbox
        self._number = [each.label for each in self._boxes].index(matchbox.label)

    def describe(self) -> Description:
        count = len(self._boxes)
        name = sentence("Box {number} of {count}", number=self._number + 1, count=count)
        return Description("img", name)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        room = self.box.inset(GAP)
        if room.width > 1.5 * room.height:
            wall, desk = room.cut_left(room.width * 0.34, GAP)
        else:
            room = Box.at(room.centre, room.width, min(room.height, room.width * 1.15))
            wall, desk = room.cut_top(room.height * 0.44, GAP)
        slot = self._draw_wall(canvas, wall)
        caption, desk = desk.cut_bottom(SMALL.line_height)
        canvas.text(self.describe().name, caption, SMALL, canvas.theme.quiet_text, "centre")
        height = min(desk.height / 1.5, desk.width / 2.35)
        come, slid = eased(2 * self.opened), eased(2 * self.opened - 1) * bool(self.beads)
        rest = Point(desk.centre.x - 0.52 * height * slid, desk.centre.y + height * 0.2)
        size = slot.height + (height - slot.height) * come
        sleeve = Box.at(slot.centre.toward(rest, come), 1.25 * size, size)
        if slid:
            self._draw_tray(canvas, sleeve, slid)
        self._draw_sleeve(canvas, sleeve)
        canvas.moving |= min(self.opened, self.lifted) < 1

    def _draw_wall(self, canvas: Canvas, wall: Box) -> Box:
        """Returns the gap that the box has left."""
        theme, inner = canvas.theme, wall.inset(4)
        canvas.rounded(wall, _STRIKER, radius=6)
        colours = tuple(_CARD if each.label in self.used else _PALE_CARD for each in self._boxes)
        size = (Point(inner.width, inner.height) * canvas.scale).rounded()
        canvas.paste(_fronts(colours, size), inner.corner)
        slot = inner.grid(_COLUMNS, _ROWS)[self._number]
        canvas.rounded(slot.inset(-3), theme.on_accent, theme.accent, 3, 4)
        return slot

    def _draw_sleeve(self, canvas: Canvas, sleeve: Box) -> None:
        radius = sleeve.height / 16
        edge, lid = sleeve.cut_bottom(sleeve.height * 0.18)
        canvas.rounded(sleeve, _DARK_CARD, radius=radius)
        canvas.rounded(lid, _CARD, radius=radius)
        canvas.rounded(edge.inset(edge.width * 0.08, edge.height * 0.24), _STRIKER, radius=2)
        label = Box.at(lid.centre, lid.height * 0.86, lid.height * 0.86)
        pixels = max(1, round(label.width * canvas.scale))
        canvas.paste(_label(self.position, None, pixels, canvas.theme), label.corner)

    def _draw_tray(self, canvas: Canvas, sleeve: Box, slid: float) -> None:
        unit, theme = sleeve.height, canvas.theme
        tray = Box.at(sleeve.centre + Point(1.06 * unit * slid, 0), 1.2 * unit, 0.94 * unit)
        top = tray.cut_bottom(unit * 0.15)[1]
        canvas.rounded(tray, mix(_PALE_CARD, _DARK_CARD, 0.45), radius=unit / 20)
        canvas.rounded(top, theme.panel, _PALE_CARD, unit / 24, unit / 20)
        floor = top.cut_right(unit * 1.02)[0].inset(unit * 0.07, unit * 0.06)
        kinds = [
            kind
            for kind, count in enumerate(self.beads)
            for _ in range(ceil(count / max(1, sum(self.beads) / (_MOST_BEADS - len(self.beads)))))
        ]
        across = _ACROSS if len(kinds) > 12 else 4
        spots = floor.grid(across, max(3, ceil(len(kinds) / across)))
        size = 0.88 * min(spots[0].width, spots[0].height)
        taken = None if self.drawn is None else kinds.index(self.drawn)
        for place, kind in enumerate(kinds):
            if place != taken:
                draw_bead(canvas, spots[place].centre, size, kind)
        if taken is not None:
            share, above = eased(self.lifted), Point(floor.centre.x, sleeve.y - unit * 0.22)
            centre = spots[taken].centre.toward(above, share)
            draw_bead(canvas, centre, size + (unit * 0.36 - size) * share, kinds[taken])
            words = Box.at(above + Point(unit * 0.2 + 24, 0), 48, HEADING.line_height)
            canvas.text(self.reward, words, HEADING)


@lru_cache(2)
def _fronts(colours: Sequence[Colour], size: Point) -> Drawing:
    whole = Box(0, 0, *size)
    fronts = zip(whole.grid(_COLUMNS, _ROWS), colours, strict=False)
    return Drawing("".join(rounded_rect(box.inset(0.7), 1.5, each) for box, each in fronts), whole)
