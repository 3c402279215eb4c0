"""Regenerate the puzzles: play seeded games between the levels, and keep the best moments."""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from random import Random

if __name__ == "__main__":
    sys.path[0] = str(Path(__file__).resolve().parents[1])

from game.ai import (
    Budget,
    LevelStrategy,
    OutOfBudgetError,
    after_block,
    assess,
    cells_to_block,
    pick,
)
from game.coach import DEFEND, FILE_NAME, WIN, Puzzle, all_courses, winning_moves
from game.rules import VARIANTS, Board, Position, canonical
from tools.puzzles import gravity, most_lines

CHECKOUT = Path(__file__).resolve().parents[1]
SEED = 1

Quotas = dict[tuple[str, int], int]
"""How many puzzles of each kind and depth."""

QUOTAS: dict[str, Quotas] = {
    "3x3": {(WIN, 2): 4, (WIN, 3): 4},
    "3x3x3": {(WIN, 1): 4, (WIN, 2): 1, (WIN, 3): 1, (WIN, 5): 1, (DEFEND, 1): 4},
    "4x4x4": {
        (kind, depth): wanted
        for kind, by_depth in {
            WIN: (14, 31, 23, 12, 11, 12, 10, 6, 3, 1),
            DEFEND: (14, 8, 6, 6, 4),
        }.items()
        for depth, wanted in enumerate(by_depth, start=1)
    },
    "3x3x3-most-lines": {
        (kind, depth): wanted for kind, wanted in ((WIN, 6), (DEFEND, 4)) for depth in range(2, 6)
    },
    "4x4x4-gravity": {
        **{(WIN, depth): wanted for depth, wanted in enumerate((6, 10, 6, 6), start=1)},
        **{(DEFEND, depth): 4 for depth in (1, 2, 3)},
    },
}

_NODES = 30_000
"""All the searching that one puzzle may take, so that the window judges it without a wait."""
_MOST_MARKS = 26
_LONGEST_REFUTATION = 8
_MOST_GAMES = 10_000


def make_puzzles(quotas: dict[str, Quotas], seed: int) -> list[Puzzle]:
    """Each rule set's in turn, the easiest first."""
    puzzles = [
        puzzle
        for name, wanted in quotas.items()
        for puzzle in _collect(VARIANTS[name], wanted, Random(seed))
    ]
    return sorted(puzzles, key=_difficulty)


def _difficulty(puzzle: Puzzle) -> tuple[int, ...]:
    grades = [grade for course in all_courses() for grade in course.grades]
    # More marks are more to read; but where the cube is filled, they leave less to work out.
    marks = len(puzzle.moves) * (-1 if Position(puzzle.board).points else 1)
    return grades.index(puzzle.grade), puzzle.board.cell_count, puzzle.depth, marks


def _collect(board: Board, quotas: Quotas, rng: Random) -> Iterator[Puzzle]:
    wanted, seen = Counter(quotas), set()
    for _ in range(_MOST_GAMES):
        if not wanted:
            return
        # One puzzle to a game, so that no two look alike.
        for puzzle in _puzzles_in_game(board, wanted, rng):
            shape, _ = canonical(board, *Position.after(board, puzzle.moves).sides)
            if shape not in seen:
                seen.add(shape)
                wanted -= Counter([(puzzle.kind, puzzle.depth)])
                yield puzzle
                break
    sys.exit(f"{_MOST_GAMES:,} games on {board.name} did not supply {dict(wanted)}")


def _puzzles_in_game(board: Board, wanted: Quotas, rng: Random) -> Iterator[Puzzle]:
    finders = _FINDERS[board.rules.name]
    levels = ("easy", "medium", "hard")
    players = [LevelStrategy(pick(rng, levels), rng) for _ in range(2)]
    position, moves = Position(board), []
    for turn in count():
        moves.append(players[turn % 2].choose_move(position))
        position = position.play(moves[-1])
        if position.is_over or len(moves) > _MOST_MARKS:
            return
        for kind, depth_of in zip((WIN, DEFEND), finders, strict=True):
            depths = [depth for wanted_kind, depth in wanted if wanted_kind == kind]
            with suppress(OutOfBudgetError):
                if depths and (depth := depth_of(position, depths, Budget(_NODES))):
                    yield Puzzle(board, kind, depth, tuple(moves))


def _win_depth(position: Position, depths: list[int], budget: Budget) -> int | None:
    """The length of a win that has few ways in, and does not start with a forced block."""
    if cells_to_block(position):
        return None
    engine = position.board.engine()
    depth = engine.win_length(position, budget, max(depths))
    if depth is None or depth not in depths:
        return None
    most_ways = min(depth, 3 if engine.exact else 2)
    if len(winning_moves(position, depth, budget)) > most_ways:
        return None
    if not engine.exact:
        _judge_every_solution(position, depth, budget)
    return depth


def _judge_every_solution(position: Position, depth: int, budget: Budget) -> None:
    """Spend what judging would, so that a puzzle too costly to judge runs out of budget here."""
    for cell in winning_moves(position, depth, budget) if depth > 2 else ():
        if blocked := after_block(position.play(cell)):
            _judge_every_solution(blocked, depth - 1, budget)


def _defence_depth(position: Position, depths: list[int], budget: Budget) -> int | None:
    """The length of the opponent's quickest win after a wrong move, if just one move defends."""
    engine = position.board.engine()
    if position.empty.bit_count() < 4 or (cells_to_block(position) and 1 not in depths):
        return None
    if not engine.exact and engine.win_length(position, budget, _MOST_MARKS):
        return None
    found = engine.defences(position, budget)
    if len(found) != 1 or position.play(found[0]).is_over:
        return None
    if not engine.exact and cells_to_block(position.play(found[0])):
        return None  # The task says that the defence is not a threat.
    wrong = (position.play(cell) for cell in position.legal_moves() if cell not in found)
    # A wrong move with no win against it is a threat, which only puts the win off.
    losses = [depth for after in wrong if (depth := engine.win_length(after, budget, _MOST_MARKS))]
    if min(losses) not in depths or max(losses) > _LONGEST_REFUTATION:
        return None
    # A move can stop every forcing win, and still lose to a quiet one.
    lost_anyway = assess(position.play(found[0])).winner is position.to_move.opponent
    return None if lost_anyway else min(losses)


_FINDERS = {
    "classic": (_win_depth, _defence_depth),
    "most-lines": (most_lines.win_depth, most_lines.defence_depth),
    "gravity": (gravity.win_depth, gravity.defence_depth),
}
"""For each rule set, what gives a position's depth as a win, and as a defence, if it is either."""


def files_of(puzzles: Iterable[Puzzle]) -> dict[Path, str]:
    """The text of each variant's file of puzzles, by its path."""
    texts: defaultdict[Path, str] = defaultdict(str)
    for puzzle in puzzles:
        texts[CHECKOUT.joinpath(*puzzle.course.package.split("."), FILE_NAME)] += f"{puzzle}\n"
    return texts


def main() -> None:
    for path, text in files_of(make_puzzles(QUOTAS, SEED)).items():
        path.write_bytes(text.encode())
        print(f"{len(text.splitlines())} puzzles are in {path}")


if __name__ == "__main__":
    main()
