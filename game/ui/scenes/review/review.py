"""The review: a game gone through move by move, with the coach."""

from functools import partial

from game.coach import JudgedMove, Words, cells_named, findings, in_remark, standing
from game.match import Picture, describe_game, describe_pairing, seat_name
from game.records import Game
from game.rules import Player
from game.seats import HUMAN
from game.ui.board import BoardView
from game.ui.scenes.common import (
    BigWords,
    copy_game,
    export_game,
    share_game,
)
from game.ui.scenes.game import rules_banner, start_match, start_retry
from game.ui.scenes.review.strip import STRIP_KEY, Strip
from game.ui.scenes.review.walkthrough import LastChance, Replay, Walkthrough, side_to_help
from game.ui.shell import AnalysisRequest, BoardPage, Context, Scene, is_roomy, is_tall
from game.ui.toolkit import (
    SMALL,
    SMALL_BOLD,
    STRONG,
    TOUCH,
    Action,
    Button,
    Centred,
    Column,
    Command,
    Element,
    GridLayout,
    Label,
    Layers,
    Row,
    Space,
    Sprite,
)
from game.words import sentence


class ReviewScene(Scene):
    """A game's review. A loss opens on its last chance, and the whole game is one step further.

    That opens on the key move, unless the player has gone elsewhere first. A game that was
    `shared` opens on its end, with who played and who won.
    """

    help = "review"
    focus = STRIP_KEY

    def __init__(self, context: Context, game: Game, shared: bool = False) -> None:
        super().__init__(context)
        self._game, self._record, self.review = game, game.record, Walkthrough(game)
        self.shown = len(game.moves)
        """The number of the move on the board."""
        self._has_navigated = self._introduces = shared
        self._retry_waits = False
        """Whether Try again was chosen while the review was still working."""
        self._replay: Replay | None = None
        self._view = BoardView(context, game.board, self._choose_cell)
        self._linked = BigWords(context.canvas)
        self.last_chance: LastChance | None = None
        if loser := side_to_help(game, context.settings.expert):
            self.last_chance, self.focus = LastChance(game, loser), "try-again"

    def show(self) -> None:
        self._replay, self._retry_waits = None, False
        if self.last_chance:
            self.last_chance.search(self)
        if not self.review.complete:
            self.submit(partial(findings, self._record, self.review.earliest), self._add)

    def first_side(self) -> Player | None:
        return self._game.pairing.home_side

    def draw(self) -> None:
        if (person := self._game.pairing.lone_person) and self._game.winner is person.opponent:
            self.context.canvas.theme = self.context.canvas.theme.without_gold()
        super().draw()

    def update(self) -> None:
        if self._replay:
            self._replay.update()
        if self._retry_waits and self._is_settled:
            self._retry()

    def commands(self) -> list[Command]:
        steps = [
            Command("first", sentence("The start"), partial(self._step, -99), Action.FIRST),
            Command("last", sentence("The end"), partial(self._step, 99), Action.LAST),
            Command("slip", sentence("Next mistake"), self._go_to_next_slip, Action.REVIEW),
        ]
        return [
            *([] if self.last_chance else steps),
            Command(
                "copy",
                sentence("Copy"),
                partial(copy_game, self.context, self._record),
                Action.COPY,
            ),
            Command(
                "export",
                sentence("Export"),
                partial(export_game, self.context, self._record),
                Action.EXPORT,
            ),
        ]

    def picture(self) -> Picture:
        return self._aside.picture() if self._aside else self.review.picture(self.shown)

    def status(self) -> Words:
        if self._aside:
            return self._aside.status()
        if self._retry_waits:
            waits = sentence("Try again will open as soon as the coach has finished.")
            return sentence("Reviewing\N{HORIZONTAL ELLIPSIS}"), waits
        if self._introduces:
            return _outcome(self._game), describe_game(self._game)
        return self.review.status(self.shown)

    def layout(self) -> Element:
        sharing = partial(share_game, self.context, self._game)
        share = Button("share", sentence("Share"), sharing, icon="share")
        board, tools = self._view.showing(self.picture()), [share, *self._view.tools()]
        if self.last_chance:
            whole = Button("whole", sentence("See the whole game"), self._show_whole, Action.REVIEW)
            return BoardPage(self.context, board, self._few_words(), [whole], tools, least_body=152)
        return BoardPage(
            self.context,
            board,
            self._panel(),
            self._buttons(),
            tools,
            least_body=152,
            banner=self._score(),
        )

    @property
    def _aside(self) -> LastChance | Replay | None:
        """What is on the board in place of one of the game's moves."""
        return self.last_chance or self._replay

    def _few_words(self) -> Element:
        label, press = sentence("Try again from here"), self._retry
        if self.last_chance and self.last_chance.is_for_going_first:
            label, press = sentence("Go first this time"), self._go_first
        again = Button("try-again", label, press, Action.REDO, primary=True, sprite="icons/again")
        words = self._linked.showing(*self.status(), None)
        area = self.context.canvas.area
        face = self._face() if is_roomy(area) and not is_tall(area) else None
        return Column(face, words.sized(grow=1), again.sized(height=56))

    def _face(self) -> Element:
        """The computer that won, or between people the coach's bulb."""
        faces = (f"faces/{seat.kind}" for seat in self._game.pairing.seats if not seat.is_person)
        sprite = Sprite(next(faces, "icons/bulb"), self.context.canvas.theme.hint)
        return Centred(sprite.sized(160, 160)).sized(grow=1)

    def _go_first(self) -> None:
        self.context.back_to_menu()
        start_match(self.context, self._game.board.name, HUMAN, self._game.pairing.x.kind)

    def _show_whole(self) -> None:
        self.last_chance, self._retry_waits, self.focus = None, False, STRIP_KEY
        self.context.play_sound("click")

    def _panel(self) -> Element:
        area = self.context.canvas.area
        roomy, tall = is_roomy(area), is_tall(area)
        graph = Strip(self.review, self.shown, self._go_to).sized(height=128 if roomy else 52)
        count, verdict = self.review.move_name(self.shown), self._standing()
        if tall:
            ends = Label(count, SMALL, True), Label(verdict, SMALL, True, "right")
            steps = [self._between_arrows(graph), Layers(ends).sized(height=SMALL.line_height)]
        else:
            lines = Label(count, SMALL_BOLD, align="centre"), Label(verdict, SMALL, True, "centre")
            caption = Layers(Space(), GridLayout(lines, columns=1, gap=0), inset=(0, 3))
            steps = [graph, self._between_arrows(caption).sized(height=TOUCH)]
        words = self._words().sized(grow=1)
        if not roomy:
            return Column(steps, words, gap=4)
        title = Label(describe_pairing(self._game.pairing, self._game.board), STRONG)
        return Column(title, steps, words, gap=12)

    def _between_arrows(self, middle: Element) -> Element:
        arrow, step = partial(Button, repeatable=True), self._step
        back = arrow("previous", sentence("Previous"), partial(step, -1), Action.LEFT, icon="left")
        on = arrow("next", sentence("Next"), partial(step, 1), Action.RIGHT, icon="right")
        return Row(back.sized(TOUCH), middle, on.sized(TOUCH), gap=4)

    def _score(self) -> Element | None:
        position = self._replay.position if self._replay else self._record.positions[self.shown]
        return rules_banner(position) if position.points else None

    def _words(self) -> Element:
        coached = self._replay or self.shown in self.review.judged
        follow = self._follow if coached and not self._introduces else None
        return self._linked.showing(*self.status(), follow)

    def _follow(self, index: int) -> None:
        words, earlier = self.status(), self._record.moves[: self.shown - 1]
        if self._replay:
            self._analyse(self._moves_shown(), cells_named(self._game.board, words)[index])
        else:
            self._analyse(*in_remark(words, self.review.judged[self.shown], earlier)[index])

    def _analyse(self, after: tuple[int, ...], cell: int | None = None) -> None:
        self._has_navigated = True
        self.context.requests.append(AnalysisRequest(self._record, after, cell))

    def _moves_shown(self) -> tuple[int, ...]:
        return self._replay.moves if self._replay else self._record.moves[: self.shown]

    def _buttons(self) -> list[Button]:
        review = self.review
        return [
            Button(
                "watch",
                sentence("Stop") if self._replay else sentence("Show me"),
                self._watch,
                Action.WATCH,
                enabled=review.can_replay(self.shown),
            ),
            Button(
                "analyse",
                sentence("Analyse"),
                partial(self._analyse, self._moves_shown()),
                Action.ANALYSE,
            ),
            Button(
                "try-again",
                sentence("Try again"),
                self._retry,
                Action.REDO,
                primary=True,
                sprite="icons/again",
                enabled=not review.complete or review.can_retry(self.shown),
            ),
        ]

    def _standing(self) -> str:
        assessment = self.review.assessments.get(self.shown)
        expert = self.context.settings.expert
        return standing(assessment, expert) if assessment and not self._replay else ""

    def _add(self, finding: JudgedMove) -> None:
        self.review.add(finding)
        if self.review.complete and not self._has_navigated:
            self.shown = self.review.key_move() or self.shown

    def _step(self, moves: int) -> None:
        if self._replay:
            self._replay.step(moves)
        else:
            self._go_to(min(max(0, self.shown + moves), len(self._record.moves)))

    def _go_to(self, number: int) -> None:
        if number != self.shown:
            self.context.play_sound("click")
        if self._replay:
            self._replay.job.cancel()
        self.shown, self._has_navigated, self._replay = number, True, None
        self._retry_waits = self._introduces = False

    def _go_to_next_slip(self) -> None:
        if slips := list(self.review.slips()):
            self._go_to(next((number for number in slips if number > self.shown), slips[0]))

    def _choose_cell(self, cell: int) -> None:
        if not self._aside and cell in self._record.moves[: self.shown]:
            self._go_to(self._record.moves.index(cell) + 1)

    def _watch(self) -> None:
        stopping = self._replay is not None
        self._go_to(self.shown)
        if not stopping:
            self._replay = Replay(self, self.review, self.shown)

    @property
    def _is_settled(self) -> bool:
        """Whether the coach has found where a second try should start."""
        return self.last_chance.ready if self.last_chance else self.review.complete

    def _retry(self) -> None:
        review, pairing = self.review, self._game.pairing
        self._retry_waits = not self._is_settled
        if self._retry_waits:
            return
        if self.last_chance:
            start_retry(self.context, review, pairing, self.last_chance.start)
            return
        self._go_to(self.shown)
        if review.can_retry(self.shown):
            start_retry(self.context, review, pairing, review.retry_start(self.shown))


def _outcome(game: Game) -> str:
    """How a game ended, for someone who did not play in it."""
    if game.winner:
        return sentence("{name} wins", name=seat_name(game.pairing, game.winner, game.board))
    return sentence("A draw") if game.is_over else sentence("Not over yet")
