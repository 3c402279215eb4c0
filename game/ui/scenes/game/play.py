"""Games at one screen, between any two of people, AIs and bots, and the ways to start one."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.match import (
    Change,
    MatchRunner,
    Picture,
    player_title,
    seat_named,
    seated_game,
)
from game.records import Clock, Game, crown_of, next_opponent
from game.rules import VARIANTS, Player
from game.seats import HUMAN
from game.steps import finish
from game.ui.board import BOARD_KEY, BoardView
from game.ui.platform.jobs import NO_JOB
from game.ui.scenes.common import Dialog, copy_game, export_game, speed_button
from game.ui.scenes.game.screen import GameScene
from game.ui.scenes.game.session import Session
from game.ui.scenes.game.thoughts import ThoughtsDisplay
from game.ui.shell import Context, Scene
from game.ui.toolkit import (
    HEADING,
    Action,
    Button,
    Command,
    Element,
    PicturedButton,
    Widget,
)
from game.words import in_context, sentence

_REPLY_SECONDS = 0.4
"""An answer that came at once would land together with the player's own mark."""
_WATCHING_SECONDS = 0.8
_WORRY_SECONDS = 0.8
"""How much longer it takes over a move, so that its worry can be seen."""
_READING_SECONDS = 1
"""How much longer a learner takes while its thoughts are on show."""
_SPEEDS = (1, 2, 8, 0.5)
_LONGEST_STEP = 2
"""A longer gap between two steps is a device asleep or a tab hidden, which is not thinking time."""


def start_match(context: Context, board: str, x: str, o: str, clock: Clock | None = None) -> None:
    """Open a new match. Each seat is a kind, or a bot's file that the player has just chosen."""
    seats = seat_named(x), seat_named(o)
    game = seated_game(VARIANTS[board], *seats, context.player, context.friend, context.rng)
    open_match(context, replace(game, clock=clock))


def open_match(context: Context, game: Game) -> None:
    context.open(GameScene(context, partial(MatchSession, game=game)))


def play_button(label: str, play: Callable[[], object]) -> Element:
    return PicturedButton("play", label, play, primary=True, sprite="icons/play", type_=HEADING)


class LocalSession(Session):
    """A session in which both sides play at this screen.

    It asks for any AI's move without waiting, and paces the answer.
    """

    def __init__(self, scene: Scene, runner: MatchRunner) -> None:
        super().__init__(scene, runner)
        self._job = NO_JOB
        self._answer: int | None = None
        self._asked_at = 0.0
        self._speed: float = _SPEEDS[0]
        self._paused = self._stepping = False
        runner.listeners.append(self._drop_answer)

    def turn(self) -> str:
        side = self.game.position.to_move
        if self.game.awaits_person:
            return super().turn()
        if self._paused:
            return sentence("Paused, {side} to move", side=side)
        return sentence("{name} is thinking…", name=self.name_of(side))

    def undo_button(self) -> Button:
        undo, enabled = partial(self.advice.warn, self.runner.undo), self.runner.can_undo
        return Button(
            "undo",
            sentence("Undo"),
            undo,
            Action.UNDO,
            sprite="icons/undo",
            enabled=enabled,
            repeatable=True,
        )

    def _run_ai(self, extra_seconds: float = 0) -> None:
        """Ask for the AI's move, and play it once it is due."""
        asked = self._answer is not None or self._job.pending
        if not asked and (request := self.runner.move_request()):
            self._asked_at = self.context.now
            self._job = self.scene.submit(request.turn, self._receive_turn)
        watched = self.game.pairing.is_watched
        if self.is_worried and not self.context.settings.expert:
            extra_seconds = max(extra_seconds, _WORRY_SECONDS)
        delay = _WATCHING_SECONDS / self._speed if watched else _REPLY_SECONDS + extra_seconds
        waited = self.context.now - self._asked_at
        due = self._stepping or (not self._paused and waited >= delay)
        if due and self._answer is not None:
            self.runner.play(self._answer)

    def _watching_buttons(self) -> list[Button]:
        """The controls for watching two AIs."""
        playing = not self.game.is_over
        pause = in_context("playback", "Play") if self._paused else sentence("Pause")
        icon = "icons/play" if self._paused else "icons/pause"
        speed = speed_button(self._speed, _SPEEDS, partial(setattr, self, "_speed"))
        return [
            Button("pause", pause, self._pause, Action.PAUSE, sprite=icon, enabled=playing),
            # Translators: a small button, which lets one move be played.
            Button(
                "step",
                sentence("Step"),
                self._step,
                Action.STEP,
                sprite="icons/right",
                enabled=playing,
                repeatable=True,
            ),
            replace(speed, enabled=playing),
        ]

    def _drop_answer(self, change: Change) -> None:
        """An answer for any other position is dropped."""
        self._job.cancel()
        self._answer, self._stepping, self.is_worried = None, False, False
        if change in (Change.UNDONE, Change.REDONE):
            self._paused = self.game.pairing.is_watched

    def _receive_turn(self, turn: tuple[int | str, bool]) -> None:
        answer, self.is_worried = turn
        if isinstance(answer, str):
            self._forfeit(answer)
        else:
            self._answer = answer

    def _pause(self) -> None:
        self._paused = not self._paused

    def _step(self) -> None:
        self._paused = self._stepping = True

    def _forfeit(self, fault: str) -> None:
        """A dialog has the bot's whole message, for which the panel has no room."""
        self.runner.forfeit(fault)
        advice = sentence("Mend the file and save it. The bot can then try the same move again.")
        choices = [
            Command("board", sentence("See the board"), lambda: None),
            Command("again", sentence("Try again"), self.runner.pardon),
        ]
        self.context.open(Dialog(self.context, self.resignation(), [advice], choices, fault))


class MatchSession(LocalSession):
    """A game at this screen, and its rematches.

    It is stored unless a bot plays, so that no file can ever name a bot to run.
    """

    def __init__(self, scene: Scene, game: Game) -> None:
        records = None if game.pairing.has_bot else scene.context.records
        super().__init__(scene, MatchRunner(game, records))
        self._thoughts = ThoughtsDisplay(self.runner)
        self._rating_news = self.runner.news_of(self.game)
        self._crowns = self._read_crowns() if self._unaided_crown else []
        """The player's on this board, as of the latest game that could earn one."""
        self._ticked_at = self.context.now

    def show(self) -> None:
        self._ticked_at = self.context.now
        career = self.context.records.career(self.context.player.player)
        self.context.jobs.interleave(career, lambda _: None)  # The ending must not wait for it.

    def hide(self) -> None:
        self.runner.save_time()

    def play(self, cell: int) -> None:
        self._tick()
        super().play(cell)

    def update(self) -> None:
        self._tick()
        game = self.game
        if game.position.is_dead and not game.is_over and (self.next_level or game.series):
            self.runner.resign()  # This draws it, since a crown or the next game is waiting.
        self._run_ai(_READING_SECONDS if self._thoughts.is_shown else 0)
        if self.game.is_over:
            self.focus_after_ending(self._main_key)

    def changed(self, change: Change) -> None:
        if self.scene.focus in ("new", "next", "review"):
            self.scene.focus = BOARD_KEY
        self._rating_news = self.runner.news_of(self.game)
        is_new = self.runner.crown_won_by(self.game)
        if self._unaided_crown:
            self._crowns = self._read_crowns()
        self.next_level = next_opponent(self._crowns) if is_new else ""

    def picture(self) -> Picture:
        return self._thoughts.drawn_on(super().picture())

    def overlay(self, view: BoardView) -> list[Widget]:
        return self._thoughts.overlay(view)

    def remark_on(self, side: Player) -> str:
        game, profiles = self.game, self.context.records.profiles
        wants_rating = game.rated or profiles[game.pairing.seat(side).player].rated
        if side is not game.pairing.rated_side or not wants_rating:
            return ""
        # Translators: under a name: whether this game counts for the rating.
        return sentence("Rated") if game.rated else sentence("Practice")

    def status(self) -> tuple[str, str]:
        game, (headline, detail) = self.game, super().status()
        if game.position.is_dead and not game.is_over:
            return sentence("Nobody can win now"), sentence("Rematch counts this game as a draw.")
        return headline, f"{detail or self._guidance()} {self._thoughts.words()}".strip()

    def result(self) -> str:
        if not (self.next_level and self.own_side):
            return super().result()
        if self.game.winner:
            return sentence("You beat {name}!", name=self.name_of(self.own_side.opponent))
        return sentence("You held {name}!", name=self.name_of(self.own_side.opponent))

    def result_caption(self) -> str:
        """Neither praise nor comfort takes the place of a final score."""
        if self.points or not (self.is_lost or self.next_level):
            return super().result_caption()
        return sentence("Good try!") if self.is_lost else sentence("A new crown!")

    def result_note(self) -> str:
        if not crown_of(self.game) and self._unaided_crown not in (None, *self._crowns):
            return sentence("Do it with no hint or undo, and it earns a crown.")
        fault = self.runner.fault if self.game.is_forfeit else ""
        return fault or self._rating_news or self._thoughts.words()

    def main_button(self) -> Button | None:
        if not (level := self.next_level):
            return None
        label = sentence("Next: {name}", name=player_title(level, self.game.board))
        return Button("next", label, self._play_next, primary=True, sprite=f"faces/{level}")

    def buttons(self) -> list[Button]:
        game = self.game
        settled = game.is_over or game.position.is_dead
        label = sentence("Rematch") if settled else in_context("game", "New")
        main = self._main_key if settled else ""
        new = Button(
            "new", label, self._start_next, Action.NEW, primary=main == "new", sprite="icons/again"
        )
        second = self._resign_button() if self._offers_resign else self._redo_button()
        travel = self.undo_button(), second
        review = replace(self.review_button(), primary=main == "review")
        if game.pairing.is_watched:
            return [*self._watching_buttons(), review, *travel, new]
        return [*travel, review if game.is_over else self.advice.button(), new]

    def tools(self) -> list[Button]:
        return self._thoughts.tools()

    def commands(self) -> list[Command]:
        command, record = partial(Command, enabled=bool(self.game.moves)), self.game.record
        return [
            *([self._redo_button()] if self._offers_resign else []),  # Help still lists its key.
            command(
                "copy", sentence("Copy text"), partial(copy_game, self.context, record), Action.COPY
            ),
            command(
                "export",
                sentence("Export"),
                partial(export_game, self.context, record),
                Action.EXPORT,
            ),
        ]

    @property
    def _main_key(self) -> str:
        """Of the main button, once the game is settled."""
        return "next" if self.next_level else "review" if self.is_lost else "new"

    def _tick(self) -> None:
        seconds, self._ticked_at = self.context.now - self._ticked_at, self.context.now
        self.runner.tick(0 if self.context.minimised else min(seconds, _LONGEST_STEP))

    def _redo_button(self) -> Button:
        return Button(
            "redo",
            sentence("Redo"),
            self.runner.redo,
            Action.REDO,
            sprite="icons/redo",
            enabled=self.runner.can_redo,
            repeatable=True,
        )

    @property
    def _offers_resign(self) -> bool:
        """Resign has Redo's place while that is idle."""
        game = self.game
        return not (game.undone or game.is_over or game.position.is_dead or game.pairing.is_watched)

    def _resign_button(self) -> Button:
        loser = self.own_side or self.game.position.to_move
        cost = sentence("{name} wins this game.", name=self.name_of(loser.opponent))
        return self.resign_button(cost, self.runner.resign, self.game.has_own_move)

    @property
    def _unaided_crown(self) -> str | None:
        """The level whose crown this game earns, or would have earned with no help."""
        return crown_of(replace(self.game, helped=False, attempt=0))

    def _read_crowns(self) -> list[str]:
        crowns = finish(self.context.records.career(self.context.player.player)).crowns
        return list(crowns[self.game.board.name])

    def _start_next(self) -> None:
        """Say what becomes of a rated game that is left unfinished."""
        left = self.game
        self.runner.next_game()
        if left.rated and left.has_begun and not left.is_over:
            waits = sentence(
                "Your rated game waits on your page, to finish or resign. Undo brings it back."
            )
            self.context.answer = self.runner.news_of(left) if left.position.is_dead else waits

    def _play_next(self) -> None:
        self.context.back()
        start_match(self.context, self.game.board.name, HUMAN, self.next_level)

    def _guidance(self) -> str:
        """What a game that goes on has to explain, if anything."""
        game = self.game
        if game.has_own_move or game.pairing.is_watched or any(self.runner.score):
            return ""
        if game.pairing.has_bot:
            return sentence("A bot is code that you chose to run. Its games are not kept.")
        return self._thoughts.experience() or self._rules()

    def _rules(self) -> str:
        board = self.game.board
        turns = board.is_cube and self.context.settings.view != "flat"
        drag = sentence("Drag to turn the board.") if turns else ""
        return f"{board.summary()} {drag}".strip()
