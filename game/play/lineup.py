"""Who the menu's Play will seat, as the stored X and O mean it."""

from game.play.settings import Settings
from game.players.seats import HUMAN, RIVAL, Pairing, Seat
from game.players.strategies import LEVEL_NAMES
from game.rules.board import VARIANTS

MENU_LEVELS = (*(name for name in LEVEL_NAMES if name != "random"), RIVAL)


def chosen_pairing(settings: Settings) -> Pairing:
    """On a cube the other learner stands in for MENACE."""
    board = VARIANTS[settings.board]
    seats = Seat(settings.x), Seat(settings.o)
    x, o = (seat if seat.plays(board) else Seat("self-taught") for seat in seats)
    return Pairing(x, o)


def chosen_level(settings: Settings) -> str | None:
    """The level, if the game is between a person and one of `MENU_LEVELS`."""
    pair = {settings.x, settings.o}
    return next((level for level in MENU_LEVELS if pair == {HUMAN, level}), None)


def seating(settings: Settings, x: str, o: str) -> dict[str, str]:
    """The changes that seat a pair, and remember the level that it displaces."""
    return {"x": x, "o": o, "level": chosen_level(settings) or settings.level}
