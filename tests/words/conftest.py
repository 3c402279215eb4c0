from gettext import NullTranslations

import pytest

from game import words


class Stamped(NullTranslations):
    """Translates every message, by putting the language's stamp before it."""

    def __init__(self, code):
        super().__init__()
        self._stamp = f"<{code}>"

    def gettext(self, message):
        return self._stamp + message

    def pgettext(self, context, message):
        return self._stamp + message

    def ngettext(self, one, many, count):
        return self._stamp + (one if count == 1 else many)


@pytest.fixture
def stamped(monkeypatch):
    """So that a test does not depend on how anything is really translated."""
    catalogues = {code: Stamped(code) for code in words.LANGUAGES} | {"en": NullTranslations()}
    monkeypatch.setattr(words, "_catalogue", catalogues.get)
