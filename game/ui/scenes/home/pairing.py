"""More: the way to seat any two players, be they people, levels, learners or bots."""

from functools import cache, partial
from math import inf
from pathlib import Path

from game.ai import BOT_SECONDS
from game.ai.learning.store import games_trained
from game.match import MENU_LEVELS, chosen_pairing, latest_level, player_title, seat_description
from game.rules import VARIANTS, Player
from game.seats import BOT, HUMAN, RIVAL, Seat, seats_at
from game.ui.platform.host import FileRequest
from game.ui.scenes.game import clock_choice, play_button, start_match
from game.ui.scenes.home.cube_intro import start_chosen_match
from game.ui.scenes.lab import after_other_jobs
from game.ui.shell import Context, Page, Scene, page_width
from game.ui.toolkit import (
    GAP,
    STRONG,
    TITLE,
    Centred,
    Children,
    Choice,
    Column,
    Element,
    Label,
    Paragraph,
    PicturedButton,
    Row,
    Space,
    Sprite,
)
from game.words import in_context, plural, sentence

_WIDEST = 944


def seat_players(context: Context, x: str, o: str) -> None:
    """Store the kinds of seat that More offers, and remember the level that they displace."""
    context.play_sound("click")
    context.change_settings(x=x, o=o, level=latest_level(context.settings))


def play_as(context: Context, x: str, o: str) -> None:
    """Start a game of the chosen board between two kinds of seat."""
    context.change_settings(x=x, o=o, level=latest_level(context.settings))
    start_chosen_match(context)


class PairingScene(Scene):
    """A choice of player for each side. A bot is never stored: only the player may run one."""

    focus = "play"
    help = "pairing"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._board = VARIANTS[context.settings.board]
        self._games_trained = cache(partial(games_trained, context.folder))
        self._offers_bots = False
        self._files: dict[Player, Path] = {}
        self._bot_sides: set[Player] = set()
        """The sides at which the chosen file stands in for the stored seat."""

    def show(self) -> None:
        after_other_jobs(self, self._games_trained.cache_clear)

    def layout(self) -> Element:
        context, pairing = self.context, chosen_pairing(self.context.settings)
        height, has_bot = context.canvas.area.height, bool(self._bot_sides)
        learner = next(seat for seat in seats_at(self._board) if seat.learns)
        presets = Row(
            PicturedButton(
                "watch",
                sentence("Watch two AIs"),
                partial(self._preset, "hard", "medium"),
                sprite="icons/eye",
                chosen=pairing.is_watched and not has_bot,
            ),
            PicturedButton(
                "teach",
                sentence("Play a learner"),
                partial(self._preset, HUMAN, learner.kind),
                sprite="icons/flask",
                chosen=bool(pairing.lone_person and pairing.learners) and not has_bot,
            ),
        )
        label = sentence("Watch") if pairing.is_watched else sentence("Play")
        people = sum(self._seat(side).is_person for side in Player if side not in self._bot_sides)
        faces = self._faces().sized(height=height / 6) if height >= 600 else None
        offer = PicturedButton(
            "bots", sentence("Bring your own bot"), self._offer_bots, sprite="icons/file", bare=True
        )
        return Page(
            context,
            sentence("More on {board}", board=self._board.title()),
            presets.sized(height=56),
            Space(),
            self._about_bots() if self._offers_bots else faces,
            map(self._seat_row, Player),
            play_button(sentence("Run and play") if has_bot else label, self._play).sized(
                height=56
            ),
            clock_choice(context, people == 2) if people else None,
            offer if context.host.runs_bots and not self._offers_bots else None,
            widest=_WIDEST,
        )

    def _seat(self, side: Player) -> Seat:
        return chosen_pairing(self.context.settings).seat(side)

    def _faces(self) -> Element:
        def face(side: Player) -> Element:
            seat = self._seat(side)
            other = "person" if seat.is_person else "flask" if seat.learns else "computer"
            name = f"faces/{seat.kind}" if seat.kind in MENU_LEVELS else f"icons/{other}"
            return Sprite(name, self.context.canvas.theme.colour_of(side))

        versus = Label(in_context("versus", "v"), TITLE, quiet=True, align="centre")
        row = Row(face(Player.X), versus, face(Player.O), gap=0)
        return Centred(row.sized(440, inf), inset=(0, 12))

    def _about_bots(self) -> Children:
        warning = sentence(
            "A bot is a Python program that you choose to run. It can do all that you can on this "
            "computer, so choose only a file that you trust."
        )
        about = sentence(
            "It has {seconds} seconds for each move. To get one to start from, run: {command}",
            seconds=BOT_SECONDS,
            command="tictactoe starter",
        )
        return Paragraph(warning, STRONG), Paragraph(about, quiet=True), Space()

    def _seat_row(self, side: Player) -> Element:
        canvas, board, key = self.context.canvas, self._board, side.lower()
        kinds = [seat.kind for seat in seats_at(board)] + [BOT] * (side in self._files)
        barred = RIVAL if side.opponent in self._bot_sides else None
        labels = {kind: player_title(kind, board) for kind in kinds if kind != barred}
        chosen = BOT if side in self._bot_sides else self._seat(side).kind
        choice = Choice(key, labels, chosen, partial(self._choose, side))
        lines = 1 if page_width(self.context, _WIDEST) >= 560 else 2
        about = Paragraph(self._describe(self._seat(side)), quiet=True)
        options = Column(
            choice.titled(sentence("Who plays {side}", side=side)),
            None if chosen == BOT else about.sized(height=lines * 20 * canvas.text_zoom),
            self._file_button(side) if self._offers_bots else None,
            gap=GAP if self._offers_bots else 4,
        )
        return Row(Column(Sprite(key, canvas.theme.colour_of(side))).sized(24), options, gap=12)

    def _describe(self, seat: Seat) -> str:
        about = seat_description(seat, self._board)
        if not seat.learns:
            return about
        games = self._games_trained(seat.kind, self._board)
        trained = plural("Trained on {count:,} game.", "Trained on {count:,} games.", games)
        return f"{trained} {about}"

    def _file_button(self, side: Player) -> Element:
        file, receive = self._files.get(side), partial(self._seat_bot, side)
        request = FileRequest(sentence("Choose a bot"), (".py",), receive, in_downloads=True)
        return PicturedButton(
            f"file-{side.lower()}",
            file.name if file else sentence("Choose a bot for {side}", side=side),
            partial(self.context.requests.append, request),
            sprite="icons/file",
            chosen=side in self._bot_sides,
        )

    def _offer_bots(self) -> None:
        self._offers_bots, self.focus = True, "file-x"

    def _seat_bot(self, side: Player, file: Path) -> None:
        self._files[side], self.focus = file, "play"
        self._choose(side, BOT)
        self.context.back_to(self)

    def _choose(self, side: Player, kind: str) -> None:
        kinds = {each: self._seat(each).kind for each in Player}
        if kind != BOT:
            self._bot_sides.discard(side)
            kinds[side] = kind
        else:
            self._bot_sides.add(side)
            if kinds[side.opponent] == RIVAL:  # It keeps up with a person, and so plays no bot.
                kinds[side.opponent] = HUMAN
        seat_players(self.context, *kinds.values())

    def _preset(self, x: str, o: str) -> None:
        self._bot_sides.clear()
        seat_players(self.context, x, o)

    def _play(self) -> None:
        if not self._bot_sides:
            self.context.back()
            start_chosen_match(self.context)
            return
        x, o = (
            str(self._files[side]) if side in self._bot_sides else self._seat(side).kind
            for side in Player
        )
        start_match(self.context, self._board.name, x, o)
