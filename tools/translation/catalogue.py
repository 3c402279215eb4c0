"""From the source to a language's .po file, and from that to the files that the game reads."""

import json
from contextlib import redirect_stderr
from datetime import datetime, timezone
from functools import cache
from io import BytesIO, StringIO
from typing import Any

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from bootstrap.environment import CHECKOUT
from game.words import CATALOGUES, ENGLISH
from tools.browser.page_words import page_messages
from tools.translation.patterns import patterns

MARKERS: dict[str, Any] = {
    "sentence": (1,),
    "Phrase": (1,),
    "plural": (1, 2),
    "counted": (1, 1),
    "in_context": ((1, "c"), 2),
    "PhraseInContext": ((1, "c"), 2),
}
"""The names in `game.words` that take text, and which of their arguments it is."""

_HEADER = """\
# Tic Tac Toe in {language}. Model-translated: no native speaker has checked it.
# docs/languages.md has the glossary, and says how to make a correction."""


@cache
def template() -> Catalog:
    """Every message in the source, with its file but no line number, which would churn."""
    found = Catalog()
    for file in sorted((CHECKOUT / "game").rglob("*.py"), key=lambda file: file.parts):
        place = [(file.relative_to(CHECKOUT).as_posix(), 0)]
        with redirect_stderr(StringIO()):  # It warns of an f-string even as a blank's value.
            messages = extract_from_file("python", file, MARKERS, ["Translators:"])
        for _, text, comments, context in messages:
            found.add(text, locations=place, auto_comments=comments, context=context)
    for file, text in page_messages():
        found.add(text, locations=[(file.relative_to(CHECKOUT).as_posix(), 0)])
    return found


def read(code: str) -> Catalog:
    """Raises `PoFileError` for a file that is not well formed."""
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, abort_invalid=True)


def update(code: str) -> None:
    """Bring a language up to date with the source, or begin it, and compile it."""
    if code != ENGLISH:
        file = CATALOGUES / f"{code}.po"
        catalogue = read(code) if file.exists() else _begin(code)
        catalogue.update(template(), update_creation_date=False)
        text = BytesIO()
        write_po(text, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
        file.write_bytes(text.getvalue())
    for name, content in compiled(code).items():
        (CATALOGUES / name).write_bytes(content)


def compiled(code: str) -> dict[str, bytes]:
    """By file name. They are committed, so that a fresh clone needs no build and no Babel."""
    files = {f"{code}.json": f"{json.dumps(patterns(code), indent=1)}\n".encode()}
    if code != ENGLISH:
        write_mo(binary := BytesIO(), read(code))
        files[f"{code}.mo"] = binary.getvalue()
    return files


def _begin(code: str) -> Catalog:
    now = datetime.now(timezone.utc)
    catalogue = Catalog(code, project="Tic Tac Toe", version="1", fuzzy=False)
    catalogue.creation_date = catalogue.revision_date = now
    catalogue.last_translator = "Model-translated"
    catalogue.language_team = catalogue.msgid_bugs_address = "none"
    name = catalogue.locale and catalogue.locale.english_name
    catalogue.header_comment = _HEADER.format(language=name)
    return catalogue
