"""More: the analysis board, the lab, and a seat for any person, level, learner or bot."""

from functools import cache, partial
from pathlib import Path

from game.ai import BOT_SECONDS
from game.ai.learning.store import games_trained
from game.match import chosen_pairing, latest_level, player_title, seat_description
from game.rules import VARIANTS, GameRecord, Player
from game.seats import BOT, HUMAN, RIVAL, Seat, seats_at
from game.ui.platform.host import FileRequest
from game.ui.scenes.game import chosen_clock, clock_choice, play_button, start_match
from game.ui.scenes.home.cube_intro import play_as
from game.ui.scenes.lab import LabScene, after_other_jobs
from game.ui.shell import AnalysisRequest, Context, Page, Scene, page_width
from game.ui.toolkit import (
    GAP,
    STRONG,
    Children,
    Choice,
    Column,
    Element,
    GridLayout,
    Paragraph,
    PicturedButton,
    Row,
    Space,
    Sprite,
)
from game.words import plural, sentence

_WIDEST = 944


class MoreScene(Scene):
    """A choice of player for each side. A bot is never stored: only the player may run one."""

    focus = "play"
    help = "more"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._board = VARIANTS[context.settings.board]
        self._games_trained = cache(partial(games_trained, context.folder))
        self._offers_bots = False
        self._bots: dict[Player, Path] = {}
        """The files that stand in for the stored seats."""

    def show(self) -> None:
        after_other_jobs(self, self._games_trained.cache_clear)

    def layout(self) -> Element:
        context, pairing = self.context, chosen_pairing(self.context.settings)
        learner = next(seat.kind for seat in seats_at(self._board) if seat.learns)
        ways = (
            PicturedButton("analyse", sentence("Analyse"), self._analyse, sprite="icons/branch"),
            PicturedButton("lab", sentence("Lab"), self._open_lab, sprite="icons/flask"),
            PicturedButton(
                "watch",
                sentence("Watch two AIs"),
                partial(self._preset, "hard", "medium"),
                sprite="icons/eye",
            ),
            PicturedButton(
                "teach",
                sentence("Play a learner"),
                partial(self._preset, HUMAN, learner),
                sprite=f"faces/{learner}",
            ),
        )
        large = page_width(context, _WIDEST) >= 560 and context.canvas.area.height >= 600
        label = sentence("Watch") if pairing.is_watched else sentence("Play")
        play = play_button(sentence("Run and play") if self._bots else label, self._play)
        offer = PicturedButton(
            "bots", sentence("Bring your own bot"), self._offer_bots, sprite="icons/file"
        )
        return Page(
            context,
            sentence("More on {board}", board=self._board.title()),
            GridLayout(
                (way.sized(height=128 if large else 56) for way in ways),
                columns=4 if context.canvas.area.width >= 600 else 2,
            ),
            Space().sized(height=GAP if large else 0),
            self._about_bots() if self._offers_bots else None,
            map(self._seat_row, Player),
            play.sized(height=56),
            clock_choice(context, self._people == 2) if self._people else None,
            offer if context.host.runs_bots and not self._offers_bots else None,
            widest=_WIDEST,
        )

    @property
    def _people(self) -> int:
        return sum(self._seat(side).is_person for side in Player if side not in self._bots)

    def _seat(self, side: Player) -> Seat:
        return chosen_pairing(self.context.settings).seat(side)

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
        kinds = [seat.kind for seat in seats_at(board)] + [BOT] * (side in self._bots)
        barred = RIVAL if side.opponent in self._bots else None
        labels = {kind: player_title(kind, board) for kind in kinds if kind != barred}
        chosen = BOT if side in self._bots else self._seat(side).kind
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
        file, receive = self._bots.get(side), partial(self._seat_bot, side)
        request = FileRequest(sentence("Choose a bot"), (".py",), receive, in_downloads=True)
        return PicturedButton(
            f"file-{side.lower()}",
            file.name if file else sentence("Choose a bot for {side}", side=side),
            partial(self.context.requests.append, request),
            sprite="icons/file",
            chosen=side in self._bots,
        )

    def _offer_bots(self) -> None:
        self._offers_bots, self.focus = True, "file-x"

    def _seat_bot(self, side: Player, file: Path) -> None:
        self._bots[side], self.focus = file, "play"
        if self._seat(side.opponent).kind == RIVAL:  # It keeps up with a person, not with a bot.
            self._choose(side.opponent, HUMAN)
        self.context.back_to(self)

    def _choose(self, side: Player, kind: str) -> None:
        context = self.context
        if kind != BOT:
            self._bots.pop(side, None)
            context.play_sound("click")
            context.change_settings(**{side.lower(): kind}, level=latest_level(context.settings))

    def _preset(self, x: str, o: str) -> None:
        self._choose(Player.X, x)
        self._choose(Player.O, o)

    def _play(self) -> None:
        context = self.context
        clock = chosen_clock(context, self._people == 2) if self._people else None
        if self._bots:
            x, o = (str(self._bots.get(side, self._seat(side).kind)) for side in Player)
            start_match(context, self._board.name, x, o, clock)
        else:
            context.back()
            play_as(context, context.settings.x, context.settings.o, clock)

    def _analyse(self) -> None:
        self.context.back()
        self.context.requests.append(AnalysisRequest(GameRecord(self._board, ())))

    def _open_lab(self) -> None:
        self.context.back()
        self.context.open(LabScene(self.context))
