"""Train a learner and save it. Ctrl-C stops early, and keeps what was learnt."""

import signal
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from random import Random
from typing import TYPE_CHECKING

from game.cli.options import add_board, add_games, add_seed, check_plays
from game.cli.output import progress, report, warn
from game.storage.folder import DataFolder, data_path
from game.strategies import LEARNER_NAMES, PARTNER_NAMES, USUAL_PARTNERS, create_partner

if TYPE_CHECKING:
    from game.learning.keeper import Keeper

_SECONDS_BETWEEN_SAVES = 2.0
_NOT_SAVED = 1


def add_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "learner",
        metavar="LEARNER",
        type=str.lower,
        choices=LEARNER_NAMES,
        help="menace (3x3 only) or self-taught",
    )
    add_board(parser)
    add_games(parser, default=5000)
    usual = ", ".join(f"{partner} for {name}" for name, partner in USUAL_PARTNERS.items())
    parser.add_argument(
        "--partner",
        metavar="WHO",
        type=str.lower,
        choices=PARTNER_NAMES,
        help=f"who it practises against: {', '.join(PARTNER_NAMES)} (default: {usual})",
    )
    add_seed(parser)


def run(options: Namespace) -> int:
    # Imported here because the window's first frame does not need the learners.
    from game.learning.keeper import Keeper

    check_plays(options.board, options.learner)
    options.partner = options.partner or USUAL_PARTNERS[options.learner]
    keeper = Keeper(DataFolder(data_path(), warn), options.learner, options.board, warn)
    if not keeper.save():  # Better to find out before the work than after it.
        return _NOT_SAVED
    played = _train(keeper, options)
    with _ctrl_c_held():
        if not keeper.save():
            return _NOT_SAVED
    name, board, games = options.learner, options.board.name, keeper.pupil.learner.games
    fields = {"learner": name, "board": board, "partner": options.partner}
    text = (
        f"{name} trained on {played:,} game{'s' * (played != 1)} of {board} "
        f"against {options.partner}: {games:,} in all."
    )
    report(options.json, {**fields, "new_games": played, "games": games}, text)
    if played < options.games:
        raise KeyboardInterrupt
    return 0


def _train(keeper: "Keeper", options: Namespace) -> int:
    """Returns the number of games played, which Ctrl-C cuts short."""
    dice = Random(options.seed)
    partner = create_partner(options.partner, dice)
    played, saved_at = 0, time.monotonic()
    with suppress(KeyboardInterrupt), progress(options.games, "games") as advance:
        while played < options.games:
            keeper.pupil.learner.practise(dice, partner)
            played += 1
            advance(1)
            if time.monotonic() - saved_at >= _SECONDS_BETWEEN_SAVES:
                with _ctrl_c_held() as pressed:
                    keeper.save()
                if pressed:
                    break
                saved_at = time.monotonic()
    return played


@contextmanager
def _ctrl_c_held() -> Iterator[list[int]]:
    """Lists each Ctrl-C in place of raising it, since half a save would be counted twice."""
    pressed: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, _frame: pressed.append(number))
    try:
        yield pressed
    finally:
        signal.signal(signal.SIGINT, before)
