"""Learners as opponents. Playing changes neither them nor their files."""

import warnings
from random import Random

from game.ai.strategy import require_open
from game.learning.learner import Learner
from game.learning.pupil import Pupil, file_name, pupil_format
from game.rules.board import Board
from game.rules.position import Position
from game.storage.files import UnusableFileError
from game.storage.folder import data_path


class LearnerStrategy:
    def __init__(self, learner: Learner, dice: Random) -> None:
        self._learner = learner
        self._dice = dice

    def choose_move(self, position: Position) -> int:
        require_open(position)
        return self._learner.choose_move(position, self._dice)


class StoredStrategy:
    """Plays each board with the learner that is stored for it when it first meets that board."""

    def __init__(self, name: str, dice: Random) -> None:
        self._name = name
        self._dice = dice
        self._folder = data_path()
        self._players: dict[Board, LearnerStrategy] = {}

    def choose_move(self, position: Position) -> int:
        board = position.board
        if board not in self._players:
            self._players[board] = LearnerStrategy(self._load(board), self._dice)
        return self._players[board].choose_move(position)

    def _load(self, board: Board) -> Learner:
        untrained = Pupil.untrained(self._name, board)
        path = self._folder / file_name(self._name, board)
        try:
            return pupil_format(self._name, board).read(path).learner
        except (FileNotFoundError, NotADirectoryError):
            return untrained.learner
        except OSError as error:
            problem = f"cannot be read ({error.strerror})"
        except UnusableFileError as error:
            problem = str(error)
        warnings.warn(f"{path} {problem}, so {self._name} plays untrained", stacklevel=3)
        return untrained.learner
