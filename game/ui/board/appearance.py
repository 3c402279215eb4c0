"""How each cell and line of a picture looks at this moment, whichever view draws it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from game.play.picture import Picture, Tint
from game.rules.grid import Line, cells_of, mask_of
from game.rules.position import Player
from game.ui.drawing.theme import Colour, Theme

_GHOST_OPACITY, _DIMMED_OPACITY = 0.45, 0.3


@dataclass(frozen=True)
class ViewState:
    """What the view adds to a picture: the cursor, and how far each animation has got."""

    cursor: int | None = None
    open_lines: tuple[Line, ...] = ()
    landing: Mapping[int, float] = field(default_factory=dict)
    win_drawn: float = 1
    labelled: bool = True
    ground: Colour | None = None
    """What the shadows fall on, if not the background."""


class Mark(NamedTuple):
    player: Player
    opacity: float
    height: float = 0
    """How far it has still to fall, from 1 to 0."""
    lit: float = 0
    """How far a winning line has lit it, from 0 to 1."""


class Ring(NamedTuple):
    colour: Colour
    opacity: float


class Trace(NamedTuple):
    """A line through cells, with a dot on some. Its sizes are in line widths."""

    line: Line
    colour: Colour
    width: float
    opacity: float
    dots: tuple[int, ...] = ()
    drawn: float = 1


def lit_cells(picture: Picture, state: ViewState) -> dict[int, float]:
    """The cells of the winning lines, which light one after another."""
    return {
        cell: min(1, max(0, state.win_drawn * len(line) - index))
        for line in picture.position.winning_lines
        for index, cell in enumerate(line)
    }


def marks(picture: Picture, state: ViewState) -> dict[int, Mark]:
    position, lit = picture.position, lit_cells(picture, state)
    sides = position.to_move, position.to_move.opponent
    found = {
        cell: Mark(sides[turn % 2], _GHOST_OPACITY) for turn, cell in enumerate(picture.ghosts)
    }
    if state.cursor is not None and picture.playable and not position.is_over:
        found[state.cursor] = Mark(position.to_move, _GHOST_OPACITY)
    dimmed = max(_DIMMED_OPACITY, 1 - 2 * state.win_drawn) if lit else 1
    for player in Player:
        for cell in cells_of(position.marks_of(player)):
            landed = state.landing.get(cell, 1)
            opacity = min(1 if cell in lit else dimmed, 0.4 + landed)
            found[cell] = Mark(player, opacity, (1 - landed) ** 2, lit.get(cell, 0))
    return found


def tints(picture: Picture, state: ViewState) -> dict[int, Tint]:
    position, board = picture.position, picture.position.board
    found = {}
    if picture.last_move is not None:
        found[picture.last_move] = Tint(position.mark_at(picture.last_move), 0.14)
    for cell, lit in lit_cells(picture, state).items():
        found[cell] = Tint(position.winner, 0.3 * lit)
    if state.cursor is not None:
        same_place = range(state.cursor % board.side**2, board.cell_count, board.side**2)
        found.update(dict.fromkeys(same_place, Tint(None, 0.36 if board.is_cube else 0.2)))
    return {**found, **picture.tints}


def rings(picture: Picture, state: ViewState, theme: Theme) -> dict[int, Ring]:
    position, found = picture.position, {}
    if picture.last_move is not None:
        mover = theme.colour_of(position.mark_at(picture.last_move))
        found[picture.last_move] = Ring(theme.text, 1) if position.winner else Ring(mover, 0.55)
    found.update({cell: Ring(theme.colour_of(side), 1) for cell, side in picture.rings.items()})
    if state.cursor is not None and not position.is_over:
        found[state.cursor] = Ring(theme.text, 0.9)
    return found


def traces(picture: Picture, state: ViewState, theme: Theme) -> Iterator[Trace]:
    position = picture.position

    def empty(line: Line) -> tuple[int, ...]:
        return tuple(cell for cell in line if not position.mark_at(cell) and cell != state.cursor)

    for line in state.open_lines:
        begun = mask_of(line) & position.marks_of(position.to_move)
        yield Trace(
            line, theme.colour_of(position.to_move), 1.5, 0.55 if begun else 0.25, empty(line)
        )
    for line, player in picture.strokes:
        yield Trace(line, theme.colour_of(player), 3, 0.9, empty(line))
    for line in position.winning_lines:
        # The line leaves each cell as that one is lit.
        drawn = (state.win_drawn * len(line) - 1) / (len(line) - 1)
        if drawn > 0:
            yield Trace(line, theme.text, 5, 1, drawn=drawn)
