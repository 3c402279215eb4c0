"""What moves on a board: the camera, a mark that lands, a win, and a line that scores."""

from math import copysign
from typing import NamedTuple

from game.records import VIEW_NAMES
from game.rules import Board, Line, Player, Position, cells_of
from game.ui.board.projection import HOME_PITCH, HOME_YAW, Layout, flat
from game.ui.board.skins import skin_of
from game.ui.shell import Context
from game.ui.toolkit import ORIGIN, Box, Momentum, Point, clamped, eased

SHALLOWEST, STEEPEST = 20.0, 30.0
"""Any lower, and the marks crowd each other; any steeper, and the cube becomes a tower."""
_PAST_HALF_WAY = 26
"""The degrees from one resting yaw at which the next is nearer."""
_LEAST_SWING = 30
_GLIDE_SECONDS, _SWING_SECONDS, _WIN_SECONDS, _FLARE_SECONDS = 0.4, 1.2, 1.0, 1.6
_YAW_PER_POINT, _PITCH_PER_POINT = 0.4, 0.08
_MOST_MOVES = 2
"""Redo brings back a move and its answer. Any more is a jump, in which no line is news."""


class Pose(NamedTuple):
    """The camera's angles, and its blend of the three views."""

    yaw: float = HOME_YAW
    pitch: float = HOME_PITCH
    turning: float = 0
    """How far from the stacked view (0) to the turning view (1)."""
    flat: float = 0
    """How far from either of those to the flat view."""

    def layout(self, board: Board, box: Box, label_scale: float, numbered: bool = True) -> Layout:
        skin = skin_of(board)
        if self.turning == 1 and board.is_cube:
            return skin.turned(board, box, label_scale, self.yaw, self.pitch)
        if not board.is_cube or self.flat == 1:
            return flat(board, box, label_scale, numbered)
        result = skin.stacked(board, box, label_scale)
        if self.turning:
            # Planes blend through nothing if they face opposite ways, so the cube unwinds too.
            yaw = HOME_YAW + _shortest(self.yaw - HOME_YAW) * self.turning * (1 - self.flat)
            cube = skin.turned(board, box, label_scale, yaw, self.pitch)
            result = result.toward(cube, self.turning)
        if self.flat:
            result = result.toward(flat(board, box, label_scale, numbered), self.flat)
        return result

    def turned_by(self, yaw: float, pitch: float) -> "Pose":
        pitch = max(SHALLOWEST, min(STEEPEST, self.pitch + pitch))
        return self._replace(yaw=self.yaw + yaw, pitch=pitch)

    def settled(self) -> "Pose":
        """At the nearest yaw from which no mark hides another."""
        square_on = 90 * round(self.yaw / 90)
        return self._replace(yaw=square_on + copysign(HOME_YAW, self.yaw - square_on))

    def toward(self, target: "Pose", share: float) -> "Pose":
        """Part of the way to `target`, turning the short way round."""
        start = self._replace(yaw=target.yaw + _shortest(self.yaw - target.yaw))
        pairs = zip(start, target, strict=True)
        return Pose(*(end + (begin - end) * (1 - share) for begin, end in pairs))


VIEWS = {"stacked": Pose(), "turning": Pose(turning=1), "flat": Pose(flat=1)}


def pose_showing(board: Board, line: Line, present: Pose) -> Pose:
    """The least swing from `present` that shows a line from the side, with no cell square on."""

    def swing(pose: Pose) -> float:
        return abs(_shortest(pose.yaw - present.yaw))

    def score(pose: Pose) -> tuple[bool, float]:
        seen = pose.layout(board, Box(0, 0, 1000, 1000), 0)
        first, last = (seen.point_at(*board.place_of(cell)) for cell in (line[0], line[-1]))
        breadth = abs(first.x - last.x)
        return breadth > 0.8 * (board.side - 1) * seen.planes[1].cell_size, -swing(pose)

    yaws = [quarter + skew for quarter in range(0, 360, 90) for skew in (HOME_YAW, -HOME_YAW)]
    poses = (Pose(yaw, turning=1) for yaw in yaws)
    return max((pose for pose in poses if swing(pose) >= _LEAST_SWING), key=score)


def _shortest(degrees: float) -> float:
    return (degrees + 180) % 360 - 180


class Camera:
    """The camera, which glides toward the chosen view, and coasts and settles when let go."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._turned = VIEWS["turning"]
        self._showing_win: Pose | None = None
        self._momentum = Momentum()
        self.pose = self._start = self._end = self._target
        self._started_at = context.now

    @property
    def moving(self) -> bool:
        return self.pose != self._target or self._momentum.moving

    def advance(self, is_held: bool) -> None:
        """Bring `pose` up to the present moment."""
        now = self._context.now
        if self._momentum.moving:
            self._turn(Point(self._momentum.advance(now), 0))
        if not (is_held or self._momentum.moving):
            self._turned = self._turned.settled()
        if self._end != self._target:
            self._start, self._end, self._started_at = self.pose, self._target, now
        seconds = _SWING_SECONDS if self._showing_win else _GLIDE_SECONDS
        share = 1 if self._context.settings.reduced_motion else (now - self._started_at) / seconds
        self.pose = self._start.toward(self._end, eased(share))

    def stop(self) -> None:
        """End a coast where it is, and a glide where it was going."""
        self._momentum.stop()
        self.pose = self._start = self._end = self._target

    def drag(self, start: Point, end: Point) -> None:
        """Turn the cube at once, as its front is pulled between two points."""
        self._take_hold()
        self._turn(end - start)
        self._momentum.track(end.x, self._context.now)

    def let_go(self) -> None:
        if not self._context.settings.reduced_motion:
            self._momentum.release(self._context.now)

    def nudge(self, by: Point) -> None:
        """Tilt the cube a little, or send it on to its next resting yaw."""
        self._momentum.stop()
        self.drag(ORIGIN, Point(0, by.y))
        if by.x:
            yaw = self.pose.yaw - copysign(_PAST_HALF_WAY, by.x)
            self._turned = self._turned._replace(yaw=yaw).settled()

    @property
    def next_view(self) -> str:
        following = VIEW_NAMES.index(self._context.settings.view) + 1
        return VIEW_NAMES[following % len(VIEW_NAMES)]

    def show_view(self, name: str) -> None:
        self._momentum.stop()
        self._turned, self._showing_win = VIEWS["turning"], None
        self._context.change_settings(view=name)

    def follow(self, position: Position) -> None:
        """Turn to show a winning line for as long as it stands. The chosen view is unchanged."""
        settings, board = self._context.settings, position.board
        may_turn = board.is_cube and settings.view != "flat" and not settings.reduced_motion
        lines = position.deciding_lines if may_turn else ()
        self._showing_win = pose_showing(board, lines[0], self.pose) if lines else None
        if lines:
            self._momentum.stop()

    def _take_hold(self) -> None:
        if self._showing_win or self._context.settings.view != "turning":
            self._turned = Pose(self.pose.yaw, self.pose.pitch, turning=1)
            self._showing_win, self._start = None, self.pose
            self._end, self._started_at = self._turned, self._context.now
            self._context.change_settings(view="turning")

    def _turn(self, by: Point) -> None:
        """Both ends of any glide turn too, so that it carries on undisturbed."""
        self._turned, self._start, self._end = (
            pose.turned_by(-by.x * _YAW_PER_POINT, by.y * _PITCH_PER_POINT)
            for pose in (self._turned, self._start, self._end)
        )

    @property
    def _target(self) -> Pose:
        view = self._context.settings.view
        return self._showing_win or (self._turned if view == "turning" else VIEWS[view])


class MoveAnimation:
    """The landing of the latest marks, the win that follows it, and the flares of scored lines.

    Each flare has its own clock, so that a quick reply spares it.
    """

    def __init__(self, landing_seconds: float) -> None:
        self._landing_seconds = landing_seconds
        self._moved_at, self._new_marks = 0.0, 0
        self._flared_at: dict[Line, float] = {}

    def follow(self, before: Position, after: Position, now: float) -> None:
        self._moved_at, self._new_marks = now, before.empty & ~after.empty
        goes_on = not (before.x & ~after.x or before.o & ~after.o)
        if not goes_on or after.move_count - before.move_count > _MOST_MOVES:
            self._flared_at = {}
        elif after.points is not None:
            for player in Player:
                made = set(after.lines_of(player)) - set(before.lines_of(player))
                self._flared_at.update(dict.fromkeys(made, now))

    def stop(self) -> None:
        self._new_marks, self._flared_at = 0, {}

    def landing(self, now: float) -> dict[int, float]:
        """How far each mark that is still in the air has come, from 0 to 1."""
        share = max(0, now - self._moved_at) / self._landing_seconds
        return dict.fromkeys(cells_of(self._new_marks), share) if share < 1 else {}

    def win_drawn(self, now: float) -> float:
        share = (now - self._moved_at - self._landing_seconds) / _WIN_SECONDS
        return clamped(share) if self._new_marks else 1

    def flares(self, now: float) -> dict[Line, float]:
        """The age of each that still burns, from 0 to 1."""
        ages = {line: (now - then) / _FLARE_SECONDS for line, then in self._flared_at.items()}
        return {line: age for line, age in ages.items() if age < 1}
