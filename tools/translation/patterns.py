"""The little of Babel's 30 MB of locale data that the game needs: separators and dates."""

from datetime import date
from typing import get_args

from babel import Locale
from babel.dates import format_date, tokenize_pattern
from babel.numbers import format_percent, get_decimal_symbol, get_group_symbol

from game.words import ENGLISH, DateStyle

_BLANKS = {
    ("d", 1): "{0.day}",
    ("d", 2): "{0.day:02}",
    ("y", 1): "{0.year}",
    ("H", 1): "{0.hour}",
    ("H", 2): "{0.hour:02}",
    ("m", 2): "{0.minute:02}",
}


def patterns(code: str) -> dict[str, str]:
    """What stands for each symbol in a number, and a template for each style of date and month."""
    locale = Locale.parse("en_GB" if code == ENGLISH else code)
    found = {
        ",": get_group_symbol(locale),
        ".": get_decimal_symbol(locale),
        "%": format_percent(0, locale=locale).replace("0", ""),
    }
    for style in get_args(DateStyle):
        for month in range(1, 13):
            parts = (_template(locale, skeleton, month) for skeleton in style.split())
            found[f"{style} {month}"] = ", ".join(parts)
    # Windows' code pages lack the narrow space, and a command could not print it.
    return {
        key: text.replace("\N{NARROW NO-BREAK SPACE}", "\N{NO-BREAK SPACE}")
        for key, text in found.items()
    }


def _template(locale: Locale, skeleton: str, month: int) -> str:
    """With the month written out, in the form that it takes in this pattern."""
    text = ""
    for _, token in tokenize_pattern(locale.datetime_skeletons[skeleton].pattern):
        if isinstance(token, str):
            text += token
        elif token[0] in "ML":
            text += format_date(date(2000, month, 1), token[0] * token[1], locale)
        else:
            text += _BLANKS[token]
    return text
