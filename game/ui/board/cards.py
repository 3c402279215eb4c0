"""Cards that show a still board: a board to choose, a puzzle to open, or a way to make a line."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from game.match import Picture, Stroke
from game.records import CROWN_LEVELS
from game.rules import Board, Line, Player, Position, cell_name, mask_of
from game.ui.board import skins
from game.ui.board.animation import Pose
from game.ui.board.overlays import ViewState
from game.ui.toolkit import (
    GAP,
    IDLE,
    SMALL_BOLD,
    STRONG,
    Box,
    Button,
    Canvas,
    Colour,
    Decoration,
    Description,
    Group,
    Image,
    Point,
    Theme,
    Type,
    Widget,
    WidgetState,
    draw_face,
    listed,
    mix,
)
from game.words import plural, sentence

_TALLEST = 1.3
"""As a multiple of the width. A cube stretches to fill its box, and would become a tower."""


@cache
def _showpiece(board: Board) -> Picture:
    position = Position.after(board, board.showpiece.split())
    lines = (Stroke(line, player) for player in Player for line in position.lines_of(player))
    return Picture(position, strokes=tuple(lines))


@dataclass
class StillBoard(Decoration):
    """A board that takes no input."""

    picture: Picture
    ground: Colour

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        box = self.box
        rect = canvas.pixels(Box.at(box.centre, box.width, min(box.height, _TALLEST * box.width)))
        art = _still(canvas, canvas.theme, Box(0, 0, *rect.size), self.picture, self.ground)
        canvas.draw([Image(0, art, Point(*rect.topleft))])


@lru_cache(16)
def _still(canvas: Canvas, theme: Theme, bounds: Box, picture: Picture, ground: Colour) -> Group:
    """The `theme` is the canvas's present one, so that each has its own image."""
    layout = Pose(turning=1).layout(picture.position.board, bounds, 0)
    figures = skins.figures(canvas, layout, picture, ViewState())
    return Group(list(figures), bounds, ground)


@dataclass(kw_only=True)
class BoardCard(Button):
    """A board to choose, shown as a picture of itself, with the crowns that are won on it."""

    board: Board
    chosen: bool
    crowns: Collection[str]

    def describe(self) -> Description:
        crowns = plural("{count} crown", "{count} crowns", len(self.crowns))
        name, states = listed(self.label, self.board.blurb(), crowns), {"pressed": self.chosen}
        return replace(super().describe(), name=name, states=states)

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme, box = canvas.theme, self.box
        ground = mix(theme.panel, theme.accent, 0.12) if self.chosen else theme.panel
        ground = draw_face(
            canvas, box, ground, state, theme.accent if self.chosen else theme.border
        )
        large = box.height >= 90
        if box.width > box.height:
            inner = box.inset(GAP if large else 4)
            picture, words = inner.cut_left(min(inner.height, 0.42 * inner.width), 2)
            words = Box.at(words.centre, words.width, 52 if large else 40)
        else:
            words, picture = box.inset(3, 4).cut_bottom(36)
        crowns, title = words.cut_bottom(20 if large else 12)
        StillBoard(_showpiece(self.board), ground, box=picture).draw(canvas)
        canvas.text(self.label, title, Type(18, bold=True) if large else SMALL_BOLD, align="centre")
        places = Box.at(crowns.centre, min(crowns.width, 100), 0).grid(len(CROWN_LEVELS))
        for level, place in zip(CROWN_LEVELS, places, strict=True):
            won = level in self.crowns  # An empty place is smaller, as well as paler.
            colour = theme.gold if won else mix(ground, theme.grid, 0.4)
            canvas.sprite("icons/crown", place.centre, place.width * (1 if won else 0.7), colour)


@dataclass(kw_only=True)
class PuzzleCard(Button):
    """A puzzle to open, shown as its position."""

    picture: Picture
    done: bool

    def describe(self) -> Description:
        board, done = self.picture.position.board.title(), sentence("Finished") * self.done
        return replace(super().describe(), name=listed(self.label, board, done))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        if self.box.bottom < 0 or self.box.y > canvas.area.bottom:
            return
        theme = canvas.theme
        ground = mix(theme.panel, theme.accent, 0.16) if self.done else theme.panel
        ground = draw_face(canvas, self.box, ground, state, theme.border)
        title, rest = self.box.inset(GAP).cut_bottom(canvas.line_height(STRONG), GAP)
        StillBoard(self.picture, ground, box=rest).draw(canvas)
        canvas.text(self.label, title, STRONG, align="centre")
        if self.done:
            canvas.sprite("icons/tick", title.cut_right(20)[0].centre, 20, theme.accent)


class LineExample(NamedTuple):
    """One of the ways that a line can run, for pictures of the rules."""

    title: str
    board: Board
    line: Line

    @property
    def picture(self) -> Picture:
        """On pegs, X's beads rest on O's."""
        board, marks = self.board, mask_of(self.line)
        below = {each for cell in self.line for each in board.peg_of(cell) if each > cell}
        supports = mask_of(below) & ~marks if skins.skin_of(board).picks == "pegs" else 0
        spotlight = None if board.points(0, 0) is None else self.line
        return Picture(Position(board, marks, supports, Player.X), spotlight=spotlight)


def line_examples(board: Board) -> list[LineExample]:
    steps, last = range(board.side), board.side - 1
    if skins.skin_of(board).picks == "pegs":
        places = {
            sentence("On one level"): [(last, last, step) for step in steps],
            sentence("Up a peg"): [(step, last, 0) for step in steps],
            sentence("Like stairs"): [(step, last, step) for step in steps],
            sentence("Corner to corner"): [(last - step, last - step, step) for step in steps],
        }
    elif board.is_cube:
        places = {
            sentence("In a layer"): [(0, last, step) for step in steps],
            sentence("Straight down"): [(step, last, 0) for step in steps],
            sentence("Slanting"): [(step, last, step) for step in steps],
            sentence("Corner to corner"): [(step, last - step, step) for step in steps],
        }
    else:
        places = {
            sentence("Across"): [(0, 1, step) for step in steps],
            sentence("Down"): [(0, step, 1) for step in steps],
            sentence("Slanting"): [(0, step, step) for step in steps],
        }
    return [
        LineExample(title, board, tuple(sorted(board.cell_at(*place) for place in line)))
        for title, line in places.items()
    ]


@dataclass
class ExampleCard(Widget):
    example: LineExample
    lit: bool = False

    def describe(self) -> Description:
        title, board, line = self.example
        return Description("img", listed(title, *(cell_name(board, cell) for cell in line)))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        theme = canvas.theme
        outline = theme.accent if self.lit else theme.border
        canvas.rounded(self.box, theme.panel, outline, thickness=2 if self.lit else 1)
        type_ = STRONG if self.box.width >= 150 else SMALL_BOLD
        title, rest = self.box.inset(4, 6).cut_bottom(canvas.line_height(type_), 2)
        canvas.text(self.example.title, title, type_, align="centre")
        StillBoard(self.example.picture, theme.panel, box=rest.inset(GAP / 2, 2)).draw(canvas)
