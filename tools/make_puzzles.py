"""Regenerate the puzzles: play seeded games between the levels, and keep the best moments."""

import sys
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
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
from game.coach import DEFEND, FILE_NAME, WIN, Puzzle, winning_moves
from game.rules import VARIANTS, Board, Position, canonical
from tools.puzzles import gravity, most_lines
from tools.puzzles.tags import tagged

CHECKOUT = Path(__file__).resolve().parents[1]
SEED = 1
FIRST = CHECKOUT / "tools" / "puzzles" / "first.txt"
"""Puzzles that an earlier engine found. Players have solved them, so they stay."""

Quotas = dict[tuple[str, int], int]
"""How many puzzles of each kind and depth."""


def _quotas(wins: Iterable[int], defences: Iterable[int]) -> Quotas:
    """From the numbers wanted at each depth, starting with 1."""
    return {
        (kind, depth): wanted
        for kind, by_depth in ((WIN, wins), (DEFEND, defences))
        for depth, wanted in enumerate(by_depth, start=1)
        if wanted
    }


QUOTAS = {
    "3x3": _quotas((55, 20, 4), (45, 5, 1)),
    "3x3x3": _quotas((120, 80, 40), (75, 3, 1)),
    "4x4x4": _quotas((90, 80, 45, 25, 15, 10, 5), (90, 5, 10)),
    "3x3x3-most-lines": _quotas((80, 25, 20, 10), (0, 20, 10, 5)),
    "4x4x4-gravity": _quotas((70, 65, 30, 10), (65, 25, 10)),
}
"""The puzzles to find, besides those in `FIRST`."""

_NODES = 10_000
"""All the searching that one puzzle may take, so that the window judges it without a wait."""
_MOST_MARKS = 26
_LONGEST_REFUTATION = 8
_MOST_GAMES = 10_000


def first_puzzles() -> list[Puzzle]:
    return list(map(Puzzle.read, FIRST.read_text("utf-8").splitlines()))


def make_puzzles(quotas: dict[str, Quotas], seed: int, kept: Iterable[Puzzle] = ()) -> list[Puzzle]:
    """Those kept and those found, all tagged."""
    puzzles = list(kept)
    seen = set(map(shape_of, puzzles))
    for name, wanted in quotas.items():
        puzzles += _collect(VARIANTS[name], wanted, seen, Random(seed))
    return list(map(tagged, puzzles))


def shape_of(puzzle: Puzzle) -> Hashable:
    """It is the same for puzzles that are alike under symmetry."""
    board = puzzle.board
    return board, canonical(board, *Position.after(board, puzzle.moves).sides)[0]


def _collect(board: Board, quotas: Quotas, seen: set[Hashable], rng: Random) -> Iterator[Puzzle]:
    wanted = Counter(quotas)
    for _ in range(_MOST_GAMES):
        if not wanted:
            return
        # One puzzle to a game, so that no two look alike.
        for puzzle in _puzzles_in_game(board, wanted, rng):
            if (shape := shape_of(puzzle)) not in seen:
                seen.add(shape)
                wanted -= Counter([(puzzle.kind, puzzle.depth)])
                yield puzzle
                break
    sys.exit(f"{_MOST_GAMES:,} games on {board.name} did not supply {dict(wanted)}")


def _puzzles_in_game(board: Board, wanted: Quotas, rng: Random) -> Iterator[Puzzle]:
    finders = _FINDERS[board.rules.name]
    levels = ("random", "beginner", "easy", "medium")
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
    if cells_to_block(position) or position.empty.bit_count() < 3:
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
    if not losses or min(losses) not in depths or max(losses) > _LONGEST_REFUTATION:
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
    for puzzle in sorted(puzzles, key=lambda each: (each.board.name, str(each))):
        texts[CHECKOUT.joinpath(*puzzle.course.package.split("."), FILE_NAME)] += f"{puzzle}\n"
    return texts


def main() -> None:
    for path, text in files_of(make_puzzles(QUOTAS, SEED, first_puzzles())).items():
        path.write_bytes(text.encode())
        print(f"{len(text.splitlines())} puzzles are in {path}")


if __name__ == "__main__":
    main()
