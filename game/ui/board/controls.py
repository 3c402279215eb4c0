"""A board's input: its cursor and keys, clicks and taps on it, and the drag that turns it."""

from collections.abc import Callable
from dataclasses import dataclass

from game.match import Picture
from game.rules import Board, cells_of
from game.ui.board.animation import Camera
from game.ui.board.keypad import Keypad, LayerKeypad, PegKeypad
from game.ui.board.projection import Layout
from game.ui.board.skins import skin_of
from game.ui.shell import Context
from game.ui.toolkit import (
    ARROWS,
    NOWHERE,
    SLIP,
    TOUCH,
    Action,
    Digit,
    Input,
    Phase,
    Point,
    Pointer,
    Turn,
    Widget,
    WidgetState,
)
from game.words import sentence

BOARD_KEY = "board"
_LEAST_DRAG = 40
_SECONDS_TO_SEE_THE_KEYPAD = 1.2
_POINTS_PER_NUDGE = 20
_LAYER_STEPS: dict[Input, int] = {Action.LAYER_UP: -1, Action.LAYER_DOWN: 1}


@dataclass
class _Press:
    """A button or a finger that is down on the board, and may become a drag."""

    at: Point
    touch: bool
    is_spent: bool
    """Whether it came while the board was changing, and so picks nothing."""
    dragged_to: Point | None = None
    has_slid: bool = False

    def drag(self, camera: Camera, to: Point) -> None:
        self.has_slid |= abs(to - self.at) > SLIP / 2
        if self.dragged_to or abs(to - self.at) > _LEAST_DRAG:
            # The turn starts where the drag was recognised, so the cube does not jump.
            camera.drag(self.dragged_to or self.at.toward(to, _LEAST_DRAG / abs(to - self.at)), to)
            self.dragged_to, self.is_spent = to, True


class BoardControls(Widget):
    """The half of `BoardView` that takes input, and reports the cells that are chosen."""

    key = BOARD_KEY
    plays_moves = True

    def __init__(self, context: Context, board: Board, on_choose: Callable[[int], object]) -> None:
        self._context, self._board, self._on_choose = context, board, on_choose
        self.skin = skin_of(board)
        self.picture: Picture | None = None
        middle = (board.side - 1) // 2
        self.cursor = board.cell_at(middle if board.is_cube else 0, middle, middle)
        self._cursor_shown = context.using_keys
        self._previewed: int | None = None
        self._press: _Press | None = None
        self._camera = Camera(context)
        self._picks_pegs = self.skin.picks == "pegs"
        self._keypad = (PegKeypad if self._picks_pegs else LayerKeypad)(
            context, board, self._camera, self
        )
        self._keypad_seen = False
        """Whether the keypad was fully open in the last frame."""
        self._lifted_by = 0.0, NOWHERE
        """The time and place of the tap that last lifted a layer."""

    @property
    def layout(self) -> Layout:
        scale, pose, keypad = self._context.canvas.scale, self._camera.pose, self._keypad
        whole = pose.layout(
            self._board, self.box.scaled(scale), scale, self._context.settings.expert
        )
        if not (openness := keypad.openness):
            return whole
        return whole.toward(pose.layout(self._board, keypad.cube_box.scaled(scale), 0), openness)

    @property
    def keypad(self) -> Keypad | None:
        """The keypad, if it is open."""
        return self._keypad if self._keypad.is_open else None

    @property
    def prompt(self) -> str:
        """The instruction to show while a tap has lifted a layer, or has a cell in preview."""
        if self._lifted and self.picture and self.picture.playable:
            return sentence("Tap to play")
        cell = None if self._context.using_keys or self._taps_lift else self._previewed
        return sentence("Tap again to play") if cell is not None and self._is_playable(cell) else ""

    def centre_of(self, cell: int) -> Point:
        """The pixel at which to pick a cell: on the keypad, if that has a key for it."""
        layout, keys = self.layout, self.keypad.keys() if self.keypad else {}
        same_pick = self._board.peg_of(cell) if self._picks_pegs else (cell,)
        if key := keys.get(same_pick[0]):
            return key.centre * self._context.canvas.scale
        places = [layout.centre_of(each) for each in (cell, *same_pick)]
        # A bead in front may hide part of a peg.
        seen = (at for at in places if layout.cell_at(at, self._marked_cells) in same_pick)
        return next(seen, places[0])

    @property
    def is_turning(self) -> bool:
        """Whether the cube is being dragged, or about to be, or is on its way to another view."""
        return self._camera.moving or bool(self._press and self._press.has_slid)

    @property
    def _is_flat(self) -> bool:
        return self._context.settings.view == "flat"

    @property
    def _taps_lift(self) -> bool:
        """Whether a tap on the cube lifts out a layer. Otherwise it previews a cell."""
        return not (self._picks_pegs or self._is_flat)

    @property
    def _moving(self) -> bool:
        return self._camera.moving or self._keypad.moving

    @property
    def _lifted(self) -> bool:
        """Whether a layer is lifted out. The cube beside it is then only for looking at."""
        return self._keypad.is_open and not self._picks_pegs

    def _put_layer_back(self) -> None:
        if self._lifted:
            self._keypad.set_open(False)

    def _is_playable(self, cell: int) -> bool:
        picture = self.picture
        if not (picture and picture.playable) or picture.position.mark_at(cell):
            return False
        return bool(picture.placing or picture.position.playable >> self._landing(cell) & 1)

    def _landing(self, cell: int) -> int:
        """Any cell of a peg means the one where a bead would land."""
        return self.picture.position.landing(cell) if self.picture else cell

    def _target_cell(self, state: WidgetState) -> int | None:
        """The cell that the next click, tap or Enter would play."""
        press = self._press
        if self.picture and self.picture.is_over:
            # Only what is pointed at afresh, so that a resting mouse does not clutter a win.
            pointing = state.pointer or not self._context.canvas.names_keys
            return self._previewed if pointing and self._board.is_cube else None
        if self._context.using_keys:
            return self._landing(self.cursor) if self._cursor_shown and state.focused else None
        if self._picks_pegs and self.keypad and press and not press.is_spent:
            pressed = self.keypad.cell_at(press.at)
            return self._previewed if pressed is None else self._landing(pressed)
        if state.pointer and not (press and press.touch and self._board.is_cube):
            busy = self._moving or (press and press.is_spent)
            return None if busy else self._cell_at(state.pointer)
        return self._previewed

    def _report(self, cell: int) -> None:
        """Pass a choice on. A full peg is explained, since it looks much like any other."""
        picture = self.picture
        drops = self._picks_pegs and picture and picture.playable and not picture.placing
        if drops and not self._is_playable(cell):
            self._context.answer = sentence("That peg is full.")
        self._on_choose(cell)

    # Keys, and a screen reader

    def handle(self, input_: Input) -> bool:
        if input_ is not Action.CONFIRM and input_ not in ARROWS:
            return False
        # A cursor that is hidden is shown first, so that no key plays an unseen cell.
        if self._cursor_shown and isinstance(input_, Action):
            if input_ is Action.CONFIRM:
                self._report(self._landing(self.cursor))
            else:
                self.cursor = self._neighbour(ARROWS[input_])
        self._cursor_shown = True
        return True

    def handle_shortcut(self, input_: Input) -> bool:
        is_cube = self._board.is_cube
        match input_:
            case Digit():
                self._type_digit(input_)
            case Action.LAYER_UP | Action.LAYER_DOWN if is_cube:
                layer = self._board.place_of(self.cursor).layer + _LAYER_STEPS[input_]
                self._go_to_layer(layer % self._board.layers)
            case Turn(direction) if is_cube:
                self._camera.nudge(direction * _POINTS_PER_NUDGE)
            case Action.RESET_VIEW if is_cube:
                self._camera.show_view("stacked")
            case _:
                return False
        return True

    def point_at(self, cell: int) -> None:
        """Move the cursor to a cell, as keys would."""
        self.cursor = cell
        self._cursor_shown = self._context.using_keys = True
        self._context.scenes[-1].focus = BOARD_KEY

    def pick(self, cell: int) -> None:
        """Choose a cell, as Enter on it would."""
        self.point_at(cell)
        self._report(self._landing(cell))

    def _type_digit(self, digit: Digit) -> None:
        board = self._board
        row, column = divmod(digit.value - 1, 3)
        if digit.on_pad:
            row = 2 - row
        if board.is_cube and not digit.on_pad:
            self._go_to_layer(digit.value - 1)
        elif board.side == 3:
            self.pick(board.cell_at(board.place_of(self.cursor).layer, row, column))
        elif (row, column) == (1, 1):
            self.handle(Action.CONFIRM)
            self.point_at(self.cursor)
        else:
            # Nine keys cannot name sixteen cells, so here they are eight arrows round Enter.
            for direction in filter(abs, (Point(column - 1, 0), Point(0, row - 1))):
                self.point_at(self._neighbour(direction))

    def _go_to_layer(self, layer: int) -> None:
        if layer < self._board.layers and not self._picks_pegs:
            self.point_at(self._board.cell_at(layer, *self._board.place_of(self.cursor)[1:]))

    def _neighbour(self, direction: Point) -> int:
        """The cursor's next cell. Among pegs it stops at the edge, having no layer to go on to."""
        cell, place_of = self.layout.neighbour(self.cursor, direction), self._board.place_of
        leaves = place_of(cell).layer != place_of(self.cursor).layer
        return self.cursor if self._picks_pegs and leaves else cell

    # The mouse and fingers

    def hover(self, at: Point) -> None:
        cell = self._cell_at(at)
        self.cursor = self.cursor if cell is None else cell
        self._cursor_shown, self._press = cell is not None, None
        over = self.picture and self.picture.is_over
        self._previewed = cell if over and not self._moving else None

    def follow(self, pointer: Pointer) -> None:
        press = self._press
        match pointer.phase:
            case Phase.PRESS:
                # A keypad of pegs that this very touch has opened is not yet seen.
                unseen = self._picks_pegs and self._keypad.is_open and not self._keypad_seen
                self._press = _Press(pointer.at, pointer.touch, self._moving or unseen)
                self._camera.stop()
            case Phase.RELEASE:
                self._press = None
                # Side by side a second tap plays. Elsewhere it would land on an unseen keypad.
                side_by_side = self._board.is_cube and self._is_flat and not self._picks_pegs
                self.repeatable = pointer.touch and side_by_side
                if press and press.dragged_to and pointer.at != NOWHERE:
                    self._camera.let_go()
                if press and not press.is_spent:
                    self._click(press.at, pointer)
            case Phase.MOVE if press and self._turns_from(press.at):
                press.drag(self._camera, pointer.at)
                if press.dragged_to and self._picks_pegs:
                    self._previewed = None

    def _turns_from(self, at: Point) -> bool:
        on_keypad = self.keypad and at not in self.keypad.cube_box
        return self._board.is_cube and not (self._is_flat or on_keypad)

    def _cell_at(self, point: Point) -> int | None:
        """The cell that can be played at a point."""
        cell = self.keypad.cell_at(point) if self.keypad else None
        if cell is None and not self._lifted:
            cell = self._cube_cell_at(point)
        return None if cell is None else self._landing(cell)

    def _cube_cell_at(self, point: Point) -> int | None:
        return self.layout.cell_at(point * self._context.canvas.scale, self._marked_cells)

    @property
    def _marked_cells(self) -> list[int]:
        """The cells that show a mark: played, foreseen by a hint, or the ghost at the cursor."""
        if not (picture := self.picture):
            return []
        # On a peg, the ghost would hide the peg behind and so hold the pointer.
        ghost = [self.cursor] * (self._cursor_shown and picture.playable and not self._picks_pegs)
        return [*cells_of(picture.position.x | picture.position.o), *picture.ghosts, *ghost]

    def _click(self, at: Point, release: Pointer) -> None:
        cell, slid = self._cell_at(at), abs(release.at - at) > SLIP
        on_key = self.keypad and self.keypad.cell_at(at) is not None
        # A small slip over an edge is still a click on what was pressed. The toy is too fiddly.
        on_toy = release.touch and self._picks_pegs and not on_key
        if slid and (on_toy or cell is None or cell != self._cell_at(release.at)):
            self._previewed = None
        elif self._lifted and not on_key:
            self._tap_beside_keys(at)
        elif release.touch and self._board.is_cube and not on_key:
            self._tap_cube(at, cell)
        elif cell is not None and not self._is_stray_tap(at, cell):
            self._choose(cell)

    def _is_stray_tap(self, at: Point, cell: int) -> bool:
        """Whether this repeats the tap that lifted a layer, which has slid under the finger."""
        then, there = self._lifted_by
        again = (
            self._context.now - then < _SECONDS_TO_SEE_THE_KEYPAD and abs(at - there) < TOUCH / 2
        )
        return self._lifted and again and cell != self._previewed

    def _tap_cube(self, at: Point, cell: int | None) -> None:
        """A cube's cells are too small for a finger, so a first tap never plays."""
        if self.picture and self.picture.is_over:
            self._previewed = cell
        elif self._taps_lift:
            self._lift_layer(at)
        elif cell is not None and cell == self._previewed:
            self._choose(cell)
        else:
            self._previewed, self.repeatable = cell, True

    def _tap_beside_keys(self, at: Point) -> None:
        if at in self._keypad.cube_box:
            self._lift_layer(at)
        else:
            self._previewed = None
            self._put_layer_back()

    def _lift_layer(self, at: Point) -> None:
        cell = self._previewed = self._cube_cell_at(at)
        nearest = self.layout.layer_near(at * self._context.canvas.scale)
        self._lifted_by = self._context.now, at
        self._keypad.layer = nearest if cell is None else self._board.place_of(cell).layer
        self._keypad.set_open(True)

    def _choose(self, cell: int) -> None:
        self.cursor, self._previewed = cell, None
        if self._is_playable(cell) and self.picture and not self.picture.placing:
            self._put_layer_back()
        self._report(cell)
