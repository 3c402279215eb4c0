"""The way into a live room: Host, Join or a link, the connection, and the invitation."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from urllib.parse import urlsplit

from game.online.client import RoomClient, connection_news
from game.online.connection import LocalServer, ServerError
from game.online.protocol import DEFAULT_PORT, INSTALLATION_ROOM, RoomState
from game.online.tickets import (
    LONGEST_ADDRESS,
    RoomAddress,
    Ticket,
    Tickets,
    find_link,
    local_server,
    read_code,
    read_server,
    spoken_code,
    spoken_server,
)
from game.rules import VARIANTS
from game.ui.scenes.common import Prompt, TextEntryScene, copy_and_notify
from game.ui.scenes.game import GameScene, chosen_clock
from game.ui.scenes.online.live import InstallationSession, LiveSession
from game.ui.scenes.online.naming import ask_name
from game.ui.shell import Context, Page, Scene, page_width
from game.ui.toolkit import (
    BODY,
    HEADING,
    IDLE,
    MARGIN,
    SMALL,
    STRONG,
    Action,
    Button,
    Canvas,
    Column,
    Description,
    Element,
    Input,
    Paragraph,
    PastedText,
    Row,
    Space,
    Widget,
    WidgetState,
)
from game.words import Phrase, sentence

_LOOPBACK = "127.0.0.1"
_WIDEST = 760
_QUIET_ZONE = 4
_NO_SERVER = Phrase(
    "A live game needs a server, and a site that only holds the game's files is not one. "
    "Give a server's address, join a friend who hosts on a computer, or play by message."
)


class LiveConnection:
    """A room's client, and its server if this is the host. It lasts while its scene is open."""

    def __init__(self, context: Context, ticket: Ticket, server: LocalServer | None) -> None:
        self._context, self.server = context, server
        self.client = RoomClient(
            ticket,
            context.player,
            context.records,
            context.host.connect,
            chosen_clock(context, for_two=True),
        )
        self.scene: Scene = RoomScene(context, self)
        """The lowest of its scenes in the stack."""
        self._shown: object = None
        self._wakings = context.host.wakings()

    @property
    def invitation(self) -> RoomAddress:
        """The room as others reach it."""
        address, server = self.client.ticket.address, self.server
        if server and server.address:
            return address._replace(server=local_server(server.address, server.port))
        return address

    @property
    def is_on_own_site(self) -> bool:
        """Whether this is a page, from the address of the room's server."""
        return (self._context.host.site_address or "").startswith(self.client.ticket.server)

    @property
    def is_scannable(self) -> bool:
        """Whether a phone that opens the invitation gets the game. A proxy may serve the site."""
        if self.server:
            return bool(self.server.address and self.server.has_site)
        return self.is_on_own_site or bool(self.client.state and self.client.state.has_site)

    @property
    def link(self) -> str:
        return self.client.ticket.address.link

    @property
    def in_play(self) -> bool:
        return self.client.state is not None and self.client.state.result is None

    def update(self) -> None:
        context, client = self._context, self.client
        if self.scene not in context.scenes:
            context.leave_room()
            return
        client.poll(context.now)
        if self._wakings != context.host.wakings() and not client.stop_reason:
            self._wakings = context.host.wakings()
            client.retry()
        link = client.is_connected, client.socket.failures, client.stop_reason
        shown = client.state, client.pending, client.refused, link
        context.needs_drawing |= shown != self._shown
        self._shown = shown
        state, front = client.state, context.scenes[-1]
        board = front.game.board.name if isinstance(front, GameScene) else None
        # An installation may come back with another board.
        if front is self.scene and state and state.x and state.o and state.board != board:
            self._open_game(state)

    def _open_game(self, state: RoomState) -> None:
        """Show the room's game, in place of the screens that led to it."""
        context, kind = self._context, InstallationSession if state.seconds_to_move else LiveSession
        context.play_sound("click")
        context.back_to_menu()
        self.scene = GameScene(
            context, partial(kind, client=self.client, state=state, invite=self._invite)
        )
        context.open(self.scene)

    def rename(self) -> None:
        ask_name(self._context, lambda: self.client.rename(self._context.player.name))

    def copy_link(self) -> None:
        copy_and_notify(
            self._context,
            self.invitation.link,
            sentence("The link is copied to the clipboard."),
            sentence("The clipboard refused the link. Give the address and the code instead."),
        )

    def close(self) -> None:
        if self.client.pending and not self.client.is_connected:
            self._context.notify(
                sentence("You left while offline. Your last choice is sent when you rejoin.")
            )
        self.client.close()
        if self.server:
            self.server.close()

    def _invite(self) -> None:
        self._context.open(InvitationScene(self._context, self))


def host(context: Context) -> None:
    """Open a room on this machine; or, in a browser, on the server that served the page."""
    if context.host.start_server:
        server = local_server(_LOOPBACK, DEFAULT_PORT)
        enter(context, _tickets(context).to_host(server, context.settings.board, hosted=True))
        return
    try:
        _host_at(context, context.host.site_address or "")
    except ValueError:
        _ask_for_server(context)


def join(context: Context) -> None:
    about = sentence(
        "Paste your friend's link. Or type the address that their screen shows, a space, and "
        "the room code."
    )
    context.open(
        AddressScene(
            context, sentence("Join a game"), about, sentence("Join"), partial(_join_at, context)
        )
    )


def open_link(context: Context, text: str) -> None:
    try:
        _join_at(context, text)
    except ValueError as error:
        context.notify(sentence("Cannot open the link. {reason}", reason=error))


def enter(context: Context, ticket: Ticket) -> None:
    """Go to a room. A newcomer is asked for a name first, so that no clock runs meanwhile."""
    connect = partial(_connect, context, ticket)
    if context.player.name or ticket.used or ticket.room == INSTALLATION_ROOM:
        connect()
    else:
        ask_name(context, connect, skip=connect)


def _connect(context: Context, ticket: Ticket) -> None:
    """Leave any other room, and go to this one."""
    if isinstance(context.room, LiveConnection):
        while context.room.scene in context.scenes:
            context.back()
        context.leave_room()
    server: LocalServer | None = None
    if ticket.hosted and context.host.start_server:
        try:
            server = context.host.start_server(context.folder.path, urlsplit(ticket.server).port)
        except ServerError as error:
            context.notify(sentence("The game cannot be hosted here ({reason}).", reason=error))
            return
        moved = replace(ticket, server=local_server(_LOOPBACK, server.port))
        if moved != ticket and ticket.met:
            context.notify(
                sentence("Another program has this room's port, so its old link will not work.")
            )
        ticket = moved
    context.room = connection = LiveConnection(context, ticket, server)
    context.open(connection.scene)


def _typed_address(context: Context, text: str) -> RoomAddress:
    """An address and a code, or on a page the code alone. Raises ValueError."""
    server, _, code = text.strip().partition(" ")
    if site := context.host.site_address:
        with suppress(ValueError):
            return RoomAddress(read_server(site), read_code(text))
    if not code:
        raise ValueError(sentence("Type the address, then a space, then the room code."))
    return RoomAddress(read_server(server), read_code(code))


def _join_at(context: Context, text: str) -> None:
    """Join by a link, or by what was typed. Raises ValueError."""
    address = find_link(text) or _typed_address(context, text)
    _reachable(context, address.server)
    if isinstance(context.room, LiveConnection) and context.room.invitation == address:
        context.notify(sentence("You are in that room already. The link is for your friend."))
    else:
        enter(context, _tickets(context).to_join(address))


def _ask_for_server(context: Context) -> None:
    about = sentence("Type the address of a game server: a computer that runs tictactoe serve.")
    context.open(
        AddressScene(
            context, sentence("Use a server"), about, sentence("Host"), partial(_host_at, context)
        )
    )


def _host_at(context: Context, text: str) -> None:
    server = _reachable(context, read_server(text))
    enter(context, _tickets(context).to_host(server, context.settings.board, hosted=False))


def _reachable(context: Context, server: str) -> str:
    """Browsers let a secure page make no plain connection, except to their own machine."""
    secure_page = (context.host.site_address or "").startswith("https:")
    local = urlsplit(server).hostname in (_LOOPBACK, "localhost", "::1")
    if secure_page and server.startswith("http:") and not local:
        raise ValueError(
            sentence("This page can reach only https addresses. Open that one in a new tab.")
        )
    return server


def _tickets(context: Context) -> Tickets:
    return Tickets(context.folder, context.player.player)


class AddressScene(TextEntryScene):
    """The page for typing or pasting a link, an address or a room's code."""

    help = "elsewhere"
    submit_key = "go"
    offers_paste = True

    def __init__(
        self, context: Context, title: str, about: str, verb: str, accept: Callable[[str], object]
    ) -> None:
        super().__init__(context, Prompt(title, accept, "", about, verb, LONGEST_ADDRESS))

    def handle(self, input_: Input) -> None:
        """A pasted link is followed at once, and any other text is put on one line."""
        if not isinstance(input_, PastedText):
            super().handle(input_)
        elif links := [word for word in input_.text.split() if "#room=" in word]:
            self.edit(links[0])
            self.send()
        else:
            super().handle(PastedText(" ".join(input_.text.split())))


class InvitationScene(Scene):
    """A room's QR code, address and link. During a game they are for watchers."""

    focus = "copy"
    help = "elsewhere"

    def __init__(self, context: Context, connection: LiveConnection) -> None:
        super().__init__(context)
        self._connection = connection

    def layout(self) -> Element:
        name = Button("name", sentence("Your name"), self._connection.rename)
        return self._invitation(sentence("Invite"), sentence("Others can watch"), name)

    def _invitation(self, title: str, status: str, other: Button) -> Element:
        """An invitation's page. The code is beside the words, or above them on a narrow page."""
        context, connection = self.context, self._connection
        address = connection.invitation
        height, width = context.canvas.area.height, page_width(context, _WIDEST)
        roomy = height >= 680
        large = HEADING if roomy else STRONG
        copy = Button(
            "copy",
            sentence("Copy link"),
            connection.copy_link,
            Action.COPY,
            primary=True,
            sprite="icons/share",
        )
        advice = Paragraph(_advice(connection), BODY if roomy else SMALL, quiet=True)
        facts = {
            sentence("Address"): spoken_server(address.server),
            sentence("Room code"): spoken_code(address.room),
        }
        body: Element = Column(
            Column(Paragraph(status, large), advice, gap=4),
            Space() if roomy else None,
            [
                Column(Paragraph(name, SMALL, quiet=True), Paragraph(value, large), gap=0)
                for name, value in facts.items()
            ],
            Space(),
            Row(copy, other),
        )
        scannable, code = connection.is_scannable, QrCode(address.link)
        if scannable and width >= 520:
            side = min(320, width * 0.42, max(200, height - 100))
            body = Row(Column(code.sized(height=side)).sized(side), body, gap=1.5 * MARGIN)
        elif scannable:
            body = Column(Row(Space(), code.sized(208, 208), Space()), body, gap=MARGIN)
        return Page(context, title, body, widest=_WIDEST)


class RoomScene(InvitationScene):
    """A room before its game: connecting, and then the invitation until a friend comes."""

    def hide(self) -> None:
        super().hide()
        ticket = self._connection.client.ticket
        if self not in self.context.scenes and ticket.hosted and not ticket.met:
            # Its server stops, so nobody can come meanwhile.
            _tickets(self.context).save(replace(ticket, playing=False))

    def layout(self) -> Element:
        context, client = self.context, self._connection.client
        ticket = client.ticket
        title = VARIANTS[ticket.board].title() if ticket.board else sentence("Live game")
        server = Button("server", sentence("Use a server"), partial(_ask_for_server, context))
        if not (news := connection_news(client)):
            return self._invitation(title, sentence("Waiting for your friend"), server)
        unanswered = client.socket.failures and not (client.state or client.stop_reason)
        if self._connection.is_on_own_site and ticket.awaits_guest and unanswered:
            news = sentence("No game server answers"), str(_NO_SERVER)
        retry = Button(
            "retry", sentence("Try again"), client.retry, primary=True, sprite="icons/again"
        )
        buttons = [Space(), Row(retry, server if ticket.awaits_guest else Space())]
        return Page(
            context,
            title,
            Paragraph(news[0], HEADING),
            Paragraph(news[1], quiet=True),
            buttons if client.stop_reason or client.socket.failures else None,
            widest=560,
        )


def _advice(connection: LiveConnection) -> str:
    server = connection.server
    if not server and connection.is_scannable:
        return sentence("Your friend scans the code, opens the link, or types these into Join.")
    if not server:
        return sentence(
            "This server has no site for phones. Your friend needs the game, to type these in Join."
        )
    if not server.address:
        return sentence(
            "No network was found, so only another window on this computer can join. "
            "Connect it, then go back and host again."
        )
    if not server.has_site:
        return sentence(
            "This copy of the game carries no site for a phone's browser. Your friend needs the "
            "game too, on the same network, and types these into Join."
        )
    return sentence(
        "On the same network, your friend scans the code with a phone, or types these into Join."
    )


@dataclass
class QrCode(Widget):
    """A QR code: black on white in every theme, and with whole pixels to a module, for cameras."""

    text: str

    def describe(self) -> Description:
        return Description("img", sentence("QR code of {link}", link=self.text))

    def draw(self, canvas: Canvas, state: WidgetState = IDLE) -> None:
        canvas.rounded(self.box, "#ffffff", canvas.theme.border, radius=12)
        canvas.bitmap(_modules(self.text), self.box.inset(4))


@lru_cache(1)
def _modules(text: str) -> list[bytes]:
    import segno  # Only a host needs it.

    rows = segno.make_qr(text).matrix_iter(border=_QUIET_ZONE)
    return [bytes(0 if dark else 255 for dark in row) for row in rows]
