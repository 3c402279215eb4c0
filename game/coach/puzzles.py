"""The puzzles that ship with the game, their grades, and the puzzle of the day."""

from collections.abc import Container
from dataclasses import dataclass
from datetime import date
from functools import cache, cached_property
from importlib.resources import files
from typing import NamedTuple
from zlib import crc32

from game.coach.goals import Block, Defend, Goal, Save, Win
from game.rules.board import Board, board_named
from game.rules.grid import mask_of
from game.rules.notation import cell_name, read_cell

FILE_NAME = "puzzles.txt"
WIN, DEFEND, SAVE, BLOCK = "win", "defend", "save", "block"
_DEFENCES: dict[str, Goal] = {DEFEND: Defend(), SAVE: Save(), BLOCK: Block()}


class Grade(NamedTuple):
    name: str
    blurb: str
    deepest: int
    """The most moves that its puzzles make the player look ahead."""


GRADES = (
    Grade("Novice", "Spot the line: complete yours, or block theirs.", 1),
    Grade("Casual", "Forks: make two threats at once.", 2),
    Grade("Club", "Prepare a fork, or prevent one.", 3),
    Grade("Expert", "Look four or five moves ahead.", 5),
    Grade("Master", "Long runs of threats: six moves and more.", 12),
)
_DAILY_GRADES = GRADES[1:4]


@dataclass(frozen=True)
class Puzzle:
    """In the file, one line: board, kind, depth, and the moves of the game that led to it."""

    board: Board
    kind: str
    depth: int
    """The moves that the win takes: the player's own, or the opponent's that is to be stopped."""
    moves: tuple[int, ...]

    @classmethod
    def read(cls, line: str) -> "Puzzle":
        name, kind, depth, *moves = line.split()
        if kind != WIN and kind not in _DEFENCES:
            raise ValueError(f'"{kind}" is no kind of puzzle')
        board = board_named(name)
        return cls(board, kind, int(depth), tuple(read_cell(board, move) for move in moves))

    def __str__(self) -> str:
        return self.text

    @property
    def text(self) -> str:
        """The line that `read` reads."""
        moves = " ".join(cell_name(self.board, cell) for cell in self.moves)
        return f"{self.board.name} {self.kind} {self.depth} {moves}"

    @cached_property
    def key(self) -> str:
        """Names the position, so that progress outlives any change to the collection."""
        return f"{self.board.name}:{mask_of(self.moves[::2]):x}:{mask_of(self.moves[1::2]):x}"

    @property
    def goal(self) -> Goal:
        return Win(self.depth) if self.kind == WIN else _DEFENCES[self.kind]

    @property
    def grade(self) -> Grade:
        # Beyond a plain block, a defence means finding the opponent's win and then its flaw.
        depth = self.depth + (self.kind != WIN and self.depth > 1)
        return next(grade for grade in GRADES if depth <= grade.deepest)


@cache
def all_puzzles() -> tuple[Puzzle, ...]:
    """From the easiest to the hardest."""
    text = (files("game.coach") / FILE_NAME).read_text(encoding="utf-8")
    return tuple(map(Puzzle.read, text.splitlines()))


@cache
def puzzles_of(grade: Grade) -> tuple[Puzzle, ...]:
    return tuple(puzzle for puzzle in all_puzzles() if puzzle.grade is grade)


@cache
def daily_puzzle(day: date) -> Puzzle:
    """The days go through the middle grades in a fixed shuffle, with no repeat until its end."""
    pool = [puzzle for grade in _DAILY_GRADES for puzzle in puzzles_of(grade)]
    pool.sort(key=lambda puzzle: crc32(puzzle.key.encode()))
    return pool[day.toordinal() % len(pool)]


def first_unsolved(start: Puzzle, solved: Container[str]) -> Puzzle:
    """From `start` on, going round to the beginning. If all are solved, `start` itself."""
    place = all_puzzles().index(start)
    in_turn = all_puzzles()[place:] + all_puzzles()[:place]
    return next((puzzle for puzzle in in_turn if puzzle.key not in solved), start)


def following(puzzle: Puzzle, solved: Container[str]) -> Puzzle:
    puzzles = all_puzzles()
    return first_unsolved(puzzles[(puzzles.index(puzzle) + 1) % len(puzzles)], solved)
