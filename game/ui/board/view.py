"""The board as a widget: it shows pictures, animates between them, and describes them aloud."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.coach import cells_named, describe_cell
from game.match import Picture
from game.rules import Board, Line, cell_name, cells_of
from game.ui.board.animation import MoveAnimation
from game.ui.board.controls import BoardControls
from game.ui.board.overlays import BOUNCE, Token, ViewState, lit_lines, tokens_for
from game.ui.board.skins import board_shapes
from game.ui.shell import Context
from game.ui.toolkit import (
    GAP,
    IDLE,
    QUESTIONS,
    Action,
    Box,
    Canvas,
    CaptionedIcon,
    Description,
    Element,
    Point,
    WidgetState,
    listed,
)
from game.words import Phrase, sentence

# Translators: each of these three fits under an icon, in about six letters.
_VIEW_NAMES = {"stacked": Phrase("Stack"), "turning": Phrase("3D"), "flat": Phrase("Flat")}


class BoardView(BoardControls):
    """The board widget. Its scene keeps it, and puts `showing(picture)` in its layout."""

    is_narrated = False
    """Whether its scene tells each move in words, so that a listener needs no more."""

    def __init__(self, context: Context, board: Board, on_choose: Callable[[int], object]) -> None:
        super().__init__(context, board, on_choose)
        self.drawn_cursor: int | None = None
        self._animation = MoveAnimation(self.skin.landing_seconds)
        self._takes_moves = self._knock_is_due = False
        self._tokens: dict[int, Token] = {}

    def showing(self, picture: Picture) -> "BoardView":
        """Show `picture` from here on, animating any move that leads to it."""
        before, self.picture, context = self.picture, picture, self._context
        self._tokens = {}
        if before and picture.position != before.position:
            self._previewed, self._knock_is_due = None, bool(self.skin.knock)
            self._animation.follow(before.position, picture.position, context.now)
            self._camera.follow(picture.position)
            if picture.position.is_over:
                self._put_layer_back()
        if self._picks_pegs:
            # The keypad stays through the opponent's turns, but a review never has one.
            self._takes_moves |= picture.playable
            by_finger = not (context.canvas.names_keys or context.using_keys)
            wanted = by_finger and self._takes_moves and not picture.is_over
            self._keypad.set_open(wanted, at_once=before is None)
        return self

    def point_out(self, words: str) -> dict[str, Token]:
        """Put a token on each cell that the words name, and give them by name. Expert has none."""
        if self.picture and not self._context.settings.expert:
            self._tokens = tokens_for(self.picture, cells_named(self._board, (words, "")))
        return {cell_name(self._board, cell): token for cell, token in self._tokens.items()}

    def skip(self) -> None:
        """Jump to the end of the last move's animation, and of a win's."""
        self._animation.stop()
        self._camera.stop()

    def tools(self) -> list[Element]:
        """The toolbar button that changes the view of a cube. It shows the one that it gives."""
        view = self._camera.next_view
        name, show = str(_VIEW_NAMES[view]), partial(self._camera.show_view, view)
        button = CaptionedIcon("view", name, show, Action.VIEW, icon=view, repeatable=True)
        button.spoken = sentence("Change the view to: {view}", view=name)
        return [button] if self._board.is_cube else []

    def draw(self, canvas: Canvas, widget_state: WidgetState = IDLE) -> None:
        picture, keypad = self.picture, self._keypad
        assert picture
        self._camera.advance(is_held=self._press is not None)
        if self._context.using_keys or self._is_flat:
            self._put_layer_back()
        self.drawn_cursor = self._target_cell(widget_state)
        state, layout = self._state(picture, self.drawn_cursor), self.layout
        canvas.moving |= bool(state.landing or state.flares or state.win_drawn < 1 or self._moving)
        if self._knock_is_due and max(state.landing.values(), default=0) >= 1 - BOUNCE:
            self._knock_is_due = False
            self._context.play_sound(self.skin.knock)
        shrunk = keypad.is_open or keypad.moving
        cube_state = replace(state, labelled=False) if shrunk else state
        canvas.draw(board_shapes(canvas, layout, picture, cube_state))
        if keypad.openness:
            canvas.draw(keypad.shapes(layout, picture, state))
        self._keypad_seen = keypad.openness == 1

    def _state(self, picture: Picture, cursor: int | None) -> ViewState:
        settings, now, animation = self._context.settings, self._context.now, self._animation
        labelled, open_lines = settings.expert, self._open_lines(picture, cursor)
        state = ViewState(
            cursor, open_lines, labelled=labelled, slides=self._picks_pegs, tokens=self._tokens
        )
        if settings.reduced_motion:
            return state
        is_won = lit_lines(picture) and not picture.spotlight
        return replace(
            state,
            landing=animation.landing(now),
            win_drawn=animation.win_drawn(now) if is_won else 1,
            flares={} if picture.spotlight else animation.flares(now),
        )

    def _open_lines(self, picture: Picture, cell: int | None) -> tuple[Line, ...]:
        position, settings = picture.position, self._context.settings
        if cell is None or not (
            settings.expert and settings.show_open_lines and self._is_playable(cell)
        ):
            return ()
        theirs = position.marks_of(position.to_move.opponent)
        masks = self._board.masks_through[cell]
        return tuple(tuple(cells_of(mask)) for mask in masks if not mask & theirs)

    def describe(self) -> Description:
        """A grid for each layer, or one grid of pegs, and then the questions that can be asked."""
        board, picture, layout = self._board, self.picture, self.layout
        assert picture
        words = _peg_words if self._picks_pegs else _cell_words
        steps, to_points = range(board.side), 1 / self._context.canvas.scale

        def cell_at(layer: int, row: int, column: int) -> Description:
            cell, plane = board.cell_at(layer, row, column), layout.planes[layer]
            width, height = abs(plane.across), max(abs(plane.down.y), abs(plane.across.y))
            return Description(
                "gridcell",
                words(picture, cell),
                press=partial(self.pick, cell),
                visit=partial(self.point_at, cell),
                key=board.move_name(cell),
                box=Box.at(layout.centre_of(cell), width, height).scaled(to_points),
                current=board.move_name(cell) == board.move_name(self.cursor),
            )

        def grid(layer: int, name: str) -> Description:
            rows = [[cell_at(layer, row, column) for column in steps] for row in steps]
            return _group_of("grid", name, [_group_of("row", "", row) for row in rows])

        if self._picks_pegs or not board.is_cube:
            parts = [
                grid(board.layers - 1, sentence("Pegs") if board.is_cube else sentence("Board"))
            ]
        else:
            parts = [grid(each, board.layer_name(each)) for each in steps]
        # These are not drawn. Help has the same buttons in sight.
        places = self.box.cut_bottom(GAP)[0].grid(len(QUESTIONS))
        for (question, label), box in zip(QUESTIONS.items(), places, strict=True):
            ask = partial(self._context.requests.append, question)
            parts.append(Description("button", str(label), press=ask, key=question.name, box=box))
        return Description("group", board.title(), parts=parts)


def _group_of(role: str, name: str, parts: list[Description]) -> Description:
    boxes = [part.box for part in parts if part.box]
    corners = [at for box in boxes for at in (box.corner, Point(box.right, box.bottom))]
    return Description(role, name, parts=parts, box=Box.around(corners))


def _cell_words(picture: Picture, cell: int) -> str:
    return listed(describe_cell(picture.position, cell), *_remarks(picture, cell))


def _peg_words(picture: Picture, cell: int) -> str:
    position, board = picture.position, picture.position.board
    name, peg = board.move_name(cell), board.peg_of(cell)
    beads = [mark for each in reversed(peg) if (mark := position.mark_at(each))]
    if not beads:
        words = sentence("{peg}, empty peg", peg=name)
    elif len(beads) < len(peg):
        words = sentence("{peg}, from the bottom: {beads}", peg=name, beads=listed(*beads))
    else:
        words = sentence("{peg}, full, from the bottom: {beads}", peg=name, beads=listed(*beads))
    landing = position.landing(cell)
    told = [each for each in peg if each in (landing, picture.last_move)]
    return listed(words, *(remark for each in told for remark in _remarks(picture, each)))


def _remarks(picture: Picture, cell: int) -> list[str]:
    """What is drawn on a cell besides its mark."""
    remarks = [picture.labels.get(cell, "")]
    if cell == picture.last_move:
        # Translators: this and the next three follow a cell's name, as in "b2, X, last move".
        remarks.append(sentence("last move"))
    if cell in picture.rings:
        remarks.append(sentence("highlighted"))
    if cell in picture.ghosts:
        remarks.append(sentence("foreseen move {number}", number=picture.ghosts.index(cell) + 1))
    if tag := picture.tags.get(cell):
        guess = sentence("estimate: {outcome}", outcome=tag.words)
        remarks.append(tag.words if tag.proven else guess)
    return remarks
