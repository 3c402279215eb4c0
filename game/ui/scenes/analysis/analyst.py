"""The engine at the analysis board."""

from collections.abc import Callable
from functools import lru_cache, partial

from game.coach import CellOutcome, Comment, comment_on, outcomes, ranked, tag_of
from game.match import Tag
from game.rules import Position
from game.ui.platform.jobs import Job
from game.ui.shell import Scene
from game.ui.toolkit import (
    Action,
    Button,
)
from game.words import sentence

_POSITIONS_KEPT = 256


class Analyst:
    """The engine at the analysis board. It works on the position shown, and then rests."""

    def __init__(self, scene: Scene, position: Position) -> None:
        self._scene, self._position, self._harder = scene, position, False
        self._known_of: Callable[[Position], dict[int, CellOutcome]] = lru_cache(_POSITIONS_KEPT)(
            lambda _: {}
        )
        self._job: Job | None = None

    @property
    def known(self) -> dict[int, CellOutcome]:
        return self._known_of(self._position)

    def study(self, position: Position) -> None:
        self._scene.cancel_jobs()
        self._position = position
        task = partial(outcomes, position, dict(self.known), self._harder)
        self._job = self._scene.submit(task, self.known.update)

    def tags(self) -> dict[int, Tag]:
        known, mover = self.known, self._position.to_move
        return {cell: tag_of(known[cell], mover, self._expert) for cell in ranked(known)}

    def comment(self) -> Comment:
        return comment_on(self._position, self.known, self._expert)

    def progress(self) -> str:
        proven, cells = self._proven, self._position.playable.bit_count()
        if self._job and self._job.pending and proven < cells:
            return sentence("The coach is thinking\N{HORIZONTAL ELLIPSIS}")
        count = sentence("{proven} of {cells} moves proven", proven=proven, cells=cells)
        return count if self._expert and cells else ""

    def button(self) -> Button:
        open_ = self._proven < self._position.playable.bit_count()
        on = self._harder and open_
        label = sentence("Stop") if on else sentence("Think harder")
        return Button("think", label, self._switch, Action.THREATS, primary=on, enabled=open_)

    @property
    def _expert(self) -> bool:
        return self._scene.context.settings.expert

    @property
    def _proven(self) -> int:
        return sum(outcome.proven for outcome in self.known.values())

    def _switch(self) -> None:
        self._harder = not self._harder
        self.study(self._position)
