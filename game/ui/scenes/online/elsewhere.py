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


def kept_seats(context: Context, finished: bool = False) -> "list[Ticket]":
    """The player's seats at live games that are not over, and if asked at the last that is."""
    if not context.folder.names_in("live"):
        return []
    from game.online.tickets import Tickets

    tickets = Tickets(context.folder, context.player.player)
    return tickets.to_rejoin() if finished else tickets.playing()


def rejoin_button(context: Context, key: str, ticket: "Ticket") -> PicturedButton:
    def rejoin() -> None:
        from game.ui.scenes.online.room import enter

        enter(context, ticket)

    game, name = VARIANTS[ticket.board].title(), ticket.friend
    label = sentence("Rejoin {name}", name=name) if name else sentence("Rejoin")
    caption = sentence("{game}, live", game=game)
    if ticket.met and not ticket.playing:
        caption = sentence("{game}, rematch", game=game)
    return PicturedButton(key, label, rejoin, sprite="icons/globe", caption=caption)
