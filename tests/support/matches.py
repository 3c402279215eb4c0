"""Matches with no screen."""

import pytest

from game.play.match import Match, new_game
from game.play.runner import MatchRunner
from game.play.saved_matches import SavedMatches
from game.play.statistics import Statistics
from game.players.seats import Pairing, Seat
from game.rules.board import VARIANTS
from game.storage.folder import DataFolder

X_WINS, O_WINS, DRAWN = "a1 a2 b1 b2 c1", "a1 a2 b1 b2 c3 c2", "b2 a1 c1 a3 a2 c2 b1 b3 c3"


def saved_in(home, report=pytest.fail, **options):
    return SavedMatches(DataFolder(home, report), **options)


def running(saved=None, moves="", x="human", o="human", board="3x3"):
    return play(MatchRunner(Match(new_game(VARIANTS[board]), Pairing.of(x, o), 1), saved), moves)


def play(runner, moves):
    for move in moves.split():
        runner.play(move)
    return runner


def unfinished(saved):
    return [match.game.moves for match in saved if match.is_unfinished]


def counts(saved, opponent="easy", board="3x3", player=""):
    statistics = Statistics(saved.folder, player)
    statistics.count(saved.history)
    return statistics.against(opponent and Seat(opponent), board).counts
