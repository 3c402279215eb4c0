"""What is stored of each room that a player has entered, so that they get their seat back."""

import re
from dataclasses import asdict, dataclass, replace
from datetime import datetime, timezone

from game.live.addresses import RoomAddress, read_server
from game.live.protocol import ROOM_ID, new_token, room_of
from game.play.formats import read_date
from game.players.seats import PLAYER_ID
from game.rules.board import VARIANTS
from game.storage.files import Fields, Format, field
from game.storage.folder import DataFolder
from game.words import sentence

TICKETS_FILE = "live/tickets.json"
MOST_TICKETS = 50


@dataclass(frozen=True)
class Ticket:
    server: str
    """The only one that is ever sent the token."""
    room: str
    token: str
    player: str
    """The id of the profile whose seat it is."""
    hosted: bool = False
    """Whether this copy of the game runs the server."""
    board: str = ""
    """Empty until it is known."""
    met: bool = False
    """Whether the other seat has been taken."""
    playing: bool = False
    """Whether a game, or a request for one, waits in the room."""
    recorded: str = ""
    """The server's id of the last game that went to Games."""
    used: str = ""
    """When it was last saved, in ISO 8601."""

    @property
    def address(self) -> RoomAddress:
        return RoomAddress(self.server, self.room)

    @property
    def awaits_guest(self) -> bool:
        """Whether the room is this player's own, and nobody has come to it yet."""
        return bool(self.board) and not self.met and self.room == room_of(self.token)


def _decode_ticket(fields: Fields) -> Ticket:
    kinds = {name: type(value) for name, value in asdict(Ticket("", "", "", "")).items()}
    ticket = Ticket(**{name: field(fields, name, kind) for name, kind in kinds.items()})
    if not (
        read_server(ticket.server) == ticket.server
        and re.fullmatch(ROOM_ID, ticket.room)
        and re.fullmatch("[0-9a-f]{32}", ticket.token)
        and re.fullmatch(PLAYER_ID, ticket.player)
        and (ticket.board in VARIANTS or not (ticket.board or ticket.playing))
    ):
        raise ValueError(sentence("a seat in it is impossible"))
    read_date(ticket.used)
    return ticket


TICKETS_FORMAT = Format[list[Ticket]](
    "tickets",
    1,
    lambda tickets: {"tickets": list(map(asdict, tickets))},
    lambda fields: list(map(_decode_ticket, field(fields, "tickets", list))),
)


class Tickets:
    """One player's. The latest comes first."""

    def __init__(self, folder: DataFolder, player: str) -> None:
        self._folder, self._player = folder, player

    def all(self) -> list[Ticket]:
        stored = self._folder.load(TICKETS_FILE, TICKETS_FORMAT) or []
        return [ticket for ticket in stored if ticket.player == self._player]

    def playing(self) -> list[Ticket]:
        return [ticket for ticket in self.all() if ticket.playing]

    def to_join(self, address: RoomAddress) -> Ticket:
        """A host's own link leads to their seat, once a second window cannot take the other."""
        stored = self.all()
        known = [each for each in stored if each.address == address and not each.hosted]
        known += [each for each in stored if each.room == address.room and each.hosted and each.met]
        return known[0] if known else Ticket(*address, new_token(), self._player)

    def to_host(self, server: str, board: str, hosted: bool) -> Ticket:
        """A room that nobody has come to is used again, since its link may have been sent."""
        for each in self.all():
            same = each.hosted == hosted and (hosted or each.server == server)
            if same and each.board == board and each.awaits_guest:
                return each
        token = new_token()
        return Ticket(server, room_of(token), token, self._player, hosted, board)

    def forget(self, ticket: Ticket) -> None:
        """It is no longer offered, but the room's link still leads to its seat."""
        self.save(replace(ticket, playing=False))

    def save(self, ticket: Ticket) -> None:
        ticket = replace(ticket, used=datetime.now(timezone.utc).isoformat())

        def with_ticket(stored: list[Ticket] | None) -> list[Ticket]:
            others = [each for each in stored or [] if each.token != ticket.token]
            if len(others) >= MOST_TICKETS:
                others.remove(min(reversed(others), key=lambda each: each.playing))
            return [ticket, *others]

        self._folder.update(TICKETS_FILE, TICKETS_FORMAT, with_ticket)
