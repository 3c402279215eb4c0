"""A learner's file: what it holds, its format, and how two copies of the game share it."""

import warnings
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from random import Random
from typing import Annotated, NamedTuple

from game.ai import Tally, require_open
from game.ai.learning.learner import stored_number
from game.ai.learning.menace import DEFAULT_RECIPE, Menace, Recipe
from game.ai.learning.self_taught import SelfTaught
from game.rules import Board, Player, Position
from game.storage import (
    Count,
    DataFolder,
    UnusableFileError,
    data_path,
    describe,
    files,
    from_json,
    real_path,
)
from game.words import sentence

LEARNERS_FOLDER = "learners"
MOST_EVALUATIONS = 120

Learner = Menace | SelfTaught
"""A player that learns one board, as both sides. The two have the same methods."""

_VERSION = 3
_LEARNERS: dict[str, type[Learner]] = {"menace": Menace, "self-taught": SelfTaught}

Evaluation = dict[str, Tally]
"""A learner's results against each of some fixed opponents, by name."""


class TrainingRun(NamedTuple):
    """The results of one training from nothing. Only MENACE has a recipe."""

    evaluations: dict[int, Evaluation]
    recipe: Recipe | None
    partners: frozenset[str] = frozenset()


@dataclass
class LearnerState:
    """A learner with its evaluations: all that its file holds."""

    learner: Learner
    evaluations: dict[int, Evaluation] = field(default_factory=dict)
    """The results by the number of games that it had trained on, in rising order."""
    resets: int = 0
    last_game: str = ""
    """The id of the latest game that `teach` was given. Its stored field is `last_lesson`."""
    earlier: TrainingRun | None = None
    """The run to compare this one with."""
    partners: frozenset[str] = frozenset()
    """Whom it has practised with: "itself", a level or "bot". Files before version 3 do not say."""

    @classmethod
    def untrained(cls, name: str, board: Board) -> "LearnerState":
        return cls(_LEARNERS[name](board))

    @property
    def run(self) -> TrainingRun:
        recipe = self.learner.recipe if isinstance(self.learner, Menace) else None
        return TrainingRun(self.evaluations, recipe, self.partners)

    @property
    def is_tested(self) -> bool:
        """Whether an evaluation has finished since it began to train."""
        return any(games > 0 for games in self.evaluations)

    def copy(self) -> "LearnerState":
        return replace(self, learner=self.learner.copy())

    def add_evaluations(self, evaluations: dict[int, Evaluation]) -> None:
        """Add results. Past `MOST_EVALUATIONS`, drop those that lie closest on a log scale."""
        evaluations = self.evaluations | evaluations
        games = sorted(evaluations)
        while len(games) > MOST_EVALUATIONS:
            inner = range(1, len(games) - 1)
            del games[min(inner, key=lambda at: games[at + 1] / (games[at - 1] + 1))]
        self.evaluations = {count: evaluations[count] for count in games}


class _StoredExam(NamedTuple):
    games: Count
    against: dict[str, Annotated[tuple[Count, ...], any]]


class _StoredRun(NamedTuple):
    exams: Annotated[tuple[_StoredExam, ...], lambda exams: len(exams) <= MOST_EVALUATIONS]
    partners: frozenset[Annotated[str, str.isalpha]] = frozenset()
    recipe: Recipe = DEFAULT_RECIPE


def file_name(name: str, board: Board) -> str:
    return f"{LEARNERS_FOLDER}/{name}-{board.name}.json"


def state_format(name: str, board: Board) -> files.Format[LearnerState]:
    return files.Format(name, _VERSION, _encode, partial(_decode, name, board))


def games_trained(folder: DataFolder, name: str, board: Board) -> int:
    """A stored learner's count of games, or 0. Far quicker than loading the learner."""
    try:
        format_ = files.Format(name, _VERSION, lambda games: {"games": games}, _decode_games)
        return format_.read(folder.path / file_name(name, board))
    except (OSError, UnusableFileError):
        return 0


def _encode(state: LearnerState) -> files.Fields:
    return {
        "board": state.learner.board.name,
        "games": state.learner.games,
        "resets": state.resets,
        "last_lesson": state.last_game,
        **_encode_run(state.run),
        **state.learner.encode(),
        **({"earlier": _encode_run(state.earlier)} if state.earlier else {}),
    }


def _encode_run(run: TrainingRun) -> files.Fields:
    exams = [
        {"games": games, "against": {rival: tally.counts for rival, tally in evaluation.items()}}
        for games, evaluation in run.evaluations.items()
    ]
    return {
        "exams": exams,
        **({"partners": sorted(run.partners)} if run.partners else {}),
        **({"recipe": run.recipe._asdict()} if run.recipe and run.recipe != DEFAULT_RECIPE else {}),
    }


def _decode(name: str, board: Board, fields: files.Fields) -> LearnerState:
    if files.field(fields, "board", str) != board.name:
        raise ValueError(sentence("it was not trained on {board}", board=board.name))
    run = _decode_run(name, fields)
    learner = Menace(board, recipe=run.recipe) if run.recipe else SelfTaught(board)
    learner.games = _decode_games(fields)
    learner.restore(fields)
    return LearnerState(
        learner,
        run.evaluations,
        resets=stored_number(files.field(fields, "resets", int)),
        last_game=files.field(fields, "last_lesson", str),
        earlier=_decode_run(name, fields["earlier"]) if "earlier" in fields else None,
        partners=run.partners,
    )


def _decode_run(name: str, fields: object) -> TrainingRun:
    run = from_json(_StoredRun, fields)
    evaluations = {
        exam.games: {rival: Tally(*counts) for rival, counts in exam.against.items()}
        for exam in sorted(run.exams, key=lambda exam: exam.games)
    }
    return TrainingRun(evaluations, run.recipe if name == "menace" else None, run.partners)


def _decode_games(fields: object) -> int:
    return stored_number(files.field(fields, "games", int))


class LearnerStore:
    """A learner and its file. Train `state`, then `save`.

    Saving merges its training with that of any other copy of the game.
    """

    def __init__(self, folder: DataFolder, name: str, board: Board) -> None:
        self.name = name
        self.board = board
        self._folder = folder
        self._file, self._format = file_name(name, board), state_format(name, board)
        self._load()

    @property
    def state(self) -> LearnerState:
        """The learner, or an untrained stand-in while the file cannot be read. Each use retries."""
        if self.is_unreadable:
            self._load()
        return self._state

    def save(self) -> bool:
        """Add what is new to the file, and take on what others have added. False on failure."""
        return self._update(self._merge)

    def teach(self, game_id: str, moves: Sequence[int], sides: Collection[Player]) -> bool:
        """Learn from a finished game, and save. False if it was the last one, or on failure."""
        if game_id == self.state.last_game or self.is_unreadable:
            return False
        self._state.learner.learn(moves, sides)
        self._state.last_game = game_id
        if self.save():
            return True
        self._adopt(self._saved)  # Games are played from the file, so it has learnt nothing.
        return False

    def reset(self, recipe: Recipe | None = None, compare: bool = False) -> None:
        """Forget all training. If the file cannot be written, it and the learner stay as they are.

        MENACE keeps its recipe unless given another. `compare` keeps the latest run's results.
        """

        def untrained(stored: LearnerState | None) -> LearnerState:
            old, new = stored or self._state, LearnerState.untrained(self.name, self.board)
            if old.run.recipe:
                new.learner = Menace(recipe=recipe or old.run.recipe)
            if compare:
                new.earlier = old.run if old.is_tested else old.earlier
            return replace(new, resets=old.resets + 1)

        self._update(untrained)

    def _update(self, change: Callable[[LearnerState | None], LearnerState]) -> bool:
        saved = self._folder.update(self._file, self._format, change)
        if saved:
            self._adopt(saved)
        return saved is not None

    def _load(self) -> None:
        stored = self._folder.load(self._file, self._format)
        self._adopt(stored or LearnerState.untrained(self.name, self.board))
        self.is_unreadable = self._folder.was_unreadable(self._file)

    def _adopt(self, state: LearnerState) -> None:
        self._state, self._saved, self.is_unreadable = state, state.copy(), False

    def _merge(self, stored: LearnerState | None) -> LearnerState:
        ours, start = self._state, self._saved
        if self.is_unreadable:  # What a stand-in learnt is no part of the stored learner.
            return stored or ours
        if stored is None or stored == start:
            return ours
        if stored.resets != start.resets or stored.learner.games < start.learner.games:
            notice = sentence(
                "Another copy of the game has reset {name} on {board}, "
                "so it starts afresh here too.",
                name=self.name,
                board=self.board.name,
            )
            self._folder.report(notice)
            return stored
        # The three learners are of one kind.
        stored.learner.absorb(ours.learner, start.learner)  # type: ignore[arg-type]
        stored.add_evaluations(ours.evaluations)
        stored.partners |= ours.partners
        if ours.last_game != start.last_game:
            stored.last_game = ours.last_game
        return stored


class StoredStrategy:
    """A learner as an opponent. Playing changes neither the learner nor its file.

    It plays each board with that board's learner, as it was when its file was first read.
    """

    def __init__(self, name: str, rng: Random) -> None:
        self._name = name
        self._rng = rng
        self._folder = data_path()
        self._learners: dict[Board, Learner] = {}

    def choose_move(self, position: Position) -> int:
        require_open(position)
        learner = self._learners.get(position.board) or self._load(position.board)
        return learner.choose_move(position, self._rng)

    def _load(self, board: Board) -> Learner:
        name, path = self._name, self._folder / file_name(self._name, board)
        learner = LearnerState.untrained(name, board).learner
        try:
            with suppress(FileNotFoundError, NotADirectoryError):
                learner = state_format(name, board).read(path).learner
        except (OSError, UnusableFileError) as error:
            warning = sentence(
                "{path}: {problem} So {name} plays untrained.",
                path=real_path(path),
                problem=describe(error),
                name=name,
            )
            warnings.warn(warning, stacklevel=3)
            if isinstance(error, OSError):
                return learner  # The next move tries again.
        return self._learners.setdefault(board, learner)
