"""The choices that the game remembers."""

import dataclasses
from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any

from game.ai.learning.strategies import LEARNER_NAMES, LEVEL_NAMES, PARTNER_NAMES, USUAL_PARTNERS
from game.records.game import LONGEST_CLOCK
from game.rules import VARIANTS
from game.seats import GUEST, HUMAN, RIVAL, SEAT_KINDS
from game.storage import DataFolder, Fields, Format, from_json, to_json

SETTINGS_FILE = "settings.json"
THEME_NAMES = ("dark", "light", "contrast")
VIEW_NAMES = ("stacked", "turning", "flat")
VOLUMES = (20, 40, 60, 80, 100)
LAB_SPEEDS = (1, 10, 100, 1000)
TEXT_SIZES = (100, 125, 150)
"""Percentages."""


def _is_clock(times: tuple[int, ...]) -> bool:
    is_sound = (
        len(times) == 3 and min(times[:2]) > 0 and times[2] >= 0 and max(times) <= LONGEST_CLOCK
    )
    return is_sound or not times


@dataclass(frozen=True)
class Preferences:
    """What the player has told their system. The defaults are for one that does not say."""

    light: bool = False
    reduced_motion: bool = False


@dataclass(frozen=True)
class Settings:
    board: Annotated[str, tuple(VARIANTS)] = "3x3"
    x: Annotated[str, SEAT_KINDS] = HUMAN
    o: Annotated[str, SEAT_KINDS] = "easy"
    theme: Annotated[str, THEME_NAMES] = "dark"
    view: Annotated[str, VIEW_NAMES] = "stacked"
    volume: Annotated[int, VOLUMES] = 80
    muted: bool = False
    reduced_motion: bool = False
    show_open_lines: bool = True
    show_threats: bool = False
    lab_learner: Annotated[str, LEARNER_NAMES] = "menace"
    lab_board: Annotated[str, tuple(VARIANTS)] = "3x3"
    lab_partner: Annotated[str, PARTNER_NAMES] = USUAL_PARTNERS["menace"]
    lab_speed: Annotated[int, LAB_SPEEDS] = 10
    player: str = ""
    """The id of whoever is playing. If it is unknown, the first player is."""
    friend: str = GUEST
    """As with `player`, an empty id is the first player's."""
    expert: bool = True
    """Shows coordinates, the move list and the like. It is off for a new player."""
    text_size: Annotated[int, TEXT_SIZES] = 100
    level: Annotated[str, (*LEVEL_NAMES, RIVAL)] = "beginner"
    """The level that was played last. It is offered for playing on from an analysis."""
    language: str = ""
    """A code of `LANGUAGES`. If it is empty, or one of a later release, the system's is used."""
    friend_clock: Annotated[tuple[int, ...], _is_clock] = ()
    """The player's seconds, the opponent's and the increment; or nothing, for no clock."""
    computer_clock: Annotated[tuple[int, ...], _is_clock] = ()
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


def _encode(settings: Settings) -> Fields:
    left_out = {"unchosen", *settings.unchosen}
    return {name: to_json(each) for name, each in asdict(settings).items() if name not in left_out}


def _decode(fields: Fields) -> Settings:
    """A setting that is absent takes its default, so adding one needs no new format version."""
    return replace(from_json(Settings, fields), unchosen=FIRST_SETTINGS.unchosen.difference(fields))


SETTINGS_FORMAT = Format[Settings]("settings", 4, _encode, _decode)


def load_settings(folder: DataFolder) -> Settings:
    return folder.load(SETTINGS_FILE, SETTINGS_FORMAT) or FIRST_SETTINGS
