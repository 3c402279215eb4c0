"""The running of a room's clock, between the changes at which it is stored."""

from collections.abc import Callable

from game.records import Clock


class TurnTimer:
    """Times the side to move. It is stopped at first, so a server's downtime costs nobody."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._since: float | None = None

    @property
    def is_running(self) -> bool:
        return self._since is not None

    def reset(self, running: bool) -> None:
        self._since = self._now() if running else None

    def reading(self, clock: Clock | None, moves: int) -> Clock | None:
        """The stored clock, less the time that has passed since."""
        if clock and self._since is not None:
            return clock.after(self._now() - self._since, moves)
        return clock
