"""What players read, in their language. docs/languages.md has the rules for writing it.

A message is one literal template with named blanks. It is translated when it is used, so nothing
here may be called at import, and what it returns must not outlive a change of language.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

ENGLISH = "en"
LANGUAGES = {ENGLISH: "English", "es": "Español", "fr": "Français", "de": "Deutsch"}
"""Each language's code, and its name for itself."""
CATALOGUES = Path(__file__).with_name("catalogues")

_chosen = ENGLISH
_for_now: ContextVar[str | None] = ContextVar("language", default=None)


def language() -> str:
    return _for_now.get() or _chosen


def set_language(code: str) -> None:
    global _chosen
    _chosen = code


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Another language for a while, in this thread alone."""
    token = _for_now.set(code)
    try:
        yield
    finally:
        _for_now.reset(token)


@cache
def _catalogue(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    with (CATALOGUES / f"{code}.mo").open("rb") as file:
        return GNUTranslations(file)


def sentence(template: str, /, **blanks: object) -> str:
    return _catalogue(language()).gettext(template).format(**blanks)


def plural(one: str, many: str, count: int, /, **blanks: object) -> str:
    """The template that suits `count`, which fills the blank of that name."""
    return _catalogue(language()).ngettext(one, many, count).format(count=count, **blanks)


def in_context(context: str, template: str, /, **blanks: object) -> str:
    """For words with two meanings, such as "Draw". Only translators see the context."""
    return _catalogue(language()).pgettext(context, template).format(**blanks)


@dataclass(frozen=True)
class Phrase:
    """Text for a table that is built at import. `str` and `fill` translate it."""

    english: str

    def fill(self, /, **blanks: object) -> str:
        return sentence(self.english, **blanks)

    def __str__(self) -> str:
        return self.fill()


@dataclass(frozen=True, init=False)
class PhraseInContext(Phrase):
    """A `Phrase` with two meanings."""

    context: str

    def __init__(self, context: str, english: str) -> None:
        vars(self).update(context=context, english=english)

    def fill(self, /, **blanks: object) -> str:
        return in_context(self.context, self.english, **blanks)
