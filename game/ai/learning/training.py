"""The lab's slow work: practice games, and evaluations against fixed opponents."""

import time
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto
from pathlib import Path
from random import Random
from typing import NamedTuple

from game.ai import Strategy, Tally
from game.ai.learning.learner import side_due
from game.ai.learning.menace import Menace, box_for
from game.ai.learning.store import Evaluation, Learner, LearnerState, LearnerStore
from game.ai.learning.strategies import ITSELF, create_partner, create_strategy
from game.rules import Board, Player, Position
from game.storage import DataFolder

_ROUND_SECONDS, _EVALUATION_SECONDS = 0.4, 0.15
"""How long the worker practises, and evaluates, before it reports."""


class PracticeStage(Enum):
    LOOK = auto()
    DRAW = auto()
    MOVE = auto()
    LEARN = auto()


class PracticeMove(NamedTuple):
    """A move of a practice game, with what the learner had in mind."""

    before: Position
    cell: int
    is_own: bool
    values: Mapping[int, float]
    """What Self-taught thought of each move."""
    beads: tuple[int, ...]
    """What was in the box that MENACE opened."""

    @property
    def stages(self) -> list[PracticeStage]:
        if self.beads:
            return [PracticeStage.LOOK, PracticeStage.DRAW, PracticeStage.MOVE]
        return [PracticeStage.LOOK, PracticeStage.MOVE] if self.values else [PracticeStage.MOVE]


class PracticeStep(NamedTuple):
    """A moment of a practice game, as the lab shows it."""

    stage: PracticeStage
    turns: tuple[PracticeMove, ...]
    """The game so far, ending with the turn in hand."""

    @property
    def position(self) -> Position:
        turn, is_choosing = self.turns[-1], self.stage in (PracticeStage.LOOK, PracticeStage.DRAW)
        return turn.before if is_choosing else turn.before.play(turn.cell)


def practise_in_steps(
    learner: Learner, rng: Random, partner: Strategy | None
) -> list[PracticeStep]:
    """Play one game and learn from it, exactly as when nobody watches."""
    side, turns = side_due(learner.games), []

    def watch(position: Position, cell: int, values: Mapping[int, float]) -> None:
        is_own, beads = partner is None or position.to_move is side, tuple[int, ...]()
        if is_own and isinstance(learner, Menace) and (box := box_for(position)):
            beads = learner.beads(box)
        turns.append(PracticeMove(position, cell, is_own, values if is_own else {}, beads))

    learner.practise(rng, partner, side, watch)
    steps = [
        PracticeStep(stage, tuple(turns[:count]))
        for count, turn in enumerate(turns, 1)
        for stage in turn.stages
    ]
    return [*steps, PracticeStep(PracticeStage.LEARN, tuple(turns))]


class EvaluationRun(NamedTuple):
    """An evaluation under way. It is played a moment at a time, so that practice need not wait."""

    learner: Learner
    """The learner as it was when the evaluation began."""
    resets: int
    rivals: tuple[str, ...]
    """The opponent in each game."""
    position: Position
    results: Evaluation

    @classmethod
    def of(cls, state: LearnerState) -> "EvaluationRun":
        board = state.learner.board
        rivals = tuple(Counter(board.examiners).elements())
        return cls(state.learner, state.resets, rivals, Position(board), {})

    @property
    def played(self) -> int:
        return sum(tally.games for tally in self.results.values())

    @property
    def is_finished(self) -> bool:
        return self.played == len(self.rivals)

    def continued(self) -> "EvaluationRun":
        run, deadline = self._after_move(), time.monotonic() + _EVALUATION_SECONDS
        while not run.is_finished and time.monotonic() < deadline:
            run = run._after_move()
        return run

    def _after_move(self) -> "EvaluationRun":
        """Play one move. Its seed is fixed, so any change in the results is the learner's own."""
        position, number = self.position, self.played
        rival, side = self.rivals[number], Player.O if number % 2 else Player.X
        seed = number * position.board.cell_count + position.move_count
        if position.to_move is side:
            position = position.play(self.learner.choose_move(position, Random(seed), hurried=True))
        else:
            position = position.play(create_strategy(rival, seed).choose_move(position))
        if not position.is_over:
            return self._replace(position=position)
        tally = self.results.get(rival, Tally()) + Tally.of(side, [position.winner])
        return self._replace(
            position=Position(position.board), results=self.results | {rival: tally}
        )


class LabResult(NamedTuple):
    """What a round sends back to the window."""

    state: LearnerState
    saved: bool
    notices: list[str]
    steps: Sequence[PracticeStep] = ()
    """Of the last practice game."""
    evaluation: EvaluationRun | None = None


def next_evaluation_at(games: int) -> int:
    """The count of games at which the next evaluation is due. They thin out as learning slows."""
    return games * 3 // 2 + 10


def play_round(
    data_path: Path,
    name: str,
    board: Board,
    run: EvaluationRun | None = None,
    games: int = 0,
    partner_name: str = ITSELF,
    seed: int = 0,
) -> LabResult:
    """The worker's task: go on with any evaluation for a moment, and practise up to `games`.

    It starts from the learner's file, and saves what is new.
    """
    notices: list[str] = []
    store = LearnerStore(DataFolder(data_path, notices.append), name, board)
    state, run = store.state, run and run.continued()
    if store.is_unreadable:
        return LabResult(state, False, notices)
    is_tested = run is not None and run.is_finished and run.resets == state.resets
    if run and is_tested:
        state.add_evaluations({run.learner.games: run.results})
    steps = _practise(state, games, partner_name, Random(seed)) if games else ()
    saved = store.save() if games or is_tested else True
    return LabResult(store.state, saved, notices, steps, run)


def _practise(
    state: LearnerState, games: int, partner_name: str, rng: Random
) -> list[PracticeStep]:
    """Stop early enough for the player to see the count move, and give the last game's steps."""
    partner, deadline = create_partner(partner_name, rng), time.monotonic() + _ROUND_SECONDS
    state.partners |= {partner_name}
    for _ in range(games - 1):
        state.learner.practise(rng, partner)
        if time.monotonic() >= deadline:
            break
    return practise_in_steps(state.learner, rng, partner)
