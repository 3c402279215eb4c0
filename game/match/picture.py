"""What a scene asks the board view to show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

from game.rules import Line, Player, Position


class Ink(Enum):
    """A colour with one meaning on every screen. Each value names its field of the theme."""

    HINT = "hint"
    RIGHT = "right"
    WRONG = "wrong"
    GOLD = "gold"
    LOSS = "loss"


Owner = Player | Ink | None
"""What gives a thing its colour. None is the accent."""


class Tint(NamedTuple):
    """A wash over a cell."""

    player: Owner
    strength: float = 0.3


class Stroke(NamedTuple):
    """A line drawn through its cells."""

    line: Line
    player: Owner


class Tag(NamedTuple):
    """What playing a cell leads to."""

    code: str
    """Two or three characters."""
    words: str
    """For a cell with room."""
    player: Player | None
    """Whom it favours."""
    proven: bool
    wins: bool = False


@dataclass(frozen=True)
class Picture:
    position: Position
    last_move: int | None = None
    playable: bool = False
    """Whether the player may move: an empty cell under the cursor then shows a ghost mark."""
    placing: Player | None = None
    """While a position is set up: whose mark comes next. Even a full board is then not over."""
    tints: Mapping[int, Tint] = field(default_factory=dict, hash=False)
    rings: Mapping[int, Owner] = field(default_factory=dict, hash=False)
    """Outlined cells."""
    strokes: tuple[Stroke, ...] = ()
    labels: Mapping[int, str] = field(default_factory=dict, hash=False)
    """A few characters, written on a cell. Where two would overlap, the first is kept."""
    tags: Mapping[int, Tag] = field(default_factory=dict, hash=False)
    """The best move's first."""
    ghosts: tuple[int, ...] = ()
    """Moves still to come, the mover's first, each shown as a faint mark with its number."""
    arrow: tuple[int, int] | None = None
    """From a move that is taken back, which is shown faintly, to the cell to play instead."""
    spotlight: Line | None = None
    """A completed line to show alone, with the rest dimmed: one of `position.lines_of(player)`."""

    @property
    def is_over(self) -> bool:
        return self.position.is_over and not self.placing
