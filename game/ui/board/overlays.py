"""What lies on a board at one moment, in any skin: marks, tints, rings, lines and writing."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, count, product
from math import inf
from string import ascii_lowercase
from typing import NamedTuple

from game.match import Ink, Owner, Picture, Tag, Tint
from game.rules import Line, Player, cells_of, mask_of
from game.ui.board.projection import Layout, PegLayout
from game.ui.toolkit import (
    GAP,
    HEADING,
    LEAST_SIZE,
    SMALL,
    SMALL_BOLD,
    Box,
    Canvas,
    Colour,
    Drawing,
    Image,
    Plate,
    Point,
    Shape,
    Theme,
    Type,
    clamped,
    legible,
    mix,
    polyline,
)
from game.words import sentence

_GHOST_OPACITY, _DIMMED_OPACITY = 0.45, 0.3
_FLARE_RISES, _FLARE_FADES = 0.35, 0.3
"""Shares of a flare's life."""
_THREAD = 1.5, 0.45
"""The width and the opacity of a settled line."""
BOUNCE = 0.2
"""The share of a bead's landing that it spends in a small bounce."""


_SIGNS = "▲◆♥■▼☀"


class Token(NamedTuple):
    """Stands for a cell's name: the same small disc is drawn in the words and on the cell."""

    sign: str
    owner: Owner

    def plate(self, canvas: Canvas, centre: Point, size: float) -> Plate:
        theme, type_ = canvas.theme, Type(size * 0.58 / canvas.text_zoom, bold=True)
        fill = theme.colour_of(self.owner) if self.owner else theme.quiet_text
        return Plate(
            -inf, Box.at(centre, size, size), self.sign, type_, theme.panel, fill, radius=size
        )


def tokens_for(picture: Picture, cells: Iterable[int]) -> dict[int, Token]:
    """A sign for each cell, in the colour of its ring or its mark. Only a hint has the star."""
    signs, found = chain(_SIGNS, map(str, count(len(_SIGNS) + 1))), {}
    for cell in dict.fromkeys(cells):
        owner = picture.rings.get(cell) or picture.position.mark_at(cell)
        found[cell] = Token("★" if owner is Ink.HINT else next(signs), owner)
    return found


@dataclass(frozen=True)
class ViewState:
    """What the view adds to a picture: the cursor, and how far each animation has got."""

    cursor: int | None = None
    open_lines: tuple[Line, ...] = ()
    landing: Mapping[int, float] = field(default_factory=dict)
    """How far each mark that is still in the air has come, from 0 to 1."""
    slides: bool = False
    """Whether a mark lands by sliding down a peg."""
    win_drawn: float = 1
    labelled: bool = True
    flares: Mapping[Line, float] = field(default_factory=dict)
    """The age of each line that has just scored, from 0 to 1."""
    tokens: Mapping[int, Token] = field(default_factory=dict)


class Mark(NamedTuple):
    """A mark that is played, foreseen, or under the cursor."""

    player: Player
    opacity: float
    height: float = 0
    """How far it has still to fall, from 1 to 0."""
    lit: float = 0
    """How far a winning line has lit it, from 0 to 1."""
    size: float = 1
    """Less beside a lit line. A mark that faded instead would turn muddy."""


class Trace(NamedTuple):
    """A line through cells, with a dot on some. Its sizes are in line widths."""

    line: Line
    colour: Colour
    width: float
    opacity: float
    dots: tuple[int, ...] = ()
    drawn: float = 1
    settled: bool = False
    """Whether it scored a while ago, and now keeps out of the way."""


@lru_cache(1)  # Each frame asks several times.
def lit_lines(picture: Picture) -> tuple[Line, ...]:
    """The lines for which the rest of the board dims. A game won on points has none of its own."""
    if picture.spotlight:
        return (picture.spotlight,)
    return picture.position.deciding_lines


def _lit_cells(picture: Picture, state: ViewState) -> dict[int, float]:
    """The cells of the lit lines, which light one after another."""
    return {
        cell: clamped(state.win_drawn * len(line) - index)
        for line in lit_lines(picture)
        for index, cell in enumerate(line)
    }


def dimming(picture: Picture, state: ViewState) -> float:
    """The opacity of what is not on a lit line."""
    return max(_DIMMED_OPACITY, 1 - 2 * state.win_drawn) if lit_lines(picture) else 1


def _flaring_cells(state: ViewState) -> dict[int, float]:
    found: dict[int, float] = {}
    for line, age in state.flares.items():
        for index, cell in enumerate(line):
            lit = min(clamped(age / _FLARE_RISES * len(line) - index), _brightness(age))
            found[cell] = max(lit, found.get(cell, 0))
    return found


def _brightness(age: float) -> float:
    return clamped((1 - age) / _FLARE_FADES)


def marks(picture: Picture, state: ViewState) -> dict[int, Mark]:
    position, lit = picture.position, _lit_cells(picture, state)
    sides = position.to_move, position.to_move.opponent
    found = {
        cell: Mark(sides[turn % 2], _GHOST_OPACITY) for turn, cell in enumerate(picture.ghosts)
    }
    if picture.arrow:
        found[picture.arrow[0]] = Mark(position.to_move, _GHOST_OPACITY)
    # The next ghost waits for a sliding bead, which would pass through it.
    sliding = state.slides and state.landing
    if state.cursor is not None and picture.playable and not (position.is_over or sliding):
        found[state.cursor] = Mark(picture.placing or position.to_move, _GHOST_OPACITY)
    size = 0.4 + 0.6 * dimming(picture, state)
    flaring = _flaring_cells(state)
    for player in Player:
        at_rest = Mark(player, 1, size=size)
        for cell in cells_of(position.marks_of(player)):
            if not (cell in lit or cell in flaring or cell in state.landing):
                found[cell] = at_rest
                continue
            landed = state.landing.get(cell, 1)
            opacity = min(1, 0.4 + landed)
            height = _dropped(landed) if state.slides else (1 - landed) ** 2
            found[cell] = Mark(player, opacity, height, lit.get(cell, flaring.get(cell, 0)))
    return found


def _dropped(landed: float) -> float:
    """The height of a bead that gathers speed, and bounces once."""
    fallen, bounced = landed / (1 - BOUNCE), (landed - 1 + BOUNCE) / BOUNCE
    return 1 - fallen**2 if fallen < 1 else max(0, 0.16 * bounced * (1 - bounced))


def tints(picture: Picture, state: ViewState) -> dict[int, Tint]:
    position, board = picture.position, picture.position.board
    found = {}
    if picture.last_move is not None and not picture.spotlight:
        found[picture.last_move] = Tint(position.mark_at(picture.last_move), 0.14)
    for cell, lit in {**_flaring_cells(state), **_lit_cells(picture, state)}.items():
        found[cell] = Tint(Ink.GOLD, 0.12 * lit)
    if state.cursor is not None and not picture.tints:  # It would pass for one of them.
        same_place = range(state.cursor % board.side**2, board.cell_count, board.side**2)
        found.update(dict.fromkeys(same_place, Tint(None, 0.36 if board.is_cube else 0.2)))
    return {**found, **picture.tints}


def rings(picture: Picture, state: ViewState, theme: Theme) -> dict[int, Colour]:
    found, last, cursor = {}, picture.last_move, state.cursor
    if not (last is None or picture.spotlight or (state.slides and last in state.landing)):
        mover = theme.colour_of(picture.position.mark_at(last))
        found[last] = theme.text if lit_lines(picture) else mix(theme.slab, mover, 0.75)
    found.update({cell: theme.colour_of(owner) for cell, owner in picture.rings.items()})
    if not (cursor is None or picture.is_over or picture.rings.get(cursor) is Ink.HINT):
        found[cursor] = theme.text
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
        # A line whose last cell cannot be played yet is no threat for now.
        gaps = mask_of(line) & position.empty
        waits = gaps.bit_count() == 1 and not position.is_over and not gaps & position.playable
        width, opacity = (2, 0.65) if waits else (3, 0.9)
        yield Trace(line, theme.colour_of(player), width, opacity, empty(line))
    if position.points is not None and not picture.spotlight:
        yield from _scoring_traces(picture, state, theme)
    for line in lit_lines(picture):
        # The line leaves each cell as that one is lit.
        drawn = (state.win_drawn * len(line) - 1) / (len(line) - 1)
        if drawn > 0:
            owner = theme.colour_of(position.mark_at(line[0]))
            yield Trace(line, owner if picture.spotlight else theme.gold, 7, 1, drawn=drawn)


def _scoring_traces(picture: Picture, state: ViewState, theme: Theme) -> Iterator[Trace]:
    """A line flares, stays clear until the next move, and then is a thread behind the marks."""
    for player in Player:
        colour = theme.colour_of(player)
        for line in picture.position.lines_of(player):
            pointed_at = state.cursor in line
            width, opacity = (2.5, 0.9) if picture.last_move in line or pointed_at else _THREAD
            if (age := state.flares.get(line)) is not None:
                bright, drawn = _brightness(age), clamped(age / _FLARE_RISES)
                width, opacity = width + (5 - width) * bright, opacity + (0.99 - opacity) * bright
                yield Trace(line, colour, width, opacity, drawn=drawn)
            elif pointed_at or not picture.strokes:  # A hint's lines have the board to themselves.
                yield Trace(line, colour, width, opacity, settled=(width, opacity) == _THREAD)


# The writing on a board, which is in front of all else.

_SMALLEST_LABELLED_CELL, _ROOMY_TOY = 28, 110
_WORDY_CELL, _ROOMY_CUBE, _ROOMY_CELL, _SMALLEST_TAGGED_CELL = 80, 56, 44, 18
"""In points."""
_FEW_TAGS = 8
"""How many a small cube has room for."""


def coordinates(canvas: Canvas, layout: Layout) -> Iterator[Plate]:
    """The letters of the columns, the numbers of the rows, and the names of the layers."""
    side, on_pegs = layout.board.side, isinstance(layout, PegLayout)
    # On glass they are at the back, since in a narrow room the names reach behind the marks.
    depth = inf if layout.solidity and not on_pegs else -inf
    lowest = max(plane.middle.y for plane in layout.planes)

    def beside(text: str, edge: Point, outward: Point, along: Point) -> Iterator[Plate]:
        area = abs(outward.cross(along))
        if area / max(1, abs(outward), abs(along)) > 12 * canvas.scale:
            # Far enough out to clear the edge, however sharply the two meet on the screen.
            clear = outward * min(0.8, 10 * canvas.scale * abs(along) / area)
            sunk = Point(0, layout.thickness if outward.y > 0 else 0)
            box = Box.at((edge + clear + sunk) * (1 / canvas.scale), 16, 16)
            yield Plate(depth, box, text, ink=canvas.theme.quiet_text)

    for layer, plane in enumerate(layout.planes):
        is_lowest = abs(plane.middle.y - lowest) < 1
        # In the cube they follow the bottom layer's nearest edges, where nothing is behind them.
        right_is_near = layout.solidity > 0.5 and plane.across.y > 0
        row_end, column_end = side * right_is_near, side * (plane.down.y > 0)
        for index in range(side):
            if is_lowest or layout.solidity < 0.5:
                edge = layout.point_at(layer, index + 0.5, row_end)
                outward = plane.across * (1 if row_end else -1)
                yield from beside(str(index + 1), edge, outward, plane.down)
            if is_lowest:
                edge = layout.point_at(layer, column_end, index + 0.5)
                outward = plane.down * (1 if column_end else -1)
                yield from beside(ascii_lowercase[index], edge, outward, plane.across)
        if layout.board.is_cube and not layout.side_by_side:
            yield _layer_name(canvas, layout, layer, depth)


def headings(canvas: Canvas, layout: Layout) -> Iterator[Plate]:
    """The names of layers that lie side by side, which say how they would be stacked."""
    board = layout.board
    for layer, caption in enumerate(layout.captions):
        (x, y), name = caption * (1 / canvas.scale), board.layer_name(layer)
        if layer == 0:
            name = sentence("{layer}: top", layer=name)
        elif layer == board.layers - 1:
            name = sentence("{layer}: bottom", layer=name)
        width = board.side * layout.planes[layer].cell_size / canvas.scale + 2 * GAP
        yield Plate(-inf, Box(x, y - 8, width, 16), name, SMALL_BOLD, align="left")


def _layer_name(canvas: Canvas, layout: Layout, layer: int, depth: float) -> Plate:
    """A layer's name, or only its number. It has a ground if the board may be behind it."""
    theme, (x, y) = canvas.theme, layout.captions[layer] * (1 / canvas.scale)
    text, short = layout.board.layer_name(layer), layout.short_captions
    if isinstance(layout, PegLayout):
        short = layout.planes[layer].cell_size <= _ROOMY_TOY * canvas.scale
    elif not short:
        return Plate(depth, Box(x, y - 8, 56, 16), text, ink=theme.quiet_text, align="left")
    text = str(layout.board.layer_number(layer)) if short else text
    type_ = Type(SMALL.size / canvas.text_zoom)  # The layout leaves no room for larger text.
    box = Box(x, y - 8, canvas.text_width(text, type_) + 6, 16)
    return Plate(depth, box, text, type_, theme.quiet_text, theme.background, radius=4)


def cell_labels(canvas: Canvas, layout: Layout, picture: Picture) -> Iterator[Plate]:
    """The picture's labels, and the number of each foreseen move."""
    if layout.cell_size < _SMALLEST_LABELLED_CELL * canvas.scale and not picture.ghosts:
        return
    room = layout.cell_size * 0.7 if layout.solidity else abs(layout.down)
    type_ = HEADING if room > 96 * canvas.scale else SMALL_BOLD
    numbers = {cell: str(number) for number, cell in enumerate(picture.ghosts, 1)}
    texts, taken = {**numbers, **picture.labels}, list[Box]()
    for cell in filter(layout.shows, texts):
        width = max(type_.line_height, canvas.text_width(texts[cell], type_) + 8)
        box = Box.at(layout.centre_of(cell) * (1 / canvas.scale), width, type_.line_height)
        if cell in numbers or not (layout.solidity and any(map(box.overlaps, taken))):
            taken.append(box)
            covers = cell in numbers or picture.position.mark_at(cell) or layout.solidity
            ground = canvas.theme.background if covers else None
            yield Plate(-inf, box, texts[cell], type_, fill=ground)


def pointers(canvas: Canvas, layout: Layout, picture: Picture, state: ViewState) -> Iterator[Shape]:
    """The arrow, and the tokens. A token leaves the middle of its cell to anything else there."""
    theme, scale = canvas.theme, canvas.scale
    size = min(56, max(18, layout.cell_size / scale * 0.3))
    if picture.arrow and all(map(layout.shows, picture.arrow)):
        start, end = layout.spots[picture.arrow[0]].centre, layout.centre_of(picture.arrow[1])
        path = _arrow_path(start, end, size * scale)
        yield Image(-inf, _arrow(path, size * scale, theme.hint, theme.background))
        words, type_ = sentence("You played here"), Type(SMALL.size / canvas.text_zoom, bold=True)
        label = Box.at(start, (canvas.text_width(words, type_) + 12) * scale, 22 * scale)
        box = _clear_place(label, layout, picture, path).scaled(1 / scale)
        ink = theme.colour_of(picture.position.to_move)
        yield Plate(-inf, box, words, type_, ink, theme.panel, ink)
    written = {*picture.tags, *picture.labels, *picture.ghosts}
    for cell in filter(layout.shows, state.tokens):
        centre = layout.centre_of(cell) * (1 / scale)
        if cell in written or picture.position.mark_at(cell):
            small = max(18, size * 0.7)
            yield state.tokens[cell].plate(canvas, centre + Point(size, -size) * 0.95, small)
        else:
            yield state.tokens[cell].plate(canvas, centre, size)


def _clear_place(label: Box, layout: Layout, picture: Picture, arrow: Iterable[Point]) -> Box:
    """Move a label off the mark that it is centred on, to where it hides least of the board."""
    reach = Box.around([corner for layer in layout.layers for corner in layout.corners_of(layer)])
    (x, y), size, position = label.centre, layout.mark_size, picture.position
    cells = filter(layout.shows, [*cells_of(position.x | position.o), *picture.rings])
    centres = label.centre, *(layout.spots[cell].centre for cell in cells)
    solids = [Box.at(centre, size, size) for centre in centres]
    ends = [(layout.centre_of(line[0]), layout.centre_of(line[-1])) for line, _ in picture.strokes]
    lines = [*arrow, *(first.toward(last, n / 32) for first, last in ends for n in range(33))]

    def harm(box: Box) -> tuple[int, int, bool, float]:
        crossed = sum(map(box.inset(-box.height / 4).__contains__, lines))
        distance = abs(box.centre - label.centre)
        misleads = any(abs(box.centre - centre) < distance for centre in centres)
        return sum(map(box.overlaps, solids)), crossed, misleads, distance

    across, down = (size + label.width) / 2 + 2, (size + label.height) / 2 + 2
    places = (
        Box.at(Point(x + across * right / 4, y + down * below / 2), label.width, label.height)
        for right, below in product(range(-4, 5), range(-3, 4))
    )
    room = reach.inset(-label.height / 2)
    inside = (box for box in places if box.corner in room and Point(box.right, box.bottom) in room)
    return min(inside, key=harm, default=label)


def _arrow_path(start: Point, end: Point, token: float) -> tuple[Point, ...]:
    """A curve that stops short of the token at its end. Sizes are in pixels."""
    span = end - start
    bend = start.toward(end, 0.5) + Point(span.y, -span.x) * 0.25
    curve = (start.toward(bend, n / 48).toward(bend.toward(end, n / 48), n / 48) for n in range(49))
    clear = min(token * 0.8, abs(span) * 0.3)
    return tuple(at for at in curve if min(abs(at - start), abs(at - end)) >= clear)


@lru_cache(2)
def _arrow(path: tuple[Point, ...], token: float, colour: Colour, ground: Colour) -> Drawing:
    width = max(3, token / 7)
    tip, back = path[-1], path[-2] - path[-1]
    back *= 2.6 * width / max(abs(back), 0.01)
    barb = Point(back.y, -back.x) * 0.7
    elements = "".join(
        polyline(points, ink, thickness)
        for ink, thickness in ((ground, width + 4), (colour, width))
        for points in (path, [tip + back + barb, tip, tip + back - barb])
    )
    return Drawing(elements, Box.around(path).inset(-5 * width))


def cell_tags(
    canvas: Canvas, layout: Layout, picture: Picture, cursor: int | None
) -> Iterator[Plate]:
    """What playing each cell leads to.

    Where tags would cover each other or a mark, the cursor's and then the better ones stay.
    """
    if not picture.tags:
        return
    size = layout.cell_size / canvas.scale
    for_words = None if layout.board.is_cube else _type_for_words(canvas, picture, size)
    # The cell decides, not the setting.
    points = 17 if size >= _ROOMY_TOY else 13 if size >= _ROOMY_CELL else 11
    type_ = for_words or Type(points / canvas.text_zoom, bold=True)
    standing = layout.solidity > 0.5
    most = len(picture.tags) if size >= _ROOMY_CUBE or not standing else _FEW_TAGS
    marked = cells_of(picture.position.x | picture.position.o) if standing else []
    taken = [Box.at(layout.centre_of(cell) * (1 / canvas.scale), 4, 4) for cell in marked]
    cells = sorted(picture.tags, key=lambda cell: cell != cursor)
    for cell in filter(layout.shows, cells[: most if size >= _SMALLEST_TAGGED_CELL else 1]):
        tag = picture.tags[cell]
        text = tag.words if for_words else tag.code
        box = tag_box(canvas, layout.centre_of(cell) * (1 / canvas.scale), text, type_)
        if cell == cells[0] or not any(map(box.overlaps, taken)):
            if cell == cursor or standing:  # The ghost of a mark is behind it, or a peg.
                yield Plate(-inf, box, fill=canvas.theme.background, radius=5)
            yield tag_plate(canvas.theme, box, tag, text, type_)
            taken.append(box)


def _type_for_words(canvas: Canvas, picture: Picture, cell_size: float) -> Type | None:
    """The largest in which every tag's words stay inside a cell. Without one, codes are shown."""
    if cell_size < _WORDY_CELL:
        return None
    for points in range(round(min(20, cell_size / 6)), LEAST_SIZE - 1, -1):
        type_ = Type(points / canvas.text_zoom, bold=True)
        boxes = (tag_box(canvas, Point(0, 0), tag.words, type_) for tag in picture.tags.values())
        if all(box.width <= cell_size - GAP for box in boxes):
            return type_
    return None


def tag_box(canvas: Canvas, centre: Point, text: str, type_: Type) -> Box:
    height = canvas.line_height(type_)
    return Box.at(centre, max(height, canvas.text_width(text, type_) + height * 0.4), height)


def tag_plate(theme: Theme, box: Box, tag: Tag, text: str, type_: Type) -> Plate:
    """What is proven is outlined, and a win is filled. An estimate is bare."""
    ink = theme.colour_of(tag.player) if tag.player else theme.quiet_text
    bare = Plate(-inf, box, text, Type(type_.size, bold=tag.proven), ink, radius=5)
    if tag.wins:
        return bare._replace(fill=legible(ink), ink=theme.background)
    outline = mix(theme.background, ink, 0.7)
    return bare._replace(fill=theme.background, outline=outline) if tag.proven else bare
