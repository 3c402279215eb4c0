"""The lab's model, which keeps the worker training a learner, a short round at a time."""

from collections.abc import Callable, Sequence
from functools import partial

from game.ai import draw_seed
from game.ai.learning.menace import DEFAULT_RECIPE, Recipe
from game.ai.learning.store import Learner, LearnerStore
from game.ai.learning.strategies import LEARNER_NAMES, USUAL_PARTNERS, plays
from game.ai.learning.training import (
    EvaluationRun,
    LabResult,
    PracticeStage,
    PracticeStep,
    next_evaluation_at,
    play_round,
)
from game.records import LAB_SPEEDS
from game.rules import BOARDS, VARIANTS, Board
from game.ui.platform.jobs import NO_JOB
from game.ui.shell import Context, Scene

FASTEST_WATCHED = 10
"""Up to this speed, games are played one at a time and shown step by step."""

BATCH = 1000
"""The games that one press of Train plays."""

_SECONDS_A_STEP = 1.0
_STEPS_TO_SEE_THE_END = 3
_SECONDS_A_ROUND = 0.25
_LONGEST_WITHOUT_EVALUATION = 8


def after_other_jobs(scene: Scene, action: Callable[[], None]) -> None:
    """Act once no cancelled round of training can still change a learner's file."""
    if scene.context.jobs.busy:
        scene.submit(int, lambda _: action())  # Jobs run in turn, and this one does nothing.
    else:
        action()


class Trainer:
    """The chosen learner, the practice game on show, and the evaluation under way."""

    goal: int
    """The count of games at which training stops by itself, if any."""
    _asked_place: int | None
    """Where to show the next game from, if the player has stepped past the last."""

    def __init__(self, context: Context) -> None:
        self._context, self.board = context, VARIANTS[context.settings.lab_board]
        self.name = _learner_for(self.board, context.settings.lab_learner)
        self._job = NO_JOB
        self.charted = context.settings.lab_speed > FASTEST_WATCHED
        """Whether the charts are shown in place of the game, and so must be kept up to date."""
        self._begin()

    def _begin(self) -> None:
        """Start afresh from the learner's file."""
        self.stop()
        self._steps: Sequence[PracticeStep] = ()
        """The step on show, and the rest of its game."""
        self._game_shown = 0
        self._round_due = self._evaluation_due = self.shown_at = 0.0
        self._skipped_at = -1
        """The count of games at which the player last skipped an evaluation."""
        self.evaluation: EvaluationRun | None = None
        self.changes: dict[str, int] = {}
        """To the recipe, for the next run."""
        self._can_save = True
        self.reload()
        self._before_game = self.state.learner

    @property
    def next_recipe(self) -> Recipe:
        return (self.state.run.recipe or DEFAULT_RECIPE)._replace(**self.changes)

    @property
    def has_new_recipe(self) -> bool:
        return self.state.run.recipe not in (None, self.next_recipe)

    @property
    def speed(self) -> int:
        return LAB_SPEEDS[-1] if self.goal else self._context.settings.lab_speed

    @property
    def is_saved(self) -> bool:
        return self._can_save and self._context.folder.is_persistent

    @property
    def step(self) -> PracticeStep | None:
        """The step on show. Its game has been learnt from and saved already."""
        is_latest = self._steps and self._game_shown == self.state.learner.games
        return self._steps[0] if is_latest else None

    @property
    def in_mid_game(self) -> bool:
        return self.step is not None and self.step.stage is not PracticeStage.LEARN

    @property
    def learner_on_show(self) -> Learner:
        """In mid-game, the learner as it was before that game."""
        return self._before_game if self.in_mid_game else self.state.learner

    def advance(self, to_end: bool) -> None:
        """Pause, and show the next step, or the end of the game."""
        self.running, self.charted, self._can_save, self.goal = False, False, True, 0
        if self.in_mid_game:
            self._show(-1 if to_end else 1)
        else:
            self._asked_place = -1 if to_end else 0

    def skip_evaluation(self) -> None:
        self._skipped_at = self.state.learner.games
        self._end_evaluation()

    def reload(self) -> None:
        store = self._store()
        self.state, self.is_unreadable = store.state, store.is_unreadable
        self.interrupt()

    def interrupt(self) -> None:
        """Cancel the task in hand. It may yet save, so the file is read again once it has ended."""
        self._job.cancel()
        if self._context.jobs.busy:
            self._play_round()

    def reset(self, recipe: Recipe | None = None, compare: bool = False) -> None:
        self._store().reset(recipe, compare)
        self._begin()

    def choose_learner(self, name: str) -> None:
        boards = self.board, *BOARDS.values()
        self._switch(name, next(board for board in boards if plays(name, board)))

    def choose_board(self, board: Board) -> None:
        self._switch(_learner_for(board, self.name), board)

    def _switch(self, name: str, board: Board) -> None:
        if name != self.name:
            self._context.change_settings(lab_partner=USUAL_PARTNERS[name])
        if (name, board) != (self.name, self.board):
            self.name, self.board = name, board
            self._begin()
            self._context.change_settings(lab_learner=name, lab_board=board.name)

    def toggle(self) -> None:
        """Start or pause. A pause lets the round in hand finish, so that no game is lost."""
        self.running, self._can_save = not self.running, True

    def train_batch(self) -> None:
        """Play exactly `BATCH` games, after any batch that is running."""
        self.goal = (self.goal if self.running and self.goal else self.state.learner.games) + BATCH
        self.running, self._can_save, self._asked_place = True, True, None

    def catch_up(self) -> bool:
        """Pause, and go on testing. True once the results end with the learner as it is."""
        self.running, self._asked_place = False, None
        self._skipped_at = -1
        self.update(testing=True)
        return not self._job.pending

    def stop(self) -> None:
        self.running, self._asked_place, self.goal = False, None, 0
        self._job.cancel()

    def update(self, testing: bool = False) -> None:
        """Show the next step or start the next round. `testing` tests even with no charts."""
        if self.is_unreadable and not self._context.jobs.busy:
            self.reload()
            if not self.is_unreadable:
                self._can_save = self._context.needs_drawing = True
        now, watched = self._context.now, self.speed <= FASTEST_WATCHED
        self.charted |= self.running and not watched
        steps = 1 if self.in_mid_game else _STEPS_TO_SEE_THE_END
        seen = not self._steps or now >= self.shown_at + steps * _SECONDS_A_STEP / self.speed
        if self.running and watched and seen and self.in_mid_game:
            self._show(1)
        if not self._can_save or self._job.pending:
            return
        if 0 < self.goal <= self.state.learner.games:
            self.stop()
        if not self.evaluation and self._wants_evaluation(self.charted or testing):
            self.evaluation, self._context.needs_drawing = EvaluationRun.of(self.state), True
        ready = seen and not self.in_mid_game if watched else now >= self._round_due
        if self._asked_place is not None:
            self._play_round(games=1)  # The player does not wait for the evaluation.
        elif self.running and ready:
            self._round_due = now + _SECONDS_A_ROUND
            self._play_round(self.evaluation, 1 if watched else self._round_size())
        elif self.evaluation:
            self._play_round(self.evaluation)

    def _play_round(self, run: EvaluationRun | None = None, games: int = 0) -> None:
        context, partner = self._context, self._context.settings.lab_partner
        seed = draw_seed(context.rng) if games else 0
        task = partial(
            play_round, context.folder.path, self.name, self.board, run, games, partner, seed
        )
        self._job = context.jobs.submit(task, self._receive)

    def _round_size(self) -> int:
        games, to_evaluation = self.state.learner.games, self._games_to_evaluation()
        # Past an evaluation that waits, rounds grow slowly, so that the curve keeps its start.
        size = min(self.speed, to_evaluation if to_evaluation > 0 else games // 4 + 10)
        return min(size, self.goal - games) if self.goal else size

    def _show(self, place: int) -> None:
        self._steps, self.shown_at = self._steps[place:], self._context.now
        self._context.needs_drawing = True

    def _games_to_evaluation(self) -> int:
        under_way = self.evaluation.learner.games if self.evaluation else -1
        latest = max(under_way, self._skipped_at, *self.state.evaluations)
        return next_evaluation_at(latest) - self.state.learner.games if latest >= 0 else 0

    def _wants_evaluation(self, charted: bool) -> bool:
        games = self.state.learner.games
        if games in self.state.evaluations or games == self._skipped_at:
            return False
        if self.running or self._asked_place is not None:
            return self._games_to_evaluation() <= 0 or (
                charted and self._context.now >= self._evaluation_due
            )
        return charted and games > 0  # A chart at rest ends with the learner as it is.

    def _end_evaluation(self) -> None:
        self.evaluation = None
        self._evaluation_due = self._context.now + _LONGEST_WITHOUT_EVALUATION

    def _receive(self, result: LabResult) -> None:
        for notice in result.notices:
            self._context.notify(notice)
        if not result.saved:
            self.running = self._can_save = False
            self.evaluation = self._asked_place = None
            return
        if self.evaluation and result.evaluation:  # It may have been skipped meanwhile.
            self.evaluation = result.evaluation
            if self.evaluation.is_finished:
                self._end_evaluation()
        if result.steps:
            self._before_game, self._game_shown = self.state.learner, result.state.learner.games
            is_one_game = self._game_shown == self._before_game.games + 1
            self._steps = result.steps if is_one_game else result.steps[-1:]
            self._show(self._asked_place or 0)
            self._asked_place = None
        self.state, self.is_unreadable = result.state, False

    def _store(self) -> LearnerStore:
        return LearnerStore(self._context.folder, self.name, self.board)


def _learner_for(board: Board, wanted: str) -> str:
    return next(name for name in (wanted, *LEARNER_NAMES) if plays(name, board))
