"""What the page itself says, before the game has loaded or after it has stopped."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from bootstrap.environment import CHECKOUT
from game.words import LANGUAGES, sentence, speaking

_CALL = re.compile(r'\bsentence\(\s*("(?:[^"\\]|\\.)*")')


def page_messages() -> Iterator[tuple[Path, str]]:
    """Each template that a script gives to `sentence`, with its file."""
    for file in (CHECKOUT / "web/index.html", *sorted(CHECKOUT.glob("web/scripts/*.js"))):
        for literal in _CALL.findall(file.read_text("utf-8")):
            yield file, json.loads(literal)


def translations() -> dict[str, dict[str, str]]:
    """By language and template. The blanks are left for the page to fill."""
    found: dict[str, dict[str, str]] = {code: {} for code in LANGUAGES}
    for _, template in page_messages():
        blanks = {name: f"{{{name}}}" for name in re.findall(r"\{(\w+)\}", template)}
        for code in LANGUAGES:
            with speaking(code):
                found[code][template] = sentence(template, **blanks)
    return found
