"""Play one AI against another, with no window."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping
from random import Random

from game.ai.arena import Tally
from game.cli.options import (
    add_board,
    add_games,
    add_seed,
    board_fields,
    board_of,
    check_plays,
    checked,
)
from game.cli.output import progress, report, warn
from game.players.strategies import LEARNER_NAMES, STRATEGY_NAMES, strategy_name
from game.rules.board import Board
from game.storage.folder import DataFolder, data_path
from game.words import plural, sentence

_SEEDS_DRAWN_FROM = 1_000_000


def add_options(parser: ArgumentParser) -> None:
    add_board(parser)
    for side in "xo":
        parser.add_argument(
            f"--{side}",
            metavar="WHO",
            type=checked(strategy_name),
            required=True,
            help=f"who plays {side.upper()}: {', '.join(STRATEGY_NAMES)}",
        )
    add_games(parser, default=100)
    add_seed(parser)


def run(options: Namespace) -> int:
    # Imported here because multiprocessing is slow to load, and the window does not need it yet.
    from game.cli.contest import Contest
    from game.cli.cores import usable_cores

    board = board_of(options)
    check_plays(board, options.x, options.o)
    for name in {options.x, options.o}.intersection(LEARNER_NAMES):
        _set_aside_if_unusable(name, board)
    seed = Random().randrange(_SEEDS_DRAWN_FROM) if options.seed is None else options.seed
    contest = Contest(board, options.x, options.o, options.games, seed)
    tally = Tally()
    with progress(contest.games, "games") as advance:
        for batch in contest.results(usable_cores()):
            tally += batch
            advance(batch.games)
    fields = {
        **board_fields(board),
        "x": contest.x,
        "o": contest.o,
        "seed": seed,
        "games": tally.games,
        "x_wins": tally.wins,
        "o_wins": tally.losses,
        "draws": tally.draws,
        "x_score": tally.score,
        "x_score_interval": tally.interval,
    }
    report(options.json, fields, _table(fields | {"board": board.name}, tally))
    return 0


def _set_aside_if_unusable(learner: str, board: Board) -> None:
    """Sets a damaged file aside before the workers start, so that only one warning is given."""
    from game.learning.state import file_name, state_format

    DataFolder(data_path(), warn).load(file_name(learner, board), state_format(learner, board))


def _table(fields: Mapping[str, object], tally: Tally) -> str:
    counts = {
        sentence("X ({x}) wins", **fields): tally.wins,
        sentence("O ({o}) wins", **fields): tally.losses,
        sentence("Draws"): tally.draws,
    }
    width = max(map(len, counts))
    rows = [f"{what:<{width}} {n:>10,} {n / tally.games:>7.1%}" for what, n in counts.items()]
    blanks = {**fields, "low": tally.interval[0], "high": tally.interval[1]}
    title = plural(
        "{count} game on {board}, seed {seed}",
        "{count:,} games on {board}, seed {seed}",
        tally.games,
        **blanks,
    )
    score = sentence(
        "X scores {x_score:.1%} (95% confidence interval: {low:.1%} to {high:.1%})", **blanks
    )
    return "\n".join([title, *rows, score])
