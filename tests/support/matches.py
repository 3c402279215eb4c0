"""Matches with no screen."""

import pytest

from game.match import MatchRunner
from game.records import Game, open_records, read_backup
from game.records.backup import back_up
from game.records.restore import identify, restore
from game.rules import VARIANTS
from game.seats import GUEST, Pairing, Seat
from game.steps import finish
from game.storage import DataFolder

X_WINS, O_WINS, DRAWN = "a1 a2 b1 b2 c1", "a1 a2 b1 b2 c3 c2", "b2 a1 c1 a3 a2 c2 b1 b3 c3"


def records_in(home, report=pytest.fail, **options):
    return open_records(DataFolder(home, report), **options)


def player_id(records, name=None):
    """Of the player with that name, or of the first."""
    return next(each.id for each in records.profiles if name in (None, each.name))


def running(records=None, moves="", x="human", o="human", board="3x3", rated=None):
    """Each side is a seat or a kind. A first "human" is the first player, and a second a guest."""
    me = records.profiles[""].seat if records else Seat(player="me")
    people = iter((me, Seat(player=GUEST)))
    seats = (
        who if isinstance(who, Seat) else next(people) if who == "human" else Seat(who)
        for who in (x, o)
    )
    return play(MatchRunner(Game(VARIANTS[board], Pairing(*seats), seed=1), records, rated), moves)


def continuing(records, name=None):
    return MatchRunner(records.to_continue(player_id(records, name)), records)


def play(runner, moves):
    for move in moves.split():
        runner.play(move)
    return runner


def unfinished(records, name=None):
    return [game.moves for game in records.unfinished(player_id(records, name))]


def finished(records, name=None):
    """A player's finished games, the latest first."""
    return [game for game in records.games_of(player_id(records, name)) if game.is_finished]


def career(records, name=None):
    return finish(records.career(player_id(records, name)))


def counts(records, opponent="easy", board="3x3", name=None):
    """Wins, draws and losses."""
    return career(records, name).tallies[board, opponent].counts


def ratings(records, name=None, board="3x3"):
    return [game.rating for game in career(records, name).ratings[board]]


def backup_of(records, path):
    path.write_bytes(finish(back_up(records)))
    return path


def restored(records, path, same_person=False):
    backup = finish(read_backup(path))
    identified = finish(identify(records, backup, player_id(records)))
    answers = identified.agreeing() if same_person else identified
    return finish(restore(records, backup, answers))
