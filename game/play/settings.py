"""The choices that the game remembers."""

import dataclasses
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any

from game.players.seats import FIRST_PLAYER, GUEST, HUMAN, RIVAL, SEAT_KINDS
from game.players.strategies import LEARNER_NAMES, LEVEL_NAMES, PARTNER_NAMES, USUAL_PARTNERS
from game.rules.board import VARIANTS
from game.storage.files import Fields, Format, field
from game.words import sentence

SETTINGS_FILE = "settings.json"
THEME_NAMES = ("dark", "light", "contrast")
VIEW_NAMES = ("stacked", "turning", "flat")
VOLUMES = (20, 40, 60, 80, 100)
LAB_SPEEDS = (1, 10, 100, 1000)
TEXT_SIZES = (100, 125, 150)
"""Percentages."""


@dataclass(frozen=True)
class Preferences:
    """What the player has told their system. The defaults are for one that does not say."""

    light: bool = False
    reduced_motion: bool = False


@dataclass(frozen=True)
class Settings:
    board: str = "3x3"
    x: str = HUMAN
    o: str = "easy"
    theme: str = "dark"
    view: str = "stacked"
    volume: int = 80
    muted: bool = False
    reduced_motion: bool = False
    show_open_lines: bool = True
    show_threats: bool = False
    lab_learner: str = "menace"
    lab_board: str = "3x3"
    lab_partner: str = USUAL_PARTNERS["menace"]
    lab_speed: int = 10
    player: str = FIRST_PLAYER
    friend: str = GUEST
    expert: bool = True
    """Shows coordinates, the move list and the like. It is off for a new player."""
    text_size: int = 100
    level: str = "beginner"
    """The level that Computer comes back to, after a game with someone else."""
    language: str = ""
    """A code of `LANGUAGES`. If it is empty, or one of a later release, the system's is used."""
    unchosen: frozenset[str] = dataclasses.field(default=frozenset(), compare=False)
    """The names of the settings that still follow the system. Their values are not stored."""

    def choosing(self, **choices: Any) -> "Settings":
        return replace(self, **choices, unchosen=self.unchosen.difference(choices))

    def following(self, ask_system: Callable[[], Preferences]) -> "Settings":
        """With the system's preferences for what is unchosen. It is asked only if need be."""
        if not self.unchosen:
            return self
        system = ask_system()
        theme = "light" if system.light else "dark"
        values: dict[str, Any] = {"theme": theme, "reduced_motion": system.reduced_motion}
        return replace(self, **{name: values[name] for name in self.unchosen})


FIRST_SETTINGS = Settings(
    o="beginner",
    lab_speed=1,
    view="turning",
    expert=False,
    unchosen=frozenset({"theme", "reduced_motion"}),
)


_ALLOWED: dict[str, tuple[object, ...]] = {
    "board": tuple(VARIANTS),
    "x": SEAT_KINDS,
    "o": SEAT_KINDS,
    "level": (*LEVEL_NAMES, RIVAL),
    "theme": THEME_NAMES,
    "view": VIEW_NAMES,
    "volume": VOLUMES,
    "lab_learner": LEARNER_NAMES,
    "lab_board": tuple(VARIANTS),
    "lab_partner": PARTNER_NAMES,
    "lab_speed": LAB_SPEEDS,
    "text_size": TEXT_SIZES,
}


def _encode(settings: Settings) -> dict[str, Any]:
    left_out = {"unchosen", *settings.unchosen}
    return {name: value for name, value in asdict(settings).items() if name not in left_out}


def _decode(fields: Fields) -> Settings:
    # A setting that is absent takes its default, so adding one needs no new format version.
    chosen = {
        name: field(fields, name, type(default))
        for name, default in _encode(Settings()).items()
        if name in fields
    }
    for name, value in chosen.items():
        if name in _ALLOWED and value not in _ALLOWED[name]:
            known = ", ".join(map(str, _ALLOWED[name]))
            raise ValueError(sentence('"{name}" must be one of {known}', name=name, known=known))
    return Settings(unchosen=FIRST_SETTINGS.unchosen).choosing(**chosen)


SETTINGS_FORMAT = Format[Settings]("settings", 4, _encode, _decode)
