"""Games from a given position: a second try from a review, and playing on from an analysis."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.ai import draw_seed
from game.coach import JudgedMove, Review, in_remark, judge
from game.match import (
    MENU_LEVELS,
    Change,
    Ink,
    MatchRunner,
    Picture,
    Tint,
    describe_level,
    latest_level,
    player_title,
)
from game.records import Game
from game.rules import GameRecord, Player, cell_name
from game.seats import Pairing, Seat
from game.ui.board import BOARD_KEY
from game.ui.platform.jobs import NO_JOB
from game.ui.scenes.game.advice import strokes_of
from game.ui.scenes.game.play import LocalSession, open_match, play_button
from game.ui.scenes.game.screen import GameScene
from game.ui.shell import AnalysisRequest, Context, Page, Scene, page_width
from game.ui.toolkit import (
    SMALL,
    TOUCH,
    Action,
    Button,
    Element,
    Option,
    Paragraph,
    PicturedChoice,
    Space,
)
from game.words import sentence


def start_retry(context: Context, review: Review, played_by: Pairing, start: int) -> None:
    """Open a second try after `start` moves."""
    record, me = review.record, Seat(player=context.player.player)
    side = record.positions[start].to_move
    pairing = played_by.with_seat(side, me)
    pairing = pairing.with_seat(side.opponent, played_by.stand_in(side.opponent))
    game = Game(
        record.board, pairing, record.moves[:start], seed=draw_seed(context.rng), given=start
    )
    context.open(
        GameScene(
            context, partial(RetrySession, game=game, review=review, home=played_by.home_side)
        )
    )


class RetrySession(LocalSession):
    """A second try from the middle of a reviewed game. It is judged, but not stored."""

    help = "retry"
    is_match = False

    def __init__(self, scene: Scene, game: Game, review: Review, home: Player) -> None:
        super().__init__(scene, MatchRunner(game))
        self._review, self._home = review, home
        self._played = review.judged.get(game.given + 1)
        """The move that was made in the game itself."""
        self._judging = NO_JOB
        self._judged: JudgedMove | None = None

    @property
    def first_side(self) -> Player:
        """The colours stay as they were in the game."""
        return self._home

    def update(self) -> None:
        if self._judged or not self._new_moves:
            self._run_ai()
        elif not self._judging.pending:
            start = self.game.given
            position, cell = self._review.record.positions[start], self.game.moves[start]
            task = partial(judge, position, cell, self._played)
            self._judging = self.scene.submit(task, self._receive)

    def changed(self, change: Change) -> None:
        if not self._new_moves:
            self._judged, self.scene.focus = None, BOARD_KEY
            self._judging.cancel()

    def picture(self) -> Picture:
        """The lines that the verdict speaks of."""
        picture, move = super().picture(), self._judged
        if not move or self._has_moved_on:
            return picture
        coach = move.position.board.coach()
        own = coach.lines_of_merit(move.position, move.cell)
        strokes = strokes_of(own if move.reply is None else coach.lines_in_review(move))
        return replace(picture, strokes=strokes, tints={move.cell: Tint(self.verdict())})

    def verdict(self) -> Ink | None:
        if not self._judged or self._has_moved_on:
            return None
        if self._judged.slip:
            return Ink.WRONG
        mends = self._played and self._played.slip
        return Ink.RIGHT if mends or not self._judged.is_losing else None

    def status(self) -> tuple[str, str]:
        if self._has_moved_on:
            return super().status()
        if not self._new_moves:
            return sentence("Try again"), self._task()
        if not self._judged:
            return sentence("Judging your move\N{HORIZONTAL ELLIPSIS}"), ""
        coach = self._judged.position.board.coach()
        return coach.remark_on_retry(self._judged, self._played, self.context.settings.expert)

    def links(self) -> Callable[[int], object] | None:
        return (
            partial(self._analyse, self._judged)
            if self._judged and not self._has_moved_on
            else None
        )

    def buttons(self) -> list[Button]:
        label, begun = sentence("Restart"), self.runner.can_undo
        restart = Button(
            "restart", label, self.runner.undo_all, Action.NEW, sprite="icons/again", enabled=begun
        )
        home = Button(
            "home", sentence("Home"), self.context.back_to_menu, primary=True, sprite="icons/house"
        )
        return [self.undo_button(), home if self.game.is_over else self.advice.button(), restart]

    @property
    def _new_moves(self) -> int:
        return len(self.game.moves) - self.game.given

    @property
    def _has_moved_on(self) -> bool:
        """Whether the judged move and the reply to it are past."""
        return self._new_moves > 2 or self.game.position.is_over

    def _task(self) -> str:
        side, played = self.game.position.to_move, self._played
        opponent = self.name_of(side.opponent)
        sides = sentence("You are {side}, against {opponent}.", side=side, opponent=opponent)
        task = sentence("The coach will judge your move.")
        if played and played.better is not None:
            cell = cell_name(played.position.board, played.cell)
            task = sentence("Find a better move than {cell}.", cell=cell)
        return f"{sides} {task}"

    def _receive(self, judged: JudgedMove) -> None:
        self._judged = judged
        if verdict := self.verdict():
            self.context.play_sound("right" if verdict is Ink.RIGHT else "refused")

    def _analyse(self, judged: JudgedMove, index: int) -> None:
        named = in_remark(self.status(), judged, self.game.moves[: self.game.given])[index]
        self.context.requests.append(AnalysisRequest(self._review.record, *named))


class PlayOnScene(Scene):
    """The choice of a level and a side, for a game from an analysed position."""

    focus = "play"

    def __init__(self, context: Context, record: GameRecord) -> None:
        super().__init__(context)
        self._record, self._side = record, record.end.to_move
        self._level = latest_level(context.settings)

    def layout(self) -> Element:
        canvas, board, mover = self.context.canvas, self._record.board, self._record.end.to_move
        roomy = page_width(self.context) >= 560 and canvas.area.height >= 480
        colour_of = canvas.theme.colour_of
        sides = {
            str(side): Option(sentence("Play {side}", side=side), side.lower(), colour_of(side))
            for side in Player
        }
        side = PicturedChoice("side", sides, str(self._side), self._choose_side)
        levels = {
            name: Option(player_title(name, board), f"faces/{name}", canvas.theme.text)
            for name in MENU_LEVELS
        }
        level = PicturedChoice("level", levels, self._level, self._choose_level, roomy)
        about = describe_level(self._level, board)
        return Page(
            self.context,
            sentence("Play on from here"),
            Paragraph(sentence("{player} is to move. This game is practice.", player=mover)),
            side.titled(sentence("Side")),
            level.titled(sentence("Level")).sized(height=88 if roomy else TOUCH + 4),
            Paragraph(about, SMALL, True, "centre").sized(height=2 * canvas.line_height(SMALL)),
            Space(),
            play_button(sentence("Play"), self._play).sized(height=56),
        )

    def _choose_side(self, side: str) -> None:
        self._side = Player(side)

    def _choose_level(self, level: str) -> None:
        self._level = level

    def _play(self) -> None:
        context, level, record = self.context, Seat(self._level), self._record
        pairing = Pairing(level, level).with_seat(self._side, context.player)
        seed, given = draw_seed(context.rng), len(record.moves)
        context.back()
        open_match(
            context, Game(record.board, pairing, record.moves, seed=seed, given=given, helped=True)
        )
