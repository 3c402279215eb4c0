"""How the lamps are wired, which gives each cell its channels, and the file that says so.

The file has a setting to a line, as `name = value`. docs/lights.md lists them.
"""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from game.lights.colours import Colour
from game.rules import BOARDS, Grid, board_named
from game.rules.game_text import UnreadableGameError, first_bytes
from game.words import counted, sentence

CHANNELS = 512
LARGEST = max(BOARDS.values(), key=lambda board: board.cell_count)
VERSION = 1
_LAST_UNIVERSE = 63_999
_MOST_LAMPS = 100
_MOST_BYTES = 100_000
_COMMENT = re.compile(r"(#|//|^\s*;|\s;).*")
_SETTING = re.compile(r"([^=:\t]+?)\s*[=:\t][\s=]*(.*)|([a-z_ -]+) (\S+)", re.IGNORECASE)
_QUOTES = "\"'\u2018\u2019\u201c\u201d"


class LampAddress(NamedTuple):
    """A lamp's first channel, from 1."""

    universe: int
    channel: int


@dataclass(frozen=True)
class Wiring:
    """The settings of a wiring file, and the lamps' places that follow from them."""

    cube: Grid | None = None
    """The size that is built. With none, it is taken to be that of each game."""
    lamps_per_cell: int = 1
    lamps_between_cells: int = 0
    direction: str = "across"
    """How a string runs: `across` a row, or `down` or `up` through the layers."""
    serpentine: str = "no"
    """`yes` if the chain turns back after each string and each plane; `strings` for the first."""
    colour_order: str = "RGB"
    universes: tuple[int, ...] = (1,)
    """In the chain's order. Beyond the last, they count up."""
    first_channel: int = 1
    lamps_per_universe: int = CHANNELS
    brightness: float = 1

    def fits(self, board: Grid) -> bool:
        return not self.cube or (board.side <= self.cube.side and board.layers <= self.cube.layers)

    def slots(self, board: Grid) -> list[int]:
        """Each cell's place along the chain, for a board that fits."""
        cube = self.cube or board
        places = map(board.place_of, range(board.cell_count))
        if cube.is_cube and not board.is_cube:  # Upright on the front, where it can be seen.
            return [self._slot(cube, row, cube.side - 1, column) for _, row, column in places]
        return [self._slot(cube, *place) for place in places]

    def _slot(self, cube: Grid, layer: int, row: int, column: int) -> int:
        last = cube.side - 1
        if self.direction == "across":
            plane, string, along = layer, row, column
        else:
            plane, string, along = (row, column, layer) if cube.is_cube else (0, column, row)
            along = last - along if self.direction == "up" else along
        if self.serpentine == "yes" and plane % 2:
            string = last - string
        strings_before = plane * cube.side + string
        turns = {"no": 0, "strings": string, "yes": strings_before}[self.serpentine]
        return strings_before * cube.side + (last - along if turns % 2 else along)

    def addresses(self, slot: int) -> list[LampAddress]:
        first = slot * (self.lamps_per_cell + self.lamps_between_cells)
        return [self._address(first + lamp) for lamp in range(self.lamps_per_cell)]

    def _address(self, lamp: int) -> LampAddress:
        """Where a lamp of the chain is. None is split between two universes."""
        width = len(self.colour_order)
        in_first = min(self.lamps_per_universe, (CHANNELS + 1 - self.first_channel) // width)
        if lamp < in_first:
            return LampAddress(self.universes[0], self.first_channel + lamp * width)
        full, place = divmod(lamp - in_first, min(self.lamps_per_universe, CHANNELS // width))
        listed = min(full + 1, len(self.universes) - 1)
        return LampAddress(self.universes[listed] + full + 1 - listed, 1 + place * width)


class ChannelMap:
    """A wiring worked out for every lamp, to turn frames into channel values."""

    def __init__(self, wiring: Wiring) -> None:
        self._wiring = wiring
        self.cells = (wiring.cube or LARGEST).cell_count
        self._lamps = [wiring.addresses(slot) for slot in range(self.cells)]
        self.universes = list(dict.fromkeys(at.universe for cell in self._lamps for at in cell))

    def channels(self, frame: Sequence[Colour]) -> dict[int, bytearray]:
        """Each universe's values, for colours in the chain's order. A lamp's white is left off."""
        data = {universe: bytearray(CHANNELS) for universe in self.universes}
        for colour, lamps in zip(frame, self._lamps, strict=True):
            parts = dict(zip("RGB", colour, strict=True), W=0)
            values = [int(parts[c] * self._wiring.brightness) for c in self._wiring.colour_order]
            for universe, channel in lamps:
                data[universe][channel - 1 : channel - 1 + len(values)] = values
        return data


class WiringError(ValueError):
    """A mistake in a wiring file. The message names the line."""


def load_wiring(path: Path) -> Wiring:
    try:
        content = first_bytes(path, _MOST_BYTES + 1)
    except UnreadableGameError as error:
        raise WiringError(sentence("{path}: {why}", path=path, why=error)) from error
    if len(content) > _MOST_BYTES:
        raise WiringError(sentence("{path}: {why}", path=path, why=sentence("it is far too large")))
    return read_wiring(content.decode(json.detect_encoding(content), "replace"), str(path))


def read_wiring(text: str, file: str) -> Wiring:
    values: dict[str, Any] = {}
    lines: dict[str, int] = {}
    number = 0
    try:
        for number, line in enumerate(unicodedata.normalize("NFKC", text).splitlines(), 1):
            if setting := _COMMENT.sub("", line).strip():
                name, value = _read_setting(setting)
                if name in lines:
                    raise ValueError(sentence("line {n} has set this already", n=lines[name]))
                values[name], lines[name] = value, number
        values.pop("version", None)
        wiring = Wiring(**values)
        for name, check in (("first_channel", _check_channel), ("universes", _check_universes)):
            number = lines.get(name, 0)
            check(wiring)
    except ValueError as error:
        why = sentence("{file}, line {n}: {why}", file=file, n=number, why=error)
        raise WiringError(why) from error
    if not lines:  # It may have lost a limit on brightness that the supply depends on.
        raise WiringError(sentence("{file} has no settings", file=file))
    return wiring


def _read_setting(line: str) -> tuple[str, object]:
    if not (parts := _SETTING.fullmatch(line)):
        raise ValueError(sentence("{line!r:.40} is not in the form name = value", line=line))
    typed, value = parts[1] or parts[3], parts[2] or parts[4] or ""
    key = re.sub(r"[\s-]+", "_", typed.strip(_QUOTES + " ").lower()).replace("color", "colour")
    key = re.sub("^(leds|pixels)_", "lamps_", key)
    name = _OTHER_NAMES.get(key, key)
    if name not in _READERS:
        known = ", ".join(_READERS).replace("_", " ")
        raise ValueError(
            sentence("unknown setting {name!r:.40}; the settings are {all}", name=typed, all=known)
        )
    return name, _READERS[name](value.strip(_QUOTES + " \t,;").lower())


def _number(least: int, most: int, text: str) -> int:
    if not (re.fullmatch("[0-9]{1,9}", text) and least <= int(text) <= most):
        raise ValueError(
            sentence(
                "{text!r:.40} is not a whole number from {least} to {most}",
                text=text,
                least=least,
                most=most,
            )
        )
    return int(text)


def _version(text: str) -> int:
    if text != str(VERSION):
        raise ValueError(
            sentence("this release reads version {n}, not {text!r:.40}", n=VERSION, text=text)
        )
    return VERSION


def _one_of(choices: tuple[str, ...], others: Mapping[str, str], text: str) -> str:
    if (choice := others.get(text, text)) not in choices:
        known = ", ".join(choices)
        raise ValueError(sentence("{text!r:.40} is not one of {known}", text=text, known=known))
    return choice


def _colour_order(text: str) -> str:
    order = re.sub(r"[\s,-]", "", text).upper()
    if sorted(order) not in (sorted("RGB"), sorted("RGBW")):
        raise ValueError(
            sentence("{text!r:.40} is not R, G and B in some order, with or without W", text=text)
        )
    return order


def _universes(text: str) -> tuple[int, ...]:
    universes: list[int] = []
    for part in re.split(r"[\s,;]+", re.sub(r"\s*[-\u2013]\s*", "-", text.strip("[] "))):
        ends = [_number(1, _LAST_UNIVERSE, end) for end in re.split(r"(?<=\d)-", part, maxsplit=1)]
        universes += range(ends[0], ends[-1] + 1)
        if ends[0] > ends[-1] or len(set(universes)) < len(universes):
            raise ValueError(sentence("{text!r:.40} repeats a universe or counts down", text=text))
    return tuple(universes)


def _brightness(text: str) -> float:
    if parts := re.fullmatch(r"([0-9]*[.,]?[0-9]+)\s*(%?)", text):
        number = float(parts[1].replace(",", "."))
        # A bare 1 might mean all or a hundredth, and a supply may depend on which.
        if 1 < number <= 100 or (number == 1 and parts[2]):
            return number / 100
        if 0.01 <= number < 1 and not parts[2]:
            return number
    raise ValueError(sentence("{text!r:.40} is not a percentage from 1% to 100%", text=text))


def _check_channel(wiring: Wiring) -> None:
    if wiring.first_channel + len(wiring.colour_order) - 1 > CHANNELS:
        raise ValueError(sentence("the first lamp would run past channel {n}", n=CHANNELS))


def _check_universes(wiring: Wiring) -> None:
    # Counted from 1, so that a universe beyond the list cannot pass for one that is in it.
    needed = max(ChannelMap(replace(wiring, universes=(1,))).universes)
    if 1 < len(wiring.universes) < needed:
        raise ValueError(
            counted(
                "the lamps of {cube} need {count} universes; set cube if yours is smaller",
                needed,
                cube=(wiring.cube or LARGEST).size,
            )
        )
    if max(ChannelMap(wiring).universes) > _LAST_UNIVERSE:
        raise ValueError(sentence("the lamps would run past universe {n}", n=_LAST_UNIVERSE))


_YES_OR_NO = {"true": "yes", "on": "yes", "false": "no", "off": "no", "rows": "strings"}
_READERS: dict[str, Callable[[str], object]] = {
    "version": _version,
    "cube": board_named,
    "lamps_per_cell": partial(_number, 1, _MOST_LAMPS),
    "lamps_between_cells": partial(_number, 0, _MOST_LAMPS),
    "direction": partial(_one_of, ("across", "down", "up"), {}),
    "serpentine": partial(_one_of, ("no", "yes", "strings"), _YES_OR_NO),
    "colour_order": _colour_order,
    "universes": _universes,
    "first_channel": partial(_number, 1, CHANNELS),
    "lamps_per_universe": partial(_number, 1, CHANNELS // 3),
    "brightness": _brightness,
}
_OTHER_NAMES = {
    "board": "cube",
    "size": "cube",
    "universe": "universes",
    "first_universe": "universes",
    "brightness_limit": "brightness",
}
