"""The game screen: a board and one panel, which show whatever a session says."""

from collections.abc import Callable
from dataclasses import replace
from math import ceil
from typing import Generic, TypeVar

from game.match import Change, Ink, Picture
from game.records import Game
from game.rules import MoveError, Player, cell_name, scored_lines
from game.ui.board import BOARD_KEY, BoardView
from game.ui.scenes.common import EndAnimation, Ending, ListedMove, MoveList
from game.ui.scenes.game.cast import Cast
from game.ui.scenes.game.clock import ClockFace
from game.ui.scenes.game.line_tour import LineTour
from game.ui.scenes.game.scoreboard import Scoreboard, ScoreRow
from game.ui.scenes.game.session import Session
from game.ui.shell import BoardPage, Context, Scene, is_roomy, is_tall
from game.ui.toolkit import (
    GAP,
    HEADING,
    LOW_WINDOW,
    SMALL,
    STRONG,
    TOUCH,
    Action,
    Box,
    Builder,
    Button,
    Card,
    Centred,
    Column,
    Command,
    Element,
    Input,
    Label,
    Layers,
    Row,
)
from game.words import sentence

S = TypeVar("S", bound=Session)
_VERDICTS = {Ink.RIGHT: "icons/tick", Ink.WRONG: "icons/oops"}
_MIDDLING_STAGE = 150
"""From this height, words that have the stage to themselves are on a card."""
_HIGH_STAGE = 240
"""From this height, a character stands over the words, and its bubble over it."""


def _as_loss(card: Card) -> Card:
    return replace(card, owner=Ink.LOSS, emblem="cloud", filled=True)


class GameScene(Scene, Generic[S]):
    """The one screen on which a game is played, whoever the players are and wherever they sit."""

    focus = BOARD_KEY
    win_emblem = "trophy"
    extra_height = 0
    """What a subclass adds to the panel in a tall window."""

    def __init__(self, context: Context, start: Callable[[Scene], S]) -> None:
        """`start` makes the session, which moves this scene's focus and runs its jobs."""
        super().__init__(context)
        self.session = session = start(self)
        self.runner, self.advice = session.runner, session.advice
        self.help, self.tells_threats = session.help, session.gives_advice
        self.view = BoardView(context, self.game.board, self._choose_cell)
        self.end_animation = EndAnimation(context, self.view)
        self.cast = Cast(session)
        self._tour = LineTour(context, self.game)
        self._move_list = MoveList()
        self._began_as_x = self.game.pairing.first
        self._times: dict[Player, int | None] = {}
        """What the clock showed at the last step."""
        self.runner.listeners.append(self.changed)

    @property
    def game(self) -> Game:
        return self.session.game

    def first_side(self) -> Player:
        return self.session.first_side

    def picture(self) -> Picture:
        """The board, without the coach's advice."""
        return self._tour.drawn_on(self.session.picture())

    def status(self) -> tuple[str, str]:
        return self.session.status()

    def show(self) -> None:
        self.session.show()

    def update(self) -> None:
        self.end_animation.update()
        self.session.update()
        self.cast.update()
        if (times := self._read_clock()) != self._times:
            self._times, self.context.needs_drawing = times, True

    def draw(self) -> None:
        if self.session.is_lost:
            self.context.canvas.theme = self.context.canvas.theme.without_gold()
        super().draw()

    def hide(self) -> None:
        super().hide()
        self.session.hide()
        self.end_animation.stop()

    def handle(self, input_: Input) -> None:
        if not (self.end_animation.handle(input_) or self._tour.handle(input_)):
            before = self.game.id
            super().handle(input_)
            if input_ is Action.CONFIRM and self.game.id != before:
                self.begin_enter_run()

    def commands(self) -> list[Command]:
        threats = [self.advice.threats_command()] if self.session.gives_advice else []
        return self.session.commands() + threats

    def changed(self, change: Change) -> None:
        """Play a change's sound, and start the animation if the game has ended."""
        context, position = self.context, self.game.position
        context.needs_drawing = True
        self.end_animation.stop()
        self._tour = LineTour(context, self.game)
        was_x, self._began_as_x = self._began_as_x, self.game.pairing.first
        if change is Change.NEW_GAME:
            self.focus = BOARD_KEY
        if change is Change.MOVED:
            context.play_sound(position.to_move.opponent.lower())
        elif change is not Change.RESIGNED:
            begun = "click" if was_x is self._began_as_x else "swap"
            context.play_sound(begun if change is Change.NEW_GAME else "undo")
            return
        if self.game.is_over:
            decided = Ending.LOSS if self.session.is_lost else Ending.WIN
            ending = decided if self.game.winner else Ending.DRAW
            self.end_animation.begin(Ending.CROWN if self.session.next_level else ending)
        elif any(line.move == position.move_count for line in scored_lines(self.game.record)):
            context.play_sound("line")

    def layout(self) -> Element:
        session, view, picture = self.session, self.view, self.picture()
        view.showing(self.advice.drawn_on(picture) if session.gives_advice else picture)
        area, main = self.context.canvas.area, session.main_button()
        # In a tall window its height is the same all through a game, so that the board stays put.
        least = 156 + min(48, max(0, area.height - 640) / 3)
        if not self.cast.sides:
            least = 140 + (56 if main else 0)
        return BoardPage(
            self.context,
            Layers(view, session.overlay(view)),
            self._panel(main),
            session.buttons(),
            [*session.tools(), *view.tools()],
            session.back_label(),
            least + self.extra_height + (32 if session.points else 0),
            self._clock_faces(),
        )

    def _read_clock(self) -> dict[Player, int | None]:
        """Each person's whole seconds, or None while the clock is off."""
        (clock, _), game, first = self.session.clock(), self.game, self.session.first_side
        return {
            side: None if clock.off else ceil(clock.left(side, len(game.moves)))
            for side in (first, first.opponent)
            if clock and game.pairing.seat(side).is_person
        }

    def _clock_faces(self) -> Element | None:
        session, times = self.session, self._read_clock()
        running = self.game.position.to_move if session.clock()[1] else None
        faces = (ClockFace(s, session.name_of(s), times[s], s is running) for s in times)
        return Row(faces).sized(height=40) if times else None

    def _panel(self, main: Button | None) -> Element:
        """The players, the stage, the match's tally, and for an expert the moves."""
        canvas, session = self.context.canvas, self.session
        roomy, low = is_roomy(canvas.area), is_tall(canvas.area) or canvas.area.height < LOW_WINDOW
        stage = Builder(self._stage).sized(grow=1)
        tally = Label(session.tally() if session.is_match else "", SMALL, True, "centre")
        foot: Element | None = tally.sized(height=SMALL.line_height) if tally.text else None
        if self.context.settings.expert:
            width = canvas.text_width(tally.text, SMALL) / canvas.text_zoom
            foot = Row(self._moves(), tally.sized(width and width + GAP), gap=0).sized(height=20)
            if not low:
                stage.sized(height=140 if roomy else 104)
                foot = Column(self._moves().sized(grow=1), tally.sized()).sized(grow=1)
        stepper = self._tour.stepper(tally.text if low else "")
        if low and (self.advice.status() or session.next_level or stepper):
            foot = None  # A hint is read whole; the rest can wait.
        return Column(
            None if low and session.next_level else self._scoreboard(roomy),
            Column(stage, foot, gap=2).sized(grow=1),
            stepper,
            main and main.sized(height=64 if roomy else TOUCH + 4),
        )

    def _stage(self, box: Box) -> Element:
        """The characters and the words. Where room is short, the bubble gives way first."""
        canvas, session, cast = self.context.canvas, self.session, self.cast
        advised, high = self.advice.status(), box.height >= _HIGH_STAGE
        ended = session.shows_result and not advised
        note = f"{session.resignation()} {session.result_note()}"
        detail = note.strip() if ended else (advised or session.status())[1]
        spacious = high or (box.height >= _MIDDLING_STAGE and not cast.sides)
        words = self._result_card() if ended else self._words(spacious)
        if not cast.sides:
            return words
        faces, alone = cast.portraits(), len(cast.sides) == 1
        if self.context.settings.expert:
            return Row(Centred(faces.sized(height=TOUCH)).sized(TOUCH * len(cast.sides)), words)
        if high and ended and alone and not session.is_lost:
            aside = Row(faces.sized(112), Centred(cast.bubble().sized(height=56)), gap=0)
            return Column(words.sized(grow=1), aside.sized(height=112))
        if high:
            needed = 24 + canvas.line_height(HEADING) + canvas.text_height(detail, box.width - 96)
            words.sized(height=min(box.height - 128, max(104 if alone else 200, needed)))
            bubble = cast.bubble(overhead=True).sized(height=60)
            return Column(bubble, faces.sized(grow=1), words, gap=4)
        width = min(box.height, box.width * 0.34) if alone else box.width * 0.5
        needed = canvas.line_height(STRONG) + canvas.text_height(detail, box.width - width, SMALL)
        needed += 40 if session.verdict() else 0
        spare = box.height - needed
        if advised or not alone or spare < (96 if session.next_level else 56 if ended else 40):
            return Row(faces.sized(width * 0.7), words) if spare >= 0 else words
        beside = Column(cast.bubble().sized(height=36), words.sized(grow=1), gap=4)
        return Row(faces.sized(width), beside, gap=4)

    def _scoreboard(self, roomy: bool) -> Scoreboard | None:
        """Each player's points where the game has any, and otherwise their wins in the match."""
        session, game = self.session, self.game
        rows = [
            ScoreRow(
                side,
                session.name_of(side),
                session.points.get(side, session.wins(side)),
                session.remark_on(side),
            )
            for side in (session.first_side, session.first_side.opponent)
        ]
        lit = game.winner if game.is_over else game.position.to_move
        high = roomy and (session.points or not self.cast.sides)
        scoreboard = Scoreboard(rows, lit, bool(session.points)).sized(height=112 if high else 40)
        return scoreboard if session.points or session.is_match else None

    def _words(self, spacious: bool) -> Element:
        """The advice or the status: on a card if it is short or has room, and else as text."""
        session, advice, prompt = self.session, self.advice.status(), self.view.prompt
        headline, detail = advice or session.status()
        wordy = advice or not session.is_match
        if wordy or not (spacious or detail in ("", session.new_mark())):
            links = None if advice or prompt else session.links()
            if advice or prompt or not (verdict := session.verdict()):
                return self.advice.words(prompt or headline, detail, links).sized()
            sign = Card(headline, owner=verdict, emblem=_VERDICTS[verdict], filled=True, largest=26)
            return Column(sign.sized(height=52), self.advice.words("", detail, links).sized(grow=1))
        owner, emblem = session.emblem()
        card = Card(
            prompt or headline,
            detail,
            owner=owner,
            emblem=emblem,
            largest=26 if self.cast.sides else 32,
        )
        return _as_loss(card) if session.is_lost and headline == session.result() else card

    def _result_card(self) -> Element:
        """A win is gold, or green if it was helped. A draw is quiet."""
        session, game, note = self.session, self.game, self.session.result_note()
        caption = session.resignation() or session.result_caption()
        brief = (note or self.cast.sides) and not is_roomy(self.context.canvas.area)
        caption = "" if brief and not (session.points or game.resigned) else caption
        card = Card(session.result(), caption, note, owner=game.winner, largest=32)
        if session.next_level or (game.winner and not session.is_lost):
            helped = game.pairing.lone_person and (game.helped or game.given)
            owner, emblem = (Ink.RIGHT, "icons/tick") if helped else (Ink.GOLD, self.win_emblem)
            rays = bool(session.next_level)
            emblem = "crown" if rays else emblem
            card = replace(card, owner=owner, emblem=emblem, filled=True, rays=rays)
        elif session.is_lost:
            card = _as_loss(card)
        return self.end_animation.staged(card, self.picture())

    def _moves(self) -> Element:
        game = self.game
        moves = [ListedMove(at, cell_name(game.board, cell)) for at, cell in enumerate(game.line)]
        return self._move_list.showing(moves, len(game.moves) - 1).sized()

    def _choose_cell(self, cell: int) -> None:
        try:
            self.session.play(cell)
        except MoveError:
            self.context.play_sound("refused")
            if self.context.using_keys and not (self.context.answer or self.game.is_over):
                self.context.answer = sentence("That cell is taken.")
