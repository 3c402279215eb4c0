"""The wiring file: a setting to a line, as `name = value`. docs/lights.md lists them."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from game.lights.wiring import CHANNELS, LARGEST, Patch, Wiring
from game.rules.board import board_named
from game.words import counted, sentence

VERSION = 1
_LAST_UNIVERSE = 63_999
_MOST_LAMPS = 100
_MOST_BYTES = 100_000
_COMMENT = re.compile(r"(#|//|^\s*;|\s;).*")
_SETTING = re.compile(r"([^=:\t]+?)\s*[=:\t][\s=]*(.*)|([a-z_ -]+) (\S+)", re.IGNORECASE)
_QUOTES = "\"'\u2018\u2019\u201c\u201d"


class WiringError(ValueError):
    """A mistake in a wiring file. The message names the line."""


def load_wiring(path: Path) -> Wiring:
    try:
        with path.open("rb") as file:
            content = file.read(_MOST_BYTES + 1)
    except OSError as error:
        why = sentence("{file} cannot be read: {why}", file=path, why=error.strerror)
        raise WiringError(why) from error
    if len(content) > _MOST_BYTES:
        raise WiringError(sentence("{file} is too long to be a wiring file", file=path))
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
        blanks = {"text": text, "least": least, "most": most}
        raise ValueError(
            sentence("{text!r:.40} is not a whole number from {least} to {most}", **blanks)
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
    needed = max(Patch(replace(wiring, universes=(1,))).universes)
    if 1 < len(wiring.universes) < needed:
        why = counted("the lamps need {count} universes", needed)
        if not wiring.cube:
            why = counted(
                "the lamps of {cube} need {count} universes; set cube if yours is smaller",
                needed,
                cube=LARGEST.size,
            )
        raise ValueError(why)
    if max(Patch(wiring).universes) > _LAST_UNIVERSE:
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
