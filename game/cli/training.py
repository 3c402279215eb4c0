"""The commands that make an opponent: `train` teaches a learner, and `starter` writes a bot."""

import time
from argparse import Namespace
from random import Random

from game.ai import draw_seed, is_bot_file
from game.ai.bots.process import BotStrategy, ForfeitError
from game.ai.learning.store import LearnerStore
from game.ai.learning.strategies import USUAL_PARTNERS, create_partner
from game.cli.options import board_for, on_stop_signals
from game.cli.output import UsageError, board_fields, progress, report, warn, write_new_file
from game.storage import DataFolder, data_path
from game.words import plural, sentence

_SECONDS_BETWEEN_SAVES = 2.0
_NOT_SAVED = _FORFEITED = 1

STARTER = '''\
import random


def choose_move(position):
    """Return a cell's number or name. This wins if it can, and otherwise plays anywhere."""
    moves = position.legal_moves()
    for cell in moves:
        if position.play(cell).winner == position.to_move:
            return cell
    return random.choice(moves)
'''


def train(options: Namespace) -> int:
    board = board_for(options, options.learner)
    options.partner = options.partner or USUAL_PARTNERS[options.learner]
    store = LearnerStore(DataFolder(data_path(), warn), options.learner, board)
    if not store.save():  # Better to find out before the work than after it.
        return _NOT_SAVED
    stops: list[int] = []  # Signals wait here, so that no game or save is cut in half.
    with on_stop_signals(lambda number, _frame: stops.append(number)):
        played = _practise(store, options, stops)
        if not store.save():
            return _NOT_SAVED
    fields = {"learner": options.learner, **board_fields(board), "partner": options.partner}
    fields |= {"new_games": played, "games": store.state.learner.games}
    text = plural(
        "{learner} trained on {count:,} game of {board} against {partner}: {games:,} in all.",
        "{learner} trained on {count:,} games of {board} against {partner}: {games:,} in all.",
        played,
        **fields,
    )
    report(options.json, fields, text)
    if played < options.games and stops:
        raise KeyboardInterrupt
    return _FORFEITED if played < options.games else 0


def _practise(store: LearnerStore, options: Namespace, stops: list[int]) -> int:
    """Play and learn, and return how many games: too few after a forfeit or one of `stops`."""
    rng = Random(options.seed)
    partner = (
        BotStrategy(options.partner, Random(draw_seed(rng)), options.time_limit)
        if is_bot_file(options.partner)
        else create_partner(options.partner, rng)
    )
    played, saved_at = 0, time.monotonic()
    with progress(options.games, "games") as advance:
        while played < options.games and not stops:
            try:
                store.state.learner.practise(rng, partner)
            except ForfeitError as fault:  # Such wins would teach nothing true.
                warn(sentence("{fault} (it forfeits, and training stops)", fault=fault))
                break
            store.state.partners |= {"bot" if isinstance(partner, BotStrategy) else options.partner}
            played += 1
            advance(1)
            if time.monotonic() - saved_at >= _SECONDS_BETWEEN_SAVES:
                store.save()
                saved_at = time.monotonic()
    return played


def write_starter(options: Namespace) -> None:
    file = options.file
    if not is_bot_file(file):
        raise UsageError(sentence("a bot's file ends in .py, and {file} does not", file=file))
    write_new_file(file, STARTER.encode())
    typed = f'"{file}"' if " " in file else file
    command = f"tictactoe arena --x {typed} --o random"
    text = sentence("Wrote {file}. Try it with: {command}", file=file, command=command)
    report(options.json, {"file": file}, text)
