"""The ways back to a game that waits, here or with a friend at another screen.

A game at home loads nothing online, so all that is online is imported when it is first needed.
"""

from typing import TYPE_CHECKING

from game.records import Game
from game.rules import VARIANTS
from game.ui.scenes.game import open_match, open_series
from game.ui.shell import Context
from game.ui.toolkit import PicturedButton
from game.words import sentence

if TYPE_CHECKING:
    from game.online.tickets import Ticket


def continue_match(context: Context, game: Game) -> None:
    """Open a stored game, whether it is played at this screen or by message."""
    game = context.records.reload(game)
    if game.is_by_message:
        from game.ui.scenes.online.message import open_message_game

        open_message_game(context, game)
    elif game.series:
        open_series(context, game)
    else:
        open_match(context, game)


def kept_seats(context: Context) -> "list[Ticket]":
    """The player's seats at live games that are not over, the latest first."""
    if not context.folder.names_in("live"):
        return []
    from game.online.tickets import Tickets

    return Tickets(context.folder, context.player.player).playing()


def rejoin_button(context: Context, key: str, ticket: "Ticket") -> PicturedButton:
    def rejoin() -> None:
        from game.ui.scenes.online.room import enter

        enter(context, ticket)

    caption = sentence("{game}, live", game=VARIANTS[ticket.board].title())
    return PicturedButton(key, sentence("Rejoin"), rejoin, sprite="icons/globe", caption=caption)
