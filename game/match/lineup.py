"""Who is seated for a new game: at Home, by a flag, or in the terminal."""

from random import Random

from game.ai import draw_seed, is_bot_file
from game.ai.learning.strategies import LEARNER_NAMES
from game.records import CROWN_LEVELS, Game, Settings
from game.rules import BOARDS, VARIANTS, Board
from game.seats import HUMAN, RIVAL, BotSeat, Pairing, Seat

MENU_LEVELS = (*CROWN_LEVELS, RIVAL)


def menu_boards() -> dict[str, Board]:
    """Every game, the classic ones first."""
    return BOARDS | VARIANTS


def chosen_pairing(settings: Settings) -> Pairing:
    """A learner that does not play the board gives way to one that does."""
    board = VARIANTS[settings.board]
    x, o = (
        next(seat for seat in map(Seat, (kind, *LEARNER_NAMES)) if seat.plays(board))
        for kind in (settings.x, settings.o)
    )
    return Pairing(x, o)


def latest_level(settings: Settings) -> str:
    """The level that is seated against a person, or else the one that was last."""
    pair = {settings.x, settings.o}
    return next((level for level in MENU_LEVELS if pair == {HUMAN, level}), settings.level)


def seat_named(who: str) -> Seat:
    """The seat for one of `SEAT_KINDS`, or for a bot's file that the player has just chosen."""
    return BotSeat.running(who) if is_bot_file(who) else Seat(who)


def seated_game(board: Board, x: Seat, o: Seat, player: Seat, friend: Seat, rng: Random) -> Game:
    """A new game, in which the first person is the present player, and a second their friend."""
    people = iter((player, friend))
    x, o = (next(people) if seat.is_person else seat for seat in (x, o))
    return Game(board, Pairing(x, o), seed=draw_seed(rng))
