"""The motion that a finger's flick leaves."""

from math import exp, log

from game.ui.toolkit.inputs import SLIP

_SAMPLE_SECONDS = 0.1
"""The end of a drag, which decides its speed."""
_DECAY_SECONDS = 0.4
_LEAST_FLICK, _TOP_SPEED, _RESTING_SPEED = 150, 6000, 30


class Momentum:
    """The motion that a flick leaves in a scrolling page. Distances are in points."""

    def __init__(self) -> None:
        self._track: list[tuple[float, float]] = []
        self._speed = self._since = 0.0

    @property
    def moving(self) -> bool:
        return bool(self._speed)

    def stop(self) -> None:
        self._track, self._speed = [], 0

    def track(self, position: float, now: float) -> None:
        """Note where the finger is."""
        self._track.append((now, position))
        # One older sample stays, since a slow device may draw only one frame in that time.
        while len(self._track) > 2 and now - self._track[1][0] >= _SAMPLE_SECONDS:
            del self._track[0]

    def release(self, now: float) -> None:
        """Go on at the finger's speed, unless it was slow or had come to rest."""
        track, self._track = self._track, []
        if track and now - track[-1][0] <= _SAMPLE_SECONDS and track[-1][0] > track[0][0]:
            distance = track[-1][1] - track[0][1]
            speed = distance / (track[-1][0] - track[0][0])
            if abs(distance) > SLIP and abs(speed) >= _LEAST_FLICK:
                self._speed, self._since = min(max(-_TOP_SPEED, speed), _TOP_SPEED), now

    def advance(self, now: float) -> float:
        """The distance covered since the last call. The total is the same at any frame rate."""
        seconds_left = _DECAY_SECONDS * log(abs(self._speed) / _RESTING_SPEED)
        seconds, self._since = min(now - self._since, seconds_left), now
        speed = self._speed * exp(-seconds / _DECAY_SECONDS)
        distance = (self._speed - speed) * _DECAY_SECONDS
        self._speed = speed if seconds < seconds_left else 0
        return distance
